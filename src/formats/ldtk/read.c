/* Each layer has a grid and an offset of its own, so a value, a tile or an entity is taken as a box
 * of pixels, and labels the cells whose centres it covers. */
#include "ldtk/read.h"

#include "ldtk/art.h"

#include <formats/legend.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct level_reader {
    fp_ldtk_project project;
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

static void describe_value(const level_reader *reader, const json_t *layer, json_int_t value,
                           fp_label *label) {
    const fp_ldtk_project *project = &reader->project;
    const json_t *defined = fp_ldtk_value(project, layer, value);
    label->is_blank = value == 0;
    if (defined != NULL) {
        const char *color = fp_ldtk_text(defined, "color");
        label->traits = fp_builder_traits(project->builder,
                                          (fp_traits){.name = fp_ldtk_text(defined, "identifier")});
        label->has_color = color[0] == '#';
        label->color = label->has_color ? (uint32_t)strtoul(color + 1, NULL, 16) & 0xFFFFFF : 0;
        label->picture = fp_ldtk_rectangle(project, json_object_get(defined, "tile"));
    }
}

static void read_values(level_reader *reader, const json_t *layer, const char *name) {
    fp_builder *builder = reader->project.builder;
    const json_t *values = json_object_get(layer, "intGridCsv");
    const double columns = floor(fp_ldtk_number(layer, "__cWid"));
    const double rows = floor(fp_ldtk_number(layer, "__cHei"));
    const double side = fp_ldtk_number(layer, "__gridSize");
    const fp_art_point offset = fp_ldtk_offset(layer);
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
    const json_t *tiles = fp_ldtk_tiles(layer);
    const double side = fp_ldtk_number(layer, "__gridSize");
    const fp_art_point offset = fp_ldtk_offset(layer);
    for (size_t i = 0; i < json_array_size(tiles) && !builder->failed; i++) {
        const json_t *tile = json_array_get(tiles, i);
        char text[16];
        const int length = snprintf(text, sizeof text, "t%d", (int)fp_ldtk_number(tile, "t"));
        fp_label *added = NULL;
        const uint32_t label = fp_builder_label(builder, text, (size_t)length, &added);
        if (added != NULL) {
            added->picture = fp_ldtk_tileset(&reader->project, layer);
            added->picture.x = (int32_t)fp_ldtk_item(tile, "src", 0);
            added->picture.y = (int32_t)fp_ldtk_item(tile, "src", 1);
        }
        cover(reader,
              (fp_art_point){offset.x + fp_ldtk_item(tile, "px", 0),
                             offset.y + fp_ldtk_item(tile, "px", 1)},
              side, side, label);
    }
}

static void read_entities(level_reader *reader, const json_t *layer) {
    fp_builder *builder = reader->project.builder;
    const json_t *entities = json_object_get(layer, "entityInstances");
    for (size_t i = 0; i < json_array_size(entities); i++) {
        const json_t *entity = json_array_get(entities, i);
        const char *name = fp_ldtk_text(entity, "__identifier");
        fp_label *added = NULL;
        const uint32_t number = fp_builder_label(builder, name, strlen(name), &added);
        if (builder->failed) {
            return;
        }
        if (added != NULL) {
            added->text = fp_builder_label_text(builder, name);
            added->picture = fp_ldtk_rectangle(&reader->project, json_object_get(entity, "__tile"));
        }
        fp_label *label = &builder->import->layers[builder->layer].labels[number - 1];
        label->objects++;
        label->idle_objects +=
            !cover(reader, fp_ldtk_entity_corner(layer, entity), fp_ldtk_number(entity, "width"),
                   fp_ldtk_number(entity, "height"), number);
    }
}

static fp_layer_kind kind_of(const json_t *layer) {
    const char *type = fp_ldtk_text(layer, "__type");
    return strcmp(type, "IntGrid") == 0    ? FP_LAYER_CELLS
           : strcmp(type, "Entities") == 0 ? FP_LAYER_OBJECTS
                                           : FP_LAYER_TILES;
}

/* The finest grid of the layers that matter most: those that the default legend takes, or else all
 * IntGrids, or else all. Options have no say, so that a change of legend never moves a route. */
static double find_cell_size(const fp_ldtk_project *project, const json_t *layers) {
    const fp_import import = {.format = FP_IMPORT_LDTK};
    double size = fmax(1, fp_ldtk_number(project->root, "defaultGridSize"));
    int best = -1;
    for (size_t i = 0; i < json_array_size(layers); i++) {
        const json_t *json = json_array_get(layers, i);
        const fp_layer layer = {.traits = &(fp_traits){.name = fp_ldtk_text(json, "__identifier")},
                                .kind = kind_of(json)};
        const int rank = (layer.kind == FP_LAYER_CELLS) +
                         (fp_layer_meaning(&import, NULL, &layer).effect != FP_EFFECT_NONE);
        const double side = fp_ldtk_number(json, "__gridSize");
        if (side >= 1 && (rank > best || (rank == best && side < size))) {
            best = rank;
            size = side;
        }
    }
    return size;
}

static bool read_level(level_reader *reader) {
    const fp_ldtk_project *project = &reader->project;
    fp_builder *builder = project->builder;
    const json_t *layers = json_object_get(project->level, "layerInstances");
    if (!json_is_array(layers)) {
        return fp_builder_fail(builder, "the level has no \"layerInstances\"");
    }
    const double size = reader->cell_size = find_cell_size(project, layers);
    if (!fp_builder_begin(builder, FP_IMPORT_LDTK, FP_GRID_SQUARE,
                          (int64_t)ceil(fp_ldtk_number(project->level, "pxWid") / size),
                          (int64_t)ceil(fp_ldtk_number(project->level, "pxHei") / size))) {
        return false;
    }
    builder->import->cell_size = (int32_t)size;
    builder->import->art.origin = (fp_art_point){size / 2, size / 2};
    builder->import->art.step = (fp_art_point){size, size};
    fp_ldtk_draw_background(project);
    /* The file lists the uppermost first. */
    for (size_t i = json_array_size(layers); i-- > 0 && fp_builder_progress(builder, 1);) {
        const json_t *layer = json_array_get(layers, i);
        const fp_traits *traits =
            fp_builder_traits(builder, (fp_traits){.name = fp_ldtk_text(layer, "__identifier")});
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
        fp_ldtk_draw_layer(project, layer, traits->name);
    }
    return true;
}

bool fp_import_ldtk(fp_builder *builder) {
    level_reader reader = {0};
    const bool read = fp_ldtk_open(&reader.project, builder) && read_level(&reader);
    fp_ldtk_close(&reader.project);
    return read;
}
