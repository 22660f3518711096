#include "search/open/heap.h"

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
