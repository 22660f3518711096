/* How many impassable cells stand in the way of each pose and each turn, as cells are cleared and
 * put back. It is what a repair is worked out on. */
#ifndef ENGINE_OBSTRUCTION_H
#define ENGINE_OBSTRUCTION_H

#include "goal.h"
#include "progress.h"

/* A pose or turn that leaves the map. No number of clearings brings it near zero. */
enum { OFF_MAP = UINT16_MAX };

/* Poses are numbered by heading, if the unit turns, and then as in the unit's planes. */
typedef struct obstruction {
    const fp_unit *unit;
    const fp_query *query;
    goal_set target;
    size_t pose_count;
    uint16_t *poses;
    uint16_t *turns; /* to the next heading clockwise; NULL unless the unit turns */

    /* The steps that decide what is connected: where corners are limited, a legal diagonal is never
     * the only way. */
    uint8_t steps[2];
} obstruction;

fp_error fp_obstruction_create(const fp_unit *unit, const fp_query *query, const progress *work,
                               obstruction *made);
void fp_obstruction_free(obstruction *counts);

static inline uint32_t pose_number(const obstruction *counts, fp_pose pose) {
    const fp_unit *unit = counts->unit;
    return (uint32_t)(plane_index(unit, pose.cell) +
                      (unit->def.turns ? (size_t)pose.heading * unit->plane : 0));
}

static inline fp_pose numbered_pose(const obstruction *counts, uint32_t number) {
    const fp_unit *unit = counts->unit;
    const uint32_t at = number % (uint32_t)unit->plane;
    return (fp_pose){
        {(int32_t)(at % (uint32_t)unit->stride) - 1, (int32_t)(at / (uint32_t)unit->stride) - 1},
        unit->def.turns ? (int32_t)(number / (uint32_t)unit->plane) : counts->query->start.heading};
}

static inline uint32_t steps_from(const obstruction *counts, fp_cell cell) {
    return counts->steps[cell_parity(counts->unit->map->grid, cell)];
}

static inline bool pose_arrives(const obstruction *counts, fp_pose pose) {
    return box_holds(&counts->target.box, pose.cell) && fp_goal_arrives(&counts->target, pose);
}

/* The impassable cells on the way that seems to have fewest, each once. `found`
 * is false if every way leaves the map. */
fp_error fp_dig(const obstruction *counts, const progress *report, fp_cell_list *cells,
                bool *found);

/* Fills in the explanation's `repairable` and `clear`. */
fp_error fp_repair(const fp_unit *unit, const fp_query *query, progress *work,
                   fp_explanation *explanation);

#endif
