/* The floating selection, and what was last copied.
 *
 * Until a selection is let go it can be moved, flipped and turned any number of times, and the
 * cells that it passed over come back. All of that is one open edit of the document. The starts,
 * goals, blocked cells and ends of links that were selected move with it. */
#ifndef MODEL_SELECTION_H
#define MODEL_SELECTION_H

#include "document/patch.h"

/* The flips and turns so far, as an affine map of offsets: it is given by the images of three. */
typedef struct orientation {
    fp_offset origin, along_a, along_b; /* at first (0, 0), (1, 0) and (0, 1) */
} orientation;

/* Past this many cells, a drag shows an outline until it ends. */
enum { LIVE_PREVIEW_CELLS = 1 << 18 };

typedef struct selection {
    patch piece; /* none if nothing is selected */
    fp_cell anchor;
    cell_box source; /* what it was lifted from; empty if it was pasted */
    cell_box extent;
    orientation turned;
    size_t lost_places; /* places that it has moved off the map */
    bool map_is_stale;  /* it has moved, and the map does not show that yet */

    patch copied;
    char *copied_text;
    fp_level *copied_from; /* without its map: what the copied kinds of terrain meant */
} selection;

static inline bool selection_exists(const selection *picked) {
    return patch_exists(&picked->piece);
}

bool selection_holds(const selection *picked, fp_cell cell);

void selection_set(selection *picked, document *doc, cell_box box);

/* Makes a pasted patch the selection, and takes ownership of it. */
void selection_float(selection *picked, document *doc, patch piece, fp_cell anchor);

/* Until `settled`, a very large selection moves only its outline. */
void selection_move(selection *picked, document *doc, fp_cell anchor, bool settled);
void selection_change(selection *picked, document *doc, patch_change change);
void selection_delete(selection *picked, document *doc);

/* Lets go, and undoes what was done with it in a way that can be redone. False if nothing was. */
bool selection_take_back(selection *picked, document *doc);

/* Forgets the selection, leaving the document as it is. */
void selection_drop(selection *picked);
void selection_free(selection *picked);

#endif
