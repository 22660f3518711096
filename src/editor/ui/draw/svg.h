/* A surface that writes SVG instead of setting pixels. A caller begins and ends one, and draws on
 * it with surface.h and fonts.h, which pass their shapes on to the rest of these functions. */
#ifndef UI_SVG_H
#define UI_SVG_H

#include "fonts.h"

#include <stdio.h>

/* In tenths of a pixel. */
typedef struct svg_point {
    long x, y;
} svg_point;

typedef struct svg_paint {
    rgb color;
    uint32_t alpha;
    long width; /* of a line, in tenths of a pixel; 0 for a fill */
} svg_paint;

struct svg {
    FILE *out;
    rect clip; /* of the open group; empty if there is none */
    unsigned clip_count;
    bool in_path; /* shapes that follow each other in one paint share an element */
    unsigned shape_count;
    svg_paint paint;
    svg_point pen;
};

/* The file starts with `opening`, which ends inside the root's tag. */
surface svg_begin(svg *file, FILE *out, const char *opening, int width, int height,
                  const char *title);

/* False if a write has failed. */
bool svg_end(svg *file);

/* Puts the bytes of a PNG file in the picture. */
void svg_png(const surface *target, rect area, const uint8_t *bytes, size_t count);

void svg_rect(const surface *target, rect area, int radius, rgb color, uint32_t alpha);
void svg_disc(const surface *target, vertex centre, double radius, rgb color, uint32_t alpha);
void svg_polygon(const surface *target, const vertex *corners, size_t count, rgb color,
                 uint32_t alpha);
void svg_line(const surface *target, vertex from, vertex to, double width, rgb color);

/* The box stands on the baseline. */
void svg_text(const surface *target, lettering style, rect box, const char *text, size_t length,
              rgb color);

#endif
