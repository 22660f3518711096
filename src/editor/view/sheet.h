/* A pane's colour for every cell, and the same at a half, a quarter and so on. Only the tiles that
 * an edit or a step has changed are coloured again, so a frame costs what the window is large and
 * what has changed, whatever the map. */
#ifndef VIEW_SHEET_H
#define VIEW_SHEET_H

#include "tile_colors.h"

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
