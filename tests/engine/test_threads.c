/* What threads may do at once, with a test for each part of the rule. ThreadSanitizer runs these.
 */
#include "fixtures.h"

#include <pthread.h>

enum { THREADS = 3, SIDE = 70, OCCUPANTS = 20 };

typedef struct scene {
    fp_map *map;
    fp_unit *unit;
    fp_preparation *preparation;
    fp_occupant *occupants[OCCUPANTS];
    fp_flow *shared_flow;
} scene;

/* What a thread works with, and the sum of all that it reads. */
typedef struct worker {
    const scene *place;
    fp_search *search;
    fp_flow *flow;
    double sum;
} worker;

static const fp_cell middle = {SIDE / 2, SIDE / 2};

static fp_pose place_of(int32_t index) {
    return (fp_pose){{3 + index % 5 * 15, 3 + index / 5 * 20}, 0};
}

static int set_up(void **state) {
    scene *place = test_calloc(1, sizeof *place);
    place->map = blank_map(FP_GRID_SQUARE, SIDE, SIDE);
    scatter(place->map, 1);
    fp_unit_def def = fp_default_unit_def();
    fp_shape_named(FP_GRID_SQUARE, "2x2", &def.shape);
    def.costs[','] = 3;
    place->unit = unit_on(place->map, &def);
    assert_int_equal(fp_prepare(place->unit, NULL, &place->preparation), FP_OK);
    for (int32_t i = 0; i < OCCUPANTS; i++) {
        place->occupants[i] = new_occupant(place->map, place->unit, place_of(i).cell);
    }
    place->shared_flow = new_flow();
    const fp_query query = fp_default_flow_query(middle);
    assert_int_equal(fp_flow_begin(place->shared_flow, place->unit, &query), FP_OK);
    assert_int_equal(fp_flow_advance(place->shared_flow, FP_ALL_STEPS), FP_STATUS_FOUND);
    *state = place;
    return 0;
}

static int tear_down(void **state) {
    scene *place = *state;
    fp_flow_destroy(place->shared_flow);
    for (size_t i = 0; i < OCCUPANTS; i++) {
        fp_occupant_destroy(place->occupants[i]);
    }
    fp_preparation_destroy(place->preparation);
    fp_unit_destroy(place->unit);
    fp_map_destroy(place->map);
    test_free(place);
    return 0;
}

static void begin(worker *job, int32_t index) {
    fp_query query = fp_default_query(place_of(index).cell, middle);
    query.avoid.self = job->place->occupants[index];
    query.preparation = job->place->preparation;
    query.survives_edits = true;
    fp_search_begin(job->search, job->place->unit, &query);
    fp_flow_begin(job->flow, job->place->unit, &query);
}

static void *finish(void *argument) {
    worker *job = argument;
    fp_search_advance(job->search, FP_ALL_STEPS);
    fp_flow_advance(job->flow, FP_ALL_STEPS);
    job->sum += fp_search_cost(job->search) + (double)fp_search_path(job->search, NULL, 0) +
                fp_flow_at(job->flow, place_of(0)).cost + (double)fp_flow_expanded(job->flow);
    return NULL;
}

static void *read_everything(void *argument) {
    worker *job = argument;
    const scene *place = job->place;
    for (int32_t i = 0; i < OCCUPANTS; i++) {
        begin(job, i);
        finish(job);
        const fp_avoid others = {.self = place->occupants[i]};
        fp_pose path[2 * SIDE];
        const size_t length = fp_flow_path(place->shared_flow, place_of(i), path, COUNT(path));
        fp_occupant *blocker = NULL;
        job->sum += (double)fp_path_check(place->unit, path, length, &others) +
                    (double)fp_occupant_blockers(place->occupants[i], place_of(0), &blocker, 1) +
                    fp_flow_steer(place->shared_flow, place_of(i), &others).cost +
                    fp_flow_is_current(place->shared_flow) +
                    fp_can_reach(place->preparation, place_of(i), middle, FP_ARRIVE_COVER);
    }
    return NULL;
}

static void move_occupants_along(const scene *place) {
    for (int32_t i = 0; i < 50 * OCCUPANTS; i++) {
        fp_occupant *occupant = place->occupants[i % OCCUPANTS];
        fp_pose pose = fp_occupant_pose(occupant);
        pose.cell.x = (pose.cell.x + 1) % SIDE;
        fp_occupant_claim(occupant, pose);
        fp_occupant_move(occupant, pose);
    }
    fp_occupant_destroy(new_occupant(place->map, place->unit, middle));
}

/* Does the work once alone, and then on threads. `meanwhile` may be NULL. */
static void assert_threads_agree(const scene *place, void *(*work)(void *),
                                 void (*meanwhile)(const scene *)) {
    worker jobs[THREADS + 1];
    for (size_t i = 0; i <= THREADS; i++) {
        jobs[i] = (worker){place, new_search(), new_flow(), 0};
        begin(&jobs[i], 1);
    }
    work(&jobs[THREADS]);
    assert_true(jobs[THREADS].sum > 1000);
    pthread_t threads[THREADS];
    for (size_t i = 0; i < THREADS; i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, work, &jobs[i]), 0);
    }
    if (meanwhile != NULL) {
        meanwhile(place);
    }
    for (size_t i = 0; i <= THREADS; i++) {
        assert_true(i == THREADS || pthread_join(threads[i], NULL) == 0);
        assert_true(jobs[i].sum == jobs[THREADS].sum);
        fp_search_destroy(jobs[i].search);
        fp_flow_destroy(jobs[i].flow);
    }
}

static void threads_share_all_that_they_only_read(void **state) {
    assert_threads_agree(*state, read_everything, NULL);
}

static void occupants_move_while_threads_advance(void **state) {
    assert_threads_agree(*state, finish, move_occupants_along);
}

static void threads_search_in_the_middle_of_a_repair(void **state) {
    const scene *place = *state;
    fp_map_fill(place->map, (fp_cell){middle.x + 3, middle.y - 4}, 1, 9, FP_WALL);
    assert_false(fp_preparation_update(place->preparation, 400));
    assert_threads_agree(place, finish, move_occupants_along);
}

static void *prepare(void *preparation) {
    while (!fp_preparation_advance(preparation, 100)) {
    }
    return NULL;
}

static void the_game_goes_on_while_a_thread_prepares(void **state) {
    const scene *place = *state;
    fp_preparation *next = NULL;
    assert_int_equal(fp_preparation_create(place->unit, NULL, &next), FP_OK);
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, prepare, next), 0);
    worker job = {place, new_search(), new_flow(), 0};
    for (int32_t i = 0; i < OCCUPANTS; i++) {
        fp_map_set(place->map, (fp_cell){10 + i, 30}, FP_WALL);
        begin(&job, i);
        finish(&job);
    }
    move_occupants_along(place);
    pthread_join(thread, NULL);

    assert_int_equal(fp_preparation_status(next), FP_PREPARATION_LOOSE);
    fp_query query = fp_default_query(place_of(1).cell, middle);
    query.avoid.nobody = true;
    assert_int_equal(solve(job.search, place->unit, &query), FP_STATUS_FOUND);
    const double cost = fp_search_cost(job.search);
    query.preparation = next;
    assert_int_equal(solve(job.search, place->unit, &query), FP_STATUS_FOUND);
    assert_close(fp_search_cost(job.search), cost);

    /* The edits that were made meanwhile are repaired afterwards. */
    assert_true(fp_preparation_update(next, FP_ALL_STEPS));
    assert_int_equal(fp_preparation_status(next), FP_PREPARATION_CURRENT);
    assert_int_equal(fp_can_reach(next, query.start, middle, query.arrive), FP_REACH_YES);
    assert_int_equal(solve(job.search, place->unit, &query), FP_STATUS_FOUND);
    assert_close(fp_search_cost(job.search), cost);
    fp_search_destroy(job.search);
    fp_flow_destroy(job.flow);
    fp_preparation_destroy(next);
}

enum { QUERIES = 60 };

typedef struct batch {
    const fp_unit *unit;
    double costs[QUERIES];
    uint64_t expanded[QUERIES];
    int32_t largest;
} batch;

static void *run_queries(void *argument) {
    batch *job = argument;
    fp_search *search = NULL;
    fp_query query = {0};
    uint64_t seed = 5;
    for (size_t i = 0; i < QUERIES && (search != NULL || fp_search_create(&search) == FP_OK); i++) {
        query = fp_default_query((fp_cell){random_below(&seed, SIDE), random_below(&seed, SIDE)},
                                 (fp_cell){random_below(&seed, SIDE), random_below(&seed, SIDE)});
        query.algorithm = (fp_algorithm)(i % 5);
        fp_search_begin(search, job->unit, &query);
        fp_search_advance(search, FP_ALL_STEPS);
        job->costs[i] = fp_search_cost(search);
        job->expanded[i] = fp_search_expanded(search);
    }
    fp_explanation why = {0};
    fp_explain(job->unit, &query, NULL, NULL, &why);
    job->largest = why.largest;
    fp_explanation_free(&why);
    fp_search_destroy(search);
    return NULL;
}

static void threads_share_a_map(void **state) {
    (void)state;
    fp_map *map = blank_map(FP_GRID_SQUARE, SIDE, SIDE);
    uint64_t seed = 9;
    for (int i = 0; i < 250; i++) {
        fp_map_set(map, (fp_cell){random_below(&seed, SIDE), random_below(&seed, SIDE)}, FP_WALL);
    }
    fp_unit *unit = shaped_unit(map, "2x2");
    batch alone = {.unit = unit};
    run_queries(&alone);
    double total = 0;
    for (size_t i = 0; i < QUERIES; i++) {
        total += alone.costs[i];
    }
    assert_true(total > 500);

    batch jobs[THREADS];
    pthread_t threads[THREADS];
    for (size_t i = 0; i < THREADS; i++) {
        jobs[i] = (batch){.unit = unit};
        assert_int_equal(pthread_create(&threads[i], NULL, run_queries, &jobs[i]), 0);
    }
    for (size_t i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
        assert_memory_equal(jobs[i].costs, alone.costs, sizeof alone.costs);
        assert_memory_equal(jobs[i].expanded, alone.expanded, sizeof alone.expanded);
        assert_int_equal(jobs[i].largest, alone.largest);
    }
    fp_unit_destroy(unit);
    fp_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(threads_share_all_that_they_only_read, set_up, tear_down),
        cmocka_unit_test_setup_teardown(occupants_move_while_threads_advance, set_up, tear_down),
        cmocka_unit_test_setup_teardown(threads_search_in_the_middle_of_a_repair, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(the_game_goes_on_while_a_thread_prepares, set_up,
                                        tear_down),
        cmocka_unit_test(threads_share_a_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
