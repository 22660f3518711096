/* Dialogs about the map as a whole. */
#ifndef VIEW_MAP_DIALOGS_H
#define VIEW_MAP_DIALOGS_H

#include "app_state.h"

void new_dialog(app *program);
void resize_dialog(app *program);
void generate_dialog(app *program);
void level_dialog(app *program);

#endif
