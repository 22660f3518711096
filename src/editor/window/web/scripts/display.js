// The canvas: one of its pixels to each of the screen's, whatever the window's size and zoom.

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
