#include "search/open/ring.h"

#include <assert.h>

bool fp_ring_grow(ring *open, const fp_allocator *allocator, size_t spare) {
    size_t capacity = open->entry_capacity == 0 ? 256 : open->entry_capacity * 2;
    while (capacity - open->entry_capacity <= spare) {
        capacity *= 2;
    }
    ring_entry *entries = capacity > UINT32_MAX
                              ? NULL
                              : fp_reallocate(allocator, open->entries, open->entry_capacity,
                                              capacity, sizeof *entries);
    if (entries == NULL) {
        return false;
    }
    for (size_t entry = capacity - 1; entry > 0 && entry >= open->entry_capacity; entry--) {
        entries[entry].next = open->spare;
        open->spare = (uint32_t)entry;
        open->spare_count++;
    }
    open->entries = entries;
    open->entry_capacity = capacity;
    return true;
}

bool fp_ring_reset(ring *open, const fp_allocator *allocator, uint64_t first, uint64_t span) {
    assert(span < MAX_BUCKETS);
    uint32_t pose = 0;
    size_t at = 0;
    while (open->tops != NULL && ring_pop(open, &pose, &at)) {
    }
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
    return open->spare_count > 0 || fp_ring_grow(open, allocator, 1);
}

void fp_ring_free(ring *open, const fp_allocator *allocator) {
    fp_deallocate(allocator, open->tops);
    fp_deallocate(allocator, open->filled);
    fp_deallocate(allocator, open->entries);
}
