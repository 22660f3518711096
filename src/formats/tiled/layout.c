/* The geometry of Tiled's orientations, with sizes rounded as Tiled rounds them. */
#include "tiled/layout.h"

#include "tiled/tree.h"

#include <math.h>

enum { MAX_TILE_SIDE = 1 << 20 };

static bool is_shifting(const fp_tiled_layout *layout) {
    return layout->orientation == FP_TILED_STAGGERED || layout->orientation == FP_TILED_HEXAGONAL;
}

/* 1 for a row or column that is shifted by half a cell, else 0. */
static int64_t shift(const fp_tiled_layout *layout, int64_t line) {
    return (line % 2 != 0) != layout->shifts_even;
}

static int64_t floor_half(int64_t value) {
    return (value - (value < 0)) / 2;
}

fp_tiled_layout fp_tiled_read_layout(fp_tiled_node map) {
    static const char *const ORIENTATIONS[] = {"orthogonal", "isometric", "staggered",
                                               "hexagonal",  "oblique",   NULL};
    static const char *const AXES[] = {"y", "x", NULL};
    static const char *const PARITIES[] = {"odd", "even", NULL};
    fp_tiled_layout layout = {.orientation = (fp_tiled_orientation)fp_tiled_choice(
                                  fp_tiled_required(map, "orientation"), ORIENTATIONS)};
    const int64_t least = is_shifting(&layout) ? 2 : 1;
    layout.tile_width =
        fp_tiled_integer(fp_tiled_required(map, "tilewidth"), least, MAX_TILE_SIDE, least);
    layout.tile_height =
        fp_tiled_integer(fp_tiled_required(map, "tileheight"), least, MAX_TILE_SIDE, least);
    if (is_shifting(&layout)) {
        layout.shifts_columns = fp_tiled_choice(fp_tiled_member(map, "staggeraxis"), AXES) == 1;
        layout.shifts_even = fp_tiled_choice(fp_tiled_member(map, "staggerindex"), PARITIES) == 1;
    }
    if (layout.orientation == FP_TILED_HEXAGONAL) {
        layout.hex_side =
            fp_tiled_integer(fp_tiled_member(map, "hexsidelength"), 0, MAX_TILE_SIDE, 0);
    }
    return layout;
}

/* A staggered map is an isometric one cut to a rectangle: this gives the isometric cell. */
static fp_tiled_cell isometric_cell(const fp_tiled_layout *layout, fp_tiled_cell cell) {
    if (layout->orientation != FP_TILED_STAGGERED) {
        return cell;
    }
    const int64_t across = layout->shifts_columns ? cell.x : 2 * cell.x + shift(layout, cell.y);
    const int64_t down = layout->shifts_columns ? 2 * cell.y + shift(layout, cell.x) : cell.y;
    return (fp_tiled_cell){floor_half(down + across), floor_half(down - across)};
}

fp_tiled_frame fp_tiled_frame_of(const fp_tiled_layout *layout, fp_tiled_box source) {
    const int64_t right = source.x + source.width - 1;
    const int64_t bottom = source.y + source.height - 1;
    const int64_t left = isometric_cell(layout, (fp_tiled_cell){source.x, source.y}).x;
    const int64_t top = isometric_cell(layout, (fp_tiled_cell){right, source.y}).y;
    fp_tiled_frame frame = {
        .layout = *layout,
        .source = source,
        .target = {left, top, isometric_cell(layout, (fp_tiled_cell){right, bottom}).x - left + 1,
                   isometric_cell(layout, (fp_tiled_cell){source.x, bottom}).y - top + 1},
        .grid = FP_GRID_SQUARE};
    if (layout->orientation == FP_TILED_HEXAGONAL && layout->shifts_columns) {
        frame.grid = shift(layout, source.x) ? FP_GRID_HEX_EVEN_Q : FP_GRID_HEX_ODD_Q;
    } else if (layout->orientation == FP_TILED_HEXAGONAL) {
        frame.grid = shift(layout, source.y) ? FP_GRID_HEX_EVEN_R : FP_GRID_HEX_ODD_R;
    }
    return frame;
}

bool fp_tiled_box_contains(fp_tiled_box box, fp_tiled_cell cell) {
    return cell.x >= box.x && cell.x < box.x + box.width && cell.y >= box.y &&
           cell.y < box.y + box.height;
}

fp_cell fp_tiled_level_cell(const fp_tiled_frame *frame, fp_tiled_cell cell) {
    const fp_tiled_cell square = isometric_cell(&frame->layout, cell);
    return (fp_cell){(int32_t)(square.x - frame->target.x), (int32_t)(square.y - frame->target.y)};
}

fp_tiled_point fp_tiled_to_screen(const fp_tiled_layout *layout, fp_tiled_point pixels) {
    if (layout->orientation != FP_TILED_ISOMETRIC) {
        return pixels;
    }
    const double stretch = (double)layout->tile_width / (double)layout->tile_height;
    return (fp_tiled_point){(pixels.x - pixels.y) * stretch / 2, (pixels.x + pixels.y) / 2};
}

/* The measures of rows that shift, rounded as Tiled rounds them. Transposed for columns. */
typedef struct row_metrics {
    int64_t half_width, step, height;
} row_metrics;

static row_metrics rows_of(const fp_tiled_layout *layout) {
    const int64_t width = layout->shifts_columns ? layout->tile_height : layout->tile_width;
    const int64_t height = layout->shifts_columns ? layout->tile_width : layout->tile_height;
    const int64_t tip = (height - layout->hex_side) / 2;
    return (row_metrics){width / 2, tip + layout->hex_side, 2 * tip + layout->hex_side};
}

fp_tiled_point fp_tiled_centre(const fp_tiled_layout *layout, fp_tiled_cell cell) {
    if (layout->orientation == FP_TILED_ISOMETRIC) {
        return (fp_tiled_point){(double)(cell.x - cell.y) * (double)layout->tile_width / 2,
                                (double)(cell.x + cell.y + 1) * (double)layout->tile_height / 2};
    }
    if (!is_shifting(layout)) {
        return (fp_tiled_point){((double)cell.x + 0.5) * (double)layout->tile_width,
                                ((double)cell.y + 0.5) * (double)layout->tile_height};
    }
    const row_metrics rows = rows_of(layout);
    const int64_t row = layout->shifts_columns ? cell.x : cell.y;
    const int64_t column = layout->shifts_columns ? cell.y : cell.x;
    const double along = (double)(2 * column + shift(layout, row) + 1) * (double)rows.half_width;
    const double across = (double)row * (double)rows.step + (double)rows.height / 2;
    return layout->shifts_columns ? (fp_tiled_point){across, along}
                                  : (fp_tiled_point){along, across};
}

/* A point may lie in either of two overlapping rows, and belongs to the cell with the nearer
 * centre. For diamonds, the distance is the sum of those along both axes, in tiles. */
static fp_tiled_cell shifted_cell_at(const fp_tiled_layout *layout, fp_tiled_point screen) {
    const row_metrics rows = rows_of(layout);
    const double along = layout->shifts_columns ? screen.y : screen.x;
    const double across = layout->shifts_columns ? screen.x : screen.y;
    const int64_t last_row = (int64_t)floor(across / (double)rows.step);
    fp_tiled_cell nearest = {0, 0};
    double least = INFINITY;
    for (int64_t row = last_row; row >= last_row - 1; row--) {
        const int64_t column =
            floor_half((int64_t)floor(along / (double)rows.half_width) - shift(layout, row));
        const fp_tiled_cell cell =
            layout->shifts_columns ? (fp_tiled_cell){row, column} : (fp_tiled_cell){column, row};
        const fp_tiled_point centre = fp_tiled_centre(layout, cell);
        const double dx = fabs(screen.x - centre.x);
        const double dy = fabs(screen.y - centre.y);
        const double distance = layout->orientation == FP_TILED_HEXAGONAL
                                    ? dx * dx + dy * dy
                                    : dx * (double)floor_half(layout->tile_height) +
                                          dy * (double)floor_half(layout->tile_width);
        if (distance < least) {
            least = distance;
            nearest = cell;
        }
    }
    return nearest;
}

fp_tiled_cell fp_tiled_cell_at(const fp_tiled_layout *layout, fp_tiled_point screen) {
    /* A point that was snapped to the grid must not slip into the cell before by rounding. */
    const double slack = 1e-9;
    if (is_shifting(layout)) {
        return shifted_cell_at(layout, screen);
    }
    const double x = screen.x / (double)layout->tile_width;
    const double y = screen.y / (double)layout->tile_height;
    const bool slanted = layout->orientation == FP_TILED_ISOMETRIC;
    return (fp_tiled_cell){(int64_t)floor((slanted ? y + x : x) + slack),
                           (int64_t)floor((slanted ? y - x : y) + slack)};
}
