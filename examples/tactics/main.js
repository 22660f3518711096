// Turns clicks into moves, and plays the enemies' turn.
import { attacksOf, cellsOf, covers, decide, grid, perform, rangeOf, setUp } from './rules.js';
import { byId, cellAt, drawMap, drawMarks, drawPath, drawPieces, showHit, showWalk } from './view.js';
/** @import { Cell } from 'footpath' */
/** @import { Action, Piece } from './rules.js' */

let pieces = setUp();
let round = 1;
/** @type {Piece | undefined} */
let selected;
/** @type {'player' | 'moving' | 'won' | 'lost'} */
let phase = 'player';

const canAct = (/** @type {Piece} */ piece) => piece.spent < piece.points || attacksOf(piece, pieces).length > 0;

function hint() {
  if (phase !== 'player') {
    return { moving: 'Moving…', won: 'You won! Play again?', lost: 'You lost. Try again, and hold the pass.' }[phase];
  }
  if (!selected) {
    return pieces.some((piece) => !piece.enemy && canAct(piece))
      ? 'Pick a blue piece, or a red one to see its range.' : 'All your pieces are done. End the round.';
  }
  const { name, points, spent, damage, reach, enemy } = selected;
  return `The ${name} has ${points - spent} of ${points} points, and hits for ${damage} at range ${reach}. ` +
    (enemy ? 'Pick a blue piece to move.' : 'Pick a lit hex to move, or an enemy on orange to attack.');
}

function draw() {
  const piece = selected;
  const range = piece && rangeOf(piece, pieces);
  drawMarks(piece && range ? {
    [piece.enemy ? 'threat' : 'range']: range.cells.flatMap((cell) => (cell.passOnly ? [] : piece.unit.cells(cell))),
    target: attacksOf(piece, pieces, range).flatMap(({ victim }) => cellsOf(victim)),
    selected: cellsOf(piece),
  } : {});
  drawPath([]);
  drawPieces(pieces, (other) => !other.enemy && !canAct(other));
  document.body.className = phase;
  byId('round').textContent = `Round ${round}`;
  byId('hint').textContent = hint();
  byId('end').toggleAttribute('disabled', phase !== 'player');
  byId('again').toggleAttribute('disabled', phase === 'moving');
}

function report(/** @type {string[]} */ ...sentences) {
  byId('news').textContent = sentences.join(' ');
}

/** What a click on a hex would make the selected piece do. @param {Cell} cell @returns {Action | undefined} */
function actionAt(cell) {
  if (!selected || selected.enemy || covers(selected, cell)) {
    return undefined;
  }
  const range = rangeOf(selected, pieces);
  const path = range.pathTo(cell);
  return path ? { path } : attacksOf(selected, pieces, range).find(({ victim }) => covers(victim, cell));
}

/** Shows an action and carries it out. Returns the news of any attack. @param {Piece} piece @param {Action} action */
async function play(piece, action) {
  const { path, victim } = action;
  [phase, selected] = ['moving', undefined];
  draw();
  await showWalk(piece, path.cells);
  pieces = perform(piece, pieces, action);
  if (!victim) {
    return '';
  }
  await showHit(piece, victim);
  return `The ${piece.name} ${victim.health > 0 ? 'hits' : 'fells'} the ${victim.name}.`;
}

function resume() {
  phase = pieces.every((piece) => piece.enemy) ? 'lost' : pieces.some((piece) => piece.enemy) ? 'player' : 'won';
  selected = phase === 'player' ? selected : undefined;
  draw();
}

/** @param {Cell} cell */
async function click(cell) {
  const piece = selected;
  const action = actionAt(cell);
  const clicked = pieces.find((other) => covers(other, cell));
  if (piece && action) {
    report(await play(piece, action) || `The ${piece.name} moves.`);
    selected = canAct(piece) ? piece : undefined;
  } else if (piece && !piece.enemy && (!clicked || clicked.enemy)) {
    report(clicked ? `The ${piece.name} cannot get within range and sight of the ${clicked.name} in this round.`
      : `The ${piece.name} cannot get there${piece.unit.fits(cell) ? ' in this round' : ''}.`);
  } else if (clicked && !clicked.enemy && !canAct(clicked)) {
    report(`The ${clicked.name} is done for this round.`);
  } else {
    selected = clicked === piece ? undefined : clicked;
    report(clicked ? '' : 'Nobody stands there.');
  }
  resume();
}

async function endRound() {
  const news = [];
  for (const piece of pieces.filter(({ enemy }) => enemy)) {
    if (pieces.some(({ enemy }) => !enemy)) {
      const { action, why = '' } = decide(piece, pieces);
      news.push(action ? await play(piece, action) : '', why);
      report(...news);
    }
  }
  report(news.join(' ').trim() || 'The enemies have moved.');
  pieces.forEach((piece) => Object.assign(piece, { spent: 0, attacked: false }));
  round += Number(pieces.some(({ enemy }) => !enemy));
  selected = undefined;
  resume();
}

function start() {
  [pieces, round, selected] = [setUp(), 1, undefined];
  report('Defeat all four enemies. The troll hits hard, but is too big for the pass.');
  resume();
}

byId('map').addEventListener('click', (event) => {
  const cell = cellAt(event);
  if (phase === 'player' && grid.contains(cell)) {
    click(cell);
  }
});
byId('map').addEventListener('pointermove', (event) => {
  if (phase === 'player') {
    drawPath(actionAt(cellAt(event))?.path.cells ?? []);
  }
});
byId('map').addEventListener('pointerleave', () => drawPath([]));
byId('end').addEventListener('click', endRound);
byId('again').addEventListener('click', start);
drawMap();
start();
