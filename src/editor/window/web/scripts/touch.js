// One finger is the left button. Two pan and zoom, and scroll lists.

/** A finger that has moved less than this many points may still become a tap, or one of two. */
const TOUCH_SLACK = 8;
const DOUBLE_TAP_MS = 350;

class Touches {
  /**
   * @param {Editor} editor
   * @param {HTMLCanvasElement} canvas
   */
  constructor(editor, canvas) {
    this.editor = editor;
    /** @type {Map<number, Point>} */
    this.fingers = new Map();
    /** @type {'undecided' | 'dragging' | 'steering'} */
    this.gesture = 'undecided';
    this.lastTap = {x: 0, y: 0, time: -Infinity};
    /** @type {(type: string, act: (event: PointerEvent) => void) => void} */
    const listen = (type, act) => canvas.addEventListener(type, (event) => {
      if (event instanceof PointerEvent && event.pointerType === 'touch') {
        act(event);
      }
    });
    listen('pointerdown', (event) => this.press(event));
    listen('pointermove', (event) => this.move(event));
    listen('pointerup', (event) => this.lift(event));
    listen('pointercancel', (event) => {
      this.fingers.delete(event.pointerId);
      this.steer();
    });
    // Otherwise a tap is followed by a click of an imagined mouse.
    canvas.addEventListener('touchend', (event) => event.cancelable && event.preventDefault());
  }

  /**
   * @param {Point} first
   * @param {Point} second
   * @returns {number} in points
   */
  static distance(first, second) {
    return Math.hypot(first.x - second.x, first.y - second.y) / devicePixelRatio;
  }

  /** @returns {void} */
  steer() {
    this.gesture = 'steering';
    this.editor.call('interrupt');
  }

  /**
   * @param {Point} at
   * @param {number} clicks
   * @returns {void}
   */
  pressButton(at, clicks) {
    this.editor.call('move', at.x, at.y, 0);
    this.editor.call('button', at.x, at.y, 0, true, clicks, 0);
  }

  /**
   * @param {PointerEvent} event
   * @returns {void}
   */
  press(event) {
    this.fingers.set(event.pointerId, pointOf(event));
    if (this.fingers.size === 1) {
      this.gesture = 'undecided';
    } else {
      this.steer();
    }
  }

  /**
   * @param {PointerEvent} event
   * @returns {void}
   */
  move(event) {
    const from = this.fingers.get(event.pointerId);
    const to = pointOf(event);
    if (from === undefined) {
      return;
    }
    if (this.gesture === 'undecided') {
      if (Touches.distance(from, to) < TOUCH_SLACK) {
        return;
      }
      this.gesture = 'dragging';
      this.pressButton(from, 1);
    }
    this.fingers.set(event.pointerId, to);
    const other = [...this.fingers.values()].find((finger) => finger !== to);
    if (this.gesture === 'dragging') {
      this.editor.call('move', to.x, to.y, 0);
    } else if (other !== undefined) {
      const middle = {x: (to.x + other.x) / 2, y: (to.y + other.y) / 2};
      panBy(this.editor, middle, {x: (to.x - from.x) / 2, y: (to.y - from.y) / 2});
      zoomBy(this.editor, middle, (Touches.distance(to, other) + 1) / (Touches.distance(from, other) + 1));
    }
  }

  /**
   * @param {PointerEvent} event
   * @returns {void}
   */
  lift(event) {
    const at = this.fingers.get(event.pointerId);
    this.fingers.delete(event.pointerId);
    if (at === undefined || this.gesture === 'steering') {
      return;
    }
    let clicks = 1;
    if (this.gesture === 'undecided') {
      const again = event.timeStamp - this.lastTap.time < DOUBLE_TAP_MS &&
          Touches.distance(at, this.lastTap) < 2 * TOUCH_SLACK;
      clicks = again ? 2 : 1;
      this.lastTap = {...at, time: event.timeStamp};
      this.pressButton(at, clicks);
    }
    this.editor.call('button', at.x, at.y, 0, false, clicks, 0);
  }
}
