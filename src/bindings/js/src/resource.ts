import { wasm } from './memory.js';

declare global {
  interface SymbolConstructor {
    readonly dispose: unique symbol;
  }
}

/** Holds memory in the engine, until it is collected or disposed of. Any order is safe. */
export abstract class Resource {
  /** @internal The collector cannot see the engine's memory, so this stands for it. Its pages are
   * never touched, and take none. */
  protected ballast?: ArrayBuffer;

  /** Frees it now, with all that was made from it. Using any of them then throws a TypeError. */
  abstract dispose(): void;

  [Symbol.dispose](): void {
    this.dispose();
  }
}

/** The bytes that the engine has in use, of its 2 GiB. */
export function memoryUsage(): number {
  return wasm.heap_in_use();
}
