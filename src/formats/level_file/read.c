#include "level_file/read.h"

#include "common/text.h"
#include "level_file/parts/links.h"
#include "level_file/parts/routes.h"
#include "level_file/parts/source.h"
#include "level_file/parts/units.h"
#include "level_file/version.h"
#include "json/fields.h"
#include "json/text.h"

#include <level/edit.h>
#include <level/message.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Parsing is most of the work, and has reported its own progress. */
static bool may_go_on(const fp_level_reader *reader) {
    return fp_source_progress(reader->source, 1, reader->top.message);
}

static bool read_version(fp_level_reader *reader) {
    const fp_fields *top = &reader->top;
    const json_t *version = fp_field(top, "footpath");
    if (version == NULL) {
        return fp_fail(top->message,
                       "%s: not a Footpath level: it must be an object with \"footpath\": %d",
                       top->path, FP_FIRST_FORMAT);
    }
    if (json_number_value(version) > FP_NEWEST_FORMAT) {
        return fp_field_fail(top, "footpath", "format %s needs a newer Footpath; this one reads %d",
                             fp_number_format(json_number_value(version), 17).text,
                             FP_NEWEST_FORMAT);
    }
    int32_t number = 0;
    const bool known =
        fp_field_integer(top, "footpath", FP_FIRST_FORMAT, FP_NEWEST_FORMAT, &number);
    reader->version = number;
    return known || fp_field_refuse(top, "footpath", version, "the format's version, 1 or 2");
}

static bool refuse_row(const fp_fields *top, size_t y, const json_t *row) {
    char key[32];
    snprintf(key, sizeof key, "map[%zu]", y);
    return fp_field_refuse(top, key, row, "a row of 1 to 8192 cells in quotes");
}

static bool is_linked(const fp_level_reader *reader) {
    return reader->version >= 2 && fp_field(&reader->top, "source") != NULL;
}

static bool create_level(fp_level_reader *reader) {
    const fp_fields *top = &reader->top;
    int grid = FP_GRID_SQUARE;
    json_t *rows = NULL;
    if (!fp_field_word(top, "grid", FP_WORDS_GRID, &grid) ||
        !fp_field_list(top, "map", FP_MAX_SIDE, &rows)) {
        return false;
    }
    if (is_linked(reader)) {
        return fp_read_level_source(reader->source, top, (fp_grid)grid, &reader->level);
    }
    if (json_array_size(rows) == 0 && fp_field(top, "source") != NULL) {
        return fp_field_fail(top, "source", "it stands for \"map\" only with \"footpath\": 2");
    }
    if (json_array_size(rows) == 0) {
        return fp_field_refuse(top, "map", rows, "a list of one or more rows");
    }
    const size_t width = json_string_length(json_array_get(rows, 0));
    if (width == 0 || width > FP_MAX_SIDE) {
        return refuse_row(top, 0, json_array_get(rows, 0));
    }
    return fp_succeeded(fp_level_create(fp_source_grid(reader->source, (fp_grid)grid),
                                        (int32_t)width, (int32_t)json_array_size(rows),
                                        &reader->level),
                        top->path, top->message);
}

static bool read_settings(const fp_level_reader *reader) {
    const fp_fields *top = &reader->top;
    fp_rules *rules = &reader->level->rules;
    const json_t *moves = fp_field(top, "moves");
    if (moves != NULL && json_number_value(moves) != 4 && json_number_value(moves) != 8) {
        return fp_field_refuse(top, "moves", moves, "4 or 8");
    }
    const char *name = "";
    int corners = (int)rules->corners;
    if (!fp_field_string(top, "name", &name) ||
        !fp_field_integer(top, "moves", 4, 8, &rules->moves) ||
        !fp_field_word(top, "corners", FP_WORDS_CORNERS, &corners) ||
        !fp_field_number(top, "straight", FP_MIN_LENGTH, FP_MAX_LENGTH, &rules->straight)) {
        return false;
    }
    rules->corners = (fp_corners)corners;
    rules->diagonal *= rules->straight;
    return fp_field_number(top, "diagonal", rules->straight, 2 * rules->straight,
                           &rules->diagonal) &&
           (fp_level_rename(&reader->level->name, name) || fp_reader_no_memory(reader));
}

static bool read_color(const fp_fields *fields, fp_terrain *terrain) {
    const json_t *color = fp_field(fields, "color");
    if (color == NULL) {
        return true;
    }
    const char *text = json_string_value(color);
    if (json_string_length(color) != 7 || text[0] != '#' ||
        strspn(text + 1, "0123456789abcdefABCDEF") != 6) {
        return fp_field_refuse(fields, "color", color, "like \"#c9b08a\"");
    }
    terrain->has_color = true;
    terrain->color = (uint32_t)strtoul(text + 1, NULL, 16);
    return true;
}

static bool read_terrain(const fp_level_reader *reader, const char *kind, json_t *object) {
    const char *const keys[] = {"name", "cost", "color", reader->level->source ? "labels" : NULL,
                                NULL};
    fp_fields fields = reader->top;
    fields.object = object;
    snprintf(fields.place, sizeof fields.place, "terrain[\"%.16s\"]", kind);
    if (strlen(kind) != 1 || kind[0] < ' ' || kind[0] > '~') {
        return fp_field_fail(&fields, "", "the key must be one printable ASCII character");
    }
    if (fp_is_declared(reader->level, kind[0])) {
        return fp_field_fail(&fields, "", "floor and wall are fixed, but for a unit's \"costs\"");
    }
    if (!json_is_object(object)) {
        return fp_field_refuse(&fields, "", object, "an object with a name and a cost");
    }
    const char *name = kind;
    if (!fp_field_string(&fields, "name", &name)) {
        return false;
    }
    fp_terrain *terrain = fp_level_add_terrain(reader->level, (uint8_t)kind[0], name);
    if (terrain == NULL) {
        return fp_reader_no_memory(reader);
    }
    const json_t *cost = json_object_get(object, "cost");
    return (cost == NULL || fp_read_cost(&fields, "cost", cost, &terrain->cost)) &&
           read_color(&fields, terrain) &&
           fp_read_terrain_labels(reader->level, &fields, terrain) &&
           fp_fields_keep_unknown(&fields, keys, &terrain->extra);
}

static bool read_terrains(const fp_level_reader *reader) {
    json_t *terrains = fp_field(&reader->top, "terrain");
    if (terrains != NULL && !json_is_object(terrains)) {
        return fp_field_refuse(&reader->top, "terrain", terrains, "an object keyed by character");
    }
    for (void *at = json_object_iter(terrains); at; at = json_object_iter_next(terrains, at)) {
        if (!read_terrain(reader, json_object_iter_key(at), json_object_iter_value(at))) {
            return false;
        }
    }
    return true;
}

static bool read_cells(const fp_level_reader *reader) {
    const fp_fields *top = &reader->top;
    char declared[FP_MAX_TERRAINS + 3] = {FP_FLOOR, FP_WALL};
    for (size_t i = 0; i < reader->level->terrain_count; i++) {
        declared[2 + i] = (char)reader->level->terrains[i].kind;
    }
    const json_t *rows = fp_field(top, "map");
    const int32_t width = fp_map_width(reader->level->map);
    for (size_t y = 0; y < json_array_size(rows); y++) {
        const char *row = json_string_value(json_array_get(rows, y));
        if (row == NULL) {
            return refuse_row(top, y, json_array_get(rows, y));
        }
        const size_t x = strspn(row, declared);
        if (row[x] != '\0') {
            return fp_field_fail(top, "map",
                                 "cell [%zu, %zu] is %s, which \"terrain\" does not declare", x, y,
                                 fp_character_name(row[x]).text);
        }
        if (x != (size_t)width) {
            return fp_field_fail(top, "map", "row %zu has %zu cells, but row 0 has %d", y, x,
                                 width);
        }
        fp_map_write(reader->level->map, (fp_cell){0, (int32_t)y}, width, 1, (const uint8_t *)row);
        if (!may_go_on(reader)) {
            return false;
        }
    }
    return true;
}

static bool read_list(const fp_level_reader *reader, const char *key, size_t limit,
                      bool read_item(const fp_level_reader *, const json_t *, size_t)) {
    json_t *list = NULL;
    bool read = fp_field_list(&reader->top, key, limit, &list);
    for (size_t i = 0; read && i < json_array_size(list); i++) {
        read = read_item(reader, list, i) && may_go_on(reader);
    }
    return read;
}

bool fp_read_level_file(const fp_source *source, fp_level **level, fp_message *message) {
    static const char *const keys[] = {"footpath", "name",     "grid",     "moves",
                                       "corners",  "straight", "diagonal", "terrain",
                                       "map",      "units",    "routes",   NULL};
    json_t *root = fp_json_parse(source, message);
    if (root == NULL) {
        return false;
    }
    fp_level_reader reader = {.source = source,
                              .top = {.path = source->path, .object = root, .message = message},
                              .unit_names = json_object(),
                              .route_names = json_object()};
    const bool whole =
        ((reader.unit_names != NULL && reader.route_names != NULL) ||
         fp_reader_no_memory(&reader)) &&
        read_version(&reader) && create_level(&reader) && reader.level != NULL &&
        read_settings(&reader) && read_terrains(&reader) &&
        (reader.level->source != NULL || read_cells(&reader)) &&
        read_list(&reader, "units", FP_MAX_UNITS, fp_read_unit) &&
        read_list(&reader, "routes", FP_MAX_ROUTES, fp_read_route) &&
        (reader.version < 2 || read_list(&reader, "links", FP_MAX_LINKS, fp_read_link)) &&
        fp_keep_users_keys(&reader.top, FP_KEY_OF_LEVEL, reader.version, keys,
                           &reader.level->extra) &&
        (reader.level->source == NULL ||
         fp_open_level_source(source, reader.version, &reader.level, message));
    json_decref(reader.unit_names);
    json_decref(reader.route_names);
    json_decref(root);
    return fp_read_finish(whole, reader.level, level);
}
