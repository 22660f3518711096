/* Opens a Tiled map: its layers make the cells, and its objects the routes. */
#include "tiled/read.h"

#include "common/text.h"
#include "level_file/read.h"
#include "tiled/import/paint.h"
#include "tiled/import/routes.h"
#include "tiled/parse/fields.h"
#include "tiled/properties.h"

#include <level/edit.h>
#include <level/message.h>
#include <stdlib.h>
#include <string.h>

static const char *unless_blank(const char *list) {
    return list && list[strspn(list, ", ")] ? list : NULL;
}

/* A level to fill: a new one, or the one that an export left in a property. */
static fp_level *begin_level(fp_tiled_node map, fp_grid grid, fp_tiled_box size) {
    const char *settings = fp_tiled_string(fp_tiled_property(map, FP_TILED_LEVEL),
                                           "{\"footpath\": 1, \"map\": [\".\"]}");
    const fp_source source = {.path = "the property \"" FP_TILED_LEVEL "\"",
                              .bytes = settings,
                              .size = strlen(settings),
                              .options = {.has_grid = true, .grid = grid}};
    fp_level *level = NULL;
    fp_message error = {{0}};
    if (map.reader->failed || !fp_read_level_file(&source, &level, &error)) {
        fp_tiled_fail(map, "%s", error.text);
        return NULL;
    }
    while (level->route_count > 0) {
        fp_level_remove_route(level, level->route_count - 1);
    }
    fp_map_destroy(level->map);
    level->map = NULL;
    if (fp_map_create(grid, (int32_t)size.width, (int32_t)size.height, &level->map) != FP_OK) {
        fp_tiled_out_of_memory(map);
    }
    return level;
}

static void warn_of_no_walls(fp_tiled_node map, const fp_tiled_layers *layers) {
    fp_message *message = map.reader->message;
    fp_message_add(message,
                   "%s%s: nothing counts as a wall; choose the walls with --wall-layers or "
                   "--wall-tiles. The tile layers are: %s",
                   message->text[0] ? "; " : "", map.file, fp_tiled_layer_names(layers).text);
}

static void fill_level(fp_tiled_node map, const fp_tiled_frame *frame,
                       const fp_tiled_layers *layers, const fp_load_options *options,
                       fp_level *level) {
    fp_tiled_tilesets tilesets =
        fp_tiled_read_tilesets(map, !options->wall_layers && !options->wall_tiles);
    fp_tiled_terrain terrain = fp_tiled_begin_terrain(map, tilesets.tiles, options, level);
    const bool has_walls = !map.reader->failed && fp_tiled_paint(frame, layers, &terrain);
    fp_tiled_read_routes(map, frame, layers, tilesets.sets, level);
    if (!has_walls && !map.reader->failed) {
        warn_of_no_walls(map, layers);
    }
    fp_tiled_free_terrain(&terrain);
    fp_tiled_free_tilesets(&tilesets);
}

static bool read_map(const fp_source *source, fp_tiled_syntax syntax, fp_level **level,
                     fp_message *message) {
    fp_load_options options = source->options;
    options.wall_layers = unless_blank(options.wall_layers);
    options.wall_tiles = unless_blank(options.wall_tiles);
    fp_tiled_reader reader;
    const fp_tiled_node map = fp_tiled_open(
        &reader, source->path, (fp_tiled_text){source->bytes, source->size}, syntax, message);
    const char *wall_names = options.wall_tiles && !options.wall_layers ? "" : options.wall_layers;
    const fp_tiled_layers layers = fp_tiled_read_layers(map, wall_names);
    const fp_tiled_frame frame = fp_tiled_measure(map, &layers);
    fp_level *result = begin_level(map, fp_source_grid(source, frame.grid), frame.target);
    if (result && !reader.failed) {
        fill_level(map, &frame, &layers, &options, result);
    }
    free(layers.items);
    fp_tiled_close(map);
    return fp_read_finish(!reader.failed, result, level);
}

bool fp_read_tmx(const fp_source *source, fp_level **level, fp_message *message) {
    return read_map(source, FP_TILED_XML, level, message);
}

bool fp_read_tmj(const fp_source *source, fp_level **level, fp_message *message) {
    return read_map(source, FP_TILED_JSON, level, message);
}
