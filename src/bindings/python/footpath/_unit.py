"""A unit, and all that can be asked of it."""

import copy
import ctypes
import math
import struct
import time
from collections.abc import Iterable, Iterator, KeysView, ValuesView
from functools import partial
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _inputs, _level_file
from ._c import c, cell_of, cells_of, library, listed, view
from ._inputs import Cell, Cells, FlowOptions, MoveOptions, PathOptions, Point, RouteOptions, Size
from ._ownership import Handle
from ._results import Explanation, Path, Range, read_explanation, read_paths, read_range
from ._searches import FlowField, Search

if TYPE_CHECKING:
    from ._grid import Grid

_pack_query = struct.Struct("4iPP").pack_into  # the first fields of an fp_batch
_find_unchecked = library["fp_batch_find_one"]


class Unit:
    """A footprint and its rules, from Grid.unit. It has no position, and follows every edit.

    A path lists the cells of its anchor. A goal is one cell, or any collection or mask of them, of
    which the cheapest wins.
    """

    grid: "Grid"
    name: str | None

    def __init__(self, grid: "Grid", keys: dict[str, Any]) -> None:
        self.grid, self.name, self._keys = grid, keys.get("name"), keys  # as in a level file
        definition = _level_file.definition(grid._rules, keys)
        links = (c.fp_link * len(grid._links))()
        for link, given in zip(links, grid._links, strict=True):
            setattr(link, "from", c.fp_cell(*given["from"]))
            link.to, link.cost = c.fp_cell(*given["to"]), given["cost"]
            link.two_way = given.get("two_way", False)
            if self.name not in given.get("units", [self.name]):
                link.units = ctypes.addressof(links)  # any list will do, since its count is 0
        definition.links, definition.link_count = ctypes.addressof(links), len(links)
        self._lock = grid._lock
        self._unit = self._lock.write(
            lambda: self._handle(c.fp_unit_create, c.fp_unit_destroy, grid._map, definition)
        )
        self._turns, self._points = bool(definition.turns), float(definition.points)
        self._preparation: Handle | None = None
        self._usual = self._query({}, PathOptions)
        self._usual.prunes = True
        self._addresses = self._unit.address, ctypes.addressof(self._usual)

    def _handle(self, create: Any, destroy: Any, parent: Handle, definition: Any) -> Handle:
        return Handle(
            self, create, self._lock.deferred(destroy), parent, definition, parents=parent
        )

    def __repr__(self) -> str:
        shape = self._keys.get("shape", "1x1")
        words = shape if isinstance(shape, str) else f"{len(shape)} cells"
        return f"<footpath.Unit {self.name + ', ' if self.name else ''}{words}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Unit, (self.grid, self._keys)

    def _query(self, options: Any, allowed: Any, **ends: Any) -> Any:
        query = _inputs.query(options, allowed, self.grid.shape, **ends)
        if self._points and query.spent > self._points:
            raise ValueError(f"spent must be at most the unit's points, {self._points:g}")
        if self._preparation is not None:
            query.preparation = self._preparation.address
        return query

    def _pose(self, cell: Cell, heading: int) -> Any:
        heading = _inputs.integer("heading", heading, 0, self.grid._sides - 1)
        return c.fp_pose(_inputs.cell("cell", cell, self.grid.shape), heading)

    def find_path(self, start: Cell, goal: Cells, **options: Unpack[PathOptions]) -> Path | None:
        """A cheapest path, by the fastest exact search; or None, and `explain` says why."""
        if not (options or self._turns or self._points):
            # A search may take five microseconds, so the usual case leaves its checks to C.
            lock = self._lock
            try:
                (row, column), (goal_row, goal_column) = start, goal[:]  # type: ignore[index]
                unit, query = self._addresses
                work = lock.idle.pop()
            except (TypeError, ValueError, LookupError):
                pass  # the first query, several goals, or an error that the checks will word
            else:
                try:
                    _pack_query(work.bytes, 0, row, column, goal_row, goal_column, unit, query)
                    with lock.read():
                        length = _find_unchecked(work.address)
                    if work.batch.capacity != len(work.cells):
                        work.cells = view(work.batch.cells, np.int32, work.batch.capacity, 2)
                    if length >= 0:
                        cells = work.cells[:length].copy()
                        return Path(self, cells, work.entry.cost) if length else None
                except (TypeError, struct.error):
                    pass
                finally:
                    lock.idle.append(work)
        return self._find(self._query(options, PathOptions, start=start, goal=goal), options)[0]

    def find_paths(
        self, starts: Cells, goals: Cells, **options: Unpack[PathOptions]
    ) -> list[Path | None]:
        """find_path for each start and the goal beside it. One start, or one goal, serves all."""
        first = _inputs.cells("start", starts, self.grid.shape)
        last = _inputs.cells("goal", goals, self.grid.shape)
        if len(first) != len(last) and 1 not in (len(first), len(last)):
            raise ValueError(f"there are {len(first)} starts but {len(last)} goals")
        ends = np.ascontiguousarray(np.hstack(np.broadcast_arrays(first, last)))
        return self._find(self._query(options, PathOptions), options, ends)

    def _find(
        self, query: Any, options: Any, ends: NDArray[np.int32] | None = None
    ) -> list[Path | None]:
        if ends is None:
            ends = np.array([cell_of(query.start.cell) + cell_of(query.goal)], np.int32)
        query.prunes = "ties" not in options
        smooth = _inputs.smooths(options)
        paths: list[Path | None] = []
        count = 1
        with self._lock.workspace() as work, self._lock.read():
            while len(some := ends[len(paths) : len(paths) + count]):
                began = time.monotonic()
                c.fp_batch_find(work.batch, self._unit, query, some, len(some), smooth)
                paths += read_paths(self, work.batch, len(some), smooth)
                if time.monotonic() - began < 0.05:  # so that Ctrl-C need not wait long
                    count = min(2 * count, c.FP_BATCH_SIZE)
        return paths

    def find_range(
        self,
        start: Cell,
        max_cost: float | None = None,
        *,
        rounds: int | None = None,
        **options: Unpack[MoveOptions],
    ) -> Range:
        """Where the unit can get for at most a cost, or within so many rounds.

        The default is one round, or for a unit without points the whole map.
        """
        query = self._query(options, MoveOptions, start=start)
        if max_cost is not None and rounds is not None:
            raise TypeError("give max_cost or rounds, not both")
        if max_cost is None and (self._points or rounds is not None):
            count = 1 if rounds is None else _inputs.integer("rounds", rounds, 1, 2**31 - 1)
            reach = read_range(self, query, c.fp_find_round_range, count)
            query.max_rounds = count  # for its path_to
        else:
            most = math.inf if max_cost is None else _inputs.number("max_cost", max_cost, 0)
            reach = read_range(self, query, c.fp_find_range, most)
            query.max_cost = _inputs.cost_limit(most)
        return reach

    def distances(
        self, start: Cell, max_cost: float = math.inf, **options: Unpack[MoveOptions]
    ) -> NDArray[np.float64]:
        """The least cost from the start to each cell, as the anchor's; inf where it cannot get."""
        return self.find_range(start, max_cost, **options).distances

    def flow_field(self, goal: Cells, **options: Unpack[FlowOptions]) -> FlowField:
        """The way to a goal from everywhere, for any number of units of this kind."""
        return FlowField(self, self._query(options, FlowOptions, goal=goal))

    def search(self, start: Cell, goal: Cells, **options: Unpack[PathOptions]) -> Search:
        """A search to draw step by step, or to spread over frames. It is A* by default."""
        options.setdefault("algorithm", "astar")
        smooth = _inputs.smooths(options)
        return Search(self, self._query(options, PathOptions, start=start, goal=goal), smooth)

    def explain(self, start: Cell, goal: Cells, **options: Unpack[RouteOptions]) -> Explanation:
        """Why there is no path, and what would open one."""
        return read_explanation(self, self._query(options, RouteOptions, start=start, goal=goal))

    def prepare(self, steps: int | None = None) -> bool:
        """Makes later searches several times as fast, for about 50 bytes a cell.

        Their costs stay the same, whatever is edited. Call it again after edits, to repair it. With
        `steps` it does only so much, and returns whether all is done.
        """
        left = _inputs.steps_of(steps)
        while True:
            some = min(left, 500_000)  # so that Ctrl-C can stop it
            done, left = self._lock.write(partial(self._prepare, some)), left - some
            if done or left == 0:
                return done

    def _prepare(self, steps: int) -> bool:
        if self._preparation is None:
            self._preparation = self._handle(
                c.fp_preparation_create_lazily, c.fp_preparation_destroy, self._unit, None
            )
        self._usual.preparation = self._preparation.address
        done = bool(c.fp_preparation_update(self._preparation, steps))
        if c.fp_preparation_status(self._preparation) == c.FP_PREPARATION_OUT_OF_MEMORY:
            raise MemoryError("out of memory; searches go on unprepared")
        return done

    def fits(self, cell: Cell, heading: int = 0) -> bool:
        pose = self._pose(cell, heading)
        with self._lock.read():
            return bool(c.fp_unit_fits(self._unit, pose))

    def cells(self, cell: Cell, heading: int = 0) -> NDArray[np.int32]:
        """Those under the unit with its anchor there, even if they are off the map."""
        pose = self._pose(cell, heading)
        with self._lock.read():
            return cells_of(listed(c.fp_unit_cells, 2, self._unit, pose))

    def clearance(self) -> NDArray[np.uint8]:
        """For each cell, the largest N for which NxN fits there; on hexes, 1 + that of discN."""
        sizes = np.empty(self.grid.shape, np.uint8)
        with self._lock.read():
            c.fp_clearance(self._unit, sizes)
        return sizes

    def check_path(self, path: Path | ArrayLike) -> int | None:
        """The index of the first cell that the unit can no longer get to, or None if there is none.

        It takes a Path that is not smoothed, or cells at heading 0.
        """
        if isinstance(path, Path) and path.smoothed:
            raise ValueError("a smoothed path has no steps to check")
        cells = cells_of(_inputs.cells("path", np.asarray(path), self.grid.shape))
        headings = path.headings if isinstance(path, Path) else np.zeros(len(cells))
        poses = np.column_stack([cells, headings]).astype(np.int32, order="C")
        with self._lock.read():
            index = int(c.fp_path_check(self._unit, poses, len(poses), None))
        return index if index < len(poses) else None

    def to_point(self, cells: ArrayLike, size: Size = 1, heading: int = 0) -> NDArray[np.float64]:
        """As Grid.to_point, but the middle of the footprint, where its sprite goes.

        A Path has its own headings.
        """
        given, tile = _inputs.array("cells", cells), self.grid._size(size)
        places = _inputs.cells("cell", given, self.grid.shape).tolist()
        headings = cells.headings.tolist() if isinstance(cells, Path) else [heading] * len(places)
        poses = list(map(self._pose, places, headings))
        with self._lock.read():
            points = [c.fp_pose_to_point(self._unit, tile, pose) for pose in poses]
        return np.reshape([(point.x, point.y) for point in points], given.shape)

    def to_cell(self, point: Point, size: Size = 1, heading: int = 0) -> tuple[int, int]:
        """The reverse: where a click puts the anchor. The unit may not fit there."""
        arguments = self.grid._size(size), _inputs.point(point), self._pose((0, 0), heading).heading
        with self._lock.read():
            return cell_of(c.fp_point_to_pose(self._unit, *arguments).cell)


def _kept(value: Any) -> Any:
    """A copy that can be read again."""
    if isinstance(value, dict):
        return {key: _kept(item) for key, item in value.items()}
    return copy.deepcopy(
        list(value) if isinstance(value, Iterator | KeysView | ValuesView) else value
    )


class Route:
    """A unit with a start and a goal, for a level or a plan."""

    def __init__(
        self,
        unit: Unit,
        start: Cell,
        goal: Cells,
        *,
        name: str | None = None,
        group: str | None = None,
        **options: Unpack[RouteOptions],
    ) -> None:
        if not isinstance(unit, Unit):
            raise TypeError(f"a route begins with a Unit, not {unit!r:.80}")
        self.unit, self.name, self.group = unit, name, group
        self.start: Cell = _kept(start)
        self.goal: Cells = _kept(goal)
        self.options: RouteOptions = _kept(options)
        self._keys: dict[str, Any] = {}  # the rest of what its level file had

    def __repr__(self) -> str:
        return f"<footpath.Route {self.name + ', ' if self.name else ''}from {self.start}>"

    def _query(self) -> Any:
        return self.unit._query(self.options, RouteOptions, start=self.start, goal=self.goal)

    def find_path(self, **options: Unpack[PathOptions]) -> Path | None:
        merged: Any = {**self.options, **options}
        return self.unit.find_path(self.start, self.goal, **merged)

    def explain(self) -> Explanation:
        return self.unit.explain(self.start, self.goal, **self.options)


def as_routes(given: Iterable[Any]) -> list[Route]:
    routes = list(given)
    for route in routes:
        if not isinstance(route, Route) and not (
            isinstance(route, tuple | list) and len(route) == 3
        ):
            raise TypeError(f"a route is a Route or (unit, start, goal), not {route!r:.80}")
    return [route if isinstance(route, Route) else Route(*route) for route in routes]
