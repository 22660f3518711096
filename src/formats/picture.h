/* Decodes pictures to one byte a pixel, for the maps that are pictures. */
#ifndef FORMATS_PICTURE_H
#define FORMATS_PICTURE_H

#include "builder.h"

#include <footpath/level.h>

/* What to keep of a pixel. */
typedef uint8_t fp_pixel_fn(void *context, const uint8_t rgba[4]);

/* The caller frees the raster's values. */
bool fp_png_decode(const fp_input *source, fp_pixel_fn *convert, void *context, fp_raster *raster,
                   fp_message *message);

typedef struct fp_pgm {
    int32_t width, height; /* at most FP_MAX_SIDE */
    uint8_t *greys;        /* row after row, from 0 for black to 255; the caller frees them */
} fp_pgm;

/* `name` is for the message. */
bool fp_pgm_decode(const void *bytes, size_t size, const char *name, fp_pgm *pgm,
                   fp_message *message);

#endif
