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
const LONG_PRESS_MS = 500;

/** finger_act of page.h. */
const FINGER = {taps: 0, swipes: 1, moves: 2, lifts: 3, cancels: 4};

/**
 * One finger taps, drags and scrolls, and a long press hovers. Two pan and zoom, and the second
 * takes back what the first has done.
 */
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
    this.restTimer = 0;
    this.pressedAt = 0;
    this.sizedForFingers = false;
    if (matchMedia('(pointer: coarse)').matches) {
      this.sizeForFingers();
    }
    /** @type {(type: string, act: (event: PointerEvent) => void) => void} */
    const listen = (type, act) => canvas.addEventListener(type, (event) => {
      if (event instanceof PointerEvent && event.pointerType === 'touch') {
        act(event);
      }
    });
    listen('pointerdown', (event) => this.press(event));
    listen('pointermove', (event) => this.move(event));
    listen('pointerup', (event) => {
      this.lift(event);
      // With a mouse too, the controls grow after the first touch, and not under the finger.
      this.sizeForFingers();
    });
    listen('pointercancel', (event) => {
      this.steer();
      this.fingers.delete(event.pointerId);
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
  sizeForFingers() {
    if (!this.sizedForFingers && this.fingers.size === 0) {
      this.sizedForFingers = true;
      this.editor.call('use_touch');
    }
  }

  /**
   * @param {number} act one of FINGER
   * @param {Point} at
   * @param {number} taps
   * @returns {void}
   */
  send(act, at, taps = 1) {
    this.editor.call('finger', act, at.x, at.y, taps);
  }

  /** @returns {void} */
  steer() {
    const [first] = this.fingers.values();
    if (this.gesture === 'dragging' && first !== undefined) {
      this.send(FINGER.cancels, first);
    }
    this.gesture = 'steering';
  }

  /**
   * @param {PointerEvent} event
   * @returns {void}
   */
  press(event) {
    const at = pointOf(event);
    clearTimeout(this.restTimer);
    this.fingers.set(event.pointerId, at);
    if (this.fingers.size > 1) {
      this.steer();
      return;
    }
    this.gesture = 'undecided';
    this.restTimer = setTimeout(() => {
      if (this.gesture === 'undecided') {
        this.send(FINGER.moves, at);
      }
    }, LONG_PRESS_MS);
    this.pressedAt = event.timeStamp;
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
      this.send(FINGER.swipes, from);
    }
    this.fingers.set(event.pointerId, to);
    const other = [...this.fingers.values()].find((finger) => finger !== to);
    if (this.gesture === 'dragging') {
      this.send(FINGER.moves, to);
    } else if (other !== undefined) {
      const middle = {x: (to.x + other.x) / 2, y: (to.y + other.y) / 2};
      panBy(this.editor, middle, {x: (to.x - from.x) / 2, y: (to.y - from.y) / 2});
      zoomBy(this.editor, middle, (Touches.distance(to, other) + 1) / (Touches.distance(from, other) + 1));
      this.editor.call('leave');
    }
  }

  /**
   * What a long press shows stays until the next touch, since the finger hid some of it.
   * @param {PointerEvent} event
   * @returns {void}
   */
  lift(event) {
    const at = this.fingers.get(event.pointerId);
    clearTimeout(this.restTimer);
    this.fingers.delete(event.pointerId);
    if (at === undefined || this.gesture === 'steering') {
      return;
    }
    if (this.gesture === 'dragging') {
      this.send(FINGER.lifts, at);
    } else if (event.timeStamp - this.pressedAt >= LONG_PRESS_MS) {
      // The events' times decide, since a busy page runs the timer late.
      this.send(FINGER.moves, at);
    } else {
      const again = event.timeStamp - this.lastTap.time < DOUBLE_TAP_MS &&
          Touches.distance(at, this.lastTap) < 2 * TOUCH_SLACK;
      this.lastTap = {...at, time: event.timeStamp};
      this.send(FINGER.taps, at, again ? 2 : 1);
    }
  }
}
