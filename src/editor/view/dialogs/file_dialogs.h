/* The file browser. */
#ifndef VIEW_FILE_DIALOGS_H
#define VIEW_FILE_DIALOGS_H

#include "app_state.h"

void browser_dialog(app *program);

/* Whether a linked level is saved with its link or with its cells, at the foot of `area`. */
void run_link_choice(app *program, rect *area);

#endif
