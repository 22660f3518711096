/* The left panel: the brush, links, terrain, grid and units. */
#ifndef VIEW_LEVEL_PANEL_H
#define VIEW_LEVEL_PANEL_H

#include "app_state.h"

void run_level_panel(app *program, rect area);

#endif
