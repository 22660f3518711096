/* Which steps the edges and heights allow a unit, and what they add to each.
 *
 * To a unit a change of height is one more edge, so both become the same bitmaps of cells. Those
 * are spread over each layer's stencil into bitmaps of poses, and from these comes a byte for each
 * pose that holds its allowed steps. None of it exists until the map stores an edge or a height.
 *
 * A toll is what edges and heights add to a step's cost. */
#ifndef ENGINE_MOVES_EDGES_H
#define ENGINE_MOVES_EDGES_H

#include "moves/unit.h"

/* The rule for one edge. `rise` is the change of height across it. */
FP_ALWAYS_INLINE fp_crossing_state crossing_state(const fp_unit_def *def, uint8_t kind,
                                                  int32_t rise) {
    if (kind != FP_NO_EDGE && (def->edge_costs[kind] == FP_SHUT || def->ramps[kind])) {
        return def->edge_costs[kind] == FP_SHUT ? FP_CROSSING_SHUT : FP_CROSSING_OPEN;
    }
    return rise > def->climb   ? FP_CROSSING_TOO_HIGH
           : -rise > def->drop ? FP_CROSSING_TOO_DEEP
                               : FP_CROSSING_OPEN;
}

/* For an edge that is open. */
FP_ALWAYS_INLINE double crossing_cost(const fp_unit_def *def, uint8_t kind, int32_t rise) {
    return (kind == FP_NO_EDGE ? 0 : def->edge_costs[kind]) + def->climb_cost * greater(rise, 0);
}

/* The most that one crossing could cost on any map. */
double fp_dearest_crossing(const fp_unit_def *def);

/* For the files of moves/. */

/* Makes and fills the tables of a unit that has none. False when out of memory, and then it still
 * has none. */
bool fp_fit_add_edges(fp_unit *unit);
void fp_fit_free_edges(fp_unit *unit);

/* Brings them up to date with every edge between two cells of this box. */
void fp_fit_update_edges(fp_unit *unit, cell_box box);

/* Whether anything on the map now stops or slows the unit, and whether any of it is shut only one
 * way. */
bool fp_fit_has_edges(const fp_unit *unit);
bool fp_fit_has_one_way_edges(const fp_unit *unit);

static inline uint64_t *fit_crossable(const fp_unit *unit, const fit_layer *plane, int32_t side) {
    return plane->crossable + (size_t)side * fit_words(unit);
}

static inline uint64_t *fit_tolled(const fp_unit *unit, const fit_layer *plane, int32_t side) {
    return plane->tolled + (size_t)side * fit_words(unit);
}

/* Which of the 64 poses from `cell` on, taken to have this parity, the edges allow to make a step.
 * With `through_walls`, the poses beside a diagonal count as fitting. */
uint64_t fp_fit_crossings(const fp_unit *unit, const fit_layer *plane, ptrdiff_t cell,
                          int32_t parity, move step, bool through_walls);

/* The same for one way round a diagonal step: across and then up or down, or the other. */
uint64_t fp_fit_way_round(const fp_unit *unit, const fit_layer *plane, ptrdiff_t cell,
                          move diagonal, bool across_first, bool through_walls);

/* Takes from a mask of moves the steps that the edges forbid. */
uint32_t fp_fit_cross_edges(const fp_unit *unit, fp_pose pose, direction way, bool through_walls,
                            uint32_t moves);

/* These take a unit with `has_tolls`, and steps that stay on the map. A diagonal's toll is that of
 * its cheaper open way. */
double fp_side_toll(const fp_unit *unit, fp_pose from, int32_t side);
double fp_way_toll(const fp_unit *unit, fp_pose from, move diagonal, bool across_first);
double fp_step_toll(const fp_unit *unit, fp_pose from, move step);

#endif
