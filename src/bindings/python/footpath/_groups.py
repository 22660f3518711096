"""Units that move together: a plan, and the crowd of a running game."""

import ctypes
from collections.abc import Iterable
from dataclasses import dataclass, field
from threading import Lock
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, Unpack, cast

import numpy as np
from numpy.typing import NDArray

from . import _inputs
from ._c import ALL_STEPS, WORDS, c, cell_of, cells_of, listed
from ._inputs import Cell, Cells, SendOptions, Size
from ._ownership import Handle
from ._picture import picture
from ._results import Path, path_of
from ._unit import Route, Unit

if TYPE_CHECKING:
    from ._grid import Grid

Status: TypeAlias = Literal["searching", "found", "optimal", "impossible", "map-changed"]
State: TypeAlias = Literal["idle", "going", "arrived", "aside", "stuck"]


class _Group:
    _handle: Handle

    def __init__(self, grid: "Grid") -> None:
        self._grid, self._busy = grid, Lock()

    def _check(self, unit: Unit) -> None:
        if not isinstance(unit, Unit) or unit.grid is not self._grid:
            raise ValueError(f"{unit!r:.80} is not a unit of this grid")


class Plan(_Group):
    """From Grid.plan. In each tick every unit waits or makes one move, and none collide."""

    def __init__(self, grid: "Grid", routes: list[Route], seed: int) -> None:
        super().__init__(grid)
        self._units = [route.unit for route in routes]
        queries = [route._query() for route in routes]
        if len(routes) > c.FP_MAX_PLANNED:
            raise ValueError(f"a plan takes at most {c.FP_MAX_PLANNED} units")
        for unit in self._units:
            self._check(unit)
        arguments = grid._map, _inputs.integer("seed", seed, 0, ALL_STEPS)
        parents = [grid._map, *(unit._unit for unit in self._units)]
        with grid._lock.read():
            self._handle = plan = Handle(
                self, c.fp_plan_create, c.fp_plan_destroy, *arguments, parents=parents
            )
            for unit, query in zip(self._units, queries, strict=True):
                c.fp_plan_add(plan, unit._unit, query)

    def __repr__(self) -> str:
        return f"<footpath.Plan for {len(self._units)} units, {self.status}, cost {self.cost}>"

    def _repr_png_(self) -> bytes:
        paths = self.paths or []
        ends = [mark for path in paths for mark in path._swept()[1:]]
        return picture(self._grid, ends, [path.cells for path in paths])

    def advance(self, steps: int = c.FP_PLAN_STEPS_PER_SECOND) -> Status:
        """Goes on seeking a plan, or a better one, and returns the status."""
        left = _inputs.integer("steps", steps, 0, ALL_STEPS)
        while left > 0 and self.status in ("searching", "found"):
            some = min(left, c.FP_PLAN_STEPS_PER_SECOND // 20)  # so that Ctrl-C can stop it
            left -= some
            with self._busy, self._grid._lock.read():
                if c.fp_plan_advance(self._handle, some) == c.FP_PLAN_OUT_OF_MEMORY:
                    raise MemoryError("out of memory")
        return self.status

    def _summary(self) -> Any:
        with self._busy, self._grid._lock.read():
            return c.fp_plan_summarize(self._handle)

    @property
    def status(self) -> Status:
        """While it is "searching" there is no plan yet."""
        with self._busy, self._grid._lock.read():
            return cast("Status", WORDS["fp_plan_state"][c.fp_plan_status(self._handle)])

    @property
    def cost(self) -> float | None:
        """Of every move, and of every wait before a unit's last move."""
        summary = self._summary()
        return summary.cost if summary.improvements else None

    @property
    def lower_bound(self) -> float:
        """What the units would cost if they could pass through each other."""
        return float(self._summary().lower_bound)

    @property
    def cause(self) -> str | None:
        """Why there is no plan, such as "no-path", "goals-overlap", "deadlock" or "jammed"."""
        cause = int(self._summary().cause)
        return WORDS["fp_plan_cause"][cause] if cause else None

    @property
    def stuck(self) -> dict[int, tuple[int, int]]:
        """The number of each route that is to blame for that, and where."""
        with self._busy, self._grid._lock.read():
            units = [c.fp_plan_unit_at(self._handle, number) for number in range(len(self._units))]
        return {number: cell_of(unit.place) for number, unit in enumerate(units) if unit.stuck}

    @property
    def paths(self) -> list[Path] | None:
        """For each route, a cell for each tick until its last move; None without a plan."""
        with self._busy, self._grid._lock.read():
            paths = [
                path_of(
                    unit,
                    listed(c.fp_plan_path, 3, self._handle, i),
                    c.fp_plan_unit_at(self._handle, i).cost,
                )
                for i, unit in enumerate(self._units)
            ]
        return [path for path in paths if path] if all(paths) else None


class Crowd(_Group):
    """From Grid.crowd. Add members, send them anywhere at any time, and tick."""

    def __init__(self, grid: "Grid") -> None:
        super().__init__(grid)
        self._roster: dict[int, tuple[Unit, object]] = {}  # C reuses numbers, so each has a token
        self._parents = {-1: grid._map}
        with grid._lock.read():
            self._handle = Handle(
                self, c.fp_crowd_create, c.fp_crowd_destroy, grid._map, parents=self._parents
            )

    def __repr__(self) -> str:
        return f"<footpath.Crowd of {len(self._roster)}>"

    @property
    def members(self) -> list["Member"]:
        with self._busy:
            return [Member(self, number, *entry) for number, entry in self._roster.items()]

    def add(
        self, unit: Unit, cell: Cell, heading: int = 0, *, team: int = 0, speed: float = 1
    ) -> "Member":
        """At rest, a member makes way for its own team only. `speed` is in steps a tick, and each
        move takes at least one tick."""
        self._check(unit)
        pose, number = unit._pose(cell, heading), ctypes.c_size_t()
        team = _inputs.integer("team", team, 0, c.FP_MAX_TEAMS - 1)
        speed = _inputs.number("speed", speed, c.FP_MIN_SPEED)
        with self._busy, self._grid._lock.read():
            c.fp_crowd_add(self._handle, unit._unit, pose, ctypes.byref(number))
            self._parents[number.value], self._roster[number.value] = unit._unit, (unit, object())
            c.fp_crowd_set_team(self._handle, number.value, team)
            c.fp_crowd_set_speed(self._handle, number.value, speed)
            return Member(self, number.value, *self._roster[number.value])

    def _number(self, member: "Member") -> int:
        if not isinstance(member, Member) or (
            self._roster.get(member._number) != (member.unit, member._token)
        ):
            raise ValueError("that is not a member of this crowd, or has been removed")
        return member._number

    def send(
        self, members: Iterable["Member"], goal: Cells, **options: Unpack[SendOptions]
    ) -> None:
        """Members that share a goal need room to arrive: a `range`, or `nearest`."""
        query = _inputs.query(options, SendOptions, self._grid.shape, goal=goal)
        squad = list(members)
        with self._busy, self._grid._lock.read():
            numbers = np.array([self._number(member) for member in squad], np.uintp)
            c.fp_crowd_send(self._handle, numbers, len(numbers), query)

    def tick(self, budget: int = c.FP_CROWD_BUDGET) -> None:
        """Plans for so many steps, by default a millisecond or two, and moves every member on."""
        budget = _inputs.integer("budget", budget, 0, ALL_STEPS)
        with self._busy, self._grid._lock.read():
            c.fp_crowd_tick(self._handle, budget)


@dataclass(frozen=True)
class Member:
    """One unit of a crowd."""

    _crowd: Crowd = field(repr=False)
    _number: int
    unit: Unit
    _token: object = field(repr=False)

    def _call(self, function: Any, *arguments: Any) -> Any:
        with self._crowd._busy, self._crowd._grid._lock.read():
            return function(self._crowd._handle, self._crowd._number(self), *arguments)

    @property
    def state(self) -> State:
        """One that is "aside" has made way for another, and will return."""
        return cast("State", WORDS["fp_member_state"][self._call(c.fp_crowd_member).state])

    @property
    def cell(self) -> tuple[int, int]:
        """Where it stands, or where the move that it is making ends."""
        return cell_of(self._call(c.fp_crowd_member).to.cell)

    @property
    def heading(self) -> int:
        return int(self._call(c.fp_crowd_member).to.heading)

    @property
    def path(self) -> NDArray[np.int32]:
        """The cells that it has booked. Any tick may change them."""
        return cells_of(self._call(lambda *member: listed(c.fp_crowd_path, 3, *member)))

    def point(self, size: Size = 1) -> NDArray[np.float64]:
        """The (x, y) of its sprite, part of the way through its move."""
        now = self._call(c.fp_crowd_member)
        start, end = (
            self.unit.to_point(cell_of(pose.cell), size, pose.heading)
            for pose in (getattr(now, "from"), now.to)
        )
        return start + (end - start) * float(now.ticks_done / now.ticks)

    def send(self, goal: Cells, **options: Unpack[SendOptions]) -> None:
        self._crowd.send([self], goal, **options)

    def stop(self) -> None:
        self._call(c.fp_crowd_stop)

    def set_speed(self, speed: float) -> None:
        self._call(c.fp_crowd_set_speed, _inputs.number("speed", speed, c.FP_MIN_SPEED))

    def remove(self) -> None:
        with self._crowd._busy, self._crowd._grid._lock.read():
            c.fp_crowd_remove(self._crowd._handle, self._crowd._number(self))
            del self._crowd._roster[self._number], self._crowd._parents[self._number]
