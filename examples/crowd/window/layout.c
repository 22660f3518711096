#include "window/layout.h"

/* Hexes are drawn a little tall, so that their rows are as far apart as those of squares. */
static fp_cell_size size_on(fp_grid grid) {
    return (fp_cell_size){CELL_PIXELS, grid == FP_GRID_SQUARE ? CELL_PIXELS : CELL_PIXELS / 0.75};
}

SDL_FPoint centre_of(fp_grid grid, fp_cell cell) {
    const fp_point centre = fp_cell_to_point(grid, size_on(grid), cell);
    return (SDL_FPoint){(float)centre.x, (float)centre.y};
}

fp_cell cell_at(fp_grid grid, SDL_FPoint point) {
    const fp_cell cell = fp_point_to_cell(grid, size_on(grid), (fp_point){point.x, point.y});
    return (fp_cell){SDL_clamp(cell.x, 0, MAP_WIDTH - 1), SDL_clamp(cell.y, 0, MAP_HEIGHT - 1)};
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
