#include <formats/recognise.h>

#include "common/readers.h"
#include "wesnoth/read.h"
#include "json/scan.h"

#include <formats/loading.h>
#include <platform/strings.h>
#include <stdlib.h>
#include <string.h>

typedef bool recognise_fn(const fp_source *source, fp_reader reader);

static bool is_json_map(const fp_source *source, fp_reader reader) {
    const char *text = source->bytes;
    return reader.read == NULL || fp_json_has_key(text, "footpath") ||
           (fp_json_has_key(text, "routes") &&
            (fp_json_has_key(text, "map") || fp_json_has_key(text, "source")));
}

static bool is_ros_map(const fp_source *source, fp_reader reader) {
    (void)reader;
    const char *text = source->bytes;
    return strstr(text, "image") != NULL && strstr(text, "resolution") != NULL &&
           strstr(text, "_thresh") != NULL;
}

/* Of the bytes that are not blank, whether nine in ten are among these, in two lines or more. */
static bool is_mostly(const char *text, const char *characters) {
    size_t filled = 0;
    size_t among = 0;
    for (const char *at = text; *at != '\0'; at++) {
        filled += (uint8_t)*at > ' ';
        among += strchr(characters, *at) != NULL;
    }
    const char *rest = text + strcspn(text, "\r\n");
    return rest[strspn(rest, " \t\r\n")] != '\0' && among >= filled - filled / 10;
}

/* One row with no route is more likely a version or a count, and a table of any numbers is data. */
static bool reads_as_map(const fp_source *source, fp_reader reader) {
    fp_import *import = NULL;
    fp_message ignored = {""};
    const bool is_map =
        fp_import_read(reader.import, source, &import, &ignored) &&
        import->format != FP_IMPORT_NUMBERS &&
        ((import->width > 1 && import->height > 1) || import->settings->route_count > 0);
    fp_import_destroy(import);
    return is_map;
}

static bool is_text_map(const fp_source *source, fp_reader reader) {
    return is_mostly(source->bytes, "01579#.XxSAGEB,;{}[]\xE2\x96\x88") ||
           reads_as_map(source, reader);
}

/* Linkers and minifiers write .map files too. */
static bool is_game_map(const fp_source *source, fp_reader reader) {
    const char *text = source->bytes + strspn(source->bytes, "\xEF\xBB\xBF \t\r\n");
    return fp_compare_caseless_n(text, "type ", strlen("type ")) == 0 ||
           fp_begins_as_wesnoth_map(text) || reads_as_map(source, reader);
}

static recognise_fn *test_for(const fp_format *format) {
    static const struct {
        const char *extension;
        recognise_fn *test;
    } TESTS[] = {{".json", is_json_map}, {".yaml", is_ros_map}, {".yml", is_ros_map},
                 {".txt", is_text_map},  {".csv", is_text_map}, {".map", is_game_map}};
    for (size_t i = 0; i < sizeof TESTS / sizeof *TESTS; i++) {
        if (strcmp(format->extension, TESTS[i].extension) == 0) {
            return TESTS[i].test;
        }
    }
    return NULL;
}

bool fp_file_is_map(const char *path) {
    const fp_format *format = fp_format_of(path);
    if (format == NULL || strcmp(format->extension, ".png") == 0) {
        return false;
    }
    recognise_fn *test = test_for(format);
    fp_source source = {.path = path};
    char *bytes = NULL;
    fp_message ignored;
    /* What cannot be read may be a map, so it is not passed over in silence. */
    if (test == NULL || !fp_load_file(path, &bytes, &source.size, &ignored)) {
        return true;
    }
    source.bytes = bytes;
    const bool is_map = test(&source, fp_reader_of(format, &source));
    free(bytes);
    return is_map;
}
