/* The panes: the pointer goes to the model, and the scene is drawn. */
#ifndef VIEW_CANVAS_H
#define VIEW_CANVAS_H

#include "app_state.h"

void run_canvas(app *program, rect area);

/* The key to the marks, which it cuts from the foot of a panel so that it never scrolls away. */
void run_legend(app *program, rect *panel);

#endif
