// The levels whose answers came from a separate, slow Dijkstra, through every way of asking.
import assert from 'node:assert/strict';
import test from 'node:test';
import { loadLevel } from 'footpath';
import { assertClose, at, levelsIn, read } from './support.js';

const cases = levelsIn('tests/formats/cases').filter((file) => !/\/(ties|upgraded)\//.test(file));

function forEachCase(title, check) {
  test(title, () => {
    assert.ok(cases.length >= 277, `only ${cases.length} cases`);
    for (const file of cases) {
      const { grid, routes, user } = loadLevel(read(file));
      const [route] = routes;
      const turns = JSON.parse(read(file)).units?.some((unit) => unit.name === route.unit.name && 'turn_cost' in unit);
      try {
        check(route, user.expected, turns ? undefined : route.start.heading);
      } catch (error) {
        throw new Error(`${file}: ${error.message}`, { cause: error });
      }
      grid.dispose();
    }
  });
}

function assertAnswer({ unit, start }, path, expected) {
  assert.equal(path !== null, expected.status === 'found');
  if (path) {
    assertClose(path.cost, expected.cost);
    assert.deepEqual({ ...path.cells[0], heading: path.headings[0] }, start);
    assert.equal(unit.checkPath(path), -1);
    assert.equal(path.partial, false);
  }
}

forEachCase('findPath, by each exact algorithm and prepared', (route, expected, fixedHeading) => {
  const { unit, start, goal, options } = route;
  for (const algorithm of [undefined, 'astar', 'dijkstra', 'bidirectional']) {
    assertAnswer(route, unit.findPath(start, goal, { ...options, algorithm }), expected);
  }
  assert.equal(unit.prepare({ heading: fixedHeading }), true);
  assertAnswer(route, unit.findPath(start, goal, options), expected);
});

forEachCase('a search in slices', (route, expected) => {
  const search = route.unit.search(route.start, route.goal, route.options);
  while (search.advance(3) === 'searching') {
    assert.equal(search.path, null);
  }
  assert.equal(search.status, expected.status);
  assertAnswer(route, search.path, expected);
});

forEachCase('the nearest cell', ({ unit, start, goal, options }, { nearest }) => {
  if (nearest) {
    const path = unit.findPath(start, goal, { ...options, nearest: true });
    assert.equal(path.partial, true);
    assertClose(path.cost, nearest.cost);
  }
});

forEachCase('an explanation', ({ unit, start, goal, options }, expected) => {
  const why = unit.explain(start, goal, options);
  assert.equal(why.status, expected.status);
  assert.equal(why.cause === 'none', expected.status === 'found');
});

forEachCase('a flow field', (route, expected, fixedHeading) => {
  const { unit, start, goal, options } = route;
  if (!unit.points && !options.pass && !options.extra) {
    assertAnswer(route, unit.flowField(goal, { ...options, heading: fixedHeading }).path(start), expected);
  }
});

forEachCase('a range, and its targets', ({ unit, start, goal, options }, expected) => {
  const { range = 0, sight, arrive, goalHeading, ...moving } = options;
  if (goalHeading === undefined) {
    const reach = unit.findRange(start, { ...moving, maxCost: Infinity });
    const targets = reach.targets({ range, sight, arrive, among: [goal].flat() });
    const [best] = targets.map(({ from }) => from).sort((a, b) => a.cost - b.cost);
    assert.equal(best !== undefined, expected.status === 'found');
    if (best) {
      assertClose(best.cost, expected.cost);
      assertClose(reach.pathTo(best).cost, expected.cost);
    }
  }
});

test('straight ties keep to the line', () => {
  const { routes } = loadLevel(read('tests/formats/cases/ties/zigzag.json'));
  const strays = (ties) =>
    routes.some(({ unit, start, goal }) =>
      unit
        .findPath(start, goal, { ties })
        .cells.some(({ x, y }) => (x - start.x) * (goal.y - start.y) !== (y - start.y) * (goal.x - start.x)),
    );
  assert.equal(strays('straight'), false);
  assert.equal(strays('newest'), true);
});

const addLoneCost = (sum, { unit, start, goal, options }) => sum + unit.findPath(start, goal, options).cost;

test('groups get plans in which no two units share a cell', () => {
  const files = levelsIn('tests/cli/together');
  assert.ok(files.length >= 13);
  for (const file of files) {
    const { grid, routes, user } = loadLevel(read(file));
    const plan = grid.plan(routes, { steps: 3e6 });
    assert.ok(plan.paths, `${file}: ${plan.status}`);
    assertClose(plan.lowerBound, user?.lower_bound ?? routes.reduce(addLoneCost, 0), file);
    assertClose(
      plan.cost,
      plan.paths.reduce((sum, path) => sum + path.cost, 0),
      file,
    );
    for (let tick = 0; tick <= plan.ticks; tick++) {
      const covered = plan.paths.flatMap(({ cells, headings }, i) => {
        const step = Math.min(tick, cells.length - 1);
        return routes[i].unit.cells({ ...cells[step], heading: headings[step] }).map(({ x, y }) => `${x},${y}`);
      });
      assert.equal(new Set(covered).size, covered.length, `${file}: tick ${tick}`);
    }
    plan.paths.forEach((path, i) => {
      const { unit, start, goal, options } = routes[i];
      assert.deepEqual(path.cells[0], at(start.x, start.y));
      assert.equal(unit.checkPath(path), -1);
      assert.equal(unit.findPath({ ...path.cells.at(-1), heading: path.headings.at(-1) }, goal, options).cost, 0);
    });
    grid.dispose();
  }
});
