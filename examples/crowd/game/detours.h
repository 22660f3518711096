/* Detours: a walker that is held up searches for a way round those who stand near it. */
#ifndef CROWD_DETOURS_H
#define CROWD_DETOURS_H

#include "game/state.h"

/* Searches for those who want one, in turn, until the budget is spent. */
fp_error detours_update(game *play);

#endif
