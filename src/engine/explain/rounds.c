/* Explaining a route that uses_rounds. Floods know nothing of points, so the rest of the
 * explanation is of the route without them. Whatever only they can cause is found here, by
 * searches. */
#include "explain/trial.h"

/* Occupants belong to one map, and a repair is tried on a copy. So their marks go in planes. */
static fp_error paint_teams(explainer *state) {
    const fp_map *map = state->unit->map;
    const size_t area = map_area(map);
    fp_query *query = &state->asked;
    cell_marks marks = {0};
    state->planes = fp_allocate(&map->allocator, area, 2);
    const bool painted = state->planes != NULL &&
                         fp_marks_set(&marks, &map->allocator, state->unit, query, map_box(map));
    for (fp_cell cell = {0, 0}; painted && cell.y < map->height; cell.y++) {
        for (cell.x = 0; cell.x < map->width; cell.x++) {
            const pose_marks here = fp_marks_at(&marks, map, cell);
            state->planes[map_index(map, cell)] = here.pass_only;
            state->planes[area + map_index(map, cell)] = here.halts;
        }
    }
    fp_table_free(&marks.listed, &map->allocator);
    query->pass_plane = state->planes;
    query->halt_plane = painted && state->unit->def.points > 0 ? state->planes + area : NULL;
    return painted ? FP_OK : FP_ERROR_MEMORY;
}

fp_error fp_explainer_set(explainer *state, const fp_query *query) {
    const fp_unit *unit = state->asked_unit;
    state->asked = fp_goal_default_query(query);
    state->asked.max_rounds = 0;
    const bool has_teams = (query->avoid.passed_teams | query->avoid.halting_teams) != 0;
    if (has_teams) {
        state->asked.avoid = query->avoid;
    }
    fp_error error = fp_query_check(unit, &state->asked);
    if (error == FP_OK && has_teams) {
        error = paint_teams(state);
        state->asked.avoid = (fp_avoid){.nobody = true};
    }
    state->query = fp_query_without_rounds(&state->asked);
    if (error == FP_OK && unit->def.points > 0) {
        fp_unit_def def = unit->def;
        def.points = 0;
        error = fp_unit_redefine(unit, &def, &state->without_points);
        state->unit = error == FP_OK ? state->without_points : unit;
    }
    return error;
}

fp_status fp_asked_status(explainer *state) {
    const fp_status plain = state->route.status;
    if (state->error != FP_OK || !uses_rounds(state->asked_unit, &state->asked)) {
        return plain;
    }
    if (plain == FP_STATUS_FOUND) {
        fp_trial_search(state, state->asked_unit, &state->asked);
        return fp_search_status(state->search);
    }
    state->error = fp_search_begin(state->search, state->asked_unit, &state->asked);
    const fp_status begun = fp_search_status(state->search);
    return begun == FP_STATUS_SEARCHING ? plain : begun;
}

/* Makes culprits of the cells to pass under these poses, by the marks of the latest search. */
static void name_allies(explainer *state, const fp_move *moves, size_t count) {
    const fp_unit *unit = state->unit;
    const fp_allocator *allocator = unit_allocator(unit);
    fp_cell *cells = fp_allocate(allocator, count * unit->offset_count, sizeof *cells);
    fp_cell_list *culprits = &state->result.culprits;
    *culprits = (fp_cell_list){cells, 0};
    cell_table named = {0};
    bool has_memory = cells != NULL;
    for (size_t i = 0; has_memory && i < count; i++) {
        fp_cell *under = &cells[culprits->count];
        fp_unit_cells(unit, moves[i].to, under, unit->offset_count);
        for (size_t k = 0; has_memory && k < unit->offset_count; k++) {
            if (fp_marks_at(&state->search->rounds.marks, unit->map, under[k]).pass_only) {
                has_memory = fp_table_entry(&named, allocator, cell_key(under[k], 0)) != NULL;
                if (named.count > culprits->count) {
                    cells[culprits->count++] = under[k];
                }
            }
        }
    }
    fp_table_free(&named, allocator);
    state->error = has_memory ? state->error : FP_ERROR_MEMORY;
}

static bool is_pass_only(const explainer *state, fp_pose pose) {
    return fp_marks_under(&state->search->rounds.marks, state->unit, pose).pass_only;
}

/* Finds where a path, which the latest search could not follow, leaves what that search reached. */
static void locate(explainer *state, const fp_move *moves, size_t length) {
    fp_explanation *result = &state->result;
    if (result->cause == FP_CAUSE_ALLIES && has_seen(state->search, moves[length - 1].to)) {
        result->cause = FP_CAUSE_ON_ALLY;
        result->cause_pose = moves[length - 1].to;
        name_allies(state, &moves[length - 1], 1);
        return;
    }
    size_t last = length > 1 ? length - 2 : 0;
    while (last > 0 &&
           (!has_seen(state->search, moves[last].to) || is_pass_only(state, moves[last].to))) {
        last--;
    }
    const size_t next = last + (length > 1);
    result->has_gap = true;
    result->cause_pose = result->gap_from = moves[last].to;
    result->gap_to = moves[next].to;
    result->gap_cost = moves[next].cost;
    if (result->cause == FP_CAUSE_ALLIES) {
        size_t end = next;
        while (end < length && is_pass_only(state, moves[end].to)) {
            end++;
        }
        name_allies(state, &moves[last], end - last);
    }
}

/* Whether there is a path for this unit and query, which are one change from the query that failed.
 */
static bool blame_change(explainer *state, const fp_query *failed, const fp_unit *unit,
                         const fp_query *changed, fp_cause cause) {
    if (!fp_trial_search(state, unit, changed)) {
        return false;
    }
    state->result.cause = cause;
    const size_t length = fp_search_moves(state->search, NULL, 0);
    fp_move *moves = fp_allocate(unit_allocator(unit), length, sizeof *moves);
    if (moves == NULL) {
        state->error = FP_ERROR_MEMORY;
        return true;
    }
    fp_search_moves(state->search, moves, length);
    fp_trial_search(state, state->asked_unit, failed);
    if (state->error == FP_OK) {
        locate(state, moves, length);
    }
    fp_deallocate(unit_allocator(unit), moves);
    return true;
}

static void blame_allies_at_goal(explainer *state) {
    fp_pose *pose = &state->result.cause_pose;
    goal_cursor goals = {0};
    while (fp_goal_next(&state->route.goal, &goals, pose) &&
           !fp_unit_fits(state->route.graph.unit, *pose)) {
    }
    state->result.cause = FP_CAUSE_ON_ALLY;
    state->error = fp_search_begin(state->search, state->asked_unit, &state->asked);
    if (state->error == FP_OK) {
        name_allies(state, &(fp_move){.to = *pose}, 1);
    }
}

void fp_blame_rounds(explainer *state) {
    if (state->result.status == FP_STATUS_GOAL_BLOCKED) {
        blame_allies_at_goal(state);
        return;
    }
    const fp_unit *unit = state->asked_unit;
    fp_query unruled = state->asked;
    unruled.move_rule = NULL;
    fp_query alone = unruled;
    alone.pass_count = 0;
    alone.pass_plane = NULL;
    fp_query endless = state->query;
    endless.extra_count = alone.extra_count;
    endless.extra_plane = alone.extra_plane;
    const bool has_allies = unruled.pass_count > 0 || unruled.pass_plane != NULL;
    if (!(state->asked.move_rule != NULL &&
          blame_change(state, &state->asked, unit, &unruled, FP_CAUSE_MOVE_RULE)) &&
        !(has_allies && blame_change(state, &unruled, unit, &alone, FP_CAUSE_ALLIES))) {
        blame_change(state, &alone, state->unit, &endless, FP_CAUSE_TOO_DEAR);
    }
}
