/* A map's tilesets, embedded or external, and the tiles in them. */
#ifndef FORMATS_TILED_TILESETS_H
#define FORMATS_TILED_TILESETS_H

#include "tiled/layout.h"
#include "tiled/traits.h"

/* A tileset under its first global id, or a tile under its own. */
typedef struct fp_tiled_entry {
    uint32_t id;
    fp_tiled_node node;
    const fp_traits *traits, *hidden_traits; /* of a tile, once they have been asked for */
    const json_t *reference;                 /* of a tileset: what the map itself says of it */
} fp_tiled_entry;

/* In ascending order of id. */
typedef struct fp_tiled_index {
    fp_tiled_entry *entries;
    size_t count;
} fp_tiled_index;

typedef struct fp_tiled_tilesets {
    fp_tiled_index sets, tiles;
} fp_tiled_tilesets;

/* What is known of a tile, which may be nothing. */
typedef struct fp_tiled_tile {
    fp_tiled_node set;
    fp_tiled_entry *entry; /* NULL unless the tileset says something of this tile */
    fp_tiled_point size, offset;
    bool fills_cell;
    fp_art_source picture;
} fp_tiled_tile;

/* Free the result after an error too. */
fp_tiled_tilesets fp_tiled_read_tilesets(fp_tiled_node map);
void fp_tiled_free_tilesets(fp_tiled_tilesets *tilesets);

/* By its global id, without flags. */
fp_tiled_tile fp_tiled_find_tile(const fp_tiled_tilesets *tilesets, uint32_t id);

/* Gives the label of the tile with this global id its tileset, and its id there. */
void fp_tiled_name_tile(const fp_tiled_tilesets *tilesets, uint32_t id, fp_label *label);

/* By its id in a tileset that the map does not use. */
fp_tiled_tile fp_tiled_plain_tile(fp_tiled_node set, uint32_t id);

/* The first global id of this external tileset, or 0 if the map does not use it. */
uint32_t fp_tiled_first_id(const fp_tiled_tilesets *tilesets, fp_tiled_node set);

/* NULL for a tile with no entry. */
const fp_traits *fp_tiled_traits_of_tile(const fp_tiled_tile *tile, bool is_hidden);

/* The art's number for the image of a tileset, a tile or an image layer; 0 for none. */
uint32_t fp_tiled_image(fp_tiled_node owner);

#endif
