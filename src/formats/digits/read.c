#include "digits/read.h"

#include "ascii/read.h"
#include "digits/map.h"
#include "digits/rows.h"
#include "import/characters.h"

#include <level/edit.h>
#include <level/message.h>
#include <level/words.h>
#include <math.h>
#include <platform/decimals.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct route_marks {
    size_t unit_cells;
    fp_cell first, low, high; /* the first 5, and the corners of the box round them all */
    bool has_goal;
    fp_cell goal;
} route_marks;

static void mark_unit(route_marks *marks, fp_cell cell) {
    if (marks->unit_cells++ == 0) {
        marks->first = marks->low = marks->high = cell;
    }
    marks->low.x = cell.x < marks->low.x ? cell.x : marks->low.x;
    marks->high.x = cell.x > marks->high.x ? cell.x : marks->high.x;
    marks->high.y = cell.y;
}

static uint8_t digit_at(const fp_digit_rows *rows, fp_cell cell) {
    return rows->digits[(size_t)cell.y * (size_t)rows->width + (size_t)cell.x];
}

static bool read_footprint(const fp_digit_rows *rows, const route_marks *marks, fp_level *level,
                           fp_cell *anchor, const char *path, fp_message *message) {
    const fp_grid grid = fp_map_grid(level->map);
    const int32_t width = marks->high.x - marks->low.x + 1;
    const int32_t height = marks->high.y - marks->low.y + 1;
    fp_level_unit *unit = &level->units[0];
    char block[32];
    snprintf(block, sizeof block, "%dx%d", width, height);
    if (marks->unit_cells == (size_t)width * (size_t)height &&
        (grid == FP_GRID_SQUARE || marks->unit_cells == 1) &&
        fp_level_unit_set_shape(unit, grid, block)) {
        *anchor = (fp_cell){marks->low.x + (width - 1) / 2, marks->low.y + (height - 1) / 2};
        return true;
    }
    *anchor = marks->first;
    unit->shape_name[0] = '\0';
    for (fp_cell cell = marks->low; cell.y <= marks->high.y; cell.y++) {
        for (cell.x = marks->low.x; cell.x <= marks->high.x; cell.x++) {
            if (digit_at(rows, cell) == FP_DIGIT_UNIT &&
                fp_shape_set(&unit->shape, fp_grid_between(grid, *anchor, cell), true) != FP_OK) {
                return fp_fail(message,
                               "%s: cell [%d, %d]: the 5s are one unit, and this one is more than "
                               "%d cells from the first, [%d, %d]",
                               path, cell.x, cell.y, FP_MAX_OFFSET, anchor->x, anchor->y);
            }
        }
    }
    return true;
}

/* A 5 or a 9 that the legend gives a meaning is a weight like any other. */
static bool find_marks(fp_builder *builder, const fp_digit_rows *rows, route_marks *marks,
                       fp_message *error) {
    const uint8_t unit = fp_builder_is_listed(builder, "5") ? 0 : FP_DIGIT_UNIT;
    const uint8_t goal = fp_builder_is_listed(builder, "9") ? 0 : FP_DIGIT_GOAL;
    for (fp_cell cell = {0, 0}; cell.y < rows->height; cell.y++) {
        for (cell.x = 0; cell.x < rows->width; cell.x++) {
            const uint8_t digit = digit_at(rows, cell);
            if (digit == unit) {
                mark_unit(marks, cell);
            } else if (digit == goal && marks->has_goal) {
                return fp_fail(error,
                               "%s: cell [%d, %d]: a second goal (9); the first is [%d, %d]. If "
                               "the digits are weights, say so with --tile-costs",
                               builder->source->path, cell.x, cell.y, marks->goal.x, marks->goal.y);
            } else if (digit == goal) {
                marks->has_goal = true;
                marks->goal = cell;
            }
        }
    }
    return true;
}

/* Among other digits, marks that make no sense are left for the legend to explain. */
static bool read_route(fp_builder *builder, const fp_digit_rows *rows, bool is_plain) {
    fp_level *level = builder->import->settings;
    const fp_level_unit plain_unit = level->units[0];
    route_marks marks = {0};
    fp_cell start = {0, 0};
    fp_message error = {""};
    if (!find_marks(builder, rows, &marks, &error) ||
        (marks.unit_cells > 0 &&
         !read_footprint(rows, &marks, level, &start, builder->source->path, &error))) {
        level->units[0] = plain_unit;
        return !is_plain || fp_fail(builder->message, "%s", error.text);
    }
    if (marks.unit_cells > 0 && marks.has_goal) {
        fp_builder_route(builder, start, marks.goal);
    } else if (marks.has_goal) {
        fp_builder_no_route(builder, "there is a goal at [%d, %d] but no unit (5)", marks.goal.x,
                            marks.goal.y);
    } else if (marks.unit_cells > 0) {
        fp_builder_no_route(builder, "there is a unit at [%d, %d] but no goal (9)", start.x,
                            start.y);
    }
    return true;
}

static bool begin(fp_builder *builder, fp_import_format format, const fp_digit_rows *rows) {
    const size_t size = (size_t)rows->height * sizeof *rows->lines;
    uint32_t *lines = fp_builder_allocate(builder, size);
    builder->import->lines = lines ? memcpy(lines, rows->lines, size) : NULL;
    return fp_builder_begin(builder, format, FP_GRID_SQUARE, rows->width, rows->height) &&
           fp_builder_only_layer(builder);
}

static bool import_digits(fp_builder *builder, const fp_digit_rows *rows, bool is_plain) {
    if (!begin(builder, FP_IMPORT_DIGITS, rows)) {
        return false;
    }
    builder->import->settings->rules = fp_digit_rules();
    for (int32_t y = 0; y < rows->height && !builder->failed; y++) {
        fp_builder_put_characters(builder, y, rows->digits + (size_t)y * (size_t)rows->width);
    }
    return !builder->failed && read_route(builder, rows, is_plain);
}

static double number_at(const fp_builder *builder, const fp_digit_rows *rows, size_t index) {
    const char *text = builder->source->bytes + rows->numbers[index];
    const char *at = text + (*text == '-');
    double size = 0;
    for (; *at >= '0' && *at <= '9'; at++) {
        size = size * 10 + (*at - '0');
    }
    return *at == '.' || *at == 'e' || *at == 'E' ? fp_decimal_read(text, NULL)
           : *text == '-'                         ? -size
                                                  : size;
}

static bool is_whole(double number) {
    return number == floor(number) && fabs(number) <= UINT32_MAX;
}

/* Tiled writes whole numbers and nothing round them, with -1 for no tile. */
static bool is_tiled_export(const fp_builder *builder, const fp_digit_rows *rows) {
    bool has_gap = false;
    for (size_t i = 0; rows->is_bare && i < (size_t)rows->width * (size_t)rows->height; i++) {
        const double number = number_at(builder, rows, i);
        if (!is_whole(number)) {
            return false;
        }
        has_gap |= number == -1;
    }
    return has_gap;
}

static uint32_t label_of(fp_builder *builder, double number) {
    fp_label *added = NULL;
    if (!is_whole(number)) {
        const fp_number_text text = fp_number_format(number, 17);
        return fp_builder_label(builder, text.text, strlen(text.text), &added);
    }
    int64_t whole = (int64_t)number;
    if (builder->import->format == FP_IMPORT_TILED_CSV && whole != -1) {
        /* The top four of its 32 bits flip the tile. */
        whole = (uint32_t)whole & 0x0FFFFFFF;
    }
    const uint32_t label = fp_builder_number(builder, whole, &added);
    if (added != NULL) {
        added->is_blank = whole == -1 && builder->import->format == FP_IMPORT_TILED_CSV;
    }
    return label;
}

static bool import_numbers(fp_builder *builder, const fp_digit_rows *rows) {
    const fp_import_format format =
        is_tiled_export(builder, rows) ? FP_IMPORT_TILED_CSV : FP_IMPORT_NUMBERS;
    if (!begin(builder, format, rows)) {
        return false;
    }
    uint32_t labels[FP_MAX_SIDE];
    const size_t width = (size_t)rows->width;
    for (int32_t y = 0; y < rows->height && fp_builder_progress(builder, (double)y / rows->height);
         y++) {
        for (size_t x = 0; x < width; x++) {
            labels[x] = label_of(builder, number_at(builder, rows, (size_t)y * width + x));
        }
        fp_builder_put_row(builder, (uint32_t)((size_t)y * width), labels, width);
    }
    return true;
}

/* For text that is no plain digit map. `digits` is what became of reading it as digits, and the
 * builder's message has the words for that. Of two errors, that of the reading that got further
 * stands. */
static bool import_other(fp_builder *builder, const fp_digit_rows *digits) {
    if (fp_looks_like_ascii_map(builder->source->bytes)) {
        builder->message->text[0] = '\0';
        return fp_import_ascii(builder);
    }
    fp_digit_rows numbers;
    fp_message words = {""};
    const bool has_numbers = fp_number_rows_read(builder->source, &numbers, &words);
    /* One number a line is packed digits. */
    const bool prefers_numbers = has_numbers && numbers.width > 1 &&
                                 (digits->digits == NULL || numbers.height > digits->height);
    const bool has_better_error =
        !has_numbers &&
        (numbers.rows_seen == INT32_MAX || (digits->digits == NULL && numbers.width_seen > 1 &&
                                            numbers.rows_seen >= digits->rows_seen));
    if (prefers_numbers || has_better_error) {
        *builder->message = words;
    }
    const bool read = prefers_numbers ? import_numbers(builder, &numbers)
                                      : !has_better_error && digits->digits != NULL &&
                                            import_digits(builder, digits, false);
    fp_digit_rows_free(&numbers);
    return read;
}

bool fp_import_text(fp_builder *builder) {
    fp_digit_rows rows;
    const bool is_plain =
        fp_digit_rows_read(builder->source, &rows, builder->message) &&
        fp_digits_are_plain(rows.digits, (size_t)rows.width * (size_t)rows.height);
    const bool read = is_plain ? import_digits(builder, &rows, true)
                               : rows.rows_seen != INT32_MAX && import_other(builder, &rows);
    fp_digit_rows_free(&rows);
    return read;
}
