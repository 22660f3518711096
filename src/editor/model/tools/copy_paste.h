/* Cells and maps to and from the clipboard. */
#ifndef MODEL_COPY_PASTE_H
#define MODEL_COPY_PASTE_H

#include "state/state.h"

/* With nothing selected, this copies the whole map. */
void selection_copy(editor *ed);
void copy_digit_map(editor *ed);

/* Rows of the level's characters become a selection; about a digit map the user is asked. */
void selection_paste(editor *ed);
void paste_cells_of_level(editor *ed);

#endif
