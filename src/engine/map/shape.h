/* A stencil is the cells that a pose or a turn covers, as runs along the map's rows. On hexes the
 * runs depend on the parity of the anchor. */
#ifndef ENGINE_MAP_SHAPE_H
#define ENGINE_MAP_SHAPE_H

#include "map/map.h"

/* Turning a hex shape can move an offset twice as far along an axis. */
enum { MAX_EXTENT = 2 * FP_MAX_OFFSET };

typedef struct stencil_run {
    int32_t dx, dy, length;
} stencil_run;

typedef struct stencil {
    stencil_run *runs[2]; /* by parity; one allocation */
    size_t counts[2];
    cell_box bounds; /* of every run, about the anchor */
} stencil;

/* The cells under the offsets at this heading and, if `sweeps`, all that they walk over on the way
 * to the next heading clockwise. False when out of memory. */
bool fp_stencil_create(const fp_allocator *allocator, fp_grid grid, const fp_offset *offsets,
                       size_t count, int32_t heading, bool sweeps, stencil *made);
void fp_stencil_free(const fp_allocator *allocator, stencil *shape);
bool fp_stencil_equal(const stencil *a, const stencil *b);

/* The box in which an anchor of this parity keeps every run on a map of this size. */
cell_box fp_stencil_anchors(const stencil *shape, int32_t parity, int32_t width, int32_t height);

/* The cells that a run covers with the stencil's anchor at a cell. */
static inline cell_box run_box(stencil_run run, fp_cell anchor) {
    const fp_cell first = {anchor.x + run.dx, anchor.y + run.dy};
    return (cell_box){first.x, first.y, first.x + run.length - 1, first.y};
}

/* Goes through the anchors on the map at which a stencil covers a cell. */
typedef struct cover_cursor {
    const stencil *shape;
    const fp_map *map;
    fp_cell cell;
    size_t run;
    int32_t along;
} cover_cursor;

static inline cover_cursor anchors_covering(const stencil *shape, const fp_map *map, fp_cell cell) {
    return (cover_cursor){.shape = shape, .map = map, .cell = cell};
}

bool fp_next_covering(cover_cursor *cursor, fp_cell *anchor);

#endif
