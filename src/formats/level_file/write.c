/* Writes the level file: keys in a fixed order, and a line for each row, terrain, unit and route.
 */
#include "level_file/write.h"

#include "level_file/parts/links.h"
#include "level_file/parts/routes.h"
#include "level_file/parts/source.h"
#include "level_file/parts/units.h"
#include "level_file/read.h"

#include <formats/json_string.h>
#include <formats/loading.h>
#include <level/message.h>
#include <level/words.h>
#include <platform/memory_stream.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Making the text is this share of a save, and reading it back is the rest. */
static const double WRITING_SHARE = 0.2;

static bool put_terrain(const fp_level_writer *writer, size_t index) {
    const fp_terrain *terrain = &writer->level->terrains[index];
    fp_put_key(writer->out, "", (const char[]){(char)terrain->kind, '\0'});
    fp_put_text(writer->out, "{", "name", terrain->name);
    const bool is_linked = writer->level->source != NULL;
    if (is_linked && terrain->labels != NULL) {
        fp_put_text(writer->out, FP_SAME_LINE, "labels", terrain->labels);
    }
    if (!is_linked || terrain->has_own_cost) {
        fp_put_cost(writer->out, FP_SAME_LINE, "cost", terrain->cost);
    }
    if (terrain->has_color) {
        fprintf(writer->out, ", \"color\": \"#%06x\"", (unsigned)terrain->color);
    }
    return fp_close_object(writer, terrain->extra);
}

static bool put_row(const fp_level_writer *writer, size_t y) {
    const size_t width = (size_t)fp_map_width(writer->level->map);
    fp_json_put_bytes(writer->out, (const char *)fp_map_cells(writer->level->map) + y * width,
                      width);
    return fp_save_progress(writer->save,
                            WRITING_SHARE * (double)y / fp_map_height(writer->level->map));
}

static bool put_route(const fp_level_writer *writer, size_t index) {
    return fp_put_route(writer, index) && fp_save_progress(writer->save, WRITING_SHARE);
}

/* An item a line between the two `brackets`; nothing if there are no items. */
static bool put_items(const fp_level_writer *writer, const char *key, const char *brackets,
                      size_t count, bool put_item(const fp_level_writer *, size_t)) {
    if (count == 0) {
        return true;
    }
    fp_put_key(writer->out, FP_NEXT_LINE, key);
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

static void put_rules(FILE *out, const fp_level *level) {
    const fp_grid grid = fp_map_grid(level->map);
    const fp_rules *rules = &level->rules;
    const fp_rules usual = fp_default_rules();
    if (level->source == NULL || level->source->options.has_grid) {
        fp_put_text(out, FP_NEXT_LINE, "grid", fp_word(FP_WORDS_GRID, (int)grid));
    }
    if (grid == FP_GRID_SQUARE || rules->moves != usual.moves) {
        fp_put_number(out, FP_NEXT_LINE, "moves", rules->moves);
    }
    if (grid == FP_GRID_SQUARE || rules->corners != usual.corners) {
        fp_put_text(out, FP_NEXT_LINE, "corners", fp_word(FP_WORDS_CORNERS, (int)rules->corners));
    }
    if (rules->straight != usual.straight) {
        fp_put_number(out, FP_NEXT_LINE, "straight", rules->straight);
    }
    if (rules->diagonal != usual.diagonal * rules->straight) {
        fp_put_number(out, FP_NEXT_LINE, "diagonal", rules->diagonal);
    }
}

static bool put_level(const fp_level_writer *writer, json_t *extra) {
    const fp_level *level = writer->level;
    FILE *out = writer->out;
    fp_put_number(out, "{\n  ", "footpath", writer->version);
    if (level->name[0] != '\0') {
        fp_put_text(out, FP_NEXT_LINE, "name", level->name);
    }
    const char *description = json_string_value(json_object_get(extra, "description"));
    if (description != NULL) {
        fp_put_text(out, FP_NEXT_LINE, "description", description);
        json_object_del(extra, "description");
    }
    put_rules(out, level);
    const bool written =
        put_items(writer, "terrain", "{}", level->terrain_count, put_terrain) &&
        (level->source
             ? fp_put_level_source(writer)
             : put_items(writer, "map", "[]", (size_t)fp_map_height(level->map), put_row)) &&
        put_items(writer, "units", "[]", level->unit_count, fp_put_unit) &&
        put_items(writer, "links", "[]", level->link_count, fp_put_link) &&
        put_items(writer, "routes", "[]", level->route_count, put_route) &&
        (fp_put_members(out, FP_NEXT_LINE, extra) || fp_fail_memory(writer->message, writer->path));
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
                              .context = sink->save,
                              .link_mode = FP_LINK_UNREAD};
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

bool fp_write_level_version(const fp_level *level, int version, const fp_sink *sink,
                            fp_message *message) {
    fp_memory_stream text;
    if (!fp_memory_stream_open(&text)) {
        return fp_fail_memory(message, sink->path);
    }
    const fp_level_writer writer = {.out = text.out,
                                    .level = level,
                                    .version = version,
                                    .path = sink->path,
                                    .save = sink->save,
                                    .message = message};
    json_t *extra = NULL;
    bool written = fp_parse_users_keys(&writer, FP_KEY_OF_LEVEL, level->extra, &extra) &&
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

bool fp_write_level_file(const fp_level *level, const fp_sink *sink, fp_message *message) {
    return fp_write_level_version(level, fp_level_version(level), sink, message);
}
