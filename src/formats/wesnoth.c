/* A map of The Battle for Wesnoth: rows of terrain codes with commas between them. It has a border
 * of one cell that the game draws but no unit enters. That is kept, in a layer of its own, so that
 * a cell has the coordinates that the game shows. */
#include "importers.h"

#include "input.h"
#include "legend/lists.h"

#include <string.h>

/* Four characters, and as many after a caret. */
enum { LONGEST_CODE = 9 };

typedef struct map_reader {
    fp_builder *builder;
    fp_text text;
    bool has_border;
    bool has_side[2];
    fp_cell sides[2];
} map_reader;

bool fp_looks_like_wesnoth_map(const char *text) {
    text += strspn(text, "\xEF\xBB\xBF \t\r\n");
    const char mark = text[strcspn(text, ",=\r\n")];
    return mark == ',' || mark == '=';
}

/* Steps over the header of older maps, such as border_size=1. */
static bool next_row(map_reader *reader) {
    fp_text *text = &reader->text;
    while (fp_text_next_filled_line(text)) {
        if (memchr(text->line, '=', text->length) == NULL) {
            return true;
        }
        reader->has_border &= strncmp(text->line, "border_size=0", strlen("border_size=0")) != 0;
    }
    return false;
}

static size_t count_cells(const fp_text *text) {
    size_t commas = 0;
    for (size_t i = 0; i + 1 < text->length; i++) {
        commas += text->line[i] == ',';
    }
    return commas + 1;
}

static bool is_code(fp_entry code) {
    size_t valid = 0;
    for (; valid < code.length; valid++) {
        const char character = code.text[valid];
        const int lower = character | 0x20;
        if (!(lower >= 'a' && lower <= 'z') &&
            !(valid > 0 && character >= '0' && character <= '9') &&
            strchr("^_/|\\", character) == NULL) {
            break;
        }
    }
    return code.length > 0 && code.length <= LONGEST_CODE && valid == code.length;
}

bool fp_begins_as_wesnoth_map(const char *text) {
    size_t codes = 0;
    for (const char *at = text; strchr("\r\n", *at) == NULL; at += strspn(at, ", \t")) {
        const fp_entry word = {at, strcspn(at, ", \t\r\n")};
        if (!is_code(word) && strspn(at, "0123456789") < word.length) {
            return strncmp(text, "border_size=", strlen("border_size=")) == 0;
        }
        at += word.length;
        codes += *at == ',';
    }
    return codes > 1;
}

/* A cell is a code, after the names of any places that are there. Those of sides are numbers. */
static uint32_t read_cell(map_reader *reader, const char **at, fp_cell cell) {
    fp_entry word = {*at, 0};
    for (*at += strspn(*at, " \t"); strchr(",\r\n", **at) == NULL; *at += strspn(*at, " \t")) {
        if (word.length == 1 && (word.text[0] == '1' || word.text[0] == '2')) {
            reader->has_side[word.text[0] - '1'] = true;
            reader->sides[word.text[0] - '1'] = cell;
        }
        word = (fp_entry){*at, strcspn(*at, ", \t\r\n")};
        *at += word.length;
    }
    *at += **at == ',';
    if (!is_code(word)) {
        return fp_builder_fail(
            reader->builder,
            "line %zu: cell [%d, %d] is \"%.*s\", not a terrain code such as Gg^Fp",
            reader->text.number, cell.x, cell.y, word.length < 20 ? (int)word.length : 20,
            word.text);
    }
    fp_label *added = NULL;
    return fp_builder_label(reader->builder, word.text, word.length, &added);
}

static void read_rows(map_reader *reader) {
    fp_builder *builder = reader->builder;
    const int32_t width = builder->import->width;
    uint32_t labels[FP_MAX_SIDE];
    for (int32_t y = 0;
         next_row(reader) && fp_builder_progress(builder, (double)y / builder->import->height);
         y++) {
        if (count_cells(&reader->text) != (size_t)width) {
            fp_builder_fail(builder, "line %zu: this row has %zu cells, but the first has %d",
                            reader->text.number, count_cells(&reader->text), width);
            return;
        }
        const char *at = reader->text.line;
        for (int32_t x = 0; x < width; x++) {
            labels[x] = read_cell(reader, &at, (fp_cell){x, y});
        }
        fp_builder_put_row(builder, (uint32_t)(y * width), labels, (size_t)width);
    }
}

static void add_border(fp_builder *builder) {
    static const fp_traits BORDER = {.name = "border", .is_impassable = true};
    const uint32_t width = (uint32_t)builder->import->width;
    const uint32_t height = (uint32_t)builder->import->height;
    if (width < 3 || height < 3 || !fp_builder_layer(builder, FP_LAYER_CELLS, &BORDER)) {
        return;
    }
    fp_label *added = NULL;
    const uint32_t label = fp_builder_label(builder, BORDER.name, strlen(BORDER.name), &added);
    if (added != NULL) {
        added->traits = &BORDER;
    }
    fp_builder_put(builder, 0, width + 1, label);
    for (uint32_t y = 2; y < height - 1; y++) {
        fp_builder_put(builder, y * width - 1, 2, label);
    }
    fp_builder_put(builder, (height - 1) * width - 1, width + 1, label);
}

bool fp_import_wesnoth(fp_builder *builder) {
    map_reader reader = {.builder = builder, .has_border = true};
    if (!fp_text_open(builder->source, &reader.text, builder->message)) {
        return false;
    }
    map_reader ahead = reader;
    size_t width = 0;
    int64_t height = 0;
    for (; next_row(&ahead); height++) {
        width = height == 0 ? count_cells(&ahead.text) : width;
    }
    if (!fp_builder_begin(builder, FP_IMPORT_WESNOTH, FP_GRID_HEX_EVEN_Q, (int64_t)width, height) ||
        !fp_builder_only_layer(builder)) {
        return false;
    }
    read_rows(&reader);
    if (reader.has_border) {
        add_border(builder);
    }
    if (reader.has_side[0] && reader.has_side[1]) {
        fp_builder_route(builder, reader.sides[0], reader.sides[1]);
    }
    return true;
}
