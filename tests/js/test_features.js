// What each call gives, on maps small enough to work out by hand or by a plain Dijkstra.
import assert from 'node:assert/strict';
import test from 'node:test';
import { Grid } from 'footpath';
import { assertClose, at, floor, randomNumbers, sorted } from './support.js';

const pose = (x, y, heading = 0) => ({ x, y, heading });

/** The cost to each cell with 4 moves, by relaxing until nothing changes. */
function slowCosts(rows, start) {
  const best = rows.map((row) => row.map(() => Infinity));
  best[start.y][start.x] = 0;
  for (let changed = true; changed;) {
    changed = false;
    rows.forEach((row, y) =>
      row.forEach((cost, x) => {
        const near = [best[y][x - 1], best[y][x + 1], best[y - 1]?.[x], best[y + 1]?.[x]];
        const through = Math.min(...near.map((each) => each ?? Infinity)) + (cost || Infinity);
        changed ||= through < best[y][x];
        best[y][x] = Math.min(best[y][x], through);
      }),
    );
  }
  return best;
}

test('any costs stay exact through edits, prepared or not', () => {
  const random = randomNumbers(1);
  const anyCost = () => [0, Infinity, 1][random(12)] ?? 0.5 + random(1e6) / 1e5;
  const rows = Array.from({ length: 14 }, () => Array.from({ length: 17 }, anyCost));
  rows[0][0] = 1;
  const grid = new Grid(
    rows.map((row) => Float64Array.from(row)),
    { moves: 4 },
  );
  const [plain, prepared] = [grid.unit(), grid.unit()];
  let found = 0;
  for (let round = 0; round < 150; round++) {
    const [edited, goal] = [at(1 + random(16), random(14)), at(random(17), random(14))];
    grid.set(edited, (rows[edited.y][edited.x] = anyCost()));
    assert.equal(grid.get(edited), rows[edited.y][edited.x] || Infinity);
    prepared.prepare({ steps: random(2) ? Infinity : 50 });
    const expected = slowCosts(rows, at(0, 0))[goal.y][goal.x];
    found += expected < Infinity;
    for (const unit of [plain, prepared]) {
      const cost = unit.findPath(at(0, 0), goal)?.cost ?? Infinity;
      assert.ok(cost === expected || Math.abs(cost - expected) < 1e-6 * expected, `${cost}, not ${expected}`);
    }
  }
  assert.ok(found > 50);
});

test('numbers and characters replace each other', () => {
  const grid = new Grid(['.,~#'], { terrain: { ',': 3, '~': { cost: null } } });
  const row = () => [0, 1, 2, 3].map((x) => `${grid.terrainAt(at(x, 0))}${grid.get(at(x, 0))}`).join(' ');
  assert.equal(row(), '.1 ,3 ~Infinity #Infinity');
  grid.fill(at(1, 0), 3, 1, 0.25);
  assert.equal(row(), '.1 .0.25 .0.25 .0.25');
  grid.write(at(0, 0), [[0, ',', '#', '.']]);
  assert.equal(row(), '#Infinity ,3 #Infinity .1');
  assert.equal(grid.unit({ costs: { '#': 7, ',': 2 } }).findPath(at(0, 0), at(3, 0)).cost, 10);
  assert.throws(() => grid.write(at(0, 0), [[5, NaN]]), RangeError);
  assert.equal(row(), '#Infinity ,3 #Infinity .1');
});

test('edges, heights and links', () => {
  const links = [{ from: at(0, 0), to: at(2, 0), cost: 9, units: ['ghost'] }];
  const grid = new Grid(['...'], { edgeTerrain: { d: 2, '=': { ramp: true } }, heights: [[0, 0, 1]], links });
  const costs = (options) =>
    [
      [0, 2],
      [2, 0],
    ].map(([from, to]) => grid.unit(options).findPath(at(from, 0), at(to, 0))?.cost);
  assert.deepEqual(costs({ climbCost: 5 }), [7, 2]);
  grid.setEdge(at(0, 0), 0, 'd');
  assert.deepEqual(
    [costs(), costs({ edgeCosts: { d: Infinity } })],
    [
      [4, 4],
      [undefined, undefined],
    ],
  );
  grid.setEdge(at(0, 0), 0, '#', { oneWay: true });
  assert.deepEqual([grid.edge(at(0, 0), 0), grid.edge(at(1, 0), 2)], ['#', 'd']);
  assert.deepEqual(
    [costs({ name: 'man' }), costs({ name: 'ghost' })],
    [
      [undefined, 4],
      [9, 4],
    ],
  );
  grid.setHeight(at(2, 0), 3);
  assert.equal(grid.heightAt(at(2, 0)), 3);
  assert.deepEqual([costs()[1], costs({ drop: Infinity })[1]], [undefined, 4]);
  grid.setEdge(at(1, 0), 0, '=');
  assert.equal(costs()[1], 4);
});

test('sight', () => {
  const grid = new Grid(['.f.', '.,.', '.#.'], { terrain: { f: { opaque: true }, ',': 0 } });
  assert.deepEqual(
    [0, 1, 2].map((y) => grid.sees(at(0, y), at(2, y))),
    [false, true, false],
  );
  assert.equal(sorted(grid.fieldOfView(at(0, 0), 1)), '0,0 0,1 1,0 1,1');
  assert.equal(new Grid(floor(300)).fieldOfView(at(9, 9)).length, 90000);
});

test('neighbours, distances and points agree on every layout', () => {
  const size = { width: 30, height: 40 };
  const kinds = [
    { moves: 4 },
    {},
    ...['odd-r', 'even-r', 'odd-q', 'even-q'].map((name) => ({ layout: `hex-${name}` })),
  ];
  for (const options of kinds) {
    const grid = new Grid(floor(6), options);
    const unit = grid.unit();
    const big = grid.unit({ shape: '3x2' });
    for (const cell of grid.fieldOfView(at(2, 2))) {
      assert.equal(sorted(grid.neighbours(cell)), sorted(unit.moves(cell).map(({ to }) => to)));
      assert.equal(grid.distance(at(1, 2), cell), unit.findPath(at(1, 2), cell).cells.length - 1);
      assert.deepEqual(grid.pointToCell(grid.cellToPoint(cell, size), size), cell);
      assert.deepEqual(big.fromPoint(big.toPoint({ ...cell, heading: 1 }, size), size, 1), { ...cell, heading: 1 });
    }
  }
  const grid = new Grid(floor(3));
  assert.deepEqual(grid.cellToPoint(at(1, 0), size), at(45, 20));
  assert.deepEqual(grid.unit({ shape: '2x2' }).toPoint(at(0, 0), size), at(30, 40));
  assert.deepEqual(
    [at(2, 2), at(3, 0), at(0, -1)].map((cell) => grid.contains(cell)),
    [true, false, false],
  );
});

test('footprints, clearance and checking a path', () => {
  const grid = new Grid(['....', '...#', '....']);
  const unit = grid.unit({
    shape: [
      [0, 0],
      [1, 0],
    ],
    turnCost: 1,
  });
  assert.equal(sorted(unit.cells(pose(0, 0, 1))), '0,0 0,1');
  assert.deepEqual(
    [at(2, 0), at(2, 1), pose(2, 1, 1), at(-1, 0)].map((place) => unit.fits(place)),
    [true, false, true, false],
  );
  assert.deepEqual([...unit.clearance()], [2, 2, 1, 1, 2, 3, 1, 0, 1, 1, 1, 1]);
  const path = unit.findPath(at(0, 0), at(3, 0));
  assert.equal(unit.checkPath(path), -1);
  grid.set(at(3, 0), '#');
  assert.equal(unit.checkPath(path), 2);
});

test('the options of a path', () => {
  const grid = new Grid(floor(7, 3), { moves: 4 });
  const unit = grid.unit();
  const find = (options, goal = at(6, 2)) => unit.findPath(at(0, 0), goal, options);
  assert.deepEqual(find({ smooth: true }).cells, [at(0, 0), at(6, 2)]);
  assert.deepEqual(
    [8, 7.9, 0].map((maxCost) => find({ maxCost })?.cost),
    [8, undefined, undefined],
  );
  assert.deepEqual(find({ maxCost: 0 }, at(0, 0)), {
    cells: [at(0, 0)],
    cost: 0,
    headings: [0],
    stops: [],
    partial: false,
  });
  assert.equal(find({}, new Set([at(6, 2), at(0, 2)])).cost, 2);
  assert.deepEqual(find({ heading: 2, range: 7 }).headings, [2, 2]);
  const partial = find({ nearest: true, blocked: [0, 1, 2].map((y) => at(3, y)) });
  assert.deepEqual([partial.partial, partial.cells.at(-1)], [true, at(2, 2)]);
  const walker = grid.unit({ points: 3 });
  const rounds = (options) => walker.findPath(at(0, 0), at(6, 2), options)?.stops;
  assert.deepEqual([rounds(), rounds({ spent: 1 }), rounds({ maxRounds: 2 })], [[3, 6], [2, 5], undefined]);
  assert.equal(walker.points, 3);
  const picked = (options) => new Grid(floor(200)).unit().search(at(0, 0), at(199, 150), options).algorithm;
  assert.deepEqual([{}, { weight: 2 }, { heuristic: 'zero' }, { algorithm: 'bfs' }].map(picked), [
    'jps',
    'astar',
    'astar',
    'bfs',
  ]);
});

test('a path longer than the scratch space', () => {
  const rows = Array.from({ length: 301 }, (_, y) => ['.', '#', '.', '#'][y % 4].repeat(300)).map((row, y) =>
    y % 4 === 1 ? `${row.slice(1)}.` : `.${row.slice(1)}`,
  );
  const unit = new Grid(rows).unit();
  for (const algorithm of ['astar', 'jps']) {
    const path = unit.findPath(at(0, 0), at(299, 300), { algorithm });
    assert.deepEqual([path.cells.length, path.cost, unit.checkPath(path)], [45450, 45449, -1]);
  }
});

test('a range, its paths and its targets', () => {
  const unit = new Grid(['......'], { moves: 4 }).unit({ points: 2 });
  const range = unit.findRange(at(0, 0), { rounds: 2, pass: [at(1, 0)] });
  assert.deepEqual(
    range.cells.map(({ x, cost, round, passOnly }) => [x, cost, round, passOnly]),
    [
      [0, 0, 1, false],
      [1, 1, 1, true],
      [2, 2, 1, false],
      [3, 3, 2, false],
      [4, 4, 2, false],
    ],
  );
  assert.deepEqual(
    [1, 4, 5, 9].map((x) => range.pathTo(at(x, 0))?.stops),
    [undefined, [2], undefined, undefined],
  );
  assert.deepEqual(range.targets({ among: [at(5, 0)] }), [{ x: 5, y: 0, from: range.at(at(4, 0)) }]);
  assert.deepEqual([range.targets().length, range.targets({ among: [] }).length], [6, 0]);
  assert.deepEqual(
    [{}, { maxCost: 0 }, { maxCost: 3 }].map((limit) => unit.findRange(at(0, 0), limit).cells.length),
    [3, 1, 4],
  );
});

test('after an edit, a range gives no path past its limit', () => {
  const grid = new Grid(['...']);
  const ranges = [grid.unit().findRange(at(0, 0), { maxCost: 2 }), grid.unit({ points: 2 }).findRange(at(0, 0))];
  grid.set(at(1, 0), 2);
  for (const range of ranges) {
    assert.deepEqual([range.pathTo(at(1, 0)).cost, range.pathTo(at(2, 0))], [2, null]);
  }
});

test('a flow field', () => {
  const grid = new Grid(
    [
      [1, 5, 1],
      [1, 0, 1],
    ],
    { moves: 4 },
  );
  const field = grid.unit().flowField(at(2, 1));
  grid.dispose();
  assert.deepEqual([...field.costs], [7, 2, 1, 8, Infinity, 0]);
  assert.deepEqual([...field.nextIndices], [1, 2, 5, 0, -1, -1]);
  assert.deepEqual([field.next(at(0, 1)), field.next(at(2, 1)), field.cost(at(0, 1))], [pose(0, 0), null, 8]);
  assert.deepEqual([field.path(at(1, 0)).cells, field.path(at(1, 1))], [[at(1, 0), at(2, 0), at(2, 1)], null]);
  const near = new Grid(['...#']).unit().flowField(at(3, 0), { nearest: true, maxCost: 1 });
  assert.deepEqual([[...near.costs], near.path(at(1, 0)).partial], [[Infinity, 1, 0, Infinity], true]);
});

test('an explanation, whose repair works', () => {
  const grid = new Grid(['..#..', '.....', '..#..']);
  const unit = grid.unit({ shape: '2x2' });
  const why = unit.explain(at(0, 0), at(4, 0));
  assert.deepEqual(
    [why.status, why.cause, why.largest, why.repairable, why.clear.length],
    ['no-path', 'too-big', 1, true, 1],
  );
  assert.deepEqual([why.gap.from.x, why.gap.to.x, why.nearest.at(-1).x], [0, 1, 0]);
  assert.match(why.message, /too big/);
  grid.set(why.clear[0], 1);
  assert.notEqual(unit.findPath(at(0, 0), at(4, 0)), null);
  const fenced = new Grid(['..'], { edges: [{ side: 0, rows: ['#'] }] }).unit().explain(at(0, 0), at(1, 0));
  assert.deepEqual([fenced.clearEdges, fenced.largest], [[{ cell: at(0, 0), side: 0 }], null]);
});

test('a preparation is made in slices, used, and repaired', () => {
  const grid = new Grid(floor(60), { moves: 4 });
  grid.fill(at(30, 0), 1, 59, 0);
  const unit = grid.unit();
  const expanded = () => {
    const search = unit.search(at(20, 0), at(40, 0), { algorithm: 'astar' });
    search.advance();
    return search.expanded;
  };
  const plain = expanded();
  assert.equal(unit.prepare({ steps: 100, landmarks: 8 }), false);
  assert.equal(unit.prepare(), true);
  assert.ok(expanded() < plain / 4);
  grid.set(at(30, 50), 1);
  assert.ok(expanded() > plain / 2);
  assert.equal(unit.prepare(), true);
  assert.ok(expanded() < plain / 4);
});

test('a search can be drawn step by step', () => {
  const search = new Grid(['...', '.#.'], { moves: 4 }).unit().search(at(0, 0), at(2, 1), { algorithm: 'astar' });
  assert.deepEqual([search.open(), search.closed(), search.node(at(1, 0))], [[pose(0, 0)], [], null]);
  search.advance(1);
  const { pose: closed, successors } = search.lastStep();
  assert.deepEqual([closed, sorted(search.open()), search.expanded], [pose(0, 0), '0,1 1,0', 1]);
  assert.deepEqual(successors[0], {
    pose: pose(1, 0),
    outcome: 'opened',
    move: { kind: 'step', to: pose(1, 0), cost: 1 },
  });
  assert.deepEqual(search.node(at(1, 0)), {
    state: 'open',
    g: 1,
    h: 2,
    f: 3,
    parent: pose(0, 0),
    round: 0,
    pointsLeft: 0,
  });
  assert.deepEqual(search.pathTo(at(0, 1)), [pose(0, 0), pose(0, 1)]);
  assert.equal(search.advance(), 'found');
  assert.deepEqual(
    search.moves().map(({ kind }) => kind),
    ['none', 'step', 'step', 'step'],
  );
  assert.equal(search.node(at(2, 0)).state, 'closed');
});

test('a search goes on after a far edit, and begins again after a near one', () => {
  const grid = new Grid(floor(40), { moves: 4 });
  const blocked = [at(5, 1)];
  const search = grid.unit().search(at(0, 0), at(9, 0), { algorithm: 'dijkstra', blocked });
  blocked.length = 0;
  search.advance(10);
  grid.set(at(30, 30), 0);
  search.advance(10);
  assert.deepEqual([search.restarts, search.expanded], [0, 20]);
  grid.set(at(5, 0), 0);
  assert.deepEqual([search.advance(), search.restarts, search.path.cost], ['found', 1, 13]);
});

test('a plan, whole or in slices', () => {
  const grid = new Grid(['#.###', '.....'], { moves: 4 });
  const routes = [
    [0, 4],
    [4, 0],
  ].map(([from, to]) => ({ unit: grid.unit(), start: at(from, 1), goal: at(to, 1) }));
  const plan = grid.plan(routes);
  assert.deepEqual([plan.status, plan.lowerBound, plan.stuck], ['optimal', 8, []]);
  assertClose(plan.cost, 7 + 4);
  const planner = grid.planner(routes);
  assert.equal(planner.plan().paths, null);
  while (planner.advance(100) !== 'optimal') {
    assert.ok(planner.plan().cost === 0 || planner.plan().cost >= plan.cost);
  }
  assert.deepEqual(planner.plan(), plan);
  grid.set(at(1, 0), 0);
  assert.equal(planner.advance(1), 'map-changed');
  const { status, cause, paths, stuck } = grid.plan(routes);
  assert.deepEqual([status, cause, paths, stuck.map(({ route }) => route)], ['impossible', 'deadlock', null, [0, 1]]);
});

test('a crowd', () => {
  const grid = new Grid(floor(5, 1));
  const crowd = grid.crowd();
  const walker = crowd.add(grid.unit(), at(0, 0), { speed: 0.5 });
  const guard = crowd.add(grid.unit(), at(3, 0), { team: 1 });
  const ticks = (count) => Array.from({ length: count }, () => crowd.tick());
  walker.send(at(2, 0));
  ticks(1);
  assert.deepEqual(walker.move, { kind: 'step', from: pose(0, 0), to: pose(1, 0), progress: 0.5 });
  assert.deepEqual([walker.toPoint({ width: 10, height: 10 }), walker.path().at(-1)], [at(10, 5), pose(2, 0)]);
  walker.stop();
  ticks(5);
  assert.deepEqual([walker.state, crowd.memberAt(at(1, 0)), crowd.memberAt(at(0, 0))], ['idle', walker, null]);
  walker.send(at(4, 0));
  ticks(60);
  assert.deepEqual([walker.state, walker.blocker, guard.team, walker.speed], ['stuck', guard, 1, 0.5]);
  guard.remove();
  const heir = crowd.add(grid.unit(), at(0, 0));
  guard.remove();
  for (const use of [() => guard.state, () => guard.stop(), () => (guard.speed = 2), () => guard.send(at(0, 0))]) {
    assert.throws(use, /has been removed/);
  }
  ticks(200);
  assert.deepEqual([walker.state, heir.state, crowd.members], ['arrived', 'idle', [walker, heir]]);
});

test('results are plain data', () => {
  const grid = new Grid(['..#.']);
  const unit = grid.unit();
  const results = [
    unit.findPath(at(0, 0), at(1, 0)),
    unit.explain(at(0, 0), at(3, 0)),
    unit.findRange(at(0, 0)),
    grid.plan([{ unit, start: at(0, 0), goal: at(1, 0) }]),
  ];
  for (const result of results) {
    assert.deepEqual(JSON.parse(JSON.stringify(result)), { ...result });
  }
  for (const result of [...results, unit.flowField(at(0, 0))]) {
    assert.deepEqual(structuredClone(result), { ...result });
  }
});

test('a search goes on when its unit is prepared in another way', () => {
  const unit = new Grid(floor(50)).unit();
  unit.prepare();
  const search = unit.search(at(0, 0), at(49, 0));
  unit.prepare({ landmarks: 4 });
  assert.equal(search.advance(), 'found');
  assert.equal(search.path.cost, 49);
});
