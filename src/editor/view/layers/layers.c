#include "layers/layers.h"

#include "layers/cell_layer.h"
#include "layers/label_layer.h"
#include "layers/route_layer.h"

#include <platform/clock.h>

#include <math.h>

bool scene_draw(scene *view, rect area, double deadline) {
    const editor *ed = view->ed;
    const fp_map *map = ed->doc.level->map;
    const search_moment moment = moment_at(ed, view->play, view->pane);
    view->recording = moment.recording;
    view->step = moment.step;
    view->ended = moment.ended;
    view->shape = fp_level_unit_def(ed->doc.level, pane_unit(ed, view->pane)).shape;
    view->projection = camera_projection(view->camera, fp_map_grid(map));
    view->projection.origin.x += area.x;
    view->projection.origin.y += area.y;
    view->visible =
        box_overlap(map_box(map), cells_between(&view->projection, (point){area.x, area.y},
                                                (point){area.x + area.w, area.y + area.h}));
    if (!color_cache_follow(view->cache, ed, view->pane, moment, view->colors)) {
        surface_fill(view->target, area, view->colors->backdrop, OPAQUE);
        return false;
    }
    color_cache_refresh(view->cache, view->visible,
                        view->projection.size >= SHAPE_ZOOM ? INFINITY : deadline);
    /* What is out of sight shows only in the minimap, and can take its time. */
    const double spare_seconds = 0.0003;
    color_cache_refresh(view->cache, map_box(map),
                        isinf(deadline) ? deadline : fp_clock_seconds() + spare_seconds);
    draw_cells(view);
    draw_under_labels(view);
    draw_labels(view);
    draw_over_labels(view);
    return true;
}
