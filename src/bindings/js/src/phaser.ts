// Reads Phaser's tile maps by their fields alone, so the package does not depend on Phaser.
import * as is from './check.js';
import type { GridOptions, Rows } from './grid.js';
import type { Layout } from './types.js';

/** What is read of a Phaser.Tilemaps.Tile. */
export interface PhaserTile {
  index: number;
  x: number;
  y: number;
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- as Phaser declares it
  properties: any;
  collideRight: boolean;
  collideDown: boolean;
  collideLeft: boolean;
  collideUp: boolean;
}

/** What is read of a Phaser.Tilemaps.LayerData. */
export interface PhaserLayer {
  name: string;
  data: (PhaserTile | null)[][];
  orientation?: unknown;
  staggerAxis?: string;
  staggerIndex?: string;
}

/** A Tilemap, a TilemapLayer, or the LayerData of one. */
export type PhaserSource = { layers: PhaserLayer[] } | { layer: PhaserLayer } | PhaserLayer;

export interface PhaserOptions extends GridOptions {
  /** The names of a map's layers to read. Default all. */
  layers?: readonly string[];
  /** The cost of a cell that has no tile in any of them. Default 1; 0 makes it a wall. */
  empty?: number | string;
  /** A cost or a terrain's character for a tile, such as `(tile) => tile.properties.cost`. The
   * highest layer that gives one wins, and the default is 1. A tile that collides is still a wall. */
  cost?: (tile: PhaserTile) => number | string | null | undefined;
}

const enum Orientation {
  STAGGERED = 2,
  HEXAGONAL = 3,
}

// By side: the flag that keeps a body from entering by it, and the step to the cell beyond it.
const SIDES = [
  ['collideRight', 1, 0],
  ['collideDown', 0, 1],
  ['collideLeft', -1, 0],
  ['collideUp', 0, -1],
] as const;

function findLayers(source: unknown, names: unknown): PhaserLayer[] {
  const { layers, layer = source } = is.isRecord(source) ? source : {};
  const all = (Array.isArray(layers) ? layers : [layer]) as PhaserLayer[];
  if (
    all.length === 0 ||
    !all.every((each) => is.isRecord(each) && Array.isArray(each.data) && is.isObject(each.data[0]))
  ) {
    is.refuse(source, 'source', 'a Phaser Tilemap that has a layer, or a TilemapLayer');
  }
  const named = is.word(all.map((each) => each.name));
  const wanted =
    names === undefined ? undefined : is.items(names, 'layers').map((name, i) => named(name, `layers[${i}]`));
  is.whole(1)(wanted?.length ?? 1, 'the number of layers');
  return all.filter((each) => wanted?.includes(each.name) ?? true);
}

function layoutOf({ orientation, staggerAxis, staggerIndex }: PhaserLayer): Layout {
  if (orientation === Orientation.STAGGERED) {
    throw new RangeError('a staggered isometric map is not a grid of squares or hexes');
  }
  const parity = staggerIndex === 'even' ? 'even' : 'odd';
  return orientation === Orientation.HEXAGONAL ? `hex-${parity}-${staggerAxis === 'x' ? 'q' : 'r'}` : 'square';
}

/** @internal */
export function readPhaser(source: unknown, options: PhaserOptions = {}): [Rows, GridOptions] {
  const {
    layers: names,
    empty = 1,
    cost,
    ...rest
  }: PhaserOptions = is.isRecord(options) ? options : is.refuse(options, 'options', 'an object');
  if (cost !== undefined && typeof cost !== 'function') {
    is.refuse(cost, 'cost', 'a function');
  }
  const layers = findLayers(source, names);
  const layout = rest.layout ?? layoutOf(layers[0]);
  const width = Math.max(...layers.map(({ data }) => data[0].length));
  const height = Math.max(...layers.map(({ data }) => data.length));
  const fences: (string[] | undefined)[][] = SIDES.map(() => []); // by the side that a unit would leave by
  const rows = Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => {
      const tiles = layers
        .map(({ data }) => data.at(y)?.[x])
        .filter((tile) => !!tile)
        .filter((tile) => tile.index >= 0);
      const shut = SIDES.filter(([flag]) => tiles.some((tile) => tile[flag]));
      if (shut.length === SIDES.length || (shut.length > 0 && layout !== 'square')) {
        return 0;
      }
      for (const side of shut) {
        const [, dx, dy] = side;
        if (x + dx >= 0 && x + dx < width && y + dy >= 0 && y + dy < height) {
          (fences[(SIDES.indexOf(side) + 2) % 4][y + dy] ??= new Array<string>(width).fill('.'))[x + dx] = '#';
        }
      }
      return tiles.reduce((below, tile) => cost?.(tile) ?? below, tiles.length > 0 ? 1 : empty);
    }),
  );
  const edges = fences.map((fence, side) => ({
    side,
    oneWay: true,
    rows: Array.from(fence, (row) => row?.join('') ?? ''),
  }));
  return [rows, { ...rest, layout, edges: [...(rest.edges ?? []), ...edges] }];
}
