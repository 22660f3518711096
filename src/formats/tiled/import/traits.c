#include "tiled/import/traits.h"

#include "tiled/parse/fields.h"
#include "tiled/properties.h"

#include <stdio.h>
#include <string.h>

/* The legend looks through them again for each object that inherits them. */
enum { MAX_FLAGS = 256 };

typedef struct flag_list {
    fp_flag items[MAX_FLAGS];
    size_t count;
} flag_list;

const char *fp_tiled_class(fp_tiled_node node) {
    const char *type = json_string_value(json_object_get(node.json, "type"));
    const char *name = json_string_value(json_object_get(node.json, "class"));
    return type && type[0] ? type : name ? name : "";
}

static void add_flag(fp_tiled_node node, flag_list *flags, const char *name, const json_t *value) {
    const bool is_true = fp_tiled_is_true((fp_tiled_field){node, name, value});
    if (!name || !fp_tiled_is_flag(value)) {
        return;
    }
    if (flags->count == MAX_FLAGS) {
        fp_tiled_fail(node, "past the limit of %d properties that are true or false", MAX_FLAGS);
        return;
    }
    flags->items[flags->count++] = (fp_flag){fp_builder_text(node.reader->builder, name), is_true};
}

const fp_traits *fp_tiled_traits(fp_tiled_node node, fp_traits traits) {
    flag_list flags;
    flags.count = 0;
    json_t *properties = json_object_get(node.json, "properties");
    for (size_t i = 0; i < json_array_size(properties); i++) {
        const json_t *property = json_array_get(properties, i);
        add_flag(node, &flags, json_string_value(json_object_get(property, "name")),
                 json_object_get(property, "value"));
    }
    for (void *at = json_object_iter(properties); at; at = json_object_iter_next(properties, at)) {
        add_flag(node, &flags, json_object_iter_key(at), json_object_iter_value(at));
    }
    fp_builder *builder = node.reader->builder;
    const size_t size = flags.count * sizeof(fp_flag);
    fp_flag *kept = size > 0 ? fp_builder_allocate(builder, size) : NULL;
    if (kept) {
        traits.flags = memcpy(kept, flags.items, size);
        traits.flag_count = flags.count;
    }
    return fp_builder_traits(builder, traits);
}

uint8_t fp_tiled_symbol(fp_tiled_node tile) {
    const char *symbol = fp_tiled_string(fp_tiled_property(tile, FP_TILED_SYMBOL), "");
    const bool usable = symbol[0] >= ' ' && symbol[0] <= '~' && !symbol[1] &&
                        symbol[0] != FP_FLOOR && symbol[0] != FP_WALL;
    return usable ? (uint8_t)symbol[0] : 0;
}

double fp_tiled_cost(fp_tiled_node node) {
    return fp_tiled_number(fp_tiled_property(node, "cost"), FP_MIN_COST, FP_MAX_COST, 0);
}

/* A shape that has no width and height, such as a polygon, is taken to be large. */
static bool are_small(fp_tiled_node tile, const json_t *shapes, double area) {
    double covered = 0;
    for (size_t i = 0; i < json_array_size(shapes); i++) {
        fp_tiled_node shape = tile;
        shape.json = json_array_get(shapes, i);
        const double box = fp_tiled_hint(shape, "width", 0) * fp_tiled_hint(shape, "height", 0);
        covered += box > 0 ? box : area;
    }
    return covered < area / 2;
}

const fp_traits *fp_tiled_tile_traits(fp_tiled_node tile, uint32_t id, double area) {
    char label[48];
    snprintf(label, sizeof label, "the tile with global id %u", (unsigned)id);
    tile.kind = label;
    tile.name = NULL;
    const json_t *shapes = json_object_get(json_object_get(tile.json, "objectgroup"), "objects");
    fp_traits traits = {.name = fp_tiled_class(tile),
                        .has_shape = json_array_size(shapes) > 0,
                        .has_small_shape = are_small(tile, shapes, area),
                        .symbol = fp_tiled_symbol(tile)};
    /* A wall may have any cost, so a bad one is no error until the legend wants it. */
    fp_message error = {""};
    fp_builder aside = {.message = &error};
    fp_tiled_node trial = tile;
    trial.reader = &(fp_tiled_reader){.builder = &aside};
    traits.cost = fp_tiled_cost(trial);
    traits.cost_error = aside.failed ? fp_builder_text(tile.reader->builder, error.text) : NULL;
    return fp_tiled_traits(tile, traits);
}
