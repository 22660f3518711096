#include "fonts.h"

#include <SDL_ttf.h>
#include <fontconfig/fontconfig.h>
#include <stdlib.h>

enum { GLYPH_SLOTS = 8192, REPLACEMENT = 0xFFFD };

typedef struct family {
    FcFontSet *sorted;
    TTF_Font **opened; /* as each is first needed */
} family;

typedef struct glyph {
    uint64_t key; /* 0 if the slot is free */
    mask shape;
    int left, ascent, advance;
} glyph;

struct fonts {
    FcConfig *config;
    family families[2];
    glyph glyphs[GLYPH_SLOTS];
    size_t glyph_count;
};

static bool find_family(FcConfig *config, const char *name, family *found) {
    FcPattern *pattern = FcNameParse((const FcChar8 *)name);
    if (pattern == NULL) {
        return false;
    }
    FcResult result;
    FcConfigSubstitute(config, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    found->sorted = FcFontSort(config, pattern, FcTrue, NULL, &result);
    FcPatternDestroy(pattern);
    if (found->sorted != NULL && found->sorted->nfont > 0) {
        found->opened = calloc((size_t)found->sorted->nfont, sizeof(TTF_Font *));
    }
    return found->opened != NULL;
}

fonts *fonts_create(void) {
    fonts *library = calloc(1, sizeof *library);
    if (library == NULL || TTF_Init() != 0) {
        free(library);
        return NULL;
    }
    library->config = FcInitLoadConfigAndFonts();
    if (library->config == NULL ||
        !find_family(library->config, "Inter,sans-serif:regular", &library->families[0]) ||
        !find_family(library->config, "Inter,sans-serif:semibold", &library->families[1])) {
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
    for (size_t bold = 0; bold < 2; bold++) {
        const family *faces = &library->families[bold];
        for (int i = 0; faces->opened != NULL && i < faces->sorted->nfont; i++) {
            TTF_CloseFont(faces->opened[i]);
        }
        free(faces->opened);
        if (faces->sorted != NULL) {
            FcFontSetDestroy(faces->sorted);
        }
    }
    if (library->config != NULL) {
        FcConfigDestroy(library->config);
    }
    free(library);
    TTF_Quit();
}

static TTF_Font *font_for(const family *faces, uint32_t code, int size) {
    int chosen = 0;
    for (int i = faces->sorted->nfont - 1; i >= 0; i--) {
        FcCharSet *has = NULL;
        if (FcPatternGetCharSet(faces->sorted->fonts[i], FC_CHARSET, 0, &has) == FcResultMatch &&
            FcCharSetHasChar(has, code)) {
            chosen = i;
        }
    }
    FcChar8 *file = NULL;
    int index = 0;
    FcPatternGetInteger(faces->sorted->fonts[chosen], FC_INDEX, 0, &index);
    if (faces->opened[chosen] == NULL &&
        FcPatternGetString(faces->sorted->fonts[chosen], FC_FILE, 0, &file) == FcResultMatch) {
        faces->opened[chosen] = TTF_OpenFontIndex((const char *)file, size, index);
    }
    TTF_Font *font = faces->opened[chosen];
    return font != NULL && TTF_SetFontSize(font, size) == 0 ? font : NULL;
}

/* Measured at a large size and scaled down, because hinting distorts the advance of small letters.
 */
static int unhinted_advance(const family *faces, uint32_t code, int size) {
    const int large = 1024;
    int advance = 0;
    TTF_Font *font = font_for(faces, code, large);
    if (font != NULL) {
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

static void render(const family *faces, uint32_t code, int size, glyph *made) {
    made->advance = unhinted_advance(faces, code, size);
    TTF_Font *font = font_for(faces, code, size);
    if (font == NULL) {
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
    const uint64_t key = (uint64_t)style.size << 32 | code << 1 | style.bold;
    size_t slot = (key * 0x9E3779B97F4A7C15U >> 40) % GLYPH_SLOTS;
    while (library->glyphs[slot].key != key && library->glyphs[slot].key != 0) {
        slot = (slot + 1) % GLYPH_SLOTS;
    }
    glyph *found = &library->glyphs[slot];
    if (found->key == 0) {
        found->key = key;
        library->glyph_count++;
        render(&library->families[style.bold], code, style.size, found);
    }
    return found;
}

static const glyph *next_glyph(fonts *library, lettering style, const char *text, size_t length,
                               size_t *at) {
    FcChar32 code = (FcChar8)text[*at];
    const int used =
        code < 0x80 ? 1 : FcUtf8ToUcs4((const FcChar8 *)text + *at, &code, (int)(length - *at));
    *at += used > 0 ? (size_t)used : 1;
    return glyph_of(library, style, used <= 0 ? REPLACEMENT : code < ' ' ? ' ' : code);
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
    const double capital_height = 0.73;
    const int baseline = (int)SDL_floor(middle + style.size * capital_height / 2 + 0.5);
    for (size_t at = 0; at < length;) {
        const glyph *letter = next_glyph(library, style, text, length, &at);
        surface_mask(target, &letter->shape, x + letter->left, baseline - letter->ascent, color);
        x += letter->advance;
    }
    return x;
}

static bool continues_a_character(char byte) {
    return (byte & 0xC0) == 0x80;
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
