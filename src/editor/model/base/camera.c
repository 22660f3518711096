#include "base/camera.h"

#include <math.h>

/* The distance between rows of pointy hexes, or columns of flat ones, if neighbours are 1 apart. */
static const double hex_packing = 0.8660254037844386;

grid_projection projection_of_size(fp_grid grid, double size) {
    const bool whole = size >= SHAPE_ZOOM;
    if (grid == FP_GRID_SQUARE) {
        size = whole ? floor(size) : size;
        return (grid_projection){.grid = grid, .pitch = {size, size}, .size = size};
    }
    /* Even, so that half a cell is whole pixels too. */
    size = whole ? 2 * floor(size / 2) : size;
    const double packed = whole ? round(size * hex_packing) : size * hex_packing;
    return (grid_projection){.grid = grid,
                             .pitch = is_flat_topped(grid) ? (point){packed, size}
                                                           : (point){size, packed},
                             .size = size};
}

grid_projection camera_projection(const camera *view, fp_grid grid) {
    grid_projection projection = projection_of_size(grid, view->zoom);
    projection.origin = (point){view->width / 2.0 - view->centre.x * projection.pitch.x,
                                view->height / 2.0 - view->centre.y * projection.pitch.y};
    if (projection.size >= SHAPE_ZOOM) {
        /* A cell's box, not its centre, starts on a pixel. */
        projection.origin =
            (point){round(projection.origin.x - projection.pitch.x / 2) + projection.pitch.x / 2,
                    round(projection.origin.y - projection.pitch.y / 2) + projection.pitch.y / 2};
    }
    return projection;
}

/* No cell is further off than this, so that sums of cells cannot overflow. */
enum { FARTHEST = 4 * FP_MAX_SIDE };

static fp_cell unshifted_cell_at(const grid_projection *projection, point pixel) {
    const double far = FARTHEST;
    return (fp_cell){
        (int32_t)fmax(
            -far, fmin(far, floor((pixel.x - projection->origin.x) / projection->pitch.x + 0.5))),
        (int32_t)fmax(
            -far, fmin(far, floor((pixel.y - projection->origin.y) / projection->pitch.y + 0.5)))};
}

fp_cell cell_at(const grid_projection *projection, point pixel) {
    const fp_grid grid = projection->grid;
    const point pitch = projection->pitch;
    /* From tip to tip, a hex is 4/3 of the distance between its lines. */
    const fp_cell_size size = grid == FP_GRID_SQUARE ? (fp_cell_size){pitch.x, pitch.y}
                              : is_flat_topped(grid) ? (fp_cell_size){pitch.x * 4 / 3, pitch.y}
                                                     : (fp_cell_size){pitch.x, pitch.y * 4 / 3};
    const fp_cell cell =
        fp_point_to_cell(grid, size,
                         (fp_point){pixel.x - projection->origin.x + size.width / 2,
                                    pixel.y - projection->origin.y + size.height / 2});
    return (fp_cell){clamped(cell.x, -FARTHEST, FARTHEST), clamped(cell.y, -FARTHEST, FARTHEST)};
}

cell_box cells_between(const grid_projection *projection, point top_left, point bottom_right) {
    const fp_cell first = unshifted_cell_at(projection, top_left);
    const fp_cell last = unshifted_cell_at(projection, bottom_right);
    return (cell_box){first.x - 1, first.y - 1, last.x + 1, last.y + 1};
}

point map_extent(const fp_map *map) {
    const fp_grid grid = fp_map_grid(map);
    const point extra = grid == FP_GRID_SQUARE ? (point){0, 0}
                        : is_flat_topped(grid) ? (point){1.0 / 3, 0.5}
                                               : (point){0.5, 1.0 / 3};
    return (point){fp_map_width(map) + extra.x, fp_map_height(map) + extra.y};
}

static double fitting_zoom(const camera *view, const fp_map *map) {
    const point unit = projection_of_size(fp_map_grid(map), 1).pitch;
    const point extent = map_extent(map);
    const double margin = 0.96;
    const double zoom =
        margin * fmin(view->width / (extent.x * unit.x), view->height / (extent.y * unit.y));
    return fmax(0.01, fmin(zoom, view->dense ? MAX_ZOOM : MAX_ZOOM / 2.0));
}

void camera_fit(camera *view, const fp_map *map) {
    const fp_grid grid = fp_map_grid(map);
    const bool pointy = grid != FP_GRID_SQUARE && !is_flat_topped(grid);
    view->zoom = fitting_zoom(view, map);
    view->centre = (point){(fp_map_width(map) - 1) / 2.0 + (pointy ? 0.25 : 0),
                           (fp_map_height(map) - 1) / 2.0 + (is_flat_topped(grid) ? 0.25 : 0)};
    view->fitted = true;
}

void camera_resize(camera *view, const fp_map *map, int width, int height) {
    view->width = greater(width, 1);
    view->height = greater(height, 1);
    if (view->fitted) {
        camera_fit(view, map);
    }
}

void camera_look_at(camera *view, const fp_map *map, point centre) {
    view->centre = (point){fmax(-0.5, fmin(centre.x, fp_map_width(map))),
                           fmax(-0.5, fmin(centre.y, fp_map_height(map)))};
    view->fitted = false;
}

void camera_pan(camera *view, const fp_map *map, point pixels) {
    const point pitch = projection_of_size(fp_map_grid(map), view->zoom).pitch;
    camera_look_at(
        view, map,
        (point){view->centre.x - pixels.x / pitch.x, view->centre.y - pixels.y / pitch.y});
}

void camera_zoom(camera *view, const fp_map *map, point pixel, double factor) {
    const point away = {pixel.x - view->width / 2.0, pixel.y - view->height / 2.0};
    const point before = projection_of_size(fp_map_grid(map), view->zoom).pitch;
    view->zoom = fmax(fitting_zoom(view, map) / 2, fmin(view->zoom * factor, MAX_ZOOM));
    const point after = projection_of_size(fp_map_grid(map), view->zoom).pitch;
    camera_look_at(view, map,
                   (point){view->centre.x + away.x / before.x - away.x / after.x,
                           view->centre.y + away.y / before.y - away.y / after.y});
}

point heading_direction(fp_grid grid, double heading) {
    const double full_turn = 6.283185307179586;
    const double angle =
        full_turn * (is_flat_topped(grid) ? heading + 0.5 : heading) / fp_grid_headings(grid);
    return (point){cos(angle), sin(angle)};
}

point heading_handle_place(const grid_projection *projection, const fp_unit_def *unit, point anchor,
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

double heading_handle_size(const grid_projection *projection, double density) {
    return fmax(projection->size * 0.3, 7 * density);
}

/* The start's is at the top left corner, and a goal's at the top right. */
badge badge_place(const grid_projection *projection, pixel_scale scale, const fp_shape *shape,
                  fp_pose pose, bool start) {
    const double least_cell_points = 14;
    if (projection->size < least_cell_points * scale.density) {
        return (badge){cell_centre(projection, pose.cell), 9 * scale.interface, false};
    }
    const fp_grid grid = projection->grid;
    const double side = start ? -1 : 1;
    const point corner = grid == FP_GRID_SQUARE ? (point){0.5, 0.5}
                         : is_flat_topped(grid) ? (point){1.0 / 3, 0.5}
                                                : (point){0.5, 1.0 / 3};
    fp_offset offsets[FP_MAX_SHAPE_CELLS];
    point best = {0, INFINITY};
    for (size_t i = fp_shape_offsets(shape, offsets, FP_MAX_SHAPE_CELLS); i-- > 0;) {
        const point at = cell_centre(
            projection, fp_grid_add(grid, pose.cell, fp_grid_turn(grid, offsets[i], pose.heading)));
        best = at.y - side * at.x < best.y - side * best.x ? at : best;
    }
    return (badge){
        {best.x + side * corner.x * projection->pitch.x, best.y - corner.y * projection->pitch.y},
        fmin(fmax(projection->size * 0.19, 6.5 * scale.density), 13 * scale.interface),
        true};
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
    return sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y));
}
