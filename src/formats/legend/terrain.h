/* Declares in a level the terrain that rulings call for. */
#ifndef FORMATS_LEGEND_TERRAIN_H
#define FORMATS_LEGEND_TERRAIN_H

#include "legend/ruling.h"

/* Set the first three fields and leave the rest zero. */
typedef struct fp_terrain_table {
    fp_level *level;
    const char *path;
    fp_message *message;
    fp_ruling claims[FP_KINDS]; /* the first ruling that gave each terrain its cost */
    bool blocks[FP_KINDS];
} fp_terrain_table;

/* The kind of cell for a ruling, or 0 if it has no effect. */
bool fp_terrain_kind(fp_terrain_table *table, const fp_ruling *ruling, uint8_t *kind);

#endif
