/* Edges and heights in the level file, and in the level that it gives. */
#include "scratch.h"

#include <formats/share_url.h>
#include <level/edit.h>
#include <level/route.h>
#include <level/solve.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* In the members, ' stands for ". */
static void write_members(const char *first, const char *members) {
    char text[1024];
    snprintf(text, sizeof text, "{'footpath': 3, %s, %s}", first, members);
    for (char *quote = strchr(text, '\''); quote != NULL; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    write_text("a.json", text);
}

static void write_level(const char *members) {
    write_members("'map': ['...', '...']", members);
}

static void every_key_is_read_copied_and_saved_unchanged(void **state) {
    (void)state;
    fp_level *level = load(EVERY_EDGE_KEY);
    const fp_unit_def guard = fp_level_unit_def(level, 0);
    const fp_unit_def cart = fp_level_unit_def(level, 1);
    assert_true(guard.edge_costs['d'] == 0 && guard.edge_costs['r'] == FP_SHUT);
    assert_true(guard.climb == 2 && guard.drop == FP_MAX_HEIGHT && guard.climb_cost == 0.5);
    assert_true(cart.edge_costs['d'] == FP_SHUT && cart.edge_costs['r'] == 2);
    assert_true(cart.edge_costs['#'] == FP_SHUT && cart.climb == 0 && cart.drop == 1);
    assert_true(cart.ramps['='] && !cart.ramps['r']);
    assert_int_equal(fp_map_edge(level->map, (fp_cell){2, 0}, 2), '#');
    assert_int_equal(fp_map_edge(level->map, (fp_cell){0, 2}, 3), '#');
    assert_int_equal(fp_map_edge(level->map, (fp_cell){0, 1}, 1), '.');
    assert_int_equal(fp_map_height_at(level->map, (fp_cell){3, 1}), 10);

    fp_level *copy = NULL;
    assert_int_equal(fp_level_copy(level, &copy), FP_OK);
    fp_level_destroy(level);
    save(copy, "copy.json");
    char *text = read_text(EVERY_EDGE_KEY);
    assert_file_holds("copy.json", text);
    free(text);
    fp_level_destroy(copy);
}

static void a_change_of_any_rule_makes_another_unit(void **state) {
    (void)state;
    fp_level *level = load(EVERY_EDGE_KEY);
    fp_level_unit *cart = &level->units[1];
    for (int change = 0; change < 6; change++) {
        const fp_unit_def before = fp_level_unit_def(level, 1);
        assert_true(fp_same_unit_def(&before, &before));
        cart->climb += change == 0;
        cart->drop += change == 1;
        cart->climb_cost += change == 2;
        level->edge_terrains[0].ramp |= change == 3;
        if (change == 4) {
            fp_level_unit_set_edge_override(cart, 'r', 3);
        } else if (change == 5) {
            fp_level_remove_edge_terrain(level, 'r');
        }
        const fp_unit_def after = fp_level_unit_def(level, 1);
        assert_false(fp_same_unit_def(&before, &after));
    }
    assert_null(fp_level_unit_edge_override(cart, 'r'));
    assert_int_equal(level->units[0].edge_override_count, 1);
    assert_string_equal(fp_level_edge_name(level, '='), "stairs");
    fp_level_destroy(level);
}

static void a_later_entry_wins_but_a_dot_erases_nothing(void **state) {
    (void)state;
    write_level("'edge_terrain': {'r': {}}, 'edges': [{'side': 0, 'rows': ['###', '#']}, "
                "{'side': 2, 'rows': ['.r.']}, {'side': 0, 'one_way': true, 'rows': ['', 'r']}]");
    fp_level *level = load("a.json");
    assert_true(level->edge_terrains[0].cost == 0);
    assert_int_equal(fp_map_edge(level->map, (fp_cell){0, 0}, 0), 'r');
    assert_int_equal(fp_map_edge(level->map, (fp_cell){1, 0}, 0), '#');
    assert_int_equal(fp_map_edge(level->map, (fp_cell){0, 1}, 0), 'r');
    assert_int_equal(fp_map_edge(level->map, (fp_cell){1, 1}, 2), '#');
    fp_level_destroy(level);
}

static void heights_are_read_as_people_type_them(void **state) {
    (void)state;
    static const char *const ways[] = {
        "'heights': ['0 0 7', '1 2 0']", "'heights': ['  0   0   7 ', '01\\t02\\t00']",
        "'heights': ['0,0,7', '1, 2, 0,']", "'heights': ['007', '120']",
        "'heights': [[0, 0, 7], [1, 2, 0]]"};
    for (size_t i = 0; i < COUNT(ways); i++) {
        write_level(ways[i]);
        fp_level *level = load("a.json");
        assert_memory_equal(fp_map_heights(level->map), "\0\0\7\1\2\0", 6);
        fp_level_destroy(level);
    }
}

static void bad_input_is_refused_with_its_place(void **state) {
    (void)state;
    static const char *const faults[][2] = {
        {"'edges': {}", "edges: must be a list"},
        {"'edges': ['..#']", "edges[0]: must be an object with a side and rows"},
        {"'edges': [{'rows': []}]", "edges[0].side: is missing"},
        {"'edges': [{'side': 0}]", "edges[0].rows: is missing"},
        {"'edges': [{'side': 4, 'rows': []}]", "edges[0].side: must be 0 (east), 1 (south)"},
        {"'grid': 'hex', 'edges': [{'side': 6, 'rows': []}]", "from 0 to 5 on hexes, not 6"},
        {"'edges': [{'side': 0, 'oneway': true}]", "did you mean \"one_way\"?"},
        {"'edges': [{'side': 0, 'rows': ['', 1]}]", "edges[0].rows[1]: must be a row"},
        {"'edges': [{'side': 0, 'rows': ['', '.x']}]",
         "edges[0].rows[1]: cell [1, 1] has 'x', which \"edge_terrain\" does not declare"},
        {"'terrain': {'x': {}}, 'edges': [{'side': 0, 'rows': ['x']}]", "cell [0, 0] has 'x'"},
        {"'edges': [{'side': 0, 'rows': ['', '', '#']}]",
         "edges[0].rows[2]: cell [0, 2] is past the map, which is 3x2"},
        {"'edges': [{'side': 0, 'rows': ['...#']}]", "rows[0]: cell [3, 0] is past the map"},
        {"'edges': [{'side': 0, 'rows': [], 'user': 1}, {'side': 0, 'rows': [], 'user': 2}]",
         "edges[1].user: a save joins"},
        {"'edge_terrain': {'#': {}}", "edge_terrain[\"#\"]: no edge and wall are fixed"},
        {"'edge_terrain': {'r': {'cost': -1}}", "edge_terrain[\"r\"].cost: must be from 0 to"},
        {"'edge_terrain': {'r': {'cost': '2'}}", "edge_terrain[\"r\"].cost: must be from 0 to"},
        {"'terrain': {'r': {'ramp': true}}", "it belongs in an edge terrain"},
        {"'heights': ['0 0 0', '0 256 0']",
         "heights[1]: cell [1, 1] must be a whole number from 0 to 255, not 256"},
        {"'heights': ['0 0 -1', '']", "cell [2, 0] must be a whole number from 0 to 255, not -1"},
        {"'heights': ['1.5 0 0', '']", "not 1.5"},
        {"'heights': ['0 0 4294967296', '']", "not 4294967296"},
        {"'heights': [[0, 256, 0], '']", "heights[0][1]: must be a whole number from 0 to 255"},
        {"'heights': ['0 0', '']", "heights[0]: has 2 heights, but the map is 3 wide"},
        {"'heights': ['0 0 0 0', '']", "heights[0]: has 4 heights"},
        {"'heights': ['000', '000', '000']", "heights: has 3 rows, but the map has 2"},
        {"'heights': [0, 0]", "heights[0]: must be a row like"},
        {"'units': [{'edge_costs': {'d': 0}}]", "edge_costs[\"d\"]: \"edge_terrain\" does not"},
        {"'units': [{'edge_costs': {'.': 1}}]", "edge_costs[\".\"]: this stands for no edge"},
        {"'units': [{'climb': 256}]", "units[0].climb: must be a whole number from 0 to 255, or"},
        {"'units': [{'drop': -1}]", "units[0].drop: must be a whole number"},
        {"'units': [{'climb_cost': -1}]", "units[0].climb_cost: must be a number from 0"},
    };
    for (size_t i = 0; i < COUNT(faults); i++) {
        write_level(faults[i][0]);
        assert_refused("a.json", faults[i][1]);
    }
}

static void a_linked_level_has_no_edges_or_heights_of_its_own(void **state) {
    (void)state;
    write_text("map.txt", "..\n.#\n");
    write_members("'source': {'file': 'map.txt'}", "'edges': [{'side': 0, 'rows': ['#']}]");
    assert_refused("a.json", "edges: a level that has a \"source\" takes its edges from there");
    write_members("'source': {'file': 'map.txt'}", "'heights': ['00', '00']");
    assert_refused("a.json", "heights: a level that has a \"source\"");
}

static void another_grid_keeps_heights_and_is_refused_for_edges(void **state) {
    (void)state;
    fp_level *level = NULL;
    fp_message message;
    const fp_load_options hexes = {.has_grid = true, .grid = FP_GRID_HEX_ODD_R};
    assert_false(fp_level_load(EVERY_EDGE_KEY, &hexes, &level, &message));
    assert_contains(message.text, "edges: they lie between cells of the grid square");
    assert_true(
        fp_level_load(EVERY_EDGE_KEY, &(fp_load_options){.has_grid = true}, &level, &message));
    fp_level_destroy(level);
    write_level("'heights': ['007', '120']");
    assert_true(fp_level_load("a.json", &hexes, &level, &message));
    assert_int_equal(fp_map_height_at(level->map, (fp_cell){2, 0}), 7);
    fp_level_destroy(level);
}

static fp_level *random_level(uint64_t *seed, fp_grid grid) {
    fp_level *level = NULL;
    assert_int_equal(fp_level_create(grid, 7, 6, &level), FP_OK);
    assert_non_null(fp_level_add_edge_terrain(level, '"', "quote"));
    for (int edits = random_below(seed, 60); edits > 0; edits--) {
        const fp_cell cell = {random_below(seed, 7), random_below(seed, 6)};
        const int32_t side = random_below(seed, fp_grid_headings(grid));
        const uint8_t kind = (uint8_t) "#\"."[random_below(seed, 3)];
        fp_map_set_edge(level->map, cell, side, kind, (fp_ways)random_below(seed, 2));
        fp_map_set_height_at(level->map, cell, (uint8_t)random_below(seed, 256));
    }
    return level;
}

static void any_edges_come_back_from_a_file_and_a_share_url(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int round = 0; round < 25; round++) {
        fp_level *level = random_level(&seed, (fp_grid)(round % 5));
        assert_string_equal(save(level, "a.json").text, "");
        fp_level *again = load("a.json");
        assert_same_edges(level->map, again->map);
        fp_level_destroy(again);

        fp_shared_view view = {.searches = {{fp_default_search(FP_ALGORITHM_ASTAR), 0, false}},
                               .search_count = 1};
        fp_message message;
        char *fragment = NULL;
        assert_true(fp_share_url_write(level, &view, &fragment, &message));
        assert_true(fp_share_url_read(fragment, &again, &view, &message));
        assert_same_edges(level->map, again->map);
        free(fragment);
        fp_level_destroy(again);
        fp_level_destroy(level);
    }
}

static void edges_and_heights_can_be_laid_over_another_map(void **state) {
    (void)state;
    fp_level *level = load(EVERY_EDGE_KEY);
    fp_map *map = NULL;
    assert_int_equal(fp_map_create(FP_GRID_SQUARE, 2, 9, &map), FP_OK);
    assert_int_equal(fp_copy_edges_and_heights(level->map, map, (fp_cell){-1, 4}), FP_OK);
    assert_int_equal(fp_map_edge(map, (fp_cell){1, 6}, 2), 'd');
    assert_int_equal(fp_map_edge(map, (fp_cell){0, 5}, 1), 'r');
    assert_int_equal(fp_map_edge(map, (fp_cell){0, 6}, 3), '#');
    assert_int_equal(fp_map_edge_count(map, '='), 0);
    assert_int_equal(fp_map_height_at(map, (fp_cell){1, 4}), 1);
    fp_map_destroy(map);
    fp_level_destroy(level);
}

static void bare_maps_say_that_they_drop_them(void **state) {
    (void)state;
    fp_level *level = load(EVERY_EDGE_KEY);
    assert_contains(save(level, "a.map").text, "the edges; the heights");
    assert_contains(save(level, "a.csv").text, "the edges; the heights");
    assert_contains(save(level, "a.txt").text, "the unit's rules for edges and heights");
    fp_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_is_read_copied_and_saved_unchanged),
        cmocka_unit_test(a_change_of_any_rule_makes_another_unit),
        cmocka_unit_test(a_later_entry_wins_but_a_dot_erases_nothing),
        cmocka_unit_test(heights_are_read_as_people_type_them),
        cmocka_unit_test(bad_input_is_refused_with_its_place),
        cmocka_unit_test(a_linked_level_has_no_edges_or_heights_of_its_own),
        cmocka_unit_test(another_grid_keeps_heights_and_is_refused_for_edges),
        cmocka_unit_test(any_edges_come_back_from_a_file_and_a_share_url),
        cmocka_unit_test(edges_and_heights_can_be_laid_over_another_map),
        cmocka_unit_test(bare_maps_say_that_they_drop_them),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
