/* What an exported picture, animation or worksheet is to show. */
#ifndef VIEW_PICTURE_DIALOG_H
#define VIEW_PICTURE_DIALOG_H

#include "app_state.h"

void picture_dialog(app *program);

#endif
