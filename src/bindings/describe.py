"""Describes the public headers as JSON, so that no package keeps a copy of them by hand.

Usage: describe.py OUTPUT HEADER...

    constants  {"FP_MAX_SIDE": 8192}: numeric macros, and the members of enums
    enums      {"fp_corners": ["never", "one", "always"]}: in order, in the level file's words
    structs    {"fp_path": [["poses", "fp_pose*", []]]}: each field's name, type and array sizes.
               A struct comes after those that it holds.
    functions  {"fp_map_width": ["int32_t", "fp_map*"]}: the result's type, then the parameters'
"""

import json
import re
import sys
from pathlib import Path
from typing import Any

from pycparser import CParser, c_ast, c_generator

STANDARD_TYPES = ("bool", "size_t", "uint8_t", "int32_t", "uint32_t", "int64_t", "uint64_t")
INCLUDE = re.compile(r"#include <footpath/(.*)>")
NUMERIC_MACRO = re.compile(r"#define (FP_\w+) (?:UINT64_C)?\(?(-?[\d.]+)\)?$", re.MULTILINE)
NOT_DECLARATIONS = re.compile(
    r"/\*.*?\*/|^#ifdef __cplusplus.*?#endif|^#(\\\n|[^\n])*|FP_\w*API", re.DOTALL | re.MULTILINE
)


def read(name: str, unread: dict[str, Path]) -> str:
    """A header's text, after that of those it includes. Each is read once."""
    text = unread.pop(name).read_text(encoding="utf-8") if name in unread else ""
    return INCLUDE.sub(lambda found: read(found[1], unread), text)


def type_name(node: c_ast.Node) -> str:
    if isinstance(node, c_ast.PtrDecl):
        return type_name(node.type) + "*"
    if isinstance(node, c_ast.IdentifierType):
        return " ".join(node.names)
    return str(node.name) if isinstance(node, c_ast.Struct) else type_name(node.type)


def evaluate(node: c_ast.Node, constants: dict[str, float]) -> int:
    value = eval(c_generator.CGenerator().visit(node), {}, constants)
    return ord(value) if isinstance(value, str) else int(value)


def describe_field(field: c_ast.Decl, constants: dict[str, float]) -> list[Any]:
    sizes, node = [], field.type
    while isinstance(node, c_ast.ArrayDecl):
        sizes.append(evaluate(node.dim, constants))
        node = node.type
    return [field.name, type_name(node), sizes]


def describe_enum(enum: c_ast.Enum, constants: dict[str, float]) -> list[str]:
    """Adds the members to the constants, and returns their words."""
    value = -1
    for member in enum.values.enumerators:
        value = value + 1 if member.value is None else evaluate(member.value, constants)
        constants[member.name] = value
    names = [member.name for member in enum.values.enumerators]
    stem = names[0].rpartition("_")[0]
    while not all(name.startswith(stem + "_") for name in names):
        stem = stem.rpartition("_")[0]
    return [name.removeprefix(stem + "_").lower().replace("_", "-") for name in names]


def describe(headers: list[Path]) -> dict[str, Any]:
    unread = {header.name: header for header in headers}
    text = "".join(read(header.name, unread) for header in headers)
    constants = {name: json.loads(value) for name, value in NUMERIC_MACRO.findall(text)}
    api: dict[str, Any] = {"constants": constants, "enums": {}, "structs": {}, "functions": {}}
    prelude = "".join(f"typedef int {name};" for name in STANDARD_TYPES)
    for item in CParser().parse(prelude + NOT_DECLARATIONS.sub("", text)).ext:
        inner = item.type.type if isinstance(item.type, c_ast.TypeDecl) else item.type
        if isinstance(inner, c_ast.Enum):
            words = describe_enum(inner, constants)
            if item.name:
                api["enums"][item.name] = words
        elif isinstance(inner, c_ast.Struct) and inner.decls:
            api["structs"][item.name] = [describe_field(field, constants) for field in inner.decls]
        elif isinstance(inner, c_ast.FuncDecl) and isinstance(item, c_ast.Decl):
            parameters = [type_name(parameter) for parameter in inner.args.params]
            api["functions"][item.name] = [
                type_name(inner),
                *(p for p in parameters if p != "void"),
            ]
    return api


if __name__ == "__main__":
    description = describe([Path(argument) for argument in sys.argv[2:]])
    Path(sys.argv[1]).write_text(json.dumps(description), encoding="utf-8")
