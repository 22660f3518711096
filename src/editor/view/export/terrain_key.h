/* The kinds of cell that are on the map, and what each costs a unit. */
#ifndef VIEW_TERRAIN_KEY_H
#define VIEW_TERRAIN_KEY_H

#include "base/wording.h"

#include <footpath/level.h>

typedef struct key_entry {
    uint8_t kind;
    const char *name;
    double cost;
    /* 0 for open floor and for a wall that blocks. Other kinds count from 1, those that block apart
     * from those that do not. */
    size_t number;
} key_entry;

typedef struct terrain_key {
    key_entry entries[FP_MAX_TERRAINS + 2];
    size_t count;
} terrain_key;

void terrain_key_make(terrain_key *key, const fp_level *level, size_t unit);
const key_entry *terrain_key_find(const terrain_key *key, uint8_t kind);

/* "costs 3", or "blocked". */
short_text key_cost_text(const key_entry *entry);

#endif
