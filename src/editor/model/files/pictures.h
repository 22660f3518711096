/* Exporting a picture: its dialog, and then the file browser. */
#ifndef MODEL_PICTURES_H
#define MODEL_PICTURES_H

#include "state/state.h"

/* The dialog starts from what was last exported, with the layers now shown. */
void open_picture_dialog(editor *ed, picture_kind kind);

void browse_for_picture(editor *ed, const picture_options *wanted);

/* A picture's name typed into another export's browser gets the map as it is shown. */
picture_options chosen_picture(const editor *ed);

#endif
