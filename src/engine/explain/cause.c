/* Names the cause of a route's failure. Each blame_ function makes one change to the route and
 * tries it again. The first change that helps is the cause. */
#include "explain/trial.h"
#include "moves/needs.h"

/* Spare culprits are dropped in at most this many groups, each of which takes a trial. */
enum { MOST_GROUPS = 32 };

/* Empties the explanation's culprits, and makes room for this many. */
static bool reserve_culprits(explainer *state, size_t count) {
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
    fp_query query = state->query;
    query.blocked_count = 0;
    fp_pose pose;
    if (!fp_trial_search(state, unit, &query) || !fp_path_end(state->search, &pose)) {
        return;
    }
    while (!poses_equal(pose, state->query.start)) {
        const transition arrival = arrival_at(state->search, pose);
        need needs[MAX_MORE_NEEDS];
        name_cells_in(state, unnamed, final_need(&state->route.graph, &arrival));
        bool either = false;
        size_t count = fp_trial_route_allows(state, &arrival)
                           ? 0
                           : fp_more_needs(&state->route.graph, arrival, needs, &either);
        while (count-- > 0) {
            name_cells_in(state, unnamed, needs[count]);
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

/* Names those of the query's blocked cells that are under the start, on a path, or under a pose
 * that would arrive. */
static void name_blocked_cells(explainer *state) {
    const fp_map *map = state->unit->map;
    uint8_t *unnamed = fp_allocate_zeroed(&map->allocator, map_area(map), 1);
    state->error = unnamed == NULL ? FP_ERROR_MEMORY : state->error;
    if (unnamed != NULL && reserve_culprits(state, state->query.blocked_count)) {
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

/* Whether the query has a path, or at least room for a start or goal that had none. */
static bool query_does_better(explainer *state, const fp_query *query) {
    const fp_status before = state->result.status;
    return fp_trial(state, query) ||
           (state->error == FP_OK && before != FP_STATUS_NO_PATH && state->trial.status != before);
}

static bool blame_blocked_cells(explainer *state) {
    fp_query query = state->query;
    query.blocked_count = 0;
    if (state->query.blocked_count == 0 || !query_does_better(state, &query)) {
        return false;
    }
    state->result.cause = FP_CAUSE_BLOCKED;
    name_blocked_cells(state);
    return true;
}

static bool blame_goal_heading(explainer *state) {
    fp_query query = state->query;
    query.has_goal_heading = false;
    const bool never_faces_it =
        !state->unit->def.turns && query.goal_heading != query.start.heading;
    if (!state->query.has_goal_heading || (!never_faces_it && !query_does_better(state, &query))) {
        return false;
    }
    state->result.cause = FP_CAUSE_GOAL_HEADING;
    fp_pose *pose = &state->result.cause_pose;
    if (never_faces_it) {
        *pose = query.start;
        return true;
    }
    if (state->trial.status != FP_STATUS_FOUND || !fp_trial_search(state, state->unit, &query) ||
        !fp_path_end(state->search, pose)) {
        goal_cursor goals = {0};
        while (fp_goal_next(&state->trial.goal, &goals, pose) &&
               !fp_unit_fits(state->route.graph.unit, *pose)) {
        }
    }
    return true;
}

static bool blame_sight(explainer *state) {
    fp_query query = state->query;
    query.sight = false;
    if (!state->query.sight || !query_does_better(state, &query)) {
        return false;
    }
    state->result.cause = FP_CAUSE_NO_SIGHT;
    return true;
}

static bool blame_unit(explainer *state, const fp_unit_def *def, fp_cause cause) {
    transition way_out;
    if (!fp_trial_way_out(state, def, &way_out)) {
        return false;
    }
    state->result.cause = cause;
    state->result.cause_pose = way_out.from;
    if (way_out.made >= MOVE_FIRST_LINK) {
        state->result.link = state->variant->links.links[way_out.made - MOVE_FIRST_LINK].source;
    }
    return true;
}

static bool blame_links_opened(explainer *state, fp_link *links, bool both_ways, bool for_all) {
    fp_unit_def def = fp_trial_definition(state);
    bool changed = false;
    for (size_t i = 0; i < def.link_count; i++) {
        links[i] = def.links[i];
        changed |= for_all ? links[i].units != NULL : !links[i].two_way;
        links[i].two_way |= both_ways;
        links[i].units = for_all ? NULL : links[i].units;
    }
    def.links = links;
    if (!changed || !blame_unit(state, &def, FP_CAUSE_ONE_WAY_LINK)) {
        return false;
    }
    if (state->unit->def.links[state->result.link].units != NULL) {
        state->result.cause = FP_CAUSE_OTHERS_LINK;
    }
    return true;
}

static bool blame_links(explainer *state) {
    const fp_allocator *allocator = unit_allocator(state->unit);
    if (state->unit->def.link_count == 0) {
        return false;
    }
    fp_link *links = fp_allocate(allocator, state->unit->def.link_count, sizeof *links);
    state->error = links == NULL ? FP_ERROR_MEMORY : state->error;
    const bool blamed = links != NULL && (blame_links_opened(state, links, true, false) ||
                                          blame_links_opened(state, links, false, true));
    fp_deallocate(allocator, links);
    return blamed;
}

static bool blame_corners(explainer *state) {
    fp_unit_def def = fp_trial_definition(state);
    const bool diagonals = state->unit->map->grid == FP_GRID_SQUARE && def.rules.moves == 8;
    while (diagonals && def.rules.corners != FP_CORNERS_ALWAYS) {
        def.rules.corners =
            def.rules.corners == FP_CORNERS_NEVER ? FP_CORNERS_ONE : FP_CORNERS_ALWAYS;
        if (!diagonals_are_optional(&def) && blame_unit(state, &def, FP_CAUSE_CORNERS)) {
            state->result.corners = def.rules.corners;
            return true;
        }
    }
    return false;
}

static bool blame_reverse(explainer *state) {
    fp_unit_def def = fp_trial_definition(state);
    const bool forbidden = def.facing.enabled && def.facing.reverse == 0;
    def.facing.reverse = 1;
    return forbidden && blame_unit(state, &def, FP_CAUSE_CANNOT_REVERSE);
}

/* Whether turning could take a unit without facing anywhere new. A square block that turns only
 * moves over by a step. With no edges it could take that step instead, unless its anchor
 * matters. */
static bool turning_changes_footprint(const explainer *state) {
    const fp_unit *unit = state->unit;
    const cell_box box = unit_stencil(unit, 0, false)->bounds;
    const int32_t side = box.right - box.left + 1;
    const bool is_block = unit->map->grid == FP_GRID_SQUARE && side == box.bottom - box.top + 1 &&
                          unit->offset_count == (size_t)side * (size_t)side;
    return !headings_move_alike(unit, 0, 1) &&
           (!is_block || state->query.arrive == FP_ARRIVE_ANCHOR ||
            !has_traits(unit, TRAIT_NO_EDGES | TRAIT_STEPS_ONLY));
}

static bool blame_turning(explainer *state) {
    fp_unit_def def = fp_trial_definition(state);
    const bool turned_before = def.turns;
    const bool differs = def.turns ? def.turn_run > 0
                                   : def.facing.enabled || state->query.has_goal_heading ||
                                         turning_changes_footprint(state);
    def.turns = true;
    def.turn_cost = def.rules.straight;
    def.turn_run = 0;
    const bool blamed =
        differs &&
        blame_unit(state, &def, turned_before ? FP_CAUSE_NO_ROOM_TO_TURN : FP_CAUSE_CANNOT_TURN);
    state->result.lacks_run = blamed && turned_before;
    return blamed;
}

static bool blame_facing(explainer *state) {
    fp_unit_def def = fp_trial_definition(state);
    def.facing.enabled = false;
    return state->unit->def.facing.enabled && blame_unit(state, &def, FP_CAUSE_FACING);
}

static bool blame_terrain(explainer *state) {
    fp_explanation *result = &state->result;
    const fp_cell_list cells = result->repairable ? result->clear : result->culprits;
    for (size_t i = 0; i < cells.count; i++) {
        if (fp_map_get(state->unit->map, cells.cells[i]) == FP_WALL) {
            return false;
        }
    }
    if (cells.count > 0 && result->repairable && reserve_culprits(state, cells.count)) {
        memcpy(result->culprits.cells, cells.cells, cells.count * sizeof *cells.cells);
        result->culprits.count = cells.count;
    }
    return cells.count > 0;
}

static fp_cause blame_the_map(explainer *state) {
    fp_explanation *result = &state->result;
    fp_unit_def def = fp_trial_definition(state);
    def.shape = (fp_shape){{0}};
    const bool too_big = !state->sealed && state->unit->offset_count > 1 &&
                         fp_trial_variant(state, &def, &state->query);
    if (too_big && result->has_gap && result->gap_from.heading != result->gap_to.heading) {
        result->cause_pose = result->gap_from;
        return FP_CAUSE_NO_ROOM_TO_TURN;
    }
    if (result->clear_edges.count == 0 && blame_terrain(state)) {
        return FP_CAUSE_TERRAIN;
    }
    return too_big                            ? FP_CAUSE_TOO_BIG
           : result->blocking_edges.count > 0 ? FP_CAUSE_EDGE
                                              : FP_CAUSE_NO_WAY;
}

void fp_find_cause(explainer *state) {
    fp_explanation *result = &state->result;
    /* A start that hangs off the map has been named already. */
    if (result->cause == FP_CAUSE_START_OFF_MAP || blame_blocked_cells(state)) {
        return;
    }
    if (result->status == FP_STATUS_START_BLOCKED) {
        result->cause = FP_CAUSE_START_OBSTRUCTED;
    } else if (blame_goal_heading(state) || blame_sight(state)) {
        return;
    } else if (result->status == FP_STATUS_GOAL_BLOCKED) {
        if (state->unit->def.turns || !blame_turning(state)) {
            result->cause = result->blockers.count + result->blocking_edges.count > 0
                                ? FP_CAUSE_GOAL_OBSTRUCTED
                                : FP_CAUSE_GOAL_OFF_MAP;
        }
    } else if (!blame_links(state) &&
               (state->sealed || !(blame_corners(state) || blame_reverse(state) ||
                                   blame_turning(state) || blame_facing(state)))) {
        result->cause = blame_the_map(state);
    }
}

const char *fp_cause_text(fp_cause cause) {
    switch (cause) {
    case FP_CAUSE_NONE:
        return "there is a path";
    case FP_CAUSE_START_OFF_MAP:
        return "at its start the unit hangs over the map's border";
    case FP_CAUSE_START_OBSTRUCTED:
        return "the unit does not fit at its start";
    case FP_CAUSE_GOAL_OFF_MAP:
        return "where it would arrive, the unit hangs over the map's border";
    case FP_CAUSE_GOAL_OBSTRUCTED:
        return "the unit does not fit where it would arrive";
    case FP_CAUSE_BLOCKED:
        return "the blocked cells are in the way";
    case FP_CAUSE_GOAL_HEADING:
        return "the unit can only arrive with another heading";
    case FP_CAUSE_ONE_WAY_LINK:
        return "a link leads the wrong way";
    case FP_CAUSE_OTHERS_LINK:
        return "a link is only for other units";
    case FP_CAUSE_CORNERS:
        return "the unit would have to cut a corner";
    case FP_CAUSE_CANNOT_REVERSE:
        return "the unit would have to reverse";
    case FP_CAUSE_CANNOT_TURN:
        return "the unit would have to turn";
    case FP_CAUSE_NO_ROOM_TO_TURN:
        return "the unit has no room to turn";
    case FP_CAUSE_FACING:
        return "the unit would have to step in a way that its facing forbids";
    case FP_CAUSE_TERRAIN:
        return "the unit would have to cross terrain that it cannot";
    case FP_CAUSE_TOO_BIG:
        return "the unit is too big for every gap";
    case FP_CAUSE_NO_WAY:
        return "walls shut off the goal";
    case FP_CAUSE_EDGE:
        return "a fence, a ledge or a change of height is in the way";
    case FP_CAUSE_NO_SIGHT:
        return "the goal cannot be seen from any place within range";
    case FP_CAUSE_MOVE_RULE:
        return "the game's own rule stops the unit";
    case FP_CAUSE_ON_ALLY:
        return "the unit could only arrive on cells that it must pass";
    case FP_CAUSE_ALLIES:
        return "the unit cannot get past the cells that it must pass in one round";
    case FP_CAUSE_TOO_DEAR:
        return "a move costs more than a whole round's points";
    }
    return "unknown cause";
}
