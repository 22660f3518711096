#include "canvas/canvas.h"

#include "canvas/caption.h"
#include "canvas/comparison.h"
#include "canvas/insets.h"
#include "canvas/legend.h"
#include "edits/search_settings.h"
#include "layers/layers.h"
#include "layers/ruler_layer.h"
#include "state/choices.h"
#include "state/feedback.h"
#include "tools/cursor.h"
#include "tools/pointer.h"

#include <platform/clock.h>

/* The other tabs are about results, so they show the end whatever step Watch is at. */
static playback shown_playback(const editor *ed) {
    const playback end = {
        .at_end = true, .travelling = ed->play.travelling, .travel = ed->play.travel};
    return ed->tab != TAB_WATCH ? end : ed->play;
}

static size_t shown_panes(const editor *ed) {
    return ed->tab != TAB_WATCH ? 1 : ed->pane_count;
}

/* How long a frame may spend colouring cells that have changed: less while something moves. */
static double coloring_seconds(const editor *ed) {
    return ed->play.playing || ed->drag.with != NULL || ed->panning ? 0.003 : 0.012;
}

static void draw_pane(app *program, size_t pane, rect pixels, double deadline) {
    const editor *ed = program->ed;
    const color_source before = program->caches[pane].source;
    const playback play = shown_playback(ed);
    scene view = {.ed = ed,
                  .pane = pane,
                  .camera = &ed->camera,
                  .play = &play,
                  .layers = editor_layers(ed),
                  .pointed_pose =
                      program->has_link && pane == ed->active_pane ? &program->link : NULL,
                  .pointed_entry = program->pointed_entry,
                  .follows_pointer = true,
                  .density = program->density,
                  .colors = app_theme(program),
                  .letters = program->gui.letters,
                  .target = &program->gui.target,
                  .scale = program->gui.scale,
                  .cache = &program->caches[pane]};
    if (!scene_draw(&view, pixels, deadline)) {
        editor_report_out_of_memory(program->model);
    }
    /* The legend was drawn before this, with the range that the shading had then. */
    program->incomplete |=
        view.cache->stale_count > 0 || before.highest != view.cache->source.highest ||
        before.lowest != view.cache->source.lowest || before.shading != view.cache->source.shading;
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
    if (event.kind == INPUT_PRESS) {
        cursor_hide(program->model);
    }
    editor_point(program->model, pane, &event);
    gui->used = true;
}

static void run_pane(app *program, size_t pane, rect area) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    const rect pixels = ui_pixel_rect(gui, area);
    program->panes[pane] =
        area_within_rulers(ed->doc.level->map, editor_layers(ed), gui->scale, pixels);
    editor_set_viewport(program->model, program->panes[0].w, program->panes[0].h);
    ui_set_clip(gui, area);
    if (gui->target.pixels == NULL) {
        run_minimap(program, pane, area);
        follow_pointer(program, pane, area);
        return;
    }
    draw_pane(program, pane, pixels,
              fp_clock_seconds() + coloring_seconds(ed) / (double)shown_panes(ed));
    run_minimap(program, pane, area);
    if (ed->tab == TAB_WATCH && !ed->predict.on && !ed->presenting && pane == ed->hover.pane) {
        draw_hover_card(program, pane, area);
    }
}

/* Returns whether the user has closed the pane. */
static bool run_caption(app *program, size_t pane, rect area) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    bool closed = false;
    if (pane > 0 && !ed->presenting) {
        const rect button = cut_right(&area, CAPTION_HEIGHT);
        ui_fill(gui, button, gui->colors.control);
        closed = ui_icon_button(gui, inset(button, 2, 2), ICON_CLOSE, LOOK_QUIET);
        ui_tip(gui, inset(button, 2, 2), "Stop comparing this search");
    }
    draw_caption(gui, ed, &ed->play, pane, area, pane == ed->active_pane);
    if (ed->presenting ? ui_pressed(gui, area) : ui_clicked(gui, area)) {
        editor_choose_pane(program->model, pane);
    }
    return closed;
}

void run_canvas(app *program, rect area) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    const size_t count = shown_panes(ed);
    size_t closed = 0;
    if (count > 1) {
        draw_comparison(gui, ed, cut_bottom(&area, comparison_height(ed)));
        ui_fill(gui, area, gui->colors.panel);
    }
    for (size_t pane = 0; pane < count; pane++) {
        rect part = roomiest_pane_area(area, pane, count, ed->doc.level->map);
        ui_set_clip(gui, area);
        if (count > 1 && run_caption(program, pane, cut_top(&part, CAPTION_HEIGHT))) {
            closed = pane;
        }
        run_pane(program, pane, part);
    }
    if (closed > 0) {
        remove_pane(program->model, closed);
    }
    ui_set_clip(gui, gui->window);
}

static int show_legend(app *program, rect area) {
    const editor *ed = program->ed;
    const playback play = shown_playback(ed);
    return draw_legend(&program->gui, app_theme(program), ed, moment_at(ed, &play, ed->active_pane),
                       editor_layers(ed), &program->caches[ed->active_pane].source, area);
}

void run_legend(app *program, rect *panel) {
    enum { SIDE = 14, END = 3 };
    const int height = show_legend(program, (rect){.w = panel->w - SIDE});
    rect foot = cut_bottom(panel, height + 2 * END);
    ui_fill(&program->gui, foot, program->gui.colors.panel);
    cut_left(&foot, SIDE);
    show_legend(program, inset(foot, 0, END));
}
