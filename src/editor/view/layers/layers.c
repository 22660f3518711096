#include "layers/layers.h"

#include "layers/area_layer.h"
#include "layers/cell_layer.h"
#include "layers/edge_layer.h"
#include "layers/group_layer.h"
#include "layers/pointer_layer.h"
#include "layers/route_layer.h"
#include "layers/search_layer.h"
#include "layers/variant_layer.h"
#include "update/source.h"

#include <platform/process.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* The numbers of the columns and rows. They stand beside the map, or at the pane's edge when the
 * map runs past it. */

/* In points. */
enum { TEXT_SIZE = 11, DIGIT_WIDTH = 7, RULER_HEIGHT = 18, LABEL_GAP = 8 };

static double label_width(int32_t highest, double scale) {
    return ((floor(log10(fmax(highest, 1))) + 1) * DIGIT_WIDTH + LABEL_GAP) * scale;
}

rect area_within_rulers(const fp_map *map, layer_set layers, double scale, rect pane) {
    if (has_layer(layers, LAYER_COORDINATES)) {
        cut_left(&pane, (int)label_width(fp_map_height(map) - 1, scale));
        cut_top(&pane, (int)(RULER_HEIGHT * scale));
    }
    return pane;
}

/* The least of 1, 2, 5, 10, 20 and so on that keeps labels this far apart. */
static int32_t label_stride(double pitch, double room) {
    int32_t stride = 1;
    for (int i = 0; stride * pitch < room && stride < FP_MAX_SIDE; i++) {
        stride = i % 3 == 1 ? stride / 2 * 5 : stride * 2;
    }
    return stride;
}

typedef struct ruler {
    bool of_columns;
    int32_t first, last, lit; /* `lit` is -1 if the pointer is on none */
    double across;            /* where its labels lie, at right angles to it */
    double from, to;          /* the pixels along it that the map may have */
    double room;              /* that a label needs along it */
} ruler;

static void draw_label(const scene *view, const ruler *line, int32_t index) {
    const ui_colors *colors = &view->colors->window;
    const point centre = cell_centre(&view->projection,
                                     line->of_columns ? (fp_cell){index, 0} : (fp_cell){0, index});
    const double along = line->of_columns ? centre.x : centre.y;
    const point at = line->of_columns ? (point){along, line->across} : (point){line->across, along};
    const bool lit = index == line->lit;
    if (along < line->from || along > line->to - (lit ? 0 : line->room / 3)) {
        return;
    }
    if (lit) {
        const point half = {label_width(index, view->scale) / 2, 8 * view->scale};
        surface_rounded(view->target,
                        (rect){(int)(at.x - half.x + 0.5), (int)(at.y - half.y + 0.5),
                               (int)(2 * half.x), (int)(2 * half.y)},
                        4 * view->scale, colors->accent, OPAQUE);
    }
    char text[16];
    snprintf(text, sizeof text, "%d", index);
    draw_centred(view, at, (lettering){.size = (int)(TEXT_SIZE * view->scale), .bold = lit},
                 lit ? colors->on_accent : colors->dim, text);
}

static void draw_ruler(const scene *view, const ruler *line, double pitch) {
    const int32_t stride = label_stride(pitch, line->room);
    for (int32_t index = (line->first + stride - 1) / stride * stride; index <= line->last;
         index += stride) {
        if (line->lit < 0 || fabs((index - line->lit) * pitch) >= line->room) {
            draw_label(view, line, index);
        }
    }
    if (line->lit >= 0) {
        draw_label(view, line, line->lit);
    }
}

static void draw_rulers(const scene *view, rect pane, rect map_area) {
    const grid_projection *projection = &view->projection;
    const int width = map_area.x - pane.x;
    const int height = map_area.y - pane.y;
    if (!has_layer(view->layers, LAYER_COORDINATES)) {
        return;
    }
    surface_fill(view->target, (rect){pane.x, pane.y, pane.w, height}, view->colors->backdrop,
                 OPAQUE);
    surface_fill(view->target, (rect){pane.x, pane.y, width, pane.h}, view->colors->backdrop,
                 OPAQUE);
    const bool flat = is_flat_topped(projection->grid);
    const bool pointy = projection->grid != FP_GRID_SQUARE && !flat;
    const double left =
        fmax(map_area.x, projection->origin.x - projection->pitch.x * (flat ? 0.67 : 0.5));
    const double top =
        fmax(map_area.y, projection->origin.y - projection->pitch.y * (pointy ? 0.67 : 0.5));
    const fp_cell lit =
        view->follows_pointer && view->ed->hover.on_map ? view->ed->hover.cell : (fp_cell){-1, -1};
    const cell_box box = view->visible;
    if (box_is_empty(box)) {
        return;
    }
    draw_ruler(view,
               &(ruler){true, box.left, box.right, lit.x, top - height / 2.0, map_area.x,
                        map_area.x + map_area.w, label_width(box.right, view->scale)},
               projection->pitch.x);
    draw_ruler(view,
               &(ruler){false, box.top, box.bottom, lit.y, left - width / 2.0, map_area.y,
                        map_area.y + map_area.h, (RULER_HEIGHT - 2) * view->scale},
               projection->pitch.y);
}

/* The layers, from the bottom up. */

/* The model keeps the path for the step that the window shows, or one just before while that
 * moves on. For another, as in an export, it is read into `spare`. */
static pose_list path_shown(const scene *view, pose_list *spare) {
    const search_pane *pane = &view->ed->panes[view->pane];
    const fp_explanation *why = explanation_shown(view);
    if (!has_layer(view->layers, LAYER_PATH)) {
        return (pose_list){0};
    }
    if (view->ended) {
        return why != NULL && has_layer(view->layers, LAYER_PARTIAL)
                   ? (pose_list){.poses = why->nearest_path, .count = why->nearest_length}
                   : view->recording->path;
    }
    const bool moves_on = view->play->playing || !recording_is_whole(view->recording);
    if ((pane->path_step == view->step || (view->follows_pointer && moves_on)) &&
        pane->path_revision == view->recording->revision) {
        return pane->path_so_far;
    }
    recording_path_to(recording_half(view->recording, view->step),
                      recording_pose(view->recording, view->step), view->step, spare);
    return *spare;
}

static void aim(scene *view, rect area, search_moment moment) {
    const editor *ed = view->ed;
    const fp_map *map = ed->doc.level->map;
    view->recording = moment.recording;
    view->step = moment.step;
    view->ended = moment.ended;
    view->unit = fp_level_unit_def(ed->doc.level, pane_unit(ed, view->pane));
    view->path_color =
        route_color(view->colors, has_layer(view->layers, LAYER_ROUTES) ? ed->request.route : 0);
    view->projection = camera_projection(view->camera, fp_map_grid(map));
    view->projection.origin.x += area.x;
    view->projection.origin.y += area.y;
    view->visible =
        box_overlap(map_box(map), cells_between(&view->projection, (point){area.x, area.y},
                                                (point){area.x + area.w, area.y + area.h}));
}

static void refresh_colors(const scene *view, double deadline) {
    if (!has_room(view, MARK_ROOM)) {
        color_cache_refresh(view->cache, view->visible,
                            view->is_moving && view->projection.size < 0.5,
                            view->projection.size >= SHAPE_ZOOM ? INFINITY : deadline);
    }
    /* Cells out of view show only in the minimap, so they get little of each frame. That of a large
     * map reads only the coarse levels. */
    const cell_box box = view->cache->box;
    const double spare_seconds = 0.0003;
    color_cache_refresh(view->cache, box, view->is_moving && greater(box.right, box.bottom) >= 1024,
                        isinf(deadline) ? deadline
                                        : fmin(fp_clock_seconds() + spare_seconds, deadline));
}

static void draw_layers(const scene *view) {
    draw_cells(view);
    if (editor_shows_art(view->ed, view->layers)) {
        draw_art(&view->ed->imported.art, view->target, &view->projection,
                 view->cache->source.shading->value != NULL);
    }
    draw_relief(view);
    draw_matching_tiles(view);
    draw_route_areas(view);
    draw_links(view);
    if (view->ed->request.together) {
        draw_group_ways(view);
        draw_flow(view);
        draw_edges(view);
        draw_link_ends(view);
        draw_group_units(view);
        draw_pointer(view);
        return;
    }
    draw_best_path_so_far(view);
    draw_paths(view);
    draw_flow(view);
    if (!draw_way_to_pointer(view)) {
        draw_hovered_path(view);
    }
    draw_marks(view);
    draw_variants(view);
    draw_edges(view);
    draw_link_ends(view);
    draw_smoothed_path(view);
    draw_landmarks(view);
    draw_units(view);
    draw_edges_to_open(view);
    draw_pointer(view);
    (shows_heights(view) ? draw_height_numbers : draw_numbers)(view);
    draw_route_tokens(view);
    draw_slide_tests(view);
    draw_travelling_unit(view);
}

bool scene_draw(scene *view, rect pane, double deadline) {
    const rect area = area_within_rulers(view->ed->doc.level->map, view->layers, view->scale, pane);
    const search_moment moment = moment_at(view->ed, view->play, view->pane);
    aim(view, area, moment);
    view->cache->leaves_edges = strokes_edges(view);
    if (!color_cache_follow(view->cache, view->ed, view->pane, moment, view->layers,
                            view->colors)) {
        surface_fill(view->target, pane, view->colors->backdrop, OPAQUE);
        return false;
    }
    refresh_colors(view, deadline);
    pose_list spare = {0};
    surface clipped = *view->target;
    clipped.clip = rect_overlap(clipped.clip, area);
    scene within = *view;
    within.target = &clipped;
    within.path = path_shown(view, &spare);
    within.on_path = find_path_cells(&within);
    draw_layers(&within);
    free(within.on_path);
    free(spare.poses);
    draw_rulers(view, pane, area);
    return true;
}
