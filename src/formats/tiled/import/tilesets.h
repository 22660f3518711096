/* A map's tilesets, embedded or external, and the tiles about which they say something. */
#ifndef FORMATS_TILED_IMPORT_TILESETS_H
#define FORMATS_TILED_IMPORT_TILESETS_H

#include "tiled/parse/tree.h"

/* A tileset under its first global id, or a tile under its own. */
typedef struct fp_tiled_entry {
    uint32_t id;
    fp_tiled_node node;
} fp_tiled_entry;

/* In ascending order of id. */
typedef struct fp_tiled_index {
    fp_tiled_entry *entries;
    size_t count;
} fp_tiled_index;

typedef struct fp_tiled_tilesets {
    fp_tiled_index sets, tiles;
} fp_tiled_tilesets;

/* Unless they are `needed`, missing tilesets are only a warning. Free the result after an
 * error too. */
fp_tiled_tilesets fp_tiled_read_tilesets(fp_tiled_node map, bool needed);
void fp_tiled_free_tilesets(fp_tiled_tilesets *tilesets);

/* The last entry whose id is not above this one, or NULL. */
const fp_tiled_entry *fp_tiled_entry_up_to(fp_tiled_index index, uint32_t id);

#endif
