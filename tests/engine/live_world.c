#include "live_world.h"

#include <stdlib.h>

fp_pose random_pose(const live_world *live, uint64_t *seed) {
    const fp_map *map = live->place.map;
    const int32_t x = random_below(seed, fp_map_width(map));
    const int32_t y = random_below(seed, fp_map_height(map));
    return (fp_pose){{x, y}, random_below(seed, fp_grid_headings(fp_map_grid(map)))};
}

static const fp_unit *unit_of(const live_world *live, size_t occupant) {
    return occupant == 0 ? live->unit : live->other_unit;
}

live_world random_live_world(uint64_t *seed, int32_t side) {
    return random_live_world_within(seed, side, side);
}

live_world random_live_world_within(uint64_t *seed, int32_t width, int32_t height) {
    const int32_t features = random_below(seed, 1 << 12);
    const bool jumps = random_below(seed, 4) == 0;
    const world_options options = {width,
                                   height,
                                   .jumpable = jumps,
                                   .terrain = !jumps && features & 1,
                                   .turns = !jumps && features & 2,
                                   .links = !jumps && (features & 12) == 0,
                                   .facing = !jumps && (features & 48) == 0,
                                   .goals = features & 64,
                                   .blocked = (features & 384) == 0};
    live_world live = {.place = random_world(seed, options)};
    live.place.query.algorithm = jumps ? FP_ALGORITHM_JPS : FP_ALGORITHM_ASTAR;
    live.unit = world_unit(&live.place);
    live.other_unit = shaped_unit(live.place.map, features & 512 ? "1x1" : "triangle");
    live.occupant_count = features & 1024 ? 0 : 1 + (size_t)random_below(seed, MOST_OCCUPANTS);
    for (size_t i = 0; i < live.occupant_count; i++) {
        live.held[i][0] = live.held[i][1] = random_pose(&live, seed);
        assert_int_equal(fp_occupant_create(live.place.map, unit_of(&live, i), live.held[i][0],
                                            &live.occupants[i]),
                         FP_OK);
    }
    return live;
}

void live_world_destroy(live_world *live) {
    for (size_t i = 0; i < live->occupant_count; i++) {
        fp_occupant_destroy(live->occupants[i]);
    }
    fp_unit_destroy(live->unit);
    fp_unit_destroy(live->other_unit);
    fp_map_destroy(live->place.map);
}

void move_occupants(live_world *live, uint64_t *seed) {
    for (size_t i = 0; i < live->occupant_count; i++) {
        fp_pose *held = live->held[i];
        held[0] = held[1] = i == 0 ? live->place.query.start : random_pose(live, seed);
        assert_int_equal(fp_occupant_move(live->occupants[i], held[0]), FP_OK);
        while (random_below(seed, 4) == 0) {
            held[1] = random_pose(live, seed);
            assert_int_equal(fp_occupant_reserve(live->occupants[i], held[1]), FP_OK);
        }
        assert_true(same_pose(fp_occupant_pose(live->occupants[i]), held[0]));
    }
}

void shuffle_world(live_world *live, uint64_t *seed) {
    fp_query *query = &live->place.query;
    int tries = 0;
    do {
        query->start.cell = random_pose(live, seed).cell;
    } while (++tries < 8 && !brute_fits(&live->place, query->start));
    query->goal = random_pose(live, seed).cell;
    query->avoid.self = random_below(seed, 12) > 0 ? live->occupants[0] : NULL;
    query->avoid.nobody = random_below(seed, 8) == 0;
    query->avoid.within = random_below(seed, 4) == 0 ? random_below(seed, 6) : 0;
    move_occupants(live, seed);
}

fp_cell random_edit(const live_world *live, uint64_t *seed, bool closes) {
    const fp_cell cell = random_pose(live, seed).cell;
    const int32_t choices = live->place.query.algorithm == FP_ALGORITHM_JPS ? 2 : 5;
    fp_map_set(live->place.map, cell, (uint8_t) "#.abc"[closes ? 0 : random_below(seed, choices)]);
    return cell;
}

world world_with_occupants(const live_world *live) {
    world truth = live->place;
    const fp_avoid *avoid = &truth.query.avoid;
    const fp_cell start = truth.query.start.cell;
    assert_int_equal(fp_map_copy(live->place.map, fp_map_grid(live->place.map), &truth.map), FP_OK);
    for (size_t i = 0; i < 2 * live->occupant_count && !avoid->nobody; i++) {
        fp_cell cells[MOST_OFFSETS];
        const size_t count =
            fp_unit_cells(unit_of(live, i / 2), live->held[i / 2][i % 2], cells, MOST_OFFSETS);
        for (size_t at = 0; at < count && live->occupants[i / 2] != avoid->self; at++) {
            if (avoid->within == 0 || (abs(cells[at].x - start.x) <= avoid->within &&
                                       abs(cells[at].y - start.y) <= avoid->within)) {
                fp_map_set(truth.map, cells[at], FP_WALL);
            }
        }
    }
    return truth;
}

fp_status assert_cheapest(const fp_search *search, const world *truth) {
    double cost = 0;
    const fp_status status = brute_solve(truth, &cost);
    assert_int_equal(fp_search_status(search), status);
    if (status == FP_STATUS_FOUND) {
        static fp_pose path[LONGEST_PATH];
        const size_t length = fp_search_path(search, path, LONGEST_PATH);
        assert_in_range(length, 1, LONGEST_PATH);
        assert_close(fp_search_cost(search), cost);
        assert_close(brute_path_cost(truth, path, length), cost);
        assert_true(same_pose(path[0], truth->query.start));
        assert_true(brute_arrives(truth, path[length - 1]));
    }
    return status;
}
