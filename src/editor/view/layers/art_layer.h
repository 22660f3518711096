/* A map's own art. The cells are drawn first, as tints, so that walls, shadings and the grid's
 * lines need no second way of being drawn. The art is then added to them, as its difference from
 * mid grey. A tint of mid grey is therefore clear. The further a tint's green is below that, the
 * less art is added, so a wall's tint is a translucent red and the backdrop hides what overhangs
 * the map. */
#ifndef VIEW_ART_LAYER_H
#define VIEW_ART_LAYER_H

#include "art/artwork.h"
#include "surface.h"

void draw_art(const artwork *art, const surface *target, const grid_projection *projection);

#endif
