/* The colours of one tile's cells, and the same at a half, a quarter and so on. */
#ifndef VIEW_TILE_COLORS_H
#define VIEW_TILE_COLORS_H

#include "analysis/overlay.h"
#include "colors/theme.h"

/* A tile halves down to one colour. */
enum { CACHE_LEVELS = 5 };
_Static_assert(TILE_SIDE == 1 << (CACHE_LEVELS - 1), "the last level has a colour a tile");

/* A cell looks as its fp_node_state says, or swept. */
enum { LOOK_SWEPT = FP_NODE_CLOSED + 1, LOOK_COUNT };

/* All that a cell's colour depends on, but for the cells themselves. */
typedef struct color_source {
    const theme *colors;
    rgb palettes[LOOK_COUNT][FP_KINDS];
    const fp_map *map;
    const shading_def *shading;
    overlay_input input;
    double lowest, highest;
    const uint8_t *reachable; /* shown in place of a search that could not begin */
    uint64_t revision, survey_count;
    bool shows_search, shows_swept;
} color_source;

typedef struct tile_colors {
    rgb levels[CACHE_LEVELS][TILE_CELLS]; /* each level's rows lie end to end */
} tile_colors;

/* `marks` is NULL where the search has not been yet. Past the map's edge, the edge repeats. */
void tile_colors_make(tile_colors *made, const color_source *source, const mark_tile *marks,
                      fp_cell corner);

/* The colour of one cell under its mark, which then stands in for the tint of open or closed. */
rgb ground_color(const color_source *source, fp_cell cell);

#endif
