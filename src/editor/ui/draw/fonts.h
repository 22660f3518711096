/* Measuring and drawing lines of UTF-8 text. A rasterizer (rasterizer.h) shapes and kerns
 * them, and its results are cached, so text that was in the last frame is only copied. */
#ifndef UI_FONTS_H
#define UI_FONTS_H

#include "surface.h"

typedef struct fonts fonts;

typedef struct lettering {
    int size; /* in pixels */
    bool bold;
    bool icons; /* Material Icons, by code point; `size` is the side of an icon's square */
} lettering;

/* NULL if a font is missing; `problem` then says which. */
fonts *fonts_create(const char **problem);
void fonts_destroy(fonts *library);

int text_width(fonts *library, lettering style, const char *text, size_t length);

/* `middle` is the height of the middle of a capital letter or an icon. Returns the x after the
 * text. */
int text_draw(fonts *library, const surface *target, lettering style, int x, double middle,
              const char *text, size_t length, rgb color);

/* How many bytes, in whole characters, fit in the width. */
size_t text_fitting(fonts *library, lettering style, const char *text, size_t length, int width);

/* A stretch of a line that runs in one direction: Hebrew or Arabic words, or anything else. */
typedef struct text_span {
    size_t from, to; /* in bytes */
    int left, right; /* in pixels from the line's left end */
    bool right_to_left;
} text_span;

/* The longest span that starts at `from`. At the end of the text it is empty. */
text_span text_span_at(fonts *library, lettering style, const char *text, size_t from);

enum { NOT_UTF8 = 0x110000 };

/* The character at `*at`, which is below `length` and moves past it; or NOT_UTF8. */
uint32_t utf8_decode(const char *text, size_t length, size_t *at);

/* Byte offsets of the neighbouring characters. */
size_t next_character(const char *text, size_t at);
size_t previous_character(const char *text, size_t at);

#endif
