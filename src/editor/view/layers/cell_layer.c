#include "layers/cell_layer.h"

#include <math.h>
#include <stdlib.h>

/* Coverage this near to none or all cannot be told from it. */
enum { FAINT = 12, FULL = 243 };

/* How much darker than a cell its edge line is. */
enum { EDGE_ALPHA = 44 };

/* The least size of a cell that has that line, in points. */
enum { EDGE_ROOM = 10 };

typedef struct solid_run {
    int from, to;
} solid_run;

/* A pixel on the cell's edge. The weights, of 256, are of what lies under it and of its colour. */
typedef struct soft_pixel {
    uint16_t x, y;
    uint16_t under, own;
    uint32_t offset; /* in the target, from the stamp's corner */
} soft_pixel;

/* One cell's shape, to be stamped in any colour. */
typedef struct stamp {
    int width, height, margin;
    solid_run *runs; /* one for each row */
    soft_pixel *soft;
    size_t soft_count;
} stamp;

/* In `drawn`, blue is the cell's coverage, and green that of the part inside its edge line. */
static void measure_row(stamp *cell, const rgb *drawn, int y, size_t pitch) {
    solid_run run = {0};
    while (run.from < cell->width && (drawn[run.from] >> 8 & 0xFF) < FULL) {
        run.from++;
    }
    for (run.to = run.from; run.to < cell->width && (drawn[run.to] >> 8 & 0xFF) >= FULL;) {
        run.to++;
    }
    cell->runs[y] = run;
    for (int x = 0; x < cell->width; x++) {
        const uint32_t covered = (drawn[x] & 0xFF) + (drawn[x] >> 7 & 1);
        const uint32_t brightness = OPAQUE - EDGE_ALPHA * (255 - (drawn[x] >> 8 & 0xFF)) / 255;
        if ((x < run.from || x >= run.to) && covered >= FAINT) {
            cell->soft[cell->soft_count++] =
                (soft_pixel){(uint16_t)x, (uint16_t)y, (uint16_t)(OPAQUE - covered),
                             (uint16_t)(covered * brightness / OPAQUE),
                             (uint32_t)((size_t)y * pitch + (size_t)x)};
        }
    }
}

static bool stamp_create(stamp *cell, const scene *view) {
    const grid_projection *projection = &view->projection;
    const double density = view->density;
    const bool square = projection->grid == FP_GRID_SQUARE;
    const double line = projection->size < EDGE_ROOM * density ? 0 : floor(fmax(density, 1));
    cell->margin = square ? 0 : (int)(projection->size / 6) + 1;
    cell->width = (int)projection->pitch.x + 2 * cell->margin;
    cell->height = (int)projection->pitch.y + 2 * cell->margin;
    cell->runs = calloc((size_t)cell->height, sizeof *cell->runs);
    cell->soft = malloc((size_t)cell->width * (size_t)cell->height * sizeof *cell->soft);
    surface drawn = {0};
    if (cell->runs == NULL || cell->soft == NULL ||
        !surface_create(&drawn, cell->width, cell->height)) {
        return false;
    }
    /* An odd line between squares falls on one side, so that it is sharp. Hexes overlap a little,
     * so that no backdrop shows between them. */
    const double nudge = square ? fmod(line, 2) / 2 : 0;
    const point centre = {cell->width / 2.0, cell->height / 2.0};
    fill_cell(&drawn, projection, centre, square ? 0 : -0.5, 0x0000FF, OPAQUE);
    fill_cell(&drawn, projection, (point){centre.x - nudge, centre.y - nudge},
              line > 0 ? (square ? line / 2 : line * 0.6)
              : square ? 0
                       : -0.5,
              0x00FFFF, OPAQUE);
    for (int y = 0; y < cell->height; y++) {
        measure_row(cell, surface_row(&drawn, y), y, view->target->pitch);
    }
    free(drawn.pixels);
    return true;
}

/* With 16 bits to a channel, one product scales all three. */
static uint64_t spread_out(rgb color) {
    return (color & 0xFF00FF) | (uint64_t)(color & 0xFF00) << 24;
}

static void blend_soft(rgb *pixel, soft_pixel soft, uint64_t color) {
    uint64_t sum = color * soft.own;
    if (soft.under != 0) {
        sum += spread_out(*pixel) * soft.under;
    }
    *pixel = (rgb)((sum >> 8 & 0xFF00FF) | (sum >> 32 & 0xFF00));
}

static void stamp_at(const surface *restrict target, const stamp *restrict cell, int left, int top,
                     rgb color) {
    const rect shown = rect_overlap(target->clip, (rect){left, top, cell->width, cell->height});
    for (int y = shown.y; y < shown.y + shown.h; y++) {
        const solid_run run = cell->runs[y - top];
        fill_pixels(surface_row(target, y), greater(left + run.from, shown.x),
                    lesser(left + run.to, shown.x + shown.w), color);
    }
    const uint64_t spread = spread_out(color);
    const soft_pixel *end = cell->soft + cell->soft_count;
    if (shown.w == cell->width && shown.h == cell->height) {
        rgb *corner = surface_row(target, top) + left;
        for (const soft_pixel *soft = cell->soft; soft < end; soft++) {
            blend_soft(corner + soft->offset, *soft, spread);
        }
        return;
    }
    for (const soft_pixel *soft = cell->soft; !rect_is_empty(shown) && soft < end; soft++) {
        const int x = left + soft->x;
        const int y = top + soft->y;
        if (x >= shown.x && x < shown.x + shown.w && y >= shown.y && y < shown.y + shown.h) {
            blend_soft(surface_row(target, y) + x, *soft, spread);
        }
    }
}

static inline rgb cell_color(const scene *view, fp_cell cell) {
    return has_room(view, MARK_ROOM) ? ground_color(&view->cache->source, cell)
                                     : cached_color(view->cache, cell);
}

static void lay_ground(const scene *view, int *laid, int bottom) {
    const rect band = {view->target->clip.x, *laid, view->target->clip.w, bottom - *laid};
    surface_fill(view->target, band, view->colors->backdrop, OPAQUE);

    *laid = greater(*laid, bottom);
}

/* The ground is laid just ahead of each row of cells, while those pixels are in the cache. */
static void stamp_cells(const scene *view, const stamp *cell) {
    const grid_projection *projection = &view->projection;
    int laid = view->target->clip.y;
    for (int32_t y = view->visible.top; y <= view->visible.bottom; y++) {
        lay_ground(view, &laid,
                   (int)(projection->origin.y + (y + 1) * projection->pitch.y) + cell->margin + 1);
        for (int32_t x = view->visible.left; x <= view->visible.right; x++) {
            const point centre = cell_centre(projection, (fp_cell){x, y});
            stamp_at(view->target, cell, (int)(centre.x - projection->pitch.x / 2) - cell->margin,
                     (int)(centre.y - projection->pitch.y / 2) - cell->margin,
                     cell_color(view, (fp_cell){x, y}));
        }
    }
    lay_ground(view, &laid, view->target->clip.y + view->target->clip.h);
}

static void fill_as_shape(const scene *view, fp_cell cell) {
    fill_cell(view->target, &view->projection, cell_centre(&view->projection, cell), -0.3,
              cell_color(view, cell), OPAQUE);
}

static void outline_as_shape(const scene *view, fp_cell cell) {
    outline_cell(view->target, &view->projection, cell_centre(&view->projection, cell),
                 view->density, mix(cell_color(view, cell), 0, EDGE_ALPHA));
}

void draw_cells(const scene *view) {
    if (view->target->vector != NULL) {
        surface_fill(view->target, view->target->clip, view->colors->backdrop, OPAQUE);
        for_each_cell(view, view->visible, fill_as_shape);
        for_each_cell(view, has_room(view, EDGE_ROOM) ? view->visible : no_cells(),
                      outline_as_shape);
        return;
    }
    stamp cell = {0};
    if (view->projection.size >= SHAPE_ZOOM && stamp_create(&cell, view)) {
        stamp_cells(view, &cell);
    } else {
        color_cache_draw(view->cache, view->target, &view->projection, view->colors->backdrop);
    }
    free(cell.runs);
    free(cell.soft);
}
