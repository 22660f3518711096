import os
from pathlib import Path

import footpath
import numpy as np
import pytest

SOURCE = Path(os.environ["FOOTPATH_SOURCE"])


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def yard():
    """A wall down column 4, with a gap of one cell in row 1 and one of two in rows 4 and 5."""
    costs = np.ones((6, 9))
    costs[[0, 2, 3], 4] = 0
    return footpath.Grid(costs, moves=4)
