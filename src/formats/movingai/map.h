/* The .map files of the Moving AI benchmarks. */
#ifndef FORMATS_MOVINGAI_MAP_H
#define FORMATS_MOVINGAI_MAP_H

#include "common/sink.h"
#include "common/source.h"
#include "import/builder.h"

fp_import_fn fp_import_movingai_map;
fp_write_fn fp_write_movingai_map;

#endif
