/* A map's layers from bottom to top, with what they inherit from their groups. */
#ifndef FORMATS_TILED_IMPORT_LAYERS_H
#define FORMATS_TILED_IMPORT_LAYERS_H

#include "tiled/layout.h"

typedef enum fp_tiled_content {
    FP_TILED_TILES,
    FP_TILED_OBJECTS,
    FP_TILED_IMAGE,
    FP_TILED_GROUP
} fp_tiled_content;

typedef struct fp_tiled_layer {
    fp_tiled_node node;
    fp_tiled_content content;
    const fp_traits *traits;
    double opacity;        /* 0 if it is hidden */
    fp_tiled_point offset; /* on the screen, from the first tile layer */
} fp_tiled_layer;

typedef struct fp_tiled_layers {
    fp_tiled_layer *items; /* the caller frees it, after an error too */
    size_t count;
} fp_tiled_layers;

fp_tiled_layers fp_tiled_read_layers(fp_tiled_node map);

#endif
