#include "layers/cell_layer.h"

#include <math.h>
#include <stdlib.h>

/* Coverage this near to none or all cannot be told from it. */
enum { FAINT = 12, FULL = 243 };

/* How much darker than a cell its edge line is. */
enum { EDGE_ALPHA = 44 };

/* The least size of a cell that has that line, in points. */
enum { EDGE_ROOM = 10 };

/* A row of the stamp is soft at each end and solid between. */
typedef struct stamp_row {
    int first, solid, solid_end, end;
} stamp_row;

typedef struct stamp {
    surface
        drawn; /* blue is the cell's coverage, and green that of the part inside its edge line */
    stamp_row *rows;
    int margin;
} stamp;

static uint32_t coverage_at(const stamp *cell, int x, int y) {
    return surface_row(&cell->drawn, y)[x] & 0xFF;
}

static uint32_t inside_at(const stamp *cell, int x, int y) {
    return surface_row(&cell->drawn, y)[x] >> 8 & 0xFF;
}

static stamp_row measure_row(const stamp *cell, int y) {
    stamp_row row = {.end = cell->drawn.width};
    while (row.first < row.end && coverage_at(cell, row.first, y) < FAINT) {
        row.first++;
    }
    while (row.first < row.end && coverage_at(cell, row.end - 1, y) < FAINT) {
        row.end--;
    }
    for (row.solid = row.first; row.solid < row.end && inside_at(cell, row.solid, y) < FULL;) {
        row.solid++;
    }
    for (row.solid_end = row.solid;
         row.solid_end < row.end && inside_at(cell, row.solid_end, y) >= FULL;) {
        row.solid_end++;
    }
    return row;
}

static bool stamp_create(stamp *cell, const grid_projection *projection, double density) {
    const bool square = projection->grid == FP_GRID_SQUARE;
    const double line = projection->size < EDGE_ROOM * density ? 0 : floor(fmax(density, 1));
    cell->margin = square ? 0 : (int)(projection->size / 6) + 1;
    const int height = (int)projection->pitch.y + 2 * cell->margin;
    cell->rows = malloc((size_t)height * sizeof *cell->rows);
    if (!surface_create(&cell->drawn, (int)projection->pitch.x + 2 * cell->margin, height) ||
        cell->rows == NULL) {
        return false;
    }
    /* An odd line between squares falls on one side, so that it is sharp. Hexes overlap a little,
     * so that no backdrop shows between them. */
    const double nudge = square ? fmod(line, 2) / 2 : 0;
    const point centre = {cell->drawn.width / 2.0, height / 2.0};
    fill_cell(&cell->drawn, projection, centre, square ? 0 : -0.5, 0x0000FF, OPAQUE);
    fill_cell(&cell->drawn, projection, (point){centre.x - nudge, centre.y - nudge},
              line > 0 ? (square ? line / 2 : line * 0.6)
              : square ? 0
                       : -0.5,
              0x00FFFF, OPAQUE);
    for (int y = 0; y < height; y++) {
        cell->rows[y] = measure_row(cell, y);
    }
    return true;
}

static rgb blend_edge(rgb under, rgb edge, rgb color, rgb coverage) {
    return mix(under, mix(edge, color, coverage >> 8 & 0xFF),
               (coverage & 0xFF) + (coverage >> 7 & 1));
}

static void stamp_at(const surface *restrict target, const stamp *restrict cell, int left, int top,
                     rgb color) {
    const rect clip = target->clip;
    const rgb edge = mix(color, 0, EDGE_ALPHA);
    const int from = clip.x - left;
    const int to = from + clip.w;
    const int bottom = lesser(cell->drawn.height, clip.y + clip.h - top);
    for (int y = greater(clip.y - top, 0); y < bottom; y++) {
        const stamp_row span = cell->rows[y];
        const rgb *coverage = surface_row(&cell->drawn, y);
        rgb *row = surface_row(target, top + y);
        int x = greater(span.first, from);
        for (const int end = lesser(span.solid, to); x < end; x++) {
            row[left + x] = blend_edge(row[left + x], edge, color, coverage[x]);
        }
        fill_pixels(row, left + x, left + lesser(span.solid_end, to), color);
        x = greater(x, span.solid_end);
        for (const int end = lesser(span.end, to); x < end; x++) {
            row[left + x] = blend_edge(row[left + x], edge, color, coverage[x]);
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
    if (view->projection.size >= SHAPE_ZOOM &&
        stamp_create(&cell, &view->projection, view->density)) {
        stamp_cells(view, &cell);
    } else {
        color_cache_draw(view->cache, view->target, &view->projection, view->colors->backdrop);
    }
    free(cell.drawn.pixels);
    free(cell.rows);
}
