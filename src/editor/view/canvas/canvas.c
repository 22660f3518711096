#include "canvas/canvas.h"

#include "canvas/caption.h"
#include "canvas/insets.h"
#include "layers/layers.h"
#include "layers/pointer_layer.h"
#include "state/choices.h"
#include "state/feedback.h"
#include "tools/pointer.h"

#include <platform/clock.h>

/* How long a frame may spend colouring cells that have changed: less while something moves. */
static double coloring_seconds(const editor *ed) {
    return ed->play.playing || ed->drag.with != NULL || ed->panning ? 0.003 : 0.012;
}

/* Draws within the clip, and returns the scene for more to be drawn on it. */
static scene draw_pane(app *program, size_t pane, double deadline) {
    const editor *ed = program->ed;
    const color_source before = program->caches[pane].source;
    scene view = {.ed = ed,
                  .pane = pane,
                  .camera = &ed->camera,
                  .play = &ed->play,
                  .colors = app_theme(program),
                  .letters = program->gui.letters,
                  .target = &program->gui.target,
                  .scale = program->gui.scale,
                  .cache = &program->caches[pane]};
    if (!scene_draw(&view, program->panes[pane], deadline)) {
        editor_report_out_of_memory(program->model);
    }
    /* The legend was drawn before this, with the range that the overlay had then. */
    program->incomplete |= view.cache->stale_count > 0 ||
                           before.highest != view.cache->source.highest ||
                           before.lowest != view.cache->source.lowest;
    return view;
}

/* A drag stays with the pane in which it began, wherever the pointer goes. */
static void follow_pointer(app *program, size_t pane, rect area) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    input event = gui->event;
    const bool held = ed->drag.with != NULL || ed->panning;
    if (event.kind < INPUT_MOVE || event.kind > INPUT_LEAVE ||
        (held && pane != program->held_pane)) {
        return;
    }
    const bool over = !gui->used && ui_hovered(gui, area);
    if (!held && !over) {
        editor_leave_pane(program->model, pane);
        return;
    }
    program->held_pane = pane;
    event.x = gui->pointer.x * gui->scale - program->panes[pane].x;
    event.y = gui->pointer.y * gui->scale - program->panes[pane].y;
    editor_point(program->model, pane, &event);
    gui->used = true;
}

static void run_pane(app *program, size_t pane, rect area) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    ui_set_clip(gui, area);
    if (gui->target.pixels == NULL) {
        run_minimap(program, pane, area);
        follow_pointer(program, pane, area);
        return;
    }
    const double deadline = fp_clock_seconds() + coloring_seconds(ed) / (double)ed->pane_count;
    const scene view = draw_pane(program, pane, deadline);
    draw_pointer(&view);
    if (program->has_link && pane == ed->active_pane) {
        const point centre = cell_centre(&view.projection, program->link.cell);
        if (view.projection.size < SHAPE_ZOOM) {
            surface_disc(view.target, vertex_of(centre), 7 * gui->scale, gui->colors.accent, 200);
        }
        draw_pose(&view, program->link,
                  (figure_style){gui->colors.accent, 70, line_width(&view, 0.1, 2)});
    }
    run_minimap(program, pane, area);
    draw_hover_card(program, pane, area);
}

void run_canvas(app *program, rect area) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    const size_t count = ed->pane_count;
    for (size_t pane = 0; pane < count; pane++) {
        rect part = column_of(area, pane, count);
        ui_set_clip(gui, area);
        ui_fill(gui, (rect){part.x + part.w, part.y, ROW_GAP, part.h}, gui->colors.panel);
        if (count > 1) {
            const rect caption = cut_top(&part, CAPTION_HEIGHT);
            draw_caption(gui, ed, &ed->play, pane, caption, pane == ed->active_pane);
            if (ui_clicked(gui, caption)) {
                editor_choose_pane(program->model, pane);
            }
        }
        program->panes[pane] = ui_pixel_rect(gui, part);
        editor_set_viewport(program->model, program->panes[0].w, program->panes[0].h);
        run_pane(program, pane, part);
    }
    ui_set_clip(gui, gui->window);
}
