/* The selection floats: until it is let go, it can be moved and turned again and again, and what
 * it passed over comes back. All of that is one open edit of the document. */
#ifndef MODEL_SELECTION_H
#define MODEL_SELECTION_H

#include "selection/carrying.h"

typedef struct selection {
    patch piece; /* none if nothing is selected */
    fp_cell anchor;
    cell_box source; /* what it was lifted from; empty if it was pasted */
    cell_box extent;
    orientation lies;
    size_t lost_places; /* that it has carried off the map */
    bool behind;        /* it has moved, and the map does not show that yet */

    patch copied;
    char *copied_text;
} selection;

static inline bool selection_exists(const selection *picked) {
    return picked->piece.kinds != NULL;
}

bool selection_holds(const selection *picked, fp_cell cell);

void selection_set(selection *picked, document *doc, cell_box box);

/* Takes cells that were not lifted from the map. */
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
