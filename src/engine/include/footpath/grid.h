/* Cells, and the geometry of the five grids. */
#ifndef FOOTPATH_GRID_H
#define FOOTPATH_GRID_H

#include <footpath/export.h>
#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Hex layouts are named for the rows (r) or columns (q) that are shifted right or down. */
typedef enum fp_grid {
    FP_GRID_SQUARE,
    FP_GRID_HEX_ODD_R,
    FP_GRID_HEX_EVEN_R,
    FP_GRID_HEX_ODD_Q,
    FP_GRID_HEX_EVEN_Q
} fp_grid;

/* Column and row, from 0 at the top left. */
typedef struct fp_cell {
    int32_t x, y;
} fp_cell;

/* A displacement: [dx, dy] on squares, axial [dq, dr] on hexes, so it is the same on every row. */
typedef struct fp_offset {
    int32_t a, b;
} fp_offset;

/* An anchor cell, and how many times the shape is turned clockwise about it. */
typedef struct fp_pose {
    fp_cell cell;
    int32_t heading;
} fp_pose;

/* 4 on squares, 6 on hexes. */
FP_API int32_t fp_grid_headings(fp_grid grid);

/* These take any cell, on a map or off it. */
FP_API fp_cell fp_grid_add(fp_grid grid, fp_cell cell, fp_offset offset);
FP_API fp_offset fp_grid_between(fp_grid grid, fp_cell from, fp_cell to);

/* Turns an offset clockwise; negative turns go the other way. Turning [1, 0] by each heading
 * gives the neighbours that share an edge. */
FP_API fp_offset fp_grid_turn(fp_grid grid, fp_offset offset, int32_t turns);

/* Side k of a cell is the one that heading k faces. These give the cell beyond it, and the side by
 * which that cell faces back. */
FP_API fp_cell fp_grid_neighbour(fp_grid grid, fp_cell cell, int32_t side);
FP_API int32_t fp_grid_opposite(fp_grid grid, int32_t side);

/* Which ring an offset lies on: its Chebyshev length on squares, its steps on hexes. */
FP_API int32_t fp_grid_ring(fp_grid grid, fp_offset offset);

#ifdef __cplusplus
}
#endif

#endif
