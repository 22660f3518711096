#include "fit/stencil.h"

#include "allocator.h"
#include "map/map.h"

#include <string.h>

enum { SIDE = 2 * MAX_REACH + 1 };

/* Cells about an anchor of one parity. */
typedef struct drawing {
    fp_grid grid;
    fp_cell anchor;
    cell_box bounds;
    bool marked[SIDE][SIDE + 1];
} drawing;

static void mark(drawing *canvas, fp_offset offset) {
    const fp_cell cell = fp_grid_add(canvas->grid, canvas->anchor, offset);
    const fp_cell shift = {cell.x - canvas->anchor.x, cell.y - canvas->anchor.y};
    canvas->marked[shift.y + MAX_REACH][shift.x + MAX_REACH] = true;
    canvas->bounds = box_with(canvas->bounds, shift);
}

/* The next cell clockwise is the neighbour on the same ring that lies ahead in angle. */
static fp_offset along_ring(fp_grid grid, fp_offset offset) {
    const int32_t ring = fp_grid_ring(grid, offset);
    for (fp_offset step = {1, 0};; step = fp_grid_turn(grid, step, 1)) {
        const fp_offset next = {offset.a + step.a, offset.b + step.b};
        if (fp_grid_ring(grid, next) == ring && offset.a * step.b - offset.b * step.a > 0) {
            return next;
        }
    }
}

static void draw(drawing *canvas, const fp_offset *offsets, size_t count, int32_t heading,
                 bool sweeps) {
    const int32_t walk_per_ring = canvas->grid == FP_GRID_SQUARE ? 2 : 1;
    for (size_t i = 0; i < count; i++) {
        fp_offset offset = fp_grid_turn(canvas->grid, offsets[i], heading);
        mark(canvas, offset);
        for (int32_t left = sweeps ? walk_per_ring * fp_grid_ring(canvas->grid, offset) : 0;
             left > 0; left--) {
            offset = along_ring(canvas->grid, offset);
            mark(canvas, offset);
        }
    }
}

/* Only counts if `runs` is NULL. */
static size_t read_runs(const drawing *canvas, stencil_run *runs) {
    size_t count = 0;
    for (int32_t dy = canvas->bounds.top; dy <= canvas->bounds.bottom; dy++) {
        const bool *row = &canvas->marked[dy + MAX_REACH][MAX_REACH];
        for (int32_t dx = canvas->bounds.left; dx <= canvas->bounds.right; dx++) {
            const int32_t first = dx;
            while (row[dx]) {
                dx++;
            }
            if (dx > first && runs != NULL) {
                runs[count] = (stencil_run){first, dy, dx - first};
            }
            count += dx > first;
        }
    }
    return count;
}

bool fp_stencil_create(const fp_allocator *allocator, fp_grid grid, const fp_offset *offsets,
                       size_t count, int32_t heading, bool sweeps, stencil *made) {
    drawing *canvases = fp_allocate_zeroed(allocator, 2, sizeof *canvases);
    if (canvases == NULL) {
        return false;
    }
    for (int32_t parity = 0; parity < 2; parity++) {
        canvases[parity].grid = grid;
        canvases[parity].anchor = (fp_cell){parity, parity};
        canvases[parity].bounds = canvases[0].bounds;
        draw(&canvases[parity], offsets, count, heading, sweeps);
        made->counts[parity] = read_runs(&canvases[parity], NULL);
    }
    made->bounds = canvases[1].bounds;
    made->runs[0] = fp_allocate(allocator, made->counts[0] + made->counts[1], sizeof(stencil_run));
    if (made->runs[0] != NULL) {
        made->runs[1] = made->runs[0] + made->counts[0];
        read_runs(&canvases[0], made->runs[0]);
        read_runs(&canvases[1], made->runs[1]);
    }
    fp_deallocate(allocator, canvases);
    return made->runs[0] != NULL;
}

void fp_stencil_free(const fp_allocator *allocator, stencil *shape) {
    fp_deallocate(allocator, shape->runs[0]);
}

bool fp_stencil_equal(const stencil *a, const stencil *b) {
    return a->counts[0] == b->counts[0] && a->counts[1] == b->counts[1] &&
           memcmp(a->runs[0], b->runs[0], (a->counts[0] + a->counts[1]) * sizeof(stencil_run)) == 0;
}

cell_box fp_stencil_anchors(const stencil *shape, int32_t parity, int32_t width, int32_t height) {
    cell_box box = {0, 0, width - 1, height - 1};
    for (size_t i = 0; i < shape->counts[parity]; i++) {
        const stencil_run run = shape->runs[parity][i];
        box = (cell_box){greater(box.left, -run.dx), greater(box.top, -run.dy),
                         lesser(box.right, width - run.dx - run.length),
                         lesser(box.bottom, height - 1 - run.dy)};
    }
    return box;
}

bool fp_next_covering(cover_cursor *cursor, fp_cell *anchor) {
    const stencil *shape = cursor->shape;
    for (; cursor->run < shape->counts[0] + shape->counts[1]; cursor->run++, cursor->along = 0) {
        const stencil_run run = shape->runs[0][cursor->run];
        while (cursor->along < run.length) {
            *anchor = (fp_cell){cursor->cell.x - run.dx - cursor->along++, cursor->cell.y - run.dy};
            if (map_holds(cursor->map, *anchor) &&
                cell_parity(cursor->map->grid, *anchor) == (cursor->run >= shape->counts[0])) {
                return true;
            }
        }
    }
    return false;
}
