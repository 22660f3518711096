/* Whatever is not a digit, a separator, a bracket or a comment is prose: a title, a declaration,
 * a footer. Prose may stand before and after the rows, and is refused where it could be a row with
 * a typing error. */
#include "digits/rows.h"

#include "common/text.h"

#include <level/message.h>
#include <stdlib.h>
#include <string.h>

static const char DIGITS[] = "0123456789";
static const char MAP_DIGITS[] = "01579";

typedef struct prose_line {
    size_t line;
    char first_character; /* the character that made it prose */
    size_t map_digits, letters;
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
    prose_line footer;  /* the first line of prose after a row */
    prose_line suspect; /* the prose that is most like a row */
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

static uint8_t *row_digits(const digit_scanner *scanner) {
    return scanner->rows.digits + (size_t)scanner->rows.width * (size_t)scanner->rows.height;
}

static bool refuse_prose(digit_scanner *scanner, const prose_line *prose) {
    scanner->text.number = prose->line;
    return fp_text_fail(&scanner->text,
                        "%s does not belong in a row of digits; if the line is no row, begin it "
                        "with //",
                        fp_character_name(prose->first_character).text);
}

static bool check_digits(const digit_scanner *scanner) {
    const uint8_t *digits = row_digits(scanner);
    for (size_t x = 0; x < scanner->row.cells; x++) {
        const uint8_t digit = digits[x];
        if (digit != FP_DIGIT_FLOOR && digit != FP_DIGIT_WALL && digit != FP_DIGIT_UNIT &&
            digit != FP_DIGIT_PATH && digit != FP_DIGIT_GOAL) {
            return fp_text_fail(&scanner->text,
                                "cell [%zu, %d] is %c; the digits are 0 floor, 1 wall, 5 unit, "
                                "7 path and 9 goal",
                                x, scanner->rows.height, digit);
        }
    }
    return true;
}

static bool check_row(digit_scanner *scanner) {
    const fp_text *text = &scanner->text;
    const row_state *row = &scanner->row;
    const bool first = scanner->rows.height == 0;
    if (scanner->footer.line != 0) {
        return refuse_prose(scanner, &scanner->footer);
    }
    if (row->has_hole || (!first && row->margin != scanner->margin)) {
        return fp_text_fail(text, "a cell is empty; write 0 for floor");
    }
    if (row->packed && row->gaps > 0) {
        return fp_text_fail(text, "a number has several digits, but a cell is one digit");
    }
    if (row->semicolon_gaps > 0 && row->semicolon_gaps < row->gaps) {
        return fp_text_fail(text, "semicolons are mixed with other separators; put a row a line");
    }
    if (!first && row->cells != (size_t)scanner->rows.width) {
        return fp_text_fail(text, "this row has %zu cells, but the first has %d", row->cells,
                            scanner->rows.width);
    }
    if (scanner->rows.height == FP_MAX_SIDE) {
        return fp_text_fail(text, "more rows than the limit of %d", FP_MAX_SIDE);
    }
    return check_digits(scanner);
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

/* Each scan_ function returns where to go on, or NULL after an error. */
static const char *scan_digits(digit_scanner *scanner, const char *at) {
    row_state *row = &scanner->row;
    const size_t count = is_digit(at[1]) ? strspn(at, DIGITS) : 1;
    if (row->cells + count > FP_MAX_SIDE) {
        fp_text_fail(&scanner->text, "more cells in a row than the limit of %d", FP_MAX_SIDE);
        return NULL;
    }
    if (row->cells == 0) {
        row->margin = row->separators;
    } else {
        row->gaps++;
        row->semicolon_gaps += row->semicolon;
        row->has_hole |= row->separators > 1;
    }
    memcpy(row_digits(scanner) + row->cells, at, count);
    row->cells += count;
    row->packed |= count > 1;
    row->separators = 0;
    row->semicolon = false;
    if (count == 1 || !is_one_of(at[count], "\"'")) {
        return skip_zero_fraction(at + count);
    }
    /* Packed digits in quotes are a row of their own, and the comma after them is no cell. */
    at += count + 1;
    return end_row(scanner) ? at + (*at == ',') : NULL;
}

/* A bracket straight after a name or another size is a size, as in map[8][12]. */
static bool opens_rows(const char *at) {
    return *at == '{' || (*at == '[' && !is_letter(at[-1]) && !is_one_of(at[-1], "]_0123456789"));
}

static const char *scan_prose(digit_scanner *scanner, const char *at, const char *end) {
    prose_line prose = {
        .line = scanner->text.number, .first_character = *at, .map_digits = scanner->row.cells};
    if (scanner->row.cells > 0 && scanner->rows.height > 0) {
        refuse_prose(scanner, &prose);
        return NULL;
    }
    scanner->row = (row_state){0};
    scanner->after_prose = true;
    do {
        scanner->depth += *at == '[';
        scanner->depth -= is_one_of(*at, "}]") && scanner->depth > 0;
        prose.map_digits += is_one_of(*at, MAP_DIGITS);
        prose.letters += is_letter(*at);
        at++;
    } while (at < end && !opens_rows(at));
    if (prose.map_digits > 0 && prose.letters == 0) {
        refuse_prose(scanner, &prose);
        return NULL;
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
    return end_row(scanner) ? at + 1 : NULL;
}

static const char *scan_token(digit_scanner *scanner, const char *at, const char *end) {
    if (scanner->in_comment) {
        scanner->in_comment = at[0] != '*' || at[1] != '/';
        return at + (scanner->in_comment ? 1 : 2);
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
        return end_row(scanner) ? at + 1 : NULL;
    default:
        break;
    }
    /* The space tells a comment from a spreadsheet's #N/A. */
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
        /* A row in brackets of its own may run over several lines. */
        if (!scanner->nested && !end_row(scanner)) {
            return false;
        }
    }
    if (!end_row(scanner)) {
        return false;
    }
    const prose_line *suspect = &scanner->suspect;
    const size_t width = (size_t)scanner->rows.width;
    if (suspect->map_digits > 1 &&
        (suspect->map_digits >= width ||
         (suspect->map_digits > suspect->letters && 2 * suspect->map_digits > width))) {
        return refuse_prose(scanner, suspect);
    }
    if (scanner->depth > 0 || scanner->in_comment) {
        return fp_text_fail(&scanner->text, "the text ends inside a %s; is it cut short?",
                            scanner->in_comment ? "comment" : "bracket");
    }
    return width > 0 || fp_text_fail(&scanner->text, "the text ends with no row of digits");
}

bool fp_digit_rows_read(const fp_source *source, fp_digit_rows *rows, fp_message *message) {
    digit_scanner scanner = {0};
    if (!fp_text_open(source, &scanner.text, message)) {
        return false;
    }
    /* A row is stored before it is checked, so there is room for one past the limit. */
    const size_t most = (size_t)FP_MAX_SIDE * (FP_MAX_SIDE + 1);
    uint8_t *digits = malloc(source->size < most ? source->size + 1 : most);
    if (digits == NULL) {
        return fp_fail_memory(message, source->path);
    }
    scanner.rows.digits = digits;
    if (!scan(&scanner)) {
        free(digits);
        return false;
    }
    *rows = scanner.rows;
    return true;
}
