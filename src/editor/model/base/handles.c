#include "base/handles.h"

#include <math.h>

point heading_direction(fp_grid grid, double heading) {
    const double full_turn = 6.283185307179586;
    const double angle =
        full_turn * (is_flat_topped(grid) ? heading + 0.5 : heading) / fp_grid_headings(grid);
    return (point){cos(angle), sin(angle)};
}

point nose_place(const grid_projection *projection, const fp_unit_def *unit, point anchor,
                 double heading) {
    fp_offset offsets[FP_MAX_SHAPE_CELLS];
    offsets[0] = (fp_offset){0, 0};
    const size_t count =
        unit != NULL ? fp_shape_offsets(&unit->shape, offsets, FP_MAX_SHAPE_CELLS) : 1;
    const double lies = unit != NULL ? shape_heading(unit, heading) : 0;
    const point along_a = heading_direction(projection->grid, lies);
    const point along_b = heading_direction(projection->grid, lies + 1);
    const point way = heading_direction(projection->grid, heading);
    double ahead = 0;
    double aside = 0;
    for (size_t i = 0; i < count; i++) {
        const point at = {offsets[i].a * along_a.x + offsets[i].b * along_b.x,
                          offsets[i].a * along_a.y + offsets[i].b * along_b.y};
        ahead = fmax(ahead, at.x * way.x + at.y * way.y);
        aside += (at.y * way.x - at.x * way.y) / (double)count;
    }
    ahead += 0.5;
    const point true_pitch = projection_of_size(projection->grid, 1).pitch;
    return (point){anchor.x + (way.x * ahead - way.y * aside) * projection->pitch.x / true_pitch.x,
                   anchor.y + (way.y * ahead + way.x * aside) * projection->pitch.y / true_pitch.y};
}

point arch_place(const grid_projection *projection, fp_cell from, fp_cell to, double share) {
    const point a = cell_centre(projection, from);
    const point b = cell_centre(projection, to);
    const double length = fmax(pixels_between(a, b), 1e-9);
    const double height = fmin(length * 0.15, projection->size * 1.5);
    const double up = b.x > a.x || (b.x == a.x && b.y > a.y) ? 1 : -1;
    const double rise = up * 4 * share * (1 - share) * height / length;
    return (point){a.x + (b.x - a.x) * share + (b.y - a.y) * rise,
                   a.y + (b.y - a.y) * share - (b.x - a.x) * rise};
}

double pixels_between(point a, point b) {
    return hypot(b.x - a.x, b.y - a.y);
}
