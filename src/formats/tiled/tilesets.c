/* Indexes the tilesets, so that a global id leads to its tile's traits and picture. */
#include "tiled/tilesets.h"

#include "builder.h"
#include "tiled/syntax.h"
#include "tiled/tree.h"

#include <level/message.h>
#include <math.h>
#include <platform/files.h>
#include <stdlib.h>
#include <string.h>

static int by_id(const void *left, const void *right) {
    const fp_tiled_entry *a = left;
    const fp_tiled_entry *b = right;
    return (a->id > b->id) - (a->id < b->id);
}

static void add_entry(fp_tiled_buffer *entries, uint32_t id, fp_tiled_node node,
                      const json_t *reference) {
    const fp_tiled_entry entry = {.id = id, .node = node, .reference = reference};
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
        failures |= json_array_append_new(
            list,
            json_pack("{sssO*sO*sO*sO*}", "id", id, "properties", json_object_get(properties, id),
                      "objectgroup", json_object_get(value, "objectgroup"), "type",
                      json_object_get(value, "type"), "image", json_object_get(value, "image")));
    }
    if (json_object_set_new(tileset.json, "tiles", list) != 0 || failures) {
        fp_tiled_out_of_memory(tileset);
    }
}

static void add_tiles(fp_tiled_buffer *entries, const fp_tiled_entry *set, uint32_t end) {
    modernise(set->node);
    const json_t *tiles = fp_tiled_list(set->node, "tiles");
    /* A tileset that the map refers to twice is parsed once, but its tiles count twice. */
    fp_tiled_count_values(set->node, json_array_size(tiles));
    for (size_t i = 0; i < json_array_size(tiles) && !fp_tiled_failed(set->node); i++) {
        const fp_tiled_node tile = fp_tiled_child(set->node, json_array_get(tiles, i), "tile");
        const int64_t id =
            set->id + fp_tiled_integer(fp_tiled_required(tile, "id"), 0, FP_TILED_ID_MASK, 0);
        if (id < end) {
            add_entry(entries, (uint32_t)id, tile, NULL);
        }
    }
}

static const char *text_of(const json_t *json, const char *key) {
    const char *text = json_string_value(json_object_get(json, key));
    return text ? text : "";
}

/* What a map's reference to a tileset calls it: its file's name without the extension, which is
 * known even while the file is missing, or an embedded one's name. Where two are called the same,
 * `in_full` tells them apart by the paths of their files or images. */
static const char *tileset_name(fp_builder *builder, const json_t *reference, bool in_full) {
    const char *file = text_of(reference, "source");
    const json_t *image = json_object_get(reference, "image");
    const char *image_path =
        json_is_object(image) ? text_of(image, "source") : text_of(reference, "image");
    fp_message name = {""};
    if (file[0] != '\0') {
        const char *base = in_full ? file : fp_filepath_name(file);
        const char *dot = in_full ? NULL : strrchr(base, '.');
        fp_message_add(&name, "%.*s", dot ? (int)(dot - base) : FP_MAX_LABEL_LENGTH, base);
    } else {
        fp_message_add(&name, "%.50s%s%s", text_of(reference, "name"), in_full ? " " : "",
                       in_full ? image_path : "");
    }
    for (char *at = strchr(name.text, ':'); at != NULL; at = strchr(at, ':')) {
        *at = '_';
    }
    return fp_builder_label_text(builder, name.text);
}

/* Counts the name once more, and returns its count. */
static json_int_t count_name(fp_tiled_node map, json_t *counts, const char *name) {
    const json_int_t count = json_integer_value(json_object_get(counts, name)) + 1;
    if (json_object_set_new_nocheck(counts, name, json_integer(count)) != 0) {
        fp_tiled_out_of_memory(map);
    }
    return count;
}

/* Tells the import of the tilesets, for the legend to name tiles by. */
static void name_tilesets(fp_tiled_node map, fp_tiled_index sets) {
    fp_builder *builder = map.reader->builder;
    fp_tileset *named =
        sets.count > 0 ? fp_builder_allocate(builder, sets.count * sizeof *named) : NULL;
    json_t *counts = json_object();
    for (size_t i = 0; named != NULL && i < sets.count; i++) {
        named[i] = (fp_tileset){tileset_name(builder, sets.entries[i].reference, false),
                                sets.entries[i].id};
        count_name(map, counts, named[i].name);
    }
    for (size_t i = 0; named != NULL && i < sets.count; i++) {
        if (json_integer_value(json_object_get(counts, named[i].name)) > 1) {
            fp_message name = {""};
            fp_message_add(&name, "%s", tileset_name(builder, sets.entries[i].reference, true));
            const json_int_t count = count_name(map, counts, name.text);
            if (count > 1) {
                fp_message_add(&name, " (%" JSON_INTEGER_FORMAT ")", count);
            }
            named[i].name = fp_builder_text(builder, name.text);
        }
    }
    json_decref(counts);
    builder->import->tilesets = named;
    builder->import->tileset_count = named ? sets.count : 0;
}

fp_tiled_tilesets fp_tiled_read_tilesets(fp_tiled_node map) {
    const json_t *list = fp_tiled_list(map, "tilesets");
    fp_tiled_buffer sets = {0};
    for (size_t i = 0; i < json_array_size(list) && !fp_tiled_failed(map); i++) {
        const fp_tiled_node set = fp_tiled_child(map, json_array_get(list, i), "tileset");
        const int64_t first =
            fp_tiled_integer(fp_tiled_required(set, "firstgid"), 1, FP_TILED_ID_MASK, 1);
        const bool external = fp_tiled_string(fp_tiled_member(set, "source"), NULL) != NULL;
        add_entry(&sets, (uint32_t)first,
                  external ? fp_tiled_open_reference(set, "source", "tileset") : set, set.json);
    }
    const fp_tiled_index index = sorted(sets);
    name_tilesets(map, index);
    fp_tiled_buffer tiles = {0};
    for (size_t i = 0; i < index.count && !fp_tiled_failed(map); i++) {
        add_tiles(&tiles, &index.entries[i],
                  i + 1 < index.count ? index.entries[i + 1].id : FP_TILED_ID_MASK + 1U);
    }
    return (fp_tiled_tilesets){index, sorted(tiles)};
}

void fp_tiled_free_tilesets(fp_tiled_tilesets *tilesets) {
    free(tilesets->sets.entries);
    free(tilesets->tiles.entries);
}

/* The last entry whose id is not above this one, or NULL. */
static fp_tiled_entry *entry_up_to(fp_tiled_index index, uint32_t id) {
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

void fp_tiled_name_tile(const fp_tiled_tilesets *tilesets, uint32_t id, fp_label *label) {
    const fp_tiled_entry *set = entry_up_to(tilesets->sets, id);
    const fp_tileset *named = set ? set->node.reader->builder->import->tilesets : NULL;
    if (named != NULL) {
        label->tileset = named[set - tilesets->sets.entries].name;
        label->tile_id = id - set->id;
    }
}

/* In XML the image is an element; in JSON its path and its size are members of the owner. */
static double image_side(fp_tiled_node owner, const char *json_key, const char *xml_key) {
    fp_tiled_node image = owner;
    image.json = json_object_get(owner.json, "image");
    return fp_tiled_art_number(owner, json_key, fp_tiled_art_number(image, xml_key, 0));
}

uint32_t fp_tiled_image(fp_tiled_node owner) {
    fp_builder *builder = owner.reader->builder;
    const json_t *image = json_object_get(owner.json, "image");
    const json_t *name = json_is_object(image) ? json_object_get(image, "source") : image;
    const json_t *clear = json_is_object(image) ? json_object_get(image, "trans")
                                                : json_object_get(owner.json, "transparentcolor");
    const uint32_t number = fp_builder_image(builder, owner.file, json_string_value(name));
    if (number > 0 && json_string_length(clear) > 0) {
        const char *digits = json_string_value(clear);
        fp_art_image *added = &builder->import->art.images[number - 1];
        added->has_clear_color = true;
        added->clear_color = (uint32_t)strtoul(digits + (digits[0] == '#'), NULL, 16) & 0xFFFFFF;
    }
    return number;
}

static int32_t pixels(double value) {
    return (int32_t)fmax(0, fmin(value, 1 << 30));
}

fp_tiled_tile fp_tiled_plain_tile(fp_tiled_node set, uint32_t id) {
    fp_tiled_node offset = set;
    offset.json = json_object_get(set.json, "tileoffset");
    const char *drawn = json_string_value(json_object_get(set.json, "tilerendersize"));
    fp_tiled_tile tile = {
        .set = set,
        .size = {fp_tiled_art_number(set, "tilewidth", 0),
                 fp_tiled_art_number(set, "tileheight", 0)},
        .offset = {fp_tiled_art_number(offset, "x", 0), fp_tiled_art_number(offset, "y", 0)},
        .fills_cell = drawn && drawn[0] == 'g'};
    const double margin = fp_tiled_art_number(set, "margin", 0);
    const double spacing = fp_tiled_art_number(set, "spacing", 0);
    const double width = image_side(set, "imagewidth", "width");
    const double columns =
        floor(width > 0 ? (width - margin + spacing) / fmax(1, tile.size.x + spacing)
                        : fp_tiled_art_number(set, "columns", 0));
    const uint32_t image = tile.size.x >= 1 && tile.size.y >= 1 ? fp_tiled_image(set) : 0;
    if (image == 0) {
        return tile;
    }
    if (columns < 1) {
        fp_art_image *sheet = &set.reader->builder->import->art.images[image - 1];
        sheet->is_one_row = true;
        sheet->margin = pixels(margin);
        sheet->spacing = pixels(spacing);
    }
    const double row = columns < 1 ? 0 : floor(id / columns);
    tile.picture = (fp_art_source){
        image, pixels(margin + (id - row * columns) * (tile.size.x + spacing)),
        pixels(margin + row * (tile.size.y + spacing)), pixels(tile.size.x), pixels(tile.size.y)};
    return tile;
}

fp_tiled_tile fp_tiled_find_tile(const fp_tiled_tilesets *tilesets, uint32_t id) {
    const fp_tiled_entry *set = entry_up_to(tilesets->sets, id);
    fp_tiled_entry *entry = entry_up_to(tilesets->tiles, id);
    fp_tiled_tile tile = set ? fp_tiled_plain_tile(set->node, id - set->id) : (fp_tiled_tile){0};
    tile.entry = entry && entry->id == id ? entry : NULL;
    /* In a collection each tile has an image of its own, or a part of one. */
    if (tile.entry && json_object_get(entry->node.json, "image")) {
        const fp_tiled_node node = entry->node;
        const fp_tiled_point size = {
            fp_tiled_art_number(node, "width", image_side(node, "imagewidth", "width")),
            fp_tiled_art_number(node, "height", image_side(node, "imageheight", "height"))};
        tile.size = size.x > 0 && size.y > 0 ? size : tile.size;
        tile.picture = (fp_art_source){
            fp_tiled_image(node), pixels(fp_tiled_art_number(node, "x", 0)),
            pixels(fp_tiled_art_number(node, "y", 0)), pixels(size.x), pixels(size.y)};
    }
    return tile;
}

uint32_t fp_tiled_first_id(const fp_tiled_tilesets *tilesets, fp_tiled_node set) {
    for (size_t i = 0; set.json && i < tilesets->sets.count; i++) {
        const fp_tiled_entry *entry = &tilesets->sets.entries[i];
        if (entry->node.json == set.json || fp_file_same(entry->node.file, set.file)) {
            return entry->id;
        }
        /* This runs for each object of a template, so a long search counts against the limit on
         * values. */
        if (i >= 16 && !fp_tiled_count_values(set, 1)) {
            break;
        }
    }
    return 0;
}

const fp_traits *fp_tiled_traits_of_tile(const fp_tiled_tile *tile, bool is_hidden) {
    fp_tiled_entry *entry = tile->entry;
    if (entry == NULL) {
        return NULL;
    }
    const fp_traits **traits = is_hidden ? &entry->hidden_traits : &entry->traits;
    if (*traits == NULL) {
        *traits =
            fp_tiled_tile_traits(entry->node, entry->id, tile->size.x * tile->size.y, is_hidden);
    }
    return *traits;
}
