#include "layers/scene.h"

#include <math.h>
#include <string.h>

double line_width(const scene *view, double share, double least) {
    return fmin(fmax(view->projection.size * share, least * view->scale), 3 * least * view->scale);
}

void draw_pose(const scene *view, fp_pose pose, figure_style style) {
    draw_footprint(view->target, &view->projection, &view->unit.shape,
                   cell_centre(&view->projection, pose.cell),
                   shape_heading(&view->unit, pose.heading), style);
}

void draw_path_with_links(const scene *view, const pose_list *way, double width, rgb color) {
    size_t first = 0;
    for (size_t i = 1; view->unit.link_count > 0 && i < way->count; i++) {
        const fp_cell from = way->poses[i - 1].cell;
        const fp_cell to = way->poses[i].cell;
        if (is_leap(view->projection.grid, from, to)) {
            draw_path(view->target, &view->projection, &way->poses[first], i - first, width, color);
            draw_arch(view->target, &view->projection, from, to,
                      (arch_style){color, width, 0, true});
            first = i;
        }
    }
    if (first < way->count) {
        draw_path(view->target, &view->projection, &way->poses[first], way->count - first, width,
                  color);
    }
}

void draw_centred(const scene *view, point at, lettering style, rgb color, const char *text) {
    style.size = greater(style.size, view->least_text);
    const int width = text_width(view->letters, style, text, strlen(text));
    text_draw(view->letters, view->target, style, (int)floor(at.x - width / 2.0 + 0.5), at.y, text,
              strlen(text), color);
}

const fp_explanation *explanation_shown(const scene *view) {
    const diagnosis *diagnosed = &view->ed->analysis.diagnosed;
    return view->pane == 0 && view->ended && diagnosed->ready ? &diagnosed->why : NULL;
}

void for_each_cell(const scene *view, cell_box box, void (*draw)(const scene *view, fp_cell cell)) {
    box = box_overlap(box, view->visible);
    for (int32_t y = box.top; y <= box.bottom; y++) {
        for (int32_t x = box.left; x <= box.right; x++) {
            draw(view, (fp_cell){x, y});
        }
    }
}
