/* The Watch tab: what the level is about, how to search it, and what this step did. */
#ifndef VIEW_WATCH_TAB_H
#define VIEW_WATCH_TAB_H

#include "app_state.h"

void run_watch_tab(app *program, rect area);

#endif
