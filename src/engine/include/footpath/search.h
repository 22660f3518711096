/* One incremental search for every grid, footprint and algorithm: begin, advance, read. */
#ifndef FOOTPATH_SEARCH_H
#define FOOTPATH_SEARCH_H

#include <footpath/occupant.h>

#ifdef __cplusplus
extern "C" {
#endif

#define FP_ALL_STEPS UINT64_MAX
#define FP_MAX_WEIGHT 1000.0

enum { FP_MAX_RANGE = 2 * FP_MAX_SIDE, FP_MAX_GOALS = 1000000, FP_REMEMBERED_EDITS = 256 };

/* Cover: any cell of the unit lies on the goal. Anchor: its anchor does. */
typedef enum fp_arrive { FP_ARRIVE_COVER, FP_ARRIVE_ANCHOR } fp_arrive;

/* Among equal f: the last added or improved, the first, the lowest h, or the nearest to the
 * straight line from the start to the goal. */
typedef enum fp_ties { FP_TIES_NEWEST, FP_TIES_OLDEST, FP_TIES_NEAREST, FP_TIES_STRAIGHT } fp_ties;

typedef enum fp_algorithm {
    FP_ALGORITHM_ASTAR,    /* f = g + weight * h */
    FP_ALGORITHM_DIJKSTRA, /* f = g */
    FP_ALGORITHM_GREEDY,   /* f = h */
    FP_ALGORITHM_BFS,      /* f = moves made */
    FP_ALGORITHM_JPS,      /* A* over jump points */
    /* A* from the start and from the goal, in turn. It reads no landmarks. With the options for
     * turn-based games it is plain A*. */
    FP_ALGORITHM_BIDIRECTIONAL,
    /* Any-angle paths: fp_search_smooth gives the result. The path is the steps that keep nearest
     * to those slides, and the cost is theirs, which need not be the least. g, and so `max_cost`,
     * measures slides, and the exact heuristic is the straight line. Any edit ends the search. */
    FP_ALGORITHM_THETA,
    /* Whichever finds a cheapest path soonest for this unit, map and query. It never refuses, and
     * does not read `heuristic` or `weight`. */
    FP_ALGORITHM_FASTEST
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

typedef struct fp_preparation fp_preparation;

typedef struct fp_extra {
    fp_cell cell;
    double cost; /* 0 to FP_MAX_LENGTH */
} fp_extra;

/* A game's own rule for a step, turn or link that is otherwise legal. It returns what to add to the
 * move's cost, 0 to FP_MAX_LENGTH, or FP_SHUT to forbid the move. Any other value forbids it too.
 * It is called only while the search advances, perhaps more than once for a move, and must give the
 * same answer each time. It must not change the map or the search. */
typedef double fp_move_rule_fn(void *context, const fp_pose *from, const fp_move *move);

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
    /* For a caller that wants only the answer: the search may leave out steps that it can take in
     * another order for the same cost. That saves a quarter of A*'s time on plain squares. The path
     * may be another of the same cost, and fp_search_last_step does not list those steps. */
    bool prunes;

    /* If there are any, these replace `goal`, and the cheapest to arrive at wins. */
    const fp_cell *goals;
    size_t goal_count; /* at most FP_MAX_GOALS */
    int32_t range;     /* 0 to FP_MAX_RANGE: a pose arrives if fp_search_distance is at most this */
    int32_t goal_heading; /* the only one that arrives, with has_goal_heading */
    bool has_goal_heading;
    /* A pose arrives only if one of its cells (its anchor, under FP_ARRIVE_ANCHOR) is within
     * `range` of a goal and sees that goal, by the unit's `opacity`. Distances, and so `nearest`,
     * ignore it. */
    bool sight;

    /* If the search ends with FP_STATUS_NO_PATH or FP_STATUS_GOAL_BLOCKED, its path is a partial
     * one: to the cheapest of the reachable poses of least distance. A blocked goal is then
     * reported only after that search. */
    bool nearest;

    /* An edit gives FP_STATUS_MAP_CHANGED only if it touches what the search has relied on: the
     * start, a goal, or what lies within a move of a closed pose. So does an edit that brings the
     * map its first cell of some cost or makes the preparation stale, and more than
     * FP_REMEMBERED_EDITS of them between two advances. */
    bool survives_edits;

    int32_t max_rounds; /* with points: if above 0, no pose is opened that takes more rounds */
    /* If above 0, no pose that costs more is opened, so a flood takes time proportional to the
     * area that it reaches. */
    double max_cost;

    /* Cells that are impassable for this query alone. */
    const fp_cell *blocked;
    size_t blocked_count;

    /* One of this unit's, or NULL: see <footpath/preparation.h>. Its landmarks guide A* and jump
     * point search with the exact heuristic and weight 1. */
    const fp_preparation *preparation;

    /* The search sees occupants where they stand as it begins, and their moves never stop it. */
    fp_avoid avoid;

    /* The rest is for turn-based games, as are a unit's `points` and the teams of `avoid`. None of
     * it spoils a preparation. Jump point search and Theta* refuse a query that uses any of it. */

    /* Zones of control: a step or link to a pose that covers one spends all the points that are
     * left. Only for a unit with points. The start's own cells do not hold it. */
    const fp_cell *halt;
    size_t halt_count;
    /* Allies: a pose that covers one can neither end a round nor arrive, even the start. A partial
     * path ends on one only if there is no other end, and is then the start alone. */
    const fp_cell *pass;
    size_t pass_count;
    /* Danger: a step or link adds the highest under the new pose. */
    const fp_extra *extra;
    size_t extra_count;

    /* The same three as planes, with an item for each cell of the map, row by row; or NULL. They
     * count as well as the lists. They are not copied, so keep them as they are until the search
     * ends. An extra cost above FP_MAX_LENGTH counts as that, and a negative one or NaN as 0. One
     * such as 0.1f counts as the decimal that it stands for. */
    const uint8_t *halt_plane, *pass_plane; /* any value but 0 marks the cell */
    const float *extra_plane;

    fp_move_rule_fn *move_rule; /* or NULL */
    void *move_rule_context;

    /* For a unit with points: of the first round, before the path begins. Its cost includes this.
     */
    double spent;
} fp_query;

/* The poses of a path between which the unit can slide in straight lines. */
typedef struct fp_waypoints {
    const fp_pose *poses;
    size_t count;
    double length; /* of the slides, in cells from centre to centre; a link adds nothing */
} fp_waypoints;

typedef struct fp_search fp_search;

/* A* with the exact heuristic, weight 1, the newest tie first, arriving by cover, heading 0. */
FP_API fp_query fp_default_query(fp_cell start, fp_cell goal);

/* A search is working memory. Keep it: once it has grown to a map, queries allocate nothing. */
FP_API fp_error fp_search_create(fp_search **search);
FP_API void fp_search_destroy(fp_search *search);

/* fp_search_create with an allocator, or NULL for malloc. It may search a map that has another. */
FP_API fp_error fp_search_create_with(const fp_allocator *allocator, fp_search **search);

/* The unit must outlive every read of this search; the query and its lists need not. After an error
 * the search is idle. */
FP_API fp_error fp_search_begin(fp_search *search, const fp_unit *unit, const fp_query *query);

/* Expands up to `steps` poses. The result does not depend on how the steps are divided. */
FP_API fp_status fp_search_advance(fp_search *search, uint64_t steps);

/* The same with a budget that others share: it takes from it the steps that it has used. */
FP_API fp_status fp_search_spend(fp_search *search, uint64_t *budget);

FP_API fp_status fp_search_status(const fp_search *search);
FP_API uint64_t fp_search_expanded(const fp_search *search);

/* Whether the search has ended with a partial path, which only a query with `nearest` gets. */
FP_API bool fp_search_is_partial(const fp_search *search);

/* The cost of the path, found or partial; 0 if there is none. */
FP_API double fp_search_cost(const fp_search *search);

/* Returns how many poses the path has, start and end included (0 if there is none), and
 * writes the first `capacity` of them. */
FP_API size_t fp_search_path(const fp_search *search, fp_pose *poses, size_t capacity);

/* The same for the best way yet known to any open or closed pose. */
FP_API size_t fp_search_path_to(const fp_search *search, fp_pose pose, fp_pose *poses,
                                size_t capacity);

/* The stops of the path: the index in it of the pose at which each round but the last ends. Returns
 * how many there are, and writes the first `capacity`. A unit without points has none. */
FP_API size_t fp_search_stops(const fp_search *search, size_t *stops, size_t capacity);

/* The same for the path that fp_search_path_to gives. */
FP_API size_t fp_search_stops_to(const fp_search *search, fp_pose pose, size_t *stops,
                                 size_t capacity);

/* fp_search_path, with the move that leads to each pose. The first is FP_MOVE_NONE. The costs are
 * those of the map as it is now. With the options for turn-based games they are what each move
 * spent, so all that was left if it halts or overspends. */
FP_API size_t fp_search_moves(const fp_search *search, fp_move *moves, size_t capacity);

/* Smooths the path; call it before the map is edited. Turns and links stay, and a unit with facing
 * keeps every pose, as does a query with the options for turn-based games. The result is valid
 * until the next call that changes the search, and is empty if there is no path. Fails only with
 * FP_ERROR_MEMORY. */
FP_API fp_error fp_search_smooth(fp_search *search, fp_waypoints *waypoints);

#ifdef __cplusplus
}
#endif

#endif
