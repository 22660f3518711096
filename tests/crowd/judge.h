/* A judge of units that move together, and a search of everything that a small group can do. Both
 * follow the rules as written, on top of the brute force, and use none of the engine's code. */
#ifndef TESTS_JUDGE_H
#define TESTS_JUDGE_H

#include "brute_force.h"

/* What one unit does in a tick. Without a link, equal poses are a wait. */
typedef struct tick_move {
    fp_pose from, to;
    bool by_link;
} tick_move;

/* Negative if the unit cannot make it. A wait costs `straight`. */
double judge_move_cost(const world *unit, tick_move made);

bool judge_collision(const world *first, tick_move first_move, const world *second,
                     tick_move second_move);

/* `moves` has a row of `count` for each tick. Returns the rule that the plan breaks, or NULL, and
 * then writes each unit's cost. */
const char *judge_plan(const world *units, size_t count, const tick_move *moves, size_t ticks,
                       double *costs);

enum { MOST_EXHAUSTED = 4 };

/* The cost of the group's cheapest plan, or infinity if it has none. Negative if that would take
 * more than about `effort` joint moves to find out. */
double exhaust_group(const world *units, size_t count, double effort);

/* Some units of random kinds on one small map, each with a start and a goal; they may be fewer than
 * `most`. Most starts fit and are apart. Destroy the first one's map when done. */
size_t random_group(uint64_t *seed, int32_t side, world *units, size_t most);

#endif
