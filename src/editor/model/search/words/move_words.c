#include "search/words/move_words.h"

#include "base/cells.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* A step and a link may join the same two poses: the cost tells which it was. */
static fp_move arrival(const search_recording *recording, const past_node *past) {
    const fp_pose from = past->node.parent;
    const double paid = past->node.g - fp_search_node(recording->search, from).g;
    const size_t count = fp_unit_moves(recording->unit, from, NULL, 0);
    fp_move *moves = calloc(count + 1, sizeof *moves);
    fp_move found = {.kind = FP_MOVE_NONE, .cost = INFINITY};
    if (moves == NULL) {
        return found;
    }
    fp_unit_moves(recording->unit, from, moves, count);
    for (size_t i = 0; i < count; i++) {
        if (same_pose(moves[i].to, past->pose) &&
            fabs(moves[i].cost - paid) < fabs(found.cost - paid)) {
            found = moves[i];
        }
    }
    free(moves);
    return found;
}

short_text arrival_text(const search_recording *recording, const past_node *past) {
    short_text made = {""};
    if (past->mark.opened == 0 || past->node.state == FP_NODE_UNSEEN) {
        return made;
    }
    const fp_move move = arrival(recording, past);
    const char *side = move.kind == FP_MOVE_TURN_LEFT ? "left" : "right";
    switch (move.kind) {
    case FP_MOVE_LINK:
        return (short_text){" through a link"};
    case FP_MOVE_REVERSE:
        return (short_text){" in reverse"};
    case FP_MOVE_SIDEWAYS:
        return (short_text){" sideways"};
    case FP_MOVE_VEER:
        return (short_text){" by veering"};
    case FP_MOVE_TURN_LEFT:
    case FP_MOVE_TURN_RIGHT:
        if (move.run == 0) {
            snprintf(made.text, sizeof made.text, " by turning %s", side);
        } else {
            snprintf(made.text, sizeof made.text, " by %s %d and turning %s",
                     move.run < 0 ? "reversing" : "driving", abs(move.run), side);
        }
        return made;
    default:
        return made;
    }
}
