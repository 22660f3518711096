#include "export/worksheet/patterns.h"

#include <math.h>

enum { DARK = 0x383838, GREY = 0xC4C4C4 };

typedef struct pattern {
    int angles[2]; /* of the hatching, in degrees; 0 for none */
    bool dots, grey;
} pattern;

static const pattern patterns[] = {{.grey = false},       {.angles = {135}},     {.dots = true},
                                   {.angles = {45, 135}}, {.angles = {90, 180}}, {.angles = {45}},
                                   {.angles = {180}},     {.angles = {90}},      {.grey = true}};

bool patterns_repeat(const terrain_key *key) {
    bool repeat = false;
    for (size_t i = 0; i < key->count; i++) {
        repeat |= key->entries[i].number >= COUNT_OF(patterns);
    }
    return repeat;
}

typedef struct cell_outline {
    vertex corners[MAX_SIDES];
    size_t count;
    point centre;
    double size;
} cell_outline;

/* Narrows `span`, in lengths of `way` from `through`, to what lies inside the cell. */
static bool clip_to_cell(const cell_outline *cell, vertex through, vertex way, double span[2]) {
    for (size_t i = 0; i < cell->count; i++) {
        const vertex from = cell->corners[i];
        const vertex to = cell->corners[(i + 1) % cell->count];
        const vertex inward = {from.y - to.y, to.x - from.x};
        const double depth = (through.x - from.x) * inward.x + (through.y - from.y) * inward.y;
        const double gain = way.x * inward.x + way.y * inward.y;
        if (gain > 1e-6) {
            span[0] = fmax(span[0], -depth / gain);
        } else if (gain < -1e-6) {
            span[1] = fmin(span[1], -depth / gain);
        } else if (depth < 0) {
            return false;
        }
    }
    return span[0] < span[1];
}

/* Parallel lines across the cell, or rows of dots along them. */
static void hatch(const surface *target, const cell_outline *cell, int degrees, bool dots,
                  rgb color) {
    const int each_side = 6;
    const double spacing = cell->size / 8;
    const double angle = degrees * atan(1) / 45;
    const vertex way = {cos(angle) * spacing, sin(angle) * spacing};
    for (int line = -each_side; line < each_side; line++) {
        const vertex through = {cell->centre.x - way.y * (line + 0.5),
                                cell->centre.y + way.x * (line + 0.5)};
        double span[2] = {-each_side, each_side};
        if (!clip_to_cell(cell, through, way, span)) {
            continue;
        }
        if (!dots) {
            surface_line(target, (vertex){through.x + way.x * span[0], through.y + way.y * span[0]},
                         (vertex){through.x + way.x * span[1], through.y + way.y * span[1]},
                         cell->size / 45, color);
        }
        for (int dot = (int)ceil(span[0] - 0.5); dots && dot + 0.5 < span[1]; dot++) {
            const vertex at = {through.x + way.x * (dot + 0.5), through.y + way.y * (dot + 0.5)};
            surface_line(target, at, at, cell->size / 20, color);
        }
    }
}

void draw_terrain(const surface *target, const grid_projection *projection, point centre,
                  const key_entry *entry) {
    const bool blocks = entry->cost == FP_IMPASSABLE;
    const pattern *chosen =
        &patterns[entry->number == 0 ? 0 : 1 + (entry->number - 1) % (COUNT_OF(patterns) - 1)];
    const rgb color = blocks ? PAPER : INK;
    cell_outline cell = {.centre = centre, .size = projection->size};
    cell.count = cell_corners(projection, centre, 0, cell.corners);
    if (blocks || chosen->grey) {
        surface_polygon(target, cell.corners, cell.count,
                        !chosen->grey ? DARK
                        : blocks      ? mix(DARK, GREY, OPAQUE / 2)
                                      : GREY,
                        OPAQUE);
    }
    if (chosen->dots) {
        hatch(target, &cell, 0, true, color);
    }
    for (size_t i = 0; i < 2 && chosen->angles[i] != 0; i++) {
        hatch(target, &cell, chosen->angles[i], false, color);
    }
}
