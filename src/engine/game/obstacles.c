#include "game/obstacles.h"

#include "game/occupant.h"

static cell_box box_round_goals(const fp_query *query) {
    cell_box box = query->goal_count == 0 ? box_of(query->goal) : box_empty();
    for (size_t i = 0; i < query->goal_count; i++) {
        box = box_with(box, query->goals[i]);
    }
    return box;
}

/* The most steps that fit in a cost, on the cheapest terrain that the map has. */
static int32_t most_steps(const fp_unit *unit, double cost) {
    for (size_t i = 0; i < unit->passable_count; i++) {
        const uint8_t kind = unit->passable_kinds[i];
        if (unit->map->counts[kind] > 0) {
            const double steps = cost / (unit->def.costs[kind] * unit->def.rules.straight);
            return steps < FP_MAX_SIDE ? (int32_t)steps + 1 : FP_MAX_SIDE;
        }
    }
    return 0;
}

static bool has_link_out(const fp_unit *unit, cell_box box, direction way) {
    for (size_t i = 0; i < unit->links.count; i++) {
        const map_link *link = &unit->links.links[i];
        if (box_holds(&box, way == FORWARD ? link->from : link->to)) {
            return true;
        }
    }
    return false;
}

/* The anchors at which the search may ask whether the unit fits. A cost limit keeps it near where
 * it begins, unless it can take a link, scans for jump points or looks for the nearest pose. */
static cell_box window_of(const fp_query *query, const fp_unit *unit, direction way) {
    if (query->max_cost == 0 || query->nearest || query->algorithm == FP_ALGORITHM_JPS) {
        return map_box(unit->map);
    }
    const cell_box start = box_of(query->start.cell);
    const cell_box ends =
        query->flood ? start : box_grown(box_round_goals(query), query->range + unit->reach);
    const int32_t one_move = greater(unit->def.turn_run, 1);
    const cell_box near =
        box_grown(way == FORWARD ? start : ends, most_steps(unit, query->max_cost) + one_move);
    return has_link_out(unit, near, way) ? map_box(unit->map)
                                         : map_clip(unit->map, box_round(near, ends));
}

/* Blocks the part of a span that lies in a box. These three are false when out of memory. */
static bool add_span(fp_search *search, cell_span span, cell_box box) {
    const cell_box part = box_overlap((cell_box){span.left, span.y, span.right, span.y}, box);
    return part.left > part.right || part.top > part.bottom ||
           fp_overlay_add(&search->blocked, &search->allocator,
                          (cell_span){span.y, part.left, part.right});
}

static bool add_each_occupant(fp_search *search, const fp_map *map, cell_box box) {
    bool added = true;
    for (const fp_occupant *each = map->occupants; each != NULL; each = each->next) {
        for (size_t i = 0; added && i < each->held && each != search->query.avoid.self; i++) {
            added = add_span(search, each->holdings[i].span, box);
        }
    }
    return added;
}

/* Goes through the occupants or through the box's strips, whichever are fewer. */
static bool add_occupants(fp_search *search, const fp_map *map, cell_box box) {
    if (box.left > box.right || box.top > box.bottom) {
        return true;
    }
    const int32_t strips = ((box.right - box.left) / STRIP_CELLS + 1) * (box.bottom - box.top + 1);
    if (map->occupant_count < (size_t)strips) {
        return add_each_occupant(search, map, box);
    }
    holding_cursor holdings = holdings_in(map, box, search->query.avoid.self);
    for (const holding *each; (each = fp_next_holding(&holdings)) != NULL;) {
        if (!add_span(search, each->span, box)) {
            return false;
        }
    }
    return true;
}

const fp_unit *fp_unit_among_obstacles(fp_search *search, const fp_unit *unit, direction way) {
    const fp_query *query = &search->query;
    if (query->blocked_count == 0 && unit->map->occupant_count == 0) {
        return unit;
    }
    overlay *blocked = &search->blocked;
    const cell_box window = window_of(query, unit, way);
    const cell_box avoided = fp_avoided_box(unit->map, &query->avoid, query->start.cell);
    if (!fp_overlay_set(blocked, &search->allocator, query->blocked, query->blocked_count) ||
        !add_occupants(search, unit->map, box_overlap(avoided, box_grown(window, unit->reach)))) {
        return NULL;
    }
    return blocked->span_count == 0 ? unit
                                    : fp_overlay_apply(blocked, &search->allocator, unit, window,
                                                       query->algorithm == FP_ALGORITHM_JPS);
}
