// The page's fonts, and lines of text drawn in them.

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
