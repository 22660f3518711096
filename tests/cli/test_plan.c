/* `plan`, and groups in `check` and in files. Each level in together/ is known to have a plan. */
#include "judge.h"
#include "terminal.h"
#include "worlds.h"

#include <level/group.h>
#include <platform/files.h>
#include <stdio.h>
#include <stdlib.h>

#define TOGETHER PROJECT_DIR "/tests/cli/together/"

/* So that a busy machine changes nothing. */
#define UNTIL_FIRST "--first", "--seconds=600"

static world world_of(const fp_level *level, const fp_route *route) {
    world made = {.map = level->map,
                  .def = fp_level_unit_def(level, route->unit),
                  .query = fp_route_query(route),
                  .link_count = level->link_count};
    made.offset_count = fp_shape_offsets(&made.def.shape, made.offsets, MOST_OFFSETS);
    for (size_t i = 0; i < level->link_count; i++) {
        made.links[i] = level->links[i];
    }
    for (size_t i = 0; i < route->goal_count; i++) {
        made.goals[i] = route->goals[i];
    }
    return made;
}

static fp_pose pose_in(const json_t *path, size_t tick, const world *unit) {
    fp_pose pose = unit->query.start;
    assert_int_equal(json_unpack(json_array_get(path, tick), unit->def.turns ? "[iii!]" : "[ii!]",
                                 &pose.cell.x, &pose.cell.y, &pose.heading),
                     0);
    return pose;
}

static void assert_plans_validly(const char *file) {
    run_into("plan.json", "stderr", 0, WORDS("plan", file, "--json", UNTIL_FIRST));
    json_t *plan = json_load_file("plan.json", JSON_REJECT_DUPLICATES, NULL);
    const json_t *paths = json_object_get(plan, "paths");
    fp_level *level = load(file);
    const size_t count = level->route_count;
    const size_t ticks = json_array_size(json_array_get(paths, 0)) - 1;
    assert_int_equal(json_array_size(paths), count);
    world *units = calloc(count, sizeof *units);
    tick_move *moves = calloc(count * ticks, sizeof *moves);
    double *costs = calloc(count, sizeof *costs);
    double bound = 0;
    for (size_t i = 0; i < count; i++) {
        const json_t *path = json_array_get(paths, i);
        units[i] = world_of(level, &level->routes[i]);
        bound += solve_route(level, i).cost;
        for (size_t tick = 0; tick < ticks; tick++) {
            tick_move *made = &moves[tick * count + i];
            *made = (tick_move){pose_in(path, tick, &units[i]), pose_in(path, tick + 1, &units[i]),
                                false};
            made->by_link = judge_move_cost(&units[i], *made) < 0;
        }
    }
    assert_null(judge_plan(units, count, moves, ticks, costs));
    for (size_t i = 1; i < count; i++) {
        costs[0] += costs[i];
    }
    assert_close(json_number_value(json_object_get(plan, "cost")), costs[0]);
    assert_close(json_number_value(json_object_get(plan, "lower_bound")), bound);
    assert_true(json_is_number(json_object_get(plan, "first_ms")));
    free(units);
    free(moves);
    free(costs);
    fp_level_destroy(level);
    json_decref(plan);
}

static void known_groups_get_valid_plans(void **state) {
    (void)state;
    for (int i = 0; i < 10; i++) {
        char file[sizeof(fp_filepath)];
        snprintf(file, sizeof file, TOGETHER "any-grid-%02d.json", i);
        assert_plans_validly(file);
    }
    assert_plans_validly(TOGETHER "corridor-10.json");
    assert_plans_validly(TOGETHER "tight-corridor-30.json");
    assert_contains(run_cli(0, WORDS("plan", TOGETHER "bay-2.json", "--seconds=600")).out,
                    "at a cost of 39; no plan is cheaper.");
}

/* The convoy follows in one direction, and the rivals meet head on. */
static void write_passage(void) {
    write_text(
        "a.json",
        "{\"footpath\": 3, \"moves\": 4, \"map\": [\".....\"], \"routes\": ["
        "{\"name\": \"alone\", \"start\": [0, 0], \"goal\": [4, 0]},"
        "{\"name\": \"front\", \"group\": \"convoy\", \"start\": [1, 0], \"goal\": [3, 0]},"
        "{\"name\": \"east\", \"group\": \"<rivals>\", \"start\": [0, 0], \"goal\": [4, 0]},"
        "{\"name\": \"back\", \"group\": \"convoy\", \"start\": [0, 0], \"goal\": [1, 0]},"
        "{\"name\": \"west\", \"group\": \"<rivals>\", \"start\": [4, 0], \"goal\": [0, 0]}]}");
}

static void it_takes_the_first_group_or_the_one_named(void **state) {
    (void)state;
    write_passage();
    json_t *plan = run_for_json(0, WORDS("plan", "a.json", "--json", "--seconds=600", "--seed=7"));
    assert_member(plan, "paths", "[[[1,0],[2,0],[3,0]],[[0,0],[1,0],[1,0]]]");
    assert_member(plan, "cost", "3");
    json_decref(plan);
    plan = run_for_json(1, WORDS("plan", "a.json", "--json", "--group=<rivals>", UNTIL_FIRST));
    assert_member(plan, "status", "\"impossible\"");
    assert_member(plan, "stuck", "[\"east\",\"west\"]");
    assert_contains(json_string_value(json_object_get(plan, "summary")),
                    "Routes \"east\" and \"west\" cannot get past each other near (");
    json_decref(plan);
    assert_contains(
        run_cli(0, WORDS("plan", "a.json", "--group=<rivals>", "--count=1", UNTIL_FIRST)).out,
        "1 unit arrives in 4 ticks");
    assert_contains(run_cli(1, WORDS("plan", "a.json", "--shape=1x2", UNTIL_FIRST)).out,
                    "cannot set off: the unit does not fit at (1, 0).");
}

static void it_gives_up_when_time_runs_out(void **state) {
    (void)state;
    char row[1100];
    snprintf(row, sizeof row, "\"%01000d\",", 0);
    memset(row + 1, '.', 1000);
    char tail[1200];
    snprintf(tail, sizeof tail,
             "%.1002s], \"routes\": [{\"start\": [0, 0], \"goal\": [999, 999]}]}", row);
    write_repeated("big.json", "{\"footpath\": 3, \"map\": [", row, 999, tail);
    json_t *plan = run_for_json(1, WORDS("plan", "big.json", "--json", "--seconds=1e-12"));
    assert_member(plan, "status", "\"gave-up\"");
    json_decref(plan);
}

static void a_plan_is_saved_but_never_over_a_map(void **state) {
    (void)state;
    write_passage();
    for (int again = 0; again < 2; again++) {
        run_cli(0, WORDS("plan", "a.json", "--out=plan.txt", "--seconds=600"));
        assert_file_holds("plan.txt", "0:(1,0),(0,0),\n1:(2,0),(1,0),\n2:(3,0),(1,0),\n");
    }
    write_text("map.txt", "S.0:(\n....G\n");
    assert_bad_input("it may be a map", WORDS("plan", "a.json", "--out=map.txt"));
    assert_bad_input("must end in .txt", WORDS("plan", "a.json", "--out=b.json"));
}

static void bad_requests_are_refused(void **state) {
    (void)state;
    write_passage();
    assert_bad_input("unknown group; the first is \"convoy\"",
                     WORDS("plan", "a.json", "--group=x"));
    assert_bad_input("the group has only 2 routes", WORDS("plan", "a.json", "--count=3"));
    assert_bad_input("--count 0: must be", WORDS("plan", "a.json", "--count=0"));
    assert_bad_input("--seconds 0: must be", WORDS("plan", "a.json", "--seconds=0"));
    assert_bad_input("--seed x: must be", WORDS("plan", "a.json", "--seed=x"));
    write_text("b.json", "{\"footpath\": 3, \"map\": [\"..\"]}");
    assert_bad_input("no route that expects a path", WORDS("plan", "b.json"));
    write_text("b.json", "{\"footpath\": 3, \"map\": [\"..\"], \"units\": [{\"points\": 2}], "
                         "\"routes\": [{\"start\": [0, 0], \"goal\": [1, 0], \"group\": \"g\"}]}");
    assert_bad_input("route \"route\": a unit that moves in a group", WORDS("plan", "b.json"));
    assert_contains(run_cli(2, WORDS("check", "b.json")).err, "group \"g\": route \"route\"");
    write_text("b.json", "{\"footpath\": 3, \"map\": [\"..\"], "
                         "\"routes\": [{\"start\": [0, 0], \"goal\": [1, 0], \"group\": \"\"}]}");
    assert_bad_input("group", WORDS("solve", "b.json"));
}

static void check_fails_a_group_that_has_no_plan(void **state) {
    (void)state;
    write_passage();
    const cli_run run = run_cli(1, WORDS("check", "a.json"));
    assert_contains(run.out, "ok    a.json: group \"convoy\" of 2: found\n");
    assert_contains(run.out, "FAIL  a.json: group \"<rivals>\" of 2: impossible\n");
    assert_contains(run.out, "3 of 5 routes hold");
    json_t *result = run_for_json(1, WORDS("check", "a.json", "--json"));
    const json_t *routes = json_object_get(result, "routes");
    assert_member(json_array_get(routes, 3), "plan", "\"found\"");
    assert_member(json_array_get(routes, 4), "plan", "\"impossible\"");
    assert_member(json_array_get(routes, 4), "ok", "false");
    json_decref(result);
}

static void groups_survive_every_format_that_has_routes(void **state) {
    (void)state;
    write_passage();
    fp_level *level = load("a.json");
    fp_level *copy = NULL;
    assert_int_equal(fp_level_copy(level, &copy), FP_OK);
    fp_level_destroy(level);
    assert_string_equal(save(copy, "b.tmx").text, "");
    level = load("b.tmx");
    assert_string_equal(save(level, "c.json").text, "");
    fp_level_destroy(level);
    level = load("c.json");
    assert_null(level->routes[0].group);
    for (size_t i = 1; i < level->route_count; i++) {
        assert_string_equal(level->routes[i].group, copy->routes[i].group);
    }
    fp_level_destroy(level);
    fp_level_destroy(copy);
}

/* Twenty go one cell down and to the right. */
static void write_scenario(const char *map, int bucket_step, int last_start) {
    char text[2048] = "version 1\n";
    for (int i = 0; i < 20; i++) {
        const int x = i == 19 ? last_start : i;
        snprintf(text + strlen(text), 100, "%d\t%s\t21\t2\t%d\t0\t%d\t1\t1.41421356\n",
                 20 + i * bucket_step, map, x, x + 1);
    }
    write_text("a.scen", text);
    write_repeated("a.map", "type octile\nheight 2\nwidth 21\nmap\n", ".....................\n", 2,
                   "");
}

static bool opens_as_group(void) {
    fp_level *level = load("a.scen");
    const bool is_group = fp_first_group(level) != NULL;
    assert_int_equal(level->rules.moves, is_group ? 4 : 8);
    fp_level_destroy(level);
    return is_group;
}

static void a_scenario_of_many_agents_is_a_group_with_four_moves(void **state) {
    (void)state;
    write_scenario("a.map", -1, 0);
    assert_false(opens_as_group());
    write_scenario("maps/a.map", -1, 19);
    assert_false(opens_as_group());
    write_scenario("a.map", -1, 19);
    assert_true(opens_as_group());
    assert_contains(run_cli(0, WORDS("check", "a.scen")).out, "group \"agents\" of 20: found");
    assert_contains(run_cli(0, WORDS("bench", "a.scen")).out, "mismatches: 0");

    write_scenario("a.map", 1, 19);
    assert_false(opens_as_group());
    assert_contains(run_cli(0, WORDS("plan", "a.scen", "--count=5", UNTIL_FIRST)).out,
                    "lower bound: 10\n");
    assert_contains(run_cli(0, WORDS("plan", "a.scen", "--count=1", "--moves=8", UNTIL_FIRST)).out,
                    "lower bound: 1.414");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_groups_get_valid_plans),
        cmocka_unit_test(it_takes_the_first_group_or_the_one_named),
        cmocka_unit_test(it_gives_up_when_time_runs_out),
        cmocka_unit_test(a_plan_is_saved_but_never_over_a_map),
        cmocka_unit_test(bad_requests_are_refused),
        cmocka_unit_test(check_fails_a_group_that_has_no_plan),
        cmocka_unit_test(groups_survive_every_format_that_has_routes),
        cmocka_unit_test(a_scenario_of_many_agents_is_a_group_with_four_moves),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
