#include "tiled/import/art.h"

#include "import/art.h"
#include "tiled/parse/fields.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The flags of an id. On a hex map the third turns the tile by 60 degrees. */
#define FLIPPED_X UINT32_C(0x80000000)
#define FLIPPED_Y UINT32_C(0x40000000)
#define FLIPPED_DIAGONALLY UINT32_C(0x20000000)
#define TURNED_120 UINT32_C(0x10000000)

static bool is_drawn(const fp_tiled_scene *scene) {
    const fp_tiled_orientation orientation = scene->frame.layout.orientation;
    return scene->map.reader->builder->source->wants_art &&
           (orientation == FP_TILED_ORTHOGONAL || orientation == FP_TILED_HEXAGONAL);
}

void fp_tiled_begin_art(const fp_tiled_scene *scene) {
    fp_builder *builder = scene->map.reader->builder;
    fp_art *art = &builder->import->art;
    if (!is_drawn(scene)) {
        art->note = builder->source->wants_art
                        ? "Isometric, staggered and oblique maps are shown as plain cells."
                        : NULL;
        return;
    }
    /* Cells two apart are shifted alike, and of two neighbours exactly one is shifted. */
    const fp_tiled_layout *layout = &scene->frame.layout;
    const fp_tiled_cell first = {scene->frame.source.x, scene->frame.source.y};
    const fp_tiled_point centre = fp_tiled_centre(layout, first);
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

static uint8_t mirrors(uint32_t id) {
    return (uint8_t)((id & FLIPPED_X ? FP_FLIP_X : 0) | (id & FLIPPED_Y ? FP_FLIP_Y : 0));
}

/* A tile stands on the bottom left corner of its cell's box, however large it is. */
void fp_tiled_draw_cell(const fp_tiled_scene *scene, const fp_tiled_layer *layer,
                        fp_tiled_cell cell, uint32_t id, const fp_tiled_tile *tile) {
    const fp_tiled_layout *layout = &scene->frame.layout;
    const fp_tiled_point centre = fp_tiled_centre(layout, cell);
    fp_tiled_point size = tile->size;
    fp_art_tile placed = {.source = tile->picture, .opacity = 1, .flips = mirrors(id)};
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
    fp_builder_art_tile(scene->map.reader->builder, placed);
}

void fp_tiled_draw_object(const fp_tiled_scene *scene, const fp_tiled_layer *layer,
                          const fp_tiled_object *object, const fp_tiled_outline *outline) {
    if (!outline->is_tile || !fp_tiled_is_visible(fp_tiled_inherited(object, "visible"))) {
        return;
    }
    const fp_tiled_point size = outline->size;
    const fp_tiled_point middle = fp_tiled_place(outline, (fp_tiled_point){size.x / 2, size.y / 2});
    fp_builder_art_tile(scene->map.reader->builder,
                        (fp_art_tile){.source = outline->tile.picture,
                                      .x = (float)(middle.x - size.x / 2 + layer->offset.x),
                                      .y = (float)(middle.y - size.y / 2 + layer->offset.y),
                                      .width = (float)size.x,
                                      .height = (float)size.y,
                                      .degrees = (float)outline->degrees,
                                      .opacity = 1,
                                      .flips = mirrors(outline->id)});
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
