#include "scratch.h"

#include <level/solve.h>

static const char YARD[] =
    "{\"footpath\": 2, \"map\": [\"..#..\", \".....\", \"..#..\"],"
    " \"units\": [{\"name\": \"cat\"}, {\"name\": \"cart\", \"shape\": \"2x2\"},"
    "             {\"name\": \"fox\", \"costs\": {\"#\": 9}}],"
    " \"routes\": ["
    "  {\"start\": [0, 1], \"goal\": [4, 1], \"max_cost\": 4},"
    "  {\"start\": [0, 1], \"goal\": [4, 1], \"unit\": \"cart\"},"
    "  {\"start\": [0, 1], \"goal\": [4, 1], \"max_cost\": 3.9},"
    "  {\"start\": [0, 1], \"goal\": [4, 1], \"expect\": \"no-path\"},"
    "  {\"start\": [0, 1], \"goal\": [4, 1], \"unit\": \"cart\", \"expect\": \"no-path\"},"
    "  {\"start\": [2, 0], \"goal\": [4, 1], \"expect\": \"no-path\"},"
    "  {\"start\": [2, 1], \"goal\": [3, 0], \"unit\": \"fox\", \"blocked\": [[3, 1], [1, 1]]},"
    "  {\"start\": [0, 1], \"goal\": [2, 0], \"expect\": \"no-path\"},"
    "  {\"start\": [0, 1], \"goal\": [2, 0], \"range\": 1},"
    "  {\"start\": [0, 1], \"goal\": [4, 1], \"min_cost\": 5, \"max_cost\": 9},"
    "  {\"start\": [0, 1], \"goal\": [4, 1], \"blocked\": [[2, 1]], \"expect\": \"no-path\"},"
    "  {\"start\": [0, 1], \"goal\": [4, 1], \"min_cost\": 4}]}";

static void each_route_gets_its_verdict_and_reason(void **state) {
    (void)state;
    static const char *const expected[][2] = {
        {"found, cost 4", ""},
        {"no-path", "The cart (2x2) finds no gap wide enough"},
        {"found, cost 4", "The cat has a path of cost 4, but the route allows at most 3.9."},
        {"found, cost 4", "The cat has a path of cost 4, but the route expects no path."},
        {"no-path", ""},
        {"start-blocked", "does not fit at its start (2, 0)"},
        {"found, cost 10", ""},
        {"goal-blocked", "The goal (2, 0) is on a wall, which is taken for a slip"},
        {"found, cost 1", ""},
        {"found, cost 4", "The cat has a path of cost 4, but the route needs at least 5."},
        {"no-path", ""},
        {"found, cost 4", ""}};
    fp_level *level = load_text("yard.json", YARD);
    fp_checker checker = {.level = level};
    fp_message reason = {"stale"};
    for (size_t i = 0; i < COUNT(expected); i++) {
        const bool holds = expected[i][1][0] == '\0';
        fp_verdict verdict;
        assert_int_equal(fp_check_route(&checker, &level->routes[i], &verdict, NULL), FP_OK);
        assert_int_equal(verdict.holds, holds);
        assert_int_equal(fp_check_route(&checker, &level->routes[i], &verdict, &reason), FP_OK);
        assert_string_equal(fp_verdict_words(&verdict).text, expected[i][0]);
        assert_contains(reason.text, expected[i][1]);
        assert_int_equal(reason.text[0] == '\0', holds);
    }
    fp_checker_free(&checker);
    fp_level_destroy(level);
}

static bool allow_some(void *allowed, double share) {
    assert_true(share >= 0 && share <= 1);
    return --*(int *)allowed >= 0;
}

/* The goal is walled in, so the search covers the map and the explanation does too. */
static void a_check_can_be_cancelled_at_every_report(void **state) {
    (void)state;
    fp_level *level = NULL;
    assert_int_equal(fp_level_create(FP_GRID_HEX_ODD_R, 200, 200, &level), FP_OK);
    for (int32_t x = 0; x < 200; x++) {
        fp_map_set(level->map, (fp_cell){x, 198}, FP_WALL);
    }
    fp_route *route = fp_level_add_route(level, "sealed");
    route->goal = (fp_cell){199, 199};
    int reports = 0;
    for (fp_error error = FP_ERROR_CANCELLED; error != FP_OK; reports++) {
        int allowed = reports;
        fp_checker checker = {.level = level, .progress = allow_some, .context = &allowed};
        fp_verdict verdict;
        fp_message reason;
        error = fp_check_route(&checker, route, &verdict, &reason);
        assert_int_equal(error, allowed < 0 ? FP_ERROR_CANCELLED : FP_OK);
        fp_checker_free(&checker);
    }
    assert_true(reports > 5);

    fp_unit *unit = NULL;
    fp_search *search = NULL;
    const fp_query query = fp_route_query(route);
    assert_int_equal(fp_level_create_unit(level, 0, &unit) | fp_search_create(&search), FP_OK);
    assert_int_equal(fp_search_run(search, unit, &query, allow_some, &(int){1}),
                     FP_ERROR_CANCELLED);
    assert_int_equal(fp_search_status(search), FP_STATUS_SEARCHING);
    fp_search_destroy(search);
    fp_unit_destroy(unit);
    fp_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_route_gets_its_verdict_and_reason),
        cmocka_unit_test(a_check_can_be_cancelled_at_every_report),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
