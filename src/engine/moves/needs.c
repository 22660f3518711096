#include "moves/needs.h"

static uint32_t count_front(const fp_unit *unit, int32_t heading, int32_t parity, move step) {
    const fp_grid grid = unit->map->grid;
    const fp_offset moved = fp_grid_between(
        grid, (fp_cell){parity, parity}, (fp_cell){parity + step_x[step], parity + step_y[step]});
    const fp_offset ahead = fp_grid_turn(grid, moved, -shape_turns(unit, heading));
    uint32_t count = 0;
    for (size_t i = 0; i < unit->offset_count; i++) {
        const fp_offset offset = {unit->offsets[i].a + ahead.a, unit->offsets[i].b + ahead.b};
        count += !fp_shape_has(&unit->def.shape, offset);
    }
    return count;
}

void fp_fronts_measure(step_fronts *fronts, const fp_unit *unit) {
    for (int32_t heading = 0; heading < unit->headings; heading++) {
        for (int32_t parity = 0; parity < 2; parity++) {
            for (move step = 0; step < STEP_COUNT; step++) {
                fronts->cells[heading][parity][step] = count_front(unit, heading, parity, step);
            }
        }
    }
}

static need pose_need(const pose_graph *graph, fp_pose pose) {
    return (need){pose, pose_index(graph, pose), false};
}

size_t fp_more_needs(const pose_graph *graph, edge next, bool sides, need needs[MAX_MORE_NEEDS]) {
    size_t count = 0;
    for (int32_t part = 1; is_arc(next.made) && part <= graph->run; part++) {
        needs[count++] = pose_need(graph, edge_part_end(graph, &next, part));
    }
    if (sides && next.made >= MOVE_SOUTH_EAST && next.made < STEP_COUNT) {
        const int32_t heading = next.from.heading;
        needs[count++] = pose_need(graph, (fp_pose){{next.to.cell.x, next.from.cell.y}, heading});
        needs[count++] = pose_need(graph, (fp_pose){{next.from.cell.x, next.to.cell.y}, heading});
    }
    return count;
}

size_t fp_affected_poses(const pose_graph *graph, need area, fp_pose poses[MAX_AFFECTED]) {
    size_t count = 0;
    poses[count++] = area.pose;
    if (area.sweep) {
        poses[count++] = turned(graph, area.pose, MOVE_TURN_RIGHT, FORWARD);
        /* The arcs that turn here, either way, from ahead or from behind. */
        for (size_t end = 0; graph->run > 0 && end < 2; end++) {
            poses[count++] = fp_pose_ahead(graph, poses[end], graph->run);
            poses[count++] = fp_pose_ahead(graph, poses[end], -graph->run);
        }
        return count;
    }
    for (move step = 0; graph->unit->steps.sides_needed > 0 && step < MOVE_SOUTH_EAST; step++) {
        poses[count++] = move_end(graph, area.pose, step, FORWARD);
    }
    for (int32_t steps = -graph->run; graph->run > 0 && steps <= graph->run; steps++) {
        const fp_pose along = fp_pose_ahead(graph, area.pose, steps);
        if (steps != 0) {
            poses[count++] = along;
        }
        poses[count++] = turned(graph, along, MOVE_TURN_RIGHT, FORWARD);
        poses[count++] = turned(graph, along, MOVE_TURN_LEFT, FORWARD);
    }
    return count;
}
