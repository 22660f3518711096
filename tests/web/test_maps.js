// Maps of several files, and levels that are linked to them.
const assert = require('node:assert/strict');
const fs = require('node:fs');
const {ROOT, THEME, pageTest, until} = require('./visitor.js');

const GRASS = '#20c040';
const channel = (color, i) => parseInt(color.slice(i, i + 2), 16);
const BANNER = `#${Buffer.from([1, 3, 5].map(
    (i) => (196 * channel(THEME.panel, i) + 60 * channel(THEME.bad, i)) >> 8)).toString('hex')}`;

const tiled = (cells, width = 4) => `<map orientation="orthogonal" width="${width}" height="2" tilewidth="8" tileheight="8">
  <tileset firstgid="1" source="../sets/ground.tsx"/><tileset firstgid="3" source="C:/sets/spare.tsx"/>
  <layer name="ground" width="${width}" height="2"><data encoding="csv">${cells}${',1'.repeat(width)}</data></layer></map>`;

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
const SAVED_SOURCE = {...LEVEL.source, origin: [0, 0]};

const only = (...names) => Object.fromEntries(names.map((name) => [name, FILES[name]]));
const showsArt = (user) => until('the art shows', async () => await user.count(GRASS) > 2000);

const hasRow = (user, row) => until(`the map has ${row}`, async () => (await user.rows()).includes(row));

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

pageTest('a map is saved linked by its name, or else with its cells', async (profile) => {
  const user = await (await profile()).tab();
  await user.drop(FILES);
  await user.titled('yard.tmx');
  assert.equal((await user.saved('Enter')).source.file, 'yard.tmx');
  await user.hears(/needs its map, yard\.tmx/);
  const copy = await user.download('Control+Shift+s', 'Tab', 'ArrowRight', 'Enter', 'Shift+Tab', 'Enter');
  assert.deepEqual(JSON.parse(copy.bytes).map, ['..#.', '....']);
});

pageTest('a map that is dropped again keeps its legend, routes and tilesets', async (profile) => {
  const user = await (await profile()).tab();
  await user.drop(FILES);
  await user.titled('yard.tmx');
  await user.drop({'yard.tmx': tiled('2,1,2,1')});
  await hasRow(user, '#.#.');
  await user.titled('yard.tmx');

  // With the cell cursor: a start, and then in the Map tab a right click that makes walls floor.
  await user.press('s', 'k', 'Enter', 'b', 'Shift+W', ...Array(4).fill('ArrowLeft'), 'ArrowUp', 'Delete', 'Escape');
  assert.deepEqual(await user.rows(), ['....', '....']);
  await user.drop({'yard.tmx': tiled('2,2,1,2,1', 5)});
  await hasRow(user, '.....');
  await user.titled('yard.tmx*');
  await showsArt(user);
  const {source, routes} = await user.saved('Enter');
  assert.deepEqual([source.file, source.floor_tiles !== undefined, routes.length], ['yard.tmx', true, 1]);
});

pageTest('a map that was painted on and is dropped again asks first, and has its tilesets', async (profile) => {
  const user = await (await profile()).tab();
  await user.drop(FILES);
  await user.titled('yard.tmx');
  await user.press('k', 'ArrowDown', 'Enter', 'Escape');
  await user.titled('yard.tmx*');
  await user.drop({'yard.tmx': tiled('2,1,2,1')});
  await user.hears(/Reloading yard\.tmx replaces the changes/);
  await user.press('Enter');
  await hasRow(user, '#.#.');
});

pageTest('two tilesets of one name are refused', async (profile) => {
  const user = await (await profile()).tab();
  await user.drop({...FILES, 'yard.tmx': FILES['yard.tmx'].replace('spare.tsx', 'ground.tsx')});
  await user.hears(/Two files are named ground\.tsx/);
  await user.titled('harbour.json');
});

pageTest('a linked level follows its map, and keeps its source through a reload', async (profile) => {
  const user = await (await profile()).tab();
  await user.drop({...FILES, 'level.json': LEVEL});
  await user.titled('level.json');
  await user.drop({'yard.tmx': tiled('1,2,2,1')});
  await hasRow(user, '.##.');
  assert.deepEqual((await user.saved()).source, SAVED_SOURCE);
  await user.press('s', 'k', 'ArrowDown', 'Enter', 'Escape');
  await user.titled('level.json*');
  await user.stored('/opened', '1,2,2,1');
  await user.reload();
  await user.hears(/Recovered level\.json/);
  await showsArt(user);
  const saved = await user.saved();
  assert.deepEqual([saved.source, saved.routes[0].start[1]], [SAVED_SOURCE, 1]);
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
