/* The open list when the estimate is consistent: f never falls, and rises by at most two moves, so
 * a ring of stacks, one for each f, gives the lowest f and its newest pose with no sorting. */
#ifndef ENGINE_RING_H
#define ENGINE_RING_H

#include "bits.h"

enum { MAX_BUCKETS = 64 * 64 * 64 };

typedef struct ring_entry {
    uint32_t pose, at, next; /* entry 0 ends a list */
} ring_entry;

typedef struct ring {
    uint32_t *tops;
    uint64_t *filled;    /* a bit for each bucket in use, and perhaps the current one */
    uint64_t groups[64]; /* a bit for each word of `filled` that is not zero */
    size_t bucket_capacity;
    size_t mask, current;
    ring_entry *entries;
    size_t entry_capacity, spare_count;
    uint32_t spare;
} ring;

/* Each is false when out of memory. Resetting empties the ring, for keys from `first` on that lie
 * at most `spread` above the lowest. */
bool fp_ring_reset(ring *open, uint64_t first, uint64_t spread);
bool fp_ring_grow(ring *open);
void fp_ring_free(ring *open);

/* `more` is at most a few. */
FP_ALWAYS_INLINE bool ring_reserve(ring *open, size_t more) {
    return !FP_UNLIKELY(open->spare_count < more) || fp_ring_grow(open);
}

/* The caller has seen to a spare entry. */
FP_ALWAYS_INLINE void ring_push(ring *open, uint64_t key, uint32_t pose, size_t at) {
    const size_t bucket = key & open->mask;
    const uint32_t entry = open->spare;
    open->spare = open->entries[entry].next;
    open->spare_count--;
    open->entries[entry] = (ring_entry){pose, (uint32_t)at, open->tops[bucket]};
    open->tops[bucket] = entry;
    open->filled[bucket / 64] |= (uint64_t)1 << bucket % 64;
    open->groups[bucket / 4096] |= (uint64_t)1 << bucket / 64 % 64;
}

/* Leaves the current bucket, which is empty, for the next in use. */
FP_ALWAYS_INLINE bool ring_turn(ring *open) {
    size_t word = open->current / 64;
    open->filled[word] &= ~((uint64_t)1 << open->current % 64);
    uint64_t ahead = open->filled[word] & UINT64_MAX << open->current % 64;
    if (ahead == 0) {
        size_t group = word / 64;
        open->groups[group] &= ~((uint64_t)(open->filled[word] == 0) << word % 64);
        uint64_t words = open->groups[group] & (UINT64_MAX - 1) << word % 64;
        for (size_t tried = 0; words == 0; tried++) {
            if (tried > open->mask / 4096) {
                return false;
            }
            group = (group + 1) & open->mask / 4096;
            words = open->groups[group];
        }
        word = group * 64 + fp_trailing_zeros(words);
        ahead = open->filled[word];
    }
    open->current = word * 64 + fp_trailing_zeros(ahead);
    return true;
}

FP_ALWAYS_INLINE bool ring_pop(ring *open, uint32_t *pose, size_t *at) {
    if (open->tops[open->current] == 0 && !ring_turn(open)) {
        return false;
    }
    const uint32_t entry = open->tops[open->current];
    *pose = open->entries[entry].pose;
    *at = open->entries[entry].at;
    open->tops[open->current] = open->entries[entry].next;
    open->entries[entry].next = open->spare;
    open->spare = entry;
    open->spare_count++;
    return true;
}

#endif
