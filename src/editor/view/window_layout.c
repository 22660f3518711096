#include "window_layout.h"

#include "canvas/canvas.h"
#include "commands/commands.h"
#include "dialogs/dialogs.h"
#include "editor.h"
#include "panels/level_panel.h"
#include "panels/menu_bar.h"
#include "panels/search/search_panel.h"
#include "panels/status_line.h"
#include "panels/transport_bar.h"
#include "search/update.h"

#include <math.h>

enum {
    MENU_HEIGHT = 36,
    STATUS_HEIGHT = 26,
    LEFT_WIDTH = 232,
    RIGHT_WIDTH = 296,
    LEAST_WIDTH = 960,
    LEAST_HEIGHT = 540
};

/* Any part may change the level, and the next must not lay out a search that no longer exists. */
static void run_part(app *program, void (*run)(app *program, rect area), rect area) {
    editor_update(program->model);
    run(program, area);
}

/* What lies under a dialog is drawn but does not answer. */
static double run_pass(app *program, const surface *target, const input *event) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    const double wanted = program->density * ed->prefs.scale_percent / 100;
    const double room =
        fmin((double)target->width / LEAST_WIDTH, (double)target->height / LEAST_HEIGHT);
    gui->scale = fmax(0.5, fmin(wanted, room));
    gui->colors = app_theme(program)->window;
    gui->now = ed->now;
    ui_begin(gui, target, event);
    const bool working = ed->job.task != NULL;
    const bool asking = working || ed->prompt.kind != PROMPT_NONE;
    const bool in_dialog = ed->dialog.kind != DIALOG_NONE;
    gui->inert = asking || in_dialog || ed->drag.with != NULL || ed->panning;
    program->has_link = program->incomplete = false;

    rect area = gui->window;
    run_part(program, run_menu_bar, cut_top(&area, MENU_HEIGHT));
    const rect status = cut_bottom(&area, STATUS_HEIGHT);
    run_part(program, run_level_panel, cut_left(&area, LEFT_WIDTH));
    run_part(program, run_search_panel, cut_right(&area, RIGHT_WIDTH));
    run_part(program, run_transport, cut_bottom(&area, area.w < 720 ? 68 : 38));
    gui->inert = asking || in_dialog;
    run_part(program, run_canvas, area);
    run_part(program, run_status_line, status);
    gui->inert = asking || gui->used;
    run_dialog(program);
    gui->inert = !asking || working;
    run_prompt(program);
    gui->inert = !working;
    run_progress(program);

    const bool typing = gui->editing.seen || gui->popup.was_open || gui->active != 0;
    if (event->kind == INPUT_KEY && !gui->used && !typing && !asking && !in_dialog) {
        editor_press_key(program->model, event->key, event->modifiers);
    }
    return ui_end(gui);
}

void run_unseen_pass(app *program, const input *event) {
    run_pass(program, &(surface){.width = program->width, .height = program->height}, event);
}

double draw_window(app *program, const surface *target) {
    editor_begin_frame(program->model);
    const double wait = run_pass(program, target, &(input){0});
    return program->incomplete ? 0 : wait;
}

void resize_window(app *program, int width, int height, double density) {
    program->width = width;
    program->height = height;
    program->density = density;
    program->gui.popup.owner = 0;
    editor_request_frame(program->model);
    run_unseen_pass(program, &(input){0});
}
