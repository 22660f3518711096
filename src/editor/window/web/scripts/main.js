// Starts the editor, calls it, and gives it time to work and to draw.

/**
 * @typedef {object} EditorState
 * @property {string} title
 * @property {string} file the path of the level's file, or ''
 * @property {boolean} unsaved
 * @property {boolean} typing a text field has the keyboard
 * @property {Point} caret of that field
 * @property {boolean} fullScreen
 * @property {boolean} busy a search, an explanation or a job is under way
 * @property {number} leastTarget the shortest side of any control, in the canvas's pixels
 * @property {number} workIn seconds
 * @property {number} drawIn seconds
 */

/** A frame that is due within this many seconds is drawn at the screen's next refresh. */
const FRAME_SECONDS = 1 / 60;

class Editor {
  /** @param {Program} program */
  constructor(program) {
    this.program = program;
    /** @type {Pointer} */
    this.page = 0;
    /** @type {EditorState} */
    this.state = {
      title: '', file: '', unsaved: false, typing: false, caret: {x: 0, y: 0}, fullScreen: false,
      busy: false, leastTarget: 0, workIn: Infinity, drawIn: Infinity,
    };
    /** @type {((state: EditorState) => void)[]} */
    this.watchers = [];
    this.running = false;
    this.timer = 0;
    this.frameRequested = false;
    this.workPosted = false;
    // Unlike a timer of no length, a message is not delayed by four milliseconds.
    this.channel = new MessageChannel();
    this.channel.port1.onmessage = () => {
      this.workPosted = false;
      this.call('work');
    };
  }

  /**
   * The C side frees it. 0 when out of memory.
   * @param {string} text
   * @returns {Pointer}
   */
  copyText(text) {
    const size = this.program.lengthBytesUTF8(text) + 1;
    const copy = this.program._malloc(size);
    if (copy !== 0) {
      this.program.stringToUTF8(text, copy, size);
    }
    return copy;
  }

  /**
   * Calls page_NAME of page.h: at once or, if the editor itself caused this, when it returns.
   * @param {string} name
   * @param {...(number | boolean | string)} values
   * @returns {void}
   */
  call(name, ...values) {
    if (this.page === 0) {
      return;
    }
    if (this.running) {
      queueMicrotask(() => this.call(name, ...values));
      return;
    }
    const numbers = values.map((value) => typeof value === 'string' ? this.copyText(value) : +value);
    const texts = numbers.filter((_, i) => typeof values[i] === 'string');
    this.running = true;
    try {
      if (!texts.includes(0)) {
        this.program[`_page_${name}`](this.page, ...numbers);
      }
    } catch (error) {
      this.page = 0;
      showMessage(`Footpath has stopped (${error}). Reload the page to recover your work.`);
      throw error;
    }
    this.running = false;
    texts.forEach((text) => this.program._free(text));
    this.schedule();
    this.watchers.forEach((watcher) => watcher(this.state));
  }

  /** @returns {void} */
  schedule() {
    const {workIn, drawIn} = this.state;
    if (drawIn <= FRAME_SECONDS && !this.frameRequested) {
      this.frameRequested = true;
      requestAnimationFrame(() => {
        this.frameRequested = false;
        this.call('draw');
      });
    }
    clearTimeout(this.timer);
    const wait = this.frameRequested ? workIn : Math.min(workIn, drawIn - FRAME_SECONDS);
    if (wait > 0) {
      this.timer = setTimeout(() => this.call('work'), Math.ceil(1000 * Math.min(wait, 3600)));
    } else if (!this.workPosted) {
      this.workPosted = true;
      this.channel.port2.postMessage(null);
    }
  }
}

/**
 * @param {string} fragment '' for none
 * @returns {string} the page's address with it
 */
function setFragment(fragment) {
  const address = location.href.split('#')[0] + (fragment === '' ? '' : `#${fragment}`);
  ifAllowed(() => history.replaceState(null, '', address));
  return address;
}

/**
 * @param {Editor} editor
 * @param {FileStore} store
 * @param {Tab} tab
 * @returns {void}
 */
function keepWork(editor, store, tab) {
  const remember = () => {
    store.keepFolderOf(editor.state.file);
    tab.remember(editor.state.file, false);
  };
  let ended = false;
  const keep = (ends = false) => {
    if (ended) {
      return true;
    }
    editor.call('keep_work', ends);
    return store.secure();
  };
  remember();
  editor.watchers.push((state) => state.file !== tab.file && remember());
  addEventListener('pagehide', () => {
    keep(true);
    tab.remember(editor.state.file, true);
    ended = true;
  }, {once: true});
  // A page that comes back from the browser's cache has ended once, and needs a new id.
  addEventListener('pageshow', (event) => event.persisted && location.reload());
  // A phone ends a hidden page without another event.
  document.addEventListener('visibilitychange', () => document.hidden && keep());
  addEventListener('beforeunload', (event) => {
    if (!keep() && editor.state.unsaved) {
      event.preventDefault();
      event.returnValue = 'Your changes are not saved.';
    }
  });
}

/**
 * The functions of imports.h.
 * @param {Editor} editor
 * @param {{display: Display, clipboard: PageClipboard, files: UserFiles, store: FileStore}} parts
 * @returns {Record<string, (...values: number[]) => unknown>}
 */
function importsFor(editor, {display, clipboard, files, store}) {
  const lines = new TextCanvas();
  const text = editor.program.UTF8ToString;
  return {
    page_show_pixels: (rgba, width, height) => display.show(rgba, width, height),
    page_text_width: (line, size, bold, icons) => lines.width(text(line), cssFont(size, !!bold, !!icons)),
    page_draw_text: (line, size, bold, icons, color, into, width, height, x, y) => editor.program.HEAPU8.set(
        lines.draw(text(line), cssFont(size, !!bold, !!icons), color, {width, height, x, y}), into),
    page_follow_state: (title, file, unsaved, typing, x, y, fullScreen, busy, leastTarget, workIn, drawIn) => {
      editor.state = {
        title: text(title), file: text(file), unsaved: !!unsaved, typing: !!typing, caret: {x, y},
        fullScreen: !!fullScreen, busy: !!busy, leastTarget, workIn, drawIn,
      };
    },
    page_announce: (title, body) => announce(`${text(title)}\n${text(body)}`.trim()),
    page_read_clipboard: () => clipboard.read(),
    page_write_clipboard: (copied) =>
      clipboard.write(text(copied), 'The browser did not let this page copy.'),
    page_pick_files: (forSource) => files.pick(!!forSource),
    page_download: (path) => files.download(text(path)),
    page_share: (fragment) => {
      const address = setFragment(text(fragment));
      if (fragment !== 0) {
        clipboard.write(address, 'The browser did not let this page copy. The link is in the address bar.');
      }
    },
    page_show_notices: () => element('notices', HTMLDialogElement).showModal(),
    page_find_leftovers: () => store.findLeftovers().then(() => editor.call('show_leftovers')),
  };
}

/** @returns {Promise<void>} */
async function start() {
  const page = {};
  const [program] =
      await Promise.all([createProgram({wasmBinary: embeddedBytes('program'), page}), TextCanvas.loadFonts()]);
  const editor = new Editor(program);
  const tab = new Tab();
  await tab.register();
  const store = new FileStore(editor, tab);
  const ownCopy = await store.load();
  const display = new Display(editor);
  const clipboard = new PageClipboard(editor);
  const files = new UserFiles(editor, store);
  Object.assign(page, importsFor(editor, {display, clipboard, files, store}));
  editor.page = program._page_create();
  if (editor.page === 0) {
    throw new Error('out of memory');
  }
  display.followRatio();
  // A share URL that was copied from the unsaved work is not a request to replace that work.
  if (ownCopy !== '' && location.hash.slice(1) === tab.previous?.fragment) {
    setFragment('');
  }
  editor.call('start', ownCopy, tab.file, location.hash.slice(1));
  keepWork(editor, store, tab);
  store.report(store.problem);
  listenToKeyboard(editor);
  listenToMouse(editor, display.canvas);
  listenToWheel(editor, display.canvas);
  new Touches(editor, display.canvas);
  addEventListener('hashchange', () => editor.call('open_share_url', location.hash.slice(1)));
  editor.call('draw');
  showMessage('');
}

// Once every script has been read.
addEventListener('DOMContentLoaded', () => start().catch((error) => {
  showMessage(`Footpath cannot start in this browser: ${error}`);
  throw error;
}));
