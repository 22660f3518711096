// measure.js [SCENARIO...]
// The page against the native build, in turns: the longest frame while a 1024 x 1024 map with no
// path is opened, searched and explained, and A* on Moving AI scenarios. See docs/performance.md.
const {execFileSync} = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const {NATIVE, loadInBrowser, runNative} = require('./cli.js');
const {launch, makeProfile, yard} = require('./visitor.js');

const PASSES = 3;

// A fifth of the cells are walls, and a wall across the map keeps the route from its goal.
function walledMap() {
  const level = yard(1024, 1024);
  let seed = 1;
  const isWall = () => (seed = seed * 48271 % 2147483647) % 5 === 0;
  level.map = level.map.map((row, y) => y === 1000 ? '#'.repeat(1024) :
      y < 3 || y > 1020 ? row : row.replace(/./g, () => isWall() ? '#' : '.'));
  return level;
}

// In the page: the times between frames, from the moment that a file has been read and before the
// editor has it, until the editor has no more work.
function watchFrames() {
  const {arrayBuffer} = File.prototype;
  return new Promise((resolve) => {
    const times = [];
    const next = () => {
      times.push(performance.now());
      if (document.querySelector('canvas').ariaBusy === 'true' || times.length < 4) {
        requestAnimationFrame(next);
      } else {
        resolve(times.slice(1).map((time, i) => time - times[i]));
      }
    };
    File.prototype.arrayBuffer = async function() {
      const bytes = await arrayBuffer.call(this);
      next();
      return bytes;
    };
  });
}

async function measureFrames(browser, file) {
  const profile = await makeProfile(browser, [], {viewport: {width: 1920, height: 1080}});
  const user = await profile.tab();
  await user.press('Home');
  await user.settled();
  const watching = user.page.evaluate(watchFrames);
  await user.pick({'walled.json': fs.readFileSync(file)});
  const gaps = await watching;
  await profile.close();
  console.log(`page:   ${gaps.length} frames in ${(gaps.reduce((a, b) => a + b) / 1000).toFixed(2)} s, ` +
              `the longest ${Math.max(...gaps).toFixed(0)} ms`);
  const native = execFileSync('xvfb-run', ['-a', '-s', '-screen 0 1920x1080x24',
                                           `${NATIVE}/tests/bench/bench_frames`, file]);
  console.log(`native: ${native.toString().trim()}`);
}

async function measureSearch(browser, scenario) {
  const [folder, name] = [path.dirname(scenario), path.basename(scenario)];
  const page = await browser.newPage();
  const runInBrowser = await loadInBrowser(page, folder, [name, name.replace(/\.scen$/, '')]);
  const words = ['bench', name, '--limit', '200', '--json'];
  const passes = [];
  for (let pass = 0; pass < PASSES; pass++) {
    passes.push([await runInBrowser(words), runNative(folder, words)].map(({output}) => JSON.parse(output)));
  }
  await page.close();
  const [web, native] = [0, 1].map((side) => Math.min(...passes.map((pass) => pass[side].mean_us)));
  const [ours, theirs] = passes[0];
  console.log(`${name}: A* ${web.toFixed(0)} µs, native ${native.toFixed(0)} µs, ${(web / native).toFixed(2)} times; ` +
              `${ours.mismatches} mismatches, ${ours.mean_expanded === theirs.mean_expanded ? 'the same' : 'OTHER'} expansions`);
  return web / native;
}

async function main(scenarios) {
  const browser = await launch();
  const scratch = fs.mkdtempSync(`${os.tmpdir()}/footpath-`);
  fs.writeFileSync(`${scratch}/walled.json`, JSON.stringify(walledMap()));
  for (let pass = 0; pass < PASSES; pass++) {
    await measureFrames(browser, `${scratch}/walled.json`);
  }
  fs.rmSync(scratch, {recursive: true});
  let product = 1;
  for (const scenario of scenarios) {
    product *= await measureSearch(browser, scenario);
  }
  if (scenarios.length > 0) {
    console.log(`geometric mean: ${(product ** (1 / scenarios.length)).toFixed(2)} times`);
  }
  await browser.close();
}

main(process.argv.slice(2));
