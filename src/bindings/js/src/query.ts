// From the options of a call to an fp_query, and from a search to a path.
import * as c from './api.js';
import * as is from './check.js';
import { intReader, ints, put, readList, scratch, withList, withScratch } from './memory.js';
import type { Cell, Path, Pose } from './types.js';
import type { Unit } from './unit.js';
import * as words from './words.js';

function extra(value: unknown, name: string, grid: is.Bounds): c.fp_extra {
  return { cell: is.cell(value, name, grid), cost: is.length((value as { cost: unknown }).cost, `${name}.cost`) };
}

export const ATTACK = { range: is.whole(0, c.FP_MAX_RANGE), sight: is.flag, arrive: is.word(words.fp_arrive) };
export const GOAL = { ...ATTACK, goalHeading: is.heading };
export const START = { heading: is.heading, blocked: is.cells };
export const MOVE = { ...START, halt: is.cells, pass: is.cells, extra: is.list(extra), spent: is.length };
export const ALGORITHM = {
  algorithm: is.word(words.fp_algorithm),
  heuristic: is.word(words.fp_heuristic),
  weight: is.number(0, c.FP_MAX_WEIGHT),
  ties: is.word(words.fp_ties),
};
export const PATH = {
  ...GOAL,
  ...MOVE,
  ...ALGORITHM,
  nearest: is.flag,
  maxCost: is.number(0),
  maxRounds: is.whole(1, 1e9),
  smooth: is.flag,
};

export type Options = is.Checked<typeof PATH>;

export interface Query {
  start: Pose;
  goals: Cell[];
  options: Options;
}

export const ORIGIN: Pose = { x: 0, y: 0, heading: 0 };

export function checkGoals(goal: unknown, grid: is.Bounds): Cell[] {
  if (!is.isObject(goal) || is.isRecord(goal) || typeof goal[0] === 'number') {
    return [is.cell(goal, 'goal', grid)];
  }
  const goals = is.cells(goal, 'goals', grid);
  if (goals.length === 0) {
    throw new RangeError('goals must have at least one cell');
  }
  return goals;
}

export function estimates(algorithm: words.fp_algorithm): c.fp_algorithm_info | undefined {
  const info = c.fp_algorithm_info_reader.read(c.fp_algorithm_describe(algorithm));
  return info.estimates ? info : undefined;
}

function refuseIgnored(unit: Unit, options: Options): void {
  const { algorithm, halt, spent, maxRounds, pass, extra } = options;
  if (!unit.points) {
    // An empty list and nothing spent mean the same to any unit.
    is.forbid(
      { halt: halt?.[0], spent: spent === 0 ? undefined : spent, maxRounds },
      ['halt', 'spent', 'maxRounds'],
      'to a unit without points',
    );
  }
  if (spent && unit.points) {
    is.number(0, unit.points)(spent, 'spent');
  }
  if (algorithm) {
    const info = estimates(algorithm);
    if (info?.sortsBy !== 'sum') {
      is.forbid(options, info ? ['weight'] : ['heuristic', 'weight'], `to the algorithm ${algorithm}`);
    }
  }
  if (options.smooth && (unit.points || unit.definition.facing || pass?.length || extra?.length)) {
    is.forbid(options, ['smooth'], 'with facing, points, pass or extra');
  }
}

/** Of a call that takes some of the options of a path. */
export function checkQuery(unit: Unit, start: unknown, goals: Cell[], options?: Options): Query {
  const pose = is.pose(start, 'start', unit.grid);
  if (options) {
    refuseIgnored(unit, options);
    pose.heading = options.heading ?? pose.heading;
  }
  return { start: pose, goals, options: options ?? {} };
}

function putList<T>(writer: Parameters<typeof put<T>>[0], values?: T[]): number {
  return values?.length ? put(writer, values) : 0;
}

/** The address of the fp_query, in scratch space. */
export function putQuery({ start, goals, options }: Query, preparation = 0, isSliced = false): number {
  const { algorithm, heuristic, weight, goalHeading, blocked, halt, pass, extra } = options;
  return put(c.fp_query_writer, [
    {
      start,
      goal: goals[0],
      goals: goals.length > 1 ? put(c.fp_cell_writer, goals) : 0,
      goalCount: goals.length > 1 ? goals.length : 0,
      range: options.range,
      sight: options.sight,
      arrive: options.arrive,
      goalHeading,
      hasGoalHeading: goalHeading !== undefined,
      algorithm: algorithm ?? ((heuristic ?? weight) === undefined ? 'fastest' : 'astar'),
      heuristic,
      weight: weight ?? 1,
      ties: options.ties ?? (algorithm === 'bfs' ? 'oldest' : undefined),
      nearest: options.nearest,
      // To the engine, a limit of 0 is none.
      maxCost: options.maxCost === 0 ? Number.MIN_VALUE : options.maxCost,
      maxRounds: options.maxRounds,
      spent: options.spent,
      blocked: putList(c.fp_cell_writer, blocked),
      blockedCount: blocked?.length,
      halt: putList(c.fp_cell_writer, halt),
      haltCount: halt?.length,
      pass: putList(c.fp_cell_writer, pass),
      passCount: pass?.length,
      extra: putList(c.fp_extra_writer, extra),
      extraCount: extra?.length,
      preparation,
      survivesEdits: isSliced,
      prunes: !isSliced && !options.ties,
    },
  ]);
}

const POSE_SIZE = c.fp_pose_reader.size;

/** Makes plain objects. In V8 all { x, y } literals share one layout, and once any has held a
 * fraction, each new one boxes both of its numbers. These have a layout of their own. */
const PlainCell = function (this: Cell, x: number, y: number) {
  this.x = x;
  this.y = y;
} as unknown as { new (x: number, y: number): Cell; prototype: object };
PlainCell.prototype = Object.prototype;

const ZEROS = Array.from({ length: 4096 }, () => 0);

/** Reads an array of fp_pose. After a preparation this takes a third of a query's time. */
function toPath(at: number, count: number, turns: boolean): Path {
  const memory = ints;
  const cells = new Array<Cell>(count);
  const stride = POSE_SIZE >> 2;
  const x = (at + c.fp_pose_offset.cell + c.fp_cell_offset.x) >> 2;
  const y = (at + c.fp_pose_offset.cell + c.fp_cell_offset.y) >> 2;
  for (let i = 0, passed = 0; i < count; i++, passed = (passed + stride) | 0) {
    cells[i] = new PlainCell(memory[x + passed], memory[y + passed]);
  }
  const first = (at + c.fp_pose_offset.heading) >> 2;
  const headings =
    turns || memory[first] !== 0 || count > ZEROS.length
      ? cells.map((_, i) => memory[first + i * stride])
      : ZEROS.slice(0, count);
  return { cells, cost: 0, headings, stops: [], partial: false };
}

function smoothPath(search: number, turns: boolean): Path {
  return withScratch(() => {
    const at = scratch(c.fp_waypoints_reader.size);
    c.fp_search_smooth(search, at);
    const { poses, count } = c.fp_waypoints_reader.read(at);
    return { ...toPath(poses, count, turns), smoothed: true };
  });
}

/** Of a search that has ended. */
export function readPath(search: number, unit: Unit, { options }: Query): Path | null {
  const turns = unit.definition.turnCost !== undefined;
  const path = options.smooth
    ? smoothPath(search, turns)
    : withList(
        POSE_SIZE,
        (at, capacity) => c.fp_search_path(search, at, capacity),
        (at, count) => toPath(at, count, turns),
      );
  if (path.cells.length === 0) {
    return null;
  }
  path.cost = c.fp_search_cost(search);
  path.partial = c.fp_search_is_partial(search);
  if (unit.points) {
    path.stops = readList(intReader, (at, capacity) => c.fp_search_stops(search, at, capacity));
  }
  return path;
}
