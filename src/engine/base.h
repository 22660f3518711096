/* What every folder of the engine uses: allocation, bitmaps, and reports of progress. */
#ifndef ENGINE_BASE_H
#define ENGINE_BASE_H

#include <footpath/explain.h>
#include <platform/compiler.h>
#include <string.h>

#if FP_HAS_SSE2
#include <emmintrin.h>
#endif

/* Copies a caller's allocator, which may be NULL. False if it has only one of its functions. */
bool fp_allocator_adopt(const fp_allocator *given, fp_allocator *kept);

/* Each is NULL when out of memory, or if `count` items of `size` bytes do not fit a size_t. */
void *fp_allocate(const fp_allocator *allocator, size_t count, size_t size);
void *fp_allocate_zeroed(const fp_allocator *allocator, size_t count, size_t size);

/* Enlarges an array, or makes one from NULL. On failure the array stays as it was. */
void *fp_reallocate(const fp_allocator *allocator, void *block, size_t old_count, size_t count,
                    size_t size);

/* Takes NULL. */
void fp_deallocate(const fp_allocator *allocator, void *block);

/* Bitmaps are written as 64-bit words, and read from any byte or bit. */
_Static_assert(FP_LITTLE_ENDIAN, "words are read back as bytes");

static inline bool bit_at(const uint64_t *words, size_t bit) {
    return words[bit / 64] >> (bit % 64) & 1;
}

static inline void set_bit(uint64_t *words, size_t bit) {
    words[bit / 64] |= (uint64_t)1 << bit % 64;
}

static inline void clear_bit(uint64_t *words, size_t bit) {
    words[bit / 64] &= ~((uint64_t)1 << bit % 64);
}

static inline uint64_t word_at_byte(const uint64_t *words, ptrdiff_t byte) {
    uint64_t word;
    memcpy(&word, (const unsigned char *)words + byte, sizeof word);
    return word;
}

/* The 64 bits from this one on. It always reads the next word too. */
static inline uint64_t word_at_bit(const uint64_t *words, ptrdiff_t bit) {
    return words[bit >> 6] >> (bit & 63) | words[(bit >> 6) + 1] << 1 << (63 - (bit & 63));
}

/* Long work reports how much of it is done, and stops if the callback says so. */
typedef struct progress {
    fp_progress_fn *report;
    void *context;
    double share;
} progress;

/* How many poses to visit between reports. */
enum { PROGRESS_SLICE = 1 << 16 };

static inline fp_error progress_check(const progress *work) {
    return work->report == NULL || work->report(work->context, work->share) ? FP_OK
                                                                            : FP_ERROR_CANCELLED;
}

#endif
