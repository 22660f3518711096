/* Jumping across terrain: what the fastest search does with landmarks on a map of mixed costs. It
 * follows weighted jump point search (Carlson, Moghadam, Harabor, Stuckey and Ebrahimi, 2023).
 *
 * A* spends its time on estimates and the open list, and most poses need neither: their pattern
 * (prepare/patterns.h) says that the only step worth taking goes straight on. So a ray passes over
 * them, and only the pose where it has a choice is opened. An expansion also carries on in the
 * direction that it came from, and sends out the rays that branch off on the way.
 *
 * A ray writes the record of each pose that it passes. So it stops where a cheaper one has been,
 * and the path is read as A*'s is. Such a pose stays open, since a later ray may still improve it.
 */
#include "search/open_list.h"

/* In steps at the usual price: the longest ray and run, and the nearest goal that is worth them. */
enum { RAY_LENGTH = 128, RUN_LENGTH = 48, SHORTEST = 48 };

/* The least percentage by which the landmarks must raise the start's estimate. */
enum { DETOUR = 8 };

/* What the rays read, kept apart from the search so that it can stay in registers. */
typedef struct terrain_view {
    fp_search *search;
    records nodes;
    const uint16_t *of_pose;
    const pattern *patterns;
    size_t first_goal, goal_span; /* the indices between which any pose that arrives lies */
} terrain_view;

/* A pose, and the step that led to it or leaves it. */
typedef struct place {
    size_t at;
    uint32_t packed;
    move step;
    uint64_t g;
} place;

/* Follows a ray until it has a choice, arrives or passes the limit, and lists its end unless that
 * leads nowhere. Returns whether it did; `ray` is then that end, with no step if it arrives. */
FP_ALWAYS_INLINE bool cast_ray(terrain_view *view, bool wide, place *ray, uint64_t limit,
                               listed_successor *listed) {
    fp_search *search = view->search;
    place now = *ray;
    const size_t offset = (size_t)search->graph.index_steps[now.step];
    const uint32_t packed_offset = search->graph.packed_steps[now.step];
    bool lists = false;
    for (;;) {
        now.at += offset;
        now.packed += packed_offset;
        const pattern *here = &view->patterns[view->of_pose[now.at]];
        const uint32_t onward = here->onward[now.step];
        const uint64_t previous = record_g(&view->nodes, now.at, wide);
        now.g += here->prices[now.step / 4];
        if (now.g >= previous) {
            break;
        }
        record_open_unlisted(&view->nodes, now.at, now.g, now.step, wide);
        const bool arrived = FP_UNLIKELY(now.at - view->first_goal <= view->goal_span) &&
                             arrives(&search->goal, now.packed);
        if (onward != 1U << now.step || now.g > limit || arrived) {
            *listed = (listed_successor){now.packed, now.step, now.g, previous};
            FP_PREFETCH(&search->bound.row_of[now.at]);
            now.step = arrived ? MOVE_NONE : now.step;
            lists = (onward != 0) | arrived;
            break;
        }
    }
    terrain_state *state = &search->terrain;
    state->first_seen = now.at < state->first_seen ? now.at : state->first_seen;
    state->last_seen = now.at > state->last_seen ? now.at : state->last_seen;
    *ray = now;
    return lists;
}

/* Lists the ends of the rays from a pose and from the run that goes on from it, each with its g. */
FP_ALWAYS_INLINE size_t cast_rays(terrain_view *view, bool wide, const origin *from) {
    fp_search *search = view->search;
    listed_successor *listed = search->listed;
    const listed_successor *last = listed + TERRAIN_SUCCESSORS - STEP_COUNT;
    const uint64_t run_limit = from->g + search->terrain.run_price;
    place run = {from->at, from->packed, record_move(&view->nodes, from->at), from->g};
    for (;;) {
        const uint32_t steps =
            run.step == MOVE_NONE
                ? legal_moves(&search->graph, from->pose, FORWARD, ALL_STEPS).remaining
                : view->patterns[view->of_pose[run.at]].onward[run.step];
        const uint32_t onward = steps & 1U << run.step;
        const uint64_t limit = run.g + search->terrain.ray_price;
        for (uint32_t left = steps - onward; left != 0; left &= left - 1) {
            place ray = {run.at, run.packed, fp_trailing_zeros(left), run.g};
            listed += cast_ray(view, wide, &ray, limit, listed);
        }
        if (onward == 0 || !cast_ray(view, wide, &run, limit, listed)) {
            return (size_t)(listed - search->listed);
        }
        if (run.step == MOVE_NONE || run.g > run_limit || listed >= last) {
            return (size_t)(listed + 1 - search->listed);
        }
    }
}

/* The landmarks of all the ends are asked for before any is read. */
FP_ALWAYS_INLINE void open_ends(fp_search *search, const origin *from) {
    const fp_unit *unit = search->graph.unit;
    listed_successor *end = search->listed + search->listed_count;
    for (const listed_successor *next = search->listed; next < end; next++) {
        landmark_prefetch(&search->bound, plane_index(unit, unpack_pose(next->pose).cell));
    }
    for (listed_successor *next = search->listed; next < end; next++) {
        const landmark_reading reading =
            read_landmarks(&search->bound, plane_index(unit, unpack_pose(next->pose).cell));
        const uint64_t h = raised_estimate(&search->bound, search->mode.rescaled, reading, 0);
        heap_push(&search->sorted, next->price + h, (uint32_t)reading.beyond, next->pose);
        next->price -= from->g;
    }
}

FP_ALWAYS_INLINE bool expand(fp_search *search, bool wide, const origin *from) {
    const pattern_table *table = &search->query.preparation->tables.patterns;
    const cell_box goal = search->goal.bounds.box;
    const size_t first = plane_index(search->graph.unit, (fp_cell){goal.left, goal.top});
    const size_t last = plane_index(search->graph.unit, (fp_cell){goal.right, goal.bottom});
    terrain_view view = {search, search->nodes, table->of_pose, table->all, first, last - first};
    search->listed_count = cast_rays(&view, wide, from);
    if (!heap_reserve(&search->sorted, &search->allocator, search->listed_count)) {
        return false;
    }
    open_ends(search, from);
    return true;
}

static FP_NOINLINE bool expand_narrow(fp_search *search, const origin *from) {
    return expand(search, false, from);
}

static FP_NOINLINE bool expand_wide(fp_search *search, const origin *from) {
    return expand(search, true, from);
}

/* False when out of memory. */
static bool make_room_for_g(fp_search *search, uint64_t g) {
    const uint64_t most =
        g + search->terrain.run_price + search->terrain.ray_price + 2 * search->table.max_move;
    if (most >= NARROW_LIMIT && !search->mode.wide) {
        search->mode.wide =
            fp_records_add_plane(&search->nodes, &search->allocator, &search->nodes.high);
    }
    search->last_was_wide = search->mode.wide;
    return most < NARROW_LIMIT || search->mode.wide;
}

static void take_step(fp_search *search) {
    origin from;
    if (!take_next(search, (search_mode){.wide = search->mode.wide}, &from)) {
        search->status = FP_STATUS_NO_PATH;
        return;
    }
    search->expanded++;
    search->last_pose = from.packed;
    record_close(&search->nodes, from.at);
    if (arrives(&search->goal, from.packed)) {
        search->status = FP_STATUS_FOUND;
    } else if (!make_room_for_g(search, from.g) ||
               !(search->mode.wide ? expand_wide : expand_narrow)(search, &from)) {
        search->status = FP_STATUS_OUT_OF_MEMORY;
    }
}

void fp_rays_expand(fp_search *search, uint64_t steps) {
    const uint64_t before = search->expanded;
    for (; steps > 0 && search->status == FP_STATUS_SEARCHING; steps--) {
        take_step(search);
    }
    if (search->expanded > before) {
        fp_records_list_used(&search->nodes, search->terrain.first_seen, search->terrain.last_seen);
    }
}

/* The patterns are those of the map as it was last repaired, with nothing in the way. */
static bool can_jump(const fp_search *search) {
    const search_mode mode = search->mode;
    const fp_preparation *preparation = search->query.preparation;
    return mode.landmarks && mode.plain && !mode.jumps && !mode.edges && !mode.targeted &&
           !mode.nearest && !mode.limited && !search->rounds.active &&
           !search->query.survives_edits && search->graph.unit == preparation->unit &&
           preparation->tables.patterns.of_pose != NULL && !has_edits(preparation) &&
           preparation->tables.table.tick == search->table.tick;
}

void fp_rays_begin(fp_search *search) {
    if (!can_jump(search)) {
        return;
    }
    /* A* goes nearly straight to a goal that is near, or no dearer than on an empty map. */
    const fp_pose start = search->query.start;
    const uint64_t usual = search->query.preparation->tables.patterns.usual_price;
    const uint64_t plain = fp_estimate(&search->estimate, start);
    const uint64_t h = raised_estimate(
        &search->bound, true, read_landmarks(&search->bound, pose_index(&search->graph, start)), 0);
    if (h < SHORTEST * usual || h < plain + plain * DETOUR / 100) {
        return;
    }
    const uint64_t ray = RAY_LENGTH * usual < h / 4 ? RAY_LENGTH * usual : h / 4;
    search->terrain.ray_price = ray;
    search->terrain.run_price = ray * RUN_LENGTH / RAY_LENGTH;
    search->terrain.first_seen = search->terrain.last_seen = pose_index(&search->graph, start);
    search->mode.patterns = true;
    search->mode.ring = search->mode.pruned = false;
}
