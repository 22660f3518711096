/* SDL_ttf shapes a string in one font, one script and one direction, and chooses none of them. So a
 * line is split into runs that have those in common, and the runs are put side by side. */
#include "rasterizer.h"

#include "font_files.h"

#include <SDL_ttf.h>
#include <hb.h>
#include <math.h>
#include <stdlib.h>

enum { OPEN_FONTS = 32, SIZES_PER_FILE = 3, POINTS_PER_INCH = 72, ZERO_WIDTH_JOINER = 0x200D };

/* SDL_ttf puts each glyph on a whole pixel, which spaces small kerned text unevenly. Such text is
 * therefore drawn several times too wide and then narrowed. (SDL_ttf's own subpixel mode does
 * without its glyph cache.) */
enum { OVERSAMPLING = 4, LARGEST_OVERSAMPLED = 32 };

typedef struct open_font {
    font_file file;
    TTF_Font *font;     /* NULL if the file cannot be read */
    int size;           /* 0 if the slot is free */
    double bitmap_size; /* 0 for a font of outlines */
    vertex scale;       /* of our pixels to one of SDL_ttf's */
    uint64_t last_use;
} open_font;

struct rasterizer {
    font_files *files;
    open_font opened[OPEN_FONTS];
    uint64_t uses;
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
    font_files_free(self->files);
    free(self);
    TTF_Quit();
}

static bool is_same_file(font_file a, font_file b) {
    return a.index == b.index && strcmp(a.path, b.path) == 0;
}

static void set_size(open_font *opened, int size) {
    const int stretch = size <= LARGEST_OVERSAMPLED ? OVERSAMPLING : 1;
    opened->size = size;
    if (opened->bitmap_size > 0) {
        opened->scale = (vertex){size / opened->bitmap_size, size / opened->bitmap_size};
    } else if (opened->font != NULL) {
        opened->scale = (vertex){1.0 / stretch, 1};
        TTF_SetFontSizeDPI(opened->font, size, (unsigned)stretch * POINTS_PER_INCH,
                           POINTS_PER_INCH);
    }
}

/* A font of bitmaps, such as colour emoji, keeps its own size whatever is asked, which is how it is
 * recognised. That size is about 7/8 of its line. */
static open_font load_font(font_file file) {
    const int large = 1024;
    open_font made = {.file = file, .font = TTF_OpenFontIndex(file.path, large, file.index)};
    if (made.font != NULL) {
        const int line = TTF_FontHeight(made.font);
        made.bitmap_size = line < large / 2 ? line * 7 / 8.0 : 0;
        TTF_SetFontHinting(made.font, TTF_HINTING_LIGHT);
    }
    return made;
}

static open_font *used_longer_ago(open_font *a, open_font *b) {
    return a == NULL || b->last_use < a->last_use ? b : a;
}

/* A change of size empties a font's glyph cache, so a file is kept open at several sizes. */
static open_font *find_or_load(rasterizer *self, font_file file, int size) {
    open_font *oldest = NULL;
    open_font *oldest_of_file = NULL;
    size_t sizes = 0;
    for (open_font *each = self->opened; each < self->opened + OPEN_FONTS; each++) {
        if (each->size > 0 && is_same_file(each->file, file)) {
            if (each->size == size) {
                return each;
            }
            oldest_of_file = used_longer_ago(oldest_of_file, each);
            sizes++;
        }
        oldest = used_longer_ago(oldest, each);
    }
    if (sizes >= SIZES_PER_FILE) {
        oldest = oldest_of_file;
    } else {
        TTF_CloseFont(oldest->font);
        *oldest = load_font(file);
    }
    set_size(oldest, size);
    return oldest;
}

/* Digits and punctuation count as Latin, so that a number always runs from left to right. */
static hb_script_t script_of(uint32_t code) {
    hb_unicode_funcs_t *unicode = hb_unicode_funcs_get_default();
    const hb_script_t script = hb_unicode_script(unicode, code);
    const bool digit =
        hb_unicode_general_category(unicode, code) == HB_UNICODE_GENERAL_CATEGORY_DECIMAL_NUMBER;
    return digit || script == HB_SCRIPT_COMMON ? HB_SCRIPT_LATIN : script;
}

/* Accents, variation selectors and the parts of a joined emoji are shaped with what they follow. */
static bool attaches(TTF_Font *font, uint32_t previous, uint32_t code) {
    const bool invisible = (code >= 0xFE00 && code <= 0xFE0F) ||
                           hb_unicode_general_category(hb_unicode_funcs_get_default(), code) ==
                               HB_UNICODE_GENERAL_CATEGORY_FORMAT;
    return invisible ||
           ((previous == ZERO_WIDTH_JOINER || script_of(code) == HB_SCRIPT_INHERITED) &&
            font != NULL && TTF_GlyphIsProvided32(font, code));
}

/* Returns the length of the first run, and its font, set to its script and direction. */
static size_t first_run(rasterizer *self, lettering style, const char *text, size_t length,
                        const open_font **chosen) {
    const typeface face = style.icons  ? TYPEFACE_ICONS
                          : style.bold ? TYPEFACE_BOLD
                                       : TYPEFACE_REGULAR;
    size_t end = 0;
    uint32_t previous = utf8_decode(text, length, &end);
    const hb_script_t script = script_of(previous);
    const bool leftward = hb_script_get_horizontal_direction(script) == HB_DIRECTION_RTL;
    open_font *font = find_or_load(self, font_file_for(self->files, face, previous), style.size);
    font->last_use = ++self->uses;
    const bool takes_ascii = previous < 0x80;
    for (size_t at = end; at < length;) {
        const uint32_t code = utf8_decode(text, length, &at);
        if ((takes_ascii && code < 0x80) || attaches(font->font, previous, code) ||
            (script_of(code) == script &&
             is_same_file(font_file_for(self->files, face, code), font->file))) {
            end = at;
        } else if (!leftward || code >= 0x80 || SDL_isalnum((int)code)) {
            /* Spaces and punctuation between right-to-left words join their run, to keep the words
             * in order. Anything else ends it. */
            break;
        }
        previous = code;
    }
    if (font->font != NULL) {
        char name[5] = "";
        hb_tag_to_string(script, name);
        TTF_SetFontScriptName(font->font, name);
        TTF_SetFontDirection(font->font, leftward ? TTF_DIRECTION_RTL : TTF_DIRECTION_LTR);
    }
    *chosen = font;
    return end;
}

/* The top left corner of SDL_ttf's picture of a run, from the left end of the baseline. It moves
 * out to hold a first glyph that reaches left, or any glyph that is taller than the font. */
static vertex corner_of(TTF_Font *font, const char *run, const SDL_Surface *drawn) {
    const size_t length = strlen(run);
    size_t at = 0;
    int left = 0;
    int ascent = TTF_FontAscent(font);
    TTF_GlyphMetrics32(font, utf8_decode(run, length, &at), &left, NULL, NULL, NULL, NULL);
    for (at = 0; at < length && drawn->h > TTF_FontHeight(font);) {
        int top = 0;
        TTF_GlyphMetrics32(font, utf8_decode(run, length, &at), NULL, NULL, NULL, &top, NULL);
        ascent = SDL_max(ascent, top);
    }
    return (vertex){SDL_min(left, 0), -ascent};
}

/* The rows or columns of SDL_ttf's picture that one of ours covers. */
typedef struct span {
    int first, end; /* within the picture */
    int count;      /* with those outside it, which are transparent */
} span;

static span span_under(int pixel, double origin, double scale, int limit) {
    const int first = (int)floor((pixel - origin) / scale);
    const int end = SDL_max((int)floor((pixel + 1 - origin) / scale), first + 1);
    return (span){SDL_max(first, 0), SDL_min(end, limit), end - first};
}

/* With premultiplied alpha. */
static uint32_t mean_of(const SDL_Surface *drawn, span columns, span rows) {
    uint32_t alpha = 0;
    uint32_t sums[3] = {0};
    for (int y = rows.first; y < rows.end; y++) {
        const uint32_t *row = (const uint32_t *)drawn->pixels + (ptrdiff_t)y * (drawn->pitch / 4);
        for (int x = columns.first; x < columns.end; x++) {
            const uint32_t weight = row[x] >> 24;
            if (weight != 0) {
                alpha += weight;
                sums[0] += weight * (row[x] & 0xFF);
                sums[1] += weight * (row[x] >> 8 & 0xFF);
                sums[2] += weight * (row[x] >> 16 & 0xFF);
            }
        }
    }
    const uint32_t area = (uint32_t)(columns.count * rows.count);
    return alpha == 0 ? 0
                      : alpha / area << 24 | sums[2] / (255 * area) << 16 |
                            sums[1] / (255 * area) << 8 | sums[0] / (255 * area);
}

/* Scales the picture of a run, whose top left corner is at `corner`, on to the image. */
static void place_run(const SDL_Surface *drawn, vertex corner, vertex scale,
                      const text_image *image) {
    const rect box = image->box;
    const rect covered = rect_overlap(box, (rect){(int)floor(corner.x), (int)floor(corner.y),
                                                  (int)ceil(drawn->w * scale.x) + 1,
                                                  (int)ceil(drawn->h * scale.y) + 1});
    span *columns = rect_is_empty(covered) ? NULL : calloc((size_t)covered.w, sizeof *columns);
    for (int x = 0; columns != NULL && x < covered.w; x++) {
        columns[x] = span_under(covered.x + x, corner.x, scale.x, drawn->w);
    }
    for (int y = covered.y; columns != NULL && y < covered.y + covered.h; y++) {
        const span rows = span_under(y, corner.y, scale.y, drawn->h);
        uint32_t *out = &image->pixels[(ptrdiff_t)(y - box.y) * box.w + covered.x - box.x];
        for (int x = 0; x < covered.w; x++) {
            const uint32_t mean = mean_of(drawn, columns[x], rows);
            out[x] = SDL_max(mean, out[x]); /* where runs overlap, the more opaque */
        }
    }
    free(columns);
}

/* Returns the width. With no `image` it only measures. */
static double draw_runs(rasterizer *self, lettering style, const char *text, rgb color,
                        const text_image *image) {
    const SDL_Color ink = {(Uint8)(color >> 16), (Uint8)(color >> 8), (Uint8)color, 255};
    const size_t length = strlen(text);
    char *run = malloc(length + 1);
    double pen = 0;
    for (size_t at = 0, count = 0; run != NULL && at < length; at += count) {
        const open_font *font = NULL;
        count = first_run(self, style, text + at, length - at, &font);
        memcpy(run, text + at, count);
        run[count] = '\0';
        int width = 0;
        SDL_Surface *drawn = image != NULL ? TTF_RenderUTF8_Blended(font->font, run, ink) : NULL;
        if (drawn != NULL) {
            const vertex corner = corner_of(font->font, run, drawn);
            place_run(drawn, (vertex){pen + corner.x * font->scale.x, corner.y * font->scale.y},
                      font->scale, image);
            width = drawn->w;
            SDL_FreeSurface(drawn);
        } else {
            TTF_SizeUTF8(font->font, run, &width, NULL);
        }
        pen += width * font->scale.x;
    }
    free(run);
    return pen;
}

int rasterizer_width(rasterizer *self, lettering style, const char *text) {
    return (int)lround(draw_runs(self, style, text, 0, NULL));
}

void rasterizer_draw(rasterizer *self, lettering style, const char *text, rgb color,
                     const text_image *image) {
    draw_runs(self, style, text, color, image);
}
