/* The left panel: the brush, links, terrain, grid and units. A unit's dialog uses its controls
 * too. */
#ifndef VIEW_LEVEL_PANEL_H
#define VIEW_LEVEL_PANEL_H

#include "app_state.h"

void run_shape_editor(app *program, rect area);

enum { MOVEMENT_ROWS = 7 };

/* Changes `unit`, which is a draft. True if it did. */
bool run_movement(app *program, rect *area, int label_width, fp_level_unit *unit);

void run_level_panel(app *program, rect area);

#endif
