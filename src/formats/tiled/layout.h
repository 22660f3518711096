/* Where Tiled draws each cell, and which cell of a level that is. */
#ifndef FORMATS_TILED_LAYOUT_H
#define FORMATS_TILED_LAYOUT_H

#include "tiled/tree.h"

typedef enum fp_tiled_orientation {
    FP_TILED_ORTHOGONAL,
    FP_TILED_ISOMETRIC,
    FP_TILED_STAGGERED,
    FP_TILED_HEXAGONAL,
    FP_TILED_OBLIQUE
} fp_tiled_orientation;

/* Tiled's own coordinates of a cell, which may be negative. */
typedef struct fp_tiled_cell {
    int64_t x, y;
} fp_tiled_cell;

typedef struct fp_tiled_box {
    int64_t x, y, width, height;
} fp_tiled_box;

typedef struct fp_tiled_point {
    double x, y;
} fp_tiled_point;

typedef struct fp_tiled_layout {
    fp_tiled_orientation orientation;
    bool shifts_columns, shifts_even; /* for staggered and hexagonal maps */
    int64_t tile_width, tile_height, hex_side;
} fp_tiled_layout;

/* The level that holds a box of Tiled's cells. */
typedef struct fp_tiled_frame {
    fp_tiled_layout layout;
    fp_tiled_box source; /* in Tiled's coordinates */
    fp_tiled_box target; /* the same, or its bounds once a staggered map is turned square */
    fp_grid grid;
} fp_tiled_frame;

fp_tiled_layout fp_tiled_read_layout(fp_tiled_node map);
fp_tiled_frame fp_tiled_frame_of(const fp_tiled_layout *layout, fp_tiled_box source);
bool fp_tiled_box_contains(fp_tiled_box box, fp_tiled_cell cell);

/* The cell must be within the frame's source. */
fp_cell fp_tiled_level_cell(const fp_tiled_frame *frame, fp_tiled_cell cell);

/* Objects are placed in pixels, which on isometric maps run along the slanted axes. */
fp_tiled_point fp_tiled_to_screen(const fp_tiled_layout *layout, fp_tiled_point pixels);
fp_tiled_cell fp_tiled_cell_at(const fp_tiled_layout *layout, fp_tiled_point screen);

/* On the screen. */
fp_tiled_point fp_tiled_centre(const fp_tiled_layout *layout, fp_tiled_cell cell);

#endif
