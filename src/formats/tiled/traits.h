/* What a tile, a layer or an object says of itself by its class, properties and collision shapes.
 */
#ifndef FORMATS_TILED_TRAITS_H
#define FORMATS_TILED_TRAITS_H

#include "tiled/tree.h"

/* On a tile: its character in the level. */
#define FP_TILED_SYMBOL "footpath.symbol"

/* On a tile that stands for an edge: its character, its side, and whether it is only for leaving.
 */
#define FP_TILED_EDGE "footpath.edge"
#define FP_TILED_SIDE "footpath.side"
#define FP_TILED_ONE_WAY "footpath.one_way"

/* On a tile: the height of its cells. */
#define FP_TILED_HEIGHT "footpath.height"

/* The "class" of a tile or an object, which Tiled has also called its "type"; or empty. */
const char *fp_tiled_class(fp_tiled_node node);

/* The character that a tile asks for, or 0. */
uint8_t fp_tiled_symbol(fp_tiled_node tile);

/* The list of a tile's collision shapes, or NULL. */
json_t *fp_tiled_shapes(fp_tiled_node tile);

const fp_traits *fp_tiled_layer_traits(fp_tiled_node layer, bool may_cost, const fp_traits *group);

/* `id` is its global one, and `area` that of its picture. In a hidden layer, Tuxemon's
 * properties count for nothing, as in that game. */
const fp_traits *fp_tiled_tile_traits(fp_tiled_node tile, uint32_t id, double area, bool is_hidden);

/* `of_tile` is NULL unless the object is a tile that has traits. */
const fp_traits *fp_tiled_object_traits(fp_tiled_node object, const fp_traits *of_tile);

/* Appends a text that is the same for two nodes only if their properties give the same traits. */
void fp_tiled_describe_properties(fp_tiled_node node, fp_tiled_buffer *text);

#endif
