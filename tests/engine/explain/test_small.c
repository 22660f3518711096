/* Explanations and clearances against the brute force. */
#include "world_unit.h"

#include <stdio.h>
#include <stdlib.h>

static bool has_path(const world *place) {
    double cost = 0;
    return brute_solve(place, &cost) == FP_STATUS_FOUND;
}

static bool opens_without(const world *place, fp_cell_list cells, size_t spared) {
    world repaired = *place;
    assert_int_equal(fp_map_copy(place->map, fp_map_grid(place->map), &repaired.map), FP_OK);
    for (size_t i = 0; i < cells.count; i++) {
        if (i != spared) {
            fp_map_set(repaired.map, cells.cells[i], FP_FLOOR);
        }
    }
    const bool opens = has_path(&repaired);
    fp_map_destroy(repaired.map);
    return opens;
}

static fp_cell_list impassable_cells(const world *place) {
    fp_cell_list list = {calloc(brute_pose_count(place), sizeof *list.cells), 0};
    for (size_t i = 0; brute_pose(place, i).heading == 0; i++) {
        const fp_cell cell = brute_pose(place, i).cell;
        if (place->def.costs[fp_map_get(place->map, cell)] == FP_IMPASSABLE) {
            list.cells[list.count++] = cell;
        }
    }
    return list;
}

static void check_repair(const world *place, const fp_explanation *why) {
    const fp_cell_list walls = impassable_cells(place);
    assert_int_equal(why->repairable, opens_without(place, walls, SIZE_MAX));
    if (why->repairable) {
        assert_true(opens_without(place, why->clear, SIZE_MAX));
    }
    for (size_t i = 0; i < why->clear.count; i++) {
        assert_false(opens_without(place, why->clear, i));
    }
    for (size_t i = 0; why->clear.count > 1 && i < walls.count; i++) {
        assert_false(opens_without(place, (fp_cell_list){&walls.cells[i], 1}, SIZE_MAX));
    }
    free(walls.cells);
}

static void name_size(const world *place, int size, char name[32]) {
    snprintf(name, 32, fp_map_grid(place->map) == FP_GRID_SQUARE ? "%dx%d" : "disc%d", size, size);
}

static void check_largest(world place, int32_t largest) {
    int32_t expected = -1;
    place.def.turns = place.def.facing.enabled = place.query.has_goal_heading = false;
    const bool square = fp_map_grid(place.map) == FP_GRID_SQUARE;
    for (int size = square; size <= (square ? 11 : 5); size++) {
        char name[32];
        name_size(&place, size, name);
        world_set_shape(&place, name);
        expected = has_path(&place) ? size : expected;
    }
    assert_int_equal(largest, expected);
}

static void check_reach(const world *place, const fp_explanation *why) {
    double *costs = brute_costs(place);
    const size_t area = (size_t)fp_map_width(place->map) * fp_map_height(place->map);
    for (size_t cell = 0; cell < area; cell++) {
        bool reached = false;
        for (size_t at = cell; at < brute_pose_count(place); at += area) {
            reached |= !isinf(costs[at]);
        }
        assert_int_equal(why->reachable[cell], reached);
    }
    assert_true(same_pose(why->nearest_path[0], place->query.start));
    assert_true(brute_path_cost(place, why->nearest_path, why->nearest_length) >= 0);
    assert_int_equal(why->has_gap, why->status == FP_STATUS_NO_PATH && why->repairable);
    if (why->has_gap) {
        assert_false(isinf(costs[brute_index(place, why->gap_from)]));
        assert_true(brute_move_cost(place, why->gap_from, why->gap_to) < 0);
    }
    free(costs);
}

static void unblock(world *place, fp_cell_list cells, size_t spared) {
    for (size_t i = 0; i < cells.count * place->query.blocked_count; i++) {
        fp_cell *cell = &place->blocked[i / cells.count];
        if (i % cells.count != spared &&
            memcmp(cell, &cells.cells[i % cells.count], sizeof *cell) == 0) {
            cell->x = -1;
        }
    }
}

/* Makes the change that a cause names. False if it names none. */
static bool make_change(world *place, const fp_explanation *why) {
    for (size_t i = 0; i < place->link_count; i++) {
        place->links[i].two_way |= why->cause == FP_CAUSE_ONE_WAY_LINK;
        place->links[i].units = why->cause == FP_CAUSE_OTHERS_LINK ? NULL : place->links[i].units;
    }
    switch (why->cause) {
    case FP_CAUSE_BLOCKED:
        assert_true(why->culprits.count > 0);
        unblock(place, why->culprits, SIZE_MAX);
        break;
    case FP_CAUSE_GOAL_HEADING:
        place->query.goal_heading = why->cause_pose.heading;
        break;
    case FP_CAUSE_CORNERS:
        place->def.rules.corners = why->corners;
        break;
    case FP_CAUSE_CANNOT_REVERSE:
        place->def.facing.reverse = 1;
        break;
    case FP_CAUSE_NO_ROOM_TO_TURN:
    case FP_CAUSE_CANNOT_TURN:
        assert_int_equal(place->def.turns, why->cause == FP_CAUSE_NO_ROOM_TO_TURN);
        place->def.turns = true;
        place->def.turn_run = 0;
        break;
    case FP_CAUSE_FACING:
        place->def.facing.enabled = false;
        break;
    case FP_CAUSE_TOO_BIG:
        world_set_shape(place, "1x1");
        break;
    default:
        return why->cause == FP_CAUSE_ONE_WAY_LINK || why->cause == FP_CAUSE_OTHERS_LINK;
    }
    return true;
}

/* The cell, link or pose that is named is one that matters, and not a short cut on the way. */
static void check_place(const world *place, const world *changed, const fp_explanation *why) {
    for (size_t i = 0; why->cause == FP_CAUSE_BLOCKED && i < why->culprits.count; i++) {
        world opened = *place;
        unblock(&opened, why->culprits, i);
        assert_false(has_path(&opened));
    }
    if (why->cause < FP_CAUSE_ONE_WAY_LINK || why->cause > FP_CAUSE_FACING) {
        return;
    }
    double *costs = brute_costs(place);
    assert_false(isinf(costs[brute_index(place, why->cause_pose)]));
    bool leads_out = why->cause == FP_CAUSE_NO_ROOM_TO_TURN || place->def.turn_run > 0;
    for (size_t at = 0; at < brute_pose_count(place); at++) {
        leads_out |= isinf(costs[at]) &&
                     brute_move_cost(changed, why->cause_pose, brute_pose(place, at)) >= 0;
    }
    assert_true(leads_out);
    if (why->cause <= FP_CAUSE_OTHERS_LINK) {
        const fp_link *link = &place->links[why->link];
        const int32_t heading = why->cause_pose.heading;
        assert_int_not_equal(isinf(costs[brute_index(place, (fp_pose){link->from, heading})]),
                             isinf(costs[brute_index(place, (fp_pose){link->to, heading})]));
    }
    free(costs);
}

static void check_cause(const world *place, const fp_explanation *why) {
    world changed = *place;
    assert_int_equal(why->cause == FP_CAUSE_NONE, why->status == FP_STATUS_FOUND);
    if (make_change(&changed, why)) {
        double cost = 0;
        const fp_status status = brute_solve(&changed, &cost);
        const bool sweep_blocked = why->cause == FP_CAUSE_NO_ROOM_TO_TURN && !why->lacks_run;
        const bool never_faces_it = why->cause == FP_CAUSE_GOAL_HEADING && !place->def.turns;
        assert_true(never_faces_it ? place->query.goal_heading != place->query.start.heading
                                   : (status == why->status) == sweep_blocked);
        assert_true(!sweep_blocked || why->gap_from.heading != why->gap_to.heading);
        if (why->status == FP_STATUS_NO_PATH) {
            check_place(place, &changed, why);
        }
    } else if (why->cause == FP_CAUSE_TERRAIN) {
        assert_true(opens_without(place, why->culprits, SIZE_MAX));
    } else if (why->cause == FP_CAUSE_NO_WAY) {
        static const fp_cause others[] = {FP_CAUSE_CORNERS,      FP_CAUSE_FACING,
                                          FP_CAUSE_ONE_WAY_LINK, FP_CAUSE_OTHERS_LINK,
                                          FP_CAUSE_TOO_BIG,      FP_CAUSE_CANNOT_TURN};
        for (size_t i = 0; i < COUNT(others) - place->def.turns; i++) {
            changed = *place;
            make_change(&changed,
                        &(fp_explanation){.cause = others[i], .corners = FP_CORNERS_ALWAYS});
            assert_false(has_path(&changed));
        }
    }
}

/* Sets the bit of its cause, destroys the map, and returns how many cells there are to clear. */
static size_t check_level(const world *place, uint32_t *causes) {
    fp_unit *unit = world_unit(place);
    fp_explanation why;
    const fp_query query = world_query(place);
    assert_int_equal(fp_explain(unit, &query, NULL, NULL, &why), FP_OK);
    double cost = 0;
    assert_int_equal(why.status, brute_solve(place, &cost));
    check_largest(*place, why.largest);
    check_repair(place, &why);
    check_cause(place, &why);
    *causes |= 1U << why.cause;
    if (why.status == FP_STATUS_NO_PATH || why.status == FP_STATUS_GOAL_BLOCKED) {
        check_reach(place, &why);
    }
    const size_t count = why.clear.count;
    fp_explanation_free(&why);
    fp_unit_destroy(unit);
    fp_map_destroy(place->map);
    return count;
}

/* Returns a bit for each cause that it met. */
static uint32_t check_random_levels(uint64_t seed, bool links, bool features) {
    uint32_t causes = 0;
    int several = 0;
    for (int i = 0; i < (features ? 5000 : 1200); i++) {
        world place =
            random_world(&seed, (world_options){.width = features ? 8 : 11,
                                                .height = features ? 8 : 11,
                                                .terrain = i % 3 == 0,
                                                .turns = i % (features ? 2 : 4) == 0,
                                                .facing = features && i % 5 > 0,
                                                .goals = features && i % 7 > 3,
                                                .blocked = features && i % 11 > 6,
                                                .links = links && (!features || i % 13 > 8)});
        for (int walls = random_below(&seed, 25); walls > 0; walls--) {
            fp_map_set(place.map, (fp_cell){random_below(&seed, 11), random_below(&seed, 11)}, '#');
        }
        several += check_level(&place, &causes) > 1;
    }
    assert_true(several > 100);
    return causes;
}

static void explanations_hold_on_random_levels(void **state) {
    (void)state;
    check_random_levels(1, false, false);
}

static void explanations_hold_with_one_way_links(void **state) {
    (void)state;
    check_random_levels(3, true, false);
}

static void explanations_hold_with_facing_goals_and_blocked_cells(void **state) {
    (void)state;
    assert_int_equal(check_random_levels(4, true, true), (2U << FP_CAUSE_NO_WAY) - 1);
}

/* A long unit that only drives forward has few ways, so one blocked sweep often decides. */
static void explanations_hold_for_cars(void **state) {
    (void)state;
    uint64_t seed = 5;
    uint32_t causes = 0;
    for (int i = 0; i < 1000; i++) {
        world place = random_world(&seed, (world_options){.width = 1, .height = 1, .turns = true});
        const fp_grid grid = fp_map_grid(place.map);
        fp_map_destroy(place.map);
        place.map = blank_map(grid, 7, 7);
        world_set_shape(&place, i % 2 == 0 ? "2x1" : "3x1");
        place.def.facing.enabled = true;
        place.def.turn_run = 1 + i % 3 / 2;
        place.query.start.cell = (fp_cell){3, 3};
        place.query.goal = (fp_cell){random_below(&seed, 7), random_below(&seed, 7)};
        for (int walls = 0; walls < 8; walls++) {
            fp_map_set(place.map, (fp_cell){random_below(&seed, 7), random_below(&seed, 7)}, '#');
        }
        check_level(&place, &causes);
    }
    assert_true(causes >> FP_CAUSE_NO_ROOM_TO_TURN & 1);
}

/* Clearing a cell here frees only a sweep, for a run that begins where the start cannot yet get. */
static void a_cleared_sweep_opens_the_run_before_it(void **state) {
    (void)state;
    static const char *const rows[] = {"...#...", "..#..#.", "#....#.", "#......",
                                       "...#...", "....#..", "......."};
    world place = {.map = drawn_map(rows, COUNT(rows)),
                   .def = fp_default_unit_def(),
                   .query = {.start = {{3, 3}, 3}, .goal = {0, 2}}};
    world_set_shape(&place, "3x1");
    place.def.turns = place.def.facing.enabled = true;
    place.def.turn_run = 2;
    uint32_t causes = 0;
    assert_true(check_level(&place, &causes) > 1);
}

static void a_boat_is_told_which_land_stops_it(void **state) {
    (void)state;
    static const char *const rows[] = {".......", "~~~.~~~", "......."};
    fp_map *map = drawn_map(rows, COUNT(rows));
    const fp_unit_def def = {.rules = fp_default_rules(), .costs['~'] = 1};
    fp_unit *boat = unit_on(map, &def);
    const fp_query query = fp_default_query((fp_cell){0, 1}, (fp_cell){6, 1});
    fp_explanation why;
    assert_int_equal(fp_explain_briefly(boat, &query, NULL, NULL, &why), FP_OK);
    assert_int_equal(why.cause, FP_CAUSE_TERRAIN);
    assert_int_equal(why.culprits.count, 1);
    assert_true(same_pose((fp_pose){why.culprits.cells[0], 0}, (fp_pose){{3, 1}, 0}));
    assert_false(why.repairable);
    assert_null(why.reachable);
    fp_explanation_free(&why);
    fp_unit_destroy(boat);
    fp_map_destroy(map);
}

static void a_pocket_is_sealed_only_against_the_way_in(void **state) {
    (void)state;
    fp_map *map = blank_map(FP_GRID_SQUARE, 400, 400);
    fp_map_write(map, (fp_cell){10, 10}, 3, 3, (const uint8_t *)"####.####");
    const fp_query query = fp_default_query((fp_cell){5, 5}, (fp_cell){11, 11});
    for (int inward = 0; inward < 2; inward++) {
        const fp_cell ends[] = {query.goal, {399, 399}};
        const fp_link link = {.from = ends[inward], .to = ends[!inward]};
        fp_unit_def def = fp_default_unit_def();
        def.links = &link;
        def.link_count = 1;
        fp_unit *unit = unit_on(map, &def);
        fp_explanation why;
        assert_int_equal(fp_explain_briefly(unit, &query, NULL, NULL, &why), FP_OK);
        assert_int_equal(why.cause, inward ? FP_CAUSE_NONE : FP_CAUSE_ONE_WAY_LINK);
        fp_explanation_free(&why);
        fp_unit_destroy(unit);
    }
    fp_map_destroy(map);
}

static bool stop_at_once(void *context, double share) {
    (void)context;
    (void)share;
    return false;
}

static void a_narrow_gate_is_named(void **state) {
    (void)state;
    static const char *const rows[] = {"....#....", "....#....", ".........", "....#....",
                                       "....#...."};
    fp_map *map = drawn_map(rows, COUNT(rows));
    fp_unit *tank = shaped_unit(map, "2x2");
    fp_query query = fp_default_query((fp_cell){0, 1}, (fp_cell){8, 1});
    fp_explanation why;
    assert_int_equal(fp_explain(tank, &query, stop_at_once, NULL, &why), FP_ERROR_CANCELLED);
    assert_int_equal(fp_explain(tank, &query, NULL, NULL, &why), FP_OK);
    assert_int_equal(why.largest, 1);
    assert_int_equal(why.clear.count, 1);
    assert_true(same_pose((fp_pose){why.clear.cells[0], 0}, (fp_pose){{4, 1}, 0}));
    assert_true(same_pose(why.gap_to, (fp_pose){{3, 1}, 0}));
    assert_true(same_pose(why.nearest_path[why.nearest_length - 1], (fp_pose){{2, 1}, 0}));
    fp_explanation_free(&why);

    query.start.cell = (fp_cell){3, 0};
    assert_int_equal(fp_explain(tank, &query, NULL, NULL, &why), FP_OK);
    assert_int_equal(why.status, FP_STATUS_START_BLOCKED);
    assert_int_equal(why.blockers.count, 2);
    fp_explanation_free(&why);
    fp_unit_destroy(tank);
    fp_map_destroy(map);
}

static void clearance_is_the_largest_size_that_fits(void **state) {
    (void)state;
    uint64_t seed = 2;
    for (int i = 0; i < 300; i++) {
        world place = random_world(&seed, (world_options){.width = 11, .height = 11});
        fp_unit *unit = unit_on(place.map, &place.def);
        uint8_t sizes[11 * 11];
        assert_int_equal(fp_clearance(unit, sizes), FP_OK);
        const int square = fp_map_grid(place.map) == FP_GRID_SQUARE;
        for (int size = 1; size <= (square ? 11 : 6); size++) {
            char name[32];
            name_size(&place, size - !square, name);
            world_set_shape(&place, name);
            for (size_t at = 0; brute_pose(&place, at).heading == 0; at++) {
                assert_int_equal(sizes[at] >= size, brute_fits(&place, brute_pose(&place, at)));
            }
        }
        fp_unit_destroy(unit);
        fp_map_destroy(place.map);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(explanations_hold_on_random_levels),
        cmocka_unit_test(explanations_hold_with_one_way_links),
        cmocka_unit_test(explanations_hold_with_facing_goals_and_blocked_cells),
        cmocka_unit_test(explanations_hold_for_cars),
        cmocka_unit_test(a_cleared_sweep_opens_the_run_before_it),
        cmocka_unit_test(a_boat_is_told_which_land_stops_it),
        cmocka_unit_test(a_pocket_is_sealed_only_against_the_way_in),
        cmocka_unit_test(a_narrow_gate_is_named),
        cmocka_unit_test(clearance_is_the_largest_size_that_fits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
