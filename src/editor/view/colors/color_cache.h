/* A pane's colour for every cell, and the same at a half, a quarter and so on. Only the tiles that
 * an edit or a step has changed are coloured again, so a frame's time depends on the window and the
 * change, not on the size of the map. */
#ifndef VIEW_COLOR_CACHE_H
#define VIEW_COLOR_CACHE_H

#include "colors/tile_colors.h"
#include "search/timeline.h"

typedef struct color_cache {
    cell_box box;
    int32_t tiles_across, tiles_down;
    rgb *levels[CACHE_LEVELS]; /* one allocation */
    uint8_t *flags;            /* for each tile */
    size_t stale_count, cursor;
    uint64_t level_revision;
    color_source source;
} color_cache;

/* Finds out which tiles have changed. False when out of memory. */
bool color_cache_follow(color_cache *cache, const editor *ed, size_t pane, search_moment moment,
                        layer_set layers, const theme *colors);

/* Colours changed tiles in the box until the clock passes `deadline`. */
void color_cache_refresh(color_cache *cache, cell_box wanted, double deadline);

/* Fills the clip with the map, a cell or less to a pixel, or as plain blocks if larger. */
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
