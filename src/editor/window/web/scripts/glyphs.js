// The page's fonts, and characters drawn in them.

class Glyphs {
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
   * See page_draw_glyph in imports.h.
   * @param {number} code
   * @param {number} size
   * @param {boolean} bold
   * @param {boolean} icons
   * @param {number} side
   * @returns {{pixels: Uint8ClampedArray, advance: number}}
   */
  draw(code, size, bold, icons, side) {
    const context = this.context;
    const text = String.fromCodePoint(code <= 0x10FFFF ? code : 0xFFFD);
    if (context.canvas.height < side) {
      context.canvas.width = context.canvas.height = side;
    }
    context.clearRect(0, 0, side, side);
    context.font = icons ? `${size}px Icons` : `${bold ? 600 : 400} ${size}px Inter, sans-serif`;
    context.fillStyle = 'white';
    context.fillText(text, side / 4, side * 3 / 4);
    const pixels = context.getImageData(0, 0, side, side).data;
    // Hinting distorts the advance of small letters, so it is measured at a large size.
    const large = 200;
    context.font = context.font.replace(`${size}px`, `${large}px`);
    return {pixels, advance: context.measureText(text).width * size / large};
  }
}
