#include "legend/terrain.h"

#include <level/edit.h>
#include <level/message.h>
#include <level/words.h>
#include <stdio.h>
#include <string.h>

/* The terrain with this character; or else one of this name, best with this cost too. That it may
 * have had another cost keeps a linked level's characters when a cost is changed in its source. */
static fp_terrain *find(const fp_terrain_table *table, uint8_t symbol, const char *name,
                        double cost) {
    fp_terrain *namesake = NULL;
    for (size_t i = 0; i < table->level->terrain_count; i++) {
        fp_terrain *known = &table->level->terrains[i];
        const bool is_named = symbol == 0 && strcmp(known->name, name) == 0;
        if (known->kind == symbol || (is_named && known->cost == cost)) {
            return known;
        }
        namesake =
            is_named && table->claims[known->kind].effect == FP_EFFECT_NONE ? known : namesake;
    }
    return namesake;
}

static fp_terrain *add(const fp_terrain_table *table, const fp_ruling *ruling, uint8_t symbol,
                       const char *name) {
    const uint8_t kind = symbol ? symbol : fp_level_free_kind(table->level);
    fp_terrain *added = kind ? fp_level_add_terrain(table->level, kind, name) : NULL;
    if (kind == 0) {
        fp_fail(table->message, "%s: past the limit of %d kinds of terrain", table->path,
                FP_MAX_TERRAINS);
    } else if (added == NULL) {
        fp_fail_memory(table->message, table->path);
    } else {
        added->has_color = ruling->has_color;
        added->color = ruling->color;
    }
    return added;
}

bool fp_terrain_kind(fp_terrain_table *table, const fp_ruling *ruling, uint8_t *kind) {
    table->blocks[FP_WALL] = true;
    const bool is_floor =
        ruling->cost == 1 &&
        (ruling->ground == FP_BY_OPTION || (ruling->symbol == 0 && ruling->ground != FP_BY_GUESS));
    if (ruling->effect != FP_EFFECT_COST || is_floor) {
        *kind = ruling->effect == FP_EFFECT_WALL   ? FP_WALL
                : ruling->effect == FP_EFFECT_COST ? FP_FLOOR
                                                   : 0;
        return true;
    }
    char by_cost[sizeof(fp_number_text) + sizeof "cost "] = "blocked";
    if (ruling->cost != FP_IMPASSABLE) {
        snprintf(by_cost, sizeof by_cost, "cost %s", fp_number_format(ruling->cost, 17).text);
    }
    const char *name = ruling->name && ruling->name[0] ? ruling->name : by_cost;
    const fp_ruling *holder = &table->claims[ruling->symbol];
    const bool is_free = holder->effect == FP_EFFECT_NONE ||
                         (holder->cost == ruling->cost && holder->name == ruling->name);
    const uint8_t symbol = is_free ? ruling->symbol : 0;
    fp_terrain *terrain = find(table, symbol, name, ruling->cost);
    terrain = terrain ? terrain : add(table, ruling, symbol, name);
    if (terrain == NULL) {
        return false;
    }
    /* A guess gives way to what a linked level has declared. */
    terrain->cost = ruling->ground == FP_BY_GUESS ? terrain->cost : ruling->cost;
    terrain->has_own_cost = ruling->ground == FP_BY_GUESS;
    *kind = terrain->kind;
    if (table->claims[*kind].effect == FP_EFFECT_NONE) {
        table->claims[*kind] = *ruling;
    }
    table->blocks[*kind] = terrain->cost == FP_IMPASSABLE;
    return true;
}
