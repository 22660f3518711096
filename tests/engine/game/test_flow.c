/* Flow fields, and steering along them. */
#include "scenes.h"

#include <stdlib.h>

static bool has_heading(const world *truth, fp_pose pose) {
    return truth->def.turns || pose.heading == truth->query.start.heading;
}

/* The status of a complete field. With `nearest`, a blocked goal becomes the poses that it leads
 * to. */
static fp_status settle_goal(world *truth) {
    int least = INT32_MAX;
    for (size_t i = 0; i < brute_pose_count(truth); i++) {
        const fp_pose pose = brute_pose(truth, i);
        if (has_heading(truth, pose) && brute_fits(truth, pose)) {
            if (brute_arrives(truth, pose)) {
                return FP_STATUS_FOUND;
            }
            least = (int)fmin(least, brute_distance(truth, pose));
        }
    }
    if (truth->query.nearest) {
        truth->query.range = least;
        truth->query.has_goal_heading = false;
    }
    return FP_STATUS_GOAL_BLOCKED;
}

/* Returns whether the pose has a path. */
static bool check_flow_at(const fp_flow *flow, world truth, fp_pose pose) {
    truth.query.start = pose;
    double cost = 0;
    const bool found = brute_solve(&truth, &cost) == FP_STATUS_FOUND &&
                       (truth.query.max_cost == 0 || cost <= truth.query.max_cost);
    const fp_flow_node node = fp_flow_at(flow, pose);
    static fp_pose path[LONGEST_PATH];
    const size_t length = fp_flow_path(flow, pose, path, LONGEST_PATH);
    assert_int_equal(node.reached, found);
    assert_int_equal(length > 0, found);
    fp_pose ahead[3];
    const size_t written = fp_flow_ahead(flow, pose, ahead, COUNT(ahead));
    assert_int_equal(written, length < COUNT(ahead) ? length : COUNT(ahead));
    assert_memory_equal(ahead, path, written * sizeof *ahead);
    if (found) {
        assert_close(node.cost, cost);
        assert_true(node.cost <= fp_flow_horizon(flow));
        assert_close(brute_path_cost(&truth, path, length), cost);
        assert_true(same_pose(path[0], pose) && brute_arrives(&truth, path[length - 1]));
        assert_true(same_pose(node.next.to, path[length > 1 ? 1 + abs(node.next.run) : 0]));
        assert_close(node.next.cost + fp_flow_at(flow, node.next.to).cost, cost);
    }
    return found;
}

/* Edits come both while the field is built and once it is complete. */
static void a_current_field_gives_every_pose_its_cheapest_path(void **state) {
    (void)state;
    fp_flow *flow = new_flow();
    uint64_t seed = 2;
    tally checked[2] = {0}; /* without edits, and with */
    for (int round = 0; round < 9000; round++) {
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
            assert_int_equal(fp_flow_status(flow), settle_goal(&truth));
            for (int sample = 0; sample < 2; sample++) {
                fp_pose pose = random_pose(&live, &seed);
                pose.heading = truth.def.turns ? pose.heading : query.start.heading;
                if (check_flow_at(flow, truth, pose)) {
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

/* Whether the brute force allows the run of a move, if it has one, and then its end. */
static bool is_open(const world *truth, fp_pose from, fp_move move) {
    const fp_grid grid = fp_map_grid(truth->map);
    const fp_offset step = fp_grid_turn(grid, (fp_offset){move.run < 0 ? -1 : 1, 0}, from.heading);
    for (int32_t i = 0; i < abs(move.run); i++) {
        const fp_pose next = {fp_grid_add(grid, from.cell, step), from.heading};
        if (brute_move_cost(truth, from, next) < 0) {
            return false;
        }
        from = next;
    }
    return same_pose(from, move.to) ? brute_fits(truth, from)
                                    : brute_move_cost(truth, from, move.to) >= 0;
}

/* Returns whether it had to leave the field's own move, and could. */
static bool check_steering(const fp_flow *flow, const live_world *live, const world *truth) {
    const fp_pose here = truth->query.start;
    const fp_flow_node node = fp_flow_at(flow, here);
    const fp_move steered = fp_flow_steer(flow, here, &truth->query.avoid);
    if (node.next.kind == FP_MOVE_NONE || !fp_unit_fits(live->unit, here)) {
        assert_true(steered.kind == FP_MOVE_NONE && same_pose(steered.to, here));
        return false;
    }
    if (is_open(truth, here, node.next)) {
        assert_true(steered.kind == node.next.kind && same_pose(steered.to, node.next.to));
        return false;
    }
    fp_move moves[2 * MOST_LINKS + 16];
    double least = INFINITY;
    for (size_t i = fp_unit_moves(live->unit, here, moves, COUNT(moves)); i-- > 0;) {
        const fp_flow_node there = fp_flow_at(flow, moves[i].to);
        if (there.reached && there.cost < node.cost && is_open(truth, here, moves[i])) {
            least = fmin(least, moves[i].cost + there.cost);
        }
    }
    assert_int_equal(steered.kind == FP_MOVE_NONE, isinf(least) != 0);
    if (steered.kind != FP_MOVE_NONE) {
        assert_true(is_open(truth, here, steered));
        assert_close(steered.cost + fp_flow_at(flow, steered.to).cost, least);
    }
    return steered.kind != FP_MOVE_NONE;
}

static void steering_takes_the_best_open_move_downhill(void **state) {
    (void)state;
    fp_flow *flow = new_flow();
    uint64_t seed = 3;
    int swerves = 0;
    for (int round = 0; round < 3000; round++) {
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
            swerves += check_steering(flow, &live, &truth);
            fp_map_destroy(truth.map);
        }
        live_world_destroy(&live);
    }
    assert_true(swerves > 200);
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_current_field_gives_every_pose_its_cheapest_path),
        cmocka_unit_test(steering_takes_the_best_open_move_downhill),
        cmocka_unit_test(a_field_can_be_read_at_any_moment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
