/* Checking routes, and that each lesson and sample shows what its description promises. */
#include "scratch.h"

#include <level/solve.h>
#include <stdlib.h>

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

enum { MOST_CELLS = 16 * 10 };

/* A route searched with its own settings. */
typedef struct lesson_run {
    double cost, cheapest;
    size_t moves, mud_on_path, cells, expanded;
    fp_node closed[MOST_CELLS]; /* in order */
} lesson_run;

static lesson_run run_lesson(const char *path, size_t route) {
    fp_level *level = load(path);
    assert_true(fp_map_width(level->map) <= 16 && fp_map_height(level->map) <= 10);
    assert_true(route < level->route_count && level->routes[route].has_search);
    const fp_query query = fp_route_search_query(&level->routes[route]);
    lesson_run run = {.cheapest = solve_route(level, route).cost,
                      .cells = (size_t)fp_map_width(level->map) * fp_map_height(level->map)};
    fp_unit *unit = NULL;
    fp_search *search = NULL;
    assert_int_equal(fp_level_create_unit(level, 0, &unit), FP_OK);
    assert_int_equal(fp_search_create(&search), FP_OK);
    assert_int_equal(fp_search_begin(search, unit, &query), FP_OK);
    while (fp_search_status(search) == FP_STATUS_SEARCHING) {
        fp_search_advance(search, 1);
        const fp_step step = fp_search_last_step(search);
        const fp_node node =
            fp_search_node(step.backward ? fp_search_backward(search) : search, step.pose);
        /* Whole numbers, short enough for a cell. */
        assert_close(node.g, round(node.g));
        assert_close(node.h, round(node.h));
        assert_true(node.f < 1000 && run.expanded < MOST_CELLS);
        run.closed[run.expanded++] = node;
    }
    assert_int_equal(fp_search_status(search), FP_STATUS_FOUND);
    fp_pose poses[MOST_CELLS];
    run.cost = fp_search_cost(search);
    run.moves = fp_search_path(search, poses, MOST_CELLS) - 1;
    for (size_t i = 0; i <= run.moves; i++) {
        run.mud_on_path += fp_map_get(level->map, poses[i].cell) == ',';
    }
    fp_search_destroy(search);
    fp_unit_destroy(unit);
    fp_level_destroy(level);
    return run;
}

static void breadth_first_spreads_in_rings(void **state) {
    (void)state;
    const lesson_run run = run_lesson(LEVELS "/1-breadth-first.json", 0);
    for (size_t i = 1; i < run.expanded; i++) {
        assert_in_range(lround(run.closed[i].g - run.closed[i - 1].g), 0, 1);
    }
    /* The first ring is whole, so it has a cell that leads away from the goal. */
    assert_close(run.closed[4].g, 1);
    assert_true(run.expanded > run.cells * 3 / 4);
}

static void dijkstra_takes_the_longer_cheaper_way(void **state) {
    (void)state;
    const lesson_run round = run_lesson(LEVELS "/2-dijkstra.json", 0);
    const lesson_run through = run_lesson(LEVELS "/2-dijkstra.json", 1);
    assert_close(round.cost, round.cheapest);
    assert_true(round.mud_on_path == 0 && through.mud_on_path > 0);
    assert_true(round.moves > through.moves && round.cost < through.cost);
}

static void greedy_hurries_into_a_dear_path(void **state) {
    (void)state;
    const lesson_run greedy = run_lesson(LEVELS "/3-greedy.json", 0);
    assert_true(greedy.cost > 1.5 * greedy.cheapest);
    assert_int_equal(greedy.expanded, greedy.moves + 1);
    assert_close(run_lesson(LEVELS "/3-greedy.json", 1).cost, greedy.cheapest);
}

static void a_star_leaves_most_cells_alone(void **state) {
    (void)state;
    const lesson_run guided = run_lesson(LEVELS "/4-a-star.json", 0);
    const lesson_run blind = run_lesson(LEVELS "/4-a-star.json", 1);
    assert_close(guided.cost, guided.cheapest);
    assert_true(guided.expanded < guided.cells / 4 && blind.expanded > 3 * guided.expanded);
}

static void a_high_estimate_is_quick_and_dear(void **state) {
    (void)state;
    const lesson_run high = run_lesson(LEVELS "/5-high-estimate.json", 0);
    const lesson_run honest = run_lesson(LEVELS "/5-high-estimate.json", 1);
    assert_close(high.closed[0].h, 3 * honest.closed[0].h);
    assert_true(high.closed[0].h > high.cheapest && high.mud_on_path > 0);
    assert_true(high.cost > high.cheapest && 2 * high.expanded < honest.expanded);
    assert_close(honest.cost, honest.cheapest);
}

static void ties_alone_decide_the_work(void **state) {
    (void)state;
    const lesson_run oldest = run_lesson(LEVELS "/6-ties.json", 0);
    const lesson_run newest = run_lesson(LEVELS "/6-ties.json", 1);
    for (size_t i = 0; i < oldest.expanded; i++) {
        assert_close(oldest.closed[i].f, oldest.cheapest);
    }
    assert_int_equal(oldest.expanded, 8 * 5);
    assert_int_equal(newest.expanded, newest.moves + 1);
    assert_close(newest.cost, oldest.cost);
}

static void jumps_and_a_second_search_save_steps(void **state) {
    (void)state;
    const lesson_run jumps = run_lesson(LEVELS "/7-jump-points.json", 0);
    assert_close(jumps.cost, jumps.cheapest);
    assert_true(5 * jumps.expanded < run_lesson(LEVELS "/7-jump-points.json", 1).expanded);
    const lesson_run both = run_lesson(LEVELS "/8-bidirectional.json", 1);
    assert_close(both.cost, both.cheapest);
    assert_true(2 * both.expanded < run_lesson(LEVELS "/8-bidirectional.json", 2).expanded);
}

typedef struct sample_path {
    fp_move moves[MOST_CELLS];
    size_t length;
    size_t kinds[FP_MOVE_JUMP + 1]; /* how many moves there are of each */
} sample_path;

static sample_path path_of(const char *file, size_t route) {
    fp_level *level = load(file);
    const fp_query query = fp_route_query(&level->routes[route]);
    fp_unit *unit = NULL;
    fp_search *search = NULL;
    assert_int_equal(fp_level_create_unit(level, level->routes[route].unit, &unit), FP_OK);
    assert_int_equal(fp_search_create(&search), FP_OK);
    assert_int_equal(fp_search_run(search, unit, &query, NULL, NULL), FP_OK);
    sample_path path = {.length = 0};
    path.length = fp_search_moves(search, path.moves, MOST_CELLS);
    assert_true(path.length <= MOST_CELLS);
    for (size_t i = 0; i < path.length; i++) {
        path.kinds[path.moves[i].kind]++;
    }
    fp_search_destroy(search);
    fp_unit_destroy(unit);
    fp_level_destroy(level);
    return path;
}

static void the_truck_must_reverse_into_its_bay(void **state) {
    (void)state;
    const sample_path path = path_of(LEVELS "/parking.json", 0);
    assert_true(path.length > 2 && path.moves[path.length - 1].kind == FP_MOVE_REVERSE);
    assert_int_equal(path_of(LEVELS "/parking.json", 1).length, 0);
}

static void the_worker_passes_up_the_mine_that_looks_nearest(void **state) {
    (void)state;
    const sample_path path = path_of(LEVELS "/mines.json", 0);
    const fp_cell end = path.moves[path.length - 1].to.cell;
    assert_int_equal(abs(end.x - 1) + abs(end.y - 1), 1);
    assert_true(path_of(LEVELS "/mines.json", 1).length > path.length);
}

static void the_way_back_up_the_ledge_is_another(void **state) {
    (void)state;
    const sample_path down = path_of(LEVELS "/portals.json", 0);
    const sample_path ramp = path_of(LEVELS "/portals.json", 1);
    assert_int_equal(down.kinds[FP_MOVE_LINK], 1);
    assert_true(ramp.kinds[FP_MOVE_LINK] == 0 && ramp.length > 3 * down.length);
    assert_int_equal(path_of(LEVELS "/portals.json", 2).kinds[FP_MOVE_LINK], 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_route_gets_its_verdict_and_reason),
        cmocka_unit_test(a_check_can_be_cancelled_at_every_report),
        cmocka_unit_test(breadth_first_spreads_in_rings),
        cmocka_unit_test(dijkstra_takes_the_longer_cheaper_way),
        cmocka_unit_test(greedy_hurries_into_a_dear_path),
        cmocka_unit_test(a_star_leaves_most_cells_alone),
        cmocka_unit_test(a_high_estimate_is_quick_and_dear),
        cmocka_unit_test(jumps_and_a_second_search_save_steps),
        cmocka_unit_test(ties_alone_decide_the_work),
        cmocka_unit_test(the_truck_must_reverse_into_its_bay),
        cmocka_unit_test(the_worker_passes_up_the_mine_that_looks_nearest),
        cmocka_unit_test(the_way_back_up_the_ledge_is_another),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
