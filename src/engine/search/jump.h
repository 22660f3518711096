/* What the two ways of scanning for jump points share: jump.c has 8 moves, and fans.c the rest. */
#ifndef ENGINE_SEARCH_JUMP_H
#define ENGINE_SEARCH_JUMP_H

#include "search/search.h"

/* Every run and ray of an expansion, for a search that outlives edits or a program that draws it.
 */
typedef struct scan_log {
    cell_box box; /* round them all */
    fp_scan *scans;
    size_t count, capacity;
} scan_log;

/* An expansion under way. The scans are inlined with and without a log. */
typedef struct jumper {
    const fp_search *search;
    listed_successor *next; /* with a log, it may be NULL */
    scan_log *log;
} jumper;

/* Always writes the jump, and keeps it only if one was found, which needs no branch. */
FP_ALWAYS_INLINE void add_jump(jumper *out, uint32_t pose, move last_step, bool found) {
    if (out->log == NULL || out->next != NULL) {
        out->next->pose = pose;
        out->next->last_move = last_step;
        out->next += found;
    }
}

void fp_log_scan(scan_log *log, fp_grid grid, lane_place from, lane_place step, scan result);

/* Cuts a scan short at the first pose on it that arrives. */
scan fp_stop_at_goal(const fp_search *search, lane_place from, lane_place step, scan result);

/* fp_jump_from for hexes and 4 moves. Returns the end of the successors. */
listed_successor *fp_fans_from(const fp_search *search, listed_successor *next, scan_log *log,
                               uint32_t pose, move arrived_by);

#endif
