"""Each thing that the package offers, on maps small enough to work out by eye."""

import copy
import io
import math
import pickle

import footpath
import numpy as np
import pytest
from PIL import Image


def test_a_path_is_rows_and_columns(yard):
    path = yard.unit().find_path((1, 0), (1, 8))
    assert list(path) == [(1, column) for column in range(9)]
    assert (path.cost, path.stops, path.partial) == (8, (), False)
    assert path.cells.shape == (9, 2)
    assert path.cells.flags.c_contiguous
    assert yard.unit("2x2").find_path((1, 0), (1, 8)).cost == 13
    assert yard.unit("3x3").find_path((1, 1), (1, 8)) is None
    assert list(pickle.loads(pickle.dumps(path))) == list(path)


def test_a_path_outlives_later_and_longer_ones():
    unit = footpath.Grid(np.ones((1, 5000))).unit()
    paths = [unit.find_path((0, 2 * end), (0, end)) for end in (1, 2400, 3)]
    for path, end in zip(paths, (1, 2400, 3), strict=True):
        assert path.cells[:, 1].tolist() == list(range(2 * end, end - 1, -1))


@pytest.mark.parametrize(
    "costs",
    [
        [[1, 0], [1, 1]],
        np.array([[1, math.inf], [1, 1]], np.float16),
        np.array([[True, False], [True, True]]),
        np.array([[1, 1], [0, 1]], ">i8").T,
        np.ma.array([[1, 5], [1, 1]], mask=[[0, 1], [0, 0]]),
        [".#", ".."],
        np.array([[".", "#"], [".", "."]], object),
        Image.fromarray(np.array([[1, 0], [1, 1]], np.uint8)),
        [[".", "#"], [".", "."]],
        "\n  .#\r\n  ..\n",
    ],
)
def test_every_way_to_write_a_grid(costs):
    assert footpath.Grid(costs)[...].tolist() == [[1, 0], [1, 1]]


def test_text_one_column_wide_and_with_spaces():
    assert footpath.Grid([".", "#", "."])[...].tolist() == [[1], [0], [1]]
    assert footpath.Grid("# .\n.  \n", terrain={" ": 2})[...].tolist() == [[0, 2, 1], [1, 2, 2]]


def test_goals_may_be_many(yard):
    unit, mask = yard.unit(), np.zeros(yard.shape, bool)
    mask[5, 0] = mask[0, 2] = True
    for goals in ([(5, 0), (0, 2)], {(5, 0), (0, 2)}, mask, np.argwhere(mask), iter([(0, 2)])):
        assert list(unit.find_path(np.array([0, 0]), goals))[-1] == (0, 2)


def test_numbers_and_terrain_replace_each_other():
    grid = footpath.Grid(["..~."], terrain={"~": 0, ",": 3})
    walker, boat = grid.unit(), grid.unit(costs={"~": 2, ",": math.inf})
    assert walker.find_path((0, 0), (0, 3)) is None
    assert boat.find_path((0, 0), (0, 3)).cost == 4
    grid[0, 1:3] = 0.25
    assert walker.find_path((0, 0), (0, 3)).cost == 1.5
    grid[0, 2] = ","
    assert (grid[0, 2], grid.map[0].tolist()) == (3, [".", ".", ",", "."])
    assert boat.find_path((0, 0), (0, 3)) is None
    grid[0, 3:3] = 0
    assert grid[0].tolist() == [1, 0.25, 3, 1]


def test_an_array_of_cells_is_an_index(yard):
    cells = yard.unit().find_path((0, 0), (0, 2)).cells
    yard[cells[1]] = 5
    yard[cells[::2]] = [2, 3]
    yard.set_height(cells[2], 1)
    assert (yard[cells].tolist(), yard[cells[1]], yard[1, 0]) == ([2, 5, 3], 5, 1)
    assert yard.heights.sum() == 1


def test_a_grid_compares_like_an_array(yard):
    yard[yard != 0] = 2
    yard[yard == 0] = 5
    assert (yard[0, 3:6].tolist(), len(yard), (yard > 2).sum()) == ([2, 5, 2], 6, 3)


def test_a_route_keeps_its_own_copies(yard):
    start, blocked = [1, 0], iter([(1, 4)])
    route = footpath.Route(yard.unit(), start, (1, 8), blocked=blocked)
    start[0] = 4
    assert route.find_path().cost == route.find_path().cost == 14


def test_a_range_gives_no_path_that_an_edit_has_made_too_long(yard):
    ranges = [yard.unit(points=3).find_range((1, 3)), yard.unit().find_range((1, 3), 3)]
    assert all((1, 5) in set(reach) and reach.path_to((1, 5))[-1] == (1, 5) for reach in ranges)
    yard[1, 4] = 0
    assert [reach.path_to((1, 5)) for reach in ranges] == [None, None]


def test_edges_and_heights():
    grid = footpath.Grid(np.ones((2, 3)), moves=4, edge_terrain={"d": 2}, heights=[0, 1, 1])
    unit = grid.unit(climb_cost=0.5)
    grid.set_edge(np.s_[:, 1], 0, "d")
    assert unit.find_path((0, 0), (0, 2)).cost == 4.5
    grid.set_edge(np.s_[:, 2], 2, one_way=True)
    assert grid.edges[:, 0, 1:].tolist() == [["d", "."], [".", "."], [".", "#"], [".", "."]]
    assert unit.explain((0, 2), (0, 0)).blocking_edges == [((0, 2), 2)]
    grid.set_height(np.s_[:, 1], 3)
    assert grid.heights.tolist() == [[0, 3, 1]] * 2
    assert unit.find_path((0, 0), (0, 1)) is None
    assert grid.unit(climb=math.inf).find_path((0, 0), (0, 1)).cost == 1


def test_a_copy_is_independent(yard):
    twin = copy.deepcopy(yard)
    twin[1, 4] = 0
    assert (yard[1, 4], twin[1, 4], twin[0, 4]) == (1, 0, 0)


def test_a_mask_is_the_footprint(yard):
    ell = yard.unit([[1, 0, 0], [1, 1, 1]])
    assert sorted(ell.cells((2, 1)).tolist()) == [[2, 1], [3, 1], [3, 2], [3, 3]]
    assert ell.fits((2, 1))
    assert not ell.fits((2, 2))
    assert sorted(yard.unit([[1, 1]], anchor=(0, 1)).cells((2, 2), 1).tolist()) == [[1, 2], [2, 2]]
    assert yard.unit().clearance()[4].tolist() == [2, 3, 3, 2, 2, 2, 3, 3, 1]


def test_turns_have_headings_and_moves():
    unit = footpath.Grid(np.ones((2, 2)), moves=4).unit(turn_cost=1, facing={})
    search = unit.search((0, 0), (1, 1))
    assert search.advance() == "found"
    assert search.path.headings.tolist() == [0, 0, 1, 1]
    bar = footpath.Grid(np.ones((3, 3))).unit("2x1", turn_cost=1)
    turn = bar.find_path((1, 1), (1, 1), goal_heading=1)
    assert bar.to_point(turn, 10).tolist() == [[20, 15], [15, 20]]
    assert search.moves == ["none", "step", "turn-right", "step"]
    assert unit.grid.unit().find_path((0, 0), (0, 1), heading=2).headings.tolist() == [2, 2]


def test_smoothing_keeps_the_corners(yard):
    path = yard.unit().find_path((5, 0), (4, 8), smooth=True)
    assert (list(path), path.cost) == ([(5, 0), (4, 8)], 9)


def test_a_limit_of_zero_is_a_limit(yard):
    assert yard.unit().find_path((0, 0), (0, 1), max_cost=0) is None
    assert yard.unit().find_path((0, 0), (0, 1), max_cost=1).cost == 1
    assert len(yard.unit().find_range((0, 0), 0)) == 1


def test_rounds_ranges_and_targets():
    unit = footpath.Grid(np.ones((1, 9))).unit(points=3)
    assert unit.find_path((0, 0), (0, 7)).stops == (3, 6)
    assert [p.stops for p in unit.find_paths([(0, 0), (0, 1)], (0, 7))] == [(3, 6), (3,)]
    assert unit.find_path((0, 0), (0, 7), max_rounds=2) is None
    reach = unit.find_range((0, 3), pass_=[(0, 4)], halt=[(0, 2)], spent=1)
    assert reach.distances[0, 1:7].tolist() == [math.inf, 3, 1, 2, 3, math.inf]
    assert [(0, column) in reach for column in (3, 4, 5)] == [True, False, True]
    assert list(reach.path_to((0, 5))) == [(0, 3), (0, 4), (0, 5)]
    assert reach.path_to((0, 4)) is reach.path_to((0, 6)) is None
    assert reach.targets([(0, 0), (0, 7), (0, 8)], range=2) == {(0, 0): (0, 2), (0, 7): (0, 5)}
    assert (reach.targets([]), len(reach.targets())) == ({}, 6)
    assert sorted(unit.find_range((0, 0), rounds=2).rounds) == [1, 1, 1, 1, 2, 2, 2]
    danger = np.zeros((1, 9))
    danger[0, 1] = 0.1
    assert unit.find_path((0, 0), (0, 2), extra=danger).cost == pytest.approx(2.1)


def test_sight(yard):
    assert yard.sees((1, 0), (1, 8))
    assert not yard.sees((0, 0), (0, 8))
    assert yard.field_of_view((0, 3))[0].tolist() == [True] * 5 + [False] * 4
    assert yard.field_of_view((0, 0), 1).sum() == 4
    smoke = footpath.Grid([".s."], terrain={"s": {"opaque": True}})
    assert not smoke.sees((0, 0), (0, 2))


def test_a_flow_field_leads_every_cell_to_the_goal(yard):
    unit = yard.unit()
    field = unit.flow_field((1, 8))
    np.testing.assert_array_equal(field.costs, unit.distances((1, 8)))
    rest = field.costs[field.next[..., 0], field.next[..., 1]]
    np.testing.assert_array_equal(rest, np.maximum(field.costs - 1, 0))
    assert (field.path((1, 0)).cost, field.path((0, 4))) == (8, None)
    assert field.is_current
    yard[1, 4] = 0
    assert not field.is_current
    turning = yard.unit(turn_cost=2, facing={}).flow_field((1, 8))
    assert turning.costs[:, 1, 7].tolist() == [1, 3, 5, 3]
    assert turning.next[1, 1, 7].tolist() == [1, 7, 0]


def test_preparing_in_slices_saves_steps_and_follows_edits():
    grid = footpath.Grid(np.ones((40, 40)))
    grid[:-1, 20] = 0
    unit = grid.unit()

    def steps():
        return len(list(unit.search((0, 19), (0, 21))))

    before = steps()
    assert not unit.prepare(1)
    while not unit.prepare(500):
        assert steps() == before
    assert steps() < before / 4
    grid[0, 20] = 1
    assert unit.find_path((0, 19), (0, 21)).cost == 2


def test_an_explanation_names_what_to_clear(yard):
    yard[5, 4] = 0
    tank = yard.unit("2x2")
    why = tank.explain((0, 0), (0, 8))
    assert (why.status, why.cause, why.largest) == ("no-path", "too-big", 1)
    assert why.reachable[:5, :3].all()
    assert not why.reachable[:, 3:].any()
    [(row, column)] = why.clear
    assert str(why) == (
        f"The unit is too big for every gap; clearing ({row}, {column}) would open a path."
    )
    yard[row, column] = 1
    assert str(tank.explain((0, 0), (0, 8))) == "There is a path."
    assert tank.explain((2, 3), (0, 8)).blockers.tolist() == [[2, 4], [3, 4]]


def test_a_path_that_an_edit_cuts(yard):
    unit = yard.unit()
    path = unit.find_path((1, 0), (1, 8))
    yard[1, 4] = 0
    assert (unit.check_path(path), unit.check_path(path.cells[5:])) == (4, None)


def test_stepping_through_a_search(yard):
    search = yard.unit().search((0, 0), (0, 2))
    step = next(search)
    assert (step.cell, search.status, search.path) == ((0, 0), "searching", None)
    assert {(s.cell, s.outcome) for s in step.successors} == {
        ((0, 1), "opened"),
        ((1, 0), "opened"),
    }
    assert (search.closed.tolist(), sorted(search.open.tolist())) == ([[0, 0]], [[0, 1], [1, 0]])
    assert search.node((1, 0)) == ("open", 1, 3, 4, (0, 0), 0)
    assert search.node((5, 5)) is None
    assert [(step.cell, step.node.g) for step in search] == [((0, 1), 1), ((0, 2), 2)]
    assert (search.status, search.expanded, search.path.cost) == ("found", 3, 2)
    both = yard.unit().search((1, 0), (1, 8), algorithm="bidirectional")
    assert {(step.backward, step.node.f) for step in both} == {(False, 8), (True, 8)}
    assert [1, 8] in both.closed.tolist()
    assert both.node((1, 7), backward=True).g == 1
    assert yard.unit().search((0, 4), (0, 0)).status == "start-blocked"


def test_only_an_edit_that_matters_stops_a_search(yard):
    search = yard.unit().search((1, 0), (1, 8))
    search.advance(2)
    yard[5, 8] = 0
    assert search.advance(1) == "searching"
    yard[1, 1] = 0
    with pytest.raises(RuntimeError, match="edited"):
        next(search)
    assert search.advance() == "map-changed"


def test_a_weight_chooses_a_star_and_is_obeyed():
    unit = footpath.Grid([[1, 2.5, 1], [1, 1, 1]], moves=4).unit()
    assert unit.find_path((0, 0), (0, 2), weight=1).cost == 3.5
    unit.grid[0, 1] = 5
    assert unit.find_path((0, 0), (0, 2)).cost == 4
    assert unit.find_path((0, 0), (0, 2), weight=100).cost == 6


@pytest.mark.parametrize("layout", ["square", "hex-odd-r", "hex-even-r", "hex-odd-q", "hex"])
def test_between_cells_and_points(layout):
    grid = footpath.Grid(np.ones((7, 8)), layout)
    cells = np.argwhere(grid[...])
    for size in (10, (32, 20)):
        points = grid.to_point(cells, size)
        assert [grid.to_cell(point, size) for point in points] == list(map(tuple, cells.tolist()))
        np.testing.assert_allclose(points[-1], grid.unit().to_point(cells[-1], size))
    beside = grid.neighbour((3, 4), 1)
    assert math.dist(grid.to_point((3, 4), 10), grid.to_point(beside, 10)) == pytest.approx(10)
    assert grid.distance((3, 4), beside) == 1
    big = grid.unit("2x2")
    assert big.to_cell(big.to_point((3, 4), 10, 1), 10, 1) == (3, 4)


def test_a_plan_that_cannot_be_says_who_is_stuck():
    grid = footpath.Grid(np.ones((1, 4)))
    unit = grid.unit()
    plan = grid.plan([(unit, (0, 0), (0, 3)), (unit, (0, 3), (0, 0))])
    assert (plan.status, plan.cause, plan.paths, plan.cost) == (
        "impossible",
        "deadlock",
        None,
        None,
    )
    assert set(plan.stuck) == {0, 1}


def test_a_crowd_passes_through_a_gate(yard):
    crowd, unit = yard.crowd(), yard.unit()
    east, west = crowd.add(unit, (1, 0)), crowd.add(unit, (1, 8), speed=0.5)
    east.send((1, 8))
    west.send((1, 0))
    crowd.tick()
    assert (east.state, east.cell, tuple(east.path[-1])) == ("going", (1, 1), (1, 8))
    places = set()
    for _ in range(60):
        crowd.tick()
        assert east.cell != west.cell
        places.add(float(west.point(10)[0]) % 10)
    assert places == {0, 5}
    assert [(m.state, m.cell) for m in crowd.members] == [("arrived", (1, 8)), ("arrived", (1, 0))]
    east.remove()
    heir = crowd.add(unit, (0, 0))
    with pytest.raises(ValueError, match="removed"):
        east.send((5, 5))
    crowd.send([heir, west], (5, 5), nearest=True)
    crowd.tick()
    heir.stop()
    crowd.tick()
    assert (heir.state, west.state) == ("idle", "going")


def colour_at(shown, grid, cell):
    picture = Image.open(io.BytesIO(shown._repr_png_()))
    return picture.getpixel(tuple((grid.to_point(cell, 32) + 6).astype(int).tolist()))


@pytest.mark.parametrize("layout", ["square", "hex-odd-r", "hex-even-r", "hex-odd-q", "hex"])
def test_a_picture_shows_each_cell_in_its_place(layout):
    grid = footpath.Grid([[1, 1, 1, 1], [1, 0, 1, 1], [1, 1, 1, 9]], layout)
    white = (255, 255, 255)
    colours = {cell: colour_at(grid, grid, cell) for cell in np.ndindex(grid.shape)}
    assert {cell for cell, colour in colours.items() if colour != white} == {(1, 1), (2, 3)}
    assert max(colours[1, 1]) < 100 < max(colours[2, 3])
    unit = grid.unit()
    search = unit.search((0, 0), (0, 3))
    search.advance()
    for shown in (search, search.path, unit.find_range((0, 0), 1), unit.explain((0, 0), (1, 1))):
        assert colour_at(shown, grid, (0, 0)) != white
    assert colour_at(grid.plan([(unit, (0, 0), (0, 1))]), grid, (2, 0)) == white


def test_a_picture_shows_edges_and_the_path_s_line():
    grid = footpath.Grid(np.ones((2, 3)), edge_terrain={"d": {"color": "#ff0000"}})
    grid.set_edge((0, 1), 0, "d")
    picture = Image.open(io.BytesIO(grid.unit().find_path((1, 0), (1, 2))._repr_png_()))
    assert picture.getpixel((64, 16)) == (255, 0, 0) != picture.getpixel((32, 16))
    assert picture.getpixel((48, 48)) != picture.getpixel((48, 40)) != (255, 255, 255)


@pytest.mark.parametrize("shape", [(1, 1), (1, 3000), (3000, 2)])
def test_a_picture_of_any_shape_is_of_a_modest_size(shape):
    path = footpath.Grid(np.ones(shape), "hex").unit().find_path((0, 0), (0, 0))
    assert 16 < max(Image.open(io.BytesIO(path._repr_png_())).size) < 1200
