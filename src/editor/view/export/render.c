#include "export/render.h"

#include "canvas/caption.h"
#include "canvas/comparison.h"
#include "layers/layers.h"
#include "layers/ruler_layer.h"
#include "search/transport.h"
#include "window_layout.h"

#include <platform/clock.h>

#include <math.h>

static bool draw_pane(picture_job *job, const playback *play, size_t pane, rect area,
                      double share) {
    const double slice_seconds = 0.01;
    const editor *ed = job->program->ed;
    const rect pixels = ui_pixel_rect(&job->gui, area);
    camera framed = ed->camera;
    framed.fitted |= !job->options->keeps_camera;
    const rect within =
        area_within_rulers(ed->doc.level->map, editor_layers(ed), job->gui.scale, pixels);
    camera_resize(&framed, ed->doc.level->map, within.w, within.h);
    ui_set_clip(&job->gui, area);
    scene view = {.ed = ed,
                  .pane = pane,
                  .camera = &framed,
                  .play = play,
                  .layers = editor_layers(ed),
                  .density = job->program->density,
                  .colors = app_theme(job->program),
                  .letters = job->gui.letters,
                  .target = &job->gui.target,
                  .scale = job->gui.scale,
                  .cache = &job->caches[pane]};
    bool going = color_cache_follow(view.cache, ed, pane, moment_at(ed, play, pane), view.layers,
                                    view.colors);
    while (going && view.cache->stale_count > 0) {
        color_cache_refresh(view.cache, view.cache->box, fp_clock_seconds() + slice_seconds);
        going = fp_save_progress(job->save, share);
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
    gui->letters = program->gui.letters;
    gui->scale = program->gui.scale;
    gui->colors = app_theme(program)->window;
    ui_begin(gui, &job->canvas, &(input){0});
    gui->inert = true;
    ui_fill(gui, gui->window, gui->colors.panel);
    bool going = true;
    for (size_t pane = 0; going && pane < ed->pane_count; pane++) {
        rect part = pane_area(gui->window, pane, ed->pane_count);
        ui_set_clip(gui, part);
        draw_caption(gui, ed, play, pane, cut_top(&part, CAPTION_HEIGHT), false);
        going = draw_pane(job, play, pane, part, share);
    }
    return going && fp_save_progress(job->save, share);
}
