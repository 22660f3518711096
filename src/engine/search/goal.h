/* Which poses arrive. To the search, the goal is a set of poses that it can list, test and bound,
 * whatever the query's goals, range, sight and rule of arrival. */
#ifndef ENGINE_SEARCH_GOAL_H
#define ENGINE_SEARCH_GOAL_H

#include "moves/marks.h"

/* A tree of hulls, each with a cost, tells which of them is the cheapest to get to.
 *
 * It is a k-d tree in an array. The middle node of a range is its root, with the nodes that lie to
 * one side of it before it and the others after. Each root also bounds its whole range, so a query
 * can skip a range that cannot beat the best so far, and visits about log n nodes. */
typedef struct tree_node {
    hull own, all;
    uint64_t cost, least_cost;
} tree_node;

typedef struct hull_tree {
    tree_node *nodes;
    size_t count, capacity;
} hull_tree;

/* Empties the tree and makes room for `count` hulls. False when out of memory. */
bool fp_tree_reset(hull_tree *tree, const fp_allocator *allocator, size_t count);
void fp_tree_free(hull_tree *tree, const fp_allocator *allocator);

static inline void tree_add(hull_tree *tree, const hull *area, uint64_t cost) {
    tree->nodes[tree->count++] = (tree_node){.own = *area, .cost = cost};
}

/* Arranges the nodes for tree_least. */
void fp_tree_build(hull_tree *tree);

/* The distance to a hull. If that is `limit` or more, it may return any value that is. */
typedef uint64_t measure_fn(const void *context, const hull *area, uint64_t limit);

typedef struct tree_range {
    uint32_t first, end;
    uint64_t bound;
} tree_range;

enum { TREE_STACK = 64 };

static inline uint32_t range_root(tree_range range) {
    return (range.first + range.end) / 2;
}

/* The least of `measure` plus cost over the nodes, or `limit` if that is less. `bound` must give no
 * more than `measure` does for any node inside the hull. */
FP_ALWAYS_INLINE uint64_t tree_least(const hull_tree *tree, measure_fn *bound, measure_fn *measure,
                                     const void *context, uint64_t limit) {
    tree_range stack[TREE_STACK];
    stack[0] = (tree_range){0, (uint32_t)tree->count, 0};
    for (size_t depth = tree->count > 0; depth > 0;) {
        const tree_range range = stack[--depth];
        if (range.bound >= limit) {
            continue;
        }
        const uint32_t root = range_root(range);
        const tree_node *node = &tree->nodes[root];
        const uint64_t value = node->cost + measure(context, &node->own, limit);
        limit = value < limit ? value : limit;
        tree_range halves[2] = {{range.first, root, UINT64_MAX}, {root + 1, range.end, UINT64_MAX}};
        for (size_t i = 0; i < 2; i++) {
            if (halves[i].first < halves[i].end) {
                const tree_node *half = &tree->nodes[range_root(halves[i])];
                halves[i].bound = half->least_cost + bound(context, &half->all, limit);
            }
        }
        const size_t nearer = halves[1].bound < halves[0].bound;
        stack[depth++] = halves[1 - nearer];
        stack[depth++] = halves[nearer];
    }
    return limit;
}

typedef struct goal_set {
    hull bounds; /* round the anchors that arrive; empty until fp_goal_enclose */
    const pose_graph *graph;
    fp_grid grid;
    fp_arrive arrive;
    int32_t range;
    bool sight;
    /* NULL, or the query's marks: a pose that may only be passed then counts as not fitting. */
    const cell_marks *marks;
    int32_t first_heading, last_heading; /* that arrive; there may be none */
    size_t count;                        /* of goal cells; 0 for a flood that has no use for any */
    fp_cell cell;                        /* the goal if there is one, */
    hull_tree cells;                     /* or else all of them */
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
 * are none. Adds the hull of each goal cell to `parts`, unless that is NULL. */
bool fp_goal_enclose(goal_set *goal, bool only_fitting, hull_tree *parts);

/* How far from the goals fp_goal_use_nearest may look. */
int32_t fp_goal_nearest_limit(const goal_set *goal, fp_pose start);

/* Replaces a blocked goal with the poses of least distance among all that fit. It is quicker if
 * `start` does. */
void fp_goal_use_nearest(goal_set *goal, fp_pose start);

/* No anchor that arrives is more steps than this, plus the range, from its goal cell. */
static inline int32_t goal_extent(const goal_set *goal) {
    return goal->arrive == FP_ARRIVE_COVER ? goal->graph->unit->extent : 0;
}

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
    return FP_UNLIKELY(box_holds(goal->bounds.box, unpack_pose(pose).cell)) &&
           fp_goal_arrives(goal, pose);
}

/* fp_search_distance, or `limit` if that is less. */
int32_t fp_goal_distance(const goal_set *goal, fp_pose pose, int32_t limit);

/* The straight line from the start to the goal, by which FP_TIES_STRAIGHT breaks ties. */
typedef struct guide_line {
    fp_grid grid;
    fp_cell start;
    fp_offset along;
    int32_t length; /* at least 1 */
} guide_line;

enum { DEVIATION_BITS = 18 };

/* Aims at the goal cell that is fewest steps away. */
guide_line fp_line_to_goal(const goal_set *goal, fp_cell start);

/* How far a cell lies from the line, in about eighths of a cell. */
uint32_t fp_line_deviation(const guide_line *line, fp_cell cell);

#endif
