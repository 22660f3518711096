/* Whether a unit can make a move just now. It asks what a search would, but needs no copy of where
 * the unit fits: it looks for occupants only under the poses concerned. */
#ifndef ENGINE_GAME_PASSAGE_H
#define ENGINE_GAME_PASSAGE_H

#include "game/occupant.h"
#include "moves/moves.h"

typedef struct passage {
    pose_graph graph;
    const fp_occupant *self;
    cell_box avoided;
} passage;

/* The start fits. `avoid` may be NULL. */
void fp_passage_init(passage *way, const fp_unit *unit, fp_pose start, const fp_avoid *avoid);

/* From a pose that fits to any pose, by one step, turn or link, or by staying. */
bool fp_passage_is_open(const passage *way, fp_pose from, fp_pose to);

#endif
