#include "tiled/objects/routes.h"

#include "tiled/objects/links.h"
#include "tiled/parse/fields.h"
#include "tiled/properties.h"

#include <level/edit.h>
#include <level/message.h>
#include <level/places.h>
#include <level/search_settings.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A start or a goal object, and the fields of a route that it gives. */
typedef struct route_marker {
    fp_tiled_node node;
    const char *route_name;
    fp_route route;
} route_marker;

typedef struct marker_finder {
    fp_tiled_node map;
    fp_level *level;
    fp_tiled_buffer starts, goals; /* of route_marker */
} marker_finder;

/* By name, or as an int by its place in the level's list. */
static size_t unit_of(const fp_level *level, fp_tiled_node start) {
    const fp_tiled_field field = fp_tiled_property(start, FP_TILED_UNIT);
    const char *name = json_string_value(field.value);
    const size_t unit = name ? fp_level_find_unit(level, name) : level->unit_count;
    double number = 0;
    if (unit < level->unit_count) {
        return unit;
    }
    if (name && !fp_number_parse(name, &number)) {
        fp_tiled_fail(start, "unknown unit \"%.60s\"", name);
    }
    return (size_t)fp_tiled_integer(field, 0, (int64_t)level->unit_count - 1, 0);
}

static void read_search(fp_tiled_node start, fp_route *route) {
    const fp_tiled_field algorithm = fp_tiled_property(start, FP_TILED_ALGORITHM);
    const fp_tiled_field heuristic = fp_tiled_property(start, FP_TILED_HEURISTIC);
    const fp_tiled_field weight = fp_tiled_property(start, FP_TILED_WEIGHT);
    const fp_tiled_field ties = fp_tiled_property(start, FP_TILED_TIES);
    fp_search_settings *search = &route->search;
    route->has_search = algorithm.value || heuristic.value || weight.value || ties.value;
    *search = fp_default_search(
        (fp_algorithm)fp_tiled_word(algorithm, FP_WORDS_ALGORITHM, FP_ALGORITHM_ASTAR));
    search->heuristic =
        (fp_heuristic)fp_tiled_word(heuristic, FP_WORDS_HEURISTIC, (int)search->heuristic);
    search->weight = fp_tiled_number(weight, 0, FP_MAX_WEIGHT, search->weight);
    search->ties = (fp_ties)fp_tiled_word(ties, FP_WORDS_TIES, (int)search->ties);
}

static void add_start(marker_finder *finder, fp_tiled_node node, fp_cell cell) {
    const int32_t headings = fp_grid_headings(fp_map_grid(finder->level->map));
    const int64_t heading =
        fp_tiled_integer(fp_tiled_property(node, FP_TILED_HEADING), 0, headings - 1, 0);
    route_marker start = {
        node,
        fp_tiled_string(fp_tiled_property(node, FP_TILED_ROUTE), "route"),
        {.unit = unit_of(finder->level, node), .start = {cell, (int32_t)heading}}};
    read_search(node, &start.route);
    fp_tiled_append(node, &finder->starts, (const char *)&start, sizeof start);
}

static void read_arrival(const fp_level *level, fp_tiled_node goal, fp_route *route) {
    const fp_tiled_field heading = fp_tiled_property(goal, FP_TILED_GOAL_HEADING);
    const fp_tiled_field min_cost = fp_tiled_property(goal, FP_TILED_MIN_COST);
    const int32_t headings = fp_grid_headings(fp_map_grid(level->map));
    route->range =
        (int32_t)fp_tiled_integer(fp_tiled_property(goal, FP_TILED_RANGE), 0, FP_MAX_RANGE, 0);
    route->has_goal_heading = heading.value != NULL;
    route->goal_heading = (int32_t)fp_tiled_integer(heading, 0, headings - 1, 0);
    route->has_min_cost = min_cost.value != NULL;
    route->min_cost =
        fp_tiled_number(min_cost, 0, route->has_max_cost ? route->max_cost : INFINITY, 0);
}

static void add_goal(marker_finder *finder, fp_tiled_node node, fp_cell cell) {
    const fp_tiled_field max_cost = fp_tiled_property(node, FP_TILED_MAX_COST);
    const int arrive =
        fp_tiled_word(fp_tiled_property(node, FP_TILED_ARRIVE), FP_WORDS_ARRIVE, FP_ARRIVE_COVER);
    const int expect =
        fp_tiled_word(fp_tiled_property(node, FP_TILED_EXPECT), FP_WORDS_EXPECT, FP_EXPECT_PATH);
    route_marker goal = {.node = node,
                         .route = {.goal = cell,
                                   .arrive = (fp_arrive)arrive,
                                   .expect = (fp_expect)expect,
                                   .has_max_cost = max_cost.value != NULL,
                                   .max_cost = fp_tiled_number(max_cost, 0, INFINITY, 0)}};
    read_arrival(finder->level, node, &goal.route);
    fp_tiled_append(node, &finder->goals, (const char *)&goal, sizeof goal);
}

static void find_marker(void *context, const fp_tiled_marker *marker) {
    marker_finder *finder = context;
    const fp_tiled_node node = marker->object.node;
    if (fp_tiled_is_named(node, "start")) {
        add_start(finder, node, fp_tiled_marker_cell(marker));
    } else if (fp_tiled_is_named(node, "goal")) {
        add_goal(finder, node, fp_tiled_marker_cell(marker));
    }
    if (finder->starts.size > FP_MAX_ROUTES * sizeof(route_marker) ||
        finder->goals.size > FP_MAX_ROUTES * sizeof(route_marker)) {
        fp_tiled_fail(node, "past the limit of %d routes", FP_MAX_ROUTES);
    }
}

/* A level's routes need names that differ. `names` has those taken, and the next number for each.
 */
static fp_route *add_named_route(fp_level *level, const char *wanted, json_t *names) {
    json_t *number = json_object_get(names, wanted);
    fp_message numbered = {{0}};
    const char *name = wanted;
    while (json_object_get(names, name)) {
        numbered.text[0] = '\0';
        fp_message_add(&numbered, "%.200s %" JSON_INTEGER_FORMAT, wanted,
                       json_integer_value(number));
        json_integer_set(number, json_integer_value(number) + 1);
        name = numbered.text;
    }
    return json_object_set_new(names, name, json_integer(2)) == 0 ? fp_level_add_route(level, name)
                                                                  : NULL;
}

/* In the order of the file. A lone start serves every goal, and a lone goal every start. */
static void pair_markers(const marker_finder *finder, json_t *names) {
    const route_marker *starts = (const void *)finder->starts.bytes;
    const route_marker *goals = (const void *)finder->goals.bytes;
    const size_t start_count = finder->starts.size / sizeof *starts;
    const size_t goal_count = finder->goals.size / sizeof *goals;
    const size_t fewer = start_count < goal_count ? start_count : goal_count;
    const size_t more = start_count + goal_count - fewer;
    const size_t count = fewer == 1 ? more : fewer;
    for (size_t i = 0; i < count; i++) {
        const route_marker *start = &starts[start_count > 1 ? i : 0];
        fp_route *route = add_named_route(finder->level, start->route_name, names);
        if (!route) {
            fp_tiled_out_of_memory(finder->map);
            return;
        }
        fp_route whole = goals[goal_count > 1 ? i : 0].route;
        whole.name = route->name;
        whole.unit = start->route.unit;
        whole.start = start->route.start;
        whole.has_search = start->route.has_search;
        whole.search = start->route.search;
        *route = whole;
    }
    if (count < more) {
        const bool is_start = start_count > count;
        fp_message_add(&finder->map.reader->builder->import->route_warning,
                       "%sit has no %s, so it makes no route",
                       fp_tiled_place_text((is_start ? starts : goals)[count].node).text,
                       is_start ? "goal" : "start");
    }
}

/* `indexes` has each route's index under its name. */
static void add_route_cell(void *indexes, const fp_tiled_marker *marker) {
    const fp_tiled_node node = marker->object.node;
    const char *goal_of = fp_tiled_string(fp_tiled_property(node, FP_TILED_GOAL_OF), NULL);
    const char *name =
        goal_of ? goal_of : fp_tiled_string(fp_tiled_property(node, FP_TILED_BLOCKED_FOR), NULL);
    if (name == NULL) {
        return;
    }
    const json_t *index = json_object_get(indexes, name);
    if (index == NULL) {
        fp_tiled_fail(node, "it is for the route \"%.60s\", which the map does not have", name);
        return;
    }
    fp_route *route = &marker->all->level->routes[json_integer_value(index)];
    if ((goal_of ? route->goal_count : route->blocked_count) == FP_MAX_ROUTE_CELLS) {
        fp_tiled_fail(node, "past the limit of %d such cells in a route", FP_MAX_ROUTE_CELLS);
    } else if (!(goal_of ? fp_route_add_goal
                         : fp_route_add_blocked)(route, fp_tiled_marker_cell(marker))) {
        fp_tiled_out_of_memory(node);
    }
}

static void read_route_cells(const fp_tiled_markers *all) {
    json_t *indexes = json_object();
    for (size_t i = 0; i < all->level->route_count; i++) {
        if (json_object_set_new(indexes, all->level->routes[i].name, json_integer((json_int_t)i))) {
            fp_tiled_out_of_memory(all->map);
        }
    }
    fp_tiled_visit_markers(all, add_route_cell, indexes);
    json_decref(indexes);
}

void fp_tiled_read_routes(fp_tiled_node map, const fp_tiled_frame *frame,
                          const fp_tiled_layers *layers, const fp_tiled_tilesets *tilesets,
                          fp_level *level) {
    const fp_tiled_markers all = {map, frame, layers, tilesets, level};
    fp_tiled_check_properties(&all);
    marker_finder finder = {.map = map, .level = level};
    fp_tiled_visit_markers(&all, find_marker, &finder);
    if (!fp_tiled_failed(map)) {
        json_t *names = json_object();
        pair_markers(&finder, names);
        json_decref(names);
    }
    free(finder.starts.bytes);
    free(finder.goals.bytes);
    read_route_cells(&all);
    fp_tiled_read_links(&all);
}
