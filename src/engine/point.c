/* Between cells and points. Hexes are worked out as if they lay in rows; for columns the two axes
 * are exchanged. */
#include <footpath/point.h>

#include "map/geometry.h"

#include <math.h>

/* Rows of hexes interlock, so they lie this share of a hex's height apart. */
static const double ROW_PITCH = 0.75;

/* Far off any map, and small enough for sums of coordinates to fit an int32_t. */
static const double FAR_CELL = 1 << 28;

static fp_point transposed(fp_point point) {
    return (fp_point){point.y, point.x};
}

/* In cell widths. */
static double row_shift(fp_grid grid, int32_t row) {
    const bool odd_shifted = grid == FP_GRID_HEX_ODD_R || grid == FP_GRID_HEX_ODD_Q;
    return (row % 2 != 0) == odd_shifted ? 0.5 : 0;
}

/* fmax takes NaN for the lower limit. */
static int32_t whole_part(double value) {
    return (int32_t)fmin(fmax(floor(value), -FAR_CELL), FAR_CELL);
}

/* In cell widths and heights. */
static fp_point center_in_rows(fp_grid grid, int32_t column, int32_t row) {
    return (fp_point){column + 0.5 + row_shift(grid, row), row * ROW_PITCH + 0.5};
}

/* A point lies in one of two rows: in the hex whose centre is nearest, were the hexes regular. */
static fp_cell hex_in_rows(fp_grid grid, fp_point point) {
    const int32_t lower_row = whole_part(point.y / ROW_PITCH);
    fp_cell cells[2];
    double distances[2];
    for (int32_t i = 0; i < 2; i++) {
        cells[i] = (fp_cell){whole_part(point.x - row_shift(grid, lower_row - i)), lower_row - i};
        const fp_point center = center_in_rows(grid, cells[i].x, cells[i].y);
        const fp_point away = {point.x - center.x, point.y - center.y};
        distances[i] = 3 * away.x * away.x + 4 * away.y * away.y;
    }
    return cells[distances[1] < distances[0]];
}

fp_point fp_cell_to_point(fp_grid grid, fp_cell_size size, fp_cell cell) {
    const fp_point center = grid == FP_GRID_SQUARE ? (fp_point){cell.x + 0.5, cell.y + 0.5}
                            : shifts_columns(grid)
                                ? transposed(center_in_rows(grid, cell.y, cell.x))
                                : center_in_rows(grid, cell.x, cell.y);
    return (fp_point){center.x * size.width, center.y * size.height};
}

fp_cell fp_point_to_cell(fp_grid grid, fp_cell_size size, fp_point point) {
    const fp_point scaled = {point.x / size.width, point.y / size.height};
    if (grid == FP_GRID_SQUARE) {
        return (fp_cell){whole_part(scaled.x), whole_part(scaled.y)};
    }
    if (!shifts_columns(grid)) {
        return hex_in_rows(grid, scaled);
    }
    const fp_cell cell = hex_in_rows(grid, transposed(scaled));
    return (fp_cell){cell.y, cell.x};
}

fp_point fp_pose_to_point(const fp_unit *unit, fp_cell_size size, fp_pose pose) {
    const fp_grid grid = fp_map_grid(fp_unit_map(unit));
    fp_cell cells[FP_MAX_SHAPE_CELLS];
    const size_t count = fp_unit_cells(unit, pose, cells, FP_MAX_SHAPE_CELLS);
    fp_point sum = {0, 0};
    for (size_t i = 0; i < count; i++) {
        const fp_point center = fp_cell_to_point(grid, size, cells[i]);
        sum = (fp_point){sum.x + center.x, sum.y + center.y};
    }
    return (fp_point){sum.x / (double)count, sum.y / (double)count};
}

/* The way from a footprint's anchor to its centre is the same at every cell. */
fp_pose fp_point_to_pose(const fp_unit *unit, fp_cell_size size, fp_point point, int32_t heading) {
    const fp_grid grid = fp_map_grid(fp_unit_map(unit));
    const fp_pose origin = {{0, 0}, heading};
    const fp_point anchor = fp_cell_to_point(grid, size, origin.cell);
    const fp_point center = fp_pose_to_point(unit, size, origin);
    const fp_point wanted = {point.x + anchor.x - center.x, point.y + anchor.y - center.y};
    return (fp_pose){fp_point_to_cell(grid, size, wanted), heading};
}
