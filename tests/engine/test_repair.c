/* Repairing a preparation after edits: queries are right at every moment, and once it is done every
 * distance is exact. */
#include "checks.h"
#include "failing_alloc.h"
#include "prepare/preparation.h"

#include <math.h>
#include <stdlib.h>

/* Each distance is the least that a move from a neighbour offers. */
static void assert_column_is_exact(const fp_preparation *preparation, uint32_t index,
                                   size_t column) {
    const prepared_tables *tables = &preparation->tables;
    const pose_graph *graph = &preparation->graph;
    const uint32_t region = region_number(tables, tables->row_of[index]);
    const direction back = column_way(tables, column) == FORWARD ? BACKWARD : FORWARD;
    uint64_t least = tables->regions[region - 1].landmarks[column] == index ? 0 : FAR;
    move_cursor moves = legal_moves(graph, fp_indexed_pose(graph, index), back, ALL_MOVES);
    for (transition next; next_move(&moves, &next);) {
        const uint32_t row = tables->row_of[back == FORWARD ? next.to_index : next.from_index];
        assert_int_equal(region_number(tables, row), region);
        const uint64_t offer = row_distances(tables, row)[column] +
                               coarse(tables, move_price(&tables->table, graph, &next));
        least = offer < least ? offer : least;
    }
    assert_int_equal(row_distances(tables, tables->row_of[index])[column], least);
}

static void assert_repaired(const fp_preparation *preparation) {
    assert_int_equal(fp_preparation_status(preparation), FP_PREPARATION_CURRENT);
    const prepared_tables *tables = &preparation->tables;
    for (uint32_t index = 0; index < preparation->graph.pose_count; index++) {
        const uint32_t row = tables->row_of[index];
        if (fp_unit_fits(preparation->unit, fp_indexed_pose(&preparation->graph, index))) {
            assert_int_not_equal(row, 0);
            for (size_t column = 0; is_row(row) && column < tables->columns; column++) {
                assert_column_is_exact(preparation, index, column);
            }
        }
    }
}

typedef struct coverage {
    int repaired, rebuilt, guided_midway, spare_rows, merged, survived;
    int answers[3];
} coverage;

static void check_reach(const live_world *live, const fp_preparation *preparation, coverage *seen) {
    world simple = live->place;
    simple.query = fp_default_query(simple.query.start.cell, simple.query.goal);
    simple.query.start = live->place.query.start;
    simple.query.arrive = FP_ARRIVE_ANCHOR;
    double *costs = brute_costs(&simple);
    for (size_t i = 0; i < brute_pose_count(&simple); i++) {
        const fp_pose end = brute_pose(&simple, i);
        bool reached = false;
        for (fp_pose pose = end; end.heading == 0 && pose.heading < live->unit->headings;
             pose.heading++) {
            reached |= isfinite(costs[brute_index(&simple, pose)]);
        }
        if (end.heading == 0 && brute_fits(&simple, simple.query.start)) {
            const fp_reach_answer answer =
                fp_can_reach(preparation, simple.query.start, end.cell, FP_ARRIVE_ANCHOR);
            assert_int_not_equal(answer, reached ? FP_REACH_NO : FP_REACH_YES);
            seen->answers[answer]++;
        }
    }
    free(costs);
}

/* The search is interrupted by a slice of the repair. */
static void check_query(const live_world *live, fp_preparation *preparation, fp_search *search,
                        uint64_t slice, coverage *seen) {
    const world truth = world_with_occupants(live);
    fp_query query = world_query(&live->place);
    query.algorithm = slice % 2 == 0 ? FP_ALGORITHM_FASTEST : FP_ALGORITHM_ASTAR;
    solve(search, live->unit, &query);
    const uint64_t plain = fp_search_expanded(search);
    query.preparation = preparation;
    const fp_status status = solve(search, live->unit, &query);
    assert_cheapest(search, &truth);
    seen->guided_midway += preparation->repair != NULL && status == FP_STATUS_FOUND &&
                           fp_search_expanded(search) < plain;
    const double cost = fp_search_cost(search);

    assert_int_equal(fp_search_begin(search, live->unit, &query), FP_OK);
    const bool paused = fp_search_advance(search, 2) == FP_STATUS_SEARCHING;
    fp_preparation_update(preparation, slice);
    if (paused && fp_search_advance(search, FP_ALL_STEPS) != FP_STATUS_MAP_CHANGED) {
        assert_int_equal(fp_search_status(search), status);
        assert_close(fp_search_cost(search), cost);
        seen->survived++;
    }
    fp_map_destroy(truth.map);
}

/* Long walls make regions, which later edits join and split. */
static live_world walled_world(uint64_t *seed, int edges) {
    for (;;) {
        const int32_t features = random_below(seed, 1 << 10);
        world place = random_world(
            seed, (world_options){26, 26, .terrain = features & 1, .turns = (features & 6) == 0,
                                  .links = (features & 24) == 0, .facing = (features & 96) == 0,
                                  .goals = (features & 384) == 0});
        if (fp_map_width(place.map) * fp_map_height(place.map) < 250) {
            fp_map_destroy(place.map);
            continue;
        }
        paint_boxes(place.map, seed, 12, (fp_cell){20, 20}, FP_FLOOR);
        fp_map_fill(place.map, (fp_cell){random_below(seed, fp_map_width(place.map)), 0}, 1,
                    fp_map_height(place.map), FP_WALL);
        paint_boxes(place.map, seed, 2, (fp_cell){20, 1}, FP_WALL);
        if (edges != 0) {
            choose_edge_rules(&place, seed, features & 512);
        }
        for (int i = edges != 0 ? random_below(seed, 40) : 0; i > 0; i--) {
            edit_edges(&place, seed, edges);
        }
        return live_world_of(&place, "1x1", random_below(seed, 4) > 0, seed);
    }
}

static void edit_at_random(const live_world *live, uint64_t *seed, int edges) {
    const int32_t choice = random_below(seed, 6);
    if (choice < 2 && edges != 0) {
        edit_edges(&live->place, seed, edges);
    } else if (choice < 3) {
        edit_scene(live, seed);
    } else {
        const int32_t length = 1 + random_below(seed, 12);
        paint_boxes(live->place.map, seed, 1,
                    random_below(seed, 2) ? (fp_cell){length, 1} : (fp_cell){1, length},
                    choice == 3 ? FP_WALL : FP_FLOOR);
    }
}

static void finish_repair(fp_preparation *preparation, coverage *seen) {
    bool rebuilt = false;
    while (!fp_preparation_update(preparation, 50)) {
        rebuilt |= fp_preparation_status(preparation) == FP_PREPARATION_BUILDING;
    }
    assert_repaired(preparation);
    const prepared_tables *tables = &preparation->tables;
    seen->rebuilt += rebuilt;
    seen->repaired += !rebuilt && tables->region_count > 0;
    seen->spare_rows += tables->row_count > tables->first_spare;
    for (size_t i = 0; i < tables->region_count; i++) {
        seen->merged += tables->regions[i].merged_into != 0;
    }
}

static void queries_are_right_among_edits_and_slices(void **state) {
    (void)state;
    fp_search *search = new_search();
    coverage seen = {0};
    uint64_t seed = 25;
    for (int round = 0; round < scaled(120); round++) {
        const int edges = round % 3 == 0 ? 1 + random_below(&seed, 7) : 0;
        live_world live = walled_world(&seed, edges);
        const fp_preparation_def def = {round % 4 > 0 ? 6 : random_below(&seed, 17),
                                        live.place.query.start.heading};
        fp_preparation *preparation = NULL;
        assert_int_equal(fp_preparation_create_lazily(live.unit, &def, &preparation), FP_OK);
        for (int turn = 0; turn < 16; turn++) {
            fp_preparation_update(preparation, (uint64_t)random_below(&seed, 10));
            for (int edits = random_below(&seed, 3); edits > 0; edits--) {
                edit_at_random(&live, &seed, edges);
            }
            fp_preparation_update(preparation, (uint64_t)1 << random_below(&seed, 12));
            shuffle_world(&live, &seed);
            live.place.query.start.heading = def.heading;
            check_query(&live, preparation, search, (uint64_t)random_below(&seed, 300), &seen);
            if (turn % 4 == 1) {
                finish_repair(preparation, &seen);
            }
            if (turn % 3 == 0) {
                check_reach(&live, preparation, &seen);
            }
        }
        fp_preparation_destroy(preparation);
        live_world_destroy(&live);
    }
    assert_true(seen.repaired > scaled(200) && seen.rebuilt > scaled(30));
    assert_true(seen.guided_midway > scaled(8) && seen.survived > scaled(600));
    assert_true(seen.spare_rows > scaled(80) && seen.merged > 0);
    assert_true(seen.answers[FP_REACH_YES] > scaled(25000));
    fp_search_destroy(search);
}

/* A hall, with a closet of 100 cells behind a door in its top left corner. */
enum { SIDE = 64, CLOSET = 10 };

static const fp_cell door = {CLOSET, 5};

typedef struct scene {
    fp_map *map;
    fp_unit *unit;
    fp_preparation *preparation;
} scene;

static scene hall_with_closet(const char *shape) {
    scene made = {.map = blank_map(FP_GRID_SQUARE, SIDE, SIDE)};
    fp_map_fill(made.map, (fp_cell){CLOSET, 0}, 1, CLOSET + 1, FP_WALL);
    fp_map_fill(made.map, (fp_cell){0, CLOSET}, CLOSET, 1, FP_WALL);
    fp_map_fill(made.map, (fp_cell){30, 4}, 1, SIDE - 4, FP_WALL);
    fp_map_fill(made.map, (fp_cell){50, 44}, 14, 20, FP_WALL);
    made.unit = shaped_unit(made.map, shape);
    made.preparation = prepared(made.unit, NULL);
    return made;
}

static void scene_destroy(scene *made) {
    fp_preparation_destroy(made->preparation);
    fp_unit_destroy(made->unit);
    fp_map_destroy(made->map);
}

/* Returns the steps that it took, to the next ten, and fails if it began again. */
static int repair_in_place(const scene *made) {
    int steps = 10;
    for (; !fp_preparation_update(made->preparation, 10); steps += 10) {
        assert_int_not_equal(fp_preparation_status(made->preparation), FP_PREPARATION_BUILDING);
    }
    assert_repaired(made->preparation);
    return steps;
}

static fp_reach_answer reach(const scene *made, fp_cell from, fp_cell to) {
    return fp_can_reach(made->preparation, (fp_pose){from, 0}, to, FP_ARRIVE_ANCHOR);
}

static void a_door_joins_two_regions_and_parts_them_again(void **state) {
    (void)state;
    scene made = hall_with_closet("1x1");
    const fp_cell inside = {2, 2};
    const fp_cell outside = {40, 60};
    assert_int_equal(fp_preparation_landmarks(made.preparation, NULL, 0),
                     2 * made.preparation->tables.columns);
    for (int turn = 0; turn < 3; turn++) {
        assert_int_equal(reach(&made, inside, outside), FP_REACH_NO);
        fp_map_set(made.map, door, FP_FLOOR);
        assert_false(fp_preparation_update(made.preparation, 1));
        assert_int_equal(fp_preparation_status(made.preparation), FP_PREPARATION_STALE);
        repair_in_place(&made);
        assert_int_equal(reach(&made, inside, outside), FP_REACH_YES);
        assert_int_equal(fp_preparation_landmarks(made.preparation, NULL, 0),
                         made.preparation->tables.columns);
        fp_map_set(made.map, door, FP_WALL);
        assert_false(fp_preparation_update(made.preparation, 1));
        assert_int_equal(fp_preparation_status(made.preparation), FP_PREPARATION_LOOSE);
        repair_in_place(&made);
    }
    scene_destroy(&made);
}

static void a_small_region_is_dug_and_split(void **state) {
    (void)state;
    scene made = hall_with_closet("1x1");
    const fp_cell ends[2] = {{53, 50}, {60, 50}};
    fp_map_fill(made.map, ends[0], 8, 1, FP_FLOOR);
    repair_in_place(&made);
    assert_int_equal(reach(&made, ends[0], ends[1]), FP_REACH_YES);
    fp_map_set(made.map, (fp_cell){57, 50}, FP_WALL);
    repair_in_place(&made);
    assert_int_equal(reach(&made, ends[0], ends[1]), FP_REACH_NO);
    assert_int_equal(reach(&made, ends[0], (fp_cell){56, 50}), FP_REACH_YES);
    scene_destroy(&made);
}

static void a_shortcut_is_repaired_and_so_is_its_closing(void **state) {
    (void)state;
    scene made = hall_with_closet("2x2");
    fp_search *search = new_search();
    fp_query query = fp_default_query((fp_cell){25, 60}, (fp_cell){35, 60});
    query.preparation = made.preparation;
    solve(search, made.unit, &query);
    const double cost = fp_search_cost(search);
    const double estimate = fp_search_node(search, query.start).h;
    assert_true(estimate > 100);

    fp_map_fill(made.map, (fp_cell){30, 8}, 1, 2, FP_FLOOR);
    repair_in_place(&made);
    solve(search, made.unit, &query);
    assert_true(fp_search_cost(search) < cost - 10);
    assert_true(fp_search_node(search, query.start).h > 90);

    fp_map_fill(made.map, (fp_cell){30, 8}, 1, 2, FP_WALL);
    repair_in_place(&made);
    solve(search, made.unit, &query);
    assert_close(fp_search_cost(search), cost);
    assert_close(fp_search_node(search, query.start).h, estimate);
    fp_search_destroy(search);
    scene_destroy(&made);
}

static void the_work_is_in_proportion_to_what_changes(void **state) {
    (void)state;
    scene made = hall_with_closet("1x1");
    assert_true(fp_preparation_update(made.preparation, 0));
    fp_map_set(made.map, (fp_cell){50, 55}, FP_FLOOR);
    assert_in_range(repair_in_place(&made), 20, 100);

    fp_pose landmark;
    fp_preparation_landmarks(made.preparation, &landmark, 1);
    fp_map_set(made.map, landmark.cell, FP_WALL);
    repair_in_place(&made);
    fp_preparation_landmarks(made.preparation, &landmark, 1);
    assert_true(fp_unit_fits(made.unit, landmark));

    /* Half of the hall is cut off, and should have landmarks of its own. */
    fp_map_fill(made.map, (fp_cell){30, 0}, 1, 4, FP_WALL);
    assert_true(fp_preparation_update(made.preparation, FP_ALL_STEPS));
    assert_repaired(made.preparation);
    assert_int_equal(made.preparation->tables.region_count, 3);
    scene_destroy(&made);
}

/* Its blocks of work must meet without a seam, for a shape and edges that lie across them. */
static void a_lazy_start_copies_the_map_as_it_is_at_the_end(void **state) {
    (void)state;
    uint64_t seed = 3;
    for (int round = 0; round < 5; round++) {
        world place = {.map = blank_map((fp_grid)round, 530, 40), .def = fp_default_unit_def()};
        world_set_shape(&place, "triangle");
        choose_edge_rules(&place, &seed, round % 2 == 0);
        place.def.costs[','] = 2;
        scatter(place.map, seed);
        fp_unit *unit = world_unit(&place);
        fp_preparation *lazy = NULL;
        assert_int_equal(fp_preparation_create_lazily(unit, &(fp_preparation_def){2, 0}, &lazy),
                         FP_OK);
        for (int slice = 0; slice < 30; slice++) {
            assert_false(fp_preparation_update(lazy, 1));
            assert_true(lazy->edits.rows_copied <= slice + 1);
            for (int i = 0; i < 60; i++) {
                edit_edges(&place, &seed, EDIT_FENCES | EDIT_ONE_WAY | EDIT_HEIGHTS);
            }
            paint_boxes(place.map, &seed, 2, (fp_cell){3, 3}, slice % 2 ? FP_WALL : FP_FLOOR);
        }
        assert_true(fp_preparation_advance(lazy, FP_ALL_STEPS));
        assert_repaired(lazy);
        fp_preparation_destroy(lazy);
        fp_unit_destroy(unit);
        fp_map_destroy(place.map);
    }
}

static void a_repair_that_runs_out_of_memory_begins_again(void **state) {
    (void)state;
    fp_search *search = new_search();
    bool failed = true;
    size_t index = 0;
    for (; failed; index++) {
        scene made = hall_with_closet("1x1");
        fp_map_set(made.map, door, FP_FLOOR);
        fp_map_fill(made.map, (fp_cell){53, 50}, 8, 1, FP_FLOOR);
        fail_allocation(index);
        while (!fp_preparation_update(made.preparation, 1000)) {
        }
        failed = allocation_has_failed();
        fail_allocation(SIZE_MAX);
        assert_repaired(made.preparation);

        /* A first height makes it begin again, and that may fail too. */
        fp_map_set_height_at(made.map, (fp_cell){20, 20}, 9);
        fail_allocation(index);
        assert_true(fp_preparation_update(made.preparation, FP_ALL_STEPS));
        assert_int_equal(fp_preparation_status(made.preparation), allocation_has_failed()
                                                                      ? FP_PREPARATION_OUT_OF_MEMORY
                                                                      : FP_PREPARATION_CURRENT);
        failed |= allocation_has_failed();
        fail_allocation(SIZE_MAX);
        fp_map_set(made.map, (fp_cell){CLOSET, 6}, FP_FLOOR);
        fp_query query = fp_default_query((fp_cell){2, 6}, (fp_cell){20, 6});
        query.preparation = made.preparation;
        assert_int_equal(solve(search, made.unit, &query), FP_STATUS_FOUND);
        assert_close(fp_search_cost(search), 18);
        scene_destroy(&made);
    }
    assert_true(index > 10);
    fp_search_destroy(search);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(queries_are_right_among_edits_and_slices),
        cmocka_unit_test(a_door_joins_two_regions_and_parts_them_again),
        cmocka_unit_test(a_small_region_is_dug_and_split),
        cmocka_unit_test(a_shortcut_is_repaired_and_so_is_its_closing),
        cmocka_unit_test(the_work_is_in_proportion_to_what_changes),
        cmocka_unit_test(a_lazy_start_copies_the_map_as_it_is_at_the_end),
        cmocka_unit_test(a_repair_that_runs_out_of_memory_begins_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
