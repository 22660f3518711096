#include "ascii/quotes.h"

#include <string.h>

typedef enum line_kind { CODE, STRING, CHARACTERS } line_kind;

static bool is_quote(char character) {
    return character == '"' || character == '\'';
}

/* Just after the one character in quotes that begins here; NULL if there is none. */
static const char *after_character(const char *at, const char *end) {
    if (end - at < 3 || !is_quote(*at)) {
        return NULL;
    }
    const char *close = at + 2;
    while (close < end && close < at + 5 && ((uint8_t)*close & 0xC0) == 0x80) {
        close++;
    }
    return close < end && *close == *at ? close + 1 : NULL;
}

/* Whether the line assigns something before its first quote. */
static bool assigns(const fp_ascii_row *line) {
    return memchr(line->text, '=', strcspn(line->text, "\"'\r\n")) != NULL;
}

/* Sets `row` to what the line has in quotes. */
static line_kind read_line(fp_ascii_row line, fp_ascii_row *row) {
    const char *end = line.text + line.length;
    const char *first_quote = line.text + strcspn(line.text, "\"'\r\n");
    const bool is_assigned = assigns(&line) && strchr("[{( =", first_quote[-1]) != NULL;
    const char *open = is_assigned ? first_quote : line.text + strspn(line.text, " \t[{(");
    const char *last = NULL;
    size_t characters = 0;
    for (const char *at = open; (at = after_character(at, end)) != NULL; characters++) {
        last = at;
        at += strspn(at, ",; \t");
    }
    if (characters > 1) {
        *row = (fp_ascii_row){open, (size_t)(last - open), line.line};
        return CHARACTERS;
    }
    const char *close = end - open > 1 && is_quote(*open)
                            ? memchr(open + 1, *open, (size_t)(end - open - 1))
                            : NULL;
    if (close == NULL || close == open + 1 || close[1 + strspn(close + 1, ", ")] == *open) {
        return CODE;
    }
    *row = (fp_ascii_row){open + 1, (size_t)(close - open) - 1, line.line};
    return STRING;
}

/* Rows may be assigned one by one too, each a string or one bracket of characters. */
static bool opens_array(const fp_ascii_row *line, line_kind kind) {
    const char *end = line->text + strcspn(line->text, "\"'\r\n");
    const char *at = memchr(line->text, '=', (size_t)(end - line->text));
    size_t brackets = 0;
    for (; at != NULL && at < end; at++) {
        brackets += strchr("[{(", *at) != NULL;
    }
    return brackets > (kind == CHARACTERS && is_quote(*end) ? 1 : 0);
}

bool fp_ascii_unquote(fp_text *text, fp_ascii_rows *rows, bool *is_quoted) {
    size_t counts[CHARACTERS + 1] = {0};
    fp_ascii_row row;
    for (size_t i = 0; i < rows->count; i++) {
        counts[read_line(rows->items[i], &row)]++;
    }
    const line_kind kind = counts[CHARACTERS] > 1 ? CHARACTERS : STRING;
    *is_quoted = counts[kind] > 1;
    if (!*is_quoted) {
        return true;
    }
    size_t kept = 0;
    size_t second_array = 0;
    for (size_t i = 0; i < rows->count; i++) {
        const fp_ascii_row line = rows->items[i];
        const line_kind own = read_line(line, &row);
        second_array = kept > 0 && opens_array(&line, kind) ? line.line : second_array;
        if (own == kind && second_array > 0) {
            text->number = second_array;
            return fp_text_fail(text, "a second array begins here; a file holds one map");
        }
        if (own == kind) {
            rows->items[kept++] = row;
        }
    }
    rows->count = kept;
    rows->separator = kind == CHARACTERS ? '"' : '\0';
    return true;
}
