/* The two priority queues: a binary heap for keys in any order, and a ring of buckets.
 *
 * The ring is for a search whose lowest key never falls, such as A* with a consistent estimate. It
 * has a stack for each key, so it gives the lowest key's newest entry with no sorting. It holds
 * only the keys within a fixed span above the lowest, and reuses the stacks in a circle. */
#ifndef ENGINE_QUEUES_H
#define ENGINE_QUEUES_H

#include "base.h"

/* `rest` holds what breaks a tie, above the pose's bits. */
enum { POSE_BITS = 29, TIE_BITS = 64 - POSE_BITS };

typedef struct heap_entry {
    uint64_t key, rest;
} heap_entry;

typedef struct heap {
    heap_entry *entries; /* from index 1 */
    size_t count, capacity;
    bool top_taken; /* the first entry has been popped, and still holds its place */
} heap;

/* Makes room for more entries; false when out of memory. */
bool fp_heap_grow(heap *open, const fp_allocator *allocator, size_t more);
void fp_heap_free(heap *open, const fp_allocator *allocator);

FP_ALWAYS_INLINE bool heap_reserve(heap *open, const fp_allocator *allocator, size_t more) {
    return open->count + more + 1 < open->capacity || fp_heap_grow(open, allocator, more);
}

FP_ALWAYS_INLINE bool comes_first(heap_entry a, heap_entry b) {
    return a.key < b.key + (a.rest < b.rest);
}

FP_ALWAYS_INLINE void heap_rise(heap_entry *entries, size_t hole, heap_entry entry) {
    for (; hole > 1 && comes_first(entry, entries[hole / 2]); hole /= 2) {
        entries[hole] = entries[hole / 2];
    }
    entries[hole] = entry;
}

/* The first push after a pop sinks from the top, which the pop left vacant: a pose's successors
 * usually belong near there. */
FP_ALWAYS_INLINE void heap_push(heap *open, uint64_t key, uint64_t tie, uint32_t pose) {
    const heap_entry entry = {key, tie << POSE_BITS | pose};
    heap_entry *entries = open->entries;
    if (!open->top_taken) {
        heap_rise(entries, ++open->count, entry);
        return;
    }
    const size_t count = open->count;
    size_t hole = 1;
    entries[count + 1] = (heap_entry){UINT64_MAX - 1, 0};
    for (size_t child = 2; child <= count; child = hole * 2) {
        child += comes_first(entries[child + 1], entries[child]);
        if (!comes_first(entries[child], entry)) {
            break;
        }
        entries[hole] = entries[child];
        hole = child;
    }
    entries[hole] = entry;
    open->top_taken = false;
}

/* Removes the top. The hole sinks all the way to a leaf, which needs no unpredictable branch, and
 * the last entry rises from there. */
FP_ALWAYS_INLINE void heap_remove_top(heap *open) {
    heap_entry *entries = open->entries;
    const size_t last = open->count--;
    size_t hole = 1;
    for (size_t child = 2; child < last; child = hole * 2) {
        child += comes_first(entries[child + 1], entries[child]);
        entries[hole] = entries[child];
        hole = child;
    }
    heap_rise(entries, hole, entries[last]);
}

FP_ALWAYS_INLINE uint32_t heap_top_pose(const heap *open) {
    return (uint32_t)open->entries[1].rest & ((1U << POSE_BITS) - 1);
}

FP_ALWAYS_INLINE bool heap_pop(heap *open, uint32_t *pose) {
    if (open->top_taken) {
        heap_remove_top(open);
    }
    open->top_taken = open->count > 0;
    if (open->top_taken) {
        *pose = heap_top_pose(open);
    }
    return open->top_taken;
}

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
