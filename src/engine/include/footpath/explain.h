/* Why a unit cannot get through, and what would let it. */
#ifndef FOOTPATH_EXPLAIN_H
#define FOOTPATH_EXPLAIN_H

#include <footpath/search.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Called now and then with the share of the work that is done. Return false to cancel. */
typedef bool fp_progress_fn(void *context, double share);

typedef struct fp_cell_list {
    fp_cell *cells;
    size_t count;
} fp_cell_list;

/* One side of a cell, as in edge.h. In an explanation, the unit cannot leave the cell by it. */
typedef struct fp_edge {
    fp_cell cell;
    int32_t side;
} fp_edge;

typedef struct fp_edge_list {
    fp_edge *edges;
    size_t count;
} fp_edge_list;

/* What stops a route. Each from FP_CAUSE_BLOCKED to FP_CAUSE_FACING is found by trying the change
 * that it names, in this order; the first that opens a path is the cause. `cause_pose` is then
 * where that path leaves the poses that the unit can reach now. */
typedef enum fp_cause {
    FP_CAUSE_NONE,
    FP_CAUSE_START_OFF_MAP,    /* the start hangs over the edge */
    FP_CAUSE_START_OBSTRUCTED, /* by `blockers` or `blocking_edges` */
    FP_CAUSE_GOAL_OFF_MAP,     /* every pose that arrives hangs over the edge */
    FP_CAUSE_GOAL_OBSTRUCTED,  /* likewise */

    /* These two are also the cause if the change only lets a blocked start or goal fit. So is the
     * second whenever a unit that does not turn starts with another heading, and
     * `cause_pose` is then the start. */
    FP_CAUSE_BLOCKED,      /* unblock the query's own cells: `culprits` are those in the way */
    FP_CAUSE_GOAL_HEADING, /* arrive at any heading: `cause_pose` is how it can */

    FP_CAUSE_ONE_WAY_LINK,    /* take links backward, beginning with `link` */
    FP_CAUSE_OTHERS_LINK,     /* take other units' links: likewise */
    FP_CAUSE_CORNERS,         /* cut corners as `corners` allows */
    FP_CAUSE_CANNOT_REVERSE,  /* reverse */
    FP_CAUSE_CANNOT_TURN,     /* turn */
    FP_CAUSE_NO_ROOM_TO_TURN, /* turn with no run, or clear what a turn sweeps */
    FP_CAUSE_FACING,          /* step any way */

    FP_CAUSE_TERRAIN, /* it would pass if it could cross `culprits`, none of which is FP_WALL */
    FP_CAUSE_TOO_BIG, /* it would pass as one cell */
    FP_CAUSE_NO_WAY,  /* none of the others */
    FP_CAUSE_EDGE,    /* `blocking_edges` stop it, and one cell would not pass either */

    /* It could arrive if it needed no line of sight. This is tried after FP_CAUSE_GOAL_HEADING. */
    FP_CAUSE_NO_SIGHT,

    /* The causes above are those of the route without its points and options for turn-based games.
     * If that has a path, these are taken away one after another until the route has one too. */
    FP_CAUSE_MOVE_RULE, /* the game's rule stops it, at or after the gap */
    FP_CAUSE_ON_ALLY, /* it could only arrive on cells to pass, as on `culprits` at `cause_pose` */
    FP_CAUSE_ALLIES,  /* it cannot get past `culprits`, which begin at the gap, in one round */
    FP_CAUSE_TOO_DEAR /* the gap costs `gap_cost`, which is more than a whole round's points */
} fp_cause;

/* The cause in English, in lower case and without a full stop. The string is static. */
FP_API const char *fp_cause_text(fp_cause cause);

/* For a route that has a path, only `status`, `largest` and `repairable` are filled in. */
typedef struct fp_explanation {
    fp_status status;

    /* The largest N for which shape NxN (discN on hexes), not turning, has a path; -1 if none. It
     * has no facing, and arrives at any heading. */
    int32_t largest;

    /* The impassable cells under a blocked start, or under the arriving pose that has fewest.
     * Empty when the border of the map or `blocking_edges` alone are to blame. */
    fp_cell_list blockers;

    /* Unless the start is blocked: a byte for each cell of the map, 1 where the anchor can get,
     * and the cheapest path to the reachable pose nearest the goal. */
    uint8_t *reachable;
    fp_pose *nearest_path;
    size_t nearest_length;

    /* Cells which, made floor, open a path together with `clear_edges`. None of either is spare. On
     * a map with no edges or heights there is only one if one is enough; a smaller set may exist
     * otherwise. `repairable` is false if nothing would do. The query's blocked cells stay
     * blocked, so they are among them only to open a line of sight.
     *
     * With sight or the options for turn-based games, they may be opaque or too dear rather than
     * impassable, and on a map of more than 32 by 32 cells one that is enough may be missed. */
    bool repairable;
    fp_cell_list clear;

    /* With FP_STATUS_NO_PATH and a repair: the first move of the repaired path that the unit
     * cannot make now. The headings differ if it is a turn. With sight or the options for
     * turn-based games it is the move that `cause` is about, which `clear` may go round. */
    bool has_gap;
    fp_pose gap_from, gap_to;

    fp_allocator allocator; /* the map's, for fp_explanation_free */

    fp_cause cause;
    /* As the cause says. Otherwise, for a unit that cannot cross floor and has FP_STATUS_NO_PATH,
     * cells which it would have to cross. */
    fp_cell_list culprits;
    fp_pose cause_pose;
    size_t link;        /* an index in the definition's `links` */
    fp_corners corners; /* the strictest rule that has a path */
    bool lacks_run;     /* with no room to turn: turning on the spot would open a path */

    /* The edges to open, in the order of the path. An edge is open once the unit can cross it both
     * ways: a change of height that is too great needs a ramp. */
    fp_edge_list clear_edges;
    /* Those that the pose of `blockers` stands across, or those of `clear_edges` that forbid the
     * gap. fp_edge_crossing tells why each is shut. */
    fp_edge_list blocking_edges;

    double gap_cost; /* for FP_CAUSE_TOO_DEAR */
} fp_explanation;

/* Reads the query's start, goals and blocked cells, and its options for turn-based games but for
 * `max_rounds`. Occupants count only as allies and for their zones of control. Changes neither the
 * unit nor its map. `report` may be NULL. Free the result with fp_explanation_free, before or after
 * the map. After an error it is all zeros, and freeing it does nothing. */
FP_API fp_error fp_explain(const fp_unit *unit, const fp_query *query, fp_progress_fn *report,
                           void *context, fp_explanation *explanation);
FP_API void fp_explanation_free(fp_explanation *explanation);

/* fp_explain without `reachable` and `nearest_path`, which take a flood of the map. On a large map
 * it also saves time by ways that may give other cells to clear, with the same promises. */
FP_API fp_error fp_explain_briefly(const fp_unit *unit, const fp_query *query,
                                   fp_progress_fn *report, void *context,
                                   fp_explanation *explanation);

/* Writes a byte for each cell of the map: 0 where the unit cannot stand at all, else the largest
 * N for which NxN fits with its anchor there, or on hexes 1 + the largest N of discN. */
FP_API fp_error fp_clearance(const fp_unit *unit, uint8_t *sizes);

#ifdef __cplusplus
}
#endif

#endif
