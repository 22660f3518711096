#include "ascii/rows.h"

#include "ascii/quotes.h"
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

static uint32_t next_character(fp_ascii_row *row) {
    uint32_t character = (uint8_t)row->text[0];
    skip(row);
    for (int shift = 8; shift < 32 && row->length > 0 && is_continuation(row->text[0]);
         shift += 8) {
        character |= (uint32_t)(uint8_t)row->text[0] << shift;
        skip(row);
    }
    return character;
}

/* The row begins with a character in quotes, as fp_ascii_unquote leaves it. */
static uint32_t next_quoted(fp_ascii_row *row) {
    skip(row);
    const uint32_t cell = next_character(row);
    do {
        skip(row);
    } while (row->length > 0 && strchr("\"'", row->text[0]) == NULL);
    return cell;
}

uint32_t fp_ascii_next_cell(fp_ascii_row *row, char separator) {
    if (separator == '"') {
        return row->length > 0 ? next_quoted(row) : ' ';
    }
    const bool is_empty = row->length == 0 || (row->text[0] == separator && separator != ' ');
    const uint32_t cell = is_empty ? ' ' : next_character(row);
    if (row->length > 0 && row->text[0] == separator) {
        skip(row);
    }
    return cell;
}

typedef struct row_size {
    size_t cells, filled; /* with and without the spaces at the end */
    uint32_t last;        /* the last that is no space */
} row_size;

static row_size measure(fp_ascii_row row, char separator) {
    const bool ends_in_empty_cell =
        row.length > 0 && strchr(" \"", separator) == NULL && row.text[row.length - 1] == separator;
    row_size size = {0};
    while (row.length > 0) {
        size.cells++;
        const uint32_t cell = fp_ascii_next_cell(&row, separator);
        if (cell != ' ' && cell != '\t') {
            size.filled = size.cells;
            size.last = cell;
        }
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
    /* A map may be all letters. */
    if (end > first) {
        rows->count = end - first;
        memmove(rows->items, rows->items + first, rows->count * sizeof *rows->items);
    }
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

static bool has_dots(const fp_ascii_rows *rows) {
    for (size_t i = 0; i < rows->count; i++) {
        if (has(&rows->items[i], ".0")) {
            return true;
        }
    }
    return false;
}

static bool is_wall(uint32_t cell) {
    enum { FULL_BLOCK = 0x8896E2 };
    return cell == '#' || cell == 'X' || cell == 'x' || cell == '1' || cell == FULL_BLOCK;
}

static bool is_all_wall(fp_ascii_row row, char separator) {
    size_t walls = 0;
    for (fp_ascii_row rest = row; is_wall(fp_ascii_next_cell(&rest, separator));) {
        walls++;
    }
    return walls > 1 && walls == measure(row, separator).filled;
}

/* Spaces are floor, unless the map has another floor or is walled in by "# # #". */
static char find_separator(const fp_ascii_rows *rows) {
    const char *separator = ",;\t ";
    while (*separator != '\0' && !is_separated_by(rows, *separator)) {
        separator++;
    }
    const bool is_floor =
        *separator == ' ' && !has_dots(rows) &&
        !(is_all_wall(rows->items[0], ' ') && is_all_wall(rows->items[rows->count - 1], ' '));
    return (char)(is_floor ? '\0' : *separator);
}

/* The width is that of the longest row, less the spaces at its end. Those count if all rows have
 * them, unless they lie beyond a wall from top to bottom or the map has another floor. */
static size_t find_width(const fp_ascii_rows *rows) {
    size_t longest = 0;
    size_t shortest = SIZE_MAX;
    size_t widest = 0;
    size_t walled = 0; /* rows that end in a wall in the furthest column so far */
    for (size_t i = 0; i < rows->count; i++) {
        const row_size size = measure(rows->items[i], rows->separator);
        if (size.filled > 0) {
            walled = size.filled > longest ? 0 : walled;
            longest = size.filled > longest ? size.filled : longest;
            walled += size.filled == longest && is_wall(size.last);
            shortest = size.cells < shortest ? size.cells : shortest;
            widest = size.cells > widest ? size.cells : widest;
        }
    }
    const bool are_stray = rows->separator == '\0' && (walled == rows->count || has_dots(rows));
    return shortest == widest && !are_stray ? widest : longest;
}

/* A text editor may have cut spaces from the ends of rows, but only where spaces are floor. */
static bool check_widths(fp_text *text, fp_ascii_rows *rows) {
    const bool may_be_cut = !has_dots(rows);
    size_t kept = 0;
    for (size_t i = 0; i < rows->count; i++) {
        const fp_ascii_row row = rows->items[i];
        const row_size size = measure(row, rows->separator);
        if (size.filled > 0 && size.cells < rows->width) {
            text->number = row.line;
            if (!may_be_cut) {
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

/* A blank line among the rows may part two maps, or be a row of spaces that an editor has cut. */
static bool check_gaps(fp_text *text, fp_ascii_rows *rows) {
    const fp_ascii_row *items = rows->items;
    size_t gaps = 0;
    for (size_t i = 1; i < rows->count; i++) {
        gaps += items[i].line > items[i - 1].line + 1;
    }
    const bool is_double_spaced = gaps > 1 && gaps == rows->count - 1;
    for (size_t i = 1; !is_double_spaced && i < rows->count; i++) {
        if (items[i].line <= items[i - 1].line + 1) {
            continue;
        }
        if (is_all_wall(items[i - 1], rows->separator) && is_all_wall(items[i], rows->separator)) {
            text->number = items[i].line;
            return fp_text_fail(text, "a second map begins here; a file holds one");
        }
        rows->skipped_line = rows->skipped_line ? rows->skipped_line : items[i - 1].line + 1;
    }
    rows->skipped_line = has_dots(rows) ? 0 : rows->skipped_line;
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
    bool is_quoted = false;
    if (!fp_ascii_unquote(text, rows, &is_quoted)) {
        return false;
    }
    if (rows->count > 0 && rows->separator == '\0') {
        drop_prose(rows);
        rows->separator = find_separator(rows);
    }
    rows->width = find_width(rows);
    return rows->width > 0 ? check_widths(text, rows) && (is_quoted || check_gaps(text, rows))
                           : fp_text_fail(text, "the text ends with no row of a map");
}
