#include "trial/trial.h"

#include "game/game.h"
#include "game/script.h"
#include "trial/referee.h"

#include <SDL.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROUNDS = 2, MOST_FRAMES = ROUNDS * ROUND_FRAMES, REPLAYS = 3 };

static const char no_memory[] = "out of memory";

/* Returns what went wrong, or NULL. */
static const char *try_round(game *play) {
    script_give_orders(play);
    const char *fault = NULL;
    while (fault == NULL && !script_round_is_over(play)) {
        const positions before = positions_of(play);
        fault = game_update(play) ? no_memory : referee_find_fault(play, &before);
    }
    const int arrived = referee_count_arrived(play);
    printf("  %3d of %d arrived in %4.1f s", arrived, WALKER_COUNT,
           (double)(play->frame - play->round_began) / FRAMES_A_SECOND);
    return fault == NULL && 100 * arrived < 95 * WALKER_COUNT ? "too few arrived" : fault;
}

bool run_trial(fp_grid grid, uint64_t first_seed, uint64_t games) {
    bool passed = true;
    for (uint64_t seed = first_seed; seed < first_seed + games; seed++) {
        printf("seed %4" PRIu64 ":", seed);
        game *play = game_create(grid, seed);
        const char *fault = play == NULL ? no_memory : NULL;
        for (int round = 0; round < ROUNDS && fault == NULL; round++) {
            fault = try_round(play);
        }
        printf("  %s\n", fault == NULL ? "ok" : fault);
        passed &= fault == NULL;
        game_destroy(play);
    }
    return passed;
}

/* Keeps the least time of each frame, in ticks of SDL's counter. Returns how many frames the game
 * had, or 0 when out of memory. */
static size_t time_game(fp_grid grid, uint64_t seed, uint64_t times[MOST_FRAMES], bool first) {
    game *play = game_create(grid, seed);
    fp_error error = play == NULL ? FP_ERROR_MEMORY : FP_OK;
    size_t frames = 0;
    for (int round = 0; round < ROUNDS && !error; round++) {
        for (script_give_orders(play); !error && !script_round_is_over(play); frames++) {
            const uint64_t start = SDL_GetPerformanceCounter();
            error = game_update(play);
            const uint64_t time = SDL_GetPerformanceCounter() - start;
            times[frames] = first ? time : SDL_min(time, times[frames]);
        }
    }
    game_destroy(play);
    return error ? 0 : frames;
}

static int compare_times(const void *a, const void *b) {
    const uint64_t first = *(const uint64_t *)a;
    const uint64_t second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

/* A seed always plays the same, so replaying it tells a slow frame from an interrupted one. */
bool run_bench(fp_grid grid, uint64_t first_seed, uint64_t games) {
    uint64_t *times = calloc((size_t)games * MOST_FRAMES, sizeof *times);
    bool ran = times != NULL;
    size_t count = 0;
    for (uint64_t seed = first_seed; seed < first_seed + games && ran; seed++) {
        size_t frames = 0;
        for (int replay = 0; replay < REPLAYS && ran; replay++) {
            frames = time_game(grid, seed, times + count, replay == 0);
            ran = frames > 0;
        }
        count += frames;
    }
    if (ran) {
        qsort(times, count, sizeof *times, compare_times);
        const double tick = 1e6 / (double)SDL_GetPerformanceFrequency();
        const size_t median = count / 2;
        printf("%zu frames of %d units, with a budget of %d expansions\n", count, WALKER_COUNT,
               BUDGET);
        printf("pathfinding: median frame %.0f us, worst frame %.0f us\n",
               (double)times[median] * tick, (double)times[count - 1] * tick);
    } else {
        fprintf(stderr, "crowd: %s\n", no_memory);
    }
    free(times);
    return ran;
}
