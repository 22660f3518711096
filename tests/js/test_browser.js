// The package in Chromium: by a script tag, in a worker, through a bundler, and with Phaser.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import test from 'node:test';
import { launch, serve } from './browser.js';
import { examplesIn, inPhaser, printedBy, tool } from './support.js';

const SOLVE = 'new Grid([[1, 0, 1], [1, 2, 1]]).unit().findPath({ x: 0, y: 0 }, { x: 2, y: 0 }).cost';
const bundle = (format) =>
  tool('esbuild').buildSync({
    stdin: { contents: `import { Grid } from 'footpath'; window.answer = ${SOLVE};`, resolveDir: '.' },
    bundle: true,
    minify: true,
    write: false,
    format,
    target: 'es2020',
  }).outputFiles[0].text;

const FILES = {
  'footpath.js': fs.readFileSync('node_modules/footpath/dist/footpath.js'),
  'phaser.js': fs.readFileSync(inPhaser('dist/phaser.min.js')),
  'worker.js': `import { Grid } from './footpath.js'; postMessage(${SOLVE});`,
  'bundle.js': bundle('iife'),
  tag: `<script type="module">import { Grid } from './footpath.js'; window.answer = ${SOLVE};</script>`,
  worker:
    "<script>new Worker('worker.js', { type: 'module' }).onmessage = ({ data }) => { window.answer = data; };</script>",
  bundled: '<script src="bundle.js"></script>',
  phaser: `<script src="phaser.js"></script><script type="module">import { Grid } from './footpath.js';
    window.Grid = Grid;
    new Phaser.Game({ type: Phaser.CANVAS, banner: false, audio: { noAudio: true },
      scene: { create() { window.answer = 'ready'; window.scene = this; } } });</script>`,
};

/** Runs in the page. A Tiled map whose layers are rows of digits, 0 for no tile. */
function makeTiledMap(layers, more) {
  const [width, height] = [Object.values(layers)[0][0].length, Object.values(layers)[0].length];
  const data = {
    width,
    height,
    tilewidth: 32,
    tileheight: 32,
    orientation: 'orthogonal',
    version: '1.10',
    ...more,
    tilesets: [
      {
        firstgid: 1,
        name: 'tiles',
        image: 'tiles',
        imagewidth: 96,
        imageheight: 32,
        tilewidth: 32,
        tileheight: 32,
        margin: 0,
        spacing: 0,
        tiles: [{ id: 2, properties: [{ name: 'cost', value: 4 }] }],
      },
    ],
    layers: Object.entries(layers).map(([name, rows]) => ({
      type: 'tilelayer',
      name,
      width,
      height,
      x: 0,
      y: 0,
      opacity: 1,
      visible: true,
      data: [...rows.join('')].map(Number),
    })),
  };
  window.scene.cache.tilemap.add('map', { format: window.Phaser.Tilemaps.Formats.TILED_JSON, data });
  return window.scene.make.tilemap({ key: 'map', insertNull: more?.insertNull });
}

/** Runs in the page. */
function costsOf(grid) {
  return Array.from({ length: grid.height }, (_, y) =>
    Array.from({ length: grid.width }, (_, x) => grid.get({ x, y }))
      .join('')
      .replaceAll('Infinity', '#'),
  );
}

async function testPhaser(context, page) {
  await page.evaluate(`${makeTiledMap}; ${costsOf}; 0`);

  await context.test("the manual's example", async () => {
    const code = examplesIn('docs/javascript.md').find((example) => example.includes('fromPhaser'));
    const printed = await page.evaluate(`(function () {
      const printed = [], console = { log: (value) => printed.push(String(value)) };
      ${code} return printed; }).call(scene)`);
    assert.deepEqual(printed, printedBy(code));
  });

  for (const insertNull of [false, true]) {
    await context.test(`layers, empty tiles and costs, with insertNull ${insertNull}`, async () => {
      const read = await page.evaluate((insertNull) => {
        const map = makeTiledMap({ ground: ['1130', '1131'], walls: ['0200', '0020'] }, { insertNull });
        const walls = map.createLayer('walls', map.addTilesetImage('tiles', '__DEFAULT')).setCollision(2);
        const cost = (tile) => tile.properties.cost;
        return [
          [map],
          [map, { cost, empty: 0 }],
          [map, { cost, layers: ['ground'] }],
          [walls],
          [walls.layer, { empty: 2 }],
        ].map((given) => costsOf(window.Grid.fromPhaser(...given)).join(' '));
      }, insertNull);
      assert.deepEqual(read, ['1#11 11#1', '1#4# 11#1', '1141 1141', '1#11 11#1', '2#22 22#2']);
    });
  }

  await context.test('a side that collides keeps a unit out, and lets it leave', async () => {
    const costs = await page.evaluate(() =>
      ['Left', 'Right', 'Up', 'Down'].map((side) => {
        const map = makeTiledMap({ ground: ['111', '111', '111'] });
        map.getTileAt(1, 1)[`collide${side}`] = true;
        map.getTileAt(0, 0).setCollision(true, false, true, false);
        const unit = window.Grid.fromPhaser(map, { moves: 4 }).unit();
        const middle = { x: 1, y: 1 };
        return [
          { x: 0, y: 1 },
          { x: 2, y: 1 },
          { x: 1, y: 0 },
          { x: 1, y: 2 },
        ]
          .map((cell) => `${unit.findPath(cell, middle).cost}${unit.findPath(middle, cell).cost}`)
          .join(' ');
      }),
    );
    assert.deepEqual(costs, ['31 11 11 11', '11 31 11 11', '11 11 31 11', '11 11 11 31']);
  });

  await context.test('hexes are neighbours where Phaser draws them so', async () => {
    const { layouts, spans, staggered } = await page.evaluate(() => {
      const rows = { ground: Array(5).fill('11111') };
      const maps = ['y', 'x'].flatMap((staggeraxis) =>
        ['odd', 'even'].map((staggerindex) =>
          makeTiledMap(rows, { orientation: 'hexagonal', hexsidelength: 16, staggeraxis, staggerindex }),
        ),
      );
      const grids = maps.map((map) => window.Grid.fromPhaser(map));
      const spans = maps.flatMap((map, i) =>
        [2, 3].flatMap((xy) => {
          const middle = map.getTileAt(xy, xy);
          return grids[i]
            .neighbours(middle)
            .map(({ x, y }) => map.getTileAt(x, y))
            .map(({ pixelX, pixelY }) => Math.hypot(pixelX - middle.pixelX, pixelY - middle.pixelY));
        }),
      );
      try {
        window.Grid.fromPhaser(makeTiledMap(rows, { orientation: 'staggered' }));
      } catch (error) {
        return { layouts: grids.map((grid) => grid.layout), spans, staggered: error.message };
      }
    });
    assert.deepEqual(layouts, ['hex-odd-r', 'hex-even-r', 'hex-odd-q', 'hex-even-q']);
    assert.equal(spans.filter((span) => span <= 32).length, 48);
    assert.match(staggered, /staggered/);
  });
}

test('in Chromium', async (context) => {
  const { server, address } = await serve(FILES);
  const browser = await launch();
  try {
    const page = await browser.newPage();
    page.on('pageerror', (error) => context.diagnostic(error.message));
    const answerOf = async (name) => {
      await page.goto(address + name);
      return (await page.waitForFunction('window.answer', { polling: 20, timeout: 60000 })).jsonValue();
    };
    for (const name of ['tag', 'worker', 'bundled']) {
      await context.test(name, async () => assert.equal(await answerOf(name), 5));
    }
    assert.equal(await answerOf('phaser'), 'ready');
    await testPhaser(context, page);
  } finally {
    await browser.close();
    server.close();
  }
});
