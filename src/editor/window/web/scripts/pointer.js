// The mouse, the wheel and the trackpad.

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
