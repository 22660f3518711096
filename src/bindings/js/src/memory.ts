// The engine's instance and its memory: scratch space for a call, and who frees what.
import { unpack } from './unpack.js';

export interface Reader<T> {
  size: number;
  read: (at: number) => T;
}

export interface Writer<T> {
  size: number;
  write: (at: number, value: T) => void;
}

const { exports } = new WebAssembly.Instance(new WebAssembly.Module(unpack()), {
  env: { emscripten_notify_memory_growth: renewViews },
});

/** Call these through api.ts, which has their types. */
export const wasm = exports as Record<string, (...values: (number | bigint)[]) => number>;

// Growth detaches these, so never keep one across a call that allocates.
export let view: DataView;
export let bytes: Uint8Array;
export let ints: Int32Array;
export let doubles: Float64Array;

function renewViews(): void {
  const { buffer } = exports.memory as WebAssembly.Memory;
  view = new DataView(buffer);
  bytes = new Uint8Array(buffer);
  ints = new Int32Array(buffer);
  doubles = new Float64Array(buffer);
}

renewViews();
wasm._initialize();

export const intReader: Reader<number> = { size: 4, read: (at) => ints[at >> 2] };
export const intWriter: Writer<number> = { size: 4, write: (at, value) => (ints[at >> 2] = value) };

export function toUint64(value: number): bigint {
  return value > Number.MAX_SAFE_INTEGER ? -1n : BigInt(value);
}

export function readText(at: number): string {
  return String.fromCharCode(...bytes.subarray(at, bytes.indexOf(0, at)));
}

export function outOfMemory(): RangeError {
  return new RangeError('out of memory: grids and unfinished searches share 2 GiB, and dispose() frees one');
}

/** Throws for any fp_error but FP_OK. */
export function check(error: number): void {
  if (error !== 0) {
    const text = readText(wasm.fp_error_text(error));
    throw text === 'out of memory' ? outOfMemory() : new RangeError(text);
  }
}

/** Room for the structs that one C function takes and returns by value. */
export const STRUCTS = wasm.malloc(1024);

const SCRATCH_SIZE = 1 << 18;
const scratchEnd = wasm.malloc(SCRATCH_SIZE) + SCRATCH_SIZE;
let scratchTop = scratchEnd - SCRATCH_SIZE;
const largeBlocks: number[] = [];

/** Runs some work, and then frees all the scratch space that it took. */
export function withScratch<T>(work: () => T): T {
  const top = scratchTop;
  const blocks = largeBlocks.length;
  try {
    return work();
  } finally {
    scratchTop = top;
    while (largeBlocks.length > blocks) {
      wasm.free(largeBlocks.pop() ?? 0);
    }
  }
}

/** This and the functions that use it belong inside `withScratch`. */
export function scratch(size: number): number {
  const at = scratchTop;
  if (size <= scratchEnd - at) {
    scratchTop += (size + 7) & ~7;
    return at;
  }
  const block = size < 2 ** 31 ? wasm.malloc(size) : 0;
  if (block === 0) {
    throw outOfMemory();
  }
  largeBlocks.push(block);
  return block;
}

export function zeroed(size: number): number {
  const at = scratch(size);
  bytes.fill(0, at, at + size);
  return at;
}

/** The address of a C array of these values. Fields that they lack are zero. */
export function put<T>(writer: Writer<T>, values: readonly T[]): number {
  const at = zeroed(writer.size * values.length);
  for (let i = 0; i < values.length; i++) {
    writer.write(at + i * writer.size, values[i]);
  }
  return at;
}

export function putArray(values: Uint8Array | Float64Array): number {
  const at = scratch(values.byteLength);
  bytes.set(new Uint8Array(values.buffer), at);
  return at;
}

export function readArray<T>(reader: Reader<T>, at: number, count: number): T[] {
  return Array.from({ length: count }, (_, i) => reader.read(at + i * reader.size));
}

/** A C function that writes up to `capacity` items, and returns how many there are. */
export type Lister = (at: number, capacity: number) => number;

/** Calls one with room enough, and reads its items by `read`. */
export function withList<T>(size: number, list: Lister, read: (at: number, count: number) => T): T {
  const capacity = ((scratchEnd - scratchTop) / size) | 0;
  const count = list(scratchTop, capacity);
  if (count <= capacity) {
    return read(scratchTop, count);
  }
  return withScratch(() => {
    const at = scratch(count * size);
    return read(at, list(at, count));
  });
}

export function readList<T>(reader: Reader<T>, list: Lister): T[] {
  return withList(reader.size, list, (at, count) => readArray(reader, at, count));
}

/** What a C function writes to its last parameter: a pointer or a number. */
export function created(create: (at: number) => void): number {
  return withScratch(() => {
    const at = scratch(4);
    create(at);
    return ints[at >> 2];
  });
}

const finalizers = new FinalizationRegistry<Handle>((handle) => {
  handle.free();
});

/**
 * An object in the engine. Freeing it first frees those that depend on it, so any order is safe. It
 * must not refer to the JavaScript object that owns it, which could then never be collected.
 */
export class Handle {
  readonly children = new Set<Handle>();
  private readonly parents = new Set<Handle>();
  isFreed = false;

  constructor(
    private readonly name: string,
    private readonly address: number,
    private readonly destroy: (pointer: number) => void,
    parents: Handle[] = [],
  ) {
    for (const parent of parents) {
      this.dependOn(parent);
    }
  }

  dependOn(parent: Handle): void {
    this.parents.add(parent);
    parent.children.add(this);
  }

  get pointer(): number {
    if (this.isFreed) {
      throw new TypeError(`this ${this.name} has been disposed of`);
    }
    return this.address;
  }

  /** Frees it once `owner` is collected. The owner must refer to the owners of its parents. */
  ownedBy(owner: object): this {
    finalizers.register(owner, this, this);
    return this;
  }

  free(): void {
    if (!this.isFreed) {
      this.isFreed = true;
      finalizers.unregister(this);
      for (const child of this.children) {
        child.free();
      }
      for (const parent of this.parents) {
        parent.children.delete(this);
      }
      this.destroy(this.address);
    }
  }
}
