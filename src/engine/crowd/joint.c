/* A state is a pose for each unit. Expanding one goes through every combination of the units'
 * options, a unit at a time, and abandons a combination at its first collision.
 *
 * Waits are free only after a unit's last move. So a unit that has arrived has one more option: to
 * park, after which it never moves again.
 *
 * Before the search, the same enumeration with the poses that arrive as the options tells whether
 * there is room for the units at their goals. */
#include "crowd/joint.h"

#define PARKED (UINT32_C(1) << 31)

enum { MAX_POSES = 1 << 23, GREED = 3 };

typedef struct option {
    action act;
    uint32_t pose; /* packed, perhaps with PARKED */
    double cost, left;
} option;

/* One unit's place in the enumeration. The sums include the option that it is trying. */
typedef struct level {
    const member *own;
    uint32_t unit;
    option *options;
    size_t count, capacity, next;
    double cost, left;
    double least_later; /* that the units after it can add to both */
} level;

typedef struct state {
    double cost;
    uint32_t parent, next_in_bucket; /* state 0 is none */
    bool expanded;
} state;

struct joint_search {
    group *all;
    bool cheapest, packing;
    level levels[MAX_JOINT];
    size_t count;
    size_t depth;     /* how many levels have an option under trial, or are looking for one */
    uint32_t current; /* the state being expanded */
    double current_cost;
    uint32_t nearest; /* the one with the least left */
    double least_left;

    state *states;
    tick_move *moves; /* `count` for each state */
    size_t state_count, state_capacity, move_capacity;
    uint32_t *buckets;
    size_t bucket_count, rehashed;
    heap open;
};

static const tick_move *moves_of(const joint_search *search, size_t number) {
    return &search->moves[number * search->count];
}

static fp_pose pose_of(tick_move made) {
    return unpack_pose(made.pose & ~PARKED);
}

/* Adds an option, unless the unit could never arrive after it. */
static void add_option(joint_search *search, level *at, action act, uint32_t parked, double cost) {
    const mover *kind = at->own->kind;
    const uint32_t left = price_at(at->own, act.to);
    if (left != UNREACHED && GROW(search->all, at->options, at->capacity, at->count + 1)) {
        const bool trusted = kind->never_above || !search->cheapest;
        at->options[at->count++] =
            (option){act, pack_pose(act.to) | parked, cost, trusted ? left / kind->scale : 0};
    }
}

static void list_options(joint_search *search, level *at, tick_move from) {
    const mover *kind = at->own->kind;
    const fp_pose pose = pose_of(from);
    const action wait = {kind->unit, pose, pose, MOVE_NONE};
    at->count = 0;
    if (search->cheapest && price_at(at->own, pose) == 0) {
        add_option(search, at, wait, PARKED, 0);
    }
    if (from.pose & PARKED) {
        return;
    }
    add_option(search, at, wait, 0, wait_cost(kind));
    move_cursor moves = legal_moves(&kind->graph, pose, FORWARD, ALL_MOVES);
    for (transition next; next_move(&moves, &next);) {
        add_option(search, at, (action){kind->unit, pose, next.to, next.made}, 0,
                   move_cost(&kind->graph, &next));
    }
    search->all->work += 2 * at->count;
}

static uint32_t *bucket_of(const joint_search *search, size_t number) {
    uint64_t hash = 0;
    for (size_t i = 0; i < search->count; i++) {
        hash = (hash + moves_of(search, number)[i].pose) * 0x9E3779B97F4A7C15U;
    }
    return &search->buckets[(hash >> 32) * search->bucket_count >> 32];
}

static void file_state(joint_search *search, size_t number) {
    uint32_t *bucket = bucket_of(search, number);
    search->states[number].next_in_bucket = *bucket;
    *bucket = (uint32_t)number;
    search->all->work += 2;
}

static bool same_poses(const joint_search *search, size_t first, size_t second) {
    size_t i = 0;
    while (i < search->count &&
           moves_of(search, first)[i].pose == moves_of(search, second)[i].pose) {
        i++;
    }
    return i == search->count;
}

/* Opens the state that the options under trial lead to, if it is new or now cheaper. */
static void reach_state(joint_search *search, double cost, double left) {
    group *all = search->all;
    const size_t fresh = search->state_count;
    if (!GROW(all, search->states, search->state_capacity, fresh + 1) ||
        !GROW(all, search->moves, search->move_capacity, (fresh + 1) * search->count) ||
        !allocated(all, heap_reserve(&search->open, all->allocator, 1))) {
        return;
    }
    tick_move *moves = &search->moves[fresh * search->count];
    for (size_t i = 0; i < search->count; i++) {
        const option *tried = &search->levels[i].options[search->levels[i].next - 1];
        moves[i] = (tick_move){.pose = tried->pose, .made = (uint16_t)tried->act.made};
    }
    all->work += 3;
    uint32_t number = *bucket_of(search, fresh);
    while (number != 0 && !same_poses(search, number, fresh)) {
        number = search->states[number].next_in_bucket;
    }
    if (number == 0) {
        number = (uint32_t)search->state_count++;
        search->rehashed++;
        file_state(search, number);
    } else if (search->cheapest && is_cheaper(cost, search->states[number].cost)) {
        memcpy(&search->moves[number * search->count], moves, search->count * sizeof *moves);
    } else {
        return;
    }
    search->states[number] =
        (state){cost, search->current, search->states[number].next_in_bucket, false};
    if (left < search->least_left) {
        search->least_left = left;
        search->nearest = number;
    }
    /* The bits of a positive double sort as it does. */
    const double priority = cost + (search->cheapest ? 1 : GREED) * left;
    uint64_t key;
    memcpy(&key, &priority, sizeof key);
    heap_push(&search->open, key, UINT32_MAX - number, number);
    all->work += 4;
}

/* Tries the deepest level's next option. True if that completes a combination. */
static bool try_option(joint_search *search) {
    level *at = &search->levels[search->depth - 1];
    search->all->work++;
    if (at->next == at->count) {
        search->depth--;
        return false;
    }
    const option *tried = &at->options[at->next++];
    const bool first = at == search->levels;
    at->cost = tried->cost + (first ? search->current_cost : at[-1].cost);
    at->left = tried->left + (first ? 0 : at[-1].left);
    if (search->cheapest && !is_cheaper(at->cost + at->left + at->least_later, search->all->cost)) {
        return false;
    }
    for (const level *other = search->levels; other < at; other++) {
        fp_cell place;
        search->all->work += 2;
        if (fp_actions_collide(&tried->act, &other->options[other->next - 1].act, &place)) {
            return false;
        }
    }
    if (search->depth == search->count) {
        return true;
    }
    search->levels[search->depth++].next = 0;
    return false;
}

/* Makes the start the only combination, or with `packing` each way to have arrived. */
static void begin_stage(joint_search *search, bool packing) {
    search->packing = packing;
    for (size_t i = 0; i < search->count; i++) {
        level *at = &search->levels[i];
        const field *to_goal = at->own->to_goal;
        at->count = at->next = 0;
        for (size_t end = 0; end < (packing ? to_goal->end_count : 1); end++) {
            const fp_pose pose = packing ? unpack_pose(to_goal->ends[end]) : at->own->start;
            add_option(search, at, (action){at->own->kind->unit, pose, pose, MOVE_NONE}, 0, 0);
        }
        search->all->work += at->count;
    }
    search->depth = 1;
}

static void adopt_plan(joint_search *search) {
    group *all = search->all;
    timed_path *paths = group_array(all, all->count, sizeof *paths);
    uint32_t first = 0;
    for (uint32_t last = search->current; last != 0;) {
        const uint32_t parent = search->states[last].parent;
        search->states[last].parent = first;
        first = last;
        last = parent;
    }
    for (size_t i = 0; i < search->count && paths != NULL; i++) {
        const uint32_t unit = search->levels[i].unit;
        fp_path_restart(all, unit, &paths[unit]);
        size_t tick = 0;
        for (uint32_t at = first; at != 0; at = search->states[at].parent, tick++) {
            if (moves_of(search, at)[i].made != MOVE_NONE) {
                fp_path_extend(all, unit, &paths[unit], tick, moves_of(search, at)[i].made);
            }
        }
    }
    fp_group_adopt(all, paths);
    fp_paths_free(all, paths);
}

static joint_outcome exhausted(joint_search *search) {
    if (!search->cheapest) {
        fp_group_set_cause(search->all, search->packing ? FP_PLAN_GOALS_OVERLAP : FP_PLAN_DEADLOCK);
        for (size_t i = 0; i < search->count; i++) {
            const level *at = &search->levels[i];
            blame(search->all, at->unit,
                  search->packing ? at->options[0].act.to.cell
                                  : pose_of(moves_of(search, search->nearest)[i]).cell);
        }
    }
    return search->packing ? JOINT_NO_ROOM : JOINT_EXHAUSTED;
}

static joint_outcome expand_next(joint_search *search) {
    if (search->packing || !heap_pop(&search->open, &search->current)) {
        return exhausted(search);
    }
    search->all->work += 8;
    if (search->states[search->current].expanded) {
        return JOINT_PENDING;
    }
    search->states[search->current].expanded = true;
    search->current_cost = search->states[search->current].cost;
    bool arrived = true;
    double least_later = 0;
    for (size_t i = search->count; i-- > 0;) {
        level *at = &search->levels[i];
        const tick_move from = moves_of(search, search->current)[i];
        arrived &= price_at(at->own, pose_of(from)) == 0;
        list_options(search, at, from);
        at->least_later = least_later;
        double least = search->all->cost;
        for (const option *each = at->options; each < at->options + at->count; each++) {
            least = each->cost + each->left < least ? each->cost + each->left : least;
        }
        least_later += least;
    }
    search->levels[0].next = 0;
    search->depth = 1;
    if (!arrived) {
        return JOINT_PENDING;
    }
    if (search->count == search->all->count &&
        (!search->cheapest || is_cheaper(search->current_cost, search->all->cost))) {
        adopt_plan(search);
    }
    return JOINT_SOLVED;
}

joint_outcome fp_joint_advance(joint_search *search) {
    group *all = search->all;
    joint_outcome outcome = JOINT_PENDING;
    for (const uint64_t end = all->work + SLICE_WORK;
         outcome == JOINT_PENDING && all->work < end;) {
        if (all->out_of_memory || search->state_count * search->count > MAX_POSES) {
            outcome = JOINT_TOO_LARGE;
        } else if (search->state_count > search->bucket_count) {
            fp_deallocate(all->allocator, search->buckets);
            search->bucket_count = 4 * search->state_count + 256;
            search->buckets = group_array(all, search->bucket_count, sizeof *search->buckets);
            search->rehashed = 1;
        } else if (search->rehashed < search->state_count) {
            file_state(search, search->rehashed++);
        } else if (search->depth == 0) {
            outcome = expand_next(search);
        } else if (try_option(search)) {
            const level *last = &search->levels[search->count - 1];
            if (search->packing) {
                begin_stage(search, false);
            } else {
                reach_state(search, last->cost, last->left);
            }
        }
    }
    return outcome;
}

joint_search *fp_joint_create(group *all, const uint32_t *units, size_t count) {
    joint_search *search = group_array(all, 1, sizeof *search);
    if (search == NULL) {
        return NULL;
    }
    search->all = all;
    search->count = count;
    search->cheapest = all->improvements > 0;
    search->state_count = 1;
    search->least_left = DBL_MAX;
    bool packs = !search->cheapest;
    for (size_t i = 0; i < count; i++) {
        search->levels[i] = (level){.own = &all->members[units[i]], .unit = units[i]};
        packs &= all->members[units[i]].to_goal->end_count <= MAX_ENDS;
    }
    begin_stage(search, packs);
    return search;
}

void fp_joint_destroy(joint_search *search) {
    if (search == NULL) {
        return;
    }
    const fp_allocator *allocator = search->all->allocator;
    for (size_t i = 0; i < search->count; i++) {
        fp_deallocate(allocator, search->levels[i].options);
    }
    fp_deallocate(allocator, search->states);
    fp_deallocate(allocator, search->moves);
    fp_deallocate(allocator, search->buckets);
    fp_heap_free(&search->open, allocator);
    fp_deallocate(allocator, search);
}
