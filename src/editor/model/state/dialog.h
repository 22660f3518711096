/* Which dialog is open. */
#ifndef MODEL_DIALOG_H
#define MODEL_DIALOG_H

#include "state/state.h"

void editor_open_dialog(editor *ed, dialog_kind kind);

/* The first takes back all that the dialog has changed in the level. The second keeps it, as one
 * undo step. */
void editor_close_dialog(editor *ed);
void editor_confirm_dialog(editor *ed);

#endif
