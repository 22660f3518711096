#include "layers/scene.h"

#include <math.h>
#include <string.h>

double line_width(const scene *view, double share, double least) {
    return fmin(fmax(view->projection.size * share, least * view->scale), 3 * least * view->scale);
}

void draw_pose(const scene *view, fp_pose pose, figure_style style) {
    draw_footprint(view->target, &view->projection, &view->shape,
                   cell_centre(&view->projection, pose.cell), pose.heading, style);
}

void draw_centred(const scene *view, point at, lettering style, rgb color, const char *text) {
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
