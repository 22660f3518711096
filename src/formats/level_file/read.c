/* Reads the level file, of any format. Each object's keys are checked first, which takes out those
 * that its format does not have, so the rest of the reader knows only the newest. */
#include "level_file/level_file.h"

#include "builder.h"
#include "input.h"
#include "json_input.h"
#include "level_file/edges.h"
#include "level_file/keys.h"
#include "level_file/source.h"

#include <level/edit.h>
#include <level/message.h>
#include <level/route.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct level_reader {
    const fp_input *input;
    fp_fields top;
    fp_key_checker *keys;
    fp_level *level;
    json_t *unit_names, *route_names; /* each name's index, so that a look-up is not a scan */
} level_reader;

/* A unit or a route, as far as they are alike. */
typedef struct list_item {
    fp_fields fields;
    const char *name;
    char default_name[32];
} list_item;

static bool no_memory(const level_reader *reader) {
    return fp_fail_memory(reader->top.message, reader->top.path);
}

/* The fields of an object in a list, whose place is like routes[2]. */
static bool open_object(const level_reader *reader, const char *noun, const json_t *list,
                        size_t index, fp_fields *fields) {
    *fields = reader->top;
    fields->object = json_array_get(list, index);
    snprintf(fields->place, sizeof fields->place, "%ss[%zu]", noun, index);
    return json_is_object(fields->object) ||
           fp_field_refuse(fields, "", fields->object, "an object");
}

/* The same with a name, which is added to `names` and must be new there. */
static bool open_item(const level_reader *reader, const char *noun, const json_t *list,
                      size_t index, json_t *names, list_item *item) {
    const fp_fields *fields = &item->fields;
    snprintf(item->default_name, sizeof item->default_name, "%s %zu", noun, index + 1);
    item->name = index == 0 ? noun : item->default_name;
    if (!open_object(reader, noun, list, index, &item->fields) ||
        !fp_field_string(fields, "name", &item->name)) {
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

/* Terrain is read alike for cells and for edges, but for these. */
typedef struct terrain_list {
    const char *key, *costs_key; /* of the level, and of a unit */
    fp_key_owner owner;
    const char *fixed; /* why "." and "#" cannot be declared */
    double least, most, null_cost;
    const char *wanted_cost;
    const fp_terrain *(*find)(const fp_level *level, uint8_t kind);
    fp_terrain *(*add)(fp_level *level, uint8_t kind, const char *name);
    void (*set_override)(fp_level_unit *unit, uint8_t kind, double cost);
} terrain_list;

static const terrain_list OF_CELLS = {.key = "terrain",
                                      .costs_key = "costs",
                                      .owner = FP_KEY_OF_TERRAIN,
                                      .fixed = "floor and wall",
                                      .least = FP_MIN_COST,
                                      .most = FP_MAX_COST,
                                      .null_cost = FP_IMPASSABLE,
                                      .wanted_cost = "from 0.01 to 1000000, or null for impassable",
                                      .find = fp_level_terrain,
                                      .add = fp_level_add_terrain,
                                      .set_override = fp_level_unit_set_override};

static const terrain_list OF_EDGES = {.key = "edge_terrain",
                                      .costs_key = "edge_costs",
                                      .owner = FP_KEY_OF_EDGE_TERRAIN,
                                      .fixed = "no edge and wall",
                                      .most = FP_MAX_LENGTH,
                                      .null_cost = FP_SHUT,
                                      .wanted_cost = "from 0 to 1000000, or null for shut",
                                      .find = fp_level_edge_terrain,
                                      .add = fp_level_add_edge_terrain,
                                      .set_override = fp_level_unit_set_edge_override};

static bool is_declared(const terrain_list *list, const fp_level *level, char kind) {
    return kind == FP_FLOOR || kind == FP_WALL || list->find(level, (uint8_t)kind) != NULL;
}

/* Here and in the next three, `key` is only for the message. */
static bool read_cost(const terrain_list *list, const fp_fields *fields, const char *key,
                      const json_t *value, double *cost) {
    *cost = json_is_null(value) ? list->null_cost : json_number_value(value);
    return json_is_null(value) ||
           (json_is_number(value) && *cost >= list->least && *cost <= list->most) ||
           fp_field_refuse(fields, key, value, list->wanted_cost);
}

static bool check_cell(const fp_fields *fields, const char *key, const fp_level *level,
                       const fp_cell *cell) {
    /* A linked level's cells are held against its source once that has been read. */
    if (level->source != NULL) {
        return (cell->x >= 0 && cell->y >= 0 && cell->x < FP_MAX_SIDE && cell->y < FP_MAX_SIDE) ||
               fp_field_fail(fields, key, "[%d, %d] is off the map", cell->x, cell->y);
    }
    const fp_map *map = level->map;
    return fp_map_contains(map, *cell) ||
           fp_field_fail(fields, key, "[%d, %d] is off the map, which is %dx%d", cell->x, cell->y,
                         fp_map_width(map), fp_map_height(map));
}

static bool read_cell(const fp_fields *fields, const char *key, const json_t *value,
                      const fp_level *level, fp_cell *cell) {
    return fp_json_pair(value, &cell->x, &cell->y)
               ? check_cell(fields, key, level, cell)
               : fp_field_refuse(fields, key, value, "a cell, [x, y]");
}

static bool read_unit_name(const level_reader *reader, const fp_fields *fields, const char *key,
                           const json_t *value, size_t *unit) {
    const char *name = json_string_value(value);
    if (name == NULL) {
        return fp_field_refuse(fields, key, value, "text in quotes");
    }
    /* A level that lists no units has one all the same. */
    const json_t *index = json_object_get(reader->unit_names, name);
    *unit = (size_t)json_integer_value(index);
    return index != NULL || strcmp(name, reader->level->units[0].name) == 0 ||
           fp_field_fail(fields, key, "unknown unit \"%.60s\"", name);
}

/* Parsing is most of the work, and has reported its own progress. */
static bool may_go_on(const level_reader *reader) {
    return fp_input_progress(reader->input, 1, reader->top.message);
}

static bool read_version(const level_reader *reader) {
    const fp_fields *top = &reader->top;
    const json_t *version = fp_field(top, "footpath");
    if (version == NULL) {
        return fp_fail(top->message,
                       "%s: not a Footpath level: it must be an object with \"footpath\": %d",
                       top->path, FP_NEWEST_FORMAT);
    }
    if (json_number_value(version) > FP_NEWEST_FORMAT) {
        return fp_field_fail(top, "footpath", "format %s needs a newer Footpath; this one reads %d",
                             fp_number_format(json_number_value(version), 17).text,
                             FP_NEWEST_FORMAT);
    }
    return fp_field_integer(top, "footpath", FP_FIRST_FORMAT, FP_NEWEST_FORMAT,
                            &reader->keys->version);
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
    if (fp_field(top, "source") != NULL) {
        return fp_read_level_source(reader->input, top, (fp_grid)grid, &reader->level);
    }
    if (json_array_size(rows) == 0) {
        return fp_field_refuse(top, "map", rows, "a list of one or more rows");
    }
    const size_t width = json_string_length(json_array_get(rows, 0));
    if (width == 0 || width > FP_MAX_SIDE) {
        return refuse_row(top, 0, json_array_get(rows, 0));
    }
    return fp_succeeded(fp_level_create(fp_input_grid(reader->input, (fp_grid)grid), (int32_t)width,
                                        (int32_t)json_array_size(rows), &reader->level),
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
    const char *description = "";
    int corners = (int)rules->corners;
    if (!fp_field_string(top, "name", &name) ||
        !fp_field_string(top, "description", &description) ||
        !fp_field_integer(top, "moves", 4, 8, &rules->moves) ||
        !fp_field_word(top, "corners", FP_WORDS_CORNERS, &corners) ||
        !fp_field_number(top, "straight", FP_MIN_LENGTH, FP_MAX_LENGTH, &rules->straight)) {
        return false;
    }
    rules->corners = (fp_corners)corners;
    rules->diagonal *= rules->straight;
    return fp_field_number(top, "diagonal", rules->straight, 2 * rules->straight,
                           &rules->diagonal) &&
           ((fp_level_rename(&reader->level->name, name) &&
             fp_level_rename(&reader->level->description, description)) ||
            no_memory(reader));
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

static bool read_terrain(const level_reader *reader, const terrain_list *list, const char *kind,
                         json_t *object) {
    fp_fields fields = reader->top;
    fields.object = object;
    snprintf(fields.place, sizeof fields.place, "%s[\"%.16s\"]", list->key, kind);
    if (strlen(kind) != 1 || kind[0] < ' ' || kind[0] > '~') {
        return fp_field_fail(&fields, "", "the key must be one printable ASCII character");
    }
    if (is_declared(list, reader->level, kind[0])) {
        return fp_field_fail(&fields, "", "%s are fixed, but for a unit's \"%s\"", list->fixed,
                             list->costs_key);
    }
    if (!json_is_object(object)) {
        return fp_field_refuse(&fields, "", object, "an object with a name and a cost");
    }
    const char *name = kind;
    if (!fp_field_string(&fields, "name", &name)) {
        return false;
    }
    fp_terrain *terrain = list->add(reader->level, (uint8_t)kind[0], name);
    if (terrain == NULL) {
        return no_memory(reader);
    }
    const json_t *cost = json_object_get(object, "cost");
    return fp_check_keys(reader->keys, &fields, list->owner, &terrain->user) &&
           (cost == NULL || read_cost(list, &fields, "cost", cost, &terrain->cost)) &&
           fp_field_boolean(&fields, "ramp", &terrain->ramp) &&
           fp_field_boolean(&fields, "opaque", &terrain->opaque) && read_color(&fields, terrain) &&
           fp_read_terrain_labels(reader->level, &fields, terrain);
}

static bool read_terrains(const level_reader *reader, const terrain_list *list) {
    json_t *terrains = fp_field(&reader->top, list->key);
    if (terrains != NULL && !json_is_object(terrains)) {
        return fp_field_refuse(&reader->top, list->key, terrains, "an object keyed by character");
    }
    for (void *at = json_object_iter(terrains); at; at = json_object_iter_next(terrains, at)) {
        if (!read_terrain(reader, list, json_object_iter_key(at), json_object_iter_value(at))) {
            return false;
        }
    }
    return true;
}

static bool read_map(const level_reader *reader) {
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

static bool read_overrides(const terrain_list *list, const fp_level *level, const fp_fields *fields,
                           fp_level_unit *unit) {
    json_t *costs = fp_field(fields, list->costs_key);
    if (costs != NULL && !json_is_object(costs)) {
        return fp_field_refuse(fields, list->costs_key, costs, "an object keyed by character");
    }
    for (void *at = json_object_iter(costs); at; at = json_object_iter_next(costs, at)) {
        const char *kind = json_object_iter_key(at);
        char key[32];
        snprintf(key, sizeof key, "%s[\"%.16s\"]", list->costs_key, kind);
        /* A linked level's source may bring more terrain. */
        const bool may_come = level->source != NULL && kind[0] >= ' ' && kind[0] <= '~';
        if (strlen(kind) != 1 || !(may_come || is_declared(list, level, kind[0]))) {
            return fp_field_fail(fields, key, "\"%s\" does not declare this character", list->key);
        }
        if (list == &OF_EDGES && kind[0] == FP_NO_EDGE) {
            return fp_field_fail(fields, key, "this stands for no edge, which has no cost");
        }
        double cost = 0;
        if (!read_cost(list, fields, key, json_object_iter_value(at), &cost)) {
            return false;
        }
        list->set_override(unit, (uint8_t)kind[0], cost);
    }
    return true;
}

/* A step that is null or left out is forbidden, which the engine calls 0. */
static bool read_factor(const fp_fields *fields, const char *key, double *factor) {
    return fp_field_number(fields, key, 1, FP_MAX_FACTOR, factor) ||
           fp_field_refuse(fields, key, fp_field(fields, key),
                           "from 1 to 1000, or null to forbid it");
}

static bool read_facing(const level_reader *reader, const fp_fields *of_unit, fp_level_unit *unit) {
    fp_fields fields;
    if (!fp_field_object(of_unit, "facing", "an object like {\"reverse\": 2}", &fields)) {
        return false;
    }
    fp_facing *facing = &unit->facing;
    facing->enabled = fields.object != NULL;
    return !facing->enabled ||
           (fp_check_keys(reader->keys, &fields, FP_KEY_OF_FACING, &unit->facing_user) &&
            read_factor(&fields, "veer", &facing->veer) &&
            read_factor(&fields, "sideways", &facing->sideways) &&
            read_factor(&fields, "reverse", &facing->reverse));
}

/* Null is no limit. */
static bool read_height_limit(const fp_fields *fields, const char *key, int32_t *limit) {
    *limit = json_is_null(json_object_get(fields->object, key)) ? FP_MAX_HEIGHT : *limit;
    return fp_field_integer(fields, key, 0, FP_MAX_HEIGHT, limit) ||
           fp_field_refuse(fields, key, fp_field(fields, key),
                           "a whole number from 0 to 255, or null for no limit");
}

static bool read_points(const fp_fields *fields, fp_level_unit *unit) {
    if (!fp_field_number(fields, "points", FP_MIN_LENGTH, FP_MAX_LENGTH, &unit->points) ||
        !fp_field_boolean(fields, "overspend", &unit->overspend)) {
        return false;
    }
    if (unit->points > 0 && unit->turn_run > 0) {
        return fp_field_fail(fields, "points", "a unit with a \"turn_run\" cannot have them");
    }
    return unit->points > 0 || !unit->overspend ||
           fp_field_fail(fields, "overspend", "the unit has no \"points\" to spend");
}

static bool read_unit(const level_reader *reader, const json_t *list, size_t index) {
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
    bool rotates = true;
    const bool read =
        fp_check_keys(reader->keys, fields, FP_KEY_OF_UNIT, &unit->user) &&
        (shape == NULL || fp_field_shape(fields, "shape", shape, fp_map_grid(level->map), unit)) &&
        fp_field_number(fields, "turn_cost", 0, FP_MAX_LENGTH, &unit->turn_cost) &&
        read_overrides(&OF_CELLS, level, fields, unit) &&
        read_overrides(&OF_EDGES, level, fields, unit) &&
        read_height_limit(fields, "climb", &unit->climb) &&
        read_height_limit(fields, "drop", &unit->drop) &&
        fp_field_number(fields, "climb_cost", 0, FP_MAX_LENGTH, &unit->climb_cost) &&
        fp_field_integer(fields, "turn_run", 0, FP_MAX_TURN_RUN, &unit->turn_run) &&
        fp_field_boolean(fields, "rotate_shape", &rotates) && read_facing(reader, fields, unit) &&
        read_points(fields, unit);
    unit->fixed_shape = !rotates;
    return read;
}

/* `units` has room for FP_MAX_UNITS. */
static bool read_link_units(const level_reader *reader, const fp_fields *fields, size_t *units,
                            fp_link *link) {
    json_t *names = NULL;
    if (!fp_field_list(fields, "units", FP_MAX_UNITS, &names)) {
        return false;
    }
    link->units = names == NULL ? NULL : units;
    link->unit_count = json_array_size(names);
    for (size_t i = 0; i < link->unit_count; i++) {
        char place[32];
        snprintf(place, sizeof place, "units[%zu]", i);
        if (!read_unit_name(reader, fields, place, json_array_get(names, i), &units[i])) {
            return false;
        }
    }
    return true;
}

static bool read_link(const level_reader *reader, const json_t *list, size_t index) {
    fp_level *level = reader->level;
    fp_fields fields;
    fp_link link = {.units = NULL};
    size_t units[FP_MAX_UNITS];
    char *user = NULL;
    const bool read = open_object(reader, "link", list, index, &fields) &&
                      fp_check_keys(reader->keys, &fields, FP_KEY_OF_LINK, &user) &&
                      read_cell(&fields, "from", fp_field(&fields, "from"), level, &link.from) &&
                      read_cell(&fields, "to", fp_field(&fields, "to"), level, &link.to) &&
                      (fp_field(&fields, "cost") != NULL ||
                       fp_field_refuse(&fields, "cost", NULL, "a number from 0 to 1000000")) &&
                      fp_field_number(&fields, "cost", 0, FP_MAX_LENGTH, &link.cost) &&
                      fp_field_boolean(&fields, "two_way", &link.two_way) &&
                      read_link_units(reader, &fields, units, &link);
    link.user = user;
    const bool added = read && (fp_level_add_link(level, &link) || no_memory(reader));
    free(user);
    return added;
}

static bool read_search(const level_reader *reader, const fp_fields *of_route, fp_route *route) {
    fp_fields fields;
    int algorithm = FP_ALGORITHM_ASTAR;
    if (!fp_field_object(of_route, "search", "an object like {\"algorithm\": \"bfs\"}", &fields) ||
        (fields.object != NULL &&
         !fp_check_keys(reader->keys, &fields, FP_KEY_OF_SEARCH, &route->search_user)) ||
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
    return read;
}

static bool read_extra(const fp_fields *fields, const char *key, const json_t *value,
                       const fp_level *level, fp_extra *extra) {
    const json_t *cost = json_array_get(value, 2);
    extra->cost = json_number_value(cost);
    if (json_array_size(value) != 3 || !fp_json_first_pair(value, &extra->cell.x, &extra->cell.y)) {
        return fp_field_refuse(fields, key, value, "a cell and its cost, [x, y, cost]");
    }
    if (!json_is_number(cost) || extra->cost < 0 || extra->cost > FP_MAX_LENGTH) {
        char place[64];
        snprintf(place, sizeof place, "%s[2]", key);
        return fp_field_refuse(fields, place, cost, "a cost from 0 to 1000000");
    }
    return check_cell(fields, key, level, &extra->cell);
}

static bool read_cell_list(const fp_fields *fields, fp_route_list which, const fp_level *level,
                           fp_route *route) {
    const char *key = fp_route_list_key(which);
    const bool has_costs = which == FP_CELLS_EXTRA;
    json_t *list = NULL;
    if (!fp_field_list(fields, key, FP_MAX_ROUTE_CELLS, &list)) {
        return false;
    }
    const size_t count = json_array_size(list);
    if (count == 0) {
        return true;
    }
    if (json_is_number(json_array_get(list, 0))) {
        return fp_field_refuse(fields, key, list,
                               has_costs ? "a list of cells with costs, [[x, y, cost], ...]"
                                         : "a list of cells, [[x, y], ...]");
    }
    fp_extra *items = calloc(count, sizeof *items);
    if (items == NULL) {
        return fp_fail_memory(fields->message, fields->path);
    }
    bool read = true;
    for (size_t i = 0; read && i < count; i++) {
        const json_t *value = json_array_get(list, i);
        char place[48];
        snprintf(place, sizeof place, "%s[%zu]", key, i);
        read = has_costs ? read_extra(fields, place, value, level, &items[i])
                         : read_cell(fields, place, value, level, &items[i].cell);
    }
    read = read && (fp_route_list_add(route, which, items, count) ||
                    fp_fail_memory(fields->message, fields->path));
    free(items);
    return read;
}

static bool read_cell_lists(const fp_fields *fields, const fp_level *level, fp_route *route) {
    for (int list = 0; list < FP_ROUTE_LISTS; list++) {
        if (!read_cell_list(fields, (fp_route_list)list, level, route)) {
            return false;
        }
    }
    return !fp_route_lacks_points(level, route) ||
           fp_field_fail(fields, "halt", "the unit \"%.60s\" has no \"points\" to lose there",
                         level->units[route->unit].name);
}

/* Whether the value is meant as a name. Only format 3 has them. */
static bool is_name(const level_reader *reader, const json_t *value) {
    return json_is_string(value) && reader->keys->version >= 3;
}

static bool check_name(const level_reader *reader, const fp_fields *fields, const char *key,
                       const json_t *value) {
    const size_t length = json_string_length(value);
    if (reader->level->source == NULL) {
        return fp_field_refuse(fields, key, value,
                               "a cell, [x, y], since only a \"source\" has names");
    }
    return (length > 0 && length <= FP_MAX_PLACE_NAME &&
            strcspn(json_string_value(value), "\n") == length) ||
           fp_field_refuse(fields, key, value, "a cell, or a name of 1 to 200 bytes on one line");
}

static bool read_start(const level_reader *reader, const fp_fields *fields, fp_route *route) {
    const json_t *value = fp_field(fields, "start");
    if (!is_name(reader, value)) {
        return read_cell(fields, "start", value, reader->level, &route->start.cell);
    }
    return check_name(reader, fields, "start", value) &&
           (fp_level_rename(&route->start_name, json_string_value(value)) || no_memory(reader));
}

/* Adds a name to the route, or a cell to the list. */
static bool read_goal(const level_reader *reader, const fp_fields *fields, const char *key,
                      const json_t *value, fp_route *route, fp_cell **end) {
    if (!is_name(reader, value)) {
        return read_cell(fields, key, value, reader->level, (*end)++);
    }
    return check_name(reader, fields, key, value) &&
           (fp_route_add_goal_name(route, json_string_value(value)) || no_memory(reader));
}

static bool read_goals(const level_reader *reader, const fp_fields *fields, fp_route *route) {
    const json_t *one = fp_field(fields, "goal");
    json_t *several = NULL;
    if (fp_field(fields, "goals") != NULL && one != NULL) {
        return fp_field_fail(fields, "goals", "takes the place of \"goal\"; give only one of them");
    }
    if (!fp_field_list(fields, "goals", FP_MAX_ROUTE_CELLS, &several)) {
        return false;
    }
    const size_t count = json_array_size(several);
    if (several != NULL && (count == 0 || json_is_number(json_array_get(several, 0)))) {
        return fp_field_refuse(fields, "goals", several,
                               count == 0 ? "a list of one or more cells"
                                          : "a list of cells, [[x, y], ...]");
    }
    /* The first stands in for the cells of the names, until the source is read. */
    fp_cell *cells = calloc(count + 2, sizeof *cells);
    if (cells == NULL) {
        return no_memory(reader);
    }
    fp_cell *end = cells + 1;
    bool read = several != NULL || read_goal(reader, fields, "goal", one, route, &end);
    for (size_t i = 0; read && i < count; i++) {
        char place[48];
        snprintf(place, sizeof place, "goals[%zu]", i);
        read = read_goal(reader, fields, place, json_array_get(several, i), route, &end);
    }
    route->named_goals = route->goal_names != NULL;
    const fp_cell *first = cells + 1 - route->named_goals;
    read = read && (fp_route_set_goals(route, first, (size_t)(end - first)) || no_memory(reader));
    free(cells);
    return read && fp_field_boolean(fields, "each", &route->each);
}

static bool read_expectation(const fp_fields *fields, fp_route *route) {
    int expect = (int)route->expect;
    route->has_min_cost = fp_field(fields, "min_cost") != NULL;
    route->has_max_cost = fp_field(fields, "max_cost") != NULL;
    const bool read = fp_field_word(fields, "expect", FP_WORDS_EXPECT, &expect) &&
                      fp_field_number(fields, "min_cost", 0, INFINITY, &route->min_cost) &&
                      fp_field_number(fields, "max_cost", 0, INFINITY, &route->max_cost);
    route->expect = (fp_expect)expect;
    return read &&
           (!route->has_max_cost || route->min_cost <= route->max_cost ||
            fp_field_fail(fields, "min_cost", "%s is more than \"max_cost\", %s",
                          fp_cost_text(route->min_cost).text, fp_cost_text(route->max_cost).text));
}

static bool read_group(const level_reader *reader, const fp_fields *fields, fp_route *route) {
    const char *name = NULL;
    if (!fp_field_string(fields, "group", &name)) {
        return false;
    }
    if (name != NULL && name[0] == '\0') {
        return fp_field_refuse(fields, "group", fp_field(fields, "group"), "a name");
    }
    return name == NULL || fp_level_rename(&route->group, name) || no_memory(reader);
}

static bool read_route(const level_reader *reader, const json_t *list, size_t index) {
    list_item item;
    if (!open_item(reader, "route", list, index, reader->route_names, &item)) {
        return false;
    }
    fp_route *route = fp_level_add_route(reader->level, item.name);
    if (route == NULL) {
        return no_memory(reader);
    }
    const fp_fields *fields = &item.fields;
    const fp_level *level = reader->level;
    const int32_t last_heading = fp_grid_headings(fp_map_grid(level->map)) - 1;
    int arrive = (int)route->arrive;
    if (!fp_check_keys(reader->keys, fields, FP_KEY_OF_ROUTE, &route->user)) {
        return false;
    }
    route->has_goal_heading = fp_field(fields, "goal_heading") != NULL;
    const json_t *unit = fp_field(fields, "unit");
    const bool read =
        (unit == NULL || read_unit_name(reader, fields, "unit", unit, &route->unit)) &&
        read_group(reader, fields, route) && read_start(reader, fields, route) &&
        fp_field_integer(fields, "heading", 0, last_heading, &route->start.heading) &&
        read_goals(reader, fields, route) &&
        fp_field_integer(fields, "range", 0, FP_MAX_RANGE, &route->range) &&
        fp_field_integer(fields, "goal_heading", 0, last_heading, &route->goal_heading) &&
        fp_field_word(fields, "arrive", FP_WORDS_ARRIVE, &arrive) &&
        fp_field_boolean(fields, "sight", &route->sight) && read_cell_lists(fields, level, route);
    route->arrive = (fp_arrive)arrive;
    return read && read_expectation(fields, route) && read_search(reader, fields, route);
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

static bool read_level(level_reader *reader) {
    const fp_fields *top = &reader->top;
    char *user = NULL;
    char *source_user = NULL;
    fp_fields source;
    if (!read_version(reader) || !fp_check_keys(reader->keys, top, FP_KEY_OF_LEVEL, &user) ||
        !fp_field_object(top, "source", "an object like {\"file\": \"town.tmx\"}", &source) ||
        (source.object != NULL &&
         !fp_check_keys(reader->keys, &source, FP_KEY_OF_SOURCE, &source_user)) ||
        !create_level(reader) || reader->level == NULL) {
        free(user);
        free(source_user);
        return false;
    }
    const bool is_linked = reader->level->source != NULL;
    reader->level->user = user;
    if (is_linked) {
        reader->level->source->user = source_user;
    } else {
        free(source_user);
    }
    return read_settings(reader) && read_terrains(reader, &OF_CELLS) &&
           read_terrains(reader, &OF_EDGES) && (is_linked || read_map(reader)) &&
           fp_read_edges_and_heights(reader->input, top, reader->keys, reader->level) &&
           read_list(reader, "units", FP_MAX_UNITS, read_unit) &&
           read_list(reader, "routes", FP_MAX_ROUTES, read_route) &&
           read_list(reader, "links", FP_MAX_LINKS, read_link) &&
           (!is_linked || fp_open_level_source(reader->input, reader->keys->version, &reader->level,
                                               top->message));
}

bool fp_read_level_file(const fp_input *input, fp_level **level, fp_message *message) {
    json_t *root = fp_json_parse(input, message);
    if (root == NULL) {
        return false;
    }
    fp_key_checker keys = {.version = 0};
    level_reader reader = {.input = input,
                           .keys = &keys,
                           .top = {.path = input->path, .object = root, .message = message},
                           .unit_names = json_object(),
                           .route_names = json_object()};
    const bool whole =
        ((reader.unit_names != NULL && reader.route_names != NULL) || no_memory(&reader)) &&
        read_level(&reader);
    fp_report_moved_keys(&keys, &reader.top, !whole);
    json_decref(reader.unit_names);
    json_decref(reader.route_names);
    json_decref(root);
    return fp_read_finish(whole, reader.level, level);
}

bool fp_import_level_file(fp_builder *builder) {
    fp_input input = *builder->source;
    input.source_mode = FP_SOURCE_FORBIDDEN;
    fp_level *level = NULL;
    if (!fp_read_level_file(&input, &level, builder->message)) {
        return false;
    }
    const int32_t width = fp_map_width(level->map);
    const int32_t height = fp_map_height(level->map);
    const bool begun =
        fp_builder_begin(builder, FP_IMPORT_LEVEL, fp_map_grid(level->map), width, height) &&
        fp_builder_only_layer(builder);
    for (int32_t y = 0; begun && y < height; y++) {
        fp_builder_put_characters(builder, y, fp_map_cells(level->map) + (size_t)y * (size_t)width);
    }
    for (size_t i = 0; begun && i < builder->import->layers[0].label_count; i++) {
        fp_label *label = &builder->import->layers[0].labels[i];
        const fp_terrain *terrain = fp_level_terrain(level, label->traits->symbol);
        if (terrain != NULL) {
            label->traits = fp_builder_traits(
                builder, (fp_traits){.name = terrain->name,
                                     .cost = terrain->cost,
                                     .is_impassable = terrain->cost == FP_IMPASSABLE,
                                     .symbol = terrain->kind});
            label->has_color = terrain->has_color;
            label->color = terrain->color;
        }
    }
    fp_level_destroy(builder->import->settings);
    builder->import->settings = level;
    return begun;
}
