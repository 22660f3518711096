/* The sample levels, each with a small picture. */
#ifndef VIEW_GALLERY_H
#define VIEW_GALLERY_H

#include "app_state.h"

void gallery_dialog(app *program);

#endif
