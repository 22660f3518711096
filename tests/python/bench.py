"""Times the package beside tcod, pyastar2d and our own C, on Moving AI scenarios.

Usage: bench.py FOOTPATH_CLI SCENARIO...     after: pip install tcod pyastar2d

Every path is returned as cells. With 4 moves all three have the same rules. With 8, ours are the
scenario's, but both peers cut corners and pyastar2d prices a diagonal at 1. So each peer's costs
are checked against ours under its own rules, and ours against the published lengths.
"""

import json
import math
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from functools import partial
from pathlib import Path
from statistics import geometric_mean

import footpath
import numpy as np
import pyastar2d
import tcod.path

QUERIES = 200
# Those that C runs too, with its options and how often each pass repeats the queries.
NATIVE = {
    "A* with every step": ([], 1),
    "default": (["--algo", "fastest"], 5),
    "prepared": (["--algo", "fastest", "--prepare"], 10),
}


def mean_time(find, queries):
    began = time.perf_counter()
    for start, goal in queries:
        find(start, goal)
    return (time.perf_counter() - began) / len(queries) * 1e6


def native_time(cli, scenario, lines, flags):
    with tempfile.NamedTemporaryFile("w", suffix=".scen") as file:
        print("version 1", *lines, sep="\n", file=file, flush=True)
        command = [cli, "bench", file.name, "--map", scenario.removesuffix(".scen"), "--json"]
        return json.loads(subprocess.check_output(command + flags))["mean_us"]


def dearer(find, queries, floor, **rules):
    """How many of a peer's paths cost more than ours. None may cost less."""
    ours = footpath.Grid(floor, corners="always", **rules).unit()
    count = 0
    for start, goal in queries:
        steps = np.abs(np.diff([start, *find(start, goal)], axis=0)).sum(axis=1)
        cost = np.choose(steps, [0, 1, rules.get("diagonal", math.sqrt(2))]).sum()
        best = ours.find_path(start, goal).cost
        assert cost > best - 1e-3
        count += bool(cost > best + 1e-3)
    return count


def measure(cli, scenario, moves):
    level = footpath.load(scenario)
    spaced = [i * len(level.routes) // QUERIES for i in range(QUERIES)]
    queries = [(level.routes[i].start, level.routes[i].goal) for i in spaced]
    floor = level.grid[...]
    grid = footpath.Grid(floor, moves=moves)
    unit, prepared = grid.unit(), grid.unit()
    prepared.prepare()
    weights = np.where(floor > 0, 1, np.inf).astype(np.float32)
    # AStar is three times as fast here as tcod's newer Pathfinder and path2d.
    astar = tcod.path.AStar(floor.astype(np.int8), diagonal=math.sqrt(2) * (moves == 8))
    finders = {
        "A*": partial(unit.find_path, algorithm="astar"),
        "A* with every step": partial(unit.find_path, algorithm="astar", ties="newest"),
        "default": unit.find_path,
        "prepared": prepared.find_path,
        "tcod": lambda start, goal: astar.get_path(*start, *goal),
        "pyastar2d": lambda start, goal: pyastar2d.astar_path(weights, start, goal, moves == 8),
    }
    lines = [line for line in Path(scenario).read_text().splitlines()[1:] if line.strip()]
    lines = [lines[i] for i in spaced]
    row = defaultdict(lambda: math.inf)
    for _ in range(3):
        for name, find in finders.items():
            flags, repeats = NATIVE.get(name, (None, 1))
            row[name] = min(row[name], mean_time(find, queries * repeats))
            if flags is not None and moves == 8:
                native = native_time(cli, scenario, lines * repeats, flags)
                row["C, " + name] = min(row["C, " + name], native)
    for name in ("A*", *NATIVE) if moves == 8 else ():
        for line, query in zip(lines, queries, strict=True):
            assert abs(finders[name](*query).cost - float(line.split()[-1])) < 0.0051
    some = queries[::4]
    wrong = [
        dearer(finders["tcod"], some, floor, moves=moves),
        dearer(finders["pyastar2d"], some, floor, moves=moves, diagonal=1),
    ]
    times = ", ".join(f"{name} {time:.1f}" for name, time in row.items())
    print(f"{Path(scenario).name}: {times} µs; of {len(some)}, the peers' dearer paths: {wrong}")
    return row | {"the faster peer": min(row["tcod"], row["pyastar2d"])}


def main(cli, *scenarios):
    for moves in (8, 4):
        print(f"{moves} moves")
        rows = [measure(cli, scenario, moves) for scenario in scenarios]
        mean = {name: geometric_mean(row[name] for row in rows) for name in rows[0]}
        for name in ("A*", *NATIVE):
            ratio, c = mean["the faster peer"] / mean[name], mean.get("C, " + name)
            native = f", {mean[name] / c:.2f} of C's time" if c else ""
            print(f"  {name}: {mean[name]:.1f} µs, {ratio:.1f} times the faster peer{native}")


if __name__ == "__main__":
    main(*sys.argv[1:])
