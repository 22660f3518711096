/* Which reader takes a file. Several formats share an extension, and are told by their content. */
#ifndef FORMATS_COMMON_READERS_H
#define FORMATS_COMMON_READERS_H

#include "import/builder.h"

#include <formats/format.h>

typedef struct fp_reader {
    fp_read_fn *read;     /* for a file that is a whole level; NULL if the legend makes it one */
    fp_import_fn *import; /* NULL for a file with no cells */
} fp_reader;

fp_reader fp_reader_of(const fp_format *format, const fp_source *source);

#endif
