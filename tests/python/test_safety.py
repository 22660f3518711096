"""Bad input, the order in which objects are dropped, and threads."""

import copy
import ctypes
import gc
import itertools
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from math import inf, nan

import numpy as np
import pytest
from footpath import Grid, Level

BAD = [
    (lambda g, u: Grid([[1, 1], [1]]), ValueError, "costs is ragged"),
    (lambda g, u: Grid(["..", "."]), ValueError, "ragged"),
    (lambda g, u: Grid([[1, nan]]), ValueError, r"costs must be 0 to 1000000, not nan at \(0, 1\)"),
    (lambda g, u: Grid([[1], [-2]]), ValueError, r"not -2 at \(1, 0\)"),
    (lambda g, u: Grid([[1, -inf]]), ValueError, "not -inf"),
    (lambda g, u: Grid([[1, 1e9]]), ValueError, "0 to 1000000"),
    (lambda g, u: Grid([[1, None]]), ValueError, "not None"),
    (lambda g, u: Grid([[1j]]), TypeError, "numbers"),
    (lambda g, u: Grid([[0, 1]], terrain={0: 1, 1: 0}), TypeError, "prices characters"),
    (lambda g, u: u.flow_field((0, 0)).path((0, 1), 1), ValueError, "for heading 0"),
    (lambda g, u: Grid([1, 1]), ValueError, "2-D"),
    (lambda g, u: Grid([[]]), ValueError, "2-D"),
    (lambda g, u: Grid(""), ValueError, "2-D"),
    (lambda g, u: Grid(np.broadcast_to(1, (10**6, 10**6))), ValueError, "1 to 8192"),
    (lambda g, u: Grid(["..", ".é"]), ValueError, r"'é' at \(1, 1\)"),
    (lambda g, u: Grid([[1]], "hexagon"), ValueError, "layout must be one of square"),
    (lambda g, u: Grid([[1]], moves=6), ValueError, "^moves: .*4 or 8"),
    (lambda g, u: Grid([[1]], terrain={",": -1}), ValueError, "^terrain.*cost"),
    (lambda g, u: Grid([[1]], heights=256), ValueError, "heights must be whole numbers"),
    (lambda g, u: Grid([[1]], links=[{"from": (0, 0), "to": (0, 1)}]), IndexError, "link's 'to'"),
    (lambda g, u: g.__setitem__((6, 0), 1), IndexError, "6"),
    (lambda g, u: g.__setitem__(0, [1] * 8 + [nan]), ValueError, "nan"),
    (lambda g, u: g.__setitem__([0, 1, 2], 0), TypeError, r"\(row, column\)"),
    (lambda g, u: g[2].__setitem__(3, 0), ValueError, "read-only"),
    (lambda g, u: g.__imul__(2), TypeError, "every cell"),
    (lambda g, u: g.__setitem__(True, 0), TypeError, "not True"),
    (lambda g, u: u.find_path((0, 0), np.where([[0, 1], [1, 0]])), TypeError, "np.where"),
    (lambda g, u: u.check_path(u.find_path((0, 0), (1, 3), smooth=True)), ValueError, "smoothed"),
    (lambda g, u: Level(g, [u]), TypeError, "a route is"),
    (lambda g, u: g.__setitem__(0, [0, 0]), ValueError, "shape"),
    (lambda g, u: g.__setitem__((0, 0), ""), ValueError, "character"),
    (lambda g, u: g.heights.__setitem__((0, 0), 1), ValueError, "read-only"),
    (lambda g, u: g.set_height((0, 0), 1.5), ValueError, "whole"),
    (lambda g, u: g.set_edge((0, 0), 4), ValueError, "side must be 0 to 3"),
    (lambda g, u: g.set_edge((0, 0), 0, "d"), ValueError, "edge_terrain"),
    (lambda g, u: g.unit("2 by 2"), ValueError, "^shape: "),
    (lambda g, u: g.unit([[0, 0], [1, 0]]), ValueError, "looks like offsets"),
    (lambda g, u: g.unit(np.ones((70, 70))), ValueError, "within 32"),
    (lambda g, u: g.unit([[0, 1]], anchor=(0, 0)), ValueError, "anchor"),
    (lambda g, u: g.unit(turn_cost=nan), ValueError, "^turn_cost: "),
    (lambda g, u: g.unit(climb_cost=inf), ValueError, "^climb_cost: "),
    (lambda g, u: g.unit(costs={"~": 1}), ValueError, "~"),
    (lambda g, u: g.unit(facing={"back": 1}), ValueError, "^facing.back: unknown"),
    (lambda g, u: u.find_path((0, 0), (6, 0)), IndexError, r"goal \(6, 0\) is off the map"),
    (lambda g, u: u.find_path((-1, 0), (0, 0)), IndexError, r"start \(-1, 0\) is off the map"),
    (lambda g, u: u.find_path((2**32, 0), (0, 0)), IndexError, "off the map"),
    (lambda g, u: u.find_path((0.5, 0), (0, 0)), TypeError, "start must be .* integers"),
    (lambda g, u: u.find_path((0, 0, 0), (0, 0)), TypeError, "start must be"),
    (lambda g, u: u.find_path(None, (0, 0)), TypeError, "start must be"),
    (lambda g, u: u.find_path((0, 0), None), TypeError, "goal must be"),
    (lambda g, u: u.find_path((0, 0), []), ValueError, "at least one goal"),
    (lambda g, u: u.find_path((0, 0), (0, 1), neerest=True), TypeError, "did you mean 'nearest'"),
    (lambda g, u: u.find_path((0, 0), (0, 1), nearest="no"), TypeError, "True or False"),
    (lambda g, u: u.find_path((0, 0), (0, 1), heading=4), ValueError, "heading"),
    (lambda g, u: u.find_path((0, 0), (0, 1), range=2**32), ValueError, "range must be"),
    (lambda g, u: u.find_path((0, 0), (0, 1), max_cost=nan), ValueError, "max_cost"),
    (lambda g, u: u.find_path((0, 0), (0, 1), halt=[(0, 1)]), ValueError, "points"),
    (lambda g, u: u.find_path((0, 0), (0, 1), blocked=[[True]]), ValueError, "mask"),
    (lambda g, u: u.find_path((0, 0), (0, 1), extra={(0, 1): -1}), ValueError, "extra"),
    (lambda g, u: u.find_paths([(0, 0)] * 2, [(0, 1)] * 3), ValueError, "2 starts but 3 goals"),
    (lambda g, u: u.find_range((0, 0), rounds=1), ValueError, "points"),
    (lambda g, u: u.flow_field((0, 0), smooth=True), TypeError, "no option 'smooth'"),
    (lambda g, u: g.unit(points=2).find_range((0, 0), spent=3), ValueError, "spent"),
    (lambda g, u: u.search((0, 0), (0, 1)).advance(-1), ValueError, "steps"),
    (lambda g, u: copy.deepcopy(u.search((0, 0), (0, 1))), TypeError, "pickle"),
    (lambda g, u: g.to_cell((nan, 0)), ValueError, "point"),
    (lambda g, u: g.to_point((0, 0), 0), ValueError, "size"),
    (lambda g, u: Grid([[1]]).plan([(u, (0, 0), (0, 0))]), ValueError, "not a unit of this grid"),
    (lambda g, u: g.crowd().add(u, (0, 4)), ValueError, "does not fit"),
    (lambda g, u: g.crowd().send([g.crowd().add(u, (0, 0))], (0, 1)), ValueError, "not a member"),
    (lambda g, u: Level(Grid([[1]]), units=[u]).save("a.json"), ValueError, "its grid"),
]


@pytest.mark.parametrize(("call", "error", "words"), BAD, ids=[bad[2] for bad in BAD])
def test_bad_input_names_its_cause_and_changes_nothing(yard, call, error, words):
    unit, before = yard.unit(), yard[...]
    with pytest.raises(error, match=words):
        call(yard, unit)
    np.testing.assert_array_equal(yard, before)
    assert unit.find_path((1, 0), (1, 8)).cost == 8


class Heap(ctypes.Structure):
    _fields_ = [(f"field_{i}", ctypes.c_size_t) for i in range(10)]


def heap_in_use():
    gc.collect()
    mallinfo2 = ctypes.CDLL(None).mallinfo2
    mallinfo2.restype = Heap
    heap = mallinfo2()
    return heap.field_4 + heap.field_7  # mapped by itself, and in the arenas


def everything():
    """Each kind of object that holds C's memory, with a way to use it."""
    grid = Grid(np.ones((12, 12)))
    unit = grid.unit("2x2")
    unit.prepare()
    member = grid.crowd().add(grid.unit(), (0, 0))
    member.send((9, 9))
    return [
        (grid, lambda it: it.__setitem__((11, 11), 2)),
        (
            unit,
            lambda it: (
                it.find_range((0, 0)).targets() and it.explain((0, 0), (9, 9), blocked=[(9, 9)])
            ),
        ),
        (unit.search((0, 0), (9, 9)), lambda it: it.advance(2)),
        (grid.unit().flow_field((0, 0)), lambda it: it.path((5, 5))),
        (grid.plan([(grid.unit(), (0, 0), (5, 5))], steps=0), lambda it: it.advance(1000)),
        (member, lambda it: it.point()),
    ]


@pytest.mark.parametrize("in_cycles", [False, True])
def test_objects_may_be_dropped_in_any_order_and_leak_nothing(in_cycles):
    def drop(orders):
        for order in orders:
            held = dict(enumerate(everything()))
            for index in order:
                cycle = [held.pop(index)]
                cycle.append(in_cycles and cycle)
                del cycle
                gc.collect(1)
                for thing, use in held.values():
                    use(thing)

    orders = list(itertools.permutations(range(6)))[:: 7 if in_cycles else 5]
    drop(orders[:30])
    before = heap_in_use()
    drop(orders)
    assert heap_in_use() - before < 200 * len(orders)


def test_a_finaliser_in_a_cycle_may_still_search():
    costs = []

    class Owner:
        def __del__(self):
            costs.append(self.unit.find_path((0, 0), (0, 9)).cost)

    def make():
        unit = Grid(np.ones((20, 20))).unit()
        unit.prepare()
        owner = Owner()
        owner.unit, owner.itself = unit, owner

    make()
    gc.collect()
    assert costs == [9]


def test_python_may_exit_while_a_thread_searches():
    script = """
import threading, numpy, footpath
unit = footpath.Grid(numpy.ones((300, 300))).unit()
began = threading.Event()
def search():
    while True:
        unit.grid.unit().distances((0, 0)), began.set()
threading.Thread(target=search, daemon=True).start()
began.wait()
"""
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert ended.stderr == b""


def test_ctrl_c_at_any_moment_arrives_as_itself_and_leaves_nothing_locked():
    script = """
import random, signal, threading, numpy, footpath
armed = []
def interrupt(*_):
    raise KeyboardInterrupt(armed.pop())
signal.signal(signal.SIGALRM, interrupt)
grid = footpath.Grid(numpy.ones((20, 20)))
unit, crowd, errors = grid.unit(), grid.crowd(), []
def use():
    grid[3, 3] = 2
    unit.fits((1, 1)), unit.find_path((0, 0), (5, 5)), crowd.tick()
def use_until_interrupted():
    armed.append(True)
    signal.setitimer(signal.ITIMER_REAL, random.uniform(1e-4, 6e-4))
    while armed:
        use()
random.seed(1)
for _ in range(500):
    try:
        use_until_interrupted()
    except KeyboardInterrupt as error:
        errors.append(error)  # a notebook keeps the frames too
    other = threading.Thread(target=use)
    other.start(), other.join()
assert errors
"""
    subprocess.run([sys.executable, "-c", script], check=True, timeout=300)


def test_a_child_that_is_forked_during_a_search_may_edit():
    script = """
import os, threading, numpy, footpath
unit = footpath.Grid(numpy.random.default_rng(0).uniform(1, 9, (300, 300))).unit()
began = threading.Event()
def search():
    while True:
        began.set(), unit.find_paths((0, 0), [(299, 299)] * 50)
threading.Thread(target=search, daemon=True).start()
began.wait()
if os.fork() == 0:
    unit.grid[0, 1] = 0
    os._exit(0 if unit.find_path((0, 0), (0, 1)) is None else 1)
assert os.wait()[1] == 0
"""
    subprocess.run([sys.executable, "-W", "ignore", "-c", script], check=True, timeout=300)


def test_a_search_releases_the_gil():
    """With no switching by time, the other thread can run only while the search lets it."""
    unit = Grid(np.random.default_rng(0).uniform(1, 9, (400, 400))).unit()
    unit.grid[398] = 0  # NumPy would release it too, to copy a long path
    may_run, ran = threading.Event(), []
    other = threading.Thread(target=lambda: ran.append(may_run.wait()))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e6)
    try:
        other.start()
        may_run.set()
        for _ in range(100):
            if not ran:
                unit.find_path((0, 0), (399, 399))
        assert ran
    finally:
        sys.setswitchinterval(interval)
        other.join()


def test_threads_see_each_edit_whole():
    """The wall always has one gap, in the first row or the last."""
    walls = np.eye(60)[[0, -1]]
    grid = Grid(np.ones((60, 60)), moves=4)
    grid[:, 30] = walls[0]
    unit, crowd = grid.unit(), grid.crowd()
    crowd.add(unit, (5, 5)).send((50, 50))
    jobs = [
        lambda i: grid.__setitem__(np.s_[:, 30], walls[i % 2]),
        lambda i: unit.find_path((10, 0), (10, 59)).cost,
        lambda i: max(path.cost for path in unit.find_paths([(10, 0)] * 9, (10, 59))),
        lambda i: grid.unit().find_path((10, 0), (10, 59), algorithm="dijkstra").cost,
        lambda i: unit.flow_field((10, 59)).costs[10, 0],
        lambda i: unit.distances((10, 0))[10, 59],
        lambda i: [unit.prepare(2000), None][1],
        lambda i: crowd.tick(),
        lambda i: [unit.search((10, 0), (10, 59)).advance(50), None][1],
    ]
    with ThreadPoolExecutor(6) as pool:
        answers = set(pool.map(lambda i: jobs[i % len(jobs)](i), range(4000)))
    assert answers == {None, 79, 157}
