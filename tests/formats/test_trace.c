/* The events of a Posthoc trace. */
#include "scratch.h"

#include <formats/trace.h>
#include <jansson.h>
#include <level/edit.h>
#include <stdio.h>
#include <stdlib.h>

static json_t *trace_of(const fp_level *level, fp_algorithm algorithm) {
    const fp_unit_def def = fp_level_unit_def(level, level->routes[0].unit);
    fp_query query = fp_route_query(&level->routes[0]);
    query.algorithm = algorithm;
    fp_unit *unit = NULL;
    fp_message message;
    assert_int_equal(fp_unit_create(level->map, &def, &unit), FP_OK);
    assert_true(fp_trace_save(unit, &query, "a.trace.json", NULL, &message));
    assert_string_equal(message.text, "");
    fp_unit_destroy(unit);
    json_t *trace = json_load_file("a.trace.json", JSON_REJECT_DUPLICATES, NULL);
    assert_string_equal(json_string_value(json_object_get(trace, "version")), "1.4.0");
    return trace;
}

static double number(const json_t *event, const char *key) {
    assert_true(json_is_number(json_object_get(event, key)));
    return json_number_value(json_object_get(event, key));
}

/* Each parent must have appeared, and on hexes be drawn one step away unless the unit turned. */
static void assert_parents_come_first(const json_t *events) {
    json_t *seen = json_object();
    for (size_t i = 0; i < json_array_size(events); i++) {
        json_t *event = json_array_get(events, i);
        char id[32];
        if (json_object_get(event, "pId") != NULL) {
            snprintf(id, sizeof id, "%.0f", number(event, "pId"));
            const json_t *parent = json_object_get(seen, id);
            assert_non_null(parent);
            if (json_object_get(event, "cx") != NULL) {
                const bool turned = number(event, "x") == number(parent, "x") &&
                                    number(event, "y") == number(parent, "y");
                assert_close(hypot(number(event, "cx") - number(parent, "cx"),
                                   number(event, "cy") - number(parent, "cy")),
                             !turned);
            }
        }
        assert_true(number(event, "id") != 0);
        assert_int_equal(number(event, "id") < 0, json_object_get(event, "direction") != NULL);
        snprintf(id, sizeof id, "%.0f", number(event, "id"));
        json_object_set(seen, id, event);
    }
    json_decref(seen);
}

static void assert_traced(const char *path, fp_algorithm algorithm, const char *shape) {
    fp_level *level = load(path);
    json_t *trace = trace_of(level, algorithm);
    const char *drawn = NULL;
    json_t *events = NULL;
    assert_int_equal(json_unpack(trace, "{s:{s:[{s:s}]}, s:{}, s:o}", "views", "main", "$", &drawn,
                                 "pivot", "events", &events),
                     0);
    assert_string_equal(drawn, shape);
    assert_parents_come_first(events);
    const json_t *last = json_array_get(events, json_array_size(events) - 1);
    assert_string_equal(json_string_value(json_object_get(last, "type")), "end");
    assert_close(number(last, "g"), solve_route(level, 0).cost);
    json_decref(trace);
    fp_level_destroy(level);
}

static void a_trace_follows_the_search_on_squares(void **state) {
    (void)state;
    assert_traced(LEVELS "/sofa.json", FP_ALGORITHM_ASTAR, "rect");
    assert_traced(LEVELS "/trap.json", FP_ALGORITHM_JPS, "rect");
}

static void a_trace_follows_the_search_on_hexes(void **state) {
    (void)state;
    assert_traced(LEVELS "/harbour.json", FP_ALGORITHM_ASTAR, "polygon");
    assert_traced(LEVELS "/ship.json", FP_ALGORITHM_DIJKSTRA, "polygon");
}

static void two_halves_end_as_one_path(void **state) {
    (void)state;
    assert_traced(LEVELS "/sofa.json", FP_ALGORITHM_BIDIRECTIONAL, "rect");
    assert_traced(LEVELS "/harbour.json", FP_ALGORITHM_BIDIRECTIONAL, "polygon");
}

static void a_slide_leads_from_a_far_parent(void **state) {
    (void)state;
    fp_level *level = load_text("open.txt", "50000\n00000\n00000\n00009");
    json_t *trace = trace_of(level, FP_ALGORITHM_THETA);
    const json_t *events = json_object_get(trace, "events");
    const json_t *last = json_array_get(events, json_array_size(events) - 1);
    assert_close(number(last, "g"), 50);
    assert_close(number(last, "pId"), number(json_array_get(events, 0), "id"));
    json_decref(trace);
    fp_level_destroy(level);
}

static void a_search_that_fails_has_no_end(void **state) {
    (void)state;
    fp_level *level = load_text("shut.txt", "519");
    json_t *trace = trace_of(level, FP_ALGORITHM_ASTAR);
    static const char *const types[] = {"source", "destination", "expanding", "closing"};
    const json_t *events = json_object_get(trace, "events");
    assert_int_equal(json_array_size(events), COUNT(types));
    for (size_t i = 0; i < COUNT(types); i++) {
        assert_string_equal(json_string_value(json_object_get(json_array_get(events, i), "type")),
                            types[i]);
    }
    json_decref(trace);
    fp_level_destroy(level);
}

static void f_is_what_the_algorithm_sorts_by(void **state) {
    (void)state;
    static const double f[] = {[FP_ALGORITHM_ASTAR] = 30,
                               [FP_ALGORITHM_DIJKSTRA] = 10,
                               [FP_ALGORITHM_GREEDY] = 20,
                               [FP_ALGORITHM_BFS] = 1};
    fp_level *level = load_text("row.txt", "5009");
    for (size_t algorithm = 0; algorithm < COUNT(f); algorithm++) {
        json_t *trace = trace_of(level, (fp_algorithm)algorithm);
        const json_t *first_step = json_array_get(json_object_get(trace, "events"), 3);
        assert_close(number(first_step, "g"), 10);
        assert_close(number(first_step, "f"), f[algorithm]);
        json_decref(trace);
    }
    fp_level_destroy(level);
}

static void assert_list(const json_t *event, const char *key, const char *json) {
    char *text = json_dumps(json_object_get(event, key), JSON_COMPACT);
    assert_non_null(text);
    assert_string_equal(text, json);
    free(text);
}

static void the_first_two_events_hold_the_map_and_the_goals(void **state) {
    (void)state;
    fp_level *level = load(EVERY_KEY);
    fp_level_remove_route(level, 0);
    json_t *trace = trace_of(level, FP_ALGORITHM_ASTAR);
    const json_t *events = json_object_get(trace, "events");
    assert_list(json_array_get(events, 0), "walls", "[[4,0],[4,1],[4,2],[4,3]]");
    assert_list(json_array_get(events, 0), "blocked", "[[5,3],[1,1]]");
    assert_list(json_array_get(events, 0), "links", "[[[2,1],[6,1]],[[3,3],[5,3]]]");
    assert_list(json_array_get(events, 1), "goals", "[[9,3],[9,0]]");
    size_t by_link = 0;
    for (size_t i = 0; i < json_array_size(events); i++) {
        by_link += json_object_get(json_array_get(events, i), "by") != NULL;
    }
    assert_int_equal(by_link, 1);
    assert_parents_come_first(events);
    json_decref(trace);
    fp_level_destroy(level);
}

static void the_first_event_holds_the_edges_that_are_shut(void **state) {
    (void)state;
    fp_level *level = load_text(
        "a.json", "{\"footpath\": 3, \"map\": [\"..\", \"..\"], \"heights\": [\"00\", \"20\"], "
                  "\"edges\": [{\"side\": 0, \"rows\": [\"#\"]}], \"units\": [{\"drop\": 2}], "
                  "\"routes\": [{\"start\": [0, 1], \"goal\": [1, 0]}]}");
    json_t *trace = trace_of(level, FP_ALGORITHM_ASTAR);
    const json_t *first = json_array_get(json_object_get(trace, "events"), 0);
    assert_list(first, "fences", "[[[0.5,-0.5],[0.5,0.5]]]");
    assert_list(first, "ledges", "[[[0.5,0.5],[-0.5,0.5]],[[0.5,0.5],[0.5,1.5]]]");
    json_decref(trace);
    fp_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trace_follows_the_search_on_squares),
        cmocka_unit_test(the_first_event_holds_the_edges_that_are_shut),
        cmocka_unit_test(a_trace_follows_the_search_on_hexes),
        cmocka_unit_test(two_halves_end_as_one_path),
        cmocka_unit_test(a_slide_leads_from_a_far_parent),
        cmocka_unit_test(a_search_that_fails_has_no_end),
        cmocka_unit_test(the_first_two_events_hold_the_map_and_the_goals),
        cmocka_unit_test(f_is_what_the_algorithm_sorts_by),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
