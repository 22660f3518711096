/* The rules of movement written out again, slowly, with none of the engine's geometry. */
#ifndef TESTS_BRUTE_FORCE_H
#define TESTS_BRUTE_FORCE_H

#include <footpath/footpath.h>

enum { MOST_OFFSETS = 128, MOST_LINKS = 100, MOST_CELLS = 40 };

/* The lists are kept apart from `def` and `query`, so that a world can be copied. */
typedef struct world {
    fp_map *map;
    fp_unit_def def;
    fp_offset offsets[MOST_OFFSETS];
    size_t offset_count;
    fp_link links[MOST_LINKS];
    size_t link_count;
    fp_query query;
    fp_cell goals[MOST_CELLS], blocked[MOST_CELLS];
} world;

/* The highest terrain cost under a pose; 0 if it does not fit. */
double brute_terrain(const world *place, fp_pose pose);
int brute_distance(const world *place, fp_pose pose);
bool brute_fits(const world *place, fp_pose pose);
bool brute_arrives(const world *place, fp_pose pose);

/* For two cells of the map, by the unit's opacity. */
bool brute_sees(const world *place, fp_cell from, fp_cell to);

/* The neighbour that heading `side` faces. */
fp_cell brute_neighbour(const world *place, fp_cell cell, int side);

/* What leaving a cell by a side adds, for one cell. Infinite if that is shut. */
double brute_crossing(const world *place, fp_cell cell, int side);

/* What edges and heights add to a step, or infinity if they forbid it. For a diagonal, a way that
 * needs a pose which does not fit is not open. Also infinite if the cell is no neighbour. */
double brute_toll(const world *place, fp_pose from, fp_cell to);

/* Of the cheapest move between the poses, ignoring turn_run; negative if there is none. */
double brute_move_cost(const world *place, fp_pose from, fp_pose to);

/* 1 if the poses are one step forward apart, -1 if one in reverse, else 0. */
int brute_gear(const world *place, fp_pose from, fp_pose to);

/* What a path costs, or a negative number if it breaks a rule, that of turn_run included. */
double brute_path_cost(const world *place, const fp_pose *path, size_t length);

/* The cost from the start to every pose, by brute_index, or infinity. The caller frees it. */
double *brute_costs(const world *place);
size_t brute_index(const world *place, fp_pose pose);
size_t brute_pose_count(const world *place);
fp_pose brute_pose(const world *place, size_t index);

fp_status brute_solve(const world *place, double *cost);

#endif
