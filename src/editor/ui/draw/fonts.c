#include "fonts.h"

#include "rasterizer.h"

#include <math.h>
#include <stdlib.h>

enum { GLYPH_SLOTS = 8192, REPLACEMENT = 0xFFFD };

typedef struct glyph {
    uint64_t key; /* 0 if the slot is free */
    mask shape;
    int left, ascent, advance;
} glyph;

struct fonts {
    rasterizer *source;
    glyph glyphs[GLYPH_SLOTS];
    size_t glyph_count;
};

fonts *fonts_create(const char **problem) {
    fonts *library = calloc(1, sizeof *library);
    if (library == NULL) {
        *problem = "out of memory";
        return NULL;
    }
    library->source = rasterizer_create(problem);
    if (library->source == NULL) {
        fonts_destroy(library);
        return NULL;
    }
    return library;
}

static void clear_glyph_cache(fonts *library) {
    for (size_t i = 0; i < GLYPH_SLOTS; i++) {
        free(library->glyphs[i].shape.coverage);
        library->glyphs[i] = (glyph){0};
    }
    library->glyph_count = 0;
}

void fonts_destroy(fonts *library) {
    if (library == NULL) {
        return;
    }
    clear_glyph_cache(library);
    rasterizer_destroy(library->source);
    free(library);
}

static uint8_t alpha_at(const glyph_image *drawn, int x, int y) {
    return (uint8_t)(drawn->pixels[(ptrdiff_t)y * drawn->pitch + x] >> 24);
}

static rect glyph_bounds(const glyph_image *drawn) {
    int left = drawn->width;
    int top = drawn->height;
    int right = 0;
    int bottom = 0;
    for (int y = 0; y < drawn->height; y++) {
        for (int x = 0; x < drawn->width; x++) {
            if (alpha_at(drawn, x, y) > 0) {
                left = x < left ? x : left;
                top = y < top ? y : top;
                right = x < right ? right : x + 1;
                bottom = y + 1;
            }
        }
    }
    return bottom > 0 ? (rect){left, top, right - left, bottom - top} : (rect){0};
}

static void keep_ink(const glyph_image *drawn, glyph *made) {
    const rect ink = glyph_bounds(drawn);
    const int width = (ink.w + MASK_STRIDE - 1) / MASK_STRIDE * MASK_STRIDE;
    rgb *coverage =
        rect_is_empty(ink) ? NULL : calloc((size_t)width * (size_t)ink.h, sizeof *coverage);
    made->advance = drawn->advance;
    if (coverage != NULL) {
        made->shape = (mask){coverage, width, ink.h};
        made->left = drawn->left + ink.x;
        made->ascent = drawn->ascent - ink.y;
        for (int i = 0; i < ink.w * ink.h; i++) {
            coverage[i / ink.w * width + i % ink.w] =
                alpha_at(drawn, ink.x + i % ink.w, ink.y + i / ink.w) * 0x010101U;
        }
    }
}

static const glyph *glyph_of(fonts *library, lettering style, uint32_t code) {
    if (library->glyph_count > GLYPH_SLOTS / 2) {
        clear_glyph_cache(library);
    }
    const uint64_t key = (uint64_t)style.size << 32 | code << 2 | (style.icons ? 2U : style.bold);
    size_t slot = (key * 0x9E3779B97F4A7C15U >> 40) % GLYPH_SLOTS;
    while (library->glyphs[slot].key != key && library->glyphs[slot].key != 0) {
        slot = (slot + 1) % GLYPH_SLOTS;
    }
    glyph *found = &library->glyphs[slot];
    if (found->key == 0) {
        found->key = key;
        library->glyph_count++;
        const glyph_image drawn = rasterize(library->source, style, code);
        keep_ink(&drawn, found);
    }
    return found;
}

static bool continues_a_character(char byte) {
    return (byte & 0xC0) == 0x80;
}

static uint32_t decode(const char *text, size_t length, size_t *at) {
    const uint8_t first = (uint8_t)text[(*at)++];
    if (first < 0x80) {
        return first;
    }
    int following = first >= 0xF0 ? 3 : first >= 0xE0 ? 2 : 1;
    uint32_t code = first & 0x3FU >> following;
    for (; following > 0 && *at < length && continues_a_character(text[*at]); following--) {
        code = code << 6 | ((uint8_t)text[(*at)++] & 0x3FU);
    }
    return following > 0 || first < 0xC2 || first > 0xF4 ? REPLACEMENT : code;
}

static const glyph *next_glyph(fonts *library, lettering style, const char *text, size_t length,
                               size_t *at) {
    const uint32_t code = decode(text, length, at);
    return glyph_of(library, style, code < ' ' ? ' ' : code);
}

int text_width(fonts *library, lettering style, const char *text, size_t length) {
    int width = 0;
    for (size_t at = 0; at < length;) {
        width += next_glyph(library, style, text, length, &at)->advance;
    }
    return width;
}

size_t text_fitting(fonts *library, lettering style, const char *text, size_t length, int width) {
    size_t fitting = 0;
    for (size_t at = 0; at < length; fitting = at) {
        width -= next_glyph(library, style, text, length, &at)->advance;
        if (width < 0) {
            break;
        }
    }
    return fitting;
}

int text_draw(fonts *library, const surface *target, lettering style, int x, double middle,
              const char *text, size_t length, rgb color) {
    /* An icon's square stands on the baseline. */
    const double height = style.icons ? 1 : 0.73;
    const int baseline = (int)floor(middle + style.size * height / 2 + 0.5);
    for (size_t at = 0; at < length;) {
        const glyph *letter = next_glyph(library, style, text, length, &at);
        surface_mask(target, &letter->shape, x + letter->left, baseline - letter->ascent, color);
        x += letter->advance;
    }
    return x;
}

size_t next_character(const char *text, size_t at) {
    at += text[at] != '\0';
    while (continues_a_character(text[at])) {
        at++;
    }
    return at;
}

size_t previous_character(const char *text, size_t at) {
    while (at > 0 && continues_a_character(text[--at])) {
    }
    return at;
}
