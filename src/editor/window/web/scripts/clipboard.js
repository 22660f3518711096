// The clipboard. A page may read it only in a paste event, or after asking the user.

class PageClipboard {
  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    /** @type {string | null} the text, while the editor is pasting it */
    this.pasted = null;
    document.addEventListener('paste', (event) => {
      event.preventDefault();
      this.paste(event.clipboardData?.getData('text/plain') ?? '');
    });
  }

  /**
   * @param {string} text
   * @returns {void}
   */
  paste(text) {
    this.pasted = text;
    this.editor.call('key', 'v', 1);
    this.pasted = null;
  }

  /** @returns {Promise<void>} */
  async askToPaste() {
    let text;
    try {
      text = await navigator.clipboard.readText();
    } catch {
      this.editor.call('complain', 'The browser lets this page paste only with Ctrl+V.');
      return;
    }
    this.paste(text);
  }

  /** @returns {Pointer} */
  read() {
    if (this.pasted === null) {
      this.askToPaste();
      return 0;
    }
    return this.editor.copyText(this.pasted);
  }

  /**
   * A page that is served without HTTPS has no navigator.clipboard, but may copy in an event.
   * @param {string} text
   * @returns {boolean}
   */
  static copyInEvent(text) {
    /** @type {(event: ClipboardEvent) => void} */
    const fill = (event) => {
      event.preventDefault();
      event.clipboardData?.setData('text/plain', text);
    };
    document.addEventListener('copy', fill);
    const copied = document.execCommand('copy');
    document.removeEventListener('copy', fill);
    return copied;
  }

  /**
   * @param {string} text
   * @param {string} refusal what to say if the browser does not take it
   * @returns {Promise<void>}
   */
  async write(text, refusal) {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      if (!PageClipboard.copyInEvent(text)) {
        this.editor.call('complain', refusal);
      }
    }
  }
}
