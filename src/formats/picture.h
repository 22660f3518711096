/* Decodes pictures to one byte a pixel, for the maps that are pictures. */
#ifndef FORMATS_PICTURE_H
#define FORMATS_PICTURE_H

#include "builder.h"

/* The grey in which a robot's map shows what it has not explored. */
enum { FP_UNEXPLORED_GREY = 205 };

/* What to keep of a pixel. */
typedef uint8_t fp_pixel_fn(void *context, const uint8_t rgba[4]);

/* Takes a PNG, PGM, JPEG, BMP or GIF, by its content. The caller frees the raster's values. */
bool fp_picture_decode(const fp_input *source, fp_pixel_fn *convert, void *context,
                       fp_raster *raster, fp_message *message);

/* From 0 for black to 255, with the weights of Rec. 601. */
static inline int fp_luminance(const uint8_t rgba[4]) {
    return (299 * rgba[0] + 587 * rgba[1] + 114 * rgba[2] + 500) / 1000;
}

#endif
