/* The planner against the judge and the exhaustive search, on seeded random groups. Given a number
 * as its argument, the program runs that many times the rounds. */
#include "judge.h"
#include "worlds.h"

#include <stdlib.h>

enum { MOST_UNITS = 10 };

typedef struct trial {
    int round;
    world worlds[MOST_UNITS];
    fp_unit *units[MOST_UNITS];
    size_t count;
    fp_plan *plan;
} trial;

/* How often each claim was put to the test. */
typedef struct claims {
    int plans, delayed, optimal, impossible, deadlocks, solvable, given_up;
    int plans_on[FP_GRID_HEX_EVEN_Q + 1], moves[FP_MOVE_LINK + 1];
} claims;

static void require(const trial *run, bool holds, const char *complaint) {
    if (!holds) {
        fail_msg("round %d: %s", run->round, complaint);
    }
}

static bool are_close(double first, double second) {
    return fabs(first - second) <= 2e-6 * fabs(second) + 1e-12;
}

static trial *begin_trial(int round, int32_t side, size_t most) {
    trial *run = calloc(1, sizeof *run);
    uint64_t seed = (uint64_t)round * 1000 + (uint64_t)side;
    run->round = round;
    run->count = random_group(&seed, side, run->worlds, most);
    assert_int_equal(fp_plan_create(run->worlds[0].map, seed, &run->plan), FP_OK);
    for (size_t i = 0; i < run->count; i++) {
        const fp_query query = world_query(&run->worlds[i]);
        run->units[i] = world_unit(&run->worlds[i]);
        assert_int_equal(fp_plan_add(run->plan, run->units[i], &query), FP_OK);
    }
    return run;
}

static void end_trial(trial *run) {
    fp_plan_destroy(run->plan);
    for (size_t i = 0; i < run->count; i++) {
        fp_unit_destroy(run->units[i]);
    }
    fp_map_destroy(run->worlds[0].map);
    free(run);
}

static void judge_found_plan(const trial *run, claims *tested) {
    const fp_plan_summary summary = fp_plan_summarize(run->plan);
    tick_move *moves = calloc(summary.ticks * run->count + 1, sizeof *moves);
    for (size_t at = 0; at < summary.ticks * run->count; at++) {
        const size_t unit = at % run->count;
        const size_t tick = at / run->count;
        const fp_move made = fp_plan_move(run->plan, unit, tick + 1);
        moves[at] = (tick_move){fp_plan_pose(run->plan, unit, tick),
                                fp_plan_pose(run->plan, unit, tick + 1), made.kind == FP_MOVE_LINK};
        tested->moves[made.kind]++;
    }
    double costs[MOST_UNITS] = {0};
    const char *fault = judge_plan(run->worlds, run->count, moves, summary.ticks, costs);
    free(moves);
    require(run, fault == NULL, fault);
    double cost = 0;
    double bound = 0;
    for (size_t i = 0; i < run->count; i++) {
        double alone = 0;
        brute_solve(&run->worlds[i], &alone);
        const fp_plan_unit unit = fp_plan_unit_at(run->plan, i);
        require(run, are_close(unit.cost, costs[i]), "a unit's cost is wrong");
        require(run, are_close(unit.lone_cost, alone), "a lone cost is wrong");
        require(run, !unit.stuck, "a unit of a plan is stuck");
        cost += costs[i];
        bound += alone;
    }
    require(run, are_close(summary.cost, cost), "the cost is wrong");
    require(run, are_close(summary.lower_bound, bound), "the lower bound is wrong");
    tested->plans++;
    tested->delayed += !are_close(cost, bound);
    tested->plans_on[fp_map_grid(run->worlds[0].map)]++;
}

/* The units that are blamed must have no plan even with the others gone. */
static void judge_impossible(const trial *run, double effort, claims *tested) {
    world *blamed = calloc(MOST_UNITS, sizeof *blamed);
    size_t count = 0;
    for (size_t i = 0; i < run->count; i++) {
        const fp_plan_unit unit = fp_plan_unit_at(run->plan, i);
        if (unit.stuck) {
            require(run, fp_map_contains(run->worlds[i].map, unit.place), "stuck off the map");
            blamed[count++] = run->worlds[i];
        }
    }
    const fp_plan_summary summary = fp_plan_summarize(run->plan);
    const double cheapest = count == 0 ? 0 : exhaust_group(blamed, count, effort);
    free(blamed);
    require(run, count > 0 && count == summary.stuck, "the stuck units are miscounted");
    require(run, cheapest < 0 || isinf(cheapest), "impossible, but the stuck units have a plan");
    tested->impossible += isinf(cheapest) != 0;
    tested->deadlocks += isinf(cheapest) && summary.cause == FP_PLAN_DEADLOCK;
}

static void judge_trial(const trial *run, uint64_t steps, double effort, claims *tested) {
    fp_plan_state state = fp_plan_find(run->plan, 10 * steps);
    if (state == FP_PLAN_IMPOSSIBLE) {
        judge_impossible(run, effort, tested);
        return;
    }
    if (state == FP_PLAN_SEARCHING) {
        const double cheapest = exhaust_group(run->worlds, run->count, effort);
        tested->given_up += cheapest >= 0 && !isinf(cheapest);
        return;
    }
    judge_found_plan(run, tested);
    const double first = fp_plan_summarize(run->plan).cost;
    state = fp_plan_advance(run->plan, steps);
    const fp_plan_summary summary = fp_plan_summarize(run->plan);
    require(run, state == FP_PLAN_FOUND || state == FP_PLAN_OPTIMAL, "the plan was lost");
    require(run, summary.cost <= first * (1 + 1e-6), "the plan got dearer");
    if (summary.improvements > 1) {
        judge_found_plan(run, tested);
    }
    tested->solvable++;
    if (state == FP_PLAN_OPTIMAL && !are_close(summary.cost, summary.lower_bound)) {
        const double cheapest = exhaust_group(run->worlds, run->count, effort);
        require(run, cheapest < 0 || are_close(summary.cost, cheapest), "there is a cheaper plan");
        tested->optimal += cheapest >= 0;
    }
}

static claims run_trials(int rounds, int32_t side, size_t fewest, size_t most) {
    claims tested = {0};
    for (int round = 0; round < rounds; round++) {
        trial *run = begin_trial(round, side, fewest + (size_t)round % (most - fewest + 1));
        judge_trial(run, 40000, 2e6, &tested);
        end_trial(run);
    }
    print_message("%d plans, %d delayed, %d optimal; %d impossible, %d deadlocks; %d given up\n",
                  tested.plans, tested.delayed, tested.optimal, tested.impossible, tested.deadlocks,
                  tested.given_up);
    for (size_t grid = 0; grid < COUNT(tested.plans_on); grid++) {
        assert_true(tested.plans_on[grid] > 0);
    }
    assert_true(tested.moves[FP_MOVE_TURN_LEFT] > 0 && tested.moves[FP_MOVE_LINK] > 0);
    assert_true(tested.delayed > rounds / 20);
    return tested;
}

static void small_groups_agree_with_the_exhaustive_search(void **state) {
    const int rounds = *(const int *)*state * scaled(1500);
    const claims tested = run_trials(rounds, 5, 2, 4);
    assert_true(tested.impossible > rounds / 20 && tested.deadlocks > rounds / 100);
    assert_true(tested.given_up <= tested.solvable / 100);
}

static void larger_groups_get_valid_plans(void **state) {
    run_trials(*(const int *)*state * (100 + scaled(200)), 11, 4, MOST_UNITS);
}

static tick_move random_move(const trial *run, size_t unit, uint64_t *seed, fp_move *made) {
    fp_move moves[MOST_LINKS + 16];
    const fp_pose from = run->worlds[unit].query.start;
    const size_t count = fp_unit_moves(run->units[unit], from, moves, COUNT(moves) - 1);
    assert_true(count < COUNT(moves));
    moves[count] = (fp_move){.kind = FP_MOVE_NONE, .to = from};
    *made = moves[random_below(seed, (int32_t)count + 1)];
    return (tick_move){from, made->to, made->kind == FP_MOVE_LINK};
}

static void the_engine_and_the_judge_see_the_same_collisions(void **state) {
    int collisions = 0;
    const int rounds = *(const int *)*state * scaled(300);
    for (int round = 0; round < rounds; round++) {
        trial *run = begin_trial(round, 6, 4);
        uint64_t seed = (uint64_t)round;
        for (size_t i = 0; run->count > 1 && i < 60; i++) {
            const size_t a = i % run->count;
            const size_t b = (i + 1) % run->count;
            fp_move moves[2];
            const tick_move first = random_move(run, a, &seed, &moves[0]);
            const tick_move second = random_move(run, b, &seed, &moves[1]);
            const bool collide = judge_collision(&run->worlds[a], first, &run->worlds[b], second);
            require(run,
                    collide == fp_moves_collide(run->units[a], first.from, &moves[0], run->units[b],
                                                second.from, &moves[1], NULL),
                    "they differ");
            collisions += collide;
        }
        end_trial(run);
    }
    assert_in_range(collisions, rounds, 30 * rounds);
}

static world cell_unit(fp_map *map, fp_cell start, fp_cell goal) {
    world unit = {.map = map, .def = fp_default_unit_def(), .query = fp_default_query(start, goal)};
    world_set_shape(&unit, "1x1");
    return unit;
}

static tick_move step(int32_t x, int32_t y, int32_t to_x, int32_t to_y) {
    return (tick_move){{{x, y}, 0}, {{to_x, to_y}, 0}, false};
}

static void the_judge_knows_the_rules(void **state) {
    (void)state;
    fp_map *map = drawn_map((const char *[]){"#.##", "...."}, 2);
    world *units = calloc(2, sizeof *units);
    units[0] = cell_unit(map, (fp_cell){0, 1}, (fp_cell){2, 1});
    units[1] = cell_unit(map, (fp_cell){1, 1}, (fp_cell){1, 1});
    assert_false(judge_collision(units, step(0, 1, 1, 1), units, step(1, 1, 2, 1)));
    assert_true(judge_collision(units, step(0, 1, 1, 1), units, step(1, 1, 0, 1)));
    assert_true(judge_collision(units, step(0, 0, 1, 1), units, step(1, 0, 0, 1)));
    assert_true(judge_collision(units, step(0, 1, 1, 1), units, step(2, 1, 1, 1)));

    tick_move moves[] = {step(0, 1, 0, 1), step(1, 1, 1, 0), step(0, 1, 1, 1),
                         step(1, 0, 1, 0), step(1, 1, 2, 1), step(1, 0, 1, 1)};
    double costs[2];
    assert_null(judge_plan(units, 2, moves, 3, costs));
    assert_true(costs[0] == 3 && costs[1] == 3);
    assert_string_equal(judge_plan(units, 2, moves, 2, costs), "a unit does not arrive");
    moves[3] = step(1, 0, 1, 1);
    assert_string_equal(judge_plan(units, 2, moves, 3, costs), "a unit makes an illegal move");
    moves[5] = step(1, 1, 1, 1);
    assert_string_equal(judge_plan(units, 2, moves, 3, costs), "two units collide");

    assert_close(exhaust_group(units, 2, 1e6), 4);
    fp_map_set(map, (fp_cell){1, 0}, FP_WALL);
    assert_true(isinf(exhaust_group(units, 2, 1e6)));

    /* A bar that turns sweeps the corner between its two poses. */
    world_set_shape(&units[0], "2x1");
    const tick_move turn = {{{0, 0}, 0}, {{0, 0}, 1}, false};
    assert_true(judge_collision(&units[0], turn, &units[1], step(1, 1, 2, 1)));
    assert_false(judge_collision(&units[0], turn, &units[1], step(2, 1, 2, 0)));
    free(units);
    fp_map_destroy(map);
}

int main(int argc, char **argv) {
    int times = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_judge_knows_the_rules),
        cmocka_unit_test_prestate(the_engine_and_the_judge_see_the_same_collisions, &times),
        cmocka_unit_test_prestate(small_groups_agree_with_the_exhaustive_search, &times),
        cmocka_unit_test_prestate(larger_groups_get_valid_plans, &times),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
