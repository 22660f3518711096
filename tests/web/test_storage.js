// One tab and the browser's storage: reloading, failures, and what release 0.2.0 stored.
const assert = require('node:assert/strict');
const fs = require('node:fs');
const {ROOT, THEME, chromiumTest, pageTest, until, withHost, yard} = require('./visitor.js');

async function assertRecovered(user, row) {
  await user.titled('yard.json*');
  assert.equal((await user.saved()).map[5].slice(0, row.length), row);
}

async function assertWarnsOnLeaving(user) {
  const asked = new Promise((resolve) => user.page.once('dialog', resolve));
  await user.page.evaluate(() => void setTimeout(() => location.reload()));
  assert.equal((await asked).type(), 'beforeunload');
  await (await asked).dismiss();
}

// From now on the database takes no write, and confirms none.
const stallDatabase = (user) => user.page.evaluate(() => {
  IDBDatabase.prototype.transaction = () => ({objectStore: () => ({put() {}, delete() {}}), commit() {}});
});

pageTest('the very last stroke survives a reload, and saved work comes back as saved', async (profile) => {
  const user = await (await profile()).tab();
  user.page.on('dialog', () => assert.fail('there is no need to warn'));
  await user.openYard();
  await user.stroke([2, 5]);
  await user.stroke([4, 5]);
  await user.reload();
  await assertRecovered(user, '..#.#.');
  await user.reload();
  await user.titled('yard.json');
  assert.match((await user.rows())[5], /^\.\.#\.#\./);
});

pageTest('work and saves that the database never got survive too', async (profile) => {
  const user = await (await profile()).tab();
  await user.openYard();
  await stallDatabase(user);
  await user.stroke([3, 5]);
  await user.reload();
  await stallDatabase(user);
  await assertRecovered(user, '...#.');
  await user.reload();
  await user.titled('yard.json');
  assert.equal((await user.rows())[5].indexOf('#'), 3);
});

pageTest('a reload during a generator’s preview gives back the work under it', async (profile) => {
  const user = await (await profile()).tab();
  await user.openYard();
  await user.stroke([2, 5]);
  await user.stroke([4, 5]);
  const rows = await user.rows();
  const floor = await user.count(THEME.floor);
  await user.press('Alt+g', 'Enter');
  await until('a maze shows', async () => await user.count(THEME.floor) < 0.9 * floor);
  await user.reload();
  assert.deepEqual(await user.rows(), rows);
});

pageTest('going back to the page gives the tab’s latest work', (profile) => withHost(async (host) => {
  const user = await (await profile()).tab(host);
  await user.openYard();
  await user.stroke([2, 5]);
  await user.page.goto(`${host}/blank`);
  await user.go(host);
  await user.stroke([4, 5]);
  await user.page.evaluate(() => void Object.assign(window, {isLater: true}).history.go(-2));
  // The browser may first show the earlier page from its cache. Neither answers while it loads.
  await until('the page is back', () => user.page.evaluate(
      () => !window.isLater && document.querySelector('#message')?.hidden && /Recovered/.test(document.querySelector('#spoken').textContent)).catch(() => false));
  await assertRecovered(user, '..#.#.');
}));

pageTest('a sample with another algorithm is unsaved, and keeps its name', async (profile) => {
  const user = await (await profile()).tab();
  await user.press('n');
  await user.titled('harbour.json*');
  await user.reload();
  await user.titled('harbour.json*');
  assert.equal((await user.saved('Enter')).routes[0].search.algorithm, 'dijkstra');
});

chromiumTest('work survives a crash', (profile) => withHost(async (host) => {
  const {tab} = await profile();
  const user = await tab(host);
  await user.openYard();
  await user.stroke([2, 5]);
  await user.stored('/recovery', '..#..');
  const crashed = new Promise((resolve) => user.page.once('error', resolve));
  (await user.page.createCDPSession()).send('Page.crash').catch(() => {});
  await crashed;
  const next = await tab(host);
  await next.hears(/Recover unsaved work\nyard\.json$/);
  await next.press('Enter');
  await assertRecovered(next, '..#.');
}));

chromiumTest('old files make room, but not the map that left-over work needs', (profile) => withHost(async (host) => {
  const {tab} = await profile();
  const first = await tab(host);
  await first.drop({'old.json': yard(20, 12, {name: 'an old level'})});
  await first.stored('/opened', 'an old level');
  await first.drop({'maze.txt': 'S.#\n..G\n'});
  await first.titled('maze.txt');
  await first.press('n');
  await first.stored('/recovery', 'dijkstra');
  await first.page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(64 << 20).fill(120)], 'large.bin'));
    dispatchEvent(new DragEvent('drop', {dataTransfer}));
  });
  await first.hears(/Save the level/);
  await first.stored('/opened', 'xxxx');
  await first.leave();
  const second = await tab(host);
  await second.hears(/Recover unsaved work\nmaze\.txt$/);
  await second.press('Enter');
  assert.deepEqual(await second.rows(), ['..#', '...']);
  await until('the old level is gone', async () => !await second.isStored('/opened', 'an old level'));
}));

pageTest('refused storage is told, with a warning before leaving', async (profile) => {
  const prepare = () => {
    for (const name of ['indexedDB', 'localStorage', 'sessionStorage']) {
      Object.defineProperty(window, name, {get() { throw new DOMException('', 'SecurityError'); }});
    }
  };
  const user = await (await profile({prepare})).tab();
  await user.hears(/storage is refused/);
  await user.press('Enter');
  await user.openYard();
  await user.stroke([2, 5]);
  await assertWarnsOnLeaving(user);
});

chromiumTest('so is full storage', (profile) => withHost(async (origin) => {
  const user = await (await profile()).tab(origin);
  const devtools = await user.page.createCDPSession();
  await devtools.send('Storage.overrideQuotaForOrigin', {origin, quotaSize: 1});
  await user.openYard();
  await user.stroke([2, 5]);
  await user.hears(/storage is full/);
  await assertWarnsOnLeaving(user);
}));

// Release 0.2.0 wrote this in three tabs. One saved yard.json and chose a brush of size 2. One left
// a route on yard.tmx unsaved. One painted on the sample, and only its journal has that.
pageTest('what release 0.2.0 stored opens whole', (profile) => withHost(async (host) => {
  const released = JSON.parse(fs.readFileSync(`${ROOT}/tests/released/0.2.0/page-storage.json`));
  const {blankTab, tab} = await profile();
  const user = await blankTab();
  await user.page.goto(`${host}/blank`);
  await user.page.evaluate(({files, local, session}) => new Promise((resolve) => {
    Object.assign(localStorage, local);
    Object.assign(sessionStorage, session);
    const opening = indexedDB.open('footpath', 1);
    opening.onsuccess = () => resolve(opening.result.close());
    opening.onupgradeneeded = () => {
      const store = opening.result.createObjectStore('files', {keyPath: 'path'});
      // Before the journal, whatever this machine's clock says.
      const time = Date.now() - 60000;
      files.forEach(({path, latin1}) => store.put({path, bytes: Uint8Array.from(latin1, (c) => c.charCodeAt(0)), time}));
    };
  }), released);
  await user.go(host);
  await user.hears(/Recover unsaved work\nuntitled, yard\.tmx$/);
  await user.titled('yard.json');
  await user.press('Escape');
  assert.equal((await user.rows())[5].indexOf('#'), 2);
  await user.openYard();
  await user.stroke([9, 5]);
  assert.equal((await user.rows()).join('').match(/#/g).length, 4);

  const other = await tab(host);
  await other.hears(/untitled, yard\.tmx$/);
  await other.press('Enter');
  const journal = Object.entries(JSON.parse(Object.values(released.local)[0]));
  const painted = JSON.parse(journal.find(([path]) => path.endsWith('/level.json'))[1]);
  const {map, units, routes, terrain} = await other.saved('Enter');
  assert.deepEqual([map, units, routes, terrain], [painted.map, painted.units, painted.routes, painted.terrain]);
  await other.listLeftovers(/work\nyard\.tmx$/);
  await other.press('Enter');
  await other.titled('yard.tmx*');
  assert.deepEqual(await other.rows(), ['..#.', '....']);
  await until('the art shows', async () => await other.count('#20c040') > 2000);
  const linked = await other.saved('Enter');
  assert.deepEqual([linked.source.file, linked.routes.length], ['yard.tmx', 1]);
  await other.listLeftovers(/No unsaved work/);
}));
