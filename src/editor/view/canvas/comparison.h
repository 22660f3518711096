/* Searches side by side: where each pane goes, its caption, and the table under them. */
#ifndef VIEW_COMPARISON_H
#define VIEW_COMPARISON_H

#include "state/state.h"
#include "ui.h"

enum { CAPTION_HEIGHT = 28 };

void draw_caption(ui *gui, const editor *ed, const playback *play, size_t pane, rect area,
                  bool marked);

/* Two panes stand in a row, and three or four in two rows. */
rect pane_area(rect area, size_t pane, size_t count);

/* The same, or all in one row if the map's cells are then larger. */
rect roomiest_pane_area(rect area, size_t pane, size_t count, const fp_map *map);

/* 0 unless searches are compared. */
int comparison_height(const editor *ed);
void draw_comparison(ui *gui, const editor *ed, rect area);

#endif
