/* A map is a grid of terrain kinds, one byte a cell. Each unit says what a kind costs it. */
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

/* Copies the cells, edges and heights, not the units. The copy may read the cells as another grid,
 * and then has no edges. */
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

#ifdef __cplusplus
}
#endif

#endif
