import * as c from './api.js';
import * as is from './check.js';
import { created, doubles, outOfMemory, scratch, withScratch } from './memory.js';
import { checkGoals, checkQuery, GOAL, ORIGIN, PATH, putQuery, START } from './query.js';
import type { GoalOptions, Path, Place, Pose, StartOptions } from './types.js';
import type { Unit } from './unit.js';

export interface FlowOptions extends GoalOptions, StartOptions {
  /** If the unit fits at no goal, leads to the nearest cells where it does. */
  nearest?: boolean;
  /** Leaves out the cells from which the path costs more. */
  maxCost?: number;
}

const OPTIONS = { ...GOAL, ...START, nearest: is.flag, maxCost: PATH.maxCost };

/**
 * The way to a goal from every cell, on the grid as it was. It holds no memory in the engine.
 * `unit.flowField()` makes one.
 *
 * A cell's index in its arrays is `y * width + x`. If the unit turns, add `heading * width * height`.
 */
export class FlowField {
  /** Of the cheapest path to a goal, or Infinity if there is none. */
  readonly costs: Float64Array;
  /** The index of what comes next on that path, or -1. */
  readonly nextIndices: Int32Array;
  readonly #unit: Unit;
  readonly #heading?: number; // of a unit that does not turn
  readonly #isPartial: boolean;

  /** @internal */
  constructor(unit: Unit, goal: unknown, options: unknown) {
    const { grid } = unit;
    const checked = is.options(OPTIONS, options, 'flowField', grid);
    const query = checkQuery(unit, ORIGIN, checkGoals(goal, grid), checked);
    const turns = unit.definition.turnCost !== undefined;
    if (turns) {
      is.forbid(checked, ['heading'], 'to the flow field of a unit that turns, which has every heading');
    }
    const area = grid.width * grid.height;
    this.#unit = unit;
    this.#heading = turns ? undefined : query.start.heading;
    this.costs = new Float64Array(area * (turns ? grid.headings : 1));
    this.nextIndices = new Int32Array(this.costs.length);
    const flow = created((at) => {
      c.fp_flow_create(0, at);
    });
    try {
      withScratch(() => {
        c.fp_flow_begin(flow, unit.handle.pointer, putQuery(query));
      });
      const status = c.fp_flow_advance(flow, Infinity);
      if (status === 'out-of-memory') {
        throw outOfMemory();
      }
      this.#isPartial = status !== 'found';
      for (let first = 0; first < this.costs.length; first += area) {
        this.#read(flow, first, area);
      }
    } finally {
      c.fp_flow_destroy(flow);
    }
  }

  /** What remains from there, or Infinity. */
  cost(place: Place): number {
    return this.costs[this.#find(place)];
  }

  /** Where to go next. Null at a goal, and if there is no path. With `turnRun`, it is the end of a
   * whole run and its turn. */
  next(place: Place): Pose | null {
    const index = this.nextIndices[this.#find(place)];
    return index < 0 ? null : this.#poseAt(index);
  }

  path(start: Place): Path | null {
    const first = this.#find(start);
    const poses = [this.#poseAt(first)];
    for (let index = this.nextIndices[first]; index >= 0; index = this.nextIndices[index]) {
      const to = this.#poseAt(index);
      poses.push(...this.#runBefore(poses[poses.length - 1], to), to);
    }
    return this.costs[first] === Infinity
      ? null
      : {
          cells: poses.map(({ x, y }) => ({ x, y })),
          cost: this.costs[first],
          headings: poses.map((pose) => pose.heading),
          stops: [],
          partial: this.#isPartial,
        };
  }

  #read(flow: number, first: number, area: number): void {
    withScratch(() => {
      const { size, read } = c.fp_pose_reader;
      const costs = scratch(area * doubles.BYTES_PER_ELEMENT);
      const next = scratch(area * size);
      c.fp_flow_read(flow, this.#heading ?? first / area, costs, next);
      this.costs.set(doubles.subarray(costs >> 3, (costs >> 3) + area), first);
      for (let i = 0; i < area; i++) {
        const index = this.#indexOf(read(next + i * size));
        this.nextIndices[first + i] = index === first + i ? -1 : index;
      }
    });
  }

  /** The steps of the run that leads to a turn, if the move has one. */
  #runBefore(from: Pose, to: Pose): Pose[] {
    const {
      definition: { turnRun = 0 },
      grid: { layout },
    } = this.#unit;
    if (from.heading === to.heading || turnRun === 0) {
      return [];
    }
    const { a, b } = c.fp_grid_between(layout, from, to);
    return Array.from({ length: turnRun }, (_, i) => ({
      ...c.fp_grid_add(layout, from, { a: (a / turnRun) * (i + 1), b: (b / turnRun) * (i + 1) }),
      heading: from.heading,
    }));
  }

  #find(place: Place): number {
    const pose = is.pose(place, 'place', this.#unit.grid);
    if (this.#heading !== undefined && place.heading !== undefined && pose.heading !== this.#heading) {
      throw new RangeError(`this field is for heading ${this.#heading}, since the unit does not turn`);
    }
    return this.#indexOf(pose);
  }

  #indexOf({ x, y, heading }: Pose): number {
    const { width, height } = this.#unit.grid;
    return ((this.#heading === undefined ? heading * height : 0) + y) * width + x;
  }

  #poseAt(index: number): Pose {
    const { width, height } = this.#unit.grid;
    const row = Math.floor(index / width);
    return { x: index % width, y: row % height, heading: this.#heading ?? Math.floor(row / height) };
  }
}
