#include "ring.h"

#include <stdlib.h>

bool fp_ring_grow(ring *open) {
    const size_t capacity = open->entry_capacity == 0 ? 256 : open->entry_capacity * 2;
    ring_entry *entries =
        capacity > UINT32_MAX ? NULL : realloc(open->entries, capacity * sizeof *entries);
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

bool fp_ring_reset(ring *open, uint64_t first, uint64_t spread) {
    uint32_t pose = 0;
    size_t at = 0;
    while (open->tops != NULL && ring_pop(open, &pose, &at)) {
    }
    size_t buckets = 64;
    while (buckets <= spread) {
        buckets *= 2;
    }
    if (buckets > open->bucket_capacity) {
        uint32_t *tops = calloc(buckets, sizeof *tops);
        uint64_t *filled = calloc(buckets / 64, sizeof *filled);
        if (tops == NULL || filled == NULL) {
            free(tops);
            free(filled);
            return false;
        }
        free(open->tops);
        free(open->filled);
        open->tops = tops;
        open->filled = filled;
        open->bucket_capacity = buckets;
    }
    open->mask = buckets - 1;
    open->current = first & open->mask;
    return open->spare_count > 0 || fp_ring_grow(open);
}

void fp_ring_free(ring *open) {
    free(open->tops);
    free(open->filled);
    free(open->entries);
}
