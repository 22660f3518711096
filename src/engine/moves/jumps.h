/* The jumps from a pose. jumps.c scans for them with 8 moves, and fans.c on the other grids. A
 * unit that jumps keeps its heading, so the packed poses here have none. */
#ifndef ENGINE_MOVES_JUMPS_H
#define ENGINE_MOVES_JUMPS_H

#include "moves/scan.h"

#include <footpath/inspect.h>

/* Where a jump ends. */
typedef struct landing {
    uint32_t key; /* the packed pose, and above it the last step */
    uint32_t row; /* left for the caller: the pose's row in a preparation; see jump_table.h too */
} landing;

FP_ALWAYS_INLINE uint32_t landing_key(uint32_t pose, move last_step) {
    return pose | last_step << PACKED_POSE_BITS;
}

FP_ALWAYS_INLINE uint32_t key_pose(uint32_t key) {
    return key & ((1U << PACKED_POSE_BITS) - 1);
}

FP_ALWAYS_INLINE move key_step(uint32_t key) {
    return key >> PACKED_POSE_BITS;
}

/* Cuts a scan short at the first pose on it that arrives. */
typedef scan stop_fn(const void *context, lane_place from, lane_place step, scan result);

/* What ends a scan, other than walls and jump points. */
typedef struct scan_limits {
    lane_place goal_low, goal_high; /* the corners of a box round the poses that arrive */
    stop_fn *stop_at_goal;
    const void *context;
    int32_t longest_run; /* with 8 moves; a run that gets so far lands there */
} scan_limits;

/* The most landings that one pose has, given the longest run that the map or the limits allow. */
static inline size_t most_landings(int32_t longest_run) {
    return 8 * (size_t)greater(longest_run, FAN_RUN) + 4;
}

/* Every run and ray that has been scanned. */
typedef struct scan_log {
    cell_box box;  /* round them all */
    bool box_only; /* so that need not be tight, and the rest may be left out */
    fp_scan *scans;
    size_t count, capacity;
} scan_log;

void fp_log_scan(scan_log *log, fp_grid grid, lane_place from, lane_place step, scan result);

/* Scans under way. They are inlined with and without a log. */
typedef struct jumper {
    const pose_graph *graph;
    const scan_limits *limits;
    landing *next; /* with a log, it may be NULL */
    scan_log *log;
} jumper;

/* Adds the landings from a packed pose, which this step or MOVE_NONE led to. Returns their end. */
landing *fp_scan_from(const jumper *out, uint32_t pose, move arrived_by);

/* The same, but it goes on with every run that it would land. NULL if there are more than
 * MOST_LISTED landings; `next` needs room for LIST_ROOM. The limits' longest run is FAN_RUN. */
enum { MOST_LISTED = 200, LIST_ROOM = MOST_LISTED + 8 * FAN_RUN + 5 };
landing *fp_scan_whole_runs(const jumper *out, uint32_t key);

/* A bit for each last step by which a ray would find this pose, which fits, to be a jump point. */
uint32_t fp_jump_arrivals(const pose_graph *graph, fp_cell cell);

/* Whether the one jump between two poses that fit is legal. */
bool fp_jump_is_clear(const pose_graph *graph, fp_cell from, fp_cell to);

/* For jumps.c and fans.c. */

/* Always writes the landing, and keeps it only if one was found, which needs no branch. */
FP_ALWAYS_INLINE void add_landing(jumper *out, uint32_t pose, move last_step, bool found) {
    if (out->log == NULL || out->next != NULL) {
        out->next->key = landing_key(pose, last_step);
        out->next += found;
    }
}

FP_ALWAYS_INLINE bool lane_has_goal(const scan_limits *limits, int32_t lane) {
    return (uint32_t)(lane - limits->goal_low.lane) <=
           (uint32_t)(limits->goal_high.lane - limits->goal_low.lane);
}

/* Whether the place that a step has led to arrives. */
FP_ALWAYS_INLINE bool step_arrives(const scan_limits *limits, lane_place end, lane_place step) {
    return limits->stop_at_goal(limits->context, place_after(end, step, -1), step, (scan){1, false})
        .found;
}

landing *fp_fans_from(const jumper *out, uint32_t pose, move arrived_by);

#endif
