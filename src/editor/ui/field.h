/* One-line text fields. Only the field with the focus has any state. */
#ifndef UI_FIELD_H
#define UI_FIELD_H

#include "core.h"

/* Edits `text` in place. True when the user has finished with it and it has changed. */
bool ui_field(ui *gui, const char *name, rect area, char *text, size_t size);
void ui_focus(ui *gui, const char *name);

/* Whether this event ends the editing of a field. If so, run a pass after ui_blur first. */
bool ui_event_blurs(const ui *gui, const input *event);
void ui_blur(ui *gui);

/* For ui_end: ends the editing if its field is gone, and shows any problem with a paste. */
void ui_end_editing(ui *gui);

#endif
