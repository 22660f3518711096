/* The file browser. */
#ifndef VIEW_FILE_DIALOGS_H
#define VIEW_FILE_DIALOGS_H

#include "app_state.h"

void browser_dialog(app *program);

#endif
