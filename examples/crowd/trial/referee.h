/* Checks a game from its cells, without asking the engine who stands where. */
#ifndef CROWD_REFEREE_H
#define CROWD_REFEREE_H

#include "game/state.h"

typedef struct positions {
    fp_cell cells[WALKER_COUNT];
} positions;

positions positions_of(const game *play);

/* The rule that the latest frame broke, or NULL. */
const char *referee_find_fault(const game *play, const positions *before);

/* Those who are in their camp, and truly near its target. */
int referee_count_arrived(const game *play);

#endif
