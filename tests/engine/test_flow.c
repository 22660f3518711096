/* Flow fields, and steering along them. */
#include "checks.h"

/* Edits come both while the field is built and once it is complete. */
static void a_current_field_gives_every_pose_its_cheapest_path(void **state) {
    (void)state;
    fp_flow *flow = new_flow();
    uint64_t seed = 2;
    tally checked[2] = {0}; /* without edits, and with */
    for (int round = 0; round < scaled(9000); round++) {
        live_world live = random_scene(&seed);
        live.place.query.max_cost = round % 4 == 0 ? random_limit(&live, &seed) : 0;
        live.place.query.nearest = round % 7 < 2;
        live.place.query.survives_edits = true;
        const fp_query query = world_query(&live.place);
        const live_world at_first = live;
        const int edits = round % 5 == 0 ? 0 : 1 + round % 2;
        assert_int_equal(fp_flow_begin(flow, live.unit, &query), FP_OK);
        for (int i = 0; i < edits; i++) {
            fp_flow_advance(flow, (uint64_t)random_below(&seed, round % 3 == 0 ? 200 : 12));
            edit_scene(&live, &seed);
        }
        while (fp_flow_advance(flow, 7) == FP_STATUS_SEARCHING) {
            move_occupants(&live, &seed);
        }
        assert_true(fp_flow_is_current(flow) || edits > 0);
        if (fp_flow_is_current(flow)) {
            world truth = world_with_occupants(&at_first);
            assert_int_equal(fp_flow_status(flow), flow_status_of(&truth));
            for (int sample = 0; sample < 2; sample++) {
                /* On a long, thin map few poses have a path, so the second sample seeks one. */
                fp_pose pose;
                int tries = 300 * sample;
                do {
                    pose = random_pose(&live, &seed);
                    pose.heading = truth.def.turns ? pose.heading : query.start.heading;
                } while (tries-- > 0 && !fp_flow_at(flow, pose).reached);
                if (assert_flow_at(flow, truth, pose)) {
                    tally_add(&checked[edits > 0], &live);
                }
            }
            fp_map_destroy(truth.map);
        }
        live_world_destroy(&live);
    }
    assert_every_kind(&checked[0], 10);
    assert_every_kind(&checked[1], 10);
    fp_flow_destroy(flow);
}

static void steering_takes_the_best_open_move_downhill(void **state) {
    (void)state;
    fp_flow *flow = new_flow();
    uint64_t seed = 3;
    int swerves = 0;
    for (int round = 0; round < scaled(3000); round++) {
        live_world live = random_scene(&seed);
        live.place.query.blocked_count = 0;
        fp_query query = world_query(&live.place);
        query.avoid.nobody = true;
        assert_int_equal(fp_flow_begin(flow, live.unit, &query), FP_OK);
        fp_flow_advance(flow, FP_ALL_STEPS);
        for (int sample = 0; sample < 12; sample++) {
            edit_scene(&live, &seed);
            shuffle_world(&live, &seed);
            const world truth = world_with_occupants(&live);
            swerves += assert_steering(flow, &live, &truth);
            fp_map_destroy(truth.map);
        }
        live_world_destroy(&live);
    }
    assert_true(swerves > scaled(200));
    fp_flow_destroy(flow);
}

static void a_field_can_be_read_at_any_moment(void **state) {
    (void)state;
    fp_map *map = blank_map(FP_GRID_SQUARE, 30, 1);
    fp_unit *unit = shaped_unit(map, "1x1");
    fp_occupant *bystander = new_occupant(map, unit, (fp_cell){1, 0});
    fp_flow *flow = new_flow();
    const fp_pose third = {{2, 0}, 0};
    assert_int_equal(fp_flow_advance(flow, 1), FP_STATUS_IDLE);
    assert_false(fp_flow_is_current(flow) || fp_flow_at(flow, third).reached);
    assert_int_equal(fp_flow_steer(flow, third, NULL).kind, FP_MOVE_NONE);
    assert_close(fp_flow_horizon(flow), 0);

    fp_query query = fp_default_flow_query((fp_cell){0, 0});
    assert_int_equal(fp_flow_begin(flow, unit, &query), FP_OK);
    fp_flow_advance(flow, 2);
    assert_false(fp_flow_at(flow, third).reached);
    fp_map_set(map, (fp_cell){10, 0}, FP_WALL);
    assert_int_equal(fp_flow_advance(flow, 1), FP_STATUS_SEARCHING);
    assert_close(fp_flow_horizon(flow), 2);
    fp_pose path[3] = {[2] = {{7, 7}, 0}};
    assert_int_equal(fp_flow_path(flow, third, NULL, 0), 3);
    assert_int_equal(fp_flow_path(flow, third, path, 2), 3);
    assert_true(path[1].cell.x == 1 && path[2].cell.x == 7);
    double costs[30];
    fp_pose next[30];
    fp_flow_read(flow, 0, costs, NULL);
    fp_flow_read(flow, 0, NULL, next);
    assert_true(costs[0] == 0 && costs[2] == 2 && costs[3] > FP_MAX_COST);
    assert_true(next[0].cell.x == 0 && next[2].cell.x == 1 && next[3].cell.x == 3);
    assert_false(fp_flow_at(flow, (fp_pose){{-1, INT32_MAX}, 9}).reached);
    assert_int_equal(fp_flow_steer(flow, third, NULL).kind, FP_MOVE_NONE);

    assert_int_equal(fp_flow_advance(flow, FP_ALL_STEPS), FP_STATUS_FOUND);
    for (int edit = 0; edit < 2 * FP_REMEMBERED_EDITS; edit++) {
        fp_map_set(map, (fp_cell){20, 0}, edit % 2 == 0 ? FP_WALL : FP_FLOOR);
        assert_int_equal(fp_flow_advance(flow, 0), FP_STATUS_FOUND);
    }
    assert_true(fp_flow_is_current(flow));
    fp_map_set(map, (fp_cell){10, 0}, FP_FLOOR);
    fp_flow_advance(flow, 0);
    assert_false(fp_flow_is_current(flow));
    assert_close(fp_flow_at(flow, third).cost, 2);

    query.goal.x = 30;
    assert_int_equal(fp_flow_begin(flow, unit, &query), FP_ERROR_OFF_MAP);
    assert_false(fp_flow_at(flow, third).reached);
    fp_flow_destroy(flow);
    fp_occupant_destroy(bystander);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

static void a_stopped_field_is_not_current_once_the_edit_is_undone(void **state) {
    (void)state;
    fp_map *map = blank_map(FP_GRID_SQUARE, 30, 1);
    fp_unit_def def = fp_default_unit_def();
    def.costs[','] = 3;
    fp_unit *unit = unit_on(map, &def);
    fp_flow *flow = new_flow();
    const fp_query query = fp_default_flow_query((fp_cell){0, 0});
    assert_int_equal(fp_flow_begin(flow, unit, &query), FP_OK);
    fp_map_set(map, (fp_cell){20, 0}, ',');
    assert_int_equal(fp_flow_advance(flow, 1), FP_STATUS_MAP_CHANGED);
    fp_map_set(map, (fp_cell){20, 0}, FP_FLOOR);
    assert_false(fp_flow_is_current(flow));
    fp_flow_destroy(flow);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

static void steering_pays_for_the_way_round_that_an_occupant_leaves(void **state) {
    (void)state;
    fp_map *map = blank_map(FP_GRID_SQUARE, 2, 2);
    fp_map_set_edge(map, (fp_cell){0, 0}, 1, 'r', FP_BOTH_WAYS);
    fp_unit_def def;
    fp_unit_def_init(&def);
    def.rules = (fp_rules){8, FP_CORNERS_ONE, 10, 14};
    def.edge_costs['r'] = 3;
    fp_unit *unit = unit_on(map, &def);
    fp_flow *flow = new_flow();
    const fp_query query = fp_default_flow_query((fp_cell){1, 1});
    assert_int_equal(fp_flow_begin(flow, unit, &query), FP_OK);
    fp_flow_advance(flow, FP_ALL_STEPS);
    const fp_pose here = {{0, 0}, 0};
    assert_close(fp_flow_steer(flow, here, NULL).cost, 14);
    fp_occupant *on_the_dry_way = new_occupant(map, unit, (fp_cell){1, 0});
    assert_close(fp_flow_steer(flow, here, NULL).cost, 17);
    fp_occupant_destroy(on_the_dry_way);
    fp_flow_destroy(flow);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_current_field_gives_every_pose_its_cheapest_path),
        cmocka_unit_test(steering_takes_the_best_open_move_downhill),
        cmocka_unit_test(a_field_can_be_read_at_any_moment),
        cmocka_unit_test(a_stopped_field_is_not_current_once_the_edit_is_undone),
        cmocka_unit_test(steering_pays_for_the_way_round_that_an_occupant_leaves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
