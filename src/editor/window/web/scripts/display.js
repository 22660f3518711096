// What the page shows: its elements, the canvas, and lines of text in its fonts.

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

/** The canvas has one pixel for each of the screen's, whatever the window's size and zoom. */
class Display {
  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    this.canvas = element('screen', HTMLCanvasElement);
    this.context = contextOf(this.canvas, {alpha: false});
    this.fullScreen = false;
    editor.watchers.push((state) => this.follow(state));
    addEventListener('resize', () => this.fit());
    document.addEventListener('fullscreenchange', () => {
      if (document.fullscreenElement === null && this.fullScreen) {
        editor.call('leave_full_screen');
      }
    });
  }

  /** @returns {void} */
  fit() {
    const {width, height} = this.canvas.getBoundingClientRect();
    const ratio = devicePixelRatio;
    this.editor.call('resize', Math.round(width * ratio), Math.round(height * ratio), ratio);
  }

  /**
   * A move to another monitor changes the ratio with no resize event.
   * @returns {void}
   */
  followRatio() {
    this.fit();
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`)
        .addEventListener('change', () => this.followRatio(), {once: true});
  }

  /**
   * @param {EditorState} state
   * @returns {void}
   */
  follow(state) {
    if (document.title !== state.title) {
      document.title = state.title;
    }
    this.canvas.setAttribute('aria-busy', `${state.busy}`);
    this.canvas.dataset.leastTarget = `${state.leastTarget / devicePixelRatio}`;
    if (this.fullScreen === state.fullScreen) {
      return;
    }
    this.fullScreen = state.fullScreen;
    // Where full screen is refused, as in a frame, the presentation fills the window.
    if (state.fullScreen && document.fullscreenEnabled) {
      document.documentElement.requestFullscreen().catch(() => {});
    } else if (document.fullscreenElement) {
      document.exitFullscreen().catch(() => {});
    }
  }

  /**
   * @param {Pointer} rgba
   * @param {number} width
   * @param {number} height
   * @returns {void}
   */
  show(rgba, width, height) {
    if (this.canvas.width !== width || this.canvas.height !== height) {
      this.canvas.width = width;
      this.canvas.height = height;
    }
    const bytes = new Uint8ClampedArray(this.editor.program.HEAPU8.buffer, rgba, 4 * width * height);
    this.context.putImageData(new ImageData(bytes, width, height), 0, 0);
  }
}

/**
 * @param {number} size in pixels
 * @param {boolean} bold
 * @param {boolean} icons
 * @returns {string}
 */
function cssFont(size, bold, icons) {
  return icons ? `${size}px Icons` : `${bold ? 600 : 400} ${size}px Inter, sans-serif`;
}

class TextCanvas {
  constructor() {
    this.context = contextOf(document.createElement('canvas'), {willReadFrequently: true});
  }

  /** @returns {Promise<void>} */
  static async loadFonts() {
    const faces = [
      new FontFace('Inter', embeddedBytes('regular-font'), {weight: '400'}),
      new FontFace('Inter', embeddedBytes('bold-font'), {weight: '600'}),
      new FontFace('Icons', embeddedBytes('icon-font')),
    ];
    for (const face of faces) {
      document.fonts.add(await face.load());
    }
  }

  /**
   * @param {string} font
   * @returns {CanvasRenderingContext2D}
   */
  contextFor(font) {
    // Without geometricPrecision, hinting rounds each advance, which spaces small text unevenly.
    return Object.assign(this.context, {font, fontKerning: 'normal', textRendering: 'geometricPrecision'});
  }

  /**
   * @param {string} text
   * @param {string} font
   * @returns {number}
   */
  width(text, font) {
    return this.contextFor(font).measureText(text).width;
  }

  /**
   * See page_draw_text in imports.h.
   * @param {string} text
   * @param {string} font
   * @param {number} color 0xRRGGBB
   * @param {{width: number, height: number, x: number, y: number}} block
   * @returns {Uint8ClampedArray}
   */
  draw(text, font, color, {width, height, x, y}) {
    const canvas = this.context.canvas;
    if (canvas.width < width || canvas.height < height) {
      canvas.width = Math.max(canvas.width, width);
      canvas.height = Math.max(canvas.height, height);
    }
    const context = this.contextFor(font);
    context.clearRect(0, 0, width, height);
    context.fillStyle = `#${color.toString(16).padStart(6, '0')}`;
    context.fillText(text, x, y);
    return context.getImageData(0, 0, width, height).data;
  }
}
