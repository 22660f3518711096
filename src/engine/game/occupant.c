#include "game/occupant.h"

#include "allocator.h"

static fp_error check_pose(const fp_unit *unit, fp_pose pose) {
    if (!map_holds(unit->map, pose.cell)) {
        return FP_ERROR_OFF_MAP;
    }
    return pose.heading >= 0 && pose.heading < unit->headings ? FP_OK : FP_ERROR_HEADING;
}

static cell_box whole_map(const fp_map *map) {
    return (cell_box){0, 0, map->width - 1, map->height - 1};
}

static const stencil_run *runs_of(const fp_unit *unit, fp_pose pose, size_t *count) {
    const stencil *shape = &unit->poses[pose.heading]->shape;
    const int32_t parity = cell_parity(unit->map->grid, pose.cell);
    *count = shape->counts[parity];
    return shape->runs[parity];
}

static void count_cells(const fp_occupant *occupant, fp_pose pose, int32_t change) {
    fp_map *map = occupant->map;
    size_t count = 0;
    const stencil_run *runs = runs_of(occupant->unit, pose, &count);
    for (size_t i = 0; i < count; i++) {
        const cell_span span = run_within(runs[i], pose.cell, whole_map(map));
        for (int32_t x = span.left; x <= span.right; x++) {
            map->holders[map_index(map, (fp_cell){x, span.y})] += (uint32_t)change;
        }
    }
}

static void release_from(fp_occupant *occupant, size_t kept) {
    while (occupant->pose_count > kept) {
        count_cells(occupant, occupant->poses[--occupant->pose_count], -1);
    }
}

static fp_error hold(fp_occupant *occupant, size_t kept, fp_pose pose) {
    const fp_error error = check_pose(occupant->unit, pose);
    if (error == FP_OK) {
        release_from(occupant, kept);
        occupant->poses[occupant->pose_count++] = pose;
        count_cells(occupant, pose, 1);
    }
    return error;
}

fp_error fp_occupant_create(fp_map *map, const fp_unit *unit, fp_pose pose,
                            fp_occupant **occupant) {
    const fp_error error = unit->map == map ? check_pose(unit, pose) : FP_ERROR_OPTION;
    if (error != FP_OK) {
        return error;
    }
    if (map->holders == NULL) {
        map->holders = fp_allocate_zeroed(&map->allocator, map_area(map), sizeof *map->holders);
    }
    fp_occupant *made = map->holders == NULL ? NULL : fp_allocate(&map->allocator, 1, sizeof *made);
    if (made == NULL) {
        return FP_ERROR_MEMORY;
    }
    *made =
        (fp_occupant){.map = map, .unit = unit, .next = map->occupants, .place = &map->occupants};
    if (made->next != NULL) {
        made->next->place = &made->next;
    }
    map->occupants = made;
    *occupant = made;
    return hold(made, 0, pose);
}

void fp_occupant_destroy(fp_occupant *occupant) {
    if (occupant == NULL) {
        return;
    }
    release_from(occupant, 0);
    *occupant->place = occupant->next;
    if (occupant->next != NULL) {
        occupant->next->place = occupant->place;
    }
    fp_deallocate(&occupant->map->allocator, occupant);
}

fp_error fp_occupant_move(fp_occupant *occupant, fp_pose pose) {
    return hold(occupant, 0, pose);
}

fp_error fp_occupant_reserve(fp_occupant *occupant, fp_pose pose) {
    return hold(occupant, 1, pose);
}

fp_pose fp_occupant_pose(const fp_occupant *occupant) {
    return occupant->poses[0];
}

static bool covers(const fp_unit *unit, fp_pose pose, fp_cell cell) {
    const fp_grid grid = unit->map->grid;
    const fp_offset away = fp_grid_between(grid, pose.cell, cell);
    return fp_shape_has(&unit->def.shape,
                        fp_grid_turn(grid, away, -shape_turns(unit, pose.heading)));
}

bool fp_map_is_occupied(const fp_map *map, fp_cell cell, const fp_occupant *self) {
    if (map->holders == NULL || !map_holds(map, cell)) {
        return false;
    }
    uint32_t others = map->holders[map_index(map, cell)];
    for (size_t i = 0; self != NULL && self->map == map && i < self->pose_count && others > 0;
         i++) {
        others -= covers(self->unit, self->poses[i], cell);
    }
    return others > 0;
}

cell_box fp_avoided_box(const fp_map *map, const fp_avoid *avoid, fp_cell start) {
    if (avoid->nobody || map->occupants == NULL) {
        return box_empty();
    }
    const int32_t within = avoid->within > 0 ? lesser(avoid->within, FP_MAX_SIDE) : FP_MAX_SIDE;
    return map_clip(map, box_grown((cell_box){start.x, start.y, start.x, start.y}, within));
}

static bool block_pose(const fp_unit *unit, fp_pose pose, cell_box box, overlay *copy,
                       const fp_allocator *allocator) {
    size_t count = 0;
    const stencil_run *runs = runs_of(unit, pose, &count);
    for (size_t i = 0; i < count; i++) {
        const cell_span span = run_within(runs[i], pose.cell, box);
        if (span.left <= span.right && !fp_overlay_add(copy, allocator, span)) {
            return false;
        }
    }
    return true;
}

bool fp_occupants_block(const fp_map *map, const fp_avoid *avoid, fp_cell start, overlay *copy,
                        const fp_allocator *allocator) {
    const cell_box box = fp_avoided_box(map, avoid, start);
    for (const fp_occupant *each = map->occupants; each != NULL && !avoid->nobody;
         each = each->next) {
        for (size_t i = 0; each != avoid->self && i < each->pose_count; i++) {
            if (!block_pose(each->unit, each->poses[i], box, copy, allocator)) {
                return false;
            }
        }
    }
    return true;
}
