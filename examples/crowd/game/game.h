/* Making a game, and playing one frame of it. */
#ifndef CROWD_GAME_H
#define CROWD_GAME_H

#include "game/state.h"

/* NULL when out of memory. */
game *game_create(fp_grid grid, uint64_t seed);
void game_destroy(game *play);

/* Fails only when out of memory. */
fp_error game_update(game *play);

#endif
