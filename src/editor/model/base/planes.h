/* A map seen as planes of one byte a cell: its kinds, its heights, and the edge on each side. Undo,
 * copies and comparisons treat them all alike. */
#ifndef MODEL_PLANES_H
#define MODEL_PLANES_H

#include "base/cells.h"

enum { MAX_SIDES = 6 };

/* Plane PLANE_SIDES + k has the kind of edge for leaving each cell by side k. */
enum { PLANE_CELLS, PLANE_HEIGHTS, PLANE_SIDES, PLANE_COUNT = PLANE_SIDES + MAX_SIDES };

/* One side of a cell. */
typedef struct cell_side {
    fp_cell cell;
    int32_t side;
} cell_side;

/* The same edge, as a side of the cell beyond it. */
static inline cell_side other_side(fp_grid grid, cell_side edge) {
    return (cell_side){fp_grid_neighbour(grid, edge.cell, edge.side),
                       fp_grid_opposite(grid, edge.side)};
}

/* The neighbours on one side of a whole row, which repeat every two columns. */
typedef struct row_side {
    fp_cell of_first[2];
} row_side;

static inline row_side row_side_of(fp_grid grid, int32_t y, int32_t side) {
    return (row_side){{fp_grid_neighbour(grid, (fp_cell){0, y}, side),
                       fp_grid_neighbour(grid, (fp_cell){1, y}, side)}};
}

static inline fp_cell cell_beside(const row_side *row, int32_t x) {
    return (fp_cell){row->of_first[x & 1].x + (x & ~1), row->of_first[x & 1].y};
}

/* Whether both cells are on the map. */
static inline bool is_inner_edge(const fp_map *map, cell_side edge) {
    return fp_map_contains(map, edge.cell) &&
           fp_map_contains(map, other_side(fp_map_grid(map), edge).cell);
}

/* What a plane holds where nothing has been painted. */
static inline uint8_t plane_blank(int32_t plane) {
    return plane == PLANE_HEIGHTS ? 0 : plane == PLANE_CELLS ? FP_FLOOR : FP_NO_EDGE;
}

/* NULL for a plane that the map does not store, which is all blank. */
const uint8_t *plane_bytes(const fp_map *map, int32_t plane);

/* Writes part of a row, which must be on the map. False when out of memory. */
bool plane_write(fp_map *map, int32_t plane, fp_cell first, int32_t length, const uint8_t *bytes);

/* Copies a box of each plane that `from` stores, moved by `shift`. False when out of memory. */
bool planes_copy(const fp_map *from, cell_box box, fp_map *to, fp_cell shift);

bool same_maps(const fp_map *a, const fp_map *b);

/* About how much memory the map takes. */
size_t map_bytes(const fp_map *map);

/* How many edges have something on them, whichever way it applies. */
size_t count_edges(const fp_map *map);

/* Whether any edge differs between its two ways. This runs in every frame, so for a map of more
 * than 64 by 64 cells it is only whether there are edges. */
bool may_have_one_way_edges(const fp_map *map);

#endif
