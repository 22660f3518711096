/* Crowd: 200 units of three sizes cross six yards, while gates open and close. */
#include "game/world.h"
#include "trial/trial.h"
#include "window/window.h"

#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "usage: crowd [--hex] [--seed N] [--demo | --trial GAMES | --bench GAMES]\n"
    "  --hex          hexes in place of squares\n"
    "  --seed N       which map to play, from 1\n"
    "  --demo         a script gives the orders, until you do\n"
    "  --trial GAMES  plays that many seeds with no display, and checks every frame\n"
    "  --bench GAMES  plays them with no display, and times every frame\n";

typedef enum mode { PLAY, DEMO, TRIAL, BENCH } mode;

typedef struct options {
    mode chosen;
    fp_grid grid;
    uint64_t seed, games;
} options;

static bool read_number(const char *text, uint64_t most, uint64_t *number) {
    if (text == NULL || text[strspn(text, "0123456789")] != '\0') {
        return false;
    }
    *number = strtoull(text, NULL, 10);
    return *number >= 1 && *number <= most;
}

/* Says what is wrong, if anything is. */
static bool read_options(char **words, options *given) {
    for (; *words != NULL; words++) {
        const char *name = *words;
        const bool is_seed = strcmp(name, "--seed") == 0;
        const bool is_trial = strcmp(name, "--trial") == 0;
        if (strcmp(name, "--hex") == 0) {
            given->grid = HEX_GRID;
        } else if (strcmp(name, "--demo") == 0) {
            given->chosen = DEMO;
        } else if (is_seed || is_trial || strcmp(name, "--bench") == 0) {
            const int most = is_seed ? 1000000000 : 1000;
            if (!read_number(*++words, (uint64_t)most, is_seed ? &given->seed : &given->games)) {
                fprintf(stderr, "crowd: %s takes a number from 1 to %d\n", name, most);
                return false;
            }
            given->chosen = is_seed ? given->chosen : is_trial ? TRIAL : BENCH;
        } else {
            fprintf(stderr, "crowd: unknown option %s\n%s", name, usage);
            return false;
        }
    }
    return true;
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "--help") == 0) {
        fputs(usage, stdout);
        return 0;
    }
    options given = {.grid = FP_GRID_SQUARE, .seed = 1};
    if (!read_options(argv + 1, &given)) {
        return 2;
    }
    switch (given.chosen) {
    case TRIAL:
        return run_trial(given.grid, given.seed, given.games) ? 0 : 1;
    case BENCH:
        return run_bench(given.grid, given.seed, given.games) ? 0 : 1;
    default:
        return run_window(given.grid, given.seed, given.chosen == DEMO) ? 0 : 1;
    }
}
