/* The cells to clear: one if one is enough, else a dug way with every spare cell put back. */
#include "explain/repair/repair.h"

#include "allocator.h"
#include "explain/repair/dig.h"
#include "explain/repair/reach.h"

static const fp_allocator *allocator_of(const reach *floods) {
    return unit_allocator(floods->counts->graph.unit);
}

static bool is_cancelled(const reach *floods) {
    return floods->cancelled || progress_check(floods->work) != FP_OK;
}

static bool opens_a_way(reach *floods, fp_cell cell) {
    const reach_state before = floods->state;
    fp_reach_clear(floods, (fp_cell_list){&cell, 1});
    const bool connected = fp_reach_connected(floods);
    fp_reach_restore(floods, (fp_cell_list){&cell, 1}, before);
    return connected;
}

/* Tries the cell in an area that has just one, unless it has been tried. */
static bool try_blocker(reach *floods, need area, uint64_t *tried, fp_cell *cell) {
    blocker_cursor blockers = fp_blockers_of(floods->counts, area);
    if (!fp_next_blocker(&blockers, cell)) {
        return false;
    }
    const size_t index = map_index(floods->counts->graph.unit->map, *cell);
    const bool fresh = !bit_at(tried, index);
    set_bit(tried, index);
    return fresh && opens_a_way(floods, *cell);
}

/* Tries each cell that alone blocks some part of a move from a pose, or BACKWARD into it. */
static bool try_moves_at(reach *floods, fp_pose pose, direction way, uint64_t *tried,
                         fp_cell *cell) {
    const obstruction *counts = floods->counts;
    const pose_graph *graph = &counts->graph;
    move_cursor moves = connecting_moves(graph, pose, way);
    for (edge next; next_move(&moves, &next);) {
        need needs[MAX_MORE_NEEDS + 2];
        size_t count = counts->more_needs
                           ? fp_more_needs(graph, next, graph->unit->steps.sides_needed > 0, needs)
                           : 0;
        needs[count++] = final_need(graph, &next);
        if (way == BACKWARD) {
            needs[count++] = (need){next.from, next.from_index, false};
        }
        while (count-- > 0) {
            if (obstruction_of(counts, needs[count]) == 1 &&
                try_blocker(floods, needs[count], tried, cell)) {
                return true;
            }
        }
    }
    return false;
}

/* A cell that is enough alone blocks a move into what reaches the goal, or else a pose that
 * arrives. Where the goal is sealed in, that rules one out without a flood of all the rest. */
static bool may_one_cell_do(reach *floods, uint64_t *tried) {
    const obstruction *counts = floods->counts;
    fp_cell cell;
    if (fp_reach_connected(floods) || floods->state.leader != BACKWARD) {
        return true;
    }
    const uint32_t count = floods->state.marked[BACKWARD];
    for (uint32_t place = 0; place < count && !floods->cancelled; place++) {
        if (try_moves_at(floods, fp_reach_pose(floods, BACKWARD, place), BACKWARD, tried, &cell)) {
            return true;
        }
    }
    goal_cursor goals = {0};
    for (fp_pose pose; fp_goal_next(&counts->goal, &goals, &pose);) {
        const need area = {pose, pose_index(&counts->graph, pose), false};
        if (obstruction_of(counts, area) == 1 && try_blocker(floods, area, tried, &cell)) {
            return true;
        }
    }
    return false;
}

/* The next pose to look round: the one at `index`, or the next on the border if there is one. */
static bool next_candidate(const reach *floods, const border *line, border_cursor *cursor,
                           uint32_t *index) {
    return line == NULL ? *index < floods->counts->graph.pose_count
                        : fp_border_next(line, cursor, index);
}

/* If one cell is enough, it alone blocks a move out of what the start reaches. (One that blocks the
 * start is on the dug way, so dropping the spare cells has already left only that.) */
static fp_error find_single_cell(reach *floods, const border *line, fp_cell_list *clear) {
    const pose_graph *graph = &floods->counts->graph;
    const size_t words = map_area(graph->unit->map) / 64 + 1;
    uint64_t *tried = fp_allocate_zeroed(allocator_of(floods), words, sizeof *tried);
    if (tried == NULL) {
        return FP_ERROR_MEMORY;
    }
    const bool possible = line != NULL || may_one_cell_do(floods, tried);
    if (possible) {
        memset(tried, 0, words * sizeof *tried);
        fp_reach_finish(floods);
    }
    fp_cell cell = {0, 0};
    bool found = false;
    bool cancelled = false;
    /* The cell lies under a pose next to each side, so there the sides are this close. */
    border_cursor cursor = {.within = 2 * (graph->unit->reach + 2) / TILE_SIDE + 1};
    for (uint32_t index = 0, turn = 0;
         possible && !found && !cancelled && next_candidate(floods, line, &cursor, &index);
         index++, turn++) {
        found = reached_from_start(floods, index) &&
                try_moves_at(floods, fp_indexed_pose(graph, index), FORWARD, tried, &cell);
        cancelled = turn % PROGRESS_SLICE == 0 && is_cancelled(floods);
    }
    if (found) {
        clear->cells[0] = cell;
        clear->count = 1;
    }
    fp_deallocate(allocator_of(floods), tried);
    return cancelled || floods->cancelled ? FP_ERROR_CANCELLED : FP_OK;
}

/* A range of the dug cells that is being judged. */
typedef struct cell_range {
    size_t first, end;
    int halves_begun;
    size_t kept_before;
    reach_state before;
    fp_cell_list cleared; /* for the half that is being judged */
} cell_range;

/* Keeps a cell only if there is no path without it, given all later cells and the earlier ones that
 * were kept. Testing each cell afresh would clear n cells n times. Instead a range is entered with
 * all such cells outside it cleared: if there is a path already, the whole range is spare.
 * Otherwise its first half is judged with the second cleared, and then the second with what was
 * kept of the first. So each cell is cleared and put back log n times. */
static fp_error drop_spare_cells(reach *floods, fp_cell_list *clear) {
    fp_cell_list kept = {fp_allocate(allocator_of(floods), clear->count, sizeof *kept.cells), 0};
    if (kept.cells == NULL) {
        return FP_ERROR_MEMORY;
    }
    cell_range stack[64] = {{.end = clear->count}};
    size_t depth = 1;
    while (depth > 0 && !is_cancelled(floods)) {
        cell_range *top = &stack[depth - 1];
        const size_t middle = (top->first + top->end) / 2;
        bool spare = false;
        if (top->halves_begun == 0) {
            spare = fp_reach_connected(floods);
            top->kept_before = kept.count;
            top->before = floods->state;
        } else {
            fp_reach_restore(floods, top->cleared, top->before);
        }
        if (spare || top->halves_begun == 2) {
            depth--;
        } else if (top->first == middle) {
            kept.cells[kept.count++] = clear->cells[middle];
            depth--;
        } else {
            const bool second = top->halves_begun++ == 1;
            top->cleared = second ? (fp_cell_list){&kept.cells[top->kept_before],
                                                   kept.count - top->kept_before}
                                  : (fp_cell_list){&clear->cells[middle], top->end - middle};
            fp_reach_clear(floods, top->cleared);
            stack[depth++] = second ? (cell_range){.first = middle, .end = top->end}
                                    : (cell_range){.first = top->first, .end = middle};
        }
    }
    fp_deallocate(allocator_of(floods), clear->cells);
    *clear = kept;
    return depth == 0 ? FP_OK : FP_ERROR_CANCELLED;
}

static fp_error shrink(obstruction *counts, const border *line, const progress *work,
                       fp_cell_list *clear) {
    reach floods;
    fp_error error = fp_reach_create(counts, line == NULL ? NULL : line->sides, work, &floods)
                         ? drop_spare_cells(&floods, clear)
                         : FP_ERROR_MEMORY;
    if (error == FP_OK && clear->count > 1) {
        error = find_single_cell(&floods, line, clear);
    }
    fp_reach_free(&floods);
    return error;
}

/* First from where the sides are nearest. Only blocked cells or the map's edge can make that fail.
 */
static fp_error dig_from_border(const obstruction *counts, const border *line, const progress *work,
                                fp_cell_list *cells, bool *found) {
    const fp_error error =
        fp_dig(counts, line, greater(line->least_distance, 1), work, cells, found);
    return error != FP_OK || *found ? error
                                    : fp_dig(counts, line, ANY_DISTANCE, work, cells, found);
}

fp_error fp_repair(const fp_unit *unit, const fp_query *query, repair_hints hints, progress *work,
                   fp_cell_list *cells, bool *found) {
    border measured;
    const border *line = hints.sides == NULL ? NULL : &measured;
    if (line != NULL) {
        fp_border_measure(hints.sides, &measured);
    }
    obstruction counts;
    fp_error error = fp_obstruction_create(unit, query, work, &counts);
    if (error == FP_OK) {
        work->share = 0.5;
        error = line != NULL && hints.digs_from_border
                    ? dig_from_border(&counts, line, work, cells, found)
                    : fp_dig(&counts, NULL, 0, work, cells, found);
    }
    if (error == FP_OK && cells->count > 1) {
        work->share = 0.8;
        error = shrink(&counts, line, work, cells);
    }
    fp_obstruction_free(&counts);
    return error;
}
