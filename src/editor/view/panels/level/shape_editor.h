/* A small grid on which the chosen unit's footprint is drawn, cell by cell. */
#ifndef VIEW_SHAPE_EDITOR_H
#define VIEW_SHAPE_EDITOR_H

#include "app_state.h"

void run_shape_editor(app *program, rect area);

#endif
