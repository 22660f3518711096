/* A pass over the widgets either handles one event, drawing nothing, or draws. */
#ifndef UI_PASS_H
#define UI_PASS_H

#include "state.h"

/* To handle an event, give a `target` with no pixels. */
void ui_begin(ui *gui, const surface *target, const input *event);

/* Draws the open menu and the tooltip. Returns the seconds until another frame is needed. */
double ui_end(ui *gui);

#endif
