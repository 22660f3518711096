/* Safe-interval path planning, with or without a penalty for collisions. */
#include "crowd/intervals.h"

#define FOREVER UINT32_MAX

enum { SLICE = 512, MAX_LABELS = 1 << 21, MAX_TIMELINE_WORDS = 1 << 22, MAX_ENDS_ASKED = 64 };
enum { NOISE_SIDE = 8 };
enum { LISTS_PER_WORD = 8, CACHED_LABELS = 4096 /* a larger search waits for memory */ };

/* A pose that the search has looked at. */
typedef struct visit {
    uint32_t index, left;
} visit;

/* A way to be at a pose from `tick`, in a stretch that lasts until `end`. Label 0 ends a list. */
typedef struct label {
    uint64_t price;
    uint64_t excess; /* the part of the price that waiting for as long would not have cost */
    uint32_t pose, visit, tick, end;
    uint32_t toll; /* the penalty for each tick here */
    uint32_t parent, next;
    uint16_t made;
    bool parks, beaten;
} label;

static const uint64_t *timeline_of(const interval_search *search, uint32_t seen) {
    return &search->timelines[(size_t)seen * search->words];
}

FP_ALWAYS_INLINE bool is_taken(const interval_search *search, const uint64_t *line, uint32_t tick) {
    return bit_at(line, tick / 64 < search->words ? tick : 64 * search->words - 1);
}

/* The last tick of the stretch that holds this one. */
FP_ALWAYS_INLINE uint32_t stretch_end(const interval_search *search, const uint64_t *line,
                                      uint32_t tick, bool taken) {
    uint64_t wanted = UINT64_MAX << tick % 64;
    for (uint32_t word = tick / 64; word < search->words; word++, wanted = UINT64_MAX) {
        const uint64_t changes = (taken ? ~line[word] : line[word]) & wanted;
        if (changes != 0) {
            return 64 * word + fp_trailing_zeros(changes) - 1;
        }
    }
    return FOREVER;
}

/* Returns 0 when out of memory. */
static uint32_t add_visit(interval_search *search, fp_pose pose, uint32_t index, uint32_t left) {
    group *all = search->table->all;
    const size_t count = search->visit_count + 1;
    const size_t lists = (size_t)LISTS_PER_WORD * search->words;
    if (!GROW(all, search->visits, search->visit_capacity, count) ||
        !GROW(all, search->lists, search->list_capacity, count * lists) ||
        !GROW(all, search->timelines, search->timeline_capacity, count * search->words)) {
        return 0;
    }
    const placed_cells under = cells_under(search->kind, pose);
    search->visits[count - 1] = (visit){index, left};
    memset(&search->lists[(count - 1) * lists], 0, lists * sizeof *search->lists);
    fp_timetable_busy(search->table, under, &search->timelines[(count - 1) * search->words]);
    all->work += 1 + under.count * search->words / 8;
    return search->visit_of[index] = (uint32_t)search->visit_count++;
}

static uint32_t penalty_for(const interval_search *search, uint32_t other, fp_cell cell) {
    const uint32_t *weights = search->request.weights;
    const uint32_t area = (uint32_t)(1 + cell.x / NOISE_SIDE + 4096 * (cell.y / NOISE_SIDE));
    const uint32_t factor = 1 + (area * search->request.noise * 0x9E3779B1U >> 24);
    const uint64_t penalty = search->penalty * (weights == NULL ? 1 : weights[other]) * factor;
    return penalty < UINT32_MAX ? (uint32_t)penalty : UINT32_MAX;
}

static uint32_t toll_at(const interval_search *search, fp_pose pose, uint32_t tick) {
    const placed_cells under = cells_under(search->kind, pose);
    return penalty_for(search, fp_timetable_occupant(search->table, under, tick), pose.cell);
}

/* The price left, or that of waiting until the goal is free, or else of taking it from another. */
FP_ALWAYS_INLINE uint64_t estimate_from(const interval_search *search, uint32_t left,
                                        uint32_t tick) {
    const uint64_t wait = tick < search->goal_free
                              ? (uint64_t)(search->goal_free - tick) * search->kind->wait_price
                              : 0;
    const uint64_t most = search->penalty > 0 ? left + search->penalty : UINT64_MAX;
    return wait < left ? left : wait < most ? wait : most;
}

/* Past the horizon it no longer matters which is earlier. */
FP_ALWAYS_INLINE bool beats(const label *first, const label *second, uint32_t horizon) {
    return first->price <= second->price &&
           ((first->tick >= horizon && second->tick >= horizon) ||
            (first->tick <= second->tick && first->excess <= second->excess));
}

FP_ALWAYS_INLINE uint32_t *list_for(const interval_search *search, const label *made) {
    const uint32_t lists = LISTS_PER_WORD * search->words;
    const uint32_t list = made->end / (64 / LISTS_PER_WORD);
    return &search->lists[(size_t)made->visit * lists + (list < lists ? list : lists - 1)];
}

/* Whether a label already does as well in the same stretch. */
FP_ALWAYS_INLINE bool is_beaten(const interval_search *search, const label *made) {
    for (uint32_t at = *list_for(search, made); at != 0; at = search->labels[at].next) {
        const label *other = &search->labels[at];
        if (other->end == made->end && beats(other, made, search->table->horizon)) {
            return true;
        }
    }
    return false;
}

/* Makes a label the first of its list, from which it drops those that it beats. */
FP_ALWAYS_INLINE void list_label(interval_search *search, uint32_t number) {
    label *made = &search->labels[number];
    made->next = *list_for(search, made);
    *list_for(search, made) = number;
    for (uint32_t *place = &made->next; *place != 0;) {
        label *other = &search->labels[*place];
        other->beaten = other->end == made->end && beats(made, other, search->table->horizon);
        if (other->beaten) {
            *place = other->next;
        } else {
            place = &other->next;
        }
    }
}

FP_ALWAYS_INLINE void add_label(interval_search *search, label made) {
    group *all = search->table->all;
    const visit *seen = &search->visits[made.visit];
    const uint64_t estimate = made.parks ? 0 : estimate_from(search, seen->left, made.tick);
    if (made.price + estimate > search->limit ||
        (search->penalty > 0 && !made.parks && is_beaten(search, &made))) {
        return;
    }
    if (!GROW(all, search->labels, search->label_capacity, search->label_count + 1) ||
        !allocated(all, heap_reserve(&search->open, all->allocator, 1))) {
        return;
    }
    const uint32_t number = (uint32_t)search->label_count++;
    search->labels[number] = made;
    if (!made.parks) {
        list_label(search, number);
    }
    heap_push(&search->open, made.price + estimate + estimate * search->request.greed / 16,
              (uint64_t)(seen->left >> 5) << 8 | random_below(all, 256), number);
    all->work += 2;
}

/* The label after waiting at another until the tick before `tick`, and then paying a price. */
FP_ALWAYS_INLINE label label_after(const interval_search *search, const label *from,
                                   uint32_t parent, uint32_t tick, uint32_t price) {
    const uint32_t wait = search->kind->wait_price;
    const uint64_t waits = tick - 1 - from->tick;
    return (label){.price = from->price + waits * ((uint64_t)wait + from->toll) + price,
                   .excess = from->excess + waits * from->toll + (price > wait ? price - wait : 0),
                   .tick = tick,
                   .parent = parent};
}

FP_ALWAYS_INLINE label penalised(label made, uint64_t penalty) {
    made.price += penalty;
    made.excess += penalty;
    return made;
}

/* Opens a label for a move, if it is allowed. Returns the last tick for which that will do. */
FP_ALWAYS_INLINE uint32_t try_arrival(interval_search *search, const label *from,
                                      const transition *next, label made) {
    const uint64_t *line = timeline_of(search, made.visit);
    const bool taken = is_taken(search, line, made.tick);
    made.end = stretch_end(search, line, made.tick, taken);
    if (taken && (search->penalty == 0 ||
                  made.price + search->visits[made.visit].left + search->penalty > search->limit)) {
        return made.end;
    }
    const label least = penalised(made, taken ? search->penalty : 0);
    if (is_beaten(search, &least)) {
        return made.end;
    }
    made.pose = pack_pose(next->to);
    made.made = (uint16_t)next->made;
    made.toll = taken ? toll_at(search, next->to, made.tick) : 0;
    search->table->all->work += taken ? 3 : 0;
    const bool may_meet = !search->kind->only_swaps || made.tick > from->end || is_turn(next->made);
    const uint32_t other = taken || !may_meet
                               ? NOBODY
                               : met_on_the_way(search->table, search->kind, next->from, next->made,
                                                next->to, made.tick - 1);
    if (other == NOBODY || search->penalty > 0) {
        add_label(search,
                  penalised(made, other == NOBODY ? made.toll
                                                  : penalty_for(search, other, next->to.cell)));
    }
    return other == NOBODY ? made.end : made.tick;
}

/* Opens the earliest arrival by a move in each stretch of the pose that it leads to. */
FP_ALWAYS_INLINE void follow_move(interval_search *search, const label *from, uint32_t parent,
                                  const transition *next) {
    const uint32_t price = price_of(search->kind, next);
    uint32_t seen = search->visit_of[next->to_index];
    const uint32_t left =
        seen != 0 ? search->visits[seen].left : price_left(search->to_goal, next->to_index);
    if (left == UNREACHED || from->price + price + left > search->limit ||
        (seen == 0 && (seen = add_visit(search, next->to, next->to_index, left)) == 0)) {
        return;
    }
    const uint32_t horizon = search->table->horizon;
    const uint32_t last = from->end < horizon    ? from->end
                          : from->tick > horizon ? from->tick
                                                 : horizon;
    for (uint32_t leaving = from->tick; leaving <= last; search->table->all->work++) {
        label made = label_after(search, from, parent, leaving + 1, price);
        made.visit = seen;
        if (made.price + left > search->limit) {
            return;
        }
        leaving = try_arrival(search, from, next, made);
    }
}

/* With a penalty, a unit may stay while others come, for a while or for good. */
static void stay(interval_search *search, const label *from, uint32_t parent) {
    const uint64_t *line = timeline_of(search, from->visit);
    const fp_pose pose = unpack_pose(from->pose);
    if (from->end != FOREVER) {
        label made = label_after(search, from, parent, from->end + 1, search->kind->wait_price);
        made.pose = from->pose;
        made.visit = from->visit;
        made.made = MOVE_NONE;
        made.end = stretch_end(search, line, made.tick, from->toll == 0);
        made.toll = from->toll == 0 ? toll_at(search, pose, made.tick) : 0;
        add_label(search, penalised(made, made.toll));
    }
    if (search->visits[from->visit].left == 0) {
        label made = penalised(*from, from->toll);
        made.parks = true;
        for (uint32_t end = from->end; end != FOREVER && made.price <= search->limit;) {
            const bool taken = is_taken(search, line, end + 1);
            made.price += taken ? toll_at(search, pose, end + 1) : 0;
            end = stretch_end(search, line, end + 1, taken);
        }
        add_label(search, made);
    }
}

/* Reverses the chain of parents, and follows it. */
static void write_path(interval_search *search, uint32_t last) {
    uint32_t first = 0;
    while (last != 0) {
        const uint32_t parent = search->labels[last].parent;
        search->labels[last].parent = first;
        first = last;
        last = parent;
    }
    const uint32_t unit = search->request.unit;
    timed_path *path = &search->table->paths[unit];
    fp_path_restart(search->table->all, unit, path);
    for (; first != 0; first = search->labels[first].parent) {
        const label *at = &search->labels[first];
        if (at->made != MOVE_NONE) {
            fp_path_extend(search->table->all, unit, path, at->tick, at->made);
        }
    }
}

path_outcome fp_intervals_advance(interval_search *search) {
    group *all = search->table->all;
    for (size_t i = 0; i < SLICE; i++) {
        all->work += search->label_count < CACHED_LABELS ? 3 : 10;
        uint32_t number;
        if (all->out_of_memory || search->label_count > MAX_LABELS ||
            search->visit_count * search->words > MAX_TIMELINE_WORDS ||
            !heap_pop(&search->open, &number)) {
            return PATH_NONE;
        }
        const label from = search->labels[number];
        if (from.beaten) {
            continue;
        }
        if (from.parks ||
            (from.end == FOREVER && from.toll == 0 && search->visits[from.visit].left == 0)) {
            write_path(search, number);
            return all->out_of_memory ? PATH_NONE : PATH_FOUND;
        }
        move_cursor moves =
            legal_moves(&search->kind->graph, unpack_pose(from.pose), FORWARD, ALL_MOVES);
        for (transition next; next_move(&moves, &next);) {
            follow_move(search, &from, number, &next);
        }
        if (search->penalty > 0) {
            stay(search, &from, number);
        }
    }
    return PATH_PENDING;
}

/* Visit 0 is no pose's, so its timeline is free to use. */
static uint32_t when_goal_is_free(interval_search *search) {
    const field *to_goal = search->to_goal;
    uint32_t soonest = to_goal->end_count <= MAX_ENDS_ASKED ? FOREVER : 0;
    for (size_t i = 0; i < to_goal->end_count && soonest > 0; i++) {
        uint64_t *line = search->timelines;
        fp_timetable_busy(search->table, cells_under(search->kind, unpack_pose(to_goal->ends[i])),
                          line);
        uint32_t words = search->words;
        while (words > 0 && line[words - 1] == 0) {
            words--;
        }
        const uint32_t tick = words == 0 ? 0 : 64 * words - fp_leading_zeros(line[words - 1]);
        soonest = tick < soonest && tick < 64 * search->words ? tick : soonest;
        search->table->all->work += 2;
    }
    return soonest;
}

static uint64_t price_limit(const mover *kind, double cost) {
    const double price = cost < 0x1p52 / kind->scale ? cost * kind->scale + 1e-3 : 0x1p52;
    /* A move that is free has a price, so the limit leaves room for some. */
    return (price > 0 ? (uint64_t)price : 0) + (kind->never_above ? 0 : 64);
}

void fp_intervals_begin(interval_search *search, path_request request) {
    group *all = search->table->all;
    const member *own = &all->members[request.unit];
    const mover *kind = own->kind;
    for (; search->visit_count > 1; search->visit_count--) {
        search->visit_of[search->visits[search->visit_count - 1].index] = 0;
    }
    if (kind->graph.pose_count > search->pose_capacity) {
        fp_deallocate(all->allocator, search->visit_of);
        search->pose_capacity = kind->graph.pose_count;
        search->visit_of = group_array(all, search->pose_capacity, sizeof *search->visit_of);
    }
    search->request = request;
    search->kind = kind;
    search->to_goal = own->to_goal;
    search->limit = price_limit(kind, request.max_cost);
    search->penalty = (uint64_t)request.penalty * kind->wait_price;
    search->words = timeline_words(search->table);
    search->visit_count = search->label_count = 1;
    search->open.count = 0;
    search->open.top_taken = false;
    all->work += 10;

    const uint32_t index = pose_index(&kind->graph, own->start);
    if (all->out_of_memory ||
        add_visit(search, own->start, index, price_left(own->to_goal, index)) == 0) {
        return;
    }
    search->goal_free = when_goal_is_free(search);
    const bool taken = is_taken(search, timeline_of(search, 1), request.delay);
    if (search->penalty > 0 || (!taken && search->goal_free != FOREVER)) {
        add_label(search,
                  (label){.pose = pack_pose(own->start),
                          .visit = 1,
                          .tick = request.delay,
                          .end = stretch_end(search, timeline_of(search, 1), request.delay, taken),
                          .toll = taken ? toll_at(search, own->start, request.delay) : 0,
                          .made = MOVE_NONE});
    }
}

void fp_intervals_free(interval_search *search) {
    const fp_allocator *allocator = search->table->all->allocator;
    fp_deallocate(allocator, search->visit_of);
    fp_deallocate(allocator, search->visits);
    fp_deallocate(allocator, search->timelines);
    fp_deallocate(allocator, search->lists);
    fp_deallocate(allocator, search->labels);
    fp_heap_free(&search->open, allocator);
}
