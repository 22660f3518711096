/* Smooth shapes in a block of pixels. Everything is drawn here, by the processor, so that a
 * picture is the same in a window and in a file, and needs no GPU. */
#ifndef UI_SURFACE_H
#define UI_SURFACE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>
#include <wchar.h>

typedef uint32_t rgb; /* 0xRRGGBB */

enum { OPAQUE = 256 };

typedef struct rect {
    int x, y, w, h;
} rect;

typedef struct vertex {
    double x, y;
} vertex;

typedef struct svg svg;

typedef struct surface {
    rgb *pixels; /* with neither these nor `vector`, nothing is drawn */
    int width, height;
    size_t pitch; /* in pixels */
    rect clip;
    svg *vector; /* if not NULL, shapes and text are written there, and there are no pixels */
} surface;

/* Pixels blended at a time: a mask or image whose width is a multiple of it draws fastest. */
enum { MASK_STRIDE = 4 };

/* Coverage from 0 to 255 in each channel, row after row. */
typedef struct mask {
    rgb *coverage;
    int width, height;
} mask;

static inline rgb mix(rgb under, rgb over, uint32_t alpha) {
    const uint32_t rest = OPAQUE - alpha;
    return (((under & 0xFF00FF) * rest + (over & 0xFF00FF) * alpha) >> 8 & 0xFF00FF) |
           (((under & 0xFF00) * rest + (over & 0xFF00) * alpha) >> 8 & 0xFF00);
}

static inline bool surface_draws(const surface *target) {
    return target->pixels != NULL || target->vector != NULL;
}

static inline rgb *surface_row(const surface *target, int y) {
    return &target->pixels[(size_t)y * target->pitch];
}

/* A long row uses wmemset where that has the width of a pixel. A short one, such as a cell's, is
 * filled four pixels at a time, and the last four may overlap those before. */
static inline void fill_pixels(rgb *row, int from, int to, rgb color) {
    const rgb four[4] = {color, color, color, color};
    if (sizeof(wchar_t) == sizeof(rgb) && to - from > 64) {
        wmemset((wchar_t *)&row[from], (wchar_t)color, (size_t)(to - from));
        return;
    }
    if (to - from < 4) {
        for (; from < to; from++) {
            row[from] = color;
        }
        return;
    }
    for (; from < to - 4; from += 4) {
        memcpy(&row[from], four, sizeof four);
    }
    memcpy(&row[to - 4], four, sizeof four);
}

static inline bool rect_is_empty(rect area) {
    return area.w <= 0 || area.h <= 0;
}

static inline rect rect_moved(rect area, int across, int down) {
    return (rect){area.x + across, area.y + down, area.w, area.h};
}

static inline bool rects_meet(rect a, rect b) {
    return a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h &&
           !rect_is_empty(a) && !rect_is_empty(b);
}

rect rect_overlap(rect a, rect b);
bool rect_holds(rect area, double x, double y);

/* False when out of memory. The caller frees the pixels. */
bool surface_create(surface *made, int width, int height);

void surface_fill(const surface *target, rect area, rgb color, uint32_t alpha);

/* Only on pixels. */
void surface_mask(const surface *target, const mask *shape, int x, int y, rgb color);

/* Only on pixels. The image fills `box`, row after row, as 0xAARRGGBB with premultiplied alpha. */
void surface_image(const surface *target, const uint32_t *image, rect box);

void surface_rounded(const surface *target, rect area, double radius, rgb color, uint32_t alpha);
void surface_disc(const surface *target, vertex centre, double radius, rgb color, uint32_t alpha);

/* Convex, clockwise, and of at most eight corners. */
void surface_polygon(const surface *target, const vertex *corners, size_t count, rgb color,
                     uint32_t alpha);

/* With round ends. */
void surface_line(const surface *target, vertex from, vertex to, double width, rgb color);

/* The same from the end of another line, which is round already. */
void surface_line_on(const surface *target, vertex from, vertex to, double width, rgb color);

#endif
