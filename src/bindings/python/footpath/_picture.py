"""A grid as a PNG, for notebooks."""

import math
import struct
import zlib
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._c import c

if TYPE_CHECKING:
    from ._grid import Grid

Marks: TypeAlias = Sequence[tuple[NDArray[Any], int]]
"""Cells to tint, each set with its colour."""

OPEN, CLOSED, SWEPT, START, GOAL = 0xF0CD3C, 0x82AAF0, 0xC3AAE6, 0x3CB46E, 0xF05A5A
_WALL, _DEAR, _HIGH = 0x2F3545, 0xB08A50, 0x8C7850
_BETWEEN, _EDGE, _LINE = 0x9AA3AE, 0x3F86C9, 0x6432B4
_LARGEST_CELL, _USUAL_SIDE, _LARGEST_SIDE = 32, 640, 1024  # in pixels


def _mix(colours: NDArray[Any], colour: int, share: Any = 1) -> NDArray[Any]:
    share = np.asarray(share)[..., None]
    return np.asarray(colours * (1 - share) + np.array(list(colour.to_bytes(3))) * share)


def _colours(terrains: dict[str, Any]) -> dict[int, int]:
    """By kind, of those that have one."""
    coloured = ((kind, keys["color"]) for kind, keys in terrains.items() if keys.get("color"))
    return {ord(kind): int(text.lstrip("#"), 16) for kind, text in coloured}


def _ground(grid: "Grid", where: Any, kinds: Any, own: Any, heights: Any) -> NDArray[Any]:
    """The colour of each of those cells. Dearer ones and higher ones are darker."""
    costs = np.asarray(grid._default.costs)[kinds[where]] * own[where]
    levels = np.log(costs, where=costs > 0, out=np.zeros(costs.shape))
    least, most = (levels[costs > 0].min(), levels[costs > 0].max()) if costs.any() else (0, 0)
    colours = _mix(np.full(3, 255), _DEAR, (levels - least) / ((most - least) or 1))
    colours[costs == 0] = list(_EDGE.to_bytes(3))
    colours[kinds[where] == c.FP_WALL] = list(_WALL.to_bytes(3))
    for kind, colour in _colours(grid._rules["terrain"]).items():
        colours[kinds[where] == kind] = list(colour.to_bytes(3))
    return _mix(colours, _HIGH, heights[where] / (2 * max(int(heights.max()), 1)) * (costs > 0))


def picture(grid: "Grid", marks: Marks = (), lines: Iterable[NDArray[np.int32]] = ()) -> bytes:
    kinds, own, heights, *edges = grid._snapshot()
    side = max(grid.shape)
    across = min(_LARGEST_CELL, _USUAL_SIDE // side or min(1, _LARGEST_SIDE / side))
    size = grid._size(across)

    # A pixel belongs to the nearest centre, which is that of a guess or of a cell before it.
    period = np.ptp(grid._centres([(0, 0), (2, 2)], size), axis=0) / 2
    corners = np.subtract(grid.shape, [(1, 1), (1, 2), (2, 1)]).clip(0)
    last = grid._centres(corners, size).max(axis=0)
    extent = math.ceil(last[1] + size.height / 2), math.ceil(last[0] + size.width / 2)
    pixels = np.moveaxis(np.indices(extent)[::-1], 0, -1) + 0.5
    cells = guess = (pixels // period)[..., ::-1].astype(np.intp)
    offsets = pixels - grid._centres(cells, size)
    for shift in [(-1, 0), (0, -1), (-1, -1)] if grid.layout != "square" else []:
        other = pixels - grid._centres(guess + shift, size)
        nearer = (np.square(other).sum(axis=-1) < np.square(offsets).sum(axis=-1))[..., None]
        cells, offsets = np.where(nearer, guess + shift, cells), np.where(nearer, other, offsets)
    inside = np.clip(cells, 0, np.subtract(grid.shape, 1))
    where = inside[..., 0], inside[..., 1]

    image = _ground(grid, where, kinds, own, heights)
    for marked, colour in marks:
        mask = np.zeros(grid.shape, bool)
        mask[marked[:, 0], marked[:, 1]] = True
        image[mask[where]] = _mix(image[mask[where]], colour, 0.7)
    edge_colours = {c.FP_WALL: _WALL} | _colours(grid._rules["edge_terrain"])
    for number, layer in enumerate(edges if across >= 4 else []):
        ends = grid._centres([(0, 0), grid.neighbour((0, 0), number)], size)
        depth = across / 2 - offsets @ (ends[1] - ends[0]) / across
        image[depth < 0.6] = _mix(image[depth < 0.6], _BETWEEN, 0.25 * (across >= 8))
        rim = np.where(depth < 0.6 + across / 16, layer[where], c.FP_NO_EDGE)
        for kind in set(np.unique(rim)) - {c.FP_NO_EDGE}:
            image[rim == kind] = list(edge_colours.get(kind, _EDGE).to_bytes(3))
    image[(cells != inside).any(axis=-1)] = 255
    for line in lines:
        if len(line) > 0:
            _draw_line(image, grid.to_point(line, across), 2 + int(across) // 16)
    return _png(image.round().astype(np.uint8))


def _draw_line(image: NDArray[Any], points: NDArray[np.float64], width: int) -> None:
    along = np.r_[0, np.hypot(*np.diff(points, axis=0).T).cumsum()]
    samples = np.arange(0, along[-1] + 0.5, 0.5)
    x, y = (np.interp(samples, along, axis).astype(int) - width // 2 for axis in points.T)
    for down, right in np.ndindex(width, width):
        rows, columns = (
            (y + down).clip(0, image.shape[0] - 1),
            (x + right).clip(0, image.shape[1] - 1),
        )
        image[rows, columns] = list(_LINE.to_bytes(3))


def _png(image: NDArray[np.uint8]) -> bytes:
    rows = np.pad(image.reshape(len(image), -1), ((0, 0), (1, 0)))  # each begins with filter 0
    header = struct.pack(">2I5B", image.shape[1], image.shape[0], 8, 2, 0, 0, 0)
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(rows.tobytes()), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in chunks
    )
