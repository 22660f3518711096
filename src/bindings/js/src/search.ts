import * as c from './api.js';
import * as is from './check.js';
import { created, Handle, outOfMemory, readArray, readList } from './memory.js';
import { readPath, type Query } from './query.js';
import { Resource } from './resource.js';
import type { Algorithm, Move, Path, Place, Pose, Status } from './types.js';
import type { Unit } from './unit.js';
import type * as words from './words.js';

/** What a search knows of a pose. */
export interface SearchNode {
  state: 'open' | 'closed';
  /** The cost so far, the estimate of the rest, and what the open list is sorted by. */
  g: number;
  h: number;
  f: number;
  /** The start is its own parent. */
  parent: Pose;
  /** With `points`: the round in which the unit gets here, from 1, and what it then has left. */
  round: number;
  pointsLeft: number;
}

/** The pose that a step closed, and what became of each pose one move or one jump from it. */
export interface SearchStep {
  pose: Pose;
  successors: { pose: Pose; outcome: words.fp_outcome; move: Move }[];
  /** It is of the half of a bidirectional search that runs from the goal. */
  backward: boolean;
}

/** @internal */
export function toMove({ kind, to, cost }: c.fp_move): Move {
  return { kind, to, cost };
}

const MOST_KEPT = 16;
const MOST_KEPT_CELLS = 2 ** 24;

/** Searches that have ended but may still be drawn, the oldest first, with their grids' areas. */
const kept = new Map<Handle, number>();
const forgotten = new WeakSet<Handle>();

function keep(newest: Handle, area: number): void {
  let count = 1;
  let cells = area;
  for (const [handle, itsArea] of [...kept].reverse()) {
    if (!handle.isFreed && (++count > MOST_KEPT || (cells += itsArea) > MOST_KEPT_CELLS)) {
      forgotten.add(handle);
      handle.free();
    }
    if (handle.isFreed) {
      kept.delete(handle);
    }
  }
  kept.set(newest, area);
}

/**
 * A search that runs a few steps at a time. `unit.search()` makes one. If an edit touches what it
 * has relied on, it begins again by itself.
 *
 * Once it has ended, its properties last. Its methods for drawing work until 16 later searches have
 * ended (fewer on maps above 1024x1024), and then throw.
 */
export class Search extends Resource {
  readonly status: Status = 'searching';
  /** Null until the search has ended, and if there is no path. */
  readonly path: Path | null = null;
  /** How many steps it has taken since it last began. */
  readonly expanded: number = 0;
  /** How often an edit has made it begin again. */
  readonly restarts: number = 0;
  /** The one that runs: what `fastest` picked. */
  readonly algorithm: Algorithm = 'fastest';
  /** @internal */ private readonly handle: Handle;
  /** @internal */ private readonly unit: Unit;
  /** @internal */ private readonly query: Query;
  /** @internal */ private isDisposed = false;
  /** @internal */ private hasFailed = false;

  /** @internal */
  constructor(unit: Unit, query: Query) {
    super();
    this.unit = unit;
    this.query = query;
    const parents = [unit.handle];
    this.handle = new Handle('search', created(c.fp_search_create), c.fp_search_destroy, parents).ownedBy(this);
    try {
      this.begin();
      this.weigh(unit.grid, 4);
      this.advance(0);
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  dispose(): void {
    this.isDisposed = true;
    this.handle.free();
    this.ballast = undefined;
  }

  /** Takes up to so many steps, by default all. The result does not depend on how they are divided. */
  advance(steps = Infinity): Status {
    is.steps(steps, 'steps');
    if (this.status !== 'searching' && !this.isDisposed) {
      return this.status;
    }
    const { pointer } = this.handle;
    let { restarts } = this;
    let status = c.fp_search_advance(pointer, steps);
    // It is idle if it could not begin again, and out of memory if the last call threw that.
    if (status === 'map-changed' || status === 'idle' || (status === 'out-of-memory' && this.hasFailed)) {
      this.begin();
      restarts++;
      status = c.fp_search_advance(pointer, steps);
    }
    this.hasFailed = status === 'out-of-memory';
    if (this.hasFailed) {
      throw outOfMemory();
    }
    const path = status === 'searching' ? null : readPath(pointer, this.unit, this.query);
    Object.assign(this, {
      status,
      path,
      restarts,
      expanded: c.fp_search_expanded(pointer),
      algorithm: c.fp_search_algorithm(pointer),
    });
    if (status !== 'searching') {
      this.ballast = undefined;
      keep(this.handle, this.unit.grid.width * this.unit.grid.height);
    }
    return this.status;
  }

  /** The latest step. Before the first, it is the start with no successors. */
  lastStep(): SearchStep {
    const { pose, successors, successorCount, backward } = c.fp_search_last_step(this.pointer);
    const read = readArray(c.fp_successor_reader, successors, successorCount);
    return {
      pose,
      backward,
      successors: read.map(({ pose, outcome, move }) => ({ pose, outcome, move: toMove(move) })),
    };
  }

  /** The poses that wait to be expanded, in no useful order. */
  open(): Pose[] {
    return readList(c.fp_pose_reader, (at, room) => c.fp_search_open(this.pointer, at, room));
  }

  /** The poses that have been expanded, in no useful order. */
  closed(): Pose[] {
    return readList(c.fp_pose_reader, (at, room) => c.fp_search_closed(this.pointer, at, room));
  }

  /** Null if the search has not seen the pose. */
  node(place: Place): SearchNode | null {
    const pose = is.pose(place, 'place', this.unit.grid);
    const { state, g, h, f, parent, round, pointsLeft } = c.fp_search_node(this.pointer, pose);
    return state === 'unseen' ? null : { state, g, h, f, parent, round, pointsLeft };
  }

  /** The best way yet known to an open or closed pose. Empty for any other. */
  pathTo(place: Place): Pose[] {
    const pose = is.pose(place, 'place', this.unit.grid);
    return readList(c.fp_pose_reader, (at, room) => c.fp_search_path_to(this.pointer, pose, at, room));
  }

  /** The move that leads to each cell of the path, unsmoothed. The first is `none`. */
  moves(): Move[] {
    return readList(c.fp_move_reader, (at, room) => c.fp_search_moves(this.pointer, at, room)).map(toMove);
  }

  /** @internal */
  private get pointer(): number {
    if (forgotten.has(this.handle)) {
      throw new TypeError('this search ended too long ago to be inspected');
    }
    return this.handle.pointer;
  }

  /** @internal */
  private begin(): void {
    this.unit.begin(this.handle.pointer, this.query, true);
    if (this.unit.preparation) {
      this.handle.dependOn(this.unit.preparation);
    }
  }
}
