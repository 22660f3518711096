/* The colour key: what the marks and colours on the map mean, as entries that wrap to the width. */
#ifndef VIEW_COLOR_KEY_H
#define VIEW_COLOR_KEY_H

#include "layers/color_cache.h"
#include "update/update.h"

/* Returns the height that it takes. With `area.h` 0 it only measures. `source` is the colour
 * cache's of the pane, for the range of a shading. */
int draw_color_key(ui *gui, const theme *colors, const editor *ed, search_moment moment,
                   layer_set layers, const color_source *source, rect area);

#endif
