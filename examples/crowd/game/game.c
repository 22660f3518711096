#include "game/game.h"

#include "game/detours.h"
#include "game/orders.h"
#include "game/walking.h"

#include <stdlib.h>

/* Of every 25, two are large and five medium. The large come first, while there is room. */
static kind kind_of(int index) {
    const int place = index * 25 / WALKER_COUNT;
    return place < 2 ? LARGE : place < 7 ? MEDIUM : SMALL;
}

static fp_error add_walker(game *play, int index) {
    walker *who = &play->walkers[index];
    *who = (walker){.size = kind_of(index), .squad = index % SQUAD_COUNT, .resting = true};
    const fp_unit *unit = play->ground.units[who->size];
    fp_pose pose = {0};
    do {
        pose.cell = world_random_cell(&play->ground, world_corner_yard(who->squad), 3);
    } while (fp_path_check(unit, &pose, 1, NULL) == 0);
    const fp_error error = fp_occupant_create(play->ground.map, unit, pose, &who->body);
    if (!error) {
        fp_occupant_set_owner(who->body, who);
    }
    return error;
}

game *game_create(fp_grid grid, uint64_t seed) {
    game *play = calloc(1, sizeof *play);
    if (play == NULL) {
        return NULL;
    }
    play->budget = BUDGET;
    fp_error error = world_create(&play->ground, grid, seed);
    error = error ? error : fp_search_create(&play->search);
    for (int i = 0; i < WALKER_COUNT && !error; i++) {
        error = add_walker(play, i);
    }
    if (error) {
        game_destroy(play);
        return NULL;
    }
    return play;
}

void game_destroy(game *play) {
    if (play == NULL) {
        return;
    }
    orders_destroy(play);
    fp_search_destroy(play->search);
    for (int i = 0; i < WALKER_COUNT; i++) {
        fp_occupant_destroy(play->walkers[i].body);
    }
    world_destroy(&play->ground);
    free(play);
}

fp_error game_update(game *play) {
    play->frame++;
    world_update(&play->ground);
    /* Detours may take half of the budget, and fields all that is left. */
    play->budget = BUDGET / 2;
    fp_error error = detours_update(play);
    play->budget += BUDGET / 2;
    error = error ? error : orders_update(play);
    for (int i = 0; i < WALKER_COUNT; i++) {
        walker_update(play, &play->walkers[i]);
    }
    return error;
}
