// Bad input throws the language's own errors, in words that name the cause and the place.
import assert from 'node:assert/strict';
import test from 'node:test';
import { Grid, memoryUsage } from 'footpath';
import { at, floor } from './support.js';

const grid = new Grid(floor(4, 3), { terrain: { ',': 2 } });
const unit = grid.unit();
const [a, b] = [at(0, 0), at(3, 2)];
const find = (options) => unit.findPath(a, b, options);
const stranger = new Grid(floor(4)).unit();
const crowd = grid.crowd();
const member = crowd.add(unit, a);

const WRONG_TYPES = [
  [() => new Grid(), 'rows must be a list, not undefined'],
  [() => new Grid('..'), 'rows must be a list'],
  [() => new Grid([1, 1]), 'rows[0] must be a row'],
  [() => new Grid(new Uint8Array(4)), 'rows[0] must be a row'],
  [() => new Grid([[1, null]]), 'cell (1, 0) must be a cost'],
  [() => new Grid([[true]]), 'not true'],
  [() => new Grid([Array(2)]), 'cell (0, 0) must be a cost'],
  [() => new Grid([[1]], 'hex'), 'the options of Grid must be an object'],
  [() => new Grid([[1]], { diagonals: true }), 'Grid has no option "diagonals"'],
  [() => new Grid([[1]], { layout: 'hex-odd-r', moves: 8 }), 'moves does not apply to hexes'],
  [() => new Grid([[1]], { moves: 4, corners: 'one' }), 'corners does not apply with 4 moves'],
  [() => new Grid([[1]], { terrain: { ',': { price: 1 } } }), 'terrain[","] has no option "price"'],
  [() => new Grid([[1]], { links: [{ from: a, to: a }] }), 'links[0].cost must be a number'],
  [() => new Grid([[0, 1]], { terrain: { 0: 1, 1: 0 } }), 'terrain prices characters'],
  [() => Grid.fromPhaser({}), 'source must be a Phaser Tilemap'],
  [() => grid.unit({ turn_cost: 1 }), 'unit has no option "turn_cost"'],
  [() => grid.unit({ constructor: 1 }), 'unit has no option "constructor"'],
  [() => grid.unit({ shape: 2 }), 'shape must be'],
  [() => grid.unit({ turnRun: 2 }), 'turnRun does not apply to a unit without turnCost'],
  [() => grid.unit({ overspend: true }), 'overspend does not apply'],
  [() => grid.unit({ facing: { back: 2 } }), 'facing has no option "back"'],
  [() => unit.findPath([0, 0], b), 'start must be a cell, { x, y }, not a list'],
  [() => unit.findPath(a, [3, 2]), 'goal must be a cell, { x, y }, not a list'],
  [() => unit.findPath(0, 0, 3, 2), 'must be a cell'],
  [() => unit.findPath(a), 'goal must be a cell, { x, y }, not undefined'],
  [() => unit.findPath(at('0', 0), b), 'start.x must be a whole number, not "0"'],
  [() => find({ nearest: 1 }), 'nearest must be true or false'],
  [() => find({ blocked: a }), 'blocked must be a list'],
  [() => find({ algorithm: 'dijkstra', heuristic: 'octile' }), 'heuristic does not apply to the algorithm dijkstra'],
  [() => find({ algorithm: 'fastest', weight: 2 }), 'weight does not apply'],
  [() => find({ algorithm: 'greedy', weight: 2 }), 'weight does not apply'],
  [() => find({ halt: [b] }), 'halt does not apply to a unit without points'],
  [() => find({ smooth: true, pass: [b] }), 'smooth does not apply'],
  [() => unit.checkPath(find({ smooth: true })), 'checkPath does not apply to a smoothed path'],
  [() => unit.findRange(a, { rounds: 1 }), 'rounds does not apply'],
  [() => unit.findRange(a, { range: 1 }), 'findRange has no option "range"'],
  [() => unit.flowField(b, { pass: [] }), 'flowField has no option "pass"'],
  [() => grid.unit({ turnCost: 1 }).flowField(b, { heading: 1 }), 'heading does not apply'],
  [() => grid.unit({ turnCost: 1 }).prepare({ heading: 1 }), 'heading does not apply'],
  [() => grid.plan([{ unit, start: a, goal: b, range: 1 }]), 'routes[0]: range does not apply here'],
  [() => grid.plan([{ start: a, goal: b }]), 'routes[0]: unit must be'],
  [() => grid.crowd().send([member], b), 'members[0] must be a member of this crowd'],
  [() => grid.cellToPoint(a, 32), 'size must be { width, height }'],
];

const WRONG_VALUES = [
  [() => unit.flowField(b).path({ ...a, heading: 1 }), 'this field is for heading 0'],
  [() => unit.checkPath({ ...find(), cells: [b] }), 'path has 1 cells but 4 headings'],
  [() => grid.unit({ points: 3 }).findRange(a, { spent: 4 }), 'spent must be a number from 0 to 3'],
  [() => new Grid([]), 'the number of rows must be a whole number from 1 to 8192, not 0'],
  [() => new Grid([[]]), 'the length of rows[0]'],
  [() => new Grid([new Uint8Array(8193)]), 'not 8193'],
  [() => new Grid([[1, 1], [1]]), 'rows[1] has 1 cells, but rows[0] has 2'],
  [() => new Grid([[1], [NaN]]), 'cell (0, 1) must be a cost up to 1000000, or 0 or Infinity for a wall, not NaN'],
  [() => new Grid([[-1]]), 'not -1'],
  [() => new Grid([[-Infinity]]), 'not -Infinity'],
  [() => new Grid([[1e7]]), 'not 10000000'],
  [() => new Grid(['.x']), 'cell (1, 0) must be ".", "#" or a character of terrain, not "x"'],
  [() => new Grid([[1]], { layout: 'round' }), 'layout must be one of square, hex-odd-r'],
  [() => new Grid([[1]], { moves: 6 }), 'moves must be 4 or 8'],
  [() => new Grid([[1]], { straight: 10, diagonal: 1 }), 'diagonal must be a number from 10 to 20'],
  [() => new Grid([[1]], { terrain: { '#': 1 } }), 'terrain["#"] is fixed'],
  [() => new Grid([[1]], { terrain: { mud: 1 } }), 'a key of terrain must be one printable ASCII character'],
  [() => new Grid([[1]], { heights: [[1, 2]] }), 'heights is 2x1, but the map is 1x1'],
  [() => new Grid([[1]], { heights: [[256]] }), 'heights[0][0] must be a whole number from 0 to 255'],
  [() => new Grid([[1]], { edges: [{ side: 0, rows: ['d'] }] }), 'edges[0].rows[0][0] must be'],
  [() => grid.set(at(4, 0), 1), 'cell (4, 0) is off the map, which is 4x3'],
  [() => grid.fill(a, 5, 1, 1), 'last cell (4, 0) is off the map'],
  [() => grid.setEdge(a, 4, '#'), 'side must be a whole number from 0 to 3'],
  [() => grid.setHeight(a, 1.5), 'height must be a whole number'],
  [() => grid.fieldOfView(a, -1), 'radius must be'],
  [() => grid.pointToCell(at(NaN, 0), { width: 1, height: 1 }), 'point.x must be'],
  [() => grid.unit({ shape: '2x2\0' }), 'shape must be WxH'],
  [() => grid.unit({ shape: [[1, 0]] }), 'shape must include the anchor'],
  [
    () =>
      grid.unit({
        shape: [
          [0, 0],
          [33, 0],
        ],
      }),
    'shape[1][0] must be',
  ],
  [() => grid.unit({ costs: { '~': 1 } }), 'a key of costs must be'],
  [() => grid.unit({ costs: { ',': -1 } }), 'costs[","] must be'],
  [() => grid.unit({ points: 0 }), 'points must be'],
  [() => unit.findPath(at(0.5, 0), b), 'start.x must be a whole number, not 0.5'],
  [() => unit.findPath(at(2 ** 32, 0), b), '4294967296'],
  [() => unit.findPath(a, at(0, Infinity)), 'Infinity'],
  [() => unit.findPath(a, at(0, -1)), 'goal (0, -1) is off the map'],
  [() => unit.findPath(a, []), 'goals must have at least one cell'],
  [() => unit.findPath({ ...a, heading: 4 }, b), 'start.heading must be'],
  [() => unit.fits(at(2 ** 32, 0)), '4294967296'],
  [() => find({ blocked: [a, at(9, 9)] }), 'blocked[1] (9, 9) is off the map'],
  [() => find({ extra: [{ ...a, cost: NaN }] }), 'extra[0].cost must be'],
  [() => find({ maxCost: -1 }), 'maxCost must be'],
  [() => find({ algorithm: 'jps', nearest: true }), 'jump point search skips poses'],
  [() => unit.search(a, b, { algorithm: 'jps', nearest: true }), 'jump point search skips poses'],
  [() => unit.prepare({ steps: NaN }), 'steps must be'],
  [() => grid.unit({ points: 1 }).flowField(b), 'a flow field does not apply to points'],
  [() => grid.plan([{ unit: stranger, start: a, goal: b }]), 'routes[0]: unit belongs to another grid'],
  [() => grid.plan([{ unit: grid.unit({ points: 1 }), start: a, goal: b }]), 'routes[0]: a unit that moves in a group'],
  [() => grid.plan([], { steps: Infinity }), 'steps must be'],
  [() => crowd.add(stranger, b), 'unit belongs to another grid'],
  [() => crowd.add(unit, a), 'another is in the way'],
  [() => crowd.add(unit, b, { speed: 0 }), 'speed must be'],
];

for (const [type, cases] of [
  [TypeError, WRONG_TYPES],
  [RangeError, WRONG_VALUES],
]) {
  test(`${type.name}s`, () => {
    for (const [call, words] of cases) {
      assert.throws(call, (error) => error instanceof type && error.message.includes(words), `${call}`);
    }
  });
}

test('an error leaks nothing, and leaves things usable', () => {
  const before = memoryUsage();
  WRONG_VALUES.forEach(([call]) => assert.throws(call));
  assert.equal(memoryUsage(), before);
  assert.deepEqual([find().cells.length, crowd.members], [4, [member]]);
});

test("a game's own objects serve as cells, even if reading them calls the package", () => {
  class Sprite {
    get x() {
      return unit.findPath(a, b, { blocked: [at(1, 1)] }).cells.at(-1).x;
    }

    get y() {
      return 0;
    }
  }
  assert.equal(unit.findPath(a, new Sprite(), { range: undefined }).cost, 3);
  assert.equal(unit.findPath(a, at(3, 0), { blocked: [new Sprite()] }), null);
});
