// Maps of several files, and levels that are linked to them.
const assert = require('node:assert/strict');
const fs = require('node:fs');
const {ROOT, THEME, pageTest, until} = require('./visitor.js');

const GRASS = '#20c040';
const channel = (color, i) => parseInt(color.slice(i, i + 2), 16);
const BANNER = `#${Buffer.from([1, 3, 5].map(
    (i) => (196 * channel(THEME.panel, i) + 60 * channel(THEME.bad, i)) >> 8)).toString('hex')}`;

const tiled = (cells) => `<map orientation="orthogonal" width="4" height="2" tilewidth="8" tileheight="8">
  <tileset firstgid="1" source="../sets/ground.tsx"/><tileset firstgid="3" source="C:/sets/spare.tsx"/>
  <layer name="ground" width="4" height="2"><data encoding="csv">${cells},1,1,1,1</data></layer></map>`;

const FILES = {
  'tiles.png': fs.readFileSync(`${ROOT}/tests/web/tiles.png`),
  'ground.tsx': `<tileset name="ground" tilewidth="8" tileheight="8" tilecount="2" columns="2">
    <image source="..\\art\\tiles.png" width="16" height="8"/>
    <tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile>
    </tileset>`,
  'spare.tsx': '<tileset name="spare" tilewidth="8" tileheight="8" tilecount="0" columns="0"/>',
  'yard.tmx': tiled('1,1,2,1'),
};
const LEVEL = {footpath: 2, source: {file: '../../maps/yard.tmx'}, routes: [{start: [0, 0], goal: [3, 0]}]};

const only = (...names) => Object.fromEntries(names.map((name) => [name, FILES[name]]));
const showsArt = (user) => until('the art shows', async () => await user.count(GRASS) > 2000);

async function hasRow(user, row) {
  await until(`${row} is copied`, async () => {
    await user.press('Control+c');
    return (await user.clipboard()).includes(row);
  });
}

pageTest('a map is picked with its tilesets and image, and shows its art', async (profile) => {
  const user = await (await profile()).tab();
  await user.pick(FILES);
  await user.titled('yard.tmx');
  await showsArt(user);
  await hasRow(user, '..#.');
  const pupil = await (await profile()).tab(await user.copyLink());
  await hasRow(pupil, '..#.');
});

pageTest('all that a map lacks is named, and can follow', async (profile) => {
  const user = await (await profile()).tab();
  await user.drop(only('yard.tmx'));
  await user.hears(/Missing: ground\.tsx, spare\.tsx$/);
  await user.drop(only('ground.tsx', 'spare.tsx'));
  await user.hears(/Missing: tiles\.png$/);
  await user.titled('yard.tmx');
  assert.equal(await user.count(GRASS), 0);
  await user.drop(only('tiles.png'));
  await showsArt(user);
  await hasRow(user, '..#.');

  // Another project's files may have the same names.
  await user.drop({'other.tmx': FILES['yard.tmx']});
  await user.hears(/Missing: ground\.tsx/);
});

pageTest('a map is saved with its cells, or linked by its name', async (profile) => {
  const user = await (await profile()).tab();
  await user.drop(FILES);
  await user.titled('yard.tmx');
  assert.deepEqual((await user.saved('Enter')).map, ['..#.', '....']);
  await user.drop(FILES);
  await user.titled('yard.tmx');
  assert.deepEqual((await user.saved('Tab', 'ArrowLeft', 'Enter', 'Shift+Tab', 'Enter')).source, {file: 'yard.tmx'});
  await user.hears(/needs its map, yard\.tmx/);
});

pageTest('a linked level follows its map, and keeps its source through a reload', async (profile) => {
  const user = await (await profile()).tab();
  await user.drop({...FILES, 'level.json': LEVEL});
  await user.titled('level.json');
  await user.drop({'yard.tmx': tiled('1,2,2,1')});
  await hasRow(user, '.##.');
  assert.deepEqual((await user.saved()).source, LEVEL.source);
  await user.press('s', 'k', 'ArrowDown', 'Enter', 'Escape');
  await user.titled('level.json*');
  await user.stored('/opened', '1,2,2,1');
  await user.reload();
  await user.hears(/unsaved changes to level\.json/);
  await user.press('Enter');
  await showsArt(user);
  const saved = await user.saved();
  assert.deepEqual([saved.source, saved.routes[0].start[1]], [LEVEL.source, 1]);
});

pageTest('“Find the map” takes it from the picker, under any name', async (profile) => {
  const user = await (await profile()).tab();
  const {'yard.tmx': map, ...rest} = FILES;
  for (const [name, file] of [['yard.tmx', LEVEL.source.file], ['renamed.tmx', 'renamed.tmx']]) {
    await user.drop({[`${name}.json`]: LEVEL});
    await user.titled(`${name}.json`);
    await user.press('Alt+l');
    await user.hears(/linked map has not been read/);
    await user.press('Enter');
    const {left, top, width, height} = await user.boxOf(BANNER);
    await user.pick({...rest, [name]: map}, () => user.page.mouse.click(left + width - 40, top + height / 2));
    await showsArt(user);
    assert.equal((await user.saved()).source.file, file);
  }
});
