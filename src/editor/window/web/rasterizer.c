/* The browser draws each character: in the page's own fonts or, if they lack it, in the system's.
 */
#include "rasterizer.h"

#include "imports.h"

#include <math.h>
#include <stdlib.h>

struct rasterizer {
    uint32_t *pixels;
};

rasterizer *rasterizer_create(const char **problem) {
    *problem = "out of memory";
    return calloc(1, sizeof(rasterizer));
}

void rasterizer_destroy(rasterizer *self) {
    if (self != NULL) {
        free(self->pixels);
    }
    free(self);
}

glyph_image rasterize(rasterizer *self, lettering style, uint32_t code) {
    const int margin = style.size / 2 + 1;
    const int side = 4 * margin;
    free(self->pixels);
    self->pixels = malloc((size_t)side * (size_t)side * sizeof *self->pixels);
    if (self->pixels == NULL) {
        return (glyph_image){0};
    }
    const double advance =
        page_draw_glyph(code, style.size, style.bold, style.icons, self->pixels, side);
    for (int i = 0; i < side * side; i++) {
        self->pixels[i] = swap_red_and_blue(self->pixels[i]);
    }
    return (glyph_image){.pixels = self->pixels,
                         .width = side,
                         .height = side,
                         .pitch = side,
                         .left = -margin,
                         .ascent = side - margin,
                         .advance = (int)lround(advance),
                         .has_colors = true};
}
