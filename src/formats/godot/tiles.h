/* What a tile set of Godot 4 or 3 says of a tile: its picture, collision and custom data. */
#ifndef FORMATS_GODOT_TILES_H
#define FORMATS_GODOT_TILES_H

#include "godot/scene.h"

/* A collision shape, as a polygon. */
typedef struct fp_godot_outline {
    const struct fp_godot_outline *next;
    size_t count;
    fp_art_point points[];
} fp_godot_outline;

bool fp_godot_encloses(const fp_godot_outline *outline, fp_art_point point);

/* Puts the outline of a shape resource, or of a list of points, before `*list`. Both last as long
 * as the import. A shape that encloses nothing adds none. */
void fp_godot_add_shape(const fp_godot_outline **list, const fp_godot_section *shape,
                        fp_transform place);
void fp_godot_add_polygon(const fp_godot_outline **list, fp_godot_value points, fp_transform place);

/* Points are in pixels from the centre of the tile's cell. */
typedef struct fp_godot_tile {
    uint32_t source;
    uint16_t x, y, alternative;
    fp_traits traits;
    fp_label label;   /* its text, further names and picture */
    bool is_wall;     /* by itself, as far as can be told without the legend */
    bool is_platform; /* it collides only from above */
    bool has_navigation;
    uint32_t collision_layers; /* the bits of those that it collides on */
    const fp_godot_outline *outlines;
    bool is_partial;     /* its outlines miss its centre, and do not reach out */
    bool reaches_out;    /* its outlines are not just in its own cell */
    fp_art_point middle; /* of its picture */
    fp_art_point pivot;  /* about which a cell flips it */
    uint8_t flips;
    uint32_t number; /* of its label, once it has one */
} fp_godot_tile;

/* A tile set as one node uses it. In Godot 3 the node has the layout. */
typedef struct fp_godot_tile_set {
    fp_godot_scene *scene;
    const fp_godot_node *node;
    const fp_godot_section *section;
    fp_godot_layout layout;
    bool collides;
    int32_t walkable; /* the layer of custom data that says so, or -1 */
    const char *walkable_name;
} fp_godot_tile_set;

fp_godot_tile_set fp_godot_open_tile_set(fp_godot_scene *scene, const fp_godot_node *node,
                                         const fp_godot_section *section);

/* Fills in a tile that has only its source, x, y and alternative. */
void fp_godot_describe(const fp_godot_tile_set *set, fp_godot_tile *tile);

/* The number, up to 32767, after `word` at the start of a key; or -1. */
int fp_godot_key_number(const char *key, const char *word);

/* The name of a scene's file, without its extension. */
fp_message fp_godot_scene_name(const char *path);

#endif
