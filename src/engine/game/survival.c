/* A search has relied on its start and its goals, on the poses within one move of those that it has
 * closed, on the set of costs that its prices cover, and on its landmarks being lower bounds. If an
 * edit changes none of these, the search is where a new one would be after as many steps, so it
 * ends as cheaply. */
#include "game/survival.h"

void fp_survival_begin(fp_search *search) {
    const fp_unit *unit = search->graph.unit;
    memset(search->priced_ranks, 0, sizeof search->priced_ranks);
    for (size_t i = 0; i < unit->passable_count; i++) {
        const uint8_t kind = unit->passable_kinds[i];
        const uint8_t rank = unit->rank_of[kind];
        search->priced_ranks[rank / 64] |= (uint64_t)(unit->map->counts[kind] > 0) << rank % 64;
    }
}

static bool has_every_price(const fp_search *search) {
    const fp_unit *unit = search->graph.unit;
    for (size_t i = 0; i < unit->passable_count; i++) {
        const uint8_t kind = unit->passable_kinds[i];
        if (unit->map->counts[kind] > 0 && !bit_at(search->priced_ranks, unit->rank_of[kind])) {
            return false;
        }
    }
    return true;
}

/* The anchors at which some pose or turn covers a cell of a recent edit. */
static cell_box anchors_edited(const fp_unit *unit, uint64_t edit) {
    const cell_box cells = unit->map->recent_edits[edit % FP_REMEMBERED_EDITS];
    cell_box anchors = cells;
    for (size_t i = 0; i < unit->layer_count; i++) {
        const cell_box reach = unit->layers[i].shape.bounds;
        anchors = box_with(anchors, (fp_cell){cells.left - reach.right, cells.top - reach.bottom});
        anchors = box_with(anchors, (fp_cell){cells.right - reach.left, cells.bottom - reach.top});
    }
    return anchors;
}

static bool is_closed_at(const fp_search *search, fp_cell cell) {
    const pose_graph *graph = &search->graph;
    for (fp_pose pose = {cell, graph->first_heading}; pose.heading <= graph->last_heading;
         pose.heading++) {
        const uint32_t at = pose_index(graph, pose);
        if (record_is_seen(&search->nodes, at) && record_is_closed(&search->nodes, at)) {
            return true;
        }
    }
    return false;
}

static bool touches_moves(const fp_search *search, cell_box anchors) {
    const fp_unit *unit = search->graph.unit;
    const cell_box near = map_clip(unit->map, box_grown(anchors, greater(search->graph.run, 1)));
    if (search->mode.jumps) {
        return boxes_meet(near, search->scanned);
    }
    for (fp_cell cell = {0, near.top}; cell.y <= near.bottom; cell.y++) {
        for (cell.x = near.left; cell.x <= near.right; cell.x++) {
            if (is_closed_at(search, cell)) {
                return true;
            }
        }
    }
    const bool backward = search->mode.backward;
    for (size_t i = 0; i < unit->links.count; i++) {
        const map_link *link = &unit->links.links[i];
        if (box_holds(&anchors, backward ? link->from : link->to) &&
            is_closed_at(search, backward ? link->to : link->from)) {
            return true;
        }
    }
    return false;
}

static bool touches_ends(const fp_search *search, cell_box anchors) {
    const goal_set *goal = &search->goal;
    const int32_t reach = goal->arrive == FP_ARRIVE_COVER ? search->graph.unit->reach : 0;
    const cell_box near = box_grown(anchors, goal->range + reach);
    for (size_t i = 0; i < goal->count; i++) {
        if (box_holds(&near, goal_cell(goal, i))) {
            return true;
        }
    }
    return !search->mode.backward && box_holds(&anchors, search->query.start.cell);
}

bool fp_search_is_untouched(const fp_search *search) {
    const fp_unit *unit = search->graph.unit;
    const fp_map *map = unit->map;
    if (map->edits - search->map_edits > FP_REMEMBERED_EDITS || !has_every_price(search) ||
        (search->mode.landmarks && !preparation_is_usable(search->query.preparation))) {
        return false;
    }
    for (uint64_t edit = search->map_edits; edit < map->edits; edit++) {
        const cell_box anchors = anchors_edited(unit, edit);
        if (touches_ends(search, anchors) || touches_moves(search, anchors)) {
            return false;
        }
    }
    return true;
}

void fp_search_catch_up(fp_search *search) {
    const fp_unit *unit = search->graph.unit;
    const fp_map *map = unit->map;
    for (uint64_t edit = search->map_edits; edit < map->edits && unit == search->blocked.unit;
         edit++) {
        fp_overlay_refresh(&search->blocked, anchors_edited(unit, edit));
    }
    search->map_edits = map->edits;
}
