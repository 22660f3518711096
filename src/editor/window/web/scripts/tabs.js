// Tells tabs apart. Each load of the page gets a new id and stores files only under that id, so no
// two loads ever write the same file. An id is never used again: once its load has ended, it has
// ended for good, and its files may be deleted without any race with their owner.

/** In sessionStorage, which lasts through a reload and is copied into a duplicated tab. */
const TAB_KEY = 'footpath-tab';
const OPEN_FILE_KEY = 'footpath-file';

/** In localStorage, before the id of a load that has ended, for as long as its lock is still held. */
const ENDED_PREFIX = 'footpath-ended-';

/** How long open tabs get to answer a roll call. */
const ROLL_CALL_MS = 250;

/**
 * The load before this one: in this tab, or in the tab that this one is a duplicate of.
 * @typedef {object} PreviousLoad
 * @property {string} id
 * @property {boolean} ended it saw its own end; false after a crash, and in a duplicate
 * @property {string} fragment that of its address when it ended
 */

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

/** @returns {string} */
function randomName() {
  return [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join('');
}

class Tab {
  constructor() {
    /** Also the name of this load's lock, and the folder of its stored files. */
    this.id = `/tabs/${randomName()}`;
    /** @type {PreviousLoad | null} */
    this.previous = ifAllowed(() => JSON.parse(sessionStorage[TAB_KEY])) ?? null;
    /** The path of the level that the previous load had open, or ''. */
    this.file = ifAllowed(() => sessionStorage.getItem(OPEN_FILE_KEY)) ?? '';
    /** @type {BroadcastChannel | null} stands in for locks, which a page without HTTPS lacks */
    this.channel = null;
    this.unlock = () => {};
  }

  /**
   * Makes this load known to other tabs until it ends. Nothing may be stored before.
   * @returns {Promise<void>}
   */
  async register() {
    const ended = new Promise((resolve) => this.unlock = () => resolve(null));
    try {
      await new Promise((granted, refused) => {
        navigator.locks.request(this.id, () => {
          granted(null);
          return ended;
        }).catch(refused);
      });
    } catch {
      const channel = this.channel = new BroadcastChannel(TAB_KEY);
      channel.addEventListener('message', ({data}) => data === '?' && channel.postMessage(this.id));
    }
  }

  /** @returns {Promise<Set<string | undefined>>} the ids of the loads that have not ended */
  async openIds() {
    /** @type {Set<string | undefined>} */
    const ids = new Set([this.id]);
    if (this.channel === null) {
      (await navigator.locks.query()).held?.forEach((lock) => ids.add(lock.name));
    } else {
      this.channel.onmessage = ({data}) => ids.add(data);
      this.channel.postMessage('?');
      await new Promise((resume) => setTimeout(resume, ROLL_CALL_MS));
    }
    // Firefox may keep the lock of a closed tab until it next collects garbage.
    for (const key of ifAllowed(() => Object.keys(localStorage)) ?? []) {
      if (key.startsWith(ENDED_PREFIX) && !ids.delete(key.slice(ENDED_PREFIX.length))) {
        localStorage.removeItem(key);
      }
    }
    // After a reload, the browser may take a moment to release the previous load's lock.
    if (this.previous?.ended) {
      ids.delete(this.previous.id);
    }
    return ids;
  }

  /**
   * Leaves a note for the next load in this tab. If this load has `ended`, other tabs learn so too.
   * @param {string} file
   * @param {boolean} ended
   * @returns {void}
   */
  remember(file, ended) {
    this.file = file;
    ifAllowed(() => {
      sessionStorage.setItem(TAB_KEY, JSON.stringify({id: this.id, ended, fragment: location.hash.slice(1)}));
      sessionStorage.setItem(OPEN_FILE_KEY, file);
    });
    if (ended) {
      ifAllowed(() => localStorage.setItem(ENDED_PREFIX + this.id, ''));
      this.unlock();
    }
  }
}
