// No crash and no leak, in whatever order things are dropped or disposed of. It needs --expose-gc.
import assert from 'node:assert/strict';
import test from 'node:test';
import { Grid, memoryUsage } from 'footpath';
import { at, floor, randomNumbers } from './support.js';

const EMPTY = memoryUsage();
const [start, goal] = [at(0, 0), at(19, 19)];

/** Finalizers run between tasks, and freeing one thing can let go of another. */
async function collect(until = () => false, tries = 4) {
  for (; tries > 0 && !until(); tries--) {
    await new Promise(setImmediate);
    gc();
    await new Promise(setImmediate);
  }
}

async function assertCollectedTo(bytes) {
  await collect(() => memoryUsage() === bytes, 200);
  assert.equal(memoryUsage(), bytes);
}

function makeAll() {
  const grid = new Grid(floor(20));
  const unit = grid.unit({ shape: '2x2' });
  unit.prepare();
  const crowd = grid.crowd();
  const ended = unit.search(start, goal);
  ended.advance();
  return {
    grid,
    unit,
    crowd,
    ended,
    twin: grid.unit({ shape: '2x2' }),
    search: unit.search(start, goal, { algorithm: 'dijkstra', blocked: [at(9, 9)] }),
    range: unit.findRange(start),
    planner: grid.planner([{ unit: grid.unit({ turnCost: 1 }), start, goal }]),
    member: crowd.add(grid.unit({ shape: 'triangle' }), start),
  };
}

const USES = {
  grid: (grid) => grid.set(at(5, 12), grid.get(at(5, 12)) === 1 ? 0 : 1),
  unit: (unit) => assert.ok(unit.findPath(start, goal) && unit.prepare()),
  twin: (unit) => assert.ok(unit.findPath(start, goal)),
  crowd: (crowd) => crowd.tick(),
  ended: (search) => assert.ok(search.closed().length > 0),
  search: (search) => assert.equal(search.advance(1), 'searching'),
  range: (range) => assert.ok(range.pathTo(at(3, 3))),
  planner: (planner) => planner.advance(10),
  member: (member) => member.send(goal),
};

function shuffledNames(random) {
  const names = Object.keys(USES);
  return Object.keys(USES).map(() => names.splice(random(names.length), 1)[0]);
}

test('what is left goes on working, whichever others are collected', async () => {
  const random = randomNumbers(2);
  const orders = Array.from({ length: 12 }, () => shuffledNames(random));
  const worlds = orders.map(makeAll);
  for (let turn = 0; turn < orders[0].length; turn++) {
    worlds.forEach((world, i) => delete world[orders[i][turn]]);
    await collect();
    worlds.forEach((world) => Object.entries(world).forEach(([name, thing]) => USES[name](thing)));
  }
  await assertCollectedTo(EMPTY);
});

test('after dispose() a thing throws, and the rest work or throw', () => {
  const random = randomNumbers(3);
  const needs = { search: 'unit', ended: 'unit', range: 'unit', member: 'crowd' };
  for (let round = 0; round < 200; round++) {
    const world = makeAll();
    const gone = new Set();
    for (const name of shuffledNames(random).filter((each) => each !== 'range')) {
      const end = world[name].dispose ?? world[name].remove;
      end.call(world[name]);
      end.call(world[name]);
      gone.add(name);
      for (const [other, use] of Object.entries(USES)) {
        if (gone.has('grid') || gone.has(other) || gone.has(needs[other])) {
          assert.throws(() => use(world[other]), { name: 'TypeError', message: /disposed of/ }, other);
        } else {
          use(world[other]);
        }
      }
    }
    assert.equal(memoryUsage(), EMPTY);
  }
});

test('a grid that lives keeps nothing of what was dropped', async () => {
  const grid = new Grid(floor(20));
  const unit = grid.unit();
  unit.findPath(start, goal);
  const before = memoryUsage();
  (() => {
    const other = grid.unit({ shape: '3x3' });
    other.prepare();
    other.search(at(1, 1), goal).advance();
    unit.search(start, goal);
    grid.crowd().add(other, at(1, 1));
    grid.planner([{ unit: other, start: at(1, 1), goal }]);
  })();
  assert.ok(memoryUsage() > before);
  await assertCollectedTo(before);
  (Symbol.dispose ? grid[Symbol.dispose] : grid.dispose).call(grid);
  assert.equal(memoryUsage(), EMPTY);
});

test('a synchronous loop piles nothing up', () => {
  const grid = new Grid(floor(20));
  const first = grid.unit({ turnCost: 0.5 });
  const member = grid.crowd().add(grid.unit({ shape: '2x1' }), start);
  const oldest = first.search(start, goal);
  oldest.advance();
  const loops = [
    [100000, () => grid.unit({ shape: '2x2' }).findPath(start, at(2, 2))],
    [
      3000,
      (i) =>
        grid
          .unit({ points: 1 + i })
          .findRange(start, { maxCost: 1 })
          .targets(),
    ],
    [3000, () => grid.unit().search(start, goal).advance()],
    [500, () => [grid.unit().flowField(goal), grid.unit().explain(start, goal, { blocked: [goal] })]],
    [500, () => grid.plan([{ unit: first, start, goal }])],
  ];
  for (const [count, work] of loops) {
    let early = 0;
    for (let i = 0; i < count; i++) {
      work(i);
      early = i === 100 ? memoryUsage() : early;
    }
    assert.ok(memoryUsage() < early + 2000, `${work}`);
  }
  member.send(goal);
  assert.equal(first.findPath(start, goal).cost, oldest.path.cost);
  assert.throws(() => oldest.closed(), /ended too long ago/);
  grid.dispose();
  assert.equal(memoryUsage(), EMPTY);
});

test('out of memory is an error, after which all still works', () => {
  const small = new Grid(floor(20));
  const field = small.unit().flowField(goal);
  const big = new Grid(floor(4096));
  const far = at(4095, 4095);
  // Each takes 256 MiB; then smaller ones take what is left.
  const crowds = [];
  for (const grid of [big, new Grid(floor(512))]) {
    assert.throws(
      () => {
        for (;;) {
          crowds.push(grid.crowd());
        }
      },
      { name: 'RangeError', message: /out of memory/ },
    );
  }
  const calls = [
    () => new Grid(floor(4096)),
    () => big.unit().findPath(start, far),
    () => big.unit().flowField(far),
    () => big.unit().search(start, far),
    () => big.unit().prepare(),
    () => big.set(start, 2.5),
  ];
  calls.forEach((call) => assert.throws(call, /out of memory/, `${call}`));
  crowds.forEach((crowd) => crowd.dispose());
  assert.deepEqual([big.unit().findPath(start, far).cells.length, field.cost(at(19, 0))], [4096, 19]);
  [small, big, crowds.at(-1).grid].forEach((grid) => grid.dispose());
  assert.equal(memoryUsage(), EMPTY);
});
