/* The open list for any order: a binary heap. */
#ifndef ENGINE_SEARCH_OPEN_HEAP_H
#define ENGINE_SEARCH_OPEN_HEAP_H

#include "allocator.h"
#include "bits.h"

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

#endif
