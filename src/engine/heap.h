/* The open list for any order: a binary heap. */
#ifndef ENGINE_HEAP_H
#define ENGINE_HEAP_H

#include "bits.h"

/* `rest` holds what breaks a tie, above the pose's bits. */
enum { POSE_BITS = 29, TIE_BITS = 64 - POSE_BITS };

typedef struct heap_entry {
    uint64_t key, rest;
} heap_entry;

typedef struct heap {
    heap_entry *entries; /* from index 1 */
    size_t count, capacity;
} heap;

/* Makes room for more entries; false when out of memory. */
bool fp_heap_grow(heap *open, size_t more);
void fp_heap_free(heap *open);

ALWAYS_INLINE bool heap_reserve(heap *open, size_t more) {
    return open->count + more < open->capacity || fp_heap_grow(open, more);
}

ALWAYS_INLINE bool comes_first(heap_entry a, heap_entry b) {
    return a.key < b.key + (a.rest < b.rest);
}

ALWAYS_INLINE void heap_rise(heap_entry *entries, size_t hole, heap_entry entry) {
    for (; hole > 1 && comes_first(entry, entries[hole / 2]); hole /= 2) {
        entries[hole] = entries[hole / 2];
    }
    entries[hole] = entry;
}

ALWAYS_INLINE void heap_push(heap *open, uint64_t key, uint64_t tie, uint32_t pose) {
    heap_rise(open->entries, ++open->count, (heap_entry){key, tie << POSE_BITS | pose});
}

/* The hole sinks to a leaf, which takes no branch that could be guessed wrong, and the last entry
 * rises from there. */
ALWAYS_INLINE bool heap_pop(heap *open, uint32_t *pose) {
    if (open->count == 0) {
        return false;
    }
    heap_entry *entries = open->entries;
    const size_t last = open->count--;
    *pose = (uint32_t)entries[1].rest & ((1U << POSE_BITS) - 1);
    size_t hole = 1;
    for (size_t child = 2; child < last; child = hole * 2) {
        child += comes_first(entries[child + 1], entries[child]);
        entries[hole] = entries[child];
        hole = child;
    }
    heap_rise(entries, hole, entries[last]);
    return true;
}

#endif
