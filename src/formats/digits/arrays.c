#include "digits/arrays.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* How far back a size's name is looked for, and how long a declaration may be. */
enum { LOOK_BACK = 4096, LONGEST = 256, LARGEST = 1 << 24 };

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

/* `at` is just within a square bracket. A name may come from "#define N 3" or "N = 3". */
static int32_t size_at(const char *text, const char *at) {
    at += strspn(at, " ");
    const size_t length = strspn(at, WORD);
    if (length == 0 || at[length + strspn(at + length, " ")] != ']') {
        return 0;
    }
    int32_t size = read_size(at);
    const char *first = at - text > LOOK_BACK ? at - LOOK_BACK : text;
    for (const char *name = first + 1; size == 0 && name < at; name++) {
        if (!is_in_word(name[-1]) && strncmp(name, at, length) == 0 && !is_in_word(name[length])) {
            size = read_size(name + length + strspn(name + length, " \t="));
        }
    }
    return size;
}

bool fp_read_declaration(const char *text, const char *prose, const char *end,
                         fp_declaration *declaration) {
    prose = end - prose > LONGEST ? end - LONGEST : prose;
    const char *equals = end;
    while (equals > prose && equals[-1] != '=') {
        equals--;
    }
    if (equals-- == prose) {
        return false;
    }
    *declaration = (fp_declaration){0};
    /* Backwards from the equals sign: the sizes, the last first, and then the name. */
    const char *at = equals;
    int32_t sizes[2] = {0, 0};
    size_t count = 0;
    for (bool in_size = false; at > prose && (in_size || at[-1] == ']' || at[-1] == ' '); at--) {
        if (at[-1] == '[' && count++ < 2) {
            sizes[count - 1] = size_at(text, at);
        }
        in_size = at[-1] == ']' || (in_size && at[-1] != '[');
    }
    const char *name = at;
    while (name > prose && is_in_word(name[-1])) {
        name--;
    }
    snprintf(declaration->name, sizeof declaration->name, "%.*s", (int)(at - name), name);
    if (count >= 2) {
        declaration->columns = sizes[0];
        declaration->rows = sizes[1];
    }
    return true;
}

/* Rows may be assigned one by one, as row1 and row2. */
static bool are_named_alike(const char *first, const char *second) {
    const size_t length = strcspn(first, DIGITS);
    return length == strcspn(second, DIGITS) && strncmp(first, second, length) == 0;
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
           are_named_alike(first->declaration.name, next->declaration.name);
}
