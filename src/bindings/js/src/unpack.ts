// Unpacks the engine, which generate.py has compressed with LZMA (lc = 3, lp = 0, pb = 0). In plain
// base64 it would be twice as large even gzipped, and no browser has a synchronous decompressor.
//
// LZMA codes each byte as a literal, or as part of a match that copies earlier bytes. Each bit of
// either is arithmetic-coded with a probability of its own, which adapts as it is used. `state`
// sums up the last few kinds of item, and is under 7 after a literal.
import { LOCALS, PACKED, SIZE } from './code.js';

/** Where each group of probabilities begins. */
const enum Model {
  IS_MATCH = 0,
  IS_REPEAT = 12,
  IS_OLDER = 24, // three groups: older than the latest distance, than the second, than the third
  IS_LONG = 60,
  SLOT = 72,
  NEAR = SLOT + 4 * 64,
  ALIGN = NEAR + 128,
  LENGTH = ALIGN + 16,
  REPEAT_LENGTH = LENGTH + 274,
  LITERAL = REPEAT_LENGTH + 274,
  SIZE = LITERAL + 8 * 0x300,
}

class Decoder {
  private readonly odds = new Uint16Array(Model.SIZE).fill(1024);
  // These two are unsigned, but held signed, which engines keep in registers.
  private range = -1;
  private code = 0;
  private next = 0;

  constructor(private readonly input: string) {
    while (this.next < 5) {
      this.code = (this.code << 8) | input.charCodeAt(this.next++);
    }
  }

  /** A bit by the probability at `at`, or at even odds if that is negative. */
  bit(at: number): number {
    if (this.range >>> 24 === 0) {
      this.range <<= 8;
      this.code = (this.code << 8) | this.input.charCodeAt(this.next++);
    }
    const odds = at < 0 ? 0 : this.odds[at];
    const bound = at < 0 ? this.range >>> 1 : Math.imul(this.range >>> 11, odds);
    const bit = this.code >>> 0 < bound >>> 0 ? 0 : 1;
    this.code = (this.code - (bit && bound)) | 0;
    this.range = bit && at >= 0 ? (this.range - bound) | 0 : bound;
    if (at >= 0) {
      this.odds[at] = bit ? odds - (odds >> 5) : odds + ((2048 - odds) >> 5);
    }
    return bit;
  }

  /** So many bits, each by a probability that those before it choose. */
  bits(at: number, count: number, lowestFirst = false): number {
    let node = 1;
    let reversed = 0;
    for (let i = 0; i < count; i++) {
      const bit = this.bit(at < 0 ? at : at + node);
      node = 2 * node + bit;
      reversed |= bit << i;
    }
    return lowestFirst ? reversed : node - (1 << count);
  }

  /** After a match, the byte that would have gone on with it is `expected`; otherwise that is -1. */
  literal(previous: number, expected: number): number {
    const at = Model.LITERAL + 0x300 * (previous >> 5);
    let node = 1;
    for (let i = 7; i >= 0; i--) {
      const hint = (expected >> i) & 1;
      const bit = this.bit(at + node + (expected < 0 ? 0 : (1 + hint) << 8));
      node = 2 * node + bit;
      expected = bit === hint ? expected : -1;
    }
    return node;
  }

  length(at: number): number {
    if (!this.bit(at)) {
      return 2 + this.bits(at + 2, 3);
    }
    return this.bit(at + 1) ? 18 + this.bits(at + 18, 8) : 10 + this.bits(at + 10, 3);
  }

  distance(length: number): number {
    const slot = this.bits(Model.SLOT + 64 * Math.min(length - 2, 3), 6);
    if (slot < 4) {
      return 1 + slot;
    }
    const count = (slot >> 1) - 1;
    const base = (2 | (slot & 1)) << count;
    return slot < 14
      ? 1 + base + this.bits(Model.NEAR + base - slot, count, true)
      : 1 + base + 16 * this.bits(-1, count - 4) + this.bits(Model.ALIGN, 4, true);
  }
}

function decompress(base64: string, size: number): Uint8Array {
  const decoder = new Decoder(atob(base64));
  const bytes = new Uint8Array(size);
  const distances = [1, 1, 1, 1]; // the latest first
  for (let at = 0, state = 0; at < size;) {
    if (!decoder.bit(Model.IS_MATCH + state)) {
      bytes[at] = decoder.literal(at && bytes[at - 1], state < 7 ? -1 : bytes[at - distances[0]]);
      at++;
      state = state < 4 ? 0 : state - (state < 10 ? 3 : 6);
      continue;
    }
    let age = 0;
    let length = 1;
    if (decoder.bit(Model.IS_REPEAT + state)) {
      while (age < 3 && decoder.bit(Model.IS_OLDER + 12 * age + state)) {
        age++;
      }
      if (age > 0 || decoder.bit(Model.IS_LONG + state)) {
        length = decoder.length(Model.REPEAT_LENGTH);
      }
      state = state >= 7 ? 11 : length > 1 ? 8 : 9;
    } else {
      length = decoder.length(Model.LENGTH);
      distances[(age = 3)] = decoder.distance(length);
      state = state < 7 ? 7 : 10;
    }
    const distance = distances[age];
    for (; age > 0; age--) {
      distances[age] = distances[age - 1];
    }
    distances[0] = distance;
    for (const end = at + length; at < end; at++) {
      bytes[at] = bytes[at - distance];
    }
  }
  return bytes;
}

/** Undoes split_locals of generate.py. */
function joinLocals(split: Uint8Array, locals: number): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(split.length);
  const recent = Uint8Array.from({ length: 256 }, (_, i) => i);
  for (let at = 0, next = 0, nextRank = split.length - locals; at < bytes.length;) {
    const byte = (bytes[at++] = split[next++]);
    if (byte >= 0x20 && byte <= 0x22 && at < bytes.length) {
      let rank = split[nextRank++];
      const local = (bytes[at++] = recent[rank]);
      for (; rank > 0; rank--) {
        recent[rank] = recent[rank - 1];
      }
      recent[0] = local;
    }
  }
  return bytes;
}

export function unpack(): Uint8Array<ArrayBuffer> {
  return joinLocals(decompress(PACKED, SIZE), LOCALS);
}
