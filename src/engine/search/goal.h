/* Which poses arrive. Only goal.c reads a query's goal and arrival rule: to everything else the
 * goal is a set of poses, which it can list, test and bound. */
#ifndef ENGINE_SEARCH_GOAL_H
#define ENGINE_SEARCH_GOAL_H

#include "moves/poses.h"

#include <footpath/search.h>

/* What encloses the anchors that arrive. */
typedef struct goal_bounds {
    cell_box box;            /* in columns and rows */
    int32_t low[3], high[3]; /* along the three axes of a hex grid */
} goal_bounds;

typedef struct goal_set {
    goal_bounds bounds; /* empty until fp_goal_enclose */
    const pose_graph *graph;
    fp_grid grid;
    fp_cell cell;
    fp_arrive arrive;
} goal_set;

fp_error fp_goal_check(const fp_map *map, const fp_query *query);

/* A default query from the same start to the same goal. */
fp_query fp_goal_default_query(const fp_query *query);

/* The graph must outlive the goal. */
void fp_goal_init(goal_set *goal, const pose_graph *graph, const fp_query *query);

/* Sets the bounds round the poses that arrive, or only round those that also fit. False if there
 * are none. */
bool fp_goal_enclose(goal_set *goal, bool only_fitting);

/* How many poses arrive, on the map or off it, and each of them. */
size_t fp_goal_pose_count(const goal_set *goal);
fp_pose fp_goal_pose(const goal_set *goal, size_t index);

/* Takes a packed pose. */
bool fp_goal_arrives(const goal_set *goal, uint32_t packed);

/* The same within the bounds, which rule out nearly every pose without a call. */
FP_ALWAYS_INLINE bool arrives(const goal_set *goal, uint32_t pose) {
    return FP_UNLIKELY(box_holds(&goal->bounds.box, unpack_pose(pose).cell)) &&
           fp_goal_arrives(goal, pose);
}

/* The straight line to the goal, in steps, from the anchor or under `cover` from the unit's nearest
 * cell. If that is over `bound`, any value that is. `radius` is fp_goal_radius. */
double fp_goal_distance(const goal_set *goal, fp_pose pose, double radius, double bound);

/* No cell of the unit is farther than this from its anchor. */
double fp_goal_radius(const goal_set *goal);

/* A row of the map near which the poses of least distance are likely to lie. */
int32_t fp_goal_row(const goal_set *goal);

#endif
