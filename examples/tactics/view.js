// Draws the game as SVG. The shapes and their colours are in index.html.
import { grid } from './rules.js';
/** @import { Cell, Point } from 'footpath' */
/** @import { Piece } from './rules.js' */

const HEX = { width: 52, height: 60 };
/** @type {Record<string, string>} */
const TERRAIN = { '.': 'grass', '^': 'forest', '#': 'rock', ':': 'pass', '~': 'river', '=': 'bridge' };

export const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const centre = (/** @type {Cell} */ cell) => grid.cellToPoint(cell, HEX);
const shift = (/** @type {Point} */ { x, y }) => `translate(${x}px, ${y}px)`;

/** One of the page's shapes, on a hex. @param {string} shape @param {Cell} cell */
function stamp(shape, cell, degrees = 0) {
  const { x, y } = centre(cell);
  return `<use href="#${shape}" transform="translate(${x} ${y}) rotate(${degrees})"/>`;
}

/** The hex under the pointer, which may be off the map. @param {MouseEvent} event */
export function cellAt(event) {
  const toMap = document.querySelector('svg')?.getScreenCTM()?.inverse();
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toMap);
  return grid.pointToCell({ x, y }, HEX);
}

export function drawMap() {
  const cells = Array.from({ length: grid.width * grid.height }, (_, i) => (
    { x: i % grid.width, y: Math.floor(i / grid.width) }));
  const edges = cells.flatMap((cell) => [0, 1, 2].map((side) => ({ cell, side, kind: grid.edge(cell, side) })));
  byId('terrain').innerHTML = cells.map((cell) => stamp(TERRAIN[grid.terrainAt(cell)], cell)).join('');
  byId('edges').innerHTML = edges.filter(({ kind }) => kind !== '.')
    .map(({ cell, side, kind }) => stamp(TERRAIN[kind], cell, 60 * side)).join('');
}

/** @param {Record<string, readonly Cell[]>} marks the hexes to tint, by class */
export function drawMarks(marks) {
  byId('marks').innerHTML = Object.entries(marks)
    .map(([name, cells]) => `<g class="${name}">${cells.map((cell) => stamp('mark', cell)).join('')}</g>`).join('');
}

/** @param {Cell[]} cells */
export function drawPath(cells) {
  byId('path').setAttribute('points', cells.map(centre).map(({ x, y }) => `${x},${y}`).join(' '));
}

/** @type {WeakMap<Piece, Element>} */
const figures = new WeakMap();

/** @param {Piece[]} pieces @param {(piece: Piece) => boolean} isDone */
export function drawPieces(pieces, isDone) {
  byId('pieces').innerHTML = pieces.map((piece) => `
    <g class="${piece.name} ${piece.enemy ? 'enemy' : 'player'} ${isDone(piece) ? 'done' : ''}"
       style="transform: ${shift(piece.unit.toPoint(piece.at, HEX))}">
      <use href="#${piece.name}"/>
      <g class="health"><circle r="11"/><text>${piece.health}</text></g>
    </g>`).join('');
  pieces.forEach((piece, i) => figures.set(piece, byId('pieces').children[i]));
}

/** @param {Element | undefined} element @param {Keyframe[]} frames @param {number} duration */
async function animate(element, frames, duration) {
  const still = matchMedia('(prefers-reduced-motion: reduce)').matches;
  await element?.animate(frames, { duration: still ? 0 : duration, fill: 'forwards' }).finished;
}

/** @param {Piece} piece @param {Cell[]} cells */
export async function showWalk(piece, cells) {
  drawPath(cells);
  const frames = cells.map((cell) => ({ transform: shift(piece.unit.toPoint(cell, HEX)) }));
  await animate(figures.get(piece), frames, 110 * (cells.length - 1));
  drawPath([]);
}

/** The damage flies to the victim, which flashes. @param {Piece} attacker @param {Piece} victim */
export async function showHit(attacker, victim) {
  byId('hit').innerHTML = `<text>−${attacker.damage}</text>`;
  const flight = [attacker, victim].map(({ at }) => ({ transform: shift(centre(at)) }));
  await animate(byId('hit').children[0], flight, 220);
  await animate(figures.get(victim), [{ opacity: 0.2 }, { opacity: 1 }], 350);
  byId('hit').innerHTML = '';
}
