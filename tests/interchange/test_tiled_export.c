/* An exported map reads back as the level that it was. */
#include "reading.h"

#include <level/edit.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

static void assert_round_trip(fp_level *level) {
    fp_message message;
    const read_outcome again = read_bytes("a.tmx", exported(level, "a.tmx", &message), NO_OPTIONS);
    assert_string_equal(message.text, "");
    assert_same_level(again, level);
    fp_level_destroy(level);
}

static fp_level *harbour(void) {
    return read_file(DATA "harbour.json", NO_OPTIONS).level;
}

static void names_units_terrain_and_routes_come_back(void **state) {
    (void)state;
    assert_round_trip(harbour());
}

/* ctest builds this locale, and names its folder in LOCPATH. */
static void a_decimal_comma_changes_nothing(void **state) {
    (void)state;
    assert_non_null(setlocale(LC_ALL, COMMA_LOCALE));
    assert_round_trip(harbour());
    const read_outcome outcome = read_file(DATA "yard.tmj", NO_OPTIONS);
    setlocale(LC_ALL, "C");
    assert_close(outcome.level->terrains[0].cost, 2.5);
    fp_level_destroy(outcome.level);
}

static fp_cell random_cell(uint64_t *seed, const fp_map *map) {
    const int32_t x = random_below(seed, fp_map_width(map));
    return (fp_cell){x, random_below(seed, fp_map_height(map))};
}

static void random_levels_come_back_on_every_grid(void **state) {
    (void)state;
    uint64_t seed = 3;
    for (int round = 0; round < 40; round++) {
        fp_level *level = NULL;
        assert_int_equal(
            fp_level_create((fp_grid)(round % 5), 1 + round % 7, 1 + round % 9, &level), FP_OK);
        fp_map_set(level->map, random_cell(&seed, level->map), FP_WALL);
        for (int32_t left = round == 0 ? FP_MAX_TERRAINS : round % 12; left > 0; left--) {
            fp_terrain *terrain = fp_level_add_terrain(level, fp_level_free_kind(level), "same");
            terrain->cost = random_below(&seed, 4) / 3.0;
            fp_map_set(level->map, random_cell(&seed, level->map), terrain->kind);
        }
        for (char name[] = "a"; name[0] < 'a' + round % 4; name[0]++) {
            fp_route *route = fp_level_add_route(level, name);
            route->start.cell = random_cell(&seed, level->map);
            route->goal = random_cell(&seed, level->map);
        }
        assert_round_trip(level);
    }
}

static void scatter_edges_and_heights(uint64_t *seed, fp_level *level, int32_t count) {
    fp_map *map = level->map;
    for (; count > 0; count--) {
        const size_t index = (size_t)random_below(seed, (int32_t)level->edge_terrain_count + 1);
        const fp_cell cell = random_cell(seed, map);
        const int32_t side = random_below(seed, fp_grid_headings(fp_map_grid(map)));
        fp_map_set_edge(map, cell, side,
                        index == 0 ? FP_WALL : level->edge_terrains[index - 1].kind,
                        (fp_ways)random_below(seed, 2));
        const uint8_t height = (uint8_t)random_below(seed, count % 7 == 0 ? 256 : 3);
        fp_map_set_height_at(map, random_cell(seed, map), height);
        fp_map_set(map, random_cell(seed, map), count % 5 == 0 ? FP_WALL : FP_FLOOR);
    }
}

static void edges_and_heights_come_back_on_every_grid(void **state) {
    (void)state;
    uint64_t seed = 5;
    for (int round = 0; round < 15; round++) {
        /* The last is large enough for its compressed layers to fill several buffers. */
        const int32_t side = round == 14 ? 150 : 1 + round % 8;
        fp_level *level = NULL;
        assert_int_equal(fp_level_create((fp_grid)(round % 5), side + 1, side, &level), FP_OK);
        for (int32_t left = round == 3 ? FP_MAX_TERRAINS : round % 4; left > 0; left--) {
            fp_terrain *edge =
                fp_level_add_edge_terrain(level, fp_level_free_edge_kind(level), "wall");
            edge->cost = left % 2 == 0 ? FP_SHUT : 2.5;
            edge->ramp = left == 1;
            edge->opaque = left == 2;
            fp_level_unit_set_edge_override(&level->units[0], edge->kind, 7);
        }
        level->units[0].climb = round;
        level->units[0].drop = FP_MAX_HEIGHT;
        level->units[0].climb_cost = 0.5;
        scatter_edges_and_heights(&seed, level, side * side);
        assert_round_trip(level);
    }
}

static void a_cost_edited_in_tiled_wins(void **state) {
    (void)state;
    fp_level *level = harbour();
    fp_message message;
    const byte_buffer map = exported(level, "a.tmx", &message);
    strstr(map.bytes, "value=\"0.25\"")[7] = '4';
    const read_outcome edited = read_bytes("a.tmx", map, NO_OPTIONS);
    assert_close(fp_level_terrain(edited.level, '<')->cost, 4.25);
    fp_level_destroy(edited.level);
    fp_level_destroy(level);
}

static void what_is_dropped_is_named(void **state) {
    (void)state;
    fp_level *level = harbour();
    assert_true(fp_level_rename(&level->routes[0].user, "{\"note\": 1}"));
    assert_true(fp_level_rename(&level->routes[0].name, "bell\a"));
    assert_true(fp_level_rename(&level->units[1].name, "bell\a"));
    fp_message message;
    const read_outcome again = read_bytes("a.tmx", exported(level, "a.tmx", &message), NO_OPTIONS);
    assert_string_equal(message.text,
                        "a.tmx: this format drops the routes' \"user\" data; control characters in "
                        "the names of routes (they are spelled like \\u0001)");
    assert_string_equal(again.level->routes[0].name, "bell\\u0007");
    assert_int_equal(again.level->routes[0].unit, 1);
    fp_level_destroy(again.level);
    fp_level_destroy(level);
}

static void names_that_xml_cannot_hold_come_back_apart(void **state) {
    (void)state;
    fp_level *level =
        read_string(
            "a.json",
            "{\"footpath\": 3, \"name\": \"\\ufffe\", \"terrain\": {\"<\": {\"name\": "
            "\"\\\\\\uffff\"}}, \"map\": [\".<.\"],"
            " \"units\": [{\"name\": \"\\ufffe\"}, {\"name\": \"\\uffff\"}, {\"name\": "
            "\"\\u0001\"}],"
            " \"links\": [{\"from\": [0, 0], \"to\": [2, 0], \"cost\": 1, \"units\": [\"\\uffff\", "
            "\"\\u0001\"]}],"
            " \"routes\": [{\"name\": \"a\", \"unit\": \"\\uffff\", \"start\": [0, 0], \"goal\": "
            "[2, 0]},"
            " {\"name\": \"b\", \"start\": [0, 0], \"goal\": [2, 0], \"blocked\": [[1, 0]]}]}",
            NO_OPTIONS)
            .level;
    fp_level *copy = NULL;
    assert_int_equal(fp_level_copy(level, &copy), FP_OK);
    assert_round_trip(copy);

    assert_true(fp_level_rename(&level->routes[0].name, "\xEF\xBF\xBE\xFF"));
    assert_true(fp_level_rename(&level->routes[1].name, "\xEF\xBF\xBF\xFF"));
    fp_message message;
    const read_outcome again = read_bytes("a.tmx", exported(level, "a.tmx", &message), NO_OPTIONS);
    assert_string_equal(again.message.text, "");
    assert_string_equal(again.level->routes[1].name, "\\uffff\\u00ff");
    assert_int_equal(again.level->routes[1].blocked_count, 1);
    fp_level_destroy(again.level);
    fp_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_units_terrain_and_routes_come_back),
        cmocka_unit_test(a_decimal_comma_changes_nothing),
        cmocka_unit_test(random_levels_come_back_on_every_grid),
        cmocka_unit_test(edges_and_heights_come_back_on_every_grid),
        cmocka_unit_test(a_cost_edited_in_tiled_wins),
        cmocka_unit_test(what_is_dropped_is_named),
        cmocka_unit_test(names_that_xml_cannot_hold_come_back_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
