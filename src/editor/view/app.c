#include "app.h"

#include "canvas/canvas.h"
#include "commands.h"
#include "dialogs/dialogs.h"
#include "editor.h"
#include "export/picture.h"
#include "files/choosing.h"
#include "panels/bars.h"
#include "panels/level_panel.h"
#include "panels/map_tab.h"
#include "panels/routes_tab.h"
#include "panels/watch_tab.h"
#include "state/state.h"
#include "update/update.h"

#include <level/message.h>

#include <math.h>
#include <stdlib.h>

/* Where each part of the window goes, and the passes over them. */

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

/* While presenting, the interface is scaled to fill the window. Otherwise it has the user's scale,
 * or the largest that fits. */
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

/* The part before may have changed the level, so the searches are brought up to date first. */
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
    run_source_banner(program, &area);
    run_switches(program, cut_top(&area, program->gui.row + 6));
    run_part(
        program, run_playback_bar,
        cut_bottom(&area, area.w < 560 ? TRANSPORT_HEIGHT + program->gui.row : TRANSPORT_HEIGHT));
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

/* What lies under a dialog is drawn but takes no input. */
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
    program->has_pointed_pose = program->incomplete = false;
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

/* Lays the window out and handles the event, without drawing. */
static void run_pass_without_drawing(app *program, const input *event) {
    run_pass(program, &(surface){.width = program->width, .height = program->height}, event);
}

double app_draw(app *program, const surface *target) {
    editor_begin_frame(program->model);
    const double wait = run_pass(program, target, &(input){0});
    return program->incomplete ? 0 : wait;
}

void app_resize(app *program, int width, int height, double density) {
    program->width = width;
    program->height = height;
    program->density = density;
    program->gui.popup.owner = 0;
    editor_request_frame(program->model);
    run_pass_without_drawing(program, &(input){0});
}

/* The app's lifetime, and what the window calls. */

static bool save_picture(void *context, const char *path, fp_save *save, fp_message *message) {
    app *program = context;
    const picture_options options = chosen_picture(program->ed);
    return picture_save(program, &options, path, save, message);
}

app *app_create(const host *around, fp_message *message) {
    app *program = calloc(1, sizeof *program);
    host own = *around;
    own.save_picture = save_picture;
    own.context = program;
    const char *problem = "";
    if (program == NULL || (program->ed = program->model = editor_create(&own)) == NULL) {
        fp_fail(message, "out of memory");
    } else if ((program->gui.letters = fonts_create(&problem)) == NULL) {
        fp_fail(message, "%s", problem);
    } else if (theme_load(&program->themes[0], around->data_folder, "dark", message) &&
               theme_load(&program->themes[1], around->data_folder, "light", message)) {
        program->gui.board = around->board;
        program->gui.pointer = (vertex){-1, -1};
        app_resize(program, 1400, 900, 1);
        return program;
    }
    app_destroy(program);
    return NULL;
}

void app_destroy(app *program) {
    if (program == NULL) {
        return;
    }
    /* First, since a job that is still running may be drawing. */
    editor_destroy(program->model);
    for (size_t i = 0; i < MAX_PANES; i++) {
        color_cache_free(&program->caches[i]);
    }
    for (size_t i = 0; i < program->sample_count; i++) {
        fp_level_destroy(program->samples[i].level);
    }
    fonts_destroy(program->gui.letters);

    free(program);
}

editor *app_editor(app *program) {
    return program->model;
}

rect app_caret(const app *program) {
    return program->gui.editing.focus != 0 ? program->gui.editing.caret_box : (rect){0};
}

fp_message app_title(const app *program) {
    fp_message title = {""};
    fp_message_add(&title, "%s%s - Footpath", program->ed->file.title.text,
                   editor_is_unsaved(program->ed) ? "*" : "");
    return title;
}

void app_handle(app *program, const input *event) {
    ui *gui = &program->gui;
    editor_request_frame(program->model);
    if (ui_event_blurs(gui, event)) {
        ui_blur(gui);
        run_pass_without_drawing(program, &(input){0});
        /* A click on OK must not go ahead without the value that was just refused. */
        if (gui->rejected) {
            return;
        }
    }
    run_pass_without_drawing(program, event);
    if (event->kind != INPUT_MOVE) {
        /* What the event has opened must be laid out before the next event comes. */
        run_pass_without_drawing(program, &(input){0});
    }
}

vertex app_cell_position(app *program, fp_cell cell) {
    const editor *ed = program->ed;
    const grid_projection projection =
        camera_projection(&ed->camera, fp_map_grid(ed->doc.level->map));
    const point centre = cell_centre(&projection, cell);
    return (vertex){program->panes[0].x + centre.x, program->panes[0].y + centre.y};
}
