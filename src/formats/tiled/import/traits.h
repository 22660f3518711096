/* What a layer, tile or object says of itself, for the legend to judge. */
#ifndef FORMATS_TILED_IMPORT_TRAITS_H
#define FORMATS_TILED_IMPORT_TRAITS_H

#include "tiled/parse/tree.h"

/* The "class" of a tile or an object, which Tiled has also called its "type"; or empty. */
const char *fp_tiled_class(fp_tiled_node node);

/* Completes `traits` with the node's own properties that are true or false. */
const fp_traits *fp_tiled_traits(fp_tiled_node node, fp_traits traits);

/* `area` is that of the tile's picture. */
const fp_traits *fp_tiled_tile_traits(fp_tiled_node tile, uint32_t id, double area);

/* The character that a tile asks for, or 0. */
uint8_t fp_tiled_symbol(fp_tiled_node tile);

/* The "cost" property of a tile or a layer, or 0. */
double fp_tiled_cost(fp_tiled_node node);

#endif
