const assert = require('node:assert/strict');
const {deflateSync, inflateSync} = require('node:zlib');
const {ADDRESS, THEME, chromiumTest, pageTest, until, yard} = require('./visitor.js');

const linkOf = (view, level) => `${ADDRESS}#level=1.${
  deflateSync(`${JSON.stringify(view)}\n${JSON.stringify(level)}`).toString('base64url')}`;

function contentOf(link) {
  const text = inflateSync(Buffer.from(link.split('#level=1.')[1], 'base64url')).toString();
  const line = text.indexOf('\n');
  return {view: JSON.parse(text.slice(0, line)), level: JSON.parse(text.slice(line))};
}

pageTest('a link shows a fresh profile the same step of the same search', async (profile) => {
  const teacher = await (await profile()).tab();
  const level = yard(20, 12, {name: 'Lesson 港'});
  level.routes.push({name: 'back', unit: 'scout', start: [15, 2], goal: [2, 9]});
  await teacher.openYard(level);
  await teacher.stroke([8, 0], [8, 8]);
  await teacher.press('PageDown', 'n', 'Home', ...Array(9).fill('ArrowRight'));
  const link = await teacher.copyLink();
  assert.equal(await teacher.page.evaluate(() => location.href), link);

  const pupil = await (await profile()).tab(link);
  await pupil.titled('Lesson 港.json');
  assert.ok(await pupil.count(THEME.closed) > 1000);
  assert.ok(await pupil.search() === await teacher.search());
  await pupil.press('ArrowRight');
  assert.ok(await pupil.search() !== await teacher.search());
  assert.deepEqual(await pupil.saved('Enter'), await teacher.saved());

  await teacher.stroke([3, 3]);
  assert.equal(await teacher.page.evaluate(() => location.href), ADDRESS);
});

pageTest('a link keeps its step while its search is being prepared', async (profile) => {
  const level = yard(200, 120);
  level.map = level.map.map((row, y) => y < 110 ? `${row.slice(0, 100)}#${row.slice(101)}` : row);
  const teacher = await (await profile()).tab();
  await teacher.openYard(level);
  await teacher.press('Shift+P');
  await teacher.settled();
  await teacher.press('Home', ...Array(12).fill('ArrowRight'));
  const link = await teacher.copyLink();
  assert.deepEqual([contentOf(link).view.step, contentOf(link).view.searches[0].prepared], [12, true]);
  const pupil = await (await profile()).tab(link);
  await pupil.settled();
  assert.ok(await pupil.search() === await teacher.search());
  assert.equal(await pupil.copyLink(), link);
});

chromiumTest('a link never replaces unsaved work, and a bad one says why', async (profile) => {
  const {tab} = await profile();
  const user = await tab();
  const link = await user.copyLink();
  await user.openYard();
  await user.stroke([2, 5]);
  const bad = [[link.slice(0, -30), /cut short/], [link.replace('=1.', '=7.'), /version 7/],
               [link.replace(/(=1\..{40})./, '$1%20'), /damaged/], [link + 'A'.repeat(1e6), /too large/]];
  for (const [address, cause] of [...bad, [link, /Save the level\?/]]) {
    await user.page.evaluate((to) => location.assign(to), address);
    await user.hears(cause);
    await user.press('Escape');
  }
  await user.titled('yard.json*');

  await user.page.goto('about:blank');
  await user.go(link);
  await user.hears(/Save the level\?/);
  await user.press('Escape');

  // The link that is copied from unsaved work stays in the address.
  await user.page.evaluate(() => navigator.clipboard.writeText(''));
  await user.copyLink();
  await user.reload();
  await user.hears(/Recovered yard\.json/);
  assert.equal((await user.saved()).map[5].indexOf('#'), 2);
});

pageTest('links have the form that the manual gives', async (profile) => {
  const search = {algorithm: 'dijkstra', heuristic: 'manhattan', weight: 1, ties: 'oldest'};
  const view = {route: 0, step: 7, searches: [search, {...search, algorithm: 'astar', weight: 1.5}]};
  const user = await (await profile()).tab(linkOf(view, yard()));
  await user.titled('link.json');
  await user.settled();
  const copied = contentOf(await user.copyLink());
  assert.deepEqual([copied.view, copied.level.map], [view, yard().map]);
});

chromiumTest('a link is refused for what it holds, and the page lives on', async (profile) => {
  const user = await (await profile()).tab(`${ADDRESS}#chapter-2`);
  await user.hears(/not a link to a level/);
  const bad = [[{route: 3}, yard(), /route/], [{}, {footpath: 1, map: ['..', '.']}, /row/],
               [{}, {footpath: 2, source: {file: '/data/levels/gates.json'}}, /"source"/],
               [{}, yard(4200, 4000), /4096 × 4096/], [{}, {notes: ' '.repeat(33 << 20)}, /32 MiB/]];
  for (const [view, level, cause] of bad) {
    await user.press('Escape');
    await user.page.evaluate((to) => location.assign(to), linkOf(view, level));
    await user.hears(cause);
  }
  await user.page.evaluate((to) => location.assign(to), linkOf({step: 2e9}, yard()));
  await user.titled('link.json');
  await user.settled();
  assert.ok(await user.count(THEME.closed) > 1000);
});

pageTest('a link that cannot be made or copied says so', async (profile) => {
  const user = await (await profile()).tab();
  await user.page.evaluate(() => {
    navigator.clipboard.writeText = () => Promise.reject(new DOMException('', 'NotAllowedError'));
    document.execCommand = () => false;
  });
  await user.press('Alt+l');
  await user.hears(/The link is in the address bar/);
  assert.match(await user.page.evaluate(() => location.href), /#level=1\./);
  let seed = 1;
  const noise = Array.from({length: 200000}, () => (seed = seed * 48271 % 2147483647).toString(36)).join('');
  await user.openYard(yard(20, 12, {footpath: 3, user: {noise}}));
  await user.press('Alt+l');
  await user.hears(/too large for a link/);
});

pageTest('text from a link or a file stays text', async (profile) => {
  const name = '<img src=x onerror=alert(1)> %s%n';
  const first = await (await profile()).tab();
  await first.openYard(yard(20, 12, {name}));
  const second = await (await profile()).tab(await first.copyLink());
  await second.titled(`${name}.json`);
  await second.drop({[`${name}.json`]: '{'});
  await until('the name is told', async () => (await second.told()).includes(name));
  assert.equal(await second.page.$('img'), null);
});
