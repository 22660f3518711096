#include "movingai/scenario.h"

#include "common/linked_path.h"
#include "common/losses.h"
#include "common/open.h"
#include "common/text.h"

#include <formats/loading.h>
#include <formats/scenario.h>
#include <level/edit.h>
#include <level/message.h>
#include <level/words.h>
#include <math.h>
#include <platform/files.h>
#include <platform/folders.h>
#include <platform/paths.h>
#include <platform/strings.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Some files round their lengths to two decimals. */
static const double TOLERANCE = 0.0051;
static const char BLANKS[] = " \t";

typedef struct scenario_query {
    char line[1024]; /* cut into fields; `map` points into it */
    const char *map;
    int32_t width, height;
    fp_cell start, goal;
    double length;
} scenario_query;

/* Fields are taken from the right, because the map's name may have spaces in it. */
static const char *cut_last_field(char *line) {
    char *field = line + strlen(line);
    while (field > line && strchr(BLANKS, field[-1]) == NULL) {
        field--;
    }
    for (char *end = field; end > line && strchr(BLANKS, end[-1]) != NULL; end--) {
        end[-1] = '\0';
    }
    return field;
}

static bool parse_query(const fp_text *text, scenario_query *query) {
    if (text->length >= sizeof query->line) {
        return fp_text_fail(text, "longer than the limit of %zu bytes", sizeof query->line - 1);
    }
    memcpy(query->line, text->line, text->length);
    query->line[text->length] = '\0';
    int32_t *const numbers[] = {&query->goal.y,  &query->goal.x, &query->start.y,
                                &query->start.x, &query->height, &query->width};
    const char *length = cut_last_field(query->line);
    bool parsed = true;
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        parsed &= fp_integer_parse(cut_last_field(query->line), INT32_MIN, INT32_MAX, numbers[i]);
    }
    const char *after_bucket = query->line + strcspn(query->line, BLANKS);
    query->map = after_bucket + strspn(after_bucket, BLANKS);
    if (!parsed || query->map[0] == '\0') {
        return fp_text_fail(text, "expected bucket, map, width, height, start x, start y, goal x, "
                                  "goal y and length, between spaces or tabs");
    }
    return (fp_number_parse(length, &query->length) && query->length >= 0 &&
            query->length < 1e12) ||
           fp_text_fail(text, "the length must be a number such as 12.5, not \"%.40s\"", length);
}

static bool read_version(fp_text *text) {
    static const char word[] = "version";
    char number[16] = "";
    if (fp_text_next_filled_line(text) &&
        fp_compare_caseless_n(text->line, word, strlen(word)) == 0) {
        const size_t start = strlen(word) + strspn(text->line + strlen(word), BLANKS);
        const size_t length = start < text->length ? text->length - start : 0;
        snprintf(number, sizeof number, "%.*s", (int)length, text->line + start);
    }
    double version = 0;
    return (fp_number_parse(number, &version) && version == 1) ||
           fp_text_fail(text, "a Moving AI scenario must begin with \"version 1\"");
}

typedef struct map_search {
    const char *name;
    fp_path parent, found;
} map_search;

/* Of several, the first by name, since a folder is listed in no order. */
static bool look_in_sibling(void *context, const char *sibling) {
    map_search *search = context;
    fp_path path;
    if (fp_path_join(&path, search->parent.text, sibling) &&
        fp_path_join(&path, path.text, search->name) && fp_file_exists(path.text) &&
        (search->found.text[0] == '\0' || strcmp(path.text, search->found.text) < 0)) {
        search->found = path;
    }
    return true;
}

/* The folder in a map's name is often wrong, so its base name is tried first. The benchmarks come
 * as a folder of maps and a folder of scenarios, such as dao-map and dao-scen. */
static bool find_map(const char *scenario, const char *name, const char *base, fp_path *path) {
    fp_path above;
    const char *const candidates[] = {base, name,
                                      fp_path_join(&above, "..", name) ? above.text : base};
    for (size_t i = 0; i < sizeof candidates / sizeof *candidates; i++) {
        if (fp_linked_path(scenario, candidates[i], path) && fp_file_exists(path->text)) {
            return true;
        }
    }
    map_search search = {.name = base};
    if (fp_path_beside(scenario, "..", &search.parent)) {
        fp_folder_list(search.parent.text, look_in_sibling, &search);
    }
    *path = search.found;
    return path->text[0] != '\0';
}

/* The map's import and files stand for the scenario's. */
static bool load_map(const fp_source *scenario, const char *path, fp_level **level,
                     fp_message *message) {
    fp_source map = *scenario;
    map.path = path;
    return fp_read_file(&map, level, message);
}

static bool load_named_map(const fp_text *text, const char *name, const fp_source *scenario,
                           fp_level **level) {
    const char *base = fp_path_name(name);
    base = strrchr(base, '\\') == NULL ? base : strrchr(base, '\\') + 1;
    if (!fp_path_has_extension(base, ".map")) {
        return fp_text_fail(text, "the map \"%.200s\" is not a .map file", name);
    }
    fp_path path;
    return find_map(text->path, name, base, &path)
               ? load_map(scenario, path.text, level, text->message)
               : fp_text_fail(text,
                              "cannot find the map \"%.200s\" beside the scenario, or in a folder "
                              "beside its own",
                              base);
}

static bool add_route(const fp_text *text, const scenario_query *query, fp_level *level) {
    const int32_t width = fp_map_width(level->map);
    const int32_t height = fp_map_height(level->map);
    if (query->width != width || query->height != height) {
        return fp_text_fail(text, "the query is for a map of %dx%d, but the map is %dx%d",
                            query->width, query->height, width, height);
    }
    if (!fp_map_contains(level->map, query->start) || !fp_map_contains(level->map, query->goal)) {
        return fp_text_fail(text, "the start or the goal is off the map, which is %dx%d", width,
                            height);
    }
    if (level->route_count == FP_MAX_ROUTES) {
        return fp_text_fail(text, "more queries than the limit of %d", FP_MAX_ROUTES);
    }
    char name[80];
    snprintf(name, sizeof name, "%zu: %d,%d to %d,%d", level->route_count + 1, query->start.x,
             query->start.y, query->goal.x, query->goal.y);
    fp_route *route = fp_level_add_route(level, name);
    if (route == NULL) {
        return fp_fail_memory(text->message, text->path);
    }
    route->start.cell = query->start;
    route->goal = query->goal;
    if (query->length == 0 &&
        (query->start.x != query->goal.x || query->start.y != query->goal.y)) {
        route->expect = FP_EXPECT_NO_PATH;
    } else if (fp_map_grid(level->map) == FP_GRID_SQUARE) {
        /* Rounded, so that a saved level shows the sum and not its binary error. */
        route->has_max_cost = true;
        route->max_cost = round((query->length + TOLERANCE) * 1e8) / 1e8;
    }
    return true;
}

static bool read_scenario(const fp_source *source, const char *map_path, fp_level **level,
                          fp_message *message) {
    fp_text text;
    scenario_query first = {.map = ""};
    if (!fp_text_open(source, &text, message) || !read_version(&text)) {
        return false;
    }
    if (!fp_text_next_filled_line(&text)) {
        return fp_text_fail(&text, "the scenario has no queries");
    }
    fp_level *read = NULL;
    if (!parse_query(&text, &first) ||
        !(map_path == NULL ? load_named_map(&text, first.map, source, &read)
                           : fp_level_load(map_path, &source->options, &read, message)) ||
        read == NULL) {
        return false;
    }
    while (read->route_count > 0) {
        fp_level_remove_route(read, read->route_count - 1);
    }
    bool whole = add_route(&text, &first, read);
    scenario_query query = {.map = ""};
    while (whole && fp_text_next_filled_line(&text)) {
        whole = parse_query(&text, &query) &&
                (strcmp(query.map, first.map) == 0 ||
                 fp_text_fail(&text, "a second map, \"%.200s\"; a scenario has one", query.map)) &&
                add_route(&text, &query, read);
    }
    return fp_read_finish(whole, read, level);
}

bool fp_read_scenario_level(const fp_source *source, fp_level **level, fp_message *message) {
    return read_scenario(source, NULL, level, message);
}

bool fp_scenario_load(const char *path, const char *map_path, const fp_load_options *options,
                      fp_level **level, fp_message *message) {
    fp_source source = {.path = path, .options = *options};
    char *bytes = NULL;
    if (!fp_load_file(path, &bytes, &source.size, message)) {
        return false;
    }
    source.bytes = bytes;
    const bool read = read_scenario(&source, map_path, level, message);
    free(bytes);
    return read;
}

const char *fp_scenario_difference(const fp_level *level, size_t unit) {
    const fp_unit_def def = fp_level_unit_def(level, unit);
    const fp_rules assumed = fp_default_rules();
    if (fp_map_grid(level->map) != FP_GRID_SQUARE) {
        return "the published lengths are for squares";
    }
    if (fp_shape_offsets(&def.shape, NULL, 0) > 1) {
        return "the published lengths are for a 1x1 unit";
    }
    if (!fp_same_rules(&def.rules, &assumed)) {
        return "the published lengths are for 8 moves, no cut corners and steps of 1 and root 2";
    }
    for (int kind = 0; kind < FP_KINDS; kind++) {
        if (fp_map_count(level->map, (uint8_t)kind) > 0 && def.costs[kind] != FP_IMPASSABLE &&
            def.costs[kind] != 1) {
            return "the published lengths are for terrain that all costs 1";
        }
    }
    return NULL;
}

double fp_scenario_length(const fp_route *route) {
    return route->has_max_cost ? route->max_cost - TOLERANCE : 0;
}

bool fp_scenario_agrees(const fp_route *route, fp_status status, double cost) {
    if (route->expect == FP_EXPECT_NO_PATH) {
        return status != FP_STATUS_FOUND;
    }
    return status == FP_STATUS_FOUND && fabs(cost - fp_scenario_length(route)) <= TOLERANCE;
}
