#include "tiled/import/tiles.h"

#include "tiled/parse/cells.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* A rectangle of tile ids: a chunk, or a whole layer that has none. */
typedef struct id_block {
    fp_tiled_node node;
    fp_tiled_box box;
} id_block;

typedef struct tile_reader {
    const fp_tiled_scene *scene;
    const fp_tiled_layer *layer;
    fp_builder *builder;
    uint8_t *filled;
    bool is_drawn;
    fp_tiled_buffer tiles; /* the fp_tiled_tile of each label, if the layer is drawn */
    fp_tiled_box block;
    fp_tiled_cell next;
} tile_reader;

static bool is_infinite(fp_tiled_node map) {
    return fp_tiled_is_true(fp_tiled_member(map, "infinite"));
}

static size_t block_count(fp_tiled_node map, const fp_tiled_layer *layer) {
    const size_t chunks = json_array_size(fp_tiled_list(layer->node, "chunks"));
    const bool has_tiles = layer->content == FP_TILED_TILES;
    if (!has_tiles || chunks > 0) {
        return has_tiles ? chunks : 0;
    }
    return !is_infinite(map) || fp_tiled_has_cells(layer->node);
}

static int64_t coordinate(fp_tiled_node node, const char *key) {
    return fp_tiled_integer(fp_tiled_member(node, key), INT32_MIN, INT32_MAX, 0);
}

static int64_t side(fp_tiled_node node, const char *key) {
    return fp_tiled_integer(fp_tiled_required(node, key), 1, FP_MAX_SIDE, 1);
}

static id_block block_at(const fp_tiled_layer *layer, size_t index) {
    id_block block = {layer->node,
                      {coordinate(layer->node, "x"), coordinate(layer->node, "y"), 0, 0}};
    json_t *chunk = json_array_get(fp_tiled_list(layer->node, "chunks"), index);
    if (chunk) {
        block.node.json = fp_tiled_child(layer->node, chunk, "chunk").json;
        block.box.x += coordinate(block.node, "x");
        block.box.y += coordinate(block.node, "y");
    }
    block.box.width = side(block.node, "width");
    block.box.height = side(block.node, "height");
    return block;
}

static void extend(int64_t *start, int64_t *length, int64_t other_start, int64_t other_length) {
    const int64_t end = *start + *length;
    const int64_t other_end = other_start + other_length;
    *start = *length > 0 && *start < other_start ? *start : other_start;
    *length = (*length > 0 && end > other_end ? end : other_end) - *start;
}

fp_tiled_frame fp_tiled_measure(fp_tiled_node map, const fp_tiled_layers *layers) {
    const fp_tiled_layout layout = fp_tiled_read_layout(map);
    fp_tiled_box box = {0, 0, 0, 0};
    int64_t cells = 0;
    for (size_t i = 0; i < layers->count; i++) {
        for (size_t j = block_count(map, &layers->items[i]); j-- > 0 && !fp_tiled_failed(map);) {
            const fp_tiled_box block = block_at(&layers->items[i], j).box;
            extend(&box.x, &box.width, block.x, block.width);
            extend(&box.y, &box.height, block.y, block.height);
            cells += block.width * block.height;
        }
    }
    if (!is_infinite(map) || cells == 0) {
        box = (fp_tiled_box){0, 0, side(map, "width"), side(map, "height")};
    }
    const fp_tiled_frame frame = fp_tiled_frame_of(&layout, box);
    if (frame.target.width > FP_MAX_SIDE || frame.target.height > FP_MAX_SIDE) {
        fp_tiled_fail(map, "%s %" PRId64 " x %" PRId64 " cells; the limit is %d x %d",
                      layout.orientation == FP_TILED_STAGGERED ? "as squares, the map spans"
                                                               : "the chunks span",
                      frame.target.width, frame.target.height, FP_MAX_SIDE, FP_MAX_SIDE);
    } else if (cells > FP_MAX_LAYER_CELLS) {
        fp_tiled_fail(map, "the layers hold %" PRId64 " cells in all; the limit is %" PRId64, cells,
                      FP_MAX_LAYER_CELLS);
    }
    return frame;
}

static uint32_t label_of(tile_reader *reader, uint32_t id) {
    fp_label *added = NULL;
    const uint32_t label = fp_builder_number(reader->builder, id, &added);
    if (added) {
        const fp_tiled_tile tile = fp_tiled_find_tile(&reader->scene->tilesets, id);
        added->traits = tile.entry ? fp_tiled_traits_of_tile(&tile) : added->traits;
        added->picture = tile.picture;
        fp_tiled_name_tile(&reader->scene->tilesets, id, added);
        if (reader->is_drawn) {
            fp_tiled_append(reader->layer->node, &reader->tiles, (const char *)&tile, sizeof tile);
        }
    }
    return reader->builder->failed ? 0 : label;
}

/* Takes `count` cells of one row, from the next on, that have the same id. */
static void take_run(tile_reader *reader, uint32_t id, int64_t count) {
    const fp_tiled_box bounds = reader->scene->frame.source;
    const fp_tiled_cell cell = reader->next;
    const int64_t left = cell.x > bounds.x ? cell.x : bounds.x;
    const int64_t right =
        cell.x + count < bounds.x + bounds.width ? cell.x + count : bounds.x + bounds.width;
    if ((id & FP_TILED_ID_MASK) == 0 || left >= right || cell.y < bounds.y ||
        cell.y >= bounds.y + bounds.height) {
        return;
    }
    const uint32_t label = label_of(reader, id & FP_TILED_ID_MASK);
    const uint32_t first = (uint32_t)((cell.y - bounds.y) * bounds.width + left - bounds.x);
    const uint32_t length = (uint32_t)(right - left);
    fp_builder_put(reader->builder, first, length, label);
    for (uint32_t i = first; i < first + length; i++) {
        reader->filled[i / 8] |= (uint8_t)(1U << i % 8);
    }
    const fp_tiled_tile *tiles = (const void *)reader->tiles.bytes;
    for (int64_t x = left; reader->is_drawn && label > 0 && x < right; x++) {
        fp_tiled_draw_cell(reader->scene, reader->layer, (fp_tiled_cell){x, cell.y}, id,
                           &tiles[label - 1]);
    }
}

static void take_ids(void *context, const uint32_t *ids, size_t count) {
    tile_reader *reader = context;
    const fp_tiled_box block = reader->block;
    for (size_t start = 0, end = 0; start < count; start = end) {
        const size_t row_end = start + (size_t)(block.x + block.width - reader->next.x);
        while (end < count && end < row_end && ids[end] == ids[start]) {
            end++;
        }
        take_run(reader, ids[start], (int64_t)(end - start));
        reader->next.x += (int64_t)(end - start);
        if (end == row_end) {
            reader->next = (fp_tiled_cell){block.x, reader->next.y + 1};
        }
    }
    fp_builder_progress(reader->builder, reader->scene->progress);
}

void fp_tiled_import_tiles(const fp_tiled_scene *scene, const fp_tiled_layer *layer,
                           uint8_t *filled) {
    fp_builder *builder = scene->map.reader->builder;
    const fp_tiled_layout *layout = &scene->frame.layout;
    tile_reader reader = {.scene = scene, .layer = layer, .builder = builder};
    reader.filled = filled;
    reader.is_drawn = fp_tiled_begin_art_layer(scene, layer);
    builder->import->layers[builder->layer].is_displaced =
        2 * fabs(layer->offset.x) >= (double)layout->tile_width ||
        2 * fabs(layer->offset.y) >= (double)layout->tile_height;
    const size_t count = block_count(scene->map, layer);
    for (size_t i = 0; i < count && !builder->failed; i++) {
        const id_block block = block_at(layer, i);
        reader.block = block.box;
        reader.next = (fp_tiled_cell){block.box.x, block.box.y};
        fp_tiled_read_cells(layer->node, block.node, (size_t)(block.box.width * block.box.height),
                            take_ids, &reader);
    }
    free(reader.tiles.bytes);
    if (reader.is_drawn) {
        fp_tiled_end_art_layer(scene, layer);
    }
}

static bool is_filled(const uint8_t *filled, uint32_t cell) {
    return (filled[cell / 8] >> cell % 8 & 1) != 0;
}

void fp_tiled_import_gaps(fp_builder *builder, const uint8_t *filled) {
    const uint32_t count = (uint32_t)(builder->import->columns * builder->import->rows);
    for (uint32_t start = 0, end = 0; start < count; start = end) {
        while (end < count && is_filled(filled, end) == is_filled(filled, start)) {
            end++;
        }
        fp_label *added = NULL;
        if (!is_filled(filled, start)) {
            fp_builder_put(builder, start, end - start, fp_builder_number(builder, 0, &added));
        }
    }
}
