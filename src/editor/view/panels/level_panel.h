/* The left panel: tools, terrain, grid and unit. */
#ifndef VIEW_LEVEL_PANEL_H
#define VIEW_LEVEL_PANEL_H

#include "app_state.h"

void run_level_panel(app *program, rect area);

#endif
