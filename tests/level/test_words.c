#include "scratch.h"

#include <level/message.h>
#include <level/words.h>
#include <locale.h>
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_key_that_was_meant_is_suggested),
        cmocka_unit_test(a_message_is_one_line_of_utf8),
        cmocka_unit_test(words_read_back_in_any_case),
        cmocka_unit_test(numbers_are_short_and_exact),
        cmocka_unit_test(a_decimal_comma_changes_nothing),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
