/* Messages, words and numbers as text, and explanations as sentences. */
#include "scratch.h"

#include <level/edit.h>
#include <level/message.h>
#include <level/summary.h>
#include <level/words.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void a_message_is_one_line_of_utf8(void **state) {
    (void)state;
    fp_message message;
    assert_false(fp_fail(&message, "%s", "a\nb\033c\xFF d\xED\xA0\x80 \xC0\xAF 港\xE5\x8F"));
    assert_string_equal(message.text, "a b c? d??? ?? 港??");
    fp_fail(&message, "x");
    for (int i = 0; i < FP_MESSAGE_SIZE; i++) {
        fp_message_add(&message, "港");
    }
    assert_int_equal(strlen(message.text), 1 + (FP_MESSAGE_SIZE - 2) / 3 * 3);
}

static void words_read_back_in_any_case(void **state) {
    (void)state;
    for (fp_vocabulary words = FP_WORDS_GRID; words <= FP_WORDS_STATUS; words++) {
        for (int value = 0; fp_word(words, value) != NULL; value++) {
            assert_int_equal(fp_word_value(words, fp_word(words, value)), value);
        }
    }
    assert_int_equal(fp_word_value(FP_WORDS_GRID, "HEX"), FP_GRID_HEX_EVEN_Q);
    assert_int_equal(fp_word_value(FP_WORDS_STATUS, "Goal-Blocked"), FP_STATUS_GOAL_BLOCKED);
    assert_int_equal(fp_word_value(FP_WORDS_TIES, "latest"), -1);
}

static void numbers_are_short_and_exact(void **state) {
    (void)state;
    assert_string_equal(fp_number_format(0.1, 17).text, "0.1");
    assert_string_equal(fp_number_format(0.1 + 0.2, 17).text, "0.30000000000000004");
    assert_string_equal(fp_number_format(1234567, 3).text, "1230000");
    assert_string_equal(fp_number_format(sqrt(2), 4).text, "1.414");
    assert_string_equal(fp_number_format(-0.0, 17).text, "0");
    static const char *const bad[] = {"", "1,5", " 1", "1x", "nan", "inf", "1e999", "0x10", "-"};
    double value = 7;
    for (size_t i = 0; i < COUNT(bad); i++) {
        assert_false(fp_number_parse(bad[i], &value));
    }
    assert_true(value == 7 && fp_number_parse("-2.5e1", &value) && value == -25);
}

static void a_decimal_comma_changes_nothing(void **state) {
    assert_non_null(setlocale(LC_NUMERIC, COMMA_LOCALE));
    assert_string_equal(localeconv()->decimal_point, ",");
    numbers_are_short_and_exact(state);
    fp_level *level = load(FORMAT_1);
    save(level, "comma.json");
    char *original = read_text(UPGRADED_1);
    assert_file_holds("comma.json", original);
    assert_string_equal(localeconv()->decimal_point, ",");
    free(original);
    fp_level_destroy(level);
    setlocale(LC_NUMERIC, "C");
}

static void the_key_that_was_meant_is_suggested(void **state) {
    (void)state;
    static const char *const known[] = {"name",     "shape",    "expect",   "goal",
                                        "min_cost", "max_cost", "algorithm"};
    static const char *const cases[][2] = {{"maxCost", "max_cost"},  {"Max-Costs", "max_cost"},
                                           {"max_cots", "max_cost"}, {"size", "shape"},
                                           {"expected", "expect"},   {"gaol", "goal"},
                                           {"algo", "algorithm"},    {"algorythem", "algorithm"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_string_equal(fp_suggest_key(cases[i][0], known, 7), cases[i][1]);
    }
    static const char *const unlike[] = {"game", "", "_", "sprite",
                                         "shape_of_things_to_come_in_a_key_that_is_very_long"};
    for (size_t i = 0; i < sizeof unlike / sizeof *unlike; i++) {
        assert_null(fp_suggest_key(unlike[i], known, 7));
    }
}

typedef fp_message wording_fn(const fp_level *, const fp_route *, const fp_explanation *);

/* Explains the first route, and frees the level. */
static void assert_worded(wording_fn *word, fp_level *level, const char *sentence) {
    const fp_route *route = &level->routes[0];
    const fp_unit_def def = fp_level_unit_def(level, route->unit);
    const fp_query query = fp_route_query(route);
    fp_unit *unit = NULL;
    fp_explanation explanation;
    assert_int_equal(fp_unit_create(level->map, &def, &unit), FP_OK);
    assert_int_equal(fp_explain(unit, &query, NULL, NULL, &explanation), FP_OK);
    assert_contains(word(level, route, &explanation).text, sentence);
    fp_explanation_free(&explanation);
    fp_unit_destroy(unit);
    fp_level_destroy(level);
}

static void assert_summary(fp_level *level, const char *sentence) {
    assert_worded(fp_summary, level, sentence);
}

/* A level with one unit and one route, in which ' stands for ". */
static fp_level *level_of(const char *top, const char *unit, const char *route) {
    char text[1024];
    snprintf(text, sizeof text,
             "{'footpath': 3, %s, 'units': [{'name': 'van'%s}, {'name': 'elf'}], 'routes': [{%s}]}",
             top, unit, route);
    for (char *quote = strchr(text, '\''); quote != NULL; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return load_text("a.json", text);
}

static fp_level *digits(const char *text) {
    return load_text("map.txt", text);
}

static void a_path_is_told_with_the_largest_size(void **state) {
    (void)state;
    assert_summary(digits("5009\n0000\n"), "The unit (1x1) has a path to (3, 0); the largest "
                                           "square that gets through is 2x2.");
    assert_summary(load(LEVELS "/giant.json"), "the largest disc that gets through is disc1 (7 ");
}

static void a_narrow_gap_is_placed(void **state) {
    (void)state;
    assert_summary(digits("550109\n550000\n"),
                   "The unit (2x2) finds no gap wide enough and is stopped at (1, 0) by the wall "
                   "at (3, 0); the largest square that gets through is 1x1, and clearing (3, 0) "
                   "alone would open a path.");
}

static void a_solid_wall_is_not_called_a_gap(void **state) {
    (void)state;
    assert_summary(digits("519"),
                   "The unit (1x1) cannot reach its goal and is stopped at (0, 0) by "
                   "the wall at (1, 0); clearing (1, 0) alone would open a path.");
    assert_summary(digits("55109\n55100\n"),
                   "not even a one-cell unit gets through, but clearing (");
    assert_summary(digits("5111119"), "clearing 5 cells, among them (");
}

static void a_blocked_start_or_goal_names_its_cause(void **state) {
    (void)state;
    fp_level *level = load(FORMAT_1);
    level->routes[0].start.cell = (fp_cell){7, 1};
    assert_summary(level, "The tank (2x2) does not fit at its start (7, 1) because of the water at "
                          "(7, 1) and 1 more cell;");
    level = digits("5509");
    level->routes[0].arrive = FP_ARRIVE_ANCHOR;
    assert_summary(level, "does not fit on its goal (3, 0) because it would hang over the edge of "
                          "the map; the largest square that gets through is 1x1, and making cells "
                          "floor cannot open a path.");
}

static void a_turn_that_is_blocked_is_called_a_turn(void **state) {
    (void)state;
    fp_level *level = digits("55\n01\n91\n01\n");
    level->units[0].turns = true;
    assert_summary(level, "cannot reach its goal and has no room to turn at (0, 0);");
}

#define ACROSS "'start': [0, 0], 'goal': [2, 0]"

static void the_change_of_rule_that_helps_is_named(void **state) {
    (void)state;
    static const char *const cases[][4] = {
        {"'map': ['.#', '#.']", "", "'start': [0, 0], 'goal': [1, 1]",
         "is stopped at (0, 0) by a corner that it may not cut; it would get through if it could "
         "slip between two corners (corners: always); clearing the wall at ("},
        {"'map': ['...']", "", ACROSS ", 'blocked': [[1, 0]]",
         "The van (1x1) cannot reach its goal because this route blocks (1, 0)."},
        {"'map': ['...']", "", ACROSS ", 'blocked': [[2, 0]]",
         "does not fit on its goal (2, 0) because this route blocks (2, 0)."},
        {"'map': ['...']", "", ACROSS ", 'blocked': [[0, 0]]",
         "does not fit at its start (0, 0) because this route blocks (0, 0)."},
        {"'map': ['...']", ", 'shape': '2x1', 'turn_cost': 1", ACROSS ", 'goal_heading': 1",
         "on its goal (2, 0) facing down (heading 1); it fits there facing right (heading 0)."},
        {"'map': ['...']", ", 'facing': {}, 'turn_cost': 1, 'turn_run': 3",
         ACROSS ", 'goal_heading': 2",
         "cannot arrive facing left (heading 2); it can arrive facing right (heading 0)."},
        {"'map': ['.#.'], 'links': [{'from': [2, 0], 'to': [0, 0], 'cost': 1}]", "", ACROSS,
         "because the link from (2, 0) to (0, 0) is one-way; it would get through if its links "
         "went both ways; clearing the wall at (1, 0) would also open a path."},
        {"'map': ['.#.'], 'links': [{'from': [0, 0], 'to': [2, 0], 'cost': 1, 'units': ['elf']}]",
         "", ACROSS, "because the link from (0, 0) to (2, 0) is for other units;"},
        {"'map': ['...']", "", ACROSS ", 'goal_heading': 1",
         "may not turn, so it cannot arrive facing down (heading 1); it starts facing right"},
        {"'map': ['.....', '.....', '.....', '##.##']", ", 'shape': '3x1'",
         "'start': [2, 1], 'goal': [2, 3]", "; it would get there if it could turn; clearing ("},
        /* The shortest changed path first cuts a corner, takes a link or crosses a blocked cell
         * that the unit could go round. */
        {"'map': ['.#.#.', '...#.', '###..']", "", "'start': [0, 0], 'goal': [4, 0]",
         "is stopped at (2, 1) by a corner"},
        {"'map': ['....#.'], 'links': [{'from': [3, 0], 'to': [0, 0], 'cost': 1}, "
         "{'from': [5, 0], 'to': [3, 0], 'cost': 1}]",
         "", "'start': [0, 0], 'goal': [5, 0]", "the link from (5, 0) to (3, 0) is one-way"},
        {"'map': ['......', '.#....']", "",
         "'start': [0, 0], 'goal': [5, 0], 'blocked': [[1, 0], [3, 0]]",
         "because this route blocks (1, 0);"},
        {"'map': ['...']", ", 'facing': {}", ACROSS ", 'heading': 2",
         "cannot reverse out of (0, 0); it would get through if it could reverse."},
        {"'map': ['...']", ", 'facing': {'reverse': 1}", ACROSS ", 'heading': 1",
         "may not turn; it would get through if it could, turning first at (0, 0)."},
        {"'map': ['...']", ", 'facing': {'reverse': 1}, 'turn_cost': 1, 'turn_run': 2",
         ACROSS ", 'heading': 1",
         "has no room to turn at (0, 0), as it must go straight for 2 steps before each turn; it "
         "would get through if it could turn on the spot."},
        {"'map': ['.#.', '.#.']", ", 'facing': {}", "'start': [0, 0], 'goal': [2, 1]",
         "cannot reach its goal, given the way it moves; making cells floor cannot open a path."},
        {"'map': ['.#..']", "", "'start': [0, 0], 'goal': [3, 0], 'blocked': [[2, 0]]",
         "cannot reach its goal, given the cells that this route blocks; making cells floor"},
        {"'map': ['...']", ", 'facing': {}", ACROSS, "; stepping any way, the largest square"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_summary(level_of(cases[i][0], cases[i][1], cases[i][2]), cases[i][3]);
    }
}

static void a_sofa_that_needs_to_turn_is_not_called_too_wide(void **state) {
    (void)state;
    fp_level *level = load(LEVELS "/sofa.json");
    fp_level_remove_route(level, 0);
    assert_summary(level, "may not turn; it would get through if it could");
}

static void a_boat_is_told_the_land_in_its_way(void **state) {
    (void)state;
    assert_summary(level_of("'terrain': {'~': {'name': 'water', 'cost': null}}, 'map': ['~.~']",
                            ", 'costs': {'~': 1, '.': null}", ACROSS),
                   "cannot reach its goal and is stopped by the floor at (1, 0); it would get "
                   "through if it could cross that cell.");
    assert_summary(level_of("'terrain': {'~': {'name': 'water', 'cost': null}}, 'map': ['~#~']",
                            ", 'costs': {'~': 1, '.': null}", ACROSS),
                   "is stopped by the wall at (1, 0); it would get through if it could cross");
}

static void a_start_off_the_map_is_told_so(void **state) {
    (void)state;
    assert_summary(level_of("'map': ['....', '....', '....']", ", 'shape': '3x3'",
                            "'start': [0, 1], 'goal': [3, 1]"),
                   "The van (3x3) hangs off the left edge of the map at its start (0, 1); move the "
                   "start further in.");
}

static void goals_and_range_are_told(void **state) {
    (void)state;
    static const char goals[] = "'start': [0, 0], 'goals': [[3, 0], [4, 0]], 'range': 1";
    assert_summary(level_of("'map': ['.....']", "", goals),
                   "has a path to within 1 step of one of its 2 goals;");
    assert_summary(level_of("'map': ['..###']", "", goals),
                   "does not fit within 1 step of any of its 2 goals because of the wall at (");
}

static void plain_words_have_no_names_of_shapes(void **state) {
    (void)state;
    fp_level *level = load(LEVELS "/giant.json");
    static const char *const shapes[][2] = {{"1x1", "one hex"},
                                            {"disc0", "one hex"},
                                            {"3x1", "3×1 hexes"},
                                            {"triangle", "3 hexes"},
                                            {"disc1", "a round unit 3 hexes across"}};
    for (size_t i = 0; i < COUNT(shapes); i++) {
        assert_true(fp_level_unit_set_shape(&level->units[0], FP_GRID_HEX_ODD_R, shapes[i][0]));
        assert_string_equal(fp_plain_shape(level, 0).text, shapes[i][1]);
    }
    assert_worded(fp_plain_summary, level,
                  "the largest round unit that gets through is 3 hexes across.");
}

#define ACROSS "'start': [0, 0], 'goal': [2, 0]"
#define LANE "'map': ['...'], "

static void the_edge_in_the_way_is_named(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {LANE "'edges': [{'side': 0, 'rows': ['.#']}]", "",
         "cannot reach its goal and is stopped at (1, 0) by the wall between (1, 0) and (2, 0); "
         "removing that edge would open a path."},
        {LANE "'edge_terrain': {'g': {'name': 'gate'}}, 'edges': [{'side': 2, 'rows': ['.gg']}]",
         ", 'edge_costs': {'g': null}",
         "by the gate between (0, 0) and (1, 0); removing 2 edges, the first between (0, 0) and "
         "(1, 0), would open"},
        {LANE "'edges': [{'side': 0, 'one_way': true, 'rows': ['#']}]", "",
         "by the ledge between (0, 0) and (1, 0), which it can cross only the other way; removing"},
        {LANE "'heights': ['0 1 6']", ", 'climb': 2",
         "by the step up from (1, 0) to (2, 0), which is 5 high, 3 more than it can climb; "
         "building stairs there would open a path."},
        {LANE "'heights': ['4 0 0']", ", 'climb': null",
         "by the step down from (0, 0) to (1, 0), which is 4 deep, 3 more than it can drop"},
        {"'map': ['.#.'], 'edges': [{'side': 0, 'rows': ['.#']}]", "",
         "by the wall at (1, 0); clearing the wall at (1, 0) and removing the wall between (1, 0) "
         "and (2, 0) would open a path."},
        {"'map': ['...', '...'], 'edges': [{'side': 0, 'rows': ['', '.#']}]", ", 'shape': '2x2'",
         "does not fit on its goal (2, 0) because it would stand across the wall between (1, 1) "
         "and (2, 1); the largest square that gets through is 1x1, and removing that edge would"},
        {LANE "'edges': [{'side': 0, 'rows': ['#']}]", ", 'shape': '2x1'",
         "does not fit at its start (0, 0) because it would stand across the wall between (0, 0) "
         "and (1, 0)"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_summary(level_of(cases[i][0], cases[i][1], ACROSS), cases[i][2]);
    }
    assert_summary(load(LEVELS "/house.json"), "finds no gap wide enough and is stopped at");
}

static void points_allies_and_sight_are_named(void **state) {
    (void)state;
    assert_summary(level_of("'terrain': {'M': {'name': 'mountain', 'cost': 9}}, 'map': ['.M.']",
                            ", 'points': 2.5", "'start': [0, 0], 'goal': [2, 0]"),
                   "has 2.5 points a round, but the move from (0, 0) to (1, 0) costs 9; clearing "
                   "the mountain at (1, 0) would open a path.");
    assert_summary(level_of("'edge_terrain': {'r': {'name': 'river', 'cost': 2}}, 'map': ['..'], "
                            "'edges': [{'side': 0, 'rows': ['r']}]",
                            ", 'points': 2", "'start': [0, 0], 'goal': [1, 0]"),
                   "costs 3; removing the river between (0, 0) and (1, 0) would open a path.");
    assert_summary(level_of("'map': ['....']", ", 'points': 2",
                            "'start': [0, 0], 'goal': [3, 0], 'pass': [[1, 0], [2, 0]]"),
                   "cannot stop on allies, and cannot pass (1, 0) and 1 more cell in one round.");
    assert_summary(
        level_of("'map': ['..']", "", "'start': [0, 0], 'goal': [1, 0], 'pass': [[1, 0]]"),
        "cannot stop on its goal (1, 0) because it may only pass the ally at (1, 0).");
    assert_summary(level_of("'map': ['.#.']", "",
                            "'start': [0, 0], 'goal': [2, 0], 'range': 2, 'sight': true"),
                   "can get to no place with a clear line of sight within 2 steps of its goal "
                   "(2, 0); clearing the wall at (1, 0) would open a path.");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_key_that_was_meant_is_suggested),
        cmocka_unit_test(a_message_is_one_line_of_utf8),
        cmocka_unit_test(words_read_back_in_any_case),
        cmocka_unit_test(numbers_are_short_and_exact),
        cmocka_unit_test(a_decimal_comma_changes_nothing),
        cmocka_unit_test(a_path_is_told_with_the_largest_size),
        cmocka_unit_test(a_narrow_gap_is_placed),
        cmocka_unit_test(a_solid_wall_is_not_called_a_gap),
        cmocka_unit_test(a_blocked_start_or_goal_names_its_cause),
        cmocka_unit_test(a_turn_that_is_blocked_is_called_a_turn),
        cmocka_unit_test(the_change_of_rule_that_helps_is_named),
        cmocka_unit_test(a_sofa_that_needs_to_turn_is_not_called_too_wide),
        cmocka_unit_test(a_boat_is_told_the_land_in_its_way),
        cmocka_unit_test(a_start_off_the_map_is_told_so),
        cmocka_unit_test(the_edge_in_the_way_is_named),
        cmocka_unit_test(points_allies_and_sight_are_named),
        cmocka_unit_test(goals_and_range_are_told),
        cmocka_unit_test(plain_words_have_no_names_of_shapes),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
