/* The brute force keeps no labels. In each round it spreads from wherever the last could end, and
 * keeps the least that each pose can be reached for in that round alone. */
#include "battles.h"

#include <stdlib.h>

/* Impassable, and not opaque. */
enum { OCCUPIED = 'O' };

static size_t place_of(const world *place, fp_cell cell) {
    return (size_t)cell.y * (size_t)fp_map_width(place->map) + (size_t)cell.x;
}

static double rule_of(const world *place, fp_pose from, fp_pose to) {
    uint64_t seed = brute_index(place, from) * 7919 + brute_index(place, to);
    random_below(&seed, 2);
    const int32_t roll = random_below(&seed, 10);
    return roll == 0 ? FP_SHUT : roll < 4 ? 0.1 * roll * place->def.rules.straight : 0;
}

static double game_rule(void *context, const fp_pose *from, const fp_move *move) {
    return rule_of(&((const battle *)context)->live.place, *from, move->to);
}

static void mark_zone(battle *fight, fp_cell cell) {
    const world *place = &fight->live.place;
    const bool square = fp_map_grid(place->map) == FP_GRID_SQUARE;
    for (int side = 0; side < (square ? 4 : 6); side++) {
        const fp_cell beside = brute_neighbour(place, cell, side);
        const fp_cell corner = brute_neighbour(place, beside, side + 1);
        const fp_cell cells[] = {cell, beside,
                                 square && place->def.rules.moves == 8 ? corner : cell};
        for (size_t i = 0; i < COUNT(cells); i++) {
            if (fp_map_contains(place->map, cells[i])) {
                fight->halt[place_of(place, cells[i])] = true;
            }
        }
    }
}

static void note_occupant(battle *fight, uint32_t team, fp_cell cell) {
    world *truth = &fight->truth;
    const fp_avoid *avoid = &fight->query.avoid;
    const fp_cell start = truth->query.start.cell;
    if (!fp_map_contains(truth->map, cell) ||
        (avoid->within > 0 &&
         (abs(cell.x - start.x) > avoid->within || abs(cell.y - start.y) > avoid->within))) {
        return;
    }
    fight->pass[place_of(truth, cell)] |= (avoid->passed_teams & team) != 0;
    if (avoid->halting_teams & team) {
        mark_zone(fight, cell);
    }
    if (!((avoid->passed_teams | avoid->ignored_teams) & team)) {
        const bool opaque = truth->def.opacity.cells[fp_map_get(truth->map, cell)];
        fp_map_set(truth->map, cell, opaque ? FP_WALL : OCCUPIED);
    }
}

void battle_refresh(battle *fight) {
    const live_world *live = &fight->live;
    fp_map_destroy(fight->truth.map);
    fight->truth = live->place;
    assert_int_equal(fp_map_copy(live->place.map, fp_map_grid(live->place.map), &fight->truth.map),
                     FP_OK);
    for (size_t i = 0; i < 2 * live->occupant_count && !fight->query.avoid.nobody; i++) {
        const fp_occupant *occupant = live->occupants[i / 2];
        fp_cell cells[MOST_OFFSETS];
        const size_t count = fp_unit_cells(i / 2 == 0 ? live->unit : live->other_unit,
                                           live->held[i / 2][i % 2], cells, MOST_OFFSETS);
        for (size_t at = 0; at < count && occupant != fight->query.avoid.self; at++) {
            note_occupant(fight, FP_TEAM(fp_occupant_team(occupant)), cells[at]);
        }
    }
}

static void mark_cell(battle *fight, fp_cell cell, const int32_t odds[3], uint64_t *seed) {
    static const double extras[] = {0.1, 0.25, 0.3, 0.5, 1, 2, 7};
    fp_query *query = &fight->query;
    const size_t at = place_of(&fight->live.place, cell);
    const bool listed = random_below(seed, 2);
    fight->halt[at] = random_below(seed, 100) < odds[0];
    fight->pass[at] = random_below(seed, 100) < odds[1];
    if (fight->halt[at] && (listed || query->halt_plane == NULL)) {
        fight->halt_list[query->halt_count++] = cell;
    }
    if (fight->pass[at] && (listed || query->pass_plane == NULL)) {
        fight->pass_list[query->pass_count++] = cell;
    }
    fight->halt_plane[at] = (uint8_t)(fight->halt[at] && !listed ? 1 + at % 255 : 0);
    fight->pass_plane[at] = (uint8_t)(fight->pass[at] && !listed ? 1 + at % 255 : 0);
    for (int twice = 0; twice < 2 && random_below(seed, 100) < odds[2]; twice++) {
        const double cost =
            extras[random_below(seed, COUNT(extras))] * fight->live.place.def.rules.straight;
        fight->extra[at] = fmax(fight->extra[at], cost);
        if (twice == 0 && !listed && query->extra_plane != NULL) {
            fight->extra_plane[at] = (float)cost;
        } else {
            fight->extra_list[query->extra_count++] = (fp_extra){cell, cost};
        }
    }
}

static void choose_marks(battle *fight, uint64_t *seed) {
    static const int32_t shares[] = {0, 0, 3, 10, 25, 60};
    const world *place = &fight->live.place;
    fp_query *query = &fight->query;
    const bool points = place->def.points > 0;
    int32_t odds[3];
    for (size_t i = 0; i < COUNT(odds); i++) {
        odds[i] =
            shares[random_below(seed, COUNT(shares))] / (1 + (int32_t)place->offset_count / 2);
    }
    odds[0] *= points;
    query->halt = fight->halt_list;
    query->pass = fight->pass_list;
    query->extra = fight->extra_list;
    query->halt_plane = points && random_below(seed, 3) == 0 ? fight->halt_plane : NULL;
    query->pass_plane = random_below(seed, 3) == 0 ? fight->pass_plane : NULL;
    query->extra_plane = random_below(seed, 4) == 0 ? fight->extra_plane : NULL;
    for (fp_cell cell = {0, 0}; cell.y < fp_map_height(place->map); cell.y++) {
        for (cell.x = 0; cell.x < fp_map_width(place->map); cell.x++) {
            mark_cell(fight, cell, odds, seed);
        }
    }
    if (random_below(seed, 5) == 0) {
        query->move_rule = game_rule;
        query->move_rule_context = fight;
    }
    query->spent = random_below(seed, 5) == 0 ? place->def.points / (1 + random_below(seed, 3)) : 0;
}

static void choose_teams(battle *fight, uint64_t *seed, bool may_block) {
    static const int32_t teams[] = {0, 5, FP_MAX_TEAMS - 1};
    fp_avoid *avoid = &fight->query.avoid;
    for (size_t i = 0; i < fight->live.occupant_count; i++) {
        const int32_t team = teams[random_below(seed, COUNT(teams))];
        assert_int_equal(fp_occupant_set_team(fight->live.occupants[i], team), FP_OK);
    }
    for (size_t i = 0; i < COUNT(teams); i++) {
        const bool halts = fight->live.place.def.points > 0 && random_below(seed, 2);
        avoid->halting_teams |= halts ? FP_TEAM(teams[i]) : 0;
        avoid->passed_teams |= random_below(seed, 3) == 0 ? FP_TEAM(teams[i]) : 0;
        avoid->ignored_teams |= random_below(seed, 6) == 0 || !may_block ? FP_TEAM(teams[i]) : 0;
    }
}

battle *random_battle(uint64_t *seed, int32_t width, int32_t height, bool may_block) {
    static const double points[] = {0, 0, 0.3, 1, 1.5, 2, 3, 3, 4, 4.5, 6, 7.77, 10, 1001, 99999};
    const int32_t features = random_below(seed, 1 << 14);
    world place = random_world(
        seed, (world_options){width, height, .terrain = features & 1, .turns = features & 2,
                              .links = (features & 12) == 0, .facing = (features & 48) == 0,
                              .goals = features & 64, .blocked = (features & 384) == 0});
    assert_true(fp_map_width(place.map) * fp_map_height(place.map) <= MOST_AREA);
    if ((features & 1536) == 0) {
        choose_edge_rules(&place, seed, true);
        for (int32_t edits = random_below(seed, 12); edits > 0; edits--) {
            edit_edges(&place, seed, EDIT_FENCES | EDIT_ONE_WAY | EDIT_HEIGHTS);
        }
    }
    const bool arcs = place.def.turns && place.def.turn_run > 0;
    place.def.points =
        arcs ? 0 : points[random_below(seed, COUNT(points))] * place.def.rules.straight;
    place.def.overspend = random_below(seed, 3) == 0;

    battle *fight = calloc(1, sizeof *fight);
    fight->live =
        live_world_of(&place, features & 2048 ? "1x1" : "triangle", features & 4096, seed);
    shuffle_world(&fight->live, seed);
    fight->query = world_query(&fight->live.place);
    choose_marks(fight, seed);
    choose_teams(fight, seed, may_block);
    battle_refresh(fight);
    return fight;
}

void battle_destroy(battle *fight) {
    fp_map_destroy(fight->truth.map);
    live_world_destroy(&fight->live);
    free(fight);
}

typedef struct ground {
    bool halt, pass;
    double extra;
} ground;

static ground ground_under(const battle *fight, const world *place, fp_pose pose) {
    const fp_grid grid = fp_map_grid(place->map);
    ground under = {0};
    for (size_t i = 0; i < place->offset_count; i++) {
        const int32_t turns = place->def.fixed_shape ? 0 : pose.heading;
        const size_t at = place_of(
            place, fp_grid_add(grid, pose.cell, fp_grid_turn(grid, place->offsets[i], turns)));
        under = (ground){under.halt || fight->halt[at], under.pass || fight->pass[at],
                         fmax(under.extra, fight->extra[at])};
    }
    return under;
}

bool brute_passes_only(const battle *fight, const world *place, fp_pose pose) {
    return ground_under(fight, place, pose).pass;
}

/* What a stretch of a path costs, without points; negative if it breaks a rule. */
static double stretch_cost(const battle *fight, const world *place, const fp_pose *path,
                           size_t length) {
    double cost = brute_path_cost(place, path, length);
    for (size_t i = 1; i < length && cost >= 0; i++) {
        const double ruled =
            fight->query.move_rule != NULL ? rule_of(place, path[i - 1], path[i]) : 0;
        const bool turns = path[i].heading != path[i - 1].heading;
        cost =
            ruled < 0 ? -1 : cost + ruled + (turns ? 0 : ground_under(fight, place, path[i]).extra);
    }
    return cost;
}

/* What has been spent of the round after a stretch; negative if it cannot be made. */
static double spent_after(const battle *fight, const world *place, double spent,
                          const fp_pose *path, size_t length) {
    const double cost = stretch_cost(fight, place, path, length);
    const double points = place->def.points;
    if (cost < 0 || points == 0) {
        return cost < 0 ? -1 : spent + cost;
    }
    const double left = points - spent;
    const double hair = 1e-12 * points;
    if (cost > left + hair && !(place->def.overspend && left > hair)) {
        return -1;
    }
    const bool halts =
        path[0].heading == path[1].heading && ground_under(fight, place, path[1]).halt;
    return halts ? points : fmin(spent + cost, points);
}

typedef struct round_costs {
    double *spent;
    size_t *queue;
    bool *queued;
    size_t count, tail;
} round_costs;

static void offer(round_costs *round, size_t pose, double spent) {
    if (spent >= 0 && spent * (1 + 1e-13) < round->spent[pose]) {
        round->spent[pose] = spent;
        if (!round->queued[pose]) {
            round->queued[pose] = true;
            round->queue[round->tail++ % round->count] = pose;
        }
    }
}

/* Tries a last pose after a stretch. */
static void offer_end(const battle *fight, const world *place, round_costs *round, fp_pose *path,
                      size_t length, fp_pose end) {
    path[length] = end;
    if (fp_map_contains(place->map, end.cell) && !same_pose(end, path[length - 1])) {
        offer(
            round, brute_index(place, end),
            spent_after(fight, place, round->spent[brute_index(place, path[0])], path, length + 1));
    }
}

static void offer_moves(const battle *fight, const world *place, round_costs *round, fp_pose from) {
    const int32_t headings = fp_grid_headings(fp_map_grid(place->map));
    fp_pose path[FP_MAX_TURN_RUN + 2] = {from};
    for (int32_t i = 0; i < 9; i++) {
        const fp_cell cell = {from.cell.x + i % 3 - 1, from.cell.y + i / 3 - 1};
        offer_end(fight, place, round, path, 1, (fp_pose){cell, from.heading});
    }
    for (size_t i = 0; i < 2 * place->link_count; i++) {
        const fp_cell ends[] = {place->links[i / 2].from, place->links[i / 2].to};
        if (same_pose(from, (fp_pose){ends[i % 2], from.heading})) {
            offer_end(fight, place, round, path, 1, (fp_pose){ends[1 - i % 2], from.heading});
        }
    }
    for (int32_t reverse = 0; reverse < 2 && place->def.turns; reverse++) {
        size_t length = 1;
        for (; length <= (size_t)place->def.turn_run; length++) {
            const int32_t side = from.heading + reverse * headings / 2;
            path[length] =
                (fp_pose){brute_neighbour(place, path[length - 1].cell, side), from.heading};
        }
        for (int32_t heading = 0; heading < headings; heading++) {
            offer_end(fight, place, round, path, length, (fp_pose){path[length - 1].cell, heading});
        }
    }
}

brute_reach *brute_rounds(const battle *fight, const world *place) {
    const fp_query *query = &fight->query;
    const size_t count = brute_pose_count(place);
    brute_reach *reach = calloc(count, sizeof *reach);
    round_costs round = {calloc(count, sizeof(double)), calloc(count, sizeof(size_t)),
                         calloc(count, sizeof(bool)), count, 0};
    for (size_t i = 0; i < count; i++) {
        reach[i] = (brute_reach){INFINITY, 0};
        round.spent[i] = INFINITY;
    }
    offer(&round, brute_index(place, place->query.start), query->spent);
    for (int32_t number = 1;
         round.tail > 0 && (query->max_rounds == 0 || number <= query->max_rounds); number++) {
        for (size_t head = 0; head < round.tail; head++) {
            const size_t from = round.queue[head % count];
            round.queued[from] = false;
            offer_moves(fight, place, &round, brute_pose(place, from));
        }
        round.tail = 0;
        for (size_t i = 0; i < count; i++) {
            const double cost = (number - 1) * place->def.points + round.spent[i];
            const bool is_start = i == brute_index(place, place->query.start);
            const bool is_new = isinf(reach[i].cost) && !isinf(cost) &&
                                (is_start || query->max_cost == 0 || cost <= query->max_cost);
            reach[i] = is_new ? (brute_reach){cost, number} : reach[i];
            round.spent[i] = INFINITY;
            if (is_new && place->def.points > 0 &&
                !brute_passes_only(fight, place, brute_pose(place, i))) {
                offer(&round, i, 0);
            }
        }
    }
    free(round.spent);
    free(round.queue);
    free(round.queued);
    return reach;
}

fp_status brute_battle(const battle *fight, const world *place, double *cost) {
    *cost = INFINITY;
    if (!brute_fits(place, place->query.start)) {
        return FP_STATUS_START_BLOCKED;
    }
    brute_reach *reach = brute_rounds(fight, place);
    bool goal_fits = false;
    for (size_t i = 0; i < brute_pose_count(place); i++) {
        const fp_pose pose = brute_pose(place, i);
        if ((place->def.turns || pose.heading == place->query.start.heading) &&
            brute_arrives(place, pose) && brute_fits(place, pose) &&
            !brute_passes_only(fight, place, pose)) {
            goal_fits = true;
            *cost = fmin(*cost, reach[i].cost);
        }
    }
    free(reach);
    return !goal_fits ? FP_STATUS_GOAL_BLOCKED : isinf(*cost) ? FP_STATUS_NO_PATH : FP_STATUS_FOUND;
}

double brute_replay(const battle *fight, const fp_pose *path, size_t length, const size_t *stops,
                    size_t stop_count) {
    const world *place = &fight->truth;
    if (place->def.points == 0) {
        return stop_count == 0 ? stretch_cost(fight, place, path, length) : -1;
    }
    double spent = fight->query.spent;
    size_t ended = 0;
    for (size_t i = 0; i + 1 < length && spent >= 0; i++) {
        if (ended < stop_count && stops[ended] == i) {
            if (brute_passes_only(fight, place, path[i])) {
                return -1;
            }
            ended++;
            spent = 0;
        }
        spent = spent_after(fight, place, spent, &path[i], 2);
    }
    return spent < 0 || ended < stop_count ? -1 : (double)ended * place->def.points + spent;
}
