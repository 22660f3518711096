/* Measuring and drawing UTF-8 text. */
#ifndef UI_FONTS_H
#define UI_FONTS_H

#include "surface.h"
#include "utf8.h"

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

/* How many bytes fit in the width. */
size_t text_fitting(fonts *library, lettering style, const char *text, size_t length, int width);

#endif
