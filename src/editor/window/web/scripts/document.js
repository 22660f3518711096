// The parts of page.html.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) {
    throw new Error(`the page has no ${id}`);
  }
  return found;
}

/**
 * @param {string} id
 * @returns {Uint8Array}
 */
function embeddedBytes(id) {
  const text = atob(element(id, HTMLScriptElement).text);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) {
    bytes[i] = text.charCodeAt(i);
  }
  return bytes;
}

/**
 * Covers the editor with a sentence, or with '' uncovers it.
 * @param {string} text
 * @returns {void}
 */
function showMessage(text) {
  const message = element('message', HTMLElement);
  message.textContent = text;
  message.hidden = text === '';
}

/**
 * @param {string} text
 * @returns {void}
 */
function announce(text) {
  const spoken = element('spoken', HTMLElement);
  if (spoken.textContent !== text) {
    spoken.textContent = text;
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {CanvasRenderingContext2DSettings} settings
 * @returns {CanvasRenderingContext2D}
 */
function contextOf(canvas, settings) {
  const context = canvas.getContext('2d', settings);
  if (context === null) {
    throw new Error('the browser gives no canvas');
  }
  return context;
}
