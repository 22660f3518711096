#include "export/render.h"

#include "canvas/caption.h"
#include "canvas/comparison.h"
#include "export/picture_layout.h"
#include "export/picture_legend.h"
#include "export/png_writer.h"
#include "imports/following.h"
#include "layers/layers.h"
#include "layers/ruler_layer.h"
#include "search/transport.h"
#include "window_layout.h"

#include <platform/clock.h>

#include <math.h>
#include <stdlib.h>

/* With more in view, an SVG holds the map as pixels, so that its size does not grow with the map's.
 */
enum { MOST_VECTOR_CELLS = 5000 };

static bool suits_shapes(const camera *view, const fp_map *map) {
    const grid_projection projection = camera_projection(view, fp_map_grid(map));
    const cell_box in_view =
        cells_between(&projection, (point){0, 0}, (point){view->width, view->height});
    return projection.size >= SHAPE_ZOOM &&
           box_area(box_overlap(map_box(map), in_view)) <= MOST_VECTOR_CELLS;
}

static bool embed_scene(picture_job *job, scene view, rect pixels) {
    surface drawn;
    view.target = &drawn;
    const bool whole = surface_create(&drawn, pixels.w, pixels.h) &&
                       scene_draw(&view, drawn.clip, INFINITY) &&
                       embed_png(&drawn, &job->gui.target, pixels.x, pixels.y, job->save);
    free(drawn.pixels);
    return whole;
}

static bool draw_pane(picture_job *job, const playback *play, size_t pane, rect area,
                      double share) {
    const double slice_seconds = 0.01;
    const editor *ed = job->program->ed;
    const fp_map *map = ed->doc.level->map;
    const rect pixels = ui_pixel_rect(&job->gui, area);
    const rect within = area_within_rulers(map, picture_layers(job), job->gui.scale, pixels);
    camera framed = job->layout.view;
    camera_resize(&framed, map, within.w, within.h);
    ui_set_clip(&job->gui, area);
    scene view = {.ed = ed,
                  .pane = pane,
                  .camera = &framed,
                  .play = play,
                  .layers = picture_layers(job),
                  .colors = app_theme(job->program),
                  .letters = job->gui.letters,
                  .target = &job->gui.target,
                  .density = 1,
                  .scale = job->gui.scale,
                  .cache = &job->caches[pane]};
    bool going = color_cache_follow(view.cache, ed, pane, moment_at(ed, play, pane), view.layers,
                                    view.colors);
    while (going && view.cache->stale_count > 0) {
        color_cache_refresh(view.cache, view.cache->box, fp_clock_seconds() + slice_seconds);
        going = fp_save_progress(job->save, share);
    }
    if (view.target->vector != NULL &&
        (editor_shows_art(ed, view.layers) || !suits_shapes(&framed, map))) {
        return going && embed_scene(job, view, pixels);
    }
    return going && scene_draw(&view, pixels, INFINITY);
}

bool picture_draw(picture_job *job, const playback *play, double share) {
    app *program = job->program;
    const editor *ed = program->ed;
    if (job->options->whole_window) {
        playback_show(program->model, *play);
        while (draw_window(program, &job->canvas) == 0) {
        }
        return true;
    }
    ui *gui = &job->gui;
    const picture_parts parts = picture_parts_of(job);
    picture_begin(job, &job->canvas, job->layout.scale);
    ui_fill(gui, gui->window, gui->colors.panel);
    bool going = true;
    for (size_t pane = 0; going && pane < ed->pane_count; pane++) {
        rect part = pane_area(parts.panes, pane, ed->pane_count);
        ui_set_clip(gui, part);
        draw_caption(gui, ed, play, pane, cut_top(&part, CAPTION_HEIGHT), false);
        going = draw_pane(job, play, pane, part, share);
    }
    ui_set_clip(gui, gui->window);
    draw_comparison(gui, ed, parts.table);
    if (going && job->options->legend) {
        draw_picture_legend(job, picture_layers(job), play, parts.legend);
    }
    return going && fp_save_progress(job->save, share);
}
