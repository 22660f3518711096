/* A unit is a footprint prepared on a map: it knows where it fits, and follows edits. */
#ifndef FOOTPATH_UNIT_H
#define FOOTPATH_UNIT_H

#include <footpath/map.h>
#include <footpath/shape.h>

#ifdef __cplusplus
extern "C" {
#endif

#define FP_IMPASSABLE 0.0
#define FP_MIN_COST 0.01
#define FP_MAX_COST 1000.0
#define FP_MIN_LENGTH 0.001
#define FP_MAX_LENGTH 1000000.0

/* How many of the two poses beside a diagonal step may be blocked: none, one or both. */
typedef enum fp_corners { FP_CORNERS_NEVER, FP_CORNERS_ONE, FP_CORNERS_ALWAYS } fp_corners;

/* Hexes use only `straight`. */
typedef struct fp_rules {
    int32_t moves; /* 4 or 8 */
    fp_corners corners;
    double straight; /* FP_MIN_LENGTH to FP_MAX_LENGTH */
    double diagonal; /* 1 to 2 times straight */
} fp_rules;

typedef struct fp_unit_def {
    fp_shape shape;
    fp_rules rules;
    /* By terrain kind: FP_MIN_COST to FP_MAX_COST, or FP_IMPASSABLE. A step costs its length
     * times the highest of these under the new pose. */
    double costs[FP_KINDS];
    bool turns;
    double turn_cost; /* 0 to FP_MAX_LENGTH; read only if the unit turns */
} fp_unit_def;

typedef struct fp_unit fp_unit;

/* 8 moves, no cut corners, lengths 1 and the root of 2. */
FP_API fp_rules fp_default_rules(void);

/* One cell, the default rules, no turning; floor costs 1 and all else is impassable. */
FP_API fp_unit_def fp_default_unit_def(void);

/* The map must outlive the unit. The definition is copied. */
FP_API fp_error fp_unit_create(fp_map *map, const fp_unit_def *def, fp_unit **unit);
FP_API void fp_unit_destroy(fp_unit *unit);

FP_API const fp_map *fp_unit_map(const fp_unit *unit);
FP_API const fp_unit_def *fp_unit_definition(const fp_unit *unit);

/* Whether every cell under the pose is on the map and passable. Takes any pose. */
FP_API bool fp_unit_fits(const fp_unit *unit, fp_pose pose);

/* Writes up to `capacity` of the cells under a pose, those off the map too, and returns how many
 * there are. */
FP_API size_t fp_unit_cells(const fp_unit *unit, fp_pose pose, fp_cell *cells, size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
