/* A map with a route on it, as text for a terminal. */
#ifndef CLI_SHARED_PICTURE_H
#define CLI_SHARED_PICTURE_H

#include "job.h"

/* What a cell shows in place of its terrain. A later mark covers an earlier one. */
typedef enum cell_mark {
    MARK_NONE,
    MARK_SWEPT,
    MARK_ANCHOR,
    MARK_WAYPOINT,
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

/* Adds the start, the goals, the blocked cells and the ends of the unit's links, and prints the map
 * and a key. */
void print_picture(const route_job *job, uint8_t *marks);

#endif
