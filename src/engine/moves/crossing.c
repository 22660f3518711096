/* What an edge or a step means to a unit, for a program that says so. It reads the map cell by
 * cell, since the unit's tables do not keep which edge stopped a step. */
#include "moves/edges.h"

#include <math.h>

double fp_dearest_crossing(const fp_unit_def *def) {
    double dearest = 0;
    for (size_t kind = 0; kind < FP_KINDS; kind++) {
        const bool any_rise = crossing_state(def, (uint8_t)kind, FP_MAX_HEIGHT) == FP_CROSSING_OPEN;
        if (crossing_state(def, (uint8_t)kind, 0) == FP_CROSSING_OPEN) {
            dearest = fmax(
                dearest, crossing_cost(def, (uint8_t)kind, any_rise ? FP_MAX_HEIGHT : def->climb));
        }
    }
    return dearest;
}

static fp_crossing no_crossing(fp_cell cell, int32_t side) {
    return (fp_crossing){FP_CROSSING_OPEN, cell, side, FP_NO_EDGE, 0, 0};
}

fp_crossing fp_edge_crossing(const fp_map *map, const fp_unit_def *def, fp_cell cell,
                             int32_t side) {
    fp_crossing crossing = no_crossing(cell, side);
    if (!map_holds(map, cell) || side < 0 || side >= fp_grid_headings(map->grid)) {
        return crossing;
    }
    const fp_cell beyond = cell_beyond(map->grid, cell, side);
    if (!map_holds(map, beyond)) {
        return crossing;
    }
    crossing.kind = fp_map_edge(map, cell, side);
    crossing.rise = fp_map_height_at(map, beyond) - fp_map_height_at(map, cell);
    crossing.state = crossing_state(def, crossing.kind, crossing.rise);
    if (crossing.state == FP_CROSSING_OPEN) {
        crossing.cost = crossing_cost(def, crossing.kind, crossing.rise);
    }
    return crossing;
}

static bool is_open(fp_crossing crossing) {
    return crossing.state == FP_CROSSING_OPEN;
}

/* Whether a cell is under a pose or under the one a step from it. */
static bool is_under_either(const fp_unit *unit, fp_pose from, int32_t side, fp_cell cell) {
    const fp_grid grid = unit->map->grid;
    const fp_cell anchors[2] = {from.cell, cell_beyond(grid, from.cell, side)};
    bool under = false;
    for (size_t i = 0; i < 2; i++) {
        under |= fp_shape_has(&unit->def.shape,
                              fp_grid_turn(grid, fp_grid_between(grid, anchors[i], cell),
                                           -shape_turns(unit, from.heading)));
    }
    return under;
}

/* An edge that is shut both ways, between a cell and another under either pose of a step. */
static fp_crossing fence_beside(const fp_unit *unit, fp_pose from, int32_t step, fp_cell cell) {
    const fp_map *map = unit->map;
    for (int32_t side = 0; side < unit->headings; side++) {
        const fp_crossing out = fp_edge_crossing(map, &unit->def, cell, side);
        const fp_cell beyond = cell_beyond(map->grid, cell, side);
        if (!is_open(out) && is_under_either(unit, from, step, beyond) &&
            !is_open(
                fp_edge_crossing(map, &unit->def, beyond, fp_grid_opposite(map->grid, side)))) {
            return out;
        }
    }
    return no_crossing(cell, step);
}

static fp_crossing straight_crossing(const fp_unit *unit, fp_pose from, int32_t side) {
    const fp_grid grid = unit->map->grid;
    fp_crossing dearest = fp_edge_crossing(unit->map, &unit->def, from.cell, side);
    fp_crossing fence = no_crossing(from.cell, side);
    for (size_t i = 0; i < unit->offset_count && is_open(dearest); i++) {
        const fp_cell cell = fp_grid_add(
            grid, from.cell, fp_grid_turn(grid, unit->offsets[i], shape_turns(unit, from.heading)));
        const fp_crossing own = fp_edge_crossing(unit->map, &unit->def, cell, side);
        dearest = !is_open(own) || own.cost > dearest.cost ? own : dearest;
        fence = is_open(fence) ? fence_beside(unit, from, side, cell) : fence;
        fence =
            is_open(fence) ? fence_beside(unit, from, side, cell_beyond(grid, cell, side)) : fence;
    }
    return is_open(dearest) && !is_open(fence) ? fence : dearest;
}

/* One way round a diagonal. It costs infinity if the pose beside must fit and does not. */
static fp_crossing way_crossing(const fp_unit *unit, fp_pose from, int32_t first, int32_t second) {
    const fp_pose beside = {cell_beyond(FP_GRID_SQUARE, from.cell, first), from.heading};
    const fp_crossing out = straight_crossing(unit, from, first);
    const fp_crossing in = is_open(out) ? straight_crossing(unit, beside, second) : out;
    fp_crossing way = is_open(in) && out.cost >= in.cost ? out : in;
    if (is_open(way)) {
        const bool blocked =
            unit->def.rules.corners == FP_CORNERS_ONE && !fp_unit_fits(unit, beside);
        way.cost = blocked ? INFINITY : out.cost + in.cost;
    }
    return way;
}

static fp_crossing diagonal_crossing(const fp_unit *unit, fp_pose from, fp_offset step) {
    const int32_t across = step.a > 0 ? MOVE_EAST : MOVE_WEST;
    const int32_t upright = step.b > 0 ? MOVE_SOUTH : MOVE_NORTH;
    const fp_crossing first = way_crossing(unit, from, across, upright);
    const fp_crossing second = way_crossing(unit, from, upright, across);
    if (is_open(first) && is_open(second)) {
        const fp_crossing cheaper = second.cost < first.cost ? second : first;
        return isinf(cheaper.cost) ? no_crossing(from.cell, across) : cheaper;
    }
    const fp_crossing shut = is_open(first) ? second : first;
    const fp_crossing other = is_open(first) ? first : second;
    return unit->def.rules.corners != FP_CORNERS_NEVER && is_open(other) && !isinf(other.cost)
               ? other
               : shut;
}

fp_crossing fp_unit_step_crossing(const fp_unit *unit, fp_pose from, fp_offset step) {
    if (!map_holds(unit->map, from.cell) || from.heading < 0 || from.heading >= unit->headings) {
        return no_crossing(from.cell, 0);
    }
    for (int32_t side = 0; side < unit->headings; side++) {
        if (unit->forward_steps[side].a == step.a && unit->forward_steps[side].b == step.b) {
            return straight_crossing(unit, from, side);
        }
    }
    const bool diagonal = unit->map->grid == FP_GRID_SQUARE && (step.a == 1 || step.a == -1) &&
                          (step.b == 1 || step.b == -1);
    return diagonal ? diagonal_crossing(unit, from, step) : no_crossing(from.cell, 0);
}
