#include "heap.h"

#include <stdlib.h>

bool fp_heap_grow(heap *open, size_t more) {
    const size_t capacity = 2 * (open->count + more) + 256;
    heap_entry *entries = realloc(open->entries, capacity * sizeof *entries);
    if (entries == NULL) {
        return false;
    }
    open->entries = entries;
    open->capacity = capacity;
    return true;
}

void fp_heap_free(heap *open) {
    free(open->entries);
}
