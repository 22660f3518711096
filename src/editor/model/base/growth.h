#ifndef MODEL_GROWTH_H
#define MODEL_GROWTH_H

#include <stdlib.h>

/* Returns the array with room for `needed` items, or NULL with the array as it was. */
static inline void *grown(void *items, size_t *capacity, size_t needed, size_t item_size) {
    if (needed <= *capacity && items != NULL) {
        return items;
    }
    const size_t larger = needed + needed / 2 + 8;
    void *moved = realloc(items, larger * item_size);
    if (moved != NULL) {
        *capacity = larger;
    }
    return moved;
}

#endif
