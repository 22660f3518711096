/* Bitmaps that are written as 64-bit words and read from any bit. */
#ifndef ENGINE_BITS_H
#define ENGINE_BITS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "words are read back as bytes");

#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define RARELY(condition) __builtin_expect((condition), 0)

static inline uint32_t lowest_bit(uint64_t bits) {
    return (uint32_t)__builtin_ctzll(bits);
}

static inline uint32_t zeros_above(uint64_t bits) {
    return (uint32_t)__builtin_clzll(bits);
}

static inline bool bit_at(const uint64_t *words, size_t bit) {
    return words[bit / 64] >> (bit % 64) & 1;
}

static inline uint64_t word_at_byte(const uint64_t *words, ptrdiff_t byte) {
    uint64_t word;
    memcpy(&word, (const unsigned char *)words + byte, sizeof word);
    return word;
}

#endif
