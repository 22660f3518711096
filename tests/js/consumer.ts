// A program that only tsc reads, against the types that are shipped.
import { Grid, loadLevel, type Cell, type Path, type Status, type Unit } from 'footpath';

const grid = new Grid([[1, 0], new Float32Array(2), '.#'], { layout: 'hex-odd-r', terrain: { ',': { cost: 3 } } });
const unit: Unit = grid.unit({ shape: [[0, 0], [1, 0]], turnCost: 1, facing: { reverse: 2 } });
const start = { x: 0, y: 0, heading: 1 };
const path: Path | null = unit.findPath(start, new Set([start]), { extra: [{ x: 1, y: 1, cost: 2 }] });
const status: Status = unit.search(start, start, { algorithm: 'jps' }).advance(1);
const targets: Cell[] = unit.findRange(start, { rounds: 2 }).targets({ among: path?.cells });
const costs: Float64Array = unit.flowField(targets).costs;
const { routes } = loadLevel('{}');
routes.map((route) => route.unit.findPath(route.start, route.goal, { ...route.options, ...route.search }));
grid.plan(routes, { steps: 1 }).paths?.map((each) => unit.checkPath(each));
grid.crowd().add(unit, start).speed = costs[0];
grid[Symbol.dispose]();

// @ts-expect-error there may be no path
unit.findPath(start, start).cost;
// @ts-expect-error a cell is an object
unit.findPath([0, 0], start);
// @ts-expect-error there is no such option
grid.unit({ size: 2 });
// @ts-expect-error there is no such layout
new Grid([[1]], { layout: 'round' });
// @ts-expect-error there is no such status
status === 'lost';
// @ts-expect-error there is no such cause
unit.explain(start, start).cause === 'fog';
// @ts-expect-error it is internal
grid.handle;
