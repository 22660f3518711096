/* The .map files of the Moving AI benchmarks. */
#ifndef FORMATS_MOVINGAI_MAP_H
#define FORMATS_MOVINGAI_MAP_H

#include "common/inventory.h"
#include "common/sink.h"
#include "common/source.h"

/* A letter that is neither floor nor wall. */
typedef struct fp_lettered_terrain {
    uint8_t kind;
    const char *name;
    double cost;
    uint32_t color;
} fp_lettered_terrain;

/* NULL for a letter that the format does not define so. */
const fp_lettered_terrain *fp_movingai_terrain(uint8_t letter);

fp_read_fn fp_read_movingai_map;
fp_write_fn fp_write_movingai_map;
fp_inventory_fn fp_inventory_movingai_map;

#endif
