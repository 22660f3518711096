/* A footprint: any set of offsets from the anchor, which it always includes. */
#ifndef FOOTPATH_SHAPE_H
#define FOOTPATH_SHAPE_H

#include <footpath/error.h>
#include <footpath/grid.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    FP_MAX_OFFSET = 32,
    FP_SHAPE_SIDE = 2 * FP_MAX_OFFSET + 1,
    FP_MAX_SHAPE_CELLS = FP_SHAPE_SIDE * FP_SHAPE_SIDE
};

/* A plain value: copy it, or compare it with memcmp. All zeros is the anchor alone. */
typedef struct fp_shape {
    uint8_t bits[(FP_MAX_SHAPE_CELLS + 7) / 8];
} fp_shape;

/* Reads "WxH", "discN" or "triangle", in any letter case. A disc depends on the grid. */
FP_API fp_error fp_shape_named(fp_grid grid, const char *name, fp_shape *shape);

/* Fails for an offset past FP_MAX_OFFSET, and for removing the anchor. */
FP_API fp_error fp_shape_set(fp_shape *shape, fp_offset offset, bool covered);

FP_API bool fp_shape_has(const fp_shape *shape, fp_offset offset);

/* Writes up to `capacity` offsets in reading order, and returns how many the shape has. */
FP_API size_t fp_shape_offsets(const fp_shape *shape, fp_offset *offsets, size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
