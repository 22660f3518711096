import * as c from './api.js';
import * as is from './check.js';
import { FlowField, type FlowOptions } from './flow.js';
import type { Grid } from './grid.js';
import {
  bytes,
  created,
  Handle,
  intWriter,
  outOfMemory,
  put,
  putArray,
  readArray,
  readList,
  readText,
  scratch,
  withScratch,
} from './memory.js';
import { checkGoals, checkQuery, GOAL, MOVE, PATH, putQuery, readPath, type Query } from './query.js';
import { Range, type RangeOptions } from './range.js';
import { Resource } from './resource.js';
import { Search, toMove } from './search.js';
import type {
  Cell,
  CellSize,
  Edge,
  Goal,
  GoalOptions,
  Move,
  MoveOptions,
  Path,
  PathOptions,
  Place,
  Point,
  Pose,
  Status,
} from './types.js';
import type * as words from './words.js';

export interface UnitOptions {
  /** What a link's `units` calls it. */
  name?: string;
  /** `WxH`, `discN`, `triangle`, or offsets from the anchor that include [0, 0]: [dx, dy] on
   * squares, axial [dq, dr] on hexes. The anchor of `WxH` is its middle, rounded down. Default `1x1`. */
  shape?: string | readonly (readonly number[])[];
  /** Of turning one heading. Without it, the unit keeps the heading that it starts with. */
  turnCost?: number;
  /** Factors of 1 to 1000 on steps that are not forward. One that is left out is forbidden. */
  facing?: { veer?: number | null; sideways?: number | null; reverse?: number | null };
  /** Each turn comes straight after so many steps, all forward or all reverse. */
  turnRun?: number;
  /** False keeps the footprint the same at every heading. */
  rotateShape?: boolean;
  /** By character, in place of the grid's `terrain`. That of `.` multiplies a cell's number. */
  costs?: Record<string, number | null>;
  /** By character, in place of the grid's `edgeTerrain`. */
  edgeCosts?: Record<string, number | null>;
  /** The most that a step may rise and fall. Default 1; Infinity and null are no limit. */
  climb?: number | null;
  drop?: number | null;
  /** Added for each level climbed. */
  climbCost?: number;
  /** To spend in each round of a turn-based game. What is left at its end is lost. */
  points?: number;
  /** Any points left pay for one more move. */
  overspend?: boolean;
  /** Your own data, which the unit only holds. */
  user?: unknown;
}

export interface PrepareOptions {
  /** The most work to do now. A step takes about as long as one of a search. Default all. */
  steps?: number;
  /** 0 to 16, the default. Each takes four bytes a cell, for each heading of a unit that turns. */
  landmarks?: number;
  /** Of a unit that does not turn. Default 0. */
  heading?: number;
}

export interface Explanation {
  status: Status;
  /** `none` if there is a path. */
  cause: words.fp_cause;
  /** The cause in English. */
  message: string;
  /** The largest N for which `NxN` (on hexes `discN`) has a path, or null. */
  largest: number | null;
  /** Whether making `clear` floor and opening `clearEdges` would give a path. None is spare. */
  repairable: boolean;
  clear: Cell[];
  clearEdges: Edge[];
  /** The first move of the repaired path that the unit cannot make now. */
  gap: { from: Pose; to: Pose } | null;
  /** The impassable cells under a blocked start or goal. */
  blockers: Cell[];
  /** The edges that the start or goal stands across, or that forbid the gap. */
  blockingEdges: Edge[];
  /** The blocked cells, terrain or allies that the cause is about. */
  culprits: Cell[];
  /** The cheapest path to where the unit gets nearest to the goal. */
  nearest: Pose[];
}

function shape(value: unknown, name: string): string | c.fp_offset[] {
  if (typeof value === 'string') {
    return value;
  }
  const offset = is.whole(-c.FP_MAX_OFFSET, c.FP_MAX_OFFSET);
  const offsets = is.items(value, name).map((pair, i) => {
    const place = `${name}[${i}]`;
    const [a, b] =
      Array.isArray(pair) && pair.length === 2 ? (pair as unknown[]) : is.refuse(pair, place, 'a pair of numbers');
    return { a: offset(a, `${place}[0]`), b: offset(b, `${place}[1]`) };
  });
  if (!offsets.some(({ a, b }) => a === 0 && b === 0)) {
    throw new RangeError(`${name} must include the anchor, [0, 0]`);
  }
  return offsets;
}

function factor(value: unknown, name: string): number {
  return value === null ? 0 : is.number(1, c.FP_MAX_FACTOR)(value, name);
}

function heightLimit(value: unknown, name: string): number {
  return value === null || value === Infinity ? c.FP_MAX_HEIGHT : is.whole(0, c.FP_MAX_HEIGHT)(value, name);
}

const OPTIONS = {
  name: is.text,
  shape,
  turnCost: is.length,
  facing: is.fields({ veer: factor, sideways: factor, reverse: factor }),
  turnRun: is.whole(0, c.FP_MAX_TURN_RUN),
  rotateShape: is.flag,
  costs: is.byKind(is.terrainCost),
  edgeCosts: is.byKind(is.edgeCost),
  climb: heightLimit,
  drop: heightLimit,
  climbCost: is.length,
  points: is.number(c.FP_MIN_LENGTH, c.FP_MAX_LENGTH),
  overspend: is.flag,
  user: is.anything,
};

/** @internal */
export type Definition = is.Checked<typeof OPTIONS> & { id?: number };

function checkDefinition(grid: Grid, options: unknown): Definition {
  const definition = is.options(OPTIONS, options, 'unit', grid);
  if (definition.turnRun && definition.turnCost === undefined) {
    is.forbid(definition, ['turnRun'], 'to a unit without turnCost');
  }
  if (definition.turnRun) {
    is.forbid(definition, ['points'], 'to a unit with turnRun');
  }
  if (definition.overspend && !definition.points) {
    is.forbid(definition, ['overspend'], 'to a unit without points');
  }
  for (const [kind] of definition.costs ?? []) {
    if (!grid.costs.has(kind)) {
      is.refuse(String.fromCharCode(kind), 'a key of costs', '".", "#" or a character of terrain', 'string');
    }
  }
  for (const [kind] of definition.edgeCosts ?? []) {
    if (kind === c.FP_NO_EDGE || !grid.edgeCosts.has(kind)) {
      is.refuse(String.fromCharCode(kind), 'a key of edgeCosts', '"#" or a character of edgeTerrain', 'string');
    }
  }
  return definition;
}

function putShape(grid: Grid, at: number, given: Definition['shape'] = []): void {
  if (typeof given !== 'string') {
    given.forEach((offset) => {
      c.fp_shape_set(at, offset, true);
    });
    return;
  }
  const name = putArray(
    Uint8Array.from([...given.replace(/[^ -~]/g, '?').split(''), '\0'], (letter) => letter.charCodeAt(0)),
  );
  try {
    c.fp_shape_named(grid.layout, name, at);
  } catch {
    is.refuse(given, 'shape', 'WxH up to 65x65, discN up to disc32, triangle, or a list of offsets', 'string');
  }
}

function createUnit(grid: Grid, definition: Definition): number {
  return created((result) => {
    const { facing, costs = [], edgeCosts = [] } = definition;
    const links = grid.links.map(({ units, ...link }) => ({
      ...link,
      units:
        units &&
        put(
          intWriter,
          units.map((name) => grid.linkedNames.indexOf(name)),
        ),
      unitCount: units?.length,
    }));
    const at = scratch(c.fp_unit_def_writer.size);
    c.fp_unit_def_init(at);
    c.fp_unit_def_writer.write(at, {
      ...definition,
      shape: undefined,
      rules: grid.rules,
      costs: [...grid.costs, ...costs],
      edgeCosts: [...grid.edgeCosts, ...edgeCosts],
      ramps: grid.ramps,
      opacity: grid.opacity,
      turns: definition.turnCost !== undefined,
      facing: facing && { enabled: true, veer: 0, sideways: 0, reverse: 0, ...facing },
      fixedShape: definition.rotateShape === false,
      links: put(c.fp_link_writer, links),
      linkCount: links.length,
    });
    putShape(grid, at + c.fp_unit_def_offset.shape, definition.shape);
    c.fp_unit_create(grid.handle.pointer, at, result);
  });
}

/**
 * @internal Units with equal options share one in the engine, which is freed when their `token` is
 * collected. No finalizer runs in a synchronous loop, so a grid also frees its oldest when it has
 * many, unless something depends on them. A Unit whose own is gone makes another.
 */
export interface SharedUnit {
  handle: Handle;
  token: WeakRef<object>;
}

const MOST_SHARED_UNITS = 64;

// Apart from `share`, so that the closure cannot hold on to the grid or the token.
function unitDestroyer(units: Map<string, SharedUnit>, key: string) {
  return (pointer: number) => {
    units.delete(key);
    c.fp_unit_destroy(pointer);
  };
}

function share(grid: Grid, definition: Definition): [Handle, object] {
  const units = grid.sharedUnits;
  const key = JSON.stringify(definition);
  const found = units.get(key);
  let token = found?.token.deref();
  if (found && token) {
    return [found.handle, token];
  }
  found?.handle.free();
  for (const { handle } of units.values()) {
    if (units.size < MOST_SHARED_UNITS) {
      break;
    }
    if (handle.children.size === 0) {
      handle.free();
    }
  }
  token = {};
  const handle = new Handle('unit', createUnit(grid, definition), unitDestroyer(units, key), [grid.handle]).ownedBy(
    token,
  );
  units.set(key, { handle, token: new WeakRef(token) });
  return [handle, token];
}

let workspace: Handle | undefined;
let workspaceArea = 0;

/** @internal The one search that serves every call which runs to its end. It grows to the largest
 * grid that it has met, and so is freed with that one. */
export function sharedSearch(grid: Grid): number {
  const area = grid.width * grid.height;
  if (!workspace || workspace.isFreed || area > workspaceArea) {
    workspace?.free();
    workspace = new Handle('search', created(c.fp_search_create), c.fp_search_destroy, [grid.handle]);
    workspaceArea = area;
  }
  return workspace.pointer;
}

const EXPLAIN = { ...GOAL, ...MOVE };
const PREPARE = { steps: is.steps, landmarks: is.whole(0, c.FP_MAX_LANDMARKS), heading: is.heading };

function toExplanation(why: c.fp_explanation): Explanation {
  const cells = (list: c.fp_cell_list) => readArray(c.fp_cell_reader, list.cells, list.count);
  const edges = (list: c.fp_edge_list) => readArray(c.fp_edge_reader, list.edges, list.count);
  return {
    status: why.status as Status,
    cause: why.cause,
    message: readText(c.fp_cause_text(why.cause)),
    largest: why.largest < 0 ? null : why.largest,
    repairable: why.repairable,
    clear: cells(why.clear),
    clearEdges: edges(why.clearEdges),
    gap: why.hasGap ? { from: why.gapFrom, to: why.gapTo } : null,
    blockers: cells(why.blockers),
    blockingEdges: edges(why.blockingEdges),
    culprits: cells(why.culprits),
    nearest: readArray(c.fp_pose_reader, why.nearestPath, why.nearestLength),
  };
}

/** A footprint and its way of moving, on one grid. `grid.unit()` makes one. */
export class Unit extends Resource {
  readonly grid: Grid;
  readonly name?: string;
  readonly points?: number;
  readonly user?: unknown;
  /** @internal */ readonly definition: Definition;
  /** @internal */ preparation?: Handle;
  /** @internal */ private prepared?: c.fp_preparation_def;
  /** @internal Whatever depends on the handle must keep the token too. */ shared: [Handle, object];
  /** @internal */ private isDisposed = false;

  /** @internal */
  constructor(grid: Grid, options: unknown) {
    super();
    const { name, user, ...definition } = checkDefinition(grid, options);
    const id = name === undefined ? -1 : grid.linkedNames.indexOf(name);
    this.grid = grid;
    this.name = name;
    this.user = user;
    this.points = definition.points;
    this.definition = { ...definition, id: id < 0 ? grid.linkedNames.length : id };
    this.shared = share(grid, this.definition);
  }

  /** Frees its preparation, and ends the searches that use that. A crowd keeps its members. */
  dispose(): void {
    this.isDisposed = true;
    this.preparation?.free();
    this.ballast = undefined;
    if (this.shared[0].children.size === 0) {
      this.shared[0].free();
    }
  }

  /** A cheapest path, or null if there is none: `explain` tells why. */
  findPath(start: Place, goal: Goal, options?: PathOptions): Path | null {
    const query = checkQuery(
      this,
      start,
      checkGoals(goal, this.grid),
      options === undefined ? options : is.options(PATH, options, 'findPath', this.grid),
    );
    return this.solve(query);
  }

  /** The same search, to spread over frames or to draw step by step. */
  search(start: Place, goal: Goal, options?: PathOptions): Search {
    return new Search(
      this,
      checkQuery(this, start, checkGoals(goal, this.grid), is.options(PATH, options, 'search', this.grid)),
    );
  }

  /** Where the unit can get to: by default in this round, or anywhere if it has no `points`. */
  findRange(start: Place, options?: RangeOptions): Range {
    return new Range(this, start, options);
  }

  /** One search that leads every cell to the goal, for any number of units of this type. */
  flowField(goal: Goal, options?: FlowOptions): FlowField {
    return new FlowField(this, goal, options);
  }

  /** Spends time and memory to make this object's searches faster, and returns whether it is done.
   * Their costs stay exact, whatever is edited. To keep them fast, call it again after edits or in
   * each frame: it repairs only what has changed. */
  prepare(options?: PrepareOptions): boolean {
    const { steps = Infinity, ...given } = is.options(PREPARE, options, 'prepare', this.grid);
    if (this.definition.turnCost !== undefined) {
      is.forbid(given, ['heading'], 'to preparing a unit that turns, which prepares every heading');
    }
    const { handle, prepared } = this;
    const wanted = { ...(prepared ?? c.fp_default_preparation_def()), ...given };
    if (!this.preparation || this.preparation.isFreed || JSON.stringify(wanted) !== JSON.stringify(prepared)) {
      const pointer = created((at) => {
        c.fp_preparation_create_lazily(handle.pointer, put(c.fp_preparation_def_writer, [wanted]), at);
      });
      if (this.preparation?.children.size === 0) {
        this.preparation.free(); // otherwise searches use it, and it goes with this unit
      }
      this.preparation = new Handle('unit', pointer, c.fp_preparation_destroy, [handle]).ownedBy(this);
      this.prepared = wanted;
      this.weigh(this.grid, 4 * wanted.landmarks);
    }
    const { pointer } = this.preparation;
    const isDone = c.fp_preparation_update(pointer, steps);
    if (c.fp_preparation_status(pointer) === 'out-of-memory') {
      this.preparation.free();
      throw outOfMemory();
    }
    return isDone;
  }

  /** Why there is no path, and what would open one. */
  explain(start: Place, goal: Goal, options?: GoalOptions & MoveOptions): Explanation {
    const query = checkQuery(
      this,
      start,
      checkGoals(goal, this.grid),
      is.options(EXPLAIN, options, 'explain', this.grid),
    );
    return withScratch(() => {
      const at = scratch(c.fp_explanation_reader.size);
      c.fp_explain(this.handle.pointer, putQuery(query), 0, 0, at);
      try {
        return toExplanation(c.fp_explanation_reader.read(at));
      } finally {
        c.fp_explanation_free(at);
      }
    });
  }

  /** Whether the unit can stand there. Takes a cell off the map too. */
  fits(place: Place): boolean {
    const pose = is.anyPose(place, 'place', this.grid);
    return c.fp_unit_fits(this.handle.pointer, pose);
  }

  /** The cells that it would cover, those off the map too. */
  cells(place: Place): Cell[] {
    const pose = is.anyPose(place, 'place', this.grid);
    return readList(c.fp_cell_reader, (at, room) => c.fp_unit_cells(this.handle.pointer, pose, at, room));
  }

  /** The steps, turns and links that it can take from there. */
  moves(place: Place): Move[] {
    const pose = is.pose(place, 'place', this.grid);
    const { pointer } = this.handle;
    return readList(c.fp_move_reader, (at, room) => c.fp_unit_moves(pointer, pose, at, room)).map(toMove);
  }

  /** At `y * width + x`: the largest N for which `NxN` fits with its anchor there (on hexes, 1 + that
   * of `discN`), or 0 where this unit cannot cross the terrain. */
  clearance(): Uint8Array {
    return withScratch(() => {
      const area = this.grid.width * this.grid.height;
      const at = scratch(area);
      c.fp_clearance(this.handle.pointer, at);
      return bytes.slice(at, at + area);
    });
  }

  /** After an edit: the index of the first cell of a path, not smoothed, that the unit can no longer
   * step to or stand on. -1 if the whole path is still good. */
  checkPath(path: { cells: readonly Place[]; headings?: readonly number[] }): number {
    const { cells, headings } = is.isRecord(path) ? path : is.refuse(path, 'path', '{ cells, headings }');
    if ((path as Path).smoothed) {
      throw new TypeError('checkPath does not apply to a smoothed path, whose cells are not steps apart');
    }
    const poses = is.list(is.anyPose)(cells, 'path.cells', this.grid);
    if (headings !== undefined) {
      if (headings.length !== poses.length) {
        throw new RangeError(`path has ${poses.length} cells but ${headings.length} headings`);
      }
      poses.forEach((pose, i) => (pose.heading = is.heading(headings[i], `path.headings[${i}]`, this.grid)));
    }
    const index = withScratch(() =>
      c.fp_path_check(this.handle.pointer, put(c.fp_pose_writer, poses), poses.length, 0),
    );
    return index < poses.length ? index : -1;
  }

  /** Where to draw the unit: the centre of the cells that it covers. */
  toPoint(place: Place, size: CellSize): Point {
    const checked = [is.cellSize(size), is.anyPose(place, 'place', this.grid)] as const;
    return c.fp_pose_to_point(this.handle.pointer, ...checked);
  }

  /** Where a click puts the unit: the pose that is drawn nearest to the point. It may not fit. */
  fromPoint(point: Point, size: CellSize, heading = 0): Pose {
    const checked = [is.cellSize(size), is.point(point), is.heading(heading, 'heading', this.grid)] as const;
    return c.fp_point_to_pose(this.handle.pointer, ...checked);
  }

  /** @internal */
  get handle(): Handle {
    if (this.isDisposed) {
      throw new TypeError('this unit has been disposed of');
    }
    if (this.shared[0].isFreed) {
      this.shared = share(this.grid, this.definition);
    }
    return this.shared[0];
  }

  /** @internal */
  begin(search: number, query: Query, isSliced = false): void {
    const preparation = this.preparation?.isFreed === false ? this.preparation.pointer : 0;
    withScratch(() => {
      c.fp_search_begin(search, this.handle.pointer, putQuery(query, preparation, isSliced));
    });
  }

  /** @internal */
  solve(query: Query): Path | null {
    const search = this.workspace;
    this.begin(search, query);
    if (c.fp_search_advance(search, Infinity) === 'out-of-memory') {
      throw outOfMemory();
    }
    return readPath(search, this, query);
  }

  /** @internal */
  get workspace(): number {
    void this.handle; // which throws if the grid is gone
    return sharedSearch(this.grid);
  }
}

/** @internal */
export function checkUnit(value: unknown, name: string, grid: Grid): Unit {
  if (!(value instanceof Unit)) {
    is.refuse(value, name, 'what grid.unit() returns');
  }
  if (value.grid !== grid) {
    throw new RangeError(`${name} belongs to another grid`);
  }
  return value;
}
