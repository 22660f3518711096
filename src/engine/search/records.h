/* What a search knows of each pose, in four bytes: g, whether it is closed, and the code of the
 * move that led to it. A record is stored inverted, so that zeroed memory reads as unseen, with the
 * highest g. Whatever does not fit, such as a g past 27 bits, goes in a plane of its own. */
#ifndef ENGINE_SEARCH_RECORDS_H
#define ENGINE_SEARCH_RECORDS_H

#include "moves/steps.h"

#include <assert.h>

enum {
    RECORD_MOVE = 15,
    RECORD_CLOSED = 16,
    RECORD_SHIFT = 5,
    NARROW_LIMIT = (1 << (32 - RECORD_SHIFT)) - 1,
    RECORD_BLOCK = 16
};

typedef struct records {
    uint32_t *low;

    /* Allocated when first needed. Only `high` is ever cleared. */
    uint32_t *high;       /* the rest of g */
    uint32_t *notes;      /* a jump point's parent, or a pose's depth */
    uint32_t *long_moves; /* the move, where its code is MOVE_LONG */
    size_t capacity;

    /* The blocks in use, so that clearing takes time proportional to the search, not the map. */
    bool *used;
    uint32_t *used_blocks;
    size_t used_count;

    /* Jump points are few and far apart, so their records are packed together: for each block of
     * the map its block of records, or 0 for a block that stays unseen. Allocated when first
     * needed. */
    uint32_t *slots;
    uint32_t *slotted_blocks;
    size_t slotted_count;
} records;

/* Each is false when out of memory. Resetting makes `count` unseen records. */
bool fp_records_reset(records *nodes, const fp_allocator *allocator, size_t count);
bool fp_records_add_plane(const records *nodes, const fp_allocator *allocator, uint32_t **plane);
bool fp_records_add_slots(records *nodes, const fp_allocator *allocator);
void fp_records_free(records *nodes, const fp_allocator *allocator);

FP_ALWAYS_INLINE bool record_is_seen(const records *nodes, size_t at) {
    return nodes->low[at] != 0;
}

/* Of a pose that has been seen. */
FP_ALWAYS_INLINE bool record_is_closed(const records *nodes, size_t at) {
    return (nodes->low[at] & RECORD_CLOSED) == 0;
}

FP_ALWAYS_INLINE size_t packed_record(const records *nodes, size_t cell) {
    return (size_t)nodes->slots[cell / RECORD_BLOCK] * RECORD_BLOCK + cell % RECORD_BLOCK;
}

/* The same, for writing: gives the cell's block a slot if it has none, without a branch. */
FP_ALWAYS_INLINE size_t claim_packed_record(records *nodes, size_t cell) {
    uint32_t *slot = &nodes->slots[cell / RECORD_BLOCK];
    const bool fresh = *slot == 0;
    nodes->slotted_blocks[nodes->slotted_count] = (uint32_t)(cell / RECORD_BLOCK);
    nodes->slotted_count += fresh;
    *slot |= (uint32_t)nodes->slotted_count * fresh;
    return packed_record(nodes, cell);
}

FP_ALWAYS_INLINE uint32_t record_move(const records *nodes, size_t at) {
    return ~nodes->low[at] & RECORD_MOVE;
}

/* Above every real g for an unseen pose. */
FP_ALWAYS_INLINE uint64_t record_g(const records *nodes, size_t at, bool wide) {
    const uint64_t low = (uint32_t)~nodes->low[at];
    if (!wide) {
        return low >> RECORD_SHIFT;
    }
    return record_is_seen(nodes, at) ? ((uint64_t)nodes->high[at] << 32 | low) >> RECORD_SHIFT
                                     : UINT64_MAX;
}

#if FP_HAS_SSE2
/* A bit for each of the eight narrow records round `at`, in the order of the moves, whose g is
 * above the one offered. */
FP_ALWAYS_INLINE uint32_t records_costlier_than(const records *nodes, size_t at, size_t stride,
                                                uint64_t straight, uint64_t diagonal) {
    const neighbour_words round = load_neighbours(&nodes->low[at], stride);
    return step_mask(_mm_cmpgt_epi32(_mm_set1_epi32((int)(NARROW_LIMIT - straight)),
                                     _mm_srli_epi32(round.sides, RECORD_SHIFT)),
                     _mm_cmpgt_epi32(_mm_set1_epi32((int)(NARROW_LIMIT - diagonal)),
                                     _mm_srli_epi32(round.corners, RECORD_SHIFT)));
}
#endif

/* The rows that expanding a neighbour will read. */
FP_ALWAYS_INLINE void record_prefetch_beyond(const records *nodes, size_t at, size_t stride) {
    if (at >= 2 * stride && at + 2 * stride < nodes->capacity) {
        FP_PREFETCH(&nodes->low[at + 2 * stride]);
        FP_PREFETCH(&nodes->low[at - 2 * stride]);
    }
}

FP_ALWAYS_INLINE void record_open(records *nodes, size_t at, uint64_t g, uint32_t code, bool wide) {
    assert(code <= RECORD_MOVE && (wide || g < NARROW_LIMIT));
    nodes->low[at] = ~(uint32_t)(g << RECORD_SHIFT | code);
    if (wide) {
        nodes->high[at] = (uint32_t)(g >> (32 - RECORD_SHIFT));
    }
    const size_t block = at / RECORD_BLOCK;
    if (FP_UNLIKELY(!nodes->used[block])) {
        nodes->used[block] = true;
        nodes->used_blocks[nodes->used_count++] = (uint32_t)block;
    }
}

FP_ALWAYS_INLINE void record_close(records *nodes, size_t at) {
    nodes->low[at] &= ~(uint32_t)RECORD_CLOSED;
}

#endif
