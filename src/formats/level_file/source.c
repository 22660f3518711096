/* Reads and writes what only a linked level has: its "source", and the labels of its terrain. */
#include "level_file/source.h"

#include "input.h"

#include <formats/json_output.h>
#include <formats/source_map.h>
#include <level/edit.h>
#include <level/message.h>
#include <level/source.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

static bool read_origin(const fp_fields *fields, fp_level_source *source) {
    const json_t *origin = fp_field(fields, "origin");
    fp_cell *cell = &source->origin;
    source->has_origin = origin != NULL;
    return origin == NULL ||
           (fp_json_pair(origin, &cell->x, &cell->y) &&
            llabs(cell->x) <= FP_MAX_ORIGIN + FP_MAX_SIDE &&
            llabs(cell->y) <= FP_MAX_ORIGIN + FP_MAX_SIDE) ||
           fp_field_refuse(fields, "origin", origin, "a cell of the source, [x, y]");
}

/* It is not for another level that the file is opened with. */
static bool read_world_box(const fp_fields *fields, const fp_load_options *given,
                           fp_level_source *source) {
    json_t *box = fp_field(fields, "world_box");
    json_int_t numbers[4] = {0};
    if (box == NULL || given->level != NULL) {
        return true;
    }
    bool is_box =
        json_unpack(box, "[IIII!]", &numbers[0], &numbers[1], &numbers[2], &numbers[3]) == 0;
    for (size_t i = 0; i < 4; i++) {
        is_box &= numbers[i] >= (i < 2 ? -(1 << 30) : 1) && numbers[i] <= 1 << 30;
    }
    if (!is_box) {
        return fp_field_refuse(fields, "world_box", box, "[x, y, width, height], in pixels");
    }
    source->world_box = (fp_world_box){(int32_t)numbers[0], (int32_t)numbers[1],
                                       (int32_t)numbers[2], (int32_t)numbers[3]};
    source->has_origin = true;
    return true;
}

static bool read_source(const fp_input *file, const fp_fields *top, fp_level *level) {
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
    fp_filepath path;
    if (name == NULL || name[0] == '\0' || !fp_referenced_path(file->path, name, &path)) {
        return fp_field_refuse(&fields, "file", fp_field(&fields, "file"), "the path of a map");
    }
    if (!fp_level_link(level, path.text, &options) ||
        !fp_level_rename(&level->source->file, name)) {
        return fp_fail_memory(top->message, top->path);
    }
    return read_origin(&fields, level->source) &&
           read_world_box(&fields, &file->options, level->source) &&
           fp_field_integer(&fields, "cell_size", 1, INT32_MAX, &level->source->cell_size);
}

/* Until the source is read the map is a stand-in: of hexes unless a grid is given, since they have
 * the most headings. */
bool fp_read_level_source(const fp_input *file, const fp_fields *top, fp_grid grid,
                          fp_level **level) {
    const fp_grid stand_in = fp_input_grid(file, fp_field(top, "grid") ? grid : FP_GRID_HEX_EVEN_Q);
    return fp_succeeded(fp_level_create(stand_in, 1, 1, level), top->path, top->message) &&
           read_source(file, top, *level);
}

bool fp_read_terrain_labels(const fp_level *level, const fp_fields *fields, fp_terrain *terrain) {
    const char *labels = NULL;
    if (level->source == NULL) {
        return fp_field(fields, "labels") == NULL ||
               fp_field_fail(fields, "labels", "only a level that has a \"source\" has labels");
    }
    terrain->has_own_cost = json_object_get(fields->object, "cost") != NULL;
    return fp_field_string(fields, "labels", &labels) &&
           (labels == NULL || fp_level_rename(&terrain->labels, labels) ||
            fp_fail_memory(fields->message, fields->path));
}

bool fp_open_level_source(const fp_input *file, int version, fp_level **level,
                          fp_message *message) {
    const fp_load_options *given = &file->options;
    bool has_options = false;
    for (size_t i = 0; i < FP_OPTION_TEXTS; i++) {
        /* A star only turns to another of the levels that the file itself asks for. */
        const char *text = fp_option_text(given, i);
        has_options |= text != NULL && !(text == given->level && text[0] == '*');
    }
    /* Before format 3 a level kept too little to tell a mismatch from a label that is not painted
     * just now. Options that it is opened with may leave its terrain without cells on purpose. */
    const fp_matching matching = {.only_warns = version < 3 || has_options,
                                  .options_win =
                                      given->tile_costs != NULL || given->floor_tiles != NULL,
                                  .keeps_grid = given->has_grid};
    fp_level *linked = NULL;
    if (!fp_open_source_map(file, *level, matching, &linked, message)) {
        return false;
    }
    fp_level_destroy(*level);
    *level = linked;
    /* The shapes were read for the stand-in's grid. */
    for (fp_level_unit *unit = linked->units; unit < linked->units + linked->unit_count; unit++) {
        if (unit->shape_name[0] != '\0') {
            fp_level_unit_set_shape(unit, fp_map_grid(linked->map), unit->shape_name);
        }
    }
    return true;
}

static bool leads_to(const char *from, const char *name, const fp_filepath *whole) {
    fp_filepath meant;
    return name[0] != '\0' && fp_referenced_path(from, name, &meant) &&
           strcmp(fp_whole_path(meant.text).text, whole->text) == 0;
}

static size_t folders_climbed(const char *name) {
    return strspn(name, "./") / 3;
}

/* A symlinked folder stays in the name, unless that is the longer way round. */
static fp_filepath source_name(const fp_level_source *source, const char *path) {
    const fp_filepath whole = fp_whole_path(source->path);
    if (leads_to(path, source->file, &whole)) {
        return fp_filepath_of(source->file);
    }
    const fp_filepath direct = fp_relative_path(fp_whole_path(path).text, whole.text);
    const fp_filepath named = fp_relative_path(fp_named_path(path).text, source->path);
    /* The name must hold when the level is opened by its real path too. */
    return leads_to(fp_whole_path(path).text, named.text, &whole) &&
                   folders_climbed(named.text) <= folders_climbed(direct.text)
               ? named
               : direct;
}

void fp_put_level_source(FILE *out, const fp_level_source *source, const char *path) {
    fp_json_put_text(out, "{", "file", source_name(source, path).text);
    for (size_t i = 0; i < FP_OPTION_TEXTS; i++) {
        const char *text = fp_option_text(&source->options, i);
        if (text != NULL) {
            const bool is_star = text == source->options.level && text[0] == '*';
            fp_json_put_text(out, ", ", fp_option_key(i), is_star ? "*" : text);
        }
    }
    const fp_world_box *box = &source->world_box;
    if (source->has_origin && (box->width == 0 || source->origin.x != 0 || source->origin.y != 0)) {
        fprintf(out, ", \"origin\": [%d, %d]", source->origin.x, source->origin.y);
    }
    if (box->width != 0) {
        fprintf(out, ", \"world_box\": [%d, %d, %d, %d]", box->x, box->y, box->width, box->height);
    }
    if (source->cell_size != 0) {
        fprintf(out, ", \"cell_size\": %d", source->cell_size);
    }
}
