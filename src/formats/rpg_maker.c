/* A map of RPG Maker MV or MZ, by the engine's own rule of passage. Of the tiles on a cell, the
 * uppermost that has an effect on passage decides alone; with none, the cell is shut. A step needs
 * the side that it leaves and the side that it enters to be open. */
#include "importers.h"

#include "builder.h"
#include "json_input.h"

#include <level/message.h>
#include <stdio.h>
#include <string.h>

enum { TILE_PLANES = 4, REGION_PLANE = 5, PLANES = 6 };
enum { SHUT_DOWN = 1, SHUT_LEFT = 2, SHUT_RIGHT = 4, SHUT_UP = 8, SHUT = 15, NO_EFFECT = 16 };
enum { TAG_SHIFT = 12, MAX_TILE = 0xFFFF, WRAPS_Y = 1, WRAPS_X = 2 };

/* From this id on, each kind of tile has 48 shapes. */
enum { FIRST_AUTOTILE = 2048, SHAPES = 48 };

typedef struct map_reader {
    fp_builder *builder;
    fp_fields map;
    json_t *tilesets;
    const json_t *data, *flags;
    json_t *events;
    int32_t width, height, scrolling;
    int32_t *deciding; /* the tile of each cell, or -1 */
} map_reader;

static int64_t member(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

static int32_t value_at(const map_reader *reader, size_t plane, size_t cell) {
    const size_t count = (size_t)reader->width * (size_t)reader->height;
    const json_int_t value = json_integer_value(json_array_get(reader->data, plane * count + cell));
    /* Real maps have a few stray numbers, which the engine takes for tiles with no flags. */
    return value < 0 || value > MAX_TILE ? MAX_TILE : (int32_t)value;
}

/* As in the engine, a tile past the end of the list has no flags. */
static uint32_t flags_of(const map_reader *reader, int32_t tile) {
    return (uint32_t)json_integer_value(json_array_get(reader->flags, (size_t)tile));
}

static uint32_t shut_sides(const map_reader *reader, fp_cell cell) {
    const int32_t tile = reader->deciding[cell.y * reader->width + cell.x];
    return tile < 0 ? SHUT : flags_of(reader, tile) & SHUT;
}

/* Parses a file of the map's folder. NULL after an error. */
static json_t *read_beside(fp_builder *builder, const char *name) {
    fp_filepath path = {""};
    fp_filepath_beside(builder->source->path, name, &path);
    fp_input file = *builder->source;
    file.path = path.text;
    char *bytes = NULL;
    fp_message cause = {""};
    json_t *root = NULL;
    if (fp_load_referenced_file(builder->source, path.text, "tileset", &bytes, &file.size,
                                &cause)) {
        file.bytes = bytes;
        root = fp_json_parse(&file, &cause);
        free(bytes);
    }
    if (root == NULL) {
        fp_builder_fail(builder, "this RPG Maker map needs %s", cause.text);
    }
    return root;
}

static bool read_header(map_reader *reader) {
    fp_builder *builder = reader->builder;
    const fp_fields *map = &reader->map;
    int32_t tileset = 0;
    json_t *data = NULL;
    if (!fp_field_integer(map, "width", 1, FP_MAX_SIDE, &reader->width) ||
        !fp_field_integer(map, "height", 1, FP_MAX_SIDE, &reader->height) ||
        !fp_field_integer(map, "tilesetId", 0, INT32_MAX, &tileset) ||
        !fp_field_integer(map, "scrollType", 0, 3, &reader->scrolling) ||
        !fp_field_list(map, "data", FP_MAX_JSON_VALUES, &data) ||
        !fp_field_list(map, "events", FP_MAX_JSON_VALUES, &reader->events) ||
        !fp_builder_begin(builder, FP_IMPORT_RPG_MAKER, FP_GRID_SQUARE, reader->width,
                          reader->height)) {
        return false;
    }
    builder->import->settings->rules.moves = 4;
    reader->data = data;
    const size_t count = (size_t)reader->width * (size_t)reader->height;
    /* The editor sometimes leaves more. */
    if (json_array_size(data) < PLANES * count) {
        return fp_field_fail(map, "data", "has %zu numbers, but %d x %d cells need %zu",
                             json_array_size(data), reader->width, reader->height, PLANES * count);
    }
    for (size_t i = 0; i < PLANES * count; i++) {
        const json_t *value = json_array_get(data, i);
        if (!json_is_integer(value) && !json_is_null(value)) {
            return fp_field_fail(map, "data", "item %zu must be a whole number", i);
        }
    }
    reader->tilesets = read_beside(builder, "Tilesets.json");
    reader->flags = json_object_get(json_array_get(reader->tilesets, (size_t)tileset), "flags");
    return json_is_array(reader->flags) ||
           fp_builder_fail(builder, "tilesetId: Tilesets.json has no tileset %d with \"flags\"",
                           tileset);
}

/* The page that an event shows in a new game: its last that asks for no switch, item or variable.
 * A condition on an actor is taken to fail. */
static const json_t *first_page(const json_t *event) {
    static const char *const CONDITIONS[] = {"switch1Valid", "switch2Valid", "selfSwitchValid",
                                             "itemValid", "actorValid"};
    const json_t *pages = json_object_get(event, "pages");
    for (size_t i = json_array_size(pages); i-- > 0;) {
        const json_t *conditions = json_object_get(json_array_get(pages, i), "conditions");
        bool holds = !json_is_true(json_object_get(conditions, "variableValid")) ||
                     member(conditions, "variableValue") <= 0;
        for (size_t j = 0; j < sizeof CONDITIONS / sizeof *CONDITIONS; j++) {
            holds = holds && !json_is_true(json_object_get(conditions, CONDITIONS[j]));
        }
        if (holds) {
            return json_array_get(pages, i);
        }
    }
    return NULL;
}

/* False for an event that has been deleted, or is off the map. */
static bool place_of(const map_reader *reader, const json_t *event, fp_cell *cell) {
    const int64_t x = member(event, "x");
    const int64_t y = member(event, "y");
    const bool is_on_map =
        json_is_object(event) && x >= 0 && y >= 0 && x < reader->width && y < reader->height;
    *cell = is_on_map ? (fp_cell){(int32_t)x, (int32_t)y} : (fp_cell){0, 0};
    return is_on_map;
}

static bool is_tangible(const json_t *page, int64_t priority) {
    return page != NULL && member(page, "priorityType") == priority &&
           !json_is_true(json_object_get(page, "through"));
}

static void find_deciding_tiles(const map_reader *reader) {
    for (size_t cell = 0; cell < (size_t)reader->width * (size_t)reader->height; cell++) {
        reader->deciding[cell] = -1;
        for (size_t plane = 0; plane < TILE_PLANES; plane++) {
            const int32_t tile = value_at(reader, plane, cell);
            reader->deciding[cell] =
                flags_of(reader, tile) & NO_EFFECT ? reader->deciding[cell] : tile;
        }
    }
    /* An event that shows a tile below the characters lies above the map's, the first on top. */
    for (size_t i = json_array_size(reader->events); i-- > 0;) {
        const json_t *event = json_array_get(reader->events, i);
        const json_t *page = first_page(event);
        const int64_t tile = member(json_object_get(page, "image"), "tileId");
        fp_cell cell;
        if (place_of(reader, event, &cell) && is_tangible(page, 0) && tile > 0 &&
            tile <= MAX_TILE && !(flags_of(reader, (int32_t)tile) & NO_EFFECT)) {
            reader->deciding[cell.y * reader->width + cell.x] = (int32_t)tile;
        }
    }
}

static void describe_tile(fp_builder *builder, fp_label *label, uint32_t flags) {
    static const char *const MARKS[] = {"ladder", "bush", "counter", "damage"};
    const uint32_t shut = flags & SHUT;
    /* The level's sides are east, south, west and north. */
    const uint8_t sides = (uint8_t)((shut & SHUT_RIGHT ? 1 : 0) | (shut & SHUT_DOWN ? 2 : 0) |
                                    (shut & SHUT_LEFT ? 4 : 0) | (shut & SHUT_UP));
    label->traits = fp_builder_traits(
        builder, shut == SHUT ? (fp_traits){.verdict = FP_VERDICT_WALL,
                                            .why = "its tileset shuts all four sides"}
                              : (fp_traits){.verdict = FP_VERDICT_OPEN,
                                            .why = shut ? "its tileset shuts some sides"
                                                        : "its tileset shuts no side",
                                            .decides = true,
                                            .no_entry = sides,
                                            .no_exit = sides});
    for (size_t i = 0; i < sizeof MARKS / sizeof *MARKS; i++) {
        if (flags & 0x20U << i) {
            fp_builder_alias(builder, label, MARKS[i]);
        }
    }
}

/* A cell's label is the tile that decides it. The shapes of an autotile go by the first, unless
 * their flags differ. */
static void read_passage(const map_reader *reader) {
    static const fp_traits LAYER = {.name = "passage"};
    static const fp_traits NO_TILE = {
        .name = "", .verdict = FP_VERDICT_WALL, .why = "no tile there has an effect on passage"};
    fp_builder *builder = reader->builder;
    fp_builder_layer(builder, FP_LAYER_CELLS, &LAYER);
    for (uint32_t cell = 0; cell < (uint32_t)(reader->width * reader->height); cell++) {
        const int32_t tile = reader->deciding[cell];
        const int32_t first =
            tile < FIRST_AUTOTILE ? tile : tile - (tile - FIRST_AUTOTILE) % SHAPES;
        const uint32_t flags = flags_of(reader, tile);
        fp_label *added = NULL;
        const uint32_t label =
            fp_builder_number(builder, flags == flags_of(reader, first) ? first : tile, &added);
        if (added != NULL && tile >= 0) {
            describe_tile(builder, added, flags);
        } else if (added != NULL) {
            added->text = "none";
            added->traits = &NO_TILE;
        }
        fp_builder_put(builder, cell, 1, label);
    }
}

static int32_t region_at(const map_reader *reader, size_t cell) {
    return value_at(reader, REGION_PLANE, cell);
}

static int32_t tag_at(const map_reader *reader, size_t cell) {
    uint32_t tag = 0;
    for (size_t plane = TILE_PLANES; tag == 0 && plane-- > 0;) {
        tag = flags_of(reader, value_at(reader, plane, cell)) >> TAG_SHIFT;
    }
    return (int32_t)tag;
}

/* A layer of labels such as "region/3", if any cell has a number. */
static void read_numbers(const map_reader *reader, const fp_traits *layer, const char *word,
                         int32_t number_at(const map_reader *reader, size_t cell)) {
    fp_builder *builder = reader->builder;
    bool has_layer = false;
    for (uint32_t cell = 0; cell < (uint32_t)(reader->width * reader->height); cell++) {
        const int32_t number = number_at(reader, cell);
        if (number == 0) {
            continue;
        }
        has_layer = has_layer || fp_builder_layer(builder, FP_LAYER_CELLS, layer);
        fp_label *added = NULL;
        const uint32_t label = fp_builder_number(builder, number, &added);
        if (added != NULL) {
            char text[32];
            snprintf(text, sizeof text, "%s/%d", word, number);
            added->text = fp_builder_text(builder, text);
        }
        fp_builder_put(builder, cell, 1, label);
    }
}

/* Events come and go, and routes lead to them, so none is a wall by default. */
static void read_events(const map_reader *reader) {
    static const fp_traits LAYER = {.name = "events"};
    static const fp_traits EVENT = {
        .name = "", .verdict = FP_VERDICT_OPEN, .why = "events are not walls"};
    fp_builder *builder = reader->builder;
    bool has_layer = false;
    for (size_t i = 0; i < json_array_size(reader->events) && !builder->failed; i++) {
        const json_t *event = json_array_get(reader->events, i);
        const char *name = json_string_value(json_object_get(event, "name"));
        fp_cell cell;
        if (name == NULL || !place_of(reader, event, &cell)) {
            continue;
        }
        has_layer = has_layer || fp_builder_layer(builder, FP_LAYER_OBJECTS, &LAYER);
        const bool blocks = is_tangible(first_page(event), 1);
        fp_message key = {""};
        fp_message_add(&key, "%d%.200s", blocks, name);
        fp_label *added = NULL;
        const uint32_t label = fp_builder_label(builder, key.text, strlen(key.text), &added);
        if (added != NULL) {
            added->text = fp_builder_label_text(builder, name);
            added->traits = &EVENT;
            fp_builder_alias(builder, added, blocks ? "blocking" : "");
        }
        fp_builder_put(builder, (uint32_t)(cell.y * reader->width + cell.x), 1, label);
        fp_builder_thing(builder, name, "", cell);
    }
}

/* System.json says where a new game starts. A map does without it. */
static void read_player(const map_reader *reader) {
    fp_builder *builder = reader->builder;
    fp_filepath path = {""};
    if (!fp_filepath_beside(builder->source->path, "System.json", &path) ||
        !fp_file_exists(path.text)) {
        return;
    }
    json_t *system = read_beside(builder, "System.json");
    char name[48];
    snprintf(name, sizeof name, "Map%03lld.json", (long long)member(system, "startMapId"));
    const int64_t x = member(system, "startX");
    const int64_t y = member(system, "startY");
    if (strcmp(name, fp_filepath_name(builder->source->path)) == 0 && x >= 0 && y >= 0 &&
        x < reader->width && y < reader->height) {
        fp_builder_thing(builder, "Player", "", (fp_cell){(int32_t)x, (int32_t)y});
    }
    json_decref(system);
}

/* Joins the opposite borders of a map that wraps. Whether the cells are walls is left to the
 * legend, so only sides that a passable tile shuts keep two apart. */
static void link_borders(const map_reader *reader, bool across) {
    const int32_t count = across ? reader->height : reader->width;
    const int32_t last = (across ? reader->width : reader->height) - 1;
    for (int32_t i = 0; i < count && last > 0 && !reader->builder->failed; i++) {
        const fp_link link = {.from = across ? (fp_cell){last, i} : (fp_cell){i, last},
                              .to = across ? (fp_cell){0, i} : (fp_cell){i, 0},
                              .cost = 1,
                              .two_way = true,
                              .user = FP_WRAP_MARK};
        const uint32_t from = shut_sides(reader, link.from);
        const uint32_t to = shut_sides(reader, link.to);
        if ((from == SHUT || !(from & (across ? SHUT_RIGHT : SHUT_DOWN))) &&
            (to == SHUT || !(to & (across ? SHUT_LEFT : SHUT_UP))) &&
            !fp_level_add_link(reader->builder->import->settings, &link)) {
            fp_builder_out_of_memory(reader->builder);
        }
    }
}

static bool read_map(map_reader *reader) {
    static const fp_traits TAGS = {.name = "terrain tags"};
    static const fp_traits REGIONS = {.name = "regions"};
    fp_builder *builder = reader->builder;
    reader->deciding =
        calloc((size_t)builder->import->width * (size_t)builder->import->height, sizeof(int32_t));
    if (reader->deciding == NULL) {
        return fp_builder_out_of_memory(builder);
    }
    find_deciding_tiles(reader);
    read_passage(reader);
    read_numbers(reader, &TAGS, "tag", tag_at);
    read_numbers(reader, &REGIONS, "region", region_at);
    read_events(reader);
    read_player(reader);
    if (reader->scrolling & WRAPS_X) {
        link_borders(reader, true);
    }
    if (reader->scrolling & WRAPS_Y) {
        link_borders(reader, false);
    }
    return !builder->failed;
}

bool fp_import_rpg_maker(fp_builder *builder) {
    map_reader reader = {.builder = builder,
                         .map = {.path = builder->source->path,
                                 .object = fp_json_parse(builder->source, builder->message),
                                 .message = builder->message}};
    const bool read = reader.map.object != NULL && read_header(&reader) && read_map(&reader);
    free(reader.deciding);
    json_decref(reader.tilesets);
    json_decref(reader.map.object);
    return read;
}
