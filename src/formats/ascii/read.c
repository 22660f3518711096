#include "ascii/read.h"

#include "ascii/rows.h"
#include "import/characters.h"

#include <level/message.h>
#include <stdlib.h>
#include <string.h>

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
                fp_builder_is_listed(builder, label->text)) {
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

static void read_row(fp_builder *builder, const fp_ascii_rows *rows, size_t y) {
    uint32_t labels[FP_MAX_SIDE];
    fp_ascii_row row = rows->items[y];
    for (size_t x = 0; x < rows->width; x++) {
        fp_label *added = NULL;
        labels[x] =
            fp_builder_character(builder, fp_ascii_next_cell(&row, rows->separator), &added);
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

bool fp_import_ascii(fp_builder *builder) {
    fp_text text;
    fp_ascii_rows rows = {0};
    const bool found = fp_text_open(builder->source, &text, builder->message) &&
                       fp_ascii_find_rows(&text, &rows) &&
                       fp_builder_begin(builder, FP_IMPORT_ASCII, FP_GRID_SQUARE,
                                        (int64_t)rows.width, (int64_t)rows.count) &&
                       fp_builder_only_layer(builder);
    for (size_t y = 0;
         found && y < rows.count && fp_builder_progress(builder, (double)y / (double)rows.count);
         y++) {
        read_row(builder, &rows, y);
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
    if (found) {
        find_route(builder);
    }
    return found;
}
