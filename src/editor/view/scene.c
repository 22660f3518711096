#include "scene.h"

#include "clock.h"

#include <math.h>
#include <string.h>

double line_width(const scene *view, double share, double least) {
    return fmin(fmax(view->lens.size * share, least * view->scale), 3 * least * view->scale);
}

void draw_pose(const scene *view, fp_pose pose, figure_style style) {
    draw_footprint(view->target, &view->lens, &view->shape, cell_centre(&view->lens, pose.cell),
                   pose.heading, style);
}

void draw_centred(const scene *view, point at, lettering style, rgb color, const char *text) {
    const int width = text_width(view->letters, style, text, strlen(text));
    text_draw(view->letters, view->target, style, (int)floor(at.x - width / 2.0 + 0.5), at.y, text,
              strlen(text), color);
}

bool scene_draw(scene *view, rect area, double deadline) {
    editor *ed = view->ed;
    const fp_map *map = ed->doc.level->map;
    view->tape = editor_tape(ed, view->pane);
    view->step = pane_step(ed, view->pane);
    view->ended = pane_has_ended(ed, view->pane);
    view->shape = fp_level_unit_def(ed->doc.level, pane_unit(ed, view->pane)).shape;
    view->lens = camera_projection(&ed->view, fp_map_grid(map));
    view->lens.origin.x += area.x;
    view->lens.origin.y += area.y;
    view->visible =
        box_overlap(map_box(map), cells_between(&view->lens, (point){area.x, area.y},
                                                (point){area.x + area.w, area.y + area.h}));
    if (!sheet_follow(view->colored, ed, view->pane, view->colors)) {
        surface_fill(view->target, area, view->colors->backdrop, OPAQUE);
        ed->doc.out_of_memory = true;
        return true;
    }
    sheet_refresh(view->colored, view->visible,
                  view->lens.size >= SHAPE_ZOOM ? INFINITY : deadline);
    /* What is out of sight shows only in the minimap, and can take its time. */
    const double glance_seconds = 0.0003;
    sheet_refresh(view->colored, map_box(map),
                  isinf(deadline) ? deadline : clock_seconds() + glance_seconds);
    draw_cells(view);
    draw_under_labels(view);
    draw_labels(view);
    draw_over_labels(view);
    return view->colored->stale_count == 0;
}
