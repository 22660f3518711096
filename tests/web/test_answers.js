// Costs, expansions and paths are those of the native build, to the byte.
const assert = require('node:assert/strict');
const fs = require('node:fs');
const os = require('node:os');
const {loadInBrowser, runNative} = require('./cli.js');
const {ROOT, chromiumTest} = require('./visitor.js');

const LEVELS = `${ROOT}/levels`;
const SAMPLES = fs.readdirSync(LEVELS).filter((name) => name.endsWith('.json'));
const read = (name) => fs.readFileSync(`${LEVELS}/${name}`);

chromiumTest('the page exports the same trace of every step as the native build', async (profile) => {
  const user = await (await profile()).tab();
  const scratch = fs.mkdtempSync(`${os.tmpdir()}/footpath-`);
  const advanced = SAMPLES.filter((name) => /"(links|facing|goals|search)":/.test(read(name).toString()));
  assert.ok(advanced.length > 0);
  try {
    for (const name of ['harbour.json', 'sofa.json', ...advanced]) {
      await user.drop({[name]: read(name)});
      await user.titled(name);
      const trace = `${name}.trace.json`;
      runNative(LEVELS, ['solve', name, '--trace', `${scratch}/${trace}`]);
      assert.ok((await user.savedAs(trace)).bytes.equals(fs.readFileSync(`${scratch}/${trace}`)), name);
    }
  } finally {
    fs.rmSync(scratch, {recursive: true});
  }
});

chromiumTest('every sample’s routes get the same answers, prepared or not', async (profile) => {
  const {context} = await profile();
  const runInBrowser = await loadInBrowser(await context.newPage(), LEVELS, SAMPLES);
  const runs = [['check', ...SAMPLES]];
  for (const name of SAMPLES) {
    runs.push(['explain', name], ['solve', name, '--heuristic', 'euclidean', '--weight', '1.3']);
    for (const route of JSON.parse(read(name)).routes.keys()) {
      const solve = ['solve', name, '--route', `${route + 1}`];
      runs.push([...solve, '--nearest', '--smooth', '--algo', 'astar'], solve, [...solve, '--prepare']);
    }
  }
  runs.push(['solve', 'gates.json', '--algo', 'jps'], ['solve', 'gates.json', '--algo', 'jps', '--prepare']);
  for (const words of runs.map((run) => [...run, '--json'])) {
    const native = runNative(LEVELS, words);
    assert.ok(native.status < 2, words.join(' '));
    assert.deepEqual({words, ...await runInBrowser(words)}, {words, ...native});
  }
});
