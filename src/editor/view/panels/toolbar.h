/* The tools, down the left edge. */
#ifndef VIEW_TOOLBAR_H
#define VIEW_TOOLBAR_H

#include "app_state.h"

enum { TOOLBAR_WIDTH = 46 };

void run_toolbar(app *program, rect area);

#endif
