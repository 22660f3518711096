/* How the pointer drives the camera and the tools, and the cell cursor, with which the keyboard
 * does the same. */
#ifndef MODEL_POINTER_H
#define MODEL_POINTER_H

#include "state/state.h"

/* A pointer event over a pane, in the pane's pixels. */
void editor_point(editor *ed, size_t pane, const input *event);

/* The pointer is somewhere else than on this pane. */
void editor_leave_pane(editor *ed, size_t pane);

/* Chooses what to paint with, and the brush if the chosen tool would not paint it. */
void editor_choose_paint(editor *ed, uint8_t kind);

void cursor_toggle(editor *ed);
void cursor_hide(editor *ed);

/* False if the cursor has no use for the key. */
bool cursor_press_key(editor *ed, int key, unsigned modifiers);

#endif
