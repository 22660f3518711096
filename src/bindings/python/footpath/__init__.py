"""Exact pathfinding for units of any footprint, on squares and hexes.

    grid = footpath.Grid(costs)
    path = grid.unit(shape="2x2").find_path((0, 0), (3, 9))

A cell is (row, column), as in NumPy. Any object may be used from any thread.
"""

from ._c import c as _engine
from ._grid import Grid
from ._groups import Crowd, Member, Plan
from ._inputs import Cell, Cells, Layout, PathOptions
from ._level import Level, load
from ._results import Explanation, Path, Range
from ._searches import FlowField, Node, Search, Step, Successor
from ._unit import Route, Unit

__version__ = f"{_engine.FP_VERSION_MAJOR}.{_engine.FP_VERSION_MINOR}.{_engine.FP_VERSION_PATCH}"
__all__ = [
    "Cell",
    "Cells",
    "Crowd",
    "Explanation",
    "FlowField",
    "Grid",
    "Layout",
    "Level",
    "Member",
    "Node",
    "Path",
    "PathOptions",
    "Plan",
    "Range",
    "Route",
    "Search",
    "Step",
    "Successor",
    "Unit",
    "load",
]
