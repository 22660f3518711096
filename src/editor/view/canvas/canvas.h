/* The panes in the window: the pointer goes to the model, and the scene is drawn. */
#ifndef VIEW_CANVAS_H
#define VIEW_CANVAS_H

#include "app_state.h"

void run_canvas(app *program, rect area);

/* Draws the colour key in a strip cut from the foot of a panel, so that it never scrolls away. */
void run_color_key(app *program, rect *panel);

#endif
