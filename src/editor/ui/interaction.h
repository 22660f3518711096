/* Which widget gets the pointer and the keys. */
#ifndef UI_INTERACTION_H
#define UI_INTERACTION_H

#include "state.h"

/* A widget is known by its place or by a name. An id is never 0. */
ui_id ui_id_at(rect area);
ui_id ui_id_named(const char *name);
bool ui_hovered(const ui *gui, rect area);

/* True from a left press in the area until its release, wherever the pointer goes. */
bool ui_held(ui *gui, ui_id id, rect area);
bool ui_clicked(ui *gui, rect area);

/* Takes this key if it was pressed with no modifier. */
bool ui_key(ui *gui, int key);

/* Shows the text as a tooltip while the area has the keyboard, or the pointer rests on it. A widget
 * that a key has brought under the pointer shows none. */
void ui_tip(ui *gui, rect area, const char *text);

#endif
