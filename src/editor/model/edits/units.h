/* Changes to the unit that is chosen for editing. */
#ifndef MODEL_UNITS_H
#define MODEL_UNITS_H

#include "state/state.h"

void add_unit(editor *ed);
void remove_unit(editor *ed);

/* Such a unit would swing round its corner if its footprint turned with it. */
bool is_square_block(const fp_level *level, size_t unit);

/* The name may be borrowed; `extra` is ignored. */
void change_unit(editor *ed, const fp_level_unit *wanted);
void change_shape(editor *ed, const char *name);

/* A drag that draws the footprint is one undo step. */
void begin_drawing_shape(editor *ed);
void draw_shape_cell(editor *ed, fp_offset offset, bool covered);
void end_drawing_shape(editor *ed);

#endif
