/* The selection floats: until it is let go, it can be moved and turned again and again, and what
 * it passed over comes back. All of that is one open edit of the document. */
#ifndef MODEL_SELECTION_H
#define MODEL_SELECTION_H

#include "patch.h"

typedef struct editor editor;

typedef struct selection {
    patch piece; /* none if nothing is selected */
    fp_cell anchor;
    cell_box source; /* what it was lifted from; empty if it was pasted */
    cell_box extent;
    bool behind; /* it has moved, and the map does not show that yet */

    patch copied;
    char *copied_text;
} selection;

static inline bool selection_exists(const selection *picked) {
    return picked->piece.kinds != NULL;
}

bool selection_holds(const selection *picked, fp_cell cell);

void selection_set(editor *ed, cell_box box);

/* Until `settled`, a very large selection moves only its outline. */
void selection_move(editor *ed, fp_cell anchor, bool settled);
void selection_change(editor *ed, patch_change change);
void selection_delete(editor *ed);

/* Forgets the selection, leaving the document as it is. */
void selection_drop(editor *ed);
void selection_free(selection *picked);

/* With nothing selected, this copies the whole map. */
void selection_copy(editor *ed);
void copy_digit_map(editor *ed);

/* Rows of the level's characters become a selection; a digit map becomes the level. */
void selection_paste(editor *ed);

#endif
