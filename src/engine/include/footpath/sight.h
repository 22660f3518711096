/* Line of sight and fields of view, exact on every grid.
 *
 * One cell sees another if the line between their centres, moved aside by a hair one way or the
 * other, stays on the map, enters no opaque cell but its ends, and crosses no edge that is opaque
 * both ways. So sight is mutual, a wall can be seen, and a line may graze a corner but cannot
 * squeeze between two. Heights and occupants hide nothing.
 *
 * These calls allocate nothing, and only read the map. */
#ifndef FOOTPATH_SIGHT_H
#define FOOTPATH_SIGHT_H

#include <footpath/map.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Which kinds stop sight. A unit's definition has one, for its queries with `sight`. Where a call
 * takes NULL for it, only FP_WALL does, as a cell or as an edge. */
typedef struct fp_opacity {
    bool cells[FP_KINDS];
    bool edges[FP_KINDS]; /* FP_NO_EDGE never does */
} fp_opacity;

/* Whether one cell sees another, in time proportional to their distance. A cell sees itself, unless
 * it is off the map. */
FP_API bool fp_line_of_sight(const fp_map *map, const fp_opacity *opacity, fp_cell from,
                             fp_cell to);

/* The cells that `from` sees within `radius` rings of it (see fp_grid_ring): itself first, then the
 * rest once each, in no useful order. Writes up to `capacity` of them, and returns how many there
 * are, which is at most (2 * radius + 1) squared. Its time is proportional to that count. There are
 * none from a cell off the map, or for a negative radius. */
FP_API size_t fp_field_of_view(const fp_map *map, const fp_opacity *opacity, fp_cell from,
                               int32_t radius, fp_cell *cells, size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
