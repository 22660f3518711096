/* The picture of a game. */
#ifndef CROWD_DRAW_H
#define CROWD_DRAW_H

#include "window/input.h"

void draw_game(SDL_Renderer *renderer, const game *play, const player *user);

/* Call it before the renderer is destroyed. */
void draw_release(void);

#endif
