#include "tiled/objects/object_labels.h"

#include "tiled/import/traits.h"
#include "tiled/parse/cells.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void add_to_key(fp_tiled_node node, fp_tiled_buffer *key, const char *text) {
    fp_tiled_append(node, key, text, strlen(text) + 1);
}

/* Objects share a label if all that the legend can tell them by is the same. */
static void make_key(const fp_tiled_object *object, const char *text, fp_tiled_buffer *key) {
    const fp_tiled_node node = object->node;
    key->size = 0;
    add_to_key(node, key, text);
    add_to_key(node, key, fp_tiled_class(node));
    add_to_key(node, key, object->template.json ? object->template.file : "");
    json_t *properties = json_object_get(node.json, "properties");
    for (size_t i = 0; i < json_array_size(properties); i++) {
        const json_t *property = json_array_get(properties, i);
        const char *name = json_string_value(json_object_get(property, "name"));
        const json_t *value = json_object_get(property, "value");
        if (name && fp_tiled_is_flag(value)) {
            add_to_key(node, key, name);
            add_to_key(node, key, fp_tiled_is_true((fp_tiled_field){.value = value}) ? "1" : "0");
        }
    }
    for (void *at = json_object_iter(properties); at; at = json_object_iter_next(properties, at)) {
        const fp_tiled_field field = {.value = json_object_iter_value(at)};
        add_to_key(node, key, json_object_iter_key(at));
        add_to_key(node, key, fp_tiled_is_true(field) ? "1" : "0");
    }
}

static const fp_traits *traits_of(const fp_tiled_object *object, const fp_tiled_outline *outline) {
    const fp_traits *parent = outline->is_tile ? fp_tiled_traits_of_tile(&outline->tile) : NULL;
    fp_tiled_node defaults = object->node;
    defaults.json = object->node.defaults;
    if (defaults.json) {
        fp_tiled_admit(object->node, json_array_size(json_object_get(defaults.json, "properties")));
        parent = fp_tiled_traits(defaults,
                                 (fp_traits){.name = fp_tiled_class(defaults), .parent = parent});
    }
    return fp_tiled_traits(object->node,
                           (fp_traits){.name = fp_tiled_class(object->node), .parent = parent});
}

static uint32_t label_of(const fp_tiled_scene *scene, const fp_tiled_object *object,
                         const fp_tiled_outline *outline, fp_tiled_buffer *key) {
    fp_builder *builder = object->node.reader->builder;
    fp_tiled_node defaults = object->node;
    defaults.json = object->node.defaults;
    const char *const names[] = {fp_tiled_class(object->node), fp_tiled_class(defaults),
                                 object->node.name ? object->node.name : "", "object"};
    size_t chosen = 0;
    while (names[chosen][0] == '\0') {
        chosen++;
    }
    char text[FP_MAX_LABEL_LENGTH + 1];
    snprintf(text, sizeof text, "%.*s", FP_MAX_LABEL_LENGTH, names[chosen]);
    if ((outline->id & FP_TILED_ID_MASK) != 0) {
        snprintf(text, sizeof text, "%u", (unsigned)(outline->id & FP_TILED_ID_MASK));
    }
    make_key(object, text, key);
    fp_label *added = NULL;
    const uint32_t label =
        builder->failed ? 0 : fp_builder_label(builder, key->bytes, key->size, &added);
    if (added) {
        added->text = fp_builder_label_text(builder, text);
        added->traits = traits_of(object, outline);
        added->picture = outline->tile.picture;
        fp_tiled_name_tile(&scene->tilesets, outline->id & FP_TILED_ID_MASK, added);
    }
    return label;
}

void fp_tiled_import_objects(const fp_tiled_scene *scene, const fp_tiled_layer *layer,
                             fp_tiled_cover *cover) {
    fp_builder *builder = scene->map.reader->builder;
    const json_t *objects = fp_tiled_list(layer->node, "objects");
    const bool is_drawn = fp_tiled_begin_art_layer(scene, layer);
    fp_tiled_buffer key = {0};
    for (size_t i = 0;
         i < json_array_size(objects) && fp_builder_progress(builder, scene->progress); i++) {
        const fp_tiled_object object =
            fp_tiled_read_object(layer->node, json_array_get(objects, i));
        const fp_tiled_outline outline =
            fp_tiled_outline_of(&object, &scene->frame.layout, &scene->tilesets);
        if (is_drawn) {
            fp_tiled_draw_object(scene, layer, &object, &outline);
        }
        const uint32_t number =
            fp_tiled_is_marker(&object) ? 0 : label_of(scene, &object, &outline, &key);
        if (number > 0) {
            const bool is_idle = !fp_tiled_cover_object(cover, &outline, layer->offset, number);
            fp_label *label = &builder->import->layers[builder->layer].labels[number - 1];
            label->objects++;
            label->idle_objects += is_idle;
            label->lines += is_idle && outline.shape == FP_TILED_POLYLINE;
        }
    }
    free(key.bytes);
    if (is_drawn) {
        fp_tiled_end_art_layer(scene, layer);
    }
}
