/* What floats over a pane: the minimap, and the card about the cell under the pointer. */
#ifndef VIEW_INSETS_H
#define VIEW_INSETS_H

#include "app_state.h"

void run_minimap(app *program, size_t pane, rect area);
void draw_hover_card(app *program, size_t pane, rect area);

#endif
