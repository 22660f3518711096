/* Making a unit from its definition, and working out the traits of its moves. */
#include "moves/unit.h"

#include "moves/prices.h"

#include <assert.h>
#include <math.h>

fp_rules fp_default_rules(void) {
    return (fp_rules){.moves = 8, .corners = FP_CORNERS_NEVER, .straight = 1, .diagonal = sqrt(2)};
}

fp_unit_def fp_default_unit_def(void) {
    fp_unit_def def = {.rules = fp_default_rules(), .costs[FP_FLOOR] = 1, .climb = 1, .drop = 1};
    def.opacity.cells[FP_WALL] = def.opacity.edges[FP_WALL] = true;
    for (size_t kind = 0; kind < FP_KINDS; kind++) {
        def.edge_costs[kind] = kind == FP_NO_EDGE ? 0 : FP_SHUT;
    }
    return def;
}

void fp_unit_def_init(fp_unit_def *def) {
    *def = fp_default_unit_def();
}

static bool between(double value, double least, double most) {
    return value >= least && value <= most;
}

static bool is_factor(double factor) {
    return factor == 0 || between(factor, 1, FP_MAX_FACTOR);
}

static fp_error check_facing_and_links(const fp_map *map, const fp_unit_def *def) {
    const fp_facing *facing = &def->facing;
    if (!between(def->turn_run, 0, FP_MAX_TURN_RUN) ||
        (facing->enabled &&
         !(is_factor(facing->veer) && is_factor(facing->sideways) && is_factor(facing->reverse)))) {
        return FP_ERROR_FACING;
    }
    if (def->link_count > FP_MAX_LINKS || (def->link_count > 0 && def->links == NULL)) {
        return FP_ERROR_LINK;
    }
    for (size_t i = 0; i < def->link_count; i++) {
        const fp_link *link = &def->links[i];
        if (!map_holds(map, link->from) || !map_holds(map, link->to) ||
            !between(link->cost, 0, FP_MAX_LENGTH)) {
            return FP_ERROR_LINK;
        }
    }
    return FP_OK;
}

static fp_error check_definition(const fp_map *map, const fp_unit_def *def) {
    const fp_rules *rules = &def->rules;
    if (!between(rules->straight, FP_MIN_LENGTH, FP_MAX_LENGTH)) {
        return FP_ERROR_RULES;
    }
    if (map->grid == FP_GRID_SQUARE &&
        ((rules->moves != 4 && rules->moves != 8) || (unsigned)rules->corners > FP_CORNERS_ALWAYS ||
         !between(rules->diagonal, rules->straight, 2 * rules->straight))) {
        return FP_ERROR_RULES;
    }
    for (size_t kind = 0; kind < FP_KINDS; kind++) {
        if (def->costs[kind] != FP_IMPASSABLE &&
            !between(def->costs[kind], FP_MIN_COST, FP_MAX_COST)) {
            return FP_ERROR_COST;
        }
        if (def->edge_costs[kind] != FP_SHUT && !between(def->edge_costs[kind], 0, FP_MAX_LENGTH)) {
            return FP_ERROR_EDGE_RULES;
        }
    }
    if (!between(def->climb, 0, FP_MAX_HEIGHT) || !between(def->drop, 0, FP_MAX_HEIGHT) ||
        !between(def->climb_cost, 0, FP_MAX_LENGTH)) {
        return FP_ERROR_EDGE_RULES;
    }
    if (def->points != 0 && (!between(def->points, FP_MIN_LENGTH, FP_MAX_LENGTH) ||
                             (def->turns && def->turn_run > 0))) {
        return FP_ERROR_POINTS;
    }
    return def->turns && !between(def->turn_cost, 0, FP_MAX_LENGTH)
               ? FP_ERROR_COST
               : check_facing_and_links(map, def);
}

/* Lists the passable kinds, cheapest first, and ranks their costs. */
static void rank_kinds(fp_unit *unit) {
    const double *costs = unit->def.costs;
    for (size_t kind = 0; kind < FP_KINDS; kind++) {
        if (costs[kind] == FP_IMPASSABLE) {
            continue;
        }
        size_t at = unit->passable_count++;
        for (; at > 0 && costs[unit->passable_kinds[at - 1]] > costs[kind]; at--) {
            unit->passable_kinds[at] = unit->passable_kinds[at - 1];
        }
        unit->passable_kinds[at] = (uint8_t)kind;
    }
    size_t ranks = 0;
    for (size_t i = 0; i < unit->passable_count; i++) {
        const uint8_t kind = unit->passable_kinds[i];
        if (ranks == 0 || costs[kind] > unit->rank_costs[ranks - 1]) {
            unit->rank_costs[ranks++] = costs[kind];
        }
        unit->rank_of[kind] = (uint8_t)(ranks - 1);
    }
    unit->rank_count = ranks;
}

size_t fp_ranks_present(const fp_unit *unit, uint8_t ranks[FP_KINDS]) {
    size_t count = 0;
    for (size_t i = 0; i < unit->passable_count; i++) {
        const uint8_t kind = unit->passable_kinds[i];
        if (unit->map->counts[kind] > 0 &&
            (count == 0 || ranks[count - 1] != unit->rank_of[kind])) {
            ranks[count++] = unit->rank_of[kind];
        }
    }
    return count;
}

bool fp_crosses_ones(const fp_unit *unit) {
    const cell_costs *costs = paid_costs(unit);
    for (size_t i = 0; costs != NULL && i < unit->passable_count; i++) {
        if (costs->ones[unit->passable_kinds[i]] > 0) {
            return true;
        }
    }
    return costs == NULL;
}

cost_bounds fp_own_costs(const fp_unit *unit) {
    const cell_costs *costs = paid_costs(unit);
    if (costs == NULL || costs->listed_count + costs->unlisted == 0) {
        return (cost_bounds){1, 1};
    }
    cost_bounds own = fp_crosses_ones(unit) ? (cost_bounds){1, 1} : (cost_bounds){INFINITY, 0};
    if (costs->listed_count > 0) {
        own = (cost_bounds){fmin(own.least, costs->listed[0].value),
                            fmax(own.most, costs->listed[costs->listed_count - 1].value)};
    }
    return costs->unlisted == 0
               ? own
               : (cost_bounds){fmin(own.least, costs->least), fmax(own.most, costs->most)};
}

bool fp_is_uniform(const fp_unit *unit) {
    uint8_t ranks[FP_KINDS];
    const cost_bounds own = fp_own_costs(unit);
    return own.least == own.most && fp_ranks_present(unit, ranks) <= 1;
}

fp_error fp_jump_refusal(const fp_unit *unit) {
    if (unit->def.turns) {
        return FP_ERROR_JPS_TURNING;
    }
    if (unit->def.facing.enabled) {
        return FP_ERROR_JPS_FACING;
    }
    if (unit->links.count > 0) {
        return FP_ERROR_JPS_LINKS;
    }
    if (fp_fit_has_edges(unit)) {
        return FP_ERROR_JPS_EDGES;
    }
    return has_eight_moves(unit) && unit->def.rules.corners != FP_CORNERS_NEVER ? FP_ERROR_JPS_RULES
                                                                                : FP_OK;
}

static bool has_one_way_moves(const fp_unit *unit) {
    const fp_unit_def *def = &unit->def;
    return def->facing.enabled || (def->turns && def->turn_run > 0) || unit->has_one_way_links ||
           fp_fit_has_one_way_edges(unit);
}

/* At either end of a diagonal's range of costs, paths of other steps tie as well. The margin is
 * for the rounding of prices. */
static bool diagonals_commute(const fp_unit *unit) {
    const fp_rules *rules = &unit->def.rules;
    const double diagonal = rules->diagonal / rules->straight;
    return unit->map->grid != FP_GRID_SQUARE || rules->moves == 4 ||
           (rules->corners == FP_CORNERS_NEVER && diagonal > 1.01 && diagonal < 1.99);
}

static void derive_traits(fp_unit *unit) {
    const bool edges = fp_fit_has_edges(unit);
    const bool plain = !unit->def.facing.enabled && !edges;
    const bool scannable = fp_jump_refusal(unit) == FP_OK &&
                           (unit->fit.layers[0].transposed != NULL || !scans_columns(unit));
    unit->traits = (has_one_way_moves(unit) ? 0U : TRAIT_SYMMETRIC) |
                   (plain ? TRAIT_PLAIN_STEPS : 0U) | (edges ? 0U : TRAIT_NO_EDGES) |
                   (unit->def.turns || unit->links.count > 0 ? 0U : TRAIT_STEPS_ONLY) |
                   (plain && diagonals_commute(unit) ? TRAIT_COMMUTING : 0U) |
                   (scannable ? TRAIT_SCANNABLE : 0U);
}

/* False when out of memory. */
static bool measure_shape(fp_unit *unit) {
    unit->offset_count = fp_shape_offsets(&unit->def.shape, NULL, 0);
    unit->offsets = fp_allocate(unit_allocator(unit), unit->offset_count, sizeof *unit->offsets);
    if (unit->offsets == NULL) {
        return false;
    }
    fp_shape_offsets(&unit->def.shape, unit->offsets, unit->offset_count);
    for (int32_t heading = 0; heading < unit->headings; heading++) {
        unit->forward_steps[heading] = fp_grid_turn(unit->map->grid, (fp_offset){1, 0}, heading);
    }
    for (size_t i = 0; i < unit->offset_count; i++) {
        unit->extent = greater(unit->extent, offset_steps(unit, unit->offsets[i]));
    }
    return true;
}

/* Adds the tables for what the map has begun to store. False when out of memory. */
static bool add_tables(fp_unit *unit, bool pays_costs) {
    const fp_map *map = unit->map;
    return (tracks_edges(unit) || (map->edges == NULL && map->heights == NULL) ||
            fp_fit_add_edges(unit)) &&
           (unit->fit.costs != NULL || map->costs == NULL || !pays_costs || fp_fit_add_costs(unit));
}

/* `like` is NULL but for a variant. */
static fp_error build(const fp_map *map, const fp_unit_def *def, const unit_variation *like,
                      bool empty, fp_unit **unit) {
    const fp_error error = check_definition(map, def);
    if (error != FP_OK) {
        return error;
    }
    fp_unit *made = fp_allocate_zeroed(&map->allocator, 1, sizeof *made);
    if (made == NULL) {
        return FP_ERROR_MEMORY;
    }
    made->map = map;
    made->def = *def;
    made->begins_empty = empty;
    made->headings = fp_grid_headings(map->grid);
    made->stride = ((size_t)map->width + 2 + 63) / 64 * 64;
    made->plane = made->stride * ((size_t)map->height + 2);
    rank_kinds(made);
    fp_round_diagonal(made);
    if (!fp_links_create(&map->allocator, map->grid, def, &made->links) || !measure_shape(made) ||
        !fp_fit_create(made, like) || !add_tables(made, like == NULL)) {
        fp_unit_destroy(made);
        return FP_ERROR_MEMORY;
    }
    made->def.links = made->links.given;
    for (size_t i = 0; i < made->links.count; i++) {
        made->has_one_way_links |= !def->links[made->links.links[i].source].two_way;
    }
    derive_traits(made);
    *unit = made;
    return FP_OK;
}

fp_error fp_unit_copy_empty(const fp_unit *source, const fp_map *map, fp_unit **unit) {
    return build(map, &source->def, NULL, true, unit);
}

void fp_unit_fill(fp_unit *unit, cell_box box) {
    fp_fit_update(unit, box);
    if (tracks_edges(unit)) {
        fp_fit_update_edges(unit, map_clip(unit->map, box_grown(box, 1)));
        derive_traits(unit);
    }
}

fp_error fp_unit_redefine(const fp_unit *source, const fp_unit_def *def, fp_unit **unit) {
    return build(source->map, def, NULL, false, unit);
}

fp_error fp_unit_vary(const unit_variation *like, const fp_unit_def *def, fp_unit **unit) {
    return build(like->unit->map, def, like, false, unit);
}

static void update_after_edit(map_watcher *self, cell_box changed, bool of_edges) {
    fp_unit *unit = (fp_unit *)self;
    if (of_edges) {
        fp_fit_update_edges(unit, changed);
        derive_traits(unit);
    } else {
        fp_fit_update(unit, changed);
    }
}

static bool make_room(map_watcher *self) {
    return add_tables((fp_unit *)self, true);
}

fp_error fp_unit_create(fp_map *map, const fp_unit_def *def, fp_unit **unit) {
    const fp_error error = build(map, def, NULL, false, unit);
    if (error == FP_OK) {
        (*unit)->watcher.after_edit = update_after_edit;
        (*unit)->watcher.make_room = make_room;
        fp_watcher_add(&map->watchers, &(*unit)->watcher);
    }
    return error;
}

void fp_unit_destroy(fp_unit *unit) {
    if (unit == NULL) {
        return;
    }
    /* A unit's preparations come straight after it among the map's watchers. */
    assert((unit->watcher.next == NULL || unit->watcher.next->after_edit == update_after_edit) &&
           "a unit's preparations are destroyed before it");
    const fp_allocator *allocator = unit_allocator(unit);
    fp_watcher_remove(&unit->watcher);
    fp_fit_free_edges(unit);
    fp_fit_free(unit);
    fp_links_free(allocator, &unit->links);
    fp_deallocate(allocator, unit->offsets);
    fp_deallocate(allocator, unit);
}

const fp_map *fp_unit_map(const fp_unit *unit) {
    return unit->map;
}

const fp_unit_def *fp_unit_definition(const fp_unit *unit) {
    return &unit->def;
}

bool fp_unit_fits(const fp_unit *unit, fp_pose pose) {
    return pose.heading >= 0 && pose.heading < unit->headings && map_holds(unit->map, pose.cell) &&
           bit_at(unit->fit.poses[pose.heading]->fits, plane_index(unit, pose.cell));
}

size_t fp_unit_cells(const fp_unit *unit, fp_pose pose, fp_cell *cells, size_t capacity) {
    const fp_grid grid = unit->map->grid;
    const int32_t turns = shape_turns(unit, pose.heading);
    for (size_t i = 0; i < unit->offset_count && i < capacity; i++) {
        cells[i] = fp_grid_add(grid, pose.cell, fp_grid_turn(grid, unit->offsets[i], turns));
    }
    return unit->offset_count;
}

cell_box fp_anchors_over(const fp_unit *unit, cell_box cells) {
    cell_box anchors = cells;
    for (size_t i = 0; i < unit->fit.layer_count; i++) {
        const cell_box shape = unit->fit.layers[i].shape.bounds;
        anchors = box_with(anchors, (fp_cell){cells.left - shape.right, cells.top - shape.bottom});
        anchors = box_with(anchors, (fp_cell){cells.right - shape.left, cells.bottom - shape.top});
    }
    return anchors;
}
