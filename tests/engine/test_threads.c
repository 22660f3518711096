/* Searches that share a map and a unit across threads agree with one that runs alone. */
#include "fixtures.h"

#include <pthread.h>

enum { THREADS = 4, QUERIES = 60, SIDE = 64 };

typedef struct errand {
    const fp_unit *unit;
    double costs[QUERIES];
    uint64_t expanded[QUERIES];
    int32_t largest;
} errand;

static void *run_queries(void *argument) {
    errand *job = argument;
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
    errand alone = {.unit = unit};
    run_queries(&alone);
    double total = 0;
    for (size_t i = 0; i < QUERIES; i++) {
        total += alone.costs[i];
    }
    assert_true(total > 500);

    errand jobs[THREADS];
    pthread_t threads[THREADS];
    for (size_t i = 0; i < THREADS; i++) {
        jobs[i] = (errand){.unit = unit};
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
    const struct CMUnitTest tests[] = {cmocka_unit_test(threads_share_a_map)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
