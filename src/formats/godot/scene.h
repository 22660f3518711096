/* A scene's tree of nodes, with every instanced scene written out, and where each node stands. */
#ifndef FORMATS_GODOT_SCENE_H
#define FORMATS_GODOT_SCENE_H

#include "godot/files.h"
#include "godot/layout.h"

/* A Transform2D. */
fp_transform fp_godot_transform(fp_godot_value value, fp_transform otherwise);

typedef struct fp_godot_node {
    const char *name;
    const char *type;    /* empty if it is in a scene that could not be read */
    const char *scene;   /* the path of the scene that it is an instance of, or NULL */
    const char *problem; /* why that could not be read, or NULL */
    uint32_t parent;     /* an earlier node; the root is its own */
    uint32_t owner;      /* the root of the outermost scene that names it */
    uint32_t setting;    /* the last of the sections that set its properties, from 1 */
    uint32_t setting_count, depth;
    fp_transform place; /* from its own pixels to the scene's */
    double z_index, opacity;
    bool is_hidden;
    bool is_apart; /* it moves with the camera or a body, and so is no fixed part of the level */
    bool has_tile_map; /* it is one, or one is under it */
} fp_godot_node;

typedef struct fp_godot_setting {
    const fp_godot_section *section;
    uint32_t earlier; /* from 1 */
} fp_godot_setting;

typedef struct fp_godot_scene {
    fp_godot_project project;
    fp_godot_node *nodes; /* the root first */
    size_t node_count;
    fp_godot_setting *settings;
    size_t setting_count;
    json_t *children; /* nodes by their parents and names */
} fp_godot_scene;

/* Reads the builder's input. Free the scene after an error too. */
bool fp_godot_read_scene(fp_godot_scene *scene, fp_builder *builder);
void fp_godot_free_scene(fp_godot_scene *scene);

/* The value that the outermost scene gives it. */
FP_PRINTF(3, 4)
fp_godot_value fp_godot_node_property(const fp_godot_scene *scene, const fp_godot_node *node,
                                      const char *format, ...);

/* `types` have a space before and after each. */
bool fp_godot_node_is(const fp_godot_node *node, const char *types);

#endif
