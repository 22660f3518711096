#include "window/layout.h"

/* Hexes are drawn a little tall, so that their rows are as far apart as those of squares. */
SDL_FPoint centre_of(fp_grid grid, fp_cell cell) {
    const float shift = grid == FP_GRID_SQUARE ? 0.25F : 0.5F * (float)(cell.y & 1);
    return (SDL_FPoint){((float)cell.x + 0.5F + shift) * CELL_PIXELS,
                        ((float)cell.y + 0.5F) * CELL_PIXELS};
}

fp_cell cell_at(fp_grid grid, SDL_FPoint point) {
    const int32_t y = SDL_clamp((int32_t)(point.y / CELL_PIXELS), 0, MAP_HEIGHT - 1);
    const int32_t x =
        (int32_t)((point.x - centre_of(grid, (fp_cell){0, y}).x) / CELL_PIXELS + 0.5F);
    return (fp_cell){SDL_clamp(x, 0, MAP_WIDTH - 1), y};
}

int cell_corners(fp_grid grid, SDL_FPoint corners[6]) {
    const float half = CELL_PIXELS / 2.0F;
    const float third = CELL_PIXELS / 3.0F;
    const SDL_FPoint square[4] = {{-half, -half}, {half, -half}, {half, half}, {-half, half}};
    const SDL_FPoint hex[6] = {{0, -2 * third}, {half, -third}, {half, third},
                               {0, 2 * third},  {-half, third}, {-half, -third}};
    const int count = grid == FP_GRID_SQUARE ? 4 : 6;
    for (int i = 0; i < count; i++) {
        corners[i] = grid == FP_GRID_SQUARE ? square[i] : hex[i];
    }
    return count;
}
