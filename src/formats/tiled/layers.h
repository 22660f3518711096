/* A map's layers from bottom to top, with what they inherit from their groups; the cells of its
 * tile layers as labels; and where Tiled draws their tiles. */
#ifndef FORMATS_TILED_LAYERS_H
#define FORMATS_TILED_LAYERS_H

#include "tiled/layout.h"
#include "tiled/tilesets.h"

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

/* What is needed to read any layer of a map. */
typedef struct fp_tiled_scene {
    fp_tiled_node map;
    fp_tiled_frame frame;
    fp_tiled_tilesets tilesets;
    double progress; /* of the layer being read */
} fp_tiled_scene;

/* Sets the art's geometry, or its note for an orientation that gets none. */
void fp_tiled_begin_art(const fp_tiled_scene *scene);

/* Adds a layer to the art, with its picture if it is an image layer. False if it is not drawn; do
 * not end it then. */
bool fp_tiled_begin_art_layer(const fp_tiled_scene *scene, const fp_tiled_layer *layer);

/* The mirroring that the flags of a global id ask for. */
uint8_t fp_tiled_flips(uint32_t id);

/* Puts the layer's tiles in the order of drawing. */
void fp_tiled_end_art_layer(const fp_tiled_scene *scene, const fp_tiled_layer *layer);

/* The cells that the map has. Refuses a map past the limits before any cell is decoded. */
fp_tiled_frame fp_tiled_measure(fp_tiled_node map, const fp_tiled_layers *layers);

struct fp_tiled_cover;

/* `filled` has a bit for each cell, which is set where a tile lies. */
void fp_tiled_import_tiles(const fp_tiled_scene *scene, const fp_tiled_layer *layer,
                           uint8_t *filled, struct fp_tiled_cover *cover);

/* Labels as "0", in the layer being filled, the cells that have no tile. */
void fp_tiled_import_gaps(fp_builder *builder, const uint8_t *filled);

#endif
