/* Checks of the engine's answers against the brute force. `truth` is the world as the query sees
 * it, with walls for the occupants that count. */
#ifndef TESTS_CHECKS_H
#define TESTS_CHECKS_H

#include "worlds.h"

/* Searches. Each takes one that has ended. */

/* The path is legal, and its moves say what it does. Returns its last pose. */
fp_pose assert_legal_path(const world *place, const fp_search *search);

/* It has the brute force's status, which it returns, and its cost, and a legal path. */
fp_status assert_cheapest(const fp_search *search, const world *truth);

/* The same for a query that may have `nearest` or `max_cost`. */
fp_status assert_answer(const fp_search *search, const world *truth);

/* No closed pose costs more than it need. */
void assert_closed_at_cheapest(const fp_search *search, const world *truth);

/* A flood has closed just the poses within `max_cost`. Returns how many. */
size_t assert_flood(const fp_search *search, const world *truth);

/* Every slide is clear and costs no more than its steps, and no waypoint is spare. Terrain costs
 * must be close together. Returns how many slides replace several steps. */
int assert_waypoints(const world *place, fp_search *search);

/* Good to about one per cent. Infinite if the slide is not clear. */
double sampled_slide_cost(const world *place, fp_pose from, fp_pose to);

/* Flow fields. */

/* The status of a complete field. With `nearest`, a blocked goal in `truth` becomes the poses that
 * the field leads to. */
fp_status flow_status_of(world *truth);

/* Returns whether the pose has a path. */
bool assert_flow_at(const fp_flow *flow, world truth, fp_pose pose);

/* Steers from the start. Returns whether it had to leave the field's own move, and could. */
bool assert_steering(const fp_flow *flow, const live_world *live, const world *truth);

/* Occupants. */

/* The first occupant claims a pose. Returns whether only other occupants forbade the move. */
bool assert_claim(live_world *live, fp_pose to);

/* Returns how many of the poses are good. */
size_t assert_path_check(const live_world *live, const world *truth, const fp_pose *path,
                         size_t length);

/* Explanations. */

/* Every part of a full explanation is true. It tries each wall, so the map should be small, and one
 * of its sides at most 11 cells. */
void assert_explanation(const world *place, const fp_explanation *why);

/* The world on a map of its own, with these cells and then these edges cleared, but for the one at
 * the index `spared`. Destroy that map. */
world repaired_world(const world *place, fp_cell_list cells, fp_edge_list edges, size_t spared);

/* "NxN" on squares, "discN" on hexes. */
void name_size(const world *place, int size, char name[32]);

/* Plane geometry, in which neighbours are 1 apart. */

typedef struct point {
    double x, y;
} point;

point between(fp_grid grid, fp_cell from, fp_cell to);
double length_of(point way);

#endif
