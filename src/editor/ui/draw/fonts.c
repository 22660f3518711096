#include "fonts.h"

#include "font_files.h"

#include <SDL_ttf.h>
#include <stdlib.h>

enum { GLYPH_SLOTS = 8192, OPEN_FONTS = 32, REPLACEMENT = 0xFFFD };

typedef struct open_font {
    font_file file;
    TTF_Font *font;
} open_font;

typedef struct glyph {
    uint64_t key; /* 0 if the slot is free */
    mask shape;
    int left, ascent, advance;
} glyph;

struct fonts {
    font_files *files;
    open_font opened[OPEN_FONTS];
    size_t next_opened; /* the one to replace */
    glyph glyphs[GLYPH_SLOTS];
    size_t glyph_count;
};

fonts *fonts_create(const char **problem) {
    fonts *library = calloc(1, sizeof *library);
    if (library == NULL || TTF_Init() != 0) {
        *problem = "out of memory";
        free(library);
        return NULL;
    }
    library->files = font_files_find(problem);
    if (library->files == NULL) {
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
    for (size_t i = 0; i < OPEN_FONTS; i++) {
        TTF_CloseFont(library->opened[i].font);
    }
    font_files_free(library->files);
    free(library);
    TTF_Quit();
}

static TTF_Font *font_for(fonts *library, lettering style, uint32_t code) {
    const typeface face = style.icons  ? TYPEFACE_ICONS
                          : style.bold ? TYPEFACE_BOLD
                                       : TYPEFACE_REGULAR;
    const font_file file = font_file_for(library->files, face, code);
    for (size_t i = 0; i < OPEN_FONTS; i++) {
        const open_font *known = &library->opened[i];
        if (known->font != NULL && known->file.index == file.index &&
            strcmp(known->file.path, file.path) == 0) {
            return known->font;
        }
    }
    open_font *fresh = &library->opened[library->next_opened++ % OPEN_FONTS];
    TTF_CloseFont(fresh->font);
    *fresh = (open_font){file, TTF_OpenFontIndex(file.path, style.size, file.index)};
    return fresh->font;
}

/* Measured at a large size and scaled down, because hinting distorts the advance of small letters.
 */
static int unhinted_advance(TTF_Font *font, uint32_t code, int size) {
    const int large = 1024;
    int advance = 0;
    if (TTF_SetFontSize(font, large) == 0) {
        TTF_GlyphMetrics32(font, code, NULL, NULL, NULL, NULL, &advance);
    }
    return (advance * size + large / 2) / large;
}

static uint8_t alpha_at(const SDL_Surface *drawn, int x, int y) {
    return (uint8_t)(((const uint32_t *)drawn->pixels)[(ptrdiff_t)y * (drawn->pitch / 4) + x] >>
                     24);
}

static rect glyph_bounds(const SDL_Surface *drawn) {
    int left = drawn->w;
    int top = drawn->h;
    int right = 0;
    int bottom = 0;
    for (int y = 0; y < drawn->h; y++) {
        for (int x = 0; x < drawn->w; x++) {
            if (alpha_at(drawn, x, y) > 0) {
                left = SDL_min(left, x);
                top = SDL_min(top, y);
                right = SDL_max(right, x + 1);
                bottom = y + 1;
            }
        }
    }
    return bottom > 0 ? (rect){left, top, right - left, bottom - top} : (rect){0};
}

static void render(TTF_Font *font, uint32_t code, int size, glyph *made) {
    if (font == NULL) {
        return;
    }
    made->advance = unhinted_advance(font, code, size);
    if (TTF_SetFontSize(font, size) != 0) {
        return;
    }
    int left = 0;
    TTF_SetFontHinting(font, TTF_HINTING_LIGHT);
    TTF_GlyphMetrics32(font, code, &left, NULL, NULL, NULL, NULL);
    SDL_Surface *drawn = TTF_RenderGlyph32_Blended(font, code, (SDL_Color){255, 255, 255, 255});
    const rect ink = drawn != NULL ? glyph_bounds(drawn) : (rect){0};
    const int width = (ink.w + MASK_STRIDE - 1) / MASK_STRIDE * MASK_STRIDE;
    rgb *coverage =
        rect_is_empty(ink) ? NULL : calloc((size_t)width * (size_t)ink.h, sizeof *coverage);
    if (coverage != NULL) {
        made->shape = (mask){coverage, width, ink.h};
        made->left = SDL_min(left, 0) + ink.x;
        made->ascent = TTF_FontAscent(font) - ink.y;
        for (int i = 0; i < ink.w * ink.h; i++) {
            coverage[i / ink.w * width + i % ink.w] =
                alpha_at(drawn, ink.x + i % ink.w, ink.y + i / ink.w) * 0x010101U;
        }
    }
    SDL_FreeSurface(drawn);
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
        render(font_for(library, style, code), code, style.size, found);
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
    const int baseline = (int)SDL_floor(middle + style.size * height / 2 + 0.5);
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
