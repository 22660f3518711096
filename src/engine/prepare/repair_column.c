/* Repairing a column of distances, with work in proportion to the poses whose distance changes
 * (after Ramalingam and Reps).
 *
 * A pose's distance is supported if a move leads to it from a nearer pose for no more than the
 * difference. First, each seed without support is cleared, and that puts in doubt the poses that it
 * supported. Then each seed and each cleared pose takes the best offer of its neighbours. Last,
 * Dijkstra's search spreads whatever was lowered. In a column of distances to a landmark, every
 * move is followed backward. */
#include "prepare/repair.h"

/* One column, as the stages see it. */
typedef struct column_view {
    fp_preparation *preparation;
    const pose_graph *graph;
    prepared_tables *tables;
    repair *work;
    direction way; /* away from the landmark */
} column_view;

FP_ALWAYS_INLINE uint32_t *distance_at(const column_view *view, uint32_t index) {
    const prepared_tables *tables = view->tables;
    return &tables->distances[(size_t)tables->row_of[index] * tables->columns + view->work->column];
}

FP_ALWAYS_INLINE uint64_t length_of(const column_view *view, const transition *next) {
    return coarse(view->tables, move_price(&view->tables->table, view->graph, next));
}

/* From the first change on, queries leave the column out, and those that were using it end. */
FP_ALWAYS_INLINE void set_distance(const column_view *view, uint32_t *distance, uint32_t value) {
    prepared_tables *tables = view->tables;
    if (FP_UNLIKELY(is_sound(tables, view->work->column))) {
        tables->unsound_columns |= 1U << view->work->column;
        view->preparation->revision++;
    }
    tables->lost_distances += (value == FAR) - (*distance == FAR);
    *distance = value;
}

static bool is_landmark(const column_view *view, uint32_t index) {
    const prepared_tables *tables = view->tables;
    const uint32_t region = region_number(tables, tables->row_of[index]);
    return tables->regions[region - 1].landmarks[view->work->column] == index;
}

/* The least distance that a move from a pose nearer than `below` gives this one, which fits. It
 * stops at the first that is no more than `enough`. */
FP_ALWAYS_INLINE uint64_t best_offer(const column_view *view, fp_pose pose, uint32_t below,
                                     uint32_t enough) {
    const direction back = view->way == FORWARD ? BACKWARD : FORWARD;
    uint64_t best = UINT64_MAX;
    move_cursor moves = legal_moves(view->graph, pose, back, ALL_MOVES);
    for (transition next; best > enough && next_move(&moves, &next);) {
        const uint32_t there =
            *distance_at(view, back == FORWARD ? next.to_index : next.from_index);
        const uint64_t offer = there < below ? there + length_of(view, &next) : UINT64_MAX;
        best = offer < best ? offer : best;
    }
    return best;
}

/* Poses that moves of no cost join could support each other, so support must come from nearer. */
FP_ALWAYS_INLINE void raise_pose(const column_view *view, fp_pose pose, uint32_t index) {
    uint32_t *distance = distance_at(view, index);
    const uint32_t old = *distance;
    if (old == FAR) {
        return;
    }
    if (!fp_unit_fits(view->graph->unit, pose)) {
        set_distance(view, distance, FAR);
        return;
    }
    if (old == 0 ? is_landmark(view, index) : best_offer(view, pose, old, old) <= old) {
        return;
    }
    set_distance(view, distance, FAR);
    add_pose(view->preparation, &view->work->cleared, pack_pose(pose));
    move_cursor moves = legal_moves(view->graph, pose, view->way, ALL_MOVES);
    for (transition next; next_move(&moves, &next);) {
        const bool forward = view->way == FORWARD;
        const uint32_t there = *distance_at(view, forward ? next.to_index : next.from_index);
        if (there < FAR && there >= old && there - old >= length_of(view, &next)) {
            add_pose(view->preparation, &view->work->doubted,
                     pack_pose(forward ? next.to : next.from));
        }
    }
}

/* Returns whether the pose has been queued. */
FP_ALWAYS_INLINE bool offer_to(const column_view *view, fp_pose pose, uint32_t known,
                               uint64_t offer) {
    heap *open = &view->work->open;
    view->tables->saturated |= offer >= FAR && offer != UINT64_MAX && known == FAR;
    if (offer >= known) {
        return false;
    }
    if (!heap_reserve(open, unit_allocator(view->graph->unit), 1)) {
        view->work->given_up = true;
        return false;
    }
    heap_push(open, offer, 0, pack_pose(pose));
    return true;
}

/* The offer is written only when its turn comes, so that it does not spread out of order. */
FP_ALWAYS_INLINE void pull_pose(const column_view *view, fp_pose pose, uint32_t index) {
    if (fp_unit_fits(view->graph->unit, pose)) {
        offer_to(view, pose, *distance_at(view, index),
                 is_landmark(view, index) ? 0 : best_offer(view, pose, FAR, 0));
    }
}

FP_ALWAYS_INLINE void lower_pose(const column_view *view, fp_pose pose, uint32_t offered) {
    uint32_t *distance = distance_at(view, pose_index(view->graph, pose));
    if (offered > *distance || !fp_unit_fits(view->graph->unit, pose)) {
        return;
    }
    set_distance(view, distance, offered);
    move_cursor moves = legal_moves(view->graph, pose, view->way, ALL_MOVES);
    for (transition next; next_move(&moves, &next);) {
        const bool forward = view->way == FORWARD;
        uint32_t *there = distance_at(view, forward ? next.to_index : next.from_index);
        if (*there > offered) {
            const uint64_t offer = offered + length_of(view, &next);
            if (offer_to(view, forward ? next.to : next.from, *there, offer)) {
                set_distance(view, there, (uint32_t)offer);
            }
        }
    }
}

/* Takes a pose from the list, or else the next seed. False if there is neither. */
FP_ALWAYS_INLINE bool take_pose(repair *work, pose_list *list, fp_pose *pose) {
    if (list->count == 0 && work->next_seed == work->end_seed) {
        return false;
    }
    *pose = unpack_pose(list->count > 0 ? list->poses[--list->count]
                                        : work->seeds.poses[work->next_seed++]);
    return true;
}

/* False if the stage has nothing left. */
FP_ALWAYS_INLINE bool take_step(const column_view *view) {
    repair *work = view->work;
    if (work->stage == STAGE_LOWER) {
        uint32_t packed = 0;
        if (!heap_pop(&work->open, &packed)) {
            return false;
        }
        lower_pose(view, unpack_pose(packed), (uint32_t)work->open.entries[1].key);
        return true;
    }
    fp_pose pose;
    if (!take_pose(work, work->stage == STAGE_RAISE ? &work->doubted : &work->cleared, &pose)) {
        return false;
    }
    const uint32_t index = pose_index(view->graph, pose);
    if (!is_row(view->tables->row_of[index])) {
        return true;
    }
    if (work->stage == STAGE_RAISE) {
        raise_pose(view, pose, index);
    } else {
        pull_pose(view, pose, index);
    }
    return true;
}

/* Begins on the first column that has seeds to see. False if there is none. */
static bool choose_column(const prepared_tables *tables, repair *work) {
    for (work->column = 0; work->column < tables->columns; work->column++) {
        if (work->seen[work->column] < work->seeds.count) {
            work->stage = STAGE_RAISE;
            work->next_seed = work->seen[work->column];
            work->end_seed = work->seeds.count;
            return true;
        }
    }
    return false;
}

bool fp_repair_columns(fp_preparation *preparation, uint64_t *steps) {
    prepared_tables *tables = &preparation->tables;
    repair *work = preparation->repair;
    while (work->stage != STAGE_NONE || choose_column(tables, work)) {
        const column_view view = {preparation, &preparation->graph, tables, work,
                                  column_way(tables, work->column)};
        while (*steps > 0 && !work->given_up && take_step(&view)) {
            --*steps;
        }
        if (*steps == 0 || work->given_up) {
            return false;
        }
        work->next_seed = work->seen[work->column];
        work->stage = work->stage == STAGE_LOWER ? STAGE_NONE : (column_stage)(work->stage + 1);
        if (work->stage == STAGE_NONE) {
            work->seen[work->column] = work->end_seed;
            tables->unsound_columns &=
                ~((uint32_t)(work->end_seed == work->seeds.count) << work->column);
        }
    }
    return true;
}
