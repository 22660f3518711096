/* The Routes tab: every route with its verdict, and the selected one's settings and result. */
#ifndef VIEW_ROUTES_TAB_H
#define VIEW_ROUTES_TAB_H

#include "app_state.h"

void run_routes_tab(app *program, rect area);

#endif
