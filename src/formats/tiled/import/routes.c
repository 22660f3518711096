#include "tiled/import/routes.h"

#include "tiled/import/objects.h"
#include "tiled/parse/fields.h"
#include "tiled/properties.h"

#include <inttypes.h>
#include <level/edit.h>
#include <level/message.h>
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
    const fp_tiled_frame *frame;
    fp_tiled_index tilesets;
    fp_level *level;
    fp_tiled_buffer starts, goals; /* of route_marker */
} marker_finder;

static fp_cell cell_of(const marker_finder *finder, const fp_tiled_layer *layer,
                       const fp_tiled_object *object) {
    const fp_tiled_layout *layout = &finder->frame->layout;
    const fp_tiled_point point = fp_tiled_object_point(object, layout, finder->tilesets);
    const fp_tiled_cell cell = fp_tiled_cell_at(
        layout, (fp_tiled_point){point.x + layer->offset.x, point.y + layer->offset.y});
    if (!fp_tiled_box_contains(finder->frame->source, cell)) {
        fp_tiled_fail(object->node, "it is on cell %" PRId64 ",%" PRId64 ", which is off the map",
                      cell.x, cell.y);
        return (fp_cell){0, 0};
    }
    return fp_tiled_level_cell(finder->frame, cell);
}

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

static void add_start(marker_finder *finder, fp_tiled_node node, fp_cell cell) {
    const int32_t headings = fp_grid_headings(fp_map_grid(finder->level->map));
    const int64_t heading =
        fp_tiled_integer(fp_tiled_property(node, FP_TILED_HEADING), 0, headings - 1, 0);
    const route_marker start = {
        node,
        fp_tiled_string(fp_tiled_property(node, FP_TILED_ROUTE), "route"),
        {.unit = unit_of(finder->level, node), .start = {cell, (int32_t)heading}}};
    fp_tiled_append(node, &finder->starts, (const char *)&start, sizeof start);
}

static void add_goal(marker_finder *finder, fp_tiled_node node, fp_cell cell) {
    const fp_tiled_field max_cost = fp_tiled_property(node, FP_TILED_MAX_COST);
    const int arrive =
        fp_tiled_word(fp_tiled_property(node, FP_TILED_ARRIVE), FP_WORDS_ARRIVE, FP_ARRIVE_COVER);
    const int expect =
        fp_tiled_word(fp_tiled_property(node, FP_TILED_EXPECT), FP_WORDS_EXPECT, FP_EXPECT_PATH);
    const route_marker goal = {.node = node,
                               .route = {.goal = cell,
                                         .arrive = (fp_arrive)arrive,
                                         .expect = (fp_expect)expect,
                                         .has_max_cost = max_cost.value != NULL,
                                         .max_cost = fp_tiled_number(max_cost, 0, INFINITY, 0)}};
    fp_tiled_append(node, &finder->goals, (const char *)&goal, sizeof goal);
}

static void find_markers(marker_finder *finder, const fp_tiled_layer *layer) {
    const json_t *objects = fp_tiled_list(layer->node, "objects");
    for (size_t i = 0; i < json_array_size(objects) && !layer->node.reader->failed; i++) {
        const fp_tiled_object object =
            fp_tiled_read_object(layer->node, json_array_get(objects, i));
        if (fp_tiled_is_named(object.node, "start", strlen("start"))) {
            add_start(finder, object.node, cell_of(finder, layer, &object));
        } else if (fp_tiled_is_named(object.node, "goal", strlen("goal"))) {
            add_goal(finder, object.node, cell_of(finder, layer, &object));
        }
        if (finder->starts.size > FP_MAX_ROUTES * sizeof(route_marker) ||
            finder->goals.size > FP_MAX_ROUTES * sizeof(route_marker)) {
            fp_tiled_fail(object.node, "past the limit of %d routes", FP_MAX_ROUTES);
        }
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
        *route = whole;
    }
    if (count < more) {
        fp_tiled_warn(start_count > count ? starts[count].node : goals[count].node,
                      "it has no %s, so it makes no route", start_count > count ? "goal" : "start");
    }
}

void fp_tiled_read_routes(fp_tiled_node map, const fp_tiled_frame *frame,
                          const fp_tiled_layers *layers, fp_tiled_index tilesets, fp_level *level) {
    marker_finder finder = {.map = map, .frame = frame, .tilesets = tilesets, .level = level};
    for (size_t i = 0; i < layers->count; i++) {
        find_markers(&finder, &layers->items[i]);
    }
    if (!map.reader->failed) {
        json_t *names = json_object();
        pair_markers(&finder, names);
        json_decref(names);
    }
    free(finder.starts.bytes);
    free(finder.goals.bytes);
}
