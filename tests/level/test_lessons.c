/* Each lesson, and each sample of format 2, shows what its description promises. */
#include "scratch.h"

#include <level/solve.h>
#include <stdlib.h>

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
        cmocka_unit_test(breadth_first_spreads_in_rings),
        cmocka_unit_test(dijkstra_takes_the_longer_cheaper_way),
        cmocka_unit_test(greedy_hurries_into_a_dear_path),
        cmocka_unit_test(a_star_leaves_most_cells_alone),
        cmocka_unit_test(a_high_estimate_is_quick_and_dear),
        cmocka_unit_test(ties_alone_decide_the_work),
        cmocka_unit_test(the_truck_must_reverse_into_its_bay),
        cmocka_unit_test(the_worker_passes_up_the_mine_that_looks_nearest),
        cmocka_unit_test(the_way_back_up_the_ledge_is_another),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
