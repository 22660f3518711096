/* The largest square or disc that fits at each cell. */
#include "fit/unit.h"

#include <footpath/explain.h>

static int32_t size_at(const fp_map *map, const uint8_t *sizes, int32_t x, int32_t y) {
    const fp_cell cell = {x, y};
    return fp_map_contains(map, cell) ? sizes[map_index(map, cell)] : 0;
}

/* Finds the largest square that ends at each cell, then reads each anchor's size from the squares
 * that end below and to the right of it, which are not yet overwritten. */
static void measure_squares(const fp_map *map, uint8_t *sizes) {
    for (int32_t y = 0; y < map->height; y++) {
        for (int32_t x = 0; x < map->width; x++) {
            uint8_t *size = &sizes[map_index(map, (fp_cell){x, y})];
            const int32_t inner =
                lesser(lesser(size_at(map, sizes, x - 1, y), size_at(map, sizes, x, y - 1)),
                       size_at(map, sizes, x - 1, y - 1));
            *size = (uint8_t)lesser(*size, inner + 1);
        }
    }
    for (int32_t y = 0; y < map->height; y++) {
        int32_t size = 0;
        for (int32_t x = 0; x < map->width; x++) {
            /* One step takes at most two off the size. */
            size = greater(size - 2, 0);
            while (size_at(map, sizes, x + (size + 1) / 2, y + (size + 1) / 2) > size) {
                size++;
            }
            sizes[map_index(map, (fp_cell){x, y})] = (uint8_t)size;
        }
    }
}

/* One of the two passes that give each hex its distance to the nearest blocked one. The lines of
 * the pass are those that the layout shifts, so three neighbours of each hex come before it. */
static void sweep_hexes(const fp_map *map, uint8_t *sizes, int32_t sign) {
    const bool columns = shifts_columns(map->grid);
    const int32_t lines = columns ? map->width : map->height;
    const int32_t length = columns ? map->height : map->width;
    const fp_offset before[3] = {
        {-sign, 0}, {0, -sign}, {columns ? -sign : sign, columns ? sign : -sign}};
    for (int32_t i = 0; i < lines; i++) {
        for (int32_t j = 0; j < length; j++) {
            const int32_t line = sign > 0 ? i : lines - 1 - i;
            const int32_t place = sign > 0 ? j : length - 1 - j;
            const fp_cell cell = columns ? (fp_cell){line, place} : (fp_cell){place, line};
            uint8_t *size = &sizes[map_index(map, cell)];
            for (size_t side = 0; side < 3 && *size > 1; side++) {
                const fp_cell near = fp_grid_add(map->grid, cell, before[side]);
                *size = (uint8_t)lesser(*size, size_at(map, sizes, near.x, near.y) + 1);
            }
        }
    }
}

fp_error fp_clearance(const fp_unit *unit, uint8_t *sizes) {
    const fp_map *map = unit->map;
    const uint8_t most = map->grid == FP_GRID_SQUARE ? FP_SHAPE_SIDE : FP_MAX_OFFSET + 1;
    for (size_t i = 0; i < map_area(map); i++) {
        sizes[i] = unit->def.costs[map->cells[i]] == FP_IMPASSABLE ? 0 : most;
    }
    if (map->grid == FP_GRID_SQUARE) {
        measure_squares(map, sizes);
    } else {
        sweep_hexes(map, sizes, 1);
        sweep_hexes(map, sizes, -1);
    }
    return FP_OK;
}
