#include "tiled/import/paint.h"

#include "tiled/parse/cells.h"
#include "tiled/parse/fields.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Eight layers of the largest map. Compression lets a small file ask for far more. */
#define MAX_LAYER_CELLS (INT64_C(8) * FP_MAX_SIDE * FP_MAX_SIDE)

enum { EMPTY = 0 };

/* A rectangle of tile ids: a chunk, or a whole layer that has none. */
typedef struct id_block {
    fp_tiled_node node;
    fp_tiled_box box;
} id_block;

typedef struct layer_painter {
    fp_tiled_terrain *terrain;
    fp_tiled_box bounds;
    uint8_t *kinds; /* for each cell of `bounds`; EMPTY where no layer has a tile */
    uint8_t layer_kind;
    bool layer_matters;
    fp_tiled_box block;
    fp_tiled_cell next;
} layer_painter;

static bool is_infinite(fp_tiled_node map) {
    return fp_tiled_is_true(fp_tiled_member(map, "infinite"));
}

static size_t block_count(fp_tiled_node map, const fp_tiled_layer *layer) {
    const size_t chunks = json_array_size(fp_tiled_list(layer->node, "chunks"));
    if (!layer->has_tiles || chunks > 0) {
        return layer->has_tiles ? chunks : 0;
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
        for (size_t j = block_count(map, &layers->items[i]); j-- > 0 && !map.reader->failed;) {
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
    } else if (cells > MAX_LAYER_CELLS) {
        fp_tiled_fail(map, "the layers hold %" PRId64 " cells in all; the limit is %" PRId64, cells,
                      MAX_LAYER_CELLS);
    }
    return frame;
}

static uint8_t kind_of(const layer_painter *painter, uint32_t id) {
    const uint8_t own =
        painter->layer_kind == FP_WALL ? FP_WALL : fp_tiled_tile_kind(painter->terrain, id);
    return own == FP_TILED_NO_EFFECT ? painter->layer_kind : own;
}

/* What is impassable stays so. Otherwise the highest tile that has a cost sets it. */
static void paint_ids(void *context, const uint32_t *ids, size_t count) {
    layer_painter *painter = context;
    const fp_tiled_box bounds = painter->bounds;
    const fp_tiled_box block = painter->block;
    fp_tiled_cell cell = painter->next;
    uint32_t known_id = 0;
    uint8_t kind = EMPTY;
    for (size_t i = 0; i < count; i++) {
        if (ids[i] != 0 && fp_tiled_box_contains(bounds, cell)) {
            if (ids[i] != known_id) {
                known_id = ids[i];
                kind = kind_of(painter, known_id);
                painter->layer_matters |= kind != FP_TILED_NO_EFFECT;
            }
            uint8_t *old = &painter->kinds[(cell.y - bounds.y) * bounds.width + cell.x - bounds.x];
            if (kind == FP_TILED_NO_EFFECT ? *old == EMPTY : !painter->terrain->impassable[*old]) {
                *old = kind;
            }
        }
        if (++cell.x == block.x + block.width) {
            cell = (fp_tiled_cell){block.x, cell.y + 1};
        }
    }
    painter->next = cell;
}

static void paint_layer(layer_painter *painter, const fp_tiled_layout *layout,
                        const fp_tiled_layer *layer) {
    const fp_tiled_node map = painter->terrain->map;
    const size_t count = block_count(map, layer);
    painter->layer_kind = count > 0 ? fp_tiled_layer_kind(painter->terrain, layer) : EMPTY;
    painter->layer_matters = false;
    for (size_t i = 0; i < count && !map.reader->failed; i++) {
        const id_block block = block_at(layer, i);
        painter->block = block.box;
        painter->next = (fp_tiled_cell){block.box.x, block.box.y};
        fp_tiled_read_cells(layer->node, block.node, (size_t)(block.box.width * block.box.height),
                            paint_ids, painter);
    }
    if (painter->layer_matters && (2 * fabs(layer->offset.x) >= (double)layout->tile_width ||
                                   2 * fabs(layer->offset.y) >= (double)layout->tile_height)) {
        fp_tiled_warn(layer->node,
                      "it is drawn at an offset, but its tiles count in their own cells");
    }
    if (layer->is_wall && json_array_size(fp_tiled_list(layer->node, "objects")) > 0) {
        fp_tiled_warn(layer->node, "its objects are not walls: only tiles are");
    }
}

/* Turned onto squares, a staggered map is diamond-shaped; the cells outside it become wall. */
static void write_staggered(const fp_tiled_frame *frame, const uint8_t *kinds, fp_map *map) {
    uint8_t walls[FP_MAX_SIDE];
    memset(walls, FP_WALL, sizeof walls);
    for (int32_t y = 0; y < fp_map_height(map); y++) {
        fp_map_write(map, (fp_cell){0, y}, fp_map_width(map), 1, walls);
    }
    const fp_tiled_box box = frame->source;
    for (int64_t y = box.y; y < box.y + box.height; y++) {
        for (int64_t x = box.x; x < box.x + box.width; x++) {
            fp_map_set(map, fp_tiled_level_cell(frame, (fp_tiled_cell){x, y}), *kinds++);
        }
    }
}

bool fp_tiled_paint(const fp_tiled_frame *frame, const fp_tiled_layers *layers,
                    fp_tiled_terrain *terrain) {
    const size_t count = (size_t)(frame->source.width * frame->source.height);
    layer_painter painter = {
        .terrain = terrain, .bounds = frame->source, .kinds = calloc(count, 1)};
    if (!painter.kinds) {
        return fp_tiled_out_of_memory(terrain->map);
    }
    for (size_t i = 0; i < layers->count; i++) {
        paint_layer(&painter, &frame->layout, &layers->items[i]);
    }
    const uint8_t empty_kind = fp_tiled_is_wall_id(terrain, 0) ? FP_WALL : FP_FLOOR;
    bool has_walls = false;
    for (size_t i = 0; i < count; i++) {
        const uint8_t kind = painter.kinds[i];
        painter.kinds[i] = kind == EMPTY                ? empty_kind
                           : kind == FP_TILED_NO_EFFECT ? FP_FLOOR
                                                        : kind;
        has_walls |= terrain->impassable[painter.kinds[i]];
    }
    fp_map *map = terrain->level->map;
    if (frame->layout.orientation == FP_TILED_STAGGERED) {
        write_staggered(frame, painter.kinds, map);
    } else {
        fp_map_write(map, (fp_cell){0, 0}, fp_map_width(map), fp_map_height(map), painter.kinds);
    }
    free(painter.kinds);
    return has_walls;
}
