/* A unit with more cells blocked, for one query. It has its own copy of the bitmaps of where the
 * unit fits and shares all else, so whatever reads a unit reads it too. */
#ifndef ENGINE_FIT_OVERLAY_H
#define ENGINE_FIT_OVERLAY_H

#include "fit/unit.h"

/* Cells of one row, inclusive. */
typedef struct cell_span {
    int32_t y, left, right;
} cell_span;

/* Starts zeroed, and keeps its memory from one use to the next. */
typedef struct overlay {
    fp_unit *unit;
    const fp_unit *source;
    cell_box window; /* the anchors that were copied; the bits of others mean nothing */
    uint64_t *words;
    size_t capacity;
    cell_span *spans; /* what is blocked */
    size_t span_count, span_capacity;
} overlay;

/* These replace the blocked cells, or add to them. The cells are on the map. False when out of
 * memory. */
bool fp_overlay_set(overlay *copy, const fp_allocator *allocator, const fp_cell *cells,
                    size_t count);
bool fp_overlay_add(overlay *copy, const fp_allocator *allocator, cell_span span);

/* The unit with those cells blocked, for the anchors in a window on the map; NULL when out of
 * memory. Only with `jumps`, and the whole map, can jump point search use it. */
const fp_unit *fp_overlay_apply(overlay *copy, const fp_allocator *allocator, const fp_unit *unit,
                                cell_box window, bool jumps);

/* The same for these cells alone, on the whole map and without jumps. */
const fp_unit *fp_overlay_block(overlay *copy, const fp_allocator *allocator, const fp_unit *unit,
                                const fp_cell *cells, size_t count);

/* Brings the anchors in a box up to date after an edit. */
void fp_overlay_refresh(const overlay *copy, cell_box anchors);

void fp_overlay_free(overlay *copy, const fp_allocator *allocator);

#endif
