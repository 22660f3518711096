/* The words that files and command lines use for the engine's enums, guessing which key was meant,
 * and numbers as text. */
#ifndef LEVEL_WORDS_H
#define LEVEL_WORDS_H

#include <footpath/level.h>

typedef enum fp_vocabulary {
    FP_WORDS_GRID,
    FP_WORDS_CORNERS,
    FP_WORDS_ARRIVE,
    FP_WORDS_EXPECT,
    FP_WORDS_TIES,
    FP_WORDS_HEURISTIC,
    FP_WORDS_ALGORITHM,
    FP_WORDS_STATUS,
    FP_WORDS_CAUSE
} fp_vocabulary;

/* "hex-even-q", "no-path" and so on; NULL past the last value. */
const char *fp_word(fp_vocabulary vocabulary, int value);

/* In any letter case; -1 if it is not one of the words. */
int fp_word_value(fp_vocabulary vocabulary, const char *word);

/* How likely it is that someone who wrote one key meant another, from least to most. */
typedef enum fp_likeness {
    FP_UNLIKE,
    FP_LIKE_MISTYPED, /* a slip of a letter or two, or an abbreviation */
    FP_LIKE_SYNONYM,  /* "size" for "shape" */
    FP_LIKE_RESPELT   /* the same but for letter case, how words are joined, or a plural */
} fp_likeness;

fp_likeness fp_key_likeness(const char *written, const char *known);

/* The one of `known` that was most probably meant, or NULL if none is like it. */
const char *fp_suggest_key(const char *written, const char *const *known, size_t count);

typedef struct fp_number_text {
    char text[32];
} fp_number_text;

/* At most `digits` significant digits (17 for the shortest text that reads back the same), no
 * trailing zeros, and a decimal point in every locale. */
fp_number_text fp_number_format(double value, int digits);

/* As many digits as a cost can be trusted to, and a few more. */
fp_number_text fp_cost_text(double cost);

/* The whole text must be one finite number, with a decimal point in every locale. */
bool fp_number_parse(const char *text, double *value);

/* Every word of the vocabulary, as in "never, one or always". */
fp_message fp_word_choices(fp_vocabulary vocabulary);

/* The whole text must be one decimal integer from `lowest` to `highest`. */
bool fp_integer_parse(const char *text, int32_t lowest, int32_t highest, int32_t *value);

#endif
