#include "tiled/import/terrain.h"

#include "tiled/parse/cells.h"
#include "tiled/parse/fields.h"
#include "tiled/properties.h"

#include <ctype.h>
#include <level/edit.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool read_id(const char **at, uint32_t *id) {
    *at += strspn(*at, " ");
    char *end = NULL;
    const unsigned long value = strtoul(*at, &end, 10);
    const bool valid = isdigit((unsigned char)**at) && value <= FP_TILED_ID_MASK;
    *id = (uint32_t)value;
    *at = end + strspn(end, " ");
    return valid;
}

static void read_wall_ranges(fp_tiled_terrain *terrain, const char *text) {
    terrain->wall_ranges = calloc(strlen(text) / 2 + 1, sizeof *terrain->wall_ranges);
    if (!terrain->wall_ranges) {
        fp_tiled_out_of_memory(terrain->map);
        return;
    }
    for (const char *at = text; *at; at += strspn(at, ", ")) {
        fp_tiled_range range = {0, 0};
        bool valid = read_id(&at, &range.first);
        range.last = range.first;
        if (valid && *at == '-') {
            at++;
            valid = read_id(&at, &range.last) && range.first <= range.last;
        }
        if (!valid || (*at && *at != ',')) {
            fp_tiled_fail(fp_tiled_file(terrain->map.reader, terrain->map.file),
                          "the wall tiles \"%.80s\" are not ids and ranges such as 7,14,20-25",
                          text);
            return;
        }
        terrain->wall_ranges[terrain->wall_range_count++] = range;
    }
}

bool fp_tiled_is_wall_id(const fp_tiled_terrain *terrain, uint32_t id) {
    for (size_t i = 0; i < terrain->wall_range_count; i++) {
        if (id >= terrain->wall_ranges[i].first && id <= terrain->wall_ranges[i].last) {
            return true;
        }
    }
    return false;
}

/* The character that a tile asks for, or 0. */
static uint8_t symbol_of(fp_tiled_node tile) {
    const char *symbol = fp_tiled_string(fp_tiled_property(tile, FP_TILED_SYMBOL), "");
    const bool usable = symbol[0] >= ' ' && symbol[0] <= '~' && !symbol[1] &&
                        symbol[0] != FP_FLOOR && symbol[0] != FP_WALL;
    return usable ? (uint8_t)symbol[0] : 0;
}

static uint8_t claim(fp_tiled_terrain *terrain, fp_terrain *claimed, double cost) {
    claimed->cost = cost;
    terrain->claimed[claimed->kind] = true;
    terrain->impassable[claimed->kind] = cost == FP_IMPASSABLE;
    return claimed->kind;
}

static uint8_t declare(fp_tiled_terrain *terrain, fp_tiled_node owner, const char *name,
                       double cost) {
    fp_level *level = terrain->level;
    const uint8_t asked = symbol_of(owner);
    const uint8_t symbol = terrain->claimed[asked] ? 0 : asked;
    char by_cost[sizeof(fp_number_text) + sizeof "cost "] = "blocked";
    if (cost != FP_IMPASSABLE) {
        snprintf(by_cost, sizeof by_cost, "cost %s", fp_number_format(cost, 17).text);
    }
    name = *name ? name : by_cost;
    for (size_t i = 0; i < level->terrain_count; i++) {
        fp_terrain *known = &level->terrains[i];
        if (symbol ? known->kind == symbol
                   : known->cost == cost && strcmp(known->name, name) == 0) {
            return claim(terrain, known, cost);
        }
    }
    const uint8_t kind = symbol ? symbol : fp_level_free_kind(level);
    if (!kind) {
        fp_tiled_fail(owner, "past the limit of %d kinds of terrain", FP_MAX_TERRAINS);
        return FP_TILED_NO_EFFECT;
    }
    fp_terrain *added = fp_level_add_terrain(level, kind, name);
    if (!added) {
        fp_tiled_out_of_memory(owner);
        return FP_TILED_NO_EFFECT;
    }
    return claim(terrain, added, cost);
}

static uint8_t classify(fp_tiled_terrain *terrain, const fp_tiled_entry *entry) {
    fp_tiled_node tile = entry->node;
    char label[48];
    snprintf(label, sizeof label, "the tile with global id %u", entry->id);
    tile.kind = label;
    tile.name = NULL;
    const char *name = fp_tiled_string(fp_tiled_member(tile, "type"),
                                       fp_tiled_string(fp_tiled_member(tile, "class"), ""));
    const json_t *shapes = json_object_get(json_object_get(tile.json, "objectgroup"), "objects");
    const bool has_symbol = symbol_of(tile) != 0;
    if (terrain->tiles_choose_walls && (json_array_size(shapes) > 0 || fp_tiled_is_solid(tile))) {
        return has_symbol ? declare(terrain, tile, name, FP_IMPASSABLE) : FP_WALL;
    }
    const double cost = fp_tiled_cost(tile, 0);
    if (cost == 0) {
        return FP_TILED_NO_EFFECT;
    }
    return cost == 1 && !has_symbol ? FP_FLOOR : declare(terrain, tile, name, cost);
}

static uint8_t entry_kind(fp_tiled_terrain *terrain, const fp_tiled_entry *entry) {
    uint8_t *kind = &terrain->tile_kinds[entry - terrain->tiles.entries];
    if (!*kind) {
        *kind = classify(terrain, entry);
    }
    return *kind;
}

fp_tiled_terrain fp_tiled_begin_terrain(fp_tiled_node map, fp_tiled_index tiles,
                                        const fp_load_options *options, fp_level *level) {
    fp_tiled_terrain terrain = {.map = map,
                                .level = level,
                                .tiles = tiles,
                                .tiles_choose_walls = !options->wall_layers && !options->wall_tiles,
                                .tile_kinds = calloc(tiles.count + 1, 1),
                                .impassable = {[FP_WALL] = true}};
    if (!terrain.tile_kinds) {
        fp_tiled_out_of_memory(map);
        return terrain;
    }
    if (options->wall_tiles) {
        read_wall_ranges(&terrain, options->wall_tiles);
    }
    /* Tiles that ask for a character get it before others can take it, even if no cell has them. */
    for (size_t i = 0; i < tiles.count && !map.reader->failed; i++) {
        if (symbol_of(tiles.entries[i].node)) {
            entry_kind(&terrain, &tiles.entries[i]);
        }
    }
    return terrain;
}

void fp_tiled_free_terrain(fp_tiled_terrain *terrain) {
    free(terrain->tile_kinds);
    free(terrain->wall_ranges);
}

uint8_t fp_tiled_layer_kind(fp_tiled_terrain *terrain, const fp_tiled_layer *layer) {
    if (layer->is_wall) {
        return FP_WALL;
    }
    if (layer->cost == 0 || layer->cost == 1) {
        return layer->cost == 0 ? FP_TILED_NO_EFFECT : FP_FLOOR;
    }
    return declare(terrain, layer->node, layer->node.name ? layer->node.name : "", layer->cost);
}

uint8_t fp_tiled_tile_kind(fp_tiled_terrain *terrain, uint32_t id) {
    if (fp_tiled_is_wall_id(terrain, id)) {
        return FP_WALL;
    }
    const fp_tiled_entry *entry = fp_tiled_entry_up_to(terrain->tiles, id);
    return entry && entry->id == id ? entry_kind(terrain, entry) : FP_TILED_NO_EFFECT;
}
