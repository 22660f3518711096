/* The panes in the window: the pointer goes to the model, and the scene is drawn. */
#ifndef VIEW_CANVAS_H
#define VIEW_CANVAS_H

#include "app_state.h"

/* Whether the table that compares the panes is under them. If not, the Watch sheet has it. */
bool has_room_for_table(const app *program);

void run_canvas(app *program, rect area);

/* Draws the colour key in a strip cut from the foot of a panel, so that it never scrolls away. */
void run_color_key(app *program, rect *panel, int least_rows);

/* A scrolling panel with the colour key: at its foot or, in a compact layout, after its rows. */
rect begin_keyed_panel(app *program, const char *name, rect *area);
void end_keyed_panel(app *program, const char *name, rect view, rect rest);

#endif
