/* A level's own cells as labels, for describing it and for linking to it. */
#ifndef FORMATS_LEVEL_FILE_IMPORT_H
#define FORMATS_LEVEL_FILE_IMPORT_H

#include "import/builder.h"

fp_import_fn fp_import_level_file;

#endif
