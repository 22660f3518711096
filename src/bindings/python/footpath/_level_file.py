"""Calls the level library. Its reader also checks a grid's and a unit's options, which are the
level file's own, so that both mean the same and are refused in the same words."""

import ctypes
import json
import math
import re
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np

from ._c import c

_NULL_IS_ENDLESS = ("cost", "climb", "drop", "veer", "sideways", "reverse")
_FLAG = re.compile(
    r" --((?:wall|floor|ignore|tile)-\w+|level|moves|accept)\b"
    r'(?: ([\d,=.-]*\d|".*?"|(?<=accept )[\w-]+))?'
)


def _keyword(flag: re.Match[str]) -> str:
    """An option of the command line, as `load` takes it."""
    name, value = flag[1].replace("-", "_"), flag[2]
    if value is None:
        return f" {name}"
    return f" {name}={value if value.isdigit() else repr(value.strip(chr(34)))}"


def plain(value: Any, key: str = "") -> Any:
    """A copy of the value that JSON can hold."""
    if isinstance(value, Mapping):
        return {str(name): plain(item, str(name)) for name, item in value.items()}
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if value == math.inf and (key in _NULL_IS_ENDLESS or len(key) == 1):
        return None
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value


def call(function: Any, *arguments: Any, error: type[Exception] = ValueError) -> None:
    """For a function whose last argument is a message: an error, or else a warning."""
    message = c.fp_message()
    succeeded = function(*arguments, message)
    text = _FLAG.sub(_keyword, message.text.decode(errors="replace"))
    if not succeeded:
        raise error(text)
    if text:
        warnings.warn(text, stacklevel=3)


@contextmanager
def new_level() -> Iterator[ctypes.c_void_p]:
    """A pointer for C to fill in."""
    level = ctypes.c_void_p()
    try:
        yield level
    finally:
        c.fp_level_destroy(level)


@contextmanager
def parsed(keys: Mapping[str, Any]) -> Iterator[ctypes.c_void_p]:
    """The fp_level that a file with these keys would give."""
    text = json.dumps({**keys, "footpath": 3}).encode()
    with new_level() as level:
        try:
            call(c.fp_level_load_memory, b"-.json", text, len(text), None, ctypes.byref(level))
        except ValueError as error:
            raise ValueError(re.sub(r"^-\.json: (units\[0\]\.)?", "", str(error))) from None
        yield level


def keys_of(level: ctypes.c_void_p) -> dict[str, Any]:
    """The reverse."""
    text, size = ctypes.c_char_p(), ctypes.c_size_t()
    try:
        call(c.fp_level_save_memory, level, b"-.json", ctypes.byref(text), ctypes.byref(size))
        return dict(json.loads(ctypes.string_at(text, size.value)))
    finally:
        c.fp_level_free_bytes(text)


def definition(rules: Mapping[str, Any], unit: Mapping[str, Any]) -> Any:
    """The fp_unit_def, without links, of a unit in a level with these rules and terrain."""
    made = c.fp_unit_def()
    with parsed({**rules, "map": ["."], "units": [unit]}) as level:
        c.fp_level_unit_def_init(level, 0, made)
    made.links = None
    return made
