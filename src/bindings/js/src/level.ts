// Reads the level file: it translates the file's keys into options, which Grid and Unit then check.
import * as is from './check.js';
import { Grid, type GridOptions, type Rows } from './grid.js';
import { ALGORITHM, checkGoals, checkQuery, estimates, GOAL, MOVE } from './query.js';
import type { AlgorithmOptions, Cell, GoalOptions, MoveOptions, Pose } from './types.js';
import type { Unit } from './unit.js';

/** Solve it with `unit.findPath(start, goal, options)`. */
export interface LevelRoute {
  name: string;
  unit: Unit;
  start: Pose;
  goal: Cell | Cell[];
  options: GoalOptions & MoveOptions;
  /** The algorithm that the editor shows it with. */
  search: AlgorithmOptions;
  /** Routes that share one set off together: see `grid.plan`. */
  group?: string;
  /** What `footpath-cli check` holds it to. */
  expect: 'path' | 'no-path';
  each?: boolean;
  minCost?: number;
  maxCost?: number;
  user?: unknown;
}

export interface Level {
  name?: string;
  description?: string;
  grid: Grid;
  /** By name. */
  units: Record<string, Unit>;
  routes: LevelRoute[];
  /** The file's own data. In formats 1 and 2, that includes its unknown keys. */
  user?: unknown;
}

type Fields = Record<string, unknown>;

/** The keys that each format added to each kind of object. Any may have "user". */
const KEYS = {
  level: [
    'footpath name description grid moves corners straight diagonal terrain map units routes',
    'source links',
    'edge_terrain edges heights',
  ],
  unit: [
    'name shape turn_cost costs',
    'facing turn_run rotate_shape',
    'edge_costs climb drop climb_cost points overspend',
  ],
  route: [
    'name unit start heading goal arrive expect max_cost',
    'goals range goal_heading blocked min_cost search',
    'group halt pass extra sight each',
  ],
  terrain: ['name cost color', '', 'opaque'],
  edgeTerrain: ['name cost color ramp opaque'],
  edges: ['side one_way rows'],
  link: ['from to cost two_way units'],
  facing: ['veer sideways reverse'],
  search: ['algorithm heuristic weight ties'],
};
const NEWEST_FORMAT = 3;
const MEANINGFUL_NULL = ['cost', 'climb', 'drop'];
const WORDS = ['grid', 'corners', 'arrive', 'expect', 'algorithm', 'heuristic', 'ties'];

/** An object's keys in camel case. Words may be in any letter case. */
function readKeys(value: unknown, name: string, keys: string[], format: number): Fields {
  const known = `${keys.slice(0, format).join(' ')} user`.split(/ +/);
  const fields: Fields = {};
  const unknown: [string, unknown][] = [];
  for (const [key, item] of Object.entries(is.isRecord(value) ? value : is.refuse(value, name, 'an object'))) {
    if (!known.includes(key) || (format < NEWEST_FORMAT && key === 'description' && typeof item !== 'string')) {
      if (format === NEWEST_FORMAT) {
        throw new TypeError(`${name} has the unknown key "${key}"; its keys are ${known.join(', ')}`);
      }
      unknown.push([key, item]);
    } else if (item !== null || MEANINGFUL_NULL.includes(key)) {
      const isWord = WORDS.includes(key) && typeof item === 'string';
      fields[key.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase())] = isWord ? item.toLowerCase() : item;
    }
  }
  if (unknown.length > 0) {
    const { user = {} } = fields;
    const joins = is.isRecord(user) && !unknown.some(([key]) => Object.hasOwn(user, key));
    fields.user = { ...Object.fromEntries(unknown), ...(joins ? user : { user }) };
  }
  return fields;
}

function without(fields: Fields, ...keys: string[]): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([key]) => !keys.includes(key)));
}

function each<T>(
  list: unknown,
  name: string,
  read: (item: unknown, name: string, index: number) => T,
): T[] | undefined {
  return list === undefined ? list : is.items(list, name).map((item, i) => read(item, `${name}[${i}]`, i));
}

function toCell(value: unknown, name: string): Fields {
  const [x, y] =
    Array.isArray(value) && value.length === 2 ? (value as unknown[]) : is.refuse(value, name, 'a cell, [x, y]');
  return { x, y };
}

function toExtra(value: unknown, name: string): Fields {
  const [x, y, cost] =
    Array.isArray(value) && value.length === 3 ? (value as unknown[]) : is.refuse(value, name, '[x, y, cost]');
  return { x, y, cost };
}

/** JSON.parse, but a key that is given twice is an error. */
function parse(text: string): unknown {
  const json = text.replace(/^\uFEFF/, '');
  const value: unknown = JSON.parse(json);
  const open: Set<unknown>[] = [];
  for (const [token, key, colon] of json.matchAll(/("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|[{}]/g)) {
    if (token === '{') {
      open.unshift(new Set());
    } else if (token === '}') {
      open.shift();
    } else if (colon && open[0].size === open[0].add(JSON.parse(key)).size) {
      throw new SyntaxError(`the key ${key} is given twice`);
    }
  }
  return value;
}

/** Spaces or commas separate heights, and a row of single digits needs neither. */
function toHeights(row: unknown, width: number): unknown {
  if (typeof row !== 'string') {
    return row;
  }
  const numbers = row.match(row.length === width && /^\d*$/.test(row) ? /./g : /[^ ,\t;]+/g) ?? [];
  return numbers.map((text) => (/^\d+$/.test(text) ? +text : text));
}

function readGrid(level: Fields, format: number): Grid {
  const read = (value: unknown, name: string, keys: string[]) => without(readKeys(value, name, keys, format), 'user');
  const terrains = (value: unknown, name: string, keys: string[]) =>
    is.isRecord(value)
      ? Object.fromEntries(Object.entries(value).map(([kind, item]) => [kind, read(item, `${name}["${kind}"]`, keys)]))
      : value;
  const rows = each(level.map ?? null, 'map', is.text) ?? [];
  const { grid = 'square', moves, corners, straight, diagonal } = level;
  const heights = each(level.heights, 'heights', (row) => toHeights(row, rows[0]?.length));
  // A file may hold rules that its grid does not use.
  const isSquare = grid === 'square';
  const options = {
    ...(isSquare && (moves === 4 ? { moves } : { moves, corners, diagonal })),
    layout: grid === 'hex' ? 'hex-even-q' : grid,
    straight,
    terrain: terrains(level.terrain, 'terrain', KEYS.terrain),
    edgeTerrain: terrains(level.edgeTerrain, 'edge_terrain', KEYS.edgeTerrain),
    edges: each(level.edges, 'edges', (entry, name) => read(entry, name, KEYS.edges)),
    heights: heights?.length ? heights : undefined,
    links: each(level.links, 'links', (item, name) => {
      const link = read(item, name, KEYS.link);
      return { ...link, from: toCell(link.from, `${name}.from`), to: toCell(link.to, `${name}.to`) };
    }),
  };
  return new Grid(rows as Rows, options as GridOptions);
}

/** The items of a list by their names, which must differ. */
function readNamed<T>(
  list: unknown,
  noun: 'unit' | 'route',
  format: number,
  read: (fields: Fields) => T,
): Map<string, T> {
  const found = new Map<string, T>();
  each(list, `${noun}s`, (item, place, i) => {
    const fields = readKeys(item, place, KEYS[noun], format);
    is.within(place, () => {
      const name = is.text(fields.name ?? (i === 0 ? noun : `${noun} ${i + 1}`), 'name');
      found.set(
        found.has(name) ? is.refuse(name, 'name', `one that no other ${noun} has`, 'string') : name,
        read({ ...fields, name }),
      );
    });
  });
  return found;
}

function readUnit(grid: Grid, fields: Fields, format: number): Unit {
  const facing =
    fields.facing === undefined ? undefined : without(readKeys(fields.facing, 'facing', KEYS.facing, format), 'user');
  return grid.unit({ ...without(fields, fields.turnCost === undefined ? 'turnRun' : ''), facing });
}

function readSearch(grid: Grid, value: unknown, format: number): AlgorithmOptions {
  if (value === undefined) {
    return {};
  }
  const given = without(readKeys(value, 'search', KEYS.search, format), 'user');
  const search = { algorithm: 'astar' as const, ...is.fields(ALGORITHM)(given, 'search', grid) };
  const info = estimates(search.algorithm);
  return without(search, info ? '' : 'heuristic', info?.sortsBy === 'sum' ? '' : 'weight');
}

const ROUTE = { ...GOAL, ...MOVE };
const CHECKS = {
  name: is.text,
  group: is.text,
  expect: is.word(['path', 'no-path'] as const),
  each: is.flag,
  minCost: is.number(0),
  maxCost: is.number(0),
};

function readRoute(grid: Grid, units: Map<string, Unit>, fields: Fields, format: number): LevelRoute {
  const { unit: unitName = units.keys().next().value, start, goal, goals, search, user, ...rest } = fields;
  const unit = units.get(unitName as string) ?? is.refuse(unitName, 'unit', "a unit's name", 'string');
  if (goals !== undefined) {
    is.forbid(fields, ['goal'], 'beside goals');
  }
  const options = is.options(
    ROUTE,
    {
      ...without(rest, ...Object.keys(CHECKS)),
      blocked: each(rest.blocked, 'blocked', toCell),
      halt: each(rest.halt, 'halt', toCell),
      pass: each(rest.pass, 'pass', toCell),
      extra: each(rest.extra, 'extra', toExtra),
    },
    'a route',
    grid,
  );
  const query = checkQuery(
    unit,
    toCell(start, 'start'),
    checkGoals(each(goals, 'goals', toCell) ?? toCell(goal, 'goal'), grid),
    options,
  );
  const { extra } = options;
  return {
    name: '',
    expect: 'path',
    ...is.options(CHECKS, without(rest, ...Object.keys(ROUTE)), 'a route', grid),
    unit,
    start: query.start,
    goal: goals === undefined ? query.goals[0] : query.goals,
    options: {
      ...without(options, 'heading'),
      ...(extra && { extra: extra.map(({ cell, cost }) => ({ ...cell, cost })) }),
    },
    search: readSearch(grid, search, format),
    user,
  };
}

function readLevel(file: unknown): Level {
  const text =
    file instanceof ArrayBuffer || ArrayBuffer.isView(file) ? new TextDecoder().decode(file as ArrayBuffer) : file;
  if (typeof text === 'string' && !/^\s*\{/.test(text)) {
    is.refuse(text, 'a level', 'the JSON of a level file', 'string');
  }
  const root = typeof text === 'string' ? parse(text) : text;
  if (!is.isRecord(root) || root.footpath === undefined) {
    throw new TypeError(
      'not a Footpath level, which has the key "footpath"; footpath-cli convert makes one of other maps',
    );
  }
  const format = is.whole(1, NEWEST_FORMAT)(root.footpath, '"footpath", the format of the level,');
  const level = readKeys(root, 'the level', KEYS.level, format);
  if (level.source !== undefined) {
    throw new TypeError(
      'this level is linked to a source map; make a whole one with: footpath-cli convert IN.json OUT.json --unlink',
    );
  }
  const grid = readGrid(level, format);
  try {
    const listed = each(level.units, 'units', (item) => item);
    const units = readNamed(listed?.length ? listed : [{}], 'unit', format, (fields) => readUnit(grid, fields, format));
    for (const name of grid.linkedNames.filter((linked) => !units.has(linked))) {
      is.refuse(name, "each of a link's units", "a unit's name", 'string');
    }
    const routes = readNamed(level.routes, 'route', format, (fields) => readRoute(grid, units, fields, format));
    const { name, description, user } = level;
    return {
      ...is.options({ name: is.text, description: is.text }, { name, description }, 'the level', grid),
      grid,
      units: Object.fromEntries(units),
      routes: [...routes.values()],
      user,
    };
  } catch (error) {
    grid.dispose();
    throw error;
  }
}

/** Opens a level file of any format: its text, its bytes, or what JSON.parse made of it. */
export function loadLevel(file: string | ArrayBuffer | Uint8Array | object): Level {
  // A message from Grid or Unit names an option, which the file spells otherwise.
  return is.reworded(
    () => readLevel(file),
    (message) =>
      message.replace(/"[^"]*"|\b([a-z]+)([A-Z][a-z]+)\b/g, (all, first?: string, second?: string) =>
        first && second ? `${first}_${second.toLowerCase()}` : all,
      ),
  );
}
