/* A region bounds a set of cells along every axis on which a distance is measured. */
#ifndef ENGINE_MAP_REGION_H
#define ENGINE_MAP_REGION_H

#include "map/geometry.h"

typedef struct region {
    cell_box box; /* in columns and rows */
    /* Along the three axes of a hex grid. On squares the first two are the diagonals. */
    int32_t low[3], high[3];
} region;

static inline region region_empty(void) {
    return (region){
        box_empty(), {INT16_MAX, INT16_MAX, INT16_MAX}, {INT16_MIN, INT16_MIN, INT16_MIN}};
}

static inline bool region_is_empty(const region *area) {
    return area->box.left > area->box.right;
}

static inline region region_of(fp_grid grid, fp_cell cell) {
    const fp_offset axial = grid == FP_GRID_SQUARE ? (fp_offset){cell.x + cell.y, cell.x - cell.y}
                                                   : hex_axial(grid, cell);
    const int32_t third = grid == FP_GRID_SQUARE ? 0 : axial.a + axial.b;
    return (region){
        {cell.x, cell.y, cell.x, cell.y}, {axial.a, axial.b, third}, {axial.a, axial.b, third}};
}

static inline void region_include(region *area, const region *other) {
    area->box = box_round(area->box, other->box);
    for (int axis = 0; axis < 3; axis++) {
        area->low[axis] = lesser(area->low[axis], other->low[axis]);
        area->high[axis] = greater(area->high[axis], other->high[axis]);
    }
}

static inline void region_add(region *area, fp_grid grid, fp_cell cell) {
    const region point = region_of(grid, cell);
    region_include(area, &point);
}

/* How far a value lies outside a range. */
static inline int32_t outside(int32_t value, int32_t low, int32_t high) {
    return greater(greater(low - value, value - high), 0);
}

/* The gaps between two regions: in columns, in rows, and the widest along the other axes. */
typedef struct region_gaps {
    int32_t across, down, oblique;
} region_gaps;

static inline region_gaps gaps_between(const region *a, const region *b) {
    region_gaps gaps = {outside(0, a->box.left - b->box.right, a->box.right - b->box.left),
                        outside(0, a->box.top - b->box.bottom, a->box.bottom - b->box.top), 0};
    for (int axis = 0; axis < 3; axis++) {
        gaps.oblique = greater(gaps.oblique,
                               greater(a->low[axis] - b->high[axis], b->low[axis] - a->high[axis]));
    }
    return gaps;
}

#endif
