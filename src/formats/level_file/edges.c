/* Reads and writes a level file's edges and heights.
 *
 * A file may say the same thing in many ways. A save always chooses one: an edge that is the same
 * both ways goes under the first of its two sides, and any other under each side, one way. */
#include "level_file/edges.h"

#include <formats/json_output.h>
#include <formats/loading.h>
#include <level/message.h>
#include <stdlib.h>
#include <string.h>

typedef struct edge_reader {
    const fp_input *input;
    const fp_fields *top;
    fp_level *level;
    char declared[FP_MAX_TERRAINS + 3];
} edge_reader;

/* An entry of "edges". */
typedef struct edge_entry {
    int32_t side;
    fp_ways ways;
} edge_entry;

static bool may_go_on(const edge_reader *reader, fp_error error) {
    const fp_fields *top = reader->top;
    return fp_succeeded(error, top->path, top->message) &&
           fp_input_progress(reader->input, 1, top->message);
}

/* Only what is not a dot is written, so that an earlier entry shows through. */
static fp_error write_edge_row(fp_map *map, edge_entry entry, int32_t y, const char *row) {
    fp_error error = FP_OK;
    for (size_t x = strspn(row, "."); error == FP_OK && row[x] != '\0'; x += strspn(row + x, ".")) {
        const size_t length = strcspn(row + x, ".");
        error = fp_map_write_edges(map, (fp_cell){(int32_t)x, y}, (int32_t)length, 1, entry.side,
                                   (const uint8_t *)row + x, entry.ways);
        x += length;
    }
    return error;
}

static bool read_edge_row(const edge_reader *reader, const fp_fields *fields, edge_entry entry,
                          size_t y, const json_t *value) {
    fp_map *map = reader->level->map;
    const char *row = json_string_value(value);
    char key[32];
    snprintf(key, sizeof key, "rows[%zu]", y);
    if (row == NULL) {
        return fp_field_refuse(fields, key, value, "a row of characters in quotes");
    }
    const size_t x = strspn(row, reader->declared);
    if (row[x] != '\0') {
        return fp_field_fail(fields, key,
                             "cell [%zu, %zu] has %s, which \"edge_terrain\" does not declare", x,
                             y, fp_character_name(row[x]).text);
    }
    if (y >= (size_t)fp_map_height(map) || x > (size_t)fp_map_width(map)) {
        return fp_field_fail(fields, key, "cell [%zu, %zu] is past the map, which is %dx%d",
                             x > 0 ? x - 1 : 0, y, fp_map_width(map), fp_map_height(map));
    }
    return may_go_on(reader, write_edge_row(map, entry, (int32_t)y, row));
}

static bool read_side(const fp_fields *fields, fp_grid grid, int32_t *side) {
    const json_t *value = fp_field(fields, "side");
    return (value != NULL &&
            fp_field_integer(fields, "side", 0, fp_grid_headings(grid) - 1, side)) ||
           fp_field_refuse(fields, "side", value,
                           grid == FP_GRID_SQUARE
                               ? "0 (east), 1 (south), 2 (west) or 3 (north) on squares"
                               : "a whole number from 0 to 5 on hexes");
}

/* Takes `*user` if it succeeds. */
static bool keep_user(const fp_fields *fields, fp_level *level, edge_entry entry, char **user) {
    char **kept = &level->edges_user[entry.ways][entry.side];
    if (*user == NULL) {
        return true;
    }
    if (*kept != NULL) {
        return fp_field_fail(fields, "user",
                             "a save joins this entry with an earlier one for the same side, so "
                             "only one of them may have it");
    }
    *kept = *user;
    *user = NULL;
    return true;
}

static bool read_entry(const edge_reader *reader, fp_key_checker *keys, const fp_fields *fields) {
    if (!json_is_object(fields->object)) {
        return fp_field_refuse(fields, "", fields->object, "an object with a side and rows");
    }
    const json_t *rows = fp_field(fields, "rows");
    edge_entry entry = {.side = 0};
    bool one_way = false;
    char *user = NULL;
    bool read = fp_check_keys(keys, fields, FP_KEY_OF_EDGES, &user) &&
                read_side(fields, fp_map_grid(reader->level->map), &entry.side) &&
                fp_field_boolean(fields, "one_way", &one_way) &&
                (json_is_array(rows) || fp_field_refuse(fields, "rows", rows, "a list of rows"));
    entry.ways = one_way ? FP_ONE_WAY : FP_BOTH_WAYS;
    read = read && keep_user(fields, reader->level, entry, &user);
    free(user);
    for (size_t y = 0; read && y < json_array_size(rows); y++) {
        read = read_edge_row(reader, fields, entry, y, json_array_get(rows, y));
    }
    return read;
}

static bool read_edges(const edge_reader *reader, fp_key_checker *keys) {
    const fp_fields *top = reader->top;
    json_t *entries = NULL;
    int grid = FP_GRID_SQUARE;
    if (!fp_field_list(top, "edges", FP_MAX_JSON_VALUES, &entries) ||
        !fp_field_word(top, "grid", FP_WORDS_GRID, &grid)) {
        return false;
    }
    const fp_grid asked = fp_map_grid(reader->level->map);
    if (json_array_size(entries) > 0 && asked != (fp_grid)grid) {
        return fp_field_fail(top, "edges",
                             "they lie between cells of the grid %s, so the level cannot be read "
                             "as %s",
                             fp_word(FP_WORDS_GRID, grid), fp_word(FP_WORDS_GRID, (int)asked));
    }
    bool read = true;
    for (size_t i = 0; read && i < json_array_size(entries); i++) {
        fp_fields fields = *top;
        fields.object = json_array_get(entries, i);
        snprintf(fields.place, sizeof fields.place, "edges[%zu]", i);
        read = read_entry(reader, keys, &fields);
    }
    return read;
}

/* One row of "heights". It counts those past the map's width, but does not keep them. */
typedef struct height_row {
    const fp_fields *top;
    char key[32];
    size_t y, count, width;
    uint8_t levels[FP_MAX_SIDE];
} height_row;

static void add_height(height_row *row, uint32_t level) {
    if (row->count < row->width) {
        row->levels[row->count] = (uint8_t)level;
    }
    row->count++;
}

static bool is_separator(char character) {
    return character == ' ' || character == ',' || character == '\t' || character == ';';
}

/* A row with one digit for each cell needs no separators. */
static bool read_height_text(height_row *row, const char *text) {
    const bool is_packed = strspn(text, "0123456789") == row->width && text[row->width] == '\0';
    while (*text != '\0') {
        if (is_separator(*text)) {
            text++;
            continue;
        }
        const char *first = text;
        uint32_t level = 0;
        do {
            const uint32_t digit = (uint32_t)(*text++ - '0');
            level = digit > 9 || level > FP_MAX_HEIGHT ? UINT32_MAX : 10 * level + digit;
        } while (!is_packed && *text != '\0' && !is_separator(*text));
        if (level > FP_MAX_HEIGHT) {
            return fp_field_fail(row->top, row->key,
                                 "cell [%zu, %zu] must be a whole number from 0 to 255, not %.*s",
                                 row->count, row->y, text - first < 20 ? (int)(text - first) : 20,
                                 first);
        }
        add_height(row, level);
    }
    return true;
}

static bool read_height_list(height_row *row, const json_t *list) {
    while (row->count < json_array_size(list)) {
        const json_t *value = json_array_get(list, row->count);
        const json_int_t level = json_is_integer(value) ? json_integer_value(value) : -1;
        if (level < 0 || level > FP_MAX_HEIGHT) {
            char key[64];
            snprintf(key, sizeof key, "%s[%zu]", row->key, row->count);
            return fp_field_refuse(row->top, key, value, "a whole number from 0 to 255");
        }
        add_height(row, (uint32_t)level);
    }
    return true;
}

static bool read_height_row(const edge_reader *reader, size_t y, const json_t *value) {
    fp_map *map = reader->level->map;
    height_row row = {.top = reader->top, .y = y, .width = (size_t)fp_map_width(map)};
    snprintf(row.key, sizeof row.key, "heights[%zu]", y);
    const bool read = json_is_string(value) ? read_height_text(&row, json_string_value(value))
                      : json_is_array(value)
                          ? read_height_list(&row, value)
                          : fp_field_refuse(row.top, row.key, value, "a row like \"0 0 1\"");
    if (read && row.count != row.width) {
        return fp_field_fail(row.top, row.key, "has %zu height%s, but the map is %zu wide",
                             row.count, row.count == 1 ? "" : "s", row.width);
    }
    return read && may_go_on(reader, fp_map_write_heights(map, (fp_cell){0, (int32_t)y},
                                                          (int32_t)row.width, 1, row.levels));
}

static bool read_heights(const edge_reader *reader) {
    const int32_t height = fp_map_height(reader->level->map);
    json_t *rows = NULL;
    bool read = fp_field_list(reader->top, "heights", FP_MAX_JSON_VALUES, &rows);
    const size_t count = json_array_size(rows);
    if (count > 0 && count != (size_t)height) {
        return fp_field_fail(reader->top, "heights", "has %zu row%s, but the map has %d", count,
                             count == 1 ? "" : "s", height);
    }
    for (size_t y = 0; read && y < count; y++) {
        read = read_height_row(reader, y, json_array_get(rows, y));
    }
    return read;
}

bool fp_read_edges_and_heights(const fp_input *input, const fp_fields *top, fp_key_checker *keys,
                               fp_level *level) {
    if (level->source != NULL) {
        const char *key = fp_field(top, "edges") != NULL ? "edges" : "heights";
        return fp_field(top, key) == NULL ||
               fp_field_fail(top, key, "a level that has a \"source\" takes its %s from there",
                             key);
    }
    edge_reader reader = {input, top, level, {FP_NO_EDGE, FP_WALL}};
    for (size_t i = 0; i < level->edge_terrain_count; i++) {
        reader.declared[2 + i] = (char)level->edge_terrains[i].kind;
    }
    return read_edges(&reader, keys) && read_heights(&reader);
}

typedef struct edge_writer {
    FILE *out;
    const fp_level *level;
    fp_save *save;
    double share;
    size_t entries; /* that have been begun */
} edge_writer;

static bool has_room(const edge_writer *writer) {
    return ftell(writer->out) <= (long)FP_MAX_FILE_SIZE;
}

/* Writes an entry's characters for a row, and returns how many there are up to the last edge. */
static size_t entry_row(const fp_map *map, edge_entry entry, int32_t y, char *row) {
    const fp_grid grid = fp_map_grid(map);
    const ptrdiff_t width = fp_map_width(map);
    const uint8_t *out = fp_map_edges(map, entry.side) + y * width;
    const uint8_t *back = fp_map_edges(map, fp_grid_opposite(grid, entry.side)) + y * width;
    ptrdiff_t beyond[2]; /* by the parity of the column */
    for (int32_t x = 0; x < 2; x++) {
        const fp_cell cell = fp_grid_neighbour(grid, (fp_cell){x, y}, entry.side);
        beyond[x] = (cell.y - y) * width + cell.x - x;
    }
    size_t length = 0;
    for (ptrdiff_t x = 0; x < width; x++) {
        /* A side on the border has no edge, so the cell beyond is on the map. */
        const bool belongs = out[x] != FP_NO_EDGE &&
                             (out[x] == back[x + beyond[x % 2]]) == (entry.ways == FP_BOTH_WAYS);
        row[x] = (char)(belongs ? out[x] : FP_NO_EDGE);
        length = belongs ? (size_t)x + 1 : length;
    }
    return length;
}

static void begin_entry(edge_writer *writer, edge_entry entry) {
    fprintf(writer->out, "%s\n    {\"side\": %d, %s\"rows\": [",
            writer->entries++ == 0 ? ",\n  \"edges\": [" : ",", entry.side,
            entry.ways == FP_ONE_WAY ? "\"one_way\": true, " : "");
}

static bool put_entry(edge_writer *writer, edge_entry entry) {
    const fp_map *map = writer->level->map;
    const char *user = writer->level->edges_user[entry.ways][entry.side];
    const bool has_rows =
        fp_map_has_edges(map) &&
        (entry.ways == FP_ONE_WAY || entry.side < fp_grid_opposite(fp_map_grid(map), entry.side));
    int32_t written = 0;
    for (int32_t y = 0; has_rows && y < fp_map_height(map) && has_room(writer); y++) {
        char row[FP_MAX_SIDE];
        const size_t length = entry_row(map, entry, y, row);
        if (length > 0 && written == 0) {
            begin_entry(writer, entry);
        }
        /* Empty rows wait for a later one that is not. */
        for (; length > 0 && written <= y; written++) {
            fputs(written == 0 ? "\n      " : ",\n      ", writer->out);
            fp_json_put_bytes(writer->out, row, written == y ? length : 0);
        }
        if (!fp_save_progress(writer->save, writer->share)) {
            return false;
        }
    }
    if (written == 0 && user != NULL) {
        begin_entry(writer, entry);
    }
    if (written > 0 || user != NULL) {
        fprintf(writer->out, "%s]%s%s}", written > 0 ? "\n    " : "", user ? ", \"user\": " : "",
                user ? user : "");
    }
    return true;
}

static void put_height_row(FILE *out, const uint8_t *levels, size_t width) {
    char text[4 * FP_MAX_SIDE];
    size_t length = 0;
    for (size_t x = 0; x < width; x++) {
        if (levels[x] >= 100) {
            text[length++] = (char)('0' + levels[x] / 100);
        }
        if (levels[x] >= 10) {
            text[length++] = (char)('0' + levels[x] / 10 % 10);
        }
        text[length++] = (char)('0' + levels[x] % 10);
        text[length++] = x + 1 < width ? ' ' : '"';
    }
    fputc('"', out);
    fwrite(text, 1, length, out);
}

static bool put_heights(const edge_writer *writer) {
    const fp_map *map = writer->level->map;
    const size_t width = (size_t)fp_map_width(map);
    fputs(",\n  \"heights\": [", writer->out);
    for (size_t y = 0; y < (size_t)fp_map_height(map) && has_room(writer); y++) {
        fputs(y == 0 ? "\n    " : ",\n    ", writer->out);
        put_height_row(writer->out, fp_map_heights(map) + y * width, width);
        if (!fp_save_progress(writer->save, writer->share)) {
            return false;
        }
    }
    fputs("\n  ]", writer->out);
    return true;
}

bool fp_put_edges_and_heights(FILE *out, const fp_level *level, fp_save *save, double share) {
    edge_writer writer = {out, level, save, share, 0};
    const int32_t sides = fp_grid_headings(fp_map_grid(level->map));
    for (int32_t i = 0; i < 2 * sides; i++) {
        if (!put_entry(&writer, (edge_entry){i % sides, i < sides ? FP_BOTH_WAYS : FP_ONE_WAY})) {
            return false;
        }
    }
    fputs(writer.entries > 0 ? "\n  ]" : "", out);
    return !fp_map_has_heights(level->map) || put_heights(&writer);
}
