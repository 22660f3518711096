#include <formats/overwrite.h>

#include "common/inventory.h"
#include "common/readers.h"

#include <formats/format.h>
#include <formats/loading.h>
#include <formats/steps.h>
#include <formats/trace.h>
#include <inttypes.h>
#include <level/message.h>
#include <platform/files.h>
#include <stdlib.h>
#include <string.h>

/* Outputs that are never read. Their first bytes tell ours, since a trace may take gigabytes. */
typedef struct output_kind {
    const char *extension, *opening;
} output_kind;

static const output_kind OUTPUTS[] = {
    {FP_TRACE_EXTENSION, FP_TRACE_OPENING}, {".gif", "GIF89a"}, {".svg", FP_SVG_OPENING}};

static const output_kind *output_kind_of(const char *path) {
    for (size_t i = 0; i < sizeof OUTPUTS / sizeof *OUTPUTS; i++) {
        if (fp_path_has_extension(path, OUTPUTS[i].extension)) {
            return &OUTPUTS[i];
        }
    }
    return NULL;
}

static bool opens_with(const char *path, const char *opening) {
    FILE *in = NULL;
    if (fp_file_open(path, &in) != FP_IO_OK) {
        return false;
    }
    while (*opening != '\0' && fgetc(in) == *opening) {
        opening++;
    }
    fclose(in);
    return *opening == '\0';
}

/* Other programs' maps share extensions with the formats that we write. */
static bool note_other_map(const fp_format *format, const fp_source *old, fp_inventory *lost) {
    static const char *const MAPS[FP_IMPORT_LEVEL + 1] = {
        [FP_IMPORT_TILED] = "a Tiled map",           [FP_IMPORT_TILED_CSV] = "a layer of tiles",
        [FP_IMPORT_NUMBERS] = "an array of numbers", [FP_IMPORT_ASCII] = "an ASCII map",
        [FP_IMPORT_LDTK] = "an LDtk project",        [FP_IMPORT_WESNOTH] = "a Wesnoth map"};
    fp_import *import = NULL;
    fp_message ignored = {""};
    const bool read = fp_import_read(fp_reader_of(format, old).import, old, &import, &ignored);
    const char *words = read ? MAPS[import->format] : NULL;
    fp_import_destroy(import);
    if (words != NULL) {
        fp_inventory_add(lost, words);
    }
    return words != NULL;
}

/* False if the file is not what its name says. */
static bool take_inventory(const char *path, const fp_level *level, fp_inventory *lost) {
    const output_kind *output = output_kind_of(path);
    if (output != NULL) {
        return opens_with(path, output->opening);
    }
    /* A table of steps shares its extension with maps. */
    if (level == NULL && fp_path_has_extension(path, FP_STEPS_EXTENSION)) {
        if (!opens_with(path, FP_STEPS_OPENING)) {
            fp_inventory_add(lost, "a map or a table of another kind");
        }
        return true;
    }
    const fp_format *format = fp_format_of(path);
    fp_source old = {.path = path};
    char *bytes = NULL;
    if (format == NULL || format->inventory == NULL ||
        fp_file_read(path, FP_MAX_FILE_SIZE, &bytes, &old.size) != FP_IO_OK) {
        return false;
    }
    old.bytes = bytes;
    const bool known = strspn(bytes, " \t\r\n") == old.size ||
                       format->inventory(&old, level, lost) || note_other_map(format, &old, lost);
    free(bytes);
    return known;
}

bool fp_overwrite_loss(const char *path, const fp_level *level, const char *source,
                       fp_message *loss) {
    const fp_file_stamp stamp = fp_file_stamp_of(path);
    fp_inventory lost = {.count = 0};
    loss->text[0] = '\0';
    if (stamp.kind != FP_FILE_REGULAR || stamp.size == 0) {
        return false;
    }
    if (level == NULL && source != NULL && fp_file_same(path, source)) {
        fp_message_add(loss, "the map itself");
    } else if (take_inventory(path, level, &lost)) {
        *loss = fp_inventory_words(&lost);
    } else {
        fp_message_add(loss, "%" PRIu64 " byte%s that Footpath does not recognise", stamp.size,
                       stamp.size == 1 ? "" : "s");
    }
    return loss->text[0] != '\0';
}

fp_path fp_unused_path(const char *path) {
    const output_kind *output = output_kind_of(path);
    const char *extension =
        output != NULL ? path + strlen(path) - strlen(output->extension) : fp_path_extension(path);
    fp_path unused;
    for (unsigned number = 2;; number++) {
        const int length = snprintf(unused.text, sizeof unused.text, "%.*s-%u%s",
                                    (int)(extension - path), path, number, extension);
        if (length >= (int)sizeof unused.text || !fp_file_exists(unused.text)) {
            return unused;
        }
    }
}
