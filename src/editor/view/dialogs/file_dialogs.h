/* Dialogs that choose a file to write or a level to open. */
#ifndef VIEW_FILE_DIALOGS_H
#define VIEW_FILE_DIALOGS_H

#include "app_state.h"

void file_chooser_dialog(app *program);

/* The sample levels, and the unsaved work that is left over, each with a small picture. */
void gallery_dialog(app *program);
void recovery_dialog(app *program);

/* What an exported picture, animation or worksheet is to show. */
void picture_dialog(app *program);

#endif
