/* Writes the level file: keys in a fixed order, and a line for each row, terrain, unit and route.
 */
#include "level_file/write.h"

#include "level_file/read.h"
#include "level_file/version.h"
#include "json/text.h"

#include <formats/json_string.h>
#include <formats/loading.h>
#include <level/message.h>
#include <level/search_settings.h>
#include <level/words.h>
#include <platform/memory_stream.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Making the text is this share of a save, and reading it back is the rest. */
static const double WRITING_SHARE = 0.2;

static const char NEXT_LINE[] = ",\n  ";
static const char SAME_LINE[] = ", ";

static void put_key(FILE *out, const char *joint, const char *key) {
    fputs(joint, out);
    fp_json_put_string(out, key);
    fputs(": ", out);
}

static void put_text(FILE *out, const char *joint, const char *key, const char *text) {
    put_key(out, joint, key);
    fp_json_put_string(out, text);
}

/* A value that has no word is written so that the save refuses it. */
static void put_word(FILE *out, const char *joint, const char *key, fp_vocabulary words,
                     int value) {
    const char *word = fp_word(words, value);
    put_text(out, joint, key, word == NULL ? "" : word);
}

static void put_number(FILE *out, const char *joint, const char *key, double number) {
    put_key(out, joint, key);
    fputs(fp_number_format(number, 17).text, out);
}

static void put_cost(FILE *out, const char *joint, const char *key, double cost) {
    put_key(out, joint, key);
    fputs(cost == FP_IMPASSABLE ? "null" : fp_number_format(cost, 17).text, out);
}

static void put_cell(FILE *out, const char *key, fp_cell cell) {
    put_key(out, SAME_LINE, key);
    fprintf(out, "[%d, %d]", cell.x, cell.y);
}

static bool put_member(FILE *out, const char *joint, const char *key, const json_t *value) {
    char *line = fp_json_line(value);
    if (line == NULL) {
        return false;
    }
    put_key(out, joint, key);
    fputs(line, out);
    free(line);
    return true;
}

static bool put_members(FILE *out, const char *joint, json_t *object) {
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        if (!put_member(out, joint, json_object_iter_key(at), json_object_iter_value(at))) {
            return false;
        }
    }
    return true;
}

typedef struct level_writer {
    FILE *out;
    const fp_level *level;
    int version;
    const char *path;
    fp_save *save;
    fp_message *message;
} level_writer;

static bool parse_extra(const level_writer *writer, const char *extra, json_t **object) {
    *object = NULL;
    if (extra == NULL) {
        return true;
    }
    const fp_source source = {.path = writer->path, .bytes = extra, .size = strlen(extra)};
    *object = fp_json_parse(&source, writer->message);
    return *object != NULL;
}

static bool parse_users_keys(const level_writer *writer, fp_key_owner owner, const char *extra,
                             json_t **object) {
    return parse_extra(writer, extra, object) &&
           (fp_rename_users_keys(*object, owner, writer->version) ||
            fp_fail_memory(writer->message, writer->path));
}

/* Takes over `keys`, which is NULL or an object. */
static bool close_with(const level_writer *writer, json_t *keys) {
    const bool written = put_members(writer->out, SAME_LINE, keys);
    json_decref(keys);
    fputc('}', writer->out);
    return written || fp_fail_memory(writer->message, writer->path);
}

/* Ends an object with the keys that this version does not know. */
static bool close_object(const level_writer *writer, const char *extra) {
    json_t *keys = NULL;
    return parse_extra(writer, extra, &keys) && close_with(writer, keys);
}

/* The same for a unit or a route, whose keys depend on the version. */
static bool close_item(const level_writer *writer, fp_key_owner owner, const char *extra) {
    json_t *keys = NULL;
    const bool parsed = parse_users_keys(writer, owner, extra, &keys);
    return close_with(writer, keys) && parsed;
}

static bool put_terrain(const level_writer *writer, size_t index) {
    const fp_terrain *terrain = &writer->level->terrains[index];
    put_key(writer->out, "", (const char[]){(char)terrain->kind, '\0'});
    put_text(writer->out, "{", "name", terrain->name);
    put_cost(writer->out, SAME_LINE, "cost", terrain->cost);
    if (terrain->has_color) {
        fprintf(writer->out, ", \"color\": \"#%06x\"", (unsigned)terrain->color);
    }
    return close_object(writer, terrain->extra);
}

static bool put_row(const level_writer *writer, size_t y) {
    const size_t width = (size_t)fp_map_width(writer->level->map);
    fp_json_put_bytes(writer->out, (const char *)fp_map_cells(writer->level->map) + y * width,
                      width);
    return fp_save_progress(writer->save,
                            WRITING_SHARE * (double)y / fp_map_height(writer->level->map));
}

static void put_shape(FILE *out, const fp_level_unit *unit) {
    put_key(out, SAME_LINE, "shape");
    if (unit->shape_name[0] != '\0') {
        fp_json_put_string(out, unit->shape_name);
        return;
    }
    fp_offset offsets[FP_MAX_SHAPE_CELLS];
    const size_t count = fp_shape_offsets(&unit->shape, offsets, FP_MAX_SHAPE_CELLS);
    for (size_t i = 0; i < count; i++) {
        fprintf(out, "%s[%d, %d]", i == 0 ? "[" : SAME_LINE, offsets[i].a, offsets[i].b);
    }
    fputc(']', out);
}

static bool put_unit(const level_writer *writer, size_t index) {
    const fp_level_unit *unit = &writer->level->units[index];
    FILE *out = writer->out;
    put_text(out, "{", "name", unit->name);
    put_shape(out, unit);
    if (unit->turns) {
        put_number(out, SAME_LINE, "turn_cost", unit->turn_cost);
    }
    for (size_t i = 0; i < unit->override_count; i++) {
        const char kind[] = {(char)unit->overrides[i].kind, '\0'};
        put_cost(out, i == 0 ? ", \"costs\": {" : SAME_LINE, kind, unit->overrides[i].cost);
    }
    fputs(unit->override_count > 0 ? "}" : "", out);
    return close_item(writer, FP_KEY_OF_UNIT, unit->extra);
}

static bool put_search(const level_writer *writer, const fp_route *route) {
    if (!route->has_search) {
        return true;
    }
    const fp_search_settings *search = &route->search;
    const fp_search_settings usual = fp_default_search(search->algorithm);
    FILE *out = writer->out;
    put_key(out, SAME_LINE, "search");
    put_word(out, "{", "algorithm", FP_WORDS_ALGORITHM, (int)search->algorithm);
    if (search->heuristic != usual.heuristic) {
        put_word(out, SAME_LINE, "heuristic", FP_WORDS_HEURISTIC, (int)search->heuristic);
    }
    if (search->weight != usual.weight) {
        put_number(out, SAME_LINE, "weight", search->weight);
    }
    if (search->ties != usual.ties) {
        put_word(out, SAME_LINE, "ties", FP_WORDS_TIES, (int)search->ties);
    }
    return close_object(writer, route->search_extra);
}

static bool put_route(const level_writer *writer, size_t index) {
    const fp_route *route = &writer->level->routes[index];
    FILE *out = writer->out;
    put_text(out, "{", "name", route->name);
    put_text(out, SAME_LINE, "unit", writer->level->units[route->unit].name);
    put_cell(out, "start", route->start.cell);
    if (route->start.heading != 0) {
        put_number(out, SAME_LINE, "heading", route->start.heading);
    }
    put_cell(out, "goal", route->goal);
    if (route->arrive != FP_ARRIVE_COVER) {
        put_text(out, SAME_LINE, "arrive", fp_word(FP_WORDS_ARRIVE, (int)route->arrive));
    }
    if (route->expect != FP_EXPECT_PATH) {
        put_text(out, SAME_LINE, "expect", fp_word(FP_WORDS_EXPECT, (int)route->expect));
    }
    if (route->has_max_cost) {
        put_number(out, SAME_LINE, "max_cost", route->max_cost);
    }
    return put_search(writer, route) && close_item(writer, FP_KEY_OF_ROUTE, route->extra) &&
           fp_save_progress(writer->save, WRITING_SHARE);
}

/* An item a line between the two `brackets`; nothing if there are no items. */
static bool put_items(const level_writer *writer, const char *key, const char *brackets,
                      size_t count, bool put_item(const level_writer *, size_t)) {
    if (count == 0) {
        return true;
    }
    put_key(writer->out, NEXT_LINE, key);
    fputc(brackets[0], writer->out);
    for (size_t i = 0; i < count; i++) {
        fputs(i == 0 ? "\n    " : ",\n    ", writer->out);
        if (!put_item(writer, i)) {
            return false;
        }
    }
    fprintf(writer->out, "\n  %c", brackets[1]);
    return true;
}

static void put_rules(FILE *out, fp_grid grid, const fp_rules *rules) {
    const fp_rules usual = fp_default_rules();
    put_text(out, NEXT_LINE, "grid", fp_word(FP_WORDS_GRID, (int)grid));
    if (grid == FP_GRID_SQUARE || rules->moves != usual.moves) {
        put_number(out, NEXT_LINE, "moves", rules->moves);
    }
    if (grid == FP_GRID_SQUARE || rules->corners != usual.corners) {
        put_text(out, NEXT_LINE, "corners", fp_word(FP_WORDS_CORNERS, (int)rules->corners));
    }
    if (rules->straight != usual.straight) {
        put_number(out, NEXT_LINE, "straight", rules->straight);
    }
    if (rules->diagonal != usual.diagonal * rules->straight) {
        put_number(out, NEXT_LINE, "diagonal", rules->diagonal);
    }
}

static bool put_level(const level_writer *writer, json_t *extra) {
    const fp_level *level = writer->level;
    FILE *out = writer->out;
    put_number(out, "{\n  ", "footpath", writer->version);
    if (level->name[0] != '\0') {
        put_text(out, NEXT_LINE, "name", level->name);
    }
    const char *description = json_string_value(json_object_get(extra, "description"));
    if (description != NULL) {
        put_text(out, NEXT_LINE, "description", description);
        json_object_del(extra, "description");
    }
    put_rules(out, fp_map_grid(level->map), &level->rules);
    const bool written =
        put_items(writer, "terrain", "{}", level->terrain_count, put_terrain) &&
        put_items(writer, "map", "[]", (size_t)fp_map_height(level->map), put_row) &&
        put_items(writer, "units", "[]", level->unit_count, put_unit) &&
        put_items(writer, "routes", "[]", level->route_count, put_route) &&
        (put_members(out, NEXT_LINE, extra) || fp_fail_memory(writer->message, writer->path));
    fputs("\n}\n", out);
    return written;
}

static bool report_reading(void *save, double share) {
    return fp_save_progress(save, WRITING_SHARE + (1 - WRITING_SHARE) * share);
}

/* A program can put anything in a level's fields, so a save makes sure that its text opens. */
static bool reads_back(const char *bytes, size_t size, const fp_sink *sink, fp_message *message) {
    const char *path = sink->path;
    if (size > FP_MAX_FILE_SIZE) {
        return fp_fail(message, "%s: cannot save: the level is larger than the limit of %zu MiB",
                       path, FP_MAX_FILE_SIZE >> 20);
    }
    const fp_source source = {.path = "cannot save",
                              .bytes = bytes,
                              .size = size,
                              .progress = report_reading,
                              .context = sink->save};
    fp_level *again = NULL;
    fp_message cause = {""};
    const bool read = fp_read_level_file(&source, &again, &cause);
    fp_level_destroy(again);
    return read || fp_fail(message, "%s: %s", path, cause.text);
}

static bool put_in_pieces(const char *bytes, size_t size, const fp_sink *sink) {
    enum { PIECE_SIZE = 1 << 20 };
    for (size_t done = 0; done < size; done += PIECE_SIZE) {
        fwrite(bytes + done, 1, size - done < PIECE_SIZE ? size - done : PIECE_SIZE, sink->out);
        if (!fp_save_progress(sink->save, 1)) {
            return false;
        }
    }
    return true;
}

bool fp_write_level_file(const fp_level *level, const fp_sink *sink, fp_message *message) {
    fp_memory_stream text;
    if (!fp_memory_stream_open(&text)) {
        return fp_fail_memory(message, sink->path);
    }
    const level_writer writer = {.out = text.out,
                                 .level = level,
                                 .version = fp_level_version(level),
                                 .path = sink->path,
                                 .save = sink->save,
                                 .message = message};
    json_t *extra = NULL;
    bool written = parse_users_keys(&writer, FP_KEY_OF_LEVEL, level->extra, &extra) &&
                   put_level(&writer, extra);
    json_decref(extra);
    if (!fp_memory_stream_close(&text)) {
        return fp_fail_memory(message, sink->path);
    }
    written = written && reads_back(text.bytes, text.size, sink, message) &&
              put_in_pieces(text.bytes, text.size, sink);
    free(text.bytes);
    return written;
}
