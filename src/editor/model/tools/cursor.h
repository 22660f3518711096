/* A cell cursor, with which the keyboard does what the pointer does on the map. */
#ifndef MODEL_CURSOR_H
#define MODEL_CURSOR_H

#include "state/state.h"

void cursor_toggle(editor *ed);
void cursor_hide(editor *ed);

/* False if the cursor has no use for the key. */
bool cursor_press_key(editor *ed, int key, unsigned modifiers);

#endif
