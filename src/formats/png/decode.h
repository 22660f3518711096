/* Decodes a PNG to one byte a pixel. */
#ifndef FORMATS_PNG_DECODE_H
#define FORMATS_PNG_DECODE_H

#include "import/raster.h"

/* What to keep of a pixel. */
typedef uint8_t fp_pixel_fn(void *context, const uint8_t rgba[4]);

/* The caller frees the raster's values. */
bool fp_png_decode(const fp_source *source, fp_pixel_fn *convert, void *context, fp_raster *raster,
                   fp_message *message);

#endif
