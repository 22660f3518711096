/* Dialogs that choose a file or a level. */
#ifndef VIEW_FILE_DIALOGS_H
#define VIEW_FILE_DIALOGS_H

#include "app_state.h"

void file_chooser_dialog(app *program);

/* The sample levels, and the unsaved work that is left over, each with a small picture. */
void gallery_dialog(app *program);
void recovery_dialog(app *program);

#endif
