/* One level of an LDtk project. Each layer has a grid and an offset of its own, so a value, a tile
 * or an entity is taken as a box of pixels, and labels the cells whose centres it covers. */
#include "importers.h"

#include "builder.h"
#include "input.h"
#include "json_input.h"

#include <formats/legend.h>
#include <formats/places.h>
#include <level/message.h>
#include <level/words.h>
#include <math.h>
#include <platform/strings.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct ldtk_project {
    fp_builder *builder;
    json_t *root;
    json_t *level;    /* a part of `root`, or else of `external` */
    json_t *external; /* the level's own file, if it has one */
    json_t *by_uid;   /* the definitions of layers and tilesets */
} ldtk_project;

enum { LISTED_LEVELS = 12, MOST_TAGS = 64 };

/* Empty if the member is absent or no text. */
static const char *text_of(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static double bounded(const json_t *value) {
    return fmax(-(1 << 30), fmin(json_number_value(value), 1 << 30));
}

/* A member, or an item of a member that is a list. 0 if it is absent or no number; at most 2^30 in
 * size. */
static double number_of(const json_t *object, const char *key) {
    return bounded(json_object_get(object, key));
}

static double item_of(const json_t *object, const char *key, size_t index) {
    return bounded(json_array_get(json_object_get(object, key), index));
}

/* The definition of the layer or tileset whose uid the object has under `key`, or NULL. */
static const json_t *definition_of(const ldtk_project *project, const json_t *object,
                                   const char *key) {
    const json_t *uid = json_object_get(object, key);
    const json_int_t number = json_integer_value(uid);
    return json_is_integer(uid)
               ? json_object_getn(project->by_uid, (const char *)&number, sizeof number)
               : NULL;
}

/* What the layer's definition says of this value of its IntGrid, or NULL. */
static const json_t *value_definition(const ldtk_project *project, const json_t *layer,
                                      json_int_t value) {
    const json_int_t key[] = {json_integer_value(json_object_get(layer, "layerDefUid")), value};
    return json_object_getn(project->by_uid, (const char *)key, sizeof key);
}

/* The tags that a tileset gives a tile, as a list; or NULL. */
static json_t *tags_of(const ldtk_project *project, json_int_t tileset, json_int_t tile) {
    const json_int_t key[] = {tileset, tile, 0};
    return json_object_getn(project->by_uid, (const char *)key, sizeof key);
}

static bool index_tags(const ldtk_project *project, const json_t *tileset, json_int_t uid) {
    const json_t *tags = json_object_get(tileset, "enumTags");
    int failures = 0;
    for (size_t i = 0; i < json_array_size(tags); i++) {
        json_t *tag = json_array_get(tags, i);
        const json_t *tiles = json_object_get(tag, "tileIds");
        for (size_t j = 0; j < json_array_size(tiles) && failures == 0; j++) {
            const json_int_t key[] = {uid, json_integer_value(json_array_get(tiles, j)), 0};
            if (tags_of(project, uid, key[1]) == NULL) {
                failures |= json_object_setn_new_nocheck(project->by_uid, (const char *)key,
                                                         sizeof key, json_array());
            }
            failures |= json_array_append(tags_of(project, uid, key[1]), tag);
        }
    }
    return failures == 0;
}

/* A definition is kept under its uid, and each value of an IntGrid under that uid and itself. */
static bool index_definitions(const ldtk_project *project, const char *name) {
    const json_t *list = json_object_get(json_object_get(project->root, "defs"), name);
    int failures = 0;
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *definition = json_array_get(list, i);
        json_int_t key[] = {json_integer_value(json_object_get(definition, "uid")), 0};
        failures |=
            json_object_setn_nocheck(project->by_uid, (const char *)key, sizeof *key, definition);
        failures |= !index_tags(project, definition, key[0]);
        const json_t *values = json_object_get(definition, "intGridValues");
        for (size_t j = 0; j < json_array_size(values); j++) {
            json_t *value = json_array_get(values, j);
            key[1] = json_integer_value(json_object_get(value, "value"));
            failures |=
                json_object_setn_nocheck(project->by_uid, (const char *)key, sizeof key, value);
        }
    }
    return failures == 0;
}

/* A project has levels of its own, or worlds that have them. NULL when out of memory. */
static json_t *all_levels(const json_t *root) {
    const json_t *worlds = json_object_get(root, "worlds");
    json_t *all = json_array();
    for (size_t i = 0; all != NULL && i <= json_array_size(worlds); i++) {
        json_t *levels = json_object_get(i == 0 ? root : json_array_get(worlds, i - 1), "levels");
        if (json_is_array(levels) && json_array_extend(all, levels) != 0) {
            json_decref(all);
            return NULL;
        }
    }
    return all;
}

static bool choose_level(fp_builder *builder, const json_t *levels) {
    fp_import *import = builder->import;
    const size_t count = json_array_size(levels);
    if (count == 0) {
        return fp_builder_fail(builder,
                               "not an LDtk project with a level: \"levels\" is missing or empty");
    }
    import->level_names = fp_builder_allocate(builder, count * sizeof *import->level_names);
    if (import->level_names == NULL) {
        return false;
    }
    import->level_count = count;
    for (size_t i = 0; i < count; i++) {
        import->level_names[i] =
            fp_builder_text(builder, text_of(json_array_get(levels, i), "identifier"));
    }
    const char *wanted = builder->source->options.level;
    import->is_one_of_all = fp_is_every_level(&builder->source->options);
    if (import->is_one_of_all) {
        wanted = wanted[1] != '\0' ? wanted + 1 : NULL;
    }
    for (size_t i = 0; i < count; i++) {
        if (wanted == NULL || fp_compare_caseless(wanted, import->level_names[i]) == 0) {
            import->level_index = i;
            return true;
        }
    }
    const char *hash = strrchr(wanted, '#');
    for (size_t i = 0; hash != NULL && hash[1] != '\0' && i < count; i++) {
        if (strcmp(hash + 1, text_of(json_array_get(levels, i), "iid")) == 0) {
            import->level_index = i;
            return true;
        }
    }
    int32_t number = 0;
    if (fp_integer_parse(wanted, 1, (int32_t)count, &number)) {
        import->level_index = (size_t)number - 1;
        return true;
    }
    fp_message names = {""};
    for (size_t i = 0; i < count && i < LISTED_LEVELS; i++) {
        fp_message_add(&names, "%s\"%.40s\"", i > 0 ? ", " : "", import->level_names[i]);
    }
    return fp_builder_fail(builder, "--level %.80s: unknown level; the project has %zu: %s%s",
                           wanted, count, names.text, count > LISTED_LEVELS ? " and more" : "");
}

/* The level's name; with its iid after a hash if LDtk may give that name to another, as it does
 * with those that it numbers itself, and with those of different worlds. */
static const char *level_key(fp_builder *builder, const json_t *level) {
    const fp_import *import = builder->import;
    const char *name = import->level_names[import->level_index];
    const char *iid = text_of(level, "iid");
    size_t namesakes = 0;
    for (size_t i = 0; i < import->level_count; i++) {
        namesakes += fp_compare_caseless(name, import->level_names[i]) == 0;
    }
    if (iid[0] != '\0' && strlen(iid) < 100 &&
        (namesakes > 1 || json_is_true(json_object_get(level, "useAutoIdentifier")))) {
        fp_message key = {""};
        fp_message_add(&key, "%.200s#%s", name, iid);
        return fp_builder_text(builder, key.text);
    }
    return name[0] != '\0' && namesakes == 1 ? name : NULL;
}

static bool open_external(ldtk_project *project, const char *name) {
    fp_builder *builder = project->builder;
    fp_filepath path;
    if (!fp_referenced_path(builder->source->path, name, &path)) {
        return fp_builder_fail(builder, "the level's file: %s", fp_io_error_text(FP_IO_LONG_PATH));
    }
    fp_input file = *builder->source;
    file.path = path.text;
    char *bytes = NULL;
    fp_message cause = {""};
    if (fp_load_referenced_file(builder->source, path.text, "level", &bytes, &file.size, &cause)) {
        file.bytes = bytes;
        project->level = project->external = fp_json_parse(&file, &cause);
        free(bytes);
    }
    return project->external != NULL ||
           fp_builder_fail(builder, "the level's file: %s", cause.text);
}

/* Finds the level that the options ask for. Close the project after an error too. */
static bool open_project(ldtk_project *project, fp_builder *builder) {
    *project = (ldtk_project){.builder = builder,
                              .root = fp_json_parse(builder->source, builder->message)};
    if (project->root == NULL) {
        return false;
    }
    project->by_uid = json_object();
    json_t *levels = all_levels(project->root);
    const bool chosen = ((levels && project->by_uid && index_definitions(project, "layers") &&
                          index_definitions(project, "tilesets")) ||
                         fp_builder_out_of_memory(builder)) &&
                        choose_level(builder, levels);
    project->level = json_array_get(levels, builder->import->level_index);
    builder->import->level_key = chosen ? level_key(builder, project->level) : NULL;
    json_decref(levels);
    const char *external = text_of(project->level, "externalRelPath");
    if (chosen && external[0] != '\0' &&
        json_array_size(json_object_get(project->level, "layerInstances")) == 0) {
        return open_external(project, external);
    }
    return chosen;
}

static void close_project(ldtk_project *project) {
    json_decref(project->by_uid);
    json_decref(project->external);
    json_decref(project->root);
}

static uint32_t image_of(const ldtk_project *project, const char *name) {
    return fp_builder_image(project->builder, project->builder->source->path, name);
}

/* The picture of the layer's tileset, without its place in it. */
static fp_art_source tileset_picture(const ldtk_project *project, const json_t *layer) {
    const json_t *tileset = definition_of(project, layer, "__tilesetDefUid");
    const int32_t side =
        (int32_t)(tileset ? number_of(tileset, "tileGridSize") : number_of(layer, "__gridSize"));
    const char *name = tileset ? text_of(tileset, "relPath") : text_of(layer, "__tilesetRelPath");
    return (fp_art_source){
        .image = side > 0 ? image_of(project, name) : 0, .width = side, .height = side};
}

/* The picture of an entity or a value: {"tilesetUid", "x", "y", "w", "h"}, or NULL. */
static fp_art_source rectangle_picture(const ldtk_project *project, const json_t *rectangle) {
    const json_t *tileset = definition_of(project, rectangle, "tilesetUid");
    const fp_art_source source = {
        image_of(project, text_of(tileset, "relPath")), (int32_t)number_of(rectangle, "x"),
        (int32_t)number_of(rectangle, "y"), (int32_t)number_of(rectangle, "w"),
        (int32_t)number_of(rectangle, "h")};
    return source.width > 0 && source.height > 0 ? source : (fp_art_source){0};
}

/* In the level's pixels. */
static fp_art_point layer_offset(const json_t *layer) {
    return (fp_art_point){number_of(layer, "__pxTotalOffsetX"),
                          number_of(layer, "__pxTotalOffsetY")};
}

static fp_art_point entity_corner(const json_t *layer, const json_t *entity) {
    const fp_art_point offset = layer_offset(layer);
    return (fp_art_point){offset.x + item_of(entity, "px", 0) -
                              item_of(entity, "__pivot", 0) * number_of(entity, "width"),
                          offset.y + item_of(entity, "px", 1) -
                              item_of(entity, "__pivot", 1) * number_of(entity, "height")};
}

/* The tiles of a layer, whether they were placed by hand or by rules. */
static const json_t *tiles_of(const json_t *layer) {
    const json_t *placed = json_object_get(layer, "gridTiles");
    return json_array_size(placed) > 0 ? placed : json_object_get(layer, "autoLayerTiles");
}

static void draw_background(const ldtk_project *project) {
    const json_t *place = json_object_get(project->level, "__bgPos");
    const double width = item_of(place, "cropRect", 2);
    const double height = item_of(place, "cropRect", 3);
    if (width < 1 || height < 1) {
        return;
    }
    fp_builder_art_layer(project->builder, "background", 1);
    fp_builder_art_tile(
        project->builder,
        (fp_art_tile){.source = {image_of(project, text_of(project->level, "bgRelPath")),
                                 (int32_t)item_of(place, "cropRect", 0),
                                 (int32_t)item_of(place, "cropRect", 1), (int32_t)width,
                                 (int32_t)height},
                      .x = (float)item_of(place, "topLeftPx", 0),
                      .y = (float)item_of(place, "topLeftPx", 1),
                      .width = (float)(width * item_of(place, "scale", 0)),
                      .height = (float)(height * item_of(place, "scale", 1)),
                      .opacity = 1});
}

static double opacity_of(const json_t *object, const char *key) {
    const double opacity = json_object_get(object, key) ? number_of(object, key) : 1;
    return opacity < 0 ? 0 : opacity > 1 ? 1 : opacity;
}

static void draw_layer(const ldtk_project *project, const json_t *layer, const char *name) {
    fp_builder *builder = project->builder;
    if (!builder->source->wants_art || json_is_false(json_object_get(layer, "visible"))) {
        return;
    }
    fp_builder_art_layer(builder, name, opacity_of(layer, "__opacity"));
    const fp_art_point offset = layer_offset(layer);
    const json_t *tiles = tiles_of(layer);
    fp_art_source source = tileset_picture(project, layer);
    for (size_t i = 0; i < json_array_size(tiles); i++) {
        const json_t *tile = json_array_get(tiles, i);
        source.x = (int32_t)item_of(tile, "src", 0);
        source.y = (int32_t)item_of(tile, "src", 1);
        fp_builder_art_tile(builder,
                            (fp_art_tile){.source = source,
                                          .x = (float)(offset.x + item_of(tile, "px", 0)),
                                          .y = (float)(offset.y + item_of(tile, "px", 1)),
                                          .width = (float)source.width,
                                          .height = (float)source.height,
                                          .opacity = (float)opacity_of(tile, "a"),
                                          .flips = (uint8_t)((int32_t)number_of(tile, "f") &
                                                             (FP_FLIP_X | FP_FLIP_Y))});
    }
    const json_t *entities = json_object_get(layer, "entityInstances");
    for (size_t i = 0; i < json_array_size(entities); i++) {
        const json_t *entity = json_array_get(entities, i);
        const fp_art_point corner = entity_corner(layer, entity);
        fp_builder_art_tile(builder, (fp_art_tile){.source = rectangle_picture(
                                                       project, json_object_get(entity, "__tile")),
                                                   .x = (float)corner.x,
                                                   .y = (float)corner.y,
                                                   .width = (float)number_of(entity, "width"),
                                                   .height = (float)number_of(entity, "height"),
                                                   .opacity = 1});
    }
}

typedef struct level_reader {
    ldtk_project project;
    double cell_size;
    int64_t covered;
} level_reader;

static uint32_t first_centre(const level_reader *reader, double pixel, int32_t count) {
    return (uint32_t)fmax(0, fmin(ceil(pixel / reader->cell_size - 0.5), count));
}

/* False if the box covers no cell. */
static bool cover(level_reader *reader, fp_art_point corner, double width, double height,
                  uint32_t label) {
    fp_builder *builder = reader->project.builder;
    const fp_import *import = builder->import;
    const uint32_t left = first_centre(reader, corner.x, import->width);
    const uint32_t right = first_centre(reader, corner.x + width, import->width);
    const uint32_t top = first_centre(reader, corner.y, import->height);
    const uint32_t bottom = first_centre(reader, corner.y + height, import->height);
    if (left >= right || top >= bottom) {
        return false;
    }
    reader->covered += (int64_t)(right - left) * (bottom - top);
    if (reader->covered > FP_MAX_LAYER_CELLS) {
        return fp_builder_fail(builder, "the layers cover more than the limit of %d cells in all",
                               (int)FP_MAX_LAYER_CELLS);
    }
    for (uint32_t y = top; y < bottom && !builder->failed; y++) {
        fp_builder_put(builder, y * (uint32_t)import->width + left, right - left, label);
    }
    return true;
}

/* In a layer with a wall's name, a value's own name may say that it is no wall. Water, a floor and
 * a platform are solid in some games and not in others, so those are left in doubt. */
static fp_traits traits_of_value(const json_t *layer, const char *name) {
    static const char *const OPEN[] = {"ladder", "stair",    "rope",     "vine",  "bridge", "path",
                                       "road",   "walkable", "passable", "empty", NULL};
    static const char *const DOUBTFUL[] = {"water", "floor", "platform", "door", NULL};
    fp_traits traits = {.name = name};
    if (fp_wall_word(text_of(layer, "__identifier")) != NULL && fp_wall_word(name) == NULL) {
        const bool is_open = fp_word_among(name, OPEN) != NULL;
        traits.verdict = is_open                                 ? FP_VERDICT_OPEN
                         : fp_word_among(name, DOUBTFUL) != NULL ? FP_VERDICT_UNKNOWN
                                                                 : FP_VERDICT_NONE;
        traits.why = is_open ? "its own name is not a wall's" : NULL;
    }
    return traits;
}

/* Values can be put in named groups, of which a layer has few. */
static const char *group_name(const ldtk_project *project, const json_t *layer,
                              const json_t *value) {
    enum { MOST_GROUPS = 100 };
    const json_t *groups =
        json_object_get(definition_of(project, layer, "layerDefUid"), "intGridValuesGroups");
    for (size_t i = 0; i < json_array_size(groups) && i < MOST_GROUPS; i++) {
        if (number_of(json_array_get(groups, i), "uid") == number_of(value, "groupUid")) {
            return text_of(json_array_get(groups, i), "identifier");
        }
    }
    return "";
}

static void describe_value(const level_reader *reader, const json_t *layer, json_int_t value,
                           fp_label *label) {
    const ldtk_project *project = &reader->project;
    const json_t *defined = value_definition(project, layer, value);
    label->is_blank = value == 0;
    if (defined != NULL) {
        const char *color = text_of(defined, "color");
        label->traits = fp_builder_traits(project->builder,
                                          traits_of_value(layer, text_of(defined, "identifier")));
        fp_builder_alias(project->builder, label, group_name(project, layer, defined));
        label->has_color = color[0] == '#';
        label->color = label->has_color ? (uint32_t)strtoul(color + 1, NULL, 16) & 0xFFFFFF : 0;
        label->picture = rectangle_picture(project, json_object_get(defined, "tile"));
    }
}

static void read_values(level_reader *reader, const json_t *layer, const char *name) {
    fp_builder *builder = reader->project.builder;
    const json_t *values = json_object_get(layer, "intGridCsv");
    const double columns = floor(number_of(layer, "__cWid"));
    const double rows = floor(number_of(layer, "__cHei"));
    const double side = number_of(layer, "__gridSize");
    const fp_art_point offset = layer_offset(layer);
    if (columns < 1 || side < 1 || (double)json_array_size(values) != columns * rows) {
        fp_builder_fail(
            builder,
            "layer \"%.80s\": \"intGridCsv\" has %zu values for %.0f x %.0f cells of %.0f pixels",
            name, json_array_size(values), columns, rows, side);
    }
    for (size_t i = 0; i < json_array_size(values) && !builder->failed; i++) {
        const json_t *value = json_array_get(values, i);
        if (!json_is_integer(value)) {
            fp_builder_fail(builder, "layer \"%.80s\": value %zu is not a whole number", name,
                            i + 1);
        }
        fp_label *added = NULL;
        const uint32_t label = fp_builder_number(builder, json_integer_value(value), &added);
        if (added != NULL) {
            describe_value(reader, layer, json_integer_value(value), added);
        }
        const fp_art_point corner = {offset.x + fmod((double)i, columns) * side,
                                     offset.y + floor((double)i / columns) * side};
        cover(reader, corner, side, side, label);
    }
}

/* A tile's label is its id after a "t", to tell it from an IntGrid's value. */
static void read_tiles(level_reader *reader, const json_t *layer) {
    fp_builder *builder = reader->project.builder;
    const json_t *tiles = tiles_of(layer);
    const double side = number_of(layer, "__gridSize");
    const fp_art_point offset = layer_offset(layer);
    for (size_t i = 0; i < json_array_size(tiles) && !builder->failed; i++) {
        const json_t *tile = json_array_get(tiles, i);
        char text[16];
        const int length = snprintf(text, sizeof text, "t%d", (int)number_of(tile, "t"));
        fp_label *added = NULL;
        const uint32_t label = fp_builder_label(builder, text, (size_t)length, &added);
        if (added != NULL) {
            added->picture = tileset_picture(&reader->project, layer);
            added->picture.x = (int32_t)item_of(tile, "src", 0);
            added->picture.y = (int32_t)item_of(tile, "src", 1);
            const json_t *tags =
                tags_of(&reader->project, (json_int_t)number_of(layer, "__tilesetDefUid"),
                        (json_int_t)number_of(tile, "t"));
            for (size_t j = 0; j < json_array_size(tags) && j < MOST_TAGS; j++) {
                fp_builder_alias(builder, added, text_of(json_array_get(tags, j), "enumValueId"));
            }
        }
        cover(reader,
              (fp_art_point){offset.x + item_of(tile, "px", 0), offset.y + item_of(tile, "px", 1)},
              side, side, label);
    }
}

/* The cell at its middle, or the one that it stands on if its pivot is at its foot. Just short of
 * the middle, so that a box of 2 x 2 cells marks its top left one, the anchor. */
static fp_cell entity_cell(const level_reader *reader, const json_t *layer, const json_t *entity) {
    const double half = 0.499999;
    const double side = reader->cell_size;
    const double height = number_of(entity, "height");
    const fp_art_point corner = entity_corner(layer, entity);
    const double x = corner.x + number_of(entity, "width") * half;
    const double y =
        corner.y +
        (item_of(entity, "__pivot", 1) == 1 ? height - fmin(height, side) / 2 : height * half);
    return (fp_cell){(int32_t)fmax(-1, fmin(floor(x / side), FP_MAX_SIDE)),
                     (int32_t)fmax(-1, fmin(floor(y / side), FP_MAX_SIDE))};
}

static void read_entities(level_reader *reader, const json_t *layer) {
    fp_builder *builder = reader->project.builder;
    const json_t *entities = json_object_get(layer, "entityInstances");
    for (size_t i = 0; i < json_array_size(entities); i++) {
        const json_t *entity = json_array_get(entities, i);
        const char *name = text_of(entity, "__identifier");
        fp_builder_thing(builder, "", name, entity_cell(reader, layer, entity));
        fp_label *added = NULL;
        const uint32_t number = fp_builder_label(builder, name, strlen(name), &added);
        if (builder->failed) {
            return;
        }
        if (added != NULL) {
            added->text = fp_builder_label_text(builder, name);
            added->picture = rectangle_picture(&reader->project, json_object_get(entity, "__tile"));
        }
        fp_label *label = &builder->import->layers[builder->layer].labels[number - 1];
        label->objects++;
        cover(reader, entity_corner(layer, entity), number_of(entity, "width"),
              number_of(entity, "height"), number);
    }
}

static fp_layer_kind kind_of(const json_t *layer) {
    const char *type = text_of(layer, "__type");
    return strcmp(type, "IntGrid") == 0    ? FP_LAYER_CELLS
           : strcmp(type, "Entities") == 0 ? FP_LAYER_OBJECTS
                                           : FP_LAYER_TILES;
}

/* The finest grid among the layers that are walls by default, or else among the IntGrids, or else
 * among all. The options are not consulted, so that a change of legend never moves a route. */
static double find_cell_size(const ldtk_project *project, const json_t *layers) {
    const fp_import import = {.format = FP_IMPORT_LDTK};
    double size = fmax(1, number_of(project->root, "defaultGridSize"));
    int best = -1;
    for (size_t i = 0; i < json_array_size(layers); i++) {
        const json_t *json = json_array_get(layers, i);
        const fp_layer layer = {.traits = &(fp_traits){.name = text_of(json, "__identifier")},
                                .kind = kind_of(json)};
        const int rank = (layer.kind == FP_LAYER_CELLS) +
                         (fp_layer_meaning(&import, NULL, &layer).effect != FP_EFFECT_NONE);
        const double side = number_of(json, "__gridSize");
        if (side >= 1 && (rank > best || (rank == best && side < size))) {
            best = rank;
            size = side;
        }
    }
    return size;
}

static bool read_level(level_reader *reader) {
    const ldtk_project *project = &reader->project;
    fp_builder *builder = project->builder;
    const json_t *layers = json_object_get(project->level, "layerInstances");
    if (!json_is_array(layers)) {
        return fp_builder_fail(builder, "the level has no \"layerInstances\"");
    }
    const double size = reader->cell_size = find_cell_size(project, layers);
    if (!fp_builder_begin(builder, FP_IMPORT_LDTK, FP_GRID_SQUARE,
                          (int64_t)ceil(number_of(project->level, "pxWid") / size),
                          (int64_t)ceil(number_of(project->level, "pxHei") / size))) {
        return false;
    }
    /* The levels of a linear world are all at -1,-1. */
    const fp_world_box box = {
        (int32_t)number_of(project->level, "worldX"), (int32_t)number_of(project->level, "worldY"),
        (int32_t)number_of(project->level, "pxWid"), (int32_t)number_of(project->level, "pxHei")};
    if (json_is_number(json_object_get(project->level, "worldX")) && (box.x != -1 || box.y != -1)) {
        builder->import->has_origin = true;
        builder->import->world_box = box;
    }
    builder->import->cell_size = (int32_t)size;
    builder->import->art.origin = (fp_art_point){size / 2, size / 2};
    builder->import->art.step = (fp_art_point){size, size};
    draw_background(project);
    /* The file lists the uppermost first. */
    for (size_t i = json_array_size(layers); i-- > 0 && fp_builder_progress(builder, 1);) {
        const json_t *layer = json_array_get(layers, i);
        const fp_traits *traits =
            fp_builder_traits(builder, (fp_traits){.name = text_of(layer, "__identifier")});
        const fp_layer_kind kind = kind_of(layer);
        if (!fp_builder_layer(builder, kind, traits)) {
            return false;
        }
        if (kind == FP_LAYER_CELLS) {
            read_values(reader, layer, traits->name);
        } else if (kind == FP_LAYER_OBJECTS) {
            read_entities(reader, layer);
        } else {
            read_tiles(reader, layer);
        }
        draw_layer(project, layer, traits->name);
    }
    return true;
}

bool fp_import_ldtk(fp_builder *builder) {
    level_reader reader = {0};
    const bool read = open_project(&reader.project, builder) && read_level(&reader);
    close_project(&reader.project);
    return read;
}
