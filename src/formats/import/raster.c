#include "import/raster.h"

void fp_builder_raster(fp_builder *builder, fp_import_format format, const fp_raster *raster,
                       uint32_t label_of(fp_builder *builder, uint8_t value)) {
    if (!fp_builder_begin(builder, format, FP_GRID_SQUARE, raster->width, raster->height) ||
        !fp_builder_only_layer(builder)) {
        return;
    }
    uint32_t known[UINT8_MAX + 1] = {0};
    uint32_t row[FP_MAX_SIDE];
    const uint8_t *value = raster->values;
    for (int32_t y = 0;
         y < raster->height && fp_builder_progress(builder, (double)y / raster->height); y++) {
        for (int32_t x = 0; x < raster->width; x++, value++) {
            known[*value] = known[*value] ? known[*value] : label_of(builder, *value);
            row[x] = known[*value];
        }
        fp_builder_put_row(builder, (uint32_t)(y * raster->width), row, (size_t)raster->width);
    }
}
