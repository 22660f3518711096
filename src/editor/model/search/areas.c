#include "search/areas.h"

#include "base/cells.h"

#include <platform/process.h>

enum { STEPS_PER_CLOCK_CHECK = 256 };

int32_t steps_between(fp_grid grid, const fp_rules *rules, fp_cell from, fp_cell to) {
    const fp_offset way = fp_grid_between(grid, from, to);
    return grid == FP_GRID_SQUARE && rules->moves == 4 ? abs(way.a) + abs(way.b)
                                                       : fp_grid_ring(grid, way);
}

void areas_clear(route_areas *areas) {
    free(areas->cells);
    *areas = (route_areas){.flood = areas->flood, .box = no_cells()};
}

void areas_free(route_areas *areas) {
    free(areas->cells);
    fp_search_destroy(areas->flood);
    *areas = (route_areas){0};
}

bool areas_begin(route_areas *areas, const fp_unit *unit, const fp_query *query) {
    const bool has_points = fp_unit_definition(unit)->points > 0;
    if (!has_points && !query->sight) {
        return true;
    }
    areas->cells = calloc(map_area(fp_unit_map(unit)), 1);
    if (areas->cells == NULL ||
        (areas->flood == NULL && fp_search_create(&areas->flood) != FP_OK)) {
        return false;
    }
    areas->goals_left = !query->sight ? 0 : query->goal_count > 0 ? query->goal_count : 1;
    if (!has_points) {
        return true;
    }
    fp_query range = *query;
    range.flood = true;
    range.algorithm = FP_ALGORITHM_DIJKSTRA;
    range.preparation = NULL;
    range.max_rounds = SHADED_ROUNDS;
    const fp_error error = fp_search_begin(areas->flood, unit, &range);
    areas->is_flooding = fp_search_status(areas->flood) == FP_STATUS_SEARCHING;
    return error != FP_ERROR_MEMORY;
}

static uint8_t *touch(route_areas *areas, const fp_map *map, fp_cell cell) {
    areas->box = box_with(areas->box, cell);
    return &areas->cells[cell_index(map, cell)];
}

/* Poses are closed cheapest first, so a later heading counts only if it is the first to stop. */
static void mark_last_step(route_areas *areas, const fp_map *map) {
    const fp_pose pose = fp_search_last_step(areas->flood).pose;
    const fp_node node = fp_search_node(areas->flood, pose);
    uint8_t *byte = touch(areas, map, pose.cell);
    if (*byte == 0 || ((*byte & AREA_PASS_ONLY) != 0 && !node.pass_only)) {
        *byte = (uint8_t)(node.round | (node.pass_only ? AREA_PASS_ONLY : 0));
    }
}

static bool mark_field_of_view(route_areas *areas, const fp_unit *unit, fp_cell goal,
                               int32_t range) {
    const fp_map *map = fp_unit_map(unit);
    const fp_unit_def *def = fp_unit_definition(unit);
    const int32_t radius = lesser(range, SHADED_SIGHT);
    const size_t side = 2 * (size_t)radius + 1;
    fp_cell *seen = malloc(side * side * sizeof *seen);
    if (seen == NULL) {
        return false;
    }
    const size_t count = fp_field_of_view(map, &def->opacity, goal, radius, seen, side * side);
    for (size_t i = 0; i < count; i++) {
        if (steps_between(fp_map_grid(map), &def->rules, goal, seen[i]) <= range &&
            def->costs[fp_map_get(map, seen[i])] != FP_IMPASSABLE) {
            *touch(areas, map, seen[i]) |= AREA_SEES;
        }
    }
    free(seen);
    return true;
}

bool areas_extend(route_areas *areas, const fp_unit *unit, const fp_query *query, double deadline) {
    while (areas->is_flooding) {
        const fp_status status = fp_search_advance(areas->flood, 1);
        areas->is_flooding = status == FP_STATUS_SEARCHING;
        if (status == FP_STATUS_OUT_OF_MEMORY) {
            return false;
        }
        mark_last_step(areas, fp_unit_map(unit));
        if (fp_search_expanded(areas->flood) % STEPS_PER_CLOCK_CHECK == 0 &&
            fp_clock_seconds() > deadline) {
            return true;
        }
    }
    while (areas->goals_left > 0) {
        const size_t index = --areas->goals_left;
        const fp_cell goal = query->goal_count > 0 ? query->goals[index] : query->goal;
        if (!mark_field_of_view(areas, unit, goal, query->range)) {
            return false;
        }
        if (fp_clock_seconds() > deadline) {
            break;
        }
    }
    return true;
}

bool areas_best_pose(const route_areas *areas, const fp_unit *unit, fp_cell cell, fp_pose *pose) {
    if (areas->cells == NULL || !box_holds(areas->box, cell)) {
        return false;
    }
    const fp_map *map = fp_unit_map(unit);
    const uint8_t byte = areas->cells[cell_index(map, cell)];
    double least = -1;
    for (fp_pose each = {cell, 0};
         (byte & AREA_ROUND) != 0 && each.heading < fp_grid_headings(fp_map_grid(map));
         each.heading++) {
        const fp_node node = fp_search_node(areas->flood, each);
        if (node.state == FP_NODE_CLOSED && node.pass_only == ((byte & AREA_PASS_ONLY) != 0) &&
            (least < 0 || node.g < least)) {
            least = node.g;
            *pose = each;
        }
    }
    return least >= 0;
}
