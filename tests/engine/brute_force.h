/* The rules of movement written out again, slowly, with none of the engine's geometry. */
#ifndef TESTS_BRUTE_FORCE_H
#define TESTS_BRUTE_FORCE_H

#include <footpath/footpath.h>

enum { MOST_OFFSETS = 128, MOST_LINKS = 12 };

typedef struct world_link {
    fp_cell from, to;
    double cost;
} world_link;

typedef struct world {
    fp_map *map;
    fp_unit_def def;
    fp_offset offsets[MOST_OFFSETS];
    size_t offset_count;
    world_link links[MOST_LINKS];
    size_t link_count;
    fp_query query;
} world;

typedef struct world_options {
    int32_t width, height; /* at most; 0 for a small map */
    bool terrain, turns, jumpable, links;
} world_options;

/* The start usually fits. Destroy the map when done. */
world random_world(uint64_t *seed, world_options options);
void world_set_shape(world *place, const char *name);

bool brute_fits(const world *place, fp_pose pose);
bool brute_arrives(const world *place, fp_pose pose);

/* Of the cheapest move between the poses; negative if there is none. */
double brute_move_cost(const world *place, fp_pose from, fp_pose to);

/* The cost from the start to every pose, by brute_index, or infinity. The caller frees it. */
double *brute_costs(const world *place);
size_t brute_index(const world *place, fp_pose pose);
size_t brute_pose_count(const world *place);
fp_pose brute_pose(const world *place, size_t index);

fp_status brute_solve(const world *place, double *cost);

#endif
