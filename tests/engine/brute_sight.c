/* Sight by plane geometry: the line is really moved aside, and tested against every side near it.
 */
#include "brute_force.h"

#include <math.h>

typedef struct spot {
    double x, y;
} spot;

/* Neighbours are 1 apart. */
static spot centre_of(fp_grid grid, fp_cell cell) {
    const int shifted = grid == FP_GRID_HEX_ODD_R || grid == FP_GRID_HEX_ODD_Q;
    if (grid == FP_GRID_SQUARE) {
        return (spot){cell.x, cell.y};
    }
    return grid == FP_GRID_HEX_ODD_R || grid == FP_GRID_HEX_EVEN_R
               ? (spot){cell.x + ((cell.y & 1) == shifted) / 2.0, cell.y * sqrt(0.75)}
               : (spot){cell.x * sqrt(0.75), cell.y + ((cell.x & 1) == shifted) / 2.0};
}

static bool is_left(spot from, spot to, spot point) {
    return (to.x - from.x) * (point.y - from.y) < (to.y - from.y) * (point.x - from.x);
}

static bool crosses_side(fp_grid grid, spot from, spot to, fp_cell cell, fp_cell beyond) {
    const spot a = centre_of(grid, cell);
    const spot b = centre_of(grid, beyond);
    const double half = grid == FP_GRID_SQUARE ? 0.5 : sqrt(1.0 / 12);
    const spot first = {(a.x + b.x) / 2 - half * (b.y - a.y), (a.y + b.y) / 2 + half * (b.x - a.x)};
    const spot second = {a.x + b.x - first.x, a.y + b.y - first.y};
    return is_left(from, to, first) != is_left(from, to, second) &&
           is_left(first, second, from) != is_left(first, second, to);
}

static bool hides(const world *place, fp_cell cell, fp_cell from, fp_cell to) {
    const bool is_end =
        (cell.x == from.x && cell.y == from.y) || (cell.x == to.x && cell.y == to.y);
    return !fp_map_contains(place->map, cell) ||
           (!is_end && place->def.opacity.cells[fp_map_get(place->map, cell)]);
}

static bool is_opaque_way(const world *place, fp_cell cell, int side) {
    const uint8_t kind = fp_map_edge(place->map, cell, side);
    return kind != FP_NO_EDGE && place->def.opacity.edges[kind];
}

static bool is_clear(const world *place, fp_cell from, fp_cell to, double hair) {
    const fp_grid grid = fp_map_grid(place->map);
    const int sides = fp_grid_headings(grid);
    const spot a = centre_of(grid, from);
    const spot b = centre_of(grid, to);
    const spot aside = {hair * (a.y - b.y), hair * (b.x - a.x)};
    const spot first = {a.x + aside.x, a.y + aside.y};
    const spot last = {b.x + aside.x, b.y + aside.y};
    for (int y = (int)fmin(from.y, to.y) - 1; y <= fmax(from.y, to.y) + 1; y++) {
        for (int x = (int)fmin(from.x, to.x) - 1; x <= fmax(from.x, to.x) + 1; x++) {
            const fp_cell cell = {x, y};
            const bool hidden = hides(place, cell, from, to);
            for (int side = 0; side < sides; side++) {
                if (!hidden && !is_opaque_way(place, cell, side)) {
                    continue;
                }
                const fp_cell beyond = brute_neighbour(place, cell, side);
                if ((hidden || is_opaque_way(place, beyond, (side + sides / 2) % sides)) &&
                    crosses_side(grid, first, last, cell, beyond)) {
                    return false;
                }
            }
        }
    }
    return true;
}

bool brute_sees(const world *place, fp_cell from, fp_cell to) {
    return is_clear(place, from, to, 1e-8) || is_clear(place, from, to, -1e-8);
}
