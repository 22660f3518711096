/* Between cells and a game's own coordinates, on all five grids. */
#ifndef FOOTPATH_POINT_H
#define FOOTPATH_POINT_H

#include <footpath/unit.h>

#ifdef __cplusplus
extern "C" {
#endif

/* In the game's own units, such as pixels, from the top left corner of the box round the map. */
typedef struct fp_point {
    double x, y;
} fp_point;

/* The box round one cell, as Tiled's tile size gives it. A regular hexagon is 2 / sqrt(3) times as
 * long from tip to tip as it is across; any other is taken to be one that has been stretched. */
typedef struct fp_cell_size {
    double width, height;
} fp_cell_size;

/* The centre of any cell. */
FP_API fp_point fp_cell_to_point(fp_grid grid, fp_cell_size size, fp_cell cell);

/* The cell that holds any point. It may be off the map, as it is for a point that is not finite. */
FP_API fp_cell fp_point_to_cell(fp_grid grid, fp_cell_size size, fp_point point);

/* Where to draw a unit: the mean of the centres of the cells under any pose. */
FP_API fp_point fp_pose_to_point(const fp_unit *unit, fp_cell_size size, fp_pose pose);

/* Where a click puts a unit: the pose with this heading that is drawn nearest to the point. It may
 * not fit. */
FP_API fp_pose fp_point_to_pose(const fp_unit *unit, fp_cell_size size, fp_point point,
                                int32_t heading);

#ifdef __cplusplus
}
#endif

#endif
