/* Dialogs about the selected terrain, unit or route. Changes show at once, and OK keeps them. */
#ifndef VIEW_ITEM_DIALOGS_H
#define VIEW_ITEM_DIALOGS_H

#include "app_state.h"

void terrain_dialog(app *program);
void unit_dialog(app *program);
void route_dialog(app *program);

#endif
