/* The panes: the pointer goes to the model, and the scene is drawn. */
#ifndef VIEW_CANVAS_H
#define VIEW_CANVAS_H

#include "app_state.h"

void run_canvas(app *program, rect area);

/* The active pane's legend. Returns its height, and with `area.h` 0 only measures. */
int run_legend(app *program, rect area);

#endif
