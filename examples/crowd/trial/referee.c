#include "trial/referee.h"

#include "game/orders.h"

/* In steps. A squad's camp fills about a third of a yard. */
enum { NEAR = 20 };

typedef struct holders {
    const walker *at[MAP_HEIGHT][MAP_WIDTH];
} holders;

positions positions_of(const game *play) {
    positions now;
    for (int i = 0; i < WALKER_COUNT; i++) {
        now.cells[i] = fp_occupant_pose(play->walkers[i].body).cell;
    }
    return now;
}

static int32_t steps_between(const game *play, fp_cell from, fp_cell to) {
    const fp_grid grid = fp_map_grid(play->ground.map);
    return fp_grid_ring(grid, fp_grid_between(grid, from, to));
}

static const char *hold(holders *held, const game *play, const walker *who, fp_pose pose) {
    fp_cell cells[MOST_UNIT_CELLS];
    const size_t count = fp_unit_cells(play->ground.units[who->size], pose, cells, MOST_UNIT_CELLS);
    for (size_t i = 0; i < count; i++) {
        if (fp_map_get(play->ground.map, cells[i]) == FP_WALL) {
            return "a unit is in a wall";
        }
        const walker **holder = &held->at[cells[i].y][cells[i].x];
        if (*holder != NULL && *holder != who) {
            return "two units overlap";
        }
        *holder = who;
    }
    return NULL;
}

const char *referee_find_fault(const game *play, const positions *before) {
    holders held = {0};
    const char *fault = play->budget > BUDGET ? "a frame overspent" : NULL;
    for (int i = 0; i < WALKER_COUNT && fault == NULL; i++) {
        const walker *who = &play->walkers[i];
        const fp_pose pose = fp_occupant_pose(who->body);
        fault = steps_between(play, before->cells[i], pose.cell) > 1 ? "a unit jumped"
                                                                     : hold(&held, play, who, pose);
        if (fault == NULL && who->frames_left > 0) {
            fault = hold(&held, play, who, who->next);
        }
    }
    return fault;
}

int referee_count_arrived(const game *play) {
    int count = 0;
    for (const walker *who = play->walkers; who < play->walkers + WALKER_COUNT; who++) {
        count += has_arrived(who) &&
                 steps_between(play, fp_occupant_pose(who->body).cell, who->sent->target) <= NEAR;
    }
    return count;
}
