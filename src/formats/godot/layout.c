/* The geometry of Godot's tile maps. Columns that shift are rows with x and y swapped. */
#include "godot/layout.h"

#include <math.h>

enum { FARTHEST_CELL = 1 << 27 };

fp_transform fp_transform_product(fp_transform outer, fp_transform inner) {
    const fp_transform turn = {outer.across, outer.down, {0, 0}};
    return (fp_transform){fp_transformed(&turn, inner.across), fp_transformed(&turn, inner.down),
                          fp_transformed(&outer, inner.origin)};
}

fp_transform fp_transform_inverse(fp_transform transform) {
    const double area = fp_transform_area(&transform);
    fp_transform inverse = {{transform.down.y / area, -transform.across.y / area},
                            {-transform.down.x / area, transform.across.x / area},
                            {0, 0}};
    inverse.origin =
        fp_transformed(&inverse, (fp_art_point){-transform.origin.x, -transform.origin.y});
    return inverse;
}

static fp_art_point swapped_if(bool swaps, fp_art_point point) {
    return swaps ? (fp_art_point){point.y, point.x} : point;
}

static int32_t parity(int32_t number) {
    return number % 2 != 0;
}

/* Whether this row lies half a cell further right. */
static int32_t shift(const fp_godot_layout *layout, int32_t row) {
    return parity(row) ^ (layout->numbering == FP_GODOT_STACKED_OFFSET);
}

fp_art_point fp_godot_centre(const fp_godot_layout *layout, fp_cell cell) {
    if (layout->shape == FP_GODOT_SQUARES) {
        return (fp_art_point){cell.x, cell.y};
    }
    const bool swaps = layout->shifts_columns;
    const double x = swaps ? cell.y : cell.x;
    const double y = swaps ? cell.x : cell.y;
    /* Swapping turns each "right" layout into its "down" one. */
    switch ((int)layout->numbering ^ swaps) {
    case FP_GODOT_STAIRS_RIGHT:
        return swapped_if(swaps, (fp_art_point){x + y / 2, y});
    case FP_GODOT_STAIRS_DOWN:
        return swapped_if(swaps, (fp_art_point){x / 2, 2 * y + x});
    case FP_GODOT_DIAMOND_RIGHT:
        return swapped_if(swaps, (fp_art_point){(x + y) / 2, y - x});
    case FP_GODOT_DIAMOND_DOWN:
        return swapped_if(swaps, (fp_art_point){(x - y) / 2, y + x});
    default:
        return swapped_if(swaps, (fp_art_point){x + shift(layout, (int32_t)y) / 2.0, y});
    }
}

fp_godot_layout fp_godot_4_layout(int32_t shape, int32_t numbering, bool shifts_columns,
                                  fp_art_point size) {
    static const struct {
        fp_godot_shape shape;
        double row_step;
    } SHAPES[] = {{FP_GODOT_SQUARES, 1},
                  {FP_GODOT_DIAMONDS, 0.5},
                  {FP_GODOT_HEXES, 1},
                  {FP_GODOT_HEXES, 0.75}};
    const fp_art_point step = swapped_if(shifts_columns, (fp_art_point){1, SHAPES[shape].row_step});
    fp_godot_layout layout = {
        SHAPES[shape].shape,
        (fp_godot_numbering)numbering,
        shifts_columns,
        size,
        {{size.x * step.x, 0}, {0, size.y * step.y}, {size.x / 2, size.y / 2}}};
    if (layout.shape == FP_GODOT_DIAMONDS && numbering >= FP_GODOT_DIAMOND_RIGHT) {
        const fp_transform slant = {fp_godot_centre(&layout, (fp_cell){1, 0}),
                                    fp_godot_centre(&layout, (fp_cell){0, 1}),
                                    {0, 0}};
        layout.to_pixels = fp_transform_product(layout.to_pixels, slant);
        layout.shape = FP_GODOT_SQUARES;
    }
    return layout;
}

fp_godot_layout fp_godot_3_layout(int32_t half_offset, fp_art_point size, fp_transform cells) {
    enum { OFFSET_X, OFFSET_Y, NO_OFFSET, NEGATIVE_X, NEGATIVE_Y };
    fp_godot_layout layout = {.tile_size = size};
    fp_art_point centre = {0.5, 0.5};
    if (half_offset != NO_OFFSET) {
        layout.shifts_columns = half_offset == OFFSET_Y || half_offset == NEGATIVE_Y;
        layout.numbering = half_offset > NO_OFFSET ? FP_GODOT_STACKED_OFFSET : FP_GODOT_STACKED;
        /* Godot 3 does not say what shape its shifted cells are. Hexes are about as far apart as
           their rows, and the usual diamonds four times as far. Both overlap the next row. */
        const fp_art_point step = swapped_if(layout.shifts_columns, size);
        layout.shape = step.x >= 3 * step.y ? FP_GODOT_DIAMONDS : FP_GODOT_HEXES;
        centre = swapped_if(layout.shifts_columns,
                            (fp_art_point){half_offset > NO_OFFSET ? 0 : 0.5,
                                           layout.shape == FP_GODOT_HEXES ? 2.0 / 3 : 1});
    }
    layout.to_pixels = fp_transform_product(cells, (fp_transform){{1, 0}, {0, 1}, centre});
    return layout;
}

/* A point on the line between two cells belongs to the later, whatever the rounding. */
static int32_t nearest(double number) {
    return (int32_t)fmax(-FARTHEST_CELL, fmin(floor(number + 0.5 + 1e-6), FARTHEST_CELL));
}

static fp_cell hex_at(const fp_godot_layout *layout, fp_art_point point) {
    const fp_art_point in_rows = swapped_if(layout->shifts_columns, point);
    const int32_t upper = nearest(in_rows.y - 0.5);
    fp_cell best = {0, 0};
    double least = INFINITY;
    for (int32_t row = upper; row <= upper + 1; row++) {
        const double along = in_rows.x - shift(layout, row) / 2.0;
        const double distance = hypot(along - nearest(along), (in_rows.y - row) * sqrt(0.75));
        if (!(distance > least + 1e-6)) {
            least = distance;
            best = (fp_cell){nearest(along), row};
        }
    }
    return layout->shifts_columns ? (fp_cell){best.y, best.x} : best;
}

/* From the level's cells to grid units. x runs down to the right, as in Godot's "diamond down". */
static fp_transform diamonds(const fp_godot_layout *layout) {
    const fp_art_point half = swapped_if(layout->shifts_columns, (fp_art_point){0.5, 1});
    return (fp_transform){half, {-half.x, half.y}, fp_godot_centre(layout, (fp_cell){0, 0})};
}

fp_cell fp_godot_level_cell(const fp_godot_layout *layout, fp_art_point point) {
    if (layout->shape == FP_GODOT_HEXES) {
        return hex_at(layout, point);
    }
    if (layout->shape == FP_GODOT_DIAMONDS) {
        const fp_transform to_level = fp_transform_inverse(diamonds(layout));
        point = fp_transformed(&to_level, point);
    }
    return (fp_cell){nearest(point.x), nearest(point.y)};
}

fp_art_point fp_godot_level_centre(const fp_godot_layout *layout, fp_cell cell) {
    const fp_art_point point = {cell.x, cell.y};
    if (layout->shape == FP_GODOT_DIAMONDS) {
        const fp_transform from_level = diamonds(layout);
        return fp_transformed(&from_level, point);
    }
    if (layout->shape == FP_GODOT_SQUARES) {
        return point;
    }
    return layout->shifts_columns ? (fp_art_point){point.x, point.y + shift(layout, cell.x) / 2.0}
                                  : (fp_art_point){point.x + shift(layout, cell.y) / 2.0, point.y};
}

fp_grid fp_godot_level_grid(const fp_godot_layout *layout, fp_cell origin) {
    if (layout->shape != FP_GODOT_HEXES) {
        return FP_GRID_SQUARE;
    }
    if (layout->shifts_columns) {
        return shift(layout, origin.x) ? FP_GRID_HEX_EVEN_Q : FP_GRID_HEX_ODD_Q;
    }
    return shift(layout, origin.y) ? FP_GRID_HEX_EVEN_R : FP_GRID_HEX_ODD_R;
}

double fp_godot_off_centre(const fp_godot_layout *layout, fp_art_point point) {
    const fp_art_point centre = fp_godot_level_centre(layout, fp_godot_level_cell(layout, point));
    return fmax(fabs(point.x - centre.x), fabs(point.y - centre.y));
}
