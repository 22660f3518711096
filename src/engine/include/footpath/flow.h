/* A flow field: one search backward from the goals, which gives every pose its next move and the
 * cost that remains. Any number of units of one kind can follow it. */
#ifndef FOOTPATH_FLOW_H
#define FOOTPATH_FLOW_H

#include <footpath/search.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct fp_flow fp_flow;

typedef struct fp_flow_node {
    bool reached; /* if not, the rest is zero: there is no path, or the field has yet to get here */
    double cost;  /* of the cheapest path to a goal */
    fp_move next; /* its first move; FP_MOVE_NONE if the pose arrives */
} fp_flow_node;

/* The query for a crowd's field: it avoids nobody, and survives edits. Heading 0. */
FP_API fp_query fp_default_flow_query(fp_cell goal);

/* A field is working memory, as a search is. `allocator` may be NULL for malloc. */
FP_API fp_error fp_flow_create(const fp_allocator *allocator, fp_flow **flow);
FP_API void fp_flow_destroy(fp_flow *flow);

/* Reads the query's goals, `nearest`, `blocked`, `avoid`, `max_cost` and `survives_edits`. The
 * start must be on the map but need not fit: it gives only the heading of a unit that does not
 * turn, and the centre of `avoid.within`. A pose that meets an avoided occupant is not reached.
 * The unit must outlive every read of the field. */
FP_API fp_error fp_flow_begin(fp_flow *flow, const fp_unit *unit, const fp_query *query);

/* Reaches up to `steps` more poses, cheapest first. A complete field is FP_STATUS_FOUND. If no pose
 * that arrives fits, it ends with FP_STATUS_GOAL_BLOCKED: empty, or with `nearest` complete and
 * leading to the poses of least distance that do fit. */
FP_API fp_status fp_flow_advance(fp_flow *flow, uint64_t steps);

/* As fp_search_spend. */
FP_API fp_status fp_flow_spend(fp_flow *flow, uint64_t *budget);

FP_API fp_status fp_flow_status(const fp_flow *flow);
FP_API uint64_t fp_flow_expanded(const fp_flow *flow);

/* The cost of the dearest pose reached so far. Every cheaper pose has been reached. */
FP_API double fp_flow_horizon(const fp_flow *flow);

/* Whether no edit has touched what the field has relied on so far, even if it is complete. A field
 * that is not current can still be read, and but for `next.cost` tells of the map as it was. It
 * cannot look back over more than FP_REMEMBERED_EDITS: advancing even a complete field catches it
 * up. */
FP_API bool fp_flow_is_current(const fp_flow *flow);

/* Takes any pose, at any moment. What is reached is final. */
FP_API fp_flow_node fp_flow_at(const fp_flow *flow, fp_pose pose);

/* The same for every cell of the map at one heading, row after row: the cost, which is infinite
 * where the field has not reached, and the pose that comes next, which is the pose itself if none
 * does. Either array may be NULL. The field must have begun. */
FP_API void fp_flow_read(const fp_flow *flow, int32_t heading, double *costs, fp_pose *next);

/* A move that the unit can make on the map as it is now, among its occupants: the field's own if
 * that is open, or else the best of those that lower the cost that remains. If there is none,
 * FP_MOVE_NONE to the pose itself. Takes any pose; `avoid` may be NULL for a zeroed one. */
FP_API fp_move fp_flow_steer(const fp_flow *flow, fp_pose pose, const fp_avoid *avoid);

/* The path from a pose, as fp_search_path gives one. */
FP_API size_t fp_flow_path(const fp_flow *flow, fp_pose pose, fp_pose *poses, size_t capacity);

/* The start of that path, in time proportional to `capacity`. Returns how many poses it wrote. */
FP_API size_t fp_flow_ahead(const fp_flow *flow, fp_pose pose, fp_pose *poses, size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
