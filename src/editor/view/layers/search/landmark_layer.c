#include "layers/search/landmark_layer.h"

#include <math.h>

static void draw_diamond(const surface *target, vertex at, double radius, rgb color) {
    const vertex corners[] = {
        {at.x, at.y - radius}, {at.x + radius, at.y}, {at.x, at.y + radius}, {at.x - radius, at.y}};
    surface_polygon(target, corners, COUNT_OF(corners), color, OPAQUE);
}

void draw_landmark(const surface *target, vertex centre, double radius, rgb color) {
    draw_diamond(target, centre, radius, 0xFFFFFF);
    draw_diamond(target, centre, radius * 0.8, color);
}

void draw_landmarks(const scene *view) {
    const pose_list *landmarks = &view->ed->panes[view->pane].preparation.landmarks;
    if (view->recording->query.preparation == NULL || !has_layer(view->layers, LAYER_SEARCH)) {
        return;
    }
    const double size = view->projection.size;
    for (size_t i = 0; i < landmarks->count; i++) {
        const fp_cell cell = landmarks->poses[i].cell;
        if (!is_visible(view, cell)) {
            continue;
        }
        vertex at = vertex_of(cell_centre(&view->projection, cell));
        double radius = fmax(size * 0.42, 7 * view->scale);
        /* Where the search has been, it stands at a corner and leaves the numbers free. */
        if (has_room(view, NUMBER_ROOM) &&
            (view->cache->source.shading->value != NULL ||
             recording_cell_mark(view->recording, cell).opened <= view->step)) {
            vertex corners[MAX_SIDES];
            cell_corners(&view->projection, (point){at.x, at.y}, 0, corners);
            at = corners[1];
            radius = size * 0.25;
        }
        draw_landmark(view->target, at, radius, view->colors->landmark);
    }
}
