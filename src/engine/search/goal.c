#include "search/goal.h"

#include <math.h>

fp_error fp_goal_check(const fp_map *map, const fp_query *query) {
    if ((unsigned)query->arrive > FP_ARRIVE_ANCHOR) {
        return FP_ERROR_OPTION;
    }
    return query->flood || map_holds(map, query->goal) ? FP_OK : FP_ERROR_OFF_MAP;
}

fp_query fp_goal_default_query(const fp_query *query) {
    fp_query plain = fp_default_query(query->start.cell, query->goal);
    plain.start = query->start;
    plain.arrive = query->arrive;
    return plain;
}

void fp_goal_init(goal_set *goal, const pose_graph *graph, const fp_query *query) {
    *goal = (goal_set){.bounds = {.box = box_empty(),
                                  .low = {INT16_MAX, INT16_MAX, INT16_MAX},
                                  .high = {INT16_MIN, INT16_MIN, INT16_MIN}},
                       .graph = graph,
                       .grid = graph->unit->map->grid,
                       .cell = query->goal,
                       .arrive = query->arrive};
}

static uint32_t heading_count(const pose_graph *graph) {
    return (uint32_t)(graph->last_heading - graph->first_heading + 1);
}

size_t fp_goal_pose_count(const goal_set *goal) {
    return (goal->arrive == FP_ARRIVE_COVER ? goal->graph->unit->offset_count : 1) *
           heading_count(goal->graph);
}

fp_pose fp_goal_pose(const goal_set *goal, size_t index) {
    const pose_graph *graph = goal->graph;
    int32_t heading = graph->first_heading;
    if (heading_count(graph) > 1) {
        heading += (int32_t)(index % heading_count(graph));
        index /= heading_count(graph);
    }
    if (goal->arrive == FP_ARRIVE_ANCHOR) {
        return (fp_pose){goal->cell, heading};
    }
    const fp_offset offset = fp_grid_turn(goal->grid, graph->unit->offsets[index], heading);
    return (fp_pose){fp_grid_add(goal->grid, goal->cell, (fp_offset){-offset.a, -offset.b}),
                     heading};
}

bool fp_goal_arrives(const goal_set *goal, uint32_t packed) {
    const fp_pose pose = unpack_pose(packed);
    const fp_offset offset = fp_grid_between(goal->grid, pose.cell, goal->cell);
    if (goal->arrive == FP_ARRIVE_ANCHOR) {
        return offset.a == 0 && offset.b == 0;
    }
    return fp_shape_has(&goal->graph->unit->def.shape,
                        fp_grid_turn(goal->grid, offset, -pose.heading));
}

bool fp_goal_enclose(goal_set *goal, bool only_fitting) {
    goal_bounds *bounds = &goal->bounds;
    for (size_t i = fp_goal_pose_count(goal); i-- > 0;) {
        const fp_pose pose = fp_goal_pose(goal, i);
        if (only_fitting && !fp_unit_fits(goal->graph->unit, pose)) {
            continue;
        }
        bounds->box = box_with(bounds->box, pose.cell);
        const fp_offset axial = hex_axial(goal->grid, pose.cell);
        const int32_t axes[3] = {axial.a, axial.b, axial.a + axial.b};
        for (size_t axis = 0; axis < 3; axis++) {
            bounds->low[axis] = lesser(bounds->low[axis], axes[axis]);
            bounds->high[axis] = greater(bounds->high[axis], axes[axis]);
        }
    }
    return bounds->box.left <= bounds->box.right;
}

/* Between centres, in steps. */
static double length_of(fp_grid grid, fp_offset offset) {
    const int32_t skew = grid == FP_GRID_SQUARE ? 0 : offset.a * offset.b;
    return sqrt(offset.a * offset.a + offset.b * offset.b + skew);
}

double fp_goal_distance(const goal_set *goal, fp_pose pose, double radius, double bound) {
    const fp_unit *unit = goal->graph->unit;
    const fp_offset away = fp_grid_between(goal->grid, pose.cell, goal->cell);
    double least = length_of(goal->grid, away);
    if (goal->arrive == FP_ARRIVE_ANCHOR || least - radius > bound) {
        return least;
    }
    const fp_offset local = fp_grid_turn(goal->grid, away, -pose.heading);
    for (size_t i = 0; i < unit->offset_count; i++) {
        const fp_offset offset = {local.a - unit->offsets[i].a, local.b - unit->offsets[i].b};
        least = fmin(least, length_of(goal->grid, offset));
    }
    return least;
}

double fp_goal_radius(const goal_set *goal) {
    const fp_unit *unit = goal->graph->unit;
    double radius = 0;
    for (size_t i = 0; i < unit->offset_count; i++) {
        radius = fmax(radius, length_of(goal->grid, unit->offsets[i]) + 1e-9);
    }
    return radius;
}

int32_t fp_goal_row(const goal_set *goal) {
    return goal->cell.y;
}
