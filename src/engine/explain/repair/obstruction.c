#include "explain/repair/obstruction.h"

#include "allocator.h"

#include <assert.h>

/* For each row, how many impassable cells lie left of each column. */
static uint16_t *count_rows(const fp_unit *unit) {
    const fp_map *map = unit->map;
    const size_t pitch = (size_t)map->width + 1;
    uint16_t *sums = fp_allocate(&map->allocator, pitch * (size_t)map->height, sizeof *sums);
    for (int32_t y = 0; sums != NULL && y < map->height; y++) {
        const uint8_t *kinds = &map->cells[map_index(map, (fp_cell){0, y})];
        uint16_t *row = &sums[(size_t)y * pitch];
        row[0] = 0;
        for (int32_t x = 0; x < map->width; x++) {
            row[x + 1] = (uint16_t)(row[x] + (unit->def.costs[kinds[x]] == FP_IMPASSABLE));
        }
    }
    return sums;
}

static void count_row(const fp_map *map, const stencil *shape, const uint16_t *sums, int32_t y,
                      int32_t parity, uint16_t *counts) {
    const stencil_run *runs = shape->runs[parity];
    const cell_box on_map = fp_stencil_anchors(shape, parity, map->width, map->height);
    if (y < on_map.top || y > on_map.bottom) {
        return;
    }
    const int32_t spacing = shifts_columns(map->grid) ? 2 : 1;
    const int32_t left = on_map.left + ((on_map.left ^ parity) & (spacing - 1));
    const int32_t right = on_map.right;
    for (int32_t x = left; x <= right; x += spacing) {
        counts[x] = 0;
    }
    for (size_t i = 0; i < shape->counts[parity]; i++) {
        const stencil_run run = runs[i];
        const uint16_t *row = &sums[(size_t)(y + run.dy) * ((size_t)map->width + 1)];
        for (int32_t x = left; x <= right; x += spacing) {
            counts[x] = (uint16_t)(counts[x] + row[x + run.dx + run.length] - row[x + run.dx]);
        }
    }
}

static fp_error count_plane(obstruction *made, int32_t heading, bool sweep, const uint16_t *sums,
                            const progress *work) {
    const pose_graph *graph = &made->graph;
    const fp_map *map = graph->unit->map;
    const stencil *shape = need_stencil(graph, (need){.pose.heading = heading, .sweep = sweep});
    uint16_t *counts = sweep ? made->sweeps : made->poses;
    for (int32_t y = 0; y < map->height; y++) {
        for (int32_t parity = 0; parity < 2; parity++) {
            if (shifts_columns(map->grid) || parity == (y & 1)) {
                count_row(map, shape, sums, y, parity,
                          &counts[pose_index(graph, (fp_pose){{0, y}, heading})]);
            }
        }
        if (y % 64 == 0 && progress_check(work) != FP_OK) {
            return FP_ERROR_CANCELLED;
        }
    }
    return FP_OK;
}

/* Every count is OFF_MAP until it is worked out. */
static uint16_t *create_counts(const pose_graph *graph) {
    uint16_t *counts = fp_allocate(unit_allocator(graph->unit), graph->pose_count, sizeof *counts);
    return counts == NULL ? NULL : memset(counts, UINT8_MAX, graph->pose_count * sizeof *counts);
}

static void close_blocked(obstruction *made, const fp_query *query, int32_t heading, bool sweep) {
    const pose_graph *graph = &made->graph;
    const stencil *shape = need_stencil(graph, (need){.pose.heading = heading, .sweep = sweep});
    uint16_t *counts = sweep ? made->sweeps : made->poses;
    for (size_t i = 0; i < query->blocked_count; i++) {
        cover_cursor anchors = anchors_covering(shape, graph->unit->map, query->blocked[i]);
        for (fp_cell anchor; fp_next_covering(&anchors, &anchor);) {
            counts[pose_index(graph, (fp_pose){anchor, heading})] = OFF_MAP;
        }
    }
}

fp_error fp_obstruction_create(const fp_unit *unit, const fp_query *query, const progress *work,
                               obstruction *made) {
    const pose_graph *graph = &made->graph;
    *made = (obstruction){0};
    fp_graph_init(&made->graph, unit, query->start.heading);
    if (!fp_goal_init(&made->goal, unit_allocator(unit), graph, query)) {
        return FP_ERROR_MEMORY;
    }
    fp_goal_enclose(&made->goal, false, NULL);
    made->more_needs = has_more_needs(graph);
    made->start = (need){query->start, pose_index(graph, query->start), false};

    const bool turns = unit->def.turns;
    made->poses = create_counts(graph);
    made->sweeps = turns ? create_counts(graph) : NULL;
    uint16_t *sums = count_rows(unit);
    fp_error error = made->poses == NULL || sums == NULL || (turns && made->sweeps == NULL)
                         ? FP_ERROR_MEMORY
                         : FP_OK;
    for (int32_t heading = graph->first_heading; heading <= graph->last_heading && error == FP_OK;
         heading++) {
        error = count_plane(made, heading, false, sums, work);
        close_blocked(made, query, heading, false);
        if (turns && error == FP_OK) {
            error = count_plane(made, heading, true, sums, work);
            close_blocked(made, query, heading, true);
        }
    }
    fp_deallocate(unit_allocator(unit), sums);
    return error;
}

void fp_obstruction_free(obstruction *counts) {
    fp_deallocate(unit_allocator(counts->graph.unit), counts->poses);
    fp_deallocate(unit_allocator(counts->graph.unit), counts->sweeps);
    fp_goal_free(&counts->goal, unit_allocator(counts->graph.unit));
}

size_t fp_cheapest_needs(const obstruction *counts, edge next, need needs[MAX_MORE_NEEDS]) {
    const int32_t sides = counts->graph.unit->steps.sides_needed;
    const size_t count = fp_more_needs(&counts->graph, next, sides > 0, needs);
    if (count == 0 || is_arc(next.made) || sides == 2) {
        return count;
    }
    needs[0] = needs[obstruction_of(counts, needs[1]) < obstruction_of(counts, needs[0])];
    return 1;
}

blocker_cursor fp_blockers_of(const obstruction *counts, need area) {
    assert(obstruction_of(counts, area) != OFF_MAP);
    const fp_unit *unit = counts->graph.unit;
    const stencil *shape = need_stencil(&counts->graph, area);
    const int32_t parity = cell_parity(unit->map->grid, area.pose.cell);
    return (blocker_cursor){unit, area.pose.cell, shape->runs[parity],
                            shape->runs[parity] + shape->counts[parity], 0};
}

bool fp_next_blocker(blocker_cursor *cursor, fp_cell *cell) {
    const fp_unit *unit = cursor->unit;
    for (; cursor->run < cursor->end; cursor->run++, cursor->along = 0) {
        const fp_cell first = {cursor->anchor.x + cursor->run->dx,
                               cursor->anchor.y + cursor->run->dy};
        const uint8_t *kinds = &unit->map->cells[map_index(unit->map, first)];
        for (int32_t along = cursor->along; along < cursor->run->length; along++) {
            if (unit->def.costs[kinds[along]] == FP_IMPASSABLE) {
                *cell = (fp_cell){first.x + along, first.y};
                cursor->along = along + 1;
                return true;
            }
        }
    }
    return false;
}
