#include "layers/route/path_layer.h"

#include <level/places.h>

static void draw_line_of(const scene *view, const pose_list *path, rgb color) {
    draw_way(view, path, line_width(view, 0.13, 2.2), color);
}

/* Hollows the line. That shows even where the unit backs over the way that it came. */
static void draw_reversing(const scene *view) {
    const fp_grid grid = view->projection.grid;
    const fp_offset behind = {-1, 0};
    for (size_t i = 1; view->unit.facing.enabled && i < view->path.count; i++) {
        const fp_pose from = view->path.poses[i - 1];
        if (same_cell(view->path.poses[i].cell,
                      fp_grid_add(grid, from.cell, fp_grid_turn(grid, behind, from.heading)))) {
            draw_path(view->target, &view->projection, &view->path.poses[i - 1], 2,
                      line_width(view, 0.13, 2.2) * 0.45, 0xFFFFFF);
        }
    }
}

static void draw_other_goals(const scene *view, const fp_route *route, bool reached, double width,
                             rgb color) {
    size_t count = 0;
    const fp_cell *goals = fp_route_goals(route, &count);
    for (size_t i = 0; i < count; i++) {
        const vertex goal = vertex_of(cell_centre(&view->projection, goals[i]));
        if (reached) {
            surface_disc(view->target, goal, 2.4 * width, color, OPAQUE);
            surface_disc(view->target, goal, 1.3 * width, view->colors->floor, OPAQUE);
        } else {
            draw_cross(view->target, goal, 2 * width, width, color);
        }
    }
}

static void draw_other_routes(const scene *view) {
    const fp_level *level = view->ed->doc.level;
    const analysis *work = &view->ed->analysis;
    const double width = line_width(view, 0.07, 1.6);
    for (size_t i = 0; i < level->route_count && i < work->route_count && i < MOST_ROUTES_DRAWN;
         i++) {
        const fp_route *route = &level->routes[i];
        const pose_list *path = &work->routes[i].path;
        const rgb color = route_color(view->colors, i);
        if (route == editor_route(view->ed)) {
            continue;
        }
        draw_way(view, path, width, color);
        surface_disc(view->target, vertex_of(cell_centre(&view->projection, route->start.cell)),
                     2 * width, color, OPAQUE);
        draw_other_goals(view, route, work->routes[i].status == FP_STATUS_FOUND, width, color);
    }
}

/* The unit before and after each turn, and the swing between, so that a still picture shows it. */
static void draw_turns(const scene *view) {
    const figure_style ghost = {view->path_color, 0, line_width(view, 0.03, 1)};
    const figure_style swing = {view->path_color, 18, 0};
    for (size_t i = 1; i < view->path.count; i++) {
        const fp_pose from = view->path.poses[i - 1];
        const double turn = turn_between(view->projection.grid, from, view->path.poses[i]);
        if (turn == 0 || !is_visible(view, from.cell)) {
            continue;
        }
        for (int third = 1; third < 3; third++) {
            draw_footprint(view->target, &view->projection, &view->unit.shape,
                           cell_centre(&view->projection, from.cell),
                           from.heading + turn * third / 3, swing);
        }
        draw_pose(view, from, ghost);
        draw_pose(view, view->path.poses[i], ghost);
    }
}

static bool shows_smoothed(const scene *view) {
    return has_layer(view->layers, LAYER_SMOOTH) && view->ended && !view->unit.facing.enabled &&
           view->path.count > 0 && view->recording->smoothed.count > 0;
}

/* A waypoint is a pose of the path. Two that follow each other there too may be a link's ends. */
static void draw_slides(const scene *view, double width, rgb color) {
    const fp_waypoints *smoothed = &view->recording->smoothed;
    size_t along = 0;
    for (size_t i = 1; i < smoothed->count; i++) {
        const fp_cell from = smoothed->poses[i - 1].cell;
        const fp_cell to = smoothed->poses[i].cell;
        const size_t before = along;
        while (view->unit.link_count > 0 && along + 1 < view->path.count &&
               !same_pose(view->path.poses[along], smoothed->poses[i])) {
            along++;
        }
        const vertex end = vertex_of(cell_centre(&view->projection, to));
        if (along == before + 1 && is_leap(view->projection.grid, from, to)) {
            draw_arch(view->target, &view->projection, from, to,
                      (arch_style){color, width, 0, true});
        } else {
            surface_line(view->target, vertex_of(cell_centre(&view->projection, from)), end, width,
                         color);
        }
        surface_disc(view->target, end, width * 1.2, color, OPAQUE);
    }
}

void draw_smoothed_path(const scene *view) {
    if (shows_smoothed(view) && !shows_numbers(view)) {
        draw_slides(view, line_width(view, 0.1, 2), view->colors->ink);
    }
}

void draw_paths(const scene *view) {
    if (has_layer(view->layers, LAYER_ROUTES)) {
        draw_other_routes(view);
    }
    if (view->path.count == 0) {
        return;
    }
    if (!view->ended) {
        draw_pose(view, view->path.poses[view->path.count - 1],
                  (figure_style){view->path_color, 40, 0});
    } else {
        if (view->recording->planes > 1 && !view->unit.fixed_shape &&
            view->projection.size >= SHAPE_ZOOM) {
            draw_turns(view);
        }
        draw_line_of(view, &view->ed->analysis.verdicts[view->pane].best_path, view->colors->start);
    }
    draw_line_of(view, &view->path, view->path_color);
    draw_reversing(view);
    if (shows_smoothed(view) && shows_numbers(view)) {
        draw_slides(view, line_width(view, 0.1, 2), view->colors->ink);
    }
}
