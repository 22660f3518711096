/* Opens a Tiled map: its layers make the labelled cells, and its starts and goals the routes. */
#include "importers.h"

#include "level_file/level_file.h"
#include "tiled/layers.h"
#include "tiled/objects.h"
#include "tiled/routes.h"
#include "tiled/tilesets.h"

#include <stdlib.h>
#include <string.h>

/* Takes the name, rules, terrain and units that an export left in a property. */
static void read_settings(fp_tiled_node map, fp_import *import) {
    const char *settings = fp_tiled_string(fp_tiled_property(map, FP_TILED_LEVEL), NULL);
    if (!settings) {
        return;
    }
    const fp_grid grid = fp_map_grid(import->settings->map);
    const fp_input source = {.path = "the property \"" FP_TILED_LEVEL "\"",
                             .bytes = settings,
                             .size = strlen(settings),
                             .options = {.has_grid = true, .grid = grid}};
    fp_level *level = NULL;
    fp_message error = {{0}};
    if (!fp_read_level_file(&source, &level, &error)) {
        fp_tiled_fail(map, "%s", error.text);
        return;
    }
    if (level->route_count > 0 || level->link_count > 0) {
        fp_tiled_fail(map, "%s may hold no routes or links; those are objects of the map",
                      source.path);
    } else if (error.text[0] != '\0') {
        fp_tiled_warn(map, "%s", error.text);
    }
    import->is_export = true;
    fp_level_destroy(import->settings);
    import->settings = level;
}

/* A staggered map is turned onto squares, where it is diamond-shaped. */
static void turn(const fp_tiled_scene *scene, fp_import *import) {
    const fp_tiled_box box = scene->frame.source;
    import->columns = (int32_t)box.width;
    import->rows = (int32_t)box.height;
    import->turned = malloc((size_t)(box.width * box.height) * sizeof *import->turned);
    if (!import->turned) {
        fp_tiled_out_of_memory(scene->map);
        return;
    }
    uint32_t *next = import->turned;
    for (int64_t y = box.y; y < box.y + box.height; y++) {
        for (int64_t x = box.x; x < box.x + box.width; x++) {
            const fp_cell cell = fp_tiled_level_cell(&scene->frame, (fp_tiled_cell){x, y});
            *next++ = (uint32_t)(cell.y * import->width + cell.x);
        }
    }
}

/* Lists the tiles that have a footpath.symbol, which are terrain even if no cell has them. */
static void read_palette(const fp_tiled_scene *scene, fp_builder *builder) {
    const fp_tiled_index tiles = scene->tilesets.tiles;
    if (!fp_builder_only_layer(builder)) {
        return;
    }
    for (size_t i = 0; i < tiles.count && !builder->failed; i++) {
        fp_label *added = NULL;
        if (fp_tiled_symbol(tiles.entries[i].node) != 0) {
            fp_builder_number(builder, tiles.entries[i].id, &added);
        }
        if (added) {
            added->traits =
                fp_tiled_traits_of_tile(&(fp_tiled_tile){.entry = &tiles.entries[i]}, false);
            fp_tiled_name_tile(&scene->tilesets, tiles.entries[i].id, added);
        }
    }
    builder->import->palette = builder->import->layers[--builder->import->layer_count];
}

/* Adds the cells that have no tile as the bottom layer. They are known only once all layers have
 * been read. */
static void add_gaps(fp_builder *builder, const uint8_t *filled) {
    static const fp_traits GAPS = {.name = "(no tile)"};
    fp_import *import = builder->import;
    if (!fp_builder_layer(builder, FP_LAYER_GAPS, &GAPS)) {
        return;
    }
    fp_tiled_import_gaps(builder, filled);
    const fp_layer gaps = import->layers[builder->layer];
    if (gaps.labels == NULL) {
        import->layer_count--;
        return;
    }
    memmove(import->layers + 1, import->layers, builder->layer * sizeof gaps);
    import->layers[0] = gaps;
}

static void read_layers(fp_tiled_scene *scene, const fp_tiled_layers *layers, fp_builder *builder) {
    uint8_t *filled = calloc((size_t)(builder->import->columns * builder->import->rows) / 8 + 1, 1);
    if (!filled) {
        fp_builder_out_of_memory(builder);
        return;
    }
    fp_tiled_cover cover = {.frame = &scene->frame};
    for (size_t i = 0; i < layers->count && !builder->failed; i++) {
        const fp_tiled_layer *layer = &layers->items[i];
        scene->progress = (double)i / (double)layers->count;
        if (layer->content == FP_TILED_IMAGE) {
            fp_tiled_begin_art_layer(scene, layer);
        } else if (layer->content == FP_TILED_TILES) {
            if (fp_builder_layer(builder, FP_LAYER_CELLS, layer->traits)) {
                fp_tiled_import_tiles(scene, layer, filled, &cover);
            }
        } else if (layer->content == FP_TILED_OBJECTS &&
                   fp_builder_layer(builder, FP_LAYER_OBJECTS, layer->traits)) {
            fp_tiled_import_objects(scene, layer, &cover);
        }
    }
    add_gaps(builder, filled);
    fp_tiled_free_cover(&cover);
    free(filled);
}

static bool read_map(fp_builder *builder, fp_tiled_syntax syntax) {
    fp_tiled_reader reader;
    fp_tiled_scene scene = {.map = fp_tiled_open(&reader, builder, syntax)};
    const fp_tiled_layers layers = fp_tiled_read_layers(scene.map);
    scene.frame = fp_tiled_measure(scene.map, &layers);
    const fp_tiled_box size = scene.frame.target;
    if (fp_builder_begin(builder, FP_IMPORT_TILED, scene.frame.grid, size.width, size.height)) {
        if (llabs(size.x) <= FP_MAX_ORIGIN && llabs(size.y) <= FP_MAX_ORIGIN) {
            builder->import->has_origin = true;
            builder->import->origin = (fp_cell){(int32_t)size.x, (int32_t)size.y};
        }
        if (scene.frame.layout.orientation == FP_TILED_STAGGERED) {
            turn(&scene, builder->import);
        }
        read_settings(scene.map, builder->import);
        scene.tilesets = fp_tiled_read_tilesets(scene.map);
        fp_tiled_begin_art(&scene);
        read_palette(&scene, builder);
        read_layers(&scene, &layers, builder);
        fp_tiled_read_routes(scene.map, &scene.frame, &layers, &scene.tilesets,
                             builder->import->settings);
    }
    fp_tiled_free_tilesets(&scene.tilesets);
    free(layers.items);
    fp_tiled_close(scene.map);
    return !builder->failed;
}

bool fp_import_tmx(fp_builder *builder) {
    return read_map(builder, FP_TILED_XML);
}

bool fp_import_tmj(fp_builder *builder) {
    return read_map(builder, FP_TILED_JSON);
}
