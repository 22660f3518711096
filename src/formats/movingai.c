/* The Moving AI benchmarks: maps (.map), which are read and written, and scenarios (.scen), which
 * are queries on one map with their optimal lengths. */
#include "importers.h"

#include "builder.h"
#include "input.h"
#include "output.h"

#include <formats/loading.h>
#include <formats/scenario.h>
#include <level/edit.h>
#include <level/message.h>
#include <level/words.h>
#include <math.h>
#include <platform/files.h>
#include <platform/strings.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct lettered_terrain {
    uint8_t kind;
    const char *name;
    double cost;
    uint32_t color;
} lettered_terrain;

/* Swamp and water are terrain, and keep their letters. */
static const lettered_terrain TERRAINS[] = {{'S', "swamp", 1, 0x9DB58A},
                                            {'W', "water", FP_IMPASSABLE, 0x3F8FA8}};
enum { TERRAIN_COUNT = sizeof TERRAINS / sizeof *TERRAINS };

static bool read_header(fp_text *text, int32_t *width, int32_t *height) {
    while (fp_text_next_filled_line(text)) {
        char line[64];
        snprintf(line, sizeof line, "%.*s", (int)text->length, text->line);
        char *value = line + strcspn(line, " \t");
        if (*value != '\0') {
            *value++ = '\0';
        }
        if (fp_compare_caseless(line, "map") == 0 && *value == '\0') {
            return (*width > 0 && *height > 0) ||
                   fp_text_fail(text, "\"height\" and \"width\" must come before \"map\"");
        }
        int32_t *side = fp_compare_caseless(line, "width") == 0    ? width
                        : fp_compare_caseless(line, "height") == 0 ? height
                                                                   : NULL;
        if (side == NULL && fp_compare_caseless(line, "type") != 0) {
            return fp_text_fail(text, "expected type, height, width or map, not \"%s\"", line);
        }
        if (side != NULL && !fp_integer_parse(value, 1, FP_MAX_SIDE, side)) {
            return fp_text_fail(text, "the %s must be from 1 to the limit of %d, not \"%s\"", line,
                                FP_MAX_SIDE, value);
        }
    }
    return fp_text_fail(text, "the file ends before the line \"map\"");
}

/* The file has `width` by `height` cells. If the import has another size, each of its cells takes
 * the one at the same share of the way across and down, as in the benchmarks' own library. */
static bool read_rows(fp_text *text, fp_builder *builder, int32_t width, int32_t height) {
    const fp_import *import = builder->import;
    uint8_t row[FP_MAX_SIDE];
    int32_t scaled_y = 0;
    for (int32_t y = 0; y < height; y++) {
        if (!fp_text_next_filled_line(text)) {
            return fp_text_fail(text, "the file ends after %d of its %d rows", y, height);
        }
        if (text->length != (size_t)width) {
            return fp_text_fail(text, "this row has %zu cells, but the width is %d", text->length,
                                width);
        }
        for (int32_t x = 0; x < width; x++) {
            if (text->line[x] <= ' ' || text->line[x] > '~') {
                return fp_text_fail(text, "cell [%d, %d] is %s, not a letter such as . G @ O T S W",
                                    x, y, fp_character_name(text->line[x]).text);
            }
        }
        for (int32_t x = 0; x < import->width; x++) {
            row[x] = (uint8_t)text->line[width == import->width ? x : x * width / import->width];
        }
        for (; scaled_y * height / import->height == y; scaled_y++) {
            fp_builder_put_characters(builder, scaled_y, row);
        }
        if (builder->failed) {
            return false;
        }
    }
    return !fp_text_next_filled_line(text) ||
           fp_text_fail(text, "more rows than the height of %d", height);
}

/* The format's own terrains come first in a level, and in their own order. */
static bool declare_terrains(fp_builder *builder) {
    const fp_layer *layer = &builder->import->layers[0];
    for (const lettered_terrain *known = TERRAINS; known < TERRAINS + TERRAIN_COUNT; known++) {
        for (size_t i = 0; i < layer->label_count; i++) {
            if (layer->labels[i].traits->symbol != known->kind) {
                continue;
            }
            fp_terrain *terrain =
                fp_level_add_terrain(builder->import->settings, known->kind, known->name);
            if (terrain == NULL) {
                return fp_builder_out_of_memory(builder);
            }
            terrain->has_color = layer->labels[i].has_color = true;
            terrain->color = layer->labels[i].color = known->color;
            terrain->cost = known->cost;
            layer->labels[i].traits = fp_builder_traits(
                builder, (fp_traits){.name = known->name,
                                     .cost = known->cost,
                                     .is_impassable = known->cost == FP_IMPASSABLE,
                                     .symbol = known->kind});
        }
    }
    return true;
}

bool fp_import_movingai_map(fp_builder *builder) {
    fp_text text;
    int32_t width = 0;
    int32_t height = 0;
    const fp_input *file = builder->source;
    return fp_text_open(file, &text, builder->message) && read_header(&text, &width, &height) &&
           fp_builder_begin(builder, FP_IMPORT_MOVINGAI, FP_GRID_SQUARE,
                            file->scaled_width ? file->scaled_width : width,
                            file->scaled_height ? file->scaled_height : height) &&
           fp_builder_only_layer(builder) && read_rows(&text, builder, width, height) &&
           declare_terrains(builder);
}

static bool has_own_letter(const fp_terrain *terrain) {
    for (const lettered_terrain *known = TERRAINS; known < TERRAINS + TERRAIN_COUNT; known++) {
        if (terrain->kind == known->kind && terrain->cost == known->cost &&
            terrain->color == known->color && strcmp(terrain->name, known->name) == 0) {
            return true;
        }
    }
    return false;
}

bool fp_write_movingai_map(const fp_level *level, const fp_sink *sink, fp_message *message) {
    char letters[FP_KINDS];
    memset(letters, '@', sizeof letters);
    letters[FP_FLOOR] = '.';
    bool loses_terrain = false;
    for (size_t i = 0; i < level->terrain_count; i++) {
        const fp_terrain *terrain = &level->terrains[i];
        letters[terrain->kind] = terrain->cost == FP_IMPASSABLE ? 'W' : 'S';
        loses_terrain |= !has_own_letter(terrain);
    }
    const size_t width = (size_t)fp_map_width(level->map);
    const uint8_t *cell = fp_map_cells(level->map);
    fprintf(sink->out, "type octile\nheight %d\nwidth %zu\nmap\n", fp_map_height(level->map),
            width);
    char line[FP_MAX_SIDE + 1];
    line[width] = '\n';
    for (int32_t y = 0; y < fp_map_height(level->map); y++) {
        for (size_t x = 0; x < width; x++) {
            line[x] = letters[*cell++];
        }
        fwrite(line, 1, width + 1, sink->out);
        if (!fp_save_progress(sink->save, (double)y / fp_map_height(level->map))) {
            return false;
        }
    }
    const char *path = sink->path;
    const fp_rules assumed = fp_default_rules();
    fp_note_setting_losses(message, path, level, &assumed);
    fp_note_loss(message, path, loses_terrain,
                 "the terrain's names, colours and costs (it becomes swamp or water)");
    fp_note_loss(message, path, fp_has_own_units(level), "the units");
    fp_note_loss(message, path, level->route_count > 0, "the routes");
    return true;
}

/* Some files round their lengths to two decimals. */
static const double TOLERANCE = 0.0051;
static const char BLANKS[] = " \t";

typedef struct scenario_query {
    char line[1024]; /* cut into fields; `map` points into it */
    const char *map;
    int32_t width, height;
    long bucket;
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
    query->bucket = strtol(query->line, NULL, 10);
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
    fp_filepath parent, found;
} map_search;

/* Of several, the first by name, since a folder is listed in no order. */
static bool look_in_sibling(void *context, const char *sibling) {
    map_search *search = context;
    fp_filepath path;
    if (fp_filepath_join(&path, search->parent.text, sibling) &&
        fp_filepath_join(&path, path.text, search->name) && fp_file_exists(path.text) &&
        (search->found.text[0] == '\0' || strcmp(path.text, search->found.text) < 0)) {
        search->found = path;
    }
    return true;
}

/* The folder in a map's name is often wrong, so its base name is tried first. The benchmarks come
 * as a folder of maps and a folder of scenarios, such as dao-map and dao-scen. */
static bool find_map(const char *scenario, const char *name, const char *base, fp_filepath *path) {
    fp_filepath above;
    const char *const candidates[] = {base, name,
                                      fp_filepath_join(&above, "..", name) ? above.text : base};
    for (size_t i = 0; i < sizeof candidates / sizeof *candidates; i++) {
        if (fp_referenced_path(scenario, candidates[i], path) && fp_file_exists(path->text)) {
            return true;
        }
    }
    map_search search = {.name = base};
    if (fp_filepath_beside(scenario, "..", &search.parent)) {
        fp_folder_list(search.parent.text, look_in_sibling, &search);
    }
    *path = search.found;
    return path->text[0] != '\0';
}

/* Whoever opens the scenario gets the import and the files of its map, scaled to the query's size.
 */
static bool load_named_map(const fp_text *text, const scenario_query *query,
                           const fp_input *scenario, fp_level **level) {
    const char *name = query->map;
    const char *base = fp_filepath_name(name);
    base = strrchr(base, '\\') == NULL ? base : strrchr(base, '\\') + 1;
    if (!fp_filepath_has_extension(base, ".map")) {
        return fp_text_fail(text, "the map \"%.200s\" is not a .map file", name);
    }
    if (query->width < 1 || query->height < 1 || query->width > FP_MAX_SIDE ||
        query->height > FP_MAX_SIDE) {
        return fp_text_fail(text, "the map's width and height must be from 1 to the limit of %d",
                            FP_MAX_SIDE);
    }
    fp_filepath path;
    fp_input map = *scenario;
    map.path = path.text;
    map.scaled_width = query->width;
    map.scaled_height = query->height;
    return find_map(text->path, name, base, &path)
               ? fp_read_file(&map, level, text->message)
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

/* False also when out of memory. */
static bool has_distinct_ends(const fp_level *level) {
    enum { START = 1, GOAL = 2 };
    const size_t width = (size_t)fp_map_width(level->map);
    uint8_t *marks = calloc(width, (size_t)fp_map_height(level->map));
    bool distinct = marks != NULL;
    for (size_t i = 0; distinct && i < level->route_count; i++) {
        const fp_route *route = &level->routes[i];
        uint8_t *start = &marks[(size_t)route->start.cell.y * width + (size_t)route->start.cell.x];
        uint8_t *goal = &marks[(size_t)route->goal.y * width + (size_t)route->goal.x];
        distinct = !(*start & START) && !(*goal & GOAL);
        *start |= START;
        *goal |= GOAL;
    }
    free(marks);
    return distinct;
}

bool fp_scenario_make_group(fp_level *level) {
    bool whole = true;
    level->rules.moves = 4;
    for (size_t i = 0; whole && i < level->route_count; i++) {
        fp_route *route = &level->routes[i];
        route->expect = FP_EXPECT_PATH;
        route->has_max_cost = false;
        route->max_cost = 0;
        whole = fp_level_rename(&route->group, "agents");
    }
    return whole;
}

/* Nothing in a scenario says that it is for many agents. Those of that benchmark name a map with no
 * folder, are not sorted by bucket, and never share a start or a goal. A few lines could do all
 * that by chance. */
static bool is_for_many_agents(const fp_level *level, const char *map, bool is_sorted) {
    enum { FEWEST_AGENTS = 16 };
    return !is_sorted && strpbrk(map, "/\\") == NULL && level->route_count >= FEWEST_AGENTS &&
           has_distinct_ends(level);
}

static bool read_scenario(const fp_input *source, const char *map_path, bool may_group,
                          fp_level **level, fp_message *message) {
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
        !(map_path == NULL ? load_named_map(&text, &first, source, &read)
                           : fp_level_load(map_path, &source->options, &read, message)) ||
        read == NULL) {
        return false;
    }
    while (read->route_count > 0) {
        fp_level_remove_route(read, read->route_count - 1);
    }
    bool whole = add_route(&text, &first, read);
    bool is_sorted = true;
    scenario_query query = {.map = "", .bucket = first.bucket};
    while (whole && fp_text_next_filled_line(&text)) {
        const long last_bucket = query.bucket;
        whole = parse_query(&text, &query) &&
                (strcmp(query.map, first.map) == 0 ||
                 fp_text_fail(&text, "a second map, \"%.200s\"; a scenario has one", query.map)) &&
                add_route(&text, &query, read);
        is_sorted &= query.bucket >= last_bucket;
    }
    if (whole && may_group && is_for_many_agents(read, first.map, is_sorted)) {
        whole = fp_scenario_make_group(read) || fp_fail_memory(message, text.path);
    }
    return fp_read_finish(whole, read, level);
}

bool fp_read_scenario_level(const fp_input *source, fp_level **level, fp_message *message) {
    return read_scenario(source, NULL, true, level, message);
}

bool fp_scenario_load(const char *path, const char *map_path, const fp_load_options *options,
                      fp_level **level, fp_message *message) {
    fp_input source = {.path = path, .options = *options};
    char *bytes = NULL;
    if (!fp_load_file(path, &bytes, &source.size, message)) {
        return false;
    }
    source.bytes = bytes;
    const bool read = read_scenario(&source, map_path, false, level, message);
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
