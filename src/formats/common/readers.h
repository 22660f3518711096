/* Which reader takes a file. Several formats share an extension, and are told by their content. */
#ifndef FORMATS_COMMON_READERS_H
#define FORMATS_COMMON_READERS_H

#include "import/builder.h"

typedef struct fp_reader {
    fp_read_fn *read;     /* for a file that is a whole level; NULL if the legend makes it one */
    fp_import_fn *import; /* NULL for a file with no cells */
} fp_reader;

typedef fp_reader fp_reader_fn(const fp_source *source);

fp_reader_fn fp_reader_of_json, fp_reader_of_text, fp_reader_of_map, fp_reader_of_scen,
    fp_reader_of_tmx, fp_reader_of_tmj, fp_reader_of_png;

#endif
