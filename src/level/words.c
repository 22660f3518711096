#include <level/words.h>

#include <level/message.h>
#include <math.h>
#include <platform/decimals.h>
#include <platform/strings.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_WORDS = 20, ALWAYS_KEPT_DIGITS = 15, EXACT_DIGITS = 17 };

/* Each list is in the order of its enum. */
static const char *const WORDS[][MOST_WORDS] = {
    [FP_WORDS_GRID] = {"square", "hex-odd-r", "hex-even-r", "hex-odd-q", "hex-even-q"},
    [FP_WORDS_CORNERS] = {"never", "one", "always"},
    [FP_WORDS_ARRIVE] = {"cover", "anchor"},
    [FP_WORDS_EXPECT] = {"path", "no-path"},
    [FP_WORDS_TIES] = {"newest", "oldest", "nearest", "straight"},
    [FP_WORDS_HEURISTIC] = {"exact", "manhattan", "octile", "euclidean", "chebyshev", "zero"},
    [FP_WORDS_ALGORITHM] = {"astar", "dijkstra", "greedy", "bfs", "jps"},
    [FP_WORDS_STATUS] = {"idle", "searching", "found", "no-path", "start-blocked", "goal-blocked",
                         "map-changed", "out-of-memory"},
    [FP_WORDS_CAUSE] = {"none", "start-off-map", "start-obstructed", "goal-off-map",
                        "goal-obstructed", "blocked", "goal-heading", "one-way-link", "others-link",
                        "corners", "cannot-reverse", "cannot-turn", "no-room-to-turn", "facing",
                        "terrain", "too-big", "no-way"},
};

const char *fp_word(fp_vocabulary vocabulary, int value) {
    return value >= 0 && value < MOST_WORDS ? WORDS[vocabulary][value] : NULL;
}

int fp_word_value(fp_vocabulary vocabulary, const char *word) {
    if (vocabulary == FP_WORDS_GRID && fp_compare_caseless(word, "hex") == 0) {
        return FP_GRID_HEX_EVEN_Q;
    }
    for (int value = 0; fp_word(vocabulary, value) != NULL; value++) {
        if (fp_compare_caseless(word, fp_word(vocabulary, value)) == 0) {
            return value;
        }
    }
    return -1;
}

fp_message fp_word_choices(fp_vocabulary vocabulary) {
    fp_message choices = {""};
    for (int value = 0; fp_word(vocabulary, value) != NULL; value++) {
        const bool last = fp_word(vocabulary, value + 1) == NULL;
        const char *joint = value == 0 ? "" : last ? " or " : ", ";
        fp_message_add(&choices, "%s%s", joint, fp_word(vocabulary, value));
    }
    return choices;
}

fp_number_text fp_number_format(double value, int digits) {
    fp_number_text number;
    int tried = digits < ALWAYS_KEPT_DIGITS ? digits : ALWAYS_KEPT_DIGITS;
    do {
        fp_decimal_print(number.text, sizeof number.text, "%.*g", tried, value == 0 ? 0 : value);
    } while (++tried <= digits && tried <= EXACT_DIGITS &&
             fp_decimal_read(number.text, NULL) != value);
    if (strstr(number.text, "e+") != NULL && fabs(value) < 1e15) {
        fp_decimal_print(number.text, sizeof number.text, "%.0f",
                         fp_decimal_read(number.text, NULL));
    }
    return number;
}

fp_number_text fp_cost_text(double cost) {
    return fp_number_format(cost, 9);
}

bool fp_number_parse(const char *text, double *value) {
    if (text[0] == '\0' || text[strspn(text, "0123456789+-.eE")] != '\0') {
        return false;
    }
    char *end = NULL;
    const double number = fp_decimal_read(text, &end);
    if (*end != '\0' || !isfinite(number)) {
        return false;
    }
    *value = number;
    return true;
}

bool fp_integer_parse(const char *text, int32_t lowest, int32_t highest, int32_t *value) {
    char *end = NULL;
    const long long number = strtoll(text, &end, 10);
    if (end == text || *end != '\0' || number < lowest || number > highest) {
        return false;
    }
    *value = (int32_t)number;
    return true;
}
