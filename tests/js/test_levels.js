// loadLevel, on files as they are shipped, released and saved.
import assert from 'node:assert/strict';
import test from 'node:test';
import { loadLevel, memoryUsage } from 'footpath';
import { at, levelsIn, read } from './support.js';

const level = (more) => ({ footpath: 3, map: ['...'], routes: [{ start: [0, 0], goal: [2, 0] }], ...more });
const route = (more) => level({ routes: [{ start: [0, 0], goal: [2, 0], ...more }] });
const solve = ({ unit, start, goal, options }, more) => unit.findPath(start, goal, { ...options, ...more });

test('the samples and the files of earlier releases hold what their routes expect', () => {
  const files = [...levelsIn('levels'), 'tests/released/0.1.0/every-key.json', 'tests/released/0.2.0/every-key.json'];
  assert.ok(files.length > 30);
  for (const file of files) {
    const { routes, units } = loadLevel(read(file));
    assert.deepEqual(
      Object.keys(units),
      JSON.parse(read(file)).units.map(({ name }) => name),
    );
    for (const each of routes) {
      const path = solve(each);
      assert.equal(path !== null, each.expect === 'path', `${file}: ${each.name}`);
      assert.ok(!path || (path.cost <= (each.maxCost ?? Infinity) + 1e-9 && path.cost >= (each.minCost ?? 0) - 1e-9));
      assert.equal(solve(each, each.search) === null, path === null);
    }
  }
});

test('text, bytes or an object, with a byte order mark and CRLF', () => {
  const text = `\uFEFF${JSON.stringify(level({ name: 'Été' }), null, 1).replaceAll('\n', '\r\n')}`;
  const bytes = new TextEncoder().encode(text);
  for (const file of [text, bytes, bytes.buffer, Buffer.from(text), level({ name: 'Été' })]) {
    const { name, routes, units } = loadLevel(file);
    assert.deepEqual([name, solve(routes[0]).cost, routes[0].unit], ['Été', 2, units.unit]);
  }
});

test('what the format allows besides', () => {
  const { grid, units, routes } = loadLevel(
    level({
      grid: 'HEX',
      moves: 4,
      corners: null,
      heights: ['012'],
      units: [{}, { climb: null, turn_run: 2, user: [1] }],
      routes: [
        {
          unit: 'unit 2',
          start: [0, 0],
          heading: 1,
          goals: [[2, 0]],
          halt: [],
          arrive: 'Anchor',
          user: 7,
          search: { algorithm: 'bfs', weight: 2 },
        },
      ],
    }),
  );
  assert.deepEqual([grid.layout, grid.heightAt(at(2, 0)), Object.keys(units)], ['hex-even-q', 2, ['unit', 'unit 2']]);
  assert.deepEqual(units['unit 2'].user, [1]);
  const [{ name, start, search, user }] = routes;
  assert.deepEqual([name, start.heading, search, user], ['route', 1, { algorithm: 'bfs' }, 7]);
  for (const row of ['0, 1;\t20', [0, 1, 20]]) {
    assert.equal(loadLevel(level({ heights: [row] })).grid.heightAt(at(2, 0)), 20);
  }
});

test("in an older format, the keys of later ones are the user's", () => {
  const edges = [{ side: 0, rows: ['#'] }];
  const second = loadLevel(level({ footpath: 2, edges, music: 'a', user: { lives: 3 }, units: [{ points: 'many' }] }));
  assert.deepEqual([solve(second.routes[0]).cost, second.user], [2, { edges, music: 'a', lives: 3 }]);
  const first = loadLevel({ ...route({ range: 1 }), footpath: 1, source: 'mine', description: 5, user: 1 });
  assert.deepEqual([solve(first.routes[0]).cost, first.routes[0].user], [2, { range: 1 }]);
  assert.deepEqual(first.user, { source: 'mine', description: 5, user: 1 });
});

test('a bad level is refused by its place, and leaks nothing', () => {
  const before = memoryUsage();
  for (const [file, words] of [
    ['levels/maze.json', 'the JSON of a level file'],
    ['{"footpath": 3,', 'JSON'],
    ['{"footpath": 3, "map": ["."], "name": "\\"{", "map": ["#"]}', 'the key "map" is given twice'],
    [{ map: ['.'] }, 'not a Footpath level'],
    [level({ footpath: 4 }), 'from 1 to 3, not 4'],
    [read('tests/released/0.2.0/linked.json'), 'footpath-cli convert IN.json OUT.json --unlink'],
    [level({ map: undefined }), 'map must be a list'],
    [level({ map: ['...', '..'] }), '[1] has 2 cells'],
    [level({ mooves: 4 }), 'the level has the unknown key "mooves"'],
    [level({ units: [{ turnCost: 1 }] }), 'units[0] has the unknown key "turnCost"'],
    [level({ units: [{ turn_cost: -1 }] }), 'units[0]: turn_cost must be'],
    [level({ units: [{ name: 'a' }, { name: 'a' }] }), 'units[1]: name must be one that no other unit has'],
    [level({ terrain: { ',': { cots: 1 } } }), 'terrain[","] has the unknown key "cots"'],
    [level({ heights: ['1 x 3'] }), 'heights[0][1] must be'],
    [level({ links: [{ from: [0, 0], to: [1, 0], cost: 1, units: ['x'] }] }), 'not "x"'],
    [route({ unit: 'x' }), "routes[0]: unit must be a unit's name"],
    [route({ goal: [3, 0] }), 'routes[0]: goal (3, 0) is off the map'],
    [route({ goal: 'Exit' }), 'routes[0]: goal must be a cell, [x, y]'],
    [route({ goals: [[1, 0]] }), 'goal does not apply beside goals'],
    [route({ halt: [[1, 0]] }), 'routes[0]: halt does not apply'],
    [route({ search: { algo: 'bfs' } }), 'routes[0]: search has the unknown key "algo"'],
  ]) {
    assert.throws(
      () => loadLevel(file),
      (error) => error.message.includes(words),
      words,
    );
  }
  assert.ok(memoryUsage() <= before);
});
