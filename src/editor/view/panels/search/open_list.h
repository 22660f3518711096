/* The open list as a table, linked both ways to the map. */
#ifndef VIEW_OPEN_LIST_H
#define VIEW_OPEN_LIST_H

#include "app_state.h"

void run_open_list(app *program, rect area);

#endif
