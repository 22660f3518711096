/* What a walker does in a frame. It holds both ends of a step until the step is over, and claims
 * each before it sets off, so no two ever share a cell. */
#ifndef CROWD_WALKING_H
#define CROWD_WALKING_H

#include "game/state.h"

void walker_update(game *play, walker *who);

#endif
