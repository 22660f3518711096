#include "layers/figures.h"

#include <math.h>

static const double full_turn = 6.283185307179586;

static vertex turned(vertex at, vertex by) {
    return (vertex){at.x * by.x - at.y * by.y, at.x * by.y + at.y * by.x};
}

static vertex turn_of(fp_grid grid, double heading) {
    const double angle = full_turn * heading / fp_grid_headings(grid);
    return (vertex){cos(angle), sin(angle)};
}

vertex heading_vector(fp_grid grid, double heading) {
    return vertex_of(heading_direction(grid, heading));
}

/* A regular square or hex whose neighbours are 1 apart, and the factors that scale it to the
 * projection. They differ a little, because a cell's pitch is whole pixels. */
typedef struct true_cell {
    vertex corners[MAX_SIDES];
    size_t count;
    vertex stretch;
} true_cell;

static true_cell true_cell_of(const grid_projection *projection) {
    static const double third = 0.28867513459481287; /* half a hex's side */
    static const vertex square[] = {{0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}, {-0.5, -0.5}};
    const vertex pointy[] = {{0.5, -third}, {0.5, third},   {0, 2 * third},
                             {-0.5, third}, {-0.5, -third}, {0, -2 * third}};
    const point unit = projection_of_size(projection->grid, 1).pitch;
    true_cell cell = {.count = (size_t)fp_grid_headings(projection->grid),
                      .stretch = {projection->pitch.x / unit.x, projection->pitch.y / unit.y}};
    const vertex tilt =
        is_flat_topped(projection->grid) ? (vertex){3 * third, 0.5} : (vertex){1, 0};
    for (size_t i = 0; i < cell.count; i++) {
        cell.corners[i] = projection->grid == FP_GRID_SQUARE ? square[i] : turned(pointy[i], tilt);
    }
    return cell;
}

static void place_corners(const true_cell *cell, point anchor, vertex centre, double shrink,
                          vertex turn, vertex corners[MAX_SIDES]) {
    for (size_t i = 0; i < cell->count; i++) {
        const vertex at = turned((vertex){centre.x + cell->corners[i].x * shrink,
                                          centre.y + cell->corners[i].y * shrink},
                                 turn);
        corners[i] = (vertex){anchor.x + at.x * cell->stretch.x, anchor.y + at.y * cell->stretch.y};
    }
}

size_t cell_corners(const grid_projection *projection, point centre, double inset,
                    vertex corners[MAX_SIDES]) {
    const true_cell cell = true_cell_of(projection);
    place_corners(&cell, centre, (vertex){0, 0}, 1 - 2 * inset / projection->size, (vertex){1, 0},
                  corners);
    return cell.count;
}

void fill_cell(const surface *target, const grid_projection *projection, point centre, double inset,
               rgb color, uint32_t alpha) {
    vertex corners[MAX_SIDES];
    surface_polygon(target, corners, cell_corners(projection, centre, inset, corners), color,
                    alpha);
}

static void outline(const surface *target, const vertex *corners, size_t count, double width,
                    rgb color) {
    for (size_t i = 0; i < count; i++) {
        surface_line(target, corners[i], corners[(i + 1) % count], width, color);
    }
}

void outline_cell(const surface *target, const grid_projection *projection, point centre,
                  double width, rgb color) {
    vertex corners[MAX_SIDES];
    outline(target, corners, cell_corners(projection, centre, 0, corners), width, color);
}

void outline_between(const surface *target, vertex low, vertex high, double width, rgb color) {
    const vertex corners[] = {low, {high.x, low.y}, high, {low.x, high.y}};
    outline(target, corners, 4, width, color);
}

void draw_footprint(const surface *target, const grid_projection *projection, const fp_shape *shape,
                    point anchor, double heading, figure_style style) {
    const true_cell cell = true_cell_of(projection);
    const vertex turn = turn_of(projection->grid, heading);
    const vertex along_a = heading_vector(projection->grid, 0);
    const vertex along_b = heading_vector(projection->grid, 1);
    fp_offset offsets[FP_MAX_SHAPE_CELLS];
    const size_t count = fp_shape_offsets(shape, offsets, FP_MAX_SHAPE_CELLS);
    for (int outlining = style.alpha == 0; outlining <= (style.line > 0); outlining++) {
        for (size_t i = 0; i < count; i++) {
            const fp_offset at = offsets[i];
            const vertex centre = {at.a * along_a.x + at.b * along_b.x,
                                   at.a * along_a.y + at.b * along_b.y};
            vertex corners[MAX_SIDES];
            place_corners(&cell, anchor, centre, 1, turn, corners);
            if (!outlining) {
                surface_polygon(target, corners, cell.count, style.color, style.alpha);
            }
            for (size_t side = 0; outlining && side < cell.count; side++) {
                const fp_offset step =
                    fp_grid_turn(projection->grid, (fp_offset){1, 0}, (int32_t)side);
                if (!fp_shape_has(shape, (fp_offset){at.a + step.a, at.b + step.b})) {
                    surface_line(target, corners[side], corners[(side + 1) % cell.count],
                                 style.line, style.color);
                }
            }
        }
    }
}

void draw_arrow(const surface *target, vertex tip, vertex direction, double size, rgb color) {
    const vertex left = turned((vertex){-size, -0.6 * size}, direction);
    const vertex right = turned((vertex){-size, 0.6 * size}, direction);
    const vertex corners[] = {
        tip, {tip.x + right.x, tip.y + right.y}, {tip.x + left.x, tip.y + left.y}};
    surface_polygon(target, corners, 3, color, OPAQUE);
}

static void draw_wedge(const surface *target, point base, vertex way, double length,
                       double half_width, rgb color) {
    const vertex corners[] = {{base.x + way.x * length, base.y + way.y * length},
                              {base.x - way.y * half_width, base.y + way.x * half_width},
                              {base.x + way.y * half_width, base.y - way.x * half_width}};
    surface_polygon(target, corners, COUNT_OF(corners), color, OPAQUE);
}

/* Wide and blunt, so that it is easy to see and stops short of the next cell's numbers. */
void draw_heading_handle(const surface *target, fp_grid grid, point base, double heading,
                         double size, rgb color) {
    const vertex way = heading_vector(grid, heading);
    const double rim = fmax(1.2, size * 0.1);
    draw_wedge(target, base, way, size * 0.75 + rim, size + rim * 1.3, 0xFFFFFF);
    draw_wedge(target, base, way, size * 0.75, size, color);
}

void draw_arch(const surface *target, const grid_projection *projection, fp_cell from, fp_cell to,
               arch_style style) {
    const double length =
        pixels_between(cell_centre(projection, from), cell_centre(projection, to));
    const double piece = fmax(style.dashed ? 2.2 * style.width : 0, 6);
    const int pieces = (int)fmin(length / piece / 2, style.dashed ? 400 : 12) * 2 + 3;
    const double gap = fmin(style.gap / fmax(length, 1), 0.3);
    const double span = (1 - 2 * gap) / pieces;
    for (int i = 0; i < pieces; i += style.dashed ? 2 : 1) {
        surface_line(target, vertex_of(arch_place(projection, from, to, gap + span * i)),
                     vertex_of(arch_place(projection, from, to, gap + span * (i + 1))), style.width,
                     style.color);
    }
}

void draw_cross(const surface *target, vertex centre, double arm, double width, rgb color) {
    for (int slope = -1; slope <= 1; slope += 2) {
        surface_line(target, (vertex){centre.x - arm, centre.y - arm * slope},
                     (vertex){centre.x + arm, centre.y + arm * slope}, width, color);
    }
}

double turn_between(fp_grid grid, fp_pose from, fp_pose to) {
    return remainder(to.heading - from.heading, fp_grid_headings(grid));
}
