// Which recovery folders belong to a tab that is still open. Without HTTPS a browser has no locks,
// and an open tab's work is offered to a new tab too.

const LOCKS_KEY = 'footpath-locks';

class FolderLocks {
  constructor() {
    /** @type {Map<string, () => void>} each folder of this tab, with what releases it */
    this.own = new Map();
    /** @type {Set<string | undefined>} */
    this.others = new Set();
    // After a reload, the browser may not yet have released the locks of the page before.
    addEventListener('pagehide', () => {
      ifAllowed(() => sessionStorage.setItem(LOCKS_KEY, [...this.own.keys()].join('\n')));
    });
  }

  /** @returns {Promise<void>} */
  async load() {
    const before = ifAllowed(() => sessionStorage.getItem(LOCKS_KEY))?.split('\n') ?? [];
    ifAllowed(() => sessionStorage.removeItem(LOCKS_KEY));
    const locks = await navigator.locks?.query().catch(() => undefined);
    this.others = new Set(locks?.held?.map((lock) => lock.name));
    before.forEach((folder) => this.others.delete(folder));
  }

  /**
   * @param {string} folder
   * @returns {boolean}
   */
  acquire(folder) {
    if (this.own.has(folder) || this.others.has(folder)) {
      return false;
    }
    /** @type {Promise<void>} */
    const released = new Promise((release) => this.own.set(folder, release));
    navigator.locks?.request(folder, () => released).catch(() => {});
    return true;
  }

  /**
   * @param {string} folder
   * @returns {void}
   */
  release(folder) {
    this.own.get(folder)?.();
    this.own.delete(folder);
  }
}
