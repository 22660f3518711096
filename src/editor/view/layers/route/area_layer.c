#include "layers/route/area_layer.h"

#include <level/places.h>
#include <math.h>
#include <stdlib.h>

enum { RANGE_TINT = 50 };

static bool has_four_moves(const scene *view) {
    return view->projection.grid == FP_GRID_SQUARE && view->unit.rules.moves == 4;
}

static int32_t steps_between(const scene *view, fp_cell a, fp_cell b) {
    const fp_offset way = fp_grid_between(view->projection.grid, a, b);
    return has_four_moves(view) ? abs(way.a) + abs(way.b)
                                : fp_grid_ring(view->projection.grid, way);
}

/* A byte for each visible cell. */
static uint8_t *flag_at(uint8_t *flags, cell_box box, fp_cell cell) {
    return &flags[(size_t)(cell.y - box.top) * (size_t)(box.right - box.left + 1) +
                  (size_t)(cell.x - box.left)];
}

static void flag_range(const scene *view, uint8_t *flags, fp_cell goal, int32_t range) {
    const cell_box box = box_overlap(
        view->visible, (cell_box){goal.x - range, goal.y - range, goal.x + range, goal.y + range});
    for (fp_cell cell = {0, box.top}; cell.y <= box.bottom; cell.y++) {
        for (cell.x = box.left; cell.x <= box.right; cell.x++) {
            uint8_t *flag = flag_at(flags, view->visible, cell);
            *flag = *flag || steps_between(view, goal, cell) <= range;
        }
    }
}

static void draw_cell_in_range(const scene *view, uint8_t *flags, fp_cell cell) {
    const fp_grid grid = view->projection.grid;
    vertex corners[MAX_SIDES];
    const size_t count =
        cell_corners(&view->projection, cell_centre(&view->projection, cell), 0, corners);
    surface_polygon(view->target, corners, count, view->colors->goal, RANGE_TINT);
    for (size_t side = 0; side < count; side++) {
        const fp_cell next =
            fp_grid_add(grid, cell, fp_grid_turn(grid, (fp_offset){1, 0}, (int32_t)side));
        if (is_visible(view, next) && !*flag_at(flags, view->visible, next)) {
            surface_line(view->target, corners[side], corners[(side + 1) % count],
                         line_width(view, 0.035, 1), view->colors->goal);
        }
    }
}

/* Zoomed far out, a range is one square, diamond or hexagon. */
static void outline_range(const scene *view, fp_cell goal, int32_t range) {
    const fp_grid grid = view->projection.grid;
    const fp_offset corner = {range, grid == FP_GRID_SQUARE && !has_four_moves(view) ? range : 0};
    for (int32_t side = 0; side < fp_grid_headings(grid); side++) {
        const fp_cell from = fp_grid_add(grid, goal, fp_grid_turn(grid, corner, side));
        const fp_cell to = fp_grid_add(grid, goal, fp_grid_turn(grid, corner, side + 1));
        surface_line(view->target, vertex_of(cell_centre(&view->projection, from)),
                     vertex_of(cell_centre(&view->projection, to)), 1.5 * view->scale,
                     view->colors->goal);
    }
}

static void draw_range(const scene *view, const fp_route *route) {
    const cell_box box = view->visible;
    size_t count = 0;
    const fp_cell *goals = fp_route_goals(route, &count);
    uint8_t *flags = view->projection.size >= 2 * SHAPE_ZOOM ? calloc(box_area(box) + 1, 1) : NULL;
    for (size_t i = 0; i < count; i++) {
        if (flags != NULL) {
            flag_range(view, flags, goals[i], route->range);
        } else {
            outline_range(view, goals[i], route->range);
        }
    }
    for (fp_cell cell = {0, box.top}; flags != NULL && cell.y <= box.bottom; cell.y++) {
        for (cell.x = box.left; cell.x <= box.right; cell.x++) {
            if (*flag_at(flags, box, cell)) {
                draw_cell_in_range(view, flags, cell);
            }
        }
    }
    free(flags);
}

/* A no-entry sign, through which the terrain shows. */
static void draw_blocked(const scene *view, fp_cell cell) {
    const point centre = cell_centre(&view->projection, cell);
    const double size = view->projection.size;
    if (size >= SHAPE_ZOOM) {
        fill_cell(view->target, &view->projection, centre, 0, view->colors->wall, 130);
    }
    surface_disc(view->target, vertex_of(centre), fmax(size * 0.28, 1.5 * view->scale),
                 view->colors->goal, OPAQUE);
    if (has_room(view, 10)) {
        surface_line(view->target, (vertex){centre.x - size * 0.14, centre.y},
                     (vertex){centre.x + size * 0.14, centre.y}, size * 0.09, 0xFFFFFF);
    }
}

void draw_route_areas(const scene *view) {
    const fp_route *route = editor_route(view->ed);
    if (route == NULL) {
        return;
    }
    if (route->range > 0) {
        draw_range(view, route);
    }
    for (size_t i = 0; i < route->blocked_count; i++) {
        if (is_visible(view, route->blocked[i])) {
            draw_blocked(view, route->blocked[i]);
        }
    }
}
