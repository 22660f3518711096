/* What can go wrong. A function that fails leaves its arguments as they were, unless it says
 * otherwise. */
#ifndef FOOTPATH_ERROR_H
#define FOOTPATH_ERROR_H

#include <footpath/export.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum fp_error {
    FP_OK,
    FP_ERROR_MEMORY,
    FP_ERROR_SIZE,
    FP_ERROR_SHAPE,
    FP_ERROR_COST,
    FP_ERROR_RULES,
    FP_ERROR_OFF_MAP,
    FP_ERROR_HEADING,
    FP_ERROR_OPTION,
    FP_ERROR_CANCELLED,
    FP_ERROR_JPS_TERRAIN,
    FP_ERROR_JPS_TURNING,
    FP_ERROR_JPS_RULES,
    FP_ERROR_FACING,
    FP_ERROR_LINK,
    FP_ERROR_GOALS,
    FP_ERROR_JPS_FACING,
    FP_ERROR_JPS_LINKS,
    FP_ERROR_JPS_EDGES,
    FP_ERROR_JPS_NEAREST,
    FP_ERROR_JPS_STRAIGHT,
    FP_ERROR_EDGE_RULES,
    FP_ERROR_POINTS,
    FP_ERROR_NEEDS_POINTS,
    FP_ERROR_EXTRA,
    FP_ERROR_ROUNDS_ALGORITHM,
    FP_ERROR_ROUNDS_FLOW,
    FP_ERROR_GROUP,
    FP_ERROR_THETA_UNIT,
    FP_ERROR_CELL_COST,
    FP_ERROR_MEMBER,
    FP_ERROR_NO_ROOM
} fp_error;

/* The cause in English, in lower case and without a full stop. The string is static. */
FP_API const char *fp_error_text(fp_error error);

#ifdef __cplusplus
}
#endif

#endif
