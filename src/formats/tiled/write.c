/* Exports a level as a TMX map: a tile for each kind of cell, one layer of them, and a start and a
 * goal for each route. */
#include "tiled/write.h"

#include "common/losses.h"
#include "tiled/properties.h"
#include "tiled/swatch.h"

#include <formats/format.h>
#include <inttypes.h>
#include <level/message.h>
#include <level/words.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    FLOOR_COLOR = 0xEEF0F4,
    WALL_COLOR = 0x3A4150,
    COSTLY_COLOR = 0xC9B08A,
    IMPASSABLE_COLOR = 0x3F8FA9
};

/* Floor and wall come first, then the level's terrain. */
enum { FIRST_TERRAIN_TILE = 2 };

typedef struct tmx_writer {
    FILE *out;
    const fp_level *level;
    fp_tiled_layout layout;
    fp_save *save;
    bool replaced_characters;
} tmx_writer;

static fp_tiled_layout layout_of(fp_grid grid) {
    enum { LONG = FP_TILED_SWATCH_SIDE, SHORT = LONG * 7 / 8 };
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

/* The size in bytes of a character that XML cannot hold, even escaped; 0 for any other. */
static size_t forbidden_size(const char *at) {
    if (strncmp(at, "\xEF\xBF\xBE", 3) == 0 || strncmp(at, "\xEF\xBF\xBF", 3) == 0) {
        return 3;
    }
    return (unsigned char)*at < ' ' && !strchr("\t\n\r", *at);
}

static bool xml_can_hold(const char *text) {
    while (*text && forbidden_size(text) == 0) {
        text++;
    }
    return !*text;
}

static void put_attribute(tmx_writer *writer, const char *name, const char *text) {
    fprintf(writer->out, " %s=\"", name);
    size_t to_skip = 0;
    for (const char *at = text; *at; at++) {
        if (to_skip > 0) {
            to_skip--;
        } else if (forbidden_size(at) > 0) {
            fputs("\xEF\xBF\xBD", writer->out);
            writer->replaced_characters = true;
            to_skip = forbidden_size(at) - 1;
        } else {
            fprintf(writer->out, strchr("&<>\"\t\n\r", *at) ? "&#%d;" : "%c", *at);
        }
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

static bool put_settings(tmx_writer *writer, const char *path, fp_message *message) {
    fp_level settings = *writer->level;
    settings.route_count = 0;
    if (!fp_succeeded(fp_map_create(fp_map_grid(writer->level->map), 1, 1, &settings.map), path,
                      message)) {
        return false;
    }
    char *text = NULL;
    size_t size = 0;
    const bool written = fp_format_write(fp_format_at(0), path, &settings, &text, &size, message);
    if (written) {
        fputs(" <properties>\n", writer->out);
        put_property(writer, FP_TILED_LEVEL, "string", text);
        fputs(" </properties>\n", writer->out);
    }
    free(text);
    fp_map_destroy(settings.map);
    return written;
}

static bool put_tile(tmx_writer *writer, size_t id, const char *name, fp_terrain terrain) {
    FILE *out = writer->out;
    fprintf(out, "  <tile id=\"%zu\"", id);
    put_attribute(writer, "type", name);
    fputs(">\n   <properties>\n", out);
    if (terrain.cost == FP_IMPASSABLE) {
        put_property(writer, "blocked", "bool", "true");
    } else {
        put_number(writer, "cost", "float", terrain.cost);
    }
    if (id >= FIRST_TERRAIN_TILE) {
        put_property(writer, FP_TILED_SYMBOL, "string", (const char[]){(char)terrain.kind, '\0'});
    }
    fprintf(out,
            "   </properties>\n   <image format=\"png\" width=\"%" PRId64 "\" height=\"%" PRId64
            "\">\n    <data encoding=\"base64\">",
            writer->layout.tile_width, writer->layout.tile_height);
    const uint32_t usual = terrain.cost == FP_IMPASSABLE ? IMPASSABLE_COLOR : COSTLY_COLOR;
    const bool drawn =
        fp_tiled_write_swatch(&writer->layout, terrain.has_color ? terrain.color : usual, out);
    fputs("</data>\n   </image>\n  </tile>\n", out);
    return drawn;
}

static bool put_tileset(tmx_writer *writer) {
    const fp_level *level = writer->level;
    fprintf(writer->out,
            " <tileset firstgid=\"1\" name=\"Footpath\" tilewidth=\"%" PRId64
            "\" tileheight=\"%" PRId64 "\" tilecount=\"%zu\" columns=\"0\">\n",
            writer->layout.tile_width, writer->layout.tile_height,
            FIRST_TERRAIN_TILE + level->terrain_count);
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

static void open_marker(const tmx_writer *writer, size_t id, const char *name, fp_cell cell) {
    const fp_tiled_point centre = fp_tiled_centre(&writer->layout, (fp_tiled_cell){cell.x, cell.y});
    fprintf(writer->out,
            "  <object id=\"%zu\" name=\"%s\" x=\"%s\" y=\"%s\">\n   <point/>\n   <properties>\n",
            id, name, fp_number_format(centre.x, 17).text, fp_number_format(centre.y, 17).text);
}

static void put_route(tmx_writer *writer, size_t index) {
    static const char close_marker[] = "   </properties>\n  </object>\n";
    const fp_route *route = &writer->level->routes[index];
    const char *unit = writer->level->units[route->unit].name;
    open_marker(writer, 2 * index + 1, "start", route->start.cell);
    put_property(writer, FP_TILED_ROUTE, "string", route->name);
    if (xml_can_hold(unit)) {
        put_property(writer, FP_TILED_UNIT, "string", unit);
    } else {
        put_number(writer, FP_TILED_UNIT, "int", (double)route->unit);
    }
    if (route->start.heading != 0) {
        put_number(writer, FP_TILED_HEADING, "int", route->start.heading);
    }
    fputs(close_marker, writer->out);
    open_marker(writer, 2 * index + 2, "goal", route->goal);
    put_property(writer, FP_TILED_ARRIVE, "string", fp_word(FP_WORDS_ARRIVE, (int)route->arrive));
    if (route->expect != FP_EXPECT_PATH) {
        put_property(writer, FP_TILED_EXPECT, "string",
                     fp_word(FP_WORDS_EXPECT, (int)route->expect));
    }
    if (route->has_max_cost) {
        put_number(writer, FP_TILED_MAX_COST, "float", route->max_cost);
    }
    fputs(close_marker, writer->out);
}

static void open_map(const tmx_writer *writer) {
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
    fprintf(writer->out, " nextlayerid=\"3\" nextobjectid=\"%zu\">\n",
            2 * writer->level->route_count + 1);
}

bool fp_write_tmx(const fp_level *level, const fp_sink *sink, fp_message *message) {
    /* With every property, this many still stay within the values that a reader takes. */
    enum { MAX_ROUTES = 30000 };
    const char *path = sink->path;
    FILE *out = sink->out;
    tmx_writer writer = {.out = out,
                         .save = sink->save,
                         .level = level,
                         .layout = layout_of(fp_map_grid(level->map))};
    open_map(&writer);
    if (!put_settings(&writer, path, message)) {
        return false;
    }
    if (!put_tileset(&writer)) {
        return fp_fail_memory(message, path);
    }
    if (!put_cells(&writer)) {
        return false;
    }
    fputs(" <objectgroup id=\"2\" name=\"Routes\" color=\"#d9453d\">\n", out);
    bool has_extras = false;
    for (size_t i = 0; i < level->route_count && i < MAX_ROUTES; i++) {
        put_route(&writer, i);
        has_extras |= level->routes[i].extra != NULL;
        if (!fp_save_progress(sink->save, 1)) {
            return false;
        }
    }
    fputs(" </objectgroup>\n</map>\n", out);
    fp_note_loss(message, path, has_extras, "the routes' extra keys");
    fp_note_loss(message, path, level->route_count > MAX_ROUTES,
                 "the routes after the first 30000");
    fp_note_loss(message, path, writer.replaced_characters, "control characters in names");
    return true;
}
