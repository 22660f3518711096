#include "map/geometry.h"

#include <stdlib.h>

int32_t fp_grid_headings(fp_grid grid) {
    return grid == FP_GRID_SQUARE ? 4 : 6;
}

fp_cell fp_grid_add(fp_grid grid, fp_cell cell, fp_offset offset) {
    return cell_plus(grid, cell, offset);
}

fp_offset fp_grid_between(fp_grid grid, fp_cell from, fp_cell to) {
    const fp_offset first = cell_axial(grid, from);
    const fp_offset second = cell_axial(grid, to);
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
