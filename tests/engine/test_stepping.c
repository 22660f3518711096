/* The search one step at a time: its order, what it reports, and its limits. */
#include "worlds.h"

#include <stdlib.h>

/* The open list as a reader of the steps would keep it. */
typedef struct shadow {
    const world *place;
    const fp_search *search;
    fp_node *nodes;
    uint64_t *touched;
    uint64_t clock;
} shadow;

static bool beats(const shadow *list, size_t a, size_t b) {
    const fp_node *first = &list->nodes[a];
    const fp_node *second = &list->nodes[b];
    if (first->f != second->f) {
        return first->f < second->f;
    }
    if (list->place->query.ties == FP_TIES_NEAREST) {
        return first->h < second->h;
    }
    return (list->touched[a] > list->touched[b]) == (list->place->query.ties == FP_TIES_NEWEST);
}

/* What a successor's move made of its pose, which a link later in the step may have improved. */
static fp_node node_after(const fp_search *search, fp_step step, size_t successor) {
    const fp_pose pose = step.successors[successor].pose;
    fp_node node = fp_search_node(search, pose);
    for (size_t i = step.successor_count - 1; i > successor; i--) {
        if (step.successors[i].outcome == FP_OUTCOME_IMPROVED &&
            same_pose(step.successors[i].pose, pose)) {
            node.g = step.successors[i].previous_g;
        }
    }
    return node;
}

static void follow_step(shadow *list, fp_step step) {
    const size_t taken = brute_index(list->place, step.pose);
    assert_int_equal(list->nodes[taken].state, FP_NODE_OPEN);
    assert_int_equal(fp_search_node(list->search, step.pose).state, FP_NODE_CLOSED);
    list->nodes[taken].state = FP_NODE_CLOSED;
    for (size_t i = 0; i < brute_pose_count(list->place); i++) {
        assert_false(list->nodes[i].state == FP_NODE_OPEN && beats(list, i, taken));
    }
    for (size_t i = 0; i < step.successor_count; i++) {
        const fp_successor *next = &step.successors[i];
        const size_t at = brute_index(list->place, next->pose);
        const fp_node before = list->nodes[at];
        const fp_node after = node_after(list->search, step, i);
        if (next->outcome == FP_OUTCOME_SKIPPED) {
            assert_true(before.state != FP_NODE_UNSEEN && before.g == after.g);
            continue;
        }
        assert_int_equal(before.state,
                         next->outcome == FP_OUTCOME_OPENED ? FP_NODE_UNSEEN : FP_NODE_OPEN);
        assert_true(next->outcome == FP_OUTCOME_OPENED ||
                    (next->previous_g == before.g && after.g < before.g));
        assert_true(same_pose(after.parent, step.pose));
        list->nodes[at] = after;
        list->touched[at] = ++list->clock;
    }
}

static void steps_take_the_lowest_f_and_obey_the_tie_rule(void **state) {
    (void)state;
    uint64_t seed = 1;
    fp_search *search = new_search();
    fp_search *whole = new_search();
    for (int i = 0; i < scaled(2500); i++) {
        const bool jumps = i % 5 == 0;
        world place = random_world(&seed, (world_options){.terrain = i % 5 == 1,
                                                          .turns = i % 20 == 2,
                                                          .jumpable = jumps,
                                                          .links = !jumps && i >= scaled(900)});
        place.query.algorithm = jumps ? FP_ALGORITHM_JPS : random_below(&seed, 7) % 4;
        place.query.ties = random_below(&seed, 3);
        fp_unit *unit = world_unit(&place);
        shadow list = {.place = &place,
                       .search = search,
                       .nodes = calloc(brute_pose_count(&place), sizeof *list.nodes),
                       .touched = calloc(brute_pose_count(&place), sizeof *list.touched)};
        assert_int_equal(fp_search_begin(search, unit, &place.query), FP_OK);
        list.nodes[brute_index(&place, place.query.start)] =
            fp_search_node(search, place.query.start);
        for (uint64_t steps = 1; fp_search_status(search) == FP_STATUS_SEARCHING; steps++) {
            fp_search_advance(search, 1);
            if (fp_search_expanded(search) == steps) {
                follow_step(&list, fp_search_last_step(search));
            }
        }
        assert_int_equal(solve(whole, unit, &place.query), fp_search_status(search));
        assert_int_equal(fp_search_expanded(whole), fp_search_expanded(search));
        assert_true(fp_search_cost(whole) == fp_search_cost(search));
        free(list.nodes);
        free(list.touched);
        fp_unit_destroy(unit);
        fp_map_destroy(place.map);
    }
    fp_search_destroy(search);
    fp_search_destroy(whole);
}

static void the_estimate_is_exact_on_an_empty_map(void **state) {
    (void)state;
    fp_search *search = new_search();
    for (int i = 0; i < 400; i++) {
        fp_map *map = blank_map(i % 5, 20, 20);
        fp_unit_def def = fp_default_unit_def();
        def.rules.moves = i % 2 ? 4 : 8;
        fp_unit *unit = unit_on(map, &def);
        const fp_query query = fp_default_query((fp_cell){7, 6 + i % 3}, (fp_cell){i % 19, i / 20});
        assert_int_equal(solve(search, unit, &query), FP_STATUS_FOUND);
        assert_close(fp_search_node(search, query.start).h, fp_search_cost(search));
        assert_int_equal(fp_search_expanded(search), fp_search_path(search, NULL, 0));
        fp_unit_destroy(unit);
        fp_map_destroy(map);
    }
    fp_search_destroy(search);
}

static void an_edit_stops_a_running_search(void **state) {
    (void)state;
    fp_map *map = blank_map(FP_GRID_SQUARE, 9, 9);
    fp_unit *unit = shaped_unit(map, "1x1");
    fp_search *search = new_search();
    const fp_query query = fp_default_query((fp_cell){0, 0}, (fp_cell){8, 8});
    assert_int_equal(fp_search_begin(search, unit, &query), FP_OK);
    assert_int_equal(fp_search_advance(search, 2), FP_STATUS_SEARCHING);
    fp_map_set(map, (fp_cell){4, 4}, FP_FLOOR);
    assert_int_equal(fp_search_status(search), FP_STATUS_SEARCHING);
    fp_map_set(map, (fp_cell){4, 4}, FP_WALL);
    assert_int_equal(fp_search_advance(search, 2), FP_STATUS_MAP_CHANGED);
    assert_int_equal(solve(search, unit, &query), FP_STATUS_FOUND);
    assert_close(fp_search_cost(search), 4 + 6 * sqrt(2));
    fp_pose first[2];
    assert_int_equal(fp_search_path(search, first, 2), 11);
    assert_true(same_pose(first[0], query.start));
    fp_search_destroy(search);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

/* One corridor winds through the whole map, all of it the costliest terrain but for one cell of the
 * cheapest, which makes the ticks as small as they get. */
static void check_winding_maze(int32_t side, double min_cost, double max_cost, fp_algorithm how) {
    fp_map *map = blank_map(FP_GRID_SQUARE, side, side);
    uint8_t *row = malloc((size_t)side);
    for (int32_t y = 0; y < side; y++) {
        memset(row, y % 2 ? FP_WALL : 'd', (size_t)side);
        row[y % 4 == 1 ? side - 1 : 0] = 'd';
        fp_map_write(map, (fp_cell){0, y}, side, 1, row);
    }
    free(row);
    fp_map_set(map, (fp_cell){0, 0}, 'c');
    fp_unit_def def = fp_default_unit_def();
    def.costs['c'] = min_cost;
    def.costs['d'] = max_cost;
    fp_unit *unit = unit_on(map, &def);
    fp_search *search = new_search();
    fp_query query = fp_default_query((fp_cell){0, 0}, (fp_cell){0, side - 1});
    query.algorithm = how;
    assert_int_equal(solve(search, unit, &query), FP_STATUS_FOUND);
    const double cost = ((side + 1.0) * side / 2 - 1) * max_cost;
    assert_close(fp_search_cost(search), cost);
    assert_close(fp_search_node(search, (fp_pose){query.goal, 0}).g, cost);
    fp_search_destroy(search);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

static void costs_outgrow_narrow_records(void **state) {
    (void)state;
    check_winding_maze(600, 1, 1, FP_ALGORITHM_ASTAR);
    check_winding_maze(600, 1, 1, FP_ALGORITHM_JPS);
    check_winding_maze(200, 1, 40, FP_ALGORITHM_ASTAR);
}

static void the_longest_costliest_maze_does_not_overflow(void **state) {
    (void)state;
    const int32_t side = FULL_RUN ? FP_MAX_SIDE : 1024;
    check_winding_maze(side, 0.0100000123, FP_MAX_COST, FP_ALGORITHM_ASTAR);
}

static void check_refusal(fp_grid grid, const fp_unit_def *def, const fp_query *query,
                          fp_error expected) {
    fp_map *map = blank_map(grid, 4, 4);
    fp_map_set(map, (fp_cell){2, 2}, ',');
    fp_unit *unit = unit_on(map, def);
    fp_search *search = new_search();
    assert_int_equal(fp_search_begin(search, unit, query), expected);
    assert_int_equal(fp_search_advance(search, 1), FP_STATUS_IDLE);
    assert_int_equal(fp_search_node(search, query->start).state, FP_NODE_UNSEEN);
    fp_search_destroy(search);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

static void queries_that_cannot_run_say_why(void **state) {
    (void)state;
    fp_unit_def def = fp_default_unit_def();
    fp_query query = fp_default_query((fp_cell){0, 0}, (fp_cell){4, 3});
    check_refusal(FP_GRID_SQUARE, &def, &query, FP_ERROR_OFF_MAP);
    query.goal.x = 3;
    query.start.heading = 4;
    check_refusal(FP_GRID_SQUARE, &def, &query, FP_ERROR_HEADING);
    query.start.heading = 0;
    query.weight = NAN;
    check_refusal(FP_GRID_SQUARE, &def, &query, FP_ERROR_OPTION);
    query.weight = 1;
    query.algorithm = FP_ALGORITHM_JPS;
    def.costs[','] = 3;
    check_refusal(FP_GRID_SQUARE, &def, &query, FP_ERROR_JPS_TERRAIN);
    def.rules.corners = FP_CORNERS_ONE;
    check_refusal(FP_GRID_SQUARE, &def, &query, FP_ERROR_JPS_RULES);
    def.turns = true;
    check_refusal(FP_GRID_SQUARE, &def, &query, FP_ERROR_JPS_TURNING);
}

/* Only the terrain on the map counts, in a copy too. */
static void absent_terrain_weakens_no_estimate(void **state) {
    (void)state;
    static const char *const rows[] = {",,,,,"};
    fp_map *drawn = drawn_map(rows, COUNT(rows));
    fp_map *map = NULL;
    assert_int_equal(fp_map_copy(drawn, FP_GRID_SQUARE, &map), FP_OK);
    fp_unit_def def = fp_default_unit_def();
    def.costs[','] = 3;
    fp_unit *unit = unit_on(map, &def);
    fp_search *search = new_search();
    fp_query query = fp_default_query((fp_cell){0, 0}, (fp_cell){4, 0});
    query.algorithm = FP_ALGORITHM_JPS;
    assert_int_equal(solve(search, unit, &query), FP_STATUS_FOUND);
    assert_close(fp_search_estimate(search, query.start.cell), 12);
    fp_search_destroy(search);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
    fp_map_destroy(drawn);
}

static void a_search_knows_only_the_poses_that_it_searched(void **state) {
    (void)state;
    static const char *const rows[] = {"....#"};
    fp_map *map = drawn_map(rows, COUNT(rows));
    fp_unit *unit = shaped_unit(map, "1x1");
    fp_search *search = new_search();
    fp_query query = fp_default_query((fp_cell){0, 0}, (fp_cell){3, 0});
    query.start.heading = 2;
    assert_int_equal(solve(search, unit, &query), FP_STATUS_FOUND);
    for (int32_t heading = -1; heading <= 4; heading++) {
        assert_int_equal(fp_search_node(search, (fp_pose){{1, 0}, heading}).state,
                         heading == 2 ? FP_NODE_CLOSED : FP_NODE_UNSEEN);
    }
    query.start.cell.x = 4;
    assert_int_equal(solve(search, unit, &query), FP_STATUS_START_BLOCKED);
    assert_close(fp_search_estimate(search, (fp_cell){0, 0}), 0);
    fp_search_destroy(search);
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_take_the_lowest_f_and_obey_the_tie_rule),
        cmocka_unit_test(the_estimate_is_exact_on_an_empty_map),
        cmocka_unit_test(an_edit_stops_a_running_search),
        cmocka_unit_test(costs_outgrow_narrow_records),
        cmocka_unit_test(the_longest_costliest_maze_does_not_overflow),
        cmocka_unit_test(queries_that_cannot_run_say_why),
        cmocka_unit_test(absent_terrain_weakens_no_estimate),
        cmocka_unit_test(a_search_knows_only_the_poses_that_it_searched),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
