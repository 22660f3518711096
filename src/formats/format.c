/* The table of formats: which reader and writer a file's name calls for, and whether a file in a
 * project's folder is a map at all. */
#include <formats/format.h>

#include "builder.h"
#include "importers.h"
#include "input.h"
#include "json_input.h"
#include "level_file/level_file.h"

#include <formats/loading.h>
#include <formats/trace.h>
#include <level/message.h>
#include <platform/files.h>
#include <platform/strings.h>
#include <stdlib.h>
#include <string.h>

/* Projects have many files with our extensions that are not maps. Each test below must also accept
 * a map with a mistake in it, so that `check` reports that map. So reading it is not test enough.
 */
typedef bool recognise_fn(const fp_input *input, fp_reader reader);

/* A JSON file is some other program's only if it is whole and has none of our keys. */
static bool is_json_map(const fp_input *input, fp_reader reader) {
    const char *text = input->bytes;
    return reader.read == NULL || !fp_json_is_whole(input) || fp_json_has_key(text, "footpath") ||
           (fp_json_has_key(text, "routes") &&
            (fp_json_has_key(text, "map") || fp_json_has_key(text, "source")));
}

static bool is_ros_map(const fp_input *input, fp_reader reader) {
    (void)reader;
    const char *text = input->bytes;
    return strstr(text, "image") != NULL && strstr(text, "resolution") != NULL &&
           strstr(text, "_thresh") != NULL;
}

/* Whether the text has several lines, and nine in ten of its non-blank bytes are among these. */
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

/* Whether two consecutive lines each have at least three of these characters, and no others. */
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

/* Reading without error is not enough. Nearly any text reads as an ASCII map, and one row of digits
 * is more likely a version, so those must have a route. A table of other numbers is taken for data.
 */
static bool reads_as_map(const fp_input *input, fp_reader reader) {
    fp_import *import = NULL;
    fp_message ignored = {""};
    const bool is_map =
        fp_import_read(reader.import, input, &import, &ignored) &&
        import->format != FP_IMPORT_NUMBERS &&
        ((import->width > 1 && import->height > 1 && import->format != FP_IMPORT_ASCII) ||
         import->settings->route_count > 0);
    fp_import_destroy(import);
    return is_map;
}

static bool is_text_map(const fp_input *input, fp_reader reader) {
    static const char CELLS[] = "01579#.XxSAGEB,;{}[]\xE2\x96\x88";
    const char *text = input->bytes;
    const bool has_ends = strchr(text, '5') != NULL && strchr(text, '9') != NULL;
    return is_mostly(text, CELLS) || fp_looks_like_post_maze(input) ||
           (has_ends && has_rows(text, "01579,;{}[]")) ||
           (strchr(text, '#') != NULL && has_rows(text, "#.SAGEB")) || reads_as_map(input, reader);
}

/* Linkers and minifiers write .map files too. */
static bool is_game_map(const fp_input *input, fp_reader reader) {
    const char *text = input->bytes + strspn(input->bytes, "\xEF\xBB\xBF \t\r\n");
    return fp_compare_caseless_n(text, "type ", strlen("type ")) == 0 ||
           fp_begins_as_wesnoth_map(text) || reads_as_map(input, reader);
}

/* Most scenes are characters and menus. */
static bool is_scene_map(const fp_input *input, fp_reader reader) {
    return fp_scene_has_tiles(input->bytes) || reads_as_map(input, reader);
}

typedef struct format_row {
    fp_format format;
    fp_reader reader;     /* fp_reader_of knows the other readers of .json and .map */
    recognise_fn *is_map; /* NULL if no other kind of file has the extension */
} format_row;

static const format_row FORMATS[] = {
    {{".json", "Footpath level", fp_write_level_file},
     {fp_read_level_file, fp_import_level_file},
     is_json_map},
    {{".txt", "Digit or ASCII map", fp_write_digit_map}, {NULL, fp_import_text}, is_text_map},
    {{".csv", "Digit map for a spreadsheet", fp_write_digit_csv},
     {NULL, fp_import_text},
     is_text_map},
    {{".map", "Moving AI or Wesnoth map", fp_write_movingai_map},
     {NULL, fp_import_movingai_map},
     is_game_map},
    {{".scen", "Moving AI scenario", NULL}, {fp_read_scenario_level, NULL}, NULL},
    {{".tmx", "Tiled map", fp_write_tmx}, {NULL, fp_import_tmx}, NULL},
    {{".tmj", "Tiled map in JSON", NULL}, {NULL, fp_import_tmj}, NULL},
    {{".ldtk", "LDtk project", NULL}, {NULL, fp_import_ldtk}, NULL},
    {{".tscn", "Godot scene", NULL}, {NULL, fp_import_godot}, is_scene_map},
    {{".yaml", "ROS map", NULL}, {NULL, fp_import_ros_yaml}, is_ros_map},
    {{".yml", "ROS map", NULL}, {NULL, fp_import_ros_yaml}, is_ros_map},
    {{".pgm", "Picture of a ROS map", NULL}, {NULL, fp_import_ros_pgm}, NULL},
    {{".lay", "Pac-Man layout", NULL}, {NULL, fp_import_pacman}, NULL},
    {{".png", "Black-and-white picture", NULL}, {NULL, fp_import_picture}, NULL},
    {{".jpg", "Black-and-white picture", NULL}, {NULL, fp_import_picture}, NULL},
    {{".jpeg", "Black-and-white picture", NULL}, {NULL, fp_import_picture}, NULL},
    {{".bmp", "Black-and-white picture", NULL}, {NULL, fp_import_picture}, NULL},
    {{".gif", "Black-and-white picture", NULL}, {NULL, fp_import_picture}, NULL},
};

/* A format is the first member of its row. */
static const format_row *row_of(const fp_format *format) {
    return (const format_row *)format;
}

const fp_format *fp_format_at(size_t index) {
    return index < sizeof FORMATS / sizeof *FORMATS ? &FORMATS[index].format : NULL;
}

const fp_format *fp_format_of(const char *path) {
    size_t index = 0;
    while (fp_format_at(index) != NULL &&
           !fp_filepath_has_extension(path, FORMATS[index].format.extension)) {
        index++;
    }
    return fp_format_at(index);
}

static const fp_format *refuse_extension(const char *path, const char *action, bool saving,
                                         fp_message *message) {
    fp_fail(message, "%s: cannot %s; the name must end in one of", path, action);
    for (size_t i = 0; fp_format_at(i) != NULL; i++) {
        if (!saving || FORMATS[i].format.write != NULL) {
            fp_message_add(message, " %s", FORMATS[i].format.extension);
        }
    }
    return NULL;
}

bool fp_format_is_picture(const fp_format *format) {
    return format != NULL && row_of(format)->reader.import == fp_import_picture;
}

/* Files that people try to open as maps. A mark is how the file begins. */
static const struct {
    const char *extensions, *mark, *what;
} STRANGERS[] = {
    {".tsx .tsj", NULL, "a Tiled tileset; open a map that uses it"},
    {".tx .tj", NULL, "a Tiled template; open a map that uses it"},
    {".world .tiled-project", NULL, "a list of Tiled maps; open one of them"},
    {".ldtkl", NULL, "one level of an LDtk project; open the .ldtk file, and choose the level"},
    {".tres", "[gd_resource", "a Godot resource; open a scene that uses it"},
    {".scn .res", "RSRC", "a binary Godot file; save the scene as .tscn"},
    {".godot", NULL, "a Godot project; open one of its scenes"},
    {".unity .prefab .asset", "%YAML 1.1",
     "a Unity file, which is not read; export the map as CSV"},
    {".yy .gmx", NULL, "a GameMaker file, which is not read; export the map as CSV"},
    {".ogmo .oel", NULL, "an Ogmo file, which is not read; export the map as CSV"},
    {".rxdata .rvdata .rvdata2 .lmu", NULL, "from an RPG Maker before MV, which is not read"},
    {".xlsx .xls .ods", NULL, "a spreadsheet; save it as CSV"},
    {".npy .npz .mat .pkl", "\x93NUMPY", "a binary array; save it as CSV"},
    {".webp .tif .tiff .svg .psd .xcf .tga .ppm .pbm .ase .aseprite", NULL,
     "a kind of picture that is not read; save it as PNG"},
    {".zip .7z .rar .tar", "PK\x03\x04", "an archive; unpack it"},
    {".gz .bz2 .xz .zst", "\x1F\x8B", "compressed; unpack it"},
    {".xml", "<?xml", "XML; a Tiled map's name must end in .tmx"},
    {".cfg", NULL, "a configuration; for Wesnoth, open the .map that it names"},
};

static bool has_any_extension(const char *path, const char *extensions) {
    const char *own = fp_filepath_extension(path);
    for (const char *at = extensions; *at != '\0'; at += strspn(at, " ")) {
        const size_t length = strcspn(at, " ");
        if (strlen(own) == length && fp_compare_caseless_n(own, at, length) == 0) {
            return true;
        }
        at += length;
    }
    return false;
}

const fp_format *fp_format_to_read(const fp_input *input, fp_message *message) {
    const fp_format *format = fp_format_of(input->path);
    if (format != NULL) {
        return format;
    }
    const char *text = input->bytes;
    const bool is_text = strlen(text) == input->size;
    if (is_text &&
        (fp_looks_like_post_maze(input) || is_mostly(text, "#%.XxSAGEBPo01\xE2\x96\x88"))) {
        return fp_format_of(".txt");
    }
    for (int by_mark = 0; by_mark < 2; by_mark++) {
        for (size_t i = 0; i < sizeof STRANGERS / sizeof *STRANGERS; i++) {
            const char *mark = STRANGERS[i].mark;
            if (by_mark ? mark != NULL && strncmp(text, mark, strlen(mark)) == 0
                        : has_any_extension(input->path, STRANGERS[i].extensions)) {
                fp_fail(message, "%s: this seems to be %s", input->path, STRANGERS[i].what);
                return NULL;
            }
        }
    }
    return refuse_extension(
        input->path, is_text ? "open text that is not plainly a maze" : "open this binary file",
        false, message);
}

const fp_format *fp_format_to_write(const char *path, fp_message *message) {
    if (fp_filepath_has_extension(path, FP_TRACE_EXTENSION)) {
        fp_fail(message,
                "%s: cannot save a level under a name that ends in " FP_TRACE_EXTENSION
                ", which is for the trace of a search",
                path);
        return NULL;
    }
    const fp_format *format = fp_format_of(path);
    return format != NULL && format->write != NULL
               ? format
               : refuse_extension(path, "save this kind of file", true, message);
}

/* What another program's JSON is, by a key that only it has; or NULL. */
static const char *json_stranger(const char *text) {
    return fp_json_has_key(text, "tilecount") && !fp_json_has_key(text, "layers")
               ? STRANGERS[0].what
           : fp_json_has_key(text, "ogmoVersion")
               ? "an Ogmo level, which is not read; export it as CSV"
               : NULL;
}

static bool refuse_json_stranger(const fp_input *input, fp_level **level, fp_message *message) {
    (void)level;
    return fp_fail(message, "%s: this seems to be %s", input->path, json_stranger(input->bytes));
}

static fp_reader reader_of_json(const char *text) {
    if (!fp_json_has_key(text, "footpath")) {
        if (json_stranger(text) != NULL) {
            return (fp_reader){.read = refuse_json_stranger};
        }
        if (fp_json_has_key(text, "tilewidth") && fp_json_has_key(text, "layers")) {
            return (fp_reader){.import = fp_import_tmj};
        }
        if (fp_json_has_key(text, "tilesetId") && fp_json_has_key(text, "data")) {
            return (fp_reader){.import = fp_import_rpg_maker};
        }
        if (fp_json_has_key(text, "jsonVersion")) {
            return (fp_reader){.import = fp_import_ldtk};
        }
    }
    return FORMATS[0].reader;
}

fp_reader fp_reader_of(const fp_format *format, const fp_input *input) {
    const format_row *row = row_of(format);
    if (row == FORMATS) {
        return reader_of_json(input->bytes);
    }
    if (row->reader.import == fp_import_movingai_map && fp_looks_like_wesnoth_map(input->bytes)) {
        return (fp_reader){.import = fp_import_wesnoth};
    }
    return row->reader;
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
    if (format == NULL || fp_format_is_picture(format)) {
        return false;
    }
    recognise_fn *test = row_of(format)->is_map;
    fp_input input = {.path = path};
    char *bytes = NULL;
    fp_message ignored;
    /* What cannot be read may be a map, so it is not passed over in silence. */
    if (test == NULL || !fp_load_file(path, &bytes, &input.size, &ignored)) {
        return true;
    }
    input.bytes = bytes;
    if (test != is_json_map && strlen(bytes) < input.size) {
        input.size = narrow_text(bytes, input.size);
    }
    /* An empty file may have been a level, unless it is YAML, which never has routes. */
    const bool is_map =
        (test != is_ros_map && bytes[strspn(bytes, "\xEF\xBB\xBF \t\r\n")] == '\0') ||
        test(&input, fp_reader_of(format, &input));
    free(bytes);
    return is_map;
}
