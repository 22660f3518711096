/* The open list when the estimate is consistent, so that f never falls: a stack for each f gives
 * the lowest f and its newest pose with no sorting. Only keys within a span above the lowest can be
 * held, so the stacks are reused in a ring. */
#ifndef ENGINE_SEARCH_OPEN_RING_H
#define ENGINE_SEARCH_OPEN_RING_H

#include "allocator.h"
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
    size_t listed; /* entries below this are in a bucket or spare; the rest are not yet in use */
    uint32_t spare;
} ring;

/* Each is false when out of memory. Resetting empties the ring, for keys from `first` on that lie
 * at most `span` above the lowest. Growing makes at least `spare` entries spare. */
bool fp_ring_reset(ring *open, const fp_allocator *allocator, uint64_t first, uint64_t span);
bool fp_ring_grow(ring *open, const fp_allocator *allocator, size_t spare);
void fp_ring_free(ring *open, const fp_allocator *allocator);

FP_ALWAYS_INLINE bool ring_reserve(ring *open, const fp_allocator *allocator, size_t more) {
    return !FP_UNLIKELY(open->spare_count < more) || fp_ring_grow(open, allocator, more);
}

/* The caller has reserved an entry. */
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
FP_ALWAYS_INLINE bool ring_advance(ring *open) {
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
    if (open->tops[open->current] == 0 && !ring_advance(open)) {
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
