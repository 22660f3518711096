#include "scenes.h"

#include <stdlib.h>

live_world random_scene(uint64_t *seed) {
    static const int32_t sizes[][2] = {{150, 5}, {5, 150}, {14, 14}};
    const int32_t choice = random_below(seed, 10);
    const int32_t *size = sizes[choice < 2 ? choice : 2];
    live_world live = random_live_world_within(seed, size[0], size[1]);
    shuffle_world(&live, seed);
    return live;
}

fp_cell edit_scene(const live_world *live, uint64_t *seed) {
    const int32_t choices = live->place.query.algorithm == FP_ALGORITHM_JPS ? 3 : 6;
    uint8_t kinds[6];
    for (size_t i = 0; i < COUNT(kinds); i++) {
        kinds[i] = (uint8_t) "#..abc"[random_below(seed, choices)];
    }
    const fp_cell cell = random_pose(live, seed).cell;
    const int32_t width = 2 + random_below(seed, 2);
    if (random_below(seed, 4) > 0 ||
        fp_map_write(live->place.map, cell, width, 6 / width, kinds) != FP_OK) {
        fp_map_set(live->place.map, cell, kinds[0]);
    }
    return cell;
}

double random_limit(const live_world *live, uint64_t *seed) {
    return (0.12345 + random_below(seed, 12)) * live->place.def.rules.straight;
}

/* The cheapest of the poses of least distance, among those that cost at most `limit`. */
static void assert_nearest(const fp_search *search, const world *truth, double limit) {
    double *costs = brute_costs(truth);
    int least = INT32_MAX;
    double cheapest = INFINITY;
    for (size_t i = 0; i < brute_pose_count(truth); i++) {
        const int distance = costs[i] < limit ? brute_distance(truth, brute_pose(truth, i)) : -1;
        if (distance >= 0 && (distance < least || (distance == least && costs[i] < cheapest))) {
            least = distance;
            cheapest = costs[i];
        }
    }
    free(costs);
    static fp_pose path[LONGEST_PATH];
    const size_t length = fp_search_path(search, path, LONGEST_PATH);
    assert_in_range(length, 1, LONGEST_PATH);
    assert_int_equal(brute_distance(truth, path[length - 1]), least);
    assert_close(brute_path_cost(truth, path, length), cheapest);
}

fp_status assert_answer(const fp_search *search, const world *truth) {
    const double limit = truth->query.max_cost > 0 ? truth->query.max_cost : INFINITY;
    double cost = 0;
    fp_status status = brute_solve(truth, &cost);
    if (status == FP_STATUS_FOUND && cost < limit) {
        return assert_cheapest(search, truth);
    }
    status = status == FP_STATUS_FOUND ? FP_STATUS_NO_PATH : status;
    assert_int_equal(fp_search_status(search), status);
    if (truth->query.nearest && status != FP_STATUS_START_BLOCKED) {
        assert_nearest(search, truth, limit);
    }
    return status;
}

fp_pose random_pose_near(const live_world *live, fp_pose pose, uint64_t *seed) {
    const world *place = &live->place;
    const int32_t choice = random_below(seed, 8);
    fp_pose near = pose;
    if (choice < 2 && place->def.turns) {
        near.heading = random_pose(live, seed).heading;
    } else if (choice < 4 && place->link_count > 0) {
        near.cell = place->links[random_below(seed, (int32_t)place->link_count)].to;
    } else {
        near.cell.x += random_below(seed, 3) - 1;
        near.cell.y += random_below(seed, 3) - 1;
    }
    return fp_map_contains(place->map, near.cell) ? near : pose;
}

enum { KINDS = 23 };

void tally_add(tally *checked, const live_world *live) {
    const world *place = &live->place;
    const fp_unit_def *def = &place->def;
    const fp_query *query = &place->query;
    const fp_grid grid = fp_map_grid(place->map);
    const bool is[KINDS] = {grid == FP_GRID_SQUARE && def->rules.moves == 4,
                            grid == FP_GRID_SQUARE && def->rules.moves == 8,
                            grid == FP_GRID_HEX_ODD_R,
                            grid == FP_GRID_HEX_EVEN_R,
                            grid == FP_GRID_HEX_ODD_Q,
                            grid == FP_GRID_HEX_EVEN_Q,
                            fp_map_width(place->map) > 64,
                            fp_map_height(place->map) > 64,
                            place->offset_count == 1,
                            place->offset_count >= 4,
                            def->costs['a'] > 0,
                            def->turns && place->offset_count > 1,
                            def->turns && def->turn_run > 0,
                            def->facing.enabled,
                            def->fixed_shape,
                            place->link_count > 0,
                            query->arrive == FP_ARRIVE_COVER,
                            query->arrive == FP_ARRIVE_ANCHOR,
                            query->goal_count > 1,
                            query->range > 0,
                            query->has_goal_heading,
                            live->occupant_count > 1 && !query->avoid.nobody,
                            live->occupant_count > 1 && query->avoid.within > 0};
    for (size_t i = 0; i < KINDS; i++) {
        checked->counts[i] += is[i];
    }
}

void assert_every_kind(const tally *checked, int at_least) {
    for (int i = 0; i < KINDS; i++) {
        if (checked->counts[i] < at_least) {
            fail_msg("kind %d of tally_add was checked only %d times", i, checked->counts[i]);
        }
    }
}

fp_flow *new_flow(void) {
    fp_flow *flow = NULL;
    assert_int_equal(fp_flow_create(NULL, &flow), FP_OK);
    return flow;
}

fp_occupant *new_occupant(fp_map *map, const fp_unit *unit, fp_cell cell) {
    fp_occupant *occupant = NULL;
    assert_int_equal(fp_occupant_create(map, unit, (fp_pose){cell, 0}, &occupant), FP_OK);
    return occupant;
}

void scatter(fp_map *map, uint64_t seed) {
    for (fp_cell cell = {0, 0}; cell.y < fp_map_height(map); cell.y++) {
        for (cell.x = 0; cell.x < fp_map_width(map); cell.x++) {
            const int32_t roll = random_below(&seed, 30);
            fp_map_set(map, cell, roll == 0 ? FP_WALL : roll < 4 ? ',' : FP_FLOOR);
        }
    }
}
