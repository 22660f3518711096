/* The browser shapes and draws text: in the page's own fonts or, where they lack a character, in
 * the system's. */
#include "rasterizer.h"

#include "imports.h"

#include <math.h>
#include <stdlib.h>

/* The scripts hold the state. */
struct rasterizer {
    char unused;
};

rasterizer *rasterizer_create(const char **problem) {
    *problem = "out of memory";
    return calloc(1, sizeof(rasterizer));
}

void rasterizer_destroy(rasterizer *self) {
    free(self);
}

int rasterizer_width(rasterizer *self, lettering style, const char *text) {
    (void)self;
    return (int)lround(page_text_width(text, style.size, style.bold, style.icons));
}

void rasterizer_draw(rasterizer *self, lettering style, const char *text, rgb color,
                     const text_image *image) {
    (void)self;
    const rect box = image->box;
    page_draw_text(text, style.size, style.bold, style.icons, color, image->pixels, box.w, box.h,
                   -box.x, -box.y);
    for (int i = 0; i < box.w * box.h; i++) {
        const uint32_t alpha = image->pixels[i] >> 24;
        image->pixels[i] =
            alpha << 24 | mix(0, swap_red_and_blue(image->pixels[i]), alpha + (alpha >> 7));
    }
}
