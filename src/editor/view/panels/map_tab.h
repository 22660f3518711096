/* The source map in the window. */
#ifndef VIEW_MAP_TAB_H
#define VIEW_MAP_TAB_H

#include "app_state.h"

/* What another program's map holds, and its legend. */
void run_map_tab(app *program, rect area);

/* A strip above the map, while the source is missing, broken, too small or unmatched. */
void run_source_banner(app *program, rect *area);

#endif
