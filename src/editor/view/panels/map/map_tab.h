/* The Map tab: what a map from another program holds, and its legend. */
#ifndef VIEW_MAP_TAB_H
#define VIEW_MAP_TAB_H

#include "app_state.h"

void run_map_tab(app *program, rect area);

#endif
