/* Decodes an image of a map's art: a PNG or a PGM. */
#ifndef FORMATS_IMAGE_H
#define FORMATS_IMAGE_H

#include <footpath/level.h>

typedef struct fp_image {
    int32_t width, height;
    uint8_t *rgba; /* four bytes a pixel, row after row; the caller frees them */
} fp_image;

/* An image of more than `most_pixels` is refused before it is decoded. `name` is for the message,
 * and its extension says which kind it is. */
bool fp_image_decode(const void *bytes, size_t size, const char *name, size_t most_pixels,
                     fp_image *image, fp_message *message);

#endif
