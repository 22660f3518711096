/* Bitmaps that are written as 64-bit words and read from any bit. */
#ifndef ENGINE_BITS_H
#define ENGINE_BITS_H

#include <platform/compiler.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if FP_HAS_SSE2
#include <emmintrin.h>
#endif

_Static_assert(FP_LITTLE_ENDIAN, "words are read back as bytes");

static inline bool bit_at(const uint64_t *words, size_t bit) {
    return words[bit / 64] >> (bit % 64) & 1;
}

static inline void set_bit(uint64_t *words, size_t bit) {
    words[bit / 64] |= (uint64_t)1 << bit % 64;
}

static inline uint64_t word_at_byte(const uint64_t *words, ptrdiff_t byte) {
    uint64_t word;
    memcpy(&word, (const unsigned char *)words + byte, sizeof word);
    return word;
}

#endif
