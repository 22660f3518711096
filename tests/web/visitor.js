// Someone at the real page in Chromium. They find things by keys, by the theme's colours and by
// what the page says to a screen reader, so no test depends on the layout.
const assert = require('node:assert/strict');
const {execFileSync} = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const test = require('node:test');
const {pathToFileURL} = require('node:url');
const {chromium} = require('playwright-core');

const ROOT = path.join(__dirname, '../..');
const ADDRESS = pathToFileURL(process.env.PAGE).href;
const THEME = JSON.parse(fs.readFileSync(path.join(ROOT, 'assets/themes/dark.json')));

function launch() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync('which', ['chromium']).toString().trim(),
    args: ['--disable-gpu', '--disable-quic'],
    // In the C locale, Chromium calls a file "download" if its name is not ASCII.
    env: {...process.env, LC_ALL: 'C.UTF-8'},
  });
}

// An empty yard with one route, from the top left to the bottom right.
function yard(width = 20, height = 12, more = {}) {
  return {
    footpath: 1, grid: 'square', map: Array(height).fill('.'.repeat(width)),
    units: [{name: 'scout', shape: '1x1'}],
    routes: [{name: 'across', unit: 'scout', start: [1, 1], goal: [width - 2, height - 2]}],
    ...more,
  };
}

async function until(what, holds) {
  for (const deadline = Date.now() + +(process.env.PATIENCE_MS ?? 40000); !await holds();) {
    assert.ok(Date.now() < deadline, `never: ${typeof what === 'string' ? what : await what()}`);
    await new Promise((resume) => setTimeout(resume, 40));
  }
}

class Visitor {
  constructor(page) {
    this.page = page;
    // Playwright takes a while to begin catching pickers.
    page.on('filechooser', () => {});
  }

  async go(address = ADDRESS) {
    await this.page.goto(address);
    await this.started();
    return this;
  }

  async reload() {
    await this.page.reload();
    await this.started();
  }

  async started() {
    await this.page.locator('#message').waitFor({state: 'hidden'});
  }

  frame() {
    return this.page.evaluate(() => new Promise(
        (resume) => requestAnimationFrame(() => requestAnimationFrame(resume))));
  }

  // Until no search, explanation or job is under way.
  async settled() {
    await this.frame();
    await this.page.locator('canvas[aria-busy=false]').waitFor();
    await this.frame();
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.frame();
    }
  }

  told() {
    return this.page.locator('#spoken').textContent();
  }

  hears(pattern) {
    return until(async () => `${pattern} in "${await this.told()}"`,
                 async () => pattern.test(await this.told()));
  }

  titled(title) {
    return until(async () => `${title} for ${await this.page.title()}`,
                 async () => await this.page.title() === `${title} - Footpath`);
  }

  // `files` maps names to text, bytes or a level.
  static contents(files) {
    return Object.entries(files).map(([name, data]) => ({
      name, mimeType: 'application/octet-stream',
      buffer: Buffer.from(typeof data === 'string' || Buffer.isBuffer(data) ? data : JSON.stringify(data)),
    }));
  }

  async pick(files, ask = () => this.press('Control+o')) {
    const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), ask()]);
    await chooser.setFiles(Visitor.contents(files));
  }

  drop(files) {
    return this.page.evaluate((list) => {
      const dataTransfer = new DataTransfer();
      for (const [name, bytes] of list) {
        dataTransfer.items.add(new File([Uint8Array.from(atob(bytes), (c) => c.charCodeAt(0))], name));
      }
      document.body.dispatchEvent(new DragEvent('drop', {dataTransfer, bubbles: true, cancelable: true}));
    }, Visitor.contents(files).map(({name, buffer}) => [name, buffer.toString('base64')]));
  }

  // Opens a yard, and notes where its cells are.
  async openYard(level = yard()) {
    await this.drop({'yard.json': level});
    await this.titled('yard.json');
    await this.press('Home');
    this.map = {...await this.boxOf(THEME.floor), columns: level.map[0].length, rows: level.map.length};
  }

  cell(x, y) {
    const {left, top, width, height, columns, rows} = this.map;
    return [left + (x + 0.5) * width / columns, top + (y + 0.5) * height / rows];
  }

  async stroke(from, to = from) {
    await this.page.mouse.move(...this.cell(...from));
    await this.page.mouse.down();
    await this.page.mouse.move(...this.cell(...to), {steps: 3});
    await this.page.mouse.up();
    await this.page.mouse.move(1, 1);
    await this.frame();
  }

  async download(...keys) {
    const [file] = await Promise.all([this.page.waitForEvent('download'), this.press(...keys)]);
    return {name: file.suggestedFilename(), bytes: fs.readFileSync(await file.path())};
  }

  async saved(...keys) {
    return JSON.parse((await this.download('Control+s', ...keys)).bytes);
  }

  async savedAs(name) {
    await this.press('Control+Shift+s', 'Control+a');
    await this.page.keyboard.insertText(name);
    return this.download('Enter');
  }

  // Until the browser's database has a file in this folder with this text in it.
  stored(folder, text) {
    return until(`${text} is stored`, () => this.page.evaluate(async ([start, part]) => {
      const database = await resultOf(indexedDB.open('footpath'));
      const files = await resultOf(database.transaction('files').objectStore('files').getAll());
      return files.some(({path, bytes}) => path.startsWith(start) && new TextDecoder().decode(bytes).includes(part));
    }, [folder, text]));
  }

  clipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  async copyLink() {
    await this.press('Alt+l');
    await until('the link is copied', async () => (await this.clipboard()).includes('#level=1.'));
    return this.clipboard();
  }

  // How many pixels of a colour each column and each row has.
  async tally(color) {
    await this.frame();
    return this.page.evaluate((hex) => {
      const canvas = document.querySelector('canvas');
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
      copy.drawImage(canvas, 0, 0);
      const pixels = new Uint32Array(copy.getImageData(0, 0, canvas.width, canvas.height).data.buffer);
      const wanted = parseInt(`ff${hex.slice(5)}${hex.slice(3, 5)}${hex.slice(1, 3)}`, 16);
      const columns = Array(canvas.width).fill(0);
      const rows = Array(canvas.height).fill(0);
      for (let i = pixels.indexOf(wanted); i >= 0; i = pixels.indexOf(wanted, i + 1)) {
        columns[i % canvas.width]++;
        rows[Math.floor(i / canvas.width)]++;
      }
      return {columns, rows, ratio: devicePixelRatio};
    }, color);
  }

  async count(color) {
    return (await this.tally(color)).rows.reduce((sum, each) => sum + each);
  }

  // In points, of the largest area of a colour; a swatch or a minimap is too small to count.
  async boxOf(color) {
    const {columns, rows, ratio} = await this.tally(color);
    const span = (counts) => {
      const least = Math.max(...counts) / 2;
      const first = counts.findIndex((each) => each > least);
      return [first / ratio, (counts.findLastIndex((each) => each > least) + 1 - first) / ratio];
    };
    const [[left, width], [top, height]] = [span(columns), span(rows)];
    return {left, top, width, height};
  }

  // Where the search's colours are.
  async search() {
    return JSON.stringify([await this.tally(THEME.closed), await this.tally(THEME.open)]);
  }
}

let browser;

// A test with `profile()`, which makes a fresh one whose `tab()` opens the page. It fails on any
// error or warning in the console, and on any request for something other than the page.
function pageTest(name, body) {
  if (browser === undefined) {
    browser = launch();
    test.after(async () => (await browser).close());
  }
  test(name, {timeout: 600000}, async () => {
    const problems = [];
    const contexts = [];
    const profile = async (options = {}) => {
      const context = await (await browser).newContext({
        viewport: {width: 1200, height: 760}, permissions: ['clipboard-read', 'clipboard-write'], ...options,
      });
      contexts.push(context);
      context.setDefaultTimeout(+(process.env.PATIENCE_MS ?? 40000));
      context.on('console', (line) => /error|warning/.test(line.type()) && problems.push(line.text()));
      context.on('weberror', (error) => problems.push(error.error().stack || `${error.error()}`));
      context.on('request', (request) => request.isNavigationRequest() || problems.push(request.url()));
      return {context, tab: async (address) => new Visitor(await context.newPage()).go(address)};
    };
    try {
      await body(profile);
    } catch (error) {
      for (const [i, page] of contexts.flatMap((context) => context.pages()).entries()) {
        const file = `${path.dirname(process.env.PAGE)}/failures/${name.replace(/\W+/g, '-')}-${i}.png`;
        await page.screenshot({path: file, timeout: 10000}).then(() => console.log(`See ${file}`), () => {});
      }
      throw error;
    } finally {
      await Promise.all(contexts.map((context) => context.close()));
      assert.deepEqual(problems, []);
    }
  });
}

module.exports = {ADDRESS, ROOT, THEME, Visitor, launch, pageTest, until, yard};
