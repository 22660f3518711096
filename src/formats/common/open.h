/* From a file to its level or its import, by the table of formats. */
#ifndef FORMATS_COMMON_OPEN_H
#define FORMATS_COMMON_OPEN_H

#include "common/source.h"

#include <formats/format.h>

/* A source with no bytes yet. Empties `opened`. */
fp_source fp_source_for(const char *path, const fp_open_request *request, fp_opened *opened);

/* Reads the source's bytes as a level of this format. */
bool fp_read_as(const fp_format *format, const fp_source *source, fp_level **level,
                fp_message *message);

/* Both load the bytes of the source's path first. */
bool fp_read_file(const fp_source *source, fp_level **level, fp_message *message);
bool fp_import_file(const fp_source *source, fp_import **import, fp_message *message);

/* Hands the import to whoever opens the source, or frees it if nobody wants it. */
void fp_source_keep_import(const fp_source *source, fp_import *import);

#endif
