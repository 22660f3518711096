#include "level_file/parts/source.h"

#include "common/linked_path.h"
#include "linked/resolve.h"

#include <formats/linked.h>
#include <level/edit.h>
#include <level/message.h>
#include <level/source.h>
#include <stdio.h>
#include <string.h>

/* `cells` is a cell or a list of them. What is neither is for the route's reader to refuse. */
static void reach_cells(fp_reach *reach, const json_t *cells) {
    fp_cell cell;
    if (fp_json_pair(cells, &cell.x, &cell.y)) {
        fp_reach_cell(reach, cell);
    }
    for (size_t i = 0; i < json_array_size(cells); i++) {
        if (fp_json_pair(json_array_get(cells, i), &cell.x, &cell.y)) {
            fp_reach_cell(reach, cell);
        }
    }
}

/* Routes are read against the map, so what they need of it has to be known first. */
static void reach_items(fp_reach *reach, const json_t *items) {
    static const char *const CELLS[] = {"start", "goal", "goals", "blocked", "from", "to"};
    for (size_t i = 0; i < json_array_size(items); i++) {
        const json_t *item = json_array_get(items, i);
        for (size_t j = 0; j < sizeof CELLS / sizeof *CELLS; j++) {
            reach_cells(reach, json_object_get(item, CELLS[j]));
        }
        fp_reach_heading(reach, json_number_value(json_object_get(item, "heading")));
        fp_reach_heading(reach, json_number_value(json_object_get(item, "goal_heading")));
    }
}

/* A unit may have a cost for terrain that the source does not have just now. */
static bool declare_units_terrain(const fp_fields *top, fp_level *level) {
    const json_t *units = fp_field(top, "units");
    for (size_t i = 0; i < json_array_size(units); i++) {
        json_t *costs = json_object_get(json_array_get(units, i), "costs");
        for (void *at = json_object_iter(costs); at; at = json_object_iter_next(costs, at)) {
            const char *key = json_object_iter_key(at);
            const bool is_new = key[0] >= ' ' && key[0] <= '~' && key[1] == '\0' &&
                                key[0] != FP_FLOOR && key[0] != FP_WALL &&
                                fp_level_terrain(level, (uint8_t)key[0]) == NULL;
            if (is_new && fp_level_add_terrain(level, (uint8_t)key[0], key) == NULL) {
                return fp_fail_memory(top->message, top->path);
            }
        }
    }
    return true;
}

/* The options that the file is opened with take the place of its own. A whole number will do for a
 * text, as in "level": 2. */
static bool read_options(const fp_fields *fields, const fp_load_options *given,
                         fp_load_options *options, char numbers[][24]) {
    for (size_t i = 0; i < FP_OPTION_TEXTS; i++) {
        const json_t *value = fp_field(fields, fp_option_key(i));
        const char **slot = fp_option_slot(options, i);
        if (json_is_integer(value)) {
            snprintf(numbers[i], sizeof numbers[i], "%" JSON_INTEGER_FORMAT,
                     json_integer_value(value));
            *slot = numbers[i];
        } else if (!fp_field_string(fields, fp_option_key(i), slot)) {
            return false;
        }
        *slot = fp_option_text(given, i) ? fp_option_text(given, i) : *slot;
    }
    return true;
}

static bool read_link(const fp_source *file, const fp_fields *top, fp_level *level) {
    fp_fields fields;
    const char *name = NULL;
    char numbers[FP_OPTION_TEXTS][24];
    fp_load_options options = {.has_grid = file->options.has_grid || fp_field(top, "grid") != NULL,
                               .grid = fp_map_grid(level->map)};
    if (fp_field(top, "map") != NULL) {
        return fp_field_fail(top, "source", "a level has a \"map\" or a \"source\", not both");
    }
    if (!fp_field_object(top, "source", "an object like {\"file\": \"town.tmx\"}", &fields) ||
        !fp_field_string(&fields, "file", &name) ||
        !read_options(&fields, &file->options, &options, numbers)) {
        return false;
    }
    fp_path path;
    if (name == NULL || name[0] == '\0' || !fp_linked_path(file->path, name, &path)) {
        return fp_field_refuse(&fields, "file", fp_field(&fields, "file"), "the path of a map");
    }
    if (!fp_level_link(level, path.text, &options) ||
        !fp_level_rename(&level->source->file, name)) {
        return fp_fail_memory(top->message, top->path);
    }
    const char *keys[FP_OPTION_TEXTS + 2] = {"file"};
    for (size_t i = 0; i < FP_OPTION_TEXTS; i++) {
        keys[i + 1] = fp_option_key(i);
    }
    if (!fp_fields_keep_unknown(&fields, keys, &level->source->extra)) {
        return false;
    }
    if (level->source->extra != NULL) {
        fp_field_warn(&fields, json_object_iter_key(json_object_iter(fields.object)),
                      "this key is kept but has no effect; it is no option of the legend");
    }
    return true;
}

bool fp_read_level_source(const fp_source *file, const fp_fields *top, fp_level **level) {
    fp_reach reach = {0};
    reach_items(&reach, fp_field(top, "routes"));
    reach_items(&reach, fp_field(top, "links"));
    fp_level *linked = NULL;
    if (!read_link(file, top, *level) ||
        !fp_link_resolve(file, *level, &reach, &linked, top->message)) {
        return false;
    }
    fp_level_destroy(*level);
    *level = linked;
    return declare_units_terrain(top, linked);
}

static bool leads_to(const char *from, const char *name, const fp_path *whole) {
    fp_path meant;
    return name[0] != '\0' && fp_linked_path(from, name, &meant) &&
           strcmp(fp_whole_path(meant.text).text, whole->text) == 0;
}

static size_t folders_climbed(const char *name) {
    return strspn(name, "./") / 3;
}

/* A symlinked folder stays in the name, unless that is the longer way round. */
fp_path fp_source_name(const fp_level_source *source, const char *path) {
    const fp_path whole = fp_whole_path(source->path);
    if (leads_to(path, source->file, &whole)) {
        return fp_path_of(source->file);
    }
    const fp_path direct = fp_relative_path(fp_whole_path(path).text, whole.text);
    const fp_path named = fp_relative_path(fp_named_path(path).text, source->path);
    /* The name must hold when the level is opened by its real path too. */
    return leads_to(fp_whole_path(path).text, named.text, &whole) &&
                   folders_climbed(named.text) <= folders_climbed(direct.text)
               ? named
               : direct;
}
