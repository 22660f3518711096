/* Taking in edits, and repairing the regions.
 *
 * A large region gives a row to each pose that comes to join it, and takes over a smaller region
 * that it meets. It is never split: a part that is cut off is told by its distances, which become
 * FAR. A small region has none, so it is filled and numbered again.
 *
 * The landmarks stay where they are. So once a quarter of the poses have lost them or joined from
 * elsewhere, the repair gives up, and the preparation begins again. */
#include "prepare/repair.h"

/* By then it has taken about twice as long as preparing again would. */
static uint64_t most_steps(const prepared_tables *tables) {
    return (uint64_t)tables->first_spare * (tables->columns + 1) / 2 + (1 << 16);
}

static bool has_drifted(const prepared_tables *tables) {
    const int64_t lost = tables->columns == 0 ? 0 : tables->lost_distances / tables->columns;
    return lost + tables->strays > tables->first_spare / 4 || tables->small_count > FAR / 2;
}

/* Whether the distances can be repaired in their own ticks, and with the columns that they have. */
static bool update_prices(fp_preparation *preparation) {
    prepared_tables *tables = &preparation->tables;
    if (!fp_prices_hold(&tables->table, preparation->unit)) {
        const double tick = tables->table.tick;
        const uint64_t straight = tables->table.straight;
        fp_prices_set(&tables->table, preparation->unit, false);
        if (tables->table.tick != tick || tables->table.straight != straight) {
            return false;
        }
    }
    tables->one_way |= !has_traits(preparation->unit, TRAIT_SYMMETRIC);
    return tables->paired || !(tables->one_way || tables->table.mixed);
}

static bool reserve_boxes(repair *work, const fp_allocator *allocator, size_t more) {
    const size_t capacity = work->box_count + more;
    if (capacity <= work->box_capacity) {
        return true;
    }
    cell_box *boxes =
        fp_reallocate(allocator, work->boxes, work->box_capacity, capacity, sizeof *boxes);
    if (boxes != NULL) {
        work->boxes = boxes;
        work->box_capacity = capacity;
    }
    return boxes != NULL;
}

static bool take_in_edits(fp_preparation *preparation) {
    const fp_allocator *allocator = unit_allocator(preparation->unit);
    prepared_tables *tables = &preparation->tables;
    const cell_changes changes = preparation->changes;
    const size_t count = preparation->edits.tile_count;
    if (!fp_copy_has_every_plane(preparation) || (changes.closed > 0 && tables->columns == 0) ||
        count * 3 * 3 * tables->columns > most_steps(tables) || !update_prices(preparation)) {
        return false;
    }
    if (preparation->repair == NULL) {
        preparation->repair = fp_allocate_zeroed(allocator, 1, sizeof *preparation->repair);
    }
    repair *work = preparation->repair;
    if (work == NULL || !reserve_boxes(work, allocator, count)) {
        return false;
    }
    fp_copy_edits(preparation, work->boxes + work->box_count);
    work->box_count += count;
    work->numbered = work->filled = work->fill.count = 0;
    work->first_fresh = SMALL_REGION + tables->small_count;
    tables->unsound_regions = true;
    tables->split |= changes.closed > 0;
    if (changes.cheaper > 0) {
        work->opens = true;
        tables->unsound_columns = UINT32_MAX;
        preparation->revision++;
    }
    return true;
}

/* A link may lead from the box to anywhere. */
static void seed_links(fp_preparation *preparation, fp_pose pose, direction way) {
    move_cursor moves = connecting_moves(&preparation->graph, pose, way);
    moves.remaining &= LONG_MOVES;
    for (transition next; next_move(&moves, &next);) {
        if (next.made >= MOVE_FIRST_LINK) {
            add_pose(preparation, &preparation->repair->seeds,
                     pack_pose(way == FORWARD ? next.to : next.from));
        }
    }
}

/* Also repairs the patterns there. Returns the steps spent. */
static uint64_t seed_box(fp_preparation *preparation, cell_box cells) {
    const fp_unit *unit = preparation->unit;
    const pose_graph *graph = &preparation->graph;
    pose_list *seeds = &preparation->repair->seeds;
    const cell_box box =
        map_clip(unit->map, box_grown(fp_anchors_over(unit, cells), move_radius(graph)));
    const pattern_source source = {graph, &preparation->tables.table};
    const size_t before = seeds->count;
    fp_pose pose;
    for (pose.heading = graph->first_heading; pose.heading <= graph->last_heading; pose.heading++) {
        for (pose.cell.y = box.top; pose.cell.y <= box.bottom; pose.cell.y++) {
            for (pose.cell.x = box.left; pose.cell.x <= box.right; pose.cell.x++) {
                add_pose(preparation, seeds, pack_pose(pose));
                seed_links(preparation, pose, FORWARD);
                seed_links(preparation, pose, BACKWARD);
            }
        }
    }
    fp_jump_table_touch(&preparation->tables.jumps, box);
    return (seeds->count - before) / 8 + 1 +
           fp_patterns_repair(&preparation->tables.patterns, &source, box);
}

static large_region *region_at(const prepared_tables *tables, uint32_t row) {
    return &tables->regions[region_number(tables, row) - 1];
}

static void give_row(fp_preparation *preparation, large_region *area, fp_pose pose) {
    prepared_tables *tables = &preparation->tables;
    if (tables->row_count == tables->row_capacity) {
        preparation->repair->given_up = true;
        return;
    }
    const uint32_t row = tables->row_count++;
    tables->row_of[pose_index(&preparation->graph, pose)] = row;
    tables->spare_regions[row - tables->first_spare] = (uint32_t)(area - tables->regions);
    for (size_t i = 0; i < tables->columns + (size_t)FP_MAX_LANDMARKS; i++) {
        tables->distances[(size_t)row * tables->columns + i] = FAR;
    }
    tables->lost_distances += tables->columns;
    area->size++;
    add_pose(preparation, &preparation->repair->seeds, pack_pose(pose));
}

/* The smaller region's landmarks become seeds that are no longer landmarks. That clears the
 * distances from them. */
static void merge(fp_preparation *preparation, large_region *first, large_region *second) {
    prepared_tables *tables = &preparation->tables;
    large_region *larger = first->size >= second->size ? first : second;
    large_region *smaller = larger == first ? second : first;
    smaller->merged_into = (uint32_t)(larger - tables->regions) + 1;
    larger->size += smaller->size;
    tables->strays += smaller->size;
    for (size_t column = 0; column < tables->columns; column++) {
        add_pose(preparation, &preparation->repair->seeds,
                 pack_pose(fp_indexed_pose(&preparation->graph, smaller->landmarks[column])));
    }
}

/* A landmark that no longer fits moves to a neighbour, if it has one. */
static void move_landmark(fp_preparation *preparation, fp_pose pose, large_region *area) {
    const prepared_tables *tables = &preparation->tables;
    move_cursor moves = legal_moves(&preparation->graph, pose, FORWARD, ALL_STEPS);
    for (transition next; next_move(&moves, &next);) {
        const uint32_t row = tables->row_of[next.to_index];
        for (size_t column = 0; column < tables->columns; column++) {
            if (area->landmarks[column] == next.from_index && is_row(row) &&
                region_at(tables, row) == area) {
                area->landmarks[column] = next.to_index;
            }
        }
    }
}

/* If a seed has a row, brings whatever its moves join it to into its region. */
static void join_seed(fp_preparation *preparation, fp_pose pose) {
    const prepared_tables *tables = &preparation->tables;
    const uint32_t row = tables->row_of[pose_index(&preparation->graph, pose)];
    if (!is_row(row)) {
        return;
    }
    if (!fp_unit_fits(preparation->unit, pose)) {
        move_landmark(preparation, pose, region_at(tables, row));
        return;
    }
    for (int way = FORWARD; way <= (tables->one_way ? BACKWARD : FORWARD); way++) {
        move_cursor moves = legal_moves(&preparation->graph, pose, (direction)way, ALL_MOVES);
        for (transition next; next_move(&moves, &next);) {
            const uint32_t other = tables->row_of[way == FORWARD ? next.to_index : next.from_index];
            large_region *area = region_at(tables, row);
            if (!is_row(other)) {
                give_row(preparation, area, way == FORWARD ? next.to : next.from);
            } else if (region_at(tables, other) != area) {
                merge(preparation, area, region_at(tables, other));
            }
        }
    }
}

/* Adds a pose to the small region being filled, unless it has a row or a fresh number. */
static void add_to_fill(fp_preparation *preparation, fp_pose pose) {
    prepared_tables *tables = &preparation->tables;
    repair *work = preparation->repair;
    uint32_t *row = &tables->row_of[pose_index(&preparation->graph, pose)];
    if (is_row(*row) || *row >= work->first_fresh) {
        return;
    }
    *row = 0;
    if (fp_unit_fits(preparation->unit, pose)) {
        tables->small_count += work->fill.count == 0;
        tables->strays += work->fill.count >= LARGE_REGION;
        *row = SMALL_REGION + tables->small_count - 1;
        add_pose(preparation, &work->fill, pack_pose(pose));
    }
}

static void fill_from(fp_preparation *preparation, fp_pose pose) {
    for (int way = FORWARD; way <= (preparation->tables.one_way ? BACKWARD : FORWARD); way++) {
        move_cursor moves = legal_moves(&preparation->graph, pose, (direction)way, ALL_MOVES);
        for (transition next; next_move(&moves, &next);) {
            add_to_fill(preparation, way == FORWARD ? next.to : next.from);
        }
    }
}

/* Does the first thing that is left, and returns the steps spent. */
static uint64_t repair_regions(fp_preparation *preparation) {
    repair *work = preparation->repair;
    if (work->box_count > 0) {
        return seed_box(preparation, work->boxes[--work->box_count]);
    }
    if (work->joined < work->seeds.count) {
        join_seed(preparation, unpack_pose(work->seeds.poses[work->joined++]));
    } else if (work->filled < work->fill.count) {
        fill_from(preparation, unpack_pose(work->fill.poses[work->filled++]));
    } else if (work->numbered < work->seeds.count) {
        work->filled = work->fill.count = 0;
        add_to_fill(preparation, unpack_pose(work->seeds.poses[work->numbered++]));
    } else {
        preparation->tables.unsound_regions = false;
    }
    return 1;
}

bool fp_repair_advance(fp_preparation *preparation, uint64_t *steps) {
    prepared_tables *tables = &preparation->tables;
    if (has_edits(preparation) && !take_in_edits(preparation)) {
        return false;
    }
    repair *work = preparation->repair;
    if (work == NULL) {
        return true;
    }
    const uint64_t allowed = most_steps(tables) - work->spent;
    const uint64_t given = *steps < allowed ? *steps : allowed;
    uint64_t left = given;
    while (left > 0 && tables->unsound_regions && !work->given_up) {
        spend(&left, repair_regions(preparation));
        work->given_up |= tables->strays > tables->first_spare / 4;
    }
    const bool done =
        !tables->unsound_regions && fp_repair_columns(preparation, &left) &&
        fp_jump_table_advance(&tables->jumps, &preparation->graph, tables->row_of, &left);
    *steps -= given - left;
    work->spent += given - left;
    if (work->given_up || (done ? has_drifted(tables) : work->spent == most_steps(tables))) {
        return false;
    }
    if (done) {
        tables->unsound_columns = 0;
        fp_repair_free(preparation);
    }
    return true;
}

void fp_repair_free(fp_preparation *preparation) {
    const fp_allocator *allocator = unit_allocator(preparation->unit);
    repair *work = preparation->repair;
    if (work != NULL) {
        fp_deallocate(allocator, work->boxes);
        fp_deallocate(allocator, work->seeds.poses);
        fp_deallocate(allocator, work->fill.poses);
        fp_deallocate(allocator, work->doubted.poses);
        fp_deallocate(allocator, work->cleared.poses);
        fp_heap_free(&work->open, allocator);
        fp_deallocate(allocator, work);
    }
    preparation->repair = NULL;
}

size_t fp_repair_bytes(const repair *work) {
    return sizeof *work + work->box_capacity * sizeof(cell_box) +
           work->open.capacity * sizeof(heap_entry) +
           sizeof(uint32_t) * (work->seeds.capacity + work->fill.capacity + work->doubted.capacity +
                               work->cleared.capacity);
}
