/* What lies over the window and takes its input: a dialog, a prompt, or the progress of a job. */
#ifndef VIEW_DIALOGS_H
#define VIEW_DIALOGS_H

#include "app_state.h"

void run_dialog(app *program);
void run_prompt(app *program);
void run_progress(app *program);

#endif
