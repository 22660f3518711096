// Calling the editor, and giving it time to work and to draw.

/**
 * @typedef {object} EditorState
 * @property {string} title
 * @property {string} file the path of the level's file, or ''
 * @property {boolean} unsaved
 * @property {boolean} typing a text field has the keyboard
 * @property {Point} caret of that field
 * @property {boolean} fullScreen
 * @property {boolean} busy a search, an explanation or a job is under way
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
      busy: false, workIn: Infinity, drawIn: Infinity,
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
