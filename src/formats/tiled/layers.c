/* Flattens the tree of layers, measures the map by its layers or chunks, and reads each tile layer
 * into labels and art. */
#include "tiled/layers.h"

#include "builder.h"
#include "tiled/objects.h"
#include "tiled/syntax.h"
#include "tiled/tilesets.h"
#include "tiled/tree.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct layer_group {
    fp_tiled_layer inherited;
    size_t next;
} layer_group;

static void flatten(fp_tiled_buffer *layers, fp_tiled_node map) {
    /* In the order of fp_tiled_content. */
    static const char *const TYPES[] = {"tilelayer", "objectgroup", "imagelayer", "group"};
    /* Groups nest no deeper than the tree, whose depth the parsers have limited. */
    layer_group groups[FP_MAX_JSON_DEPTH + 1] = {{.inherited = {.node = map, .opacity = 1}}};
    for (size_t depth = 1; depth > 0 && !fp_tiled_failed(map);) {
        layer_group *group = &groups[depth - 1];
        fp_tiled_layer layer = group->inherited;
        json_t *json = json_array_get(fp_tiled_list(layer.node, "layers"), group->next++);
        if (!json) {
            depth--;
            continue;
        }
        layer.node = fp_tiled_child(map, json, "layer");
        const char *name = fp_tiled_string(fp_tiled_required(layer.node, "type"), "");
        size_t type = 0;
        while (type <= FP_TILED_GROUP && strcmp(name, TYPES[type]) != 0) {
            type++;
        }
        if (type > FP_TILED_GROUP) {
            continue;
        }
        layer.traits = fp_tiled_layer_traits(layer.node, type != FP_TILED_IMAGE, layer.traits);
        layer.opacity *= fp_tiled_is_visible(fp_tiled_member(layer.node, "visible"))
                             ? fp_tiled_art_number(layer.node, "opacity", 1)
                             : 0;
        layer.offset.x += fp_tiled_pixels(fp_tiled_member(layer.node, "offsetx"));
        layer.offset.y += fp_tiled_pixels(fp_tiled_member(layer.node, "offsety"));
        layer.content = (fp_tiled_content)type;
        fp_tiled_append(map, layers, (const char *)&layer, sizeof layer);
        if (layer.content == FP_TILED_GROUP) {
            groups[depth++] = (layer_group){.inherited = layer};
        }
    }
}

static void measure_from_first_tiles(const fp_tiled_layers *layers) {
    fp_tiled_point origin = {0, 0};
    for (size_t i = layers->count; i-- > 0;) {
        origin = layers->items[i].content == FP_TILED_TILES ? layers->items[i].offset : origin;
    }
    for (size_t i = 0; i < layers->count; i++) {
        layers->items[i].offset.x -= origin.x;
        layers->items[i].offset.y -= origin.y;
    }
}

fp_tiled_layers fp_tiled_read_layers(fp_tiled_node map) {
    fp_tiled_buffer buffer = {0};
    flatten(&buffer, map);
    const fp_tiled_layers layers = {(void *)buffer.bytes, buffer.size / sizeof(fp_tiled_layer)};
    measure_from_first_tiles(&layers);
    return layers;
}

/* The flags of an id. On a hex map the third turns the tile by 60 degrees. */
#define FLIPPED_X UINT32_C(0x80000000)
#define FLIPPED_Y UINT32_C(0x40000000)
#define FLIPPED_DIAGONALLY UINT32_C(0x20000000)
#define TURNED_120 UINT32_C(0x10000000)

static bool is_drawn(const fp_tiled_scene *scene) {
    return scene->map.reader->builder->source->wants_art &&
           scene->frame.layout.orientation != FP_TILED_OBLIQUE;
}

void fp_tiled_begin_art(const fp_tiled_scene *scene) {
    fp_builder *builder = scene->map.reader->builder;
    fp_art *art = &builder->import->art;
    if (!is_drawn(scene)) {
        art->note = builder->source->wants_art ? "An oblique map is shown as plain cells." : NULL;
        return;
    }
    const fp_tiled_layout *layout = &scene->frame.layout;
    const fp_tiled_cell first = {scene->frame.source.x, scene->frame.source.y};
    const fp_tiled_point centre = fp_tiled_centre(layout, first);
    if (layout->orientation == FP_TILED_ISOMETRIC || layout->orientation == FP_TILED_STAGGERED) {
        /* Tiled rounds a staggered map's tiles down to even sizes. */
        const int64_t odd = layout->orientation == FP_TILED_STAGGERED;
        const fp_art_point half = {(double)(layout->tile_width & ~odd) / 2,
                                   (double)(layout->tile_height & ~odd) / 2};
        const fp_cell cell = fp_tiled_level_cell(&scene->frame, first);
        art->step = half;
        art->skew = (fp_art_point){-half.x, half.y};
        art->origin = (fp_art_point){centre.x - (cell.x - cell.y) * half.x,
                                     centre.y - (cell.x + cell.y) * half.y};
        return;
    }
    /* Cells two apart are shifted alike, and of two neighbours exactly one is shifted. */
    const fp_tiled_point far = fp_tiled_centre(layout, (fp_tiled_cell){first.x + 2, first.y + 2});
    const fp_tiled_point next = fp_tiled_centre(layout, (fp_tiled_cell){first.x + 1, first.y + 1});
    art->step = (fp_art_point){(far.x - centre.x) / 2, (far.y - centre.y) / 2};
    art->origin =
        (fp_art_point){fmin(centre.x, next.x - art->step.x), fmin(centre.y, next.y - art->step.y)};
}

bool fp_tiled_begin_art_layer(const fp_tiled_scene *scene, const fp_tiled_layer *layer) {
    fp_builder *builder = scene->map.reader->builder;
    if (!is_drawn(scene) || layer->opacity <= 0) {
        return false;
    }
    fp_builder_art_layer(builder, layer->traits->name, layer->opacity);
    if (layer->content == FP_TILED_IMAGE) {
        fp_builder_art_tile(builder, (fp_art_tile){.source = {.image = fp_tiled_image(layer->node)},
                                                   .x = (float)layer->offset.x,
                                                   .y = (float)layer->offset.y,
                                                   .opacity = 1});
    }
    return true;
}

uint8_t fp_tiled_flips(uint32_t id) {
    return (uint8_t)((id & FLIPPED_X ? FP_FLIP_X : 0) | (id & FLIPPED_Y ? FP_FLIP_Y : 0));
}

/* `id` has its flags. A tile stands on the bottom left corner of its cell's box, however large it
 * is. */
static fp_art_tile place_tile(const fp_tiled_scene *scene, const fp_tiled_layer *layer,
                              fp_tiled_cell cell, uint32_t id, const fp_tiled_tile *tile) {
    const fp_tiled_layout *layout = &scene->frame.layout;
    const fp_tiled_point centre = fp_tiled_centre(layout, cell);
    fp_tiled_point size = tile->size;
    fp_art_tile placed = {.source = tile->picture, .opacity = 1, .flips = fp_tiled_flips(id)};
    if (tile->fills_cell || size.x <= 0 || size.y <= 0) {
        size = (fp_tiled_point){(double)layout->tile_width, (double)layout->tile_height};
    }
    if (layout->orientation == FP_TILED_HEXAGONAL) {
        placed.degrees = (id & FLIPPED_DIAGONALLY ? 60.0F : 0) + (id & TURNED_120 ? 120.0F : 0);
    } else if (id & FLIPPED_DIAGONALLY) {
        placed.flips |= FP_FLIP_DIAGONAL;
        size = (fp_tiled_point){size.y, size.x};
    }
    placed.x =
        (float)(centre.x - (double)layout->tile_width / 2 + tile->offset.x + layer->offset.x);
    placed.y = (float)(centre.y + (double)layout->tile_height / 2 - size.y + tile->offset.y +
                       layer->offset.y);
    placed.width = (float)size.x;
    placed.height = (float)size.y;
    return placed;
}

static int compare(float first, float second) {
    return (first > second) - (first < second);
}

static int in_rows(const fp_art_tile *a, const fp_art_tile *b, int down, int right) {
    const int by_row = compare(a->y + a->height, b->y + b->height);
    return by_row != 0 ? by_row * down : compare(a->x, b->x) * right;
}

static int right_down(const void *a, const void *b) {
    return in_rows(a, b, 1, 1);
}

static int right_up(const void *a, const void *b) {
    return in_rows(a, b, -1, 1);
}

static int left_down(const void *a, const void *b) {
    return in_rows(a, b, 1, -1);
}

static int left_up(const void *a, const void *b) {
    return in_rows(a, b, -1, -1);
}

static bool says(fp_tiled_node node, const char *key, const char *word) {
    const char *text = json_string_value(json_object_get(node.json, key));
    return text && strcmp(text, word) == 0;
}

void fp_tiled_end_art_layer(const fp_tiled_scene *scene, const fp_tiled_layer *layer) {
    const fp_art *art = &scene->map.reader->builder->import->art;
    const fp_tiled_layout *layout = &scene->frame.layout;
    int (*order)(const void *, const void *) = right_down;
    bool is_in_order = says(layer->node, "draworder", "index");
    if (layer->content == FP_TILED_TILES && layout->orientation == FP_TILED_ORTHOGONAL) {
        order = says(scene->map, "renderorder", "right-up")    ? right_up
                : says(scene->map, "renderorder", "left-down") ? left_down
                : says(scene->map, "renderorder", "left-up")   ? left_up
                                                               : right_down;
        is_in_order = order == right_down && !fp_tiled_list(layer->node, "chunks");
    }
    const fp_art_layer *drawn = art->layer_count > 0 ? &art->layers[art->layer_count - 1] : NULL;
    if (drawn && drawn->tile_count > 1 && !is_in_order) {
        qsort(drawn->tiles, drawn->tile_count, sizeof *drawn->tiles, order);
    }
}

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
    fp_tiled_buffer tiles; /* the fp_tiled_tile of each label */
    fp_tiled_cover *cover;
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

/* The side that an edge is on once its tile is flipped and turned as the flags of `id` say. */
static uint8_t flipped_side(const fp_tiled_frame *frame, int side, uint32_t id) {
    const bool is_hex = frame->grid != FP_GRID_SQUARE;
    const int first = is_hex && frame->layout.shifts_columns ? 30 : 0;
    const int step = is_hex ? 60 : 90;
    int degrees = first + side * step;
    degrees = !is_hex && id & FLIPPED_DIAGONALLY ? 90 - degrees : degrees;
    degrees = id & FLIPPED_X ? 180 - degrees : degrees;
    degrees = id & FLIPPED_Y ? -degrees : degrees;
    degrees += is_hex ? (id & FLIPPED_DIAGONALLY ? 60 : 0) + (id & TURNED_120 ? 120 : 0) : 0;
    return (uint8_t)((degrees - first + 720) % 360 / step);
}

static uint32_t find_label(tile_reader *reader, uint32_t flagged) {
    fp_builder *builder = reader->builder;
    const uint32_t id = flagged & FP_TILED_ID_MASK;
    fp_label *added = NULL;
    const uint32_t label = fp_builder_number(builder, flagged, &added);
    if (added) {
        const fp_tiled_tile tile = fp_tiled_find_tile(&reader->scene->tilesets, id);
        added->traits = tile.entry ? fp_tiled_traits_of_tile(&tile, reader->layer->opacity <= 0)
                                   : added->traits;
        added->picture = tile.picture;
        fp_tiled_name_tile(&reader->scene->tilesets, id, added);
        fp_tiled_append(reader->layer->node, &reader->tiles, (const char *)&tile, sizeof tile);
    }
    if (added && flagged != id) {
        fp_traits traits = *added->traits;
        traits.edge_side = flipped_side(&reader->scene->frame, traits.edge_side, flagged);
        added->traits = fp_builder_traits(builder, traits);
        added->text = fp_builder_text(builder, fp_number_format(id, 17).text);
    }
    return builder->failed ? 0 : label;
}

/* A tile that stands for an edge has another label when it is flipped. */
static uint32_t label_of(tile_reader *reader, uint32_t flagged) {
    const fp_builder *builder = reader->builder;
    const uint32_t id = flagged & FP_TILED_ID_MASK;
    const uint32_t label = find_label(reader, id);
    const bool is_flipped_edge =
        flagged != id && label > 0 &&
        builder->import->layers[builder->layer].labels[label - 1].traits->edge_kind != 0;
    return is_flipped_edge ? find_label(reader, flagged) : label;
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
    const uint32_t label = label_of(reader, id);
    const uint32_t first = (uint32_t)((cell.y - bounds.y) * bounds.width + left - bounds.x);
    const uint32_t length = (uint32_t)(right - left);
    fp_builder_put(reader->builder, first, length, label);
    for (uint32_t i = first; i < first + length; i++) {
        reader->filled[i / 8] |= (uint8_t)(1U << i % 8);
    }
    if (label == 0) {
        return;
    }
    fp_builder *builder = reader->builder;
    const fp_tiled_tile *tile =
        (const fp_tiled_tile *)(const void *)reader->tiles.bytes + label - 1;
    const bool has_fences =
        builder->import->layers[builder->layer].labels[label - 1].traits->has_edges;
    for (int64_t x = left; (reader->is_drawn || has_fences) && x < right && !builder->failed; x++) {
        const fp_art_tile placed =
            place_tile(reader->scene, reader->layer, (fp_tiled_cell){x, cell.y}, id, tile);
        if (reader->is_drawn) {
            fp_builder_art_tile(builder, placed);
        }
        if (has_fences) {
            fp_tiled_cut_fences(reader->cover, tile, &placed, label);
        }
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
                           uint8_t *filled, fp_tiled_cover *cover) {
    fp_builder *builder = scene->map.reader->builder;
    const fp_tiled_layout *layout = &scene->frame.layout;
    tile_reader reader = {.scene = scene, .layer = layer, .builder = builder, .cover = cover};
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
