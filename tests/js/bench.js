// Times the package beside its peers and beside our own C, on the same queries. See tests/js/bench.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { Grid } from 'footpath';
import { inCheckout } from './support.js';

const QUERIES = 200;
const { values: settings, positionals: scenarios } = parseArgs({
  allowPositionals: true,
  options: {
    cli: { type: 'string', default: inCheckout('build/footpath-cli') },
    only: { type: 'string', default: 'astar,default,prepared,peers,l1' },
    passes: { type: 'string', default: '5' },
    thin: { type: 'string', default: '10' },
  },
});

/** The queries are evenly spaced, as `footpath-cli bench --limit` takes them. */
function readScenario(file) {
  const lines = (name) => fs.readFileSync(name, 'utf8').trim().split(/\s*\n/);
  const all = lines(file)
    .slice(1)
    .map((line) => line.split(/\s+/));
  const count = Math.min(QUERIES, all.length);
  const queries = Array.from({ length: count }, (_, i) => {
    const fields = all[Math.floor((i * all.length) / count)];
    const [x, y, goalX, goalY, cost] = fields.slice(4).map(Number);
    return { start: { x, y }, goal: { x: goalX, y: goalY }, cost, line: fields.join('\t') };
  });
  const map = path.join(path.dirname(file), path.basename(all[0][1]));
  const text = lines(map).slice(4);
  return { file, map, queries, rows: text.map((row) => Array.from(row, (cell) => +'.GS'.includes(cell))) };
}

/** The mean time in microseconds, and each query's cost. */
function time(queries, solve) {
  const began = performance.now();
  const costs = queries.map(solve);
  return { us: (1000 * (performance.now() - began)) / queries.length, costs };
}

/** Gives the compilers, which optimise only what has run for a while, a third of a second. */
function warmUp(queries, solve) {
  for (const began = performance.now(); performance.now() - began < 333;) {
    time(queries, solve);
  }
}

/** Gives `measure` a function that solves a query, once it is warm. */
function withOurs({ rows, queries }, { moves, prepared, options }, measure) {
  const grid = new Grid(rows, { moves });
  const unit = grid.unit();
  if (prepared) {
    unit.prepare();
  }
  const solve = ({ start, goal }) => {
    const { cells, cost } = unit.findPath(start, goal, options);
    return cells[cells.length - 1].x === goal.x ? cost : NaN;
  };
  warmUp(queries, solve);
  const result = measure(solve);
  grid.dispose();
  return result;
}

/** Runs them in turn, several times, and keeps the best pass of each. */
function race(...runners) {
  const passes = Array.from({ length: +settings.passes }, () => runners.map((run) => run()));
  return runners.map((_, i) => passes.map((pass) => pass[i]).sort((a, b) => a.us - b.us)[0]);
}

const differing = (costs, expected) => costs.filter((cost, i) => !(Math.abs(cost - expected[i]) <= 0.0051)).length;
const ratios = new Map();

function report(scenario, title, ratio, detail) {
  ratios.set(title, [...(ratios.get(title) ?? []), ratio]);
  console.log(`${path.basename(scenario.file, '.map.scen').padEnd(15)} ${title}: ${ratio.toFixed(2)} (${detail})`);
}

/** Both sides repeat the queries, so that neither is timed while it warms up. */
function againstC(scenario, name, flags, repeats, mode) {
  const repeated = Array.from({ length: repeats }, () => scenario.queries).flat();
  const file = path.join(process.env.TOOLS, 'repeated.scen');
  fs.writeFileSync(file, ['version 1', ...repeated.map(({ line }) => line)].join('\n'));
  const command = ['bench', file, '--map', scenario.map, '--json', ...flags];
  const [ours, native] = withOurs(scenario, mode, (solve) =>
    race(
      () => time(repeated, solve),
      () => {
        const { mean_us: us, queries, mismatches } = JSON.parse(execFileSync(settings.cli, command));
        assert.deepEqual([queries, mismatches], [repeated.length, 0]);
        return { us };
      },
    ),
  );
  const published = repeated.map(({ cost }) => cost);
  assert.equal(differing(ours.costs, published), 0);
  report(scenario, `time over C's, ${name}`, ours.us / native.us, `${ours.us.toFixed(1)} us, ${native.us.toFixed(1)}`);
}

function lengthOf(points) {
  const step = ([x, y], i) => (i ? Math.hypot(x - points[i - 1][0], y - points[i - 1][1]) : 0);
  return points.map(step).reduce((sum, each) => sum + each, 0);
}

/** PathFinding.js spoils its grid in each search. The copy that it therefore needs is timed apart. */
async function timePathFinding({ rows, queries }, finderName) {
  const { default: PF } = await import('pathfinding');
  const grid = new PF.Grid(rows.map((row) => row.map((cost) => 1 - cost)));
  const finder = new PF[finderName]({
    diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles,
    heuristic: PF.Heuristic.octile,
  });
  const result = { name: `PathFinding.js ${finderName}`, us: 0, searchUs: 0, costs: [] };
  for (const query of queries) {
    const {
      us: copying,
      costs: [copy],
    } = time([grid], () => grid.clone());
    const {
      us,
      costs: [points],
    } = time([query], ({ start, goal }) => finder.findPath(start.x, start.y, goal.x, goal.y, copy));
    result.us += (copying + us) / queries.length;
    result.searchUs += us / queries.length;
    result.costs.push(lengthOf(points));
  }
  return result;
}

/** It prices a diagonal at 1.4 and its estimate can be too high, so its paths may be longer. */
async function timeEasyStar({ rows, queries }) {
  const finder = new (await import('easystarjs')).default.js();
  finder.setGrid(rows);
  finder.setAcceptableTiles([1]);
  finder.enableDiagonals();
  finder.disableCornerCutting();
  finder.enableSync();
  const { us, costs: paths } = time(queries, ({ start, goal }) => {
    let found;
    finder.findPath(start.x, start.y, goal.x, goal.y, (points) => (found = points));
    finder.calculate();
    return found;
  });
  const costs = paths.map((points) => lengthOf(points.map(({ x, y }) => [x, y])));
  return { name: 'easystar', us, searchUs: us, costs };
}

async function againstPeers(whole) {
  const scenario = { ...whole, queries: whole.queries.filter((_, i) => i % settings.thin === settings.thin >> 1) };
  const [ours] = withOurs(scenario, {}, (solve) => race(() => time(scenario.queries, solve)));
  const peers = [
    await timePathFinding(scenario, 'AStarFinder'),
    await timePathFinding(scenario, 'JumpPointFinder'),
    await timeEasyStar(scenario),
  ];
  for (const [key, title] of [
    ['us', 'the fastest peer'],
    ['searchUs', 'the same, not counting its copy'],
  ]) {
    const detail = peers.map(
      (peer) =>
        `${peer.name} ${peer[key].toFixed(0)}` +
        (key === 'us' ? `, ${differing(peer.costs, ours.costs)} of ${ours.costs.length} costs differ` : ''),
    );
    report(
      scenario,
      `times as fast as ${title}`,
      Math.min(...peers.map((peer) => peer[key])) / ours.us,
      `${ours.us.toFixed(1)} us; ${detail.join('; ')}`,
    );
  }
}

/** l1-path-finder gives only the corners of a path, and we give every cell. */
async function againstL1(scenario) {
  const [{ default: ndarray }, { default: createPlanner }] = [await import('ndarray'), await import('l1-path-finder')];
  const { rows, queries } = scenario;
  const walls = Uint8Array.from(rows.flat(), (cost) => 1 - cost);
  const planner = createPlanner(ndarray(walls, [rows.length, rows[0].length]));
  const mode = { moves: 4, prepared: true };
  const solve = ({ start, goal }) => planner.search(start.y, start.x, goal.y, goal.x, []);
  warmUp(queries, solve);
  const [ours, theirs] = withOurs(scenario, mode, (ourSolve) =>
    race(
      () => time(queries, ourSolve),
      () => time(queries, solve),
    ),
  );
  report(
    scenario,
    'times as fast as l1-path-finder',
    theirs.us / ours.us,
    `${ours.us.toFixed(1)} us, ${theirs.us.toFixed(1)}; ${differing(theirs.costs, ours.costs)} costs differ`,
  );
}

// C does not set fp_query's `prunes`, and naming the ties keeps the package from doing so.
const ties = 'newest';
const PARTS = {
  astar: (scenario) => againstC(scenario, 'A*', [], 1, { options: { algorithm: 'astar', ties } }),
  default: (scenario) => againstC(scenario, 'the default', ['--algo', 'fastest'], 5, { options: { ties } }),
  prepared: (scenario) => againstC(scenario, 'prepared', ['--algo', 'fastest', '--prepare'], 10, { prepared: true }),
  l1: againstL1,
  peers: againstPeers,
};

// The peers come last, since they leave the heap large.
for (const [name, part] of Object.entries(PARTS)) {
  for (const file of settings.only.split(',').includes(name) ? scenarios : []) {
    await part(readScenario(file));
  }
}
console.log('\nGeometric means');
for (const [title, values] of ratios) {
  const mean = Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
  console.log(`${mean.toFixed(2).padStart(8)} ${title}`);
}
