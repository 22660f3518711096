/* The lines of paths, which lie under the search's marks: every route's, the cheapest if this
 * search missed it, and the scene's own. */
#ifndef VIEW_PATH_LAYER_H
#define VIEW_PATH_LAYER_H

#include "layers/scene.h"

void draw_paths(const scene *view);

/* Over the marks. While they hold numbers, draw_paths draws it under them instead. */
void draw_smoothed_path(const scene *view);

#endif
