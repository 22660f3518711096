// Starts the editor, and joins it to the rest of the page.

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
  const keep = () => {
    editor.call('keep_work');
    return store.secure();
  };
  remember();
  editor.watchers.push((state) => state.file !== tab.file && remember());
  addEventListener('pagehide', () => {
    keep();
    tab.remember(editor.state.file, true);
  });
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
    page_follow_state: (title, file, unsaved, typing, x, y, fullScreen, busy, workIn, drawIn) => {
      editor.state = {
        title: text(title), file: text(file), unsaved: !!unsaved, typing: !!typing, caret: {x, y},
        fullScreen: !!fullScreen, busy: !!busy, workIn, drawIn,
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
