// The mouse, the wheel, the trackpad and touch.

/** @typedef {{x: number, y: number}} Point in the canvas's pixels */

/** A notch of the wheel zooms by this factor in the editor, and scrolls this many points here. */
const ZOOM_PER_NOTCH = 1.25;
const POINTS_PER_NOTCH = 48;

/**
 * @param {MouseEvent} event
 * @returns {Point}
 */
function pointOf(event) {
  return {x: event.clientX * devicePixelRatio, y: event.clientY * devicePixelRatio};
}

/**
 * The WITH_ flags of input.h.
 * @param {MouseEvent | KeyboardEvent} event
 * @returns {number}
 */
function modifiersOf(event) {
  return (event.ctrlKey || event.metaKey ? 1 : 0) | (event.shiftKey ? 2 : 0) | (event.altKey ? 4 : 0);
}

/**
 * @param {Editor} editor
 * @param {Point} at
 * @param {number} factor
 * @returns {void}
 */
function zoomBy(editor, at, factor) {
  editor.call('wheel', at.x, at.y, Math.log(factor) / Math.log(ZOOM_PER_NOTCH), 0, 0);
}

/**
 * Pans the map, or scrolls whatever else is there.
 * @param {Editor} editor
 * @param {Point} at
 * @param {Point} by
 * @returns {void}
 */
function panBy(editor, at, by) {
  editor.call('wheel', at.x, at.y, by.y / devicePixelRatio / POINTS_PER_NOTCH, by.x, by.y);
}

/**
 * No browser says whether a wheel or a trackpad scrolled. A wheel moves one way, by lines or by
 * whole notches of 120; a trackpad moves by any number of pixels.
 * @param {WheelEvent & {wheelDeltaY?: number}} event
 * @returns {number} 0 for a trackpad
 */
function wheelNotches(event) {
  if (event.deltaMode !== WheelEvent.DOM_DELTA_PIXEL) {
    return -Math.sign(event.deltaY);
  }
  // Chromium divides by the page's zoom or the pixel ratio, and rounds.
  const delta = event.deltaX === 0 ? event.wheelDeltaY ?? 0 : 0;
  const whole = [delta, delta * devicePixelRatio].find(
      (value) => Math.abs(value - 120 * Math.round(value / 120)) < devicePixelRatio);
  return Math.round((whole ?? 0) / 120);
}

/**
 * @param {Editor} editor
 * @param {HTMLCanvasElement} canvas
 * @returns {void}
 */
function listenToWheel(editor, canvas) {
  // Part of a swipe may look like a notch, so a swipe lasts until there is a pause.
  const pause = 150;
  let swipedAt = -Infinity;
  canvas.addEventListener('wheel', (event) => {
    event.preventDefault();
    const at = pointOf(event);
    const notches = event.timeStamp - swipedAt > pause ? wheelNotches(event) : 0;
    if (notches !== 0) {
      zoomBy(editor, at, ZOOM_PER_NOTCH ** notches);
      return;
    }
    swipedAt = event.timeStamp;
    // A pinch arrives as scrolling with Ctrl held.
    if (event.ctrlKey || event.metaKey) {
      zoomBy(editor, at, Math.exp(-event.deltaY / 100));
    } else if (event.deltaX !== 0 || event.deltaY !== 0) {
      panBy(editor, at, {x: -event.deltaX * devicePixelRatio, y: -event.deltaY * devicePixelRatio});
    }
  }, {passive: false});
}

/**
 * @param {Editor} editor
 * @param {HTMLCanvasElement} canvas
 * @returns {void}
 */
function listenToMouse(editor, canvas) {
  /** @type {(event: MouseEvent, pressed: boolean) => void} */
  const button = (event, pressed) => {
    const {x, y} = pointOf(event);
    editor.call('button', x, y, event.button, pressed, event.detail, modifiersOf(event));
  };
  canvas.addEventListener('mousedown', (event) => {
    event.preventDefault();
    button(event, true);
  });
  // On the window, so that a drag goes on outside it.
  addEventListener('mouseup', (event) => button(event, false));
  addEventListener('mousemove', (event) => {
    const {x, y} = pointOf(event);
    editor.call('move', x, y, modifiersOf(event));
  });
  canvas.addEventListener('mouseleave', () => editor.call('leave'));
  canvas.addEventListener('contextmenu', (event) => event.preventDefault());
  addEventListener('blur', () => editor.call('interrupt'));
}

/** A finger that has moved less than this many points may still become a tap, or one of two. */
const TOUCH_SLACK = 8;
const DOUBLE_TAP_MS = 350;

/** One finger is the left button. Two pan and zoom, and scroll lists. */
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
