/* Every algorithm against the brute force, on random levels. */
#include "brute_force.h"
#include "fixtures.h"

#include <stdlib.h>

/* Returns what the path costs by the brute force's rules. */
static double check_path(const world *place, const fp_search *search) {
    const size_t length = fp_search_path(search, NULL, 0);
    fp_pose *path = malloc(length * sizeof *path);
    assert_int_equal(fp_search_path(search, path, length), length);
    assert_true(same_pose(path[0], place->query.start));
    assert_true(brute_arrives(place, path[length - 1]));
    double cost = 0;
    for (size_t i = 1; i < length; i++) {
        const double move = brute_move_cost(place, path[i - 1], path[i]);
        assert_true(move >= 0);
        cost += move;
    }
    free(path);
    assert_close(fp_search_cost(search), cost);
    return cost;
}

typedef void vary_fn(world *place, uint64_t *seed);

/* `slack` is how many times the best cost a path may be. */
static void check_worlds(uint64_t seed, int count, world_options options, vary_fn *vary,
                         double slack) {
    fp_search *search = new_search();
    int found = 0;
    for (int i = 0; i < count; i++) {
        world place = random_world(&seed, options);
        place.query.ties = random_below(&seed, 2) ? FP_TIES_NEWEST : random_below(&seed, 3);
        vary(&place, &seed);
        fp_unit *unit = unit_on(place.map, &place.def);
        double best = 0;
        const fp_status expected = brute_solve(&place, &best);
        assert_int_equal(solve(search, unit, &place.query), expected);
        if (expected == FP_STATUS_FOUND) {
            found++;
            const double cost = check_path(&place, search);
            if (cost > best * slack * (1 + 1e-6) || cost < best * (1 - 1e-9)) {
                fail_msg("level %d: cost %.9g, best %.9g", i, cost, best);
            }
        }
        fp_unit_destroy(unit);
        fp_map_destroy(place.map);
    }
    assert_true(found > count / 8);
    fp_search_destroy(search);
}

static void astar_or_dijkstra(world *place, uint64_t *seed) {
    place->query.algorithm = random_below(seed, 4) ? FP_ALGORITHM_ASTAR : FP_ALGORITHM_DIJKSTRA;
}

static void plain_levels(void **state) {
    (void)state;
    check_worlds(1, 2500, (world_options){0}, astar_or_dijkstra, 1);
    check_worlds(2, 150, (world_options){.width = 150, .height = 12}, astar_or_dijkstra, 1);
}

static void terrain(void **state) {
    (void)state;
    check_worlds(3, 2000, (world_options){.terrain = true}, astar_or_dijkstra, 1);
    check_worlds(4, 100, (world_options){.width = 150, .height = 12, .terrain = true},
                 astar_or_dijkstra, 1);
}

static void turning(void **state) {
    (void)state;
    check_worlds(5, 500, (world_options){.turns = true}, astar_or_dijkstra, 1);
    check_worlds(6, 400, (world_options){.turns = true, .terrain = true}, astar_or_dijkstra, 1);
}

static void jump(world *place, uint64_t *seed) {
    place->query.algorithm = FP_ALGORITHM_JPS;
    place->query.heuristic = random_below(seed, 4) ? FP_HEURISTIC_EXACT : FP_HEURISTIC_CHEBYSHEV;
}

static void jump_points(void **state) {
    (void)state;
    check_worlds(7, 3000, (world_options){.jumpable = true}, jump, 1);
    check_worlds(8, 150, (world_options){.width = 150, .height = 20, .jumpable = true}, jump, 1);
    check_worlds(9, 150, (world_options){.width = 20, .height = 150, .jumpable = true}, jump, 1);
}

static void underestimate(world *place, uint64_t *seed) {
    place->def.rules.diagonal = place->def.rules.straight * sqrt(2);
    const bool square = fp_map_grid(place->map) == FP_GRID_SQUARE;
    static const fp_heuristic choices[] = {FP_HEURISTIC_EUCLIDEAN, FP_HEURISTIC_CHEBYSHEV,
                                           FP_HEURISTIC_ZERO, FP_HEURISTIC_OCTILE};
    place->query.heuristic = choices[random_below(seed, square ? 4 : 3)];
    place->query.weight = random_below(seed, 2) ? 1 : 0.6;
}

static void admissible_heuristics(void **state) {
    (void)state;
    check_worlds(10, 1200, (world_options){.terrain = true}, underestimate, 1);
    check_worlds(11, 1200, (world_options){0}, underestimate, 1);
}

static void double_weight(world *place, uint64_t *seed) {
    place->query.weight = 1 + random_below(seed, 11) / 10.0;
}

static void weighted_astar_stays_within_its_weight(void **state) {
    (void)state;
    check_worlds(12, 1200, (world_options){.terrain = true}, double_weight, 2);
}

static void anything(world *place, uint64_t *seed) {
    place->query.algorithm = random_below(seed, FP_ALGORITHM_JPS);
    place->query.heuristic = random_below(seed, FP_HEURISTIC_ZERO + 1);
    place->query.weight = random_below(seed, 2) ? 1 : FP_MAX_WEIGHT;
}

static void every_setting_gives_a_legal_path(void **state) {
    (void)state;
    check_worlds(13, 1200, (world_options){.terrain = true}, anything, 1e12);
    check_worlds(14, 250, (world_options){.turns = true}, anything, 1e12);
}

static void equal_moves(world *place, uint64_t *seed) {
    place->query.algorithm = FP_ALGORITHM_BFS;
    place->def.rules.diagonal = place->def.turn_cost = place->def.rules.straight;
    place->def.turns = random_below(seed, 4) == 0;
}

static void breadth_first_makes_fewest_moves(void **state) {
    (void)state;
    check_worlds(15, 800, (world_options){0}, equal_moves, 1);
}

static void flood_gives_every_cost(void **state) {
    (void)state;
    uint64_t seed = 16;
    fp_search *search = new_search();
    for (int i = 0; i < 300; i++) {
        world place = random_world(&seed, (world_options){.terrain = true, .turns = i % 3 == 0});
        place.query.flood = true;
        fp_unit *unit = unit_on(place.map, &place.def);
        if (solve(search, unit, &place.query) == FP_STATUS_NO_PATH) {
            double *costs = brute_costs(&place);
            for (size_t index = 0; index < brute_pose_count(&place); index++) {
                const fp_node node = fp_search_node(search, brute_pose(&place, index));
                assert_int_equal(node.state, isinf(costs[index]) ? FP_NODE_UNSEEN : FP_NODE_CLOSED);
                /* A turn that costs less than any step is held less exactly than the steps are. */
                assert_true(isinf(costs[index]) ||
                            fabs(node.g - costs[index]) <= 1e-6 * (costs[index] + 1));
            }
            free(costs);
        } else {
            assert_false(brute_fits(&place, place.query.start));
        }
        fp_unit_destroy(unit);
        fp_map_destroy(place.map);
    }
    fp_search_destroy(search);
}

static void units_follow_edits(void **state) {
    (void)state;
    uint64_t seed = 17;
    fp_search *search = new_search();
    for (int i = 0; i < 250; i++) {
        const bool jumps = i % 4 == 0;
        world place = random_world(&seed, (world_options){.width = i % 2 ? 20 : 80,
                                                          .terrain = !jumps,
                                                          .turns = i % 4 == 1,
                                                          .jumpable = jumps});
        place.query.algorithm = jumps ? FP_ALGORITHM_JPS : FP_ALGORITHM_ASTAR;
        fp_unit *unit = unit_on(place.map, &place.def);
        for (int edit = 0; edit < 40; edit++) {
            const fp_cell cell = {random_below(&seed, fp_map_width(place.map)),
                                  random_below(&seed, fp_map_height(place.map))};
            assert_int_equal(fp_map_set(place.map, cell, "....#abc"[random_below(&seed, 8)]),
                             FP_OK);
        }
        for (size_t index = 0; index < brute_pose_count(&place); index++) {
            const fp_pose pose = brute_pose(&place, index);
            assert_int_equal(fp_unit_fits(unit, pose), brute_fits(&place, pose));
        }
        double best = 0;
        assert_int_equal(solve(search, unit, &place.query), brute_solve(&place, &best));
        assert_close(fp_search_cost(search), isinf(best) ? 0 : best);
        fp_unit_destroy(unit);
        fp_map_destroy(place.map);
    }
    fp_search_destroy(search);
}

static void the_longest_shapes_fit_where_they_should(void **state) {
    (void)state;
    uint64_t seed = 18;
    for (fp_grid grid = FP_GRID_SQUARE; grid <= FP_GRID_HEX_EVEN_Q; grid++) {
        world place = {.map = blank_map(grid, 140, 135), .def = fp_default_unit_def()};
        world_set_shape(&place, "65x1");
        place.offsets[place.offset_count++] = (fp_offset){32, 32};
        fp_shape_set(&place.def.shape, (fp_offset){32, 32}, true);
        fp_unit *unit = unit_on(place.map, &place.def);
        for (int i = 0; i < 100; i++) {
            fp_map_set(place.map, (fp_cell){random_below(&seed, 140), random_below(&seed, 135)},
                       FP_WALL);
        }
        for (size_t index = 0; index < brute_pose_count(&place); index += 7) {
            const fp_pose pose = brute_pose(&place, index);
            assert_int_equal(fp_unit_fits(unit, pose), brute_fits(&place, pose));
        }
        fp_unit_destroy(unit);
        fp_map_destroy(place.map);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_levels),
        cmocka_unit_test(terrain),
        cmocka_unit_test(turning),
        cmocka_unit_test(jump_points),
        cmocka_unit_test(admissible_heuristics),
        cmocka_unit_test(weighted_astar_stays_within_its_weight),
        cmocka_unit_test(every_setting_gives_a_legal_path),
        cmocka_unit_test(breadth_first_makes_fewest_moves),
        cmocka_unit_test(flood_gives_every_cost),
        cmocka_unit_test(units_follow_edits),
        cmocka_unit_test(the_longest_shapes_fit_where_they_should),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
