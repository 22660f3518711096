const assert = require('node:assert/strict');
const {THEME, chromiumTest, pageTest, until, yard} = require('./visitor.js');

pageTest('exports are downloads', async (profile) => {
  const user = await (await profile({viewport: {width: 800, height: 500}})).tab();
  await user.openYard(yard(5, 4));
  const picture = await user.download('Control+p', 'Enter', 'Enter');
  assert.deepEqual([picture.name, picture.bytes.toString('latin1', 1, 4)], ['yard.png', 'PNG']);
  for (const [name, start] of [['a.gif', 'GIF89a'], ['a.svg', '<'], ['a.map', 'type octile'], ['a.tmx', '<?xml']]) {
    // A format that holds less than the level leaves a warning.
    await user.press('Escape');
    const file = await user.savedAs(name);
    assert.deepEqual([file.name, file.bytes.toString('latin1', 0, start.length)], [name, start]);
  }
});

chromiumTest('a bad or oversized map is refused, and the page lives on', async (profile) => {
  const user = await (await profile()).tab();
  await user.openYard();
  await user.drop({'bad.json': '{'});
  await user.hears(/Cannot open the file\nbad\.json/);
  await user.drop({'vast.json': yard(4200, 4000)});
  await user.hears(/4200 × 4000.*4096 × 4096/);
  await user.press('Enter', 'Alt+n', 'Control+a', ...'5000', 'Enter');
  await user.hears(/from 1 to 4096/);
  await user.press('Escape', 'Escape');
  await user.page.evaluate(() => navigator.clipboard.writeText(`${'0'.repeat(4300)}\n`.repeat(4000)));
  await user.press('Control+v');
  await user.hears(/Open the pasted map/);
  await user.press('Enter');
  await user.hears(/4300 × 4000.*4096 × 4096/);
  await user.press('Enter');
  await user.stroke([5, 5]);
  assert.equal((await user.saved()).map[5].indexOf('#'), 5);
});

pageTest('a flow field is drawn', async (profile) => {
  const user = await (await profile()).tab();
  await user.openYard();
  const floor = await user.count(THEME.floor);
  await user.press('9');
  await until('the floor is shaded', async () => await user.count(THEME.floor) < floor / 2);
});

pageTest('long work is sliced between frames, and its result arrives', async (profile) => {
  const user = await (await profile()).tab();
  const level = yard(1024, 1024);
  level.map[1000] = '#'.repeat(1024);
  await user.page.evaluate(() => {
    window.busyFrames = 0;
    const count = () => {
      window.busyFrames += document.title.startsWith('wide') && document.querySelector('canvas').ariaBusy === 'true';
      requestAnimationFrame(count);
    };
    count();
  });
  await user.drop({'wide.json': level});
  await user.titled('wide.json');
  await user.settled();
  assert.ok(await user.page.evaluate(() => window.busyFrames) >= 4);
  assert.ok(await user.count(THEME.closed) > 100000);
  assert.equal((await user.saved()).map[1000][5], '#');
});
