#include "fit/unit.h"

#include "allocator.h"
#include "fit/fit.h"

#include <assert.h>
#include <math.h>

fp_rules fp_default_rules(void) {
    return (fp_rules){.moves = 8, .corners = FP_CORNERS_NEVER, .straight = 1, .diagonal = sqrt(2)};
}

fp_unit_def fp_default_unit_def(void) {
    return (fp_unit_def){.rules = fp_default_rules(), .costs[FP_FLOOR] = 1};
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
    }
    return def->turns && !between(def->turn_cost, 0, FP_MAX_LENGTH)
               ? FP_ERROR_COST
               : check_facing_and_links(map, def);
}

/* Lists the passable kinds, cheapest first, and returns how many different costs they have. */
static size_t rank_kinds(fp_unit *unit) {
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
    return ranks;
}

fp_error fp_unit_jump_error(const fp_unit *unit) {
    if (unit->map->grid != FP_GRID_SQUARE) {
        return FP_ERROR_JPS_HEX;
    }
    if (unit->def.turns) {
        return FP_ERROR_JPS_TURNING;
    }
    if (unit->def.facing.enabled) {
        return FP_ERROR_JPS_FACING;
    }
    if (unit->links.count > 0) {
        return FP_ERROR_JPS_LINKS;
    }
    const fp_rules *rules = &unit->def.rules;
    return rules->moves == 8 && rules->corners == FP_CORNERS_NEVER ? FP_OK : FP_ERROR_JPS_RULES;
}

static uint64_t *bitmap_create(const fp_unit *unit) {
    uint64_t *words = fp_allocate_zeroed(unit_allocator(unit), bitmap_words(unit), sizeof *words);
    return words == NULL ? NULL : words + GUARD_WORDS;
}

static void bitmap_free(const fp_allocator *allocator, uint64_t *words) {
    fp_deallocate(allocator, words == NULL ? NULL : words - GUARD_WORDS);
}

static const layer *add_layer(fp_unit *unit, int32_t heading, bool sweeps, bool jumps) {
    stencil shape;
    if (!fp_stencil_create(unit_allocator(unit), unit->map->grid, unit->offsets, unit->offset_count,
                           shape_turns(unit, heading), sweeps && !unit->def.fixed_shape, &shape)) {
        return NULL;
    }
    for (size_t i = 0; i < unit->layer_count; i++) {
        if (fp_stencil_equal(&unit->layers[i].shape, &shape)) {
            fp_stencil_free(unit_allocator(unit), &shape);
            return &unit->layers[i];
        }
    }
    const bool priced = !sweeps && unit->ranks != NULL;
    layer *added = &unit->layers[unit->layer_count++];
    *added = (layer){.shape = shape,
                     .fits = bitmap_create(unit),
                     .columns = jumps ? bitmap_create(unit) : NULL,
                     .max_ranks =
                         priced ? fp_allocate_zeroed(unit_allocator(unit), unit->plane, 1) : NULL};
    const bool whole = added->fits != NULL && (added->columns != NULL) == jumps &&
                       (added->max_ranks != NULL) == priced;
    return whole ? added : NULL;
}

static bool allocate_planes(fp_unit *unit) {
    const size_t height = (size_t)unit->map->height;
    unit->stride = ((size_t)unit->map->width + 2 + 63) / 64 * 64;
    unit->column_stride = (height + 2 + 63) / 64 * 64;
    unit->plane = unit->stride * (height + 2);
    unit->offset_count = fp_shape_offsets(&unit->def.shape, NULL, 0);
    unit->offsets = fp_allocate(unit_allocator(unit), unit->offset_count, sizeof *unit->offsets);
    unit->passable = fp_allocate_zeroed(unit_allocator(unit), passable_pitch(unit) * height,
                                        sizeof *unit->passable);
    const bool priced = rank_kinds(unit) > 1;
    unit->ranks = priced ? fp_allocate_zeroed(unit_allocator(unit), unit->plane, 1) : NULL;
    if (unit->offsets == NULL || unit->passable == NULL || (unit->ranks != NULL) != priced) {
        return false;
    }
    fp_shape_offsets(&unit->def.shape, unit->offsets, unit->offset_count);
    return true;
}

static bool add_layers(fp_unit *unit, const unit_likeness *like) {
    const bool jumps = like == NULL && fp_unit_jump_error(unit) == FP_OK;
    const bool one_heading = like != NULL && !unit->def.turns;
    /* Poses first: a sweep may share a pose's layer, but a sweep's own layer has no ranks. */
    for (int32_t heading = 0; heading < unit->headings; heading++) {
        unit->poses[heading] = add_layer(unit, one_heading ? like->heading : heading, false, jumps);
        if (unit->poses[heading] == NULL) {
            return false;
        }
    }
    for (int32_t heading = 0; unit->def.turns && heading < unit->headings; heading++) {
        unit->sweeps[heading] = add_layer(unit, heading, true, false);
        if (unit->sweeps[heading] == NULL) {
            return false;
        }
    }
    return true;
}

static void measure_shape(fp_unit *unit) {
    for (int32_t heading = 0; heading < unit->headings; heading++) {
        unit->noses[heading] = fp_grid_turn(unit->map->grid, (fp_offset){1, 0}, heading);
    }
    for (size_t i = 0; i < unit->offset_count; i++) {
        unit->reach = greater(unit->reach, offset_steps(unit, unit->offsets[i]));
    }
}

static void fit_like(fp_unit *unit, const unit_likeness *like, cell_box whole) {
    assert(unit->ranks == NULL);
    memcpy(unit->passable, like->unit->passable,
           passable_pitch(unit) * (size_t)unit->map->height * sizeof *unit->passable);
    for (size_t i = 0; i < like->opened_count; i++) {
        set_bit(passable_row(unit, like->opened[i].y), (size_t)like->opened[i].x + 1);
    }
    fp_fit_layers(unit, whole);
}

/* `like` may be NULL. */
static fp_error build(const fp_map *map, const fp_unit_def *def, const unit_likeness *like,
                      fp_unit **unit) {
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
    made->headings = fp_grid_headings(map->grid);
    if (!fp_links_create(&map->allocator, map->grid, def, &made->links) || !allocate_planes(made) ||
        !add_layers(made, like)) {
        fp_unit_destroy(made);
        return FP_ERROR_MEMORY;
    }
    made->def.links = made->links.given;
    measure_shape(made);
    fp_steps_tabulate(&made->steps, map->grid, def);
    const cell_box whole = {0, 0, map->width - 1, map->height - 1};
    if (like == NULL) {
        fp_fit_update(made, whole);
    } else {
        fit_like(made, like, whole);
    }
    *unit = made;
    return FP_OK;
}

fp_error fp_unit_build(const fp_map *map, const fp_unit_def *def, fp_unit **unit) {
    return build(map, def, NULL, unit);
}

fp_error fp_unit_vary(const unit_likeness *like, const fp_unit_def *def, fp_unit **unit) {
    return build(like->unit->map, def, like, unit);
}

fp_error fp_unit_create(fp_map *map, const fp_unit_def *def, fp_unit **unit) {
    const fp_error error = fp_unit_build(map, def, unit);
    if (error != FP_OK) {
        return error;
    }
    (*unit)->next = map->units;
    (*unit)->place = &map->units;
    if (map->units != NULL) {
        map->units->place = &(*unit)->next;
    }
    map->units = *unit;
    return FP_OK;
}

void fp_unit_destroy(fp_unit *unit) {
    if (unit == NULL) {
        return;
    }
    assert(unit->preparations == NULL && "a unit's preparations are destroyed before it");
    const fp_allocator *allocator = unit_allocator(unit);
    if (unit->place != NULL) {
        *unit->place = unit->next;
    }
    if (unit->next != NULL) {
        unit->next->place = unit->place;
    }
    for (size_t i = 0; i < unit->layer_count; i++) {
        fp_stencil_free(allocator, &unit->layers[i].shape);
        bitmap_free(allocator, unit->layers[i].fits);
        bitmap_free(allocator, unit->layers[i].columns);
        fp_deallocate(allocator, unit->layers[i].max_ranks);
    }
    fp_links_free(allocator, &unit->links);
    fp_deallocate(allocator, unit->ranks);
    fp_deallocate(allocator, unit->passable);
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
           bit_at(unit->poses[pose.heading]->fits, plane_index(unit, pose.cell));
}

size_t fp_unit_cells(const fp_unit *unit, fp_pose pose, fp_cell *cells, size_t capacity) {
    const fp_grid grid = unit->map->grid;
    const int32_t turns = shape_turns(unit, pose.heading);
    for (size_t i = 0; i < unit->offset_count && i < capacity; i++) {
        cells[i] = fp_grid_add(grid, pose.cell, fp_grid_turn(grid, unit->offsets[i], turns));
    }
    return unit->offset_count;
}
