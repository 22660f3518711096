/* Cells and footprints as shapes, at any place and angle. */
#ifndef VIEW_FIGURES_H
#define VIEW_FIGURES_H

#include "base/camera.h"
#include "base/planes.h"
#include "stamp.h"
#include "ui.h"

static inline vertex vertex_of(point at) {
    return (vertex){at.x, at.y};
}

/* Clockwise, `inset` pixels inside the cell; side k faces neighbour k. Returns how many. */
size_t cell_corners(const grid_projection *projection, point centre, double inset,
                    vertex corners[MAX_SIDES]);

void fill_cell(const surface *target, const grid_projection *projection, point centre, double inset,
               rgb color, uint32_t alpha);
void outline_cell(const surface *target, const grid_projection *projection, point centre,
                  double width, rgb color);

/* Stamps at the corner of a cell's box, which must start on a whole pixel. */
static inline void stamp_cell(const surface *target, const grid_projection *projection,
                              const stamp *shape, fp_cell cell, rgb color) {
    const point centre = cell_centre(projection, cell);
    stamp_draw(target, shape, (int)(centre.x - projection->pitch.x / 2),
               (int)(centre.y - projection->pitch.y / 2), color);
}

void outline_between(const surface *target, vertex low, vertex high, double width, rgb color);

/* The direction in which a unit with this heading, which may be a fraction, points. */
vertex heading_vector(fp_grid grid, double heading);

typedef struct figure_style {
    rgb color;
    uint32_t alpha; /* of the fill; 0 for none */
    double line;    /* the outline's width; 0 for none */
} figure_style;

void draw_footprint(const surface *target, const grid_projection *projection, const fp_shape *shape,
                    point anchor, double heading, figure_style style);

void draw_arrow(const surface *target, vertex tip, vertex direction, double size, rgb color);

void draw_cross(const surface *target, vertex centre, double arm, double width, rgb color);

/* `base` is from heading_handle_place. */
void draw_heading_handle(const surface *target, fp_grid grid, point base, double heading,
                         double size, rgb color);

typedef struct arch_style {
    rgb color;
    double width;
    double gap; /* in pixels, left out at each end */
    bool dashed;
} arch_style;

void draw_arch(const surface *target, const grid_projection *projection, fp_cell from, fp_cell to,
               arch_style style);

/* In headings, the short way round. */
double turn_between(fp_grid grid, fp_pose from, fp_pose to);

#endif
