/* Which poses arrive. Only goal.c reads a query's goals, range and arrival rule: to everything else
 * the goal is a set of poses, which it can list, test and bound. */
#ifndef ENGINE_SEARCH_GOAL_GOAL_H
#define ENGINE_SEARCH_GOAL_GOAL_H

#include "moves/poses.h"
#include "search/goal/region_tree.h"

#include <footpath/search.h>

typedef struct goal_set {
    region bounds; /* round the anchors that arrive; empty until fp_goal_enclose */
    const pose_graph *graph;
    fp_grid grid;
    fp_arrive arrive;
    int32_t range;
    int32_t first_heading, last_heading; /* that arrive; there may be none */
    size_t count;                        /* of goal cells; 0 for a flood that has no use for any */
    fp_cell cell;                        /* the goal if there is one, */
    region_tree cells;                   /* or else all of them */
} goal_set;

fp_error fp_goal_check(const fp_map *map, const fp_query *query);

/* A default query with the same start, goals and blocked cells. It ignores occupants. */
fp_query fp_goal_default_query(const fp_query *query);

/* The goal is zeroed, or has been used with this allocator. The graph must outlive it. False when
 * out of memory. */
bool fp_goal_init(goal_set *goal, const fp_allocator *allocator, const pose_graph *graph,
                  const fp_query *query);
void fp_goal_free(goal_set *goal, const fp_allocator *allocator);

/* Sets the bounds round the poses that arrive, or only round those that also fit. False if there
 * are none. Adds the region of each goal cell to `parts`, unless that is NULL. */
bool fp_goal_enclose(goal_set *goal, bool only_fitting, region_tree *parts);

/* Makes the poses that arrive those of least distance among all that fit. It is quicker if
 * `start` does. */
void fp_goal_settle_for_nearest(goal_set *goal, fp_pose start);

static inline fp_cell goal_cell(const goal_set *goal, size_t index) {
    if (goal->count == 1) {
        return goal->cell;
    }
    const cell_box *box = &goal->cells.nodes[index].own.box;
    return (fp_cell){box->left, box->top};
}

/* Goes through the arriving poses whose anchors are on the map, some perhaps more than once. Starts
 * zeroed, and needs the bounds. */
typedef struct goal_cursor {
    size_t next_goal, left;
    cell_box box;
} goal_cursor;

bool fp_goal_next(const goal_set *goal, goal_cursor *cursor, fp_pose *pose);

/* Takes a packed pose. */
bool fp_goal_arrives(const goal_set *goal, uint32_t packed);

/* The same within the bounds, which rule out nearly every pose without a call. */
FP_ALWAYS_INLINE bool arrives(const goal_set *goal, uint32_t pose) {
    return FP_UNLIKELY(box_holds(&goal->bounds.box, unpack_pose(pose).cell)) &&
           fp_goal_arrives(goal, pose);
}

/* fp_search_distance, or `limit` if that is less. */
int32_t fp_goal_distance(const goal_set *goal, fp_pose pose, int32_t limit);

#endif
