const assert = require('node:assert/strict');
const {ADDRESS, THEME, pageTest, until, yard} = require('./visitor.js');

pageTest('a link shows a fresh profile the same step of the same search', async (profile) => {
  const teacher = await (await profile()).tab();
  const level = yard(20, 12, {name: 'Lesson 港'});
  level.routes.push({name: 'back', unit: 'scout', start: [15, 2], goal: [2, 9]});
  await teacher.openYard(level);
  await teacher.stroke([8, 0], [8, 8]);
  await teacher.press('PageDown', 'n', 'Home', ...Array(9).fill('ArrowRight'));
  const link = await teacher.copyLink();
  assert.equal(teacher.page.url(), link);

  const pupil = await (await profile()).tab(link);
  await pupil.titled('Lesson 港.json');
  assert.ok(await pupil.count(THEME.closed) > 1000);
  assert.ok(await pupil.search() === await teacher.search());
  await pupil.press('ArrowRight');
  assert.ok(await pupil.search() !== await teacher.search());
  assert.deepEqual(await pupil.saved('Enter'), await teacher.saved());

  await teacher.stroke([3, 3]);
  assert.equal(teacher.page.url(), ADDRESS);
});

pageTest('a link never replaces unsaved work, and a bad one says why', async (profile) => {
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
  await user.hears(/Recover unsaved work/);
  await user.press('Enter');
  assert.equal((await user.saved()).map[5].indexOf('#'), 2);
});

pageTest('text from a link or a file stays text', async (profile) => {
  const name = '<img src=x onerror=alert(1)> %s%n';
  const first = await (await profile()).tab();
  await first.openYard(yard(20, 12, {name}));
  const second = await (await profile()).tab(await first.copyLink());
  await second.titled(`${name}.json`);
  await second.drop({[`${name}.json`]: '{'});
  await until('the name is told', async () => (await second.told()).includes(name));
  assert.equal(await second.page.locator('img').count(), 0);
});
