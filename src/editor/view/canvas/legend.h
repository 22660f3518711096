/* What the marks and colours on the map mean, as keys that wrap to the width. */
#ifndef VIEW_LEGEND_H
#define VIEW_LEGEND_H

#include "colors/tile_colors.h"
#include "search/timeline.h"

/* Returns the height that it takes. With `area.h` 0 it only measures. `source` is the colour
 * cache's of the pane, for the range of a shading. */
int draw_legend(ui *gui, const theme *colors, const editor *ed, search_moment moment,
                layer_set layers, const color_source *source, rect area);

#endif
