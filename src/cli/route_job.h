/* What `solve` and `explain` share: one route of one file, ready to be searched, and its picture as
 * text for a terminal, which `check` uses too. */
#ifndef CLI_ROUTE_JOB_H
#define CLI_ROUTE_JOB_H

#include "command.h"

typedef struct route_job {
    const char *path;
    fp_level *level;
    bool is_digit_map;
    const fp_route *route;
    fp_query query;
    fp_unit *unit;
    fp_preparation *preparation; /* with --prepare */
} route_job;

/* False, with a message, for bad input. Otherwise it has printed its answer and set `status`. */
typedef bool route_job_fn(const route_job *job, const cli_arguments *arguments, fp_status *status,
                          fp_message *message);

/* The default preparation, for queries that start at this heading. */
fp_error prepare_unit(fp_unit *unit, int32_t heading, fp_preparation **preparation);

/* Opens the file with its overrides, does the work and reports what went wrong. */
exit_status run_job(const cli_arguments *arguments, route_job_fn *work);

/* What a cell shows in place of its terrain. A later mark covers an earlier one. */
typedef enum cell_mark {
    MARK_NONE,
    MARK_EXTRA,
    MARK_HALT,
    MARK_SWEPT,
    MARK_ANCHOR,
    MARK_WAYPOINT,
    MARK_STOP,
    MARK_PASS,
    MARK_LINK,
    MARK_BLOCKED,
    MARK_CLEAR,
    MARK_START,
    MARK_GOAL
} cell_mark;

/* A cell_mark for each cell: the cells that the unit passes over, and its anchor's. The caller
 * frees them. NULL when out of memory. */
uint8_t *mark_path(const route_job *job, const fp_pose *poses, size_t count);

/* Ignores cells off the map. */
void mark_cells(const route_job *job, uint8_t *marks, const fp_cell *cells, size_t count,
                cell_mark mark);

/* Adds the start, the goals, the listed cells and the ends of the unit's links, and prints the map
 * and a key. A map that has edges or heights is spread out, to show what they mean to the unit. */
void print_picture(const route_job *job, uint8_t *marks, fp_edge_list to_clear);

/* The same for the cells round one edge to clear. The job needs only its level and route. False
 * when out of memory. */
bool print_round_edge(const route_job *job, fp_edge edge);

#endif
