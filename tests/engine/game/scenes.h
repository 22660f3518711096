/* What the tests of a running game share. */
#ifndef TESTS_GAME_SCENES_H
#define TESTS_GAME_SCENES_H

#include "live_world.h"

/* Mostly small, but some are wider or taller than two words of a bitmap. It has been shuffled. */
live_world random_scene(uint64_t *seed);

/* Writes random kinds over a cell, or now and then a block, and returns its top left cell. */
fp_cell edit_scene(const live_world *live, uint64_t *seed);

/* A cost limit that no path meets exactly. */
double random_limit(const live_world *live, uint64_t *seed);

/* assert_cheapest for a query that may have `nearest` or `max_cost`. */
fp_status assert_answer(const fp_search *search, const world *truth);

/* A pose that the unit may have, on the map and one move or so from another. */
fp_pose random_pose_near(const live_world *live, fp_pose pose, uint64_t *seed);

/* How often each kind of grid, unit and goal has been checked. */
typedef struct tally {
    int counts[32];
} tally;

void tally_add(tally *checked, const live_world *live);
void assert_every_kind(const tally *checked, int at_least);

fp_flow *new_flow(void);
fp_occupant *new_occupant(fp_map *map, const fp_unit *unit, fp_cell cell);

/* Scattered walls and mud, the same on every machine. */
void scatter(fp_map *map, uint64_t seed);

#endif
