#include "document/raster.h"

#include "base/cells.h"

#include <math.h>
#include <stdio.h>

fp_shape brush_shape(fp_grid grid, int32_t size) {
    char name[32];
    if (grid == FP_GRID_SQUARE) {
        snprintf(name, sizeof name, "%dx%d", size, size);
    } else {
        snprintf(name, sizeof name, "disc%d", size - 1);
    }
    fp_shape shape = {{0}};
    fp_shape_named(grid, name, &shape);
    return shape;
}

/* The brush as a span in each row about a cell; rows of hexes differ with its parity. */
typedef struct spans {
    int32_t left[2 * MAX_BRUSH + 1], right[2 * MAX_BRUSH + 1];
} spans;

static int32_t parity_of(fp_grid grid, fp_cell cell) {
    return (is_flat_topped(grid) ? cell.x : cell.y) & 1;
}

static void measure_brush(fp_grid grid, int32_t size, spans by_parity[2]) {
    const fp_shape shape = brush_shape(grid, size);
    fp_offset offsets[FP_MAX_SHAPE_CELLS];
    const size_t count = fp_shape_offsets(&shape, offsets, COUNT_OF(offsets));
    for (int32_t parity = 0; parity < 2; parity++) {
        spans *rows = &by_parity[parity];
        for (size_t row = 0; row < COUNT_OF(rows->left); row++) {
            rows->left[row] = MAX_BRUSH;
            rows->right[row] = -MAX_BRUSH;
        }
        for (size_t i = 0; i < count; i++) {
            const fp_cell cell = fp_grid_add(grid, (fp_cell){parity, parity}, offsets[i]);
            const int32_t row = cell.y - parity + MAX_BRUSH;
            rows->left[row] = lesser(rows->left[row], cell.x - parity);
            rows->right[row] = greater(rows->right[row], cell.x - parity);
        }
    }
}

/* The edge-sharing neighbour that gets nearer the end and strays least from the line. */
static fp_offset step_along(fp_grid grid, fp_offset at, fp_offset end) {
    const fp_offset rest = {end.a - at.a, end.b - at.b};
    const bool square = grid == FP_GRID_SQUARE;
    fp_offset best = at;
    int64_t least = INT64_MAX;
    for (int32_t side = 0; side < fp_grid_headings(grid); side++) {
        const fp_offset step = fp_grid_turn(grid, (fp_offset){1, 0}, side);
        const fp_offset after = {rest.a - step.a, rest.b - step.b};
        const bool nearer = square ? step.a * rest.a + step.b * rest.b > 0
                                   : fp_grid_ring(grid, after) < fp_grid_ring(grid, rest);
        const int64_t stray = llabs((int64_t)after.a * end.b - (int64_t)after.b * end.a);
        if (nearer && stray < least) {
            least = stray;
            best = (fp_offset){at.a + step.a, at.b + step.b};
        }
    }
    return best;
}

typedef void span_painter(document *doc, fp_cell first, int32_t length, const void *tip);

/* Paints each row of a brush of this size, at each cell of the line. */
static void sweep(document *doc, fp_cell from, fp_cell to, int32_t size, span_painter *paint,
                  const void *tip) {
    const fp_grid grid = fp_map_grid(doc->level->map);
    spans by_parity[2];
    measure_brush(grid, size, by_parity);
    const fp_offset end = fp_grid_between(grid, from, to);
    for (fp_offset at = {0, 0};; at = step_along(grid, at, end)) {
        const fp_cell cell = fp_grid_add(grid, from, at);
        const spans *rows = &by_parity[parity_of(grid, cell)];
        for (int32_t row = MAX_BRUSH - size; row <= MAX_BRUSH + size; row++) {
            paint(doc, (fp_cell){cell.x + rows->left[row], cell.y + row - MAX_BRUSH},
                  rows->right[row] - rows->left[row] + 1, tip);
        }
        if (at.a == end.a && at.b == end.b) {
            return;
        }
    }
}

static void paint_kind(document *doc, fp_cell first, int32_t length, const void *tip) {
    document_paint(doc, first, length, ((const brush *)tip)->kind);
}

void raster_line(document *doc, fp_cell from, fp_cell to, brush tip) {
    sweep(doc, from, to, tip.size, paint_kind, &tip);
}

static void paint_heights(document *doc, fp_cell first, int32_t length, const void *context) {
    const height_brush *tip = context;
    const fp_map *map = doc->level->map;
    uint8_t levels[2 * MAX_BRUSH + 1] = {0};
    for (int32_t i = 0; i < length; i++) {
        const fp_cell cell = {first.x + i, first.y};
        const bool rises =
            tip->rise != 0 && fp_map_contains(map, cell) && document_touch(doc, cell);
        const int32_t level = fp_map_height_at(map, cell) + (rises ? tip->rise : 0);
        levels[i] = tip->rise == 0 ? tip->level : (uint8_t)clamped(level, 0, FP_MAX_HEIGHT);
    }
    document_write_plane(doc, PLANE_HEIGHTS, first, length, levels);
}

void raster_heights(document *doc, fp_cell from, fp_cell to, height_brush tip) {
    sweep(doc, from, to, tip.size, paint_heights, &tip);
}

static void erase_edges(document *doc, fp_cell first, int32_t length, const void *unused) {
    (void)unused;
    const fp_map *map = doc->level->map;
    const fp_grid grid = fp_map_grid(map);
    for (fp_cell cell = first; cell.x < first.x + length; cell.x++) {
        const bool is_new = fp_map_contains(map, cell) && document_touch(doc, cell);
        for (cell_side edge = {cell, 0}; is_new && edge.side < fp_grid_headings(grid);
             edge.side++) {
            if (document_has_touched(doc, other_side(grid, edge).cell)) {
                document_set_edge(doc, edge, FP_NO_EDGE, FP_NO_EDGE);
            }
        }
    }
}

void raster_erase_edges(document *doc, fp_cell from, fp_cell to, int32_t size) {
    if (fp_map_has_edges(doc->level->map)) {
        sweep(doc, from, to, size, erase_edges, NULL);
    }
}

void raster_room(document *doc, cell_box box, uint8_t out, uint8_t back) {
    const fp_grid grid = fp_map_grid(doc->level->map);
    for (int32_t y = box.top; y <= box.bottom; y++) {
        const int32_t stride =
            y == box.top || y == box.bottom ? 1 : greater(box.right - box.left, 1);
        for (int32_t x = box.left; x <= box.right; x += stride) {
            for (cell_side edge = {{x, y}, 0}; edge.side < fp_grid_headings(grid); edge.side++) {
                if (!box_holds(box, other_side(grid, edge).cell)) {
                    document_set_edge(doc, edge, out, back);
                }
            }
        }
    }
}

void raster_clear_edges(document *doc, cell_box box) {
    const fp_map *map = doc->level->map;
    raster_room(doc, box, FP_NO_EDGE, FP_NO_EDGE);
    for (int32_t side = 0; side < fp_grid_headings(fp_map_grid(map)); side++) {
        for (int32_t y = box.top; y <= box.bottom && fp_map_has_edges(map); y++) {
            document_fill_plane(doc, PLANE_SIDES + side, (fp_cell){box.left, y},
                                box.right - box.left + 1, FP_NO_EDGE);
        }
    }
}

void raster_box(document *doc, cell_box box, brush tip, bool filled) {
    const int32_t width = box.right - box.left + 1;
    const int32_t side = lesser(tip.size, width);
    for (int32_t y = box.top; y <= box.bottom; y++) {
        if (filled || y < box.top + tip.size || y > box.bottom - tip.size) {
            document_paint(doc, (fp_cell){box.left, y}, width, tip.kind);
        } else {
            document_paint(doc, (fp_cell){box.left, y}, side, tip.kind);
            document_paint(doc, (fp_cell){box.right - side + 1, y}, side, tip.kind);
        }
    }
}

enum { SPANS_PER_REPORT = 64 };

typedef struct seeds {
    fp_cell *cells;
    size_t count, capacity;
} seeds;

static bool push(seeds *pending, fp_cell cell) {
    fp_cell *cells = grown(pending->cells, &pending->capacity, pending->count + 1, sizeof *cells);
    if (cells != NULL) {
        pending->cells = cells;
        cells[pending->count++] = cell;
    }
    return cells != NULL;
}

static bool shares_an_edge(fp_grid grid, fp_cell a, fp_cell b) {
    return grid != FP_GRID_SQUARE && fp_grid_ring(grid, fp_grid_between(grid, a, b)) == 1;
}

/* Pushes one seed for each stretch of the old kind that touches the span from row y. */
static bool push_beside(seeds *pending, const fp_map *map, cell_box span, int32_t y, uint8_t old) {
    if (y < 0 || y >= fp_map_height(map)) {
        return true;
    }
    const fp_grid grid = fp_map_grid(map);
    const int32_t left = span.left - shares_an_edge(grid, (fp_cell){span.left, span.top},
                                                    (fp_cell){span.left - 1, y});
    const int32_t right = span.right + shares_an_edge(grid, (fp_cell){span.right, span.top},
                                                      (fp_cell){span.right + 1, y});
    const uint8_t *row = &fp_map_cells(map)[cell_index(map, (fp_cell){0, y})];
    const int32_t first = greater(left, 0);
    const int32_t last = lesser(right, fp_map_width(map) - 1);
    for (int32_t x = first; x <= last; x++) {
        if (row[x] == old && (x == first || row[x - 1] != old) && !push(pending, (fp_cell){x, y})) {
            return false;
        }
    }
    return true;
}

static bool is_empty_edge(const fp_map *map, cell_side edge) {
    const cell_side back = other_side(fp_map_grid(map), edge);
    return fp_map_edge(map, edge.cell, edge.side) == FP_NO_EDGE &&
           fp_map_edge(map, back.cell, back.side) == FP_NO_EDGE;
}

/* Whether a fill passes from this cell to the next in its row. */
static bool joins_next(const fp_map *map, fp_cell cell) {
    if (!fp_map_has_edges(map)) {
        return true;
    }
    const fp_grid grid = fp_map_grid(map);
    /* Along a row of flat hexes, the next cell is by turns lower and higher. */
    const bool rises = fp_grid_neighbour(grid, cell, 0).y != cell.y;
    return is_empty_edge(map, (cell_side){cell, rises ? 5 : 0});
}

/* As push_beside, for every row, on a map with edges. */
static bool push_past_edges(seeds *pending, const fp_map *map, cell_box span, uint8_t old) {
    const fp_grid grid = fp_map_grid(map);
    for (int32_t side = 0; side < fp_grid_headings(grid); side++) {
        fp_cell last = {-2, -2};
        for (cell_side edge = {{span.left, span.top}, side}; edge.cell.x <= span.right;
             edge.cell.x++) {
            const fp_cell next = other_side(grid, edge).cell;
            if (!fp_map_contains(map, next) || fp_map_get(map, next) != old ||
                !is_empty_edge(map, edge)) {
                continue;
            }
            const bool follows = last.y == next.y && last.x + 1 == next.x && joins_next(map, last);
            if (!follows && !push(pending, next)) {
                return false;
            }
            last = next;
        }
    }
    return true;
}

bool raster_fill(document *doc, fp_cell seed, uint8_t kind, fp_task *task) {
    const fp_map *map = doc->level->map;
    const uint8_t old = fp_map_get(map, seed);
    if (!fp_map_contains(map, seed) || old == kind) {
        return true;
    }
    const int32_t width = fp_map_width(map);
    seeds pending = {0};
    bool pushed = push(&pending, seed);
    const double at_first = (double)fp_map_count(map, old);
    bool wanted = true;
    for (size_t span_count = 1; wanted && pushed && !doc->out_of_memory && pending.count > 0;
         span_count++) {
        if (span_count % SPANS_PER_REPORT == 0) {
            wanted = fp_task_progress(task, 1 - (double)fp_map_count(map, old) / at_first);
        }
        const fp_cell cell = pending.cells[--pending.count];
        const uint8_t *row = &fp_map_cells(map)[cell_index(map, (fp_cell){0, cell.y})];
        if (row[cell.x] != old) {
            continue;
        }
        cell_box span = box_between(cell, cell);
        while (span.left > 0 && row[span.left - 1] == old &&
               joins_next(map, (fp_cell){span.left - 1, cell.y})) {
            span.left--;
        }
        while (span.right + 1 < width && row[span.right + 1] == old &&
               joins_next(map, (fp_cell){span.right, cell.y})) {
            span.right++;
        }
        document_paint(doc, (fp_cell){span.left, cell.y}, span.right - span.left + 1, kind);
        pushed = fp_map_has_edges(map) ? push_past_edges(&pending, map, span, old)
                                       : push_beside(&pending, map, span, cell.y - 1, old) &&
                                             push_beside(&pending, map, span, cell.y + 1, old);
    }
    doc->out_of_memory |= !pushed;
    free(pending.cells);
    return wanted && !doc->out_of_memory;
}
