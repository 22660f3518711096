/* Shaping a line of text and turning it into pixels. SDL_ttf does it on the desktop, and the
 * browser in the page. The text is valid UTF-8 with no control characters. */
#ifndef UI_RASTERIZER_H
#define UI_RASTERIZER_H

#include "fonts.h"

typedef struct rasterizer rasterizer;

/* A line is drawn in its final colour, so an emoji's own colours need no special handling. */
typedef struct text_image {
    uint32_t *pixels; /* 0xAARRGGBB with premultiplied alpha, row after row */
    rect box;         /* from the left end of the baseline */
} text_image;

/* NULL if a font is missing; `problem` then says which. */
rasterizer *rasterizer_create(const char **problem);
void rasterizer_destroy(rasterizer *self);

int rasterizer_width(rasterizer *self, lettering style, const char *text);

/* Draws on an image that is transparent. */
void rasterizer_draw(rasterizer *self, lettering style, const char *text, rgb color,
                     const text_image *image);

#endif
