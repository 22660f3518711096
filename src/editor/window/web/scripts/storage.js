// The editor's files are in memory. This keeps a copy of two folders in the browser's database:
// preferences and recovery copies, and the files that were opened or saved last.
//
// The database writes in the background, and a tab that closes may not wait. So what it has not
// confirmed by then goes into a journal in localStorage, which writes at once but holds little.

const STATE_FOLDER = '/state';
const OPENED_FOLDER = '/opened';
const KEPT_OPENED_BYTES = 64 << 20;
const JOURNAL_PREFIX = 'footpath-journal-';

/** @typedef {{path: string, bytes: Uint8Array, time: number}} StoredFile */

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * For localStorage and sessionStorage, which throw if they are refused or full.
 * @template T
 * @param {() => T} use
 * @returns {T | undefined}
 */
function ifAllowed(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

class FileStore {
  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    this.files = editor.program.FS;
    /** @type {IDBDatabase | null} */
    this.database = null;
    /** @type {Set<string>} state files that the database has not been given */
    this.changed = new Set();
    /** @type {Set<Set<string>>} those that it is writing */
    this.writing = new Set();
    this.problem = '';
    this.journal = JOURNAL_PREFIX + Math.random();
  }

  /**
   * @param {string} path
   * @param {Uint8Array | null} bytes null to remove the file
   * @returns {void}
   */
  place(path, bytes) {
    if (this.files.analyzePath(path).exists) {
      this.files.unlink(path);
    }
    if (bytes !== null) {
      this.files.mkdirTree(path.slice(0, path.lastIndexOf('/')));
      this.files.writeFile(path, bytes);
    }
  }

  /**
   * @param {string} path
   * @returns {Uint8Array | null}
   */
  contents(path) {
    return this.files.analyzePath(path).exists ? this.files.readFile(path) : null;
  }

  /** @returns {Promise<void>} */
  async load() {
    this.files.mkdirTree(STATE_FOLDER);
    this.files.mkdirTree(OPENED_FOLDER);
    try {
      const opening = indexedDB.open('footpath', 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore('files', {keyPath: 'path'});
      this.database = await resultOf(opening);
      const store = this.database.transaction('files', 'readwrite').objectStore('files');
      /** @type {StoredFile[]} */
      const stored = await resultOf(store.getAll());
      let room = KEPT_OPENED_BYTES;
      for (const {path, bytes} of stored.sort((a, b) => b.time - a.time)) {
        if (path.startsWith(OPENED_FOLDER) && (room -= bytes.length) < 0) {
          store.delete(path);
        } else {
          this.place(path, bytes);
        }
      }
      await this.replayJournals();
    } catch (error) {
      this.fail(error);
    }
    this.watchChanges();
  }

  /** @returns {Promise<void>} */
  async replayJournals() {
    const keys = ifAllowed(() => Object.keys(localStorage)) ?? [];
    for (const key of keys.filter((name) => name.startsWith(JOURNAL_PREFIX))) {
      /** @type {Record<string, string | null>} */
      const texts = ifAllowed(() => JSON.parse(localStorage[key])) ?? {};
      for (const [path, text] of Object.entries(texts)) {
        this.place(path, text === null ? null : new TextEncoder().encode(text));
      }
      await this.write(Object.keys(texts));
      localStorage.removeItem(key);
    }
  }

  /**
   * The editor replaces a file by renaming a draft over it.
   * @returns {void}
   */
  watchChanges() {
    const {rename, unlink} = this.files;
    this.files.rename = (from, to) => {
      rename(from, to);
      this.note(to);
    };
    this.files.unlink = (path) => {
      unlink(path);
      this.note(path);
    };
  }

  /**
   * @param {string} path
   * @returns {void}
   */
  note(path) {
    if (path.startsWith(STATE_FOLDER)) {
      this.changed.add(path);
      queueMicrotask(() => this.flush());
    } else if (path.startsWith(OPENED_FOLDER)) {
      // The user has these files too, so it is no loss if they do not fit.
      queueMicrotask(() => this.write([path]).catch(() => {}));
    }
  }

  /**
   * @param {Iterable<string>} paths
   * @returns {Promise<void>}
   */
  write(paths) {
    return new Promise((resolve, reject) => {
      if (this.database === null) {
        throw new Error('no database');
      }
      const transaction = this.database.transaction('files', 'readwrite');
      const store = transaction.objectStore('files');
      transaction.oncomplete = () => resolve();
      transaction.onabort = () => reject(transaction.error);
      for (const path of paths) {
        const bytes = this.contents(path);
        if (bytes === null || (path.startsWith(OPENED_FOLDER) && bytes.length > KEPT_OPENED_BYTES)) {
          store.delete(path);
        } else {
          store.put({path, bytes, time: Date.now()});
        }
      }
    });
  }

  /** @returns {Promise<void>} */
  async flush() {
    const paths = this.changed;
    if (paths.size === 0) {
      return;
    }
    this.changed = new Set();
    this.writing.add(paths);
    try {
      await this.write(paths);
      this.report('');
    } catch (error) {
      paths.forEach((path) => this.changed.add(path));
      this.fail(error);
    }
    this.writing.delete(paths);
    if (this.unconfirmed().length === 0) {
      ifAllowed(() => localStorage.removeItem(this.journal));
    }
  }

  /** @returns {string[]} */
  unconfirmed() {
    return [this.changed, ...this.writing].flatMap((paths) => [...paths]);
  }

  /**
   * @param {unknown} error
   * @returns {void}
   */
  fail(error) {
    const full = error instanceof DOMException && error.name === 'QuotaExceededError';
    this.report(`the browser’s storage is ${full ? 'full' : 'refused to this page'}, ` +
                'so closing or reloading the page would lose it too.');
  }

  /**
   * @param {string} problem '' while all is well
   * @returns {void}
   */
  report(problem) {
    this.problem = problem;
    this.editor.call('report_storage', problem);
  }

  /** @returns {boolean} whether all would be kept if the page ended now */
  secure() {
    const texts = this.unconfirmed().map((path) => {
      const bytes = this.contents(path);
      return [path, bytes === null ? null : new TextDecoder().decode(bytes)];
    });
    const journalled = texts.length === 0 || ifAllowed(() => {
      localStorage.removeItem(this.journal);
      localStorage.setItem(this.journal, JSON.stringify(Object.fromEntries(texts)));
      return true;
    });
    return journalled === true && this.problem === '';
  }
}
