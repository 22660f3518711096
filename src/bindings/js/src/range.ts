import * as c from './api.js';
import * as is from './check.js';
import { bytes, doubles, intReader, ints, put, putArray, readArray, withScratch, zeroed } from './memory.js';
import { ATTACK, checkQuery, MOVE, ORIGIN, PATH, putQuery, type Query } from './query.js';
import type { AttackOptions, Cell, MoveOptions, Path, Place, Pose } from './types.js';
import type { Unit } from './unit.js';

export interface RangeOptions extends MoveOptions {
  maxCost?: number;
  /** For a unit with `points`: 1 is this round alone, and the default without `maxCost`. */
  rounds?: number;
}

export interface Reached extends Pose {
  /** Of the cheapest path to here. */
  cost: number;
  /** In which that path gets here, from 1; 0 for a unit without `points`. */
  round: number;
  /** The unit gets here but may not stop, because of `pass`. */
  passOnly: boolean;
}

export interface Target extends Cell {
  /** The cheapest place to attack it from. */
  from: Reached;
}

const OPTIONS = { ...MOVE, maxCost: PATH.maxCost, rounds: PATH.maxRounds };
const TARGETS = { ...ATTACK, among: is.cells };

function readRange(at: number): Reached[] {
  const { poses, costs, rounds, passOnly, count } = c.fp_range_reader.read(at);
  return readArray(c.fp_pose_reader, poses, count).map(({ x, y, heading }, i) => ({
    x,
    y,
    heading,
    cost: doubles[(costs >> 3) + i],
    round: ints[(rounds >> 2) + i],
    passOnly: bytes[passOnly + i] !== 0,
  }));
}

/** Where a unit can get to. It holds no memory in the engine. `unit.findRange()` makes one. */
export class Range {
  /** Of the unit's anchor, the cheapest first: once for each heading if it turns. Empty if it does
   * not fit at the start. */
  readonly cells: readonly Readonly<Reached>[];
  readonly #unit: Unit;
  readonly #query: Query;

  /** @internal */
  constructor(unit: Unit, start: unknown, options: unknown) {
    const { rounds, ...checked } = is.options(OPTIONS, options, 'findRange', unit.grid);
    const { points } = unit;
    if (!points) {
      is.forbid({ rounds }, ['rounds'], 'to a unit without points');
    }
    const maxRounds = rounds ?? (points && checked.maxCost === undefined ? 1 : undefined);
    this.#unit = unit;
    this.#query = checkQuery(unit, start, [], { ...checked, maxRounds });
    this.cells = withScratch(() => {
      const at = zeroed(c.fp_range_reader.size);
      try {
        c.fp_find_range(unit.workspace, unit.handle.pointer, putQuery(this.#query), checked.maxCost ?? Infinity, at);
        return readRange(at).sort((a, b) => a.cost - b.cost);
      } finally {
        c.fp_range_free(at);
      }
    });
  }

  /** The cheapest of `cells` at a cell, and at its heading if it has one. */
  at(place: Place): Reached | null {
    const { x, y, heading } = is.anyPose(place, 'place', this.#unit.grid);
    const anyHeading = place.heading === undefined;
    return this.cells.find((cell) => cell.x === x && cell.y === y && (anyHeading || cell.heading === heading)) ?? null;
  }

  /** The path that puts the unit's anchor there, on the grid as it is now. Null if the place is out
   * of range, or the unit may not stop there. */
  pathTo(place: Place): Path | null {
    const end = this.at(place);
    const { start, options } = this.#query;
    const goalHeading = place.heading;
    return end && this.#unit.solve({ start, goals: [end], options: { ...options, arrive: 'anchor', goalHeading } });
  }

  /** What the unit could attack after moving: all cells, or those `among` some, such as enemies'.
   * `range` is by default 1. It attacks from `cells`, so find a new range after an edit. */
  targets(options?: AttackOptions & { among?: Iterable<Cell> }): Target[] {
    const unit = this.#unit;
    const { among, ...attack } = is.options(TARGETS, options, 'targets', unit.grid);
    const { cells } = this;
    const poses = is.list(is.pose)(cells, 'cells', unit.grid);
    return among?.length === 0
      ? []
      : withScratch(() => {
          const range = put(c.fp_range_writer, [
            {
              poses: put(c.fp_pose_writer, poses),
              costs: putArray(Float64Array.from(cells, (cell) => cell.cost)),
              passOnly: putArray(Uint8Array.from(cells, (cell) => +cell.passOnly)),
              count: poses.length,
            },
          ]);
          const query = putQuery({ start: ORIGIN, goals: [], options: { range: 1, ...attack } });
          c.fp_query_writer.write(query, { goals: among && put(c.fp_cell_writer, among), goalCount: among?.length });
          const at = zeroed(c.fp_targets_reader.size);
          try {
            c.fp_find_targets(unit.handle.pointer, query, range, at);
            const targets = c.fp_targets_reader.read(at);
            const from = readArray(intReader, targets.from, targets.count);
            return readArray(c.fp_cell_reader, targets.cells, targets.count).map((cell, i) => ({
              ...cell,
              from: cells[from[i]],
            }));
          } finally {
            c.fp_targets_free(at);
          }
        });
  }
}
