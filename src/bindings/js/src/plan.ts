import * as c from './api.js';
import * as is from './check.js';
import type { Grid } from './grid.js';
import { created, Handle, outOfMemory, readList, withScratch } from './memory.js';
import { checkGoals, checkQuery, GOAL, putQuery, START } from './query.js';
import { Resource } from './resource.js';
import type { Cell, Goal, GoalOptions, Place, StartOptions } from './types.js';
import { checkUnit, type Unit } from './unit.js';
import type * as words from './words.js';

/** One unit of a group. It may not have `turnRun` or `points`. A level's route will do. */
export interface Route {
  unit: Unit;
  start: Place;
  goal: Goal;
  options?: GoalOptions & StartOptions;
}

export interface PlanOptions {
  /** The same routes, seed and steps give the same plan on every machine. Default 0. */
  seed?: number;
}

/** There is no plan yet while `searching`. More steps may improve one that is `found`. The others are
 * final: `impossible` is proved, and `map-changed` follows any edit. */
export type PlanStatus = Exclude<words.fp_plan_state, 'out-of-memory'>;

export interface Plan {
  status: PlanStatus;
  /** For each route: where the unit is at each tick, until its last move. Null without a plan. */
  paths: { cells: Cell[]; headings: number[]; cost: number }[] | null;
  /** The sum of the paths' costs, in which a wait costs a straight step. */
  cost: number;
  /** The same if no unit were in another's way. */
  lowerBound: number;
  ticks: number;
  /** Why there is no plan; and which routes are to blame, by index, and where. */
  cause: words.fp_plan_cause;
  stuck: { route: number; cell: Cell }[];
}

const ROUTE = { ...GOAL, ...START };

/** Plans a few steps at a time. `grid.planner()` makes one. */
export class Planner extends Resource {
  /** @internal */ private readonly handle: Handle;
  /** @internal Keeps them and their grid alive. */ private readonly units: [Grid, ...object[]];

  /** @internal */
  constructor(grid: Grid, routes: unknown, options: unknown) {
    super();
    const { seed = 0 } = is.options({ seed: is.whole(0, Number.MAX_SAFE_INTEGER) }, options, 'planner', grid);
    const checked = is.items(routes, 'routes').map((route, i) =>
      is.within(`routes[${i}]`, () => {
        const { unit, start, goal, options, ...rest } = is.isRecord(route)
          ? route
          : is.refuse(route, 'a route', 'an object');
        is.forbid(rest, Object.keys(ROUTE), 'here: it goes under options');
        const mover = checkUnit(unit, 'unit', grid);
        return {
          mover,
          query: checkQuery(mover, start, checkGoals(goal, grid), is.options(ROUTE, options, 'a route', grid)),
        };
      }),
    );
    is.whole(0, c.FP_MAX_PLANNED)(checked.length, 'the number of routes');
    const plan = created((at) => {
      c.fp_plan_create(grid.handle.pointer, seed, at);
    });
    this.handle = new Handle('planner', plan, c.fp_plan_destroy, [grid.handle]).ownedBy(this);
    this.units = [grid];
    try {
      checked.forEach(({ mover, query }, i) => {
        this.handle.dependOn(mover.handle);
        this.units.push(mover.shared);
        is.within(`routes[${i}]`, () => {
          withScratch(() => {
            c.fp_plan_add(plan, mover.handle.pointer, putQuery(query));
          });
        });
      });
      this.weigh(grid, 4);
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  dispose(): void {
    this.handle.free();
    this.ballast = undefined;
  }

  /** Does about so many steps of work. 300,000 take some 10 ms. A hard group may never end. */
  advance(steps: number): PlanStatus {
    const status = c.fp_plan_advance(this.handle.pointer, is.whole(0, Number.MAX_SAFE_INTEGER)(steps, 'steps'));
    if (status === 'out-of-memory') {
      throw outOfMemory();
    }
    return status;
  }

  /** The best so far. */
  plan(): Plan {
    const { pointer } = this.handle;
    const { units, cost, lowerBound, ticks, cause, improvements } = c.fp_plan_summarize(pointer);
    const parts = Array.from({ length: units }, (_, i) => c.fp_plan_unit_at(pointer, i));
    const paths =
      improvements === 0
        ? null
        : parts.map((part, i) => {
            const poses = readList(c.fp_pose_reader, (at, room) => c.fp_plan_path(pointer, i, at, room));
            return {
              cells: poses.map(({ x, y }) => ({ x, y })),
              headings: poses.map((pose) => pose.heading),
              cost: part.cost,
            };
          });
    const stuck = parts.flatMap((part, route) => (part.stuck ? [{ route, cell: part.place }] : []));
    const status = c.fp_plan_status(pointer);
    return {
      status: status === 'out-of-memory' ? (paths ? 'found' : 'searching') : status,
      paths,
      cost,
      lowerBound,
      ticks,
      cause,
      stuck,
    };
  }
}
