#include "fonts.h"

#include "glyph.h"
#include "svg.h"

#include <math.h>
#include <stdlib.h>

enum { GLYPH_SLOTS = 8192 };

typedef struct glyph_slot {
    uint64_t key; /* 0 if it is free */
    glyph drawn;
} glyph_slot;

struct fonts {
    rasterizer *source;
    glyph_slot glyphs[GLYPH_SLOTS];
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
        glyph_free(&library->glyphs[i].drawn);
        library->glyphs[i].key = 0;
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

/* Joiners and variation selectors, which follow many emoji, have no shape of their own. */
static bool only_modifies(uint32_t code) {
    return (code >= 0x200B && code <= 0x200F) || (code >= 0xFE00 && code <= 0xFE0F);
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
    glyph_slot *found = &library->glyphs[slot];
    if (found->key == 0) {
        found->key = key;
        library->glyph_count++;
        if (!only_modifies(code)) {
            const glyph_image image = rasterize(library->source, style, code);
            found->drawn = glyph_of_image(&image, style.size);
        }
    }
    return &found->drawn;
}

static const glyph *next_glyph(fonts *library, lettering style, const char *text, size_t length,
                               size_t *at) {
    const uint8_t first = (uint8_t)text[*at];
    if (first < 0x80) {
        ++*at;
        return glyph_of(library, style, first < ' ' ? ' ' : first);
    }
    const uint32_t code = utf8_decode(text, length, at);
    return glyph_of(library, style, code == NOT_UTF8 ? REPLACEMENT_CHARACTER : code);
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
    if (target->vector != NULL) {
        const int width = text_width(library, style, text, length);
        svg_text(target, style, (rect){x, baseline - style.size, width, style.size}, text, length,
                 color);
        return x + width;
    }
    for (size_t at = 0; at < length;) {
        const glyph *letter = next_glyph(library, style, text, length, &at);
        glyph_draw(letter, target, x, baseline, color);
        x += letter->advance;
    }
    return x;
}
