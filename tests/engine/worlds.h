/* Random worlds to ask the brute force about, and the same with a unit, occupants and edits. */
#ifndef TESTS_WORLDS_H
#define TESTS_WORLDS_H

#include "brute_force.h"
#include "fixtures.h"

typedef struct world_options {
    int32_t width, height; /* at most; 0 for a small map */
    bool terrain, turns, jumpable, links, facing, goals, blocked;
} world_options;

/* The start usually fits. Destroy the map when done. */
world random_world(uint64_t *seed, world_options options);
void world_set_shape(world *place, const char *name);

/* The world's definition and query, pointing at its lists. */
fp_unit_def world_def(const world *place);
fp_query world_query(const world *place);

/* Gives the unit random rules for heights and for the kinds of edge that edit_edges writes. Without
 * `tolls`, each is shut or free. */
void choose_edge_rules(world *place, uint64_t *seed, bool tolls);

enum { EDIT_FENCES = 1, EDIT_ONE_WAY = 2, EDIT_HEIGHTS = 4 };

/* Changes an edge or a height, or now and then a block of them, as the flags allow. */
void edit_edges(const world *place, uint64_t *seed, int flags);

fp_unit *world_unit(const world *place);

enum { MOST_OCCUPANTS = 5, LONGEST_PATH = 8192 };

/* A world with its unit and some occupants. */
typedef struct live_world {
    world place;
    fp_unit *unit, *other_unit;
    fp_occupant *occupants[MOST_OCCUPANTS]; /* the first is of `unit` */
    fp_pose held[MOST_OCCUPANTS][2];
    size_t occupant_count;
} live_world;

/* Gives a world its unit, and occupants unless `alone`. The others have a shape with this name. */
live_world live_world_of(const world *place, const char *others, bool alone, uint64_t *seed);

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

/* Mostly small, but some are wider or taller than two words of a bitmap. It has been shuffled. */
live_world random_scene(uint64_t *seed);

/* Writes random kinds or an own cost over a cell, or now and then a block, and returns its top left
 * cell. */
fp_cell edit_scene(const live_world *live, uint64_t *seed);

/* A cost limit that no path meets exactly. */
double random_limit(const live_world *live, uint64_t *seed);

/* A pose that the unit may have, on the map and one move or so from another. */
fp_pose random_pose_near(const live_world *live, fp_pose pose, uint64_t *seed);

/* How often each kind of grid, unit and goal has been checked. */
typedef struct tally {
    int counts[32];
} tally;

void tally_add(tally *checked, const live_world *live);

/* Applies scaled() to the number. */
void assert_every_kind(const tally *checked, int at_least);

#endif
