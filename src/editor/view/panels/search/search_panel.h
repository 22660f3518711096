/* The right panel: routes, the search's settings, and what it has done. */
#ifndef VIEW_SEARCH_PANEL_H
#define VIEW_SEARCH_PANEL_H

#include "app_state.h"

void run_search_panel(app *program, rect area);

#endif
