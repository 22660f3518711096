#include <formats/recognise.h>

#include "common/readers.h"
#include "wesnoth/read.h"
#include "json/scan.h"
#include "json/text.h"

#include <formats/loading.h>
#include <platform/strings.h>
#include <stdlib.h>
#include <string.h>

typedef bool recognise_fn(const fp_source *source, fp_reader reader);

/* A JSON file is some other program's only if it is whole and has none of our keys. */
static bool is_json_map(const fp_source *source, fp_reader reader) {
    const char *text = source->bytes;
    return reader.read == NULL || !fp_json_is_whole(source) || fp_json_has_key(text, "footpath") ||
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

/* Whether two lines running have nothing but these, and at least three of them. */
static bool has_rows(const char *text, const char *characters) {
    size_t running = 0;
    for (const char *at = text; *at != '\0' && running < 2; at += strspn(at, "\r\n")) {
        size_t among = 0;
        size_t others = 0;
        for (; strchr("\r\n", *at) == NULL; at++) {
            among += strchr(characters, *at) != NULL;
            others += strchr(characters, *at) == NULL && (uint8_t)*at > ' ';
        }
        running = among >= 3 && others == 0 ? running + 1 : 0;
    }
    return running == 2;
}

/* One row with no route is more likely a version or a count, a table of any numbers is data, and
 * nearly any text can be read as an ASCII map. */
static bool reads_as_map(const fp_source *source, fp_reader reader) {
    fp_import *import = NULL;
    fp_message ignored = {""};
    const bool is_map =
        fp_import_read(reader.import, source, &import, &ignored) &&
        import->format != FP_IMPORT_NUMBERS &&
        ((import->width > 1 && import->height > 1 && import->format != FP_IMPORT_ASCII) ||
         import->settings->route_count > 0);
    fp_import_destroy(import);
    return is_map;
}

/* A map with a slip in it must fail the check, so it is enough that the text looks like one. */
static bool is_text_map(const fp_source *source, fp_reader reader) {
    static const char CELLS[] = "01579#.XxSAGEB,;{}[]\xE2\x96\x88";
    const char *text = source->bytes;
    const bool has_ends = strchr(text, '5') != NULL && strchr(text, '9') != NULL;
    return is_mostly(text, CELLS) || (has_ends && has_rows(text, "01579,;{}[]")) ||
           (strchr(text, '#') != NULL && has_rows(text, "#.SAGEB")) || reads_as_map(source, reader);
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

/* Makes ASCII of text in UTF-16 or UTF-32, enough to see what it is. Returns its size. */
static size_t narrow_text(char *bytes, size_t size) {
    size_t kept = 0;
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] != '\0' && (uint8_t)bytes[i] < 0xFE) {
            bytes[kept++] = bytes[i];
        }
    }
    bytes[kept] = '\0';
    return kept;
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
    if (test != is_json_map && strlen(bytes) < source.size) {
        source.size = narrow_text(bytes, source.size);
    }
    /* An empty file may have been a level, unless it is YAML, which never has routes. */
    const bool is_map =
        (test != is_ros_map && bytes[strspn(bytes, "\xEF\xBB\xBF \t\r\n")] == '\0') ||
        test(&source, fp_reader_of(format, &source));
    free(bytes);
    return is_map;
}
