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
    uint32_t *notes;      /* the record of a jump point's parent, or a pose's depth */
    uint32_t *long_moves; /* the move, where its code is MOVE_LONG */
    size_t capacity;

    /* The blocks in use, so that clearing takes time proportional to the search, not the map. */
    bool *used;
    uint32_t *used_blocks;
    size_t used_count;

    /* Jump points are few and far apart, so they take records in turn, from 1, and a hash table
     * finds them by their packed poses. A free slot holds 0, whose record stays unseen. */
    uint32_t *slots, *poses; /* in one block */
    uint32_t slot_bits, pose_count;
    size_t slot_capacity;
} records;

/* Each is false when out of memory. Resetting makes `count` unseen records. */
bool fp_records_reset(records *nodes, const fp_allocator *allocator, size_t count);
bool fp_records_add_plane(const records *nodes, const fp_allocator *allocator, uint32_t **plane);
void fp_records_free(records *nodes, const fp_allocator *allocator);

/* Lists the blocks in use afresh. Every record that has been seen is from `first` to `last`. */
void fp_records_list_used(records *nodes, size_t first, size_t last);

/* Makes a hash table of the poses so far, with room for more. False when out of memory. */
bool fp_records_rehash(records *nodes, const fp_allocator *allocator, size_t more);

FP_ALWAYS_INLINE bool record_is_seen(const records *nodes, size_t at) {
    return nodes->low[at] != 0;
}

/* Of a pose that has been seen. */
FP_ALWAYS_INLINE bool record_is_closed(const records *nodes, size_t at) {
    return (nodes->low[at] & RECORD_CLOSED) == 0;
}

/* The table stays so sparse that a pose is nearly always in the first slot tried. */
enum { SLOTS_A_POSE = 4 };

FP_ALWAYS_INLINE bool reserve_slots(records *nodes, const fp_allocator *allocator, size_t more) {
    return (nodes->pose_count + more) * SLOTS_A_POSE < (size_t)1 << nodes->slot_bits ||
           fp_records_rehash(nodes, allocator, more);
}

/* The slot that holds a packed pose's record, or else the free one that would. */
FP_ALWAYS_INLINE uint32_t *record_slot(const records *nodes, uint32_t pose) {
    uint32_t slot = pose * 0x9E3779B1U >> (32 - nodes->slot_bits);
    /* A product, so that the compiler makes one branch of it: two would be hard to predict. */
    while ((uint64_t)nodes->slots[slot] * (nodes->poses[nodes->slots[slot]] ^ pose) != 0) {
        slot = (slot + 1) & ((1U << nodes->slot_bits) - 1);
    }
    return &nodes->slots[slot];
}

/* Gives the pose a record if its slot has none, without a branch. The caller has reserved one. */
FP_ALWAYS_INLINE size_t claim_record(records *nodes, uint32_t *slot, uint32_t pose) {
    const bool fresh = *slot == 0;
    nodes->poses[nodes->pose_count + 1] = pose;
    nodes->pose_count += fresh;
    return *slot |= nodes->pose_count * fresh;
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

FP_ALWAYS_INLINE void record_write(const records *nodes, size_t at, uint64_t g, uint32_t code,
                                   bool wide) {
    assert(code <= RECORD_MOVE && (wide || g < NARROW_LIMIT));
    nodes->low[at] = ~(uint32_t)(g << RECORD_SHIFT | code);
    if (wide) {
        nodes->high[at] = (uint32_t)(g >> (32 - RECORD_SHIFT));
    }
}

/* Saves record_open's branch, where many records are written in a row. fp_records_list_used must
 * follow before anything reads `used_blocks`. */
FP_ALWAYS_INLINE void record_open_unlisted(const records *nodes, size_t at, uint64_t g,
                                           uint32_t code, bool wide) {
    record_write(nodes, at, g, code, wide);
    nodes->used[at / RECORD_BLOCK] = true;
}

FP_ALWAYS_INLINE void record_open(records *nodes, size_t at, uint64_t g, uint32_t code, bool wide) {
    record_write(nodes, at, g, code, wide);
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
