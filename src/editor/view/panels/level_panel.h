/* The left panel: the brush, links, terrain, grid and units. A unit's dialog uses its controls
 * too. */
#ifndef VIEW_LEVEL_PANEL_H
#define VIEW_LEVEL_PANEL_H

#include "app_state.h"

void run_shape_editor(app *program, rect area);

enum { MOVEMENT_ROWS = 7 };

/* Changes `unit`, which is a draft. True if it did. */
bool run_movement(app *program, rect *area, int label_width, fp_level_unit *unit);

/* A swatch whose menu chooses what the chosen tool paints. */
void run_paint_menu(app *program, rect area);

void run_level_panel(app *program, rect area);

#endif
