/* Choosing the route, and how the active pane searches it. */
#ifndef VIEW_SEARCH_SETTINGS_H
#define VIEW_SEARCH_SETTINGS_H

#include "app_state.h"

/* Cuts its rows off the top of the area. */
void run_search_settings(app *program, rect *area);

#endif
