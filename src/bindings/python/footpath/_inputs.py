"""The types of arguments, and their checks. ctypes would wrap a huge integer without a word."""

import difflib
import math
import numbers
import operator
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, Protocol, TypeAlias, TypedDict

import numpy as np
from numpy.typing import NDArray

from ._c import ALL_STEPS, WORDS, c, cells_of

Integer: TypeAlias = int | np.integer[Any]
Cell: TypeAlias = Sequence[Integer] | NDArray[np.integer[Any]]
"""(row, column)"""
Cells: TypeAlias = Cell | Iterable[Cell] | NDArray[np.bool_]
"""One cell, any collection of them, or a boolean mask of the grid's shape."""
Size: TypeAlias = float | tuple[float, float]
"""The width and height of the box round a cell, or the distance between neighbours' centres."""
Layout: TypeAlias = Literal["square", "hex", "hex-odd-r", "hex-even-r", "hex-odd-q", "hex-even-q"]
Point: TypeAlias = Sequence[float] | NDArray[Any]
Shape: TypeAlias = tuple[int, int]


class Picture(Protocol):
    """Such as Pillow's, which NumPy reads but does not count as ArrayLike."""

    @property
    def __array_interface__(self) -> Any: ...


class GoalOptions(TypedDict, total=False):
    """What counts as arriving."""

    arrive: Literal["cover", "anchor"]
    """Any cell of the unit is on the goal (the default), or its anchor is."""
    range: Integer
    """Within so many steps of a goal, whatever lies between."""
    sight: bool
    """Only from a cell that sees the goal."""
    goal_heading: Integer | None


class StartOptions(TypedDict, total=False):
    heading: Integer
    """At the start: 0 faces east, and each further one is a turn clockwise."""
    blocked: Cells | None
    """Impassable for this query alone."""


class MoveOptions(StartOptions, total=False):
    halt: Cells | None
    """Zones of control: a step onto one spends all the points that are left."""
    pass_: Cells | None
    """Allies: the unit may cross them, but not stop there."""
    extra: Mapping[Any, float] | NDArray[Any] | None
    """Danger: what a step onto a cell adds, by cell or as an array of the grid's shape."""
    spent: float
    """The points that the first round has used already."""


class RouteOptions(GoalOptions, MoveOptions, total=False):
    pass


class SendOptions(GoalOptions, total=False):
    nearest: bool
    """If the goal is out of reach, go as near as possible."""


class FlowOptions(SendOptions, StartOptions, total=False):
    max_cost: float | None
    """Look no further than this."""


class PathOptions(FlowOptions, MoveOptions, total=False):
    max_rounds: Integer
    smooth: bool
    """Keep only the cells between which the unit can slide straight. The cost is the steps'."""
    algorithm: Literal[
        "fastest", "astar", "dijkstra", "greedy", "bfs", "jps", "bidirectional", "theta"
    ]
    heuristic: Literal["exact", "manhattan", "octile", "euclidean", "chebyshev", "zero"]
    weight: float
    ties: Literal["newest", "oldest", "nearest", "straight"]


def integer(name: str, value: Any, least: int, most: int) -> int:
    if not isinstance(value, numbers.Integral):
        raise TypeError(f"{name} must be an integer, not {value!r}")
    if not least <= operator.index(value) <= most:
        raise ValueError(f"{name} must be {least} to {most}, not {value}")
    return operator.index(value)


def number(name: str, value: Any, least: float, most: float = math.inf) -> float:
    if not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, not {value!r}")
    if not least <= float(value) <= most:
        bounds = f"{least:g} to {most:.10g}" if most < math.inf else f"at least {least:g}"
        raise ValueError(f"{name} must be {bounds}, not {value}")
    return float(value)


def flag(name: str, value: Any) -> bool:
    if value not in (True, False):
        raise TypeError(f"{name} must be True or False, not {value!r}")
    return bool(value)


def smooths(options: Mapping[str, Any]) -> bool:
    return flag("smooth", options.get("smooth") or False)


def cost_limit(max_cost: float) -> float:
    """For an fp_query, in which 0 is no limit."""
    return max(max_cost, math.ulp(0))


def steps_of(steps: int | None) -> int:
    return ALL_STEPS if steps is None else integer("steps", steps, 0, ALL_STEPS)


def word(name: str, value: Any, enum: str) -> int:
    text = str(value).lower().replace("_", "-")
    text = "hex-even-q" if (text, enum) == ("hex", "fp_grid") else text
    if text not in WORDS[enum]:
        raise ValueError(f"{name} must be one of {', '.join(WORDS[enum])}, not {value!r}")
    return WORDS[enum].index(text)


def known_keys(given: Iterable[str], allowed: Iterable[str], what: str) -> None:
    for key in set(given).difference(allowed):
        like = difflib.get_close_matches(str(key), list(allowed), 1)
        hint = f"did you mean {like[0]!r}?" if like else f"it takes {', '.join(allowed)}"
        raise TypeError(f"{what} has no option {key!r}; {hint}")


def array(name: str, value: Any) -> NDArray[Any]:
    try:
        found = np.asarray(np.ma.filled(value, 0) if np.ma.isMaskedArray(value) else value)
        return np.asarray(found.tolist()) if found.dtype == object else found
    except ValueError:
        raise ValueError(f"{name} is ragged: its rows differ in length") from None


def numbers_in(name: str, values: NDArray[Any], most: float, whole: bool = False) -> NDArray[Any]:
    """From 0 to `most`. Infinity is left for the caller, unless they must be whole."""
    if values.dtype.kind not in "biufO":
        raise TypeError(f"{name} must be numbers, not {values.dtype}")
    real = values.astype(np.float64, order="C")
    good = (real >= 0) & (real <= most)
    good = good & (real == np.floor(real)) if whole else good | (real == np.inf)
    if not good.all():
        place = tuple(np.argwhere(~good)[0].tolist())
        raise ValueError(
            f"{name} must be {'whole numbers from ' * whole}0 to {most:.0f}, "
            f"not {values[place]}" + (f" at {place}" if place else "")
        )
    return real


def cells(name: str, value: Any, shape: Shape) -> NDArray[np.int32]:
    """An (n, 2) array of cells on the map."""
    if isinstance(value, tuple) and len(value) == 2 and isinstance(value[0], np.ndarray):
        raise TypeError(
            f"{name} is a pair of arrays, which may be two cells or come from np.where; "
            "give a list of cells, or the mask"
        )
    is_collection = isinstance(value, Iterable) and not isinstance(value, np.ndarray | str)
    found = array(name, list(value) if is_collection else value)
    if found.dtype == bool:
        if found.shape != shape:
            raise ValueError(f"{name} is a mask of shape {found.shape}, but the grid's is {shape}")
        found = np.argwhere(found)
    if found.size > 0 and (found.dtype.kind not in "iu" or found.shape[-1:] != (2,)):
        raise TypeError(f"{name} must be (row, column), as integers, not {value!r:.80}")
    found = found.reshape(-1, 2)
    outside = (found < 0) | (found >= shape)
    if outside.any():
        raise IndexError(
            f"{name} {tuple(found[outside.any(axis=1)][0].tolist())} is off the map, "
            f"which has {shape[0]} rows and {shape[1]} columns"
        )
    return found.astype(np.int32, order="C")


def cell(name: str, value: Any, shape: Shape) -> Any:
    """An fp_cell on the map."""
    match value:
        case (int(row), int(column)) if 0 <= row < shape[0] and 0 <= column < shape[1]:
            return c.fp_cell(column, row)
    found = cells(name, value, shape)
    if len(found) != 1:
        raise TypeError(f"{name} must be one (row, column), not {len(found)}")
    return c.fp_cell(found[0, 1], found[0, 0])


def point(value: Any) -> Any:
    if array("a point", value).shape != (2,):
        raise TypeError(f"a point must be one (x, y), not {value!r:.80}")
    x, y = (number("a point's x and y", part, -1e300, 1e300) for part in value)
    return c.fp_point(x, y)


def extras(value: Any, shape: Shape) -> NDArray[Any]:
    """An array of fp_extra."""
    if isinstance(value, Mapping):
        places, costs = cells("extra", list(value), shape), array("extra", list(value.values()))
    elif (plane := array("extra", value)).shape == shape:
        places, costs = cells("extra", plane != 0, shape), plane[plane != 0]
    else:
        raise ValueError(f"extra must be a dict of costs by cell, or an array of shape {shape}")
    items = np.empty(len(places), [("cell", np.int32, 2), ("cost", np.float64)])
    items["cell"], items["cost"] = cells_of(places), numbers_in("extra", costs, c.FP_MAX_LENGTH)
    return items


def query(options: Mapping[str, Any], allowed: Any, shape: Shape, **ends: Any) -> Any:
    """An fp_query. `allowed` is one of the classes of options, and `ends` its start and goal."""
    known_keys(options, allowed.__annotations__, "this call")
    made = c.fp_query(weight=1, algorithm=c.FP_ALGORITHM_FASTEST)
    made.arrays = []

    def attach(field: str, count: str, items: NDArray[Any]) -> None:
        made.arrays.append(items)
        setattr(made, field, items.ctypes.data)
        setattr(made, count, len(items))

    if "start" in ends:
        made.start.cell = cell("start", ends["start"], shape)
    match ends:
        case {"goal": (int(), int()) as goal}:
            made.goal = cell("goal", goal, shape)
        case {"goal": given}:
            goals = cells_of(cells("goal", given, shape))
            if len(goals) == 0:
                raise ValueError("there must be at least one goal")
            made.goal = c.fp_cell(*goals[0].tolist())
            if len(goals) > 1:
                attach("goals", "goal_count", goals)
    if "heuristic" in options or "weight" in options:
        made.algorithm = c.FP_ALGORITHM_ASTAR
    for key, value in options.items():
        match key:
            case _ if value is None:
                pass
            case "blocked" | "halt" | "pass_":
                field = key.rstrip("_")
                attach(field, field + "_count", cells_of(cells(key, value, shape)))
            case "extra":
                attach("extra", "extra_count", extras(value, shape))
            case "arrive" | "algorithm" | "heuristic" | "ties":
                setattr(made, key, word(key, value, "fp_" + key))
            case "sight" | "nearest":
                setattr(made, key, flag(key, value))
            case "heading":
                made.start.heading = integer(key, value, 0, 5)
            case "goal_heading":
                made.goal_heading, made.has_goal_heading = integer(key, value, 0, 5), True
            case "range":
                made.range = integer(key, value, 0, c.FP_MAX_RANGE)
            case "max_rounds":
                made.max_rounds = integer(key, value, 1, 2**31 - 1)
            case "max_cost":
                made.max_cost = cost_limit(number(key, value, 0))
            case "weight":
                made.weight = number(key, value, 0, c.FP_MAX_WEIGHT)
            case "spent":
                made.spent = number(key, value, 0)
    return made
