/* A player for the demonstration and the trial. It sends the squads across each other's ways. */
#ifndef CROWD_SCRIPT_H
#define CROWD_SCRIPT_H

#include "game/state.h"

enum { ROUND_FRAMES = 90 * FRAMES_A_SECOND };

/* Begins a round: sends each squad to the far corner of the map, or in the next round back. */
void script_give_orders(game *play);

/* Whether all have arrived, or ROUND_FRAMES have passed. */
bool script_round_is_over(const game *play);

#endif
