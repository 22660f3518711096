#include "glyph.h"

#include <math.h>
#include <stdlib.h>

enum { WHITE = 0xFFFFFF };

/* In multiples of the text's size. */
static const double tallest_ink = 1.35;

/* 0xAARRGGBB. */
static uint32_t pixel_at(const glyph_image *drawn, int x, int y) {
    return drawn->pixels[(ptrdiff_t)y * drawn->pitch + x] | (drawn->has_colors ? 0U : WHITE);
}

static rect glyph_bounds(const glyph_image *drawn) {
    int left = drawn->width;
    int top = drawn->height;
    int right = 0;
    int bottom = 0;
    for (int y = 0; y < drawn->height; y++) {
        for (int x = 0; x < drawn->width; x++) {
            if (pixel_at(drawn, x, y) >> 24 > 0) {
                left = x < left ? x : left;
                top = y < top ? y : top;
                right = x < right ? right : x + 1;
                bottom = y + 1;
            }
        }
    }
    return bottom > 0 ? (rect){left, top, right - left, bottom - top} : (rect){0};
}

/* The part of the ink under one pixel, when the ink is drawn at `width` by `height`. */
static rect source_of(rect ink, int width, int height, int x, int y) {
    const int left = x * ink.w / width;
    const int top = y * ink.h / height;
    const int right = (x + 1) * ink.w / width;
    const int bottom = (y + 1) * ink.h / height;
    return (rect){ink.x + left, ink.y + top, right > left ? right - left : 1,
                  bottom > top ? bottom - top : 1};
}

static uint32_t average_of(const glyph_image *drawn, rect area) {
    uint64_t sums[3] = {0};
    uint64_t alpha = 0;
    for (int i = 0; i < area.w * area.h; i++) {
        const uint32_t pixel = pixel_at(drawn, area.x + i % area.w, area.y + i / area.w);
        alpha += pixel >> 24;
        for (int which = 0; which < 3; which++) {
            sums[which] += (uint64_t)(pixel >> 24) * (pixel >> 8 * which & 0xFF);
        }
    }
    return alpha == 0 ? WHITE
                      : (uint32_t)(alpha / (uint64_t)area.w / (uint64_t)area.h << 24 |
                                   sums[2] / alpha << 16 | sums[1] / alpha << 8 | sums[0] / alpha);
}

static void take_ink(glyph *made, const glyph_image *drawn, rect ink, double factor) {
    const int width = (int)ceil(ink.w * factor);
    const int height = (int)ceil(ink.h * factor);
    const int pitch = (width + MASK_STRIDE - 1) / MASK_STRIDE * MASK_STRIDE;
    rgb *coverage = calloc((size_t)pitch * (size_t)height, 2 * sizeof *coverage);
    if (coverage == NULL) {
        return;
    }
    rgb *colors = coverage + (ptrdiff_t)pitch * height;
    made->shape = (mask){coverage, pitch, height};
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            const uint32_t pixel = average_of(drawn, source_of(ink, width, height, x, y));
            coverage[y * pitch + x] = (pixel >> 24) * 0x010101U;
            colors[y * pitch + x] = pixel & WHITE;
            made->colors = (pixel & WHITE) != WHITE ? colors : made->colors;
        }
    }
}

glyph glyph_of_image(const glyph_image *drawn, int size) {
    const rect ink = glyph_bounds(drawn);
    const double to_size = drawn->own_size > 0 ? (double)size / drawn->own_size : 1;
    const double factor = fmin(to_size, ceil(tallest_ink * size) / fmax(ink.h, 1));
    glyph made = {.left = (int)lround((drawn->left + ink.x) * factor),
                  .ascent = (int)lround((drawn->ascent - ink.y) * factor),
                  .advance = (int)lround(drawn->advance * factor)};
    if (!rect_is_empty(ink) && factor > 0) {
        take_ink(&made, drawn, ink, factor);
    }
    return made;
}

void glyph_free(glyph *made) {
    free(made->shape.coverage);
    *made = (glyph){0};
}

void glyph_draw(const glyph *letter, const surface *target, int x, int baseline, rgb color) {
    const mask *shape = &letter->shape;
    const int left = x + letter->left;
    const int top = baseline - letter->ascent;
    if (letter->colors == NULL) {
        surface_mask(target, shape, left, top, color);
        return;
    }
    for (int i = 0; i < shape->width * shape->height; i++) {
        surface_mask(target, &(mask){&shape->coverage[i], 1, 1}, left + i % shape->width,
                     top + i / shape->width, letter->colors[i]);
    }
}
