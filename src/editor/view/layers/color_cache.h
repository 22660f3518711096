/* A pane's colour for every cell, and the same at a half, a quarter and so on. Only the tiles of
 * 16 by 16 cells that an edit or a step has changed are coloured again, so a frame's time
 * depends on the window and the change, not on the size of the map. */
#ifndef VIEW_COLOR_CACHE_H
#define VIEW_COLOR_CACHE_H

#include "search/shadings.h"
#include "theme.h"
#include "update/update.h"

/* Each level has half the side of the one before, down to one colour for a tile. */
enum { CACHE_LEVELS = 5 };
_Static_assert(TILE_SIDE == 1 << (CACHE_LEVELS - 1), "the last level has a colour a tile");

/* The first of the coarse levels, which alone show when a cell is under half a pixel. */
enum { COARSE_LEVEL = 2 };

/* A cell's look is its fp_node_state, or that in the backward half of a bidirectional search,
 * or LOOK_SWEPT if the unit passes over it. */
enum { LOOK_BACK_OPEN = FP_NODE_CLOSED + 1, LOOK_BACK_CLOSED, LOOK_SWEPT, LOOK_COUNT };

typedef struct edge_inks {
    rgb kinds[FP_KINDS];
    rgb cliff;
} edge_inks;

rgb edge_kind_color(const theme *colors, const fp_level *level, uint8_t kind);
edge_inks edge_inks_of(const theme *colors, const fp_level *level, bool on_art);

/* A cell's colour, tinted by its height. */
rgb raised_color(rgb color, uint8_t height);

/* Everything that a cell's colour depends on, apart from the map's cells. */
typedef struct color_source {
    const theme *colors;
    rgb palettes[LOOK_COUNT][FP_KINDS];
    const fp_map *map;
    const shading_def *shading;
    shading_input input;
    double lowest, highest;
    const uint8_t *reachable; /* shown in place of a search that could not begin */
    uint64_t revision, survey_count;
    bool shows_search, shows_swept;
    bool shows_edges, leaves_edges;
    edge_inks inks;
    rgb height_tints[FP_MAX_HEIGHT + 1];
    fp_unit_def climber; /* the unit whose cliffs are shown, without its links */
} color_source;

/* The colour of a cell that is large enough for a mark, and so has no tint for open or closed. */
rgb ground_color(const color_source *source, fp_cell cell);

typedef struct color_cache {
    cell_box box;
    int32_t tiles_across, tiles_down;
    rgb *levels[CACHE_LEVELS]; /* one allocation */
    /* From a colour of a coarse level to the same without the search. Those are kept so that a
     * search of millions of cells can be wiped off quickly. */
    size_t to_unsearched;
    uint8_t *flags;             /* for each tile */
    size_t stale_count, cursor; /* a tile is stale if any of its levels is */
    uint64_t level_revision;
    color_source source;
    /* Set by the caller when it strokes the edges. Otherwise they tint the cells beside them, as
     * they always do at the coarser levels. */
    bool leaves_edges;
} color_cache;

/* Finds out which tiles have changed, and colours those just edited. False when out of memory. */
bool color_cache_follow(color_cache *cache, const editor *ed, size_t pane, search_moment moment,
                        layer_set layers, const theme *colors);

/* Colours changed tiles in the box until the clock passes `deadline`. With `coarse_only`, the finer
 * levels of some may stay stale. */
void color_cache_refresh(color_cache *cache, cell_box wanted, bool coarse_only, double deadline);

/* Fills the clip with the cached colours, without grid lines or hex shapes. For small cells. */
void color_cache_draw(const color_cache *cache, const surface *target,
                      const grid_projection *projection, rgb backdrop);
void color_cache_free(color_cache *cache);

static inline size_t color_cache_pitch(const color_cache *cache, int level) {
    return (size_t)cache->tiles_across * TILE_SIDE >> level;
}

static inline rgb cached_color(const color_cache *cache, fp_cell cell) {
    return cache->levels[0][(size_t)cell.y * color_cache_pitch(cache, 0) + (size_t)cell.x];
}

#endif
