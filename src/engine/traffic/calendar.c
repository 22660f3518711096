/* Working out the cells of each move, and booking and cutting itineraries. */
#include "traffic/calendar.h"

static const fp_allocator *allocator_of(const calendar *table) {
    return &table->map->allocator;
}

void *fp_with_room(const calendar *table, void *items, size_t *capacity, size_t wanted,
                   size_t size) {
    if (wanted <= *capacity) {
        return items;
    }
    void *larger = fp_reallocate(allocator_of(table), items, *capacity, 2 * wanted, size);
    *capacity = larger == NULL ? *capacity : 2 * wanted;
    return larger;
}

/* A footprint's lists are read off a small picture of each move, with these bits in its cells. */
enum { UNDER_FROM = 1, UNDER_TO = 2, PASSED = 4 };

typedef struct move_picture {
    uint8_t *marks;
    int32_t radius; /* round the anchor, which is at the centre */
    fp_cell anchor;
} move_picture;

static void paint(const move_picture *picture, const fp_unit *unit, fp_pose pose, bool sweep,
                  uint8_t mark) {
    const stencil *shape = unit_stencil(unit, pose.heading, sweep);
    const int32_t parity = cell_parity(unit->map->grid, pose.cell);
    const fp_cell centre = {pose.cell.x - picture->anchor.x + picture->radius,
                            pose.cell.y - picture->anchor.y + picture->radius};
    for (size_t i = 0; i < shape->counts[parity]; i++) {
        const cell_box run = run_box(shape->runs[parity][i], centre);
        for (int32_t x = run.left; x <= run.right; x++) {
            picture->marks[run.top * (2 * picture->radius + 1) + x] |= mark;
        }
    }
}

static void paint_move(const move_picture *picture, const fp_unit *unit, fp_pose from, move made) {
    const size_t side = 2 * (size_t)picture->radius + 1;
    memset(picture->marks, 0, side * side);
    pose_graph graph;
    fp_graph_init(&graph, unit, from.heading);
    const fp_pose to = move_end(&graph, from, made, FORWARD);
    paint(picture, unit, from, false, UNDER_FROM);
    paint(picture, unit, to, false, UNDER_TO);
    if (is_turn(made)) {
        paint(picture, unit, made == MOVE_TURN_RIGHT ? from : to, true, PASSED);
    } else if (unit->map->grid == FP_GRID_SQUARE) {
        paint(picture, unit, (fp_pose){{to.cell.x, from.cell.y}, from.heading}, false, PASSED);
        paint(picture, unit, (fp_pose){{from.cell.x, to.cell.y}, from.heading}, false, PASSED);
    }
}

/* Lists the cells that have a mark and none of the `without`. False when out of memory. */
static bool list_marked(const calendar *table, const move_picture *picture, uint8_t mark,
                        uint8_t without, footprint *shape, offset_range *range) {
    const int32_t side = 2 * picture->radius + 1;
    range->first = (uint32_t)shape->count;
    for (int32_t at = 0; at < side * side; at++) {
        if ((picture->marks[at] & (mark | without)) != mark) {
            continue;
        }
        int32_t *offsets = fp_with_room(table, shape->offsets, &shape->capacity, shape->count + 1,
                                        sizeof *offsets);
        if (offsets == NULL) {
            return false;
        }
        shape->offsets = offsets;
        offsets[shape->count++] =
            (at / side - picture->radius) * table->map->width + at % side - picture->radius;
    }
    range->end = (uint32_t)shape->count;
    return true;
}

static bool list_moves(const calendar *table, footprint *shape) {
    const fp_unit *unit = shape->unit;
    /* A turn keeps each cell on its ring, and a step adds one. */
    move_picture picture = {.radius = unit->extent + 1};
    const size_t side = 2 * (size_t)picture.radius + 1;
    picture.marks = fp_allocate(allocator_of(table), side, side);
    bool whole = picture.marks != NULL;
    for (int32_t i = 0; whole && i < 2 * unit->headings; i++) {
        picture.anchor = (fp_cell){2 + i % 2, 2 + i % 2};
        pose_offsets *lists = &shape->poses[i / 2][i % 2];
        for (move made = 0; whole && made < (unit->def.turns ? SHORT_MOVE_COUNT : STEP_COUNT);
             made++) {
            paint_move(&picture, unit, (fp_pose){picture.anchor, i / 2}, made);
            whole =
                (made > 0 || list_marked(table, &picture, UNDER_FROM, 0, shape, &lists->under)) &&
                list_marked(table, &picture, UNDER_TO, UNDER_FROM, shape, &lists->entered[made]) &&
                list_marked(table, &picture, UNDER_FROM, UNDER_TO, shape, &lists->left[made]) &&
                list_marked(table, &picture, PASSED, UNDER_FROM | UNDER_TO, shape,
                            &lists->swept[made]);
        }
    }
    fp_deallocate(allocator_of(table), picture.marks);
    return whole;
}

static void release_footprint(calendar *table, footprint *shape) {
    if (--shape->users > 0) {
        return;
    }
    footprint **place = &table->shapes;
    while (*place != shape) {
        place = &(*place)->next;
    }
    *place = shape->next;
    fp_deallocate(allocator_of(table), shape->offsets);
    fp_deallocate(allocator_of(table), shape);
}

/* NULL when out of memory. */
static footprint *use_footprint(calendar *table, const fp_unit *unit) {
    for (footprint *shape = table->shapes; shape != NULL; shape = shape->next) {
        if (shape->unit == unit) {
            shape->users++;
            return shape;
        }
    }
    footprint *shape = fp_allocate(allocator_of(table), 1, sizeof *shape);
    if (shape == NULL) {
        return NULL;
    }
    *shape = (footprint){.next = table->shapes, .unit = unit, .users = 1};
    table->shapes = shape;
    if (!list_moves(table, shape)) {
        release_footprint(table, shape);
        return NULL;
    }
    return shape;
}

static const pose_offsets *offsets_at(const calendar *table, const footprint *shape, fp_pose pose) {
    return &shape->poses[pose.heading][cell_parity(table->map->grid, pose.cell)];
}

static cell_run run_at(const calendar *table, const footprint *shape, fp_pose pose,
                       offset_range range) {
    return (cell_run){&table->cells[map_index(table->map, pose.cell)], shape->offsets + range.first,
                      shape->offsets + range.end};
}

static cell_run run_under(const calendar *table, const footprint *shape, fp_pose pose) {
    return run_at(table, shape, pose, offsets_at(table, shape, pose)->under);
}

cell_run fp_cells_under(const calendar *table, uint32_t member, uint32_t pose) {
    return run_under(table, table->itineraries[member].shape, unpack_pose(pose));
}

move_cells fp_cells_of_move(const calendar *table, uint32_t member, uint32_t from, move made,
                            uint32_t to) {
    const footprint *shape = table->itineraries[member].shape;
    const fp_pose pose = unpack_pose(from);
    const cell_run under = run_under(table, shape, unpack_pose(to));
    if (made >= SHORT_MOVE_COUNT) {
        return (move_cells){under, under, run_under(table, shape, pose),
                            run_at(table, shape, pose, (offset_range){0, 0})};
    }
    const pose_offsets *lists = offsets_at(table, shape, pose);
    return (move_cells){under, run_at(table, shape, pose, lists->entered[made]),
                        run_at(table, shape, pose, lists->left[made]),
                        run_at(table, shape, pose, lists->swept[made])};
}

uint32_t fp_present_holder(const calendar *table, const cell_holds *cell) {
    for (size_t i = 0; i < cell->count; i++) {
        if (cell->items[i].begin < table->now && cell->items[i].end > table->now) {
            return cell->items[i].member;
        }
    }
    return NOBODY;
}

uint32_t fp_berth_holder(cell_run cells, uint32_t member) {
    for (; cells.offset < cells.end; cells.offset++) {
        const cell_holds *cell = &cells.anchor[*cells.offset];
        for (size_t i = 0; cell->berths > 0 && i < cell->count; i++) {
            if (cell->items[i].end == FOREVER && cell->items[i].member != member) {
                return cell->items[i].member;
            }
        }
    }
    return NOBODY;
}

moment fp_last_passing(cell_run cells, uint32_t member, moment before) {
    moment last = 0;
    for (; cells.offset < cells.end; cells.offset++) {
        const cell_holds *cell = &cells.anchor[*cells.offset];
        for (size_t i = 0; i < cell->count; i++) {
            if (cell->items[i].end != FOREVER && cell->items[i].member != member &&
                cell->items[i].begin < before) {
                last = later_of(last, cell->items[i].end);
            }
        }
    }
    return last;
}

/* Moves the start past each hold that it meets, and lowers `until` to the next that begins. */
static time_slot pass_holds(cell_run cells, uint32_t member, time_slot slot, int32_t ticks) {
    for (; cells.offset < cells.end; cells.offset++) {
        const cell_holds *cell = &cells.anchor[*cells.offset];
        for (size_t i = 0; i < cell->count; i++) {
            const hold *other = &cell->items[i];
            if (other->end <= slot.start || other->member == member) {
                continue;
            }
            if (other->begin < slot.start + ticks) {
                slot.start = other->end;
            } else {
                slot.until = sooner_of(slot.until, other->begin);
            }
        }
    }
    return slot;
}

time_slot fp_first_slot(const move_cells *cells, uint32_t member, moment earliest, moment latest,
                        int32_t ticks) {
    for (;;) {
        time_slot slot = pass_holds(cells->under, member, (time_slot){earliest, FOREVER}, ticks);
        slot.start = pass_holds(cells->swept, member, slot, ticks).start;
        if (slot.start == earliest || slot.start > latest) {
            return slot;
        }
        earliest = slot.start;
    }
}

/* Makes room for one more hold in each cell. False when out of memory. */
static bool make_room(const calendar *table, cell_run cells) {
    for (; cells.offset < cells.end; cells.offset++) {
        cell_holds *cell = &cells.anchor[*cells.offset];
        if (cell->count < cell->capacity) {
            continue;
        }
        size_t kept = 0;
        for (size_t i = 0; i < cell->count; i++) {
            if (cell->items[i].end > table->now) {
                cell->items[kept++] = cell->items[i];
            }
        }
        cell->count = (uint16_t)kept;
        size_t capacity = cell->capacity;
        hold *items = kept >= UINT16_MAX / 2
                          ? NULL
                          : fp_with_room(table, cell->items, &capacity, kept + 1, sizeof *items);
        if (items == NULL) {
            return false;
        }
        cell->items = items;
        cell->capacity = (uint16_t)capacity;
    }
    return true;
}

static void add_holds(cell_run cells, hold added) {
    for (; cells.offset < cells.end; cells.offset++) {
        cell_holds *cell = &cells.anchor[*cells.offset];
        cell->items[cell->count++] = added;
        cell->berths = (uint16_t)(cell->berths + (added.end == FOREVER));
    }
}

static void drop_holds(cell_run cells, uint32_t member, moment from) {
    for (; cells.offset < cells.end; cells.offset++) {
        cell_holds *cell = &cells.anchor[*cells.offset];
        for (size_t i = cell->count; i-- > 0;) {
            if (cell->items[i].member == member && cell->items[i].begin >= from) {
                cell->berths = (uint16_t)(cell->berths - (cell->items[i].end == FOREVER));
                cell->items[i] = cell->items[--cell->count];
            }
        }
    }
}

/* The member must have one there. */
static hold *latest_hold(const cell_holds *cell, uint32_t member) {
    size_t latest = 0;
    for (size_t i = 1; i < cell->count; i++) {
        if (cell->items[i].member == member && (cell->items[latest].member != member ||
                                                cell->items[i].begin > cell->items[latest].begin)) {
            latest = i;
        }
    }
    return &cell->items[latest];
}

static void set_hold_ends(cell_run cells, uint32_t member, moment end) {
    for (; cells.offset < cells.end; cells.offset++) {
        cell_holds *cell = &cells.anchor[*cells.offset];
        hold *own = latest_hold(cell, member);
        cell->berths = (uint16_t)(cell->berths + (end == FOREVER) - (own->end == FOREVER));
        own->end = end;
    }
}

/* Gives a deadline to each other member that was to enter a cell while this one now holds it. */
static void warn_others(const calendar *table, cell_run cells, uint32_t member) {
    for (; cells.offset < cells.end; cells.offset++) {
        const cell_holds *cell = &cells.anchor[*cells.offset];
        const hold *own = latest_hold(cell, member);
        for (size_t i = 0; i < cell->count; i++) {
            const hold *other = &cell->items[i];
            if (other->member != member && other->begin > own->begin && other->begin < own->end) {
                itinerary *theirs = &table->itineraries[other->member];
                theirs->deadline = sooner_of(theirs->deadline, other->begin);
            }
        }
    }
}

void fp_itinerary_cut(calendar *table, uint32_t member, size_t index) {
    itinerary *booked = &table->itineraries[member];
    if (index == booked->count) {
        return;
    }
    const moment from = booked->moves[index].start;
    for (size_t i = index; i < booked->count; i++) {
        const booked_move *dropped = &booked->moves[i];
        const move_cells cells =
            fp_cells_of_move(table, member, dropped[-1].to, dropped->made, dropped->to);
        drop_holds(cells.entered, member, from);
        drop_holds(cells.swept, member, from);
    }
    booked->count = index;
    booked->deadline = booked->deadline >= from ? FOREVER : booked->deadline;
    booked->revision++;
    set_hold_ends(fp_cells_under(table, member, berth_of(table, member)), member, FOREVER);
}

booking fp_itinerary_book(calendar *table, uint32_t member, booked_move wanted) {
    itinerary *booked = &table->itineraries[member];
    move_cells cells =
        fp_cells_of_move(table, member, berth_of(table, member), wanted.made, wanted.to);
    /* Any overlap on the cells that it holds already has its deadline. */
    cells.under = cells.entered;
    if (fp_first_slot(&cells, member, wanted.start, wanted.start, wanted.ticks).start !=
        wanted.start) {
        return BOOKING_TAKEN;
    }
    if (booked->next > 1) {
        booked->count -= booked->next - 1;
        memmove(booked->moves, booked->moves + booked->next - 1, booked->count * sizeof wanted);
        booked->next = 1;
    }
    booked_move *moves =
        fp_with_room(table, booked->moves, &booked->capacity, booked->count + 1, sizeof *moves);
    booked->moves = moves == NULL ? booked->moves : moves;
    if (moves == NULL || !make_room(table, cells.entered) || !make_room(table, cells.swept)) {
        return BOOKING_NO_MEMORY;
    }
    set_hold_ends(cells.left, member, move_ends(&wanted));
    warn_others(table, cells.left, member);
    add_holds(cells.entered, (hold){wanted.start, FOREVER, member});
    add_holds(cells.swept, (hold){wanted.start, move_ends(&wanted), member});
    moves[booked->count++] = wanted;
    booked->revision++;
    return BOOKED;
}

void fp_itinerary_confirm(calendar *table, uint32_t member) {
    warn_others(table, fp_cells_under(table, member, berth_of(table, member)), member);
}

void fp_itinerary_halt(calendar *table, uint32_t member) {
    fp_itinerary_cut(table, member, table->itineraries[member].next);
    table->itineraries[member].deadline = FOREVER;
    fp_itinerary_confirm(table, member);
}

booked_move fp_move_between(const pose_graph *graph, uint32_t from, uint32_t to) {
    booked_move best = {.to = to, .made = MOVE_NONE};
    if (!fp_unit_fits(graph->unit, unpack_pose(from))) {
        return best;
    }
    const move step = step_between(unpack_pose(from).cell, unpack_pose(to).cell);
    const uint32_t wanted = (step == MOVE_NONE ? BOTH_TURNS : 1U << step) | LONG_MOVES;
    move_cursor moves = legal_moves(graph, unpack_pose(from), FORWARD, wanted);
    for (transition next; next_move(&moves, &next);) {
        if (pack_pose(next.to) != to) {
            continue;
        }
        const double cost = move_cost(graph, &next) / graph->unit->def.rules.straight;
        if (best.made == MOVE_NONE || cost < best.cost) {
            best.made = next.made;
            best.cost = cost;
        }
    }
    return best;
}

bool fp_calendar_add(calendar *table, uint32_t member, const fp_unit *unit, fp_pose pose) {
    itinerary *itineraries = fp_with_room(table, table->itineraries, &table->capacity,
                                          (size_t)member + 1, sizeof *itineraries);
    table->itineraries = itineraries == NULL ? table->itineraries : itineraries;
    itinerary made = {.shape = itineraries == NULL ? NULL : use_footprint(table, unit),
                      .count = 1,
                      .next = 1,
                      .deadline = FOREVER};
    if (made.shape == NULL) {
        return false;
    }
    const cell_run cells = run_under(table, made.shape, pose);
    made.moves = make_room(table, cells)
                     ? fp_with_room(table, NULL, &made.capacity, 1, sizeof *made.moves)
                     : NULL;
    if (made.moves == NULL) {
        release_footprint(table, made.shape);
        return false;
    }
    made.moves[0] = (booked_move){
        .start = table->now - 1, .ticks = 1, .to = pack_pose(pose), .made = MOVE_NONE};
    itineraries[member] = made;
    table->count += member == table->count;
    add_holds(cells, (hold){table->now - 1, FOREVER, member});
    fp_itinerary_confirm(table, member);
    return true;
}

void fp_calendar_remove(calendar *table, uint32_t member) {
    itinerary *booked = &table->itineraries[member];
    fp_itinerary_cut(table, member, booked->next);
    const booked_move *last = last_move(booked);
    drop_holds(fp_cells_under(table, member, last->to), member, 0);
    if (move_ends(last) > table->now) {
        const move_cells cells =
            fp_cells_of_move(table, member, booked->from, last->made, last->to);
        drop_holds(cells.left, member, 0);
        drop_holds(cells.swept, member, 0);
    }
    release_footprint(table, booked->shape);
    fp_deallocate(allocator_of(table), booked->moves);
    *booked = (itinerary){.deadline = FOREVER, .revision = booked->revision + 1};
}

bool fp_calendar_init(calendar *table, const fp_map *map) {
    *table = (calendar){.map = map, .now = 1};
    table->cells = fp_allocate_zeroed(&map->allocator, map_area(map), sizeof *table->cells);
    return table->cells != NULL;
}

void fp_calendar_free(calendar *table) {
    for (size_t i = 0; i < table->count; i++) {
        if (table->itineraries[i].shape != NULL) {
            release_footprint(table, table->itineraries[i].shape);
            fp_deallocate(allocator_of(table), table->itineraries[i].moves);
        }
    }
    for (size_t i = 0; table->cells != NULL && i < map_area(table->map); i++) {
        if (table->cells[i].items != NULL) {
            fp_deallocate(allocator_of(table), table->cells[i].items);
        }
    }
    fp_deallocate(allocator_of(table), table->cells);
    fp_deallocate(allocator_of(table), table->itineraries);
}
