/* What a search knows of each pose, in four bytes: g, whether it is closed, and the move that led
 * to it. A record is stored inverted, so that zeroed memory reads as unseen and infinitely dear.
 * A search whose g outgrows 27 bits adds a second plane for the rest. */
#ifndef ENGINE_RECORDS_H
#define ENGINE_RECORDS_H

#include "bits.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum {
    RECORD_MOVE = 15,
    RECORD_CLOSED = 16,
    RECORD_SHIFT = 5,
    NARROW_LIMIT = (1 << (32 - RECORD_SHIFT)) - 1,
    RECORD_BLOCK = 16
};

typedef struct records {
    uint32_t *low;
    uint32_t *high;  /* allocated when first needed */
    uint32_t *notes; /* likewise: a jump point's parent, or a pose's depth. Never cleared. */
    size_t capacity;

    /* The blocks in use, so that clearing costs what the search did, not what the map is. */
    bool *used;
    uint32_t *used_blocks;
    size_t used_count;
} records;

/* Each is false when out of memory. Resetting makes `count` unseen records. */
bool fp_records_reset(records *nodes, size_t count);
bool fp_records_add_plane(const records *nodes, uint32_t **plane);
void fp_records_free(records *nodes);

ALWAYS_INLINE bool record_is_seen(const records *nodes, size_t at) {
    return nodes->low[at] != 0;
}

/* Of a pose that has been seen. */
ALWAYS_INLINE bool record_is_closed(const records *nodes, size_t at) {
    return (nodes->low[at] & RECORD_CLOSED) == 0;
}

/* An index that reads the same as `at`: in a block not in use, a corner of the border. Reading
 * that spares a scattered search a cache miss, and on fresh memory a page fault. */
ALWAYS_INLINE size_t record_to_read(const records *nodes, size_t at) {
    return at * nodes->used[at / RECORD_BLOCK];
}

ALWAYS_INLINE uint32_t record_move(const records *nodes, size_t at) {
    return ~nodes->low[at] & RECORD_MOVE;
}

/* Above every real g for an unseen pose. */
ALWAYS_INLINE uint64_t record_g(const records *nodes, size_t at, bool wide) {
    const uint64_t low = (uint32_t)~nodes->low[at];
    if (!wide) {
        return low >> RECORD_SHIFT;
    }
    return record_is_seen(nodes, at) ? ((uint64_t)nodes->high[at] << 32 | low) >> RECORD_SHIFT
                                     : UINT64_MAX;
}

#ifdef __SSE2__
/* A bit for each of the eight narrow records round `at`, in the order of the moves, whose g is
 * above the one offered. */
ALWAYS_INLINE uint32_t records_dearer_than(const records *nodes, size_t at, size_t stride,
                                           uint64_t straight, uint64_t diagonal) {
    const uint32_t *west = &nodes->low[at - 1];
    const __m128 above = _mm_castsi128_ps(_mm_loadu_si128((const void *)(west - stride)));
    const __m128 level = _mm_castsi128_ps(_mm_loadu_si128((const void *)west));
    const __m128 below = _mm_castsi128_ps(_mm_loadu_si128((const void *)(west + stride)));
    const __m128 upright = _mm_shuffle_ps(below, above, _MM_SHUFFLE(1, 1, 1, 1));
    const __m128i sides =
        _mm_shuffle_epi32(_mm_castps_si128(_mm_shuffle_ps(level, upright, _MM_SHUFFLE(2, 0, 0, 2))),
                          _MM_SHUFFLE(3, 1, 2, 0));
    const __m128i corners = _mm_castps_si128(_mm_shuffle_ps(below, above, _MM_SHUFFLE(2, 0, 0, 2)));
    const __m128i dearer_sides = _mm_cmpgt_epi32(_mm_set1_epi32((int)(NARROW_LIMIT - straight)),
                                                 _mm_srli_epi32(sides, RECORD_SHIFT));
    const __m128i dearer_corners = _mm_cmpgt_epi32(_mm_set1_epi32((int)(NARROW_LIMIT - diagonal)),
                                                   _mm_srli_epi32(corners, RECORD_SHIFT));
    return (uint32_t)(_mm_movemask_ps(_mm_castsi128_ps(dearer_sides)) |
                      _mm_movemask_ps(_mm_castsi128_ps(dearer_corners)) << 4);
}
#endif

ALWAYS_INLINE void record_open(records *nodes, size_t at, uint64_t g, uint32_t made, bool wide) {
    nodes->low[at] = ~(uint32_t)(g << RECORD_SHIFT | made);
    if (wide) {
        nodes->high[at] = (uint32_t)(g >> (32 - RECORD_SHIFT));
    }
    const size_t block = at / RECORD_BLOCK;
    if (RARELY(!nodes->used[block])) {
        nodes->used[block] = true;
        nodes->used_blocks[nodes->used_count++] = (uint32_t)block;
    }
}

ALWAYS_INLINE void record_close(records *nodes, size_t at) {
    nodes->low[at] &= ~(uint32_t)RECORD_CLOSED;
}

#endif
