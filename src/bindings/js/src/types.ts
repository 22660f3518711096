import type * as words from './words.js';

/** Column and row, from 0 at the top left. */
export interface Cell {
  x: number;
  y: number;
}

/** A unit's anchor cell and its heading. Heading 0 faces east (or south-east on flat-topped hexes),
 * and each further one is a turn clockwise. Side k of a cell is the one that heading k faces. */
export interface Pose extends Cell {
  heading: number;
}

/** A cell, or a pose. Without a heading it has heading 0. */
export type Place = Cell & { heading?: number };

/** A cell, or several of which the cheapest wins. Its heading is not read: see `goalHeading`. */
export type Goal = Cell | Iterable<Cell>;

/** In pixels or the like, from the top left corner of the box round the map. */
export interface Point {
  x: number;
  y: number;
}

/** The box round one cell, as Tiled's tile size gives it. */
export interface CellSize {
  width: number;
  height: number;
}

/** Hexes are named for the rows (r, pointy tops) or columns (q, flat tops) that are shifted. */
export type Layout = words.fp_grid;
export type Corners = words.fp_corners;
export type Algorithm = words.fp_algorithm;
export type MoveKind = words.fp_move_kind;
export type Status = Exclude<words.fp_status, 'idle' | 'map-changed' | 'out-of-memory'>;

export interface AttackOptions {
  /** The unit arrives within so many steps of a goal, walls or not. Default 0. */
  range?: number;
  /** It arrives only where it sees the goal. */
  sight?: boolean;
  /** Whether any cell of the unit counts (the default), or only its anchor. */
  arrive?: words.fp_arrive;
}

export interface GoalOptions extends AttackOptions {
  /** The only heading at which the unit arrives. */
  goalHeading?: number;
}

export interface StartOptions {
  /** At the start, in place of the start's own. */
  heading?: number;
  /** Impassable for this call alone, such as enemies. */
  blocked?: Iterable<Cell>;
}

export interface MoveOptions extends StartOptions {
  /** Zones of control: a step onto one spends all the points that are left. Needs `points`. */
  halt?: Iterable<Cell>;
  /** Allies: the unit may pass these, but not arrive or end a round on one. */
  pass?: Iterable<Cell>;
  /** Danger: a step adds the highest cost under the unit. */
  extra?: Iterable<Cell & { cost: number }>;
  /** The points already spent in this round. Costs include them. */
  spent?: number;
}

export interface AlgorithmOptions {
  /** Default `fastest`, which is exact; or `astar`, given a heuristic or a weight. */
  algorithm?: Algorithm;
  heuristic?: words.fp_heuristic;
  /** Multiplies the heuristic. Above 1 the path may not be the cheapest. */
  weight?: number;
  ties?: words.fp_ties;
}

export interface PathOptions extends GoalOptions, MoveOptions, AlgorithmOptions {
  /** If no goal can be reached, gives a partial path that ends as near to one as it can. */
  nearest?: boolean;
  /** There is no path that costs more. */
  maxCost?: number;
  /** There is no path that takes more rounds. Needs `points`. */
  maxRounds?: number;
  /** Keeps only the waypoints between which the unit can slide straight. `cost` stays the steps'. */
  smooth?: boolean;
}

export interface Path {
  /** Of the unit's anchor, from the start to the end. A turn repeats a cell. */
  cells: Cell[];
  /** With `points`, each round but the last counts in full. */
  cost: number;
  /** One for each cell. */
  headings: number[];
  /** With `points`: the index of the cell at which each round but the last ends. So this round's
   * part is `stops.length ? cells.slice(0, stops[0] + 1) : cells`. */
  stops: number[];
  /** With `nearest`: the path does not arrive. */
  partial: boolean;
  /** Only with `smooth`. */
  smoothed?: true;
}

export interface Move {
  kind: MoveKind;
  to: Pose;
  cost: number;
}

export interface Edge {
  cell: Cell;
  side: number;
}
