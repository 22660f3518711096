/* Repairing the columns of distances, with work in proportion to the poses whose distances change
 * (after Ramalingam and Reps).
 *
 * A distance is supported if a move leads to the pose from a nearer one for no more than the
 * difference. First, each seed's distances without support are cleared, which puts in doubt the
 * poses that they supported. Then each seed and each cleared pose looks for better offers from its
 * neighbours. Last, Dijkstra's search spreads whatever is lowered.
 *
 * An edit changes many columns at the same poses, so every step handles a whole row. The search
 * takes the columns in order, and the later ones are mostly right by the time their turn comes.
 * Columns of distances to a landmark follow the moves backward, and so have a round of their own.
 */
#include "prepare/repair.h"

/* One round, as its stages see it. Sets of columns are masks. */
typedef struct round_view {
    fp_preparation *preparation;
    const pose_graph *graph;
    prepared_tables *tables;
    repair *work;
    direction way, back; /* away from the landmarks, and toward them */
    uint32_t columns;
    uint32_t near_far; /* one move from this distance may pass FAR */
    uint32_t far_row[FP_MAX_LANDMARKS];
} round_view;

/* The columns in which one row exceeds another by more than `margin`. */
FP_ALWAYS_INLINE uint32_t columns_above(const uint32_t *row, const uint32_t *other,
                                        int32_t margin) {
#if FP_HAS_SSE2
    __m128i above[FP_MAX_LANDMARKS / 4];
    FP_UNROLL(4)
    for (size_t i = 0; i < FP_MAX_LANDMARKS / 4; i++) {
        above[i] = _mm_cmpgt_epi32(
            _mm_loadu_si128((const void *)&row[4 * i]),
            _mm_add_epi32(_mm_loadu_si128((const void *)&other[4 * i]), _mm_set1_epi32(margin)));
    }
    return (uint32_t)_mm_movemask_epi8(
        _mm_packs_epi16(_mm_packs_epi32(above[0], above[1]), _mm_packs_epi32(above[2], above[3])));
#else
    uint32_t above = 0;
    for (size_t i = 0; i < FP_MAX_LANDMARKS; i++) {
        above |= (uint32_t)((int32_t)row[i] > (int32_t)other[i] + margin) << i;
    }
    return above;
#endif
}

FP_ALWAYS_INLINE uint32_t *row_at(const round_view *view, uint32_t index) {
    const prepared_tables *tables = view->tables;
    return &tables->distances[(size_t)tables->row_of[index] * tables->columns];
}

/* Asks for the rows that the poses round this one will need. */
FP_ALWAYS_INLINE void prefetch_beyond(const round_view *view, uint32_t index) {
    const uint32_t *row_of = view->tables->row_of;
    for (move step = 0; step < STEP_COUNT; step++) {
        const uint32_t beyond = index + 2 * (uint32_t)view->graph->index_steps[step];
        const uint32_t row = beyond < view->graph->pose_count ? row_of[beyond] : 0;
        FP_PREFETCH(row_distances(view->tables, row < SMALL_REGION ? row : 0));
    }
}

typedef struct neighbour {
    fp_pose pose;
    uint32_t *row;
    int32_t length; /* of the move, as a distance */
} neighbour;

FP_ALWAYS_INLINE bool next_neighbour(const round_view *view, move_cursor *moves, neighbour *found) {
    transition next;
    if (!next_move(moves, &next)) {
        return false;
    }
    const uint64_t length =
        coarse(view->tables, move_price(&view->tables->table, view->graph, &next));
    const bool forward = moves->way == FORWARD;
    *found = (neighbour){forward ? next.to : next.from,
                         row_at(view, forward ? next.to_index : next.from_index),
                         length < FAR ? (int32_t)length : FAR};
    return true;
}

/* From its first change on, queries leave a column out, and those that were using it end. */
FP_ALWAYS_INLINE void note_change(const round_view *view, uint32_t columns) {
    view->preparation->revision += (columns & ~view->tables->unsound_columns) != 0;
    view->tables->unsound_columns |= columns;
}

static uint32_t landmarks_at(const round_view *view, uint32_t index) {
    const prepared_tables *tables = view->tables;
    const large_region *area = &tables->regions[region_number(tables, tables->row_of[index]) - 1];
    uint32_t columns = 0;
    for (size_t i = 0; i < tables->columns; i++) {
        columns |= (uint32_t)(area->landmarks[i] == index) << i;
    }
    return columns & view->columns;
}

/* Poses that moves of no cost join could support each other, so support must come from nearer. The
 * neighbours of a seed that does not fit are seeds themselves. */
FP_ALWAYS_INLINE void raise_pose(const round_view *view, fp_pose pose, uint32_t index) {
    uint32_t *row = row_at(view, index);
    const bool fits = fp_unit_fits(view->graph->unit, pose);
    uint32_t lost = columns_above(view->far_row, row, 0) & view->columns;
    move_cursor moves = legal_moves(view->graph, pose, view->back, fits ? ALL_MOVES : 0);
    for (neighbour next; lost != 0 && next_neighbour(view, &moves, &next);) {
        lost &= ~columns_above(row, next.row, greater(next.length, 1) - 1);
    }
    if (FP_UNLIKELY(lost & columns_above(view->far_row, row, FAR - 1)) && fits) {
        lost &= ~landmarks_at(view, index);
    }
    if (lost == 0) {
        return;
    }
    prefetch_beyond(view, index);
    moves = legal_moves(view->graph, pose, view->way, fits ? ALL_MOVES : 0);
    for (neighbour next; next_neighbour(view, &moves, &next);) {
        if (lost & columns_above(next.row, row, next.length - 1) &
            columns_above(view->far_row, next.row, 0)) {
            add_pose(view->preparation, &view->work->doubted, pack_pose(next.pose));
        }
    }
    add_pose(view->preparation, &view->work->cleared, pack_pose(pose));
    note_change(view, lost);
    for (; lost != 0; lost &= lost - 1) {
        row[fp_trailing_zeros(lost)] = FAR;
        view->tables->lost_distances++;
    }
}

/* A pose is queued by the first of its columns to be lowered, and its distance there. */
FP_ALWAYS_INLINE void enqueue(const round_view *view, fp_pose pose, uint64_t key, bool unwritten) {
    heap *open = &view->work->open;
    if (heap_reserve(open, unit_allocator(view->graph->unit), 1)) {
        heap_push(open, key, unwritten, pack_pose(pose));
    } else {
        view->work->given_up = true;
    }
}

FP_ALWAYS_INLINE uint64_t key_of(uint32_t columns, const uint32_t *row, int32_t length) {
    const uint32_t first = fp_trailing_zeros(columns);
    return (uint64_t)first << 32 | (row[first] + (uint32_t)length);
}

FP_ALWAYS_INLINE void lower_row(const round_view *view, uint32_t *row, uint32_t columns,
                                const uint32_t *from, int32_t length) {
    uint32_t found = 0;
    bool saturates = false;
    note_change(view, columns);
    for (; columns != 0; columns &= columns - 1) {
        const uint32_t column = fp_trailing_zeros(columns);
        found += row[column] == FAR;
        row[column] = from[column] + (uint32_t)length;
        saturates |= row[column] >= view->near_far;
    }
    view->tables->saturated |= saturates;
    view->tables->lost_distances -= found;
}

/* Returns the key of the best that the neighbours offer a pose, or UINT64_MAX if nothing is better.
 * Offers are written only when their turn comes, so that they do not spread out of order. */
FP_ALWAYS_INLINE uint64_t pull_offers(const round_view *view, fp_pose pose, bool writes) {
    uint32_t *row = row_at(view, pose_index(view->graph, pose));
    uint64_t best = UINT64_MAX;
    move_cursor moves = legal_moves(view->graph, pose, view->back, ALL_MOVES);
    for (neighbour next; next_neighbour(view, &moves, &next);) {
        const uint32_t better = columns_above(row, next.row, next.length) & view->columns;
        if (better != 0) {
            const uint64_t key = key_of(better, next.row, next.length);
            best = key < best ? key : best;
            lower_row(view, row, writes ? better : 0, next.row, next.length);
        }
    }
    return best;
}

static void pull_pose(const round_view *view, fp_pose pose, uint32_t index, bool is_seed) {
    static const uint32_t zeros[FP_MAX_LANDMARKS] = {0};
    uint32_t *row = row_at(view, index);
    const uint32_t sources = is_seed ? landmarks_at(view, index) & columns_above(row, zeros, 0) : 0;
    if (sources != 0) {
        lower_row(view, row, sources, zeros, 0);
        enqueue(view, pose, key_of(sources, zeros, 0), false);
    }
    const uint64_t key = pull_offers(view, pose, false);
    if (key != UINT64_MAX) {
        enqueue(view, pose, key, true);
    }
}

/* A pose that has been lowered since it was queued has been queued again. */
FP_ALWAYS_INLINE void lower_pose(const round_view *view, fp_pose pose, heap_entry entry) {
    const uint32_t *row = row_at(view, pose_index(view->graph, pose));
    const bool unwritten = entry.rest >> POSE_BITS != 0;
    if (!fp_unit_fits(view->graph->unit, pose) ||
        (unwritten ? pull_offers(view, pose, true) == UINT64_MAX
                   : row[entry.key >> 32] != (uint32_t)entry.key)) {
        return;
    }
    prefetch_beyond(view, pose_index(view->graph, pose));
    move_cursor moves = legal_moves(view->graph, pose, view->way, ALL_MOVES);
    for (neighbour next; next_neighbour(view, &moves, &next);) {
        const uint32_t better = columns_above(next.row, row, next.length) & view->columns;
        if (better != 0) {
            lower_row(view, next.row, better, row, next.length);
            enqueue(view, next.pose, key_of(better, row, next.length), false);
        }
    }
}

/* False if the stage has nothing left. */
FP_ALWAYS_INLINE bool take_step(const round_view *view) {
    repair *work = view->work;
    uint32_t packed = 0;
    if (work->stage == STAGE_LOWER) {
        const bool popped = heap_pop(&work->open, &packed);
        if (popped) {
            lower_pose(view, unpack_pose(packed), work->open.entries[1]);
        }
        return popped;
    }
    pose_list *list = work->stage == STAGE_RAISE ? &work->doubted : &work->cleared;
    const bool is_seed = work->next_seed < work->end_seed;
    if (!is_seed && work->next_listed == list->count) {
        work->next_listed = list->count = 0;
        return false;
    }
    const fp_pose pose = unpack_pose(is_seed ? work->seeds.poses[work->next_seed++]
                                             : list->poses[work->next_listed++]);
    const uint32_t index = pose_index(view->graph, pose);
    if (is_row(view->tables->row_of[index]) && work->stage == STAGE_RAISE) {
        raise_pose(view, pose, index);
    } else if (is_row(view->tables->row_of[index]) && fp_unit_fits(view->graph->unit, pose)) {
        pull_pose(view, pose, index, is_seed);
    }
    return true;
}

/* Begins a round for the way that has seen fewer seeds. False if none has any left to see. */
static bool begin_round(const prepared_tables *tables, repair *work) {
    work->way = tables->paired && work->seen[BACKWARD] < work->seen[FORWARD] ? BACKWARD : FORWARD;
    work->next_seed = work->seen[work->way];
    work->end_seed = work->seeds.count;
    work->stage =
        tables->columns > 0 && work->next_seed < work->end_seed ? STAGE_RAISE : STAGE_NONE;
    return work->stage != STAGE_NONE;
}

static round_view view_of_round(fp_preparation *preparation) {
    repair *work = preparation->repair;
    round_view view = {.preparation = preparation,
                       .graph = &preparation->graph,
                       .tables = &preparation->tables,
                       .work = work,
                       .way = work->way,
                       .back = work->way == FORWARD ? BACKWARD : FORWARD};
    const uint64_t longest = coarse(view.tables, view.tables->table.max_move);
    view.near_far = longest < FAR ? (uint32_t)(FAR - longest) : 0;
    for (size_t i = 0; i < FP_MAX_LANDMARKS; i++) {
        view.columns |=
            (uint32_t)(i < view.tables->columns && column_way(view.tables, i) == view.way) << i;
        view.far_row[i] = FAR;
    }
    return view;
}

bool fp_repair_columns(fp_preparation *preparation, uint64_t *steps) {
    prepared_tables *tables = &preparation->tables;
    repair *work = preparation->repair;
    while (work->stage != STAGE_NONE || begin_round(tables, work)) {
        const round_view view = view_of_round(preparation);
        while (*steps > 0 && !work->given_up && take_step(&view)) {
            --*steps;
        }
        if (*steps == 0 || work->given_up) {
            return false;
        }
        work->next_seed = work->seen[work->way];
        work->stage = work->stage == STAGE_LOWER ? STAGE_NONE : (column_stage)(work->stage + 1);
        if (work->stage == STAGE_NONE) {
            work->seen[work->way] = work->end_seed;
            tables->unsound_columns &= work->end_seed == work->seeds.count ? ~view.columns : ~0U;
        }
    }
    return true;
}
