// Phones and a tablet, with touch. These screens have no keys, so the controls are found by where
// the layout puts them: the column's rows, from the bottom, are the tabs, the tools and playback.
const assert = require('node:assert/strict');
const {THEME, chromiumTest, until, yard} = require('./visitor.js');

// Notes the size of every line of text that the page draws.
function noteTextSizes() {
  const {fillText} = CanvasRenderingContext2D.prototype;
  window.leastText = Infinity;
  CanvasRenderingContext2D.prototype.fillText = function(...values) {
    window.leastText = Math.min(window.leastText, /([\d.]+)px/.exec(this.font)[1] / devicePixelRatio);
    fillText.apply(this, values);
  };
}

async function visit(profile, width, height, deviceScaleFactor) {
  const viewport = {width, height, deviceScaleFactor, hasTouch: true, isMobile: true};
  const user = await (await profile({viewport, prepare: noteTextSizes})).tab();
  const devtools = await user.page.createCDPSession();
  // Each moment is a list of the fingers that are down. The times are given, since a busy machine
  // would make a tap into a long press.
  let timestamp = Date.now() / 1000;
  const touch = async (moments, seconds = 0.05) => {
    timestamp += 1;
    for (const [i, places] of [...moments, []].entries()) {
      const type = places.length === 0 ? 'touchEnd' : places.length > (moments[i - 1]?.length ?? 0) ? 'touchStart' : 'touchMove';
      timestamp += seconds;
      await devtools.send('Input.dispatchTouchEvent', {type, timestamp, touchPoints: places.map(([x, y], id) => ({x, y, id}))});
    }
    await user.frame();
  };
  const columnWidth = width > height ? 372 : width;
  const left = width - columnWidth;
  return {
    user, touch, left,
    tap: (...place) => touch([[place]]),
    tab: (index) => [left + columnWidth * (index + 0.5) / 3, height - 24],
    play: [left + 116, height - 118],
  };
}

async function assertSuitsFingers(user, what) {
  await user.settled();
  const [text, target] = await user.page.$eval('canvas', (canvas) => [window.leastText, +canvas.dataset.leastTarget]);
  assert.ok(text >= 12 && text < 14, `${what} has text of ${text}`);
  assert.ok(target >= 40 && target < 50, `${what} has a target of ${target}`);
}

for (const [width, height, ratio] of [[390, 844, 3], [844, 390, 2], [1024, 768, 1]]) {
  chromiumTest(`fingers paint, move the goal and play at ${width}×${height}`, async (profile) => {
    const {user, touch, tap, tab, play, left} = await visit(profile, width, height, ratio);
    assert.equal(await user.page.$eval('canvas', (canvas) => canvas.width), width * ratio);
    await assertSuitsFingers(user, 'the first screen');
    for (const index of [0, 2]) {
      const before = await user.count(THEME.control);
      await tap(...tab(index));
      assert.notEqual(await user.count(THEME.control), before);
      await assertSuitsFingers(user, `sheet ${index}`);
    }
    await tap(...tab(2));

    await user.openYard(yard(14, 10));
    assert.ok(user.map.width > 0.85 * (left || width));
    await touch([[user.cell(6, 0)], [user.cell(6, 3)], [user.cell(6, 6)]]);
    await tap(...user.cell(3, 8));
    await touch([[user.cell(12, 8)], [user.cell(12, 5)], [user.cell(11, 2)]]);
    const closed = await user.count(THEME.closed);
    await tap(...play);
    await until('the search plays', async () => await user.count(THEME.closed) > closed + 100);
    await assertSuitsFingers(user, 'the search');
    const {map, routes} = await user.saved();
    assert.equal(map.map((row) => row[6]).join(''), '#######...');
    assert.deepEqual([map[8], routes[0].goal], ['...#..........', [11, 2]]);
  });
}

chromiumTest('a late pinch, a long press and a swipe edit nothing, and a field takes the keyboard', async (profile) => {
  const {user, touch, tap} = await visit(profile, 390, 844, 1);
  await user.openYard(yard(14, 10));
  const popups = await user.count(THEME.popup);
  await touch([[user.cell(1, 1)]], 0.6);
  assert.ok(await user.count(THEME.popup) > popups + 5000);
  await touch([[user.cell(8, 4)]], 0.6);
  await touch([[user.cell(3, 5)], [user.cell(5, 5)], [user.cell(5, 5), user.cell(12, 5)],
               [user.cell(5, 5), user.cell(9, 5)]], 0.3);
  assert.ok((await user.boxOf(THEME.floor)).width < 0.7 * user.map.width);
  await user.titled('yard.json');

  const typing = () => user.page.evaluate(() => document.activeElement.id === 'keys' && !document.activeElement.readOnly);
  await tap(22, 22);
  await touch([[[60, 190]], [[60, 130]], [[60, 70]]]);
  assert.equal(await typing(), false);
  await tap(60, 70);
  assert.equal(await typing(), true);
  await user.page.keyboard.sendCharacter('9');
  await user.press('Enter');
  await user.titled('untitled');
  assert.equal((await user.rows())[0].length, 9);
});
