/* The search that fits one member into the calendar. It follows a guide, a path that is already
 * known, and leaves it only to get round something. So it needs no table of distances, and on a
 * clear way it does one step of work for each move. It runs in two forms.
 *
 * Untimed, it sees only berths. It goes round them, or at a price through those whose members will
 * make way, and its result is the next guide.
 *
 * Timed, it is a safe-interval search. A state is a pose and a stretch of time in which no other
 * member holds its cells. The member may wait there until that ends, so only its earliest arrival
 * matters. Once no berth lies on the guide, a member that starts from its own berth always gets an
 * itinerary: at worst it waits until everyone else has passed. */
#ifndef ENGINE_TRAFFIC_ROUTING_H
#define ENGINE_TRAFFIC_ROUTING_H

#include "queues.h"
#include "search/goal.h"
#include "traffic/members.h"

typedef struct waypoint {
    booked_move step; /* that leads here; it has times only in the result of a timed search */
    double remaining; /* the cost from here to the end */
    uint32_t detours; /* how many poses beside this one the search has tried */
} waypoint;

typedef struct guide {
    waypoint *points; /* the first is the start */
    size_t count, capacity;
} guide;

static inline uint32_t guide_end(const guide *path) {
    return path->points[path->count - 1].step.to;
}

/* Makes it so many points long, for the caller to set their steps. False when out of memory. */
bool fp_guide_resize(const calendar *table, guide *path, size_t count);

typedef struct routing_task {
    uint32_t member;
    guide *path;
    /* The search ends at a pose that arrives, or at the guide's end. With no goal, it ends at any
     * that is off the ways being cleared. */
    const goal_set *goal;
    bool nearest;   /* if untimed, it may end short of the goal */
    bool is_polite; /* if untimed, it looks only nearby, and passes through no berth */
    uint32_t start;
    bool is_timed;
    /* If timed and this is above 0, it may end where others are to pass, so many ticks later or
     * more. They will have to go round. */
    moment notice;
    time_slot slot; /* if timed, when the member may leave the start, and when it must have left */
} routing_task;

typedef struct routing {
    routing_task task;
    pose_graph graph;
    double scale;     /* the cost of a usual move */
    double wait_cost; /* of one tick */
    moment end_clear; /* if timed, when the last other member has passed the guide's end */
    struct routing_node *nodes;
    size_t count, capacity, most_nodes;
    uint32_t *closed; /* a hash table of nodes, each plus 1 */
    size_t closed_count, closed_size, closed_capacity;
    heap open;
    double best_ending; /* the lowest key of any ending so far */
    uint32_t last;      /* the node at which it ended */

    /* With `nearest`: the first waypoint beside which a member is as good as there, and whether it
     * had to end before that. */
    size_t first_near;
    bool is_cut_short;

    uint32_t blocker; /* the first member met whose berth could not be passed or taken, or NOBODY */
    bool is_goal_taken; /* some pose that arrives is another member's to keep */
} routing;

/* The search is zeroed, or has been used with this roster. False when out of memory. */
bool fp_routing_begin(routing *search, const roster *all, const routing_task *task);

/* Takes the work done from the budget. FP_STATUS_SEARCHING, FOUND, NO_PATH or OUT_OF_MEMORY. */
fp_status fp_routing_advance(routing *search, const roster *all, int64_t *budget);

/* Writes what it found, which may replace the task's own guide. False when out of memory. */
bool fp_routing_result(const routing *search, const calendar *table, guide *path);

void fp_routing_free(routing *search, const calendar *table);

/* Where a unit gets by steps that each bring it nearer to a cell. */
fp_cell fp_head_for(const pose_graph *graph, fp_pose from, uint32_t cell);

/* Whether a way that is being cleared has any of the cells. */
bool fp_is_on_a_way(cell_run cells);

#endif
