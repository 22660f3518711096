/* RPG Maker's maps allow the steps that its engine does. */
#include "reading.h"
#include "scratch.h"

#include <footpath/edge.h>
#include <formats/source_map.h>
#include <stdlib.h>
#include <string.h>

#define FOLDER SAMPLES "rpg-maker/"
#define MAP FOLDER "Map001.json"

/* The sample's tiles: 0 and 5 have no effect, 1 is open, 2 shut, 3 shut to the right, 4 upward. */
static byte_buffer map_of(int width, int scrolling, const char *ground, const char *rest) {
    const byte_buffer zeros = repeated("", ",0", 5 * (strlen(ground) / 2 + 1), "");
    const byte_buffer text = formatted(
        "{\"width\": %d, \"height\": %d, \"tilesetId\": 1, \"scrollType\": %d, \"data\": [%s%s]%s}",
        width, ((int)strlen(ground) / 2 + 1) / width, scrolling, ground, zeros.bytes, rest);
    free(zeros.bytes);
    return text;
}

static read_outcome read_map(int width, int scrolling, const char *ground, const char *rest) {
    return read_bytes(FOLDER "Map002.json", map_of(width, scrolling, ground, rest), NO_OPTIONS);
}

/* -1 if there is no path. */
static double cost_between(read_outcome outcome, fp_cell start, fp_cell goal) {
    assert_non_null(outcome.level);
    fp_route *route = fp_level_add_route(outcome.level, "test");
    route->start.cell = start;
    route->goal = goal;
    const solved_route solved = solve_route(outcome.level, outcome.level->route_count - 1);
    fp_level_destroy(outcome.level);
    return solved.status == FP_STATUS_FOUND ? solved.cost : -1;
}

static void the_uppermost_tile_with_an_effect_decides(void **state) {
    (void)state;
    assert_rows_unwarned(read_file(MAP, NO_OPTIONS), "..#./....");
    assert_rows(read_map(3, 0, "0,5,1", ""), "##.");
    assert_rows(read_string(MAP,
                            "{\"width\": 1, \"height\": 1, \"tilesetId\": 1, \"data\": "
                            "[2,-1,0,0,1073741829,null,7]}",
                            NO_OPTIONS),
                ".");
    const fp_cell corner = {1, 1};
    assert_true(cost_between(read_map(2, 0, "1,1,1,1", ""), (fp_cell){0, 0}, corner) == 2);
}

static void a_shut_side_stops_steps_both_ways(void **state) {
    (void)state;
    const fp_cell first = {0, 0};
    assert_true(cost_between(read_map(2, 0, "3,1", ""), first, (fp_cell){1, 0}) == -1);
    assert_true(cost_between(read_map(2, 0, "3,1", ""), (fp_cell){1, 0}, first) == -1);
    assert_true(cost_between(read_map(2, 0, "1,3", ""), first, (fp_cell){1, 0}) == 1);
    assert_true(cost_between(read_map(1, 0, "1,4", ""), first, (fp_cell){0, 1}) == -1);
    assert_true(cost_between(read_map(1, 0, "4,1", ""), first, (fp_cell){0, 1}) == 1);
}

static void borders_wrap(void **state) {
    (void)state;
    const fp_cell first = {0, 0};
    for (int scrolling = 0; scrolling < 4; scrolling++) {
        assert_true(cost_between(read_map(3, scrolling, "1,2,1", ""), first, (fp_cell){2, 0}) ==
                    (scrolling >= 2 ? 1 : -1));
        assert_true(cost_between(read_map(1, scrolling, "1,2,1", ""), first, (fp_cell){0, 2}) ==
                    (scrolling % 2 == 1 ? 1 : -1));
    }
    assert_true(cost_between(read_map(3, 3, "1,2,3", ""), first, (fp_cell){2, 0}) == -1);
    assert_true(cost_between(read_map(1, 3, "4,2,1", ""), first, (fp_cell){0, 2}) == -1);
}

#define TILE_EVENT(page)                                                                           \
    ", \"events\": [null, {\"name\": \"\", \"x\": 0, \"y\": 0, \"pages\": [" page "]}]"

static void an_event_with_a_tile_decides_as_in_a_new_game(void **state) {
    (void)state;
    assert_rows(read_map(1, 0, "1", TILE_EVENT("{\"image\": {\"tileId\": 2}}")), "#");
    assert_rows(read_map(1, 0, "1", TILE_EVENT("{\"image\": {\"tileId\": 2}}, {}")), ".");
    assert_rows(read_map(1, 0, "1", TILE_EVENT("{\"image\": {\"tileId\": 2}, \"through\": true}")),
                ".");
    assert_rows(
        read_map(1, 0, "1", TILE_EVENT("{\"image\": {\"tileId\": 2}, \"priorityType\": 1}")), ".");
}

static void options_take_regions_tags_and_events(void **state) {
    (void)state;
    assert_rows_unwarned(read_file(MAP, OPTIONS(.tile_costs = "region/7=wall,region/9=2")),
                         "..##/....");
    assert_rows_unwarned(read_file(MAP, OPTIONS(.tile_costs = "blocking=wall,ladder=wall")),
                         "..#./..##");
    assert_rows_unwarned(read_file(MAP, OPTIONS(.floor_tiles = "2")), "..../....");
    assert_cost(read_file(MAP, OPTIONS(.tile_costs = "tag/2=4")), (fp_cell){3, 1}, 4);
}

static void routes_name_the_player_and_events(void **state) {
    (void)state;
    write_text("level.json", "{\"footpath\": 3, \"source\": {\"file\": \"" MAP "\"},"
                             "\"routes\": [{\"start\": \"Player\", \"goal\": \"Chest\"}]}");
    assert_route(read_file("level.json", NO_OPTIONS), (fp_cell){0, 1}, (fp_cell){3, 1});
}

static void write_map(int width, int scrolling, const char *ground) {
    const byte_buffer text = map_of(width, scrolling, ground, "");
    write_text("Map002.json", text.bytes);
    free(text.bytes);
}

static void a_linked_level_wraps_as_its_map_does_now(void **state) {
    (void)state;
    const fp_cell first = {0, 0};
    const fp_cell third = {2, 0};
    write_text("Tilesets.json", "[null, {\"flags\": [16, 0, 15]}]");
    write_text("level.json",
               "{\"footpath\": 3, \"straight\": 10, \"source\": {\"file\": \"Map002.json\"}}");
    write_map(3, 2, "1,2,1");
    fp_level *level = load("level.json");
    save(level, "level.json");
    fp_level_destroy(level);
    assert_true(cost_between(read_file("level.json", NO_OPTIONS), first, third) == 10);
    write_map(4, 2, "1,2,1,2");
    assert_true(cost_between(read_file("level.json", NO_OPTIONS), first, third) == -1);
    write_map(3, 0, "1,2,1");
    assert_true(cost_between(read_file("level.json", NO_OPTIONS), first, third) == -1);
    write_map(2, 2, "1,1");
    assert_rows_unwarned(read_file("level.json", NO_OPTIONS), "..");
}

static void bad_maps_are_refused(void **state) {
    (void)state;
    assert_not_read(read_map(1, 4, "1", ""), "scrollType");
    assert_not_read(
        read_string(MAP,
                    "{\"width\": 1, \"height\": 1, \"tilesetId\": 1, \"data\": [1.5,0,0,0,0,0]}",
                    NO_OPTIONS),
        "data: item 0 must be");
    assert_not_read(read_bytes(DATA "Map002.json", map_of(1, 0, "1", ""), NO_OPTIONS),
                    "Tilesets.json: cannot open");
    assert_not_read(
        read_string(MAP, "{\"width\": 8192, \"height\": 8192, \"tilesetId\": 1, \"data\": [1]}",
                    NO_OPTIONS),
        "data: has 1 numbers");
    assert_not_read(
        read_string(MAP, "{\"width\": 1, \"height\": 1, \"tilesetId\": 2, \"data\": [0,0,0,0,0,0]}",
                    NO_OPTIONS),
        "no tileset 2");
    assert_true(fp_file_is_map(MAP));
    assert_false(fp_file_is_map(FOLDER "Tilesets.json") || fp_file_is_map(FOLDER "System.json"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_uppermost_tile_with_an_effect_decides),
        cmocka_unit_test(a_shut_side_stops_steps_both_ways),
        cmocka_unit_test(borders_wrap),
        cmocka_unit_test(an_event_with_a_tile_decides_as_in_a_new_game),
        cmocka_unit_test(options_take_regions_tags_and_events),
        cmocka_unit_test(routes_name_the_player_and_events),
        cmocka_unit_test(a_linked_level_wraps_as_its_map_does_now),
        cmocka_unit_test(bad_maps_are_refused),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
