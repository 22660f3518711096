/* Writes out a scene's instances. A node's section may add a node, make it an instance of another
 * scene, or change a node that such an instance brought; an inherited scene is one whose root is an
 * instance. So each node keeps a list of sections, and the last that has a property gives it. */
#include "godot/scene.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MAX_NODES = 200000, MAX_DEPTH = 32, MAX_NAME = 256, MAX_TREE_DEPTH = 100 };

fp_transform fp_godot_transform(fp_godot_value value, fp_transform otherwise) {
    double n[6];
    return fp_godot_numbers(value, n, 6) == 6
               ? (fp_transform){{n[0], n[1]}, {n[2], n[3]}, {n[4], n[5]}}
               : otherwise;
}

fp_godot_value fp_godot_node_property(const fp_godot_scene *scene, const fp_godot_node *node,
                                      const char *format, ...) {
    char key[64];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(key, sizeof key, format, arguments);
    va_end(arguments);
    fp_godot_value value = {0};
    for (uint32_t at = node->setting; at != 0 && value.text == NULL;
         at = scene->settings[at - 1].earlier) {
        value = fp_godot_property(scene->settings[at - 1].section, "%s", key);
    }
    return value;
}

bool fp_godot_node_is(const fp_godot_node *node, const char *types) {
    char word[48];
    snprintf(word, sizeof word, " %.40s ", node->type);
    return strstr(types, word) != NULL;
}

/* The child of this name, which is added if there is none. */
static uint32_t child_of(fp_godot_scene *scene, uint32_t parent, const char *name, size_t length) {
    fp_builder *builder = scene->project.builder;
    char key[sizeof parent + MAX_NAME + 1] = "";
    const size_t size = sizeof parent + (length < MAX_NAME ? length : MAX_NAME);
    memcpy(key, &parent, sizeof parent);
    memcpy(key + sizeof parent, name, size - sizeof parent);
    const json_t *known = json_object_getn(scene->children, key, size);
    if (known != NULL || builder->failed) {
        return (uint32_t)json_integer_value(known);
    }
    if (scene->node_count == MAX_NODES) {
        return fp_builder_fail(
            builder, "with its instances, the scene is past the limit of %d nodes", MAX_NODES);
    }
    fp_godot_node *nodes = fp_with_room(scene->nodes, scene->node_count, sizeof *nodes);
    scene->nodes = nodes ? nodes : scene->nodes;
    if (nodes == NULL ||
        json_object_setn_new_nocheck(scene->children, key, size,
                                     json_integer((json_int_t)scene->node_count)) != 0) {
        return fp_builder_out_of_memory(builder);
    }
    nodes[scene->node_count] =
        (fp_godot_node){.name = fp_builder_text(builder, key + sizeof parent),
                        .type = "",
                        .parent = scene->node_count > 0 ? parent : 0};
    return (uint32_t)scene->node_count++;
}

/* The node that a section of the scene with this root is about. */
static uint32_t node_of(fp_godot_scene *scene, uint32_t root, const fp_godot_section *section) {
    const char *path = fp_godot_attribute(section, "parent").text;
    const char *name = fp_godot_text(fp_godot_attribute(section, "name"), "");
    if (scene->node_count == 0) {
        return child_of(scene, UINT32_MAX, name, strlen(name));
    }
    uint32_t node = root;
    for (const char *at = path; at != NULL && *at != '\0'; at += *at == '/') {
        const size_t length = strcspn(at, "/");
        node = length == 1 && at[0] == '.' ? node : child_of(scene, node, at, length);
        at += length;
    }
    return path ? child_of(scene, node, name, strlen(name)) : root;
}

static void apply(fp_godot_scene *scene, uint32_t index, uint32_t root,
                  const fp_godot_section *section) {
    fp_godot_node *node = &scene->nodes[index];
    if (++node->setting_count > 2 * MAX_DEPTH) {
        fp_builder_fail(scene->project.builder, "more than %d sections describe the node \"%.80s\"",
                        2 * MAX_DEPTH, node->name);
        return;
    }
    fp_godot_setting *settings =
        fp_with_room(scene->settings, scene->setting_count, sizeof *settings);
    if (settings == NULL) {
        fp_builder_out_of_memory(scene->project.builder);
        return;
    }
    scene->settings = settings;
    settings[scene->setting_count++] = (fp_godot_setting){section, node->setting};
    node->setting = (uint32_t)scene->setting_count;
    node->type = fp_godot_text(fp_godot_attribute(section, "type"), node->type);
    node->owner = root;
}

/* The scene to write out for a section, or NULL. */
static const fp_godot_file *instanced(fp_godot_node *node, fp_godot_value instance) {
    static const char *const MODELS[] = {".glb", ".gltf", ".blend", ".fbx", ".dae", ".obj"};
    const char *path = fp_godot_named_path(instance);
    node->scene = node->scene ? node->scene : path;
    for (size_t i = 0; path != NULL && i < sizeof MODELS / sizeof *MODELS; i++) {
        if (fp_filepath_has_extension(path, MODELS[i])) {
            return NULL;
        }
    }
    const fp_godot_file *file = instance.text ? fp_godot_named_file(instance) : NULL;
    if (file != NULL && file->problem != NULL) {
        node->problem = file->problem;
        return NULL;
    }
    return file;
}

typedef struct open_scene {
    const fp_godot_file *file;
    size_t next; /* section */
    uint32_t root;
} open_scene;

static void write_out(fp_godot_scene *scene, const fp_godot_file *file) {
    fp_builder *builder = scene->project.builder;
    open_scene stack[MAX_DEPTH] = {{file, 0, 0}};
    size_t depth = 1;
    while (depth > 0 && fp_godot_spend(&scene->project, sizeof(fp_godot_entry))) {
        open_scene *top = &stack[depth - 1];
        if (top->next == top->file->section_count) {
            /* What a scene says of an instance overrides what the instance says of itself. */
            if (--depth > 0) {
                const open_scene *outer = top - 1;
                apply(scene, top->root, outer->root, &outer->file->sections[outer->next - 1]);
            }
            continue;
        }
        const fp_godot_section *section = &top->file->sections[top->next++];
        if (strcmp(section->kind, "node") != 0) {
            continue;
        }
        const uint32_t node = node_of(scene, top->root, section);
        if (!fp_builder_progress(builder,
                                 (double)stack[0].next / (double)file->section_count / 2)) {
            return;
        }
        const fp_godot_value instance = fp_godot_attribute(section, "instance");
        const fp_godot_file *inner = instanced(&scene->nodes[node], instance);
        if (inner == NULL) {
            apply(scene, node, top->root, section);
        } else if (depth == MAX_DEPTH) {
            fp_godot_fail(instance, "a scene contains itself, or scenes nest more than %d deep",
                          MAX_DEPTH);
        } else {
            stack[depth++] = (open_scene){inner, 0, node};
        }
    }
}

static fp_transform own_place(const fp_godot_scene *scene, const fp_godot_node *node) {
    /* Nodes that are not Node2D may use these names for other things, so nothing is refused. */
    double position[2] = {0, 0};
    double scale[2] = {1, 1};
    fp_godot_numbers(fp_godot_node_property(scene, node, "position"), position, 2);
    fp_godot_numbers(fp_godot_node_property(scene, node, "scale"), scale, 2);
    const double angle = fp_godot_number(fp_godot_node_property(scene, node, "rotation"), 0);
    const double skewed = angle + fp_godot_number(fp_godot_node_property(scene, node, "skew"), 0);
    return (fp_transform){{cos(angle) * scale[0], sin(angle) * scale[0]},
                          {-sin(skewed) * scale[1], cos(skewed) * scale[1]},
                          {position[0], position[1]}};
}

static void inherit(const fp_godot_scene *scene, fp_godot_node *node, const fp_godot_node *parent) {
    static const char APART[] = " CanvasLayer ParallaxBackground ParallaxLayer Parallax2D Camera2D "
                                "CharacterBody2D KinematicBody2D AnimatableBody2D RigidBody2D "
                                "PathFollow2D ";
    /* A plain Node has no place, and hands none down. */
    const bool starts_afresh =
        fp_godot_node_is(node, " Node CanvasLayer Viewport SubViewport ") ||
        fp_godot_boolean(fp_godot_node_property(scene, node, "top_level"), false);
    node->place =
        fp_transform_product(starts_afresh ? FP_IDENTITY : parent->place, own_place(scene, node));
    double color[4] = {1, 1, 1, 1};
    fp_godot_numbers(fp_godot_node_property(scene, node, "modulate"), color, 4);
    node->opacity = parent->opacity * fmax(0, fmin(color[3], 1));
    node->z_index = fp_godot_number(fp_godot_node_property(scene, node, "z_index"), 0);
    if (fp_godot_boolean(fp_godot_node_property(scene, node, "z_as_relative"), true)) {
        node->z_index += parent->z_index;
    }
    node->is_hidden = parent->is_hidden ||
                      !fp_godot_boolean(fp_godot_node_property(scene, node, "visible"), true);
    node->depth = parent->depth + 1;
    if (node->depth > MAX_TREE_DEPTH) {
        fp_builder_fail(scene->project.builder, "the node \"%.80s\" is nested more than %d deep",
                        node->name, MAX_TREE_DEPTH);
    }
    node->is_apart = parent->is_apart || fp_godot_node_is(node, APART);
    node->has_tile_map = fp_godot_node_is(node, " TileMap TileMapLayer ") ||
                         fp_godot_node_property(scene, node, "tile_set").text != NULL;
}

bool fp_godot_read_scene(fp_godot_scene *scene, fp_builder *builder) {
    *scene = (fp_godot_scene){.children = json_object()};
    const fp_godot_file *file = fp_godot_open(&scene->project, builder);
    if (file == NULL || scene->children == NULL) {
        return fp_builder_out_of_memory(builder);
    }
    write_out(scene, file);
    const fp_godot_node outside = {.place = FP_IDENTITY, .opacity = 1};
    for (size_t i = 0; i < scene->node_count && !builder->failed; i++) {
        fp_godot_node *node = &scene->nodes[i];
        inherit(scene, node, i > 0 ? &scene->nodes[node->parent] : &outside);
    }
    for (size_t i = scene->node_count; i-- > 0;) {
        scene->nodes[scene->nodes[i].parent].has_tile_map |= scene->nodes[i].has_tile_map;
    }
    return !builder->failed;
}

void fp_godot_free_scene(fp_godot_scene *scene) {
    json_decref(scene->children);
    free(scene->settings);
    free(scene->nodes);
    fp_godot_close(&scene->project);
}
