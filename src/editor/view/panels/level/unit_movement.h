/* How a unit moves: presets, and under them the numbers that they set. */
#ifndef VIEW_UNIT_MOVEMENT_H
#define VIEW_UNIT_MOVEMENT_H

#include "app_state.h"

enum { MOVEMENT_ROWS = 7 };

/* Changes `unit`, which is a draft. True if it did. */
bool run_movement(app *program, rect area, int label_width, fp_level_unit *unit);

#endif
