#include "export/terrain_key.h"

#include "base/cells.h"

#include <stdio.h>
#include <string.h>

static const char *name_of(const fp_level *level, uint8_t kind) {
    const fp_terrain *terrain = fp_level_terrain(level, kind);
    return terrain != NULL ? terrain->name : kind == FP_WALL ? "wall" : "floor";
}

void terrain_key_make(terrain_key *key, const fp_level *level, size_t unit) {
    const fp_unit_def def = fp_level_unit_def(level, unit);
    size_t used[2] = {0};
    *key = (terrain_key){.count = 0};
    for (size_t i = 0; i < level->terrain_count + 2; i++) {
        const uint8_t kind = i == 0 ? FP_FLOOR : i == 1 ? FP_WALL : level->terrains[i - 2].kind;
        const bool blocks = def.costs[kind] == FP_IMPASSABLE;
        const bool plain = kind == (blocks ? FP_WALL : FP_FLOOR);
        if (memchr(fp_map_cells(level->map), kind, map_area(level->map)) != NULL) {
            key->entries[key->count++] = (key_entry){kind, name_of(level, kind), def.costs[kind],
                                                     plain ? 0 : ++used[blocks]};
        }
    }
}

const key_entry *terrain_key_find(const terrain_key *key, uint8_t kind) {
    size_t i = 0;
    while (i + 1 < key->count && key->entries[i].kind != kind) {
        i++;
    }
    return &key->entries[i];
}

short_text key_cost_text(const key_entry *entry) {
    short_text made = {"blocked"};
    if (entry->cost != FP_IMPASSABLE) {
        snprintf(made.text, sizeof made.text, "costs %.32s", cost_text(entry->cost).text);
    }
    return made;
}
