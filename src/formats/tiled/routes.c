/* Makes routes of the objects named start and goal, and links of those that name another object. */
#include "tiled/routes.h"

#include "tiled/tree.h"

#include <inttypes.h>
#include <level/edit.h>
#include <level/message.h>
#include <level/route.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void fp_tiled_visit_markers(const fp_tiled_markers *all,
                            void visit(void *context, const fp_tiled_marker *marker),
                            void *context) {
    for (size_t index = 0; index < all->layers->count; index++) {
        const fp_tiled_layer *layer = &all->layers->items[index];
        const json_t *objects = fp_tiled_list(layer->node, "objects");
        for (size_t i = 0; i < json_array_size(objects) && !fp_tiled_failed(layer->node); i++) {
            const fp_tiled_marker marker = {
                all, layer, fp_tiled_read_object(layer->node, json_array_get(objects, i))};
            visit(context, &marker);
        }
    }
}

/* Fails if it is off the map. */
static fp_cell marker_cell(const fp_tiled_marker *marker) {
    const fp_tiled_frame *frame = marker->all->frame;
    const fp_tiled_point offset = marker->layer->offset;
    const fp_tiled_point point =
        fp_tiled_object_point(&marker->object, &frame->layout, marker->all->tilesets);
    const fp_tiled_cell cell =
        fp_tiled_cell_at(&frame->layout, (fp_tiled_point){point.x + offset.x, point.y + offset.y});
    if (!fp_tiled_box_contains(frame->source, cell)) {
        fp_tiled_fail(marker->object.node,
                      "it is on cell %" PRId64 ",%" PRId64 ", which is off the map", cell.x,
                      cell.y);
        return (fp_cell){0, 0};
    }
    return fp_tiled_level_cell(frame, cell);
}

/* A link's first object names its second by id. One pass notes the ids that are named, a second
 * finds their cells, and a third makes the links. */

typedef struct object_id {
    char text[24];
} object_id;

static object_id id_in(fp_tiled_field field) {
    object_id id;
    snprintf(id.text, sizeof id.text, "%" PRId64, fp_tiled_integer(field, 0, UINT32_MAX, 0));
    return id;
}

/* `ends` has a cell, or null until it is found, for each id that a link names. */
static void note_end(void *ends, const fp_tiled_marker *marker) {
    const fp_tiled_field to = fp_tiled_property(marker->object.node, FP_TILED_LINK_TO);
    if (to.value != NULL && json_object_set_new(ends, id_in(to).text, json_null()) != 0) {
        fp_tiled_out_of_memory(marker->all->map);
    }
}

static void find_end(void *ends, const fp_tiled_marker *marker) {
    const fp_tiled_field own = fp_tiled_member(marker->object.node, "id");
    const object_id id = id_in(own);
    if (own.value != NULL && json_object_get(ends, id.text) != NULL) {
        const fp_cell cell = marker_cell(marker);
        if (json_object_set_new(ends, id.text, json_pack("[ii]", cell.x, cell.y)) != 0) {
            fp_tiled_out_of_memory(marker->all->map);
        }
    }
}

/* `units` has room for FP_MAX_UNITS. */
static void read_units(const fp_level *level, fp_tiled_node node, size_t *units, fp_link *link) {
    const char *text = fp_tiled_string(fp_tiled_property(node, FP_TILED_LINK_UNITS), "");
    if (text[0] == '\0') {
        return;
    }
    json_t *names = json_loads(text, 0, NULL);
    bool listed = json_is_array(names) && json_array_size(names) <= FP_MAX_UNITS;
    link->units = units;
    for (size_t i = 0; listed && i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        units[link->unit_count] =
            name == NULL ? level->unit_count : fp_level_find_unit(level, name);
        listed = units[link->unit_count++] < level->unit_count;
    }
    if (!listed) {
        fp_tiled_fail(node,
                      "\"" FP_TILED_LINK_UNITS "\" must list units of the level, like "
                      "[\"%.60s\"], not %.60s",
                      level->units[0].name, text);
    }
    json_decref(names);
}

static void add_link(void *ends, const fp_tiled_marker *marker) {
    const fp_tiled_node node = marker->object.node;
    const fp_tiled_field to = fp_tiled_property(node, FP_TILED_LINK_TO);
    if (to.value == NULL) {
        return;
    }
    fp_level *level = marker->all->level;
    size_t units[FP_MAX_UNITS];
    fp_link link = {
        .from = marker_cell(marker),
        .cost = fp_tiled_number(fp_tiled_property(node, FP_TILED_LINK_COST), 0, FP_MAX_LENGTH, 1),
        .two_way = fp_tiled_is_true(fp_tiled_property(node, FP_TILED_TWO_WAY))};
    read_units(level, node, units, &link);
    const object_id id = id_in(to);
    if (json_unpack(json_object_get(ends, id.text), "[ii]", &link.to.x, &link.to.y) != 0) {
        fp_tiled_fail(node, "it links to object %s, which the map does not have", id.text);
    } else if (level->link_count == FP_MAX_LINKS) {
        fp_tiled_fail(node, "past the limit of %d links", FP_MAX_LINKS);
    } else if (!fp_level_add_link(level, &link)) {
        fp_tiled_out_of_memory(node);
    }
}

static void read_links(const fp_tiled_markers *all) {
    json_t *ends = json_object();
    fp_tiled_visit_markers(all, note_end, ends);
    if (json_object_size(ends) > 0) {
        fp_tiled_visit_markers(all, find_end, ends);
        fp_tiled_visit_markers(all, add_link, ends);
    }
    json_decref(ends);
}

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
    route->sight = fp_tiled_is_true(fp_tiled_property(goal, FP_TILED_SIGHT));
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
        add_start(finder, node, marker_cell(marker));
    } else if (fp_tiled_is_named(node, "goal")) {
        add_goal(finder, node, marker_cell(marker));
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
        const char *group = fp_tiled_string(fp_tiled_property(start->node, FP_TILED_GROUP), "");
        if (group[0] != '\0' && !fp_level_rename(&route->group, group)) {
            fp_tiled_out_of_memory(finder->map);
        }
    }
    if (count < more) {
        const bool is_start = start_count > count;
        fp_message_add(&finder->map.reader->builder->import->route_warning,
                       "%sit has no %s, so it makes no route",
                       fp_tiled_place_text((is_start ? starts : goals)[count].node).text,
                       is_start ? "goal" : "start");
    }
}

const char *fp_tiled_list_property(fp_route_list list) {
    static const char *const names[FP_ROUTE_LISTS] = {FP_TILED_BLOCKED_FOR, FP_TILED_HALT_FOR,
                                                      FP_TILED_PASS_FOR, FP_TILED_EXTRA_FOR};
    return names[list];
}

/* The route that this property of the marker names, or NULL. `indexes` has each route's index under
 * its name. */
static fp_route *route_named_by(const json_t *indexes, const fp_tiled_marker *marker,
                                const char *property) {
    const fp_tiled_node node = marker->object.node;
    const char *name = fp_tiled_string(fp_tiled_property(node, property), NULL);
    const json_t *index = name != NULL ? json_object_get(indexes, name) : NULL;
    if (name != NULL && index == NULL) {
        fp_tiled_fail(node, "it is for the route \"%.60s\", which the map does not have", name);
    }
    return index != NULL ? &marker->all->level->routes[json_integer_value(index)] : NULL;
}

/* For a cell that could not be added to a list of `count`. */
static void refuse_cell(fp_tiled_node node, size_t count) {
    if (count == FP_MAX_ROUTE_CELLS) {
        fp_tiled_fail(node, "past the limit of %d such cells in a route", FP_MAX_ROUTE_CELLS);
    } else {
        fp_tiled_out_of_memory(node);
    }
}

static void add_listed_cell(const fp_tiled_marker *marker, fp_route *route, fp_route_list list) {
    const fp_tiled_node node = marker->object.node;
    const fp_level *level = marker->all->level;
    const fp_tiled_field cost = fp_tiled_property(node, FP_TILED_EXTRA);
    const fp_extra item = {marker_cell(marker), fp_tiled_number(cost, 0, FP_MAX_LENGTH, 0)};
    if (list == FP_CELLS_EXTRA && cost.value == NULL) {
        fp_tiled_fail(node, "it needs a cost in \"" FP_TILED_EXTRA "\"");
    } else if (!fp_route_list_add(route, list, &item, 1)) {
        refuse_cell(node, fp_route_list_count(route, list));
    } else if (fp_route_lacks_points(level, route)) {
        fp_tiled_fail(node, "it halts the unit \"%.60s\", which has no points to lose",
                      level->units[route->unit].name);
    }
}

static void add_route_cells(void *indexes, const fp_tiled_marker *marker) {
    fp_route *route = route_named_by(indexes, marker, FP_TILED_GOAL_OF);
    if (route != NULL && !fp_route_add_goal(route, marker_cell(marker))) {
        refuse_cell(marker->object.node, route->goal_count);
    }
    for (int list = 0; list < FP_ROUTE_LISTS; list++) {
        route = route_named_by(indexes, marker, fp_tiled_list_property((fp_route_list)list));
        if (route != NULL) {
            add_listed_cell(marker, route, (fp_route_list)list);
        }
    }
}

static void read_route_cells(const fp_tiled_markers *all) {
    json_t *indexes = json_object();
    for (size_t i = 0; i < all->level->route_count; i++) {
        if (json_object_set_new(indexes, all->level->routes[i].name, json_integer((json_int_t)i))) {
            fp_tiled_out_of_memory(all->map);
        }
    }
    fp_tiled_visit_markers(all, add_route_cells, indexes);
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
    read_links(&all);
}
