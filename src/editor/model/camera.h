/* Between cells and the pixels of a pane. */
#ifndef MODEL_CAMERA_H
#define MODEL_CAMERA_H

#include "cells.h"

typedef struct point {
    double x, y;
} point;

typedef struct camera {
    point centre;      /* in columns and rows */
    double zoom;       /* pixels between neighbouring centres */
    int width, height; /* of the pane */
    bool fitted;       /* shows the whole map, until the user moves it */
} camera;

/* From this zoom on, cells are whole pixels apart and are drawn as shapes. */
enum { SHAPE_ZOOM = 6, MAX_ZOOM = 240 };

typedef struct projection {
    fp_grid grid;
    point pitch;  /* pixels between columns, and between rows */
    point origin; /* the centre of cell (0, 0), were it not shifted */
    double size;  /* pixels between neighbouring centres */
} projection;

/* Cells of about this size, with the origin at (0, 0). */
projection projection_of_size(fp_grid grid, double size);
projection camera_projection(const camera *view, fp_grid grid);

/* Whether this row or column of hexes is the one moved by half a cell. */
static inline bool line_is_shifted(fp_grid grid, int32_t line) {
    return (line & 1) == (grid == FP_GRID_HEX_ODD_R || grid == FP_GRID_HEX_ODD_Q);
}

static inline point cell_centre(const projection *lens, fp_cell cell) {
    point at = {cell.x, cell.y};
    if (is_flat_topped(lens->grid)) {
        at.y += line_is_shifted(lens->grid, cell.x) ? 0.5 : 0;
    } else if (lens->grid != FP_GRID_SQUARE) {
        at.x += line_is_shifted(lens->grid, cell.y) ? 0.5 : 0;
    }
    return (point){lens->origin.x + at.x * lens->pitch.x, lens->origin.y + at.y * lens->pitch.y};
}

/* The cell may be off the map. */
fp_cell cell_at(const projection *lens, point pixel);

/* Every cell that may show between two corners. */
cell_box cells_between(const projection *lens, point top_left, point bottom_right);

void camera_fit(camera *view, const fp_map *map);
void camera_zoom(camera *view, const fp_map *map, point pixel, double factor);
void camera_pan(camera *view, const fp_map *map, point pixels);
void camera_look_at(camera *view, const fp_map *map, point centre);

#endif
