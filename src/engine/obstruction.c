#include "obstruction.h"

#include <stdlib.h>

/* For each row, how many impassable cells lie left of each column. */
static uint16_t *count_rows(const fp_unit *unit) {
    const fp_map *map = unit->map;
    const size_t pitch = (size_t)map->width + 1;
    uint16_t *sums = malloc(pitch * (size_t)map->height * sizeof *sums);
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

static fp_error count_plane(const fp_unit *unit, const stencil *shape, const uint16_t *sums,
                            const progress *work, uint16_t *counts) {
    memset(counts, UINT8_MAX, unit->plane * sizeof *counts);
    for (int32_t y = 0; y < unit->map->height; y++) {
        for (int32_t parity = 0; parity < 2; parity++) {
            if (shifts_columns(unit->map->grid) || parity == (y & 1)) {
                count_row(unit->map, shape, sums, y, parity,
                          &counts[plane_index(unit, (fp_cell){0, y})]);
            }
        }
        if (y % 64 == 0 && progress_check(work) != FP_OK) {
            return FP_ERROR_CANCELLED;
        }
    }
    return FP_OK;
}

static void aim(obstruction *counts) {
    const fp_unit *unit = counts->unit;
    const fp_query *query = counts->query;
    counts->target = (goal_set){.unit = unit,
                                .cell = query->goal,
                                .arrive = query->arrive,
                                .grid = unit->map->grid,
                                .box = box_empty()};
    for (size_t i = fp_goal_pose_count(unit, query); i-- > 0;) {
        counts->target.box = box_with(counts->target.box, fp_goal_pose(unit, query, i).cell);
    }
    const bool straight_only =
        unit->map->grid == FP_GRID_SQUARE && unit->def.rules.corners != FP_CORNERS_ALWAYS;
    for (size_t parity = 0; parity < 2; parity++) {
        counts->steps[parity] = straight_only ? 15 : unit->legal_steps[parity][511];
    }
}

fp_error fp_obstruction_create(const fp_unit *unit, const fp_query *query, const progress *work,
                               obstruction *made) {
    const bool turns = unit->def.turns;
    const int32_t planes = turns ? unit->headings : 1;
    *made = (obstruction){.unit = unit, .query = query, .pose_count = unit->plane * (size_t)planes};
    aim(made);
    made->poses = malloc(made->pose_count * sizeof *made->poses);
    made->turns = turns ? malloc(made->pose_count * sizeof *made->turns) : NULL;
    uint16_t *sums = count_rows(unit);
    fp_error error = made->poses == NULL || sums == NULL || (turns && made->turns == NULL)
                         ? FP_ERROR_MEMORY
                         : FP_OK;
    for (int32_t plane = 0; plane < planes && error == FP_OK; plane++) {
        const int32_t heading = turns ? plane : query->start.heading;
        const size_t first = (size_t)plane * unit->plane;
        error = count_plane(unit, &unit->poses[heading]->shape, sums, work, &made->poses[first]);
        if (turns && error == FP_OK) {
            error =
                count_plane(unit, &unit->turns[heading]->shape, sums, work, &made->turns[first]);
        }
    }
    free(sums);
    return error;
}

void fp_obstruction_free(obstruction *counts) {
    free(counts->poses);
    free(counts->turns);
}
