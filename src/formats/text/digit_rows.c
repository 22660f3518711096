/* One pass over the text, a character at a time. Whatever is not a digit, a separator, a bracket or
 * a comment is prose: a title, a declaration, a footer. Prose may stand before and after the rows,
 * and is refused where it could be a row with a typing error. A declaration gives the array's name
 * and size, which shape a flat array and show where a second one begins. */
#include "text/digit_rows.h"

#include "input.h"

#include <level/message.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct array_declaration {
    char name[48];        /* may be empty */
    const char *sizes[2]; /* within the brackets of its rows and its columns, or both NULL */
    size_t line;
} array_declaration;

/* Where a row begins. Brackets are numbered from 1 as they open, and 0 is none. */
typedef struct row_place {
    size_t bracket, outer;
    array_declaration declaration; /* the latest */
} row_place;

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

/* The size in one bracket of a declaration, or 0 if it is not known. A name is looked up in the
 * text before it, as "#define N 3" or "N = 3". */
static int32_t declared_size(const char *text, const char *size) {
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

/* Reads a declaration that ends in the prose from `prose` to `end`, such as "int map[3][COLUMNS]
 * =". It may begin earlier in `text`. False if the prose assigns nothing. */
static bool read_declaration(const char *text, const char *prose, const char *end,
                             array_declaration *declaration) {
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
    *declaration = (array_declaration){.sizes = {sizes[1], count >= 2 ? sizes[0] : NULL}};
    const char *name = back_over(first, at, WORD);
    snprintf(declaration->name, sizeof declaration->name, "%.*s", (int)(at - name), name);
    return true;
}

/* Whether two declarations are rows of one map, such as row1 and row2. One with two sizes is a
 * whole map. */
static bool are_named_alike(const array_declaration *first, const array_declaration *second) {
    const size_t length = strcspn(first->name, DIGITS);
    if (first->sizes[0] != NULL && strcmp(first->name, second->name) != 0) {
        return false;
    }
    return length == strcspn(second->name, DIGITS) &&
           strncmp(first->name, second->name, length) == 0;
}

/* Whether the row at `next` is of the same array as the `count` before it. Rows are either the
 * lines within one bracket, or each in a bracket of its own within one more. */
static bool is_same_array(const row_place *first, const row_place *last, size_t count,
                          const row_place *next) {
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

static const char MAP_DIGITS[] = "01579";

enum { NUMBERED_DEPTH = 8, LONGEST_NUMBER = 40 };

typedef struct prose_line {
    size_t line;
    char first_character; /* the character that made it prose */
    size_t map_digits, letters;
    size_t numbers; /* that follow a separator, or begin the line */
} prose_line;

typedef struct row_state {
    size_t cells;
    size_t margin;     /* empty cells before the first digit */
    size_t separators; /* commas and semicolons since the last digit */
    bool semicolon;    /* whether one of those was a semicolon */
    size_t semicolon_gaps, gaps;
    bool packed, has_hole;
} row_state;

typedef struct digit_scanner {
    fp_text text;
    fp_digit_rows rows;
    row_state row;
    size_t margin;    /* of the first row */
    size_t depth;     /* of open brackets */
    bool nested;      /* whether nothing but a bracket or rows came before the open bracket */
    bool after_prose; /* since the last bracket */
    bool in_comment;
    size_t last_row_line;
    prose_line footer;                              /* the first line of prose after a row */
    prose_line suspect;                             /* the prose that is most like a row */
    const char *start;                              /* of the text */
    size_t brackets[NUMBERED_DEPTH], bracket_count; /* the numbers of those that are open */
    size_t parenthesis; /* the number of one that has opened since the last bracket, or 0 */
    array_declaration declaration;
    row_place first_row, last_row;
    int32_t declared_rows, declared_columns; /* of the first row's array; 0 if not known */
    bool is_flat;   /* the cells so far lie, one by one, straight in the outermost bracket */
    bool is_quoted; /* rows are strings, whose declared size has room for a NUL */
    bool wraps;     /* a line of cells has ended in a comma */
} digit_scanner;

static bool is_one_of(char character, const char *set) {
    return character != '\0' && strchr(set, character) != NULL;
}

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

static bool is_letter(char character) {
    const int lower = character | 0x20;
    return (lower >= 'a' && lower <= 'z') || (unsigned char)character >= 0x80;
}

static size_t next_cell(const digit_scanner *scanner) {
    return (size_t)scanner->rows.width * (size_t)scanner->rows.height + scanner->row.cells;
}

/* Where a flat array's rows end, if it is one and declares that. */
static size_t flat_width(const digit_scanner *scanner) {
    return scanner->is_flat ? (size_t)scanner->declared_columns : 0;
}

static bool refuse_prose(digit_scanner *scanner, const prose_line *prose) {
    scanner->text.number = prose->line;
    return fp_text_fail(&scanner->text,
                        "%s does not belong in a row of digits; if the line is no row, begin it "
                        "with //",
                        fp_character_name(prose->first_character).text);
}

static bool check_row(digit_scanner *scanner) {
    const fp_text *text = &scanner->text;
    const row_state *row = &scanner->row;
    const bool first = scanner->rows.height == 0;
    if (scanner->footer.line != 0) {
        return refuse_prose(scanner, &scanner->footer);
    }
    if (row->has_hole || (!first && row->margin != scanner->margin)) {
        return fp_text_fail(text, "a cell is empty; write 0 for floor, or -1 in Tiled's export");
    }
    if (row->packed && row->gaps > 0) {
        return fp_text_fail(text, "a number has several digits, but a cell is one digit");
    }
    if (row->semicolon_gaps > 0 && row->semicolon_gaps < row->gaps) {
        return fp_text_fail(text, "semicolons are mixed with other separators; put a row a line");
    }
    if (flat_width(scanner) > 0 && row->cells != flat_width(scanner)) {
        return fp_text_fail(
            text, "the array has %zu values, which do not fill rows of %zu, as it is declared",
            next_cell(scanner), flat_width(scanner));
    }
    if (!first && row->cells != (size_t)scanner->rows.width) {
        return fp_text_fail(text, "this row has %zu cells, but the first has %d", row->cells,
                            scanner->rows.width);
    }
    if (scanner->rows.height == FP_MAX_SIDE) {
        return fp_text_fail(text, "more rows than the limit of %d", FP_MAX_SIDE);
    }
    return true;
}

static bool end_row(digit_scanner *scanner) {
    if (scanner->row.cells > 0) {
        if (!check_row(scanner)) {
            return false;
        }
        scanner->rows.width = (int32_t)scanner->row.cells;
        scanner->rows.height++;
        scanner->margin = scanner->row.margin;
        scanner->last_row_line = scanner->text.number;
    }
    scanner->row = (row_state){0};
    return true;
}

/* Steps over what makes 1 into 1.0 or 1.00e+00, as spreadsheets and NumPy write it. */
static const char *skip_zero_fraction(const char *at) {
    const char *end = *at == '.' ? at + 1 + strspn(at + 1, "0") : at;
    if (is_one_of(end[0], "eE") && end[1] == '+' && end[2] == '0') {
        end += 2 + strspn(end + 2, "0");
    }
    return is_digit(*end) ? at : end;
}

static bool begin_row(digit_scanner *scanner) {
    const size_t depth = scanner->depth < NUMBERED_DEPTH ? scanner->depth : NUMBERED_DEPTH - 1;
    row_place place = {scanner->brackets[depth], depth > 0 ? scanner->brackets[depth - 1] : 0,
                       scanner->declaration};
    if (scanner->parenthesis > 0) {
        place.outer = place.bracket;
        place.bracket = scanner->parenthesis;
    }
    if (scanner->rows.height == 0) {
        const char *const *sizes = place.declaration.sizes;
        if (sizes[0] != scanner->first_row.declaration.sizes[0]) {
            scanner->declared_rows = declared_size(scanner->start, sizes[0]);
            scanner->declared_columns = declared_size(scanner->start, sizes[1]);
        }
        scanner->first_row = place;
        scanner->is_flat = depth == 1 && scanner->parenthesis == 0;
    } else if (!is_same_array(&scanner->first_row, &scanner->last_row, (size_t)scanner->rows.height,
                              &place)) {
        const bool is_named =
            place.declaration.line > scanner->first_row.declaration.line ||
            strcmp(place.declaration.name, scanner->first_row.declaration.name) != 0;
        scanner->text.number = is_named ? place.declaration.line : scanner->text.number;
        return fp_text_fail(
            &scanner->text, "a second array%s%s%s begins here; a file holds one map",
            is_named ? ", \"" : "", is_named ? place.declaration.name : "", is_named ? "\"," : "");
    }
    scanner->is_flat &= place.bracket == scanner->first_row.bracket;
    scanner->last_row = place;
    scanner->rows.lines[scanner->rows.height] = (uint32_t)scanner->text.number;
    scanner->row.margin = scanner->row.separators;
    return true;
}

/* Makes room for `count` more cells, in this row or, in a flat array, the next. */
static bool add_cells(digit_scanner *scanner, size_t count) {
    row_state *row = &scanner->row;
    if (row->cells > 0) {
        row->gaps++;
        row->semicolon_gaps += row->semicolon;
        row->has_hole |= row->separators > 1;
    }
    if (row->cells > 0 && row->cells == flat_width(scanner) && !end_row(scanner)) {
        return false;
    }
    if (row->cells + count > FP_MAX_SIDE) {
        return fp_text_fail(&scanner->text, "more cells in a row than the limit of %d",
                            FP_MAX_SIDE);
    }
    return row->cells > 0 || begin_row(scanner);
}

/* Each scan_ function returns where to go on, or NULL after an error. */
static const char *scan_number(digit_scanner *scanner, const char *at) {
    const char *end = at + (*at == '-');
    end += strspn(end, DIGITS);
    end += *end == '.' ? 1 + strspn(end + 1, DIGITS) : 0;
    if (is_one_of(end[0], "eE") && is_one_of(end[1], "+-") && is_digit(end[2])) {
        end += 2 + strspn(end + 2, DIGITS);
    }
    if (end - at > LONGEST_NUMBER || is_one_of(*end, "-.")) {
        fp_text_fail(&scanner->text, "\"%.*s\" is not a number",
                     end - at < 20 ? (int)(end - at) + 1 : 20, at);
        return NULL;
    }
    if (!add_cells(scanner, 1)) {
        return NULL;
    }
    scanner->rows.numbers[next_cell(scanner)] = (uint32_t)(at - scanner->start);
    scanner->row.cells++;
    scanner->row.separators = 0;
    scanner->row.semicolon = false;
    return end + (*end == 'f');
}

static const char *scan_digits(digit_scanner *scanner, const char *at) {
    row_state *row = &scanner->row;
    const size_t count = is_digit(at[1]) ? strspn(at, DIGITS) : 1;
    if (!add_cells(scanner, count)) {
        return NULL;
    }
    memcpy(scanner->rows.digits + next_cell(scanner), at, count);
    row->cells += count;
    row->packed |= count > 1;
    scanner->is_flat &= count == 1;
    row->separators = 0;
    row->semicolon = false;
    if (count == 1 || !is_one_of(at[count], "\"'")) {
        return skip_zero_fraction(at + count);
    }
    /* Packed digits in quotes are a row of their own, and the comma after them is no cell. */
    at += count + 1;
    scanner->is_quoted = true;
    return end_row(scanner) ? at + (*at == ',') : NULL;
}

/* A bracket straight after a name or another size is a size, as in map[8][12]. */
static bool opens_rows(const char *at) {
    return *at == '{' || (*at == '[' && !is_letter(at[-1]) && !is_one_of(at[-1], "]_0123456789"));
}

static const char *scan_prose(digit_scanner *scanner, const char *at, const char *end) {
    prose_line prose = {.line = scanner->text.number,
                        .first_character = *at,
                        .map_digits = scanner->row.cells,
                        .numbers = scanner->row.cells};
    if (scanner->row.cells > 0 && (scanner->rows.height > 0 || scanner->depth > 1)) {
        refuse_prose(scanner, &prose);
        return NULL;
    }
    scanner->row = (row_state){0};
    scanner->after_prose = true;
    const char *first = at;
    do {
        scanner->depth += *at == '[';
        scanner->depth -= is_one_of(*at, "}]") && scanner->depth > 0;
        prose.map_digits += is_one_of(*at, MAP_DIGITS);
        prose.letters += is_letter(*at);
        prose.numbers += is_one_of(*at, ",;\t") && is_digit(at[1 + strspn(at + 1, " -")]);
        at++;
    } while (at < end && !opens_rows(at));
    if (prose.map_digits > 0 && prose.letters == 0) {
        refuse_prose(scanner, &prose);
        return NULL;
    }
    /* Digits in a declared size do not make the line look like a row. */
    if (read_declaration(scanner->start, first, at, &scanner->declaration)) {
        scanner->declaration.line = prose.line;
        prose.map_digits = scanner->declaration.sizes[0] ? 0 : prose.map_digits;
    }
    if (prose.map_digits > scanner->suspect.map_digits) {
        scanner->suspect = prose;
    }
    if (at == end && scanner->rows.height > 0 && scanner->last_row_line != prose.line &&
        scanner->footer.line == 0) {
        scanner->footer = prose;
    }
    return at;
}

static const char *scan_bracket(digit_scanner *scanner, const char *at) {
    const bool opens = is_one_of(*at, "{[");
    scanner->nested = opens && scanner->depth > 0 && !scanner->after_prose;
    scanner->after_prose = false;
    scanner->depth += opens;
    scanner->depth -= is_one_of(*at, "}]") && scanner->depth > 0;
    scanner->parenthesis = 0;
    if (opens && scanner->depth < NUMBERED_DEPTH) {
        scanner->brackets[scanner->depth] = ++scanner->bracket_count;
    }
    return end_row(scanner) ? at + 1 : NULL;
}

static const char *scan_token(digit_scanner *scanner, const char *at, const char *end) {
    if (scanner->in_comment) {
        scanner->in_comment = at[0] != '*' || at[1] != '/';
        return at + (scanner->in_comment ? 1 : 2);
    }
    if (scanner->rows.numbers != NULL && is_digit(at[*at == '-'])) {
        return scan_number(scanner, at);
    }
    if (is_digit(*at)) {
        return scan_digits(scanner, at);
    }
    switch (*at) {
    case ',':
    case ';':
        scanner->row.separators++;
        scanner->row.semicolon |= *at == ';';
        return at + 1;
    case ' ':
    case '\t':
    case '"':
    case '\'':
        return at + 1;
    case '{':
    case '[':
    case '}':
    case ']':
        return scan_bracket(scanner, at);
    case '(':
    case ')':
        scanner->parenthesis = *at == '(' ? ++scanner->bracket_count : 0;
        return end_row(scanner) ? at + 1 : NULL;
    default:
        break;
    }
    /* A # begins a comment only before a blank, since #N/A is a spreadsheet's cell. */
    if ((at[0] == '#' && is_one_of(at[1], " \t")) || (at[0] == '/' && at[1] == '/')) {
        return end;
    }
    scanner->in_comment = at[0] == '/' && at[1] == '*';
    const bool no_break_space = at[0] == '\xC2' && at[1] == '\xA0';
    return scanner->in_comment || no_break_space ? at + 2 : scan_prose(scanner, at, end);
}

static bool scan(digit_scanner *scanner) {
    while (fp_text_next_line(&scanner->text)) {
        const char *end = scanner->text.line + scanner->text.length;
        for (const char *at = scanner->text.line; at < end;) {
            at = scan_token(scanner, at, end);
            if (at == NULL) {
                return false;
            }
        }
        scanner->wraps |=
            scanner->row.cells > 0 && scanner->row.separators > 0 && !scanner->row.semicolon;
        /* A row in brackets of its own may run over several lines, and so may one of a declared
         * size. */
        if (!scanner->nested && flat_width(scanner) == 0 && !end_row(scanner)) {
            return false;
        }
    }
    if (!end_row(scanner)) {
        return false;
    }
    const prose_line *suspect = &scanner->suspect;
    const size_t width = (size_t)scanner->rows.width;
    if (suspect->map_digits > 1 &&
        (suspect->map_digits >= width || (scanner->rows.numbers && suspect->numbers + 1 >= width) ||
         (suspect->map_digits > suspect->letters && 2 * suspect->map_digits > width))) {
        return refuse_prose(scanner, suspect);
    }
    if (scanner->depth > 0 || scanner->in_comment) {
        return fp_text_fail(&scanner->text, "the text ends inside a %s; is it cut short?",
                            scanner->in_comment ? "comment" : "bracket");
    }
    return width > 0 || fp_text_fail(&scanner->text, "the text ends with no row of digits");
}

static bool check_shape(digit_scanner *scanner) {
    fp_text *text = &scanner->text;
    const array_declaration *declared = &scanner->first_row.declaration;
    const int32_t rows = scanner->declared_rows;
    const int32_t columns = scanner->declared_columns;
    const int32_t width = scanner->rows.width;
    const int32_t height = scanner->rows.height;
    const bool is_unsized = scanner->is_flat && flat_width(scanner) == 0;
    const bool differs = (rows > 0 && rows != height && !(is_unsized && height == 1)) ||
                         (columns > 0 && columns != width && !scanner->is_quoted);
    text->number = declared->line > 0 ? declared->line : scanner->last_row_line;
    if (differs) {
        fp_text_fail(text, "the array is declared as [%d][%d], but has %d rows of %d",
                     rows > 0 ? rows : height, columns > 0 ? columns : width, height, width);
        return flat_width(scanner) == 0;
    }
    if (is_unsized && (height == 1 ? width > 1 : scanner->wraps)) {
        fp_text_fail(text,
                     "a flat array with no size is ambiguous%s; declare its size, as in "
                     "map[3][5], or put each row in brackets",
                     height > 1 ? ", and its lines were taken as its rows" : "");
        return height > 1;
    }
    return true;
}

static bool read_rows(const fp_input *source, bool of_numbers, fp_digit_rows *rows,
                      fp_message *message) {
    digit_scanner scanner = {.start = source->bytes};
    *rows = (fp_digit_rows){0};
    message->text[0] = '\0';
    if (!fp_text_open(source, &scanner.text, message)) {
        return false;
    }
    /* A row is stored before it is checked, so there is room for one past the limit. */
    const size_t most = (size_t)FP_MAX_SIDE * (FP_MAX_SIDE + 1);
    const size_t room = of_numbers ? source->size / 2 + 1 : source->size + 1;
    void *cells = malloc((room < most ? room : most) * (of_numbers ? sizeof(uint32_t) : 1));
    scanner.rows.digits = of_numbers ? NULL : cells;
    scanner.rows.numbers = of_numbers ? cells : NULL;
    scanner.rows.lines = malloc((FP_MAX_SIDE + 1) * sizeof *scanner.rows.lines);
    if (cells == NULL || scanner.rows.lines == NULL) {
        fp_digit_rows_free(&scanner.rows);
        rows->rows_seen = INT32_MAX;
        return fp_fail_memory(message, source->path);
    }
    const bool whole = scan(&scanner) && check_shape(&scanner);
    if (whole) {
        *rows = scanner.rows;
    } else {
        fp_digit_rows_free(&scanner.rows);
    }
    rows->is_bare = scanner.bracket_count == 0;
    const bool ended_in_first_row = scanner.rows.height == 0;
    rows->width_seen = ended_in_first_row || scanner.row.cells == FP_MAX_SIDE
                           ? (int32_t)scanner.row.cells
                           : scanner.rows.width;
    rows->rows_seen = scanner.rows.height;
    return whole;
}

bool fp_digit_rows_read(const fp_input *source, fp_digit_rows *rows, fp_message *message) {
    return read_rows(source, false, rows, message);
}

bool fp_number_rows_read(const fp_input *source, fp_digit_rows *rows, fp_message *message) {
    return read_rows(source, true, rows, message);
}

void fp_digit_rows_free(fp_digit_rows *rows) {
    free(rows->digits);
    free(rows->numbers);
    free(rows->lines);
}
