/* The line above a pane that names its search. */
#ifndef VIEW_CAPTION_H
#define VIEW_CAPTION_H

#include "state/state.h"
#include "ui.h"

enum { CAPTION_HEIGHT = 28 };

void draw_caption(ui *gui, const editor *ed, const playback *play, size_t pane, rect area,
                  bool marked);

#endif
