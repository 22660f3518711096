/* Reading the query's options, and writing them into a level as if its file had said so. */
#include <formats/overrides.h>

#include "input.h"
#include "json_input.h"

#include <formats/places.h>
#include <formats/source_map.h>
#include <level/edit.h>
#include <level/message.h>
#include <level/route.h>
#include <stdio.h>
#include <string.h>

typedef enum override_option {
    ROUTE,
    START,
    GOAL,
    UNIT,
    SHAPE,
    ARRIVE,
    GRID,
    MOVES,
    CORNERS,
    TIES,
    HEURISTIC,
    WEIGHT,
    ALGO,
    WALL_LAYERS,
    WALL_TILES,
    WALL_PROPERTY,
    FLOOR_TILES,
    IGNORE_LAYERS,
    TILE_COSTS,
    LEVEL,
    ACCEPT
} override_option;

static const char *const NAMES[FP_OVERRIDE_COUNT] = {
    "route",      "start",       "goal",       "unit",          "shape",       "arrive",
    "grid",       "moves",       "corners",    "ties",          "heuristic",   "weight",
    "algo",       "wall-layers", "wall-tiles", "wall-property", "floor-tiles", "ignore-layers",
    "tile-costs", "level",       "accept"};

const char *fp_override_name(size_t index) {
    return index < FP_OVERRIDE_COUNT ? NAMES[index] : NULL;
}

bool fp_override_is_for_reading(size_t index) {
    return index == GRID || index >= WALL_LAYERS;
}

bool fp_overrides_set(fp_overrides *overrides, size_t index, const char *value,
                      fp_message *message) {
    if (overrides->values[index] != NULL && index == GOAL) {
        return fp_fail(message, "--goal is given twice; for several, give the route \"goals\"");
    }
    if (overrides->values[index] != NULL && index >= WALL_LAYERS) {
        return fp_fail(message, "--%s is given twice; give it once, with commas in a list",
                       NAMES[index]);
    }
    overrides->values[index] = value;
    return true;
}

const char *fp_override_value(const fp_overrides *overrides, const char *name) {
    for (size_t i = 0; i < FP_OVERRIDE_COUNT; i++) {
        if (strcmp(NAMES[i], name) == 0) {
            return overrides->values[i];
        }
    }
    return NULL;
}

fp_overrides fp_overrides_with_level(const fp_overrides *overrides, const char *level) {
    fp_overrides changed = *overrides;
    changed.values[LEVEL] = level;
    return changed;
}

const char *fp_overrides_help(void) {
    return "  --route NAME         a route's name, or its number from 1 (default: the first)\n"
           "  --start X,Y          the anchor's cell; X,Y,HEADING turns the unit too\n"
           "  --goal X,Y           the cell to reach; either may be a thing's name, as in Player\n"
           "  --unit NAME          another of the level's units\n"
           "  --shape SHAPE        WxH, discN, triangle or offsets such as [[0,0],[1,0]]\n"
           "  --arrive RULE        cover or anchor\n"
           "  --grid GRID          square, hex-odd-r, hex-even-r, hex-odd-q or hex-even-q\n"
           "  --moves 4|8          on squares\n"
           "  --corners RULE       never, one or always\n"
           "  --ties RULE          newest, oldest, nearest or straight\n"
           "  --heuristic NAME     exact, manhattan, octile, euclidean, chebyshev or zero\n"
           "  --weight W           multiplies the heuristic: 0 to 1000\n"
           "  --algo NAME          astar, dijkstra, greedy, bfs, jps, bidirectional, theta\n"
           "                       or fastest\n"
           "\nLEGEND, which is part of QUERY, says what another program's map means:\n"
           "  --wall-layers A,B    these layers are the walls, in place of the default\n"
           "  --wall-tiles LABELS  so are the cells with these labels, as in 7,14,20-25\n"
           "  --wall-property P    so is whatever has this property true\n"
           "  --floor-tiles LABELS these are never walls\n"
           "  --ignore-layers A,B  these layers have no walls and no terrain\n"
           "  --tile-costs COSTS   labels that are terrain, as in 3=2.5,7=4\n"
           "  --level NAME         which level of a project, by name or number from 1\n"
           "  --accept DOUBTS      the map is right despite these warnings, as in no-walls\n";
}

typedef struct override_request {
    const char *const *values;
    const char *path;
    const fp_import *import; /* NULL if the level has no names */
    fp_message *message;
} override_request;

static bool refuse(const override_request *request, override_option option, const char *cause,
                   const char *detail) {
    return fp_fail(request->message, "%s: --%s %.80s: %s%s", request->path, NAMES[option],
                   request->values[option], cause, detail);
}

/* Leaves `value` as it is if the option is not given. */
static bool read_word(const override_request *request, override_option option, fp_vocabulary words,
                      int *value) {
    if (request->values[option] == NULL) {
        return true;
    }
    *value = fp_word_value(words, request->values[option]);
    return *value >= 0 || refuse(request, option, "must be ", fp_word_choices(words).text);
}

/* `heading` is NULL where none may be given. */
static bool read_cell(const override_request *request, override_option option, const fp_map *map,
                      fp_cell *cell, int32_t *heading) {
    if (request->values[option] == NULL) {
        return true;
    }
    char x[64];
    const int length = snprintf(x, sizeof x, "%s", request->values[option]);
    char *y = strchr(x, ',');
    char *turns = y == NULL || heading == NULL ? NULL : strchr(y + 1, ',');
    if (y == NULL || length >= (int)sizeof x) {
        return refuse(request, option, "must be X,Y", "");
    }
    *y++ = '\0';
    if (turns != NULL) {
        *turns++ = '\0';
    }
    if (!fp_integer_parse(x, INT32_MIN, INT32_MAX, &cell->x) ||
        !fp_integer_parse(y, INT32_MIN, INT32_MAX, &cell->y)) {
        return refuse(request, option, "must be X,Y", ", in whole numbers");
    }
    char detail[32];
    const int32_t last_heading = fp_grid_headings(fp_map_grid(map)) - 1;
    if (turns != NULL && !fp_integer_parse(turns, 0, last_heading, heading)) {
        snprintf(detail, sizeof detail, "%d", last_heading);
        return refuse(request, option, "the heading must be from 0 to ", detail);
    }
    snprintf(detail, sizeof detail, "%dx%d", fp_map_width(map), fp_map_height(map));
    return fp_map_contains(map, *cell) || refuse(request, option, "off the map, which is ", detail);
}

static bool is_name(const override_request *request, override_option option) {
    const char *text = request->values[option];
    return text != NULL && request->import != NULL && text[0] != '\0' &&
           !(strchr(text, ',') != NULL && strchr("0123456789+- ", text[0]) != NULL) &&
           strlen(text) <= FP_MAX_PLACE_NAME && strchr(text, '\n') == NULL;
}

static bool apply_place(const override_request *request, override_option option,
                        const fp_level *level, fp_route *route) {
    const char *text = request->values[option];
    if (text == NULL) {
        return true;
    }
    fp_cell goal = route->goal;
    (option == START ? fp_route_forget_start_name : fp_route_forget_goal_names)(route);
    if (!is_name(request, option)) {
        return option == START ? read_cell(request, START, level->map, &route->start.cell,
                                           &route->start.heading)
                               : read_cell(request, GOAL, level->map, &goal, NULL) &&
                                     fp_route_set_goals(route, &goal, 1);
    }
    const fp_cell corner = {0, 0};
    const fp_cell origin = level->source ? fp_import_cell(level, request->import, corner) : corner;
    fp_message cause;
    if (!(option == START
              ? fp_level_rename(&route->start_name, text)
              : fp_route_set_goals(route, &goal, 1) && fp_route_attach_goal(route, 0, text)) ||
        !fp_route_find_names(route, request->import, origin, &cause)) {
        return fp_fail_memory(request->message, request->path);
    }
    return !route->is_lost || refuse(request, option, "must be X,Y or a name, and ", cause.text);
}

static bool choose_route(const override_request *request, fp_level *level, size_t *route) {
    const char *name = request->values[ROUTE];
    *route = name == NULL ? 0 : fp_level_find_route(level, name);
    if (name != NULL && *route == level->route_count) {
        int32_t number = 0;
        if (fp_integer_parse(name, 1, (int32_t)level->route_count, &number)) {
            *route = (size_t)number - 1;
            return true;
        }
        refuse(request, ROUTE, "unknown route; the level has", level->route_count ? "" : " none");
        for (size_t i = 0; i < level->route_count && i < 10; i++) {
            fp_message_add(request->message, "%s \"%.60s\"", i ? "," : "", level->routes[i].name);
        }
        fp_message_add(request->message, "%s", level->route_count > 10 ? " and more" : "");
        return false;
    }
    const bool has_start = request->values[START] != NULL;
    const bool has_goal = request->values[GOAL] != NULL;
    if (level->route_count > 0 || (!has_start && !has_goal)) {
        return true;
    }
    if (!has_start || !has_goal) {
        return refuse(request, has_start ? START : GOAL, "the level has no route, so it needs ",
                      has_start ? "--goal too" : "--start too");
    }
    return fp_level_add_route(level, "route") != NULL ||
           fp_fail_memory(request->message, request->path);
}

static bool apply_shape(const override_request *request, fp_grid grid, fp_level_unit *unit) {
    const char *text = request->values[SHAPE];
    if (text == NULL || fp_level_unit_set_shape(unit, grid, text)) {
        return true;
    }
    /* The level file's reader takes the offsets, and words the error for a bad name. */
    json_t *shape = text[0] == '[' ? json_loads(text, 0, NULL) : json_string_nocheck(text);
    if (shape == NULL) {
        return refuse(request, SHAPE, "offsets must be written like ", "[[0,0],[1,0]]");
    }
    const fp_fields fields = {.path = request->path, .message = request->message};
    const bool applied = fp_field_shape(&fields, "--shape", shape, grid, unit);
    json_decref(shape);
    return applied;
}

static bool apply_route(const override_request *request, fp_level *level, fp_route *route) {
    if (request->values[UNIT] != NULL) {
        const size_t unit = fp_level_find_unit(level, request->values[UNIT]);
        if (unit == level->unit_count) {
            return refuse(request, UNIT, "unknown unit", "");
        }
        route->unit = unit;
        if (fp_route_lacks_points(level, route)) {
            return refuse(request, UNIT, "this unit has no \"points\", ",
                          "which the route's \"halt\" needs");
        }
    }
    int arrive = (int)route->arrive;
    if (!read_word(request, ARRIVE, FP_WORDS_ARRIVE, &arrive)) {
        return false;
    }
    route->arrive = (fp_arrive)arrive;
    return apply_place(request, START, level, route) && apply_place(request, GOAL, level, route) &&
           apply_shape(request, fp_map_grid(level->map), &level->units[route->unit]);
}

static bool apply_rules(const override_request *request, fp_rules *rules) {
    const char *moves = request->values[MOVES];
    if (moves != NULL && strcmp(moves, "4") != 0 && strcmp(moves, "8") != 0) {
        return refuse(request, MOVES, "must be ", "4 or 8");
    }
    int corners = (int)rules->corners;
    int grid = 0; /* already read with the file, but checked only here */
    if (!read_word(request, CORNERS, FP_WORDS_CORNERS, &corners) ||
        !read_word(request, GRID, FP_WORDS_GRID, &grid)) {
        return false;
    }
    rules->corners = (fp_corners)corners;
    rules->moves = moves == NULL ? rules->moves : moves[0] - '0';
    return true;
}

static bool apply_search(const override_request *request, fp_search_settings *search) {
    int algorithm = (int)search->algorithm;
    if (!read_word(request, ALGO, FP_WORDS_ALGORITHM, &algorithm)) {
        return false;
    }
    fp_search_settings_choose(search, (fp_algorithm)algorithm);
    int ties = (int)search->ties;
    int heuristic = (int)search->heuristic;
    if (!read_word(request, TIES, FP_WORDS_TIES, &ties) ||
        !read_word(request, HEURISTIC, FP_WORDS_HEURISTIC, &heuristic)) {
        return false;
    }
    search->ties = (fp_ties)ties;
    search->heuristic = (fp_heuristic)heuristic;
    const char *weight = request->values[WEIGHT];
    return weight == NULL ||
           (fp_number_parse(weight, &search->weight) && search->weight >= 0 &&
            search->weight <= FP_MAX_WEIGHT) ||
           refuse(request, WEIGHT, "must be ", "a number from 0 to 1000, such as 1.5");
}

bool fp_overrides_apply(const fp_overrides *overrides, const char *path, fp_level *level,
                        const fp_import *import, size_t *route, fp_query *query,
                        fp_message *message) {
    const override_request request = {
        .values = overrides->values, .path = path, .import = import, .message = message};
    if (!apply_rules(&request, &level->rules) || !choose_route(&request, level, route)) {
        return false;
    }
    fp_route stand_in = {0};
    fp_route *chosen = *route < level->route_count ? &level->routes[*route] : &stand_in;
    if (!apply_route(&request, level, chosen)) {
        return false;
    }
    fp_search_settings search = fp_route_search(chosen);
    if (!apply_search(&request, &search)) {
        return false;
    }
    /* A route that has no settings gains none, so that trying an algorithm is not an edit. */
    if (chosen->has_search) {
        chosen->search = search;
    }
    *query = fp_route_query(chosen);
    fp_query_set_search(query, &search);
    return true;
}

fp_search_given fp_overrides_search_given(const fp_overrides *overrides) {
    const char *const *values = overrides->values;
    fp_search_given given = {.algorithm = values[ALGO] != NULL,
                             .heuristic = values[HEURISTIC] != NULL,
                             .weight = values[WEIGHT] != NULL,
                             .ties = values[TIES] != NULL};
    given.any = given.algorithm || given.heuristic || given.weight || given.ties;
    return given;
}

fp_load_options fp_overrides_load_options(const fp_overrides *overrides) {
    const char *word = overrides->values[GRID];
    const int grid = word == NULL ? -1 : fp_word_value(FP_WORDS_GRID, word);
    return (fp_load_options){.wall_layers = overrides->values[WALL_LAYERS],
                             .wall_tiles = overrides->values[WALL_TILES],
                             .wall_property = overrides->values[WALL_PROPERTY],
                             .floor_tiles = overrides->values[FLOOR_TILES],
                             .ignore_layers = overrides->values[IGNORE_LAYERS],
                             .tile_costs = overrides->values[TILE_COSTS],
                             .level = overrides->values[LEVEL],
                             .accept = overrides->values[ACCEPT],
                             .has_grid = grid >= 0,
                             .grid = grid >= 0 ? (fp_grid)grid : FP_GRID_SQUARE};
}

bool fp_overrides_check_legend(const fp_overrides *overrides, const char *path,
                               const fp_opened *opened, fp_message *message) {
    if (overrides->legend_may_be_unused || opened->import != NULL ||
        opened->level->source != NULL) {
        return true;
    }
    const override_request request = {
        .values = overrides->values, .path = path, .message = message};
    for (size_t i = WALL_LAYERS; i < FP_OVERRIDE_COUNT; i++) {
        if (overrides->values[i] != NULL) {
            return refuse(&request, (override_option)i,
                          "this level has its own cells, so no legend applies; ",
                          "change its \"map\" or its \"terrain\"");
        }
    }
    return true;
}

bool fp_overrides_open(const fp_overrides *overrides, const char *path, fp_opened *opened,
                       size_t *route, fp_query *query, fp_message *message) {
    const fp_open_request request = {.options = fp_overrides_load_options(overrides)};
    return fp_open(path, &request, opened, message) &&
           fp_overrides_check_legend(overrides, path, opened, message) &&
           fp_overrides_apply(overrides, path, opened->level, opened->import, route, query,
                              message);
}
