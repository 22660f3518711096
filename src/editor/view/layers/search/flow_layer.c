#include "layers/search/flow_layer.h"

#include <math.h>

/* In points. Smaller cells share an arrow: that of the one in their middle. */
enum { LEAST_SPACING = 18 };

static vertex ahead(point from, vertex way, double distance) {
    return (vertex){from.x + way.x * distance, from.y + way.y * distance};
}

static void draw_flow_arrow(const scene *view, fp_cell cell, flow_arrow arrow, double size) {
    const grid_projection *projection = &view->projection;
    const fp_cell next = {arrow.x, arrow.y};
    const point from = cell_centre(projection, cell);
    const point to = cell_centre(projection, next);
    const double length = pixels_between(from, to);
    if (same_cell(cell, next)) {
        return;
    }
    const vertex way = {(to.x - from.x) / length, (to.y - from.y) / length};
    const rgb color = arrow.takes_link ? view->colors->link : view->colors->ink;
    if (shows_numbers(view)) {
        /* Across the edge, between the numbers. */
        const double edge =
            projection->grid == FP_GRID_SQUARE ? 0.5 / fmax(fabs(way.x), fabs(way.y)) : 0.5;
        surface_line(view->target, ahead(from, way, size * (edge - 0.15)),
                     ahead(from, way, size * edge), view->density, color);
        draw_arrow(view->target, ahead(from, way, size * (edge + 0.14)), way, size * 0.16, color);
        return;
    }
    surface_line(view->target, ahead(from, way, size * -0.28), ahead(from, way, size * 0.1),
                 fmax(size * 0.05, view->density), color);
    draw_arrow(view->target, ahead(from, way, size * 0.32), way, size * 0.28, color);
}

void draw_flow(const scene *view) {
    const color_source *source = &view->cache->source;
    const flow_arrow *arrows = source->input.surveyed->arrows;
    if (arrows == NULL || !source->shading->has_arrows) {
        return;
    }
    const cell_box box = view->visible;
    const int32_t stride = (int32_t)ceil(LEAST_SPACING * view->density / view->projection.size);
    for (int32_t y = box.top / stride * stride + stride / 2; y <= box.bottom; y += stride) {
        for (int32_t x = box.left / stride * stride + stride / 2; x <= box.right; x += stride) {
            const fp_cell cell = {x, y};
            if (source->shading->value(&source->input, cell) >= 0) {
                draw_flow_arrow(view, cell, arrows[cell_index(source->map, cell)],
                                view->projection.size * stride);
            }
        }
    }
}
