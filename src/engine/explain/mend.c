/* What to clear for a route with sight or one that uses_rounds. repair.c knows only what is
 * impassable, but here a cell or an edge may also hide the goal or cost too many points.
 *
 * The route itself is tried on a draft of the map, with more and more cleared: first that repair,
 * then all that lies along the path which it would take without points or sight, and last all along
 * the path that it would take on a map with nothing in its way. Whatever is not needed is then put
 * back, many obstacles at a time. */
#include "explain/trial.h"

/* Looking for one obstacle that is enough may search so many cells in all. It tries them all on a
 * map of up to 32 by 32. */
enum { SINGLES_EFFORT = 1 << 24, SINGLES_MAP_AREA = 128 * 128 };

typedef struct mender {
    explainer *state;
    map_draft draft;
    obstacle_list list; /* those that are cleared */
    size_t capacity;
} mender;

static void set_cleared(mender *work, size_t first, size_t end, bool cleared) {
    for (size_t i = first; i < end; i++) {
        fp_draft_set(&work->draft, work->list.items[i], cleared);
    }
}

static bool has_path(mender *work) {
    explainer *state = work->state;
    state->error = state->error == FP_OK ? work->draft.error : state->error;
    return fp_trial_exactly(state, work->draft.unit, &state->asked);
}

static void clear_obstacle(mender *work, obstacle item) {
    obstacle_list *list = &work->list;
    if (list->count == work->capacity) {
        const size_t capacity = 2 * list->count + 64;
        obstacle *items = fp_reallocate(unit_allocator(work->state->unit), list->items, list->count,
                                        capacity, sizeof *items);
        if (items == NULL) {
            work->state->error = FP_ERROR_MEMORY;
            return;
        }
        list->items = items;
        work->capacity = capacity;
    }
    list->items[list->count++] = item;
    fp_draft_set(&work->draft, item, true);
}

/* Whether floor would be better than the cell in some way, and worse in none. */
static bool is_cell_in_the_way(const mender *work, fp_cell cell) {
    const fp_unit_def *def = &work->draft.unit->def;
    const uint8_t kind = fp_map_get(work->draft.map, cell);
    const double cost = def->costs[kind];
    const double floor_cost = def->costs[FP_FLOOR];
    const bool hides =
        work->state->asked.sight && def->opacity.cells[kind] && !def->opacity.cells[FP_FLOOR];
    if (cost == FP_IMPASSABLE || floor_cost == FP_IMPASSABLE) {
        return cost == FP_IMPASSABLE && (hides || floor_cost != FP_IMPASSABLE);
    }
    return def->points > 0 && cost != floor_cost ? cost > floor_cost : hides;
}

static bool is_edge_in_the_way(const mender *work, fp_cell cell, int32_t side) {
    const fp_unit_def *def = &work->draft.unit->def;
    const fp_crossing out = fp_edge_crossing(work->draft.map, def, cell, side);
    return out.state != FP_CROSSING_OPEN ||
           (out.kind != FP_NO_EDGE && ((def->points > 0 && def->edge_costs[out.kind] > 0) ||
                                       (work->state->asked.sight && def->opacity.edges[out.kind])));
}

static void clear_box(mender *work, cell_box box) {
    explainer *state = work->state;
    const fp_map *map = state->unit->map;
    const int32_t sides = map->edges != NULL || map->heights != NULL ? state->unit->headings : 0;
    box = map_clip(map, box);
    for (fp_cell cell = {0, box.top}; cell.y <= box.bottom && state->error == FP_OK; cell.y++) {
        state->error = progress_check(&state->work);
        for (cell.x = box.left; cell.x <= box.right; cell.x++) {
            if (is_cell_in_the_way(work, cell)) {
                clear_obstacle(work, (obstacle){cell, WHOLE_CELL});
            }
            for (int32_t side = 0; side < sides; side++) {
                if (is_edge_in_the_way(work, cell, side)) {
                    clear_obstacle(work, (obstacle){cell, side});
                }
            }
        }
    }
}

/* Clears all that the latest search's path may need. First it puts back all but `kept` obstacles.
 */
static void clear_along_path(mender *work, size_t kept) {
    explainer *state = work->state;
    const size_t length = fp_search_path(state->search, NULL, 0);
    fp_pose *path = fp_allocate(unit_allocator(state->unit), length, sizeof *path);
    if (path == NULL) {
        state->error = FP_ERROR_MEMORY;
        return;
    }
    fp_search_path(state->search, path, length);
    set_cleared(work, kept, work->list.count, false);
    work->list.count = kept;
    for (size_t i = 0; i < length; i++) {
        const int32_t seen = state->asked.sight && i + 1 == length ? state->asked.range : 0;
        clear_box(work, box_grown(box_of(path[i].cell), state->unit->extent + 1 + seen));
    }
    fp_deallocate(unit_allocator(state->unit), path);
}

static void clear_along_plain_path(mender *work) {
    explainer *state = work->state;
    fp_unit_def def = work->draft.unit->def;
    def.points = 0;
    fp_query query = state->query;
    query.sight = false;
    fp_unit *plain = NULL;
    state->error =
        state->error == FP_OK ? fp_unit_redefine(work->draft.unit, &def, &plain) : state->error;
    if (fp_trial_search(state, plain, &query)) {
        clear_along_path(work, work->list.count);
    }
    fp_unit_destroy(plain);
}

/* False if there is no path even with everything cleared. */
static bool clear_enough(mender *work) {
    explainer *state = work->state;
    clear_along_plain_path(work);
    if (has_path(work)) {
        return true;
    }
    clear_box(work, map_box(state->unit->map));
    if (!has_path(work) || !fp_trial_search(state, work->draft.unit, &state->asked)) {
        return false;
    }
    clear_along_path(work, 0);
    return true;
}

/* From the end of the list. A run of obstacles doubles when it can go back, and halves if not. */
static void put_back_spares(mender *work) {
    obstacle_list *list = &work->list;
    size_t run = list->count;
    for (size_t end = list->count; end > 0 && work->state->error == FP_OK;) {
        run = run < end ? run : end;
        set_cleared(work, end - run, end, false);
        if (has_path(work)) {
            memmove(&list->items[end - run], &list->items[end],
                    (list->count - end) * sizeof *list->items);
            list->count -= run;
            end -= run;
            run *= 2;
        } else {
            set_cleared(work, end - run, end, true);
            end -= run == 1;
            run = (run + 1) / 2;
        }
    }
}

/* Makes the list one obstacle, if it finds one that is enough. A run of them that together open no
 * path is ruled out at once. It leaves nothing cleared. */
static void prefer_one(mender *work) {
    const fp_map *map = work->state->unit->map;
    obstacle_list *list = &work->list;
    const size_t several = list->count;
    set_cleared(work, 0, several, false);
    clear_box(work, map_box(map));
    const size_t count = list->count;
    set_cleared(work, several, count, false);
    list->count = several;
    size_t trials = SINGLES_EFFORT / map_area(map);
    for (size_t first = several, run = 8; first < count && trials-- > 0;) {
        run = run < count - first ? run : count - first;
        set_cleared(work, first, first + run, true);
        const bool opens = has_path(work);
        set_cleared(work, first, first + run, false);
        if (opens && run == 1) {
            list->items[0] = list->items[first];
            list->count = 1;
            return;
        }
        first += opens ? 0 : run;
        run = opens ? run / 2 : 2 * run;
    }
}

/* False if the explanation's own repair is right as it is. */
static bool mend(mender *work) {
    explainer *state = work->state;
    fp_explanation *result = &state->result;
    for (size_t i = 0; i < result->clear.count; i++) {
        clear_obstacle(work, (obstacle){result->clear.cells[i], WHOLE_CELL});
    }
    for (size_t i = result->clear_edges.count; i-- > 0;) {
        const fp_edge edge = result->clear_edges.edges[i];
        clear_obstacle(work, (obstacle){edge.cell, edge.side});
    }
    const bool is_enough = work->list.count > 0 && has_path(work);
    if (is_enough && !state->asked.sight) {
        return false;
    }
    result->repairable = is_enough || clear_enough(work);
    work->list.count = result->repairable ? work->list.count : 0;
    put_back_spares(work);
    if (work->list.count > 1 && map_area(state->unit->map) <= SINGLES_MAP_AREA) {
        prefer_one(work);
    }
    return true;
}

void fp_mend_repair(explainer *state) {
    fp_explanation *result = &state->result;
    const bool sight = state->asked.sight;
    /* What cannot be repaired without points cannot be with them. */
    const bool hopeless = !result->repairable && result->status == state->route.status;
    if (state->error != FP_OK ||
        !(sight || (!hopeless && uses_rounds(state->asked_unit, &state->asked)))) {
        return;
    }
    /* On the draft, blocked cells would be walls and hide the goal. */
    fp_query unblocked = state->query;
    unblocked.blocked_count = 0;
    mender work = {.state = state};
    state->error =
        fp_draft_create(state->asked_unit, state->asked_unit->def, &unblocked, &work.draft);
    work.draft.floor = FP_FLOOR;
    if (state->error == FP_OK && mend(&work) && state->error == FP_OK) {
        fp_deallocate(&result->allocator, result->clear.cells);
        fp_deallocate(&result->allocator, result->clear_edges.edges);
        result->clear = (fp_cell_list){0};
        result->clear_edges = (fp_edge_list){0};
        if (!fp_split_obstacles(&result->allocator, work.list, &result->clear,
                                &result->clear_edges)) {
            state->error = FP_ERROR_MEMORY;
        }
    }
    fp_trial_end(state);
    fp_draft_free(&work.draft);
    fp_deallocate(&result->allocator, work.list.items);
}
