#include "layers/route/unit_layer.h"

#include "tools/places/noses.h"

#include <level/places.h>
#include <math.h>

static double outline_width(const scene *view) {
    return line_width(view, 0.065, 1.5);
}

/* `unit` is NULL for a goal. */
static void draw_nose_of(const scene *view, const fp_unit_def *unit, point anchor, double heading,
                         rgb color) {
    if (has_room(view, SHAPE_ZOOM)) {
        draw_nose(view->target, view->projection.grid,
                  nose_place(&view->projection, unit, anchor, heading), heading,
                  fmax(view->projection.size * 0.3, 7 * view->density), color);
    }
}

static void draw_unit(const scene *view, point anchor, double heading) {
    draw_footprint(view->target, &view->projection, &view->unit.shape, anchor,
                   shape_heading(&view->unit, heading),
                   (figure_style){view->path_color, 0, outline_width(view)});
    if (view->unit.facing.enabled || (view->unit.turns && view->unit.fixed_shape)) {
        draw_nose_of(view, &view->unit, anchor, heading, view->path_color);
    }
    if (view->projection.size < SHAPE_ZOOM * view->density) {
        surface_disc(view->target, vertex_of(anchor), 5 * view->scale, view->path_color, OPAQUE);
    }
}

static bool is_travelling(const scene *view) {
    return view->path.count > 1 && view->ended && view->play->travelling &&
           explanation_shown(view) == NULL;
}

void draw_traveller(const scene *view) {
    if (!is_travelling(view)) {
        return;
    }
    const pose_list *path = &view->path;
    const double along = view->play->travel * (double)(path->count - 1);
    const size_t passed = (size_t)along;
    const double share = along - (double)passed;
    const fp_pose from = path->poses[passed];
    const fp_pose to = path->poses[passed + 1 < path->count ? passed + 1 : passed];
    const point a = cell_centre(&view->projection, from.cell);
    const point b = cell_centre(&view->projection, to.cell);
    const point anchor = is_leap(view->projection.grid, from.cell, to.cell)
                             ? arch_place(&view->projection, from.cell, to.cell, share)
                             : (point){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
    const double heading = from.heading + turn_between(view->projection.grid, from, to) * share;
    draw_footprint(view->target, &view->projection, &view->unit.shape, anchor,
                   shape_heading(&view->unit, heading), (figure_style){view->path_color, 200, 0});
    draw_unit(view, anchor, heading);
}

/* The corner of a footprint that lies furthest up, and to the left or the right. */
static vertex top_corner(const scene *view, const fp_shape *shape, fp_pose pose, double side) {
    fp_offset offsets[FP_MAX_SHAPE_CELLS];
    const fp_grid grid = view->projection.grid;
    vertex best = {0, INFINITY};
    for (size_t i = fp_shape_offsets(shape, offsets, FP_MAX_SHAPE_CELLS); i-- > 0;) {
        const fp_cell cell =
            fp_grid_add(grid, pose.cell, fp_grid_turn(grid, offsets[i], pose.heading));
        vertex corners[MAX_SIDES];
        for (size_t k =
                 cell_corners(&view->projection, cell_centre(&view->projection, cell), 0, corners);
             k-- > 0;) {
            best = corners[k].y - side * corners[k].x < best.y - side * best.x ? corners[k] : best;
        }
    }
    return best;
}

/* Zoomed far out, the badge is larger than the footprint and stands in its place. */
static void draw_end(const scene *view, const fp_shape *shape, fp_pose pose, bool start) {
    const rgb color = start ? view->colors->start : view->colors->goal;
    const bool aside = has_room(view, MARK_ROOM);
    const double radius =
        aside ? fmin(fmax(view->projection.size * 0.19, 6.5 * view->density), 13 * view->scale)
              : 9 * view->scale;
    const point centre = cell_centre(&view->projection, pose.cell);
    const vertex at = aside ? top_corner(view, shape, pose, start ? -1 : 1) : vertex_of(centre);
    draw_footprint(view->target, &view->projection, shape, centre, pose.heading,
                   (figure_style){color, 0, outline_width(view)});
    surface_disc(view->target, at, radius + view->density, 0xFFFFFF, OPAQUE);
    surface_disc(view->target, at, radius, color, OPAQUE);
    draw_centred(view, (point){at.x, at.y}, (lettering){.size = (int)(radius * 1.35), .bold = true},
                 0xFFFFFF, start ? "S" : "G");
}

static void draw_goal(const scene *view, const fp_route *route, fp_cell goal, bool offers_noses) {
    static const fp_shape one_cell = {{0}};
    const point centre = cell_centre(&view->projection, goal);
    for (int32_t each = 0; offers_noses && each < fp_grid_headings(view->projection.grid); each++) {
        draw_nose_of(view, NULL, centre, each, mix(view->colors->floor, view->colors->goal, 110));
    }
    if (route->has_goal_heading) {
        draw_nose_of(view, NULL, centre, route->goal_heading, view->colors->goal);
    }
    draw_end(view, &one_cell, (fp_pose){goal, 0}, false);
}

static void draw_ends(const scene *view, const fp_route *route) {
    const bool offers_noses = view->follows_pointer && offers_goal_noses(view->ed);
    size_t count = 0;
    const fp_cell *goals = fp_route_goals(route, &count);
    for (size_t i = 0; i < count; i++) {
        if (is_visible(view, goals[i])) {
            draw_goal(view, route, goals[i], offers_noses);
        }
    }
    const fp_pose start = route->start;
    if (has_nose(&view->unit)) {
        draw_nose_of(view, &view->unit, cell_centre(&view->projection, start.cell), start.heading,
                     view->colors->start);
    }
    draw_end(view, &view->unit.shape,
             (fp_pose){start.cell, view->unit.fixed_shape ? 0 : start.heading}, true);
}

static void draw_crosses(const scene *view, fp_cell_list cells, rgb color) {
    const double width = line_width(view, 0.08, 1.5);
    for (size_t i = 0; i < cells.count; i++) {
        const point at = cell_centre(&view->projection, cells.cells[i]);
        if (has_room(view, 10)) {
            fill_cell(view->target, &view->projection, at, width / 2, color, OPAQUE);
            draw_cross(view->target, vertex_of(at), view->projection.size * 0.2, width, 0xFFFFFF);
        } else {
            surface_disc(view->target, vertex_of(at), 5 * view->scale, color, OPAQUE);
        }
    }
}

static void draw_explanation(const scene *view, const fp_explanation *why) {
    const theme *colors = view->colors;
    const figure_style stuck = {colors->goal, 0, outline_width(view)};
    draw_crosses(view, why->blockers, colors->goal);
    draw_crosses(view, why->clear, colors->repair);
    if (why->cause == FP_CAUSE_BLOCKED) {
        draw_crosses(view, why->culprits, colors->goal);
    }
    if (blames_a_move(why)) {
        draw_pose(view, why->cause_pose, stuck);
    } else if (why->has_gap) {
        draw_pose(view, why->gap_to, stuck);
    } else if (why->status == FP_STATUS_START_BLOCKED) {
        draw_pose(view, view->recording->query.start, stuck);
    }
}

static void draw_overestimates(const scene *view) {
    const pose_list *poses = &view->ed->analysis.verdicts[view->pane].too_high;
    const double size = fmax(view->projection.size, 8 * view->scale);
    const bool aside = has_room(view, MARK_ROOM);
    for (size_t i = 0; i < poses->count; i += (size_t)(size / view->projection.size)) {
        const point at = cell_centre(&view->projection, poses->poses[i].cell);
        const vertex tip = {at.x + (aside ? size * 0.36 : 0), at.y - size * (aside ? 0.53 : 0.3)};
        draw_arrow(view->target, tip, (vertex){0, -1}, size * (aside ? 0.22 : 0.6),
                   view->colors->goal);
    }
}

void draw_units(const scene *view) {
    const fp_route *route = editor_route(view->ed);
    const fp_explanation *why = explanation_shown(view);
    if (route == NULL) {
        return;
    }
    if (why != NULL) {
        draw_explanation(view, why);
    }
    if (view->ended && has_layer(view->layers, LAYER_SEARCH)) {
        draw_overestimates(view);
    }
    if (view->path.count > 1 && !is_travelling(view)) {
        const fp_pose last = view->path.poses[view->path.count - 1];
        draw_unit(view, cell_centre(&view->projection, last.cell), last.heading);
    }
    draw_ends(view, route);
}
