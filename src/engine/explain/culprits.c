#include "explain/culprits.h"

#include "moves/needs.h"

/* Spare culprits are dropped in at most this many groups, each of which takes a trial. */
enum { MOST_GROUPS = 32 };

bool fp_reserve_culprits(explainer *state, size_t count) {
    fp_cell_list *culprits = &state->result.culprits;
    fp_deallocate(&state->result.allocator, culprits->cells);
    *culprits = (fp_cell_list){fp_allocate(&state->result.allocator, count, sizeof(fp_cell)), 0};
    state->error = culprits->cells == NULL ? FP_ERROR_MEMORY : state->error;
    return state->error == FP_OK;
}

/* Moves the area's cells from `unnamed`, a byte for each cell of the map, to the culprits. */
static void name_cells_in(explainer *state, uint8_t *unnamed, need area) {
    const fp_map *map = state->unit->map;
    const stencil *shape = need_stencil(&state->route.graph, area);
    const int32_t parity = cell_parity(map->grid, area.pose.cell);
    fp_cell_list *culprits = &state->result.culprits;
    for (size_t i = 0; i < shape->counts[parity]; i++) {
        const stencil_run run = shape->runs[parity][i];
        for (int32_t along = 0; along < run.length; along++) {
            const fp_cell cell = {area.pose.cell.x + run.dx + along, area.pose.cell.y + run.dy};
            if (unnamed[map_index(map, cell)]) {
                unnamed[map_index(map, cell)] = 0;
                culprits->cells[culprits->count++] = cell;
            }
        }
    }
}

static void name_cells_on_path(explainer *state, uint8_t *unnamed) {
    const fp_unit *unit = state->unit;
    const bool sides =
        unit->map->grid == FP_GRID_SQUARE && unit->def.rules.corners != FP_CORNERS_ALWAYS;
    fp_query query = state->query;
    query.blocked_count = 0;
    fp_pose pose;
    if (!fp_trial_search(state, unit, &query) || !fp_path_end(state->search, &pose)) {
        return;
    }
    while (!poses_equal(pose, state->query.start)) {
        const edge arrival = arrival_at(state->search, pose);
        need needs[MAX_MORE_NEEDS];
        name_cells_in(state, unnamed, final_need(&state->route.graph, &arrival));
        const bool cuts = sides && !fp_trial_route_allows(state, &arrival);
        for (size_t i = fp_more_needs(&state->route.graph, arrival, cuts, needs); i-- > 0;) {
            name_cells_in(state, unnamed, needs[i]);
        }
        pose = arrival.from;
    }
}

/* The shortest path may cross blocked cells that the unit could go round. Each group in turn is
 * blocked again, and stays so if there is still a path. */
static void drop_spare_culprits(explainer *state, const uint8_t *unnamed) {
    const fp_map *map = state->unit->map;
    fp_cell *blocked = fp_allocate(&map->allocator, state->query.blocked_count, sizeof *blocked);
    if (blocked == NULL) {
        state->error = FP_ERROR_MEMORY;
        return;
    }
    fp_query query = state->query;
    query.blocked = blocked;
    query.blocked_count = 0;
    for (size_t i = 0; i < state->query.blocked_count; i++) {
        if (unnamed[map_index(map, state->query.blocked[i])]) {
            blocked[query.blocked_count++] = state->query.blocked[i];
        }
    }
    fp_cell_list *culprits = &state->result.culprits;
    const size_t group = (culprits->count + MOST_GROUPS - 1) / MOST_GROUPS;
    size_t kept = 0;
    for (size_t first = 0, count = 0; first < culprits->count; first += count) {
        count = group < culprits->count - first ? group : culprits->count - first;
        memcpy(&blocked[query.blocked_count], &culprits->cells[first], count * sizeof *blocked);
        query.blocked_count += count;
        if (!fp_trial(state, &query)) {
            query.blocked_count -= count;
            memmove(&culprits->cells[kept], &culprits->cells[first], count * sizeof *blocked);
            kept += count;
        }
    }
    culprits->count = kept;
    fp_deallocate(&map->allocator, blocked);
}

/* Those under the start, on a path, or under a pose that would arrive. */
void fp_name_blocked_cells(explainer *state) {
    const fp_map *map = state->unit->map;
    uint8_t *unnamed = fp_allocate_zeroed(&map->allocator, map_area(map), 1);
    state->error = unnamed == NULL ? FP_ERROR_MEMORY : state->error;
    if (unnamed != NULL && fp_reserve_culprits(state, state->query.blocked_count)) {
        for (size_t i = 0; i < state->query.blocked_count; i++) {
            unnamed[map_index(map, state->query.blocked[i])] = 1;
        }
        name_cells_in(state, unnamed, (need){.pose = state->query.start});
        if (state->route.status == FP_STATUS_NO_PATH) {
            name_cells_on_path(state, unnamed);
        }
        if (state->route.status == FP_STATUS_NO_PATH && state->result.culprits.count > 1) {
            drop_spare_culprits(state, unnamed);
        }
        goal_cursor goals = {0};
        for (fp_pose pose; state->result.culprits.count == 0 &&
                           fp_goal_next(&state->route.goal, &goals, &pose);) {
            if (fp_unit_fits(state->unit, pose)) {
                name_cells_in(state, unnamed, (need){.pose = pose});
            }
        }
    }
    fp_deallocate(&map->allocator, unnamed);
}
