/* Edits that make one part of a preparation untrue, on the very path that a query takes. */
#include "prepared.h"

enum { WIDTH = 80, HEIGHT = 60, CORRIDOR = 20 };

typedef struct scene {
    fp_map *map;
    fp_unit *unit;
    fp_preparation *preparation;
    fp_search *search;
    fp_query query;
} scene;

/* A corridor along the top leads to a hall, which the path crosses diagonally. A band of this kind
 * lies across most of the hall. */
static scene hall_with(uint8_t band) {
    scene made = {.map = blank_map(FP_GRID_SQUARE, WIDTH, HEIGHT),
                  .search = new_search(),
                  .query = fp_default_query((fp_cell){0, 0}, (fp_cell){70, 50})};
    fp_map_fill(made.map, (fp_cell){0, 1}, CORRIDOR, HEIGHT - 1, FP_WALL);
    fp_map_fill(made.map, (fp_cell){CORRIDOR, 25}, WIDTH - CORRIDOR - 1, 1, band);
    fp_unit_def def = fp_default_unit_def();
    def.costs['m'] = 100;
    def.costs['p'] = 3.14159265358979;
    made.unit = unit_on(made.map, &def);
    made.preparation = prepared(made.unit, NULL);
    made.query.preparation = made.preparation;
    return made;
}

/* Ends the search, compares it with an unprepared one, and destroys the scene. */
static void assert_ends_cheapest(scene *made) {
    assert_int_equal(fp_search_advance(made->search, FP_ALL_STEPS), FP_STATUS_FOUND);
    const double cost = fp_search_cost(made->search);
    const double estimate = fp_search_node(made->search, made->query.start).h;
    const fp_query plain = fp_default_query(made->query.start.cell, made->query.goal);
    assert_int_equal(solve(made->search, made->unit, &plain), FP_STATUS_FOUND);
    assert_close(cost, fp_search_cost(made->search));
    assert_true(estimate <= cost * (1 + 1e-6));
    fp_search_destroy(made->search);
    fp_preparation_destroy(made->preparation);
    fp_unit_destroy(made->unit);
    fp_map_destroy(made->map);
}

static void a_jump_does_not_skip_a_new_wall(void **state) {
    (void)state;
    for (int under_way = 0; under_way < 2; under_way++) {
        scene made = hall_with(FP_FLOOR);
        made.query.algorithm = FP_ALGORITHM_JPS;
        made.query.survives_edits = under_way;
        assert_int_equal(fp_search_begin(made.search, made.unit, &made.query), FP_OK);
        assert_int_equal(fp_search_advance(made.search, 1), FP_STATUS_SEARCHING);
        fp_map_set(made.map, (fp_cell){45, 25}, FP_WALL);
        if (!under_way) {
            assert_int_equal(fp_search_begin(made.search, made.unit, &made.query), FP_OK);
        }
        assert_ends_cheapest(&made);
    }
}

static void a_ford_through_the_mud_is_found(void **state) {
    (void)state;
    scene made = hall_with('m');
    fp_map_set(made.map, (fp_cell){45, 25}, FP_FLOOR);
    assert_int_equal(fp_search_begin(made.search, made.unit, &made.query), FP_OK);
    assert_ends_cheapest(&made);
}

/* The first cell of a new cost gives the search's prices another tick than the landmarks have. */
static void a_new_cost_leaves_the_estimate_a_lower_bound(void **state) {
    (void)state;
    scene made = hall_with(FP_WALL);
    fp_map_set(made.map, (fp_cell){CORRIDOR, HEIGHT - 1}, 'p');
    assert_int_equal(fp_search_begin(made.search, made.unit, &made.query), FP_OK);
    assert_true(fp_search_node(made.search, made.query.start).h > 115);
    assert_ends_cheapest(&made);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_jump_does_not_skip_a_new_wall),
        cmocka_unit_test(a_ford_through_the_mud_is_found),
        cmocka_unit_test(a_new_cost_leaves_the_estimate_a_lower_bound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
