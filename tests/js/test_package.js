// The tarball itself: its size, its types, and what it asks of a bundler.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import test from 'node:test';
import { Worker } from 'node:worker_threads';
import { gzipSync } from 'node:zlib';
import { inPhaser, tool } from './support.js';

const code = fs.readFileSync('node_modules/footpath/dist/footpath.js', 'utf8');

test('the tarball and the gzipped module each take at most 200,000 bytes', (context) => {
  const sizes = [fs.statSync(process.env.TARBALL).size, gzipSync(code).length];
  context.diagnostic(sizes.join(' and '));
  assert.ok(Math.max(...sizes) <= 200000, sizes.join(' and '));
});

test('it is ASCII, and needs no other package or file', () => {
  assert.doesNotMatch(code, /[^\n -~]|\bimport\s*[({"'.]|\bawait |\bfetch\(|\brequire\(|<\/script/);
  const manifest = JSON.parse(fs.readFileSync('node_modules/footpath/package.json', 'utf8'));
  assert.deepEqual([manifest.dependencies, manifest.scripts], [undefined, undefined]);
});

test('its types hold under a strict compiler, for Node and for a bundler', () => {
  const tsc = (...options) => {
    try {
      execFileSync(process.execPath, [tool.resolve('typescript/bin/tsc'), '--strict', '--noEmit', ...options]);
    } catch (error) {
      assert.fail(error.stdout.toString());
    }
  };
  tsc('--module', 'nodenext', '--lib', 'es2020', '--target', 'es2020', 'consumer.ts');
  fs.writeFileSync(
    'scene.ts',
    `/// <reference path="${inPhaser('types/phaser.d.ts')}" />
    import { Grid } from 'footpath';
    declare const map: Phaser.Tilemaps.Tilemap, layer: Phaser.Tilemaps.TilemapLayer;
    using grid = Grid.fromPhaser(map, { cost: (tile) => tile.properties.cost });
    Grid.fromPhaser(layer).unit().findPath(layer.worldToTileXY(0, 0), layer.getTileAt(1, 1)!);
    Grid.fromPhaser(layer.layer);`,
  );
  tsc('--module', 'esnext', '--moduleResolution', 'bundler', '--target', 'esnext', '--skipLibCheck', 'scene.ts');
});

test("it runs in Node's workers", async () => {
  fs.writeFileSync(
    'worker.mjs',
    `import { parentPort } from 'node:worker_threads';
    import { Grid } from 'footpath';
    parentPort.postMessage(new Grid([[1, 2]]).unit().findPath({ x: 0, y: 0 }, { x: 1, y: 0 }));`,
  );
  const path = await new Promise((resume, fail) => new Worker('./worker.mjs').on('message', resume).on('error', fail));
  assert.equal(path.cost, 2);
});
