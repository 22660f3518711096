/* The Routes tab: every route with its verdict, and the selected one's settings and result. */
#ifndef VIEW_ROUTES_TAB_H
#define VIEW_ROUTES_TAB_H

#include "app_state.h"

/* Changes `route`, which is a draft. True if it did. */
bool run_route_rows(app *program, rect *area, int label_width, fp_route *route);

void run_routes_tab(app *program, rect area);

/* The list alone, which scrolls past `most_rows`. */
void run_route_list(app *program, rect *area, int32_t most_rows);

#endif
