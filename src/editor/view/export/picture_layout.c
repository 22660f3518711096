#include "export/picture_layout.h"

#include "canvas/caption.h"
#include "canvas/comparison.h"
#include "export/picture_legend.h"
#include "layers/ruler_layer.h"

#include <level/message.h>

#include <math.h>

/* In points. A caption needs a pane of LEAST_WIDTH. */
enum { WINDOW_WIDTH = 1400, WINDOW_HEIGHT = 900, LEAST_WIDTH = 400, LEAST_MAP = 16 };

layer_set picture_layers(const picture_job *job) {
    const picture_options *options = job->options;
    return with_layer(options->has_layers ? options->layers : editor_layers(job->program->ed),
                      LAYER_COORDINATES, options->rulers);
}

picture_parts picture_parts_of(const picture_job *job) {
    const picture_layout *layout = &job->layout;
    picture_parts parts = {.panes = {0, 0, (int)ceil(layout->width / layout->scale),
                                     (int)ceil(layout->height / layout->scale)}};
    parts.legend = cut_bottom(&parts.panes, layout->legend_height);
    parts.table = cut_bottom(&parts.panes, comparison_height(job->program->ed));
    return parts;
}

/* Of each pane, in pixels. */
static rect map_room(const picture_job *job) {
    const editor *ed = job->program->ed;
    rect pane = pane_area(picture_parts_of(job).panes, 0, ed->pane_count);
    cut_top(&pane, CAPTION_HEIGHT);
    return area_within_rulers(ed->doc.level->map, picture_layers(job), job->layout.scale,
                              ui_pixel_rect(&job->gui, pane));
}

/* In pixels: room for the badge of a start or a goal at the map's edge. */
static double margin_at(double zoom, double scale) {
    return fmax(10 * scale, fmin(zoom * 0.2, 15 * scale));
}

static camera fitted_camera(const fp_map *map, rect room, double scale) {
    /* Fitted in points, since the largest cell that a fit gives should grow with the picture. */
    camera view = {.width = (int)(room.w / scale), .height = (int)(room.h / scale)};
    camera_fit(&view, map);
    const int margins = (int)(2 * margin_at(view.zoom, 1));
    view.width -= lesser(margins, view.width / 8);
    view.height -= lesser(margins, view.height / 8);
    camera_fit(&view, map);
    return (camera){
        .centre = view.centre, .zoom = view.zoom * scale, .width = room.w, .height = room.h};
}

static camera aim_camera(const picture_job *job, rect room) {
    const editor *ed = job->program->ed;
    const camera *shown = &ed->camera;
    if (!job->options->keeps_camera || shown->fitted) {
        return fitted_camera(ed->doc.level->map, room, job->layout.scale);
    }
    const double growth = fmin((double)room.w / shown->width, (double)room.h / shown->height);
    return (camera){
        .centre = shown->centre, .zoom = shown->zoom * growth, .width = room.w, .height = room.h};
}

/* Along one axis: narrows the camera to the map. Returns the pixels that it no longer needs. */
static int crop_axis(double *centre, int pixels, double map_centre, double map_extent, double pitch,
                     double margin) {
    const double reach = map_extent / 2 + margin / pitch;
    const double from = fmax(*centre - pixels / 2.0 / pitch, map_centre - reach);
    const double to = fmin(*centre + pixels / 2.0 / pitch, map_centre + reach);
    if (from >= to) {
        return 0;
    }
    *centre = (from + to) / 2;
    return greater(pixels - (int)ceil((to - from) * pitch), 0);
}

static void crop(picture_job *job) {
    const editor *ed = job->program->ed;
    const fp_map *map = ed->doc.level->map;
    picture_layout *layout = &job->layout;
    camera *view = &layout->view;
    const int columns = ed->pane_count > 1 ? 2 : 1;
    const int rows = ed->pane_count > 2 ? 2 : 1;
    const point pitch = projection_of_size(fp_map_grid(map), view->zoom).pitch;
    const point middle = fitted_camera(map, (rect){0, 0, 1, 1}, 1).centre;
    const point extent = map_extent(map);
    const double margin = margin_at(view->zoom, layout->scale);
    const int least = lesser(layout->width, (int)(LEAST_WIDTH * layout->scale) * columns);
    layout->width -=
        columns * crop_axis(&view->centre.x, view->width, middle.x, extent.x, pitch.x, margin);
    layout->height -=
        rows * crop_axis(&view->centre.y, view->height, middle.y, extent.y, pitch.y, margin);
    layout->width = greater(layout->width, least);
}

/* The most that a picture may be. With none given, what the window shows keeps its size. */
static picture_layout bounds_of(const picture_job *job) {
    const picture_options *options = job->options;
    const editor *ed = job->program->ed;
    const int columns = ed->pane_count > 1 ? 2 : 1;
    const int rows = ed->pane_count > 2 ? 2 : 1;
    if (options->width > 0 || options->height > 0) {
        const int width = options->width > 0 ? options->width : MOST_PICTURE_SIDE;
        const int height = options->height > 0 ? options->height : MOST_PICTURE_SIDE;
        const double scale =
            options->width > 0 && options->height > 0
                ? fmin((double)width / WINDOW_WIDTH, (double)height / WINDOW_HEIGHT)
            : options->width > 0 ? (double)width / WINDOW_WIDTH
                                 : (double)height / WINDOW_HEIGHT;
        return (picture_layout){.width = width, .height = height, .scale = fmax(1, scale)};
    }
    if (options->whole_window) {
        return (picture_layout){.width = WINDOW_WIDTH, .height = WINDOW_HEIGHT, .scale = 1};
    }
    const rect usual = options->keeps_camera && !ed->camera.fitted
                           ? (rect){0, 0, ed->camera.width, ed->camera.height}
                       : options->kind == PICTURE_ANIMATION ? (rect){0, 0, 800, 600}
                       : columns > 1                        ? (rect){0, 0, 760, 600}
                                                            : (rect){0, 0, 1400, 1000};
    return (picture_layout){.width = usual.w * columns,
                            .height = (usual.h + CAPTION_HEIGHT) * rows + comparison_height(ed),
                            .scale = 1};
}

bool picture_lay_out(picture_job *job, fp_message *message) {
    const picture_options *options = job->options;
    const picture_layout bounds = bounds_of(job);
    const bool is_given = options->width > 0 && options->height > 0;
    picture_layout *layout = &job->layout;
    *layout = bounds;
    if (options->whole_window) {
        return !options->as_svg ||
               fp_fail(message, "the whole window can be a PNG or a GIF, but not an SVG");
    }
    picture_begin(job, &(surface){0}, bounds.scale);
    /* A cropped picture is narrower, so its legend may need another line, which the map then loses.
     */
    for (int legend = 0;;) {
        *layout = bounds;
        layout->legend_height = legend;
        layout->height += options->width > 0 || options->height > 0 ? 0 : legend;
        const rect room = map_room(job);
        if (room.w < LEAST_MAP || room.h < LEAST_MAP) {
            return fp_fail(
                message, "%dx%d pixels leave the map no room beside its captions, table and legend",
                bounds.width, bounds.height);
        }
        layout->view = aim_camera(job, room);
        if (options->crops || !is_given) {
            crop(job);
        }
        const int needed = options->legend ? picture_legend_height(job, picture_layers(job),
                                                                   picture_parts_of(job).legend.w)
                                           : 0;
        if (needed <= legend) {
            return true;
        }
        legend = needed;
    }
}
