/* How the pointer drives the camera and the tools. */
#ifndef MODEL_POINTER_H
#define MODEL_POINTER_H

#include "state/state.h"

/* A pointer event over a pane, in the pane's pixels. */
void editor_point(editor *ed, size_t pane, const input *event);

/* The pointer is somewhere else than on this pane. */
void editor_leave_pane(editor *ed, size_t pane);

/* Chooses what to paint with, and the brush if the tool in hand would not paint it. */
void editor_choose_paint(editor *ed, uint8_t kind);

#endif
