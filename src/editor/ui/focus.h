/* Reaching widgets with the keyboard. Tab goes from one widget or group to the next, the arrows
 * move within a group, and Enter or Space uses the widget that has the focus. */
#ifndef UI_FOCUS_H
#define UI_FOCUS_H

#include "state.h"

/* The same wherever the widget is scrolled to. */
ui_id ui_stop_id(const ui *gui, rect area);

/* Adds the widget to the order, and says whether it has the focus. */
bool ui_add_stop(ui *gui, ui_id id, rect area);

/* The stops between these, such as a list's rows, are one stop for Tab. */
void ui_begin_group(ui *gui);
void ui_end_group(ui *gui);

/* False if nothing had the focus. */
bool ui_drop_focus(ui *gui);

/* For the end of a pass: moves the focus if asked to, and draws its ring. */
void ui_end_focus(ui *gui);

#endif
