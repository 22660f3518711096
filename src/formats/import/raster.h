/* For the formats that are pictures, with a cell for each pixel. */
#ifndef FORMATS_IMPORT_RASTER_H
#define FORMATS_IMPORT_RASTER_H

#include "import/builder.h"

typedef struct fp_raster {
    int32_t width, height;
    uint8_t *values; /* row after row */
} fp_raster;

/* Begins the import and fills its one layer. `label_of` is called once for each value. */
void fp_builder_raster(fp_builder *builder, fp_import_format format, const fp_raster *raster,
                       uint32_t label_of(fp_builder *builder, uint8_t value));

#endif
