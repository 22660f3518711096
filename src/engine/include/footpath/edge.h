/* What lies between cells: fences, doors, ledges and changes of height.
 *
 * Side k of a cell is the one that heading k faces. A map holds a kind, one byte, for leaving each
 * cell by each side, and a height for each cell. Each unit's definition says what they mean to it.
 *
 * Neither takes memory until the first is set. So an edit here can fail with FP_ERROR_MEMORY, but
 * not once the map has held both an edge and a height, nor when it repeats or undoes an earlier
 * edit. Like an edit of cells, it brings every unit up to date in time proportional to the edit. */
#ifndef FOOTPATH_EDGE_H
#define FOOTPATH_EDGE_H

#include <footpath/unit.h>

#ifdef __cplusplus
extern "C" {
#endif

/* One way sets only the kind for leaving the cell. The way back stays as it was. */
typedef enum fp_ways { FP_BOTH_WAYS, FP_ONE_WAY } fp_ways;

/* The kind for leaving a cell by a side. FP_NO_EDGE if there is no such cell or side. */
FP_API uint8_t fp_map_edge(const fp_map *map, fp_cell cell, int32_t side);

/* The same for every cell, row after row. NULL until the map's first edge, or if there is no such
 * side; after that valid as long as the map is. */
FP_API const uint8_t *fp_map_edges(const fp_map *map, int32_t side);

/* How many sides of cells have this kind, in constant time. An edge that applies both ways counts
 * twice. 0 for FP_NO_EDGE. */
FP_API size_t fp_map_edge_count(const fp_map *map, uint8_t kind);

/* Whether any side is not FP_NO_EDGE now, in constant time. */
FP_API bool fp_map_has_edges(const fp_map *map);

/* A side on the map's border leads nowhere: setting it succeeds and leaves it FP_NO_EDGE. A side
 * that the grid lacks is FP_ERROR_HEADING. */
FP_API fp_error fp_map_set_edge(fp_map *map, fp_cell cell, int32_t side, uint8_t kind,
                                fp_ways ways);

/* Replaces one side of a block of cells with width * height kinds, row after row. */
FP_API fp_error fp_map_write_edges(fp_map *map, fp_cell top_left, int32_t width, int32_t height,
                                   int32_t side, const uint8_t *kinds, fp_ways ways);

/* 0 for a cell off the map. */
FP_API uint8_t fp_map_height_at(const fp_map *map, fp_cell cell);

/* Every cell's height, row after row. NULL until the map's first height above 0; after that valid
 * as long as the map is. */
FP_API const uint8_t *fp_map_heights(const fp_map *map);

/* Whether any height is above 0 now, in constant time. */
FP_API bool fp_map_has_heights(const fp_map *map);

FP_API fp_error fp_map_set_height_at(fp_map *map, fp_cell cell, uint8_t level);

/* Replaces the heights of a block of cells with width * height levels, row after row. */
FP_API fp_error fp_map_write_heights(fp_map *map, fp_cell top_left, int32_t width, int32_t height,
                                     const uint8_t *levels);

/* The first of these that applies. */
typedef enum fp_crossing_state {
    FP_CROSSING_SHUT,     /* by its kind */
    FP_CROSSING_TOO_HIGH, /* the rise is more than the unit's `climb` */
    FP_CROSSING_TOO_DEEP, /* the fall is more than its `drop` */
    FP_CROSSING_OPEN
} fp_crossing_state;

/* What leaving one cell by one side means to a unit. */
typedef struct fp_crossing {
    fp_crossing_state state;
    fp_cell cell;
    int32_t side;
    uint8_t kind;
    int32_t rise; /* negative downward */
    double cost;  /* what its kind and the climb add, if it is open */
} fp_crossing;

/* Takes any cell and side: one that does not lead to a cell of the map is open and adds nothing.
 * It needs only a definition, and does not look at the cells' terrain. */
FP_API fp_crossing fp_edge_crossing(const fp_map *map, const fp_unit_def *def, fp_cell cell,
                                    int32_t side);

/* What edges and heights do to a step to a neighbour, by every rule for the unit's footprint and
 * for diagonals. If they forbid it, this is a crossing that is not open. Otherwise it is the
 * dearest crossing, with all that they add to the step as its `cost`. Takes any pose and offset. */
FP_API fp_crossing fp_unit_step_crossing(const fp_unit *unit, fp_pose from, fp_offset step);

#ifdef __cplusplus
}
#endif

#endif
