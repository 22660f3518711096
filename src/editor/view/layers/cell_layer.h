/* The lowest layer: the cells, and a map's own art. */
#ifndef VIEW_CELL_LAYER_H
#define VIEW_CELL_LAYER_H

#include "document/artwork.h"
#include "layers/scene.h"

void draw_cells(const scene *view);

/* Call it after draw_cells, which on a map with art draws tints, so that walls, shadings and grid
 * lines need no second way of being drawn. Each pixel of the art is then added to the tint as its
 * difference from mid grey. A tint of mid grey therefore leaves the art unchanged. The further a
 * tint's green is below mid grey, the less art is added: a wall's tint looks like translucent red,
 * and the dark backdrop hides art that overhangs the map.
 * Under a shading it is drawn `in_grey`, since its own hues would pass for the shading's. */
void draw_art(const artwork *art, const surface *target, const grid_projection *projection,
              bool in_grey);

#endif
