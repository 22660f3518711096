/* The ink of one character, never larger than a line of its size. */
#ifndef UI_GLYPH_H
#define UI_GLYPH_H

#include "rasterizer.h"

typedef struct glyph {
    mask shape;
    rgb *colors; /* laid out as the shape, for a glyph with colours of its own; or NULL */
    int left, ascent, advance;
} glyph;

/* Blank if memory runs out. */
glyph glyph_of_image(const glyph_image *drawn, int size);
void glyph_free(glyph *made);

void glyph_draw(const glyph *letter, const surface *target, int x, int baseline, rgb color);

#endif
