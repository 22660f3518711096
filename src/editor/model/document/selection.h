/* The floating selection, and the patches of cells that it and the clipboard hold.
 *
 * Until a selection is let go it can be moved, flipped and turned any number of times, and the
 * cells that it passed over come back. All of that is one open edit of the document. The starts,
 * goals, blocked cells and ends of links that were selected move with it. */
#ifndef MODEL_SELECTION_H
#define MODEL_SELECTION_H

#include "document/document.h"

/* Cells copied from a map. They are held as offsets from an anchor, so a patch of hexes keeps its
 * form wherever it is put down. */
typedef struct patch {
    fp_grid grid;
    cell_box bounds; /* of the offsets */
    uint8_t *kinds;  /* 0 where the patch has no cell; NULL if there is no patch */
} patch;

typedef enum patch_change {
    PATCH_KEEP,
    PATCH_FLIP_ACROSS,
    PATCH_FLIP_DOWN,
    PATCH_TURN
} patch_change;

/* Each gives no patch when out of memory. The anchor of a box is its middle cell. */
patch patch_from_map(const fp_map *map, cell_box box);
patch patch_changed(const patch *source, patch_change change);
void patch_free(patch *piece);

/* Rows of the level file's characters, from an even row and column; the caller frees them. */
char *patch_to_text(const patch *piece, fp_cell anchor);

/* No patch unless the text is rows of the level's own characters. */
patch patch_from_text(const fp_level *level, fp_grid grid, const char *text);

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
    return picked->piece.kinds != NULL;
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
