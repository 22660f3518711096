#include "layers/route_layer.h"

#include <math.h>
#include <stdlib.h>

/* Below this many points a cell is too small to be a marker. */
enum { MARKER_SIZE = 18 };

static bool shows_search(const scene *view) {
    return view->cache->source.shading->follows_search && view->recording->tile_count > 0;
}

static const fp_explanation *explanation_shown(const scene *view) {
    const diagnosis *diagnosed = &view->ed->analysis.diagnosed;
    return view->pane == 0 && view->ended && diagnosed->ready ? &diagnosed->why : NULL;
}

/* Paler under numbers, which must stay legible. */
static void draw_way(const scene *view, const fp_pose *poses, size_t count, rgb color) {
    const bool under_numbers = view->projection.size >= 22 * view->scale;
    draw_path(view->target, &view->projection, poses, count, line_width(view, 0.13, 2.2),
              under_numbers ? mix(color, view->colors->floor, 64) : color);
}

static void draw_unit(const scene *view, point anchor, double heading, uint32_t alpha) {
    const rgb color = view->colors->unit;
    draw_footprint(view->target, &view->projection, &view->shape, anchor, heading,
                   (figure_style){color, alpha, line_width(view, 0.07, 1.5)});
    if (view->projection.size < SHAPE_ZOOM * view->scale) {
        surface_disc(view->target, vertex_of(anchor), 5 * view->scale, color, OPAQUE);
    }
}

static double turn_between(const scene *view, fp_pose from, fp_pose to) {
    return remainder(to.heading - from.heading, fp_grid_headings(view->projection.grid));
}

static void draw_unit_at(const scene *view, fp_pose pose) {
    draw_unit(view, cell_centre(&view->projection, pose.cell), pose.heading, 70);
}

/* The unit before and after each turn, and the swing between, so that a still picture shows it. */
static void draw_turns(const scene *view, const pose_list *path) {
    const figure_style ghost = {view->colors->unit, 0, line_width(view, 0.04, 1)};
    const figure_style swing = {view->colors->unit, 22, 0};
    for (size_t i = 1;
         view->recording->planes > 1 && view->projection.size >= SHAPE_ZOOM && i < path->count;
         i++) {
        const fp_pose from = path->poses[i - 1];
        const double turn = turn_between(view, from, path->poses[i]);
        if (turn == 0 ||
            box_is_empty(box_overlap(view->visible, box_between(from.cell, from.cell)))) {
            continue;
        }
        for (int third = 1; third < 3; third++) {
            draw_footprint(view->target, &view->projection, &view->shape,
                           cell_centre(&view->projection, from.cell),
                           from.heading + turn * third / 3, swing);
        }
        draw_pose(view, from, ghost);
        draw_pose(view, path->poses[i], ghost);
    }
}

/* The model keeps the path for the step that the window shows. An export may show another. */
static void draw_path_so_far(const scene *view) {
    const search_pane *pane = &view->ed->panes[view->pane];
    const pose_list *path = &pane->path_so_far;
    pose_list other = {0};
    if (pane->path_step != view->step || pane->path_revision != view->recording->revision) {
        recording_path_to(view->recording, recording_pose(view->recording, view->step), view->step,
                          &other);
        path = &other;
    }
    draw_way(view, path->poses, path->count, view->colors->unit);
    free(other.poses);
}

void draw_under_labels(const scene *view) {
    const fp_route *route = editor_route(view->ed);
    const theme *colors = view->colors;
    if (route == NULL) {
        return;
    }
    draw_pose(view, route->start, (figure_style){colors->start, OPAQUE, 0});
    fill_cell(view->target, &view->projection, cell_centre(&view->projection, route->goal), 0,
              colors->goal, OPAQUE);

    const fp_explanation *why = explanation_shown(view);
    const pose_list *path = &view->recording->path;
    if (why != NULL && why->nearest_length > 0) {
        draw_way(view, why->nearest_path, why->nearest_length, colors->unit);
        draw_unit_at(view, why->nearest_path[why->nearest_length - 1]);
    } else if (view->ended && path->count > 0) {
        const pose_list *best = &view->ed->analysis.verdicts[view->pane].best_path;
        draw_turns(view, path);
        draw_way(view, best->poses, best->count, colors->start);
        draw_way(view, path->poses, path->count, colors->unit);
        if (!view->play->travelling) {
            draw_unit_at(view, path->poses[path->count - 1]);
        }
    } else if (shows_search(view) && view->step > 0 && !view->ended) {
        draw_path_so_far(view);
        draw_unit_at(view, recording_pose(view->recording, view->step));
    }
}

static void draw_end(const scene *view, fp_cell cell, rgb color, const char *letter) {
    const point centre = cell_centre(&view->projection, cell);
    const double size = fmax(view->projection.size, MARKER_SIZE * view->scale);
    if (view->projection.size < size) {
        surface_disc(view->target, vertex_of(centre), size / 2 + view->scale, 0xFFFFFF, OPAQUE);
    }
    surface_disc(view->target, vertex_of(centre),
                 view->projection.size < size ? size / 2 : size * 0.3, color, OPAQUE);
    draw_centred(view, centre, (lettering){(int)fmax(size * 0.42, 11 * view->scale), true, false},
                 0xFFFFFF, letter);
}

static void draw_crosses(const scene *view, fp_cell_list cells, rgb color) {
    const double arm = view->projection.size * 0.2;
    const double width = line_width(view, 0.08, 1.5);
    for (size_t i = 0; i < cells.count; i++) {
        const point at = cell_centre(&view->projection, cells.cells[i]);
        if (view->projection.size < 10 * view->scale) {
            surface_disc(view->target, vertex_of(at), 5 * view->scale, color, OPAQUE);
            continue;
        }
        fill_cell(view->target, &view->projection, at, width / 2, color, OPAQUE);
        for (int slope = -1; slope <= 1; slope += 2) {
            surface_line(view->target, (vertex){at.x - arm, at.y - arm * slope},
                         (vertex){at.x + arm, at.y + arm * slope}, width, 0xFFFFFF);
        }
    }
}

static void draw_explanation(const scene *view, const fp_explanation *why) {
    const theme *colors = view->colors;
    const figure_style stuck = {colors->goal, 50, line_width(view, 0.07, 1.5)};
    draw_crosses(view, why->blockers, colors->goal);
    draw_crosses(view, why->clear, colors->repair);
    if (why->has_gap) {
        draw_pose(view, why->gap_to, stuck);
    } else if (why->status == FP_STATUS_START_BLOCKED) {
        draw_pose(view, view->recording->query.start, stuck);
    }
}

static void draw_overestimates(const scene *view) {
    const pose_list *poses = &view->ed->analysis.verdicts[view->pane].too_high;
    const double size = fmax(view->projection.size, 8 * view->scale);
    for (size_t i = 0; i < poses->count; i += (size_t)(size / view->projection.size)) {
        const point at = cell_centre(&view->projection, poses->poses[i].cell);
        const bool aside = view->projection.size >= 22 * view->scale;
        const vertex tip = {at.x + (aside ? size * 0.3 : 0), at.y - size * (aside ? 0.44 : 0.3)};
        draw_arrow(view->target, tip, (vertex){0, -1}, size * (aside ? 0.22 : 0.6),
                   view->colors->goal);
    }
}

static void draw_traveller(const scene *view) {
    const pose_list *path = &view->recording->path;
    const double along = view->play->travel * (double)(path->count - 1);
    const size_t passed = (size_t)along;
    const double share = along - (double)passed;
    const fp_pose from = path->poses[passed];
    const fp_pose to = path->poses[passed + 1 < path->count ? passed + 1 : passed];
    const point a = cell_centre(&view->projection, from.cell);
    const point b = cell_centre(&view->projection, to.cell);

    draw_unit(view, (point){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share},
              from.heading + turn_between(view, from, to) * share, 200);
}

void draw_over_labels(const scene *view) {
    const fp_route *route = editor_route(view->ed);
    const fp_explanation *why = explanation_shown(view);
    if (route == NULL) {
        return;
    }
    if (why != NULL) {
        draw_explanation(view, why);
    }
    if (view->ended) {
        draw_overestimates(view);
    }
    draw_end(view, route->start.cell, view->colors->start, "S");
    draw_end(view, route->goal, view->colors->goal, "G");
    if (view->recording->planes > 1 && view->projection.size >= MARKER_SIZE * view->scale) {
        const point at = cell_centre(&view->projection, route->start.cell);
        const vertex way = heading_vector(view->projection.grid, route->start.heading);
        const double reach = view->projection.size * 0.47;
        draw_arrow(view->target, (vertex){at.x + way.x * reach, at.y + way.y * reach}, way,
                   reach * 0.4, 0xFFFFFF);
    }
    if (view->ended && view->play->travelling && view->recording->path.count > 1) {
        draw_traveller(view);
    }
}
