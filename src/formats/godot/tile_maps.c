/* Finds a scene's tile maps, and decodes their cells. Each cell is six 16-bit numbers, or four
 * before Godot 3.1, which a file has as bytes or in pairs. */
#include "godot/tile_maps.h"

#include "tiled/syntax.h"

#include <stdio.h>
#include <string.h>

enum { MAX_CELLS = 1 << 24, MAX_TILES = 1 << 18, MAX_MAPS = 10000, MAX_LAYERS = 1000 };
enum { CELL_BYTES = 12, KEY_SIZE = 48 };

typedef struct map_reader {
    fp_godot_scene *scene;
    fp_builder *builder;
    size_t cell_count, tile_count; /* of all maps */

    /* Of the map being read. */
    fp_godot_tile_map *map;
    json_t *known; /* its tiles, by their numbers */
} map_reader;

static uint32_t tile_number(map_reader *reader, const uint32_t key[4]) {
    fp_godot_tile_map *map = reader->map;
    const json_t *known = json_object_getn(reader->known, (const char *)key, 4 * sizeof *key);
    if (known != NULL) {
        return (uint32_t)json_integer_value(known);
    }
    if (++reader->tile_count > MAX_TILES) {
        return fp_builder_fail(reader->builder,
                               "the tile maps are past the limit of %d kinds of tile", MAX_TILES);
    }
    fp_godot_tile *tiles = fp_with_room(map->tiles, map->tile_count, sizeof *tiles);
    map->tiles = tiles ? tiles : map->tiles;
    if (tiles == NULL ||
        json_object_setn_new_nocheck(reader->known, (const char *)key, 4 * sizeof *key,
                                     json_integer((json_int_t)map->tile_count)) != 0) {
        return fp_builder_out_of_memory(reader->builder);
    }
    tiles[map->tile_count] = (fp_godot_tile){.source = key[0],
                                             .x = (uint16_t)key[1],
                                             .y = (uint16_t)key[2],
                                             .alternative = (uint16_t)key[3]};
    fp_godot_describe(&map->set, &tiles[map->tile_count]);
    return (uint32_t)map->tile_count++;
}

/* The bytes of a packed array, in base64 or as numbers of `width` bytes, the lowest first. The
 * caller frees them. NULL after an error. */
static uint8_t *unpack(fp_godot_value data, size_t width, size_t *size) {
    const char *at = data.text + strcspn(data.text, "(");
    at += *at == '(';
    at += strspn(at, " \t\r\n");
    uint8_t *bytes = malloc(data.entry->length + width * (data.entry->length / 2 + 1));
    *size = 0;
    if (bytes == NULL) {
        fp_builder_out_of_memory(data.file->project->builder);
        return NULL;
    }
    if (*at == '"' && fp_base64_decode(at + 1, strcspn(at + 1, "\""), bytes, size)) {
        return bytes;
    }
    while (*at != ')' && *at != '"') {
        char *end = NULL;
        const long long number = strtoll(at, &end, 10);
        if (end == at || number < (width == 1 ? 0 : INT32_MIN) ||
            number > (width == 1 ? UINT8_MAX : (long long)UINT32_MAX)) {
            break;
        }
        for (size_t i = 0; i < width; i++) {
            bytes[(*size)++] = (uint8_t)((unsigned long long)number >> 8 * i);
        }
        at = end + strspn(end, ", \t\r\n");
    }
    if (*at != ')') {
        fp_godot_fail(data, "must be base64 or a list of whole numbers, but has \"%.12s\"", at);
        free(bytes);
        return NULL;
    }
    return bytes;
}

typedef enum encoding { LAYER_BYTES, GODOT_4_NUMBERS, GODOT_3_NUMBERS, GODOT_3_SHORT } encoding;

static void add_cell(map_reader *reader, const uint8_t *bytes, encoding kind) {
    uint32_t field[CELL_BYTES / 2] = {0};
    for (size_t i = 0; i < (kind == GODOT_3_SHORT ? 4 : 6); i++) {
        field[i] = bytes[2 * i] | (uint32_t)bytes[2 * i + 1] << 8;
    }
    const bool is_old = kind >= GODOT_3_NUMBERS;
    const uint32_t key[] = {is_old ? field[2] | (field[3] & 0x1FFF) << 16 : field[2],
                            field[is_old ? 4 : 3], field[is_old ? 5 : 4],
                            is_old ? 0 : field[5] & 0xFFF};
    /* Both versions have the flips in the order of FP_FLIP_X, FP_FLIP_Y and FP_FLIP_DIAGONAL. */
    const uint32_t flips = is_old ? field[3] >> 13 : field[5] >> 12;
    if (is_old || key[0] != UINT16_MAX) {
        const uint32_t tile = tile_number(reader, key);
        reader->map->cells[reader->map->cell_count++] = (fp_godot_cell){
            (int16_t)((int32_t)(field[0] ^ 0x8000) - 0x8000),
            (int16_t)((int32_t)(field[1] ^ 0x8000) - 0x8000), tile & 0x1FFFFFFF, flips & 7};
    }
}

static void read_cells(map_reader *reader, const uint8_t *bytes, size_t count, encoding kind) {
    fp_godot_tile_map *map = reader->map;
    const fp_godot_section *section =
        fp_godot_resource(fp_godot_node_property(reader->scene, map->node, "tile_set"));
    if (section == NULL) {
        /* The tile set of a node that a missing scene brings is in that scene. */
        const fp_godot_node *above = map->node;
        while (above->problem == NULL && above->type[0] == '\0' && above != reader->scene->nodes) {
            above = &reader->scene->nodes[above->parent];
        }
        if (above->problem != NULL) {
            fp_builder_fail(reader->builder, "the tile set of \"%.80s\" is in %s", map->node->name,
                            above->problem);
        }
        return;
    }
    map->set = fp_godot_open_tile_set(reader->scene, map->node, section);
    reader->known = json_object();
    map->cells = malloc(count * sizeof *map->cells);
    if (reader->known == NULL || map->cells == NULL) {
        fp_builder_out_of_memory(reader->builder);
    }
    for (size_t i = 0; i < count && map->cells != NULL && !reader->builder->failed; i++) {
        add_cell(reader, bytes + i * (kind == GODOT_3_SHORT ? 8 : CELL_BYTES), kind);
    }
    json_decref(reader->known);
}

static void add_map(map_reader *reader, fp_godot_tile_maps *maps, fp_godot_tile_map map,
                    fp_godot_value data, encoding kind) {
    size_t size = 0;
    uint8_t *bytes = data.text ? unpack(data, kind == LAYER_BYTES ? 1 : 4, &size) : NULL;
    const size_t header = kind == LAYER_BYTES ? 2 : 0;
    const size_t stride = kind == GODOT_3_SHORT ? 8 : CELL_BYTES;
    if (bytes == NULL || size == 0) {
        free(bytes);
        return;
    }
    reader->cell_count += size / stride;
    if (size % stride != header) {
        fp_godot_fail(data, "%zu bytes are not a whole number of cells of %zu", size, stride);
    } else if (header > 0 && (bytes[0] != 0 || bytes[1] != 0)) {
        fp_godot_fail(data, "its version is %d, and only 0 is known", bytes[0] | bytes[1] << 8);
    } else if (reader->cell_count > MAX_CELLS || maps->count == MAX_MAPS) {
        fp_godot_fail(data, "past the limit of %d tiles in %d tile maps", MAX_CELLS, MAX_MAPS);
    } else if (size >= stride) {
        fp_godot_tile_map *items = fp_with_room(maps->items, maps->count, sizeof *items);
        if (items == NULL) {
            fp_builder_out_of_memory(reader->builder);
        } else {
            maps->items = items;
            reader->map = &items[maps->count++];
            *reader->map = map;
            read_cells(reader, bytes + header, size / stride, kind);
        }
    }
    free(bytes);
}

/* How many layers a Godot 4 TileMap has. */
static int count_layers(const map_reader *reader, const fp_godot_node *node) {
    const fp_godot_setting *settings = reader->scene->settings;
    int count = 0;
    for (uint32_t at = node->setting; at != 0; at = settings[at - 1].earlier) {
        const fp_godot_section *section = settings[at - 1].section;
        const fp_godot_entries entries = fp_godot_properties_from(section, "layer_");
        for (size_t i = 0; i < entries.count; i++) {
            const fp_godot_entry *entry = &entries.items[i];
            const int layer =
                strstr(entry->key, "/tile_data") ? fp_godot_key_number(entry->key, "layer_") : -1;
            if (layer >= MAX_LAYERS) {
                return fp_godot_fail((fp_godot_value){section->file, entry, entry->value},
                                     "past the limit of %d layers", MAX_LAYERS);
            }
            count = layer < count ? count : layer + 1;
        }
    }
    return count;
}

static void read_node(map_reader *reader, fp_godot_tile_maps *maps, const fp_godot_node *node) {
    const fp_godot_scene *scene = reader->scene;
    fp_godot_tile_map map = {.node = node, .z_index = node->z_index};
    if (fp_godot_boolean(fp_godot_node_property(scene, node, "enabled"), true)) {
        add_map(reader, maps, map, fp_godot_node_property(scene, node, "tile_map_data"),
                LAYER_BYTES);
    }
    /* Where a missing scene has the format, it is the one that Godot 3.1 and later write. */
    const fp_godot_value format = fp_godot_node_property(scene, node, "format");
    add_map(reader, maps, map, fp_godot_node_property(scene, node, "tile_data"),
            fp_godot_number(format, node->type[0] == '\0') == 0 ? GODOT_3_SHORT : GODOT_3_NUMBERS);
    const int count = count_layers(reader, node);
    for (int i = 0; i < count && !reader->builder->failed; i++) {
        map.layer_name = fp_godot_text(fp_godot_node_property(scene, node, "layer_%d/name", i), "");
        if (map.layer_name[0] == '\0') {
            char name[KEY_SIZE];
            snprintf(name, sizeof name, "layer_%d", i);
            map.layer_name = count > 1 ? fp_builder_text(reader->builder, name) : NULL;
        }
        map.z_index =
            node->z_index +
            fp_godot_number(fp_godot_node_property(scene, node, "layer_%d/z_index", i), 0);
        if (fp_godot_boolean(fp_godot_node_property(scene, node, "layer_%d/enabled", i), true)) {
            add_map(reader, maps, map, fp_godot_node_property(scene, node, "layer_%d/tile_data", i),
                    GODOT_4_NUMBERS);
        }
    }
}

fp_godot_tile_maps fp_godot_read_tile_maps(fp_godot_scene *scene) {
    map_reader reader = {.scene = scene, .builder = scene->project.builder};
    fp_godot_tile_maps maps = {0};
    for (size_t i = 0; i < scene->node_count && fp_builder_progress(reader.builder, 0.5); i++) {
        const fp_godot_node *node = &scene->nodes[i];
        if (node->type[0] == '\0' || fp_godot_node_is(node, " TileMap TileMapLayer ")) {
            read_node(&reader, &maps, node);
        }
    }
    /* Sorted by insertion, which keeps the order of the tree among equals. */
    for (size_t i = 1; i < maps.count; i++) {
        const fp_godot_tile_map map = maps.items[i];
        size_t to = i;
        while (to > 0 && maps.items[to - 1].z_index > map.z_index) {
            to--;
        }
        memmove(&maps.items[to + 1], &maps.items[to], (i - to) * sizeof map);
        maps.items[to] = map;
    }
    return maps;
}

void fp_godot_free_tile_maps(fp_godot_tile_maps *maps) {
    for (size_t i = 0; i < maps->count; i++) {
        free(maps->items[i].cells);
        free(maps->items[i].tiles);
    }
    free(maps->items);
}
