/* Which dialog is open. */
#ifndef MODEL_DIALOG_H
#define MODEL_DIALOG_H

#include "state/state.h"

void editor_open_dialog(editor *ed, dialog_kind kind);

/* Without confirming it. */
void editor_close_dialog(editor *ed);

#endif
