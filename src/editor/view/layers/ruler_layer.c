#include "layers/ruler_layer.h"

#include <math.h>
#include <stdio.h>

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

void draw_rulers(const scene *view, rect pane, rect map_area) {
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
