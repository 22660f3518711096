// The map, the pieces and what they may do. Footpath decides every move. Nothing here touches the page.
import { Grid } from 'footpath';
/** @import { Cell, Path, Range } from 'footpath' */

// Odd rows lie half a hex to the right. # is rock, ^ is forest and : is the pass.
export const grid = new Grid([
  '^^......^^^#',
  '^........^^#',
  '..........^^',
  '...........^',
  '^...........',
  '^^...^......',
  '###:##^.....',
  '##:#####....',
  '###:####....',
  '#^...#^.....',
  '^...........',
  '....^^.....^',
  '^...^.......',
  '^^........^^',
  '#^^......^^#',
], {
  layout: 'hex-odd-r',
  terrain: { '^': { cost: 2, opaque: true }, ':': 1 },
  edgeTerrain: { '~': 2, '=': 0 }, // what it adds to cross the river, and its bridge
});

// The river runs between hexes, along the south-east (1) and south-west (2) sides of a row.
for (let x = 0; x < grid.width; x++) {
  grid.setEdge({ x, y: 10 }, 1, x === 6 ? '=' : '~');
  grid.setEdge({ x, y: 10 }, 2, '~');
}

/**
 * @param {string} name
 * @param {import('footpath').UnitOptions & { points: number }} options how it moves
 * @param {{ reach: number, damage: number, health: number }} combat
 */
const kind = (name, options, combat) => ({ name, unit: grid.unit(options), points: options.points, ...combat });

// A unit is a footprint and a way of moving. It has no position, so pieces of a kind share one.
const knight = kind('knight', { points: 4 }, { reach: 1, damage: 3, health: 10 });
const archer = kind('archer', { points: 4 }, { reach: 3, damage: 2, health: 6 });
const scout = kind('scout', { points: 6, costs: { '^': 1 } }, { reach: 1, damage: 2, health: 7 });
const wolf = kind('wolf', { points: 5 }, { reach: 1, damage: 2, health: 5 });
const goblin = kind('goblin', { points: 3 }, { reach: 2, damage: 1, health: 4 });
const troll = kind('troll', { points: 4, shape: 'disc1', costs: { '^': 1 } }, { reach: 1, damage: 4, health: 16 });

/** @typedef {ReturnType<typeof place>} Piece */
/** @typedef {{ path: Pick<Path, 'cells' | 'cost'>, victim?: Piece }} Action a move, and any attack after it */

/** @param {ReturnType<typeof kind>} kind @param {number} x @param {number} y */
function place(kind, x, y, enemy = false) {
  return { ...kind, at: { x, y }, enemy, fullHealth: kind.health, spent: 0, attacked: false };
}

export const setUp = () => [
  place(knight, 3, 10), place(archer, 3, 12), place(scout, 2, 11),
  place(wolf, 2, 3, true), place(wolf, 8, 3, true), place(goblin, 2, 1, true), place(troll, 5, 2, true),
];

export const cellsOf = (/** @type {Piece} */ piece) => piece.unit.cells(piece.at);

/** @param {Piece} piece @param {Cell} cell */
export const covers = (piece, cell) => cellsOf(piece).some(({ x, y }) => x === cell.x && y === cell.y);

/** What the others mean to a piece that moves. @param {Piece} piece @param {Piece[]} pieces */
function among(piece, pieces) {
  const foes = pieces.filter((other) => other.enemy !== piece.enemy).flatMap(cellsOf);
  const allies = pieces.filter((other) => other.enemy === piece.enemy && other !== piece).flatMap(cellsOf);
  return {
    blocked: foes,
    halt: foes.flatMap((cell) => grid.neighbours(cell)), // zones of control: a step onto one ends the move
    pass: allies, // it may walk through these, but not stop on them
    spent: piece.spent,
  };
}

/** Where a piece can go with the points that it has left. @param {Piece} piece @param {Piece[]} pieces */
export function rangeOf(piece, pieces) {
  return piece.unit.findRange(piece.at, among(piece, pieces));
}

/**
 * For each foe that a piece can attack in this round, the cheapest move to within range and sight of it.
 * @param {Piece} piece @param {Piece[]} pieces @param {Range} range
 */
export function attacksOf(piece, pieces, range = rangeOf(piece, pieces)) {
  return pieces.filter((other) => other.enemy !== piece.enemy && !piece.attacked).flatMap((victim) => {
    const targets = range.targets({ range: piece.reach, sight: true, among: cellsOf(victim) });
    const [cheapest] = targets.sort((a, b) => a.from.cost - b.from.cost);
    const path = cheapest && range.pathTo(cheapest.from);
    return path ? [{ path, victim }] : [];
  });
}

/**
 * An enemy attacks the weakest piece that it can. Failing that, it walks one round of the way to the
 * nearest, and `why` explains a detour of the troll's.
 * @param {Piece} piece @param {Piece[]} pieces @returns {{ action?: Action, why?: string }}
 */
export function decide(piece, pieces) {
  const [attack] = attacksOf(piece, pieces).sort((a, b) => a.victim.health - b.victim.health);
  if (attack) {
    return { action: attack };
  }
  const others = among(piece, pieces);
  const goals = others.blocked;
  const way = piece.unit.findPath(piece.at, goals, { ...others, range: piece.reach, sight: true, nearest: true });
  if (!way) {
    return {};
  }
  // `stops` tells where each round but the last ends.
  const cells = way.stops.length > 0 ? way.cells.slice(0, way.stops[0] + 1) : way.cells;
  return { action: { path: { cells, cost: piece.points } }, why: piece.unit === troll.unit ? whyNotThePass(way) : '' };
}

/** Compares the troll's path with that of a small unit. @param {Path} way */
function whyNotThePass({ cells, partial }) {
  if (partial) {
    return 'The troll cannot get to you: there is no room for its seven hexes.';
  }
  const shortcut = wolf.unit.findPath(cells[0], cells[cells.length - 1]);
  return shortcut?.cells.some((cell) => grid.terrainAt(cell) === ':')
    ? 'The troll is three hexes wide and the pass only one, so it has to go round.' : '';
}

/** Returns the pieces that are left. @param {Piece} piece @param {Piece[]} pieces @param {Action} action */
export function perform(piece, pieces, { path, victim }) {
  piece.at = path.cells[path.cells.length - 1];
  piece.spent = path.cost; // which includes what was spent before
  if (victim) {
    victim.health -= piece.damage;
    piece.spent = piece.points;
    piece.attacked = true;
  }
  return pieces.filter((other) => other.health > 0);
}
