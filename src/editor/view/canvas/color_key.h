/* The colour key: what the marks and colours on the map mean, as entries that wrap to the width. */
#ifndef VIEW_COLOR_KEY_H
#define VIEW_COLOR_KEY_H

#include "layers/color_cache.h"
#include "update/update.h"

enum { COLOR_KEY_ROW = 22 };

/* `source` is that of the pane's colour cache, and gives the range of a shading. */
void draw_color_key(ui *gui, const theme *colors, const editor *ed, search_moment moment,
                    layer_set layers, const color_source *source, rect area);

int color_key_height(ui *gui, const theme *colors, const editor *ed, search_moment moment,
                     layer_set layers, const color_source *source, int width);

#endif
