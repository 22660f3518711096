/* Is this path still good? It asks of each move what a search would, and looks for occupants only
 * under the poses concerned. */
#include "game/occupant.h"
#include "moves/moves.h"

typedef struct path_check {
    pose_graph graph;
    const fp_occupant *self;
    cell_box avoided;
} path_check;

/* Takes a cell on the map, or one step off it. */
static bool is_free(const path_check *check, const layer *plane, fp_cell anchor) {
    const fp_unit *unit = check->graph.unit;
    if (!bit_at(plane->fits, plane_index(unit, anchor))) {
        return false;
    }
    const int32_t parity = cell_parity(unit->map->grid, anchor);
    for (size_t i = 0; i < plane->shape.counts[parity]; i++) {
        const cell_span span = run_within(plane->shape.runs[parity][i], anchor, check->avoided);
        for (int32_t x = span.left; x <= span.right; x++) {
            if (fp_map_is_occupied(unit->map, (fp_cell){x, span.y}, check->self)) {
                return false;
            }
        }
    }
    return true;
}

static bool has_room_beside(const path_check *check, const edge *step) {
    const fp_unit *unit = check->graph.unit;
    if (step->made < MOVE_SOUTH_EAST || step->made >= STEP_COUNT ||
        unit->map->grid != FP_GRID_SQUARE) {
        return true;
    }
    const layer *plane = unit->poses[step->from.heading];
    return is_free(check, plane, (fp_cell){step->from.cell.x, step->to.cell.y}) +
               is_free(check, plane, (fp_cell){step->to.cell.x, step->from.cell.y}) >=
           FP_CORNERS_ALWAYS - (int)unit->def.rules.corners;
}

static bool may_turn(const path_check *check, fp_pose from, fp_pose to) {
    const pose_graph *graph = &check->graph;
    const bool right = poses_equal(move_end(graph, from, MOVE_TURN_RIGHT, FORWARD), to);
    const bool left = poses_equal(move_end(graph, from, MOVE_TURN_LEFT, FORWARD), to);
    return (right || left) &&
           is_free(check, graph->unit->sweeps[right ? from.heading : to.heading], to.cell);
}

/* Both poses are free. */
static bool may_move(const path_check *check, fp_pose from, fp_pose to) {
    if (from.heading != to.heading) {
        return may_turn(check, from, to);
    }
    move_cursor moves = legal_moves(&check->graph, from, FORWARD, ALL_STEPS | LONG_MOVES);
    for (edge next; next_move(&moves, &next);) {
        if (poses_equal(next.to, to) && has_room_beside(check, &next)) {
            return true;
        }
    }
    return poses_equal(from, to);
}

size_t fp_path_check(const fp_unit *unit, const fp_pose *poses, size_t count,
                     const fp_avoid *avoid) {
    if (count == 0 || !fp_unit_fits(unit, poses[0])) {
        return 0;
    }
    const fp_avoid given = avoid == NULL ? (fp_avoid){0} : *avoid;
    path_check check = {.self = given.self,
                        .avoided = fp_avoided_box(unit->map, &given, poses[0].cell)};
    fp_graph_init(&check.graph, unit, poses[0].heading);
    size_t good = 0;
    while (good < count && graph_holds(&check.graph, poses[good]) &&
           is_free(&check, unit->poses[poses[good].heading], poses[good].cell) &&
           (good == 0 || may_move(&check, poses[good - 1], poses[good]))) {
        good++;
    }
    return good;
}
