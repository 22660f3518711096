/* The open and closed lists as tables, linked both ways to the map, or else the search's code. */
#ifndef VIEW_SEARCH_LISTS_H
#define VIEW_SEARCH_LISTS_H

#include "app_state.h"

void run_search_lists(app *program, rect area);

#endif
