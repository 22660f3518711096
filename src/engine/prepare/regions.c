/* The first phases of a preparation. Once its unit knows where it fits, a breadth-first fill finds
 * each region and notes each pose's moves. The poses of large regions then get their rows, tile by
 * tile, so that neighbours share pages of memory. Last, the jumps are listed for a unit that
 * can make them. */
#include "prepare/build.h"

enum {
    TILE = 8, /* the rows of this many poses each way fill a page of memory */
    CACHE_LINE = 64,
    HAS_ROW = 1 << 15, /* these two are among a pose's short moves */
    JUMP_POINT = 1 << 14,
    MOST_BYTES_A_POSE = 64,
    SMALL_MAP = 1 << 14 /* poses */
};

enum { BLOCK_WIDTH = 512, BLOCK_HEIGHT = 32, CELLS_A_STEP = 16, WORDS_A_STEP = 8 };

/* The prices and traits depend on all of the map. */
static void survey_unit(build *work) {
    prepared_tables *tables = work->tables;
    fp_prices_set(&tables->table, work->unit, false);
    fp_pruning_init(&work->pruning, work->unit);
    tables->one_way = !has_traits(work->unit, TRAIT_SYMMETRIC);
    work->jumps = work->wanted_columns > 0 && has_traits(work->unit, JUMP_TRAITS);
    tables->paired = tables->one_way || tables->table.mixed || tables->table.max_toll > 0;
}

void fp_fill_unit(build *work, uint64_t *steps) {
    const fp_map *map = work->unit->map;
    const size_t across = ((size_t)map->width + BLOCK_WIDTH - 1) / BLOCK_WIDTH;
    const int32_t x = (int32_t)(work->position % across) * BLOCK_WIDTH;
    const int32_t y = (int32_t)(work->position++ / across) * BLOCK_HEIGHT;
    if (y >= map->height) {
        survey_unit(work);
        enter_phase(work, PHASE_CLEAR);
        return;
    }
    const cell_box box = map_clip(map, (cell_box){x, y, x + BLOCK_WIDTH - 1, y + BLOCK_HEIGHT - 1});
    fp_unit_fill(work->unit, box);
    spend(steps, (uint64_t)(box.right - x + 1) * BLOCK_HEIGHT / CELLS_A_STEP);
}

/* Vectors read one word past a pose's neighbours. */
void fp_clear_planes(build *work, uint64_t *steps) {
    const size_t left = (size_t)work->graph.pose_count + 1 - work->position;
    const size_t count = *steps <= left / WORDS_A_STEP ? (size_t)*steps * WORDS_A_STEP : left;
    memset(work->tables->row_of + work->position, 0, count * sizeof(uint32_t));
    memset(work->nearness + work->position, 0, count * sizeof(uint32_t));
    work->position += count;
    spend(steps, count / WORDS_A_STEP);
    if (count == left) {
        enter_phase(work, PHASE_REGIONS);
    }
}

/* Adds a pose to the region being filled. For now, `row_of` holds the region's number, from 1. */
FP_ALWAYS_INLINE void join(build *work, uint32_t index) {
    uint32_t *row = &work->tables->row_of[index];
    const bool fresh = *row == 0;
    work->poses[work->queued] = index;
    work->queued += fresh;
    *row = work->tables->region_count + 1;
}

/* Returns LONG_MOVES if there was one among them. */
static uint32_t join_ends(build *work, fp_pose pose, direction way, uint32_t wanted) {
    uint32_t found = 0;
    move_cursor moves = legal_moves(&work->graph, pose, way, wanted);
    for (transition next; next_move(&moves, &next);) {
        join(work, way == FORWARD ? next.to_index : next.from_index);
        found |= next.made >= MOVE_LONG ? LONG_MOVES : 0;
    }
    return found;
}

static void fill_next(build *work) {
    const uint32_t index = work->poses[work->filled++];
    const fp_pose pose = fp_indexed_pose(&work->graph, index);
    const uint32_t moves = legal_moves(&work->graph, pose, FORWARD, ALL_MOVES).remaining;
    const uint32_t arrivals = work->jumps ? fp_jump_arrivals(&work->graph, pose.cell) : 0;
    work->list_count += arrivals != 0 ? fp_count_bits(arrivals) : 0;
    work->price_bits +=
        63 - fp_leading_zeros(pose_price(&work->tables->table, work->unit, pose, MOVE_EAST));
    work->price_count++;
    for (uint32_t steps = moves & connecting_steps(&work->graph, pose.cell); steps != 0;
         steps &= steps - 1) {
        join(work, index + (uint32_t)work->graph.index_steps[fp_trailing_zeros(steps)]);
    }
    uint32_t long_moves = 0;
    if (moves > ALL_STEPS) {
        long_moves = join_ends(work, pose, FORWARD, ALL_MOVES - ALL_STEPS);
    }
    if (work->tables->one_way) {
        long_moves |= join_ends(work, pose, BACKWARD, ALL_MOVES);
    }
    work->short_moves[index] =
        (uint16_t)((moves & ~(uint32_t)LONG_MOVES) | long_moves | (arrivals != 0 ? JUMP_POINT : 0));
}

static bool reserve_region(build *work) {
    prepared_tables *tables = work->tables;
    if (tables->region_count < work->region_capacity) {
        return true;
    }
    const size_t capacity = 2 * work->region_capacity + 4;
    large_region *regions = fp_reallocate(build_allocator(work), tables->regions,
                                          work->region_capacity, capacity, sizeof *regions);
    if (regions != NULL) {
        tables->regions = regions;
        work->region_capacity = capacity;
    }
    return regions != NULL;
}

/* The first landmark is the last pose of the fill, which lies at the region's rim. With one-way
 * moves that is likely to be a dead end, so it is one from the middle of the fill. */
static void end_region(build *work) {
    prepared_tables *tables = work->tables;
    const size_t count = work->queued;
    work->filled = work->queued = 0;
    if (count < LARGE_REGION) {
        for (size_t i = 0; i < count; i++) {
            tables->row_of[work->poses[i]] = SMALL_REGION + tables->small_count;
        }
        tables->small_count++;
    } else if (reserve_region(work)) {
        tables->regions[tables->region_count++] =
            (large_region){.first_row = tables->row_count,
                           .end_row = tables->row_count,
                           .size = (uint32_t)count,
                           .landmarks = {work->poses[tables->one_way ? count / 2 : count - 1]}};
        tables->row_count += (uint32_t)count;
    } else {
        work->phase = PHASE_OUT_OF_MEMORY;
    }
}

/* As many columns as are wanted, within the limit on memory, which never allows fewer than two.
 * Then the table of jumps, whose words it returns, and a sixteenth more rows, or as much of each as
 * the limit leaves room for. */
static uint64_t count_columns_and_rows(const build *work) {
    prepared_tables *tables = work->tables;
    const pose_graph *graph = &work->graph;
    const uint64_t area = map_area(work->unit->map);
    const uint64_t poses = area * (uint64_t)(graph->last_heading - graph->first_heading + 1);
    const uint64_t rows = tables->row_count;
    const uint64_t rest = fp_copy_bytes(work->unit->map) + sizeof(fp_preparation) +
                          fp_index_bytes(work) + rows / LARGE_REGION * sizeof(uint32_t);
    /* A small map would lose its landmarks to the size of the structs. */
    const uint64_t limit = MOST_BYTES_A_POSE * poses +
                           (poses < SMALL_MAP ? sizeof(fp_map) + sizeof(fp_preparation) : 0);
    const uint64_t words = limit > rest ? (limit - rest) / sizeof(uint32_t) : 0;
    const uint64_t unused = poses + 1 - rows;
    const uint64_t fewest = rows / 256 < unused ? rows / 256 : unused;
    uint32_t columns = work->wanted_columns;
    while (columns > 2 && (rows + fewest) * columns + fewest > words) {
        columns--;
    }
    if (tables->paired && columns % 2 == 1) {
        columns = columns == 1 ? 2 : columns - 1;
    }
    const uint64_t left = words > rows * columns ? words - rows * columns : 0;
    const uint64_t kept = 2 * fewest * (columns + 1);
    const uint64_t jumps = work->jumps && left > kept
                               ? fp_jump_table_words(work->unit, work->list_count, left - kept)
                               : 0;
    const uint64_t room = (left - jumps) / (columns + 1);
    const uint64_t wanted = rows / 16 + LARGE_REGION < unused ? rows / 16 + LARGE_REGION : unused;
    tables->columns = columns;
    tables->first_spare = tables->row_count;
    tables->row_capacity = (uint32_t)(rows + (wanted < room ? wanted : room));
    return jumps;
}

static bool allocate_rows(build *work) {
    prepared_tables *tables = work->tables;
    const fp_allocator *allocator = build_allocator(work);
    fp_distances_init(work);
    const uint64_t jumps = count_columns_and_rows(work);
    if (jumps > 0 && !fp_jump_table_create(&tables->jumps, work->unit, work->list_count, jumps)) {
        return false;
    }
    const uint64_t words = (uint64_t)tables->row_capacity * tables->columns;
    const size_t blocks = tables->row_count / LARGE_REGION + 1;
    const size_t spare = 2 * (size_t)FP_MAX_LANDMARKS;
    tables->block = words > SIZE_MAX - spare
                        ? NULL
                        : fp_allocate(allocator, (size_t)words + spare, sizeof(uint32_t));
    tables->block_regions = fp_allocate_zeroed(
        allocator, blocks + tables->row_capacity - tables->row_count, sizeof(uint32_t));
    work->remote = fp_allocate(allocator, work->tables->row_count, sizeof *work->remote);
    if (tables->block == NULL || tables->block_regions == NULL || work->remote == NULL) {
        return false;
    }
    tables->spare_regions = tables->block_regions + blocks;
    tables->distances =
        (uint32_t *)tables->block + (0 - (uintptr_t)tables->block) % CACHE_LINE / sizeof(uint32_t);
    memset(tables->distances, 0, tables->columns * sizeof(uint32_t));
    memset(tables->distances + (size_t)tables->row_count * tables->columns, 0,
           FP_MAX_LANDMARKS * sizeof(uint32_t));
    return true;
}

/* Looks through 64 poses for one that fits and has no region, and begins one there. */
static void seek_region(build *work) {
    for (uint64_t bits = fitting_poses(&work->graph, work->position); bits != 0; bits &= bits - 1) {
        const uint32_t index = (uint32_t)work->position + fp_trailing_zeros(bits);
        if (work->tables->row_of[index] == 0) {
            join(work, index);
            return;
        }
    }
    work->position += 64;
}

void fp_find_regions(build *work, uint64_t *steps) {
    for (; *steps > 0 && work->phase == PHASE_REGIONS; --*steps) {
        if (work->filled < work->queued) {
            fill_next(work);
        } else if (work->queued > 0) {
            end_region(work);
        } else if (work->position < work->graph.pose_count) {
            seek_region(work);
        } else {
            enter_phase(work, PHASE_PATTERNS);
        }
    }
}

void fp_make_room_for_rows(build *work, uint64_t *steps) {
    --*steps;
    enter_phase(work, !allocate_rows(work)                                ? PHASE_OUT_OF_MEMORY
                      : work->jumps || work->tables->patterns.all != NULL ? PHASE_CORNER_ROWS
                                                                          : PHASE_OTHER_ROWS);
}

static bool is_jump_point(const build *work, uint32_t index) {
    const pattern_table *patterns = &work->tables->patterns;
    if (patterns->all == NULL) {
        return work->short_moves[index] & JUMP_POINT;
    }
    const uint8_t *onward = patterns->all[patterns->of_pose[index]].onward;
    uint32_t choices = 0;
    for (move step = 0; step < MOVE_SOUTH_EAST; step++) {
        choices |= onward[step] & (onward[step] - 1U);
    }
    return choices != 0;
}

/* The rows of jump points come first, where they share pages. */
static void assign_row(build *work, uint32_t index) {
    prepared_tables *tables = work->tables;
    const uint32_t number = tables->row_of[index];
    if (is_row(number) && !(work->short_moves[index] & HAS_ROW) &&
        (work->phase == PHASE_OTHER_ROWS || is_jump_point(work, index))) {
        work->short_moves[index] |= HAS_ROW;
        const uint32_t row = tables->regions[number - 1].end_row++;
        tables->row_of[index] = row;
        work->poses[row] = index;
        if (row % LARGE_REGION == 0) {
            tables->block_regions[row / LARGE_REGION] = number - 1;
        }
    }
}

/* A step is one line of a tile. */
void fp_assign_rows(build *work, uint64_t *steps) {
    const pose_graph *graph = &work->graph;
    const fp_map *map = work->unit->map;
    const size_t headings = (size_t)(graph->last_heading - graph->first_heading) + 1;
    const size_t across = ((size_t)map->width + TILE - 1) / TILE;
    const size_t lines = across * (((size_t)map->height + TILE - 1) / TILE) * headings * TILE;
    for (; *steps > 0 && work->position < lines; --*steps, work->position++) {
        const size_t tile = work->position / TILE / headings;
        const fp_pose first = {{(int32_t)(tile % across * TILE),
                                (int32_t)(tile / across * TILE + work->position % TILE)},
                               graph->first_heading + (int32_t)(work->position / TILE % headings)};
        const int32_t length =
            first.cell.y < map->height ? lesser(TILE, map->width - first.cell.x) : 0;
        for (int32_t i = 0; i < length; i++) {
            assign_row(work, pose_index(graph, first) + (uint32_t)i);
        }
    }
    if (work->position == lines && work->phase == PHASE_CORNER_ROWS) {
        enter_phase(work, PHASE_OTHER_ROWS);
    } else if (work->position == lines) {
        enter_phase(work, PHASE_JUMPS);
    }
}

void fp_list_jumps(build *work, uint64_t *steps) {
    prepared_tables *tables = work->tables;
    if (fp_jump_table_advance(&tables->jumps, &work->graph, tables->row_of, steps)) {
        enter_phase(work, tables->columns > 0 ? PHASE_SOURCES : PHASE_DONE);
    }
}
