const assert = require('node:assert/strict');
const fs = require('node:fs');
const {ROOT, THEME, pageTest, until, yard} = require('./visitor.js');

const TILED = {
  'tiles.png': fs.readFileSync(`${ROOT}/tests/web/tiles.png`),
  'ground.tsx': `<tileset name="ground" tilewidth="8" tileheight="8" tilecount="2" columns="2">
    <image source="..\\art\\tiles.png" width="16" height="8"/>
    <tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile>
    </tileset>`,
  'yard.tmx': `<map orientation="orthogonal" width="4" height="2" tilewidth="8" tileheight="8">
    <tileset firstgid="1" source="../sets/ground.tsx"/>
    <layer name="ground" width="4" height="2"><data encoding="csv">1,1,2,1,1,1,1,1</data></layer></map>`,
};

const only = (...names) => Object.fromEntries(names.map((name) => [name, TILED[name]]));

async function assertTiledWalls(user) {
  await user.titled('yard.tmx');
  assert.doesNotMatch(await user.told(), /Missing/);
  await user.press('Control+c');
  await until('its wall is copied', async () => /\.\.#\./.test(await user.clipboard()));
}

pageTest('a map is picked together with its tileset and image', async (profile) => {
  const user = await (await profile()).tab();
  await user.pick(TILED);
  await assertTiledWalls(user);
});

pageTest('what a dropped map lacks is named, and can follow', async (profile) => {
  const user = await (await profile()).tab();
  await user.drop(only('yard.tmx'));
  await user.hears(/Missing: ground\.tsx/);
  await user.drop(only('ground.tsx', 'tiles.png'));
  await assertTiledWalls(user);
});

pageTest('exports are downloads', async (profile) => {
  const user = await (await profile({viewport: {width: 800, height: 500}})).tab();
  await user.openYard(yard(5, 4));
  const picture = await user.download('Control+p', 'Enter');
  assert.deepEqual([picture.name, picture.bytes.toString('latin1', 1, 4)], ['yard.png', 'PNG']);
  for (const [name, start] of [['a.gif', 'GIF89a'], ['a.map', 'type octile'], ['a.tmx', '<?xml']]) {
    const file = await user.savedAs(name);
    assert.deepEqual([file.name, file.bytes.toString('latin1', 0, start.length)], [name, start]);
  }
});

pageTest('a bad or oversized map is refused, and the page lives on', async (profile) => {
  const user = await (await profile()).tab();
  await user.openYard();
  await user.drop({'bad.json': '{'});
  await user.hears(/Cannot open the file\nbad\.json/);
  await user.drop({'vast.json': yard(4200, 4000)});
  await user.hears(/4200 × 4000.*4096 × 4096/);
  await user.press('Enter', 'Alt+n', 'Control+a', ...'8192', 'Tab', ...'8192', 'Enter');
  await user.hears(/8192 × 8192 cells/);
  await user.press('Enter', 'Escape');
  await user.stroke([5, 5]);
  assert.equal((await user.saved()).map[5].indexOf('#'), 5);
});

pageTest('long work is sliced, and its result arrives', async (profile) => {
  const user = await (await profile()).tab();
  const level = yard(1024, 1024);
  level.map[1000] = '#'.repeat(1024);
  await user.drop({'wide.json': level});
  await user.titled('wide.json');
  await until('the map is flooded', async () => await user.count(THEME.closed) > 100000);
  await user.press('1');
  assert.equal((await user.saved()).map[1000][5], '#');
});
