/* Beginning and advancing a search. */
#include "search_state.h"

#include <stdlib.h>

fp_query fp_default_query(fp_cell start, fp_cell goal) {
    return (fp_query){.start = {start, 0}, .goal = goal, .weight = 1};
}

fp_error fp_search_create(fp_search **search) {
    fp_search *made = calloc(1, sizeof *made);
    if (made == NULL) {
        return FP_ERROR_MEMORY;
    }
    *search = made;
    return FP_OK;
}

void fp_search_destroy(fp_search *search) {
    if (search == NULL) {
        return;
    }
    fp_records_free(&search->nodes);
    fp_ring_free(&search->buckets);
    fp_heap_free(&search->sorted);
    free(search->jumps);
    free(search->successors);
    free(search);
}

static fp_error check_query(const fp_unit *unit, const fp_query *query) {
    if ((unsigned)query->arrive > FP_ARRIVE_ANCHOR || (unsigned)query->ties > FP_TIES_NEAREST ||
        (unsigned)query->algorithm > FP_ALGORITHM_JPS ||
        (unsigned)query->heuristic > FP_HEURISTIC_ZERO ||
        !(query->weight >= 0 && query->weight <= FP_MAX_WEIGHT)) {
        return FP_ERROR_OPTION;
    }
    if (!fp_map_contains(unit->map, query->start.cell) ||
        (!query->flood && !fp_map_contains(unit->map, query->goal))) {
        return FP_ERROR_OFF_MAP;
    }
    if (query->start.heading < 0 || query->start.heading >= unit->headings) {
        return FP_ERROR_HEADING;
    }
    return query->algorithm == FP_ALGORITHM_JPS ? fp_unit_jump_error(unit) : FP_OK;
}

/* Whether h is a sum of moves that never overestimates. */
static bool estimates_exactly(const fp_query *query) {
    return query->algorithm == FP_ALGORITHM_DIJKSTRA || query->algorithm == FP_ALGORITHM_BFS ||
           query->heuristic == FP_HEURISTIC_ZERO ||
           (query->heuristic == FP_HEURISTIC_EXACT && query->weight == 1);
}

static void choose_mode(fp_search *search) {
    const fp_unit *unit = search->unit;
    const fp_query *query = &search->query;
    const prices *table = &search->table;
    search_mode mode = {.plain = estimates_exactly(query) && query->ties == FP_TIES_NEWEST &&
                                 query->algorithm != FP_ALGORITHM_GREEDY &&
                                 query->algorithm != FP_ALGORITHM_BFS,
                        .hex = unit->map->grid != FP_GRID_SQUARE,
                        .mixed = table->mixed,
                        .turns = unit->def.turns,
                        .jumps = query->algorithm == FP_ALGORITHM_JPS};
    mode.short_prices = mode.plain && !mode.hex && table->straight <= INT16_MAX;
    mode.ring = mode.plain && !mode.jumps && 2 * table->dearest_move < MAX_BUCKETS;

    /* Records widen after the first expansion past the limit, so two more moves must fit. */
    const uint64_t side = (uint64_t)greater(unit->map->width, unit->map->height);
    const uint64_t room = 2 * table->dearest_move * (mode.jumps ? side : 1) + 1;
    mode.wide = room >= NARROW_LIMIT;
    search->narrow_limit = mode.wide ? 0 : NARROW_LIMIT - room;
    search->mode = mode;
    search->fixed_layer = *unit->poses[query->start.heading];

    const uint64_t highest_estimate = 2 * side * table->straight * ((uint64_t)query->weight + 1);
    for (search->tie_shift = 0; highest_estimate >> search->tie_shift >> TIE_BITS != 0;) {
        search->tie_shift++;
    }
    for (size_t step = 0; step < STEP_COUNT; step++) {
        search->index_steps[step] = step_y[step] * (ptrdiff_t)unit->stride + step_x[step];
        search->pose_steps[step] = (uint32_t)(step_y[step] * FP_MAX_SIDE + step_x[step]);
    }
}

static bool reserve_successors(fp_search *search) {
    /* Each cell of four diagonal runs can give two jump points. */
    const fp_map *map = search->unit->map;
    const size_t most =
        MOVE_COUNT + (search->mode.jumps ? 8 * (size_t)lesser(map->width, map->height) : 0);
    if (most <= search->successor_capacity) {
        return true;
    }
    free(search->jumps);
    free(search->successors);
    search->jumps = malloc(most * sizeof *search->jumps);
    search->successors = malloc(most * sizeof *search->successors);
    search->successor_capacity = search->jumps != NULL && search->successors != NULL ? most : 0;
    return search->successor_capacity > 0;
}

static bool reserve_memory(fp_search *search) {
    const fp_unit *unit = search->unit;
    return fp_records_reset(&search->nodes,
                            unit->plane * (unit->def.turns ? (size_t)unit->headings : 1)) &&
           (!search->mode.wide || fp_records_add_plane(&search->nodes, &search->nodes.high)) &&
           (!search->mode.jumps || fp_records_add_slots(&search->nodes)) &&
           reserve_successors(search);
}

fp_error fp_search_begin(fp_search *search, const fp_unit *unit, const fp_query *query) {
    search->query = *query;
    query = &search->query;
    if (query->flood) {
        search->query.algorithm = FP_ALGORITHM_DIJKSTRA;
    }
    search->status = FP_STATUS_IDLE;
    search->pushes = search->expanded = 0;
    const fp_error error = check_query(unit, query);
    if (error != FP_OK) {
        return error;
    }
    search->unit = unit;
    search->map_edits = unit->map->edits;
    search->last_pose = pack_pose(query->start);
    fp_prices_set(&search->table, unit, !estimates_exactly(query));
    if (query->algorithm == FP_ALGORITHM_JPS && search->table.mixed) {
        return FP_ERROR_JPS_TERRAIN;
    }
    choose_mode(search);
    if (!reserve_memory(search)) {
        return FP_ERROR_MEMORY;
    }
    if (!fp_unit_fits(unit, query->start)) {
        search->status = FP_STATUS_START_BLOCKED;
    } else if (!fp_goal_aim(&search->target, unit, query, &search->table)) {
        search->status = FP_STATUS_GOAL_BLOCKED;
    } else if (fp_expand_start(search)) {
        search->status = FP_STATUS_SEARCHING;
    } else {
        return FP_ERROR_MEMORY;
    }
    return FP_OK;
}

fp_status fp_search_advance(fp_search *search, uint64_t steps) {
    search->status = fp_search_status(search);
    fp_expand(search, steps);
    return search->status;
}

fp_status fp_search_status(const fp_search *search) {
    return search->status == FP_STATUS_SEARCHING && search->map_edits != search->unit->map->edits
               ? FP_STATUS_MAP_CHANGED
               : search->status;
}

uint64_t fp_search_expanded(const fp_search *search) {
    return search->expanded;
}
