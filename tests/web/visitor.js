// Someone at the real page, in the browser that TEST_BROWSER names: Chromium's headless shell, or
// firefox-esr. They find things by keys, by the theme's colours and by what the page says to a screen
// reader, so no test depends on the layout.
const assert = require('node:assert/strict');
const {execFileSync} = require('node:child_process');
const fs = require('node:fs');
const http = require('node:http');
const os = require('node:os');
const path = require('node:path');
const test = require('node:test');
const {pathToFileURL} = require('node:url');
const puppeteer = require('puppeteer-core');

const ROOT = path.join(__dirname, '../..');
const ADDRESS = pathToFileURL(process.env.PAGE).href;
const THEME = JSON.parse(fs.readFileSync(path.join(ROOT, 'assets/themes/dark.json')));
const BROWSER = process.env.TEST_BROWSER ?? 'chromium-headless-shell';
const IS_FIREFOX = BROWSER.includes('firefox');
const BROWSER_NAME = IS_FIREFOX ? 'Firefox' : 'Chromium';
const PATIENCE_MS = +(process.env.PATIENCE_MS ?? 60000);

// Neither browser can look up a host, so neither reaches the network.
function launch() {
  return puppeteer.launch({
    executablePath: execFileSync('which', [BROWSER]).toString().trim(),
    // In the C locale, Chromium calls a file "download" if its name is not ASCII.
    env: {...process.env, LC_ALL: 'C.UTF-8'},
    timeout: PATIENCE_MS,
    ...IS_FIREFOX ? {
      browser: 'firefox',
      extraPrefsFirefox: {
        'network.dns.disabled': true, 'network.proxy.type': 0, 'dom.events.testing.asyncClipboard': true,
        'browser.download.alwaysOpenPanel': false,
      },
    } : {
      headless: 'shell',
      pipe: true,
      args: ['--no-sandbox', '--disable-gpu', '--no-proxy-server',
             '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
    },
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
  for (const deadline = Date.now() + PATIENCE_MS; !await holds();) {
    assert.ok(Date.now() < deadline, `never: ${typeof what === 'string' ? what : await what()}`);
    await new Promise((resume) => setTimeout(resume, 20));
  }
}

class Visitor {
  // `folder` is for the files that they pick and download.
  constructor(page, folder) {
    this.page = page;
    this.folder = folder;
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
    await until('the page starts', () => this.page.evaluate(() => document.querySelector('#message')?.hidden));
  }

  frame() {
    return this.page.evaluate(() => new Promise(
        (resume) => requestAnimationFrame(() => requestAnimationFrame(resume))));
  }

  // Until no search, explanation or job is under way.
  async settled() {
    await this.frame();
    await until('all work ends', () => this.page.evaluate(() => document.querySelector('canvas[aria-busy=false]') !== null));
    await this.frame();
  }

  // Each is a key, or a chord such as 'Control+s'.
  async press(...chords) {
    for (const keys of chords.map((chord) => chord.split('+'))) {
      for (const key of keys) {
        await this.page.keyboard.down(key);
      }
      for (const key of keys.reverse()) {
        await this.page.keyboard.up(key);
      }
    }
  }

  told() {
    return this.page.evaluate(() => document.querySelector('#spoken').textContent);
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
      name,
      buffer: Buffer.from(typeof data === 'string' || Buffer.isBuffer(data) ? data : JSON.stringify(data)),
    }));
  }

  async pick(files, ask = () => this.press('Control+o')) {
    const folder = fs.mkdtempSync(`${this.folder}/picked-`);
    Visitor.contents(files).forEach(({name, buffer}) => fs.writeFileSync(`${folder}/${name}`, buffer));
    const [chooser] = await Promise.all([this.page.waitForFileChooser(), this.frame().then(ask)]);
    await chooser.accept(Object.keys(files).map((name) => `${folder}/${name}`));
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
  async openYard(level = yard(), name = 'yard.json') {
    await this.drop({[name]: level});
    await this.titled(name);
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
  }

  // The rows of the map, as Ctrl+C gives them. They bypass the clipboard, which all tabs share.
  async rows() {
    await this.page.evaluate(() => {
      window.copied = new Promise((resolve) => navigator.clipboard.writeText = async (text) => resolve(text));
    });
    await this.press('Control+c');
    const text = await this.page.evaluate(() => window.copied.finally(() => delete navigator.clipboard.writeText));
    return text.trim().split('\n');
  }

  async download(...keys) {
    const folder = `${this.folder}/downloads`;
    fs.readdirSync(folder).forEach((name) => fs.rmSync(`${folder}/${name}`));
    await this.press(...keys);
    // A browser writes to a temporary name, and may first reserve the true one with an empty file.
    let names;
    const isWhole = (name) => !/^\.|\.(crdownload|part)$/.test(name) &&
        fs.statSync(`${folder}/${name}`, {throwIfNoEntry: false})?.size > 0;
    await until('a download', () => (names = fs.readdirSync(folder)).length > 0 && names.every(isWhole));
    return {name: names[0], bytes: fs.readFileSync(`${folder}/${names[0]}`)};
  }

  async saved(...keys) {
    return JSON.parse((await this.download('Control+s', ...keys)).bytes);
  }

  async savedAs(name) {
    await this.press('Control+Shift+s', 'Control+a');
    await this.page.keyboard.type(name);
    return this.download('Enter');
  }

  // Whether the browser's database has a file in this folder with this text in it.
  isStored(folder, text) {
    return this.page.evaluate(async ([start, part]) => {
      const result = (request) => new Promise((resolve) => request.onsuccess = () => resolve(request.result));
      const database = await result(indexedDB.open('footpath'));
      const files = await result(database.transaction('files').objectStore('files').getAll());
      database.close();
      return files.some(({path, bytes}) => path.includes(start) && new TextDecoder().decode(bytes).includes(part));
    }, [folder, text]);
  }

  stored(folder, text) {
    return until(`${text} is stored`, () => this.isStored(folder, text));
  }

  // Closes the tab as a user does, so that the page sees its end.
  async leave() {
    await this.page.close({runBeforeUnload: true});
    await until('the tab closes', () => this.page.isClosed());
  }

  // File → Recover unsaved work.
  async listLeftovers(pattern) {
    // There is nothing to redo, and saying so replaces any notice from an earlier list.
    await this.press('Control+y', 'Alt+f', 'ArrowDown', 'ArrowDown', 'ArrowDown', 'Enter');
    await this.hears(pattern);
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

// Gives `body` the address of a static host that sends no header of its own, and checks that it
// was asked for nothing but the page. At /blank it has an empty page of the same origin.
async function withHost(body) {
  const asked = new Set();
  const page = fs.readFileSync(process.env.PAGE);
  const server = http.createServer((request, response) => {
    asked.add(request.url);
    response.end(request.url === '/blank' ? '<!DOCTYPE html><meta charset="utf-8"><link rel="icon" href="data:,">' : page);
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  try {
    await body(`http://127.0.0.1:${server.address().port}`);
    assert.deepEqual([...asked].filter((url) => url !== '/blank'), ['/']);
  } finally {
    server.closeAllConnections();
    server.close();
  }
}

// A browser profile of its own. Errors and warnings in a console, and requests for anything but
// the page, are added to `problems`.
async function makeProfile(browser, problems, {viewport = {}, prepare} = {}) {
  const folder = fs.mkdtempSync(`${os.tmpdir()}/footpath-`);
  fs.mkdirSync(`${folder}/downloads`);
  const context = await browser.createBrowserContext(
      {downloadBehavior: {policy: 'allow', downloadPath: `${folder}/downloads`}});
  if (!IS_FIREFOX) {
    const permissions = [{name: 'clipboard-read'}, {name: 'clipboard-write'}];
    await context.setPermission('*', ...permissions.map((permission) => ({permission, state: 'granted'})));
  }
  const visit = async (page) => {
    page.setDefaultTimeout(PATIENCE_MS);
    page.on('console', (line) => /error|warn/.test(line.type()) && problems.push(line.text()));
    page.on('pageerror', (error) => problems.push(error.stack || `${error}`));
    page.on('request', (request) => request.isNavigationRequest() || /^(data|blob):/.test(request.url()) ||
        problems.push(request.url()));
    await page.setViewport({width: 1200, height: 760, ...viewport});
    if (prepare !== undefined) {
      await page.evaluateOnNewDocument(prepare);
    }
    return new Visitor(page, folder);
  };
  // Each tab has a window of its own, since a tab in the background gets no frames.
  const blankTab = async () => visit(await context.newPage({type: 'window'}));
  const close = () => context.close().finally(() => fs.rmSync(folder, {recursive: true}));
  return {context, visit, blankTab, close, tab: async (address) => (await blankTab()).go(address)};
}

let browser;

// A test with `profile()`, which makes a fresh one whose `tab()` opens the page. Its options are a
// `viewport`, and a function to `prepare` each page before its scripts run.
function pageTest(name, body) {
  if (browser === undefined) {
    browser = launch();
    test.after(async () => (await browser).close());
  }
  test(`${BROWSER_NAME}: ${name}`, {timeout: 1200000}, async () => {
    const problems = [];
    const profiles = [];
    try {
      await body(async (options) => {
        profiles.push(await makeProfile(await browser, problems, options));
        return profiles.at(-1);
      });
    } catch (error) {
      const folder = `${path.dirname(process.env.PAGE)}/failures`;
      const pages = await Promise.all(profiles.map(({context}) => context.pages()));
      fs.mkdirSync(folder, {recursive: true});
      for (const [i, page] of pages.flat().entries()) {
        const file = `${folder}/${BROWSER_NAME}-${name.replace(/\W+/g, '-')}-${i}.png`;
        await page.screenshot({path: file}).then(() => console.log(`See ${file}`), () => {});
      }
      throw error;
    } finally {
      await Promise.all(profiles.map(({close}) => close()));
      assert.deepEqual(problems, []);
    }
  });
}

// For a test that needs Chromium's own protocol, or is slow and does not depend on the browser.
const chromiumTest = IS_FIREFOX ? () => {} : pageTest;

module.exports = {
  ADDRESS, IS_FIREFOX, ROOT, THEME, chromiumTest, launch, makeProfile, pageTest, until, withHost, yard,
};
