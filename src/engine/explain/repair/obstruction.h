/* How many impassable cells lie under each pose and each sweep. A repair is worked out on these
 * counts, without editing the map. */
#ifndef ENGINE_EXPLAIN_OBSTRUCTION_H
#define ENGINE_EXPLAIN_OBSTRUCTION_H

#include "explain/progress.h"
#include "moves/needs.h"
#include "search/goal/goal.h"

/* The count of an area that leaves the map or has one of the query's blocked cells, which no
 * clearing changes. */
enum { OFF_MAP = UINT16_MAX };

typedef struct obstruction {
    pose_graph graph;
    goal_set goal; /* bounds every arriving pose, whether or not it fits */
    need start;
    bool more_needs;  /* has_more_needs */
    uint16_t *poses;  /* by pose index */
    uint16_t *sweeps; /* likewise; NULL unless the unit turns */
} obstruction;

/* Free it after an error too. It points into itself, so it cannot be copied. */
fp_error fp_obstruction_create(const fp_unit *unit, const fp_query *query, const progress *work,
                               obstruction *made);
void fp_obstruction_free(obstruction *counts);

FP_ALWAYS_INLINE uint16_t obstruction_of(const obstruction *counts, need area) {
    return (area.sweep ? counts->sweeps : counts->poses)[area.index];
}

/* fp_more_needs. Where one side of a diagonal is enough, it keeps the less obstructed. */
size_t fp_cheapest_needs(const obstruction *counts, edge next, need needs[MAX_MORE_NEEDS]);

/* Goes through the impassable cells of an area that is on the map, in reading order. */
typedef struct blocker_cursor {
    const fp_unit *unit;
    fp_cell anchor;
    const stencil_run *run, *end;
    int32_t along;
} blocker_cursor;

blocker_cursor fp_blockers_of(const obstruction *counts, need area);
bool fp_next_blocker(blocker_cursor *cursor, fp_cell *cell);

#endif
