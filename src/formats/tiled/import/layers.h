/* A map's tile and object layers from bottom to top, with what they inherit from their groups. */
#ifndef FORMATS_TILED_IMPORT_LAYERS_H
#define FORMATS_TILED_IMPORT_LAYERS_H

#include "tiled/layout.h"

typedef struct fp_tiled_layer {
    fp_tiled_node node;
    bool has_tiles; /* or else objects */
    bool is_wall;
    double cost;           /* 0 if it has none */
    fp_tiled_point offset; /* on the screen, from the first tile layer */
} fp_tiled_layer;

typedef struct fp_tiled_layers {
    fp_tiled_layer *items; /* the caller frees it, after an error too */
    size_t count;
} fp_tiled_layers;

/* `wall_names` is a list separated by commas, or NULL for the usual choice of wall layers. */
fp_tiled_layers fp_tiled_read_layers(fp_tiled_node map, const char *wall_names);

/* The names of the tile layers, quoted, for a message. */
fp_message fp_tiled_layer_names(const fp_tiled_layers *layers);

/* Whether a tile or a layer has a true "collides", "solid" or "blocked" property. */
bool fp_tiled_is_solid(fp_tiled_node node);

/* The "cost" property of a tile or a layer. */
double fp_tiled_cost(fp_tiled_node node, double fallback);

#endif
