/* Random worlds with points, zones of control, allies, danger and a game's rule, and a brute force
 * that plays them one round at a time. */
#ifndef TESTS_BATTLES_H
#define TESTS_BATTLES_H

#include "worlds.h"

enum { MOST_AREA = 750 };

/* It points into itself, so it cannot be copied. */
typedef struct battle {
    live_world live;
    fp_query query;

    /* What the query means, for each cell. `truth` has a map of its own, on which the occupants
     * that block are impassable. */
    world truth;
    bool halt[MOST_AREA], pass[MOST_AREA];
    double extra[MOST_AREA];

    /* How the query says it. */
    fp_cell halt_list[MOST_AREA], pass_list[MOST_AREA];
    fp_extra extra_list[2 * MOST_AREA];
    uint8_t halt_plane[MOST_AREA], pass_plane[MOST_AREA];
    float extra_plane[MOST_AREA];
} battle;

/* With `may_block`, occupants may be in the way, and not only be allies or have zones. */
battle *random_battle(uint64_t *seed, int32_t width, int32_t height, bool may_block);
void battle_destroy(battle *fight);

/* Brings `truth` up to date after an edit of the live map. */
void battle_refresh(battle *fight);

/* Each of these takes the battle's marks and rule, with any world of its size. */

bool brute_passes_only(const battle *fight, const world *place, fp_pose pose);

typedef struct brute_reach {
    double cost;   /* infinite if the unit cannot get there */
    int32_t round; /* from 1 */
} brute_reach;

/* For every pose, by brute_index, within the query's limits. The start fits. The caller frees it.
 */
brute_reach *brute_rounds(const battle *fight, const world *place);

fp_status brute_battle(const battle *fight, const world *place, double *cost);

/* What a path costs with these stops, or a negative number if it breaks a rule. */
double brute_replay(const battle *fight, const fp_pose *path, size_t length, const size_t *stops,
                    size_t stop_count);

#endif
