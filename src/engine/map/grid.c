#include "map/geometry.h"

#include <stdlib.h>

int32_t fp_grid_headings(fp_grid grid) {
    return grid == FP_GRID_SQUARE ? 4 : 6;
}

static fp_offset from_origin(fp_grid grid, fp_cell cell) {
    return grid == FP_GRID_SQUARE ? (fp_offset){cell.x, cell.y} : hex_axial(grid, cell);
}

fp_cell fp_grid_add(fp_grid grid, fp_cell cell, fp_offset offset) {
    const fp_offset base = from_origin(grid, cell);
    const int32_t a = base.a + offset.a;
    const int32_t b = base.b + offset.b;
    if (grid == FP_GRID_SQUARE) {
        return (fp_cell){a, b};
    }
    return shifts_columns(grid) ? (fp_cell){a, b + hex_drift(grid, a)}
                                : (fp_cell){a + hex_drift(grid, b), b};
}

fp_offset fp_grid_between(fp_grid grid, fp_cell from, fp_cell to) {
    const fp_offset first = from_origin(grid, from);
    const fp_offset second = from_origin(grid, to);
    return (fp_offset){second.a - first.a, second.b - first.b};
}

fp_offset fp_grid_turn(fp_grid grid, fp_offset offset, int32_t turns) {
    const int32_t headings = fp_grid_headings(grid);
    for (int32_t left = (turns % headings + headings) % headings; left > 0; left--) {
        offset = (fp_offset){-offset.b, grid == FP_GRID_SQUARE ? offset.a : offset.a + offset.b};
    }
    return offset;
}

fp_cell fp_grid_neighbour(fp_grid grid, fp_cell cell, int32_t side) {
    const int32_t sides = fp_grid_headings(grid);
    return cell_beyond(grid, cell,
                       side >= 0 && side < sides ? side : (side % sides + sides) % sides);
}

int32_t fp_grid_opposite(fp_grid grid, int32_t side) {
    const int32_t sides = fp_grid_headings(grid);
    return (side % sides + sides + sides / 2) % sides;
}

int32_t fp_grid_ring(fp_grid grid, fp_offset offset) {
    const int32_t ring = greater(abs(offset.a), abs(offset.b));
    return grid == FP_GRID_SQUARE ? ring : greater(ring, abs(offset.a + offset.b));
}
