/* A unit with more cells blocked, for one query. It has its own copy of the bitmaps of where the
 * unit fits and shares all else, so whatever reads a unit reads it too. It does not follow edits.
 */
#ifndef ENGINE_FIT_OVERLAY_H
#define ENGINE_FIT_OVERLAY_H

#include "fit/unit.h"

/* Starts zeroed, and keeps its memory from one use to the next. */
typedef struct overlay {
    fp_unit *unit;
    uint64_t *words;
    size_t capacity;
} overlay;

/* The cells are on the map. NULL when out of memory. */
const fp_unit *fp_overlay_block(overlay *copy, const fp_allocator *allocator, const fp_unit *unit,
                                const fp_cell *cells, size_t count);
void fp_overlay_free(overlay *copy, const fp_allocator *allocator);

#endif
