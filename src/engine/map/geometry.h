/* The grids' geometry in the forms that inner loops need: axial coordinates and hulls. */
#ifndef ENGINE_MAP_GEOMETRY_H
#define ENGINE_MAP_GEOMETRY_H

#include <engine/boxes.h>

enum { MAX_HEADINGS = 6 };

static inline bool shifts_columns(fp_grid grid) {
    return grid >= FP_GRID_HEX_ODD_Q;
}

/* The parity of the row or column that decides where a hex's neighbours are. */
static inline int32_t cell_parity(fp_grid grid, fp_cell cell) {
    return (shifts_columns(grid) ? cell.x : cell.y) & 1;
}

/* How far the other axis has drifted by this row or column of a hex grid. */
static inline int32_t hex_drift(fp_grid grid, int32_t line) {
    return (line + (~(int32_t)grid & 1)) >> 1;
}

_Static_assert(FP_GRID_HEX_ODD_R % 2 == 1 && FP_GRID_HEX_ODD_Q % 2 == 1, "hex_drift needs this");

static inline fp_offset hex_axial(fp_grid grid, fp_cell cell) {
    return shifts_columns(grid) ? (fp_offset){cell.x, cell.y - hex_drift(grid, cell.x)}
                                : (fp_offset){cell.x - hex_drift(grid, cell.y), cell.y};
}

static inline fp_offset cell_axial(fp_grid grid, fp_cell cell) {
    return grid == FP_GRID_SQUARE ? (fp_offset){cell.x, cell.y} : hex_axial(grid, cell);
}

/* fp_grid_add. */
static inline fp_cell cell_plus(fp_grid grid, fp_cell cell, fp_offset offset) {
    const fp_offset base = cell_axial(grid, cell);
    const int32_t a = base.a + offset.a;
    const int32_t b = base.b + offset.b;
    if (grid == FP_GRID_SQUARE) {
        return (fp_cell){a, b};
    }
    return shifts_columns(grid) ? (fp_cell){a, b + hex_drift(grid, a)}
                                : (fp_cell){a + hex_drift(grid, b), b};
}

/* The step by each side. */
static const fp_offset square_sides[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
static const fp_offset hex_sides[] = {{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}};

/* fp_grid_neighbour, for a side that the grid has. */
static inline fp_cell cell_beyond(fp_grid grid, fp_cell cell, int32_t side) {
    const fp_offset step = grid == FP_GRID_SQUARE ? square_sides[side & 3] : hex_sides[side];
    fp_cell beyond = {cell.x + step.a, cell.y + step.b};
    if (shifts_columns(grid)) {
        beyond.y += hex_drift(grid, beyond.x) - hex_drift(grid, cell.x);
    } else if (grid != FP_GRID_SQUARE) {
        beyond.x += hex_drift(grid, beyond.y) - hex_drift(grid, cell.y);
    }
    return beyond;
}

/* Cells of one row, inclusive. */
typedef struct cell_span {
    int32_t y, left, right;
} cell_span;

/* A hull bounds a set of cells along every axis on which a distance is measured. */
typedef struct hull {
    cell_box box; /* in columns and rows */
    /* Along the three axes of a hex grid. On squares the first two are the diagonals. */
    int32_t low[3], high[3];
} hull;

static inline hull hull_empty(void) {
    return (hull){no_cells(), {INT16_MAX, INT16_MAX, INT16_MAX}, {INT16_MIN, INT16_MIN, INT16_MIN}};
}

static inline bool hull_is_empty(const hull *area) {
    return area->box.left > area->box.right;
}

static inline hull hull_of(fp_grid grid, fp_cell cell) {
    const fp_offset axial = grid == FP_GRID_SQUARE ? (fp_offset){cell.x + cell.y, cell.x - cell.y}
                                                   : hex_axial(grid, cell);
    const int32_t third = grid == FP_GRID_SQUARE ? 0 : axial.a + axial.b;
    return (hull){
        {cell.x, cell.y, cell.x, cell.y}, {axial.a, axial.b, third}, {axial.a, axial.b, third}};
}

static inline void hull_include(hull *area, const hull *other) {
    area->box = box_union(area->box, other->box);
    for (int axis = 0; axis < 3; axis++) {
        area->low[axis] = lesser(area->low[axis], other->low[axis]);
        area->high[axis] = greater(area->high[axis], other->high[axis]);
    }
}

static inline void hull_add(hull *area, fp_grid grid, fp_cell cell) {
    const hull point = hull_of(grid, cell);
    hull_include(area, &point);
}

/* How far a value lies outside a range. */
static inline int32_t outside(int32_t value, int32_t low, int32_t high) {
    return greater(greater(low - value, value - high), 0);
}

/* The gaps between two hulls: in columns, in rows, and the widest along the other axes. */
typedef struct hull_gaps {
    int32_t across, down, oblique;
} hull_gaps;

static inline hull_gaps gaps_between(const hull *a, const hull *b) {
    hull_gaps gaps = {outside(0, a->box.left - b->box.right, a->box.right - b->box.left),
                      outside(0, a->box.top - b->box.bottom, a->box.bottom - b->box.top), 0};
    for (int axis = 0; axis < 3; axis++) {
        gaps.oblique = greater(gaps.oblique,
                               greater(a->low[axis] - b->high[axis], b->low[axis] - a->high[axis]));
    }
    return gaps;
}

#endif
