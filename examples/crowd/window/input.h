/* What the mouse and the keys do. */
#ifndef CROWD_INPUT_H
#define CROWD_INPUT_H

#include "window/layout.h"

typedef struct player {
    bool scripted;     /* until a click, or the choice of a squad */
    bool was_scripted; /* in the frame before */
    bool dragging;
    SDL_FPoint pressed, pointer;
    bool wants_other_grid, wants_to_quit;
} player;

void input_handle(player *user, game *play, const SDL_Event *event);

/* From where the button went down to the pointer. */
SDL_FRect dragged_box(const player *user);

#endif
