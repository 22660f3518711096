/* The starts, goals, blocked cells and ends of links in a selection move, flip and turn with it. */
#ifndef MODEL_CARRYING_H
#define MODEL_CARRYING_H

#include "document/patch.h"

/* Where the flips and turns so far have taken three offsets, which decides it for all others. */
typedef struct orientation {
    fp_offset origin, along_a, along_b; /* at first (0, 0), (1, 0) and (0, 1) */
} orientation;

orientation first_orientation(void);
orientation reoriented(orientation lies, const patch *piece, patch_change change);

/* Moves what stands in `source`, whose middle is now at `anchor`. Returns how many things fell off
 * the map and were removed. */
size_t carry_places(document *doc, cell_box source, orientation lies, fp_cell anchor);

#endif
