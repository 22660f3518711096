/* Each lesson shows what its description promises. */
#include "scratch.h"

#include <level/solve.h>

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
        const fp_node node = fp_search_node(search, fp_search_last_step(search).pose);
        /* Whole numbers, short enough for a cell. */
        assert_close(node.g, round(node.g));
        assert_close(node.h, round(node.h));
        assert_true(node.f < 100 && run.expanded < MOST_CELLS);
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(breadth_first_spreads_in_rings),
        cmocka_unit_test(dijkstra_takes_the_longer_cheaper_way),
        cmocka_unit_test(greedy_hurries_into_a_dear_path),
        cmocka_unit_test(a_star_leaves_most_cells_alone),
        cmocka_unit_test(a_high_estimate_is_quick_and_dear),
        cmocka_unit_test(ties_alone_decide_the_work),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
