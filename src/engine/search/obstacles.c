/* A search among blocked cells and occupants.
 *
 * It notes their cells as it begins, and runs on a masked copy of the unit (moves/mask.h). So that
 * a short search does not pay for the size of the map, the copy holds only a window round the poses
 * seen so far, and a patch round each goal. An expansion sees no pose more than one move further
 * out. So the search may make as many as would take it to the window's edge, and then looks again,
 * and widens the window if little room is left. */
#include "moves/occupants.h"
#include "search/search.h"

enum {
    FIRST_MARGIN = 12, /* in moves */
    SLACK = 2,         /* cells past a pose that is seen, for its corners and for slides */
    WORDS_A_SPAN = 32  /* blocking one takes as long as copying so many */
};

static cell_box box_round_goals(const fp_query *query) {
    cell_box box = query->goal_count == 0 ? box_of(query->goal) : no_cells();
    for (size_t i = 0; i < query->goal_count; i++) {
        box = box_with(box, query->goals[i]);
    }
    return box;
}

cell_box fp_search_bounds(const fp_search *search, const fp_unit *unit, direction way) {
    const fp_query *query = &search->query;
    const double limit =
        search->rounds.active ? fp_rounds_cost_bound(unit, query) : query->max_cost;
    if (limit == 0 || query->nearest || search->algorithm.jumps || search->algorithm.two_way) {
        return map_box(unit->map);
    }
    const cell_box start = box_of(query->start.cell);
    const cell_box ends =
        query->flood ? start : box_grown(box_round_goals(query), query->range + unit->extent);
    const cell_box near = fp_anchors_within_cost(unit, way == FORWARD ? start : ends, limit, way);
    return map_clip(unit->map, box_union(near, ends));
}

static bool box_covers(cell_box outer, cell_box inner) {
    return box_holds(outer, (fp_cell){inner.left, inner.top}) &&
           box_holds(outer, (fp_cell){inner.right, inner.bottom});
}

/* The anchors of the block of records that holds a cell's. */
static cell_box block_round(fp_cell cell) {
    const int32_t left = (cell.x + 1) / RECORD_BLOCK * RECORD_BLOCK - 1;
    return (cell_box){left, cell.y, left + RECORD_BLOCK - 1, cell.y};
}

static uint64_t words_in(cell_box box) {
    return (uint64_t)((box.right - box.left) / 64 + 1) * (uint64_t)(box.bottom - box.top + 1);
}

static int32_t margin_of(const obstacle_window *view, const fp_unit *unit) {
    const cell_box seen = view->seen;
    return greater(FIRST_MARGIN * unit_move_radius(unit),
                   greater(seen.right - seen.left, seen.bottom - seen.top) / 2);
}

/* A window is filled afresh each time, so one that is nearly the bounds may as well be all of them.
 * So must one that holds a link, which may lead anywhere. */
static cell_box next_window(obstacle_window *view, const fp_unit *unit) {
    cell_box window =
        box_overlap(view->bounds, box_grown(view->seen, margin_of(view, unit) + SLACK));
    if (view->counted[FORWARD] > 0 && 3 * words_in(window) > 2 * words_in(view->bounds)) {
        window = view->bounds;
    }
    for (size_t i = 0; i < unit->links.count; i++) {
        if (box_holds(window, unit->links.links[i].from) ||
            box_holds(window, unit->links.links[i].to)) {
            window = view->bounds;
            break;
        }
    }
    view->grows = !box_covers(window, view->bounds);
    return window;
}

const fp_unit *fp_unit_among_obstacles(fp_search *search, const fp_unit *unit, direction way) {
    const fp_query *query = &search->query;
    cell_mask *mask = &search->blocked;
    obstacle_window *view = &search->window;
    const fp_allocator *allocator = &search->allocator;
    *view = (obstacle_window){.bounds = fp_search_bounds(search, unit, way),
                              .seen = block_round(query->start.cell)};
    if (!fp_mask_set(mask, allocator, query->blocked, query->blocked_count) ||
        !fp_mask_add_occupants(mask, allocator, unit->map, &query->avoid, query->start.cell,
                               box_grown(view->bounds, unit->extent))) {
        return NULL;
    }
    if (mask->span_count == 0) {
        return unit;
    }
    mask->has_heading = true;
    mask->heading = query->start.heading;
    if (search->algorithm.two_way && !query->flood) {
        view->seen =
            box_union(view->seen, box_grown(box_round_goals(query), query->range + unit->extent));
    }
    /* A scan for jump points has no bound, and a flow field is meant to reach far. */
    const bool at_once = search->algorithm.jumps || way == BACKWARD;
    return fp_mask_apply(mask, allocator, unit, at_once ? view->bounds : next_window(view, unit),
                         search->algorithm.jumps);
}

void fp_mask_goals(fp_search *search, int32_t range) {
    obstacle_window *view = &search->window;
    cell_mask *mask = &search->blocked;
    const goal_set *goal = &search->goal;
    const int32_t reach = range + goal_extent(goal);
    const uint64_t patch = words_in(box_grown(box_of((fp_cell){0, 0}), reach)) + mask->span_count;
    if (goal->count * patch > words_in(view->bounds) + WORDS_A_SPAN * (uint64_t)mask->span_count) {
        view->grows = false;
        fp_mask_widen(mask, view->bounds);
        return;
    }
    for (size_t i = 0; i < goal->count; i++) {
        const cell_box box =
            box_overlap(view->bounds, box_grown(box_of(goal_cell(goal, i)), reach));
        if (!box_covers(mask->window, box)) {
            fp_mask_fill(mask, box);
        }
    }
}

/* Adds the blocks of records that have come into use since `*counted` of them were. */
static void note_seen(obstacle_window *view, const fp_search *half, size_t *counted) {
    for (; *counted < half->nodes.used_count; ++*counted) {
        const uint32_t first = half->nodes.used_blocks[*counted] * RECORD_BLOCK;
        view->seen = box_union(view->seen, block_round(fp_indexed_pose(&half->graph, first).cell));
    }
}

/* In cells, to the nearest side of the window that is not one of the bounds. */
static int32_t room_left(const obstacle_window *view, cell_box window) {
    const cell_box seen = view->seen;
    const cell_box bounds = view->bounds;
    return lesser(lesser(window.left > bounds.left ? seen.left - window.left : INT32_MAX,
                         window.top > bounds.top ? seen.top - window.top : INT32_MAX),
                  lesser(window.right < bounds.right ? window.right - seen.right : INT32_MAX,
                         window.bottom < bounds.bottom ? window.bottom - seen.bottom : INT32_MAX)) -
           SLACK;
}

uint64_t fp_mask_ahead(fp_search *search) {
    obstacle_window *view = &search->window;
    cell_mask *mask = &search->blocked;
    note_seen(view, search, &view->counted[FORWARD]);
    if (running_backward(search) != NULL) {
        note_seen(view, running_backward(search), &view->counted[BACKWARD]);
    }
    if (room_left(view, mask->window) < margin_of(view, mask->source) / 3) {
        fp_mask_widen(mask, next_window(view, mask->source));
    }
    return (uint64_t)(room_left(view, mask->window) / move_radius(&search->graph));
}
