/* The search for a query that uses_rounds. rounds.c runs it, and labels.c reads it.
 *
 * A label is one way to a pose: the round in which it gets there, and what it has spent of that
 * round. Where the unit may stop, the earliest label is the only one that matters, since it can
 * wait there for a new round. Where it may only pass, it cannot, so a later label with more points
 * left is kept too. A pose's record holds its newest label, and each label names the one before.
 *
 * Whether a move fits the points left is all or nothing, so costs here are not rounded to prices.
 * The goal, the estimate, the records and the check after edits are those of the other searches.
 *
 * On even squares, A* is so quick that labels would take several times as long. So a query there
 * that has nothing but points runs in the main loop, if prices give the same answer to every
 * question of what fits. Its g then counts whole rounds too, and is read back as a label. */
#ifndef ENGINE_SEARCH_ROUNDS_H
#define ENGINE_SEARCH_ROUNDS_H

#include "moves/marks.h"
#include "search/records.h"

#include <footpath/find.h>
#include <footpath/inspect.h>
#include <math.h>

typedef struct label {
    double to_beat;         /* a step that brings no less progress than this is not worth trying */
    double spent;           /* exactly `points` if none are left */
    uint32_t round;         /* from 0 */
    uint32_t pose;          /* packed */
    uint32_t parent, older; /* labels; 0 is none */
    move made;
    bool halts, pass_only, has_extra; /* under the pose */
    bool closed, dropped;             /* a dropped one was beaten while it was open */
} label;

/* Starts zeroed, and keeps its memory from one search to the next. */
typedef struct round_search {
    bool active; /* the latest query uses_rounds; if not, the rest means nothing */
    /* In the main loop, in ticks: the most that may be spent with a move still fitting or not
     * overspending, and what a round counts for. */
    uint32_t fitting_ticks, reach_ticks;
    label *labels;
    size_t count, capacity;
    cell_marks marks;

    double points; /* for a unit without any, more than any path costs */
    /* The rounding of a sum may miss the points by a little. From the first of these on, a sum
     * counts as all of them. Past the second, a move does not fit, or else overspends. */
    double nearly_all, fitting;
    double reach; /* the most by which one round can lower the estimate */
    double most_cost;
    uint32_t last_round;
    bool has_points, overspends, limited, estimates;
    bool plain_steps; /* the search is plain, and a step costs only its length, terrain and marks */
    double lengths[2]; /* of a straight step and a diagonal; times the terrain's cost, if uniform */

    double key_scale;       /* from costs to keys: see key_of */
    uint64_t lowest_bucket; /* the key of the ring's current bucket, shifted */

    uint32_t last, first_added; /* the label that was expanded last, and the first that it added */
    uint32_t depth;             /* for breadth-first, its moves from the start */
    bool again;                 /* its pose was closed already */
    uint32_t nearest;           /* the best end for a partial path */
} round_search;

/* The newest label of the pose with this index, or 0. A record holds it where its g would be,
 * which is stored inverted. */
FP_ALWAYS_INLINE uint32_t newest_label(const records *nodes, size_t at) {
    return nodes->low[at] >> RECORD_SHIFT;
}

FP_ALWAYS_INLINE void note_newest_label(records *nodes, size_t at, uint32_t index) {
    record_open(nodes, at, NARROW_LIMIT - index, 0, false);
}

static inline double label_cost(const round_search *rounds, const label *way) {
    return way->round * rounds->points + way->spent;
}

/* What the open list adds the estimate to. It is the cost, but for a unit that overspends, whose
 * rounds each count for their `reach`. Otherwise the estimate would be too high for it. */
static inline double label_progress(const round_search *rounds, const label *way) {
    const double parts[2] = {way->spent, rounds->reach};
    return way->round * rounds->reach + parts[way->spent == rounds->points];
}

/* The least cost of a path that makes this much progress. */
static inline double cost_of_progress(const round_search *rounds, double made) {
    if (rounds->reach == rounds->points) {
        return made;
    }
    const double whole = floor(made / rounds->reach);
    return whole * rounds->points + fmin(made - whole * rounds->reach, rounds->points);
}

/* The move that leads to a label other than the start's, and what it spent. */

static inline transition label_arrival(const pose_graph *graph, const label *way) {
    const fp_pose pose = unpack_pose(way->pose);
    return transition_at(graph, pose, pose_index(graph, pose), way->made, BACKWARD);
}

static inline double points_taken(const label *way, const label *parent) {
    return way->round == parent->round ? way->spent - parent->spent : way->spent;
}

/* In the main loop: g after a step of this price. It wastes the rest of a round that it does not
 * fit. */
FP_ALWAYS_INLINE uint64_t g_by_rounds(const round_search *rounds, uint64_t g, uint64_t price) {
    const uint64_t spent = g % rounds->reach_ticks;
    const uint64_t later = g - spent + rounds->reach_ticks + price * !rounds->overspends;
    return spent + price > rounds->fitting_ticks ? later : g + price;
}

/* rounds.c */

/* A cost within which the unit stays, were it to have no points; 0 if there is none. */
double fp_rounds_cost_bound(const fp_unit *unit, const fp_query *query);

/* Reads the query, once the search has its graph and prices. Its marks are for the anchors in
 * the window. These two are false when out of memory. */
bool fp_rounds_set_up(fp_search *search, cell_box window);
bool fp_rounds_start(fp_search *search);

/* As fp_expand. */
void fp_rounds_expand(fp_search *search, uint64_t steps);

/* The weighted estimate, as a cost. */
double fp_rounds_estimate(const fp_search *search, fp_pose pose);

/* labels.c */

/* The label that stands for a pose that has been seen: see fp_node. */
label fp_pose_label(const fp_search *search, fp_pose pose);

/* The label before one. The start is its own parent. */
label fp_parent_label(const fp_search *search, const label *way);
fp_node fp_label_node(const fp_search *search, const label *way);

/* fp_search_closed with each pose's node, into the arrays of a range as far as they have room. */
size_t fp_list_labels(const fp_search *search, const fp_range *range);

/* Fills in a step that has its pose, or in the main loop corrects the costs of its successors. */
void fp_rounds_last_step(fp_search *search, fp_step *step);

#endif
