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
