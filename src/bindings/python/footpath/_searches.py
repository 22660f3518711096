"""Searches that are kept: one to step through, and flow fields."""

import ctypes
from collections.abc import Iterator
from functools import cached_property
from threading import Lock
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _inputs, _picture
from ._c import ALL_STEPS, WORDS, c, cell_of, cells_of, listed
from ._inputs import Cell
from ._ownership import Handle
from ._results import Path, path_of, read_paths

if TYPE_CHECKING:
    from ._unit import Unit

Status: TypeAlias = Literal[
    "searching", "found", "no-path", "start-blocked", "goal-blocked", "map-changed"
]


class Node(NamedTuple):
    """What a search knows of a pose."""

    state: Literal["open", "closed"]
    g: float
    h: float
    f: float
    parent: tuple[int, int]
    parent_heading: int


class Successor(NamedTuple):
    cell: tuple[int, int]
    heading: int
    outcome: Literal["opened", "improved", "skipped", "kept-too"]
    """The last is for a second way across an ally."""
    move: str
    """Such as "step", "reverse", "turn-left", "link" or "jump"."""
    cost: float


class Step(NamedTuple):
    """One expansion: the pose that was closed, and what became of those next to it."""

    cell: tuple[int, int]
    heading: int
    node: Node
    successors: list[Successor]
    backward: bool
    """It is in the half of a bidirectional search that runs from the goal."""


def _node(node: Any) -> Node:
    state, parent = WORDS["fp_node_state"][node.state], node.parent
    return Node(state, node.g, node.h, node.f, cell_of(parent.cell), parent.heading)


class Search:
    """From Unit.search. Iterate over it for each Step, or `advance` it a little each frame."""

    path: Path | None
    """None until the search has ended with one."""
    status: Status
    """After "map-changed", an edit has touched what the search relied on: begin another."""

    def __init__(self, unit: "Unit", query: Any, smooth: bool) -> None:
        self._unit, self._smooth, self._busy = unit, smooth, Lock()
        parents = (unit._unit, unit._preparation)
        self._search = Handle(self, c.fp_search_create, c.fp_search_destroy, parents=parents)
        self.path, self.status = None, "searching"
        query.survives_edits = True
        with unit._lock.read():
            c.fp_search_begin(self._search, unit._unit, query)
        self.advance(0)

    def __repr__(self) -> str:
        return f"<footpath.Search, {self.status} after {self.expanded} steps>"

    def _repr_png_(self) -> bytes:
        marks = [(self.closed, _picture.CLOSED), (self.open, _picture.OPEN)]
        lines = [self.path.cells] if self.path else []
        return _picture.picture(self._unit.grid, marks, lines)

    def _advance(self, steps: int) -> None:
        if self.status == "searching":
            status = WORDS["fp_status"][c.fp_search_advance(self._search, steps)]
            if status != "searching":
                with self._unit._lock.workspace() as work:
                    c.fp_batch_read(work.batch, self._search, self._smooth)
                    [self.path] = read_paths(self._unit, work.batch, 1, self._smooth)
            self.status = status

    def advance(self, steps: int | None = None) -> Status:
        """Expands up to so many poses, or all, and returns the status."""
        limit = _inputs.steps_of(steps)
        with self._busy, self._unit._lock.read():
            self._advance(limit)
            return self.status

    def __iter__(self) -> Iterator[Step]:
        return self

    def __next__(self) -> Step:
        with self._busy, self._unit._lock.read():
            before = c.fp_search_expanded(self._search)
            self._advance(1)
            if self.status == "map-changed":
                raise RuntimeError("the map was edited during the search")
            if c.fp_search_expanded(self._search) == before:
                raise StopIteration
            step = c.fp_search_last_step(self._search)
            items = ctypes.cast(step.successors, ctypes.POINTER(c.fp_successor))
            successors = [
                Successor(
                    cell_of(item.pose.cell),
                    item.pose.heading,
                    WORDS["fp_outcome"][item.outcome],
                    WORDS["fp_move_kind"][item.move.kind],
                    item.move.cost,
                )
                for item in items[: step.successor_count]
            ]
            half = c.fp_search_backward(self._search) if step.backward else self._search
            node = _node(step.way if step.again else c.fp_search_node(half, step.pose))
            return Step(cell_of(step.pose.cell), step.pose.heading, node, successors, step.backward)

    @property
    def expanded(self) -> int:
        with self._busy:
            return int(c.fp_search_expanded(self._search))

    def _cells(self, function: Any) -> NDArray[np.int32]:
        with self._busy, self._unit._lock.read():
            halves = (self._search, c.fp_search_backward(self._search))
            return cells_of(np.concatenate([listed(function, 3, half) for half in halves if half]))

    @property
    def open(self) -> NDArray[np.int32]:
        """The cells of the open poses."""
        return self._cells(c.fp_search_open)

    @property
    def closed(self) -> NDArray[np.int32]:
        return self._cells(c.fp_search_closed)

    @property
    def moves(self) -> list[str]:
        """The kind of move that leads to each cell of the path, before smoothing."""
        with self._busy, self._unit._lock.read():
            moves = (c.fp_move * c.fp_search_moves(self._search, None, 0))()
            c.fp_search_moves(self._search, moves, len(moves))
        return [WORDS["fp_move_kind"][move.kind] for move in moves]

    def node(self, cell: Cell, heading: int = 0, *, backward: bool = False) -> Node | None:
        """None for a pose that the search has not seen."""
        pose = self._unit._pose(cell, heading)
        with self._busy, self._unit._lock.read():
            half = c.fp_search_backward(self._search) if backward else self._search
            node = c.fp_search_node(half, pose) if half else c.fp_node()
        return None if node.state == c.FP_NODE_UNSEEN else _node(node)


class FlowField:
    """From Unit.flow_field. It tells of the map as it was: see `is_current`.

    Its arrays have the grid's shape, after an axis of headings if the unit turns.
    """

    def __init__(self, unit: "Unit", query: Any) -> None:
        self._unit, self._heading = unit, int(query.start.heading)
        self._flow = Handle(self, c.fp_flow_create, c.fp_flow_destroy, None, parents=unit._unit)
        query.survives_edits, query.preparation, query.algorithm = True, None, c.FP_ALGORITHM_ASTAR
        with unit._lock.read():
            c.fp_flow_begin(self._flow, unit._unit, query)
            if c.fp_flow_advance(self._flow, ALL_STEPS) == c.FP_STATUS_OUT_OF_MEMORY:
                raise MemoryError("out of memory")

    def __repr__(self) -> str:
        return f"<footpath.FlowField for {self._unit!r}>"

    def _read(self, with_next: bool) -> NDArray[Any]:
        grid, turns = self._unit.grid, self._unit._turns
        headings = range(grid._sides) if turns else [self._heading]
        shape = (len(headings), *grid.shape)
        planes = np.empty((*shape, 3), np.int32) if with_next else np.empty(shape)
        with self._unit._lock.read():
            for heading, plane in zip(headings, planes, strict=True):
                c.fp_flow_read(
                    self._flow, heading, *((None, plane) if with_next else (plane, None))
                )
        return planes if turns else planes[0]

    @cached_property
    def costs(self) -> NDArray[np.float64]:
        """What remains from each cell; inf where there is no path."""
        return self._read(with_next=False)

    @cached_property
    def next(self) -> NDArray[np.int32]:
        """The (row, column) to go to from each cell, and the heading too if the unit turns.

        It is the cell itself at a goal, and where there is no path.
        """
        poses = self._read(with_next=True)
        return poses[..., [1, 0, 2]] if self._unit._turns else cells_of(poses)

    @property
    def is_current(self) -> bool:
        """False once an edit may have changed an answer. Make another field then."""
        with self._unit._lock.read():
            return bool(c.fp_flow_is_current(self._flow))

    def path(self, start: Cell, heading: int | None = None) -> Path | None:
        pose = self._unit._pose(start, self._heading if heading is None else heading)
        if pose.heading != self._heading and not self._unit._turns:
            raise ValueError(
                f"this field is for heading {self._heading}, as the unit does not turn"
            )
        with self._unit._lock.read():
            poses = listed(c.fp_flow_path, 3, self._flow, pose)
            return path_of(self._unit, poses, c.fp_flow_at(self._flow, pose).cost)
