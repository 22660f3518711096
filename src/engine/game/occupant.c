#include "game/occupant.h"

#include "allocator.h"

static size_t strips_in_a_row(const fp_map *map) {
    return ((size_t)map->width + STRIP_CELLS - 1) / STRIP_CELLS;
}

static holding **strip_at(const fp_map *map, fp_cell cell) {
    return &map->strips[(size_t)cell.y * strips_in_a_row(map) + (size_t)cell.x / STRIP_CELLS];
}

static int32_t strip_end(int32_t x) {
    return x | (STRIP_CELLS - 1);
}

static fp_error check_pose(const fp_unit *unit, fp_pose pose) {
    if (!map_holds(unit->map, pose.cell)) {
        return FP_ERROR_OFF_MAP;
    }
    return pose.heading >= 0 && pose.heading < unit->headings ? FP_OK : FP_ERROR_HEADING;
}

static void release_all_but(fp_occupant *occupant, size_t kept) {
    while (occupant->held > kept) {
        const holding *last = &occupant->holdings[--occupant->held];
        *last->place = last->next;
        if (last->next != NULL) {
            last->next->place = last->place;
        }
    }
}

static void hold_span(fp_occupant *occupant, cell_span span) {
    holding **strip = strip_at(occupant->map, (fp_cell){span.left, span.y});
    holding *added = &occupant->holdings[occupant->held++];
    *added = (holding){span, occupant, *strip, strip};
    if (added->next != NULL) {
        added->next->place = &added->next;
    }
    *strip = added;
}

static void hold_pose(fp_occupant *occupant, fp_pose pose) {
    const stencil *shape = &occupant->unit->poses[pose.heading]->shape;
    const int32_t parity = cell_parity(occupant->map->grid, pose.cell);
    for (size_t i = 0; i < shape->counts[parity]; i++) {
        const cell_box run = map_clip(occupant->map, run_box(shape->runs[parity][i], pose.cell));
        for (int32_t x = run.left; x <= run.right && run.top <= run.bottom; x = strip_end(x) + 1) {
            hold_span(occupant, (cell_span){run.top, x, lesser(strip_end(x), run.right)});
        }
    }
}

fp_error fp_occupant_create(fp_map *map, const fp_unit *unit, fp_pose pose,
                            fp_occupant **occupant) {
    const fp_error error = unit->map == map ? check_pose(unit, pose) : FP_ERROR_OPTION;
    if (error != FP_OK) {
        return error;
    }
    if (map->strips == NULL) {
        map->strips = fp_allocate_zeroed(
            &map->allocator, strips_in_a_row(map) * (size_t)map->height, sizeof(holding *));
    }
    /* Two poses, and at worst a span for each cell. */
    const size_t size = sizeof(fp_occupant) + 2 * unit->offset_count * sizeof(holding);
    fp_occupant *made = map->strips == NULL ? NULL : fp_allocate(&map->allocator, size, 1);
    if (made == NULL) {
        return FP_ERROR_MEMORY;
    }
    *made =
        (fp_occupant){.map = map, .next = map->occupants, .place = &map->occupants, .unit = unit};
    if (made->next != NULL) {
        made->next->place = &made->next;
    }
    map->occupants = made;
    map->occupant_count++;
    *occupant = made;
    return fp_occupant_move(made, pose);
}

void fp_occupant_destroy(fp_occupant *occupant) {
    if (occupant != NULL) {
        release_all_but(occupant, 0);
        *occupant->place = occupant->next;
        if (occupant->next != NULL) {
            occupant->next->place = occupant->place;
        }
        occupant->map->occupant_count--;
        fp_deallocate(&occupant->map->allocator, occupant);
    }
}

void fp_occupant_set_owner(fp_occupant *occupant, void *owner) {
    occupant->owner = owner;
}

void *fp_occupant_owner(const fp_occupant *occupant) {
    return occupant->owner;
}

fp_pose fp_occupant_pose(const fp_occupant *occupant) {
    return occupant->pose;
}

fp_error fp_occupant_move(fp_occupant *occupant, fp_pose pose) {
    const fp_error error = check_pose(occupant->unit, pose);
    if (error == FP_OK) {
        release_all_but(occupant, 0);
        hold_pose(occupant, pose);
        occupant->pose = pose;
        occupant->standing = occupant->held;
    }
    return error;
}

fp_error fp_occupant_reserve(fp_occupant *occupant, fp_pose pose) {
    const fp_error error = check_pose(occupant->unit, pose);
    if (error == FP_OK) {
        release_all_but(occupant, occupant->standing);
        hold_pose(occupant, pose);
    }
    return error;
}

const holding *fp_next_holding(holding_cursor *cursor) {
    const cell_box box = cursor->box;
    for (;;) {
        for (const holding *each = cursor->next; each != NULL; each = each->next) {
            if (each->span.left <= box.right && each->span.right >= box.left &&
                each->occupant != cursor->self) {
                cursor->next = each->next;
                return each;
            }
        }
        const fp_cell cell = cursor->unread;
        if (cell.y > box.bottom) {
            return NULL;
        }
        cursor->next = *strip_at(cursor->map, cell);
        cursor->unread = strip_end(cell.x) < box.right ? (fp_cell){strip_end(cell.x) + 1, cell.y}
                                                       : (fp_cell){box.left, cell.y + 1};
    }
}

/* The last of so many columns or rows, or one that is as far off the map. */
static int32_t last_of(int32_t first, int32_t count) {
    const int64_t last = (int64_t)first + count - 1;
    return last < 0 ? -1 : last > FP_MAX_SIDE ? FP_MAX_SIDE : (int32_t)last;
}

fp_occupant *fp_map_occupant_in(const fp_map *map, fp_cell top_left, int32_t width, int32_t height,
                                const fp_occupant *self) {
    const cell_box box = {top_left.x, top_left.y, last_of(top_left.x, width),
                          last_of(top_left.y, height)};
    holding_cursor holdings = holdings_in(map, map_clip(map, box), self);
    const holding *first = fp_next_holding(&holdings);
    return first == NULL ? NULL : first->occupant;
}

fp_occupant *fp_map_occupant_at(const fp_map *map, fp_cell cell, const fp_occupant *self) {
    return fp_map_occupant_in(map, cell, 1, 1, self);
}

size_t fp_unit_overlap(const fp_unit *first, fp_pose first_pose, const fp_unit *second,
                       fp_pose second_pose) {
    if (check_pose(first, first_pose) != FP_OK || check_pose(second, second_pose) != FP_OK) {
        return 0;
    }
    /* The first's cells, as offsets of the second's shape. */
    const fp_grid grid = first->map->grid;
    const int32_t back = -shape_turns(second, second_pose.heading);
    const int32_t turns = shape_turns(first, first_pose.heading) + back;
    const fp_offset anchor =
        fp_grid_turn(grid, fp_grid_between(grid, second_pose.cell, first_pose.cell), back);
    size_t shared = 0;
    for (size_t i = 0; i < first->offset_count; i++) {
        const fp_offset offset = fp_grid_turn(grid, first->offsets[i], turns);
        shared +=
            fp_shape_has(&second->def.shape, (fp_offset){anchor.a + offset.a, anchor.b + offset.b});
    }
    return shared;
}

cell_box fp_avoided_box(const fp_map *map, const fp_avoid *avoid, fp_cell start) {
    if (avoid->nobody || map->occupant_count == 0) {
        return box_empty();
    }
    const int32_t within = avoid->within > 0 ? lesser(avoid->within, FP_MAX_SIDE) : FP_MAX_SIDE;
    return map_clip(map, box_grown(box_of(start), within));
}
