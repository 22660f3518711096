#include "scratch.h"

#include <formats/loading.h>
#include <unistd.h>

#define LEVEL "{\"footpath\": 1, \"map\": [\".\"], "

static void a_file_past_the_limit_is_not_read(void **state) {
    (void)state;
    write_text("huge.json", "");
    assert_int_equal(truncate("huge.json", (off_t)FP_MAX_FILE_SIZE + 1), 0);
    assert_refused("huge.json", "larger than the limit of 256 MiB");
}

static void a_map_may_be_as_wide_or_high_as_the_limit(void **state) {
    (void)state;
    static const char *const files[][4] = {
        {"wide.txt", "0", "0", ""},
        {"high.txt", "0", "\n0", ""},
        {"wide.json", "{\"footpath\": 1, \"map\": [\".", ".", "\"]}"},
        {"high.json", "{\"footpath\": 1, \"map\": [\".\"", ", \".\"", "]}"},
    };
    for (size_t i = 0; i < COUNT(files); i++) {
        write_repeated(files[i][0], files[i][1], files[i][2], FP_MAX_SIDE - 1, files[i][3]);
        fp_level *level = load(files[i][0]);
        assert_int_equal(fp_map_count(level->map, FP_FLOOR), FP_MAX_SIDE);
        fp_level_destroy(level);
        write_repeated(files[i][0], files[i][1], files[i][2], FP_MAX_SIDE, files[i][3]);
        assert_refused(files[i][0], "8192");
    }
}

static void json_that_would_balloon_is_not_parsed(void **state) {
    (void)state;
    write_repeated("deep.json", LEVEL "\"x\":\n", "[", 100000, "");
    assert_refused("deep.json", "line 2: nested deeper than the limit of 100");
    write_repeated("many.json", LEVEL "\"x\": [", "{},{},{},{},{},", 300000, "{}]}");
    assert_refused("many.json", "more values than the limit");
    write_repeated("text.json", LEVEL "\"x\": \"\\\"", "[", 1000, "\"}");
    fp_level_destroy(load("text.json"));
}

static void units_and_routes_are_limited(void **state) {
    (void)state;
    write_repeated("units.json", LEVEL "\"units\": [", "{},", FP_MAX_UNITS, "{}]}");
    assert_refused("units.json", "units: 1001 items are more than the limit of 1000");
    write_repeated("routes.json", LEVEL "\"routes\": [", "0,", FP_MAX_ROUTES, "0]}");
    assert_refused("routes.json", "the limit of 100000");
    write_text("a.map", "height 1\nwidth 1\nmap\n.\n");
    write_repeated("long.scen", "version 1\n", "0 a.map 1 1 0 0 0 0 0\n", FP_MAX_ROUTES + 1, "");
    assert_refused("long.scen", "line 100002: more queries than the limit");
}

/* Anything quadratic in the routes would outlast the test's time limit. */
static void the_most_routes_load(void **state) {
    (void)state;
    write_repeated("most.json", LEVEL "\"routes\": [", "{\"start\": [0, 0], \"goal\": [0, 0]},",
                   FP_MAX_ROUTES - 1, "{\"start\": [0, 0], \"goal\": [0, 0]}]}");
    fp_level *level = load("most.json");
    assert_int_equal(level->route_count, FP_MAX_ROUTES);
    assert_string_equal(level->routes[FP_MAX_ROUTES - 1].name, "route 100000");
    assert_null(fp_level_add_route(level, "one more"));
    fp_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_past_the_limit_is_not_read),
        cmocka_unit_test(a_map_may_be_as_wide_or_high_as_the_limit),
        cmocka_unit_test(json_that_would_balloon_is_not_parsed),
        cmocka_unit_test(units_and_routes_are_limited),
        cmocka_unit_test(the_most_routes_load),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
