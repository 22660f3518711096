"""Levels: opening any format, and saving for the editor. A file's cells are [x, y]."""

import ctypes
import errno
import itertools
import os
from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _inputs, _level_file
from ._c import WORDS, c, view
from ._grid import Grid
from ._inputs import Layout
from ._picture import picture
from ._unit import Route, Unit, as_routes

Labels: TypeAlias = str | int | Iterable[str | int] | None
"""One name or label, several, or the command line's text, such as "7,14,20-25"."""

_RULES = ("moves", "corners", "straight", "diagonal")
_CELL_LISTS = {"blocked": "blocked", "halt": "halt", "pass": "pass_"}


class Level:
    """A grid with units and routes. The routes' own units need not be listed."""

    def __init__(
        self,
        grid: Grid,
        routes: Iterable[Route | tuple[Any, ...]] = (),
        units: Iterable[Unit] = (),
        *,
        name: str = "",
        description: str = "",
    ) -> None:
        if not isinstance(grid, Grid):
            raise TypeError(f"a level takes a Grid, not {type(grid).__name__}")
        self.grid, self.name, self.description = grid, name, description
        self.routes = as_routes(routes)
        self.units = _named([*units, *(route.unit for route in self.routes)])
        self.user: Any = None
        """Any JSON of your own."""

    def __repr__(self) -> str:
        return (
            f"<footpath.Level {self.name!r}, units: {len(self.units)}, routes: {len(self.routes)}>"
        )

    def _repr_png_(self) -> bytes:
        return picture(self.grid)

    def save(self, path: str | os.PathLike[str], *, force: bool = False) -> None:
        """Writes the whole file or nothing. It replaces one that exists only with `force`.

        The extension chooses the format: .json holds everything, and the others warn of what they
        drop. Each different cost becomes a terrain, of which a level has at most 93.
        """
        if b"\0" in os.fsencode(path):
            raise ValueError("embedded null byte")
        os.stat(os.path.dirname(path) or ".")  # for Python's own error
        if not force and os.path.lexists(path):
            raise FileExistsError(errno.EEXIST, "The file exists; pass force=True", os.fspath(path))
        with _level_file.parsed(self._keys()) as level:
            _level_file.call(c.fp_level_save, level, os.fsencode(path), error=OSError)

    def _keys(self) -> dict[str, Any]:
        units = _named([*self.units.values(), *(route.unit for route in self.routes)])
        if any(unit.grid is not self.grid for unit in units.values()):
            raise ValueError("each unit of a level must be one of its grid")
        rules, (kinds, own, heights, *edges) = self.grid._rules, self.grid._snapshot()
        added = _add_terrains(kinds, own, rules["terrain"])
        names = {unit: name for name, unit in units.items()}
        return {
            **rules,
            "name": self.name,
            "description": self.description,
            "terrain": rules["terrain"]
            | {kind: {"name": f"cost {cost:g}", "cost": cost} for kind, cost in added.items()},
            "map": _rows(kinds),
            "edges": [
                {"side": side, "one_way": True, "rows": _rows(layer)}
                for side, layer in enumerate(edges)
                if (layer != c.FP_NO_EDGE).any()
            ],
            "heights": [" ".join(map(str, row)) for row in heights.tolist()]
            if heights.any()
            else None,
            "links": self.grid._links,
            "units": [_unit_keys(unit, name, added) for name, unit in units.items()] or None,
            "routes": [_route_keys(route, names[route.unit]) for route in self.routes],
            **({} if self.user is None else {"user": self.user}),
        }


def _named(units: list[Unit]) -> dict[str, Unit]:
    """Each once, in order. One with no name gets the first that is free."""
    taken = {unit.name for unit in units}
    spare = (name for n in itertools.count(1) if (name := f"unit {n}") not in taken)
    named = {unit.name or next(spare): unit for unit in dict.fromkeys(units)}
    if len(named) != len(set(units)):
        raise ValueError("two units have the same name")
    return named


def _rows(kinds: NDArray[np.uint8]) -> list[str]:
    return [row.tobytes().decode() for row in kinds]


def _add_terrains(kinds: NDArray[np.uint8], own: NDArray[Any], taken: Any) -> dict[str, float]:
    """Gives the cells with each cost of their own a new kind, and returns those costs by kind."""
    free = [
        kind for kind in map(chr, [*range(48, 127), *range(32, 48)]) if kind not in (*taken, *".#")
    ]
    costs, which = np.unique(own[own != 1], return_inverse=True)
    if len(costs) > len(free):
        raise ValueError(
            f"the grid has {len(costs)} different costs, and a level has room for {len(free)}; "
            "round them first"
        )
    if costs.min(initial=1) < c.FP_MIN_COST:
        raise ValueError(f"a level holds no cost below {c.FP_MIN_COST}, such as {costs[0]:g}")
    kinds[own != 1] = np.array([ord(kind) for kind in free], np.uint8)[which]
    return dict(zip(free, costs.tolist(), strict=False))


def _unit_keys(unit: Unit, name: str, added: dict[str, float]) -> dict[str, Any]:
    costs = dict(unit._keys.get("costs") or {})
    if "." in costs:  # it multiplies the cells' own
        costs |= {kind: costs["."] and costs["."] * cost for kind, cost in added.items()}
    return {**unit._keys, "name": name, "costs": costs}


def _route_keys(route: Route, unit: str) -> dict[str, Any]:
    query = route._query()
    if query.spent:
        raise ValueError("a level file cannot hold a route's spent points")
    goals = view(query.goals, np.int32, query.goal_count, 2).tolist()
    extra = _inputs.extras(
        route.options["extra"] if query.extra_count else {}, route.unit.grid.shape
    )
    keys = {
        **route._keys,
        "name": route.name,
        "unit": unit,
        "group": route.group,
        "start": [query.start.cell.x, query.start.cell.y],
        "heading": query.start.heading,
        **({"goals": goals} if goals else {"goal": [query.goal.x, query.goal.y]}),
        "range": query.range,
        "sight": query.sight,
        "goal_heading": query.goal_heading if query.has_goal_heading else None,
        "arrive": WORDS["fp_arrive"][query.arrive],
        "extra": [[*cell.tolist(), float(cost)] for cell, cost in extra],
    }
    for key in _CELL_LISTS:
        keys[key] = view(getattr(query, key), np.int32, getattr(query, key + "_count"), 2).tolist()
    return keys


def _read_route(keys: dict[str, Any], units: dict[str, Unit]) -> Route:
    def cells(key: str) -> list[tuple[int, int]]:
        return [(y, x) for x, y in keys.pop(key)]

    same = ("name", "group", "heading", "range", "sight", "goal_heading", "arrive")
    options = {key: keys.pop(key) for key in same if key in keys}
    options |= {name: cells(key) for key, name in _CELL_LISTS.items() if key in keys}
    if "extra" in keys:  # where a cell is listed twice, the highest counts
        by_cost = sorted(keys.pop("extra"), key=lambda item: item[2])
        options["extra"] = {(y, x): cost for x, y, cost in by_cost}
    goal = cells("goals") if "goals" in keys else tuple(keys.pop("goal")[::-1])
    route = Route(units[keys.pop("unit")], tuple(keys.pop("start")[::-1]), goal, **options)
    route._keys = keys
    return route


def _text(labels: Labels | Mapping[Any, float]) -> bytes | None:
    if isinstance(labels, Mapping):
        labels = [f"{label}={cost}" for label, cost in labels.items()]
    if isinstance(labels, Iterable) and not isinstance(labels, str):
        labels = ",".join(map(str, labels))
    return None if labels is None else str(labels).encode()


def load(
    path: str | os.PathLike[str],
    *,
    layout: Layout | None = None,
    moves: Literal[4, 8] | None = None,
    corners: Literal["never", "one", "always"] | None = None,
    level: str | int | None = None,
    wall_layers: Labels = None,
    wall_tiles: Labels = None,
    wall_property: str | None = None,
    floor_tiles: Labels = None,
    ignore_layers: Labels = None,
    tile_costs: Mapping[Any, float] | str | None = None,
    accept: Labels = None,
) -> Level:
    """Opens a level, or a map in any format that the editor reads. The file is never changed.

    The options are the command line's. The first three replace the file's rules, and the rest say
    what counts as a wall. Where that is in doubt there is a warning, which `accept` can settle.
    """
    os.stat(path)  # for Python's own error
    options = c.fp_load_options(
        level=_text(level),
        wall_layers=_text(wall_layers),
        wall_tiles=_text(wall_tiles),
        wall_property=_text(wall_property),
        floor_tiles=_text(floor_tiles),
        ignore_layers=_text(ignore_layers),
        tile_costs=_text(tile_costs),
        accept=_text(accept),
    )
    if layout is not None:
        options.has_grid, options.grid = True, _inputs.word("layout", layout, "fp_grid")
    with _level_file.new_level() as loaded:
        _level_file.call(c.fp_level_load, os.fsencode(path), options, ctypes.byref(loaded))
        keys = _level_file.keys_of(loaded)
        rules = {"grid": "square", "terrain": {}, "edge_terrain": {}}
        rules |= {key: keys[key] for key in (*rules, *_RULES) if key in keys}
        given = _level_file.plain({"moves": moves, "corners": corners})
        rules |= {key: value for key, value in given.items() if value is not None}
        cells = ctypes.cast(loaded, ctypes.POINTER(c.fp_level)).contents.map
        grid = Grid._copy_of(cells, rules, keys.get("links", []))
    units = {unit["name"]: Unit(grid, unit) for unit in keys.get("units", [{"name": "unit"}])}
    routes = [_read_route(route, units) for route in keys.get("routes", [])]
    words = {key: keys[key] for key in ("name", "description") if key in keys}
    result = Level(grid, routes, units.values(), **words)
    result.user = keys.get("user")
    return result
