"""Writes the TypeScript that follows from the C headers and from the compiled engine.

generate.py api API_JSON SOURCES OUTPUT_FOLDER
    words.ts      each enum as a list of words, and the type of those words
    api.ts        constants, a reader and a writer for each struct, and a wrapper for each function
    exports.json  the functions that the TypeScript in SOURCES calls, for the linker
generate.py code ENGINE_WASM OUTPUT
    the WebAssembly as a string, which src/unpack.ts turns back into bytes

A wrapper takes and gives structs as objects, enums as words and pointers as numbers, and throws
where the C function returns an error.
"""

import base64
import json
import lzma
import re
import sys
from pathlib import Path
from typing import Any, NamedTuple


class Layout(NamedTuple):
    size: int
    alignment: int
    accessor: str = ""  # as in DataView's getInt32; none for a struct


WORD = Layout(4, 4, "Int32")  # also pointers and sizes, since the memory stays under 2 GiB
SCALARS = {
    "bool": Layout(1, 1, "Uint8"),
    "uint8_t": Layout(1, 1, "Uint8"),
    "int32_t": WORD,
    "uint32_t": WORD,
    "size_t": WORD,
    "float": Layout(4, 4, "Float32"),
    "double": Layout(8, 8, "Float64"),
    "uint64_t": Layout(8, 8, "BigUint64"),
}
LOCAL = re.compile(rb"[\x20-\x22].", re.DOTALL)
FLATTENED = ("fp_pose", "cell")  # a pose is {x, y, heading}, so that it is a cell too


def round_up(size: int, alignment: int) -> int:
    return -(-size // alignment) * alignment


def camel_case(name: str) -> str:
    return re.sub(r"_(.)", lambda found: found[1].upper(), name)


class Generator:
    def __init__(self, api: dict[str, Any]) -> None:
        self.api = api
        self.layouts = SCALARS | dict.fromkeys(api["enums"], WORD)
        self.structs: list[str] = []  # the code for each that has been laid out

    def layout(self, kind: str) -> Layout:
        if kind in self.api["structs"] and kind not in self.layouts:
            self.structs.append(self.struct(kind))
        return WORD if kind.endswith("*") else self.layouts[kind]

    def type_of(self, kind: str) -> str:
        if kind in self.api["enums"]:
            return f"words.{kind}"
        if kind in self.api["structs"] or kind == "void":
            return kind
        return "boolean" if kind == "bool" else "number"

    def decode(self, kind: str, value: str) -> str:
        if kind in self.api["enums"]:
            return f"words.{kind}[{value}]"
        return {"bool": f"{value} !== 0", "uint64_t": f"Number({value})"}.get(kind, value)

    def encode(self, kind: str, value: str) -> str:
        if kind in self.api["enums"]:
            return f"words.{kind}.indexOf({value})"
        return {"bool": f"+{value}", "uint64_t": f"toUint64({value})"}.get(kind, value)

    def read(self, kind: str, at: str) -> str:
        size, _, accessor = self.layout(kind)
        if not accessor:
            return f"{kind}_reader.read({at})"
        return self.decode(kind, f"view.get{accessor}({at}{', true' * (size > 1)})")

    def write(self, kind: str, at: str, value: str) -> str:
        size, _, accessor = self.layout(kind)
        if not accessor:
            return f"{kind}_writer.write({at}, {value})"
        return f"view.set{accessor}({at}, {self.encode(kind, value)}{', true' * (size > 1)})"

    def struct(self, name: str) -> str:
        """A writer leaves alone what its value lacks, and takes an array as [index, item] pairs.
        A reader leaves arrays out."""
        size, alignment = 0, 1
        offsets, read_types, written_types, reads, writes = [], [], [], [], []
        for field, kind, counts in self.api["structs"][name]:
            layout, key = self.layout(kind), camel_case(field)
            size, alignment = round_up(size, layout.alignment), max(alignment, layout.alignment)
            at, value, plain = f"at + {size}", f"value.{key}", self.type_of(kind)
            offsets.append(f"{key} = {size}")
            size += layout.size * (counts[0] if counts else 1)
            if counts:
                written_types.append(f"{key}?: [number, {plain}][]")
                item = self.write(kind, f"{at} + {layout.size} * i", "item")
                writes.append(f"for (const [i, item] of {value} ?? []) {item}")
            elif (name, field) == FLATTENED:
                for part, part_kind, _ in self.api["structs"][kind]:
                    read_types.append(f"{part}: {self.type_of(part_kind)}")
                    written_types.append(read_types[-1])
                    reads.append(f"{part}: {self.read(part_kind, f'{at} + {kind}_offset.{part}')}")
                writes.append(self.write(kind, at, "value"))
            else:
                read_types.append(f"{key}: {plain}")
                written_types.append(f"{key}?: {plain}{'' if layout.accessor else '_fields'}")
                reads.append(f"{key}: {self.read(kind, at)}")
                writes.append(f"if ({value} !== undefined) {self.write(kind, at, value)}")
        size = round_up(size, alignment)
        self.layouts[name] = Layout(size, alignment)
        return f"""
export const enum {name}_offset {{ {", ".join(offsets)} }}
export interface {name} {{ {"; ".join(read_types)} }}
export interface {name}_fields {{ {"; ".join(written_types)} }}
export const {name}_reader: Reader<{name}> = {{
  size: {size}, read: (at) => ({{ {", ".join(reads)} }}),
}};
export const {name}_writer: Writer<{name}_fields> = {{
  size: {size}, write(at, value) {{ {"; ".join(writes)}; }},
}};"""

    def function(self, name: str) -> str:
        """wasm32 passes a struct by pointer, and returns one through a first, hidden pointer."""
        result, *parameters = self.api["functions"][name]
        structs = self.api["structs"]
        for kind in (result, *parameters):
            assert len(structs.get(kind, "")) != 1, f"{name}: a struct of one field is passed bare"
        used = round_up(self.layout(result).size, 8) if result in structs else 0
        arguments, lines = ["STRUCTS"] * (result in structs), []
        for i, kind in enumerate(parameters):
            if kind in structs:
                arguments.append(f"STRUCTS + {used}")
                lines.append(self.write(kind, arguments[-1], f"p{i}"))
                used += round_up(self.layout(kind).size, 8)
            else:
                arguments.append(self.encode(kind, f"p{i}"))
        assert used <= 1024, f"{name}: its structs need more than STRUCTS has"
        call = f"wasm.{name}({', '.join(arguments)})"
        if result == "fp_error":
            lines.append(f"check({call})")
        elif result in structs:
            lines += [call, f"return {self.read(result, 'STRUCTS')}"]
        else:
            lines.append("return " * (result != "void") + self.decode(result, call))
        declared = ", ".join(f"p{i}: {self.type_of(kind)}" for i, kind in enumerate(parameters))
        returned = "void" if result == "fp_error" else self.type_of(result)
        return f"export function {name}({declared}): {returned} {{ {'; '.join(lines)}; }}"


def write_api(api_file: Path, sources: Path, output: Path) -> None:
    api = json.loads(api_file.read_text(encoding="utf-8"))
    text = "".join(file.read_text(encoding="utf-8") for file in sources.glob("*.ts"))
    named = set(re.findall(r"\bfp_\w+", text, re.IGNORECASE))
    called = sorted(named & set(api["functions"]))
    generator = Generator(api)
    functions = [generator.function(name) for name in called]
    for name in sorted(set(re.findall(r"\b(fp_\w+)_(?:reader|writer|offset)\b", text))):
        generator.layout(name)
    lines = [
        "import { check, STRUCTS, toUint64, view, wasm } from './memory.js';",
        "import type { Reader, Writer } from './memory.js';",
        "import * as words from './words.js';",
        *(f"export const {name} = {value};" for name, value in api["constants"].items()),
        *generator.structs,
        *functions,
    ]
    (output / "api.ts").write_text("\n".join(lines), encoding="utf-8")
    lines = [
        f"/** @internal */\nexport const {name} = {json.dumps(words)} as const;\n"
        + "/** @internal */\n" * (name not in named)
        + f"export type {name} = {' | '.join(map(json.dumps, words))};"
        for name, words in api["enums"].items()
    ]
    (output / "words.ts").write_text("\n".join(lines), encoding="utf-8")
    exports = [f"_{name}" for name in ("malloc", "free", "heap_in_use", *called)]
    (output / "exports.json").write_text(json.dumps(exports), encoding="utf-8")


def split_locals(wasm: bytes) -> bytes:
    """Moves the byte after each local.get, set or tee to the end, as its rank among
    those lately seen. Copies of a function then look alike, and compress 8% better."""
    recent, ranks = list(range(256)), bytearray()
    for number in b"".join(LOCAL.findall(wasm))[1::2]:
        ranks.append(recent.index(number))
        recent.insert(0, recent.pop(ranks[-1]))
    return LOCAL.sub(lambda found: found[0][:1], wasm) + ranks


def write_code(wasm_file: Path, output: Path) -> None:
    wasm = wasm_file.read_bytes()
    options = {"id": lzma.FILTER_LZMA1, "preset": 9 | lzma.PRESET_EXTREME, "lc": 3, "pb": 0}
    packed = lzma.compress(split_locals(wasm), lzma.FORMAT_RAW, filters=[options])
    text = base64.b64encode(packed).decode()
    output.write_text(
        f"export const SIZE = {len(wasm)}, LOCALS = {len(LOCAL.findall(wasm))};\n"
        f"export const PACKED: string = '{text}';\n",
        encoding="utf-8",
    )


if __name__ == "__main__":
    paths = [Path(argument) for argument in sys.argv[2:]]
    if sys.argv[1] == "api":
        write_api(*paths)
    else:
        write_code(*paths)
