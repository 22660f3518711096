#include "layers/layers.h"

#include "imports/following.h"
#include "layers/alike_layer.h"
#include "layers/art_layer.h"
#include "layers/cell_layer.h"
#include "layers/pointer_layer.h"
#include "layers/route/area_layer.h"
#include "layers/route/link_layer.h"
#include "layers/route/path_layer.h"
#include "layers/route/unit_layer.h"
#include "layers/ruler_layer.h"
#include "layers/search/flow_layer.h"
#include "layers/search/landmark_layer.h"
#include "layers/search/mark_layer.h"
#include "layers/search/number_layer.h"

#include <platform/clock.h>

#include <math.h>
#include <stdlib.h>

/* The model keeps the path for the step that the window shows. For another, as in an export, it is
 * read into `spare`. */
static pose_list path_shown(const scene *view, pose_list *spare) {
    const search_pane *pane = &view->ed->panes[view->pane];
    const fp_explanation *why = explanation_shown(view);
    if (!has_layer(view->layers, LAYER_PATH)) {
        return (pose_list){0};
    }
    if (view->ended) {
        return why != NULL && has_layer(view->layers, LAYER_PARTIAL)
                   ? (pose_list){why->nearest_path, why->nearest_length, 0}
                   : view->recording->path;
    }
    if (pane->path_step == view->step && pane->path_revision == view->recording->revision) {
        return pane->path_so_far;
    }
    recording_path_to(view->recording, recording_pose(view->recording, view->step), view->step,
                      spare);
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
                            view->projection.size >= SHAPE_ZOOM ? INFINITY : deadline);
    }
    /* The rest shows only in the minimap, and can take its time. */
    const double spare_seconds = 0.0003;
    color_cache_refresh(view->cache, view->cache->box,
                        isinf(deadline) ? deadline : fp_clock_seconds() + spare_seconds);
}

static void draw_layers(const scene *view) {
    draw_cells(view);
    if (editor_shows_art(view->ed, view->layers)) {
        draw_art(&view->ed->imported.art, view->target, &view->projection);
    }
    draw_alike_tiles(view);
    draw_route_areas(view);
    draw_links(view);
    draw_paths(view);
    draw_flow(view);
    draw_hovered_path(view);
    draw_marks(view);
    draw_link_ends(view);
    draw_smoothed_path(view);
    draw_landmarks(view);
    draw_units(view);
    draw_pointer(view);
    draw_numbers(view);
    draw_traveller(view);
}

bool scene_draw(scene *view, rect pane, double deadline) {
    const rect area = area_within_rulers(view->ed->doc.level->map, view->layers, view->scale, pane);
    const search_moment moment = moment_at(view->ed, view->play, view->pane);
    aim(view, area, moment);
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
    draw_layers(&within);
    free(spare.poses);
    draw_rulers(view, pane, area);
    return true;
}
