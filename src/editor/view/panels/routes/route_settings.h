/* The selected route's settings, in the Routes tab and in its dialog. */
#ifndef VIEW_ROUTE_SETTINGS_H
#define VIEW_ROUTE_SETTINGS_H

#include "app_state.h"

/* Cuts a heading and its rows off the top of the area. */
void run_route_settings(app *program, rect *area);

/* Changes `route`, which is a draft. True if it did. */
bool run_route_rows(app *program, rect *area, int label_width, fp_route *route);

#endif
