#include "window/window.h"

#include "game/game.h"
#include "game/script.h"
#include "window/draw.h"

#include <stdio.h>

/* A machine that falls further behind than this plays more slowly. */
enum { MOST_FRAMES_A_PICTURE = 6 };

static fp_error play_frames(game *play, player *user, uint64_t frames) {
    fp_error error = FP_OK;
    for (uint64_t i = 0; i < frames && i < MOST_FRAMES_A_PICTURE && !error; i++) {
        if (user->scripted && (!user->was_scripted || script_round_is_over(play))) {
            script_give_orders(play);
        }
        user->was_scripted = user->scripted;
        error = game_update(play);
    }
    return error;
}

static uint64_t frame_now(void) {
    return SDL_GetTicks64() * FRAMES_A_SECOND / 1000;
}

/* Plays until the player quits or asks for the other grid. */
static fp_error play_game(SDL_Renderer *renderer, player *user, fp_grid grid, uint64_t seed) {
    game *play = game_create(grid, seed);
    fp_error error = play == NULL ? FP_ERROR_MEMORY : FP_OK;
    user->wants_other_grid = user->was_scripted = false;
    for (uint64_t shown = frame_now(); !error && !user->wants_to_quit && !user->wants_other_grid;) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            input_handle(user, play, &event);
        }
        const uint64_t now = frame_now();
        if (now == shown) {
            SDL_Delay(2);
            continue;
        }
        error = play_frames(play, user, now - shown);
        shown = now;
        draw_game(renderer, play, user);
        SDL_RenderPresent(renderer);
    }
    game_destroy(play);
    return error;
}

/* Returns why it could not, or NULL. */
static const char *open_window(SDL_Window **window, SDL_Renderer **renderer) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return SDL_GetError();
    }
    /* SDL falls back on these without a word. */
    const char *driver = SDL_GetCurrentVideoDriver();
    if (SDL_strcmp(driver, "offscreen") == 0 || SDL_strcmp(driver, "dummy") == 0) {
        return "there is no display; --trial and --bench need none";
    }
    if (SDL_CreateWindowAndRenderer(WINDOW_WIDTH, WINDOW_HEIGHT, SDL_WINDOW_RESIZABLE, window,
                                    renderer) != 0) {
        return SDL_GetError();
    }
    SDL_SetWindowTitle(*window, "Crowd");
    SDL_RenderSetLogicalSize(*renderer, WINDOW_WIDTH, WINDOW_HEIGHT);
    return NULL;
}

bool run_window(fp_grid grid, uint64_t seed, bool scripted) {
    SDL_Window *window = NULL;
    SDL_Renderer *renderer = NULL;
    const char *fault = open_window(&window, &renderer);
    player user = {.scripted = scripted};
    while (fault == NULL && !user.wants_to_quit) {
        const fp_error error = play_game(renderer, &user, grid, seed);
        fault = error ? fp_error_text(error) : NULL;
        grid = grid == FP_GRID_SQUARE ? HEX_GRID : FP_GRID_SQUARE;
    }
    if (fault != NULL) {
        fprintf(stderr, "crowd: %s\n", fault);
    }
    draw_release();
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return fault == NULL;
}
