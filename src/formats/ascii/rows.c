#include "ascii/rows.h"

#include "common/grow.h"

#include <level/message.h>
#include <string.h>

/* Titles, notes and blank lines are kept with the rows until those are known. */
enum { MAX_LINES = 4 * FP_MAX_SIDE };

static bool is_continuation(char byte) {
    return ((uint8_t)byte & 0xC0) == 0x80;
}

static void skip(fp_ascii_row *row) {
    row->text++;
    row->length--;
}

uint32_t fp_ascii_next_cell(fp_ascii_row *row, char separator) {
    uint32_t cell = ' ';
    if (row->length > 0 && (row->text[0] != separator || separator == ' ')) {
        cell = (uint8_t)row->text[0];
        skip(row);
        for (int shift = 8; shift < 32 && row->length > 0 && is_continuation(row->text[0]);
             shift += 8) {
            cell |= (uint32_t)(uint8_t)row->text[0] << shift;
            skip(row);
        }
    }
    if (row->length > 0 && row->text[0] == separator) {
        skip(row);
    }
    return cell;
}

typedef struct row_size {
    size_t cells, filled; /* with and without the spaces at the end */
} row_size;

static row_size measure(fp_ascii_row row, char separator) {
    const bool ends_in_empty_cell =
        row.length > 0 && separator != ' ' && row.text[row.length - 1] == separator;
    row_size size = {0, 0};
    while (row.length > 0) {
        size.cells++;
        const uint32_t cell = fp_ascii_next_cell(&row, separator);
        size.filled = cell == ' ' || cell == '\t' ? size.filled : size.cells;
    }
    size.cells += ends_in_empty_cell;
    return size;
}

static bool has(const fp_ascii_row *row, const char *characters) {
    for (size_t i = 0; i < row->length; i++) {
        if (strchr(characters, row->text[i]) != NULL) {
            return true;
        }
    }
    return false;
}

/* Whether it has a word, or is only numbers such as the map's size. */
static bool may_be_prose(const fp_ascii_row *row) {
    size_t letters = 0;
    for (size_t i = 0; i < row->length; i++) {
        const char lower = (char)(row->text[i] | 0x20);
        const bool is_new = lower >= 'a' && lower <= 'z' && lower != 'x' &&
                            (letters == 0 || row->text[i] != row->text[i - 1]);
        letters = is_new ? letters + 1 : 0;
        if (letters == 3) {
            return true;
        }
    }
    return strspn(row->text, "0123456789 ,") >= row->length && has(row, "23456789");
}

/* If two or more lines have text in quotes, that text is the rows and the rest is code. */
static void unquote(fp_ascii_rows *rows) {
    for (int pass = 0; pass < 2; pass++) {
        size_t count = 0;
        for (size_t i = 0; i < rows->count; i++) {
            const fp_ascii_row row = rows->items[i];
            const char *open = row.text + strspn(row.text, " \t[{(");
            const size_t indent = strcspn(row.text, "\"'\r\n");
            const bool is_assigned =
                memchr(row.text, '=', indent) && indent > 0 && strchr("[{( ", row.text[indent - 1]);
            open = is_assigned ? row.text + indent : open;
            const size_t left = row.length - (size_t)(open - row.text);
            const char *close =
                left > 1 && strchr("\"'", *open) ? memchr(open + 1, *open, left - 1) : NULL;
            if (close != NULL && close > open + 1 && close[1 + strspn(close + 1, ", ")] != *open) {
                if (pass == 1) {
                    rows->items[count] =
                        (fp_ascii_row){open + 1, (size_t)(close - open) - 1, row.line};
                }
                count++;
            }
        }
        if (count < 2) {
            return;
        }
        rows->count = pass == 1 ? count : rows->count;
    }
}

/* Drops what stands above and below the map. A line as long as the middle one is a row of it if it
 * has a wall or a floor. */
static void drop_prose(fp_ascii_rows *rows) {
    const size_t usual = rows->items[rows->count / 2].length;
    size_t first = 0;
    size_t end = rows->count;
    for (int from_end = 0; from_end < 2; from_end++) {
        for (size_t i = 0; i < rows->count; i++) {
            const size_t index = from_end ? rows->count - 1 - i : i;
            const fp_ascii_row *row = &rows->items[index];
            if (may_be_prose(row) && !(row->length == usual && has(row, "#."))) {
                *(from_end ? &end : &first) = from_end ? index : index + 1;
            } else if (measure(*row, 0).filled > 0) {
                break;
            }
        }
    }
    rows->count = end > first ? end - first : 0;
    memmove(rows->items, rows->items + first, rows->count * sizeof *rows->items);
}

static bool is_separated_by(const fp_ascii_rows *rows, char separator) {
    bool seen = false;
    for (size_t i = 0; i < rows->count; i++) {
        for (fp_ascii_row row = rows->items[i]; row.length > 0;) {
            fp_ascii_next_cell(&row, separator);
            if (row.length > 0 && row.text[-1] != separator) {
                return false;
            }
            seen |= row.length > 0;
        }
    }
    return seen;
}

static char find_separator(const fp_ascii_rows *rows) {
    const char *separator = ",;\t ";
    while (*separator != '\0' && !is_separated_by(rows, *separator)) {
        separator++;
    }
    return *separator;
}

/* The width is that of the longest row, less the spaces at its end, unless all rows have them. */
static size_t find_width(const fp_ascii_rows *rows) {
    size_t longest = 0;
    size_t shortest = SIZE_MAX;
    size_t widest = 0;
    for (size_t i = 0; i < rows->count; i++) {
        const row_size size = measure(rows->items[i], rows->separator);
        if (size.filled > 0) {
            longest = size.filled > longest ? size.filled : longest;
            shortest = size.cells < shortest ? size.cells : shortest;
            widest = size.cells > widest ? size.cells : widest;
        }
    }
    return shortest == widest ? widest : longest;
}

/* A text editor may have cut spaces from the ends of rows, but only where spaces are floor. */
static bool check_widths(fp_text *text, fp_ascii_rows *rows) {
    bool has_dots = false;
    for (size_t i = 0; i < rows->count; i++) {
        has_dots |= has(&rows->items[i], ".0");
    }
    size_t kept = 0;
    for (size_t i = 0; i < rows->count; i++) {
        const fp_ascii_row row = rows->items[i];
        const row_size size = measure(row, rows->separator);
        if (size.filled > 0 && size.cells < rows->width) {
            text->number = row.line;
            if (has_dots) {
                return fp_text_fail(text, "this row has %zu cells, but the longest has %zu",
                                    size.cells, rows->width);
            }
            rows->padded_line = rows->padded_line ? rows->padded_line : row.line;
        }
        if (size.filled > 0 || size.cells == rows->width) {
            rows->items[kept++] = row;
        }
    }
    rows->count = kept;
    return true;
}

bool fp_ascii_find_rows(fp_text *text, fp_ascii_rows *rows) {
    *rows = (fp_ascii_rows){0};
    while (fp_text_next_line(text)) {
        if (text->length == 0) {
            continue;
        }
        if (rows->count == MAX_LINES || text->length > (size_t)8 * FP_MAX_SIDE) {
            return fp_text_fail(text, "more %s than the limit of %d",
                                rows->count == MAX_LINES ? "rows" : "cells in a row", FP_MAX_SIDE);
        }
        fp_ascii_row *items = fp_with_room(rows->items, rows->count, sizeof *items);
        if (items == NULL) {
            return fp_fail_memory(text->message, text->path);
        }
        rows->items = items;
        items[rows->count++] = (fp_ascii_row){text->line, text->length, text->number};
    }
    if (rows->count > 0) {
        unquote(rows);
        drop_prose(rows);
    }
    rows->separator = find_separator(rows);
    rows->width = find_width(rows);
    return rows->width > 0 ? check_widths(text, rows)
                           : fp_text_fail(text, "the text ends with no row of a map");
}
