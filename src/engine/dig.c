/* A first repair: Dijkstra's search through walls, paying for the cells that it would clear. */
#include "obstruction.h"
#include "ring.h"

#include <stdlib.h>

/* Costs are in parts of a cell, because a cell stays under a big unit for several steps. Each move
 * also costs one part, so that of two equal gaps the one less out of the way is chosen. */
enum { PARTS = 1024, DEAREST_MOVE = MAX_BUCKETS / 2 - 1, SETTLED = 128 };

typedef struct dig {
    const obstruction *counts;
    uint32_t *costs;  /* 0 if unseen */
    uint8_t *arrival; /* the move, and SETTLED */
    ring open;
    uint32_t fronts[MAX_HEADINGS][2][STEP_COUNT]; /* how many cells a step newly covers */
} dig;

static void measure_fronts(dig *work) {
    const fp_unit *unit = work->counts->unit;
    const fp_grid grid = unit->map->grid;
    for (int32_t heading = 0; heading < unit->headings; heading++) {
        for (int32_t way = 0; way < 2 * STEP_COUNT; way++) {
            const int32_t parity = way / STEP_COUNT;
            const int32_t step = way % STEP_COUNT;
            const fp_offset moved =
                fp_grid_between(grid, (fp_cell){parity, parity},
                                (fp_cell){parity + step_x[step], parity + step_y[step]});
            const fp_offset ahead = fp_grid_turn(grid, moved, -heading);
            for (size_t i = 0; i < unit->offset_count; i++) {
                const fp_offset offset = {unit->offsets[i].a + ahead.a,
                                          unit->offsets[i].b + ahead.b};
                work->fronts[heading][parity][step] += !fp_shape_has(&unit->def.shape, offset);
            }
        }
    }
}

static void reach(dig *work, uint32_t number, uint64_t cost, uint64_t parts, move made) {
    cost += parts < DEAREST_MOVE ? parts + 1 : DEAREST_MOVE;
    cost = cost < UINT32_MAX ? cost : UINT32_MAX;
    if (work->costs[number] == 0 || cost < work->costs[number]) {
        work->costs[number] = (uint32_t)cost;
        work->arrival[number] = (uint8_t)made;
        ring_push(&work->open, cost, number, number);
    }
}

static void spread(dig *work, uint32_t number, fp_pose pose) {
    const obstruction *counts = work->counts;
    const fp_unit *unit = counts->unit;
    const uint64_t cost = work->costs[number];
    const uint32_t *fronts = work->fronts[pose.heading][cell_parity(unit->map->grid, pose.cell)];
    for (uint32_t steps = steps_from(counts, pose.cell); steps != 0; steps &= steps - 1) {
        const move step = (move)fp_trailing_zeros(steps);
        const uint32_t next =
            number + (uint32_t)(step_y[step] * (int32_t)unit->stride + step_x[step]);
        if (counts->poses[next] != OFF_MAP) {
            const uint64_t parts = (uint64_t)counts->poses[next] * fronts[step] * PARTS;
            reach(work, next, cost, (parts + unit->offset_count - 1) / unit->offset_count, step);
        }
    }
    for (move turn = MOVE_TURN_RIGHT; counts->turns != NULL && turn <= MOVE_TURN_LEFT; turn++) {
        const uint32_t next = pose_number(counts, fp_move_apply(unit, pose, turn));
        const uint16_t swept = counts->turns[turn == MOVE_TURN_RIGHT ? number : next];
        if (swept != OFF_MAP) {
            reach(work, next, cost, (uint64_t)(swept - counts->poses[number]) * PARTS, turn);
        }
    }
}

static fp_error search(dig *work, const progress *report, fp_pose *end, bool *found) {
    const obstruction *counts = work->counts;
    const uint32_t start = pose_number(counts, counts->query->start);
    if (counts->poses[start] == OFF_MAP) {
        return FP_OK;
    }
    if (!fp_ring_reset(&work->open, 0, DEAREST_MOVE)) {
        return FP_ERROR_MEMORY;
    }
    reach(work, start, 0, 0, MOVE_NONE);
    uint32_t number = 0;
    size_t at = 0;
    for (size_t taken = 0; ring_pop(&work->open, &number, &at); taken++) {
        if (taken % PROGRESS_SLICE == 0 && progress_check(report) != FP_OK) {
            return FP_ERROR_CANCELLED;
        }
        if (work->arrival[number] & SETTLED) {
            continue;
        }
        work->arrival[number] |= SETTLED;
        *end = numbered_pose(counts, number);
        if (pose_arrives(counts, *end)) {
            *found = true;
            break;
        }
        if (!ring_reserve(&work->open, MOVE_COUNT)) {
            return FP_ERROR_MEMORY;
        }
        spread(work, number, *end);
    }
    return FP_OK;
}

typedef struct collection {
    fp_cell_list *list;
    size_t capacity;
    uint8_t *listed; /* a byte for each cell of the map */
} collection;

static bool collect_cell(collection *found, fp_cell cell) {
    fp_cell_list *list = found->list;
    if (list->count == found->capacity) {
        found->capacity = 2 * found->capacity + 16;
        fp_cell *cells = realloc(list->cells, found->capacity * sizeof *cells);
        if (cells == NULL) {
            return false;
        }
        list->cells = cells;
    }
    list->cells[list->count++] = cell;
    return true;
}

static bool collect_under(collection *found, const fp_unit *unit, const stencil *shape,
                          fp_cell anchor) {
    const int32_t parity = cell_parity(unit->map->grid, anchor);
    for (size_t i = 0; i < shape->counts[parity]; i++) {
        const stencil_run run = shape->runs[parity][i];
        for (int32_t dx = run.dx; dx < run.dx + run.length; dx++) {
            const fp_cell cell = {anchor.x + dx, anchor.y + run.dy};
            const size_t at = map_index(unit->map, cell);
            if (unit->def.costs[unit->map->cells[at]] == FP_IMPASSABLE && !found->listed[at]) {
                found->listed[at] = 1;
                if (!collect_cell(found, cell)) {
                    return false;
                }
            }
        }
    }
    return true;
}

static bool collect_way(const dig *work, fp_pose pose, fp_cell_list *cells) {
    const obstruction *counts = work->counts;
    const fp_unit *unit = counts->unit;
    collection found = {.list = cells, .listed = calloc(map_area(unit->map), 1)};
    bool whole = found.listed != NULL;
    for (move made = MOVE_EAST; whole && made != MOVE_NONE;) {
        const uint32_t number = pose_number(counts, pose);
        made = (move)(work->arrival[number] & ~SETTLED);
        const fp_pose before = fp_move_apply(unit, pose, fp_move_reverse(made));
        if (before.heading != pose.heading) {
            const int32_t heading = made == MOVE_TURN_RIGHT ? before.heading : pose.heading;
            whole = collect_under(&found, unit, &unit->turns[heading]->shape, pose.cell);
        } else if (counts->poses[number] > 0) {
            whole = collect_under(&found, unit, &unit->poses[pose.heading]->shape, pose.cell);
        }
        pose = before;
    }
    free(found.listed);
    return whole;
}

fp_error fp_dig(const obstruction *counts, const progress *report, fp_cell_list *cells,
                bool *found) {
    dig work = {.counts = counts,
                .costs = calloc(counts->pose_count, sizeof *work.costs),
                .arrival = calloc(counts->pose_count, 1)};
    fp_error error = FP_ERROR_MEMORY;
    fp_pose end = {{0, 0}, 0};
    *found = false;
    if (work.costs != NULL && work.arrival != NULL) {
        measure_fronts(&work);
        error = search(&work, report, &end, found);
    }
    if (error == FP_OK && *found && !collect_way(&work, end, cells)) {
        error = FP_ERROR_MEMORY;
    }
    fp_ring_free(&work.open);
    free(work.costs);
    free(work.arrival);
    return error;
}
