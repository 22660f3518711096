/* Where Godot puts each cell of a tile map, and which cell of a level a point is in.
 *
 * Both are worked out in grid units, in which a cell has an area of 1. Squares have their centres
 * at whole numbers, also when a transform slants them into diamonds. The other shapes lie in rows
 * that are 1 apart, every second row being shifted by a half; or likewise in columns. */
#ifndef FORMATS_GODOT_LAYOUT_H
#define FORMATS_GODOT_LAYOUT_H

#include <formats/import.h>

/* Takes x,y to origin + x * across + y * down. */
typedef struct fp_transform {
    fp_art_point across, down, origin;
} fp_transform;

#define FP_IDENTITY ((fp_transform){{1, 0}, {0, 1}, {0, 0}})

static inline fp_art_point fp_transformed(const fp_transform *by, fp_art_point point) {
    return (fp_art_point){by->origin.x + point.x * by->across.x + point.y * by->down.x,
                          by->origin.y + point.x * by->across.y + point.y * by->down.y};
}

/* What it multiplies an area by; negative if it mirrors. */
static inline double fp_transform_area(const fp_transform *transform) {
    return transform->across.x * transform->down.y - transform->across.y * transform->down.x;
}

/* `inner` is applied first. */
fp_transform fp_transform_product(fp_transform outer, fp_transform inner);

/* Its area must not be 0. */
fp_transform fp_transform_inverse(fp_transform transform);

typedef enum fp_godot_shape {
    FP_GODOT_SQUARES,
    FP_GODOT_DIAMONDS, /* in shifted rows; the level turns them by 45 degrees */
    FP_GODOT_HEXES
} fp_godot_shape;

/* How the cells of shifted rows are numbered: Godot's tile_layout. */
typedef enum fp_godot_numbering {
    FP_GODOT_STACKED,
    FP_GODOT_STACKED_OFFSET,
    FP_GODOT_STAIRS_RIGHT,
    FP_GODOT_STAIRS_DOWN,
    FP_GODOT_DIAMOND_RIGHT,
    FP_GODOT_DIAMOND_DOWN
} fp_godot_numbering;

typedef struct fp_godot_layout {
    fp_godot_shape shape;
    fp_godot_numbering numbering;
    bool shifts_columns;
    fp_art_point tile_size;
    fp_transform to_pixels; /* from grid units to the tile map's own pixels */
} fp_godot_layout;

/* From a Godot 4 tile set's tile_shape, tile_layout, tile_offset_axis and tile_size. */
fp_godot_layout fp_godot_4_layout(int32_t shape, int32_t numbering, bool shifts_columns,
                                  fp_art_point size);

/* From a Godot 3 tile map's cell_half_offset and cell_size, and the transform of its mode. */
fp_godot_layout fp_godot_3_layout(int32_t half_offset, fp_art_point size, fp_transform cells);

/* The centre of a cell as Godot numbers it, in grid units. */
fp_art_point fp_godot_centre(const fp_godot_layout *layout, fp_cell cell);

/* The cells of a level with this layout, before its top left one is made 0,0. They have Godot's
 * own numbers if it has squares, diamonds in a diamond layout, or stacked hexes. */
fp_cell fp_godot_level_cell(const fp_godot_layout *layout, fp_art_point point);
fp_art_point fp_godot_level_centre(const fp_godot_layout *layout, fp_cell cell);

/* The grid of a level whose top left cell is this one. */
fp_grid fp_godot_level_grid(const fp_godot_layout *layout, fp_cell origin);

/* How far the point is from the centre of its cell. */
double fp_godot_off_centre(const fp_godot_layout *layout, fp_art_point point);

#endif
