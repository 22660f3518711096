/* Exports a level as a TMX map: a tile for each kind of cell, one layer of them, and objects for
 * its routes and links. */
#include "tiled/write.h"

#include "common/losses.h"
#include "level_file/level_file.h"
#include "tiled/export/objects.h"
#include "tiled/properties.h"
#include "tiled/swatch.h"

#include <inttypes.h>
#include <level/message.h>
#include <platform/memory_stream.h>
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

static bool put_settings(fp_tmx_writer *writer, const char *path, fp_message *message) {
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
            fp_tmx_property(writer, FP_TILED_LEVEL, "string", text.bytes);
            fputs(" </properties>\n", writer->out);
            free(text.bytes);
        } else {
            written = fp_fail_memory(message, path);
        }
    }
    fp_map_destroy(settings.map);
    return written;
}

static bool put_tile(fp_tmx_writer *writer, size_t id, const char *name, fp_terrain terrain) {
    FILE *out = writer->out;
    fprintf(out, "  <tile id=\"%zu\"", id);
    fp_tmx_attribute(writer, "type", name);
    fputs(">\n   <properties>\n", out);
    if (terrain.cost == FP_IMPASSABLE) {
        fp_tmx_property(writer, "blocked", "bool", "true");
    } else {
        fp_tmx_number(writer, "cost", "float", terrain.cost);
    }
    if (id >= FIRST_TERRAIN_TILE) {
        fp_tmx_property(writer, FP_TILED_SYMBOL, "string",
                        (const char[]){(char)terrain.kind, '\0'});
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

static bool put_tileset(fp_tmx_writer *writer) {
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
static bool put_cells(const fp_tmx_writer *writer) {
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

static void open_map(const fp_tmx_writer *writer, size_t objects) {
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
    fprintf(writer->out, " nextlayerid=\"3\" nextobjectid=\"%zu\">\n", objects + 1);
}

static void note_losses(const fp_tmx_writer *writer, size_t routes, const char *path,
                        fp_message *message) {
    const fp_level *level = writer->level;
    fp_note_loss(message, path, fp_routes_have_extras(level), "the routes' \"user\" data");
    fp_note_loss(message, path, fp_links_have_extras(level), "the links' \"user\" data");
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
    fp_tmx_writer writer = {.out = out,
                            .save = sink->save,
                            .level = level,
                            .layout = layout_of(fp_map_grid(level->map))};
    const fp_tmx_objects count = fp_tmx_count_objects(level);
    open_map(&writer, count.objects);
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
    if (!fp_tmx_put_routes(&writer, count.routes)) {
        return false;
    }
    if (!fp_tmx_put_links(&writer)) {
        return fp_fail_memory(message, path);
    }
    fputs(" </objectgroup>\n</map>\n", out);
    note_losses(&writer, count.routes, path, message);
    return true;
}
