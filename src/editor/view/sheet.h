/* A pane's colour for every cell, and the same at a half, a quarter and so on. Only the tiles that
 * an edit or a step has changed are coloured again, so a frame costs what the window is large and
 * what has changed, whatever the map. */
#ifndef VIEW_SHEET_H
#define VIEW_SHEET_H

#include "editor.h"
#include "theme.h"

/* A tile halves down to one colour. */
enum { SHEET_LEVELS = 5 };
_Static_assert(TILE_SIDE == 1 << (SHEET_LEVELS - 1), "the last level has a colour a tile");

/* A cell looks as its fp_node_state says, or swept. */
enum { LOOK_SWEPT = FP_NODE_CLOSED + 1, LOOK_COUNT };

/* All that a cell's colour depends on, but for the cells themselves. */
typedef struct sheet_source {
    const theme *colors;
    rgb palettes[LOOK_COUNT][FP_KINDS];
    const fp_map *map;
    const overlay *shading;
    overlay_input input;
    double lowest, highest;
    const uint8_t *reachable; /* shown in place of a search that could not begin */
    uint64_t take, survey_count;
    bool ended;
} sheet_source;

typedef struct sheet {
    cell_box box;
    int32_t tiles_across, tiles_down;
    rgb *levels[SHEET_LEVELS]; /* one allocation */
    uint8_t *flags;            /* for each tile */
    size_t stale_count, cursor;
    sheet_source source;
} sheet;

/* Finds out which tiles have changed. False when out of memory. */
bool sheet_follow(sheet *colored, editor *ed, size_t pane, const theme *colors);

/* Colours changed tiles in the box until the clock passes `deadline`. */
void sheet_refresh(sheet *colored, cell_box wanted, double deadline);

/* Fills the clip with the map, a cell or less to a pixel, or as plain blocks if larger. */
void sheet_draw(const sheet *colored, const surface *target, const projection *lens, rgb backdrop);
void sheet_free(sheet *colored);

static inline size_t sheet_pitch(const sheet *colored, int level) {
    return (size_t)colored->tiles_across * TILE_SIDE >> level;
}

static inline rgb sheet_color(const sheet *colored, fp_cell cell) {
    return colored->levels[0][(size_t)cell.y * sheet_pitch(colored, 0) + (size_t)cell.x];
}

#endif
