// What the tests share. tests/js/run sets ROOT, the checkout, and TOOLS, where the tools are.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';

export const tool = createRequire(path.join(process.env.TOOLS, 'package.json'));

export const inCheckout = (...names) => path.join(process.env.ROOT, ...names);
export const read = (...names) => fs.readFileSync(inCheckout(...names), 'utf8');
export const inPhaser = (name) => path.join(process.env.TOOLS, 'node_modules/phaser', name);

/** The JSON files of a folder of the checkout, and of those in it. */
export function levelsIn(folder) {
  return fs.readdirSync(inCheckout(folder), { withFileTypes: true }).flatMap((entry) => {
    const name = path.join(folder, entry.name);
    return entry.isDirectory() ? levelsIn(name) : name.endsWith('.json') ? [name] : [];
  });
}

export const at = (x, y) => ({ x, y });
export const floor = (width, height = width) => Array(height).fill('.'.repeat(width));
export const sorted = (cells) =>
  cells
    .map(({ x, y }) => `${x},${y}`)
    .sort()
    .join(' ');

export function assertClose(actual, expected, what = 'the cost') {
  assert.ok(Math.abs(actual - expected) <= 1e-6 * expected, `${what} is ${actual}, not ${expected}`);
}

/** Gives whole numbers below its argument, the same for the same seed. */
export function randomNumbers(seed) {
  return (bound) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((seed / 2 ** 32) * bound);
  };
}

export const examplesIn = (file) => [...read(file).matchAll(/^```js\n(.*?)^```/gms)].map((found) => found[1]);
export const printedBy = (code) => [...code.matchAll(/^console\.log.*; \/\/ (.*)/gm)].map((found) => found[1]);
