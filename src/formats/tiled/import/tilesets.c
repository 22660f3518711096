#include "tiled/import/tilesets.h"

#include "tiled/parse/cells.h"
#include "tiled/parse/fields.h"

#include <stdlib.h>

static int by_id(const void *left, const void *right) {
    const fp_tiled_entry *a = left;
    const fp_tiled_entry *b = right;
    return (a->id > b->id) - (a->id < b->id);
}

static void add_entry(fp_tiled_buffer *entries, uint32_t id, fp_tiled_node node) {
    const fp_tiled_entry entry = {id, node};
    fp_tiled_append(node, entries, (const char *)&entry, sizeof entry);
}

static fp_tiled_index sorted(fp_tiled_buffer entries) {
    const fp_tiled_index index = {(void *)entries.bytes, entries.size / sizeof(fp_tiled_entry)};
    if (index.count > 1) {
        qsort(index.entries, index.count, sizeof *index.entries, by_id);
    }
    return index;
}

/* Before Tiled 1.2, JSON kept the tiles and their properties in two objects, by id. */
static void modernise(fp_tiled_node tileset) {
    json_t *tiles = json_object_get(tileset.json, "tiles");
    json_t *properties = json_object_get(tileset.json, "tileproperties");
    if (json_is_array(tiles) || (!json_is_object(tiles) && !json_is_object(properties))) {
        return;
    }
    json_t *list = json_array();
    int failures = 0;
    const char *id = NULL;
    json_t *value = NULL;
    json_object_foreach(properties, id, value) {
        if (!json_object_get(tiles, id)) {
            failures |=
                json_array_append_new(list, json_pack("{sssO}", "id", id, "properties", value));
        }
    }
    json_object_foreach(tiles, id, value) {
        failures |=
            json_array_append_new(list, json_pack("{sssO*sO*sO*}", "id", id, "properties",
                                                  json_object_get(properties, id), "objectgroup",
                                                  json_object_get(value, "objectgroup"), "type",
                                                  json_object_get(value, "type")));
    }
    if (json_object_set_new(tileset.json, "tiles", list) != 0 || failures) {
        fp_tiled_out_of_memory(tileset);
    }
}

static void add_tiles(fp_tiled_buffer *entries, const fp_tiled_entry *set, uint32_t end) {
    modernise(set->node);
    const json_t *tiles = fp_tiled_list(set->node, "tiles");
    /* A file that is linked twice is parsed once, but its tiles count twice. */
    fp_tiled_admit(set->node, json_array_size(tiles));
    for (size_t i = 0; i < json_array_size(tiles) && !set->node.reader->failed; i++) {
        const fp_tiled_node tile = fp_tiled_child(set->node, json_array_get(tiles, i), "tile");
        const int64_t id =
            set->id + fp_tiled_integer(fp_tiled_required(tile, "id"), 0, FP_TILED_ID_MASK, 0);
        if (id < end) {
            add_entry(entries, (uint32_t)id, tile);
        }
    }
}

fp_tiled_tilesets fp_tiled_read_tilesets(fp_tiled_node map, bool needed) {
    const json_t *list = fp_tiled_list(map, "tilesets");
    fp_tiled_buffer sets = {0};
    for (size_t i = 0; i < json_array_size(list) && !map.reader->failed; i++) {
        const fp_tiled_node set = fp_tiled_child(map, json_array_get(list, i), "tileset");
        const int64_t first =
            fp_tiled_integer(fp_tiled_required(set, "firstgid"), 1, FP_TILED_ID_MASK, 1);
        const bool external = fp_tiled_string(fp_tiled_member(set, "source"), NULL) != NULL;
        add_entry(&sets, (uint32_t)first,
                  external ? fp_tiled_follow(set, "source", "tileset", needed) : set);
    }
    const fp_tiled_index index = sorted(sets);
    fp_tiled_buffer tiles = {0};
    for (size_t i = 0; i < index.count && !map.reader->failed; i++) {
        add_tiles(&tiles, &index.entries[i],
                  i + 1 < index.count ? index.entries[i + 1].id : FP_TILED_ID_MASK + 1U);
    }
    return (fp_tiled_tilesets){index, sorted(tiles)};
}

void fp_tiled_free_tilesets(fp_tiled_tilesets *tilesets) {
    free(tilesets->sets.entries);
    free(tilesets->tiles.entries);
}

const fp_tiled_entry *fp_tiled_entry_up_to(fp_tiled_index index, uint32_t id) {
    size_t low = 0;
    for (size_t high = index.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (index.entries[middle].id <= id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low > 0 ? &index.entries[low - 1] : NULL;
}
