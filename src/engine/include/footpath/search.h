/* One incremental search for every grid, footprint and algorithm: begin, advance, read. */
#ifndef FOOTPATH_SEARCH_H
#define FOOTPATH_SEARCH_H

#include <footpath/unit.h>

#ifdef __cplusplus
extern "C" {
#endif

#define FP_ALL_STEPS UINT64_MAX
#define FP_MAX_WEIGHT 1000.0

/* Cover: any cell of the unit lies on the goal. Anchor: its anchor does. */
typedef enum fp_arrive { FP_ARRIVE_COVER, FP_ARRIVE_ANCHOR } fp_arrive;

/* Among equal f: the last added or improved, the first, or the lowest h. */
typedef enum fp_ties { FP_TIES_NEWEST, FP_TIES_OLDEST, FP_TIES_NEAREST } fp_ties;

typedef enum fp_algorithm {
    FP_ALGORITHM_ASTAR,    /* f = g + weight * h */
    FP_ALGORITHM_DIJKSTRA, /* f = g */
    FP_ALGORITHM_GREEDY,   /* f = h */
    FP_ALGORITHM_BFS,      /* f = moves made */
    FP_ALGORITHM_JPS       /* A* over jump points */
} fp_algorithm;

/* Exact is the distance on an empty map under the unit's rules, and never overestimates. */
typedef enum fp_heuristic {
    FP_HEURISTIC_EXACT,
    FP_HEURISTIC_MANHATTAN,
    FP_HEURISTIC_OCTILE,
    FP_HEURISTIC_EUCLIDEAN,
    FP_HEURISTIC_CHEBYSHEV,
    FP_HEURISTIC_ZERO
} fp_heuristic;

typedef enum fp_status {
    FP_STATUS_IDLE, /* not begun */
    FP_STATUS_SEARCHING,
    FP_STATUS_FOUND,
    FP_STATUS_NO_PATH,
    FP_STATUS_START_BLOCKED,
    FP_STATUS_GOAL_BLOCKED,
    FP_STATUS_MAP_CHANGED, /* edited during the search: begin again */
    FP_STATUS_OUT_OF_MEMORY
} fp_status;

typedef struct fp_query {
    fp_pose start; /* a unit that does not turn keeps this heading */
    fp_cell goal;
    fp_arrive arrive;
    fp_algorithm algorithm;
    fp_heuristic heuristic;
    double weight; /* 0 to FP_MAX_WEIGHT */
    fp_ties ties;
    /* Ignores the goal and algorithm, closes all that the unit can reach, cheapest first, and
     * ends with FP_STATUS_NO_PATH. */
    bool flood;
} fp_query;

typedef enum fp_node_state { FP_NODE_UNSEEN, FP_NODE_OPEN, FP_NODE_CLOSED } fp_node_state;

/* Costs are in the units of fp_rules. Of an unseen pose only `state` means anything. */
typedef struct fp_node {
    fp_node_state state;
    double g;
    double h;       /* with the weight applied */
    double f;       /* what the algorithm sorts by */
    fp_pose parent; /* the start is its own parent */
} fp_node;

typedef enum fp_outcome { FP_OUTCOME_OPENED, FP_OUTCOME_IMPROVED, FP_OUTCOME_SKIPPED } fp_outcome;

typedef struct fp_successor {
    fp_pose pose;
    fp_outcome outcome;
    double previous_g; /* what an improved pose cost before */
} fp_successor;

/* An expansion: the pose that was closed, and what became of each pose one move (or one jump)
 * from it, in the order in which they were added. */
typedef struct fp_step {
    fp_pose pose;
    const fp_successor *successors;
    size_t successor_count;
} fp_step;

typedef struct fp_search fp_search;

/* A* with the exact heuristic, weight 1, the newest tie first, arriving by cover, heading 0. */
FP_API fp_query fp_default_query(fp_cell start, fp_cell goal);

/* A search is working memory. Keep it: once it has grown to a map, queries allocate nothing. */
FP_API fp_error fp_search_create(fp_search **search);
FP_API void fp_search_destroy(fp_search *search);

/* fp_search_create with an allocator, or NULL for malloc. It may search a map that has another. */
FP_API fp_error fp_search_create_with(const fp_allocator *allocator, fp_search **search);

/* The unit must outlive every read of this search. After an error the search is idle. */
FP_API fp_error fp_search_begin(fp_search *search, const fp_unit *unit, const fp_query *query);

/* Expands up to `steps` poses. The result does not depend on how the steps are divided. */
FP_API fp_status fp_search_advance(fp_search *search, uint64_t steps);

FP_API fp_status fp_search_status(const fp_search *search);
FP_API uint64_t fp_search_expanded(const fp_search *search);

/* The cost of the path, or 0 unless one was found. */
FP_API double fp_search_cost(const fp_search *search);

/* Returns how many poses the path has, start and end included (0 unless one was found), and
 * writes the first `capacity` of them. */
FP_API size_t fp_search_path(const fp_search *search, fp_pose *poses, size_t capacity);

/* The same for the best way yet known to any open or closed pose. */
FP_API size_t fp_search_path_to(const fp_search *search, fp_pose pose, fp_pose *poses,
                                size_t capacity);

/* Takes any pose, at any moment. */
FP_API fp_node fp_search_node(const fp_search *search, fp_pose pose);

/* The h that the search gives, or would give, a pose at this cell of the map. */
FP_API double fp_search_estimate(const fp_search *search, fp_cell cell);

/* The latest expansion, valid until the next call that changes the search. Before the first, it
 * is the start with no successors. */
FP_API fp_step fp_search_last_step(fp_search *search);

#ifdef __cplusplus
}
#endif

#endif
