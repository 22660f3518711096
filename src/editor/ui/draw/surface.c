#include "surface.h"

#include "svg.h"

#include <math.h>
#include <platform/compiler.h>
#include <stdlib.h>
#include <string.h>

/* For ints and doubles alike, and without the calls that fmin and fmax would be. */
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, low, high) ((value) < (low) ? (low) : (value) > (high) ? (high) : (value))

enum { MAX_CORNERS = 8 };

rect rect_overlap(rect a, rect b) {
    const int x = MAX(a.x, b.x);
    const int y = MAX(a.y, b.y);
    const int right = MIN(a.x + a.w, b.x + b.w);
    const int bottom = MIN(a.y + a.h, b.y + b.h);
    return (rect){x, y, MAX(right - x, 0), MAX(bottom - y, 0)};
}

bool rect_holds(rect area, double x, double y) {
    return x >= area.x && y >= area.y && x < area.x + area.w && y < area.y + area.h;
}

bool surface_create(surface *made, int width, int height) {
    *made = (surface){calloc((size_t)width * (size_t)height, sizeof(rgb)),
                      width,
                      height,
                      (size_t)width,
                      {0, 0, width, height},
                      NULL};
    return made->pixels != NULL;
}

static void fill_span(rgb *row, int from, int to, rgb color, uint32_t alpha) {
    if (alpha == OPAQUE) {
        fill_pixels(row, from, to, color);
        return;
    }
    for (int x = from; x < to; x++) {
        row[x] = mix(row[x], color, alpha);
    }
}

/* `depth` is how far the pixel's centre lies inside the shape. */
static void cover(rgb *pixel, double depth, rgb color, uint32_t alpha) {
    *pixel = mix(*pixel, color, (uint32_t)(CLAMP(depth + 0.5, 0, 1) * alpha));
}

void surface_fill(const surface *target, rect area, rgb color, uint32_t alpha) {
    area = rect_overlap(area, target->clip);
    if (target->vector != NULL) {
        svg_rect(target, area, 0, color, alpha);
        return;
    }
    for (int y = area.y; y < area.y + area.h; y++) {
        fill_span(surface_row(target, y), area.x, area.x + area.w, color, alpha);
    }
}

static rgb mix_covered(rgb under, rgb color, rgb coverage) {
    const uint32_t covered = coverage & 0xFF;
    return mix(under, color, covered + (covered >> 7));
}

static rgb composite(rgb under, uint32_t over) {
    return mix(under, 0, over >> 24) + (over & 0xFFFFFF);
}

#if FP_HAS_GNU_C
/* Four pixels, as pairs of channels. */
typedef uint16_t channel_pairs __attribute__((vector_size(16)));
typedef uint32_t four_colors __attribute__((vector_size(16)));

/* For the lower channel of each pair; the result is in the upper one. */
static channel_pairs mix_lower(channel_pairs under, channel_pairs over, channel_pairs coverage) {
    const channel_pairs alpha = coverage + (coverage >> 7);
    return under * (OPAQUE - alpha) + over * alpha;
}

/* As `mix_covered`, for four pixels at once. */
static void mix_four(rgb *pixels, rgb color, const rgb *coverage) {
    channel_pairs under;
    channel_pairs covered;
    memcpy(&under, pixels, sizeof under);
    memcpy(&covered, coverage, sizeof covered);
    const channel_pairs over = (channel_pairs)((four_colors){0} + color);
    under = mix_lower(under & 0xFF, over & 0xFF, covered & 0xFF) >> 8 |
            (mix_lower(under >> 8, over >> 8, covered & 0xFF) & 0xFF00);
    memcpy(pixels, &under, sizeof under);
}

/* As `composite`, for four pixels at once. */
static void composite_four(rgb *pixels, const uint32_t *image) {
    channel_pairs under;
    four_colors over;
    memcpy(&under, pixels, sizeof under);
    memcpy(&over, image, sizeof over);
    const channel_pairs rest = OPAQUE - (channel_pairs)(over >> 24 | over >> 24 << 16);
    under = (under & 0xFF) * rest >> 8 | ((under >> 8) * rest & 0xFF00);
    over = (over + (four_colors)under) & 0xFFFFFF;
    memcpy(pixels, &over, sizeof over);
}
#else
static void mix_four(rgb *pixels, rgb color, const rgb *coverage) {
    for (size_t i = 0; i < MASK_STRIDE; i++) {
        pixels[i] = mix_covered(pixels[i], color, coverage[i]);
    }
}

static void composite_four(rgb *pixels, const uint32_t *image) {
    for (size_t i = 0; i < MASK_STRIDE; i++) {
        pixels[i] = composite(pixels[i], image[i]);
    }
}
#endif

void surface_mask(const surface *target, const mask *shape, int x, int y, rgb color) {
    const rect area = rect_overlap((rect){x, y, shape->width, shape->height}, target->clip);
    for (int line = area.y; area.w > 0 && target->pixels != NULL && line < area.y + area.h;
         line++) {
        const rgb *coverage = &shape->coverage[(line - y) * shape->width + area.x - x];
        rgb *row = surface_row(target, line) + area.x;
        int i = 0;
        for (; i + MASK_STRIDE <= area.w; i += MASK_STRIDE) {
            mix_four(&row[i], color, &coverage[i]);
        }
        for (; i < area.w; i++) {
            row[i] = mix_covered(row[i], color, coverage[i]);
        }
    }
}

void surface_image(const surface *target, const uint32_t *image, rect box) {
    const rect area = rect_overlap(box, target->clip);
    for (int line = area.y; area.w > 0 && line < area.y + area.h; line++) {
        const uint32_t *over = &image[(ptrdiff_t)(line - box.y) * box.w + area.x - box.x];
        rgb *row = surface_row(target, line) + area.x;
        int i = 0;
        for (; i + MASK_STRIDE <= area.w; i += MASK_STRIDE) {
            composite_four(&row[i], &over[i]);
        }
        for (; i < area.w; i++) {
            row[i] = composite(row[i], over[i]);
        }
    }
}

/* The pixels of the clip that a box of any size touches. */
static rect pixels_under(const surface *target, vertex low, vertex high) {
    const rect clip = target->clip;
    const int left = (int)CLAMP(low.x - 1, clip.x, clip.x + clip.w);
    const int top = (int)CLAMP(low.y - 1, clip.y, clip.y + clip.h);
    const int right = (int)CLAMP(high.x + 2, clip.x, clip.x + clip.w);
    const int bottom = (int)CLAMP(high.y + 2, clip.y, clip.y + clip.h);
    return (rect){left, top, right - left, right > left ? bottom - top : 0};
}

static void shade_round(const surface *target, rect area, vertex centre, double radius, rgb color,
                        uint32_t alpha) {
    const double outer = (radius + 0.5) * (radius + 0.5);
    const double inner = radius > 0.5 ? (radius - 0.5) * (radius - 0.5) : -1;
    for (int y = area.y; y < area.y + area.h; y++) {
        rgb *row = surface_row(target, y);
        const double down = y + 0.5 - centre.y;
        for (int x = area.x; down * down < outer && x < area.x + area.w; x++) {
            const double across = x + 0.5 - centre.x;
            const double square = across * across + down * down;
            if (square <= inner) {
                row[x] = mix(row[x], color, alpha);
            } else if (square < outer) {
                cover(&row[x], radius - sqrt(square), color, alpha);
            }
        }
    }
}

void surface_disc(const surface *target, vertex centre, double radius, rgb color, uint32_t alpha) {
    const rect area = pixels_under(target, (vertex){centre.x - radius, centre.y - radius},
                                   (vertex){centre.x + radius, centre.y + radius});
    if (target->vector == NULL) {
        shade_round(target, area, centre, radius, color, alpha);
    } else if (!rect_is_empty(area)) {
        svg_disc(target, centre, radius, color, alpha);
    }
}

void surface_rounded(const surface *target, rect area, double radius, rgb color, uint32_t alpha) {
    const int roundest = MIN(area.w, area.h) / 2;
    const int fitted = MIN((int)radius, roundest);
    const int r = MAX(fitted, 0);
    if (target->vector != NULL) {
        svg_rect(target, area, r, color, alpha);
        return;
    }
    surface_fill(target, (rect){area.x + r, area.y, area.w - 2 * r, r}, color, alpha);
    surface_fill(target, (rect){area.x, area.y + r, area.w, area.h - 2 * r}, color, alpha);
    surface_fill(target, (rect){area.x + r, area.y + area.h - r, area.w - 2 * r, r}, color, alpha);
    for (int corner = 0; corner < 4; corner++) {
        const bool right = corner % 2 == 1;
        const bool lower = corner >= 2;
        const rect square = {right ? area.x + area.w - r : area.x,
                             lower ? area.y + area.h - r : area.y, r, r};
        const vertex centre = {square.x + (right ? 0 : r), square.y + (lower ? 0 : r)};
        shade_round(target, rect_overlap(square, target->clip), centre, r, color, alpha);
    }
}

/* A point's depth inside this side is `across` x + `down` y + `offset`. */
typedef struct side {
    double across, down, offset;
    double per_across; /* 0 for a level side */
} side;

/* The pixels of a row that lie at least `depth` inside every side. */
static void span_within(const side *sides, size_t count, double y, double depth, int *from,
                        int *to) {
    double low = *from;
    double high = *to;
    for (size_t i = 0; i < count; i++) {
        const double lacking = depth - sides[i].down * y - sides[i].offset;
        const double crossing = lacking * sides[i].per_across + 0.5;
        if (sides[i].per_across > 0) {
            low = CLAMP(crossing, low, *to);
        } else if (sides[i].per_across < 0) {
            high = CLAMP(crossing, *from, high);
        } else if (lacking > 0) {
            high = *from;
        }
    }
    *from = (int)low;
    *to = MAX((int)high, *from);
}

static void shade_sides(rgb *row, int from, int to, const side *sides, size_t count, double y,
                        rgb color, uint32_t alpha) {
    for (int x = from; x < to; x++) {
        double depth = 1;
        for (size_t i = 0; i < count; i++) {
            const double inside = sides[i].across * (x + 0.5) + sides[i].down * y + sides[i].offset;
            depth = inside < depth ? inside : depth;
        }
        cover(&row[x], depth, color, alpha);
    }
}

void surface_polygon(const surface *target, const vertex *corners, size_t count, rgb color,
                     uint32_t alpha) {
    vertex low = corners[0];
    vertex high = corners[0];
    for (size_t i = 1; i < count; i++) {
        low = (vertex){MIN(corners[i].x, low.x), MIN(corners[i].y, low.y)};
        high = (vertex){MAX(corners[i].x, high.x), MAX(corners[i].y, high.y)};
    }
    const rect area = pixels_under(target, low, high);
    if (rect_is_empty(area)) {
        return;
    }
    if (target->vector != NULL) {
        svg_polygon(target, corners, count, color, alpha);
        return;
    }
    side sides[MAX_CORNERS];
    for (size_t i = 0; i < count; i++) {
        const vertex from = corners[i];
        const vertex along = {corners[(i + 1) % count].x - from.x,
                              corners[(i + 1) % count].y - from.y};
        const double length = sqrt(along.x * along.x + along.y * along.y) + 1e-12;
        sides[i] = (side){-along.y / length, along.x / length,
                          (along.y * from.x - along.x * from.y) / length,
                          fabs(along.y) > 1e-9 * length ? -length / along.y : 0};
    }
    for (int y = area.y; y < area.y + area.h; y++) {
        int first = area.x;
        int end = area.x + area.w;
        span_within(sides, count, y + 0.5, -0.5, &first, &end);
        int solid = first;
        int solid_end = end;
        span_within(sides, count, y + 0.5, 0.5, &solid, &solid_end);
        rgb *row = surface_row(target, y);
        shade_sides(row, first, solid, sides, count, y + 0.5, color, alpha);
        fill_span(row, solid, solid_end, color, alpha);
        shade_sides(row, solid_end, end, sides, count, y + 0.5, color, alpha);
    }
}

static void draw_line(const surface *target, vertex from, vertex to, double width, rgb color,
                      bool rounds_start) {
    const rect clip = target->clip;
    if ((from.x < clip.x - width && to.x < clip.x - width) ||
        (from.y < clip.y - width && to.y < clip.y - width) ||
        (from.x > clip.x + clip.w + width && to.x > clip.x + clip.w + width) ||
        (from.y > clip.y + clip.h + width && to.y > clip.y + clip.h + width)) {
        return;
    }
    if (target->vector != NULL) {
        svg_line(target, from, to, width, color);
        return;
    }
    const vertex along = {to.x - from.x, to.y - from.y};
    const double share = width / 2 / (sqrt(along.x * along.x + along.y * along.y) + 1e-12);
    const vertex out = {along.y * share, -along.x * share};
    const vertex corners[] = {{from.x + out.x, from.y + out.y},
                              {to.x + out.x, to.y + out.y},
                              {to.x - out.x, to.y - out.y},
                              {from.x - out.x, from.y - out.y}};
    if (share < 1e3) {
        surface_polygon(target, corners, 4, color, OPAQUE);
    }
    if (rounds_start) {
        surface_disc(target, from, width / 2, color, OPAQUE);
    }
    surface_disc(target, to, width / 2, color, OPAQUE);
}

void surface_line(const surface *target, vertex from, vertex to, double width, rgb color) {
    draw_line(target, from, to, width, color, true);
}

void surface_line_on(const surface *target, vertex from, vertex to, double width, rgb color) {
    draw_line(target, from, to, width, color, false);
}
