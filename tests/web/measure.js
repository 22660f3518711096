// How long the page keeps the browser waiting while a 1024 x 1024 map with no path is opened,
// searched and explained, at 1400 x 900. See docs/browser.md.
const {Visitor, launch, yard} = require('./visitor.js');

const SECONDS = 6;

// A fifth of the cells are walls, and a wall across the map keeps the route from its goal.
function walledMap() {
  const level = yard(1024, 1024);
  let seed = 1;
  const isWall = () => (seed = seed * 48271 % 2147483647) % 5 === 0;
  level.map = level.map.map((row, y) => y === 1000 ? '#'.repeat(1024) :
      y < 3 || y > 1020 ? row : row.replace(/./g, () => isWall() ? '#' : '.'));
  return level;
}

function watchFrames(seconds) {
  return new Promise((resolve) => {
    const gaps = [];
    let last = performance.now();
    const end = last + 1000 * seconds;
    const next = () => {
      const now = performance.now();
      gaps.push(now - last);
      last = now;
      now < end ? requestAnimationFrame(next) : resolve(gaps);
    };
    // From the moment that the file is in the page, and before the editor has it.
    const {arrayBuffer} = File.prototype;
    File.prototype.arrayBuffer = async function() {
      const bytes = await arrayBuffer.call(this);
      last = performance.now();
      requestAnimationFrame(next);
      return bytes;
    };
  });
}

async function main() {
  const browser = await launch();
  for (let run = 0; run < 3; run++) {
    const user = await new Visitor(await browser.newPage({viewport: {width: 1400, height: 900}})).go();
    await user.press('Home');
    const watching = user.page.evaluate(watchFrames, SECONDS);
    await user.pick({'walled.json': walledMap()});
    const [opening, ...gaps] = await watching;
    console.log(`opening ${opening.toFixed(0)} ms, then ${gaps.length} frames, the longest ` +
                `${Math.max(...gaps).toFixed(0)} ms`);
    if (process.argv[2]) {
      await user.page.screenshot({path: process.argv[2]});
    }
    await user.page.close();
  }
  await browser.close();
}

main();
