import { wasm } from './memory.js';

declare global {
  interface SymbolConstructor {
    readonly dispose: unique symbol;
  }
}

/** Holds memory in the engine, until it is collected or disposed of. Any order is safe. */
export abstract class Resource {
  /** @internal */ protected ballast?: ArrayBuffer;

  /** @internal The collector cannot see the engine's memory, so a buffer stands for it, up to a size
   * that is enough to start a collection. Its pages are never touched, and take none. */
  protected weigh(grid: { width: number; height: number }, bytesPerCell: number): void {
    this.ballast = new ArrayBuffer(Math.min(grid.width * grid.height * bytesPerCell, 2 ** 26));
  }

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
