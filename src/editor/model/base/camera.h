/* The camera, which converts between cells and the pixels of a pane, and where badges, heading
 * handles and links' arrows lie in a pane. The view draws them there, and the tools grab them
 * there. */
#ifndef MODEL_CAMERA_H
#define MODEL_CAMERA_H

#include "base/cells.h"

typedef struct point {
    double x, y;
} point;

typedef struct camera {
    point centre;      /* in columns and rows */
    double zoom;       /* pixels between neighbouring centres */
    int width, height; /* of the pane */
    bool dense;        /* the screen has two pixels or more to a point */
    bool fitted;       /* shows the whole map, until the user moves it */
} camera;

/* From this zoom on, cells are whole pixels apart and are drawn as shapes. */
enum { SHAPE_ZOOM = 6, MAX_ZOOM = 240 };

typedef struct grid_projection {
    fp_grid grid;
    point pitch;  /* pixels between columns, and between rows */
    point origin; /* the centre of cell (0, 0), were it not shifted */
    double size;  /* pixels between neighbouring centres */
} grid_projection;

/* Cells of about this size, with the origin at (0, 0). */
grid_projection projection_of_size(fp_grid grid, double size);
grid_projection camera_projection(const camera *view, fp_grid grid);

/* Whether this row or column of hexes is the one moved by half a cell. */
static inline bool line_is_shifted(fp_grid grid, int32_t line) {
    return (line & 1) == (grid == FP_GRID_HEX_ODD_R || grid == FP_GRID_HEX_ODD_Q);
}

static inline point cell_centre(const grid_projection *projection, fp_cell cell) {
    point at = {cell.x, cell.y};
    if (is_flat_topped(projection->grid)) {
        at.y += line_is_shifted(projection->grid, cell.x) * 0.5;
    } else if (projection->grid != FP_GRID_SQUARE) {
        at.x += line_is_shifted(projection->grid, cell.y) * 0.5;
    }
    return (point){projection->origin.x + at.x * projection->pitch.x,
                   projection->origin.y + at.y * projection->pitch.y};
}

/* The cell may be off the map. */
fp_cell cell_at(const grid_projection *projection, point pixel);

/* Every cell that may show between two corners. */
cell_box cells_between(const grid_projection *projection, point top_left, point bottom_right);

/* The map's size in columns and rows, including the parts of hexes that stick out. */
point map_extent(const fp_map *map);

void camera_fit(camera *view, const fp_map *map);
/* A camera that was fitted stays so. */
void camera_resize(camera *view, const fp_map *map, int width, int height);
void camera_zoom(camera *view, const fp_map *map, point pixel, double factor);
void camera_pan(camera *view, const fp_map *map, point pixels);
void camera_look_at(camera *view, const fp_map *map, point centre);

/* The direction in which a unit with this heading, which may be a fraction, points. */
point heading_direction(fp_grid grid, double heading);

/* Whether the unit's heading matters, so that its start has a handle to turn it by. */
static inline bool has_heading(const fp_unit_def *unit) {
    return unit->facing.enabled || unit->turns;
}

/* The heading at which the footprint lies. */
static inline double shape_heading(const fp_unit_def *unit, double heading) {
    return unit->fixed_shape ? 0 : heading;
}

/* Where the heading handle is: the middle of the footprint's front edge. A NULL unit stands for one
 * cell, such as a goal. */
point heading_handle_place(const grid_projection *projection, const fp_unit_def *unit, point anchor,
                           double heading);

/* Pixels to a point of the screen, and the same times the size of the interface. */
typedef struct pixel_scale {
    double density, interface;
} pixel_scale;

/* The disc with an S or a G. */
typedef struct badge {
    point centre;
    double radius;
    bool is_at_corner; /* of the footprint; in small cells it is centred on the anchor */
} badge;

badge badge_place(const grid_projection *projection, pixel_scale scale, const fp_shape *shape,
                  fp_pose pose, bool start);

/* Half the width of a heading handle. */
double heading_handle_size(const grid_projection *projection, double density);

/* A point on a link's arrow, which is a shallow arch. `share` is from 0 at `from` to 1 at `to`. */
point arch_place(const grid_projection *projection, fp_cell from, fp_cell to, double share);

/* Whether only a link can join these cells. */
static inline bool is_leap(fp_grid grid, fp_cell from, fp_cell to) {
    return fp_grid_ring(grid, fp_grid_between(grid, from, to)) > 1;
}

double pixels_between(point a, point b);

#endif
