/* A random world with a unit, occupants and edits, and the brute force's view of it. */
#ifndef TESTS_LIVE_WORLD_H
#define TESTS_LIVE_WORLD_H

#include "world_unit.h"

enum { MOST_OCCUPANTS = 5, LONGEST_PATH = 8192 };

typedef struct live_world {
    world place;
    fp_unit *unit, *other_unit;
    fp_occupant *occupants[MOST_OCCUPANTS]; /* the first is of `unit` */
    fp_pose held[MOST_OCCUPANTS][2];
    size_t occupant_count;
} live_world;

/* One in four can be searched by jumps, and its query says so. `side` is the longest. */
live_world random_live_world(uint64_t *seed, int32_t side);
live_world random_live_world_within(uint64_t *seed, int32_t width, int32_t height);
void live_world_destroy(live_world *live);

fp_pose random_pose(const live_world *live, uint64_t *seed);

/* Moves the start and the goal, and the occupants, and chooses which of them count. */
void shuffle_world(live_world *live, uint64_t *seed);
void move_occupants(live_world *live, uint64_t *seed);

/* Makes a random cell a wall, or if not `closes` any kind that the query's algorithm allows. */
fp_cell random_edit(const live_world *live, uint64_t *seed, bool closes);

/* The world on a map of its own, with walls for the occupants that count. Destroy that map. */
world world_with_occupants(const live_world *live);

/* Fails unless the ended search has the brute force's status and cost, and a legal path. */
fp_status assert_cheapest(const fp_search *search, const world *truth);

#endif
