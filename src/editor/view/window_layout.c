#include "window_layout.h"

#include "canvas/canvas.h"
#include "canvas/switches.h"
#include "commands/commands.h"
#include "dialogs/dialogs.h"
#include "editor.h"
#include "panels/level/level_panel.h"
#include "panels/map/link_banner.h"
#include "panels/map/map_tab.h"
#include "panels/menu_bar.h"
#include "panels/presentation.h"
#include "panels/routes/routes_tab.h"
#include "panels/status_line.h"
#include "panels/toolbar.h"
#include "panels/transport_bar.h"
#include "panels/watch/watch_tab.h"
#include "search/update.h"
#include "state/choices.h"

#include <math.h>

enum {
    MENU_HEIGHT = 41,
    STATUS_HEIGHT = 26,
    TRANSPORT_HEIGHT = 44,
    LEFT_WIDTH = 206,
    RIGHT_WIDTH = 304,
    LEAST_WIDTH = 960,
    LEAST_HEIGHT = 540,
    PRESENTATION_WIDTH = 800,
    PRESENTATION_HEIGHT = 450
};

static double scale_to_fit(const surface *target, int width, int height) {
    return fmin((double)target->width / width, (double)target->height / height);
}

/* A presentation's lettering follows the window. Otherwise it is as the user asks, if there is
 * room. */
static double choose_scale(app *program, const surface *target) {
    const editor *ed = program->ed;
    const double room = scale_to_fit(target, LEAST_WIDTH, LEAST_HEIGHT);
    editor_set_most_scale(program->model, (int32_t)(100 * room / program->density));
    if (ed->presenting && ed->dialog.kind == DIALOG_NONE) {
        return fmax(0.5, ed->pane_count > 2
                             ? room
                             : scale_to_fit(target, PRESENTATION_WIDTH, PRESENTATION_HEIGHT));
    }
    return fmax(0.5, fmin(program->density * ed->prefs.scale_percent / 100, room));
}

/* Any part may change the level, and the next must not lay out a search that no longer exists. */
static void run_part(app *program, void (*run)(app *program, rect area), rect area) {
    editor_update(program->model);
    run(program, area);
}

/* Returns what is left for the map. */
static rect run_panels(app *program, rect area) {
    const editor *ed = program->ed;
    run_part(program, run_menu_bar, cut_top(&area, MENU_HEIGHT));
    cut_bottom(&area, STATUS_HEIGHT);
    run_part(program, run_toolbar, cut_left(&area, TOOLBAR_WIDTH));
    run_part(program, run_level_panel, cut_left(&area, LEFT_WIDTH));
    const rect right = cut_right(&area, RIGHT_WIDTH);
    run_link_banner(program, &area);
    run_switches(program, &area);
    if (ed->tab == TAB_WATCH) {
        run_part(
            program, run_transport,
            cut_bottom(&area, area.w < 560 ? TRANSPORT_HEIGHT + ROW_HEIGHT : TRANSPORT_HEIGHT));
    }
    run_part(program,
             ed->tab == TAB_WATCH    ? run_watch_tab
             : ed->tab == TAB_ROUTES ? run_routes_tab
                                     : run_map_tab,
             right);
    return area;
}

static void run_keys(app *program) {
    ui *gui = &program->gui;
    const input *event = &gui->event;
    const bool typing = gui->editing.seen || gui->popup.was_open || gui->active != 0;
    if (event->kind == INPUT_KEY && !gui->used && !typing &&
        !(event->key == KEY_ESCAPE && ui_drop_focus(gui)) &&
        editor_press_key(program->model, event->key, event->modifiers) &&
        program->ed->cursor.shown) {
        ui_drop_focus(gui);
    }
}

/* What lies under a dialog is drawn but does not answer. */
static double run_pass(app *program, const surface *target, const input *event) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    gui->scale = choose_scale(program, target);
    gui->colors = app_theme(program)->window;
    gui->now = ed->now;
    ui_begin(gui, target, event);
    const bool working = ed->job.task != NULL;
    const bool asking = working || ed->prompt.kind != PROMPT_NONE;
    const bool in_dialog = ed->dialog.kind != DIALOG_NONE;
    const bool presenting = ed->presenting;
    gui->inert = asking || in_dialog || ed->drag.with != NULL || ed->panning;
    program->has_link = program->incomplete = false;
    program->pointed_entry = (legend_entry){0};

    rect area = gui->window;
    editor_update(program->model);
    if (presenting) {
        run_presentation_bar(program, &area);
    } else {
        area = run_panels(program, area);
    }
    gui->inert = asking || in_dialog;
    run_part(program, run_canvas, area);
    if (!presenting) {
        area = gui->window;
        run_part(program, run_status_line, cut_bottom(&area, STATUS_HEIGHT));
    }
    gui->inert = asking || gui->used;
    run_dialog(program);
    gui->inert = !asking || working;
    run_prompt(program);
    gui->inert = !working;
    run_progress(program);
    if (!asking && !in_dialog) {
        run_keys(program);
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
