#include "import/builder.h"

#include "common/grow.h"
#include "import/cells.h"

#include <inttypes.h>
#include <level/message.h>
#include <stdio.h>
#include <string.h>

enum { BLOCK_SIZE = 16384, MAX_SPANS = 1 << 24 };

static const fp_traits NO_TRAITS = {.name = ""};

bool fp_import_read(fp_import_fn *reader, const fp_source *source, fp_import **import,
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

bool fp_builder_progress(fp_builder *builder, double share) {
    builder->failed =
        builder->failed || !fp_source_progress(builder->source, share, builder->message);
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
    if (fp_level_create(fp_source_grid(builder->source, grid), 1, 1, &import->settings) != FP_OK) {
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
    builder->era++;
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
    if (known->era != builder->era || known->number != number) {
        char text[24];
        const int length = snprintf(text, sizeof text, "%" PRId64, number);
        *known = (fp_known_number){number, builder->era,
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
    if (!fp_cells_put(layer->cells, first, length, label)) {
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
