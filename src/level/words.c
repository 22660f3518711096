/* The words of files and command lines, guessing which key was meant, and numbers as text. */
#include <level/words.h>

#include <level/message.h>
#include <math.h>
#include <platform/strings.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_WORDS = 24, ALWAYS_KEPT_DIGITS = 15, EXACT_DIGITS = 17 };

/* Each list is in the order of its enum. */
static const char *const WORDS[][MOST_WORDS] = {
    [FP_WORDS_GRID] = {"square", "hex-odd-r", "hex-even-r", "hex-odd-q", "hex-even-q"},
    [FP_WORDS_CORNERS] = {"never", "one", "always"},
    [FP_WORDS_ARRIVE] = {"cover", "anchor"},
    [FP_WORDS_EXPECT] = {"path", "no-path"},
    [FP_WORDS_TIES] = {"newest", "oldest", "nearest", "straight"},
    [FP_WORDS_HEURISTIC] = {"exact", "manhattan", "octile", "euclidean", "chebyshev", "zero"},
    [FP_WORDS_ALGORITHM] = {"astar", "dijkstra", "greedy", "bfs", "jps", "bidirectional", "theta",
                            "fastest"},
    [FP_WORDS_STATUS] = {"idle", "searching", "found", "no-path", "start-blocked", "goal-blocked",
                         "map-changed", "out-of-memory"},
    [FP_WORDS_CAUSE] = {"none",
                        "start-off-map",
                        "start-obstructed",
                        "goal-off-map",
                        "goal-obstructed",
                        "blocked",
                        "goal-heading",
                        "one-way-link",
                        "others-link",
                        "corners",
                        "cannot-reverse",
                        "cannot-turn",
                        "no-room-to-turn",
                        "facing",
                        "terrain",
                        "too-big",
                        "no-way",
                        "edge",
                        "no-sight",
                        "move-rule",
                        "on-ally",
                        "allies",
                        "too-dear"},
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

/* What other programs call our keys. The synonyms are folded, with a space on either side. */
static const struct {
    const char *key, *synonyms;
} SYNONYMS[] = {
    {"grid", " layout gridtype topology "},
    {"moves", " neighbor neighbour direction connectivity movement "},
    {"corners", " cutcorner cornercutting "},
    {"units", " agent "},
    {"links", " portal teleport "},
    {"routes", " path check querie "},
    {"cost", " weight price movecost passable impassable walkable blocked solid wall "},
    {"costs", " terrain terraincost "},
    {"shape", " size footprint width height radiu "},
    {"turn_cost", " turn turning rotationcost "},
    {"turn_run", " turnradiu turningradiu "},
    {"sideways", " side strafe "},
    {"reverse", " back backward "},
    {"from", " start source "},
    {"to", " end goal target destination "},
    {"two_way", " bidirectional bothway oneway "},
    {"unit", " agent "},
    {"start", " from origin begin "},
    {"heading", " direction facing rotation startheading "},
    {"goal", " to end target destination finish "},
    {"range", " distance within radiu "},
    {"arrive", " arrival "},
    {"blocked", " closed avoid obstacle wall "},
    {"expect", " expected expectation result reachable "},
    {"max_cost", " cost limit budget maximum max maxlength "},
    {"min_cost", " minimum min minlength "},
    {"ties", " tiebreak tiebreaking "},
    {"file", " path map "},
    {"climb", " jump stepup maxclimb maxstep "},
    {"drop", " fall stepdown maxdrop "},
    {"side", " direction dir "},
    {"rows", " map "},
    {"one_way", " twoway bothway directed "},
    {"ramp", " stair ladder "},
    {"opaque", " blocksight blockssight transparent "},
    {"points", " movement movepoint movementpoint actionpoint speed mp ap "},
    {"halt", " zoc zone zoneofcontrol zonesofcontrol enemie "},
    {"pass", " ally allie friend "},
    {"extra", " danger penalty threat extracost "},
    {"sight", " lineofsight lo visible "},
};

enum { LONGEST_KEY = 31, SHORTEST_ABBREVIATION = 4, LONG_KEY = 8 };

typedef struct folded_key {
    char text[LONGEST_KEY + 1];
    size_t length;
} folded_key;

/* In lower case, without what joins its words, and without a last "s". */
static folded_key fold(const char *key) {
    folded_key folded = {.length = 0};
    for (; *key != '\0' && folded.length < LONGEST_KEY; key++) {
        if (strchr(" _-", *key) == NULL) {
            folded.text[folded.length++] = (char)(*key >= 'A' && *key <= 'Z' ? *key | ' ' : *key);
        }
    }
    if (folded.length > 1 && folded.text[folded.length - 1] == 's') {
        folded.text[--folded.length] = '\0';
    }
    return folded;
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* The fewest letters added, dropped, changed or swapped with a neighbour that turn one into the
 * other. edits[i][j] is that number for the first i letters of `a` and the first j of `b`. */
static size_t edit_distance(const folded_key *a, const folded_key *b) {
    size_t edits[LONGEST_KEY + 1][LONGEST_KEY + 1] = {{0}};
    for (size_t i = 0; i <= a->length; i++) {
        for (size_t j = 0; j <= b->length; j++) {
            size_t fewest = i + j;
            if (i > 0 && j > 0) {
                fewest = least(least(edits[i - 1][j], edits[i][j - 1]) + 1,
                               edits[i - 1][j - 1] + (a->text[i - 1] != b->text[j - 1]));
            }
            if (i > 1 && j > 1 && a->text[i - 1] == b->text[j - 2] &&
                a->text[i - 2] == b->text[j - 1]) {
                fewest = least(fewest, edits[i - 2][j - 2] + 1);
            }
            edits[i][j] = fewest;
        }
    }
    return edits[a->length][b->length];
}

static bool is_synonym(const folded_key *written, const char *known) {
    for (size_t i = 0; i < sizeof SYNONYMS / sizeof *SYNONYMS; i++) {
        if (strcmp(SYNONYMS[i].key, known) == 0) {
            char spaced[LONGEST_KEY + 3];
            snprintf(spaced, sizeof spaced, " %s ", written->text);
            return strstr(SYNONYMS[i].synonyms, spaced) != NULL;
        }
    }
    return false;
}

fp_likeness fp_key_likeness(const char *written, const char *known) {
    const folded_key a = fold(written);
    const folded_key b = fold(known);
    if (strcmp(a.text, b.text) == 0) {
        return FP_LIKE_RESPELT;
    }
    if (is_synonym(&a, known)) {
        return FP_LIKE_SYNONYM;
    }
    /* The first letter must match, or "game" would pass for "name". */
    const bool is_mistyped =
        a.text[0] == b.text[0] &&
        ((a.length >= SHORTEST_ABBREVIATION && strncmp(a.text, b.text, a.length) == 0) ||
         edit_distance(&a, &b) <= (b.length >= LONG_KEY ? 2U : 1U));
    return is_mistyped ? FP_LIKE_MISTYPED : FP_UNLIKE;
}

const char *fp_suggest_key(const char *written, const char *const *known, size_t count) {
    const char *meant = NULL;
    fp_likeness best = FP_UNLIKE;
    for (size_t i = 0; i < count; i++) {
        const fp_likeness likeness = fp_key_likeness(written, known[i]);
        if (likeness > best) {
            best = likeness;
            meant = known[i];
        }
    }
    return meant;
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
