#include "level_file/parts/routes.h"

#include <level/message.h>
#include <level/places.h>
#include <level/search_settings.h>
#include <math.h>
#include <stdlib.h>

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
    return read && fp_keep_stray_keys(&fields, keys, "algorithm, heuristic, weight and ties",
                                      &route->search_extra);
}

/* The caller frees the cells, after a failure too. */
static bool read_cells(const fp_fields *fields, const char *key, const fp_level *level,
                       fp_cell **cells, size_t *count) {
    json_t *list = NULL;
    if (!fp_field_list(fields, key, FP_MAX_ROUTE_CELLS, &list)) {
        return false;
    }
    if (json_array_size(list) == 0) {
        return true;
    }
    if (json_is_number(json_array_get(list, 0))) {
        return fp_field_refuse(fields, key, list, "a list of cells, [[x, y], ...]");
    }
    *cells = calloc(json_array_size(list), sizeof **cells);
    if (*cells == NULL) {
        return fp_fail_memory(fields->message, fields->path);
    }
    for (; *count < json_array_size(list); ++*count) {
        char place[48];
        snprintf(place, sizeof place, "%s[%zu]", key, *count);
        if (!fp_read_cell(fields, place, json_array_get(list, *count), level, &(*cells)[*count])) {
            return false;
        }
    }
    return true;
}

static bool read_goals(const fp_level_reader *reader, const fp_fields *fields, fp_route *route) {
    const fp_level *level = reader->level;
    const json_t *one = fp_field(fields, "goal");
    const json_t *several = fp_field(fields, "goals");
    if (reader->version < 2 && several != NULL && one == NULL) {
        return fp_field_fail(fields, "goal", "is missing, and \"goals\" needs \"footpath\": 2");
    }
    if (reader->version < 2 || several == NULL) {
        return fp_read_cell(fields, "goal", one, level, &route->goal);
    }
    if (one != NULL) {
        return fp_field_fail(fields, "goals", "takes the place of \"goal\"; give only one of them");
    }
    if (!read_cells(fields, "goals", level, &route->goals, &route->goal_count)) {
        return false;
    }
    if (route->goal_count == 0) {
        return fp_field_refuse(fields, "goals", several, "a list of one or more cells");
    }
    route->goal = route->goals[0];
    return route->goal_count > 1 || fp_route_set_goals(route, &route->goal, 1);
}

static bool read_format_2(const fp_level *level, const fp_fields *fields, fp_route *route) {
    const int32_t last_heading = fp_grid_headings(fp_map_grid(level->map)) - 1;
    route->has_goal_heading = fp_field(fields, "goal_heading") != NULL;
    route->has_min_cost = fp_field(fields, "min_cost") != NULL;
    return fp_field_integer(fields, "range", 0, FP_MAX_RANGE, &route->range) &&
           fp_field_integer(fields, "goal_heading", 0, last_heading, &route->goal_heading) &&
           read_cells(fields, "blocked", level, &route->blocked, &route->blocked_count) &&
           fp_field_number(fields, "min_cost", 0, INFINITY, &route->min_cost) &&
           (!route->has_max_cost || route->min_cost <= route->max_cost ||
            fp_field_fail(fields, "min_cost", "%s is more than \"max_cost\", %s",
                          fp_cost_text(route->min_cost).text,
                          fp_cost_text(route->max_cost).text)) &&
           read_search(fields, route);
}

bool fp_read_route(const fp_level_reader *reader, const json_t *list, size_t index) {
    static const char *const keys[] = {"name",   "unit",   "start",    "heading", "goal",
                                       "arrive", "expect", "max_cost", NULL};
    fp_list_item item;
    if (!fp_open_item(reader, "route", list, index, reader->route_names, &item)) {
        return false;
    }
    fp_route *route = fp_level_add_route(reader->level, item.name);
    if (route == NULL) {
        return fp_reader_no_memory(reader);
    }
    const fp_fields *fields = &item.fields;
    const fp_level *level = reader->level;
    const int32_t last_heading = fp_grid_headings(fp_map_grid(level->map)) - 1;
    int arrive = (int)route->arrive;
    int expect = (int)route->expect;
    route->has_max_cost = fp_field(fields, "max_cost") != NULL;
    const json_t *unit = fp_field(fields, "unit");
    const bool read =
        (unit == NULL || fp_read_unit_name(reader, fields, "unit", unit, &route->unit)) &&
        fp_read_cell(fields, "start", fp_field(fields, "start"), level, &route->start.cell) &&
        fp_field_integer(fields, "heading", 0, last_heading, &route->start.heading) &&
        read_goals(reader, fields, route) &&
        fp_field_word(fields, "arrive", FP_WORDS_ARRIVE, &arrive) &&
        fp_field_word(fields, "expect", FP_WORDS_EXPECT, &expect) &&
        fp_field_number(fields, "max_cost", 0, INFINITY, &route->max_cost);
    route->arrive = (fp_arrive)arrive;
    route->expect = (fp_expect)expect;
    return read && (reader->version < 2 || read_format_2(level, fields, route)) &&
           fp_keep_users_keys(fields, FP_KEY_OF_ROUTE, reader->version, keys, &route->extra);
}

static bool put_search(const fp_level_writer *writer, const fp_route *route) {
    if (!route->has_search) {
        return true;
    }
    const fp_search_settings *search = &route->search;
    const fp_search_settings usual = fp_default_search(search->algorithm);
    FILE *out = writer->out;
    fp_put_key(out, FP_SAME_LINE, "search");
    fp_put_word(out, "{", "algorithm", FP_WORDS_ALGORITHM, (int)search->algorithm);
    if (search->heuristic != usual.heuristic) {
        fp_put_word(out, FP_SAME_LINE, "heuristic", FP_WORDS_HEURISTIC, (int)search->heuristic);
    }
    if (search->weight != usual.weight) {
        fp_put_number(out, FP_SAME_LINE, "weight", search->weight);
    }
    if (search->ties != usual.ties) {
        fp_put_word(out, FP_SAME_LINE, "ties", FP_WORDS_TIES, (int)search->ties);
    }
    return fp_close_object(writer, route->search_extra);
}

static void put_cells(FILE *out, const char *key, const fp_cell *cells, size_t count) {
    fp_put_key(out, FP_SAME_LINE, key);
    for (size_t i = 0; i < count; i++) {
        fprintf(out, "%s[%d, %d]", i == 0 ? "[" : FP_SAME_LINE, cells[i].x, cells[i].y);
    }
    fputc(']', out);
}

static void put_goals(FILE *out, const fp_route *route) {
    if (route->goal_count > 0) {
        put_cells(out, "goals", route->goals, route->goal_count);
    } else {
        fp_put_cell(out, FP_SAME_LINE, "goal", route->goal);
    }
    if (route->range != 0) {
        fp_put_number(out, FP_SAME_LINE, "range", route->range);
    }
    if (route->has_goal_heading) {
        fp_put_number(out, FP_SAME_LINE, "goal_heading", route->goal_heading);
    }
}

bool fp_put_route(const fp_level_writer *writer, size_t index) {
    const fp_route *route = &writer->level->routes[index];
    FILE *out = writer->out;
    fp_put_text(out, "{", "name", route->name);
    fp_put_text(out, FP_SAME_LINE, "unit", writer->level->units[route->unit].name);
    fp_put_cell(out, FP_SAME_LINE, "start", route->start.cell);
    if (route->start.heading != 0) {
        fp_put_number(out, FP_SAME_LINE, "heading", route->start.heading);
    }
    put_goals(out, route);
    if (route->arrive != FP_ARRIVE_COVER) {
        fp_put_text(out, FP_SAME_LINE, "arrive", fp_word(FP_WORDS_ARRIVE, (int)route->arrive));
    }
    if (route->blocked_count > 0) {
        put_cells(out, "blocked", route->blocked, route->blocked_count);
    }
    if (route->expect != FP_EXPECT_PATH) {
        fp_put_text(out, FP_SAME_LINE, "expect", fp_word(FP_WORDS_EXPECT, (int)route->expect));
    }
    if (route->has_min_cost) {
        fp_put_number(out, FP_SAME_LINE, "min_cost", route->min_cost);
    }
    if (route->has_max_cost) {
        fp_put_number(out, FP_SAME_LINE, "max_cost", route->max_cost);
    }
    return put_search(writer, route) && fp_close_item(writer, FP_KEY_OF_ROUTE, route->extra);
}
