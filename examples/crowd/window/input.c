#include "window/input.h"

#include "game/orders.h"

enum { CLICK_PIXELS = 4 };

SDL_FRect dragged_box(const player *user) {
    const SDL_FPoint from = user->pressed;
    const SDL_FPoint to = user->pointer;
    return (SDL_FRect){SDL_min(from.x, to.x), SDL_min(from.y, to.y), SDL_fabsf(to.x - from.x),
                       SDL_fabsf(to.y - from.y)};
}

static void select_in_box(game *play, SDL_FRect box) {
    const fp_grid grid = fp_map_grid(play->ground.map);
    for (walker *who = play->walkers; who < play->walkers + WALKER_COUNT; who++) {
        const SDL_FPoint centre = centre_of(grid, fp_occupant_pose(who->body).cell);
        who->selected = SDL_PointInFRect(&centre, &box);
    }
}

/* Picks the walker at a cell, or else works the gate there, or else picks nobody. */
static void click(game *play, fp_cell cell) {
    const fp_occupant *body = fp_map_occupant_at(play->ground.map, cell, NULL);
    gate *clicked = world_gate_at(&play->ground, cell);
    if (body == NULL && clicked != NULL) {
        clicked->timer = 0;
        return;
    }
    for (walker *who = play->walkers; who < play->walkers + WALKER_COUNT; who++) {
        who->selected = who->body == body;
    }
}

static void handle_button(player *user, game *play, const SDL_MouseButtonEvent *event) {
    user->scripted = false;
    user->pointer = (SDL_FPoint){(float)event->x, (float)event->y};
    const fp_cell cell = cell_at(fp_map_grid(play->ground.map), user->pointer);
    const bool down = event->type == SDL_MOUSEBUTTONDOWN;
    if (event->button == SDL_BUTTON_RIGHT && down) {
        orders_give(play, cell);
    } else if (event->button == SDL_BUTTON_LEFT && down) {
        user->dragging = true;
        user->pressed = user->pointer;
    } else if (event->button == SDL_BUTTON_LEFT && user->dragging) {
        user->dragging = false;
        const SDL_FRect box = dragged_box(user);
        if (box.w < CLICK_PIXELS && box.h < CLICK_PIXELS) {
            click(play, cell);
        } else {
            select_in_box(play, box);
        }
    }
}

static void handle_key(player *user, game *play, SDL_Keycode key) {
    if (key >= SDLK_1 && key < SDLK_1 + SQUAD_COUNT) {
        user->scripted = false;
        select_squad(play, key - SDLK_1);
    }
    user->scripted ^= key == SDLK_d;
    user->wants_other_grid |= key == SDLK_h;
    user->wants_to_quit |= key == SDLK_ESCAPE;
}

void input_handle(player *user, game *play, const SDL_Event *event) {
    if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) {
        handle_button(user, play, &event->button);
    } else if (event->type == SDL_MOUSEMOTION) {
        user->pointer = (SDL_FPoint){(float)event->motion.x, (float)event->motion.y};
    } else if (event->type == SDL_KEYDOWN && !event->key.repeat) {
        handle_key(user, play, event->key.keysym.sym);
    }
    user->wants_to_quit |= event->type == SDL_QUIT;
}
