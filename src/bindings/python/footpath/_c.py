"""The C library as `c`: its constants, structs and functions, declared from api.json.

A function raises where C returns an fp_error. For a pointer it takes a struct, a contiguous array,
a Handle or None. Every call releases the GIL.
"""

import ctypes
import json
import pathlib
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

_FOLDER = pathlib.Path(__file__).parent
_API = json.loads((_FOLDER / "api.json").read_bytes())
WORDS: dict[str, list[Any]] = _API["enums"]
library = ctypes.CDLL(str(_FOLDER / "libfootpath.so"))
c: Any = SimpleNamespace(**_API["constants"])
ALL_STEPS = 2**64 - 1


def _pointer(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return value.ctypes.data
    return ctypes.byref(value) if isinstance(value, ctypes.Structure) else value


def _type(name: str) -> Any:
    if name.endswith("*"):
        return ctypes.c_char_p if name == "char*" else ctypes.c_void_p
    if name.startswith("fp_"):
        return ctypes.c_int if name in WORDS else getattr(c, name)
    return None if name == "void" else getattr(ctypes, "c_" + name.replace("_t", "", "int" in name))


def _function(name: str, result: str, *parameters: str) -> Any:
    function = library[name]
    function.restype = _type(result)
    function.argtypes = [ctypes.c_void_p if "*" in of else _type(of) for of in parameters]
    pointers = [index for index, of in enumerate(parameters) if "*" in of]

    # Not with from_param, in which ctypes would turn Ctrl-C into an ArgumentError.
    def call(*arguments: Any) -> Any:
        converted = list(arguments)
        for index in pointers:
            converted[index] = _pointer(arguments[index])
        returned = function(*converted)
        if result == "fp_error" and returned:
            kind = MemoryError if returned == c.FP_ERROR_MEMORY else ValueError
            raise kind(c.fp_error_text(returned).decode())
        return returned

    return call


def _declare() -> None:
    for name, members in _API["structs"].items():
        fields = [(key, _type(of) * sizes[0] if sizes else _type(of)) for key, of, sizes in members]
        # `arrays` keeps alive what the struct points to.
        body = {"_fields_": fields, "__slots__": ("arrays",)}
        setattr(c, name, type(name, (ctypes.Structure,), body))
    for name, signature in _API["functions"].items():
        setattr(c, name, _function(name, *signature))


_declare()


def view(address: int | None, dtype: DTypeLike, *shape: int, default: int = 0) -> NDArray[Any]:
    """C's own memory as a read-only array, or `default` for NULL. Copy what is to outlive it."""
    if not address:
        return np.broadcast_to(np.array(default, dtype), shape)
    layout = {"data": (address, True), "shape": shape, "typestr": np.dtype(dtype).str, "version": 3}
    return np.asarray(SimpleNamespace(__array_interface__=layout))


def frozen(values: NDArray[Any]) -> NDArray[Any]:
    values.flags.writeable = False
    return values


def listed(function: Any, width: int, *arguments: Any) -> NDArray[np.int32]:
    """What a function gives that takes an array and its capacity last, and returns the count.

    Cells are 2 wide and poses 3.
    """
    items = np.empty((function(*arguments, None, 0), width), np.int32)
    function(*arguments, items, len(items))
    return items


def cells_of(items: NDArray[np.int32]) -> NDArray[np.int32]:
    """C's cells or poses as (row, column), or the reverse."""
    return items[..., 1::-1].copy()


def cell_of(cell: Any) -> tuple[int, int]:
    return cell.y, cell.x
