/* The file browser, and the choice of a Tiled map's walls. */
#ifndef VIEW_FILE_DIALOGS_H
#define VIEW_FILE_DIALOGS_H

#include "app_state.h"

void browser_dialog(app *program);
void walls_dialog(app *program);

#endif
