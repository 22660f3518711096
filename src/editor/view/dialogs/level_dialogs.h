/* Dialogs that change the level. */
#ifndef VIEW_LEVEL_DIALOGS_H
#define VIEW_LEVEL_DIALOGS_H

#include "app_state.h"

void new_dialog(app *program);
void resize_dialog(app *program);
void generate_dialog(app *program);
void scatter_dialog(app *program);
void level_dialog(app *program);

/* For the selected terrain, unit or route. Changes show at once, and OK keeps them. */
void terrain_dialog(app *program);
void unit_dialog(app *program);
void route_dialog(app *program);

#endif
