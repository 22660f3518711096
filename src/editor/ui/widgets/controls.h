/* Buttons, check boxes and sliders. Each returns whether the user has just used it. */
#ifndef UI_CONTROLS_H
#define UI_CONTROLS_H

#include "../state.h"

typedef enum ui_look { LOOK_PLAIN, LOOK_CHOSEN, LOOK_QUIET, LOOK_DISABLED } ui_look;

/* For a widget that draws itself: by a click, or by Enter or Space while it has the focus. */
bool ui_pressed(ui *gui, rect area);

/* `icon` is one of icons.h. */
bool ui_icon_button(ui *gui, rect area, const char *icon, ui_look look);

int ui_switch_width(ui *gui, const char *label);
bool ui_switch(ui *gui, rect area, const char *label, bool on);

bool ui_button(ui *gui, rect area, const char *label, ui_look look);
bool ui_row(ui *gui, rect area, bool selected);
bool ui_checkbox(ui *gui, rect area, const char *label, bool checked);
bool ui_segments(ui *gui, rect area, const char *const *labels, size_t count, size_t *chosen);
bool ui_slider(ui *gui, rect area, double *share);

#endif
