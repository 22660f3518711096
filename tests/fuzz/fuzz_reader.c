/* Feeds one reader any bytes. It must either name the cause or give a level that can be saved.
 * FUZZ_PATH chooses the reader, and the folder in which it finds the files that an input names. */
#include "input.h"

#include <formats/import.h>
#include <formats/legend.h>
#include <formats/source_map.h>
#include <platform/files.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

/* Saving a large map finds nothing more, and would take most of the time. */
enum { MAX_SAVED_CELLS = 10000, MAX_IMAGE_PIXELS = 1 << 20 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool holds, const char *promise, const fp_message *message) {
    if (!holds) {
        fprintf(stderr, "broken: %s (%s)\n", promise, message->text);
        abort();
    }
}

/* Otherwise nearly every change to a PNG would end at its chunk's checksum. */
static void mend_checksums(uint8_t *bytes, size_t size) {
    for (size_t at = 8; at + 12 <= size;) {
        const size_t length = (size_t)bytes[at + 2] << 8 | bytes[at + 3];
        if (length > size - at - 12) {
            return;
        }
        const uLong sum = crc32(0, bytes + at + 4, (uInt)length + 4);
        at += length + 12;
        for (size_t i = 0; i < 4; i++) {
            bytes[at - 1 - i] = (uint8_t)(sum >> 8 * i);
        }
    }
}

static void save_and_read(const fp_level *level, const char *path) {
    const fp_format *format = fp_format_of(path);
    char *bytes = NULL;
    size_t size = 0;
    fp_message message = {""};
    require(fp_format_write(format, path, level, &bytes, &size, &message), "it saves", &message);
    fp_level *again = NULL;
    require(fp_level_load_memory(path, bytes, size, NULL, &again, &message), "it reads back",
            &message);
    const size_t cells = (size_t)fp_map_width(level->map) * (size_t)fp_map_height(level->map);
    require(memcmp(fp_map_cells(level->map), fp_map_cells(again->map), cells) == 0,
            "it has the same cells", &message);
    fp_level_destroy(again);
    free(bytes);
}

/* As `info` and the editor's legend do. */
static void explain_labels(const fp_import *import, const fp_load_options *options) {
    const fp_message none = {""};
    for (size_t i = 0; import != NULL && i < import->layer_count; i++) {
        const fp_layer *layer = &import->layers[i];
        fp_import_label_at(import, layer, (fp_cell){import->width / 2, import->height / 2});
        for (size_t j = 0; j < layer->label_count; j++) {
            require(fp_label_meaning(import, options, layer, &layer->labels[j]).why[0] != '\0',
                    "a label has a reason", &none);
        }
    }
}

/* Linking a level to its map and applying that again must change no cell's cost. */
static void link_and_apply(fp_level *level, const fp_import *import,
                           const fp_load_options *options) {
    const fp_unit_def before = fp_level_unit_def(level, 0);
    fp_message message = {""};
    fp_level *again = NULL;
    require(fp_level_link_import(level, import, options, true, &message), "it links", &message);
    require(fp_apply_source(import, level, (fp_matching){0}, &again, &message) == FP_SOURCE_WHOLE,
            "it matches its map", &message);
    const fp_unit_def after = fp_level_unit_def(again, 0);
    for (int32_t i = 0; i < import->width * import->height; i++) {
        require(before.costs[fp_map_cells(level->map)[i]] ==
                    after.costs[fp_map_cells(again->map)[i]],
                "it has the same costs", &message);
    }
    fp_level_destroy(again);
}

static void read_level(const uint8_t *bytes, size_t size) {
    /* Without a legend, an array of numbers would get no further than its refusal. */
    const fp_load_options weights = {.wall_tiles = "0", .tile_costs = "2-99=number"};
    const fp_open_request request = {.options = size % 5 == 0 ? weights : (fp_load_options){0},
                                     .wants_art = true};
    fp_opened opened;
    fp_input source = fp_input_for(FUZZ_PATH, &request, &opened);
    source.bytes = (const char *)bytes;
    source.size = size;
    fp_message message = {""};
    if (!fp_read_as(fp_format_of(FUZZ_PATH), &source, &opened.level, &message)) {
        require(message.text[0] != '\0', "an error has a message", &message);
    } else if (fp_map_width(opened.level->map) * fp_map_height(opened.level->map) <=
               MAX_SAVED_CELLS) {
        explain_labels(opened.import, &request.options);
        save_and_read(opened.level, "saved.json");
        /* An export draws its tiles, which is slow, so only some inputs get one. */
        if (size % 8 == 0) {
            save_and_read(opened.level, "saved.tmx");
        }
        if (opened.import != NULL && opened.level->source == NULL) {
            link_and_apply(opened.level, opened.import, &request.options);
        }
    }
    fp_opened_free(&opened);
}

static void read_as_art(const uint8_t *bytes, size_t size) {
    fp_image image;
    fp_message message = {""};
    require(fp_image_decode(bytes, size, FUZZ_PATH, MAX_IMAGE_PIXELS, &image, &message) ||
                message.text[0] != '\0',
            "an image's error has a message", &message);
    free(image.rgba);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint8_t *bytes = calloc(size + 1, 1);
    require(bytes != NULL, "there is memory", &(fp_message){""});
    memcpy(bytes, data, size);
    const bool is_png = fp_filepath_has_extension(FUZZ_PATH, ".png");
    if (is_png) {
        mend_checksums(bytes, size);
    }
    if (is_png || fp_filepath_has_extension(FUZZ_PATH, ".pgm")) {
        read_as_art(bytes, size);
    }
    read_level(bytes, size);
    free(bytes);
    return 0;
}
