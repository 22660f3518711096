/* Beginning and advancing a search. */
#include "search/expand.h"

fp_query fp_default_query(fp_cell start, fp_cell goal) {
    return (fp_query){.start = {start, 0}, .goal = goal, .weight = 1};
}

fp_error fp_search_create(fp_search **search) {
    return fp_search_create_with(NULL, search);
}

fp_error fp_search_create_with(const fp_allocator *allocator, fp_search **search) {
    fp_allocator kept;
    if (!fp_allocator_adopt(allocator, &kept)) {
        return FP_ERROR_OPTION;
    }
    fp_search *made = fp_allocate_zeroed(&kept, 1, sizeof *made);
    if (made == NULL) {
        return FP_ERROR_MEMORY;
    }
    made->allocator = kept;
    *search = made;
    return FP_OK;
}

void fp_search_destroy(fp_search *search) {
    if (search == NULL) {
        return;
    }
    const fp_allocator *allocator = &search->allocator;
    fp_records_free(&search->nodes, allocator);
    fp_ring_free(&search->buckets, allocator);
    fp_heap_free(&search->sorted, allocator);
    fp_goal_free(&search->goal, allocator);
    fp_tree_free(&search->estimate.targets, allocator);
    fp_overlay_free(&search->blocked, allocator);
    fp_deallocate(allocator, search->waypoints);
    fp_deallocate(allocator, search->waypoint_notes);
    fp_deallocate(allocator, search->listed);
    fp_deallocate(allocator, search->successors);
    fp_deallocate(allocator, search);
}

static fp_error check_query(const fp_unit *unit, const fp_query *query) {
    if ((unsigned)query->ties > FP_TIES_STRAIGHT || (unsigned)query->algorithm > FP_ALGORITHM_JPS ||
        (unsigned)query->heuristic > FP_HEURISTIC_ZERO ||
        !(query->weight >= 0 && query->weight <= FP_MAX_WEIGHT)) {
        return FP_ERROR_OPTION;
    }
    const fp_error error = fp_goal_check(unit->map, query);
    if (error != FP_OK) {
        return error;
    }
    if (!map_holds(unit->map, query->start.cell)) {
        return FP_ERROR_OFF_MAP;
    }
    if (query->start.heading < 0 || query->start.heading >= unit->headings) {
        return FP_ERROR_HEADING;
    }
    if (query->algorithm != FP_ALGORITHM_JPS) {
        return FP_OK;
    }
    if (query->nearest) {
        return FP_ERROR_JPS_NEAREST;
    }
    return query->ties == FP_TIES_STRAIGHT ? FP_ERROR_JPS_STRAIGHT : fp_unit_jump_error(unit);
}

/* Whether h is a sum of moves that never overestimates. */
static bool estimates_exactly(const fp_query *query) {
    return query->algorithm == FP_ALGORITHM_DIJKSTRA || query->algorithm == FP_ALGORITHM_BFS ||
           query->heuristic == FP_HEURISTIC_ZERO ||
           (query->heuristic == FP_HEURISTIC_EXACT && query->weight == 1);
}

static void choose_mode(fp_search *search) {
    const fp_unit *unit = search->graph.unit;
    const fp_query *query = &search->query;
    const prices *table = &search->table;
    search_mode mode = {.plain = estimates_exactly(query) && query->ties == FP_TIES_NEWEST &&
                                 query->algorithm != FP_ALGORITHM_GREEDY &&
                                 query->algorithm != FP_ALGORITHM_BFS,
                        .hex = unit->map->grid != FP_GRID_SQUARE,
                        .mixed = table->mixed,
                        .turns = unit->def.turns,
                        .jumps = query->algorithm == FP_ALGORITHM_JPS,
                        .long_moves = search->graph.other_moves & LONG_MOVES,
                        .facing = unit->def.facing.enabled,
                        .nearest = query->nearest,
                        .straight = query->ties == FP_TIES_STRAIGHT};
    mode.short_prices = mode.plain && !mode.hex && table->straight <= INT16_MAX;
    mode.ring = mode.plain && !mode.jumps && ring_span(table) < MAX_BUCKETS;

    /* Records widen after the first expansion past the limit, so two more moves must fit. */
    const uint64_t side = (uint64_t)greater(unit->map->width, unit->map->height);
    const uint64_t room = 2 * table->max_move * (mode.jumps ? side : 1) + 1;
    mode.wide = room >= NARROW_LIMIT;
    search->narrow_limit = mode.wide ? 0 : NARROW_LIMIT - room;
    search->mode = mode;

    const uint64_t highest_estimate = 2 * side * table->straight * ((uint64_t)query->weight + 1);
    const int tie_bits = mode.straight ? TIE_BITS - DEVIATION_BITS : TIE_BITS;
    for (search->tie_shift = 0; highest_estimate >> search->tie_shift >> tie_bits != 0;) {
        search->tie_shift++;
    }
}

static bool reserve_successors(fp_search *search) {
    /* Each cell of four diagonal runs can give two jump points. */
    const fp_map *map = search->graph.unit->map;
    const size_t most = SHORT_MOVE_COUNT + fp_most_long_moves(&search->graph) +
                        (search->mode.jumps ? 8 * (size_t)lesser(map->width, map->height) : 0);
    if (most <= search->successor_capacity) {
        return true;
    }
    const fp_allocator *allocator = &search->allocator;
    fp_deallocate(allocator, search->listed);
    fp_deallocate(allocator, search->successors);
    search->listed = fp_allocate(allocator, most, sizeof *search->listed);
    search->successors = fp_allocate(allocator, most, sizeof *search->successors);
    search->successor_capacity = search->listed != NULL && search->successors != NULL ? most : 0;
    return search->successor_capacity > 0;
}

static bool reserve_memory(fp_search *search) {
    records *nodes = &search->nodes;
    const fp_allocator *allocator = &search->allocator;
    const search_mode mode = search->mode;
    const bool notes = mode.jumps || search->query.algorithm == FP_ALGORITHM_BFS;
    return fp_records_reset(nodes, allocator, search->graph.pose_count) &&
           (!mode.wide || fp_records_add_plane(nodes, allocator, &nodes->high)) &&
           (!notes || fp_records_add_plane(nodes, allocator, &nodes->notes)) &&
           (!mode.long_moves || fp_records_add_plane(nodes, allocator, &nodes->long_moves)) &&
           (!mode.jumps || fp_records_add_slots(nodes, allocator)) && reserve_successors(search);
}

/* A flood's goal stays empty, so that nothing arrives. False when out of memory. */
static bool aim(fp_search *search) {
    const fp_query *query = &search->query;
    goal_set *goal = &search->goal;
    if (query->nearest) {
        search->nearest.distance = FP_MAX_RANGE;
        search->goal_blocked = !query->flood && !fp_goal_enclose(goal, true, NULL);
        if (search->goal_blocked) {
            fp_goal_settle_for_nearest(goal, query->start);
        }
    }
    if (!fp_estimator_init(&search->estimate, &search->allocator, goal, query, &search->table)) {
        return false;
    }
    search->goal_blocked |= !query->flood && region_is_empty(&goal->bounds);
    if (search->estimate.targeted) {
        search->mode.targeted = true;
        search->mode.short_prices = false;
    }
    if (search->mode.straight) {
        search->line = fp_line_to_goal(goal, query->start.cell);
    }
    return true;
}

fp_error fp_search_begin(fp_search *search, const fp_unit *unit, const fp_query *query) {
    search->query = *query;
    query = &search->query;
    if (query->flood) {
        search->query.algorithm = FP_ALGORITHM_DIJKSTRA;
    }
    search->status = FP_STATUS_IDLE;
    search->pushes = search->expanded = 0;
    search->listed_count = 0;
    search->goal_blocked = false;
    const fp_error error = check_query(unit, query);
    if (error != FP_OK) {
        return error;
    }
    if (query->blocked_count > 0) {
        unit = fp_overlay_block(&search->blocked, &search->allocator, unit, query->blocked,
                                query->blocked_count);
        if (unit == NULL) {
            return FP_ERROR_MEMORY;
        }
    }
    fp_graph_init(&search->graph, unit, query->start.heading);
    search->map_edits = unit->map->edits;
    search->last_pose = pack_pose(query->start);
    fp_prices_set(&search->table, unit, !estimates_exactly(query));
    if (query->algorithm == FP_ALGORITHM_JPS && search->table.mixed) {
        return FP_ERROR_JPS_TERRAIN;
    }
    choose_mode(search);
    if (!reserve_memory(search) ||
        !fp_goal_init(&search->goal, &search->allocator, &search->graph, query)) {
        return FP_ERROR_MEMORY;
    }
    if (!fp_unit_fits(unit, query->start)) {
        search->status = FP_STATUS_START_BLOCKED;
    } else if (!aim(search)) {
        return FP_ERROR_MEMORY;
    } else if (search->goal_blocked && !query->nearest) {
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
    if (search->goal_blocked &&
        (search->status == FP_STATUS_FOUND || search->status == FP_STATUS_NO_PATH)) {
        search->status = FP_STATUS_GOAL_BLOCKED;
    }
    return search->status;
}

fp_status fp_search_status(const fp_search *search) {
    return search->status == FP_STATUS_SEARCHING &&
                   search->map_edits != search->graph.unit->map->edits
               ? FP_STATUS_MAP_CHANGED
               : search->status;
}

uint64_t fp_search_expanded(const fp_search *search) {
    return search->expanded;
}
