/* Growing and emptying the queues. Pushes and pops are inline. */
#include "queues.h"

#include <assert.h>

bool fp_heap_grow(heap *open, const fp_allocator *allocator, size_t more) {
    const size_t capacity = 2 * (open->count + more) + 256;
    heap_entry *entries =
        fp_reallocate(allocator, open->entries, open->capacity, capacity, sizeof *entries);
    if (entries == NULL) {
        return false;
    }
    open->entries = entries;
    open->capacity = capacity;
    return true;
}

void fp_heap_free(heap *open, const fp_allocator *allocator) {
    fp_deallocate(allocator, open->entries);
}

/* Entries become spare a few at a time, so that a reset need not visit them, and fewer at first. */
enum { FIRST_BATCH = 24, BATCH = 64 };

bool fp_ring_grow(ring *open, const fp_allocator *allocator, size_t spare) {
    const size_t end = open->listed + spare + (open->listed == 1 ? FIRST_BATCH : BATCH);
    if (end > open->entry_capacity) {
        const size_t capacity = 2 * end;
        ring_entry *entries = end > UINT32_MAX / 2
                                  ? NULL
                                  : fp_reallocate(allocator, open->entries, open->entry_capacity,
                                                  capacity, sizeof *entries);
        if (entries == NULL) {
            return false;
        }
        open->entries = entries;
        open->entry_capacity = capacity;
    }
    for (size_t entry = end; entry-- > open->listed;) {
        open->entries[entry].next = open->spare;
        open->spare = (uint32_t)entry;
    }
    open->spare_count += end - open->listed;
    open->listed = end;
    return true;
}

static void empty_buckets(ring *open) {
    for (size_t group = 0; group <= open->mask / 4096; group++) {
        for (uint64_t words = open->groups[group]; words != 0; words &= words - 1) {
            const size_t word = group * 64 + fp_trailing_zeros(words);
            for (uint64_t bits = open->filled[word]; bits != 0; bits &= bits - 1) {
                open->tops[word * 64 + fp_trailing_zeros(bits)] = 0;
            }
            open->filled[word] = 0;
        }
        open->groups[group] = 0;
    }
}

bool fp_ring_reset(ring *open, const fp_allocator *allocator, uint64_t first, uint64_t span) {
    assert(span < MAX_BUCKETS);
    empty_buckets(open);
    open->spare = 0;
    open->spare_count = 0;
    open->listed = 1;
    size_t buckets = 64;
    while (buckets <= span) {
        buckets *= 2;
    }
    if (buckets > open->bucket_capacity) {
        uint32_t *tops = fp_allocate_zeroed(allocator, buckets, sizeof *tops);
        uint64_t *filled = fp_allocate_zeroed(allocator, buckets / 64, sizeof *filled);
        if (tops == NULL || filled == NULL) {
            fp_deallocate(allocator, tops);
            fp_deallocate(allocator, filled);
            return false;
        }
        fp_deallocate(allocator, open->tops);
        fp_deallocate(allocator, open->filled);
        open->tops = tops;
        open->filled = filled;
        open->bucket_capacity = buckets;
    }
    open->mask = buckets - 1;
    open->current = first & open->mask;
    return fp_ring_grow(open, allocator, 1);
}

void fp_ring_free(ring *open, const fp_allocator *allocator) {
    fp_deallocate(allocator, open->tops);
    fp_deallocate(allocator, open->filled);
    fp_deallocate(allocator, open->entries);
}
