/* Paints one tile of a map's art: flipped, stretched, turned and translucent. */
#ifndef MODEL_TILES_H
#define MODEL_TILES_H

#include "art/artwork.h"
#include "art/images.h"

/* From the map's pixels to the picture's. */
typedef struct art_placing {
    point corner;
    double scale;
} art_placing;

/* Returns how many pixels it looked at. */
size_t paint_tile(const art_picture *picture, art_placing placing, const art_images *images,
                  const fp_art_tile *tile);

#endif
