/* The rule of collision cell by cell, and Bellman-Ford over the states of a whole group. */
#include "judge.h"

#include "worlds.h"

#include <stdlib.h>

static bool on_hexes(const world *unit) {
    return fp_map_grid(unit->map) != FP_GRID_SQUARE;
}

static fp_offset axial(const world *unit, fp_cell cell) {
    switch (fp_map_grid(unit->map)) {
    case FP_GRID_HEX_ODD_R:
        return (fp_offset){cell.x - cell.y / 2, cell.y};
    case FP_GRID_HEX_EVEN_R:
        return (fp_offset){cell.x - (cell.y + 1) / 2, cell.y};
    case FP_GRID_HEX_ODD_Q:
        return (fp_offset){cell.x, cell.y - cell.x / 2};
    case FP_GRID_HEX_EVEN_Q:
        return (fp_offset){cell.x, cell.y - (cell.x + 1) / 2};
    default:
        return (fp_offset){cell.x, cell.y};
    }
}

static fp_offset turned(const world *unit, fp_offset offset, int times) {
    for (; times > 0 && !unit->def.fixed_shape; times--) {
        offset = (fp_offset){-offset.b, offset.a + (on_hexes(unit) ? offset.b : 0)};
    }
    return offset;
}

static int ring_of(const world *unit, fp_offset offset) {
    const int third = on_hexes(unit) ? abs(offset.a + offset.b) : 0;
    return (int)fmax(fmax(abs(offset.a), abs(offset.b)), third);
}

/* The neighbour on the same ring that lies clockwise. */
static fp_offset next_on_ring(const world *unit, fp_offset at) {
    static const fp_offset sides[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {-1, 1}, {1, -1}};
    for (size_t side = 0; side < (on_hexes(unit) ? 6U : 4U); side++) {
        const fp_offset next = {at.a + sides[side].a, at.b + sides[side].b};
        if (ring_of(unit, next) == ring_of(unit, at) && at.a * next.b - at.b * next.a > 0) {
            return next;
        }
    }
    return at;
}

/* Where each of a unit's cells is before a tick and after it. */
typedef struct cell_moves {
    fp_offset before[8 * MOST_OFFSETS], after[8 * MOST_OFFSETS];
    size_t count;
} cell_moves;

static void list_cells(const world *unit, tick_move made, cell_moves *cells) {
    const int headings = on_hexes(unit) ? 6 : 4;
    const bool turns = made.from.heading != made.to.heading;
    const bool turns_left = turns && (made.from.heading + 1) % headings != made.to.heading;
    const fp_offset from = axial(unit, made.from.cell);
    const fp_offset to = axial(unit, made.to.cell);
    cells->count = 0;
    for (size_t i = 0; i < unit->offset_count; i++) {
        fp_offset at = turned(unit, unit->offsets[i], (turns_left ? made.to : made.from).heading);
        const fp_offset last = turned(unit, at, turns);
        for (;; at = next_on_ring(unit, at)) {
            assert_true(cells->count < COUNT(cells->before));
            cells->before[cells->count] = (fp_offset){from.a + at.a, from.b + at.b};
            cells->after[cells->count++] = (fp_offset){to.a + at.a, to.b + at.b};
            if (at.a == last.a && at.b == last.b) {
                break;
            }
        }
    }
}

bool judge_collision(const world *first, tick_move first_move, const world *second,
                     tick_move second_move) {
    cell_moves mine;
    cell_moves theirs;
    list_cells(first, first_move, &mine);
    list_cells(second, second_move, &theirs);
    for (size_t i = 0; i < mine.count; i++) {
        for (size_t j = 0; j < theirs.count; j++) {
            const fp_offset d = {mine.before[i].a - theirs.before[j].a,
                                 mine.before[i].b - theirs.before[j].b};
            const fp_offset e = {mine.after[i].a - theirs.after[j].a,
                                 mine.after[i].b - theirs.after[j].b};
            const double dot =
                d.a * e.a + d.b * e.b + (on_hexes(first) ? (d.a * e.b + d.b * e.a) / 2.0 : 0);
            if ((d.a == 0 && d.b == 0) || (e.a == 0 && e.b == 0) ||
                (dot < 0 && !first_move.by_link && !second_move.by_link)) {
                return true;
            }
        }
    }
    return false;
}

static bool is_wait(tick_move made) {
    return !made.by_link && same_pose(made.from, made.to);
}

double judge_move_cost(const world *unit, tick_move made) {
    if (is_wait(made)) {
        return unit->def.rules.straight;
    }
    if (unit->link_count == 0) {
        return made.by_link ? -1 : brute_move_cost(unit, made.from, made.to);
    }
    /* The brute force gives the cheaper of a step and a link, so one of them is ruled out. */
    world changed = *unit;
    if (made.by_link) {
        changed.def.rules.straight = changed.def.rules.diagonal = 1e30;
    } else {
        changed.link_count = 0;
    }
    const double cost = brute_move_cost(&changed, made.from, made.to);
    return made.by_link && (cost > FP_MAX_LENGTH || made.from.heading != made.to.heading) ? -1
                                                                                          : cost;
}

static const char *judge_unit(const world *unit, const tick_move *moves, size_t stride,
                              size_t ticks, double *cost) {
    fp_pose pose = unit->query.start;
    double so_far = 0;
    *cost = 0;
    for (size_t tick = 0; tick < ticks; tick++) {
        const tick_move made = moves[tick * stride];
        const double own = judge_move_cost(unit, made);
        if (!same_pose(made.from, pose) || own < 0) {
            return "a unit makes an illegal move";
        }
        so_far += own;
        *cost = is_wait(made) ? *cost : so_far;
        pose = made.to;
    }
    return !brute_fits(unit, unit->query.start) ? "a start does not fit"
           : !brute_arrives(unit, pose)         ? "a unit does not arrive"
                                                : NULL;
}

static tick_move standing(fp_pose pose) {
    return (tick_move){pose, pose, false};
}

static bool starts_overlap(const world *units, size_t count) {
    bool overlap = false;
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < i; j++) {
            overlap |= judge_collision(&units[i], standing(units[i].query.start), &units[j],
                                       standing(units[j].query.start));
        }
    }
    return overlap;
}

const char *judge_plan(const world *units, size_t count, const tick_move *moves, size_t ticks,
                       double *costs) {
    for (size_t i = 0; i < count; i++) {
        const char *fault = judge_unit(&units[i], moves + i, count, ticks, &costs[i]);
        if (fault != NULL) {
            return fault;
        }
        for (size_t at = 0; at < ticks * count; at += count) {
            for (size_t j = 0; j < i; j++) {
                if (judge_collision(&units[i], moves[at + i], &units[j], moves[at + j])) {
                    return "two units collide";
                }
            }
        }
    }
    return starts_overlap(units, count) ? "two starts overlap" : NULL;
}

/* A unit's state is a pose that it can reach alone, or one that arrives with a promise to stay. */

enum { MOST_STATES = 400, MOST_OPTIONS = 3000 };

typedef struct unit_option {
    tick_move made;
    size_t to; /* a state */
    double cost;
} unit_option;

typedef struct unit_states {
    fp_pose poses[MOST_STATES];
    bool stays[MOST_STATES];
    size_t first_option[MOST_STATES + 1];
    unit_option options[MOST_OPTIONS];
    size_t count, option_count;
} unit_states;

/* False if there are too many. */
static bool add_option(unit_states *all, tick_move made, bool stays, double cost) {
    size_t to = 0;
    while (to < all->count && !(same_pose(all->poses[to], made.to) && all->stays[to] == stays)) {
        to++;
    }
    if (to == MOST_STATES || all->option_count == MOST_OPTIONS) {
        return false;
    }
    all->poses[to] = made.to;
    all->stays[to] = stays;
    all->count += to == all->count;
    all->options[all->option_count++] = (unit_option){made, to, cost};
    return true;
}

static bool list_states(const world *unit, unit_states *all) {
    all->poses[0] = unit->query.start;
    all->count = 1;
    bool fits = true;
    for (size_t state = 0; fits && state < all->count; state++) {
        const fp_pose from = all->poses[state];
        fits = !brute_arrives(unit, from) || add_option(all, standing(from), true, 0);
        for (size_t i = 0; fits && !all->stays[state] && i < 2 * brute_pose_count(unit); i++) {
            const tick_move made = {from, brute_pose(unit, i / 2), i % 2 == 1};
            const bool is_near =
                abs(made.to.cell.x - from.cell.x) <= 1 && abs(made.to.cell.y - from.cell.y) <= 1;
            const bool may_be = made.by_link ? made.to.heading == from.heading : is_near;
            const double cost = may_be ? judge_move_cost(unit, made) : -1;
            fits = cost < 0 || add_option(all, made, false, cost);
        }
        all->first_option[state + 1] = all->option_count;
    }
    return fits;
}

typedef struct group_search {
    const world *units;
    size_t count, states;
    unit_states own[MOST_EXHAUSTED];
    /* For each pair of units and of their options: 0 if unknown, 1 if clear, 2 if they collide. */
    uint8_t *verdicts[MOST_EXHAUSTED][MOST_EXHAUSTED];
    double *costs;
    size_t *queue, tail;
    bool *queued;
} group_search;

/* Whether the unit's chosen option collides with that of one before it. */
static bool hits_earlier(const group_search *search, const size_t *chosen, size_t unit) {
    const unit_states *mine = &search->own[unit];
    for (size_t other = 0; other < unit; other++) {
        uint8_t *verdict =
            &search->verdicts[unit][other][chosen[other] * mine->option_count + chosen[unit]];
        if (*verdict == 0) {
            *verdict = 1 + judge_collision(&search->units[unit], mine->options[chosen[unit]].made,
                                           &search->units[other],
                                           search->own[other].options[chosen[other]].made);
        }
        if (*verdict == 2) {
            return true;
        }
    }
    return false;
}

static void offer(group_search *search, const size_t *chosen, double cost) {
    size_t state = 0;
    for (size_t unit = search->count; unit-- > 0;) {
        state = state * search->own[unit].count + search->own[unit].options[chosen[unit]].to;
        cost += search->own[unit].options[chosen[unit]].cost;
    }
    if (cost * (1 + 1e-12) < search->costs[state]) {
        search->costs[state] = cost;
        if (!search->queued[state]) {
            search->queued[state] = true;
            search->queue[search->tail] = state;
            search->tail = search->tail == search->states ? 0 : search->tail + 1;
        }
    }
}

/* Tries every choice of an option for each unit. Returns whether all of them stay. */
static bool expand(group_search *search, size_t state) {
    const size_t *ranges[MOST_EXHAUSTED] = {search->own[0].first_option};
    bool all_stay = true;
    for (size_t unit = 0, rest = state; unit < search->count; rest /= search->own[unit++].count) {
        ranges[unit] = &search->own[unit].first_option[rest % search->own[unit].count];
        all_stay &= search->own[unit].stays[rest % search->own[unit].count];
    }
    size_t chosen[MOST_EXHAUSTED] = {ranges[0][0]};
    for (size_t unit = 0; chosen[0] < ranges[0][1];) {
        if (chosen[unit] == ranges[unit][1]) {
            chosen[--unit]++;
        } else if (hits_earlier(search, chosen, unit)) {
            chosen[unit]++;
        } else if (unit + 1 < search->count) {
            unit++;
            chosen[unit] = ranges[unit][0];
        } else {
            offer(search, chosen, search->costs[state]);
            chosen[unit]++;
        }
    }
    return all_stay;
}

static double cheapest_plan(group_search *search) {
    search->costs = malloc(search->states * sizeof *search->costs);
    search->queue = calloc(search->states + 1, sizeof *search->queue);
    search->queued = calloc(search->states, sizeof *search->queued);
    for (size_t i = 0; i < search->states; i++) {
        search->costs[i] = i == 0 ? 0 : INFINITY;
    }
    double best = INFINITY;
    search->tail = 1;
    for (size_t head = 0; head != search->tail; head = head == search->states ? 0 : head + 1) {
        const size_t state = search->queue[head];
        search->queued[state] = false;
        if (search->costs[state] < best && expand(search, state)) {
            best = search->costs[state];
        }
    }
    free(search->costs);
    free(search->queue);
    free(search->queued);
    return best;
}

double exhaust_group(const world *units, size_t count, double effort) {
    for (size_t i = 0; i < count; i++) {
        double alone = 0;
        if (brute_solve(&units[i], &alone) != FP_STATUS_FOUND) {
            return INFINITY;
        }
    }
    if (starts_overlap(units, count)) {
        return INFINITY;
    }
    group_search *search = calloc(1, sizeof *search);
    search->units = units;
    search->count = count;
    search->states = 1;
    double joint_moves = 1;
    bool is_small = count <= MOST_EXHAUSTED;
    for (size_t i = 0; i < count && is_small; i++) {
        unit_states *own = &search->own[i];
        is_small = list_states(&units[i], own) && own->count > 0;
        joint_moves *= (double)own->option_count;
        is_small = is_small && joint_moves <= effort;
        search->states *= own->count;
        for (size_t j = 0; j < i && is_small; j++) {
            search->verdicts[i][j] = calloc(own->option_count + 1, search->own[j].option_count + 1);
        }
    }
    const double cost = is_small ? cheapest_plan(search) : -1;
    for (size_t i = 0; i < (size_t)MOST_EXHAUSTED * MOST_EXHAUSTED; i++) {
        free(search->verdicts[i / MOST_EXHAUSTED][i % MOST_EXHAUSTED]);
    }
    free(search);
    return cost;
}

static fp_cell any_cell(const world *unit, uint64_t *seed) {
    const int32_t x = random_below(seed, fp_map_width(unit->map));
    return (fp_cell){x, random_below(seed, fp_map_height(unit->map))};
}

/* Takes a random world's unit and kind of goal, and puts them on the first's map. */
static world random_member(uint64_t *seed, world_options options, const world *first) {
    static const char *const shapes[] = {"1x1", "1x1", "1x1", "1x2", "2x2", "triangle", "3x1"};
    options.turns = options.turns && random_below(seed, 2);
    options.facing = options.facing && random_below(seed, 2);
    options.goals = options.goals && random_below(seed, 2);
    world unit = random_world(seed, options);
    fp_map_destroy(unit.map);
    unit.map = first->map;
    unit.def.rules = first->def.rules;
    unit.def.turn_run = 0;
    unit.def.id = (size_t)random_below(seed, 2);
    for (size_t i = unit.link_count = 0; i < first->link_count; i++) {
        const fp_link *link = &first->links[i];
        unit.links[unit.link_count] = *link;
        unit.link_count += link->from.x != link->to.x || link->from.y != link->to.y;
    }
    if (random_below(seed, 6) > 0) {
        world_set_shape(&unit, shapes[random_below(seed, COUNT(shapes))]);
    }
    choose_edge_rules(&unit, seed, true);
    const int32_t headings = fp_grid_headings(fp_map_grid(unit.map));
    unit.query.start.heading = random_below(seed, headings);
    unit.query.goal_heading = random_below(seed, headings);
    for (size_t i = 0; i < MOST_CELLS; i++) {
        unit.goals[i] = any_cell(&unit, seed);
        unit.blocked[i] = any_cell(&unit, seed);
    }
    return unit;
}

size_t random_group(uint64_t *seed, int32_t side, world *units, size_t most) {
    const int32_t features = random_below(seed, 1 << 14);
    const world_options options = {side,
                                   side,
                                   .terrain = (features & 3) == 0,
                                   .turns = features & 4,
                                   .links = (features & 24) == 0,
                                   .facing = (features & 96) == 0,
                                   .goals = features & 128,
                                   .blocked = (features & 1792) == 0};
    world first = random_world(seed, options);
    while (fp_map_width(first.map) * fp_map_height(first.map) <= side) {
        fp_map_destroy(first.map);
        first = random_world(seed, options);
    }
    for (int32_t edits = (features & 6144) == 0 ? side : 0; edits > 0; edits--) {
        edit_edges(&first, seed, EDIT_FENCES | EDIT_ONE_WAY | EDIT_HEIGHTS);
    }
    size_t count = 0;
    for (size_t tries = 0; count == 0 || (count < most && tries < 4 * most); tries++) {
        world *unit = &units[count];
        *unit = random_member(seed, options, &first);
        unit->query.start.cell = any_cell(unit, seed);
        unit->query.goal = any_cell(unit, seed);
        double cost = 0;
        count +=
            (!starts_overlap(units, count + 1) && brute_solve(unit, &cost) == FP_STATUS_FOUND) ||
            random_below(seed, 60) == 0;
    }
    return count;
}
