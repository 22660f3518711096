/* Lays the layers over one another to make a level's map. What is impassable stays so; otherwise
 * the uppermost label that has a cost sets it. Labels that decide are laid on a map of their own,
 * where each replaces those under it, and what is left there adds walls and edges. */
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
    uint8_t *kinds;  /* layer after layer: a 0, and then the kind of cell that each label makes */
    uint16_t *marks; /* in the same order, what else each label does */
    uint16_t all_marks;
    bool yields[FP_KINDS]; /* as in fp_traits */
} map_painter;

/* The low byte of a mark has a bit for each side that cannot be entered, and then for each that
 * cannot be left. */
enum {
    SQUARE_SIDES = 4,
    NO_ENTRY = 0x0F,
    SIDES = 0xFF,
    DECIDES = 0x100,
    HAS_EDGES = 0x200,
    HAS_HEIGHT = 0x400
};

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

/* A wall that decides is painted by its mark, so its kind becomes 0. */
static uint16_t mark_of(const fp_ruled *ruled, uint8_t *kind) {
    const fp_traits *traits = ruled->label->traits;
    const bool has_height = traits->height != 0 && !ruled->ruling.is_ignored;
    const int own = (ruled->ruling.has_edges ? HAS_EDGES : 0) | (has_height ? HAS_HEIGHT : 0);
    if (ruled->ruling.decides && *kind == FP_WALL) {
        *kind = 0;
        return (uint16_t)(own | DECIDES | SIDES);
    }
    const int sides = (traits->no_entry & NO_ENTRY) | traits->no_exit << SQUARE_SIDES;
    return (uint16_t)(own | (ruled->ruling.decides ? DECIDES : 0) |
                      (ruled->ruling.has_edges ? sides & SIDES : 0));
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
            const uint16_t mark = mark_of(&ruled, &kinds[i + 1]);
            painter->marks[kinds + i + 1 - painter->kinds] = mark;
            painter->all_marks |= mark;
            painter->yields[kinds[i + 1] % FP_ONLY_OVER_FLOOR] |=
                label->traits->yields && ruled.ruling.reason == FP_BY_FORMAT;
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

fp_grid fp_shifted_grid(fp_grid grid, fp_cell shift) {
    switch (grid) {
    case FP_GRID_HEX_ODD_R:
        return shift.y % 2 != 0 ? FP_GRID_HEX_EVEN_R : grid;
    case FP_GRID_HEX_EVEN_R:
        return shift.y % 2 != 0 ? FP_GRID_HEX_ODD_R : grid;
    case FP_GRID_HEX_ODD_Q:
        return shift.x % 2 != 0 ? FP_GRID_HEX_EVEN_Q : grid;
    case FP_GRID_HEX_EVEN_Q:
        return shift.x % 2 != 0 ? FP_GRID_HEX_ODD_Q : grid;
    default:
        return grid;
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

/* The cell of the level that a cell of the layers is. */
static fp_cell level_cell(const fp_import *import, size_t index, fp_cell corner) {
    const int32_t at = (int32_t)(import->turned ? import->turned[index] : index);
    return (fp_cell){corner.x + at % import->width, corner.y + at / import->width};
}

static void paint_sides(const map_painter *painter, const fp_layer_cells *spans,
                        const uint16_t *marks, bool deciding, uint8_t *sides, uint8_t *cells) {
    for (size_t i = 0; i < spans->span_count; i++) {
        const fp_span *span = &spans->spans[i];
        for (uint32_t x = 0; x < span->length; x++) {
            const uint16_t mark = marks[fp_span_label(spans, span, x)];
            const size_t at = span->first + x;
            if (((mark & DECIDES) != 0) == deciding) {
                sides[at] = (uint8_t)((deciding ? 0 : sides[at]) | (mark & SIDES));
                cells[at] = deciding && painter->yields[cells[at]] ? FP_FLOOR : cells[at];
            }
        }
    }
}

/* Works out the shut sides of each cell, and makes walls of those that cannot be entered. */
static void decide(const map_painter *painter, const bool *blocks, uint8_t *sides, uint8_t *cells) {
    enum { DECIDING_TILES, DECIDING_OBJECTS, OTHERS };
    const fp_import *import = painter->job.import;
    for (int pass = DECIDING_TILES; pass <= OTHERS; pass++) {
        const uint16_t *marks = painter->marks;
        for (size_t i = 0; i <= import->layer_count; i++) {
            const fp_layer *layer = layer_at(import, i);
            if (layer != NULL && (pass == OTHERS || (layer->kind == FP_LAYER_OBJECTS) ==
                                                        (pass == DECIDING_OBJECTS))) {
                paint_sides(painter, layer->cells, marks, pass != OTHERS, sides, cells);
            }
            marks += layer ? layer->label_count + 1 : 0;
        }
    }
    for (size_t i = 0; i < (size_t)import->columns * (size_t)import->rows; i++) {
        if ((sides[i] & NO_ENTRY) == NO_ENTRY) {
            cells[i] = blocks[cells[i]] ? cells[i] : FP_WALL;
            sides[i] = 0;
        }
    }
}

/* Beside a wall an edge would only clutter the map. */
static bool is_beside_wall(const fp_map *map, fp_cell cell, int32_t side) {
    return fp_map_get(map, cell) == FP_WALL ||
           fp_map_get(map, fp_grid_neighbour(fp_map_grid(map), cell, side)) == FP_WALL;
}

static bool shut_sides(fp_map *map, fp_cell cell, uint8_t sides) {
    bool whole = true;
    for (int32_t side = 0; whole && side < SQUARE_SIDES; side++) {
        const fp_cell beyond = fp_grid_neighbour(FP_GRID_SQUARE, cell, side);
        if (!fp_map_contains(map, beyond) || is_beside_wall(map, cell, side)) {
            continue;
        }
        if (sides >> side & 1) {
            whole = fp_map_set_edge(map, beyond, fp_grid_opposite(FP_GRID_SQUARE, side), FP_WALL,
                                    FP_ONE_WAY) == FP_OK;
        }
        if (whole && sides >> (SQUARE_SIDES + side) & 1) {
            whole = fp_map_set_edge(map, cell, side, FP_WALL, FP_ONE_WAY) == FP_OK;
        }
    }
    return whole;
}

static bool lay_edges(const map_painter *painter, const fp_layer *layer, const uint16_t *marks,
                      fp_cell corner) {
    fp_map *map = painter->job.level->map;
    bool whole = true;
    for (size_t i = 0; whole && i < layer->cells->edge_count; i++) {
        const fp_layer_edge edge = layer->cells->edges[i];
        const fp_cell cell = {corner.x + edge.x, corner.y + edge.y};
        const int32_t side = (int32_t)edge.side;
        if (marks[edge.label] & HAS_EDGES && !is_beside_wall(map, cell, side)) {
            whole = fp_map_set_edge(map, cell, side, FP_WALL,
                                    edge.one_way ? FP_ONE_WAY : FP_BOTH_WAYS) == FP_OK;
        }
    }
    return whole;
}

/* Lays the tiles that stand for an edge or a height. `wanted` has the marks of those that count. */
static bool lay_tiles(const map_painter *painter, const fp_layer *layer, const uint16_t *marks,
                      int wanted, fp_cell corner) {
    fp_map *map = painter->job.level->map;
    const fp_layer_cells *spans = layer->cells;
    bool has_any = false;
    for (size_t i = 0; i < layer->label_count; i++) {
        has_any |= layer->labels[i].traits->edge_kind != 0 || layer->labels[i].traits->height != 0;
    }
    fp_error error = FP_OK;
    for (size_t i = 0; has_any && i < spans->span_count; i++) {
        const fp_span *span = &spans->spans[i];
        for (uint32_t x = 0; error == FP_OK && x < span->length; x++) {
            const uint32_t label = fp_span_label(spans, span, x);
            const int mark = marks[label] & wanted;
            if (mark == 0) {
                continue;
            }
            const fp_traits *traits = layer->labels[label - 1].traits;
            const fp_cell cell = level_cell(painter->job.import, span->first + x, corner);
            if (mark & HAS_HEIGHT) {
                error = fp_map_set_height_at(map, cell, traits->height);
            }
            if (error == FP_OK && mark & HAS_EDGES && traits->edge_kind != 0) {
                error = fp_map_set_edge(map, cell, traits->edge_side, traits->edge_kind,
                                        traits->edge_is_one_way ? FP_ONE_WAY : FP_BOTH_WAYS);
            }
        }
    }
    return error == FP_OK;
}

/* `sides` may be NULL. */
static bool write_edges(const map_painter *painter, const uint8_t *sides, fp_cell corner) {
    const fp_import *import = painter->job.import;
    fp_map *map = painter->job.level->map;
    const fp_grid grid = fp_map_grid(map);
    /* Only a level file's settings have more than a stand-in for a map. */
    const fp_map *own = import->settings->map;
    const bool keeps_edges = grid == fp_shifted_grid(import->grid, corner);
    if (!keeps_edges && (painter->all_marks & HAS_EDGES || fp_map_has_edges(own))) {
        fp_warn(painter->job.message, import->path,
                "its walls between cells are left out, since it is read as another grid");
    }
    bool whole = keeps_edges ? fp_copy_edges_and_heights(own, map, corner) == FP_OK
                             : !fp_map_has_heights(own) ||
                                   fp_map_write_heights(map, corner, import->width, import->height,
                                                        fp_map_heights(own)) == FP_OK;
    const uint16_t *marks = painter->marks;
    for (size_t i = 0; whole && i <= import->layer_count; i++) {
        const fp_layer *layer = layer_at(import, i);
        whole = layer == NULL || (lay_tiles(painter, layer, marks,
                                            HAS_HEIGHT | (keeps_edges ? HAS_EDGES : 0), corner) &&
                                  (!keeps_edges || lay_edges(painter, layer, marks, corner)));
        marks += layer ? layer->label_count + 1 : 0;
    }
    const size_t count = (size_t)import->columns * (size_t)import->rows;
    for (size_t i = 0; whole && sides != NULL && keeps_edges && grid == FP_GRID_SQUARE && i < count;
         i++) {
        whole = sides[i] == 0 || shut_sides(map, level_cell(import, i, corner), sides[i]);
    }
    return whole;
}

static bool paint(map_painter *painter, fp_cell corner) {
    const fp_import *import = painter->job.import;
    const fp_level *level = painter->job.level;
    const size_t count = (size_t)import->columns * (size_t)import->rows;
    const bool has_sides = (painter->all_marks & (DECIDES | SIDES)) != 0;
    uint8_t *cells = calloc(count, has_sides ? 2 : 1);
    if (cells == NULL) {
        return fp_fail_memory(painter->job.message, import->path);
    }
    uint8_t *sides = has_sides ? cells + count : NULL;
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
    if (has_sides) {
        decide(painter, blocks, sides, cells);
    }
    write_map(import, cells, corner, level->map);
    const bool whole = write_edges(painter, sides, corner);
    fp_advice_find_holes(&painter->advice, cells, blocks);
    free(cells);
    return whole || fp_fail_memory(painter->job.message, import->path);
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

static bool apply(const fp_import *import, const fp_load_options *options, fp_matching *matching,
                  const fp_cell *corner, fp_level *level, fp_message *message,
                  fp_suggestions *suggestions) {
    map_painter painter = {
        .job = {import, fp_options_for(import, options), level, matching, message}};
    const fp_load_options *given = &painter.job.options;
    painter.advice = (fp_advice){
        .import = import, .options = given, .message = message, .suggestions = suggestions};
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
    painter.marks = calloc(label_count, sizeof *painter.marks);
    const bool whole =
        ((painter.kinds != NULL && painter.marks != NULL) ||
         fp_fail_memory(message, import->path)) &&
        fp_legend_validate(&painter.job) && fp_terrain_begin(&painter.terrain, &painter.job) &&
        (matching == NULL || rule_layers(&painter, true)) && rule_layers(&painter, false) &&
        (matching == NULL || fp_terrain_finish(&painter.terrain)) &&
        (fp_declare_edge_terrain(level, import->settings) ||
         fp_fail_memory(message, import->path)) &&
        (corner == NULL || paint(&painter, *corner));
    if (whole) {
        fp_advice_finish(&painter.advice);
    }
    fp_terrain_free(&painter.terrain);
    free(painter.kinds);
    free(painter.marks);
    return whole;
}

bool fp_legend_apply(const fp_import *import, const fp_load_options *options, fp_matching *matching,
                     const fp_cell *corner, fp_level *level, fp_message *message) {
    return apply(import, options, matching, corner, level, message, NULL);
}

static bool make_level(const fp_import *import, const fp_load_options *options, fp_level **level,
                       fp_message *message, fp_suggestions *suggestions) {
    const fp_grid grid = options != NULL && options->has_grid ? options->grid : import->grid;
    fp_level *made = NULL;
    fp_error error = fp_level_copy_settings(import->settings, &made);
    if (error == FP_OK) {
        error = fp_map_create(grid, import->width, import->height, &made->map);
    }
    const bool whole = fp_succeeded(error, import->path, message) &&
                       apply(import, options, NULL, &(fp_cell){0, 0}, made, message, suggestions);
    return fp_read_finish(whole, made, level);
}

bool fp_legend_level(const fp_import *import, const fp_load_options *options, fp_level **level,
                     fp_message *message) {
    return make_level(import, options, level, message, NULL);
}

void fp_legend_suggest(const fp_import *import, const fp_load_options *options,
                       fp_suggestions *suggestions) {
    fp_level *level = NULL;
    fp_message unused = {""};
    suggestions->count = 0;
    if (make_level(import, options, &level, &unused, suggestions)) {
        fp_level_destroy(level);
    } else {
        suggestions->count = 0;
    }
}
