const assert = require('node:assert/strict');
const fs = require('node:fs');
const http = require('node:http');
const {THEME, Visitor, pageTest} = require('./visitor.js');

async function assertRecovers(user, row) {
  await user.hears(/Recover unsaved work/);
  await user.press('Enter');
  await user.titled('yard.json*');
  assert.equal((await user.saved()).map[5].slice(0, row.length), row);
}

async function assertWarnsOnLeaving(user) {
  const [dialog] = await Promise.all(
      [user.page.waitForEvent('dialog'), user.page.evaluate(() => void setTimeout(() => location.reload()))]);
  assert.equal(dialog.type(), 'beforeunload');
  await dialog.dismiss();
}

// A static host that sends no header of its own, and is asked for nothing but the page.
async function withHost(body) {
  const asked = new Set();
  const server = http.createServer((request, response) => {
    asked.add(request.url);
    response.end(fs.readFileSync(process.env.PAGE));
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  try {
    await body(`http://127.0.0.1:${server.address().port}`);
    assert.deepEqual([...asked], ['/']);
  } finally {
    server.closeAllConnections();
    server.close();
  }
}

pageTest('the very last stroke survives a reload, and saved work is not offered again', async (profile) => {
  const user = await (await profile()).tab();
  user.page.on('dialog', () => assert.fail('there is no need to warn'));
  await user.openYard();
  await user.stroke([2, 5]);
  await user.stroke([4, 5]);
  await user.reload();
  await assertRecovers(user, '..#.#.');
  const walls = await user.count(THEME.wall);
  await user.reload();
  await user.titled('yard.json');
  assert.doesNotMatch(await user.told(), /Recover/);
  assert.ok(await user.count(THEME.wall) > 0.9 * walls);
});

pageTest('work that the database never got survives too', async (profile) => {
  const user = await (await profile()).tab();
  await user.openYard();
  await user.page.evaluate(() => {
    IDBDatabase.prototype.transaction = () => ({objectStore: () => ({put() {}, delete() {}})});
  });
  await user.stroke([3, 5]);
  await user.reload();
  await assertRecovers(user, '...#.');
});

pageTest('a closed tab’s work is offered, and an open tab’s is not', (profile) => withHost(async (host) => {
  const {tab} = await profile();
  const first = await tab(host);
  await first.openYard();
  await first.stroke([2, 5]);
  await first.stored('/state', '..#..');
  assert.doesNotMatch(await (await tab(host)).told(), /Recover/);
  await first.stroke([3, 5]);
  await Promise.all([first.page.waitForEvent('close'), first.page.close({runBeforeUnload: true})]);
  await assertRecovers(await tab(host), '..##.');
}));

pageTest('refused storage is told, with a warning before leaving', async (profile) => {
  const {context, tab} = await profile();
  await context.addInitScript(() => {
    for (const name of ['indexedDB', 'localStorage', 'sessionStorage']) {
      Object.defineProperty(window, name, {get() { throw new DOMException('', 'SecurityError'); }});
    }
  });
  const user = await tab();
  await user.hears(/storage is refused/);
  await user.press('Enter');
  await user.openYard();
  await user.stroke([2, 5]);
  await assertWarnsOnLeaving(user);
});

pageTest('so is full storage', (profile) => withHost(async (origin) => {
  const {context} = await profile();
  const user = new Visitor(await context.newPage());
  const devtools = await context.newCDPSession(user.page);
  await user.page.goto(origin);
  await user.started();
  await devtools.send('Storage.overrideQuotaForOrigin', {origin, quotaSize: 1});
  await user.openYard();
  await user.stroke([2, 5]);
  await user.hears(/storage is full/);
  await assertWarnsOnLeaving(user);
}));
