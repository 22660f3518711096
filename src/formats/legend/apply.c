/* Lays the layers over one another to make a level's map. What is impassable stays so; otherwise
 * the uppermost label that has a cost sets it. */
#include <formats/legend.h>

#include "builder.h"
#include "input.h"
#include "legend/terrain.h"

#include <level/edit.h>
#include <level/message.h>
#include <stdlib.h>
#include <string.h>

typedef struct map_painter {
    fp_legend_job job;
    fp_terrain_table terrain;
    fp_advice advice;
    uint8_t *kinds; /* layer after layer: a 0, and then the kind of cell that each label makes */
} map_painter;

/* The palette comes first, so that tiles which ask for a character get it before others can. */
static const fp_layer *layer_at(const fp_import *import, size_t index) {
    if (index == 0) {
        return import->palette.label_count > 0 ? &import->palette : NULL;
    }
    return &import->layers[index - 1];
}

static bool refuse_label(const fp_legend_job *job, const fp_label *label, const char *error) {
    if (error == label->traits->cost_error) {
        return fp_fail(job->message, "%s", error);
    }
    fp_fail(job->message, "%s: ", job->import->path);
    if (job->import->lines != NULL) {
        fp_message_add(job->message, "line %u: ", (unsigned)job->import->lines[label->first.y]);
    }
    fp_message_add(job->message, "cell [%d, %d] is %s; %s", label->first.x, label->first.y,
                   label->text, error);
    return false;
}

/* One of the two passes that terrain.h describes. */
static bool rule_layer(map_painter *painter, const fp_layer *layer, bool by_label, uint8_t *kinds) {
    const fp_legend_job *job = &painter->job;
    bool (*const find_kind)(fp_terrain_table *, const fp_ruled *, uint8_t *) =
        by_label ? fp_terrain_by_label : fp_terrain_by_name;
    const fp_ruled of_layer = {layer, NULL, fp_rule_layer(job->import, &job->options, layer)};
    uint8_t unused = 0;
    if (of_layer.ruling.effect == FP_EFFECT_COST &&
        !find_kind(&painter->terrain, &of_layer, &unused)) {
        return false;
    }
    for (size_t i = 0; i < layer->label_count; i++) {
        const fp_label *label = &layer->labels[i];
        const fp_ruled ruled = {
            layer, label,
            fp_rule_label(job->import, &job->options, layer, &of_layer.ruling, label)};
        if (ruled.ruling.error != NULL) {
            return refuse_label(job, label, ruled.ruling.error);
        }
        if (kinds[i + 1] == 0 && !find_kind(&painter->terrain, &ruled, &kinds[i + 1])) {
            return false;
        }
        if (!by_label) {
            fp_advice_note(&painter->advice, layer, label, &ruled.ruling, kinds[i + 1]);
        }
    }
    if (!by_label) {
        fp_advice_end_layer(&painter->advice, layer, &of_layer.ruling);
    }
    return true;
}

static bool rule_layers(map_painter *painter, bool by_label) {
    uint8_t *kinds = painter->kinds;
    for (size_t i = 0; i <= painter->job.import->layer_count; i++) {
        const fp_layer *layer = layer_at(painter->job.import, i);
        if (layer != NULL && !rule_layer(painter, layer, by_label, kinds)) {
            return false;
        }
        kinds += layer ? layer->label_count + 1 : 0;
    }
    return true;
}

static void paint_spans(const fp_layer_cells *spans, const uint8_t *kinds, const bool *blocks,
                        uint8_t *cells) {
    for (size_t i = 0; i < spans->span_count; i++) {
        const fp_span span = spans->spans[i];
        const uint32_t length = span.cell_size > 0 || kinds[span.value] != 0 ? span.length : 0;
        uint8_t *row = cells + span.first;
        for (uint32_t x = 0; x < length; x++) {
            const uint8_t kind = kinds[fp_span_label(spans, &span, x)];
            const bool paints =
                kind >= FP_ONLY_OVER_FLOOR ? row[x] == FP_FLOOR : kind != 0 && !blocks[row[x]];
            row[x] = paints ? kind % FP_ONLY_OVER_FLOOR : row[x];
        }
    }
}

void fp_fill_with_wall(fp_map *map) {
    uint8_t walls[FP_MAX_SIDE];
    memset(walls, FP_WALL, sizeof walls);
    for (int32_t y = 0; y < fp_map_height(map); y++) {
        fp_map_write(map, (fp_cell){0, y}, fp_map_width(map), 1, walls);
    }
}

/* What the layers do not cover is wall: any padding, and the corners round a turned map. */
static void write_map(const fp_import *import, const uint8_t *cells, fp_cell corner, fp_map *map) {
    if (import->turned != NULL || fp_map_width(map) > import->width ||
        fp_map_height(map) > import->height) {
        fp_fill_with_wall(map);
    }
    if (import->turned == NULL) {
        fp_map_write(map, corner, import->width, import->height, cells);
        return;
    }
    for (int32_t i = 0; i < import->columns * import->rows; i++) {
        const int32_t index = (int32_t)import->turned[i];
        fp_map_set(map,
                   (fp_cell){corner.x + index % import->width, corner.y + index / import->width},
                   cells[i]);
    }
}

static bool paint(const map_painter *painter, fp_cell corner) {
    const fp_import *import = painter->job.import;
    const fp_level *level = painter->job.level;
    const size_t count = (size_t)import->columns * (size_t)import->rows;
    uint8_t *cells = malloc(count);
    if (cells == NULL) {
        return fp_fail_memory(painter->job.message, import->path);
    }
    memset(cells, FP_FLOOR, count);
    bool blocks[FP_KINDS] = {[FP_WALL] = true};
    for (size_t i = 0; i < level->terrain_count; i++) {
        blocks[level->terrains[i].kind] = level->terrains[i].cost == FP_IMPASSABLE;
    }
    const uint8_t *kinds = painter->kinds;
    for (size_t i = 0; i <= import->layer_count; i++) {
        const fp_layer *layer = layer_at(import, i);
        if (layer != NULL) {
            paint_spans(layer->cells, kinds, blocks, cells);
            kinds += layer->label_count + 1;
        }
    }
    write_map(import, cells, corner, level->map);
    free(cells);
    return true;
}

/* Reports an option that this format has no use for. `asked` is the options before those were
 * dropped. */
static bool check_applicable(const fp_legend_job *job, const fp_load_options *asked) {
    const bool names_layers =
        fp_list_is_given(asked->wall_layers) && job->options.wall_layers == NULL;
    const bool names_property =
        fp_list_is_given(asked->wall_property) && job->options.wall_property == NULL;
    const char *mistake =
        names_layers || names_property
            ? "--wall-layers and --wall-property have no effect on this format; use --wall-tiles"
        : fp_list_is_given(asked->level) && job->import->level_count == 0
            ? "--level is for a project of several levels, and this is one map"
            : NULL;
    if (mistake != NULL && job->matching == NULL) {
        return fp_fail(job->message, "%s: %s", job->import->path, mistake);
    }
    if (mistake != NULL) {
        fp_report_unmatched(job, "%s", mistake);
    }
    return true;
}

bool fp_legend_apply(const fp_import *import, const fp_load_options *options, fp_matching *matching,
                     const fp_cell *corner, fp_level *level, fp_message *message) {
    map_painter painter = {
        .job = {import, fp_options_for(import, options), level, matching, message}};
    const fp_load_options *given = &painter.job.options;
    painter.advice = (fp_advice){.import = import, .options = given, .message = message};
    for (size_t i = 0; i < level->terrain_count; i++) {
        painter.advice.is_declared[level->terrains[i].kind] = true;
    }
    *message = import->warning;
    if (matching == NULL && import->route_warning.text[0] != '\0') {
        fp_message_add(message, "%s%s", message->text[0] ? "; " : "", import->route_warning.text);
    }
    if (options != NULL && !check_applicable(&painter.job, options)) {
        return false;
    }
    size_t label_count = import->palette.label_count + 1;
    for (size_t i = 0; i < import->layer_count; i++) {
        label_count += import->layers[i].label_count + 1;
    }
    painter.kinds = calloc(label_count, 1);
    const bool whole =
        (painter.kinds != NULL || fp_fail_memory(message, import->path)) &&
        fp_legend_validate(&painter.job) && fp_terrain_begin(&painter.terrain, &painter.job) &&
        (matching == NULL || rule_layers(&painter, true)) && rule_layers(&painter, false) &&
        (matching == NULL || fp_terrain_finish(&painter.terrain)) &&
        (corner == NULL || paint(&painter, *corner));
    if (whole) {
        fp_advice_finish(&painter.advice);
    }
    fp_terrain_free(&painter.terrain);
    free(painter.kinds);
    return whole;
}

bool fp_legend_level(const fp_import *import, const fp_load_options *options, fp_level **level,
                     fp_message *message) {
    const fp_grid grid = options != NULL && options->has_grid ? options->grid : import->grid;
    fp_level *made = NULL;
    fp_error error = fp_level_copy_settings(import->settings, &made);
    if (error == FP_OK) {
        error = fp_map_create(grid, import->width, import->height, &made->map);
    }
    const bool whole = fp_succeeded(error, import->path, message) &&
                       fp_legend_apply(import, options, NULL, &(fp_cell){0, 0}, made, message);
    return fp_read_finish(whole, made, level);
}
