"""The map: its cells, edges and heights, its geometry, and what is made on it."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import EllipsisType
from typing import Any, Literal, Self, TypeAlias

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin
from numpy.typing import ArrayLike, NDArray

from . import _inputs, _level_file
from ._c import WORDS, c, cell_of, frozen, listed, view
from ._groups import Crowd, Plan
from ._inputs import Cell, Cells, Layout, Picture, Point, Size
from ._ownership import Handle, MapLock
from ._picture import picture
from ._unit import Route, Unit, as_routes

Terrains: TypeAlias = Mapping[str, float | Mapping[str, Any] | None]
"""By character: a cost, or the level file's keys, such as {"cost": 3, "opaque": True}."""


def _terrains(given: Terrains | None, zero_is_shut: bool) -> dict[str, Any]:
    entries = {
        kind: dict(entry) if isinstance(entry, Mapping) else {"cost": entry}
        for kind, entry in (given or {}).items()
    }
    for entry in entries.values():
        if zero_is_shut and entry.get("cost") == 0:
            entry["cost"] = None
    return entries


def _characters(text: NDArray[Any], declared: Iterable[str]) -> NDArray[np.uint8]:
    """The kinds that single characters, or rows of them, stand for."""
    lengths = np.char.str_len(text)
    width = int(lengths.max(initial=1))
    if (lengths != width).any():
        raise ValueError("the map is ragged: each row needs the same number of characters")
    codes = text.astype(f"U{width}", order="C")[..., None].view(np.uint32)
    codes = codes[..., 0] if width == 1 else codes
    unknown = ~np.isin(codes, [ord(kind) for kind in (".", "#", *declared)])
    if unknown.any():
        place = tuple(np.argwhere(unknown)[0].tolist())
        where = f" at {place}" if place else ""
        raise ValueError(f"{chr(codes[place])!r}{where} is not '.', '#' or a key of terrain")
    return codes.astype(np.uint8)


class Grid(NDArrayOperatorsMixin):
    """A map, which is read and edited like an array: `grid[2, 3:8] = 0`.

    `costs` is a 2-D array of numbers up to 1,000,000, where 0, inf and False are walls. Or it is
    rows of text, where "." is floor, "#" is wall and `terrain` prices the rest; each unit may then
    price them its own way. The other options are the level file's. A link is a dict with "from",
    "to" and "cost", and perhaps "two_way" and the names of its "units".
    """

    layout: Layout
    shape: tuple[int, int]
    __hash__ = object.__hash__

    def __init__(
        self,
        costs: ArrayLike | Picture,
        layout: Layout = "square",
        moves: Literal[4, 8] = 8,
        *,
        corners: Literal["never", "one", "always"] = "never",
        straight: float = 1,
        diagonal: float | None = None,
        terrain: Terrains | None = None,
        edge_terrain: Terrains | None = None,
        heights: ArrayLike | None = None,
        links: Iterable[Mapping[str, Any]] = (),
    ) -> None:
        if isinstance(costs, str):
            margin = "" if " " in (terrain or {}) else " \t"
            costs = [row for line in costs.splitlines() if (row := line.strip(margin))]
        values = _inputs.array("costs", costs)
        shape = values.shape
        if values.dtype.kind == "U" and values.ndim == 1 and values.size > 0:
            shape = (len(values), len(values[0]))
        if len(shape) != 2 or not 0 < min(shape) <= max(shape) <= c.FP_MAX_SIDE:
            raise ValueError(f"costs must be 2-D, with sides of 1 to {c.FP_MAX_SIDE}, not {shape}")
        if values.dtype.kind != "U" and any(str(kind).isdigit() for kind in terrain or {}):
            raise TypeError(
                "terrain prices characters; for tile numbers, pass table[tiles] as costs"
            )
        grid = _inputs.word("layout", layout, "fp_grid")
        rules = {
            "grid": WORDS["fp_grid"][grid],
            "moves": moves,
            "corners": corners,
            "straight": straight,
            "diagonal": diagonal,
            "terrain": _terrains(terrain, zero_is_shut=True),
            "edge_terrain": _terrains(edge_terrain, zero_is_shut=False),
        }
        self._set_up(_level_file.plain(rules), c.fp_map_create, grid, shape[1], shape[0])
        self._links = [self._link(link) for link in links]
        kinds, own = self._cells_for(values)
        self._write(0, 0, kinds.reshape(shape), own.reshape(shape))
        if heights is not None:
            self.set_height(..., heights)

    def _set_up(self, rules: dict[str, Any], create: Any, *arguments: Any) -> None:
        self._rules = rules  # as in a level file
        self._default = _level_file.definition(rules, {})
        self._lock = MapLock()
        self._map = Handle(self, create, self._lock.destroy_map, *arguments)
        self._grid = c.fp_map_grid(self._map)
        self._sides = c.fp_grid_headings(self._grid)
        self.layout = WORDS["fp_grid"][self._grid]
        self.shape = (c.fp_map_height(self._map), c.fp_map_width(self._map))
        self._rows, self._columns = np.broadcast_arrays(*np.indices(self.shape, sparse=True))

    @classmethod
    def _copy_of(cls, map_: int, rules: dict[str, Any], links: list[dict[str, Any]]) -> Self:
        grid = cls.__new__(cls)
        grid._set_up(rules, c.fp_map_copy, map_, c.fp_map_grid(map_))
        grid._links = links
        return grid

    def _link(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """As in a level file."""
        _inputs.known_keys(given, ("from", "to", "cost", "two_way", "units", "user"), "a link")
        link: dict[str, Any] = _level_file.plain(given)
        for key in ("from", "to"):
            end = _inputs.cell(f"a link's {key!r}", given.get(key), self.shape)
            link[key] = [end.x, end.y]
        link["cost"] = _inputs.number("a link's cost", given.get("cost"), 0, c.FP_MAX_LENGTH)
        link["two_way"] = _inputs.flag("two_way", given.get("two_way", False))
        if not isinstance(link.get("units", []), list):
            raise TypeError("a link's units must be a list of names")
        return link

    def __repr__(self) -> str:
        return f"<footpath.Grid of {self.shape[0]} x {self.shape[1]}, {self.layout}>"

    def _repr_png_(self) -> bytes:
        return picture(self)

    def _snapshot(self) -> list[NDArray[Any]]:
        """The kinds, own costs, heights and each side's edges. An unused one takes no memory."""
        with self._lock.read():
            layers: list[NDArray[Any]] = [self._kinds(), self._own_costs(), self._heights()]
            layers += [self._edges(side) for side in range(self._sides)]
            return [layer.copy() if any(layer.strides) else layer for layer in layers]

    def __getstate__(self) -> tuple[Any, ...]:
        layers = [layer if any(layer.strides) else layer[0, 0] for layer in self._snapshot()]
        return self._rules, self._links, layers

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        rules, self._links, layers = state
        kinds, own, heights, *edges = np.broadcast_arrays(*layers)
        rows, columns = kinds.shape
        self._set_up(rules, c.fp_map_create, WORDS["fp_grid"].index(rules["grid"]), columns, rows)
        self._write(0, 0, kinds, own)
        whole = (self._map, c.fp_cell(), columns, rows)
        c.fp_map_write_heights(*whole, heights.copy())
        for side, layer in enumerate(edges):
            c.fp_map_write_edges(*whole, side, layer.copy(), c.FP_ONE_WAY)

    # These four need the lock.

    def _kinds(self) -> NDArray[np.uint8]:
        return view(c.fp_map_cells(self._map), np.uint8, *self.shape)

    def _own_costs(self) -> NDArray[np.float64]:
        return view(c.fp_map_costs(self._map), np.float64, *self.shape, default=1)

    def _heights(self) -> NDArray[np.uint8]:
        return view(c.fp_map_heights(self._map), np.uint8, *self.shape)

    def _edges(self, side: int) -> NDArray[np.uint8]:
        return view(c.fp_map_edges(self._map, side), np.uint8, *self.shape, default=c.FP_NO_EDGE)

    def _cells_for(self, values: NDArray[Any]) -> tuple[NDArray[np.uint8], NDArray[np.float64]]:
        """The kinds and own costs that numbers or characters stand for."""
        if values.dtype.kind == "U":
            kinds = _characters(values, self._rules["terrain"])
            return kinds, np.ones(kinds.shape)
        own = _inputs.numbers_in("costs", values, c.FP_MAX_COST)
        is_wall = (own == 0) | (own == np.inf)
        return np.where(is_wall, np.uint8(c.FP_WALL), np.uint8(c.FP_FLOOR)), own

    def _write(self, top: int, left: int, kinds: NDArray[np.uint8], own: NDArray[Any]) -> None:
        box = (self._map, c.fp_cell(left, top), kinds.shape[1], kinds.shape[0])
        c.fp_map_write_costs(*box, np.ascontiguousarray(np.where(kinds == c.FP_WALL, 0.0, own)))
        c.fp_map_write(*box, np.ascontiguousarray(kinds))

    def _index(self, key: Any) -> Any:
        """A bare array of integers is cells, as in a path, where NumPy would take whole rows."""
        if isinstance(key, bool):
            raise TypeError(f"an index must be cells, slices or a mask, not {key}")
        if isinstance(key, tuple | int | np.integer | slice | EllipsisType):
            return key
        rows, columns = _inputs.cells("cell", key, self.shape).T
        return (rows[0], columns[0]) if np.shape(key) == (2,) else (rows, columns)

    def _select(self, key: Any) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The row and the column of each cell that an index selects."""
        key = self._index(key)
        return self._rows[key], self._columns[key]

    def _box(self, key: Any) -> tuple[tuple[slice, slice], Any]:
        """The box round those cells, and an index that selects them within it."""
        rows, columns = self._select(key)
        if rows.size == 0:
            return np.s_[0:1, 0:1], (rows, columns)
        top, left = rows.min(), columns.min()
        return np.s_[top : rows.max() + 1, left : columns.max() + 1], (rows - top, columns - left)

    def __getitem__(self, key: Any) -> Any:
        """What the cells cost, with 0 for a wall, for a unit with no costs of its own."""
        index = self._index(key)
        with self._lock.read():
            costs = np.asarray(self._default.costs)[self._kinds()[index]] * self._own_costs()[index]
        # It is a copy, so grid[2][3] = 0 must fail rather than do nothing.
        return frozen(costs) if isinstance(key, int | np.integer) else costs

    def __setitem__(self, key: Any, value: ArrayLike) -> None:
        """Takes a NumPy index or an array of cells, and costs or characters. Every unit follows."""
        new_kinds, new_own = self._cells_for(_inputs.array("costs", value))
        box, inside = self._box(key)

        def edit() -> None:
            kinds, own = self._kinds()[box].copy(), self._own_costs()[box].copy()
            kinds[inside], own[inside] = new_kinds, new_own
            self._write(box[0].start, box[1].start, kinds, own)

        self._lock.write(edit)

    def __len__(self) -> int:
        return self.shape[0]

    def __iter__(self) -> Iterator[NDArray[np.float64]]:
        return iter(np.asarray(self))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[np.float64]:
        return np.asarray(self[...], dtype)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        if any(isinstance(output, Grid) for output in options.get("out", ())):
            raise TypeError("to change every cell, write grid[...] *= 2 and the like")
        arrays = (item[...] if isinstance(item, Grid) else item for item in inputs)
        return getattr(ufunc, method)(*arrays, **options)

    @property
    def map(self) -> NDArray[np.str_]:
        """A copy of each cell's character."""
        with self._lock.read():
            return frozen(self._kinds().astype(np.uint32).view("U1"))

    @property
    def heights(self) -> NDArray[np.uint8]:
        """A copy; see set_height."""
        with self._lock.read():
            return frozen(self._heights().copy())

    @property
    def edges(self) -> NDArray[np.str_]:
        """A copy, by side, row and column, of the character for leaving each cell; see set_edge."""
        with self._lock.read():
            sides = [self._edges(side) for side in range(self._sides)]
            return frozen(np.array(sides, np.uint32).view("U1"))

    def set_height(self, key: Any, height: ArrayLike) -> None:
        """Gives a cell, or what an index selects, a height of 0 to 255."""
        levels = _inputs.array("heights", height)
        levels = _inputs.numbers_in("heights", levels, c.FP_MAX_HEIGHT, whole=True)
        box, inside = self._box(key)

        def edit() -> None:
            block = self._heights()[box].copy()
            block[inside] = levels
            corner = c.fp_cell(box[1].start, box[0].start)
            c.fp_map_write_heights(self._map, corner, block.shape[1], block.shape[0], block)

        self._lock.write(edit)

    def set_edge(self, key: Any, side: int, kind: str = "#", *, one_way: bool = False) -> None:
        """Puts a wall, an edge terrain or "." on one side of a cell, or of what an index selects.

        Side k is the one that heading k faces: on squares 0 is east, 1 south, 2 west and 3 north.
        With `one_way` it applies only to leaving the cell.
        """
        side = _inputs.integer("side", side, 0, self._sides - 1)
        if kind not in (".", "#", *self._rules["edge_terrain"]):
            raise ValueError(f"{kind!r} is not '.', '#' or a key of edge_terrain")
        ways = c.FP_ONE_WAY if _inputs.flag("one_way", one_way) else c.FP_BOTH_WAYS
        rows, columns = (np.ravel(axis).tolist() for axis in self._select(key))

        def edit() -> None:
            for row, column in zip(rows, columns, strict=True):
                c.fp_map_set_edge(self._map, c.fp_cell(column, row), side, ord(kind), ways)

        self._lock.write(edit)

    def unit(
        self,
        shape: str | ArrayLike = "1x1",
        *,
        anchor: Cell | None = None,
        name: str | None = None,
        costs: Mapping[str, float | None] | None = None,
        edge_costs: Mapping[str, float | None] | None = None,
        turn_cost: float | None = None,
        facing: Mapping[str, float | None] | None = None,
        turn_run: int = 0,
        rotate_shape: bool = True,
        climb: float | None = 1,
        drop: float | None = 1,
        climb_cost: float = 0,
        points: float | None = None,
        overspend: bool = False,
    ) -> Unit:
        """A kind of unit, with no position. Keep it: making one reads the whole map.

        `shape` is "WxH", "discN", "triangle" or a mask, which on hexes is drawn as if at the grid's
        top left. A mask's `anchor` is by default its cell nearest the middle. The other options are
        those of a unit in a level file.
        """
        if anchor is not None and isinstance(shape, str):
            raise TypeError("only a mask takes an anchor")
        keys = {
            "name": name,
            "shape": shape if isinstance(shape, str) else self._offsets(shape, anchor),
            "costs": {kind: cost or None for kind, cost in (costs or {}).items()},
            "edge_costs": edge_costs,
            "turn_cost": turn_cost,
            "facing": facing,
            "turn_run": turn_run,
            "rotate_shape": rotate_shape,
            "climb": climb,
            "drop": drop,
            "climb_cost": climb_cost,
            "points": points,
            "overspend": overspend,
        }
        return Unit(self, _level_file.plain(keys))

    def _offsets(self, shape: ArrayLike, anchor: Cell | None) -> list[tuple[int, int]]:
        mask = _inputs.array("shape", shape)
        if mask.ndim != 2 or not np.isin(mask, (0, 1)).all() or not mask.any():
            raise ValueError("shape must be a name, or a 2-D mask of 0 and 1 with at least one 1")
        if mask.dtype != bool and mask.shape[1] == 2 and not mask.any(axis=1).all():
            raise ValueError("shape looks like offsets; draw it as a mask, with dtype bool")
        covered = np.argwhere(mask)
        if np.ptp(covered, axis=0).max() >= c.FP_SHAPE_SIDE:
            raise ValueError(f"a shape must lie within {c.FP_MAX_OFFSET} cells of its anchor")
        if anchor is None:
            middle = (covered.min(axis=0) + covered.max(axis=0)) // 2
            anchor = covered[np.square(covered - middle).sum(axis=1).argmin()]
        origin = _inputs.cell("anchor", anchor, (mask.shape[0], mask.shape[1]))
        if not mask[cell_of(origin)]:
            raise ValueError("the anchor must be a cell of the mask")
        ends = (c.fp_cell(column, row) for row, column in covered.tolist())
        return [(way.a, way.b) for way in (c.fp_grid_between(self._grid, origin, e) for e in ends)]

    def plan(
        self,
        routes: Iterable[Route | tuple[Unit, Cell, Cells]],
        *,
        steps: int = c.FP_PLAN_STEPS_PER_SECOND,
        seed: int = 0,
    ) -> Plan:
        """Moves units together with no collision. The default is at most about a second's work."""
        plan = Plan(self, as_routes(routes), seed)
        plan.advance(steps)
        return plan

    def crowd(self) -> Crowd:
        """An empty crowd, for a running game whose goals and map keep changing."""
        return Crowd(self)

    def sees(self, start: Cell, end: Cell) -> bool:
        """Whether there is a line of sight, which walls and opaque terrain stop."""
        ends = _inputs.cell("start", start, self.shape), _inputs.cell("end", end, self.shape)
        with self._lock.read():
            return bool(c.fp_line_of_sight(self._map, self._default.opacity, *ends))

    def field_of_view(self, cell: Cell, radius: int = c.FP_MAX_RANGE) -> NDArray[np.bool_]:
        """A mask of what the cell sees, within so many rings round it."""
        eye = _inputs.cell("cell", cell, self.shape)
        radius = _inputs.integer("radius", radius, 0, c.FP_MAX_RANGE)
        with self._lock.read():
            seen = listed(c.fp_field_of_view, 2, self._map, self._default.opacity, eye, radius)
        mask = np.zeros(self.shape, bool)
        mask[seen[:, 1], seen[:, 0]] = True
        return mask

    def neighbour(self, cell: Cell, side: int) -> tuple[int, int]:
        """The cell beyond a side, which may be off the map."""
        side = _inputs.integer("side", side, 0, self._sides - 1)
        return cell_of(
            c.fp_grid_neighbour(self._grid, _inputs.cell("cell", cell, self.shape), side)
        )

    def distance(self, start: Cell, end: Cell) -> int:
        """In steps on an empty map."""
        ends = _inputs.cell("start", start, self.shape), _inputs.cell("end", end, self.shape)
        way = c.fp_grid_between(self._grid, *ends)
        if self.layout == "square" and self._default.rules.moves == 4:
            return int(abs(way.a) + abs(way.b))
        return int(c.fp_grid_ring(self._grid, way))

    def _size(self, size: Size) -> Any:
        if not isinstance(size, Sequence | np.ndarray):
            across = _inputs.number("size", size, 0)
            tips = across * 2 / math.sqrt(3)
            size = {"r": (across, tips), "q": (tips, across)}.get(self.layout[-1], (across, across))
        width, height = (_inputs.number("size", side, 1e-9, 1e9) for side in size)
        return c.fp_cell_size(width, height)

    def _centres(self, cells: ArrayLike, size: Any) -> NDArray[np.float64]:
        """Takes any cells. Every layout repeats after two rows and two columns."""
        rows, columns = np.moveaxis(np.asarray(cells), -1, 0)
        points = (
            c.fp_cell_to_point(self._grid, size, c.fp_cell(x, y)) for y, x in np.ndindex(3, 3)
        )
        first = np.array([(point.x, point.y) for point in points]).reshape(3, 3, 2)
        repeats = np.stack([columns // 2, rows // 2], axis=-1)
        return np.asarray(first[rows % 2, columns % 2] + repeats * (first[2, 2] - first[0, 0]))

    def to_point(self, cells: ArrayLike, size: Size = 1) -> NDArray[np.float64]:
        """The (x, y) of a cell's centre in a game's own units, or an (n, 2) array for n cells."""
        given = _inputs.array("cells", cells)
        checked = _inputs.cells("cell", given, self.shape)
        return self._centres(checked[0] if given.shape == (2,) else checked, self._size(size))

    def to_cell(self, point: Point, size: Size = 1) -> tuple[int, int]:
        """The cell that holds one (x, y), which may be off the map."""
        return cell_of(c.fp_point_to_cell(self._grid, self._size(size), _inputs.point(point)))
