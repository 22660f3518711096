/* An immediate-mode widget kit, which knows nothing of pathfinding. This header includes all of
 * it. The program runs its widgets in passes, each of which either handles one event or draws. */
#ifndef UI_UI_H
#define UI_UI_H

#include "field.h"
#include "icons.h"
#include "widgets.h"

/* To handle an event, give a `target` with no pixels. */
void ui_begin(ui *gui, const surface *target, const input *event);

/* Draws the open menu and the tooltip. Returns the seconds until another frame is needed. */
double ui_end(ui *gui);

#endif
