/* Explanations of routes with points, allies, a game's rule or sight, against the brute force. */
#include "battles.h"
#include "checks.h"

#include <stdlib.h>

static bool has_path(const battle *fight, const world *place) {
    double cost = 0;
    return brute_battle(fight, place, &cost) == FP_STATUS_FOUND;
}

static bool opens(const battle *fight, fp_cell_list cells, fp_edge_list edges, size_t spared) {
    const world repaired = repaired_world(&fight->truth, cells, edges, spared);
    const bool found = has_path(fight, &repaired);
    fp_map_destroy(repaired.map);
    return found;
}

static void check_largest(const battle *fight, int32_t largest) {
    world place = fight->truth;
    place.def.turns = place.def.facing.enabled = place.query.has_goal_heading = false;
    const bool square = fp_map_grid(place.map) == FP_GRID_SQUARE;
    int32_t expected = -1;
    for (int size = square; size <= (square ? 9 : 4); size++) {
        char name[32];
        name_size(&place, size, name);
        world_set_shape(&place, name);
        expected = has_path(fight, &place) ? size : expected;
    }
    assert_int_equal(largest, expected);
}

static void check_repair(const battle *fight, const fp_explanation *why) {
    const world *truth = &fight->truth;
    const size_t count = why->clear.count + why->clear_edges.count;
    assert_int_equal(opens(fight, why->clear, why->clear_edges, SIZE_MAX), why->repairable);
    for (size_t spared = 0; spared < count; spared++) {
        assert_false(opens(fight, why->clear, why->clear_edges, spared));
    }
    fp_cell cells[MOST_AREA];
    fp_cell_list dearer = {cells, 0};
    for (int32_t at = 0; at < fp_map_width(truth->map) * fp_map_height(truth->map); at++) {
        const fp_cell cell = brute_pose(truth, (size_t)at).cell;
        const double cost = truth->def.costs[fp_map_get(truth->map, cell)];
        if (cost == FP_IMPASSABLE || cost > 1) {
            cells[dearer.count++] = cell;
        }
    }
    const fp_edge_list none = {0};
    assert_true(why->repairable || !opens(fight, dearer, none, SIZE_MAX));
    const bool flat = !fp_map_has_edges(truth->map) && !fp_map_has_heights(truth->map);
    for (size_t i = 0; flat && count > 1 && i < dearer.count; i++) {
        assert_false(opens(fight, (fp_cell_list){&cells[i], 1}, none, SIZE_MAX));
    }
}

static void check_reachable(const battle *fight, const fp_explanation *why) {
    const world *truth = &fight->truth;
    brute_reach *reach = brute_rounds(fight, truth);
    const size_t area = (size_t)fp_map_width(truth->map) * (size_t)fp_map_height(truth->map);
    for (size_t cell = 0; cell < area; cell++) {
        bool reached = false;
        for (size_t at = cell; at < brute_pose_count(truth); at += area) {
            reached |= !isinf(reach[at].cost);
        }
        assert_int_equal(why->reachable[cell], reached);
    }
    const fp_pose end = why->nearest_path[why->nearest_length - 1];
    assert_true(why->nearest_length == 1 || !brute_passes_only(fight, truth, end));
    if (why->cause > FP_CAUSE_NO_SIGHT && why->has_gap) {
        assert_false(isinf(reach[brute_index(truth, why->gap_from)].cost) &&
                     fight->query.move_rule == NULL && why->cause != FP_CAUSE_TOO_DEAR);
    }
    free(reach);
}

/* It takes away what the cause names, and all that is tried before it. */
static void check_cause(battle *fight, const fp_explanation *why) {
    world changed = fight->truth;
    double cost = 0;
    if (why->cause == FP_CAUSE_NO_SIGHT) {
        changed.query.sight = false;
        assert_int_not_equal(brute_solve(&changed, &cost), why->status);
    }
    if (why->cause <= FP_CAUSE_NO_SIGHT) {
        assert_int_equal(brute_solve(&fight->truth, &cost), why->status);
        return;
    }
    const bool allies = why->cause == FP_CAUSE_ALLIES || why->cause == FP_CAUSE_ON_ALLY;
    assert_int_equal(why->culprits.count > 0, allies);
    for (size_t i = 0; i < why->culprits.count; i++) {
        assert_true(fight->pass[brute_index(&changed, (fp_pose){why->culprits.cells[i], 0})]);
    }
    if (why->cause == FP_CAUSE_ON_ALLY) {
        assert_true(brute_arrives(&changed, why->cause_pose));
    }
    if (why->status == FP_STATUS_GOAL_BLOCKED) {
        assert_int_equal(why->cause, FP_CAUSE_ON_ALLY);
        return;
    }
    fight->query.move_rule = NULL;
    assert_int_equal(has_path(fight, &changed), why->cause == FP_CAUSE_MOVE_RULE);
    memset(fight->pass, 0, sizeof fight->pass);
    assert_int_equal(has_path(fight, &changed), why->cause != FP_CAUSE_TOO_DEAR);
    if (why->cause == FP_CAUSE_TOO_DEAR) {
        const fp_pose gap[] = {why->gap_from, why->gap_to};
        assert_true(why->gap_cost > changed.def.points);
        fight->truth.def.points = fight->query.spent = 0;
        assert_close(why->gap_cost, brute_replay(fight, gap, 2, NULL, 0));
    }
}

static void every_part_is_true_of_the_route_as_it_was_asked(void **state) {
    (void)state;
    uint64_t seed = 28;
    int causes[FP_CAUSE_TOO_DEAR + 1] = {0};
    for (int i = 0; i < 1500 + scaled(1500); i++) {
        battle *fight = random_battle(&seed, 9, 9, false);
        if (i % 3 == 0) {
            fight->truth.query.sight = fight->query.sight = true;
            fight->truth.query.range = fight->query.range = 2 + i % 5;
        }
        fp_explanation why;
        assert_int_equal(fp_explain(fight->live.unit, &fight->query, NULL, NULL, &why), FP_OK);
        double cost = 0;
        assert_int_equal(why.status, brute_battle(fight, &fight->truth, &cost));
        assert_int_equal(why.cause == FP_CAUSE_NONE, why.status == FP_STATUS_FOUND);
        check_largest(fight, why.largest);
        check_repair(fight, &why);
        if (why.status == FP_STATUS_NO_PATH || why.status == FP_STATUS_GOAL_BLOCKED) {
            check_reachable(fight, &why);
        }
        check_cause(fight, &why);
        causes[why.cause]++;
        fp_explanation_free(&why);
        battle_destroy(fight);
    }
    for (int cause = FP_CAUSE_NO_SIGHT; cause <= FP_CAUSE_TOO_DEAR; cause++) {
        assert_true(causes[cause] > 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_part_is_true_of_the_route_as_it_was_asked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
