"""Paths, ranges and explanations, copied out of C."""

import ctypes
import operator
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NoReturn, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _inputs, _picture
from ._c import WORDS, c, cell_of, cells_of, frozen, view
from ._inputs import Cell, Cells, GoalOptions

if TYPE_CHECKING:
    from ._unit import Unit

Edge: TypeAlias = tuple[tuple[int, int], int]
"""A cell and one of its sides."""
_ENTRY = np.dtype(c.fp_batch_entry)


@dataclass(eq=False, repr=False, slots=True)
class Path:
    """Iterating gives its cells as tuples, and a notebook shows it as a picture."""

    _unit: "Unit | None"
    cells: NDArray[np.int32]
    """(n, 2): the anchor's row and column, from the start to the end. A turn repeats a cell."""
    cost: float
    _headings: NDArray[np.int32] | None = None
    stops: tuple[int, ...] = ()
    """For a unit with points, the index of the cell at which each round but the last ends."""
    partial: bool = False
    """With `nearest`: it ends short of the goal."""
    smoothed: bool = False

    @property
    def headings(self) -> NDArray[np.int32]:
        """The unit's at each cell."""
        return np.zeros(len(self), np.int32) if self._headings is None else self._headings

    def __len__(self) -> int:
        return len(self.cells)

    def __iter__(self) -> Iterator[tuple[int, int]]:
        return ((row, column) for row, column in self.cells.tolist())

    def __getitem__(self, index: int) -> tuple[int, int]:
        row, column = self.cells[operator.index(index)].tolist()
        return row, column

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[np.int32]:
        return np.array(self.cells, dtype)

    def __repr__(self) -> str:
        start, end = (tuple(cell) for cell in self.cells[[0, -1]].tolist())
        return f"<footpath.Path of {len(self)} cells from {start} to {end}, cost {self.cost:g}>"

    def __reduce__(self) -> tuple[Any, ...]:
        """Leaves the map behind, and with it the picture."""
        return Path, (None, *(getattr(self, name) for name in self.__slots__[1:]))

    def _swept(self) -> _picture.Marks:
        if self._unit is None:
            return []
        poses = zip(self, self.headings.tolist(), strict=True)
        bodies = [self._unit.cells(cell, heading) for cell, heading in poses]
        return [
            (np.concatenate(bodies), _picture.SWEPT),
            (bodies[0], _picture.START),
            (bodies[-1], _picture.GOAL),
        ]

    def _repr_png_(self) -> bytes | None:
        if self._unit is None:
            return None
        return _picture.picture(self._unit.grid, self._swept(), [self.cells])


def path_of(unit: "Unit", poses: NDArray[np.int32], cost: float) -> Path | None:
    return Path(unit, cells_of(poses), cost, poses[:, 2].copy()) if len(poses) else None


def read_paths(unit: "Unit", batch: Any, count: int, smoothed: bool) -> Iterator[Path | None]:
    entries = np.frombuffer(batch.entries, _ENTRY, count).tolist()
    used = entries[-1][1]
    cells = view(batch.cells, np.int32, used, 2)
    headings = view(batch.poses, np.int32, used, 3)[:, 2]
    has_headings = unit._turns or headings[:1].any()
    for first, end, cost, stop_count, partial in entries:
        path = Path(unit, cells[first:end].copy(), cost, None, (), partial, smoothed)
        if has_headings:
            path._headings = headings[first:end].copy()
        if stop_count:
            path.stops = tuple(view(batch.stops, np.uintp, used)[first:][:stop_count].tolist())
        yield path if end > first else None


@dataclass(eq=False, repr=False, frozen=True)
class Range:
    """The poses that a unit can reach, its start among them. Each array has an item for each."""

    _unit: "Unit"
    _query: Any
    cells: NDArray[np.int32]
    headings: NDArray[np.int32]
    costs: NDArray[np.float64]
    rounds: NDArray[np.int32]
    """In which it gets there, from 1; 0 for a unit without points."""
    pass_only: NDArray[np.bool_]
    """It may cross there, but not stop."""

    def __len__(self) -> int:
        return len(self.cells)

    def __iter__(self) -> Iterator[tuple[int, int]]:
        """Each cell where the unit may stop."""
        return iter(dict.fromkeys((y, x) for y, x in self.cells[~self.pass_only].tolist()))

    def __reduce__(self) -> NoReturn:
        raise TypeError("a range cannot be copied or pickled, but its arrays can")

    def __contains__(self, cell: Cell) -> bool:
        """Whether the unit may stop there."""
        return bool(((self.cells == cell).all(axis=1) & ~self.pass_only).any())

    def __repr__(self) -> str:
        return f"<footpath.Range of {len(self)} poses>"

    def _repr_png_(self) -> bytes:
        return _picture.picture(self._unit.grid, [(self.cells[~self.pass_only], _picture.CLOSED)])

    @property
    def distances(self) -> NDArray[np.float64]:
        """The costs as an array of the grid's shape, with inf where the unit cannot get."""
        least = np.full(self._unit.grid.shape, np.inf)
        np.minimum.at(least, (self.cells[:, 0], self.cells[:, 1]), self.costs)
        return least

    def path_to(self, cell: Cell, heading: int | None = None) -> Path | None:
        """The cheapest that ends with the anchor there; None if that is out of range, or an edit
        has put it there."""
        end = self._unit._pose(cell, heading or 0)
        wanted = (self.cells == cell_of(end.cell)).all(axis=1) & ~self.pass_only
        if not (wanted if heading is None else wanted & (self.headings == heading)).any():
            return None
        query = c.fp_query.from_buffer_copy(self._query)
        query.goal, query.arrive = end.cell, c.FP_ARRIVE_ANCHOR
        query.goal_heading, query.has_goal_heading = end.heading, heading is not None
        return self._unit._find(query, {})[0]

    def targets(
        self,
        among: Cells | None = None,
        *,
        range: int = 1,
        sight: bool = False,
        arrive: Literal["cover", "anchor"] = "cover",
    ) -> dict[tuple[int, int], tuple[int, int]]:
        """Each cell that the unit could attack after moving, and the cheapest to attack it from.

        `among` limits them, such as to the enemies' cells.
        """
        unit, shape = self._unit, self._unit.grid.shape
        options = {"range": range, "sight": sight, "arrive": arrive}
        query = _inputs.query(options, GoalOptions, shape)
        if among is not None:
            goals = cells_of(_inputs.cells("target", among, shape))
            query.goals, query.goal_count = goals.ctypes.data, len(goals)
            if len(goals) == 0:
                return {}
        poses = np.column_stack([cells_of(self.cells), self.headings])
        arrays = (poses, self.costs, self.rounds, self.pass_only)
        addresses = {name: items.ctypes.data for name, items in zip(_LISTS, arrays, strict=True)}
        found = c.fp_targets()
        try:
            with unit._lock.read():
                c.fp_find_targets(
                    unit._unit, query, c.fp_range(count=len(self), **addresses), found
                )
            origins = self.cells[view(getattr(found, "from"), np.uintp, found.count)].tolist()
            cells = view(found.cells, np.int32, found.count, 2).tolist()
            return {(y, x): tuple(origin) for (x, y), origin in zip(cells, origins, strict=True)}
        finally:
            c.fp_targets_free(found)


_LISTS = ("poses", "costs", "rounds", "pass_only")


def read_range(unit: "Unit", query: Any, find: Any, limit: float) -> Range:
    found = c.fp_range()
    try:
        with unit._lock.workspace() as work, unit._lock.read():
            if not work.batch.search:
                c.fp_search_create(ctypes.byref(work.batch, c.fp_batch.search.offset))
            find(work.batch.search, unit._unit, query, limit, found)
        poses = view(found.poses, np.int32, found.count, 3)
        arrays = (
            cells_of(poses),
            poses[:, 2].copy(),
            view(found.costs, np.float64, found.count).copy(),
            view(found.rounds, np.int32, found.count).copy(),
            view(found.pass_only, np.bool_, found.count).copy(),
        )
        return Range(unit, query, *map(frozen, arrays))
    finally:
        c.fp_range_free(found)


@dataclass(eq=False, frozen=True)
class Explanation:
    """Why a unit cannot get through. Printing it gives a sentence."""

    _unit: "Unit" = field(repr=False)
    status: Literal["found", "no-path", "start-blocked", "goal-blocked"]
    cause: str
    """One of the command line's words, such as "too-big" or "edge"; "none" if there is a path."""
    largest: int | None
    """The largest N for which NxN, or on hexes discN, gets through."""
    clear: NDArray[np.int32] | None
    """Cells to make floor, which with `clear_edges` open a path; None if nothing would."""
    clear_edges: list[Edge]
    blockers: NDArray[np.int32]
    """The impassable cells under a blocked start or goal."""
    blocking_edges: list[Edge]
    culprits: NDArray[np.int32]
    """The cells to blame for "blocked", "terrain", "allies" and "on-ally"."""
    gap: tuple[tuple[int, int], tuple[int, int]] | None
    """The first move that clearing allows."""
    reachable: NDArray[np.bool_] = field(repr=False)
    """A mask of where the anchor can get; all False if there is a path."""
    nearest_path: NDArray[np.int32] = field(repr=False)
    """The cells that lead nearest to the goal."""

    def __str__(self) -> str:
        text = c.fp_cause_text(WORDS["fp_cause"].index(self.cause)).decode()
        cells = [] if self.clear is None else self.clear.tolist()
        remedies = [f"({row}, {column})" for row, column in cells]
        remedies += [f"side {side} of {cell}" for cell, side in self.clear_edges]
        if len(remedies) > 5:
            remedies[4:] = [f"and {len(remedies) - 4} more"]
        if remedies:
            text += f"; clearing {', '.join(remedies)} would open a path"
        return f"{text[0].upper()}{text[1:]}."

    def _repr_png_(self) -> bytes:
        blamed = [self.blockers, self.culprits] + ([] if self.clear is None else [self.clear])
        reached = np.argwhere(self.reachable)
        marks: _picture.Marks = [
            (reached, _picture.CLOSED),
            (np.concatenate(blamed), _picture.GOAL),
        ]
        return _picture.picture(self._unit.grid, marks, [self.nearest_path])


def read_explanation(unit: "Unit", query: Any) -> Explanation:
    def cells(listed: Any) -> NDArray[np.int32]:
        return cells_of(view(listed.cells, np.int32, listed.count, 2))

    def edges(listed: Any) -> list[Edge]:
        items = view(listed.edges, np.int32, listed.count, 3).tolist()
        return [((y, x), side) for x, y, side in items]

    why = c.fp_explanation()
    try:
        with unit._lock.read():
            c.fp_explain(unit._unit, query, None, None, why)
        return Explanation(
            unit,
            status=WORDS["fp_status"][why.status],
            cause=WORDS["fp_cause"][why.cause],
            largest=why.largest if why.largest >= 0 else None,
            clear=cells(why.clear) if why.repairable else None,
            clear_edges=edges(why.clear_edges),
            blockers=cells(why.blockers),
            blocking_edges=edges(why.blocking_edges),
            culprits=cells(why.culprits),
            gap=(cell_of(why.gap_from.cell), cell_of(why.gap_to.cell)) if why.has_gap else None,
            reachable=view(why.reachable, np.uint8, *unit.grid.shape) != 0,
            nearest_path=cells_of(view(why.nearest_path, np.int32, why.nearest_length, 3)),
        )
    finally:
        c.fp_explanation_free(why)
