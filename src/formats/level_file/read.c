#include "level_file/read.h"

#include "common/text.h"
#include "level_file/version.h"
#include "json/fields.h"
#include "json/text.h"

#include <level/edit.h>
#include <level/message.h>
#include <level/search_settings.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct level_reader {
    const fp_source *source;
    fp_fields top;
    int version;
    fp_level *level;
    json_t *unit_names, *route_names; /* each name's index, so that a look-up is not a scan */
} level_reader;

static bool no_memory(const level_reader *reader) {
    return fp_fail_memory(reader->top.message, reader->top.path);
}

/* Parsing is most of the work, and has reported its own progress. */
static bool may_go_on(const level_reader *reader) {
    return fp_source_progress(reader->source, 1, reader->top.message);
}

static bool is_declared(const fp_level *level, char kind) {
    return kind == FP_FLOOR || kind == FP_WALL || fp_level_terrain(level, (uint8_t)kind) != NULL;
}

static bool read_version(level_reader *reader) {
    const fp_fields *top = &reader->top;
    const json_t *version = fp_field(top, "footpath");
    if (version == NULL) {
        return fp_fail(top->message,
                       "%s: not a Footpath level: it must be an object with \"footpath\": %d%s",
                       top->path, FP_FIRST_FORMAT,
                       fp_field(top, "tilewidth") ? "; a Tiled map's name must end in .tmj" : "");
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

static bool create_level(level_reader *reader) {
    const fp_fields *top = &reader->top;
    int grid = FP_GRID_SQUARE;
    json_t *rows = NULL;
    if (!fp_field_word(top, "grid", FP_WORDS_GRID, &grid) ||
        !fp_field_list(top, "map", FP_MAX_SIDE, &rows)) {
        return false;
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

static bool read_settings(const level_reader *reader) {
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
           (fp_level_rename(&reader->level->name, name) || no_memory(reader));
}

/* `key` is for the message. */
static bool read_cost(const fp_fields *fields, const char *key, const json_t *value, double *cost) {
    *cost = json_is_null(value) ? FP_IMPASSABLE : json_number_value(value);
    return json_is_null(value) || (*cost >= FP_MIN_COST && *cost <= FP_MAX_COST) ||
           fp_field_refuse(fields, key, value, "from 0.01 to 1000, or null for impassable");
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

static bool read_terrain(const level_reader *reader, const char *kind, json_t *object) {
    static const char *const keys[] = {"name", "cost", "color", NULL};
    fp_fields fields = reader->top;
    fields.object = object;
    snprintf(fields.place, sizeof fields.place, "terrain[\"%.16s\"]", kind);
    if (strlen(kind) != 1 || kind[0] < ' ' || kind[0] > '~') {
        return fp_field_fail(&fields, "", "the key must be one printable ASCII character");
    }
    if (is_declared(reader->level, kind[0])) {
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
        return no_memory(reader);
    }
    const json_t *cost = json_object_get(object, "cost");
    return (cost == NULL || read_cost(&fields, "cost", cost, &terrain->cost)) &&
           read_color(&fields, terrain) && fp_fields_keep_unknown(&fields, keys, &terrain->extra);
}

static bool read_terrains(const level_reader *reader) {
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

static bool read_cells(const level_reader *reader) {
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

/* A unit or a route, as far as they are alike. */
typedef struct list_item {
    fp_fields fields;
    const char *name;
    char default_name[32];
} list_item;

static bool open_item(const level_reader *reader, const char *noun, const json_t *list,
                      size_t index, json_t *names, list_item *item) {
    fp_fields *fields = &item->fields;
    *fields = reader->top;
    fields->object = json_array_get(list, index);
    snprintf(fields->place, sizeof fields->place, "%ss[%zu]", noun, index);
    snprintf(item->default_name, sizeof item->default_name, "%s %zu", noun, index + 1);
    item->name = index == 0 ? noun : item->default_name;
    if (!json_is_object(fields->object)) {
        return fp_field_refuse(fields, "", fields->object, "an object");
    }
    if (!fp_field_string(fields, "name", &item->name)) {
        return false;
    }
    const json_t *earlier = json_object_get(names, item->name);
    if (earlier != NULL) {
        return fp_field_fail(fields, "name", "duplicate: %ss[%d] is also named \"%.60s\"", noun,
                             (int)json_integer_value(earlier), item->name);
    }
    return json_object_set_new(names, item->name, json_integer((json_int_t)index)) == 0 ||
           no_memory(reader);
}

static bool read_overrides(const fp_level *level, const fp_fields *fields, fp_level_unit *unit) {
    json_t *costs = fp_field(fields, "costs");
    if (costs != NULL && !json_is_object(costs)) {
        return fp_field_refuse(fields, "costs", costs, "an object keyed by character");
    }
    for (void *at = json_object_iter(costs); at; at = json_object_iter_next(costs, at)) {
        const char *kind = json_object_iter_key(at);
        char key[32];
        snprintf(key, sizeof key, "costs[\"%.16s\"]", kind);
        if (strlen(kind) != 1 || !is_declared(level, kind[0])) {
            return fp_field_fail(fields, key, "\"terrain\" does not declare this character");
        }
        double cost = 0;
        if (!read_cost(fields, key, json_object_iter_value(at), &cost)) {
            return false;
        }
        fp_level_unit_set_override(unit, (uint8_t)kind[0], cost);
    }
    return true;
}

static bool read_unit(const level_reader *reader, const json_t *list, size_t index) {
    static const char *const keys[] = {"name", "shape", "turn_cost", "costs", NULL};
    fp_level *level = reader->level;
    list_item item;
    if (!open_item(reader, "unit", list, index, reader->unit_names, &item)) {
        return false;
    }
    /* The first takes the place of the unit that every level begins with. */
    if (index == 0 ? !fp_level_rename(&level->units[0].name, item.name)
                   : fp_level_add_unit(level, item.name) == NULL) {
        return no_memory(reader);
    }
    const fp_fields *fields = &item.fields;
    const json_t *shape = fp_field(fields, "shape");
    fp_level_unit *unit = &level->units[index];
    unit->turns = fp_field(fields, "turn_cost") != NULL;
    return (shape == NULL ||
            fp_field_shape(fields, "shape", shape, fp_map_grid(level->map), unit)) &&
           fp_field_number(fields, "turn_cost", 0, FP_MAX_LENGTH, &unit->turn_cost) &&
           read_overrides(level, fields, unit) &&
           fp_keep_users_keys(fields, FP_KEY_OF_UNIT, reader->version, keys, &unit->extra);
}

static bool read_cell(const fp_fields *fields, const char *key, const fp_map *map, fp_cell *cell) {
    if (!fp_json_pair(fp_field(fields, key), &cell->x, &cell->y)) {
        return fp_field_refuse(fields, key, fp_field(fields, key), "a cell, [x, y]");
    }
    return fp_map_contains(map, *cell) ||
           fp_field_fail(fields, key, "[%d, %d] is off the map, which is %dx%d", cell->x, cell->y,
                         fp_map_width(map), fp_map_height(map));
}

static bool read_route_unit(const level_reader *reader, const fp_fields *fields, fp_route *route) {
    const char *first = reader->level->units[0].name;
    const char *name = first;
    if (!fp_field_string(fields, "unit", &name)) {
        return false;
    }
    const json_t *index = json_object_get(reader->unit_names, name);
    route->unit = (size_t)json_integer_value(index);
    return index != NULL || strcmp(name, first) == 0 ||
           fp_field_fail(fields, "unit", "unknown unit \"%.60s\"", name);
}

/* Where a key that means nothing is more likely a slip than the user's own. */
static bool keep_and_warn(const fp_fields *fields, const char *const *known, const char *choices,
                          char **extra) {
    if (!fp_fields_keep_unknown(fields, known, extra)) {
        return false;
    }
    if (*extra != NULL) {
        fp_field_warn(fields, json_object_iter_key(json_object_iter(fields->object)),
                      "this key is kept but has no effect; the keys here are %s", choices);
    }
    return true;
}

static bool read_search(const fp_fields *of_route, fp_route *route) {
    static const char *const keys[] = {"algorithm", "heuristic", "weight", "ties", NULL};
    fp_fields fields;
    int algorithm = FP_ALGORITHM_ASTAR;
    if (!fp_field_object(of_route, "search", "an object like {\"algorithm\": \"bfs\"}", &fields) ||
        !fp_field_word(&fields, "algorithm", FP_WORDS_ALGORITHM, &algorithm)) {
        return false;
    }
    route->has_search = fields.object != NULL;
    if (!route->has_search) {
        return true;
    }
    route->search = fp_default_search((fp_algorithm)algorithm);
    int heuristic = (int)route->search.heuristic;
    int ties = (int)route->search.ties;
    const bool read = fp_field_word(&fields, "heuristic", FP_WORDS_HEURISTIC, &heuristic) &&
                      fp_field_number(&fields, "weight", 0, FP_MAX_WEIGHT, &route->search.weight) &&
                      fp_field_word(&fields, "ties", FP_WORDS_TIES, &ties);
    route->search.heuristic = (fp_heuristic)heuristic;
    route->search.ties = (fp_ties)ties;
    return read && keep_and_warn(&fields, keys, "algorithm, heuristic, weight and ties",
                                 &route->search_extra);
}

static bool read_route(const level_reader *reader, const json_t *list, size_t index) {
    static const char *const keys[] = {"name",   "unit",   "start",    "heading", "goal",
                                       "arrive", "expect", "max_cost", NULL};
    list_item item;
    if (!open_item(reader, "route", list, index, reader->route_names, &item)) {
        return false;
    }
    fp_route *route = fp_level_add_route(reader->level, item.name);
    if (route == NULL) {
        return no_memory(reader);
    }
    const fp_fields *fields = &item.fields;
    const fp_map *map = reader->level->map;
    const int32_t last_heading = fp_grid_headings(fp_map_grid(map)) - 1;
    int arrive = (int)route->arrive;
    int expect = (int)route->expect;
    route->has_max_cost = fp_field(fields, "max_cost") != NULL;
    const bool read = read_route_unit(reader, fields, route) &&
                      read_cell(fields, "start", map, &route->start.cell) &&
                      fp_field_integer(fields, "heading", 0, last_heading, &route->start.heading) &&
                      read_cell(fields, "goal", map, &route->goal) &&
                      fp_field_word(fields, "arrive", FP_WORDS_ARRIVE, &arrive) &&
                      fp_field_word(fields, "expect", FP_WORDS_EXPECT, &expect) &&
                      fp_field_number(fields, "max_cost", 0, INFINITY, &route->max_cost);
    route->arrive = (fp_arrive)arrive;
    route->expect = (fp_expect)expect;
    return read && (reader->version < 2 || read_search(fields, route)) &&
           fp_keep_users_keys(fields, FP_KEY_OF_ROUTE, reader->version, keys, &route->extra);
}

static bool read_list(const level_reader *reader, const char *key, size_t limit,
                      bool read_item(const level_reader *, const json_t *, size_t)) {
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
    level_reader reader = {.source = source,
                           .top = {.path = source->path, .object = root, .message = message},
                           .unit_names = json_object(),
                           .route_names = json_object()};
    const bool whole =
        ((reader.unit_names != NULL && reader.route_names != NULL) || no_memory(&reader)) &&
        read_version(&reader) && create_level(&reader) && reader.level != NULL &&
        read_settings(&reader) && read_terrains(&reader) && read_cells(&reader) &&
        read_list(&reader, "units", FP_MAX_UNITS, read_unit) &&
        read_list(&reader, "routes", FP_MAX_ROUTES, read_route) &&
        fp_keep_users_keys(&reader.top, FP_KEY_OF_LEVEL, reader.version, keys,
                           &reader.level->extra);
    json_decref(reader.unit_names);
    json_decref(reader.route_names);
    json_decref(root);
    return fp_read_finish(whole, reader.level, level);
}
