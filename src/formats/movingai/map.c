#include "movingai/map.h"

#include "common/losses.h"
#include "common/text.h"
#include "import/characters.h"

#include <level/message.h>
#include <level/words.h>
#include <platform/strings.h>
#include <stdio.h>
#include <string.h>

typedef struct lettered_terrain {
    uint8_t kind;
    const char *name;
    double cost;
    uint32_t color;
} lettered_terrain;

/* The two kinds that are neither floor nor wall keep their letters. */
static const lettered_terrain TERRAINS[] = {{'S', "swamp", 1, 0x9DB58A},
                                            {'W', "water", FP_IMPASSABLE, 0x3F8FA8}};
enum { TERRAIN_COUNT = sizeof TERRAINS / sizeof *TERRAINS };

static bool read_header(fp_text *text, int32_t *width, int32_t *height) {
    while (fp_text_next_filled_line(text)) {
        char line[64];
        snprintf(line, sizeof line, "%.*s", (int)text->length, text->line);
        char *value = line + strcspn(line, " \t");
        if (*value != '\0') {
            *value++ = '\0';
        }
        if (fp_compare_caseless(line, "map") == 0 && *value == '\0') {
            return (*width > 0 && *height > 0) ||
                   fp_text_fail(text, "\"height\" and \"width\" must come before \"map\"");
        }
        int32_t *side = fp_compare_caseless(line, "width") == 0    ? width
                        : fp_compare_caseless(line, "height") == 0 ? height
                                                                   : NULL;
        if (side == NULL && fp_compare_caseless(line, "type") != 0) {
            return fp_text_fail(text, "expected type, height, width or map, not \"%s\"", line);
        }
        if (side != NULL && !fp_integer_parse(value, 1, FP_MAX_SIDE, side)) {
            return fp_text_fail(text, "the %s must be from 1 to the limit of %d, not \"%s\"", line,
                                FP_MAX_SIDE, value);
        }
    }
    return fp_text_fail(text, "the file ends before the line \"map\"");
}

static bool read_rows(fp_text *text, fp_builder *builder) {
    const int32_t width = builder->import->width;
    const int32_t height = builder->import->height;
    for (int32_t y = 0; y < height; y++) {
        if (!fp_text_next_filled_line(text)) {
            return fp_text_fail(text, "the file ends after %d of its %d rows", y, height);
        }
        if (text->length != (size_t)width) {
            return fp_text_fail(text, "this row has %zu cells, but the width is %d", text->length,
                                width);
        }
        for (int32_t x = 0; x < width; x++) {
            if (text->line[x] <= ' ' || text->line[x] > '~') {
                return fp_text_fail(text, "cell [%d, %d] is %s, not a letter such as . G @ O T S W",
                                    x, y, fp_character_name(text->line[x]).text);
            }
        }
        fp_builder_put_characters(builder, y, (const uint8_t *)text->line);
        if (builder->failed) {
            return false;
        }
    }
    return !fp_text_next_filled_line(text) ||
           fp_text_fail(text, "more rows than the height of %d", height);
}

/* The format's own terrains come first in a level, and in their own order. */
static bool declare_terrains(fp_builder *builder) {
    const fp_layer *layer = &builder->import->layers[0];
    for (const lettered_terrain *known = TERRAINS; known < TERRAINS + TERRAIN_COUNT; known++) {
        for (size_t i = 0; i < layer->label_count; i++) {
            if (layer->labels[i].traits->symbol != known->kind) {
                continue;
            }
            fp_terrain *terrain =
                fp_level_add_terrain(builder->import->settings, known->kind, known->name);
            if (terrain == NULL) {
                return fp_builder_out_of_memory(builder);
            }
            terrain->has_color = layer->labels[i].has_color = true;
            terrain->color = layer->labels[i].color = known->color;
            terrain->cost = known->cost;
            layer->labels[i].traits = fp_builder_traits(
                builder, (fp_traits){.name = known->name,
                                     .cost = known->cost,
                                     .is_impassable = known->cost == FP_IMPASSABLE,
                                     .symbol = known->kind});
        }
    }
    return true;
}

bool fp_import_movingai_map(fp_builder *builder) {
    fp_text text;
    int32_t width = 0;
    int32_t height = 0;
    return fp_text_open(builder->source, &text, builder->message) &&
           read_header(&text, &width, &height) &&
           fp_builder_begin(builder, FP_IMPORT_MOVINGAI, FP_GRID_SQUARE, width, height) &&
           fp_builder_only_layer(builder) && read_rows(&text, builder) && declare_terrains(builder);
}

static bool has_own_letter(const fp_terrain *terrain) {
    for (const lettered_terrain *known = TERRAINS; known < TERRAINS + TERRAIN_COUNT; known++) {
        if (terrain->kind == known->kind && terrain->cost == known->cost &&
            terrain->color == known->color && strcmp(terrain->name, known->name) == 0) {
            return true;
        }
    }
    return false;
}

bool fp_write_movingai_map(const fp_level *level, const fp_sink *sink, fp_message *message) {
    char letters[FP_KINDS];
    memset(letters, '@', sizeof letters);
    letters[FP_FLOOR] = '.';
    bool loses_terrain = false;
    for (size_t i = 0; i < level->terrain_count; i++) {
        const fp_terrain *terrain = &level->terrains[i];
        letters[terrain->kind] = terrain->cost == FP_IMPASSABLE ? 'W' : 'S';
        loses_terrain |= !has_own_letter(terrain);
    }
    const size_t width = (size_t)fp_map_width(level->map);
    const uint8_t *cell = fp_map_cells(level->map);
    fprintf(sink->out, "type octile\nheight %d\nwidth %zu\nmap\n", fp_map_height(level->map),
            width);
    char line[FP_MAX_SIDE + 1];
    line[width] = '\n';
    for (int32_t y = 0; y < fp_map_height(level->map); y++) {
        for (size_t x = 0; x < width; x++) {
            line[x] = letters[*cell++];
        }
        fwrite(line, 1, width + 1, sink->out);
        if (!fp_save_progress(sink->save, (double)y / fp_map_height(level->map))) {
            return false;
        }
    }
    const char *path = sink->path;
    const fp_rules assumed = fp_default_rules();
    fp_note_setting_losses(message, path, level, &assumed);
    fp_note_loss(message, path, loses_terrain,
                 "the terrain's names, colours and costs (it becomes swamp or water)");
    fp_note_loss(message, path, fp_has_own_units(level), "the units");
    fp_note_loss(message, path, level->route_count > 0, "the routes");
    return true;
}
