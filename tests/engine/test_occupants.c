/* Occupants: who holds a cell, claims, and path checks. */
#include "checks.h"

static void a_path_check_names_the_first_bad_pose(void **state) {
    (void)state;
    fp_search *search = new_search();
    uint64_t seed = 3;
    tally checked = {0};
    int bad_moves = 0;
    for (int round = 0; round < scaled(16000); round++) {
        live_world live = random_scene(&seed);
        live.place.query.blocked_count = 0;
        const fp_query query = world_query(&live.place);
        solve(search, live.unit, &query);
        static fp_pose path[LONGEST_PATH];
        const size_t length = fp_search_path(search, path, LONGEST_PATH);
        assert_int_equal(fp_path_check(live.unit, path, length, &query.avoid), length);
        move_occupants(&live, &seed);
        edit_scene(&live, &seed);
        if (length > 2 && round % 4 == 0) {
            path[2] =
                round % 8 ? random_pose(&live, &seed) : random_pose_near(&live, path[1], &seed);
        }
        const world truth = world_with_occupants(&live);
        const size_t good = assert_path_check(&live, &truth, path, length);
        if (good < length) {
            tally_add(&checked, &live);
            bad_moves += brute_fits(&truth, path[good]);
        }
        fp_map_destroy(truth.map);
        live_world_destroy(&live);
    }
    assert_every_kind(&checked, 10);
    assert_true(bad_moves > scaled(100));
    fp_search_destroy(search);
}

static void a_claim_is_granted_if_the_move_is_open_and_else_has_blockers(void **state) {
    (void)state;
    uint64_t seed = 6;
    tally refused = {0};
    for (int round = 0; round < scaled(4000); round++) {
        live_world live = random_scene(&seed);
        live.place.query.blocked_count = 0;
        for (int sample = 0; sample < 16 && live.occupant_count > 0; sample++) {
            shuffle_world(&live, &seed);
            if (assert_claim(&live, random_pose_near(&live, live.held[0][0], &seed))) {
                tally_add(&refused, &live);
            }
        }
        live_world_destroy(&live);
    }
    assert_every_kind(&refused, 5);
}

static void the_map_knows_which_cells_are_held(void **state) {
    (void)state;
    uint64_t seed = 7;
    int held = 0;
    for (int round = 0; round < scaled(1500); round++) {
        live_world live = random_scene(&seed);
        fp_map *map = live.place.map;
        live_world bare = live;
        bare.place.map = blank_map(fp_map_grid(map), fp_map_width(map), fp_map_height(map));
        const fp_occupant *self = live.place.query.avoid.self;
        bare.place.query.avoid = (fp_avoid){.self = self};
        fp_map *walls = world_with_occupants(&bare).map;
        for (int sample = 0; sample < 20; sample++) {
            const fp_cell inside = random_pose(&live, &seed).cell;
            const fp_cell corner = {inside.x - 1, inside.y - 1};
            const int32_t width = random_below(&seed, sample % 2 ? 4 : 90);
            const int32_t height = random_below(&seed, 4);
            bool any = false;
            for (int32_t i = 0; i < width * height; i++) {
                const fp_cell cell = {corner.x + i % width, corner.y + i / width};
                const bool is_held = fp_map_contains(map, cell) && fp_map_get(walls, cell) == '#';
                assert_int_equal(fp_map_occupant_at(map, cell, self) != NULL, is_held);
                any |= is_held;
            }
            assert_int_equal(fp_map_occupant_in(map, corner, width, height, self) != NULL, any);
            held += any;
        }
        fp_map_destroy(walls);
        fp_map_destroy(bare.place.map);
        live_world_destroy(&live);
    }
    assert_true(held > scaled(1000));
}

static void overlap_counts_the_cells_under_both_poses(void **state) {
    (void)state;
    uint64_t seed = 8;
    size_t total = 0;
    for (int round = 0; round < scaled(1000); round++) {
        live_world live = random_live_world(&seed, 5);
        const fp_pose poses[2] = {random_pose(&live, &seed), random_pose(&live, &seed)};
        const fp_unit *other = round % 2 ? live.unit : live.other_unit;
        fp_cell cells[2][MOST_OFFSETS];
        const size_t count = fp_unit_cells(live.unit, poses[0], cells[0], MOST_OFFSETS);
        const size_t other_count = fp_unit_cells(other, poses[1], cells[1], MOST_OFFSETS);
        size_t shared = 0;
        for (size_t i = 0; i < count * other_count; i++) {
            shared += memcmp(&cells[0][i % count], &cells[1][i / count], sizeof(fp_cell)) == 0;
        }
        assert_int_equal(fp_unit_overlap(live.unit, poses[0], other, poses[1]), shared);
        total += shared;
        live_world_destroy(&live);
    }
    assert_true(total > scaled(500));
}

/* A corridor is open if just those in it are gone, in whatever order the rest came and went. */
static void a_query_sees_those_who_remain(void **state) {
    (void)state;
    fp_map *map = blank_map(FP_GRID_SQUARE, 3, 30);
    fp_unit *unit = shaped_unit(map, "3x1");
    fp_search *search = new_search();
    fp_occupant *occupants[4] = {0};
    uint64_t seed = 9;
    for (int round = 0; round < 200; round++) {
        const int32_t changed = random_below(&seed, COUNT(occupants));
        fp_occupant *before = occupants[changed];
        fp_occupant_destroy(before);
        occupants[changed] = before ? NULL : new_occupant(map, unit, (fp_cell){1, 5 * changed + 1});
        for (int32_t i = 0; i < (int32_t)COUNT(occupants); i++) {
            const fp_query query = fp_default_query((fp_cell){1, 5 * i}, (fp_cell){1, 5 * i + 2});
            assert_int_equal(solve(search, unit, &query),
                             occupants[i] == NULL ? FP_STATUS_FOUND : FP_STATUS_NO_PATH);
        }
    }
    for (size_t i = 0; i < COUNT(occupants); i++) {
        fp_occupant_destroy(occupants[i]);
    }
    fp_search_destroy(search);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

static void occupants_refuse_bad_poses_and_leave_no_trace(void **state) {
    (void)state;
    fp_map *map = blank_map(FP_GRID_SQUARE, 9, 3);
    fp_map *other = blank_map(FP_GRID_SQUARE, 9, 3);
    fp_unit *unit = shaped_unit(map, "3x3");
    fp_preparation *preparation = NULL;
    assert_int_equal(fp_prepare(unit, NULL, &preparation), FP_OK);
    fp_occupant *occupant = NULL;
    const fp_pose middle = {{4, 1}, 0};
    const fp_pose wild = {{INT32_MAX, INT32_MIN}, -7};
    assert_int_equal(fp_occupant_create(other, unit, middle, &occupant), FP_ERROR_OPTION);
    assert_int_equal(fp_occupant_create(map, unit, middle, &occupant), FP_OK);
    assert_int_equal(fp_occupant_move(occupant, (fp_pose){{9, 0}, 0}), FP_ERROR_OFF_MAP);
    assert_int_equal(fp_occupant_reserve(occupant, (fp_pose){{0, 0}, 4}), FP_ERROR_HEADING);
    assert_int_equal(fp_occupant_claim(occupant, wild).kind, FP_MOVE_NONE);
    assert_int_equal(fp_occupant_blockers(occupant, wild, &occupant, 1), 0);
    assert_int_equal(fp_path_check(unit, (fp_pose[]){{{1, 1}, 0}, wild}, 2, NULL), 1);
    assert_int_equal(fp_path_check(unit, &wild, 1, NULL), 0);
    assert_null(fp_map_occupant_at(map, wild.cell, NULL));
    assert_null(fp_map_occupant_in(map, wild.cell, INT32_MAX, INT32_MIN, NULL));
    assert_ptr_equal(fp_map_occupant_in(map, (fp_cell){2, -9}, INT32_MAX, 10, NULL), occupant);
    assert_null(fp_occupant_owner(occupant));
    fp_occupant_set_owner(occupant, other);
    assert_ptr_equal(fp_occupant_owner(occupant), other);
    assert_int_equal(fp_map_count(map, FP_FLOOR), 27);
    assert_int_equal(fp_preparation_status(preparation), FP_PREPARATION_CURRENT);

    fp_search *search = new_search();
    fp_query query = fp_default_query((fp_cell){1, 1}, (fp_cell){8, 1});
    assert_int_equal(solve(search, unit, &query), FP_STATUS_NO_PATH);
    fp_explanation why;
    assert_int_equal(fp_explain(unit, &query, NULL, NULL, &why), FP_OK);
    assert_int_equal(why.status, FP_STATUS_FOUND);
    fp_explanation_free(&why);
    fp_occupant_destroy(occupant);
    assert_null(fp_map_occupant_at(map, middle.cell, NULL));
    query.algorithm = FP_ALGORITHM_JPS;
    assert_int_equal(solve(search, unit, &query), FP_STATUS_FOUND);
    fp_pose closed[2];
    assert_int_equal(fp_search_closed(search, closed, 2), 2);
    assert_int_equal(closed[0].cell.x + closed[1].cell.x, 1 + 7);
    fp_search_destroy(search);
    fp_preparation_destroy(preparation);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
    fp_map_destroy(other);
}

static void assert_same_search(fp_search *search, fp_search *other) {
    static fp_pose paths[2][LONGEST_PATH];
    assert_int_equal(fp_search_status(search), fp_search_status(other));
    assert_int_equal(fp_search_expanded(search), fp_search_expanded(other));
    const size_t length = fp_search_path(search, paths[0], LONGEST_PATH);
    assert_int_equal(fp_search_path(other, paths[1], LONGEST_PATH), length);
    assert_memory_equal(paths[0], paths[1], length * sizeof(fp_pose));
    fp_waypoints smooth[2];
    assert_int_equal(fp_search_smooth(search, &smooth[0]), FP_OK);
    assert_int_equal(fp_search_smooth(other, &smooth[1]), FP_OK);
    assert_int_equal(smooth[0].count, smooth[1].count);
}

static live_world large_world(uint64_t *seed, bool has_points) {
    const int32_t features = random_below(seed, 256);
    world place = random_world(
        seed,
        (world_options){190, 110, .jumpable = features < 32, .terrain = features & 1,
                        .turns = (features & 6) == 0, .links = (features & 24) == 0,
                        .facing = (features & 96) == 0, .goals = features & 128, .blocked = true});
    paint_boxes(place.map, seed, 12, (fp_cell){120, 6}, FP_FLOOR);
    place.def.points = has_points && place.def.turn_run == 0 ? 7 * place.def.rules.straight : 0;
    return live_world_of(&place, "disc2", false, seed);
}

/* A search masks only a window, which grows. Beyond it lies whatever the last search left. */
static void a_search_on_a_large_map_takes_occupants_exactly_as_walls(void **state) {
    (void)state;
    fp_search *search = new_search();
    fp_search *walled = new_search();
    uint64_t seed = 6;
    int long_ones = 0;
    for (int round = 0; round < scaled(700); round++) {
        live_world live = large_world(&seed, round % 5 == 0);
        shuffle_world(&live, &seed);
        fp_query query = world_query(&live.place);
        query.algorithm = (fp_algorithm)random_below(&seed, FP_ALGORITHM_FASTEST);
        query.nearest = round % 3 == 0;
        query.max_cost = round % 7 == 0 ? 6 * random_limit(&live, &seed) : 0;
        if (round % 2 == 0 && live.occupant_count > 1) {
            query.goal = live.held[1][0].cell;
        }
        const world truth = world_with_occupants(&live);
        fp_unit *unit = world_unit(&truth);
        if (fp_search_begin(search, live.unit, &query) == FP_OK) {
            query.avoid = (fp_avoid){0};
            solve(walled, unit, &query);
            while (fp_search_advance(search, round % 4 == 0 ? 7 : FP_ALL_STEPS) ==
                   FP_STATUS_SEARCHING) {
                move_occupants(&live, &seed);
            }
            assert_same_search(search, walled);
            long_ones += fp_search_path(search, NULL, 0) > 30 && live.occupant_count > 1;
        }
        fp_unit_destroy(unit);
        fp_map_destroy(truth.map);
        live_world_destroy(&live);
    }
    assert_true(long_ones > scaled(30));
    fp_search_destroy(walled);
    fp_search_destroy(search);
}

/* The goal is just beyond a wall, whose near gap an occupant may close. */
static void the_fastest_search_jumps_only_when_a_near_goal_proves_far(void **state) {
    (void)state;
    fp_map *map = blank_map(FP_GRID_SQUARE, 200, 200);
    fp_map_fill(map, (fp_cell){100, 1}, 1, 198, FP_WALL);
    fp_unit *unit = shaped_unit(map, "1x1");
    fp_occupant *guard = new_occupant(map, unit, (fp_cell){5, 5});
    fp_search *search = new_search();
    fp_query query = fp_default_query((fp_cell){99, 0}, (fp_cell){101, 0});
    query.algorithm = FP_ALGORITHM_FASTEST;
    query.survives_edits = true;
    assert_int_equal(solve(search, unit, &query), FP_STATUS_FOUND);
    assert_int_equal(fp_search_algorithm(search), FP_ALGORITHM_ASTAR);

    fp_occupant_move(guard, (fp_pose){{100, 0}, 0});
    assert_int_equal(solve(search, unit, &query), FP_STATUS_FOUND);
    const uint64_t expanded = fp_search_expanded(search);
    assert_in_range(expanded, 1000, 1200);
    assert_int_equal(fp_search_begin(search, unit, &query), FP_OK);
    fp_occupant_destroy(guard);
    while (fp_search_advance(search, 1) == FP_STATUS_SEARCHING) {
    }
    assert_int_equal(fp_search_expanded(search), expanded);
    assert_int_equal(fp_search_algorithm(search), FP_ALGORITHM_JPS);
    assert_close(fp_search_cost(search), 400);
    assert_int_equal(fp_search_path(search, NULL, 0), 401);
    fp_search_destroy(search);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_check_names_the_first_bad_pose),
        cmocka_unit_test(a_claim_is_granted_if_the_move_is_open_and_else_has_blockers),
        cmocka_unit_test(the_map_knows_which_cells_are_held),
        cmocka_unit_test(overlap_counts_the_cells_under_both_poses),
        cmocka_unit_test(a_query_sees_those_who_remain),
        cmocka_unit_test(occupants_refuse_bad_poses_and_leave_no_trace),
        cmocka_unit_test(a_search_on_a_large_map_takes_occupants_exactly_as_walls),
        cmocka_unit_test(the_fastest_search_jumps_only_when_a_near_goal_proves_far),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
