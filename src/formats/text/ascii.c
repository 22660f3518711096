/* A map drawn in characters, as it was typed, pasted from source code or saved from a spreadsheet.
 * Its rows are first picked out from any code, title and notes round them, and then read cell by
 * cell. */
#include "importers.h"

#include "builder.h"
#include "input.h"
#include "legend/lists.h"

#include <level/message.h>
#include <stdlib.h>
#include <string.h>

typedef struct ascii_row {
    const char *text;
    size_t length, line;
} ascii_row;

typedef struct ascii_rows {
    ascii_row *items; /* the caller frees them, after an error too */
    size_t count;
    size_t width;
    char separator;      /* between cells; a quote if each is in quotes; or 0 */
    size_t skipped_line; /* the first blank one among the rows that may have been floor, or 0 */
    size_t padded_line;  /* the first that is short and is taken to end in spaces, or 0 */
} ascii_rows;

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
static bool assigns(const ascii_row *line) {
    return memchr(line->text, '=', strcspn(line->text, "\"'\r\n")) != NULL;
}

/* Sets `row` to what the line has in quotes. */
static line_kind read_line(ascii_row line, ascii_row *row) {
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
        *row = (ascii_row){open, (size_t)(last - open), line.line};
        return CHARACTERS;
    }
    const char *close = end - open > 1 && is_quote(*open)
                            ? memchr(open + 1, *open, (size_t)(end - open - 1))
                            : NULL;
    if (close == NULL || close == open + 1 || close[1 + strspn(close + 1, ", ")] == *open) {
        return CODE;
    }
    *row = (ascii_row){open + 1, (size_t)(close - open) - 1, line.line};
    return STRING;
}

/* Whether the line begins an array of rows. A line that assigns one string, or one bracket of
 * characters, is only a row. */
static bool opens_array(const ascii_row *line, line_kind kind) {
    const char *end = line->text + strcspn(line->text, "\"'\r\n");
    const char *at = memchr(line->text, '=', (size_t)(end - line->text));
    size_t brackets = 0;
    for (; at != NULL && at < end; at++) {
        brackets += strchr("[{(", *at) != NULL;
    }
    return brackets > (kind == CHARACTERS && is_quote(*end) ? 1 : 0);
}

/* If two or more lines have text in quotes, that text is the rows and the rest is code. A list of
 * characters keeps its quotes, and sets the separator. Refuses a second array. */
static bool unquote(fp_text *text, ascii_rows *rows, bool *is_quoted) {
    size_t counts[CHARACTERS + 1] = {0};
    ascii_row row;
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
        const ascii_row line = rows->items[i];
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

/* Lines are counted before titles, notes and blank ones are dropped, so this is above the limit on
 * rows. */
enum { MAX_LINES = 4 * FP_MAX_SIDE };

static bool is_continuation(char byte) {
    return ((uint8_t)byte & 0xC0) == 0x80;
}

static void skip(ascii_row *row) {
    row->text++;
    row->length--;
}

static uint32_t next_character(ascii_row *row) {
    uint32_t character = (uint8_t)row->text[0];
    skip(row);
    for (int shift = 8; shift < 32 && row->length > 0 && is_continuation(row->text[0]);
         shift += 8) {
        character |= (uint32_t)(uint8_t)row->text[0] << shift;
        skip(row);
    }
    return character;
}

/* The row begins with a character in quotes, as unquote leaves it. */
static uint32_t next_quoted(ascii_row *row) {
    skip(row);
    const uint32_t cell = next_character(row);
    do {
        skip(row);
    } while (row->length > 0 && strchr("\"'", row->text[0]) == NULL);
    return cell;
}

/* Takes the next cell off the row: its bytes in UTF-8, the first lowest. A space past the end. */
static uint32_t next_cell(ascii_row *row, char separator) {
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

static row_size measure(ascii_row row, char separator) {
    const bool ends_in_empty_cell =
        row.length > 0 && strchr(" \"", separator) == NULL && row.text[row.length - 1] == separator;
    row_size size = {0};
    while (row.length > 0) {
        size.cells++;
        const uint32_t cell = next_cell(&row, separator);
        if (cell != ' ' && cell != '\t') {
            size.filled = size.cells;
            size.last = cell;
        }
    }
    size.cells += ends_in_empty_cell;
    return size;
}

static bool has(const ascii_row *row, const char *characters) {
    for (size_t i = 0; i < row->length; i++) {
        if (strchr(characters, row->text[i]) != NULL) {
            return true;
        }
    }
    return false;
}

/* Whether it has a word, or is only numbers such as the map's size. */
static bool may_be_prose(const ascii_row *row) {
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
static void drop_prose(ascii_rows *rows) {
    const size_t usual = rows->items[rows->count / 2].length;
    size_t first = 0;
    size_t end = rows->count;
    for (int from_end = 0; from_end < 2; from_end++) {
        for (size_t i = 0; i < rows->count; i++) {
            const size_t index = from_end ? rows->count - 1 - i : i;
            const ascii_row *row = &rows->items[index];
            if (may_be_prose(row) && !(row->length == usual && has(row, "#."))) {
                *(from_end ? &end : &first) = from_end ? index : index + 1;
            } else if (measure(*row, 0).filled > 0) {
                break;
            }
        }
    }
    /* If every line looks like prose, the map is made of letters. */
    if (end > first) {
        rows->count = end - first;
        memmove(rows->items, rows->items + first, rows->count * sizeof *rows->items);
    }
}

static bool is_separated_by(const ascii_rows *rows, char separator) {
    bool seen = false;
    for (size_t i = 0; i < rows->count; i++) {
        for (ascii_row row = rows->items[i]; row.length > 0;) {
            next_cell(&row, separator);
            if (row.length > 0 && row.text[-1] != separator) {
                return false;
            }
            seen |= row.length > 0;
        }
    }
    return seen;
}

static bool has_dots(const ascii_rows *rows) {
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

static bool is_all_wall(ascii_row row, char separator) {
    size_t walls = 0;
    for (ascii_row rest = row; is_wall(next_cell(&rest, separator));) {
        walls++;
    }
    return walls > 1 && walls == measure(row, separator).filled;
}

/* The character between cells, or 0. A space separates cells only if the map has another floor
 * character or is walled in by "# # #"; otherwise it is floor. */
static char find_separator(const ascii_rows *rows) {
    const char *separator = ",;\t ";
    while (*separator != '\0' && !is_separated_by(rows, *separator)) {
        separator++;
    }
    const bool is_floor =
        *separator == ' ' && !has_dots(rows) &&
        !(is_all_wall(rows->items[0], ' ') && is_all_wall(rows->items[rows->count - 1], ' '));
    return (char)(is_floor ? '\0' : *separator);
}

/* The width of the longest row without its trailing spaces. Those spaces are cells only if they
 * make all rows equally long, the map has no other floor character, and they do not lie beyond a
 * wall that runs from top to bottom. */
static size_t find_width(const ascii_rows *rows) {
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

/* Refuses a short row, unless spaces are the floor: a text editor may then have trimmed its end. */
static bool check_widths(fp_text *text, ascii_rows *rows) {
    const bool may_be_cut = !has_dots(rows);
    size_t kept = 0;
    for (size_t i = 0; i < rows->count; i++) {
        const ascii_row row = rows->items[i];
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

/* Refuses a blank line that separates two maps, and notes one that may be a row of spaces that a
 * text editor has trimmed. */
static bool check_gaps(fp_text *text, ascii_rows *rows) {
    const ascii_row *items = rows->items;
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

/* Pac-Man trims each line, and ignores wall beyond the first one's width. */
static bool find_rows(fp_text *text, bool trims, ascii_rows *rows) {
    *rows = (ascii_rows){0};
    while (trims ? fp_text_next_filled_line(text) : fp_text_next_line(text)) {
        if (text->length == 0) {
            continue;
        }
        if (rows->count == MAX_LINES || text->length > (size_t)8 * FP_MAX_SIDE) {
            return fp_text_fail(text, "more %s than the limit of %d",
                                rows->count == MAX_LINES ? "rows" : "cells in a row", FP_MAX_SIDE);
        }
        ascii_row *items = fp_with_room(rows->items, rows->count, sizeof *items);
        if (items == NULL) {
            return fp_fail_memory(text->message, text->path);
        }
        rows->items = items;
        while (trims && rows->count > 0 && text->length > items[0].length &&
               text->line[text->length - 1] == '%') {
            text->length--;
        }
        items[rows->count++] = (ascii_row){text->line, text->length, text->number};
    }
    bool is_quoted = false;
    if (!unquote(text, rows, &is_quoted)) {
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

/* Whether there are several lines, all of one length. */
static bool is_rectangle(const char *text) {
    text += strspn(text, "\xEF\xBB\xBF\r\n");
    const size_t width = strcspn(text, "\r\n");
    size_t lines = 0;
    for (; *text != '\0' && strcspn(text, "\r\n") == width; lines++) {
        text += width + strspn(text + width, "\r\n");
    }
    return *text == '\0' && lines > 1;
}

bool fp_looks_like_ascii_map(const char *text) {
    size_t counts[UINT8_MAX + 1] = {0};
    for (const char *at = text; *at != '\0'; at++) {
        counts[(uint8_t)*at]++;
    }
    /* 0xE2 begins the block and the box-drawing characters. */
    size_t marks = 0;
    for (const char *mark = "#.Xx+|*@%\xE2"; *mark != '\0'; mark++) {
        marks += counts[(uint8_t)*mark];
    }
    size_t others = 0;
    for (int digit = '2'; digit <= '9'; digit++) {
        others += counts[digit];
    }
    const size_t digits = others + counts['0'] + counts['1'];
    size_t letters = 0;
    for (int letter = 'a'; letter <= 'z'; letter++) {
        letters += letter == 'x' ? 0 : counts[letter];
    }
    const bool has_ends =
        counts['S'] + counts['A'] == 1 && counts['G'] + counts['E'] + counts['B'] == 1;
    return (marks > digits && 8 * marks > letters) || (has_ends && others + letters == 0) ||
           (digits == 0 && is_rectangle(text));
}

/* The cell of the first of these letters that the map has. False if there is none, or several. */
static bool find_mark(fp_builder *builder, const char *letters, const char *role, fp_cell *cell) {
    const fp_layer *layer = &builder->import->layers[0];
    for (; *letters != '\0'; letters++) {
        for (size_t i = 0; i < layer->label_count; i++) {
            const fp_label *label = &layer->labels[i];
            if (label->traits->symbol != (uint8_t)*letters ||
                fp_options_name_label(&builder->source->options, label->text)) {
                continue;
            }
            if (label->count > 1) {
                fp_builder_no_route(builder, "%zu cells are marked %c, and a route has one %s",
                                    label->count, *letters, role);
            }
            *cell = label->first;
            return label->count == 1;
        }
    }
    return false;
}

static void find_route(fp_builder *builder) {
    fp_cell start = {0, 0};
    fp_cell goal = {0, 0};
    const bool has_start = find_mark(builder, "SA", "start", &start);
    const bool has_goal = find_mark(builder, "GEB", "goal", &goal);
    if (has_start && has_goal) {
        fp_builder_route(builder, start, goal);
    } else if (has_start != has_goal && builder->import->route_warning.text[0] == '\0') {
        fp_builder_no_route(builder, "there is %s",
                            has_start ? "a start but no goal (G, E or B)"
                                      : "a goal but no start (S or A)");
    }
}

/* Pac-Man moves four ways from P to the nearest food. G and the digits are ghosts. */
static void read_as_pacman(fp_builder *builder, const ascii_rows *rows) {
    const fp_layer *layer = &builder->import->layers[0];
    size_t food = 0;
    for (fp_label *label = layer->labels; label < layer->labels + layer->label_count; label++) {
        fp_traits traits = *label->traits;
        if (traits.symbol != 0 && strchr("%PGo1234", traits.symbol) != NULL) {
            traits.verdict = traits.symbol == '%' ? FP_VERDICT_WALL : FP_VERDICT_OPEN;
            traits.why = traits.symbol == '%' ? "a wall in Pac-Man" : "floor in Pac-Man";
            label->traits = fp_builder_traits(builder, traits);
        }
        food += strcmp(label->text, ".") == 0 ? label->count : 0;
    }
    builder->import->settings->rules.moves = 4;
    fp_cell start;
    if (builder->failed || food == 0 || !find_mark(builder, "P", "start", &start)) {
        return;
    }
    fp_cell *goals = fp_builder_allocate(builder, food * sizeof *goals);
    size_t count = 0;
    for (size_t y = 0; goals != NULL && y < rows->count; y++) {
        ascii_row row = rows->items[y];
        for (size_t x = 0; x < rows->width; x++) {
            if (next_cell(&row, rows->separator) == '.') {
                goals[count++] = (fp_cell){(int32_t)x, (int32_t)y};
            }
        }
    }
    if (goals != NULL) {
        fp_builder_route_to_any(builder, start, goals, count);
    }
}

static void read_row(fp_builder *builder, const ascii_rows *rows, size_t y) {
    uint32_t labels[FP_MAX_SIDE];
    ascii_row row = rows->items[y];
    for (size_t x = 0; x < rows->width; x++) {
        fp_label *added = NULL;
        labels[x] = fp_builder_character(builder, next_cell(&row, rows->separator), &added);
        if (added == NULL) {
            continue;
        }
        /* A message keeps only what is printable UTF-8. */
        fp_message printable = {""};
        fp_message_add(&printable, "%s", added->text);
        if (strcmp(printable.text, added->text) != 0) {
            fp_builder_fail(builder, "line %zu: cell [%zu, %zu] is %s; %s", row.line, x, y,
                            fp_character_name(added->text[0]).text,
                            added->text[0] == '\t' ? "write spaces in place of tabs"
                                                   : "save as UTF-8");
        }
    }
    fp_builder_put_row(builder, (uint32_t)(y * rows->width), labels, rows->width);
}

static bool import_characters(fp_builder *builder, bool is_pacman) {
    fp_text text;
    ascii_rows rows = {0};
    const bool found = fp_text_open(builder->source, &text, builder->message) &&
                       find_rows(&text, is_pacman, &rows) &&
                       fp_builder_begin(builder, FP_IMPORT_ASCII, FP_GRID_SQUARE,
                                        (int64_t)rows.width, (int64_t)rows.count) &&
                       fp_builder_only_layer(builder);
    for (size_t y = 0;
         found && y < rows.count && fp_builder_progress(builder, (double)y / (double)rows.count);
         y++) {
        read_row(builder, &rows, y);
    }
    /* A map that is walled in by percent signs is Pac-Man's under any name. */
    if (found && !builder->failed && (is_pacman || strspn(rows.items[0].text, "%") == rows.width)) {
        read_as_pacman(builder, &rows);
    } else if (found && !builder->failed) {
        find_route(builder);
    }
    free(rows.items);
    if (found && rows.padded_line > 0) {
        fp_builder_warn(
            builder, "line %zu: this row is shorter than the longest, and is filled up with floor",
            rows.padded_line);
    }
    if (found && rows.skipped_line > 0) {
        fp_builder_warn(builder,
                        "line %zu: this blank line is passed over; for a row of floor, fill it "
                        "with as many spaces as the others have cells",
                        rows.skipped_line);
    }
    return found;
}

bool fp_import_ascii(fp_builder *builder) {
    return import_characters(builder, false);
}

bool fp_import_pacman(fp_builder *builder) {
    return import_characters(builder, true);
}
