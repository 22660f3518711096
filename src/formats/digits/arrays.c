#include "digits/arrays.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* How far back a size's name is looked for, and how long a declaration may be. */
enum { LOOK_BACK = 4096, LONGEST = 256, LARGEST = 1 << 24 };

static const char BLANKS[] = " \t\r\n";
static const char DIGITS[] = "0123456789";
static const char WORD[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";

static bool is_in_word(char character) {
    return character != '\0' && strchr(WORD, character) != NULL;
}

/* A whole number that is no part of a sum; 0 for anything else. */
static int32_t read_size(const char *at) {
    const size_t digits = strspn(at, DIGITS);
    const char after = at[digits + strspn(at + digits, " \t")];
    const bool is_sum = after != '\0' && strchr("+-*.", after) != NULL;
    const long size = digits > 0 && digits < 9 && !is_sum ? strtol(at, NULL, 10) : 0;
    return size < LARGEST ? (int32_t)size : 0;
}

/* A name may come from "#define N 3" or "N = 3". */
int32_t fp_declared_size(const char *text, const char *size) {
    if (size == NULL) {
        return 0;
    }
    const char *at = size + strspn(size, " ");
    const size_t length = strspn(at, WORD);
    if (length == 0 || at[length + strspn(at + length, " ")] != ']') {
        return 0;
    }
    int32_t value = read_size(at);
    const char *first = at - text > LOOK_BACK ? at - LOOK_BACK : text;
    for (const char *name = first + 1; value == 0 && name < at; name++) {
        if (!is_in_word(name[-1]) && strncmp(name, at, length) == 0 && !is_in_word(name[length])) {
            value = read_size(name + length + strspn(name + length, " \t="));
        }
    }
    return value;
}

static const char *back_over(const char *first, const char *at, const char *characters) {
    while (at > first && strchr(characters, at[-1]) != NULL) {
        at--;
    }
    return at;
}

/* Where the name and its sizes end: before the equals sign, which C++ may leave out, and before
 * any attribute such as PROGMEM. NULL if nothing is assigned. */
static const char *end_of_sizes(const char *first, const char *prose, const char *end) {
    const char *equals = end;
    while (equals > prose && equals > first && equals[-1] != '=') {
        equals--;
    }
    const bool has_equals = equals > prose && equals > first;
    const char *at = back_over(first, has_equals ? equals - 1 : end, BLANKS);
    const char *before_word = back_over(first, back_over(first, at, WORD), " \t");
    if (!has_equals) {
        return at > first && at[-1] == ']' && *end == '{' ? at : NULL;
    }
    /* In Java's "int[][] map", the word after the brackets is the name. */
    const bool is_attribute =
        before_word - first > 1 && before_word[-1] == ']' && is_in_word(before_word[-2]);
    return is_attribute ? before_word : at;
}

bool fp_read_declaration(const char *text, const char *prose, const char *end,
                         fp_declaration *declaration) {
    const char *first = end - text > LONGEST ? end - LONGEST : text;
    const char *at = end_of_sizes(first, prose, end);
    if (at == NULL) {
        return false;
    }
    /* Backwards: the sizes, the last first, and then the name. */
    const char *sizes[2] = {NULL, NULL};
    size_t count = 0;
    for (bool in_size = false; at > first && (in_size || at[-1] == ']' || at[-1] == ' '); at--) {
        if (at[-1] == '[' && count++ < 2) {
            sizes[count - 1] = at;
        }
        in_size = at[-1] == ']' || (in_size && at[-1] != '[');
    }
    *declaration = (fp_declaration){.sizes = {sizes[1], count >= 2 ? sizes[0] : NULL}};
    const char *name = back_over(first, at, WORD);
    snprintf(declaration->name, sizeof declaration->name, "%.*s", (int)(at - name), name);
    return true;
}

/* Rows may be assigned one by one, as row1 and row2. What has two sizes is a whole map. */
static bool are_named_alike(const fp_declaration *first, const fp_declaration *second) {
    const size_t length = strcspn(first->name, DIGITS);
    if (first->sizes[0] != NULL && strcmp(first->name, second->name) != 0) {
        return false;
    }
    return length == strcspn(second->name, DIGITS) &&
           strncmp(first->name, second->name, length) == 0;
}

bool fp_is_same_array(const fp_row_place *first, const fp_row_place *last, size_t count,
                      const fp_row_place *next) {
    const bool shares_bracket = next->bracket == last->bracket;
    const bool have_shared = count > 1 && first->bracket == last->bracket;
    if (next->bracket == 0 && last->bracket == 0) {
        return true;
    }
    if (shares_bracket) {
        return count == 1 || have_shared;
    }
    return (!have_shared || last->bracket == 0) && next->outer == first->outer &&
           are_named_alike(&first->declaration, &next->declaration);
}
