/* The cells that a query marks: to halt on, only to pass, or to pay extra for. They come from its
 * lists, its planes and the teams of occupants, and are looked up under one pose at a time, so
 * nothing is as large as the map. */
#ifndef ENGINE_MOVES_MARKS_H
#define ENGINE_MOVES_MARKS_H

#include "map/cell_table.h"
#include "moves/moves.h"

/* Starts zeroed, and keeps its memory from one use to the next. */
typedef struct cell_marks {
    cell_table listed; /* from the lists and the occupants */
    cell_box bounds;   /* round those */
    const uint8_t *halt_plane, *pass_plane;
    const float *extra_plane;
    bool any;
} cell_marks;

/* What lies under a pose. */
typedef struct pose_marks {
    double extra; /* the highest */
    bool halts, pass_only;
} pose_marks;

/* Whether the unit has points, or the query marks cells or has a rule of its own. */
static inline bool uses_rounds(const fp_unit *unit, const fp_query *query) {
    return unit->def.points > 0 || query->spent != 0 || query->move_rule != NULL ||
           (query->halt_count | query->pass_count | query->extra_count) != 0 ||
           (query->avoid.passed_teams | query->avoid.halting_teams | (uint32_t)query->max_rounds) !=
               0 ||
           query->halt_plane != NULL || query->pass_plane != NULL || query->extra_plane != NULL;
}

/* The query with none of those options. */
fp_query fp_query_without_rounds(const fp_query *query);

/* What is wrong with those options, or FP_OK. */
fp_error fp_marks_check(const fp_unit *unit, const fp_query *query);

/* Replaces the marks with a query's. They need be right only for the anchors in `window`. False
 * when out of memory. */
bool fp_marks_set(cell_marks *marks, const fp_allocator *allocator, const fp_unit *unit,
                  const fp_query *query, cell_box window);

/* For a pose that has all its cells on the map. */
pose_marks fp_marks_under(const cell_marks *marks, const fp_unit *unit, fp_pose pose);

/* For one cell on the map. */
pose_marks fp_marks_at(const cell_marks *marks, const fp_map *map, fp_cell cell);

#endif
