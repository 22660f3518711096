// Plays examples/tactics in Chromium, from the one file that `./run js` leaves. The tests know only what is
// drawn where, and act only by the pointer.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import test from 'node:test';
import { pathToFileURL } from 'node:url';
import { launch } from './browser.js';
import { at, randomNumbers, sorted, tool } from './support.js';
import { decide, grid, perform, rangeOf, setUp } from './tactics/rules.js';

const DESKTOP = { width: 1280, height: 800 };
const PHONE = { width: 390, height: 844, deviceScaleFactor: 3, hasTouch: true, isMobile: true };
const PAGE = pathToFileURL(path.join(process.env.TARBALL, '../tactics.html')).href;

const kinds = Object.fromEntries(setUp().map((piece) => [piece.name, piece]));
const cellsOf = (piece) => kinds[piece.name].unit.cells(piece.at);

/** Runs in the page. A thing's cell is the tile that it is drawn on, or null between tiles. */
function readPage(width) {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const onScreen = (element, point = new DOMPoint()) => point.matrixTransform(element.getScreenCTM());
  const tiles = all('#terrain > *').map((tile) => onScreen(tile).toJSON());
  const cellOf = (element, point) => {
    const { x, y } = onScreen(element, point);
    const i = tiles.findIndex((tile) => Math.hypot(tile.x - x, tile.y - y) < 1);
    return i < 0 ? null : { x: i % width, y: Math.floor(i / width) };
  };
  const marks = (name) => all(`#marks .${name} > *`).map((mark) => cellOf(mark));
  const [line] = all('#path');
  const [hint, news, round] = ['hint', 'news', 'round'].map((id) => document.getElementById(id).textContent);
  return {
    tiles, hint, news, round, phase: document.body.className,
    range: marks('range'), threat: marks('threat'), targets: marks('target'),
    path: [...line.points].map((point) => cellOf(line, point)),
    pieces: all('#pieces > *').map((piece) => ({
      name: piece.classList[0], enemy: piece.matches('.enemy'), health: Number(piece.textContent), at: cellOf(piece),
    })),
    fits: all('h1, p, button, small, svg').every((element) => {
      const { left, top, right, bottom } = element.getBoundingClientRect();
      return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
    }),
  };
}

function assertApart(pieces) {
  const covered = pieces.flatMap(cellsOf);
  assert.equal(new Set(covered.map(({ x, y }) => `${x},${y}`)).size, covered.length, JSON.stringify(pieces));
  assert.deepEqual(covered.filter((cell) => !grid.contains(cell) || grid.terrainAt(cell) === '#'), []);
}

/** The range by the rules that the page states. */
function expectedRange(piece, pieces, spent = 0) {
  const side = (enemy) => pieces.filter((other) => other.enemy === enemy && other !== piece).flatMap(cellsOf);
  const blocked = side(!piece.enemy);
  const halt = blocked.flatMap((cell) => grid.neighbours(cell));
  return kinds[piece.name].unit.findRange(piece.at, { blocked, halt, pass: side(piece.enemy), spent });
}

const stopsOf = (range) => range.cells.filter((cell) => !cell.passOnly).map(({ x, y }) => at(x, y));

/** Opens the game. Each action waits for its end, and checks what must always hold. */
async function open(browser, viewport, motion = 'reduce') {
  const page = await browser.newPage();
  const errors = [];
  const failed = new Promise((resolve) => {
    page.on('pageerror', (error) => resolve(errors.push(error.message)));
    page.on('console', (message) => resolve(errors.push(message.text())));
    page.on('request', (request) => request.url() !== PAGE && resolve(errors.push(`it loads ${request.url()}`)));
  });
  page.setDefaultTimeout(0);
  await page.setViewport(viewport);
  await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: motion }]);
  await page.goto(PAGE);
  const session = await page.createCDPSession();
  const touch = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
  async function pointer(x, y) {
    await page.evaluate(() => {
      window.clicked = new Promise((resolve) => addEventListener('click', () => resolve(), { once: true }));
    });
    // Both halves of a tap go at once, so that a busy machine cannot make it a long press.
    const tap = () => Promise.all([touch('touchStart', { x, y }), touch('touchEnd')]);
    await (viewport.hasTouch ? tap() : page.mouse.click(x, y));
    await page.evaluate(() => window.clicked);
  }
  const look = () => page.evaluate(readPage, grid.width);
  const { tiles } = await look();
  const game = {
    page,
    session,
    look,
    // Off the centre, as a person aims.
    aim: ({ x, y }) => [tiles[y * grid.width + x].x + 9, tiles[y * grid.width + x].y - 7],
    piece: (name) => game.now.pieces.find((piece) => piece.name === name),
    async settle() {
      await Promise.race([page.waitForSelector('body:not(.moving)'), failed]);
      assert.deepEqual(errors, []);
      game.now = await look();
      assertApart(game.now.pieces);
      assert.deepEqual(game.now.tiles, tiles, `the map shifts for "${game.now.hint} ${game.now.news}"`);
      assert.ok(game.now.fits && game.now.hint);
      return game.now;
    },
    click: (cell) => pointer(...game.aim(cell)).then(game.settle),
    async press(id) {
      const { x, y } = await (await page.$(id)).clickablePoint();
      return pointer(x, y).then(game.settle);
    },
  };
  await game.settle();
  return game;
}

async function rangesAndMoves(game) {
  const scout = game.piece('scout');
  const before = game.now.pieces;
  const range = expectedRange(scout, before);
  assert.ok(range.cells.some((cell) => cell.passOnly));
  assert.equal(sorted((await game.click(scout.at)).range), sorted(stopsOf(range)));

  for (const [cell, news] of [[at(11, 3), /cannot get there in this round/], [at(2, 8), /cannot get there\./],
    [game.piece('troll').at, /cannot get within range and sight of the troll/]]) {
    assert.match((await game.click(cell)).news, news);
    assert.deepEqual(game.now.pieces, before);
  }

  await game.click(at(2, 9)); // over the river: 3, and 1 more
  assert.deepEqual(game.piece('scout').at, at(2, 9));
  assert.match(game.now.hint, /2 of 6 points/);
  assert.equal(sorted(game.now.range), sorted(stopsOf(expectedRange(game.piece('scout'), game.now.pieces, 4))));
  assert.deepEqual((await game.click(at(2, 7))).range, []);
  assert.match((await game.click(at(2, 7))).news, /scout is done/);

  const troll = game.piece('troll');
  const covered = stopsOf(expectedRange(troll, game.now.pieces)).flatMap((cell) => kinds.troll.unit.cells(cell));
  assert.equal(sorted((await game.click(at(troll.at.x + 1, troll.at.y))).threat), sorted(covered));
  await game.click(at(troll.at.x + 2, troll.at.y));
  assert.deepEqual(game.piece('troll'), troll);
}

/** Each piece attacks the weakest enemy that is marked. If there is none, it goes where `wander` says. */
async function playToTheEnd(game, wander) {
  for (let round = 1; game.now.phase === 'player'; round++) {
    assert.ok(round < 40 && game.now.round === `Round ${round}`, game.now.round);
    for (const name of ['knight', 'archer', 'scout']) {
      if (game.piece(name) && game.now.phase === 'player') {
        await takeTurn(game, name, wander);
      }
    }
    if (game.now.phase === 'player') {
      await game.press('#end');
    }
  }
  return game.now.phase;
}

async function takeTurn(game, name, wander) {
  const { range, targets, pieces } = await game.click(game.piece(name).at);
  const piece = game.piece(name);
  const stops = stopsOf(expectedRange(piece, pieces));
  assert.equal(sorted(range), sorted(stops));
  const { reach, damage } = kinds[name];
  const hits = (from, foe) => cellsOf(foe).some((cell) => grid.distance(from, cell) <= reach && grid.sees(from, cell));
  const victims = pieces.filter((other) => other.enemy && stops.some((from) => hits(from, other)));
  assert.equal(sorted(targets), sorted(victims.flatMap(cellsOf)));

  const [victim] = victims.sort((a, b) => a.health - b.health);
  const goal = victim?.at ?? wander(stops.slice(1));
  if (!goal) {
    return;
  }
  await game.click(goal);
  const moved = game.piece(name).at;
  const allowed = victim ? stops.filter((from) => hits(from, victim)) : [goal];
  assert.ok(allowed.some((cell) => grid.distance(cell, moved) === 0), `the ${name} is at ${sorted([moved])}`);
  const expected = pieces.map((other) => ({
    ...other, at: other === piece ? moved : other.at, health: other.health - (other === victim ? damage : 0),
  }));
  assert.deepEqual(game.now.pieces, expected.filter(({ health }) => health > 0));
  if (victim && game.now.phase === 'player') {
    assert.match((await game.click(moved)).news, /is done for this round/);
  }
}

test('the tactics game', async (t) => {
  const browser = await launch();
  t.after(() => browser.close());

  for (const [device, viewport] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
    await t.test(`on a ${device}, pieces move within the range shown`, async () => {
      await rangesAndMoves(await open(browser, viewport));
    });

    await t.test(`on a ${device}, it can be lost, begun again and won`, async () => {
      const game = await open(browser, viewport);
      const first = game.now;
      assert.match((await game.press('#end')).news, /troll .* has to go round/);
      for (let round = 2; round < 20 && game.now.phase === 'player'; round++) {
        await game.press('#end');
      }
      assert.match(game.now.hint, /You lost/);
      assert.ok(game.now.pieces.every(({ enemy }) => enemy));
      assert.deepEqual(await game.press('#again'), first);
      assert.equal(await playToTheEnd(game, () => null), 'won');
      assert.ok(game.now.pieces.every(({ enemy }) => !enemy));
    });
  }

  await t.test('games of random moves keep to the rules', async () => {
    const game = await open(browser, DESKTOP);
    const random = randomNumbers(1);
    for (let i = 0; i < 2; i++) {
      await playToTheEnd(game, (cells) => cells[random(cells.length)]);
      await game.press('#again');
    }
  });

  await t.test('a piece walks the path shown under the pointer, and clicks wait for it', async () => {
    const game = await open(browser, DESKTOP, 'no-preference');
    const { page } = game;
    // Time stands still, and the test moves the animation on.
    await game.session.send('Animation.setPlaybackRate', { playbackRate: 0 });
    const { pieces } = await game.click(game.piece('knight').at);
    const { cells } = expectedRange(game.piece('knight'), pieces).pathTo(at(3, 6));
    await page.mouse.move(...game.aim(at(3, 6)));
    assert.deepEqual((await game.look()).path, cells);

    await page.mouse.click(...game.aim(at(3, 6)));
    await page.mouse.click(...game.aim(game.piece('scout').at));
    await page.click('#end');
    for (const [i, cell] of cells.entries()) {
      await page.evaluate((part) => {
        const [walk] = document.getAnimations();
        walk.currentTime = part * walk.effect.getTiming().duration;
      }, i / (cells.length - 1));
      assert.deepEqual((await game.look()).pieces[0].at, cell);
    }
    await page.evaluate(() => document.getAnimations().forEach((walk) => walk.finish()));
    assert.deepEqual((await game.settle()).pieces, [{ ...pieces[0], at: at(3, 6) }, ...pieces.slice(1)]);
    assert.equal(game.now.round, 'Round 1');
  });
});

test('the troll says that it cannot get into the pass', () => {
  const { action, why } = decide(kinds.troll, [kinds.troll, { ...kinds.knight, at: at(2, 7) }]);
  assert.match(why, /cannot get to you/);
  assert.equal(grid.distance(action.path.cells.at(-1), at(2, 7)), 3);
});

test('over many rounds, enemies stay within their range and on nothing', () => {
  const random = randomNumbers(2);
  let pieces = [];
  for (let round = 0; round < 500; round++) {
    pieces = pieces.some(({ enemy }) => !enemy) ? pieces : setUp();
    for (const piece of pieces) {
      piece.spent = 0;
      const stops = stopsOf(expectedRange(piece, pieces));
      if (!piece.enemy) {
        perform(piece, pieces, { path: rangeOf(piece, pieces).pathTo(stops[random(stops.length)]) });
      } else if (pieces.some(({ enemy }) => !enemy)) {
        pieces = perform(piece, pieces, decide(piece, pieces).action);
      }
      assert.ok(stops.some((cell) => grid.distance(cell, piece.at) === 0));
      assertApart(pieces);
    }
  }
});

test('its types check against the installed package', () => {
  const options = '--noEmit --strict --allowJs --checkJs --module nodenext --target es2022'.split(' ');
  const tsc = tool.resolve('typescript/bin/tsc');
  const { status, stdout } = spawnSync(process.execPath, [tsc, ...options, 'tactics/main.js'], { encoding: 'utf8' });
  assert.equal(status, 0, stdout);
});
