#include "common/readers.h"

#include "digits/map.h"
#include "level_file/read.h"
#include "movingai/map.h"
#include "movingai/scenario.h"
#include "png/read.h"
#include "tiled/read.h"
#include "json/scan.h"

fp_reader fp_reader_of_json(const fp_source *source) {
    if (!fp_json_has_key(source->bytes, "footpath") &&
        fp_json_has_key(source->bytes, "tilewidth") && fp_json_has_key(source->bytes, "layers")) {
        return (fp_reader){.import = fp_import_tmj};
    }
    return (fp_reader){.read = fp_read_level_file};
}

fp_reader fp_reader_of_text(const fp_source *source) {
    (void)source;
    return (fp_reader){.read = fp_read_digit_map};
}

fp_reader fp_reader_of_map(const fp_source *source) {
    (void)source;
    return (fp_reader){.read = fp_read_movingai_map};
}

fp_reader fp_reader_of_scen(const fp_source *source) {
    (void)source;
    return (fp_reader){.read = fp_read_scenario_level};
}

fp_reader fp_reader_of_tmx(const fp_source *source) {
    (void)source;
    return (fp_reader){.import = fp_import_tmx};
}

fp_reader fp_reader_of_tmj(const fp_source *source) {
    (void)source;
    return (fp_reader){.import = fp_import_tmj};
}

fp_reader fp_reader_of_png(const fp_source *source) {
    (void)source;
    return (fp_reader){.read = fp_read_png_map};
}
