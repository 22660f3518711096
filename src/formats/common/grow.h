/* Appending to an array that keeps no capacity: it is its count rounded up to a power of two. */
#ifndef FORMATS_COMMON_GROW_H
#define FORMATS_COMMON_GROW_H

#include <stdint.h>
#include <stdlib.h>

/* The array, moved if need be, with room for one more. NULL, and no change, when out of memory. */
static inline void *fp_with_room(void *items, size_t count, size_t item_size) {
    if ((count & (count - 1)) != 0) {
        return items;
    }
    return count > SIZE_MAX / 2 / item_size ? NULL
                                            : realloc(items, (count ? 2 * count : 1) * item_size);
}

#endif
