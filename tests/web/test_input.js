const assert = require('node:assert/strict');
const fs = require('node:fs');
const {IS_FIREFOX, THEME, chromiumTest, pageTest, until, yard} = require('./visitor.js');

pageTest('the page is one small file that carries its notices', async (profile) => {
  assert.ok(fs.statSync(process.env.PAGE).size < 5 << 20);
  const user = await (await profile()).tab();
  await user.press('Alt+h', 'ArrowDown', 'Enter');
  const notices = await user.page.$eval('#notices[open]', (dialog) => dialog.textContent);
  for (const part of ['Footpath contributors', 'Expat', 'GIFLIB', 'Jansson', 'libpng', 'LibYAML', 'zlib',
                      'Zstandard', 'Inter font', 'Material Icons', 'Emscripten', 'musl']) {
    assert.ok(notices.includes(part), part);
  }
});

pageTest('painting and stepping show, and the download has the walls', async (profile) => {
  const user = await (await profile()).tab();
  await user.openYard();
  const walls = await user.count(THEME.wall);
  await user.stroke([8, 0], [8, 8]);
  assert.ok(await user.count(THEME.wall) > walls + 3000);
  await user.titled('yard.json*');
  await user.press('Home', 'ArrowRight', 'ArrowRight');
  const [early, closed] = [await user.search(), await user.count(THEME.closed)];
  await user.press(...Array(6).fill('ArrowRight'));
  assert.ok(await user.count(THEME.closed) > closed);
  await user.press(...Array(6).fill('ArrowLeft'));
  assert.ok(await user.search() === early);
  assert.equal((await user.saved()).map.map((row) => row[8]).join(''), '#########...');
  await user.titled('yard.json');
});

// Little but text has these two colours, and at twice the size many of its pixels are fully covered.
pageTest('text is drawn in its colour', async (profile) => {
  const user = await (await profile({viewport: {width: 1000, height: 600, deviceScaleFactor: 2}})).tab();
  await user.openYard(yard(5, 4));
  await user.press('End');
  await user.settled();
  const [dim, plain] = [await user.count(THEME.dim), await user.count(THEME.text)];
  assert.ok(dim > 4000 && plain > 9000, `${dim} dim and ${plain} plain pixels`);
});

chromiumTest('the canvas follows the window and its pixel ratio', async (profile) => {
  const user = await (await profile({viewport: {width: 900, height: 600, deviceScaleFactor: 2}})).tab();
  const sized = (size) => until(size, async () => size ===
      await user.page.$eval('canvas', (canvas) => `${canvas.width}x${canvas.height}`));
  await sized('1800x1200');
  await user.openYard();
  await user.stroke([17, 3]);
  assert.equal((await user.saved()).map[3].indexOf('#'), 17);
  await user.page.setViewport({width: 360, height: 500, deviceScaleFactor: 2});
  await sized('720x1000');
  await user.page.setViewport({width: 800, height: 500, deviceScaleFactor: 1.5});
  await sized('1200x750');
});

chromiumTest('a wheel and a pinch zoom, and a swipe pans', async (profile) => {
  const user = await (await profile()).tab();
  await user.openYard();
  const scroll = async (x, y) => {
    await user.page.mouse.move(...user.cell(10, 6));
    await user.page.mouse.wheel({deltaX: x, deltaY: y});
    await user.frame();
    await user.page.mouse.move(1, 1);
    return user.boxOf(THEME.floor);
  };
  const wheeled = await scroll(0, 120);
  assert.ok(wheeled.width < 0.85 * user.map.width);
  const swiped = await scroll(17, 11);
  assert.ok(Math.abs(swiped.width - wheeled.width) <= 2 && Math.abs(wheeled.left - swiped.left - 17) <= 2);
  await user.page.keyboard.down('Control');
  assert.ok((await scroll(1, 30)).width < 0.85 * wheeled.width);
});

chromiumTest('one finger paints, and two zoom and pan without painting', async (profile) => {
  const user = await (await profile({viewport: {hasTouch: true}})).tab();
  await user.openYard();
  const devtools = await user.page.createCDPSession();
  const touch = async (...moments) => {
    for (const [i, cells] of [...moments, []].entries()) {
      const touchPoints = cells.map((cell) => user.cell(...cell)).map(([x, y], id) => ({x, y, id}));
      const type = i === 0 ? 'touchStart' : cells.length > 0 ? 'touchMove' : 'touchEnd';
      await devtools.send('Input.dispatchTouchEvent', {type, touchPoints});
      await user.frame();
    }
  };
  await touch([[4, 6], [12, 6]], [[6, 6], [12, 6]], [[8, 6], [12, 6]]);
  const pinched = await user.boxOf(THEME.floor);
  assert.ok(pinched.width < 0.7 * user.map.width && pinched.left > user.map.left);
  await user.titled('yard.json');
  await user.press('0');
  await touch([[3, 9]], [[5, 9]], [[6, 9]]);
  await touch([[12, 2]]);
  const {map} = await user.saved();
  assert.deepEqual([map[9].slice(0, 8), map[2].indexOf('#')], ['...####.', 12]);
});

pageTest('the clipboard, typing and an input method work', async (profile) => {
  const user = await (await profile()).tab();
  await user.openYard();
  await user.stroke([2, 0], [4, 0]);
  await user.press('Control+c');
  await until('cells are copied', async () => (await user.clipboard()).includes('..###..'));
  await user.press('Control+Shift+s', 'Control+a');
  await user.page.keyboard.type('Old é ');
  if (!IS_FIREFOX) {
    const devtools = await user.page.createCDPSession();
    await devtools.send('Input.imeSetComposition', {text: 'gang', selectionStart: 4, selectionEnd: 4});
  }
  await user.page.keyboard.sendCharacter('港');
  await user.page.evaluate(() => navigator.clipboard.writeText('口x'));
  await user.press('Control+v', 'Backspace');
  assert.equal((await user.download('Enter')).name, 'Old é 港口.json');
});

chromiumTest('Alt stands for the Ctrl that the browser keeps, and F11 presents', async (profile) => {
  const user = await (await profile()).tab();
  await user.press('Alt+n', 'Control+a', '9', 'Enter');
  await user.titled('untitled');
  assert.equal((await user.saved('Enter')).map[0].length, 9);
  await user.openYard(yard());
  const fullScreen = () => user.page.evaluate(() => document.fullscreenElement !== null);
  await user.press('F11');
  await until('full screen', fullScreen);
  const presented = await user.count(THEME.panel);
  await user.page.evaluate(() => document.exitFullscreen());
  await until('the panels are back', async () => await user.count(THEME.panel) > presented);
});
