/* A group's part of the Watch and Routes tabs. Each function cuts its rows off the area. */
#ifndef VIEW_GROUP_PANEL_H
#define VIEW_GROUP_PANEL_H

#include "app_state.h"

/* The choice between the group and one route's search, if the level has a group. */
void run_group_choice(app *program, rect *area);

/* The plan, the tick, the chosen unit, and the list of units, which reaches down to `bottom`. */
void run_group_panel(app *program, rect *area, int bottom);

/* The selected route's group, and how that fares. */
void run_group_rows(app *program, rect *area);

#endif
