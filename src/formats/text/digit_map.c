/* Writes a level as rows of digits, and reads a .txt or .csv file as whichever it is: a digit map,
 * an array of other numbers, Tiled's CSV export or an ASCII map. */
#include "importers.h"

#include "builder.h"
#include "legend/lists.h"
#include "output.h"
#include "text/digit_rows.h"

#include <formats/saving.h>
#include <level/edit.h>
#include <level/message.h>
#include <level/words.h>
#include <math.h>
#include <platform/strings.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static fp_rules digit_rules(void) {
    return (fp_rules){.moves = 4, .corners = FP_CORNERS_NEVER, .straight = 10, .diagonal = 14};
}

/* Whether each is one of the five that a digit map has. */
static bool are_plain(const uint8_t *digits, size_t count) {
    size_t plain = 0;
    for (size_t i = 0; i < count; i++) {
        plain += digits[i] <= FP_DIGIT_WALL || digits[i] == FP_DIGIT_UNIT ||
                 digits[i] == FP_DIGIT_PATH || digits[i] == FP_DIGIT_GOAL;
    }
    return plain == count;
}

/* False if the save is cancelled. */
static bool put_rows(const fp_sink *sink, const fp_level *level, const fp_route *route,
                     const uint8_t *passed, char separator) {
    const fp_unit_def def = fp_level_unit_def(level, route == NULL ? 0 : route->unit);
    const size_t width = (size_t)fp_map_width(level->map);
    fp_cell unit[FP_MAX_SHAPE_CELLS];
    const size_t unit_cells =
        route == NULL ? 0 : fp_level_pose_cells(level, route->unit, route->start, unit);
    char line[2 * FP_MAX_SIDE];
    memset(line, separator, sizeof line);
    line[2 * width - 1] = '\n';
    for (int32_t y = 0; y < fp_map_height(level->map); y++) {
        for (size_t x = 0, index = (size_t)y * width; x < width; x++, index++) {
            const bool wall = def.costs[fp_map_cells(level->map)[index]] == FP_IMPASSABLE;
            const bool path = passed != NULL && passed[index];
            line[2 * x] = (char)(wall ? FP_DIGIT_WALL : path ? FP_DIGIT_PATH : FP_DIGIT_FLOOR);
        }
        for (size_t i = 0; i < unit_cells; i++) {
            if (unit[i].y == y && fp_map_contains(level->map, unit[i])) {
                line[2 * (size_t)unit[i].x] = FP_DIGIT_UNIT;
            }
        }
        if (route != NULL && route->goal.y == y && fp_map_contains(level->map, route->goal)) {
            line[2 * (size_t)route->goal.x] = FP_DIGIT_GOAL;
        }
        fwrite(line, 2, width, sink->out);
        if (!fp_save_progress(sink->save, (double)y / fp_map_height(level->map))) {
            return false;
        }
    }
    return true;
}

void fp_digit_map_put(FILE *out, const fp_level *level, const fp_route *route,
                      const uint8_t *passed, char separator) {
    put_rows(&(fp_sink){.out = out}, level, route, passed, separator);
}

static void note_route_losses(const fp_level *level, const char *path, fp_message *message) {
    const fp_route *route = &level->routes[0];
    const fp_unit_def def = fp_level_unit_def(level, route->unit);
    fp_cell cells[FP_MAX_SHAPE_CELLS];
    const size_t count = fp_level_pose_cells(level, route->unit, route->start, cells);
    bool hides_wall = def.costs[fp_map_get(level->map, route->goal)] == FP_IMPASSABLE;
    bool loses_cell = false;
    for (size_t i = 0; i < count; i++) {
        const bool on_map = fp_map_contains(level->map, cells[i]);
        hides_wall |= on_map && def.costs[fp_map_get(level->map, cells[i])] == FP_IMPASSABLE;
        loses_cell |= !on_map || (cells[i].x == route->goal.x && cells[i].y == route->goal.y);
    }
    const bool named =
        strcmp(route->name, "route") != 0 || strcmp(level->units[route->unit].name, "unit") != 0;
    fp_note_loss(message, path, level->route_count > 1, "every route but the first");
    fp_note_loss(message, path, level->unit_count > 1, "the other units");
    fp_note_loss(message, path, named, "the names of the unit and the route");
    fp_note_loss(message, path, def.turns, "turning");
    fp_note_loss(message, path, route->arrive != FP_ARRIVE_COVER, "the arrival rule");
    fp_note_loss(message, path,
                 route->expect != FP_EXPECT_PATH || route->has_max_cost || route->has_min_cost,
                 "what the route expects");
    fp_note_route_losses(message, path, level, route);
    fp_note_loss(message, path, hides_wall, "the walls under the start or the goal");
    fp_note_loss(message, path, loses_cell, "the unit's cells on the goal or off the map");
}

static bool write_digits(const fp_level *level, const fp_sink *sink, char separator,
                         fp_message *message) {
    const fp_route *route = level->route_count == 0 ? NULL : &level->routes[0];
    const fp_level_unit *unit = &level->units[route == NULL ? 0 : route->unit];
    if (!put_rows(sink, level, route, NULL, separator)) {
        return false;
    }
    const char *path = sink->path;
    const fp_rules assumed = digit_rules();
    fp_note_setting_losses(message, path, level, &assumed);
    fp_note_loss(message, path, level->terrain_count > 0 || unit->override_count > 0,
                 "terrain and its costs (each cell becomes floor or wall)");
    if (route == NULL) {
        fp_note_loss(message, path, fp_has_own_units(level), "the units");
    } else {
        note_route_losses(level, path, message);
    }
    return true;
}

bool fp_write_digit_map(const fp_level *level, const fp_sink *sink, fp_message *message) {
    return write_digits(level, sink, ' ', message);
}

bool fp_write_digit_csv(const fp_level *level, const fp_sink *sink, fp_message *message) {
    return write_digits(level, sink, ',', message);
}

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
    const uint8_t unit = fp_options_name_label(&builder->source->options, "5") ? 0 : FP_DIGIT_UNIT;
    const uint8_t goal = fp_options_name_label(&builder->source->options, "9") ? 0 : FP_DIGIT_GOAL;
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

/* Makes the route of the 5s and the 9. If the map has other digits too, marks that make no route
 * are not an error here: the legend will ask what the digits mean. */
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
    builder->import->settings->rules = digit_rules();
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
        whole = (uint32_t)whole & FP_TILED_ID_MASK;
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

/* Reads text that is not a plain digit map. `digits` is the result of reading it as single digits,
 * with any error in the builder's message. If reading it as numbers fails too, the error of the
 * reading that got further is reported. */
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

static bool import_table(fp_builder *builder) {
    fp_digit_rows rows;
    const bool is_plain = fp_digit_rows_read(builder->source, &rows, builder->message) &&
                          are_plain(rows.digits, (size_t)rows.width * (size_t)rows.height);
    const bool read = is_plain ? import_digits(builder, &rows, true)
                               : rows.rows_seen != INT32_MAX && import_other(builder, &rows);
    fp_digit_rows_free(&rows);
    return read;
}

/* The length of `number` and the separator after it, if the text begins with them; or 0. */
static size_t index_length(const char *text, long number) {
    char *end = NULL;
    const bool matches = *text >= '0' && *text <= '9' && strtol(text, &end, 10) == number;
    return matches && strchr(",;\t\r\n", *end) != NULL
               ? (size_t)(end - text) + (strchr("\r\n", *end) == NULL)
               : 0;
}

/* Whether the table has a header and an index that count from 0, as pandas writes them. If `copy`
 * is not NULL, they become spaces in it, so that messages keep their line numbers. */
static bool blank_out_index(const fp_input *input, char *copy) {
    fp_message ignored;
    fp_text text;
    if (!fp_text_open(input, &text, &ignored) || !fp_text_next_line(&text) || text.length < 2 ||
        strchr(",;\t", text.line[0]) == NULL) {
        return false;
    }
    size_t length = 1;
    long columns = 0;
    while (length < text.length && index_length(text.line + length, columns) > 0) {
        length += index_length(text.line + length, columns++);
    }
    bool is_indexed = length == text.length && columns > 2;
    for (long row = 0; is_indexed; row++) {
        if (copy != NULL) {
            memset(copy + (text.line - input->bytes), ' ', length);
        }
        if (!fp_text_next_filled_line(&text)) {
            return row > 0;
        }
        length = index_length(text.line, row);
        is_indexed = length > 0;
    }
    return false;
}

bool fp_import_text(fp_builder *builder) {
    const fp_input *file = builder->source;
    if (fp_looks_like_post_maze(file)) {
        return fp_import_post_maze(builder);
    }
    if (!blank_out_index(file, NULL)) {
        return import_table(builder);
    }
    char *copy = fp_string_copy(file->bytes);
    if (copy == NULL) {
        return fp_builder_out_of_memory(builder);
    }
    blank_out_index(file, copy);
    fp_input bare = *file;
    bare.bytes = copy;
    builder->source = &bare;
    const bool read = import_table(builder);
    builder->source = file;
    free(copy);
    return read;
}
