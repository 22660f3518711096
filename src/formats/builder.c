/* An import: how its cells, labels and art are stored, filled in and looked up. */
#include "builder.h"

#include "input.h"

#include <formats/import.h>
#include <inttypes.h>
#include <level/message.h>
#include <level/route.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A run or a gap this long is worth a span of its own. */
enum { LONG_RUN = 32, WIDE_CELL = 3 };

static bool add_span(fp_layer_cells *cells, fp_span span) {
    fp_span *spans = fp_with_room(cells->spans, cells->span_count, sizeof *spans);
    if (spans == NULL) {
        return false;
    }
    cells->spans = spans;
    spans[cells->span_count++] = span;
    return true;
}

/* Makes room for a short gap and a short run. */
static bool reserve(fp_layer_cells *cells) {
    const size_t needed = cells->size + (size_t)2 * LONG_RUN * WIDE_CELL;
    if (needed <= cells->capacity) {
        return true;
    }
    uint8_t *bytes = realloc(cells->bytes, needed + needed / 4);
    if (bytes == NULL) {
        return false;
    }
    cells->bytes = bytes;
    cells->capacity = needed + needed / 4;
    return true;
}

static void extend(fp_layer_cells *cells, fp_span *span, uint32_t count, uint32_t label) {
    uint8_t *at = cells->bytes + cells->size;
    for (uint32_t i = 0; i < count; i++) {
        *at++ = (uint8_t)label;
        if (span->cell_size == WIDE_CELL) {
            *at++ = (uint8_t)(label >> 8);
            *at++ = (uint8_t)(label >> 16);
        }
    }
    cells->size = (size_t)(at - cells->bytes);
    span->length += count;
}

/* Labels are counted from 1 here, and 0 is none. False when out of memory. */
static bool cells_put(fp_layer_cells *cells, uint32_t first, uint32_t length, uint32_t label) {
    fp_span *last = cells->span_count > 0 ? &cells->spans[cells->span_count - 1] : NULL;
    const uint32_t end = last ? last->first + last->length : 0;
    if (last && last->cell_size == 0 && last->value == label && end == first) {
        last->length += length;
        return true;
    }
    if (length >= LONG_RUN) {
        return add_span(cells, (fp_span){first, length, label, 0});
    }
    const uint8_t cell_size = label > UINT8_MAX ? WIDE_CELL : 1;
    const bool joins =
        last && last->cell_size >= cell_size && first >= end && first - end < LONG_RUN;
    if (!reserve(cells) ||
        !(joins || add_span(cells, (fp_span){first, 0, (uint32_t)cells->size, cell_size}))) {
        return false;
    }
    last = &cells->spans[cells->span_count - 1];
    extend(cells, last, joins ? first - end : 0, 0);
    extend(cells, last, length, label);
    return true;
}

static uint32_t cells_get(const fp_layer_cells *cells, uint32_t cell) {
    uint32_t label = 0;
    for (size_t i = cells->span_count; label == 0 && i-- > 0;) {
        const fp_span *span = &cells->spans[i];
        if (cell >= span->first && cell - span->first < span->length) {
            label = fp_span_label(cells, span, cell - span->first);
        }
    }
    return label;
}

static void free_layer(fp_layer *layer) {
    if (layer->cells != NULL) {
        free(layer->cells->spans);
        free(layer->cells->bytes);
        free(layer->cells->edges);
    }
    free(layer->labels);
}

void fp_import_destroy(fp_import *import) {
    if (import == NULL) {
        return;
    }
    for (size_t i = 0; i < import->layer_count; i++) {
        free_layer(&import->layers[i]);
    }
    free_layer(&import->palette);
    for (size_t i = 0; i < import->art.layer_count; i++) {
        free(import->art.layers[i].tiles);
    }
    while (import->blocks != NULL) {
        fp_import_block *block = import->blocks;
        import->blocks = block->next;
        free(block);
    }
    fp_level_destroy(import->settings);
    free(import->art.layers);
    free(import->art.images);
    free(import->layers);
    free(import->turned);
    free(import);
}

const char *fp_import_format_name(fp_import_format format) {
    static const char *const NAMES[] = {"tiled", "tiled-csv", "digits",  "numbers",  "ascii",
                                        "ldtk",  "ros",       "wesnoth", "movingai", "png",
                                        "godot", "rpg-maker", "footpath"};
    return NAMES[format];
}

static bool is_on_map(const fp_import *import, fp_cell cell) {
    return cell.x >= 0 && cell.y >= 0 && cell.x < import->width && cell.y < import->height;
}

const fp_label *fp_import_label_at(const fp_import *import, const fp_layer *layer, fp_cell cell) {
    if (!is_on_map(import, cell)) {
        return NULL;
    }
    uint32_t index = (uint32_t)(cell.y * import->width + cell.x);
    if (import->turned != NULL) {
        const uint32_t wanted = index;
        const uint32_t count = (uint32_t)(import->columns * import->rows);
        index = 0;
        while (index < count && import->turned[index] != wanted) {
            index++;
        }
    }
    const uint32_t label = cells_get(layer->cells, index);
    return label > 0 ? &layer->labels[label - 1] : NULL;
}

const char *fp_traits_name(const fp_traits *traits) {
    while (traits->name[0] == '\0' && traits->parent != NULL) {
        traits = traits->parent;
    }
    return traits->name;
}

enum { BLOCK_SIZE = 16384, MAX_SPANS = 1 << 24, MAX_EDGES = 1 << 25, MAX_ALIAS_BYTES = 1000 };

static const fp_traits NO_TRAITS = {.name = ""};

bool fp_import_read(fp_import_fn *reader, const fp_input *source, fp_import **import,
                    fp_message *message) {
    fp_builder builder = {
        .source = source, .import = calloc(1, sizeof(fp_import)), .message = message};
    if (builder.import == NULL) {
        return fp_fail_memory(message, source->path);
    }
    builder.import->path = fp_builder_text(&builder, source->path);
    builder.numbers = calloc(FP_KNOWN_NUMBERS, sizeof *builder.numbers);
    if (builder.numbers == NULL) {
        fp_builder_out_of_memory(&builder);
    }
    const bool whole = !builder.failed && reader(&builder) && fp_builder_progress(&builder, 1);
    json_decref(builder.labels);
    json_decref(builder.images);
    free(builder.numbers);
    if (!whole) {
        fp_import_destroy(builder.import);
        return false;
    }
    builder.import->warning = *message;
    message->text[0] = '\0';
    *import = builder.import;
    return true;
}

bool fp_builder_fail(fp_builder *builder, const char *format, ...) {
    if (!builder->failed) {
        builder->failed = true;
        fp_fail(builder->message, "%s: ", builder->source->path);
        va_list arguments;
        va_start(arguments, format);
        fp_message_add_list(builder->message, format, arguments);
        va_end(arguments);
    }
    return false;
}

bool fp_builder_out_of_memory(fp_builder *builder) {
    return fp_builder_fail(builder, "%s", fp_error_text(FP_ERROR_MEMORY));
}

void fp_builder_warn(fp_builder *builder, const char *format, ...) {
    if (!builder->failed) {
        fp_message *message = builder->message;
        fp_message_add(message, "%s%s: ", message->text[0] ? "; " : "", builder->source->path);
        va_list arguments;
        va_start(arguments, format);
        fp_message_add_list(message, format, arguments);
        va_end(arguments);
    }
}

void fp_builder_doubt(fp_builder *builder, fp_doubt doubt, const char *format, ...) {
    if (builder->import->doubts[doubt] == NULL) {
        fp_message clause = {""};
        va_list arguments;
        va_start(arguments, format);
        fp_message_add_list(&clause, format, arguments);
        va_end(arguments);
        builder->import->doubts[doubt] = fp_builder_text(builder, clause.text);
    }
}

bool fp_builder_progress(fp_builder *builder, double share) {
    builder->failed =
        builder->failed || !fp_input_progress(builder->source, share, builder->message);
    return !builder->failed;
}

bool fp_builder_begin(fp_builder *builder, fp_import_format format, fp_grid grid, int64_t width,
                      int64_t height) {
    fp_import *import = builder->import;
    if (width < 1 || height < 1 || width > FP_MAX_SIDE || height > FP_MAX_SIDE) {
        return fp_builder_fail(builder,
                               "the map is %" PRId64 " x %" PRId64
                               " cells; a side must be from 1 to the limit of %d",
                               width, height, FP_MAX_SIDE);
    }
    import->format = format;
    import->grid = import->art.grid = grid;
    import->width = import->columns = (int32_t)width;
    import->height = import->rows = (int32_t)height;
    if (fp_level_create(fp_input_grid(builder->source, grid), 1, 1, &import->settings) != FP_OK) {
        return fp_builder_out_of_memory(builder);
    }
    return !builder->failed;
}

void *fp_builder_allocate(fp_builder *builder, size_t size) {
    fp_import_block *block = builder->import->blocks;
    const size_t alignment = _Alignof(max_align_t);
    size = (size + alignment - 1) / alignment * alignment;
    if (block == NULL || size > block->size - block->used) {
        const size_t room = size > BLOCK_SIZE ? size : BLOCK_SIZE;
        block = builder->failed ? NULL : calloc(1, sizeof *block + room);
        if (block == NULL) {
            fp_builder_out_of_memory(builder);
            return NULL;
        }
        block->next = builder->import->blocks;
        block->size = room;
        builder->import->blocks = block;
    }
    block->used += size;
    return (char *)block->bytes + block->used - size;
}

static char *copy(fp_builder *builder, const char *text, size_t length) {
    char *kept = fp_builder_allocate(builder, length + 1);
    return kept ? memcpy(kept, text, length) : NULL;
}

const char *fp_builder_text(fp_builder *builder, const char *text) {
    const char *kept = text[0] ? copy(builder, text, strlen(text)) : NULL;
    return kept ? kept : "";
}

const fp_traits *fp_builder_traits(fp_builder *builder, fp_traits traits) {
    fp_traits *kept = fp_builder_allocate(builder, sizeof *kept);
    if (kept == NULL) {
        return &NO_TRAITS;
    }
    *kept = traits;
    kept->name = fp_builder_text(builder, traits.name ? traits.name : "");
    return kept;
}

bool fp_builder_layer(fp_builder *builder, fp_layer_kind kind, const fp_traits *traits) {
    fp_import *import = builder->import;
    fp_layer_cells *cells = fp_builder_allocate(builder, sizeof *cells);
    fp_layer *layers =
        builder->failed ? NULL : fp_with_room(import->layers, import->layer_count, sizeof *layers);
    if (layers == NULL) {
        return fp_builder_out_of_memory(builder);
    }
    import->layers = layers;
    builder->layer_serial++;
    builder->layer = import->layer_count++;
    layers[builder->layer] = (fp_layer){.traits = traits, .kind = kind, .cells = cells};
    json_decref(builder->labels);
    builder->labels = json_object();
    return builder->labels != NULL || fp_builder_out_of_memory(builder);
}

bool fp_builder_only_layer(fp_builder *builder) {
    static const fp_traits MAP = {.name = "map"};
    return fp_builder_layer(builder, FP_LAYER_CELLS, &MAP);
}

uint32_t fp_builder_label(fp_builder *builder, const char *key, size_t length, fp_label **added) {
    *added = NULL;
    const json_t *known = json_object_getn(builder->labels, key, length);
    if (known != NULL || builder->failed) {
        return (uint32_t)json_integer_value(known);
    }
    if (++builder->label_count > FP_MAX_LABELS) {
        return fp_builder_fail(builder, "past the limit of %d labels", FP_MAX_LABELS);
    }
    fp_layer *layer = &builder->import->layers[builder->layer];
    const char *text = copy(builder, key, length);
    fp_label *labels =
        text ? fp_with_room(layer->labels, layer->label_count, sizeof *labels) : NULL;
    layer->labels = labels ? labels : layer->labels;
    if (labels == NULL ||
        json_object_setn_new_nocheck(builder->labels, key, length,
                                     json_integer((json_int_t)layer->label_count + 1)) != 0) {
        return fp_builder_out_of_memory(builder);
    }
    *added = &labels[layer->label_count++];
    **added = (fp_label){.text = text, .traits = &NO_TRAITS};
    return (uint32_t)layer->label_count;
}

uint32_t fp_builder_number(fp_builder *builder, int64_t number, fp_label **added) {
    fp_known_number *known = &builder->numbers[(uint64_t)number % FP_KNOWN_NUMBERS];
    *added = NULL;
    if (known->layer_serial != builder->layer_serial || known->number != number) {
        char text[24];
        const int length = snprintf(text, sizeof text, "%" PRId64, number);
        *known = (fp_known_number){number, builder->layer_serial,
                                   fp_builder_label(builder, text, (size_t)length, added)};
    }
    return known->label;
}

const char *fp_builder_label_text(fp_builder *builder, const char *text) {
    fp_message clean = {""};
    fp_message_add(&clean, "%.*s", FP_MAX_LABEL_LENGTH, text + strspn(text, " "));
    size_t length = 0;
    for (size_t i = 0; clean.text[i] != '\0'; i++) {
        length = clean.text[i] == ' ' ? length : i + 1;
        if (strchr(",=*", clean.text[i]) != NULL) {
            clean.text[i] = '_';
        }
    }
    clean.text[length] = '\0';
    return fp_builder_text(builder, length > 0 ? clean.text : "_");
}

void fp_builder_alias(fp_builder *builder, fp_label *label, const char *name) {
    fp_message list = {""};
    fp_message_add(&list, "%s%s%s", label->aliases ? label->aliases : "", label->aliases ? "," : "",
                   fp_builder_label_text(builder, name));
    if (name[0] != '\0' && strlen(list.text) <= MAX_ALIAS_BYTES) {
        label->aliases = fp_builder_text(builder, list.text);
    }
}

void fp_builder_put(fp_builder *builder, uint32_t first, uint32_t length, uint32_t label) {
    if (label == 0 || length == 0 || builder->failed) {
        return;
    }
    const fp_layer *layer = &builder->import->layers[builder->layer];
    fp_label *counted = &layer->labels[label - 1];
    if (counted->count == 0) {
        const int32_t columns = builder->import->columns;
        counted->first = (fp_cell){(int32_t)first % columns, (int32_t)first / columns};
    }
    counted->count += length;
    const size_t spans = layer->cells->span_count;
    if (!cells_put(layer->cells, first, length, label)) {
        fp_builder_out_of_memory(builder);
    }
    builder->span_count += layer->cells->span_count - spans;
    if (builder->span_count > MAX_SPANS) {
        fp_builder_fail(builder, "the layers are past the limit of %d separate stretches of cells",
                        MAX_SPANS);
    }
}

void fp_builder_put_row(fp_builder *builder, uint32_t first, const uint32_t *labels, size_t count) {
    for (uint32_t start = 0, end = 0; start < count; start = end) {
        while (end < count && labels[end] == labels[start]) {
            end++;
        }
        fp_builder_put(builder, first + start, end - start, labels[start]);
    }
}

void fp_builder_edge(fp_builder *builder, fp_cell cell, int32_t side, bool one_way,
                     uint32_t label) {
    const fp_import *import = builder->import;
    const fp_cell beyond = fp_grid_neighbour(import->grid, cell, side);
    if (label == 0 || builder->failed || !is_on_map(import, cell) || !is_on_map(import, beyond)) {
        return;
    }
    if (++builder->edge_count > MAX_EDGES) {
        fp_builder_fail(builder, "past the limit of %d edges", MAX_EDGES);
        return;
    }
    const fp_layer *layer = &import->layers[builder->layer];
    fp_layer_cells *cells = layer->cells;
    fp_layer_edge *edges = fp_with_room(cells->edges, cells->edge_count, sizeof *edges);
    if (edges == NULL) {
        fp_builder_out_of_memory(builder);
        return;
    }
    cells->edges = edges;
    edges[cells->edge_count++] = (fp_layer_edge){(int16_t)cell.x, (int16_t)cell.y, label & 0xFFFFFF,
                                                 (uint32_t)side & 7, one_way};
    layer->labels[label - 1].edge_count++;
}

void fp_builder_no_route(fp_builder *builder, const char *format, ...) {
    fp_message *message = &builder->import->route_warning;
    fp_message_add(message, "%s%s: no route: ", message->text[0] ? "; " : "",
                   builder->source->path);
    va_list arguments;
    va_start(arguments, format);
    fp_message_add_list(message, format, arguments);
    va_end(arguments);
}

void fp_builder_route(fp_builder *builder, fp_cell start, fp_cell goal) {
    fp_route *route =
        builder->failed ? NULL : fp_level_add_route(builder->import->settings, "route");
    if (route == NULL) {
        fp_builder_out_of_memory(builder);
        return;
    }
    route->start.cell = start;
    route->goal = goal;
}

void fp_builder_route_to_any(fp_builder *builder, fp_cell start, const fp_cell *goals,
                             size_t count) {
    if (count > FP_MAX_ROUTE_CELLS) {
        fp_builder_no_route(builder, "%zu goals are past the limit of %d", count,
                            FP_MAX_ROUTE_CELLS);
        return;
    }
    fp_builder_route(builder, start, goals[0]);
    if (!builder->failed && !fp_route_set_goals(builder->import->settings->routes, goals, count)) {
        fp_builder_out_of_memory(builder);
    }
}

uint32_t fp_builder_character(fp_builder *builder, uint32_t character, fp_label **added) {
    const uint32_t label = fp_builder_number(builder, character, added);
    if (*added != NULL) {
        const char bytes[] = {(char)character, (char)(character >> 8), (char)(character >> 16),
                              (char)(character >> 24), '\0'};
        const bool is_symbol =
            character >= ' ' && character <= '~' && character != FP_FLOOR && character != FP_WALL;
        const char *text = character == ' '   ? "space"
                           : character == ',' ? "comma"
                                              : fp_builder_text(builder, bytes);
        (*added)->text = text;
        (*added)->traits = fp_builder_traits(
            builder, (fp_traits){.name = text, .symbol = is_symbol ? (uint8_t)character : 0});
    }
    return label;
}

void fp_builder_put_characters(fp_builder *builder, int32_t y, const uint8_t *row) {
    const uint32_t width = (uint32_t)builder->import->columns;
    for (uint32_t start = 0, end = 0; start < width; start = end) {
        while (end < width && row[end] == row[start]) {
            end++;
        }
        fp_label *added = NULL;
        fp_builder_put(builder, (uint32_t)y * width + start, end - start,
                       fp_builder_character(builder, row[start], &added));
    }
    fp_builder_progress(builder, (double)y / builder->import->rows);
}

void fp_builder_raster(fp_builder *builder, fp_import_format format, const fp_raster *raster,
                       uint32_t label_of(fp_builder *builder, uint8_t value)) {
    if (!fp_builder_begin(builder, format, FP_GRID_SQUARE, raster->width, raster->height) ||
        !fp_builder_only_layer(builder)) {
        return;
    }
    uint32_t known[UINT8_MAX + 1] = {0};
    uint32_t row[FP_MAX_SIDE];
    const uint8_t *value = raster->values;
    for (int32_t y = 0;
         y < raster->height && fp_builder_progress(builder, (double)y / raster->height); y++) {
        for (int32_t x = 0; x < raster->width; x++, value++) {
            known[*value] = known[*value] ? known[*value] : label_of(builder, *value);
            row[x] = known[*value];
        }
        fp_builder_put_row(builder, (uint32_t)(y * raster->width), row, (size_t)raster->width);
    }
}

static bool is_wanted(const fp_builder *builder) {
    return builder->source->wants_art && !builder->failed;
}

uint32_t fp_builder_image(fp_builder *builder, const char *from, const char *name) {
    fp_filepath path;
    if (!is_wanted(builder) || name == NULL || name[0] == '\0' ||
        !fp_referenced_path(from, name, &path)) {
        return 0;
    }
    const json_t *known = json_object_get(builder->images, path.text);
    if (known != NULL) {
        return (uint32_t)json_integer_value(known);
    }
    fp_art *art = &builder->import->art;
    fp_art_image *images = fp_with_room(art->images, art->image_count, sizeof *images);
    if (images == NULL) {
        return fp_builder_out_of_memory(builder);
    }
    art->images = images;
    images[art->image_count++] = (fp_art_image){.path = fp_builder_text(builder, path.text)};
    builder->images = builder->images ? builder->images : json_object();
    if (json_object_set_new_nocheck(builder->images, path.text,
                                    json_integer((json_int_t)art->image_count)) != 0 ||
        !fp_input_list_file(builder->source, path.text, "image", NULL)) {
        return fp_builder_out_of_memory(builder);
    }
    return (uint32_t)art->image_count;
}

void fp_builder_art_layer(fp_builder *builder, const char *name, double opacity) {
    fp_art *art = &builder->import->art;
    if (!is_wanted(builder) || builder->art_is_full) {
        return;
    }
    fp_art_layer *layers = fp_with_room(art->layers, art->layer_count, sizeof *layers);
    if (layers == NULL) {
        fp_builder_out_of_memory(builder);
        return;
    }
    art->layers = layers;
    const float bounded = opacity < 0 ? 0 : opacity > 1 ? 1 : (float)opacity;
    layers[art->layer_count++] = (fp_art_layer){.name = name, .opacity = bounded};
}

void fp_builder_art_tile(fp_builder *builder, fp_art_tile tile) {
    fp_art *art = &builder->import->art;
    if (!is_wanted(builder) || art->layer_count == 0 || tile.source.image == 0) {
        return;
    }
    if (art->tile_count == FP_MAX_ART_TILES) {
        while (art->layer_count > 0) {
            free(art->layers[--art->layer_count].tiles);
        }
        art->tile_count = 0;
        art->note = "The map has too many tiles for its art to be shown.";
        builder->art_is_full = true;
        return;
    }
    fp_art_layer *layer = &art->layers[art->layer_count - 1];
    fp_art_tile *tiles = fp_with_room(layer->tiles, layer->tile_count, sizeof *tiles);
    if (tiles == NULL) {
        fp_builder_out_of_memory(builder);
        return;
    }
    layer->tiles = tiles;
    tiles[layer->tile_count++] = tile;
    art->tile_count++;
}

void fp_builder_whole_picture(fp_builder *builder, const char *path) {
    fp_import *import = builder->import;
    import->art.origin = (fp_art_point){0.5, 0.5};
    import->art.step = (fp_art_point){1, 1};
    fp_builder_art_layer(builder, "map", 1);
    fp_builder_art_tile(builder,
                        (fp_art_tile){.source = {.image = fp_builder_image(builder, "", path),
                                                 .width = import->width,
                                                 .height = import->height},
                                      .width = (float)import->width,
                                      .height = (float)import->height,
                                      .opacity = 1});
}
