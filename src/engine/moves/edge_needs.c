/* Lists the edges against a pose, a step or a turn, by going through the cells of the unit. */
#include "moves/edge_needs.h"

static bool is_shut(const fp_unit *unit, fp_edge edge) {
    return fp_edge_crossing(unit->map, &unit->def, edge.cell, edge.side).state != FP_CROSSING_OPEN;
}

static fp_edge way_back(const fp_unit *unit, fp_edge edge) {
    const fp_grid grid = unit->map->grid;
    return (fp_edge){cell_beyond(grid, edge.cell, edge.side), fp_grid_opposite(grid, edge.side)};
}

static void report(edge_visitor *visitor, fp_edge edge) {
    visitor->count++;
    if (visitor->visit != NULL) {
        visitor->visit(visitor->context, edge);
    }
}

static bool runs_cover(const stencil_run *runs, size_t count, fp_cell anchor, fp_cell cell) {
    for (size_t i = 0; i < count; i++) {
        if (box_holds(run_box(runs[i], anchor), cell)) {
            return true;
        }
    }
    return false;
}

/* A pose is forbidden by an edge within it that is shut both ways, and a sweep by one that is shut
 * either way. */
static void visit_area(edge_visitor *visitor, fp_pose pose, bool sweep) {
    const fp_unit *unit = visitor->unit;
    const stencil *shape = unit_stencil(unit, pose.heading, sweep);
    const int32_t parity = cell_parity(unit->map->grid, pose.cell);
    const stencil_run *runs = shape->runs[parity];
    const int32_t sides = unit->headings / 2;
    for (size_t i = 0; i < shape->counts[parity]; i++) {
        const cell_box run = run_box(runs[i], pose.cell);
        for (int32_t along = 0; along < runs[i].length * sides; along++) {
            const fp_edge out = {{run.left + along / sides, run.top}, along % sides};
            const fp_edge back = way_back(unit, out);
            const bool shut = is_shut(unit, out);
            if ((sweep ? shut || is_shut(unit, back) : shut && is_shut(unit, back)) &&
                runs_cover(runs, shape->counts[parity], pose.cell, back.cell)) {
                report(visitor, shut ? out : back);
            }
        }
    }
}

void fp_visit_pose_edges(edge_visitor *visitor, fp_pose pose) {
    visit_area(visitor, pose, false);
}

static fp_offset plus(fp_offset a, fp_offset b) {
    return (fp_offset){a.a + b.a, a.b + b.b};
}

/* A step across one side. Offsets are the shape's own, unturned, about the new anchor: the cell at
 * one was covered before the step if the shape has the offset `ahead` of it. */
static void visit_step(edge_visitor *visitor, fp_cell from, fp_pose to) {
    const fp_unit *unit = visitor->unit;
    const fp_grid grid = unit->map->grid;
    const fp_shape *shape = &unit->def.shape;
    const int32_t turns = shape_turns(unit, to.heading);
    const fp_offset ahead = fp_grid_turn(grid, fp_grid_between(grid, from, to.cell), -turns);
    for (size_t i = 0; i < unit->offset_count; i++) {
        const fp_offset offset = unit->offsets[i];
        const bool is_new = !fp_shape_has(shape, plus(offset, ahead));
        if (!is_new && visitor->only_new) {
            continue;
        }
        const fp_cell cell = fp_grid_add(grid, to.cell, fp_grid_turn(grid, offset, turns));
        for (int32_t own_side = 0; own_side < unit->headings; own_side++) {
            const fp_offset toward = unit->forward_steps[own_side];
            const bool is_crossed = toward.a == -ahead.a && toward.b == -ahead.b;
            const fp_offset near = plus(offset, toward);
            /* An edge between two new cells is taken from one of them. */
            const bool is_within = fp_shape_has(shape, plus(near, ahead)) ||
                                   (2 * own_side < unit->headings && fp_shape_has(shape, near));
            if (!is_crossed && !(is_new && is_within)) {
                continue;
            }
            const fp_edge out = {cell, (own_side + turns) % unit->headings};
            const fp_edge in = way_back(unit, out);
            if (is_shut(unit, in) && (is_crossed || is_shut(unit, out))) {
                report(visitor, in);
            }
        }
    }
}

static bool is_diagonal(const pose_graph *graph, move made) {
    return graph->grid == FP_GRID_SQUARE && made >= MOVE_SOUTH_EAST && made < STEP_COUNT;
}

static fp_pose pose_beside(const transition *diagonal, int way) {
    const fp_cell from = diagonal->from.cell;
    const fp_cell to = diagonal->to.cell;
    return (fp_pose){way == 0 ? (fp_cell){to.x, from.y} : (fp_cell){from.x, to.y},
                     diagonal->from.heading};
}

static void visit_way(edge_visitor *visitor, const transition *diagonal, int way) {
    const fp_pose beside = pose_beside(diagonal, way);
    visit_step(visitor, diagonal->from.cell, beside);
    visit_step(visitor, beside.cell, diagonal->to);
}

void fp_visit_move_edges(edge_visitor *visitor, const pose_graph *graph, transition next) {
    for (int32_t i = 1; i <= part_count(graph, &next); i++) {
        const transition part = is_arc(next.made) ? fp_transition_part(graph, next, i) : next;
        if (is_diagonal(graph, part.made)) {
            visit_way(visitor, &part, 0);
            visit_way(visitor, &part, 1);
        } else if (part.made < STEP_COUNT) {
            visit_step(visitor, part.from.cell, part.to);
        } else {
            const need area = final_need(graph, &part);
            visit_area(visitor, area.pose, area.sweep);
        }
    }
}

size_t fp_cheapest_way(edge_visitor *visitor, const obstruction *counts, transition next,
                       need needs[MAX_MORE_NEEDS]) {
    const pose_graph *graph = &counts->graph;
    const fp_corners corners = graph->unit->def.rules.corners;
    if (!is_diagonal(graph, next.made) || corners == FP_CORNERS_NEVER) {
        fp_visit_move_edges(visitor, graph, next);
        return fp_cheapest_needs(counts, next, needs);
    }
    const bool must_fit = corners == FP_CORNERS_ONE;
    size_t against[2];
    for (int way = 0; way < 2; way++) {
        edge_visitor counter = {.unit = visitor->unit, .only_new = true};
        visit_way(&counter, &next, way);
        needs[way] = pose_need(graph, pose_beside(&next, way));
        against[way] = counter.count + (must_fit ? obstruction_of(counts, needs[way]) : 0U);
    }
    const int way = against[1] < against[0];
    visit_way(visitor, &next, way);
    needs[0] = needs[way];
    return must_fit;
}
