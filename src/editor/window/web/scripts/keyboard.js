// Keys, text and the clipboard. An unseen text area has the focus, so that input methods and
// on-screen keyboards work; it is read-only unless one of the editor's fields is being typed in.

/**
 * The key as the editor names it: a character in lower case, or the browser's name for it.
 * @param {KeyboardEvent} event
 * @returns {{key: string, modifiers: number}}
 */
function keyOf(event) {
  const modifiers = event.getModifierState('AltGraph') ? 0 : modifiersOf(event);
  const place = /^(?:Key|Digit)(.)$/.exec(event.code)?.[1].toLowerCase();
  if (/^[ a-z]$/i.test(event.key)) {
    return {key: event.key.toLowerCase(), modifiers};
  }
  if (/^[!-~]$/.test(event.key)) {
    // Shift was needed for the character, and is no part of the shortcut.
    return {key: event.key, modifiers: modifiers & ~2};
  }
  // With no Latin letters, or with a Mac's Option key, shortcuts go by the key's place.
  return {key: place ?? event.key, modifiers};
}

/**
 * Reloading, tabs, the address, the zoom, history and the developer's tools stay the browser's.
 * @param {string} key
 * @param {number} modifiers
 * @returns {boolean}
 */
function isBrowserKey(key, modifiers) {
  const withCtrl = /^([nqrtwl0-9=+-]|Tab|PageUp|PageDown)$/;
  return /^F(5|6|12)$/.test(key) || ((modifiers & 1) !== 0 && withCtrl.test(key)) ||
      (modifiers === 3 && /^[cij]$/.test(key)) || (modifiers === 4 && /^Arrow/.test(key));
}

/**
 * @param {Editor} editor
 * @returns {void}
 */
function listenToKeyboard(editor) {
  const area = element('keys', HTMLTextAreaElement);
  const notices = element('notices', HTMLDialogElement);
  // While typing, the browser may move the view to keep the field clear of an on-screen keyboard.
  const focus = () => area.focus({preventScroll: area.readOnly});
  const takeText = () => {
    const text = area.value;
    area.value = '';
    if (text !== '') {
      editor.call('text', text);
    }
  };
  addEventListener('keydown', (event) => {
    const {key, modifiers} = keyOf(event);
    const composing = event.isComposing || event.key === 'Process' || event.keyCode === 229;
    // Ctrl+V comes back as a paste event, with the text.
    if (notices.open || composing || isBrowserKey(key, modifiers) || (key === 'v' && modifiers === 1)) {
      return;
    }
    const prints = [...event.key].length === 1 || event.key === 'Dead';
    // A Mac's Option key types characters, where Alt on other systems leaves the letter as it is.
    const isChord = (modifiers & 1) !== 0 || ((modifiers & 4) !== 0 && /^[a-z]$/i.test(event.key));
    if (!editor.state.typing || !prints || isChord) {
      event.preventDefault();
      editor.call('key', key, modifiers);
    }
  });
  area.addEventListener('beforeinput', (event) => {
    if (event.inputType === 'deleteContentBackward' && area.value === '') {
      editor.call('key', 'Backspace', 0);
    }
  });
  area.addEventListener('input', (event) => {
    if (event instanceof InputEvent && event.isComposing) {
      editor.call('compose', area.value, [...area.value].length);
    } else {
      takeText();
    }
  });
  area.addEventListener('compositionend', () => {
    editor.call('compose', '', 0);
    takeText();
  });
  editor.watchers.push((state) => {
    if (state.typing) {
      // An input method shows its candidates here.
      area.style.left = `${state.caret.x / devicePixelRatio}px`;
      area.style.top = `${state.caret.y / devicePixelRatio}px`;
    }
    if (area.readOnly === state.typing) {
      area.readOnly = !state.typing;
      // An on-screen keyboard comes and goes only with the focus.
      area.blur();
      focus();
    }
  });
  element('screen', HTMLCanvasElement).addEventListener('pointerup', focus);
  notices.addEventListener('close', focus);
  focus();
}

/** A page may read the clipboard only in a paste event, or after asking the user. */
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
