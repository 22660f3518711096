/* A unit with more cells blocked, for one query. It has its own copy of the bitmaps of where the
 * unit fits and shares everything else, so any code that takes a unit takes a masked one. */
#ifndef ENGINE_MOVES_MASK_H
#define ENGINE_MOVES_MASK_H

#include "moves/unit.h"

/* Starts zeroed, and keeps its memory from one use to the next. */
typedef struct cell_mask {
    fp_unit *unit;
    const fp_unit *source;
    cell_box window; /* the anchors that are kept up to date; only a fill gives others a meaning */
    /* If set, a unit that does not turn is masked only at this heading. */
    bool has_heading;
    int32_t heading;
    size_t first_layer, end_layer; /* those that are masked */
    uint64_t *fit_bits;
    size_t capacity;
    cell_span *spans; /* what is blocked */
    size_t span_count, span_capacity;
} cell_mask;

/* These replace the blocked cells, or add to them. The cells are on the map. False when out of
 * memory. */
bool fp_mask_set(cell_mask *mask, const fp_allocator *allocator, const fp_cell *cells,
                 size_t count);
bool fp_mask_add(cell_mask *mask, const fp_allocator *allocator, cell_span span);

/* The unit with those cells blocked, for the anchors in a window on the map; NULL when out of
 * memory. It keeps TRAIT_SCANNABLE only with `jumps`, which needs the whole map. */
const fp_unit *fp_mask_apply(cell_mask *mask, const fp_allocator *allocator, const fp_unit *unit,
                             cell_box window, bool jumps);

/* The same for these cells alone, on the whole map and without jumps. */
const fp_unit *fp_mask_block(cell_mask *mask, const fp_allocator *allocator, const fp_unit *unit,
                             const fp_cell *cells, size_t count);

/* Works out the anchors in a box on the map, inside the window or not, from the unit as it is now.
 */
void fp_mask_fill(const cell_mask *mask, cell_box anchors);

/* Makes the window take in another. */
void fp_mask_widen(cell_mask *mask, cell_box window);

/* Brings the anchors of the window that lie in a box up to date after an edit. */
void fp_mask_refresh(const cell_mask *mask, cell_box anchors);

void fp_mask_free(cell_mask *mask, const fp_allocator *allocator);

#endif
