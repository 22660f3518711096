/* The loop over labels: take the best open one, close it, and offer a label to each pose one move
 * away. See rounds.h. */
#include "search/open_list.h"

/* The estimate has so many ticks to the cheapest step that it ties with sums of real costs. No
 * distance on a map is worth more than `dearest_estimate`. */
static const double estimate_ticks = 0x1p36;
static const double dearest_estimate = 0x1p50;

/* The share of a sum by which adding doubles may leave it off. So 0.1 three times fits 0.3. */
static const double sum_error = 1e-11;

/* The points of a unit that has none. */
static const double endless = 1e200;

/* Of a query that counts_in_ticks. */
enum { MOST_STEPS_A_ROUND = 256 };

/* A step is 1 << KEY_BITS in a key, and the ring spans 64 steps. */
enum { KEY_BITS = 24, BUCKET_SHIFT = KEY_BITS - 9, BUCKET_COUNT = 1 << 15 };

/* The dearest step on the cheapest terrain, which is the most by which any move lowers the estimate
 * for a unit that overspends. */
static double longest_step(const fp_unit *unit, const prices *table) {
    const fp_rules *rules = &unit->def.rules;
    const bool diagonals = unit->map->grid == FP_GRID_SQUARE && has_diagonal_steps(&unit->def);
    return table->cheapest_step * (diagonals ? rules->diagonal / rules->straight : 1);
}

double fp_rounds_cost_bound(const fp_unit *unit, const fp_query *query) {
    const double points = unit->def.points;
    const double limit = query->max_cost > 0 ? query->max_cost : HUGE_VAL;
    const double rounds = query->max_rounds > 0 ? query->max_rounds : HUGE_VAL;
    double bound = points == 0 ? limit : fmin(limit, rounds * points);
    if (points > 0 && unit->def.overspend) {
        prices table;
        fp_prices_set(&table, unit, false);
        bound += ceil(bound / points) * longest_step(unit, &table);
    }
    return bound < HUGE_VAL ? bound : 0;
}

/* For a unit that overspends: the most that it can have spent with points left, and then one step.
 * Where every cost is a whole number of coarse ticks, the first is a tick short of the points. */
static double reach_of_a_round(const fp_search *search) {
    const prices *table = &search->table;
    const fp_query *query = &search->query;
    const double points = search->rounds.points;
    const bool in_ticks = table->straight <= 64 && table->max_move < 1 << 24 && !table->by_cell &&
                          query->extra_count == 0 && query->extra_plane == NULL &&
                          query->move_rule == NULL && fmod(query->spent, table->tick) == 0;
    const double spent =
        in_ticks ? (ceil(points * (1 - sum_error) / table->tick) - 1) * table->tick : points;
    return fmax(spent + longest_step(search->graph.unit, table), points);
}

/* Only the estimate reads the search's prices, so they are replaced by the few that it needs. */
static void price_the_estimate(fp_search *search, bool overspends) {
    const fp_unit *unit = search->graph.unit;
    const fp_rules *rules = &unit->def.rules;
    prices *table = &search->table;
    const double tick = table->cheapest_step / estimate_ticks;
    const double most = overspends ? longest_step(unit, table) / tick : dearest_estimate;
    const bool square = unit->map->grid == FP_GRID_SQUARE;
    table->tick = tick;
    table->straight = (uint64_t)estimate_ticks;
    table->diagonal =
        (uint64_t)(estimate_ticks * (square ? rules->diagonal / rules->straight : 1) + 0.5);
    table->turn = unit->def.turns ? (uint64_t)fmin(unit->def.turn_cost / tick, most) : 0;
    table->max_move = (uint64_t)most;
}

/* Sets the ticks of a round, if the query can run in the main loop. */
static bool counts_in_ticks(fp_search *search) {
    round_search *rounds = &search->rounds;
    const fp_query *query = &search->query;
    prices *table = &search->table;
    const double ticks = round(rounds->points / table->tick);
    if (search->graph.grid != FP_GRID_SQUARE || search->graph.other_moves != 0 || table->mixed ||
        table->special || rounds->marks.any || rounds->limited || query->flood ||
        query->spent != 0 || query->move_rule != NULL || query->preparation != NULL ||
        query->algorithm != FP_ALGORITHM_ASTAR || query->heuristic != FP_HEURISTIC_EXACT ||
        query->weight != 1 || table->straight > INT16_MAX || ticks < (double)table->diagonal ||
        ticks > MOST_STEPS_A_ROUND * (double)table->straight ||
        fabs(ticks * table->tick - rounds->points) > rounds->points * sum_error) {
        return false;
    }
    /* After each number of diagonals, as many straight steps must fit in ticks as in costs. */
    const double fitting = ticks - rounds->overspends;
    const bool eight = has_eight_moves(search->graph.unit);
    const uint64_t most = eight ? (uint64_t)ticks / table->diagonal + 1 : 0;
    for (uint64_t diagonals = 0; diagonals <= most; diagonals++) {
        const double left = rounds->fitting - (double)diagonals * rounds->lengths[1];
        const double ticks_left = fitting - (double)(diagonals * table->diagonal);
        if (floor(left / rounds->lengths[0]) != floor(ticks_left / (double)table->straight)) {
            return false;
        }
    }
    rounds->fitting_ticks = (uint32_t)fitting;
    const uint64_t longest = eight ? table->diagonal : table->straight;
    rounds->reach_ticks = rounds->fitting_ticks + (rounds->overspends ? (uint32_t)longest : 0);
    rounds->reach = rounds->overspends ? rounds->reach_ticks * table->tick : rounds->points;
    /* What a step wastes is less than another step. */
    table->max_move = table->max_short_move *= 2;
    return true;
}

bool fp_rounds_set_up(fp_search *search, cell_box window) {
    round_search *rounds = &search->rounds;
    const fp_unit *unit = search->graph.unit;
    const fp_query *query = &search->query;
    const double points = unit->def.points;
    const bool overspends = points > 0 && unit->def.overspend;
    rounds->count = 0;
    rounds->has_points = points > 0;
    rounds->overspends = overspends;
    rounds->points = points > 0 ? points : endless;
    const fp_rules *rules = &unit->def.rules;
    const double terrain = search->table.mixed ? 1 : search->table.cheapest_step / rules->straight;
    rounds->lengths[0] = rules->straight * terrain;
    rounds->lengths[1] =
        (unit->map->grid == FP_GRID_SQUARE ? rules->diagonal : rules->straight) * terrain;
    rounds->nearly_all = rounds->points * (1 - sum_error);
    rounds->fitting = overspends ? rounds->nearly_all : rounds->points * (1 + sum_error);
    rounds->limited = query->max_cost > 0 || query->max_rounds > 0;
    rounds->reach = overspends ? reach_of_a_round(search) : rounds->points;
    rounds->most_cost = query->max_cost > 0 ? query->max_cost * (1 + sum_error) : HUGE_VAL;
    rounds->last_round = query->max_rounds > 0 ? (uint32_t)query->max_rounds - 1 : UINT32_MAX;
    rounds->key_scale = 1 / fmax(fmin(search->table.cheapest_step, rounds->points), 1e-100);
    rounds->reach_ticks = 0;
    if (!fp_marks_set(&rounds->marks, &search->allocator, unit, query, window)) {
        return false;
    }
    if (!counts_in_ticks(search)) {
        price_the_estimate(search, overspends);
    }
    return true;
}

/* `at` is the pose's index, which only landmarks need. */
FP_ALWAYS_INLINE double estimate_of(const fp_search *search, search_mode mode, fp_pose pose,
                                    size_t at) {
    if (!search->rounds.estimates) {
        return 0;
    }
    const estimator *estimate = &search->estimate;
    const uint64_t price = !mode.plain || mode.targeted ? fp_estimate(estimate, pose)
                           : mode.hex                   ? hex_estimate(estimate, pose.cell)
                                                        : box_estimate(estimate, pose.cell);
    double ticks = (double)(int64_t)price;
    if (mode.landmarks) {
        const landmark_reading reading = read_landmarks(&search->bound, at);
        const double bound =
            (greater(reading.behind, reading.beyond) - BOUND_BIAS) * search->bound.scale;
        ticks = bound > ticks ? bound : ticks;
    }
    return ticks * search->table.tick;
}

double fp_rounds_estimate(const fp_search *search, fp_pose pose) {
    search_mode mode = search->mode;
    mode.landmarks = has_landmarks_at(search, pose);
    return estimate_of(search, mode, pose, mode.landmarks ? pose_index(&search->graph, pose) : 0);
}

/* The open list. A label goes in the ring if it comes before all that its bucket has, as nearly all
 * do, and otherwise in the heap. So both stay sorted, and the better of their first labels is next.
 */

/* Positive doubles sort as their bits do. Adding a power of two rounds f to a fixed number of
 * places, so that sums which differ only in their last bits tie. */
FP_ALWAYS_INLINE uint64_t key_of(const round_search *rounds, double f) {
    const double rounded = f * rounds->key_scale + (double)((uint64_t)1 << (52 - KEY_BITS));
    uint64_t key;
    memcpy(&key, &rounded, sizeof key);
    return key;
}

/* The start of a round costs as much as the end of the one before, but comes after it. */
FP_ALWAYS_INLINE uint64_t sum_key(const round_search *rounds, const label *way, double h) {
    return key_of(rounds, label_progress(rounds, way) + h) + (way->pass_only && way->spent == 0);
}

/* A ring's entry keeps a label in `pose`, and the low bits of its key in `at`. */
FP_ALWAYS_INLINE void push_newest_first(fp_search *search, uint64_t key, uint32_t index) {
    ring *buckets = &search->buckets;
    const uint64_t bucket = key >> BUCKET_SHIFT;
    const uint32_t top = buckets->tops[bucket % BUCKET_COUNT];
    if (bucket - search->rounds.lowest_bucket < BUCKET_COUNT &&
        (top == 0 || (uint32_t)key <= buckets->entries[top].at)) {
        ring_push(buckets, bucket, index, (uint32_t)key);
    } else {
        heap_push(&search->sorted, key, TIE_MASK - index, index);
    }
}

/* For a search that is not plain. */
static void push_in_order(fp_search *search, uint32_t index, double h) {
    const round_search *rounds = &search->rounds;
    const label *way = &rounds->labels[index];
    const fp_sort_key sorts_by = search->algorithm.sorts_by;
    const uint64_t key = sorts_by == FP_SORT_BY_MOVES      ? search->next_depth
                         : sorts_by == FP_SORT_BY_ESTIMATE ? key_of(rounds, h)
                                                           : sum_key(rounds, way, h);
    const fp_ties ties = search->query.ties;
    const uint64_t tie = ties == FP_TIES_NEWEST ? TIE_MASK - index
                         : ties == FP_TIES_OLDEST
                             ? index
                             : tie_by_estimate(search, search->mode, way->pose,
                                               (uint64_t)fmin(h / search->table.tick, 0x1p62));
    heap_push(&search->sorted, key, tie, index);
}

/* Returns the next label and gives its key, or returns 0 if there is none. */
FP_ALWAYS_INLINE uint32_t pop_label(fp_search *search, search_mode mode, uint64_t *key) {
    round_search *rounds = &search->rounds;
    ring *buckets = &search->buckets;
    heap *sorted = &search->sorted;
    const bool in_ring =
        mode.plain && (buckets->tops[buckets->current] != 0 || ring_advance(buckets));
    if (in_ring) {
        rounds->lowest_bucket += (buckets->current - rounds->lowest_bucket) % BUCKET_COUNT;
        const ring_entry first = buckets->entries[buckets->tops[buckets->current]];
        *key = rounds->lowest_bucket << BUCKET_SHIFT | first.at % (1U << BUCKET_SHIFT);
        if (sorted->count == 0 ||
            comes_first((heap_entry){*key, (TIE_MASK - first.pose) << POSE_BITS},
                        sorted->entries[1])) {
            ring_pop(buckets, &(uint32_t){0}, &(size_t){0});
            return first.pose;
        }
    }
    if (sorted->count == 0) {
        return 0;
    }
    const uint32_t index = heap_top_pose(sorted);
    *key = sorted->entries[1].key;
    heap_remove_top(sorted);
    if (!in_ring && mode.plain) {
        rounds->lowest_bucket = *key >> BUCKET_SHIFT;
        buckets->current = rounds->lowest_bucket % BUCKET_COUNT;
    }
    return index;
}

/* Room for all that one expansion can add: two labels for each move. False when out of memory. */
FP_ALWAYS_INLINE bool reserve_labels(fp_search *search, search_mode mode) {
    round_search *rounds = &search->rounds;
    const size_t most = search->successor_capacity;
    if (FP_UNLIKELY(rounds->count + most > rounds->capacity)) {
        const size_t capacity = 2 * (rounds->count + most) + 256;
        label *labels = capacity >= NARROW_LIMIT
                            ? NULL
                            : fp_reallocate(&search->allocator, rounds->labels, rounds->capacity,
                                            capacity, sizeof *labels);
        if (labels == NULL) {
            return false;
        }
        rounds->labels = labels;
        rounds->capacity = capacity;
    }
    return heap_reserve(&search->sorted, &search->allocator, most) &&
           (!mode.plain || ring_reserve(&search->buckets, &search->allocator, most));
}

/* Labels. */

/* A little less than its progress, so that the same sum in another order is no better. */
FP_ALWAYS_INLINE double to_beat_of(const round_search *rounds, const label *way) {
    return label_progress(rounds, way) * (1 - 1e-15) - way->spent * sum_error;
}

/* Opens a label. `at` is its pose's index. */
static void open_label(fp_search *search, label way, fp_pose pose, size_t at) {
    round_search *rounds = &search->rounds;
    const bool several = way.pass_only && rounds->has_points;
    const bool was_closed = several && way.older != 0 && record_is_closed(&search->nodes, at);
    const double h = estimate_of(search, search->mode, pose, at);
    const uint64_t key = sum_key(rounds, &way, h);
    way.to_beat = several ? HUGE_VAL : to_beat_of(rounds, &way);
    const uint32_t index = (uint32_t)rounds->count++;
    rounds->labels[index] = way;
    note_newest_label(&search->nodes, at, index);
    if (was_closed) {
        record_close(&search->nodes, at);
    }
    if (search->mode.plain) {
        push_newest_first(search, key, index);
    } else {
        push_in_order(search, index, h);
    }
}

FP_ALWAYS_INLINE bool spends_less(const label *way, const label *other) {
    return way->spent * (1 + sum_error) < other->spent;
}

/* For a pose that may need several labels. Whether none of them is as early and has as much left.
 * If so, it drops the open ones that the new one beats in the same way. */
static bool adds_a_way(fp_search *search, const label *way) {
    label *labels = search->rounds.labels;
    const bool relaxes = search->algorithm.relaxes;
    for (uint32_t i = way->older; i != 0; i = labels[i].older) {
        if (labels[i].round <= way->round && !spends_less(way, &labels[i])) {
            return false;
        }
    }
    for (uint32_t i = way->older; relaxes && i != 0; i = labels[i].older) {
        labels[i].dropped |=
            !labels[i].closed && way->round <= labels[i].round && !spends_less(&labels[i], way);
    }
    return true;
}

/* Of two steps that reach an open pose at the same cost, keeps the one from nearer the line. */
static void straighten_parent(fp_search *search, label *known, const label *way) {
    const label *labels = search->rounds.labels;
    if (way->round == known->round && !spends_less(known, way) && way->made < STEP_COUNT &&
        known->made < STEP_COUNT &&
        fp_line_deviation(&search->line, unpack_pose(labels[way->parent].pose).cell) <
            fp_line_deviation(&search->line, unpack_pose(labels[known->parent].pose).cell)) {
        known->parent = way->parent;
        known->made = way->made;
    }
}

/* For any other pose that is open. Whether the new label is the better. Greedy and breadth-first
 * keep the first that they find. */
FP_ALWAYS_INLINE bool replaces_label(fp_search *search, const label *way) {
    label *known = &search->rounds.labels[way->older];
    if (!search->algorithm.relaxes) {
        return false;
    }
    if (way->round < known->round || (way->round == known->round && spends_less(way, known))) {
        known->dropped = true;
        return true;
    }
    if (search->mode.straight) {
        straighten_parent(search, known, way);
    }
    return false;
}

FP_ALWAYS_INLINE bool can_pay(const round_search *rounds, double spent, double cost) {
    return (cost == 0) |
           ((spent < rounds->points) & (rounds->overspends | (spent + cost <= rounds->fitting)));
}

FP_ALWAYS_INLINE double spent_after(const round_search *rounds, double spent, double cost) {
    const double outcomes[2] = {spent + cost, rounds->points};
    return outcomes[spent + cost >= rounds->nearly_all];
}

FP_ALWAYS_INLINE bool is_within_limits(const round_search *rounds, const label *way) {
    return way->round <= rounds->last_round && label_cost(rounds, way) <= rounds->most_cost;
}

FP_ALWAYS_INLINE bool is_marked(pose_marks under) {
    return under.halts || under.pass_only || under.extra > 0;
}

/* What the game's rule adds to a step, turn or link. Infinite if it forbids it. */
static double ruled_cost(const fp_search *search, transition part) {
    const fp_query *query = &search->query;
    const fp_move described = fp_describe_move(&search->graph, part);
    const double added = query->move_rule(query->move_rule_context, &part.from, &described);
    return added >= 0 && added <= FP_MAX_LENGTH ? added : HUGE_VAL;
}

/* What the rule adds to a move, and for an arc the extra costs of its steps. */
static double added_cost(const fp_search *search, transition whole) {
    double added = 0;
    for (int32_t i = 1; i <= part_count(&search->graph, &whole) && added < HUGE_VAL; i++) {
        const transition part = fp_transition_part(&search->graph, whole, i);
        if (is_arc(whole.made) && !is_turn(part.made)) {
            added += fp_marks_under(&search->rounds.marks, search->graph.unit, part.to).extra;
        }
        added += search->query.move_rule != NULL ? ruled_cost(search, part) : 0;
    }
    return added;
}

/* A label for a pose, and what lies under it. */
FP_ALWAYS_INLINE label label_at(const fp_search *search, fp_pose pose, size_t at, double *extra) {
    const round_search *rounds = &search->rounds;
    const uint32_t older = newest_label(&search->nodes, at);
    const label *known = &rounds->labels[older];
    const pose_marks under = rounds->marks.any && (older == 0 || known->has_extra)
                                 ? fp_marks_under(&rounds->marks, search->graph.unit, pose)
                                 : (pose_marks){0, known->halts, known->pass_only};
    *extra = under.extra;
    return (label){.pose = pack_pose(pose),
                   .older = older,
                   .halts = under.halts,
                   .pass_only = under.pass_only,
                   .has_extra = under.extra > 0};
}

/* Tries a move in this round. It also tries it after ending the round, if the move did not fit or
 * leads where the unit cannot stop. */
static FP_NOINLINE void try_move(fp_search *search, move made) {
    const round_search *rounds = &search->rounds;
    const label *from = &rounds->labels[rounds->last];
    const fp_pose pose = unpack_pose(from->pose);
    const transition next =
        transition_at(&search->graph, pose, pose_index(&search->graph, pose), made, FORWARD);
    double extra = 0;
    label way = label_at(search, next.to, next.to_index, &extra);
    const bool several = way.pass_only && rounds->has_points;
    if (way.older != 0 && !several && rounds->labels[way.older].closed) {
        return;
    }
    const bool enters = final_turn(next.made) == MOVE_NONE;
    double cost = move_cost(&search->graph, &next) + (enters ? extra : 0);
    if (search->query.move_rule != NULL || is_arc(next.made)) {
        cost += added_cost(search, next);
    }
    if (cost == HUGE_VAL) {
        return;
    }
    way.parent = rounds->last;
    way.made = next.made;
    const uint32_t last_try = from->round + (from->spent > 0 && !from->pass_only);
    for (way.round = from->round; way.round <= last_try; way.round++) {
        const double before = way.round == from->round ? from->spent : 0;
        const bool paid = can_pay(rounds, before, cost);
        way.spent = enters && way.halts ? rounds->points : spent_after(rounds, before, cost);
        /* Moves that have cost nothing since a round began could have been made before it. */
        const bool needless = way.spent == 0 && way.round > 0 && !several;
        if (paid && !needless && is_within_limits(rounds, &way) &&
            (way.older == 0 ||
             (several ? adds_a_way(search, &way) : replaces_label(search, &way)))) {
            search->next_depth = rounds->depth + (uint32_t)part_count(&search->graph, &next);
            open_label(search, way, next.to, next.to_index);
            way.older = (uint32_t)rounds->count - 1;
        }
        if (paid && !several) {
            return;
        }
    }
}

/* Most steps cost only their length and terrain, and meet no marked cell. The next functions do for
 * those what try_move does, in far less time. */

/* Where such a step leaves the unit. */
typedef struct step_result {
    double spent, progress, to_beat;
    uint32_t round;
    bool allowed;
} step_result;

FP_ALWAYS_INLINE step_result result_of(const round_search *rounds, const label *from, double cost) {
    const bool waits = !can_pay(rounds, from->spent, cost);
    const label way = {.spent = spent_after(rounds, from->spent * !waits, cost),
                       .round = from->round + waits};
    return (step_result){way.spent, label_progress(rounds, &way), to_beat_of(rounds, &way),
                         way.round,
                         (cost <= rounds->fitting || rounds->overspends) &&
                             (!rounds->limited || is_within_limits(rounds, &way))};
}

/* The steps that would beat their neighbour's label, legal or not, if they cost no more than that.
 * Few do, so all eight are compared without a branch. On mixed terrain, progress is one line in the
 * cost while the step leaves some points, and another once it does not. */
FP_ALWAYS_INLINE uint32_t promising_steps(const fp_search *search, search_mode mode,
                                          const label *from, const step_site *site, size_t at,
                                          const step_result uniform[2]) {
    const round_search *rounds = &search->rounds;
    const bool ended = from->spent == rounds->points;
    const double spent = from->spent * !ended;
    const double begun = (from->round + ended) * rounds->reach;
    const double left = rounds->fitting - spent;
    const double bases[2] = {begun + spent, begun + rounds->reach};
    const double rates[2] = {1, !rounds->overspends};
    const size_t stride = search->graph.unit->stride;
    uint32_t promising = 0;
    FP_UNROLL(8)
    for (move step = STEP_COUNT; step-- > 0;) {
        const ptrdiff_t offset = index_step(stride, step);
        double made = 0;
        if (mode.mixed) {
            const double cost =
                rounds->lengths[step / 4] * cost_beside(search->graph.unit, site, offset);
            made = bases[cost > left] + rates[cost > left] * cost;
        } else {
            made = uniform[step / 4].progress;
        }
        const uint32_t known = newest_label(&search->nodes, at + (size_t)offset);
        promising = 2 * promising + (made < rounds->labels[known].to_beat);
    }
    return promising;
}

/* For a promising step in a plain search, from a pose at which the unit may stop. False, and it
 * does nothing, if the step meets a marked cell. */
FP_ALWAYS_INLINE bool take_plain_step(fp_search *search, search_mode mode, const origin *from,
                                      move step, const step_result *result) {
    round_search *rounds = &search->rounds;
    const size_t at = from->at + (size_t)search->graph.index_steps[step];
    const uint32_t older = newest_label(&search->nodes, at);
    label *known = &rounds->labels[older];
    const fp_pose pose = move_end(&search->graph, from->pose, step, FORWARD);
    if (!result->allowed) {
        return true;
    }
    if (rounds->marks.any &&
        (older != 0 ? known->halts || known->pass_only || known->has_extra
                    : is_marked(fp_marks_under(&rounds->marks, search->graph.unit, pose)))) {
        return false;
    }
    if (!known->closed) {
        known->dropped = true;
        const uint32_t index = (uint32_t)rounds->count++;
        rounds->labels[index] =
            (label){result->to_beat, result->spent,
                    result->round,   from->packed + search->graph.packed_steps[step],
                    rounds->last,    older,
                    .made = step};
        note_newest_label(&search->nodes, at, index);
        push_newest_first(
            search, key_of(rounds, result->progress + estimate_of(search, mode, pose, at)), index);
    }
    return true;
}

FP_ALWAYS_INLINE void expand_label(fp_search *search, search_mode mode, const label *way,
                                   const origin *from) {
    const round_search *rounds = &search->rounds;
    const pose_graph *graph = &search->graph;
    const step_site site = site_at(graph, step_mode_of(mode), from->pose, from->at);
    step_result results[2];
    if (!mode.mixed) {
        results[0] = result_of(rounds, way, rounds->lengths[0]);
        results[1] = mode.hex ? results[0] : result_of(rounds, way, rounds->lengths[1]);
    }
    const uint32_t wanted =
        mode.straight ? ALL_STEPS : promising_steps(search, mode, way, &site, from->at, results);
    const bool plain = rounds->plain_steps && !way->pass_only;
    for (uint32_t steps = legal_steps(graph, step_mode_of(mode), &site, wanted); steps != 0;
         steps &= steps - 1) {
        const move step = fp_trailing_zeros(steps) % STEP_COUNT;
        if (mode.mixed) {
            const double terrain = cost_beside(graph->unit, &site, graph->index_steps[step]);
            results[0] = result_of(rounds, way, rounds->lengths[step / 4] * terrain);
        }
        if (!plain ||
            !take_plain_step(search, mode, from, step, &results[mode.mixed ? 0 : step / 4])) {
            try_move(search, step);
        }
    }
    if (mode.turns || mode.long_moves) {
        move_cursor moves = legal_moves(graph, from->pose, FORWARD, BOTH_TURNS | LONG_MOVES);
        for (transition next; next_move(&moves, &next);) {
            try_move(search, next.made);
        }
    }
}

static void note_nearest_label(fp_search *search, const label *way) {
    round_search *rounds = &search->rounds;
    const int32_t best = search->nearest.distance;
    const int32_t distance = fp_goal_distance(&search->goal, unpack_pose(way->pose), best + 1);
    if (distance < best ||
        (distance == best &&
         label_cost(rounds, way) < label_cost(rounds, &rounds->labels[rounds->nearest]))) {
        rounds->nearest = rounds->last;
        search->nearest.pose = way->pose;
        search->nearest.distance = distance;
    }
}

FP_ALWAYS_INLINE void run(fp_search *search, search_mode mode, uint64_t steps) {
    round_search *rounds = &search->rounds;
    while (steps > 0) {
        uint64_t key = 0;
        const uint32_t index = pop_label(search, mode, &key);
        if (index != 0 && rounds->labels[index].dropped) {
            continue;
        }
        if (index == 0 || !reserve_labels(search, mode)) {
            search->status = index == 0 ? FP_STATUS_NO_PATH : FP_STATUS_OUT_OF_MEMORY;
            return;
        }
        label *from = &rounds->labels[index];
        const fp_pose pose = unpack_pose(from->pose);
        const size_t at = record_index(search, mode, pose);
        steps--;
        search->expanded++;
        search->last_pose = from->pose;
        rounds->last = index;
        rounds->depth = (uint32_t)key;
        rounds->first_added = (uint32_t)rounds->count;
        rounds->again = record_is_closed(&search->nodes, at);
        from->closed = true;
        record_close(&search->nodes, at);
        if (mode.nearest && !from->pass_only) {
            note_nearest_label(search, from);
        }
        if (!from->pass_only && arrives(&search->goal, from->pose)) {
            search->status = FP_STATUS_FOUND;
            return;
        }
        expand_label(search, mode, from, &(origin){from->pose, pose, at, 0});
    }
}

/* As in expand.c, the commonest modes each get a copy of the loop. */
#define SPECIALISE(name, ...)                                                                      \
    static FP_NOINLINE void name(fp_search *restrict search, uint64_t steps) {                     \
        run(search, (search_mode){.plain = true, .edges = search->mode.edges, __VA_ARGS__},        \
            steps);                                                                                \
    }

SPECIALISE(run_squares, .hex = false)
SPECIALISE(run_mixed_squares, .mixed = true, .by_cell = search->mode.by_cell)
SPECIALISE(run_hexes, .hex = true)
SPECIALISE(run_mixed_hexes, .hex = true, .mixed = true, .by_cell = search->mode.by_cell)

void fp_rounds_expand(fp_search *search, uint64_t steps) {
    const search_mode mode = search->mode;
    if (search->status != FP_STATUS_SEARCHING) {
        return;
    }
    if (!mode.plain || mode.turns || mode.long_moves || mode.faces || mode.targeted ||
        mode.landmarks || mode.nearest) {
        run(search, mode, steps);
    } else if (mode.hex) {
        (mode.mixed ? run_mixed_hexes : run_hexes)(search, steps);
    } else {
        (mode.mixed ? run_mixed_squares : run_squares)(search, steps);
    }
}

bool fp_rounds_start(fp_search *search) {
    round_search *rounds = &search->rounds;
    const fp_query *query = &search->query;
    rounds->estimates = search->algorithm.estimates && !hull_is_empty(&search->goal.bounds);
    if (search->mode.rounds) {
        return fp_expand_start(search);
    }
    /* A landmark counts all of a move's cost, which a unit that overspends may not pay. */
    search->mode.landmarks &= !rounds->overspends;
    rounds->plain_steps = search->mode.plain && !search->table.special && query->move_rule == NULL;
    rounds->count = rounds->nearest = 1;
    rounds->lowest_bucket = 0;
    search->nearest.pose = pack_pose(query->start);
    search->next_depth = 0;
    search->sorted.count = 0;
    search->sorted.top_taken = false;
    if ((search->mode.plain &&
         !fp_ring_reset(&search->buckets, &search->allocator, 0, BUCKET_COUNT - 1)) ||
        !reserve_labels(search, search->mode)) {
        return false;
    }
    rounds->labels[0] = (label){.to_beat = HUGE_VAL};
    const size_t at = pose_index(&search->graph, query->start);
    label first = label_at(search, query->start, at, &(double){0});
    first.made = MOVE_NONE;
    first.spent = spent_after(rounds, 0, query->spent);
    open_label(search, first, query->start, at);
    return true;
}
