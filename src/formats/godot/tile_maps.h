/* The tile maps of a scene: their cells, and the tiles that those use.
 * A TileMapLayer is one, and so is each layer of a TileMap. */
#ifndef FORMATS_GODOT_TILE_MAPS_H
#define FORMATS_GODOT_TILE_MAPS_H

#include "godot/tiles.h"

typedef struct fp_godot_cell {
    int16_t x, y;
    uint32_t tile : 29, flips : 3;
} fp_godot_cell;

typedef struct fp_godot_tile_map {
    const fp_godot_node *node;
    const char *layer_name; /* of a TileMap's layer, or NULL */
    double z_index;
    fp_godot_tile_set set; /* its section is NULL if it has none; the cells are then unread */
    fp_godot_cell *cells;
    size_t cell_count;
    fp_godot_tile *tiles;
    size_t tile_count;
    bool has_wall_name, has_walls; /* set once a board is chosen */
} fp_godot_tile_map;

/* Those that have cells and are enabled, from the bottom up. */
typedef struct fp_godot_tile_maps {
    fp_godot_tile_map *items;
    size_t count;
} fp_godot_tile_maps;

/* Free the result after an error too. */
fp_godot_tile_maps fp_godot_read_tile_maps(fp_godot_scene *scene);
void fp_godot_free_tile_maps(fp_godot_tile_maps *maps);

#endif
