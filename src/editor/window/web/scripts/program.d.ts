// What Emscripten makes of the C code. The functions are those marked EXPORTED.
type Pointer = number;

interface Files {
  rename(from: string, to: string): void;
  unlink(path: string): void;
  analyzePath(path: string): {exists: boolean};
  mkdirTree(path: string): void;
  readdir(path: string): string[];
  readFile(path: string): Uint8Array;
  stat(path: string): {mtime: Date, size: number};
  utime(path: string, accessed: number, modified: number): void;
  writeFile(path: string, bytes: Uint8Array): void;
}

interface Program {
  FS: Files;
  HEAPU8: Uint8Array;
  UTF8ToString(text: Pointer): string;
  lengthBytesUTF8(text: string): number;
  stringToUTF8(text: string, into: Pointer, size: number): void;
  _malloc(size: number): Pointer;
  _free(block: Pointer): void;
  [exported: `_page_${string}`]: (...values: number[]) => number;
}

declare function createProgram(options: {wasmBinary: Uint8Array, page: object}): Promise<Program>;
