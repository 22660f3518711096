/* Who gives way to whom. Searching cannot undo a jam, since in a full gateway nobody has a path.
 *
 * Walkers are ranked: the earlier order first, and within it the nearer to the target. Each marks
 * the ground that it is about to cross with its rank. Those of a later rank keep off that ground.
 * One who is already on it steps aside, and borrows the rank to make others step aside in turn. */
#ifndef CROWD_TRAFFIC_H
#define CROWD_TRAFFIC_H

#include "game/state.h"

/* Marks the next few steps of the walker's field. */
void traffic_mark_path(game *play, const walker *who);

/* Whether a pose that fits is on ground marked by someone who goes first. */
bool traffic_forbids(const game *play, const walker *who, fp_pose pose);

/* Whether nobody has wanted to cross a cell for a while. */
bool traffic_is_calm(const game *play, fp_cell cell);

/* Where a walker that stands on forbidden ground should step; where it is, if it is hemmed in. */
fp_pose traffic_give_way(game *play, const walker *who);

#endif
