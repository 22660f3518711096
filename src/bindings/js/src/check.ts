// Checks what callers pass. Each check returns plain data of its own, so the caller's objects are
// read once, before the engine is entered. A wrong type is a TypeError, a wrong value a RangeError.
import * as c from './api.js';
import type { Cell, Pose } from './types.js';

/** What a check may need to know of the grid. */
export interface Bounds {
  readonly width: number;
  readonly height: number;
  readonly headings: number;
}

export type Check<T> = (value: unknown, name: string, grid: Bounds) => T;
export type Checks = Record<string, Check<unknown>>;
export type Checked<T extends Checks> = { [Key in keyof T]?: ReturnType<T[Key]> };

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return isObject(value) && !(Symbol.iterator in value);
}

function show(value: unknown): string {
  if (typeof value === 'string') {
    return JSON.stringify(value.slice(0, 40));
  }
  if (isObject(value)) {
    return isRecord(value) ? 'an object' : 'a list';
  }
  return typeof value === 'function' || typeof value === 'bigint' ? `a ${typeof value}` : String(value);
}

/** `type` is that which is wanted, if a value of it can be wrong too. */
export function refuse(value: unknown, name: string, wanted: string, type?: string): never {
  throw new (typeof value === type ? RangeError : TypeError)(`${name} must be ${wanted}, not ${show(value)}`);
}

/** Runs some work, and changes the message of an error in its input. */
export function reworded<T>(work: () => T, change: (message: string) => string): T {
  try {
    return work();
  } catch (error) {
    const type = [TypeError, RangeError].find((each) => error instanceof each);
    throw type ? new type(change((error as Error).message)) : error;
  }
}

export function within<T>(place: string, work: () => T): T {
  return reworded(work, (message) => `${place}: ${message}`);
}

/** For an option that the call would ignore. */
export function forbid(options: Record<string, unknown>, names: string[], reason: string): void {
  for (const name of names) {
    if (options[name] !== undefined) {
      throw new TypeError(`${name} does not apply ${reason}`);
    }
  }
}

export function number(least: number, most = Infinity, isWhole = false) {
  return (value: unknown, name: string): number => {
    if (typeof value === 'number' && value >= least && value <= most && (!isWhole || Math.floor(value) === value)) {
      return value;
    }
    const range = `from ${least} ${most < Infinity ? `to ${most}` : 'up'}`;
    return refuse(value, name, `a ${isWhole ? 'whole ' : ''}number ${range}`, 'number');
  };
}

export const whole = (least: number, most?: number) => number(least, most, true);

export function integer(value: unknown, name: string): number {
  const isWhole = Number.isInteger(value);
  return isWhole ? whole(-1e9, 1e9)(value, name) : refuse(value, name, 'a whole number', 'number');
}

function isBelow(value: unknown, bound: number): value is number {
  return typeof value === 'number' && (value | 0) === value && value >= 0 && value < bound;
}

export const steps = whole(0);
export const length = number(0, c.FP_MAX_LENGTH);

export const anything = (value: unknown) => value;

export function flag(value: unknown, name: string): boolean {
  return typeof value === 'boolean' ? value : refuse(value, name, 'true or false');
}

export function text(value: unknown, name: string): string {
  return typeof value === 'string' ? value : refuse(value, name, 'a string');
}

export function word<T extends string>(words: readonly T[]) {
  return (value: unknown, name: string): T =>
    words.includes(value as T) ? (value as T) : refuse(value, name, `one of ${words.join(', ')}`, 'string');
}

export function heading(value: unknown, name: string, grid: Bounds): number {
  return whole(0, grid.headings - 1)(value, name);
}

/** On the map or off it. */
export function anyCell(value: unknown, name: string): Cell {
  const { x, y } = isObject(value) ? value : refuse(value, name, 'a cell, { x, y }');
  if (x === undefined && y === undefined) {
    refuse(value, name, 'a cell, { x, y }');
  }
  return { x: integer(x, `${name}.x`), y: integer(y, `${name}.y`) };
}

export function cell(value: unknown, name: string, grid: Bounds): Cell {
  if (isObject(value)) {
    const { x, y } = value;
    if (isBelow(x, grid.width) && isBelow(y, grid.height)) {
      return { x: x | 0, y: y | 0 };
    }
  }
  const { x, y } = anyCell(value, name);
  throw new RangeError(`${name} (${x}, ${y}) is off the map, which is ${grid.width}x${grid.height}`);
}

/** A cell, and its heading if it has one. */
export function pose(value: unknown, name: string, grid: Bounds, check: Check<Cell> = cell): Pose {
  const { x, y } = check(value, name, grid);
  const given = (value as Partial<Pose>).heading;
  return { x, y, heading: given === undefined ? 0 : heading(given, `${name}.heading`, grid) };
}

export const anyPose: Check<Pose> = (value, name, grid) => pose(value, name, grid, anyCell);

/** Any iterable but a string. */
export function items(value: unknown, name: string): unknown[] {
  return isObject(value) && !isRecord(value) ? Array.from(value as Iterable<unknown>) : refuse(value, name, 'a list');
}

export function list<T>(check: Check<T>): Check<T[]> {
  return (value, name, grid) => items(value, name).map((item, i) => check(item, `${name}[${i}]`, grid));
}

export const cells = list(cell);

/** The options of a call, or with `prefix` the fields of one of them. */
export function options<T extends Checks>(
  checks: T,
  value: unknown,
  call: string,
  grid: Bounds,
  prefix = '',
): Checked<T> {
  const checked: Record<string, unknown> = {};
  if (value !== undefined) {
    const given = isRecord(value) ? value : refuse(value, prefix ? call : `the options of ${call}`, 'an object');
    for (const key in given) {
      if (given[key] === undefined) {
        continue;
      }
      if (!Object.hasOwn(checks, key)) {
        throw new TypeError(`${call} has no option "${key}"; it has ${Object.keys(checks).join(', ')}`);
      }
      checked[key] = checks[key](given[key], prefix + key, grid);
    }
  }
  return checked as Checked<T>;
}

export function fields<T extends Checks>(checks: T): Check<Checked<T>> {
  return (value, name, grid) => options(checks, value ?? null, name, grid, `${name}.`);
}

/** The code of a character that may name a terrain. */
export function kind(value: unknown, name: string): number {
  return typeof value === 'string' && /^[ -~]$/.test(value)
    ? value.charCodeAt(0)
    : refuse(value, name, 'one printable ASCII character', 'string');
}

/** An object keyed by character, as [code, item] pairs. */
export function byKind<T>(check: Check<T>): Check<[number, T][]> {
  return (value, name, grid) =>
    Object.entries(isRecord(value) ? value : refuse(value, name, 'an object keyed by character')).map(([key, item]) => [
      kind(key, `a key of ${name}`),
      check(item, `${name}["${key}"]`, grid),
    ]);
}

export function terrainCost(value: unknown, name: string): number {
  const isWall = value === null || value === 0 || value === Infinity;
  return isWall ? c.FP_IMPASSABLE : number(c.FP_MIN_COST, c.FP_MAX_COST)(value, name);
}

export function edgeCost(value: unknown, name: string): number {
  return value === null || value === Infinity ? c.FP_SHUT : length(value, name);
}

const finite = number(-1e15, 1e15);
const extent = number(1e-9, 1e9);

export function point(value: unknown): c.fp_point {
  const { x, y } = isRecord(value) ? value : refuse(value, 'point', '{ x, y }');
  return { x: finite(x, 'point.x'), y: finite(y, 'point.y') };
}

export function cellSize(value: unknown): c.fp_cell_size {
  const { width, height } = isRecord(value) ? value : refuse(value, 'size', '{ width, height }');
  return { width: extent(width, 'size.width'), height: extent(height, 'size.height') };
}
