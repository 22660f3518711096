// Two tabs of one profile: each always gets its own work back, and never touches the other's. The
// faults here are races, so each case is tried ROUNDS times.
const assert = require('node:assert/strict');
const {IS_FIREFOX, pageTest, until, withHost, yard} = require('./visitor.js');

const ROUNDS = +(process.env.ROUNDS ?? (IS_FIREFOX ? 3 : 20));
const SMALL = {width: 640, height: 400};

// Paints a wall at the next free cell of a row, and notes the rows that the tab should now have.
async function paint(user, y) {
  const x = user.expected[y].indexOf('.', 3);
  await user.page.mouse.click(...user.cell(x, y));
  user.expected = user.expected.map((row, i) => i === y ? `${row.slice(0, x)}#${row.slice(x + 1)}` : row);
}

async function assertHasOwn(user, title) {
  await user.titled(title);
  assert.doesNotMatch(await user.told(), /Recover unsaved work/);
  assert.deepEqual(await user.rows(), user.expected);
}

// `play` gets two tabs, each with a yard open, and a function that opens another such tab.
function twoTabTest(name, play, {rounds = ROUNDS, prepare} = {}) {
  pageTest(name, (profile) => withHost(async (host) => {
    const shared = await profile({viewport: SMALL, prepare});
    const level = yard(ROUNDS + 6, 8);
    const open = async (file) => {
      const user = await shared.tab(host);
      await user.openYard(level, file);
      return Object.assign(user, {expected: level.map});
    };
    const tabs = [await open('first.json'), await open('second.json')];
    for (let round = 0; round < rounds; round++) {
      await play(...tabs, {...shared, open});
    }
  }));
}

// Leaves the work of a closed tab, and returns its rows.
async function leaveWork(open) {
  const closed = await open('closed.json');
  await paint(closed, 5);
  await closed.leave();
  return closed.expected;
}

async function reloadBoth(first, second) {
  await paint(first, 3);
  await paint(second, 4);
  await Promise.all([first.reload(), second.reload()]);
  await assertHasOwn(first, 'first.json*');
  await assertHasOwn(second, 'second.json*');
  await first.listLeftovers(/No unsaved work/);
}

twoTabTest('two tabs that reload at once each get their own work', reloadBoth);

twoTabTest('so they do without locks, as on a host with no HTTPS', reloadBoth,
           {rounds: 2, prepare: () => void delete Navigator.prototype.locks});

twoTabTest('two tabs that save under one name each get their own file', async (first, second) => {
  for (const [y, user] of [[3, first], [4, second]]) {
    // A new level has no folder, so both tabs save it at the same path.
    if (!(await user.page.title()).startsWith('harbour.json')) {
      await user.press('Alt+n', 'Enter');
      await user.titled('untitled');
      await user.savedAs('harbour.json');
      user.expected = await user.rows();
    }
    await paint(user, y);
    assert.deepEqual((await user.saved()).map, user.expected);
  }
  await first.reload();
  await assertHasOwn(first, 'harbour.json');
});

twoTabTest('a closed tab’s work never takes the place of a tab’s own, and Discard deletes no other',
           async (first, second, {open}) => {
  await paint(first, 3);
  const rows = await leaveWork(open);
  await first.reload();
  await assertHasOwn(first, 'first.json*');

  // Both tabs list it. The second recovers it, and then the first discards it.
  // A browser may report a tab closed before the tab has run its last handler.
  await until('the closed tab’s work is listed', async () => {
    await first.listLeftovers(/unsaved work/);
    return /work\nclosed\.json$/.test(await first.told());
  });
  await second.listLeftovers(/work\nclosed\.json$/);
  await second.press('Enter');
  await second.titled('closed.json*');
  await first.press('Delete', 'Enter');
  await first.hears(/Discarded/);
  second.expected = rows;
  await second.reload();
  await assertHasOwn(second, 'closed.json*');
  await first.listLeftovers(/No unsaved work/);
  await second.saved();
});

twoTabTest('a duplicated tab gets a copy, and the two then go their own ways', async (first, second, {visit}) => {
  await paint(first, 3);
  await first.page.evaluate(() => {
    // What a tab is told when its duplicate comes to the front.
    Object.defineProperty(document, 'hidden', {value: true, configurable: true});
    document.dispatchEvent(new Event('visibilitychange'));
    delete document.hidden;
  });
  // A window that a page opens gets a copy of its sessionStorage, as a duplicate does.
  const opened = new Promise((resolve) => first.page.once('popup', resolve));
  await first.page.evaluate(() => void open(location.href, '', 'popup'));
  const twin = Object.assign(await visit(await opened), {map: first.map, expected: first.expected});
  await twin.started();
  await assertHasOwn(twin, 'first.json*');
  await until('the twin has its size', () => twin.page.evaluate((width) => document.querySelector('canvas').width === width, SMALL.width));
  await paint(twin, 5);
  assert.deepEqual((await twin.saved()).map, twin.expected);
  await twin.leave();
  await first.reload();
  await assertHasOwn(first, 'first.json*');
  await second.listLeftovers(/No unsaved work/);
});
