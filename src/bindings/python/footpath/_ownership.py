"""When C's objects are freed, and which threads may use them at once."""

import ctypes
import sys
import weakref
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from threading import RLock
from typing import Any, NoReturn

import numpy as np

from ._c import c


class Handle:
    """Owns a C object, and keeps alive the `parents` that must outlive it."""

    _as_parameter_: ctypes.c_void_p | None = None

    def __init__(
        self,
        owner: object,
        create: Any,
        destroy: Any,
        *arguments: Any,
        parents: object = None,
        lock: "MapLock | None" = None,
    ) -> None:
        """`lock` is for an object whose destruction writes to its map."""
        self._destroy, self._parents, self._lock = destroy, parents, lock
        self._as_parameter_ = ctypes.c_void_p()
        create(*arguments, ctypes.byref(self._as_parameter_))
        self.address = self._as_parameter_.value
        # The collector finalises a cycle in any order. A reference from outside keeps this out of
        # every cycle, so it goes only after its owner and its children.
        weakref.finalize(owner, id, self).atexit = False

    def __del__(self, is_finalizing: Any = sys.is_finalizing) -> None:
        if not self._as_parameter_ or is_finalizing():
            return
        if self._lock is None:
            self._destroy(self._as_parameter_)
        else:
            self._lock.dropped.append((self._destroy, self._as_parameter_, self._parents))
            self._lock.destroy_dropped()

    def __reduce__(self) -> NoReturn:
        raise TypeError("a search, flow field, plan or crowd cannot be copied or pickled")


class Workspace:
    """What one thread needs to read a map: a lock, a search and room for paths."""

    def __init__(self) -> None:
        self.lock = RLock()
        self.batch = c.fp_batch()
        weakref.finalize(self, c.fp_batch_free, self.batch).atexit = False
        # The rest is for Unit.find_path, which has no time to make them.
        self.bytes = memoryview(self.batch).cast("B")
        self.address = ctypes.byref(self.batch)
        self.entry = self.batch.entries[0]
        self.cells = np.empty((0, 2), np.int32)


class MapLock:
    """Any number of threads may read a map and its units, or one may write them.

    A reader holds the lock of a workspace, and a writer holds them all. Do not nest the two.
    """

    def __init__(self) -> None:
        self.idle: list[Workspace] = []
        self.dropped: list[tuple[Any, ctypes.c_void_p, object]] = []
        self._all: list[Workspace] = []
        self._writer = RLock()
        self._writing = False

    def __del__(self) -> None:
        self.destroy_dropped()

    def borrow(self) -> Workspace:
        """Hold its lock while reading, and then append it to `idle`."""
        if not self._writing:  # or readers that never pause could keep a writer out for ever
            try:
                return self.idle.pop()
            except IndexError:
                pass
        with self._writer:
            try:
                return self.idle.pop()
            except IndexError:
                self._all.append(Workspace())
                return self._all[-1]

    @contextmanager
    def read(self) -> Iterator[Workspace]:
        work = self.borrow()
        try:
            with work.lock:
                yield work
        finally:
            self.idle.append(work)
            self.destroy_dropped()

    @contextmanager
    def write(self) -> Iterator[None]:
        with self._writer, ExitStack() as held:
            held.callback(setattr, self, "_writing", False)
            self._writing = True
            for work in self._all:
                held.enter_context(work.lock)
            self.destroy_dropped()
            yield

    def destroy_dropped(self) -> None:
        """Never waits, since the collector may call it from anywhere."""
        if not self.dropped or not self._writer.acquire(blocking=False):
            return
        with ExitStack() as held, suppress(IndexError):
            held.callback(self._writer.release)
            for work in self._all:
                if not work.lock.acquire(blocking=False):
                    return
                held.callback(work.lock.release)
            while True:
                destroy, pointer, _parents = self.dropped.pop(0)
                destroy(pointer)
