#include "tiled/import/layers.h"

#include "tiled/parse/fields.h"

#include <level/message.h>
#include <platform/strings.h>
#include <stdlib.h>
#include <string.h>

enum { LISTED_LAYERS = 12 };

typedef struct layer_group {
    fp_tiled_layer inherited;
    size_t next;
} layer_group;

typedef struct layer_walk {
    const char *wall_names;
    bool *matched; /* by the offset of a name in wall_names */
    fp_tiled_buffer layers;
} layer_walk;

bool fp_tiled_is_solid(fp_tiled_node node) {
    return fp_tiled_is_true(fp_tiled_property(node, "collides")) ||
           fp_tiled_is_true(fp_tiled_property(node, "solid")) ||
           fp_tiled_is_true(fp_tiled_property(node, "blocked"));
}

double fp_tiled_cost(fp_tiled_node node, double fallback) {
    return fp_tiled_number(fp_tiled_property(node, "cost"), FP_MIN_COST, FP_MAX_COST, fallback);
}

/* Moves `at` to the next name of a list separated by commas. Returns its length, 0 at the end. */
static size_t next_name(const char **at) {
    *at += strspn(*at, ", ");
    size_t length = strcspn(*at, ",");
    while (length > 0 && (*at)[length - 1] == ' ') {
        length--;
    }
    return length;
}

static bool is_wall(layer_walk *walk, fp_tiled_node layer) {
    if (!walk->wall_names) {
        const char *name = layer.name ? layer.name + strspn(layer.name, " ") : "";
        return fp_compare_caseless_n(name, "wall", 4) == 0 ||
               fp_compare_caseless_n(name, "collision", 9) == 0 ||
               fp_compare_caseless_n(name, "obstacle", 8) == 0 || fp_tiled_is_solid(layer);
    }
    bool named = false;
    const char *at = walk->wall_names;
    for (size_t length = next_name(&at); length > 0; at += length, length = next_name(&at)) {
        if (fp_tiled_is_named(layer, at, length)) {
            named = true;
            walk->matched[at - walk->wall_names] = true;
        }
    }
    return named;
}

static void flatten(layer_walk *walk, fp_tiled_node map) {
    /* Groups nest no deeper than the tree, whose depth the parsers have limited. */
    layer_group groups[FP_MAX_JSON_DEPTH + 1] = {{.inherited = {.node = map}}};
    for (size_t depth = 1; depth > 0 && !map.reader->failed;) {
        layer_group *group = &groups[depth - 1];
        fp_tiled_layer layer = group->inherited;
        json_t *json = json_array_get(fp_tiled_list(layer.node, "layers"), group->next++);
        if (!json) {
            depth--;
            continue;
        }
        layer.node = fp_tiled_child(map, json, "layer");
        const char *type = fp_tiled_string(fp_tiled_required(layer.node, "type"), "");
        layer.has_tiles = strcmp(type, "tilelayer") == 0;
        const bool is_group = strcmp(type, "group") == 0;
        if (!layer.has_tiles && !is_group && strcmp(type, "objectgroup") != 0) {
            continue;
        }
        layer.is_wall |= is_wall(walk, layer.node);
        layer.cost = fp_tiled_cost(layer.node, layer.cost);
        layer.offset.x += fp_tiled_pixels(fp_tiled_member(layer.node, "offsetx"));
        layer.offset.y += fp_tiled_pixels(fp_tiled_member(layer.node, "offsety"));
        if (is_group) {
            groups[depth++] = (layer_group){.inherited = layer};
        } else {
            fp_tiled_append(map, &walk->layers, (const char *)&layer, sizeof layer);
        }
    }
}

static void measure_from_first_tiles(const fp_tiled_layers *layers) {
    fp_tiled_point origin = {0, 0};
    for (size_t i = layers->count; i-- > 0;) {
        origin = layers->items[i].has_tiles ? layers->items[i].offset : origin;
    }
    for (size_t i = 0; i < layers->count; i++) {
        layers->items[i].offset.x -= origin.x;
        layers->items[i].offset.y -= origin.y;
    }
}

fp_tiled_layers fp_tiled_read_layers(fp_tiled_node map, const char *wall_names) {
    const char *at = wall_names ? wall_names : "";
    layer_walk walk = {.wall_names = wall_names, .matched = calloc(strlen(at) + 1, sizeof(bool))};
    if (!walk.matched) {
        fp_tiled_out_of_memory(map);
        return (fp_tiled_layers){0};
    }
    flatten(&walk, map);
    const fp_tiled_layers layers = {(void *)walk.layers.bytes,
                                    walk.layers.size / sizeof(fp_tiled_layer)};
    measure_from_first_tiles(&layers);
    for (size_t length = next_name(&at); length > 0; at += length, length = next_name(&at)) {
        if (!walk.matched[at - wall_names]) {
            fp_tiled_fail(map, "no layer is named \"%.*s\"; the tile layers are: %s", (int)length,
                          at, fp_tiled_layer_names(&layers).text);
        }
    }
    free(walk.matched);
    return layers;
}

fp_message fp_tiled_layer_names(const fp_tiled_layers *layers) {
    fp_message names = {{0}};
    size_t count = 0;
    for (size_t i = 0; i < layers->count; i++) {
        const fp_tiled_layer *layer = &layers->items[i];
        if (layer->has_tiles && ++count <= LISTED_LAYERS) {
            fp_message_add(&names, "%s\"%.40s\"", count > 1 ? ", " : "",
                           layer->node.name ? layer->node.name : "");
        }
    }
    if (count > LISTED_LAYERS) {
        fp_message_add(&names, " and %zu more", count - LISTED_LAYERS);
    } else if (count == 0) {
        fp_message_add(&names, "none");
    }
    return names;
}
