"""Opening other programs' maps, and saving for the editor."""

import json
import shutil
import warnings
from pathlib import Path

import footpath
import numpy as np
import pytest
from conftest import SOURCE

SAMPLES = SOURCE / "tests/interchange/samples"


def opened(path, **options):
    with warnings.catch_warnings(action="ignore"):
        return footpath.load(path, **options)


@pytest.mark.parametrize(
    "name",
    [
        "godot/room.tscn",
        "other/intgrid.ldtk",
        "other/ros.yaml",
        "other/wesnoth.map",
        "sibling/scen/a.map.scen",
        "tiled/object-walls.tmx",
        "walls/fence-edge.tmx",
        "../data/steps.png",
    ],
)
def test_a_format_opens_and_saves_as_the_same_level(name):
    level = opened(SAMPLES / name)
    assert (level.grid[...] != 1).any() or (level.grid.edges != ".").any()
    level.save("level.json")
    again = footpath.load("level.json")
    np.testing.assert_array_equal(again.grid, level.grid)
    np.testing.assert_array_equal(again.grid.edges, level.grid.edges)
    assert len(again.routes) == len(level.routes)


@pytest.mark.parametrize("path", sorted(SOURCE.glob("levels/*.json")), ids=lambda path: path.stem)
def test_a_sample_saves_with_nothing_changed(path):
    footpath.load(path).save("level.json")
    assert json.loads(Path("level.json").read_bytes()) == json.loads(path.read_bytes())


@pytest.mark.parametrize("name", ["0.1.0/every-key.json", "0.2.0/every-key.json"])
def test_a_released_file_keeps_its_data(name):
    opened(SOURCE / "tests/released" / name).save("level.json")
    upgraded = SOURCE / "tests/formats/cases/upgraded" / f"{name[:5]}.json"
    assert json.loads(Path("level.json").read_bytes()) == json.loads(upgraded.read_bytes())


def test_a_linked_level_has_its_source_s_cells():
    level = opened(SOURCE / "tests/released/0.2.0/linked.json")
    assert (level.grid[...] == 0).any()
    assert level.routes[0].find_path().cost > 0


@pytest.mark.parametrize("path", sorted(SOURCE.glob("tests/formats/cases/digits/*")))
def test_a_digit_map_however_it_is_saved(path):
    shutil.copy(path, name := "карта 1" + path.suffix)
    assert footpath.load(name).routes[0].find_path().cost == 120
    assert footpath.load(name, moves=8).routes[0].find_path().cost == 114


def test_the_legend_and_its_warnings():
    Path("map.csv").write_text("2,3,4\n2,2,7\n")
    level = footpath.load(
        "map.csv", wall_tiles=[3, 7], floor_tiles=2, tile_costs={4: 2.5}, layout="hex"
    )
    assert (level.grid[...].tolist(), level.grid.layout) == ([[1, 0, 2.5], [1, 1, 0]], "hex-even-q")
    with pytest.raises(ValueError, match="as in wall_tiles=0 tile_costs='3=3'"):
        footpath.load("map.csv")
    with pytest.warns(UserWarning, match="'2': read as terrain") as caught:
        footpath.load("map.csv", wall_tiles="3-7")
    assert caught[0].filename == __file__


def test_costs_are_saved_exactly_or_not_at_all():
    grid = footpath.Grid(["....#"], terrain={"0": 9})
    grid[0, 1:4] = [0.1, 1 / 3, 0.1]
    slow = grid.unit(costs={".": 3})
    footpath.Level(grid, [(slow, (0, 0), (0, 3))]).save("level.json")
    level = footpath.load("level.json")
    assert level.grid[0].tolist() == grid[0].tolist()
    assert level.routes[0].find_path().cost == pytest.approx(1.6)
    with pytest.raises(ValueError, match="199 different costs"):
        footpath.Level(footpath.Grid([range(1, 201)])).save("other.json")
    with pytest.raises(ValueError, match=r"no cost below 0\.01"):
        footpath.Level(footpath.Grid([[0.001]])).save("other.json")
    assert not Path("other.json").exists()


def test_a_save_loses_no_work_and_tells_what_it_drops(yard):
    level = footpath.Level(yard, name='"</map>')
    Path("level.json").write_text("mine")
    with pytest.raises(FileExistsError, match="force"):
        level.save("level.json")
    assert Path("level.json").read_text() == "mine"
    level.save("level.json", force=True)
    assert footpath.load("level.json").name == '"</map>'
    with pytest.warns(UserWarning, match="drops"):
        level.save("level.map")
    with pytest.raises(FileNotFoundError):
        level.save("nowhere/level.json")


def test_a_bad_file_is_named():
    with pytest.raises(FileNotFoundError):
        footpath.load("missing.json")
    Path("bad.json").write_text('{"footpath": 3, "map": ["."], "units": [{"size": "2x2"}]}')
    with pytest.raises(ValueError, match=r'bad.json: units\[0\].size: .* did you mean "shape"'):
        footpath.load("bad.json")
