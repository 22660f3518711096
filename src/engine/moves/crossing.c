/* What edges and heights mean to a unit, read straight from the map. */
#include "moves/unit.h"

fp_crossing fp_edge_crossing(const fp_map *map, const fp_unit_def *def, fp_cell cell,
                             int32_t side) {
    fp_crossing crossing = {FP_CROSSING_OPEN, cell, side, FP_NO_EDGE, 0, 0};
    if (!map_holds(map, cell) || side < 0 || side >= fp_grid_headings(map->grid)) {
        return crossing;
    }
    const fp_cell beyond = cell_beyond(map->grid, cell, side);
    if (!map_holds(map, beyond)) {
        return crossing;
    }
    crossing.kind = fp_map_edge(map, cell, side);
    crossing.rise = fp_map_height_at(map, beyond) - fp_map_height_at(map, cell);
    const double cost = crossing.kind == FP_NO_EDGE ? 0 : def->edge_costs[crossing.kind];
    const bool limited = crossing.kind == FP_NO_EDGE || !def->ramps[crossing.kind];
    if (cost == FP_SHUT) {
        crossing.state = FP_CROSSING_SHUT;
    } else if (limited && crossing.rise > def->climb) {
        crossing.state = FP_CROSSING_TOO_HIGH;
    } else if (limited && -crossing.rise > def->drop) {
        crossing.state = FP_CROSSING_TOO_DEEP;
    } else {
        crossing.cost = cost + def->climb_cost * greater(crossing.rise, 0);
    }
    return crossing;
}

fp_crossing fp_unit_step_crossing(const fp_unit *unit, fp_pose from, fp_offset step) {
    int32_t side = unit->headings - 1;
    while (side >= 0 &&
           (unit->forward_steps[side].a != step.a || unit->forward_steps[side].b != step.b)) {
        side--;
    }
    return fp_edge_crossing(unit->map, &unit->def, from.cell, side);
}
