"""When C's objects are freed, and which threads may use them at once."""

import ctypes
import os
import sys
import threading
import time
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NoReturn, TypeVar

import numpy as np

from ._c import c

Result = TypeVar("Result")
_MOST_READER_LOCKS = 64


class Handle:
    """Owns a C object, and keeps alive the `parents` that must outlive it."""

    _as_parameter_: ctypes.c_void_p | None = None

    def __init__(
        self, owner: object, create: Any, destroy: Any, *arguments: Any, parents: object = None
    ) -> None:
        self._destroy, self._parents = destroy, parents
        self._as_parameter_ = ctypes.c_void_p()
        create(*arguments, ctypes.byref(self._as_parameter_))
        self.address = self._as_parameter_.value
        # The collector finalises a cycle in any order. A reference from outside keeps this out of
        # every cycle, so it goes only after its owner and its children.
        weakref.finalize(owner, id, self).atexit = False

    def __del__(self, is_finalizing: Any = sys.is_finalizing) -> None:
        if self._as_parameter_ and not is_finalizing():
            self._destroy(self._as_parameter_)

    def __reduce__(self) -> NoReturn:
        raise TypeError("a search, flow field, plan or crowd cannot be copied or pickled")


class Workspace:
    """A search and room for its paths, for one query at a time."""

    def __init__(self) -> None:
        self.batch = c.fp_batch()
        weakref.finalize(self, c.fp_batch_free, self.batch).atexit = False
        # The rest is for Unit.find_path, which has no time to make them.
        self.bytes = memoryview(self.batch).cast("B")
        self.address = ctypes.byref(self.batch)
        self.entry = self.batch.entries[0]
        self.cells = np.empty((0, 2), np.int32)


class MapLock:
    """Any number of threads may read a map and its units, or one may write them.

    Each reader holds a lock of its own, and a writer holds them all. Every one is held by a bare
    `with`, since Ctrl-C could leave anything else locked.
    """

    def __init__(self) -> None:
        self.idle: list[Workspace] = []
        self._dropped: list[tuple[Any, ctypes.c_void_p]] = []
        self._forget_threads()
        _LOCKS.add(self)

    def _forget_threads(self) -> None:
        self._writer, self._writing = threading.RLock(), False
        self._readers: list[threading.RLock] = []
        self._threads, self._local = 0, threading.local()

    def read(self) -> Any:
        """This thread's lock, to hold while it reads."""
        if self._writing:
            time.sleep(1e-4)  # or a reader that never pauses could keep a writer out for ever
        try:
            return self._local.lock
        except AttributeError:
            with self._writer:
                if len(self._readers) < _MOST_READER_LOCKS:
                    self._readers.append(threading.RLock())
                self._local.lock = self._readers[self._threads % len(self._readers)]
                self._threads += 1
            return self._local.lock

    def write(self, action: Callable[[], Result]) -> Result:
        with self._writer:
            try:
                self._writing = True
                return self._exclude(0, action)
            finally:
                self._writing = False

    def _exclude(self, reader: int, action: Callable[[], Result]) -> Result:
        if reader < len(self._readers):
            with self._readers[reader]:
                return self._exclude(reader + 1, action)
        self._destroy_dropped()
        return action()

    @contextmanager
    def workspace(self) -> Iterator[Workspace]:
        try:
            work = self.idle.pop()
        except IndexError:
            work = Workspace()
        yield work
        self.idle.append(work)

    def deferred(self, destroy: Any) -> Callable[[ctypes.c_void_p], None]:
        """Destroying a unit writes to its map, and a finaliser may not wait for that. So it is
        done with the next edit or new unit, or with the map."""
        return lambda pointer: self._dropped.append((destroy, pointer))

    def _destroy_dropped(self) -> None:
        while self._dropped:
            destroy, pointer = self._dropped.pop(0)
            destroy(pointer)

    def destroy_map(self, pointer: ctypes.c_void_p) -> None:
        self._destroy_dropped()
        c.fp_map_destroy(pointer)


_LOCKS: "weakref.WeakSet[MapLock]" = weakref.WeakSet()


def _after_fork() -> None:
    for lock in _LOCKS:
        lock._forget_threads()


os.register_at_fork(after_in_child=_after_fork)
