/* What each tile means: wall, terrain, or nothing. Terrain is declared in the level as it is met.
 */
#ifndef FORMATS_TILED_IMPORT_TERRAIN_H
#define FORMATS_TILED_IMPORT_TERRAIN_H

#include "tiled/import/layers.h"
#include "tiled/import/tilesets.h"

/* The kind of a tile that leaves its cell as the layers below have it. */
enum { FP_TILED_NO_EFFECT = 1 };

typedef struct fp_tiled_range {
    uint32_t first, last;
} fp_tiled_range;

typedef struct fp_tiled_terrain {
    fp_tiled_node map;
    fp_level *level;
    fp_tiled_index tiles;
    bool tiles_choose_walls;
    uint8_t *tile_kinds; /* by index into `tiles`; 0 until it is first needed */
    fp_tiled_range *wall_ranges;
    size_t wall_range_count;
    bool claimed[FP_KINDS]; /* the terrain has its cost from a tile or a layer */
    bool impassable[FP_KINDS];
} fp_tiled_terrain;

/* Free the result after an error too. */
fp_tiled_terrain fp_tiled_begin_terrain(fp_tiled_node map, fp_tiled_index tiles,
                                        const fp_load_options *options, fp_level *level);
void fp_tiled_free_terrain(fp_tiled_terrain *terrain);

/* Whether the caller's list of wall tiles has this id. */
bool fp_tiled_is_wall_id(const fp_tiled_terrain *terrain, uint32_t id);

/* The kind of the layer's tiles that have no meaning of their own. */
uint8_t fp_tiled_layer_kind(fp_tiled_terrain *terrain, const fp_tiled_layer *layer);
uint8_t fp_tiled_tile_kind(fp_tiled_terrain *terrain, uint32_t id);

#endif
