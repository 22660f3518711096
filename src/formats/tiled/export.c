/* Exports a level as one TMX file: a tile for each kind of cell, with its picture embedded; one
 * layer of them; layers of translucent tiles for heights and for the edges on each side; and
 * objects for routes and links. All of these move with the map when it is resized in Tiled. */
#include "importers.h"

#include "json_input.h"
#include "level_file/level_file.h"
#include "output.h"
#include "tiled/layout.h"
#include "tiled/routes.h"
#include "tiled/syntax.h"

#include <formats/saving.h>
#include <inttypes.h>
#include <level/message.h>
#include <level/route.h>
#include <level/words.h>
#include <math.h>
#include <platform/strings.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

typedef struct tmx_writer {
    FILE *out;
    const fp_level *level;
    fp_tiled_layout layout;
    fp_save *save;
    size_t objects; /* written so far, which is also the last one's id */
    bool has_respelt_route;
} tmx_writer;

typedef struct object_count {
    size_t routes;  /* the first so many are all that our reader would take back */
    size_t objects; /* of those routes and the links */
} object_count;

enum { SWATCH_SIDE = 32 };

/* How many bytes the character has. `forbidden` gets its code if XML cannot hold it, even escaped,
 * and otherwise 0. A byte that is not UTF-8 counts as such a character. */
static size_t next_character(const char *text, unsigned *forbidden) {
    const unsigned char *at = (const unsigned char *)text;
    if (at[0] < 0x80) {
        *forbidden = at[0] < ' ' && !strchr("\t\n\r", at[0]) ? at[0] : 0;
        return 1;
    }
    const size_t size = fp_utf8_length(text);
    const bool is_noncharacter = size == 3 && at[0] == 0xEF && at[1] == 0xBF && at[2] >= 0xBE;
    *forbidden = size == 0 ? at[0] : is_noncharacter ? 0xFFFEU + (at[2] & 1U) : 0;
    return size > 0 ? size : 1;
}

static bool xml_can_hold(const char *text) {
    unsigned forbidden = 0;
    while (*text && forbidden == 0) {
        text += next_character(text, &forbidden);
    }
    return forbidden == 0;
}

/* A character that XML cannot hold is spelled as in JSON, with a backslash, a u and its code. So
 * the JSON that an export holds reads back the same, and names that differed still do. */
static void put_attribute(const tmx_writer *writer, const char *name, const char *text) {
    fprintf(writer->out, " %s=\"", name);
    for (const char *at = text; *at;) {
        unsigned forbidden = 0;
        const size_t size = next_character(at, &forbidden);
        if (forbidden != 0) {
            fprintf(writer->out, "\\u%04x", forbidden);
        } else if (strchr("&<>\"\t\n\r", *at)) {
            fprintf(writer->out, "&#%d;", *at);
        } else {
            fwrite(at, 1, size, writer->out);
        }
        at += size;
    }
    fputc('"', writer->out);
}

static void put_property(tmx_writer *writer, const char *name, const char *type,
                         const char *value) {
    fprintf(writer->out, "    <property name=\"%s\" type=\"%s\"", name, type);
    put_attribute(writer, "value", value);
    fputs("/>\n", writer->out);
}

static void put_number(tmx_writer *writer, const char *name, const char *type, double value) {
    put_property(writer, name, type, fp_number_format(value, 17).text);
}

enum { CHANNELS = 4, MAX_BYTES = SWATCH_SIDE * SWATCH_SIDE * CHANNELS };

/* Whether the pixel is in cell (0, 0), in a layout that does not shift that cell. */
static bool covers(const fp_tiled_layout *layout, int x, int y) {
    const fp_tiled_cell cell = fp_tiled_cell_at(layout, (fp_tiled_point){x + 0.5, y + 0.5});
    return cell.x == 0 && cell.y == 0;
}

/* What a tile shows: a cell of this colour, or one side of it. */
typedef struct swatch {
    uint32_t color;
    uint8_t alpha;
    bool is_edge, is_one_way;
    int32_t side;
} swatch;

/* Whether the pixel is in the stroke along an edge's side, or in the arrow of a one-way edge. */
static bool is_in_stroke(const fp_tiled_layout *layout, const swatch *edge, int x, int y) {
    enum { STROKE = 3, ARROW = 7 };
    const bool is_hex = layout->orientation == FP_TILED_HEXAGONAL;
    const double degrees =
        is_hex ? 60.0 * edge->side + (layout->shifts_columns ? 30 : 0) : 90.0 * edge->side;
    const double angle = degrees * acos(-1) / 180;
    const double right = x + 0.5 - (double)layout->tile_width / 2;
    const double down = y + 0.5 - (double)layout->tile_height / 2;
    const double depth = fmin((double)layout->tile_width, (double)layout->tile_height) / 2 -
                         (right * cos(angle) + down * sin(angle));
    const double aside = fabs(down * cos(angle) - right * sin(angle));
    return depth < STROKE || (edge->is_one_way && depth < STROKE + ARROW && aside < depth - STROKE);
}

/* Writes the tile as a PNG in base64. The layout's tiles are at most SWATCH_SIDE pixels either way.
 * False when out of memory. */
static bool write_swatch(const fp_tiled_layout *layout, const swatch *look, FILE *out) {
    fp_tiled_layout unshifted = *layout;
    unshifted.shifts_even = false;
    uint8_t pixels[MAX_BYTES];
    uint8_t *next = pixels;
    for (int y = 0; y < layout->tile_height; y++) {
        for (int x = 0; x < layout->tile_width; x++) {
            /* Only the right and bottom borders are drawn; the neighbouring tiles draw the rest. */
            const bool on_border = !covers(&unshifted, x + 1, y) || !covers(&unshifted, x, y + 1);
            for (int shift = 16; shift >= 0; shift -= 8) {
                *next++ = (uint8_t)((look->color >> shift & 0xFF) * (on_border ? 3 : 4) / 4);
            }
            const bool is_shown =
                covers(&unshifted, x, y) && (!look->is_edge || is_in_stroke(layout, look, x, y));
            *next++ = is_shown ? look->alpha : 0;
        }
    }
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)layout->tile_width,
                       .height = (png_uint_32)layout->tile_height,
                       .format = PNG_FORMAT_RGBA};
    uint8_t file[2 * MAX_BYTES];
    png_alloc_size_t size = sizeof file;
    if (!png_image_write_to_memory(&image, file, &size, 0, pixels, 0, NULL)) {
        return false;
    }
    fp_base64_write(file, size, out);
    return true;
}

/* What an object and a property count for, at most, against the reader's limit on values, and
 * what the rest of the map may need. */
enum { OBJECT_VALUES = 12, PROPERTY_VALUES = 6, OTHER_VALUES = 200000 };

static object_count count_objects(const fp_level *level) {
    object_count count = {.objects = 2 * level->link_count};
    size_t values = OTHER_VALUES + level->link_count * (2 * OBJECT_VALUES + 4 * PROPERTY_VALUES);
    for (; count.routes < level->route_count; count.routes++) {
        const fp_route *route = &level->routes[count.routes];
        size_t goals = 0;
        fp_route_goals(route, &goals);
        const size_t marks = goals - 1 + fp_route_listed_count(route);
        const int properties = 6 + 4 * route->has_search + route->has_min_cost +
                               route->has_goal_heading + (route->range != 0) +
                               (route->group != NULL) + route->sight + (int)route->extra_count;
        values += (2 + marks) * OBJECT_VALUES + ((size_t)properties + marks) * PROPERTY_VALUES;
        if (values > FP_MAX_JSON_VALUES) {
            break;
        }
        count.objects += 2 + marks;
    }
    return count;
}

static void open_point(tmx_writer *writer, const char *name, fp_cell cell) {
    const fp_tiled_point centre = fp_tiled_centre(&writer->layout, (fp_tiled_cell){cell.x, cell.y});
    fprintf(writer->out, "  <object id=\"%zu\" name=\"%s\" x=\"%s\" y=\"%s\">\n   <point/>\n",
            ++writer->objects, name, fp_number_format(centre.x, 17).text,
            fp_number_format(centre.y, 17).text);
}

static void open_marker(tmx_writer *writer, const char *name, fp_cell cell) {
    open_point(writer, name, cell);
    fputs("   <properties>\n", writer->out);
}

static void close_marker(const tmx_writer *writer) {
    fputs("   </properties>\n  </object>\n", writer->out);
}

static void put_word(tmx_writer *writer, const char *name, fp_vocabulary words, int value) {
    put_property(writer, name, "string", fp_word(words, value));
}

static void put_start(tmx_writer *writer, const fp_route *route) {
    const char *unit = writer->level->units[route->unit].name;
    open_marker(writer, "start", route->start.cell);
    put_property(writer, FP_TILED_ROUTE, "string", route->name);
    writer->has_respelt_route |= !xml_can_hold(route->name);
    if (xml_can_hold(unit)) {
        put_property(writer, FP_TILED_UNIT, "string", unit);
    } else {
        put_number(writer, FP_TILED_UNIT, "int", (double)route->unit);
    }
    if (route->group != NULL) {
        put_property(writer, FP_TILED_GROUP, "string", route->group);
        writer->has_respelt_route |= !xml_can_hold(route->group);
    }
    if (route->start.heading != 0) {
        put_number(writer, FP_TILED_HEADING, "int", route->start.heading);
    }
    if (route->has_search) {
        put_word(writer, FP_TILED_ALGORITHM, FP_WORDS_ALGORITHM, (int)route->search.algorithm);
        put_word(writer, FP_TILED_HEURISTIC, FP_WORDS_HEURISTIC, (int)route->search.heuristic);
        put_number(writer, FP_TILED_WEIGHT, "float", route->search.weight);
        put_word(writer, FP_TILED_TIES, FP_WORDS_TIES, (int)route->search.ties);
    }
    close_marker(writer);
}

static void put_goal(tmx_writer *writer, const fp_route *route, fp_cell cell) {
    open_marker(writer, "goal", cell);
    put_word(writer, FP_TILED_ARRIVE, FP_WORDS_ARRIVE, (int)route->arrive);
    if (route->range != 0) {
        put_number(writer, FP_TILED_RANGE, "int", route->range);
    }
    if (route->sight) {
        put_property(writer, FP_TILED_SIGHT, "bool", "true");
    }
    if (route->has_goal_heading) {
        put_number(writer, FP_TILED_GOAL_HEADING, "int", route->goal_heading);
    }
    if (route->expect != FP_EXPECT_PATH) {
        put_word(writer, FP_TILED_EXPECT, FP_WORDS_EXPECT, (int)route->expect);
    }
    if (route->has_min_cost) {
        put_number(writer, FP_TILED_MIN_COST, "float", route->min_cost);
    }
    if (route->has_max_cost) {
        put_number(writer, FP_TILED_MAX_COST, "float", route->max_cost);
    }
    close_marker(writer);
}

static void put_list(tmx_writer *writer, const fp_route *route, fp_route_list list) {
    static const char *const names[FP_ROUTE_LISTS] = {"closed cell", "halt", "pass", "danger"};
    for (size_t i = 0; i < fp_route_list_count(route, list); i++) {
        const fp_extra item = fp_route_list_item(route, list, i);
        open_marker(writer, names[list], item.cell);
        put_property(writer, fp_tiled_list_property(list), "string", route->name);
        if (list == FP_CELLS_EXTRA) {
            put_number(writer, FP_TILED_EXTRA, "float", item.cost);
        }
        close_marker(writer);
    }
}

/* False if the save is cancelled. */
static bool put_routes(tmx_writer *writer, size_t count) {
    for (size_t index = 0; index < count; index++) {
        const fp_route *route = &writer->level->routes[index];
        size_t goal_count = 0;
        const fp_cell *goals = fp_route_goals(route, &goal_count);
        put_start(writer, route);
        put_goal(writer, route, goals[0]);
        for (size_t i = 1; i < goal_count; i++) {
            open_marker(writer, "other goal", goals[i]);
            put_property(writer, FP_TILED_GOAL_OF, "string", route->name);
            close_marker(writer);
        }
        for (int list = 0; list < FP_ROUTE_LISTS; list++) {
            put_list(writer, route, (fp_route_list)list);
        }
        if (!fp_save_progress(writer->save, 1)) {
            return false;
        }
    }
    return true;
}

/* As a JSON list, since a name may hold a comma. */
static bool put_link_units(tmx_writer *writer, const fp_link *link) {
    json_t *names = json_array();
    bool listed = names != NULL;
    for (size_t i = 0; listed && i < link->unit_count; i++) {
        const char *name = writer->level->units[link->units[i]].name;
        listed = json_array_append_new(names, json_string(name)) == 0;
    }
    char *text = listed ? json_dumps(names, 0) : NULL;
    json_decref(names);
    if (text == NULL) {
        return false;
    }
    put_property(writer, FP_TILED_LINK_UNITS, "string", text);
    free(text);
    return true;
}

/* False when out of memory. */
static bool put_links(tmx_writer *writer) {
    for (size_t i = 0; i < writer->level->link_count; i++) {
        const fp_link *link = &writer->level->links[i];
        open_marker(writer, "link", link->from);
        put_number(writer, FP_TILED_LINK_TO, "object", (double)writer->objects + 1);
        put_number(writer, FP_TILED_LINK_COST, "float", link->cost);
        put_property(writer, FP_TILED_TWO_WAY, "bool", link->two_way ? "true" : "false");
        if (link->units != NULL && !put_link_units(writer, link)) {
            return false;
        }
        close_marker(writer);
        open_point(writer, "link end", link->to);
        fputs("  </object>\n", writer->out);
    }
    return true;
}

enum {
    FLOOR_COLOR = 0xEEF0F4,
    WALL_COLOR = 0x3A4150,
    COSTLY_COLOR = 0xC9B08A,
    IMPASSABLE_COLOR = 0x3F8FA9,
    HEIGHT_COLOR = 0x7A4A12
};

/* Floor and wall come first, then the level's terrain. */
enum { FIRST_TERRAIN_TILE = 2 };

static fp_tiled_layout layout_of(fp_grid grid) {
    enum { LONG = SWATCH_SIDE, SHORT = LONG * 7 / 8 };
    if (grid == FP_GRID_SQUARE) {
        return (fp_tiled_layout){.tile_width = LONG, .tile_height = LONG};
    }
    const bool flat = grid == FP_GRID_HEX_ODD_Q || grid == FP_GRID_HEX_EVEN_Q;
    return (fp_tiled_layout){.orientation = FP_TILED_HEXAGONAL,
                             .shifts_columns = flat,
                             .shifts_even =
                                 grid == FP_GRID_HEX_EVEN_R || grid == FP_GRID_HEX_EVEN_Q,
                             .tile_width = flat ? LONG : SHORT,
                             .tile_height = flat ? SHORT : LONG,
                             .hex_side = LONG / 2};
}

static bool put_settings(tmx_writer *writer, const char *path, fp_message *message) {
    fp_level settings = *writer->level;
    settings.route_count = settings.link_count = 0;
    settings.source = NULL;
    if (!fp_succeeded(fp_map_create(fp_map_grid(writer->level->map), 1, 1, &settings.map), path,
                      message)) {
        return false;
    }
    fp_memory_stream text;
    bool written = fp_memory_stream_open(&text) || fp_fail_memory(message, path);
    if (written) {
        const fp_sink sink = {.path = path, .out = text.out};
        written = fp_write_level_file(&settings, &sink, message);
        if (fp_memory_stream_close(&text)) {
            fputs(" <properties>\n", writer->out);
            put_property(writer, FP_TILED_LEVEL, "string", text.bytes);
            fputs(" </properties>\n", writer->out);
            free(text.bytes);
        } else {
            written = fp_fail_memory(message, path);
        }
    }
    fp_map_destroy(settings.map);
    return written;
}

static void open_tile(const tmx_writer *writer, size_t id, const char *name) {
    fprintf(writer->out, "  <tile id=\"%zu\"", id);
    put_attribute(writer, "type", name);
    fputs(">\n   <properties>\n", writer->out);
}

static bool close_tile(const tmx_writer *writer, swatch look) {
    fprintf(writer->out,
            "   </properties>\n   <image format=\"png\" width=\"%" PRId64 "\" height=\"%" PRId64
            "\">\n    <data encoding=\"base64\">",
            writer->layout.tile_width, writer->layout.tile_height);
    const bool drawn = write_swatch(&writer->layout, &look, writer->out);
    fputs("</data>\n   </image>\n  </tile>\n", writer->out);
    return drawn;
}

static void open_tileset(const tmx_writer *writer, int first_id, const char *name, size_t count) {
    fprintf(writer->out,
            " <tileset firstgid=\"%d\" name=\"%s\" tilewidth=\"%" PRId64 "\" tileheight=\"%" PRId64
            "\" tilecount=\"%zu\" columns=\"0\">\n",
            first_id, name, writer->layout.tile_width, writer->layout.tile_height, count);
}

static bool put_tile(tmx_writer *writer, size_t id, const char *name, fp_terrain terrain) {
    open_tile(writer, id, name);
    if (terrain.cost == FP_IMPASSABLE) {
        put_property(writer, "blocked", "bool", "true");
    } else {
        put_number(writer, "cost", "float", terrain.cost);
    }
    if (id >= FIRST_TERRAIN_TILE) {
        put_property(writer, FP_TILED_SYMBOL, "string", (const char[]){(char)terrain.kind, '\0'});
    }
    const uint32_t usual = terrain.cost == FP_IMPASSABLE ? IMPASSABLE_COLOR : COSTLY_COLOR;
    return close_tile(
        writer, (swatch){.color = terrain.has_color ? terrain.color : usual, .alpha = UINT8_MAX});
}

static bool put_tileset(tmx_writer *writer) {
    const fp_level *level = writer->level;
    open_tileset(writer, 1, "Footpath", FIRST_TERRAIN_TILE + level->terrain_count);
    const fp_terrain floor = {.cost = 1, .has_color = true, .color = FLOOR_COLOR};
    const fp_terrain wall = {.cost = FP_IMPASSABLE, .has_color = true, .color = WALL_COLOR};
    bool written = put_tile(writer, 0, "floor", floor) && put_tile(writer, 1, "wall", wall);
    for (size_t i = 0; written && i < level->terrain_count; i++) {
        written =
            put_tile(writer, FIRST_TERRAIN_TILE + i, level->terrains[i].name, level->terrains[i]);
    }
    fputs(" </tileset>\n", writer->out);
    return written;
}

/* The global ids leave room for the most terrain, and then for the most edge terrain. */
enum { FIRST_EDGE_ID = 101, FIRST_HEIGHT_ID = 2001 };

/* A layer for the heights, and one for each side. */
enum { FIRST_EXTRA_LAYER = 3, EXTRA_LAYERS = 1 + 6 };

static bool has_edges(const fp_level *level) {
    return fp_map_has_edges(level->map) || level->edge_terrain_count > 0;
}

/* Walls and then each edge terrain have a tile for each side, two-way and then one-way. */
static bool put_edge_tileset(tmx_writer *writer) {
    const fp_level *level = writer->level;
    const size_t sides = (size_t)fp_grid_headings(fp_map_grid(level->map));
    const size_t count = (1 + level->edge_terrain_count) * 2 * sides;
    const fp_terrain wall = {.kind = FP_WALL, .has_color = true, .color = WALL_COLOR};
    bool written = true;
    open_tileset(writer, FIRST_EDGE_ID, "Footpath edges", count);
    for (size_t id = 0; written && id < count; id++) {
        const size_t index = id / (2 * sides);
        const fp_terrain *terrain = index == 0 ? &wall : &level->edge_terrains[index - 1];
        const swatch look = {.color = terrain->has_color ? terrain->color : IMPASSABLE_COLOR,
                             .alpha = UINT8_MAX,
                             .is_edge = true,
                             .is_one_way = id / sides % 2 != 0,
                             .side = (int32_t)(id % sides)};
        open_tile(writer, id, index == 0 ? "edge" : terrain->name);
        put_property(writer, FP_TILED_EDGE, "string", (const char[]){(char)terrain->kind, '\0'});
        put_number(writer, FP_TILED_SIDE, "int", look.side);
        put_property(writer, FP_TILED_ONE_WAY, "bool", look.is_one_way ? "true" : "false");
        written = close_tile(writer, look);
    }
    fputs(" </tileset>\n", writer->out);
    return written;
}

/* The higher, the darker. There are a few more tiles than the map needs, to paint with. */
static bool put_height_tileset(tmx_writer *writer) {
    enum { SPARE = 4, FAINTEST = 30, DARKEST = 190 };
    const fp_map *map = writer->level->map;
    const uint8_t *heights = fp_map_heights(map);
    size_t count = 0;
    for (size_t i = 0; i < (size_t)fp_map_width(map) * (size_t)fp_map_height(map); i++) {
        count = heights[i] > count ? heights[i] : count;
    }
    count = count + SPARE < FP_MAX_HEIGHT ? count + SPARE : FP_MAX_HEIGHT;
    bool written = true;
    open_tileset(writer, FIRST_HEIGHT_ID, "Footpath heights", count);
    for (size_t id = 0; written && id < count; id++) {
        open_tile(writer, id, "height");
        put_number(writer, FP_TILED_HEIGHT, "int", (double)id + 1);
        written = close_tile(
            writer, (swatch){.color = HEIGHT_COLOR,
                             .alpha = (uint8_t)(FAINTEST + (DARKEST - FAINTEST) * id / count)});
    }
    fputs(" </tileset>\n", writer->out);
    return written;
}

/* The global id that a cell has in the layer of a side, or in that of the heights for -1. An edge
 * that is the same both ways is in the layer of the lesser of its two sides. */
static uint32_t extra_id(const fp_level *level, int32_t side, fp_cell cell) {
    const fp_map *map = level->map;
    if (side < 0) {
        const uint8_t height = fp_map_height_at(map, cell);
        return height == 0 ? 0 : FIRST_HEIGHT_ID + height - 1U;
    }
    const uint8_t kind = fp_map_edge(map, cell, side);
    if (kind == FP_NO_EDGE) {
        return 0;
    }
    const fp_grid grid = fp_map_grid(map);
    const int32_t back = fp_grid_opposite(grid, side);
    const bool is_one_way = fp_map_edge(map, fp_grid_neighbour(grid, cell, side), back) != kind;
    const fp_terrain *terrain = fp_level_edge_terrain(level, kind);
    const int32_t index = terrain ? (int32_t)(terrain - level->edge_terrains) + 1 : 0;
    return !is_one_way && back < side
               ? 0
               : (uint32_t)(FIRST_EDGE_ID + (2 * index + is_one_way) * fp_grid_headings(grid) +
                            side);
}

static bool is_empty_layer(const fp_level *level, int32_t side) {
    for (fp_cell cell = {0, 0}; cell.y < fp_map_height(level->map); cell.y++) {
        for (cell.x = 0; cell.x < fp_map_width(level->map); cell.x++) {
            if (extra_id(level, side, cell) != 0) {
                return false;
            }
        }
    }
    return true;
}

typedef struct id_packer {
    z_stream stream;
    uint8_t row[4 * FP_MAX_SIDE];
    uint8_t packed[3 * 1024];
} id_packer;

/* Compressed, since as text the layers of a large map would pass the limit of a file. Base64 takes
 * three bytes at a time, so only full buffers are written before the end. */
static bool put_extra_ids(const tmx_writer *writer, int32_t side, id_packer *packer) {
    z_stream *stream = &packer->stream;
    const fp_map *map = writer->level->map;
    uint8_t *row = packer->row;
    uint8_t *packed = packer->packed;
    stream->next_out = packed;
    stream->avail_out = sizeof packer->packed;
    for (fp_cell cell = {0, 0}; cell.y < fp_map_height(map); cell.y++) {
        for (cell.x = 0; cell.x < fp_map_width(map); cell.x++) {
            const uint32_t id = extra_id(writer->level, side, cell);
            row[4 * (size_t)cell.x] = (uint8_t)id;
            row[4 * (size_t)cell.x + 1] = (uint8_t)(id >> 8);
        }
        stream->next_in = row;
        stream->avail_in = 4 * (uInt)fp_map_width(map);
        const int flush = cell.y + 1 == fp_map_height(map) ? Z_FINISH : Z_NO_FLUSH;
        while (deflate(stream, flush) == Z_OK && stream->avail_out == 0) {
            fp_base64_write(packed, sizeof packer->packed, writer->out);
            stream->next_out = packed;
            stream->avail_out = sizeof packer->packed;
        }
        if (!fp_save_progress(writer->save, 1)) {
            return false;
        }
    }
    fp_base64_write(packed, sizeof packer->packed - stream->avail_out, writer->out);
    return true;
}

/* False, with no message, if the save is cancelled. */
static bool put_extra_layers(const tmx_writer *writer, const char *path, fp_message *message) {
    const fp_map *map = writer->level->map;
    const int32_t end = fp_map_has_edges(map) ? fp_grid_headings(fp_map_grid(map)) : 0;
    bool written = true;
    for (int32_t side = fp_map_has_heights(map) ? -1 : 0; written && side < end; side++) {
        id_packer packer = {0};
        if (is_empty_layer(writer->level, side)) {
            continue;
        }
        if (deflateInit(&packer.stream, Z_BEST_SPEED) != Z_OK) {
            return fp_fail_memory(message, path);
        }
        fp_message name = {"Heights"};
        if (side >= 0) {
            fp_fail(&name, "Edges on side %d", side);
        }
        fprintf(writer->out,
                " <layer id=\"%d\" name=\"%s\" width=\"%d\" height=\"%d\">\n"
                "  <data encoding=\"base64\" compression=\"zlib\">",
                FIRST_EXTRA_LAYER + 1 + side, name.text, fp_map_width(map), fp_map_height(map));
        written = put_extra_ids(writer, side, &packer);
        fputs("</data>\n </layer>\n", writer->out);
        deflateEnd(&packer.stream);
    }
    return written;
}

/* False if the save is cancelled. */
static bool put_cells(const tmx_writer *writer) {
    const fp_level *level = writer->level;
    const size_t width = (size_t)fp_map_width(level->map);
    const size_t height = (size_t)fp_map_height(level->map);
    /* Two digits are enough, so the largest map stays within the limit of a file. */
    uint8_t ids[FP_KINDS];
    memset(ids, FIRST_TERRAIN_TILE, sizeof ids);
    ids[FP_FLOOR] = 1;
    for (size_t i = 0; i < level->terrain_count; i++) {
        ids[level->terrains[i].kind] = (uint8_t)(1 + FIRST_TERRAIN_TILE + i);
    }
    fprintf(writer->out,
            " <layer id=\"1\" name=\"Terrain\" width=\"%zu\" height=\"%zu\">\n"
            "  <data encoding=\"csv\">\n",
            width, height);
    const uint8_t *cell = fp_map_cells(level->map);
    for (size_t y = 0; y < height; y++) {
        char row[3 * FP_MAX_SIDE];
        size_t size = 0;
        for (size_t x = 0; x < width; x++, cell++) {
            if (ids[*cell] >= 10) {
                row[size++] = (char)('0' + ids[*cell] / 10);
            }
            row[size++] = (char)('0' + ids[*cell] % 10);
            row[size++] = ',';
        }
        fwrite(row, 1, size - (y + 1 == height), writer->out);
        fputc('\n', writer->out);
        if (!fp_save_progress(writer->save, (double)y / (double)height)) {
            return false;
        }
    }
    fputs("</data>\n </layer>\n", writer->out);
    return true;
}

static void open_map(const tmx_writer *writer, size_t objects) {
    const fp_tiled_layout *layout = &writer->layout;
    const bool hexagonal = layout->orientation == FP_TILED_HEXAGONAL;
    fprintf(writer->out,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<map version=\"1.8\" orientation=\"%s\" "
            "renderorder=\"right-down\" width=\"%d\" height=\"%d\" tilewidth=\"%" PRId64
            "\" tileheight=\"%" PRId64 "\" infinite=\"0\"",
            hexagonal ? "hexagonal" : "orthogonal", fp_map_width(writer->level->map),
            fp_map_height(writer->level->map), layout->tile_width, layout->tile_height);
    if (hexagonal) {
        fprintf(writer->out,
                " hexsidelength=\"%" PRId64 "\" staggeraxis=\"%s\" staggerindex=\"%s\"",
                layout->hex_side, layout->shifts_columns ? "x" : "y",
                layout->shifts_even ? "even" : "odd");
    }
    fprintf(writer->out, " nextlayerid=\"%d\" nextobjectid=\"%zu\">\n",
            FIRST_EXTRA_LAYER + EXTRA_LAYERS, objects + 1);
}

static void note_losses(const tmx_writer *writer, size_t routes, const char *path,
                        fp_message *message) {
    const fp_level *level = writer->level;
    bool checks_each = false;
    for (size_t i = 0; i < level->route_count; i++) {
        checks_each |= level->routes[i].each;
    }
    fp_note_loss(message, path, checks_each, "the check of each goal");
    fp_note_loss(message, path, fp_routes_have_user_data(level), "the routes' \"user\" data");
    fp_note_loss(message, path, fp_links_have_user_data(level), "the links' \"user\" data");
    fp_message later = {""};
    fp_message_add(&later, "the routes after the first %zu", routes);
    fp_note_loss(message, path, routes < level->route_count,
                 routes == 0 ? "the routes" : later.text);
    fp_note_loss(message, path, writer->has_respelt_route,
                 "control characters in the names of routes (they are spelled like \\u0001)");
}

bool fp_write_tmx(const fp_level *level, const fp_sink *sink, fp_message *message) {
    const char *path = sink->path;
    FILE *out = sink->out;
    tmx_writer writer = {.out = out,
                         .save = sink->save,
                         .level = level,
                         .layout = layout_of(fp_map_grid(level->map))};
    const object_count count = count_objects(level);
    open_map(&writer, count.objects);
    if (!put_settings(&writer, path, message)) {
        return false;
    }
    if (!put_tileset(&writer) || (has_edges(level) && !put_edge_tileset(&writer)) ||
        (fp_map_has_heights(level->map) && !put_height_tileset(&writer))) {
        return fp_fail_memory(message, path);
    }
    if (!put_cells(&writer) || !put_extra_layers(&writer, path, message)) {
        return false;
    }
    fputs(" <objectgroup id=\"2\" name=\"Routes\" color=\"#d9453d\">\n", out);
    if (!put_routes(&writer, count.routes)) {
        return false;
    }
    if (!put_links(&writer)) {
        return fp_fail_memory(message, path);
    }
    fputs(" </objectgroup>\n</map>\n", out);
    note_losses(&writer, count.routes, path, message);
    return true;
}
