/* Places tiles as Tiled draws them. */
#ifndef FORMATS_TILED_IMPORT_ART_H
#define FORMATS_TILED_IMPORT_ART_H

#include "tiled/import/layers.h"
#include "tiled/objects/objects.h"

/* What every layer of a map is read against. */
typedef struct fp_tiled_scene {
    fp_tiled_node map;
    fp_tiled_frame frame;
    fp_tiled_tilesets tilesets;
    double progress; /* of the layer being read */
} fp_tiled_scene;

/* Sets the art's geometry, or its note for an orientation that gets none. */
void fp_tiled_begin_art(const fp_tiled_scene *scene);

/* Adds a layer to the art, with its picture if it is an image layer. False if it is not drawn, in
 * which case the functions below are not for it. */
bool fp_tiled_begin_art_layer(const fp_tiled_scene *scene, const fp_tiled_layer *layer);

/* `id` has its flags. */
void fp_tiled_draw_cell(const fp_tiled_scene *scene, const fp_tiled_layer *layer,
                        fp_tiled_cell cell, uint32_t id, const fp_tiled_tile *tile);
void fp_tiled_draw_object(const fp_tiled_scene *scene, const fp_tiled_layer *layer,
                          const fp_tiled_object *object, const fp_tiled_outline *outline);

/* Puts the layer's tiles in the order of drawing. */
void fp_tiled_end_art_layer(const fp_tiled_scene *scene, const fp_tiled_layer *layer);

#endif
