#include "rasterizer.h"

#include "font_files.h"

#include <SDL_ttf.h>
#include <stdlib.h>

enum { OPEN_FONTS = 32 };

typedef struct open_font {
    font_file file;
    TTF_Font *font;
} open_font;

struct rasterizer {
    font_files *files;
    open_font opened[OPEN_FONTS];
    size_t next_opened; /* the one to replace */
    SDL_Surface *drawn;
};

rasterizer *rasterizer_create(const char **problem) {
    rasterizer *self = calloc(1, sizeof *self);
    if (self == NULL || TTF_Init() != 0) {
        *problem = "out of memory";
        free(self);
        return NULL;
    }
    self->files = font_files_find(problem);
    if (self->files == NULL) {
        rasterizer_destroy(self);
        return NULL;
    }
    return self;
}

void rasterizer_destroy(rasterizer *self) {
    if (self == NULL) {
        return;
    }
    for (size_t i = 0; i < OPEN_FONTS; i++) {
        TTF_CloseFont(self->opened[i].font);
    }
    SDL_FreeSurface(self->drawn);
    font_files_free(self->files);
    free(self);
    TTF_Quit();
}

static TTF_Font *font_for(rasterizer *self, lettering style, uint32_t code) {
    const typeface face = style.icons  ? TYPEFACE_ICONS
                          : style.bold ? TYPEFACE_BOLD
                                       : TYPEFACE_REGULAR;
    const font_file file = font_file_for(self->files, face, code);
    for (size_t i = 0; i < OPEN_FONTS; i++) {
        const open_font *known = &self->opened[i];
        if (known->font != NULL && known->file.index == file.index &&
            strcmp(known->file.path, file.path) == 0) {
            return known->font;
        }
    }
    open_font *fresh = &self->opened[self->next_opened++ % OPEN_FONTS];
    TTF_CloseFont(fresh->font);
    *fresh = (open_font){file, TTF_OpenFontIndex(file.path, style.size, file.index)};
    return fresh->font;
}

glyph_image rasterize(rasterizer *self, lettering style, uint32_t code) {
    /* The advance is measured at a large size, because hinting distorts that of small letters. */
    const int large = 1024;
    TTF_Font *font = font_for(self, style, code);
    if (font == NULL || TTF_SetFontSize(font, large) != 0) {
        return (glyph_image){0};
    }
    int advance = 0;
    TTF_GlyphMetrics32(font, code, NULL, NULL, NULL, NULL, &advance);
    /* A font of bitmaps, such as colour emoji, keeps its own size whatever is asked. Its line is
     * about 8/7 of that size. */
    const int own_size = TTF_FontHeight(font) < large / 2 ? TTF_FontHeight(font) * 7 / 8 : 0;
    if (own_size == 0) {
        advance = (advance * style.size + large / 2) / large;
        if (TTF_SetFontSize(font, style.size) != 0) {
            return (glyph_image){.advance = advance};
        }
    }
    int left = 0;
    TTF_SetFontHinting(font, TTF_HINTING_LIGHT);
    TTF_GlyphMetrics32(font, code, &left, NULL, NULL, NULL, NULL);
    SDL_FreeSurface(self->drawn);
    self->drawn = TTF_RenderGlyph32_Blended(font, code, (SDL_Color){255, 255, 255, 255});
    if (self->drawn == NULL) {
        return (glyph_image){.advance = advance};
    }
    return (glyph_image){.pixels = self->drawn->pixels,
                         .width = self->drawn->w,
                         .height = self->drawn->h,
                         .pitch = self->drawn->pitch / 4,
                         .left = SDL_min(left, 0),
                         .ascent = TTF_FontAscent(font),
                         .advance = advance,
                         .own_size = own_size,
                         .has_colors = true};
}
