#include "tiled/import/layers.h"

#include "tiled/import/traits.h"
#include "tiled/parse/fields.h"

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
        const double cost = type == FP_TILED_IMAGE ? 0 : fp_tiled_cost(layer.node);
        layer.traits = fp_tiled_traits(
            layer.node, (fp_traits){.name = layer.node.name, .cost = cost, .parent = layer.traits});
        layer.opacity *= fp_tiled_is_visible(fp_tiled_member(layer.node, "visible"))
                             ? fp_tiled_hint(layer.node, "opacity", 1)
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
