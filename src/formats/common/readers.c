#include "common/readers.h"

#include "digits/read.h"
#include "ldtk/read.h"
#include "level_file/level_file.h"
#include "movingai/map.h"
#include "movingai/scenario.h"
#include "png/read.h"
#include "ros/read.h"
#include "tiled/read.h"
#include "wesnoth/read.h"
#include "json/scan.h"

#include <string.h>

static fp_reader reader_of_json(const fp_source *source) {
    const char *text = source->bytes;
    if (!fp_json_has_key(text, "footpath")) {
        if (fp_json_has_key(text, "tilewidth") && fp_json_has_key(text, "layers")) {
            return (fp_reader){.import = fp_import_tmj};
        }
        if (fp_json_has_key(text, "jsonVersion")) {
            return (fp_reader){.import = fp_import_ldtk};
        }
    }
    return (fp_reader){fp_read_level_file, fp_import_level_file};
}

static fp_reader reader_of_map(const fp_source *source) {
    return (fp_reader){.import = fp_looks_like_wesnoth_map(source->bytes) ? fp_import_wesnoth
                                                                          : fp_import_movingai_map};
}

fp_reader fp_reader_of(const fp_format *format, const fp_source *source) {
    static const struct {
        const char *extension;
        fp_reader reader;
    } READERS[] = {
        {".scen", {.read = fp_read_scenario_level}}, {".txt", {.import = fp_import_text}},
        {".csv", {.import = fp_import_text}},        {".tmx", {.import = fp_import_tmx}},
        {".tmj", {.import = fp_import_tmj}},         {".ldtk", {.import = fp_import_ldtk}},
        {".yaml", {.import = fp_import_ros_yaml}},   {".yml", {.import = fp_import_ros_yaml}},
        {".pgm", {.import = fp_import_ros_pgm}},     {".png", {.import = fp_import_png}}};
    for (size_t i = 0; i < sizeof READERS / sizeof *READERS; i++) {
        if (strcmp(format->extension, READERS[i].extension) == 0) {
            return READERS[i].reader;
        }
    }
    return strcmp(format->extension, ".map") == 0 ? reader_of_map(source) : reader_of_json(source);
}
