/* A map is a grid of terrain kinds, one byte a cell. Each unit says what a kind costs it. Where
 * kinds are too few, each cell may also have a cost of its own. */
#ifndef FOOTPATH_MAP_H
#define FOOTPATH_MAP_H

#include <footpath/allocator.h>
#include <footpath/error.h>
#include <footpath/grid.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { FP_MAX_SIDE = 8192, FP_KINDS = 256, FP_FLOOR = '.', FP_WALL = '#' };

/* For edge.h. FP_WALL is also the usual kind for a wall between cells. */
enum { FP_NO_EDGE = '.', FP_MAX_HEIGHT = 255 };

typedef struct fp_map fp_map;

/* Makes a map that is all floor. Each side is 1 to FP_MAX_SIDE. */
FP_API fp_error fp_map_create(fp_grid grid, int32_t width, int32_t height, fp_map **map);

/* The same with an allocator, or NULL for malloc. The map's units, its copies and the explanations
 * of routes on it use that allocator too. Half an allocator is FP_ERROR_OPTION. */
FP_API fp_error fp_map_create_with(const fp_allocator *allocator, fp_grid grid, int32_t width,
                                   int32_t height, fp_map **map);

/* Copies the cells, their costs, edges and heights, not the units. The copy may read the cells as
 * another grid, and then has no edges. */
FP_API fp_error fp_map_copy(const fp_map *source, fp_grid grid, fp_map **map);

/* Destroy the map's units first. NULL is allowed, as in every destroy function. */
FP_API void fp_map_destroy(fp_map *map);

FP_API fp_grid fp_map_grid(const fp_map *map);
FP_API int32_t fp_map_width(const fp_map *map);
FP_API int32_t fp_map_height(const fp_map *map);
FP_API bool fp_map_contains(const fp_map *map, fp_cell cell);

/* FP_WALL for a cell off the map. */
FP_API uint8_t fp_map_get(const fp_map *map, fp_cell cell);

/* Every cell, row after row with no padding. Valid as long as the map is. */
FP_API const uint8_t *fp_map_cells(const fp_map *map);

/* How many cells are of this kind, in constant time. */
FP_API size_t fp_map_count(const fp_map *map, uint8_t kind);

/* Edits bring every unit on the map up to date, in time proportional to the edit and the
 * footprints, not the map. They allocate nothing and fail only with FP_ERROR_OFF_MAP. */
FP_API fp_error fp_map_set(fp_map *map, fp_cell cell, uint8_t kind);

/* Replaces a block of cells with width * height kinds, row after row. */
FP_API fp_error fp_map_write(fp_map *map, fp_cell top_left, int32_t width, int32_t height,
                             const uint8_t *kinds);

/* The same with one kind for the whole block. */
FP_API fp_error fp_map_fill(fp_map *map, fp_cell top_left, int32_t width, int32_t height,
                            uint8_t kind);

/* Replaces the own costs of a block of cells with width * height numbers, row after row. A cell
 * costs a unit exactly its own cost, which is 1 at first, times that of its kind.
 *
 * 0 and infinity make the cell FP_WALL, with an own cost of 1. Any other number up to FP_MAX_COST
 * is kept as it is, and makes a cell that was FP_WALL into FP_FLOOR. So an array of costs is a
 * whole map, and one with a single passable value is searched as fast as plain floor. Anything else
 * is FP_ERROR_CELL_COST, and then nothing is written. Writing a kind leaves the cell's own cost
 * alone.
 *
 * Own costs take no memory until the first that is not 1, so that call alone can fail with
 * FP_ERROR_MEMORY. From then on the map holds 8 more bytes a cell, and so does each unit for each
 * way that its footprint can lie. */
FP_API fp_error fp_map_write_costs(fp_map *map, fp_cell top_left, int32_t width, int32_t height,
                                   const double *costs);
FP_API fp_error fp_map_set_cost(fp_map *map, fp_cell cell, double cost);

/* A cell's own cost, whatever its kind; 1 for a cell off the map. */
FP_API double fp_map_cost(const fp_map *map, fp_cell cell);

/* The same for every cell, row after row. NULL until the map's first own cost that is not 1; after
 * that valid as long as the map is. */
FP_API const double *fp_map_costs(const fp_map *map);

#ifdef __cplusplus
}
#endif

#endif
