/* Lays the layers over one another to make a level's map. What is impassable stays so; otherwise
 * the uppermost label that has a cost sets it. */
#include <formats/legend.h>

#include "common/source.h"
#include "import/cells.h"
#include "legend/advice.h"
#include "legend/terrain.h"
#include "legend/validate.h"

#include <level/copy.h>
#include <level/message.h>
#include <stdlib.h>
#include <string.h>

typedef struct map_painter {
    const fp_import *import;
    const fp_load_options *options;
    fp_terrain_table terrain;
    fp_advice advice;
    uint8_t *cells;
} map_painter;

static bool refuse_label(const map_painter *painter, const fp_label *label, const char *error) {
    if (error == label->traits->cost_error) {
        return fp_fail(painter->terrain.message, "%s", error);
    }
    fp_message *message = painter->terrain.message;
    fp_fail(message, "%s: ", painter->import->path);
    if (painter->import->lines != NULL) {
        fp_message_add(message, "line %u: ", (unsigned)painter->import->lines[label->first.y]);
    }
    fp_message_add(message, "cell [%d, %d] is %s; %s", label->first.x, label->first.y, label->text,
                   error);
    return false;
}

/* `kinds` is by label, counted from 1. */
static bool rule_labels(map_painter *painter, const fp_layer *layer, uint8_t *kinds) {
    const fp_ruling of_layer = fp_rule_layer(painter->import, painter->options, layer);
    uint8_t unused = 0;
    if (!fp_terrain_kind(&painter->terrain, &of_layer, &unused)) {
        return false;
    }
    for (size_t i = 0; i < layer->label_count; i++) {
        const fp_label *label = &layer->labels[i];
        const fp_ruling ruling =
            fp_rule_label(painter->import, painter->options, layer, &of_layer, label);
        if (ruling.error != NULL) {
            return refuse_label(painter, label, ruling.error);
        }
        fp_advice_note(&painter->advice, layer, label, &ruling);
        if (!fp_terrain_kind(&painter->terrain, &ruling, &kinds[i + 1])) {
            return false;
        }
    }
    fp_advice_end_layer(&painter->advice, layer, &of_layer);
    return true;
}

static void paint_spans(const map_painter *painter, const fp_layer_cells *cells,
                        const uint8_t *kinds) {
    const bool *blocks = painter->terrain.blocks;
    for (size_t i = 0; i < cells->span_count; i++) {
        const fp_span span = cells->spans[i];
        const uint32_t length = span.cell_size > 0 || kinds[span.value] != 0 ? span.length : 0;
        uint8_t *row = painter->cells + span.first;
        for (uint32_t x = 0; x < length; x++) {
            const uint8_t kind = kinds[fp_span_label(cells, &span, x)];
            row[x] = kind != 0 && !blocks[row[x]] ? kind : row[x];
        }
    }
}

static bool paint_layer(map_painter *painter, const fp_layer *layer) {
    uint8_t *kinds = calloc(layer->label_count + 1, 1);
    if (kinds == NULL) {
        return fp_fail_memory(painter->terrain.message, painter->import->path);
    }
    const bool ruled = rule_labels(painter, layer, kinds);
    if (ruled && layer->cells != NULL) {
        paint_spans(painter, layer->cells, kinds);
    }
    free(kinds);
    return ruled;
}

/* What the layers do not reach is wall: the padding, and the corners round a turned map. */
static void write_map(const fp_import *import, const uint8_t *cells, fp_map *map) {
    const int32_t width = fp_map_width(map);
    if (import->turned != NULL || width > import->width || fp_map_height(map) > import->height) {
        uint8_t walls[FP_MAX_SIDE];
        memset(walls, FP_WALL, sizeof walls);
        for (int32_t y = 0; y < fp_map_height(map); y++) {
            fp_map_write(map, (fp_cell){0, y}, width, 1, walls);
        }
    }
    if (import->turned == NULL) {
        fp_map_write(map, (fp_cell){0, 0}, import->width, import->height, cells);
        return;
    }
    for (int32_t i = 0; i < import->columns * import->rows; i++) {
        const int32_t index = (int32_t)import->turned[i];
        fp_map_set(map, (fp_cell){index % import->width, index / import->width}, cells[i]);
    }
}

static bool paint(map_painter *painter) {
    const fp_import *import = painter->import;
    const size_t count = (size_t)import->columns * (size_t)import->rows;
    painter->cells = malloc(count);
    if (painter->cells == NULL) {
        return fp_fail_memory(painter->terrain.message, import->path);
    }
    memset(painter->cells, FP_FLOOR, count);
    /* Tiles that ask for a character get it before others can take it. */
    bool whole = import->palette.label_count == 0 || paint_layer(painter, &import->palette);
    for (size_t i = 0; whole && i < import->layer_count; i++) {
        whole = paint_layer(painter, &import->layers[i]);
    }
    if (whole) {
        write_map(import, painter->cells, painter->terrain.level->map);
    }
    free(painter->cells);
    return whole;
}

static int32_t larger(int32_t first, int32_t second) {
    return first > second ? first : second;
}

bool fp_legend_level_over(const fp_import *import, const fp_load_options *options,
                          const fp_level *base, int32_t least_width, int32_t least_height,
                          fp_level **level, fp_message *message) {
    const fp_load_options given = fp_options_for(import, options);
    *message = import->warning;
    if (options != NULL && (given.wall_layers != options->wall_layers ||
                            given.wall_property != options->wall_property)) {
        fp_warn(
            message, import->path,
            "--wall-layers and --wall-property have no effect on this format; use --wall-tiles");
    }
    if (!fp_legend_validate(import, &given, message)) {
        return false;
    }
    fp_level *made = NULL;
    fp_error error = fp_level_copy_settings(base, &made);
    if (error == FP_OK) {
        error = fp_map_create(given.has_grid ? given.grid : import->grid,
                              larger(import->width, least_width),
                              larger(import->height, least_height), &made->map);
    }
    map_painter painter = {
        .import = import,
        .options = &given,
        .terrain = {.level = made, .path = import->path, .message = message},
        .advice = {.import = import, .options = &given, .base = base, .message = message}};
    const bool whole = fp_succeeded(error, import->path, message) && paint(&painter);
    if (whole) {
        fp_advice_finish(&painter.advice);
    }
    return fp_read_finish(whole, made, level);
}

bool fp_legend_level(const fp_import *import, const fp_load_options *options, fp_level **level,
                     fp_message *message) {
    return fp_legend_level_over(import, options, import->settings, 0, 0, level, message);
}
