/* The dispatcher routes one member at a time, in steps that can stop at the end of a budget:
 *
 *   1. The engine's own search finds the member's lone path.
 *   2. An untimed search bends that round the berths of others, or through them.
 *   3. Each member whose berth is on that way is routed off it, by steps 2 to 4. It may have to
 *      move others in turn, so the members whose ways are being cleared form a stack. If one cannot
 * move, the way is bent round it.
 *   4. A timed search fits the way into the calendar, and the result is booked.
 *
 * A member that is moving keeps its old itinerary until it has a new one. If it finds none, it
 * pulls in where nobody is to pass, and tries again from there. Members that cannot get out of each
 * other's way one at a time are a jam, and go to the planner together. */
#ifndef ENGINE_TRAFFIC_DISPATCH_H
#define ENGINE_TRAFFIC_DISPATCH_H

#include "traffic/jam.h"
#include "traffic/routing.h"

enum {
    MOST_FRAMES = 48,
    MOST_PINNED = 24,
    NOTICE = 12 /* in moves: how long before its deadline a member is routed again */
};

typedef enum job_stage {
    NO_JOB,
    FINDING_PATH,
    FINDING_WAY,
    CLEARING_WAY,
    TIMING_WAY,
    PULLING_IN,
    UNTANGLING
} job_stage;

typedef struct way_frame {
    uint32_t member;
    guide way;
    size_t uncleared; /* the waypoints before this have yet to be looked at */
    bool is_marked;   /* in the calendar's `ways` */
    moment needed_at; /* about when the first member gets to this one's berth; or 0 */
} way_frame;

/* One member's turn. It is the first frame's. */
typedef struct routing_job {
    job_stage stage;
    order *sent; /* as it was when the job began */
    fp_query query;
    fp_status status; /* of the lone path */
    uint64_t edits;   /* the map's count when the job began */
    bool is_optional; /* its itinerary will do, but there may be a shorter */
    bool is_polite;   /* it is returning, and moves nobody to do so */
    bool has_pulled_in, is_jammed;
    bool is_cut_short; /* the way ends before a shut gate or another team */
    uint32_t blocker;
    size_t depth, shoved;
    uint32_t pinned[MOST_PINNED]; /* those that could not make way; they stay busy */
    size_t pinned_count;

    /* A timed search replaces the moves from `branch` on. One that takes several ticks needs a
     * lead, or its first move would be in the past. */
    size_t branch;
    moment began, lead;
} routing_job;

typedef struct dispatcher {
    routing_job job;
    way_frame frames[MOST_FRAMES];
    guide result;
    fp_search *search;
    fp_pose *poses; /* of the lone path */
    size_t pose_capacity;
    pose_graph graph;
    goal_set goal;
    routing routes;
    jam tangle;
} dispatcher;

/* Each is false when out of memory, and the job is then over. There must be none to begin one. */
bool fp_dispatch_begin(dispatcher *work, roster *all, uint32_t id);
bool fp_dispatch_advance(dispatcher *work, roster *all, int64_t *budget);

/* Ends the job if it relies on this member, which is about to change: in its goal only, or in more.
 */
void fp_dispatch_forget(dispatcher *work, roster *all, uint32_t id, bool only_goal);

void fp_dispatch_free(dispatcher *work, roster *all);

#endif
