"""The project's cases, and a plain Dijkstra, against the package."""

import heapq
import json
import math
import pickle

import footpath
import numpy as np
import pytest
from conftest import SOURCE

CASES = [
    path
    for path in sorted(SOURCE.glob("tests/formats/cases/*/*.json"))
    if "expected" in json.loads(path.read_bytes()).get("user", {})
]
GROUPS = sorted(SOURCE.glob("tests/cli/together/*.json"))


def flipped(cells):
    return [(y, x) for x, y in cells]


def as_mask(offsets, layout):
    """The offsets laid on the grid round (40, 40), by the formulas of docs/search.md."""
    mask = np.zeros((81, 81), bool)
    for a, b in offsets:
        shift = {"odd": math.floor, "even": math.ceil}.get([*layout.split("-"), ""][1])
        x = a + shift(b / 2) if layout.endswith("-r") else a
        y = b + shift(a / 2) if layout.endswith("-q") else b
        mask[40 + y, 40 + x] = True
    return {"shape": mask, "anchor": (40, 40)}


def built(keys):
    """The first route, made call by call as a user would, with no help from `load`."""
    layout = keys.get("grid", "square")
    same = ("moves", "corners", "straight", "diagonal", "terrain", "edge_terrain")
    links = [k | {"from": k["from"][::-1], "to": k["to"][::-1]} for k in keys.get("links", [])]
    grid = footpath.Grid(
        keys["map"], layout, links=links, **{key: keys[key] for key in same if key in keys}
    )
    for row, text in enumerate(keys.get("heights", [])):
        grid.set_height(row, [int(height) for height in text.split()])
    for entry in keys.get("edges", []):
        for row, text in enumerate(entry["rows"]):
            for column, kind in enumerate(text):
                if kind != ".":
                    one_way = entry.get("one_way", False)
                    grid.set_edge((row, column), entry["side"], kind, one_way=one_way)
    route = keys["routes"][0]
    units = keys.get("units", [{}])
    unit = next((unit for unit in units if unit.get("name") == route.get("unit")), units[0])
    if isinstance(unit.get("shape"), list):
        unit = unit | as_mask(unit["shape"], layout)
    same = ("heading", "range", "sight", "goal_heading", "arrive")
    options = {key: route[key] for key in same if key in route}
    for key, name in (("blocked", "blocked"), ("halt", "halt"), ("pass", "pass_")):
        options[name] = flipped(route.get(key, []))
    options["extra"] = {}
    for x, y, cost in sorted(route.get("extra", []), key=lambda item: item[2]):
        options["extra"][y, x] = cost
    goal = flipped(route.get("goals") or [route["goal"]])
    return footpath.Route(grid.unit(**unit), route["start"][::-1], goal, **options)


def assert_answer(route, expected):
    path = route.find_path()
    assert route.explain().status == expected["status"]
    if "cost" in expected:
        assert path.cost == pytest.approx(expected["cost"], rel=1e-6)
        assert tuple(path.cells[0]) == tuple(route.start)
        assert route.unit.check_path(path) is None
    else:
        assert path is None
    if "nearest" in expected:
        path = route.find_path(nearest=True)
        assert path.partial
        assert path.cost == pytest.approx(expected["nearest"]["cost"], rel=1e-6)


def test_there_are_cases():
    assert len(CASES) > 250
    assert len(GROUPS) > 10


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_a_case_gives_its_answer_in_every_way(path):
    keys = json.loads(path.read_bytes())
    expected = keys["user"]["expected"]
    route = built(keys)
    assert_answer(route, expected)
    assert_answer(pickle.loads(pickle.dumps(route)), expected)
    route.unit.prepare()
    assert_answer(route, expected)
    assert_answer(footpath.load(path).routes[0], expected)
    names = {name for link in keys.get("links", []) for name in link.get("units", [])}
    others = [route.unit.grid.unit(name=name) for name in names - {route.unit.name}]
    footpath.Level(route.unit.grid, [route], others).save("saved.json")
    assert_answer(footpath.load("saved.json").routes[0], expected)


@pytest.mark.parametrize("file", GROUPS, ids=lambda path: path.stem)
def test_a_group_gets_a_plan_in_which_no_cell_is_shared(file):
    level = footpath.load(file)
    plan = level.grid.plan(level.routes, steps=0)
    for _ in range(200):
        if plan.advance(1_000_000) != "searching":
            break
    assert plan.status in ("found", "optimal")
    paths = plan.paths
    assert plan.cost == pytest.approx(sum(path.cost for path in paths))
    assert plan.cost >= plan.lower_bound - 1e-6 > 0
    for tick in range(max(map(len, paths))):
        taken = [
            route.unit.cells(path.cells[at], path.headings[at])
            for route, path in zip(level.routes, paths, strict=True)
            for at in [min(tick, len(path) - 1)]
        ]
        assert len(np.unique(np.concatenate(taken), axis=0)) == sum(map(len, taken))
    for route, path in zip(level.routes, paths, strict=True):
        options = route.options | {"heading": path.headings[-1]}
        assert route.unit.find_path(path.cells[-1], route.goal, **options).cost == 0


def dijkstra(costs, start):
    """For a 2x2 unit with 8 moves and no cut corners."""
    walls = np.pad(np.where(costs == 0, np.inf, costs), 1, constant_values=np.inf)
    under = np.maximum.reduce([walls[:-1, :-1], walls[1:, :-1], walls[:-1, 1:], walls[1:, 1:]])
    best = np.full(under.shape, np.inf)
    queue = [(0, start[0] + 1, start[1] + 1)] if under[start[0] + 1, start[1] + 1] < np.inf else []
    while queue:
        cost, y, x = heapq.heappop(queue)
        if cost < best[y, x]:
            best[y, x] = cost
            for dy, dx in np.indices((3, 3)).reshape(2, -1).T - 1:
                if max(under[y + dy, x + dx], under[y + dy, x], under[y, x + dx]) < np.inf:
                    step = math.hypot(dy, dx) * under[y + dy, x + dx]
                    heapq.heappush(queue, (cost + step, y + dy, x + dx))
    return best[1:, 1:]


@pytest.mark.parametrize("seed", range(12))
def test_any_costs_agree_with_dijkstra_among_edits(seed):
    random = np.random.default_rng(seed)
    costs = 10 ** random.uniform(-2, 3, (9, 14)) * (random.random((9, 14)) > 0.05)
    grid = footpath.Grid(np.asfortranarray(costs))
    unit = grid.unit("2x2")
    keys = [(3, -4), np.s_[1::3, 2:9], random.random(costs.shape) < 0.1, ([0, 8], [13, 5]), 7]
    for key in keys:
        costs[key] = grid[key] = random.choice([0, 0.3, 7.25, 1], costs[key].shape)
        np.testing.assert_array_equal(grid, costs)
        start = (4, int(random.integers(13)))
        truth = dijkstra(costs, start)
        np.testing.assert_allclose(unit.distances(start), truth, rtol=1e-6)
        goals = np.argwhere(np.ones(costs.shape))
        paths = unit.find_paths(start, goals, arrive="anchor")
        found = [path.cost if path else np.inf for path in paths]
        np.testing.assert_allclose(found, truth.ravel(), rtol=1e-6)
        assert all(tuple(p.cells[-1]) == tuple(g) for p, g in zip(paths, goals, strict=True) if p)
        if seed % 2:
            unit.prepare()
