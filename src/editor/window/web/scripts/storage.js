// The editor's files are in memory. This mirrors two folders in the browser's database: /state, with
// the preferences and the recovery copy, and /opened, with the files that were opened or saved last.
//
// A file's key is the id of the load that wrote it (see tabs.js) and then its path. Only the
// preferences are shared, under their path alone, as was every file of release 0.2.0. A load takes
// over another's files by copying them under its own id, and in the same transaction deletes the
// originals if their load has ended.
//
// The database writes in the background, and a tab that closes may not wait. So what it has not
// confirmed by then goes into a journal in localStorage, which writes at once but holds little.

const STATE_FOLDER = '/state';
const RECOVERY_FOLDER = '/state/recovery';
const OPENED_FOLDER = '/opened';
const KEPT_OPENED_BYTES = 64 << 20;
const JOURNAL_PREFIX = 'footpath-journal-';

/** @typedef {{path: string, bytes: Uint8Array, time: number}} StoredFile `path` is the key */
/** @typedef {{path: string, bytes: Uint8Array | null, time: number}} Change null bytes delete */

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

/** @type {(path: string) => string} */
const folderOf = (path) => path.slice(0, path.lastIndexOf('/'));

/** @type {(key: string) => string} */
const pathOfKey = (key) => key.replace(/^\/tabs\/[^/]+/, '');

/** @type {(key: string) => boolean} */
const isOpenedFile = (key) => pathOfKey(key).startsWith(OPENED_FOLDER);

/**
 * The name of the lock that a file's writer holds while it is open. Release 0.2.0 locked each
 * recovery folder.
 * @type {(key: string) => string}
 */
const ownerOf = (key) => /^\/tabs\/[^/]+/.exec(key)?.[0] ?? folderOf(key);

class FileStore {
  /**
   * @param {Editor} editor
   * @param {Tab} tab
   */
  constructor(editor, tab) {
    this.editor = editor;
    this.tab = tab;
    this.files = editor.program.FS;
    /** @type {IDBDatabase | null} */
    this.database = null;
    /** @type {Map<string, Change>} by key: what the database has not confirmed */
    this.pending = new Map();
    /** @type {WeakSet<Change>} those of them that it has been given */
    this.sent = new WeakSet();
    /** @type {Set<string>} the paths that are stored under this load's id */
    this.own = new Set();
    /** @type {Map<string, string | null>} the paths of other loads' recovery files, each with the
     * key to delete when the editor deletes it; null if its load is still open */
    this.borrowed = new Map();
    this.problem = '';
    // The editor replaces a file by renaming a draft over it.
    const {rename, unlink} = this.files;
    this.files.rename = (from, to) => {
      rename(from, to);
      this.note(from);
      this.note(to);
    };
    this.files.unlink = (path) => {
      unlink(path);
      this.note(path);
    };
  }

  /**
   * Writes a file in memory alone.
   * @param {string} path
   * @param {Uint8Array} bytes
   * @param {number} time
   * @returns {void}
   */
  place(path, bytes, time) {
    this.files.mkdirTree(folderOf(path));
    this.files.writeFile(path, bytes);
    this.files.utime(path, time, time);
  }

  /**
   * @param {string} path
   * @returns {boolean}
   */
  exists(path) {
    return this.files.analyzePath(path).exists;
  }

  /**
   * Fills the folders, with the previous load's version of a file wherever there are several.
   * @returns {Promise<string>} the folder of that load's recovery copy, or ''
   */
  async load() {
    this.files.mkdirTree(STATE_FOLDER);
    this.files.mkdirTree(OPENED_FOLDER);
    try {
      const opening = indexedDB.open('footpath', 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore('files', {keyPath: 'path'});
      this.database = await resultOf(opening);
      const previous = this.tab.previous?.id;
      const open = await this.tab.openIds();
      const stored = await this.read((id) => !open.has(id) && (previous === undefined || id === previous));
      const kept = this.evict(stored, open);
      const inherited = kept.filter(({path}) => ownerOf(path) === previous);
      this.placeMissing([...inherited, ...kept]);
      for (const {path} of inherited.filter((file) => isOpenedFile(file.path))) {
        this.note(pathOfKey(path));
        if (!open.has(previous)) {
          this.record(path, null, 0);
        }
      }
      if (previous !== undefined) {
        return this.borrow(inherited, open)[0] ?? '';
      }
      this.borrow(kept.filter(({path}) => !open.has(ownerOf(path))), open);
    } catch (error) {
      this.fail(error);
    }
    return '';
  }

  /**
   * Brings the recovery copies of every load that has ended into the recovery folder.
   * @returns {Promise<void>}
   */
  async findLeftovers() {
    try {
      const open = await this.tab.openIds();
      const stored = await this.read((id) => !open.has(id));
      this.placeMissing(stored);
      this.borrow(stored.filter(({path}) => !open.has(ownerOf(path))), open);
    } catch (error) {
      this.fail(error);
    }
  }

  /**
   * @param {(id: string) => boolean} replays whether to apply this load's journal
   * @returns {Promise<StoredFile[]>} the newest first
   */
  async read(replays) {
    if (this.database === null) {
      throw new Error('no database');
    }
    /** @type {StoredFile[]} */
    const all = await resultOf(this.database.transaction('files').objectStore('files').getAll());
    const stored = new Map(all.map((file) => [file.path, file]));
    const journals = (ifAllowed(() => Object.keys(localStorage)) ?? [])
        .filter((key) => key.startsWith(JOURNAL_PREFIX) && replays(key.slice(JOURNAL_PREFIX.length)));
    for (const key of journals) {
      const {time = Date.now(), ...texts} = ifAllowed(() => JSON.parse(localStorage[key])) ?? {};
      const changes = Object.entries(texts)
          .filter(([path]) => (stored.get(path)?.time ?? 0) <= time)
          .map(([path, text]) => ({path, bytes: text === null ? null : new TextEncoder().encode(text), time}));
      changes.forEach(({path, bytes}) => bytes === null ? stored.delete(path) : stored.set(path, {path, bytes, time}));
      this.write(changes).then(() => localStorage.removeItem(key), () => {});
    }
    return [...stored.values()].sort((a, b) => b.time - a.time);
  }

  /**
   * Deletes the oldest opened files past the limit, but none that a tab or a recovery copy needs.
   * @param {StoredFile[]} stored
   * @param {Set<string | undefined>} open
   * @returns {StoredFile[]} the rest
   */
  evict(stored, open) {
    const origins = stored.filter(({path}) => path.endsWith('/origin')).map(({bytes}) => new TextDecoder().decode(bytes));
    const needed = [this.tab.file, ...origins].map(folderOf);
    let room = KEPT_OPENED_BYTES;
    return stored.filter(({path, bytes}) => {
      const isKept = !isOpenedFile(path) || (room -= bytes.length) >= 0 || open.has(ownerOf(path)) ||
          needed.includes(folderOf(pathOfKey(path)));
      if (!isKept) {
        this.record(path, null, 0);
      }
      return isKept;
    });
  }

  /**
   * Places the first version of each file that is not in memory yet, except for recovery copies.
   * @param {StoredFile[]} stored
   * @returns {void}
   */
  placeMissing(stored) {
    for (const {path: key, bytes, time} of stored) {
      const path = pathOfKey(key);
      if (!path.startsWith(RECOVERY_FOLDER) && !this.exists(path)) {
        this.place(path, bytes, time);
      }
    }
  }

  /**
   * Places the recovery copies among these files, in place of those that were borrowed before.
   * @param {StoredFile[]} stored
   * @param {Set<string | undefined>} open
   * @returns {string[]} their folders
   */
  borrow(stored, open) {
    for (const path of this.borrowed.keys()) {
      this.borrowed.set(path, null);
      this.files.unlink(path);
    }
    const folders = [];
    for (const {path: key, bytes, time} of stored) {
      if (pathOfKey(key).startsWith(RECOVERY_FOLDER)) {
        const path = `${RECOVERY_FOLDER}/${folderOf(key).replaceAll('/', '-')}/${nameOf(key)}`;
        this.place(path, bytes, time);
        this.borrowed.set(path, open.has(ownerOf(key)) ? null : key);
        if (nameOf(key) === 'level.json') {
          folders.push(folderOf(path));
        }
      }
    }
    return folders;
  }

  /**
   * Stores this load's own copy of the level's file and of those beside it, which may have come
   * from another tab through the recent files or left-over work.
   * @param {string} file
   * @returns {void}
   */
  keepFolderOf(file) {
    if (file.startsWith(OPENED_FOLDER) && this.exists(folderOf(file))) {
      const paths = namesIn(this.files, folderOf(file)).map((name) => `${folderOf(file)}/${name}`);
      paths.filter((path) => !this.own.has(path)).forEach((path) => this.note(path));
    }
  }

  /**
   * Mirrors a file that has been written or deleted in memory.
   * @param {string} path
   * @returns {void}
   */
  note(path) {
    const borrowedKey = this.borrowed.get(path);
    const isShared = folderOf(path) === STATE_FOLDER;
    const key = isShared ? path : this.tab.id + path;
    if (this.borrowed.delete(path)) {
      if (borrowedKey) {
        this.record(borrowedKey, null, 0);
      }
    } else if ((path.startsWith(STATE_FOLDER) || path.startsWith(OPENED_FOLDER)) && this.exists(path)) {
      const {mtime, size} = this.files.stat(path);
      const fits = !isOpenedFile(path) || size <= KEPT_OPENED_BYTES;
      this.own.add(path);
      this.record(key, fits ? this.files.readFile(path) : null, mtime.getTime());
    } else if (this.own.delete(path)) {
      this.record(key, null, 0);
    }
  }

  /**
   * Changes that the editor makes in one call go to the database together.
   * @param {string} key
   * @param {Uint8Array | null} bytes
   * @param {number} time
   * @returns {void}
   */
  record(key, bytes, time) {
    this.pending.set(key, {path: key, bytes, time});
    queueMicrotask(() => this.flush());
  }

  /**
   * @param {Change[]} changes
   * @returns {Promise<void>}
   */
  write(changes) {
    return new Promise((resolve, reject) => {
      if (this.database === null) {
        throw new Error('no database');
      }
      const transaction = this.database.transaction('files', 'readwrite');
      const store = transaction.objectStore('files');
      transaction.oncomplete = () => resolve();
      transaction.onabort = () => reject(transaction.error);
      changes.forEach((change) => change.bytes === null ? store.delete(change.path) : store.put(change));
      transaction.commit();
    });
  }

  /** @returns {void} */
  flush() {
    const unsent = [...this.pending.values()].filter((change) => !this.sent.has(change));
    unsent.forEach((change) => this.sent.add(change));
    const opened = unsent.filter(({path}) => isOpenedFile(path));
    const state = unsent.filter(({path}) => !isOpenedFile(path));
    // The user has the opened files too, so it is no loss if they do not fit.
    if (opened.length > 0) {
      this.write(opened).catch(() => {}).then(() => this.confirm(opened));
    }
    if (state.length > 0) {
      this.write(state).then(() => {
        this.confirm(state);
        this.report('');
      }, (error) => {
        state.forEach((change) => this.sent.delete(change));
        this.fail(error);
      });
    }
  }

  /**
   * @param {Change[]} changes
   * @returns {void}
   */
  confirm(changes) {
    changes.forEach((change) => this.pending.get(change.path) === change && this.pending.delete(change.path));
    if (this.pending.size === 0) {
      ifAllowed(() => localStorage.removeItem(JOURNAL_PREFIX + this.tab.id));
    }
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
    // A tab that was frozen during a roll call is taken for closed, and its copy may be gone.
    if (this.tab.channel !== null) {
      [...this.own].filter((path) => path.startsWith(RECOVERY_FOLDER)).forEach((path) => this.note(path));
    }
    this.flush();
    // The journal holds text, so of the opened files it takes only levels.
    const texts = [...this.pending.values()]
        .filter(({path}) => !isOpenedFile(path) || path.endsWith('.json'))
        .map(({path, bytes}) => [path, bytes === null ? null : new TextDecoder().decode(bytes)]);
    const journalled = texts.length === 0 || ifAllowed(() => {
      const key = JOURNAL_PREFIX + this.tab.id;
      localStorage.removeItem(key);
      localStorage.setItem(key, JSON.stringify({time: Date.now(), ...Object.fromEntries(texts)}));
      return true;
    });
    return journalled === true && this.problem === '';
  }
}
