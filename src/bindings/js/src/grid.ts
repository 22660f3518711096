import * as c from './api.js';
import * as is from './check.js';
import { Crowd } from './crowd.js';
import { created, Handle, put, putArray, readList, withScratch } from './memory.js';
import { readPhaser, type PhaserOptions, type PhaserSource } from './phaser.js';
import { Planner, type Plan, type PlanOptions, type Route } from './plan.js';
import { Resource } from './resource.js';
import type { Cell, CellSize, Corners, Layout, Point } from './types.js';
import { Unit, type SharedUnit, type UnitOptions } from './unit.js';
import * as words from './words.js';

/** A cost up to 1,000,000, kept exactly, where 0 and Infinity are walls. Or a character: `.` is
 * floor, `#` is wall, and the grid's `terrain` declares any other. */
export type CellValue = number | string;

/** Rows of equal length: arrays, typed arrays or strings. */
export type Rows = readonly ArrayLike<CellValue>[];

export interface Terrain {
  /** 0.01 to 1,000,000, default 1. 0, Infinity and null are impassable. */
  cost?: number | null;
  /** It blocks sight, as a wall does. */
  opaque?: boolean;
  /** These are for you, and have no effect. */
  name?: string;
  color?: string;
  user?: unknown;
}

export interface EdgeTerrain extends Terrain {
  /** What crossing adds to a step, default 0. Infinity and null are shut. */
  cost?: number | null;
  /** `climb` and `drop` do not apply across it. */
  ramp?: boolean;
}

/** A portal, which takes a unit's anchor from one cell to another. */
export interface Link {
  from: Cell;
  to: Cell;
  cost: number;
  twoWay?: boolean;
  /** The names of the only units that may take it. */
  units?: readonly string[];
}

export interface GridOptions {
  /** Default `square`. */
  layout?: Layout;
  /** On squares. Default 8. */
  moves?: 4 | 8;
  /** How many of the two cells beside a diagonal step may be walls. Default `never`: none. */
  corners?: Corners;
  /** A step costs its length times the highest cost under the unit. Default 1. */
  straight?: number;
  /** 1 to 2 times `straight`. Default √2 times. */
  diagonal?: number;
  /** By character, such as `{ ',': 3 }`. */
  terrain?: Record<string, number | null | Terrain>;
  /** By character: what may lie between two cells, besides `#` (a wall) and `.` (nothing). */
  edgeTerrain?: Record<string, number | null | EdgeTerrain>;
  /** Each lays rows of those characters over the map, for one side of every cell. */
  edges?: readonly { side: number; rows: readonly string[]; oneWay?: boolean }[];
  /** A whole number from 0 to 255 for each cell. */
  heights?: readonly ArrayLike<number>[];
  links?: readonly Link[];
}

const TERRAIN = { cost: is.terrainCost, opaque: is.flag, name: is.text, color: is.text, user: is.anything };
const EDGE_TERRAIN = { ...TERRAIN, cost: is.edgeCost, ramp: is.flag };

function terrains(checks: typeof TERRAIN): is.Check<[number, is.Checked<typeof EDGE_TERRAIN>][]> {
  return is.byKind((value, name, grid) => {
    if (/\["[.#]"]$/.test(name)) {
      throw new RangeError(`${name} is fixed, though a unit may have its own cost for it`);
    }
    return is.isRecord(value) ? is.fields(checks)(value, name, grid) : { cost: checks.cost(value, name) };
  });
}

const OPTIONS = {
  layout: is.word(words.fp_grid),
  moves: (value: unknown, name: string) =>
    value === 4 || value === 8 ? value : is.refuse(value, name, '4 or 8', 'number'),
  corners: is.word(words.fp_corners),
  straight: is.number(c.FP_MIN_LENGTH, c.FP_MAX_LENGTH),
  diagonal: is.number(0),
  terrain: terrains(TERRAIN),
  edgeTerrain: terrains(EDGE_TERRAIN),
  edges: is.items,
  heights: is.items,
  links: is.list((value, name, grid) => {
    const checks = { from: is.cell, to: is.cell, cost: is.length, twoWay: is.flag, units: is.list(is.text) };
    const link = is.fields(checks)(value, name, grid);
    for (const key of ['from', 'to', 'cost'] as const) {
      checks[key](link[key], `${name}.${key}`, grid);
    }
    return link;
  }),
};
const EDGES = is.fields({ side: is.heading, rows: is.list(is.text), oneWay: is.flag });
const level = is.whole(0, c.FP_MAX_HEIGHT);
const side = is.whole(1, c.FP_MAX_SIDE);

/** A rectangle of values. */
function checkRows(value: unknown, name: string): ArrayLike<unknown>[] {
  const rows = is.items(value, name) as ArrayLike<unknown>[];
  side(rows.length, `the number of ${name}`);
  rows.forEach((row, y) => {
    if (typeof row !== 'string' && !Array.isArray(row) && !ArrayBuffer.isView(row)) {
      is.refuse(row, `${name}[${y}]`, 'a row: an array, a typed array or a string');
    }
    if (side(row.length, `the length of ${name}[${y}]`) !== rows[0].length) {
      throw new RangeError(`${name}[${y}] has ${row.length} cells, but ${name}[0] has ${rows[0].length}`);
    }
  });
  return rows;
}

function checkRules(options: is.Checked<typeof OPTIONS>): c.fp_rules {
  const { layout = 'square', moves = 8, corners = 'never', straight = 1, diagonal = straight * Math.SQRT2 } = options;
  if (layout !== 'square') {
    is.forbid(options, ['moves', 'corners', 'diagonal'], 'to hexes');
  } else if (moves === 4) {
    is.forbid(options, ['corners', 'diagonal'], 'with 4 moves');
  }
  return { moves, corners, straight, diagonal: is.number(straight, 2 * straight)(diagonal, 'diagonal') };
}

/** A map and its rules. Its units follow every edit at once. */
export class Grid extends Resource {
  readonly width: number;
  readonly height: number;
  readonly layout: Layout;
  /** How many headings a unit has, and sides a cell: 4 or 6. */
  readonly headings: number;
  /** @internal */ readonly handle: Handle;
  /** @internal */ readonly rules: c.fp_rules;
  /** @internal By kind, for all that are declared. */ readonly costs = new Map([
    [c.FP_FLOOR, 1],
    [c.FP_WALL, 0],
  ]);
  /** @internal */ readonly edgeCosts = new Map([
    [c.FP_NO_EDGE, 0],
    [c.FP_WALL, c.FP_SHUT],
  ]);
  /** @internal */ readonly ramps: [number, boolean][] = [];
  /** @internal */ readonly opacity: Required<c.fp_opacity_fields> = {
    cells: [[c.FP_WALL, true]],
    edges: [[c.FP_WALL, true]],
  };
  /** @internal */ readonly links: NonNullable<is.Checked<typeof OPTIONS>['links']>;
  /** @internal The names that links mention. A unit's id is its index here. */ readonly linkedNames: string[];
  /** @internal By definition, the oldest first. */ readonly sharedUnits = new Map<string, SharedUnit>();

  /** Copies the rows, which may have 8192 cells each way. */
  constructor(rows: Rows, options?: GridOptions) {
    super();
    const values = checkRows(rows, 'rows');
    this.width = values[0].length;
    this.height = values.length;
    this.layout = OPTIONS.layout(options?.layout === undefined ? 'square' : options.layout, 'layout');
    this.headings = c.fp_grid_headings(this.layout);
    const checked = is.options(OPTIONS, options, 'Grid', this);
    this.rules = checkRules(checked);
    this.links = checked.links ?? [];
    is.whole(0, c.FP_MAX_LINKS)(this.links.length, 'the number of links');
    this.linkedNames = [...new Set(this.links.flatMap((link) => link.units ?? []))];
    for (const [kind, { cost = 1, opaque = false }] of checked.terrain ?? []) {
      if (typeof values[0][0] === 'number' && /\d/.test(String.fromCharCode(kind))) {
        throw new TypeError('terrain prices characters, and a number is a cost: map tiles to costs first');
      }
      this.costs.set(kind, cost);
      this.opacity.cells.push([kind, opaque]);
    }
    for (const [kind, { cost = 0, opaque = false, ramp = false }] of checked.edgeTerrain ?? []) {
      this.edgeCosts.set(kind, cost);
      this.opacity.edges.push([kind, opaque]);
      this.ramps.push([kind, ramp]);
    }
    const map = created((at) => {
      c.fp_map_create(this.layout, this.width, this.height, at);
    });
    this.handle = new Handle('grid', map, c.fp_map_destroy).ownedBy(this);
    try {
      this.writeCells({ x: 0, y: 0 }, values);
      checked.edges?.forEach((entry, i) => {
        this.layEdges(entry, `edges[${i}]`);
      });
      if (checked.heights) {
        this.layHeights(checkRows(checked.heights, 'heights'));
      }
      this.weigh(this, 4);
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /** A copy of a Phaser 3 or 4 tile map, or of one of its layers. A tile that collides on all sides
   * is a wall. One that collides on some has a one-way edge on each, which keeps units out. */
  static fromPhaser(source: PhaserSource, options?: PhaserOptions): Grid {
    return new Grid(...readPhaser(source, options));
  }

  dispose(): void {
    this.handle.free();
    this.ballast = undefined;
  }

  /** A type of unit. It has no position, so one serves all the pieces of that type. */
  unit(options?: UnitOptions): Unit {
    return new Unit(this, options);
  }

  contains(cell: Cell): boolean {
    return c.fp_map_contains(this.handle.pointer, is.anyCell(cell, 'cell'));
  }

  /** A cell's cost, which is Infinity if it is impassable. */
  get(cell: Cell): number {
    const at = is.cell(cell, 'cell', this);
    const map = this.handle.pointer;
    return (this.costs.get(c.fp_map_get(map, at)) ?? 0) * c.fp_map_cost(map, at) || Infinity;
  }

  /** A cell's character. One that was given a number is `.` or `#`. */
  terrainAt(cell: Cell): string {
    const at = is.cell(cell, 'cell', this);
    return String.fromCharCode(c.fp_map_get(this.handle.pointer, at));
  }

  set(cell: Cell, value: CellValue): void {
    this.writeCells(is.cell(cell, 'cell', this), [[value]]);
  }

  /** Gives a block of cells one value. */
  fill(topLeft: Cell, width: number, height: number, value: CellValue): void {
    const row = new Array<CellValue>(side(width, 'width')).fill(value);
    this.writeCells(is.cell(topLeft, 'topLeft', this), new Array<CellValue[]>(side(height, 'height')).fill(row));
  }

  /** Replaces a block of cells. After an error none has changed. */
  write(topLeft: Cell, rows: Rows): void {
    this.writeCells(is.cell(topLeft, 'topLeft', this), checkRows(rows, 'rows'));
  }

  /** What a unit meets when it leaves a cell by a side. On squares, 0 is east and 1 south. */
  edge(cell: Cell, side: number): string {
    const at = is.cell(cell, 'cell', this);
    return String.fromCharCode(c.fp_map_edge(this.handle.pointer, at, is.heading(side, 'side', this)));
  }

  /** `kind` is `#`, `.` or of the `edgeTerrain`. With `oneWay`, the way back stays as it was. */
  setEdge(cell: Cell, side: number, kind: string, options?: { oneWay?: boolean }): void {
    const at = is.cell(cell, 'cell', this);
    const { oneWay } = is.options({ oneWay: is.flag }, options, 'setEdge', this);
    c.fp_map_set_edge(
      this.handle.pointer,
      at,
      is.heading(side, 'side', this),
      this.edgeKind(kind, 'kind'),
      oneWay ? 'one-way' : 'both-ways',
    );
  }

  heightAt(cell: Cell): number {
    const at = is.cell(cell, 'cell', this);
    return c.fp_map_height_at(this.handle.pointer, at);
  }

  /** 0 to 255. A unit's `climb` and `drop` say what it can cross. */
  setHeight(cell: Cell, height: number): void {
    const at = is.cell(cell, 'cell', this);
    c.fp_map_set_height_at(this.handle.pointer, at, level(height, 'height'));
  }

  /** Whether no wall, opaque terrain or opaque edge lies between two cells. Sight is mutual. */
  sees(from: Cell, to: Cell): boolean {
    const ends = [is.cell(from, 'from', this), is.cell(to, 'to', this)] as const;
    return withScratch(() =>
      c.fp_line_of_sight(this.handle.pointer, put(c.fp_opacity_writer, [this.opacity]), ...ends),
    );
  }

  /** The cells that one sees, itself first, within a square or hexagon of that radius. */
  fieldOfView(from: Cell, radius = Infinity): Cell[] {
    const eye = is.cell(from, 'from', this);
    const rings = Math.min(is.steps(radius, 'radius'), c.FP_MAX_RANGE);
    return withScratch(() => {
      const opacity = put(c.fp_opacity_writer, [this.opacity]);
      return readList(c.fp_cell_reader, (at, room) =>
        c.fp_field_of_view(this.handle.pointer, opacity, eye, rings, at, room),
      );
    });
  }

  /** The cells of the map that are one step away, walls too: those by each side, then diagonals. */
  neighbours(cell: Cell): Cell[] {
    const from = is.cell(cell, 'cell', this);
    const steps = this.layout === 'square' && this.rules.moves === 8 ? [0, 1] : [0];
    return steps
      .flatMap((b) =>
        Array.from({ length: this.headings }, (_, turns) => c.fp_grid_turn(this.layout, { a: 1, b }, turns)),
      )
      .map((step) => c.fp_grid_add(this.layout, from, step))
      .filter((next) => this.contains(next));
  }

  /** In steps on an empty map, as `range` counts them. */
  distance(from: Cell, to: Cell): number {
    const offset = c.fp_grid_between(this.layout, is.cell(from, 'from', this), is.cell(to, 'to', this));
    return this.rules.moves === 4 ? Math.abs(offset.a) + Math.abs(offset.b) : c.fp_grid_ring(this.layout, offset);
  }

  /** The centre of any cell. */
  cellToPoint(cell: Cell, size: CellSize): Point {
    return c.fp_cell_to_point(this.layout, is.cellSize(size), is.anyCell(cell, 'cell'));
  }

  /** The cell that holds a point. It may be off the map: ask `contains`. */
  pointToCell(point: Point, size: CellSize): Cell {
    return c.fp_point_to_cell(this.layout, is.cellSize(size), is.point(point));
  }

  /** Plans for units that set off together and never collide. It improves the plan for so many
   * `steps`, by default a second or two's worth, or until none is cheaper. */
  plan(routes: Iterable<Route>, options?: PlanOptions & { steps?: number }): Plan {
    const checks = { seed: is.steps, steps: is.whole(0, Number.MAX_SAFE_INTEGER) };
    const { seed, steps = c.FP_PLAN_STEPS_PER_SECOND } = is.options(checks, options, 'plan', this);
    const planner = this.planner(routes, { seed });
    try {
      planner.advance(steps);
      return planner.plan();
    } finally {
      planner.dispose();
    }
  }

  /** The same, to spread over frames. */
  planner(routes: Iterable<Route>, options?: PlanOptions): Planner {
    return new Planner(this, routes, options);
  }

  /** Moves the units of a running game, whose goals and map keep changing. */
  crowd(): Crowd {
    return new Crowd(this);
  }

  /** @internal */
  edgeKind(value: unknown, name: string): number {
    const kind = is.kind(value, name);
    return this.edgeCosts.has(kind) ? kind : is.refuse(value, name, '".", "#" or a character of edgeTerrain', 'string');
  }

  /** @internal */
  private writeCells(corner: Cell, rows: ArrayLike<unknown>[]): void {
    const width = rows[0].length;
    is.cell({ x: corner.x + width - 1, y: corner.y + rows.length - 1 }, "the block's last cell", this);
    const kinds = new Uint8Array(width * rows.length);
    let costs = c.fp_map_costs(this.handle.pointer) ? new Float64Array(kinds.length).fill(1) : undefined;
    for (let y = 0, i = 0; y < rows.length; y++) {
      for (let x = 0, row = rows[y]; x < width; x++, i++) {
        const value = row[x];
        if (value === 0 || value === Infinity) {
          kinds[i] = c.FP_WALL;
        } else if (typeof value === 'number' && value > 0 && value <= c.FP_MAX_COST) {
          kinds[i] = c.FP_FLOOR;
          if (value !== 1) {
            (costs ??= new Float64Array(kinds.length).fill(1))[i] = value;
          }
        } else if (typeof value === 'string' && value.length === 1 && this.costs.has(value.charCodeAt(0))) {
          kinds[i] = value.charCodeAt(0);
        } else {
          const name = `cell (${corner.x + x}, ${corner.y + y})`;
          if (typeof value === 'string') {
            is.refuse(value, name, '".", "#" or a character of terrain', 'string');
          }
          is.refuse(value, name, `a cost up to ${c.FP_MAX_COST}, or 0 or Infinity for a wall`, 'number');
        }
      }
    }
    withScratch(() => {
      const map = this.handle.pointer;
      const kindsAt = putArray(kinds);
      if (costs) {
        // A wall must not open even for a moment, or searches and preparations would notice.
        const own = putArray(costs.map((cost, i) => (kinds[i] === c.FP_WALL ? 0 : cost)));
        c.fp_map_write_costs(map, corner, width, rows.length, own);
      }
      c.fp_map_write(map, corner, width, rows.length, kindsAt);
    });
  }

  /** @internal */
  private layEdges(entry: unknown, name: string): void {
    const { side, rows, oneWay } = EDGES(entry, name, this);
    const checkedSide = is.heading(side, `${name}.side`, this);
    (rows ?? is.refuse(rows, `${name}.rows`, 'a list')).forEach((row, y) => {
      const place = `${name}.rows[${y}]`;
      is.cell({ x: Math.max(row.length - 1, 0), y }, `${place}: cell`, this);
      for (const { 0: character, index: x } of row.matchAll(/[^.]/g)) {
        c.fp_map_set_edge(
          this.handle.pointer,
          { x, y },
          checkedSide,
          this.edgeKind(character, `${place}[${x}]`),
          oneWay ? 'one-way' : 'both-ways',
        );
      }
    });
  }

  /** @internal */
  private layHeights(rows: ArrayLike<unknown>[]): void {
    const { width, height } = this;
    if (rows[0].length !== width || rows.length !== height) {
      throw new RangeError(`heights is ${rows[0].length}x${rows.length}, but the map is ${width}x${height}`);
    }
    const levels = new Uint8Array(width * height);
    rows.forEach((row, y) => {
      for (let x = 0; x < width; x++) {
        const value = row[x];
        levels[y * width + x] =
          typeof value === 'number' && (value & 255) === value ? value : level(value, `heights[${y}][${x}]`);
      }
    });
    withScratch(() => {
      c.fp_map_write_heights(this.handle.pointer, { x: 0, y: 0 }, width, height, putArray(levels));
    });
  }
}
