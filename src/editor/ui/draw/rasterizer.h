/* Turning a character into pixels. SDL_ttf does it on the desktop, and the browser in the page. */
#ifndef UI_RASTERIZER_H
#define UI_RASTERIZER_H

#include "fonts.h"

typedef struct rasterizer rasterizer;

typedef struct glyph_image {
    const uint32_t *pixels; /* coverage in the high byte; they last until the next call */
    int width, height;      /* 0 if nothing could be drawn */
    int pitch;              /* in pixels */
    int left, ascent;       /* how far the top left corner is right of and above the pen */
    int advance;
    int own_size;    /* if not 0, it was drawn and measured at this size instead of the one asked */
    bool has_colors; /* the low bytes are 0xRRGGBB, and white where it takes the text's colour */
} glyph_image;

/* NULL if a font is missing; `problem` then says which. */
rasterizer *rasterizer_create(const char **problem);
void rasterizer_destroy(rasterizer *self);

glyph_image rasterize(rasterizer *self, lettering style, uint32_t code);

#endif
