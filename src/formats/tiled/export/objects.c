#include "tiled/export/objects.h"

#include "tiled/properties.h"
#include "json/text.h"

#include <level/places.h>
#include <level/words.h>
#include <stdlib.h>

/* What an object and a property count for, at most, against the reader's limit on values, and
 * what the rest of the map may need. */
enum { OBJECT_VALUES = 12, PROPERTY_VALUES = 6, OTHER_VALUES = 200000 };

fp_tmx_objects fp_tmx_count_objects(const fp_level *level) {
    fp_tmx_objects count = {.objects = 2 * level->link_count};
    size_t values = OTHER_VALUES + level->link_count * (2 * OBJECT_VALUES + 4 * PROPERTY_VALUES);
    for (; count.routes < level->route_count; count.routes++) {
        const fp_route *route = &level->routes[count.routes];
        size_t goals = 0;
        fp_route_goals(route, &goals);
        const size_t marks = goals - 1 + route->blocked_count;
        const int properties = 6 + 4 * route->has_search + route->has_min_cost +
                               route->has_goal_heading + (route->range != 0);
        values += (2 + marks) * OBJECT_VALUES + ((size_t)properties + marks) * PROPERTY_VALUES;
        if (values > FP_MAX_JSON_VALUES) {
            break;
        }
        count.objects += 2 + marks;
    }
    return count;
}

static void open_point(fp_tmx_writer *writer, const char *name, fp_cell cell) {
    const fp_tiled_point centre = fp_tiled_centre(&writer->layout, (fp_tiled_cell){cell.x, cell.y});
    fprintf(writer->out, "  <object id=\"%zu\" name=\"%s\" x=\"%s\" y=\"%s\">\n   <point/>\n",
            ++writer->objects, name, fp_number_format(centre.x, 17).text,
            fp_number_format(centre.y, 17).text);
}

static void open_marker(fp_tmx_writer *writer, const char *name, fp_cell cell) {
    open_point(writer, name, cell);
    fputs("   <properties>\n", writer->out);
}

static void close_marker(const fp_tmx_writer *writer) {
    fputs("   </properties>\n  </object>\n", writer->out);
}

static void put_word(fp_tmx_writer *writer, const char *name, fp_vocabulary words, int value) {
    fp_tmx_property(writer, name, "string", fp_word(words, value));
}

static void put_start(fp_tmx_writer *writer, const fp_route *route) {
    const char *unit = writer->level->units[route->unit].name;
    open_marker(writer, "start", route->start.cell);
    fp_tmx_property(writer, FP_TILED_ROUTE, "string", route->name);
    writer->has_respelt_route |= !fp_xml_can_hold(route->name);
    if (fp_xml_can_hold(unit)) {
        fp_tmx_property(writer, FP_TILED_UNIT, "string", unit);
    } else {
        fp_tmx_number(writer, FP_TILED_UNIT, "int", (double)route->unit);
    }
    if (route->start.heading != 0) {
        fp_tmx_number(writer, FP_TILED_HEADING, "int", route->start.heading);
    }
    if (route->has_search) {
        put_word(writer, FP_TILED_ALGORITHM, FP_WORDS_ALGORITHM, (int)route->search.algorithm);
        put_word(writer, FP_TILED_HEURISTIC, FP_WORDS_HEURISTIC, (int)route->search.heuristic);
        fp_tmx_number(writer, FP_TILED_WEIGHT, "float", route->search.weight);
        put_word(writer, FP_TILED_TIES, FP_WORDS_TIES, (int)route->search.ties);
    }
    close_marker(writer);
}

static void put_goal(fp_tmx_writer *writer, const fp_route *route, fp_cell cell) {
    open_marker(writer, "goal", cell);
    put_word(writer, FP_TILED_ARRIVE, FP_WORDS_ARRIVE, (int)route->arrive);
    if (route->range != 0) {
        fp_tmx_number(writer, FP_TILED_RANGE, "int", route->range);
    }
    if (route->has_goal_heading) {
        fp_tmx_number(writer, FP_TILED_GOAL_HEADING, "int", route->goal_heading);
    }
    if (route->expect != FP_EXPECT_PATH) {
        put_word(writer, FP_TILED_EXPECT, FP_WORDS_EXPECT, (int)route->expect);
    }
    if (route->has_min_cost) {
        fp_tmx_number(writer, FP_TILED_MIN_COST, "float", route->min_cost);
    }
    if (route->has_max_cost) {
        fp_tmx_number(writer, FP_TILED_MAX_COST, "float", route->max_cost);
    }
    close_marker(writer);
}

static void put_mark(fp_tmx_writer *writer, const char *name, const char *property,
                     const fp_route *route, fp_cell cell) {
    open_marker(writer, name, cell);
    fp_tmx_property(writer, property, "string", route->name);
    close_marker(writer);
}

bool fp_tmx_put_routes(fp_tmx_writer *writer, size_t count) {
    for (size_t index = 0; index < count; index++) {
        const fp_route *route = &writer->level->routes[index];
        size_t goal_count = 0;
        const fp_cell *goals = fp_route_goals(route, &goal_count);
        put_start(writer, route);
        put_goal(writer, route, goals[0]);
        for (size_t i = 1; i < goal_count; i++) {
            put_mark(writer, "other goal", FP_TILED_GOAL_OF, route, goals[i]);
        }
        for (size_t i = 0; i < route->blocked_count; i++) {
            put_mark(writer, "closed cell", FP_TILED_BLOCKED_FOR, route, route->blocked[i]);
        }
        if (!fp_save_progress(writer->save, 1)) {
            return false;
        }
    }
    return true;
}

/* As a JSON list, since a name may hold a comma. */
static bool put_link_units(fp_tmx_writer *writer, const fp_link *link) {
    json_t *names = json_array();
    bool listed = names != NULL;
    for (size_t i = 0; listed && i < link->unit_count; i++) {
        const char *name = writer->level->units[link->units[i]].name;
        listed = json_array_append_new(names, json_string(name)) == 0;
    }
    char *text = listed ? json_dumps(names, 0) : NULL;
    json_decref(names);
    if (text == NULL) {
        return false;
    }
    fp_tmx_property(writer, FP_TILED_LINK_UNITS, "string", text);
    free(text);
    return true;
}

bool fp_tmx_put_links(fp_tmx_writer *writer) {
    for (size_t i = 0; i < writer->level->link_count; i++) {
        const fp_link *link = &writer->level->links[i];
        open_marker(writer, "link", link->from);
        fp_tmx_number(writer, FP_TILED_LINK_TO, "object", (double)writer->objects + 1);
        fp_tmx_number(writer, FP_TILED_LINK_COST, "float", link->cost);
        fp_tmx_property(writer, FP_TILED_TWO_WAY, "bool", link->two_way ? "true" : "false");
        if (link->units != NULL && !put_link_units(writer, link)) {
            return false;
        }
        close_marker(writer);
        open_point(writer, "link end", link->to);
        fputs("  </object>\n", writer->out);
    }
    return true;
}
