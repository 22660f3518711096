/* Choosing and editing a unit, in the left panel and in its dialog. */
#ifndef VIEW_UNIT_CONTROLS_H
#define VIEW_UNIT_CONTROLS_H

#include "app_state.h"

void run_shape_editor(app *program, rect area);

/* Takes the height that there is down to `bottom`. */
void run_unit_section(app *program, rect *area, int bottom);

enum { MOVEMENT_ROWS = 7 };

/* Changes `unit`, which is a draft. True if it did. */
bool run_movement(app *program, rect area, int label_width, fp_level_unit *unit);

#endif
