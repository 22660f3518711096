/* Where cells lie in the window. */
#ifndef CROWD_LAYOUT_H
#define CROWD_LAYOUT_H

#include "game/state.h"

#include <SDL.h>

enum {
    CELL_PIXELS = 12,
    MAP_PIXELS_DOWN = MAP_HEIGHT * CELL_PIXELS,
    WINDOW_WIDTH = MAP_WIDTH * CELL_PIXELS + CELL_PIXELS / 2,
    WINDOW_HEIGHT = MAP_PIXELS_DOWN + 48
};

SDL_FPoint centre_of(fp_grid grid, fp_cell cell);

/* The cell of the map that is nearest to any point. */
fp_cell cell_at(fp_grid grid, SDL_FPoint point);

/* Writes a cell's corners about its centre, and returns how many it has. */
int cell_corners(fp_grid grid, SDL_FPoint corners[6]);

#endif
