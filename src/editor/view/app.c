#include "app.h"

#include "canvas/canvas.h"
#include "commands.h"
#include "controls.h"
#include "dialogs/dialogs.h"
#include "editor.h"
#include "export/picture.h"
#include "files/choosing.h"
#include "panels/bars.h"
#include "panels/level_panel.h"
#include "panels/map_tab.h"
#include "panels/routes_tab.h"
#include "panels/watch_tab.h"
#include "search/shadings.h"
#include "state/state.h"
#include "update/update.h"

#include <level/message.h>

#include <math.h>
#include <stdlib.h>

/* Where each part of the window goes, and the passes over them. */

enum {
    STATUS_HEIGHT = 26,
    LEFT_WIDTH = 206,
    TOUCH_LEFT_WIDTH = 256,
    RIGHT_WIDTH = 304,
    COLUMN_WIDTH = 372, /* beside the map in a compact layout */
    FULL_WIDTH = 960,   /* this and the next three: the least for the full layout */
    FULL_HEIGHT = 540,
    TOUCH_FULL_WIDTH = 1180,
    TOUCH_FULL_HEIGHT = 640,
    LEAST_WIDTH = 320, /* this and the next: below them the points shrink */
    LEAST_HEIGHT = 260,
    PRESENTATION_WIDTH = 800,
    PRESENTATION_HEIGHT = 450,
    LEAST_SHEET = 200,
    ROOM_FOR_SWITCHES = 720
};

static double scale_to_fit(const surface *target, int width, int height) {
    return fmin((double)target->width / width, (double)target->height / height);
}

/* The interface has the user's scale, but is enlarged only as far as the full layout fits. While
 * presenting, it grows to fill the window. */
static double choose_scale(app *program, const surface *target) {
    const editor *ed = program->ed;
    const double room = scale_to_fit(target, FULL_WIDTH, FULL_HEIGHT);
    const double plain = fmin(program->density, scale_to_fit(target, LEAST_WIDTH, LEAST_HEIGHT));
    const double most = fmax(fmax(room, plain), 0.5);
    editor_set_most_scale(program->model, (int32_t)(100 * most / program->density + 1e-6));
    if (ed->presenting && ed->dialog.kind == DIALOG_NONE) {
        return fmax(most, ed->pane_count > 2
                              ? room
                              : scale_to_fit(target, PRESENTATION_WIDTH, PRESENTATION_HEIGHT));
    }
    return fmin(program->density * ed->prefs.scale_percent / 100, most);
}

/* The part before may have changed the level, so the searches are brought up to date first. */
static void run_part(app *program, void (*run)(app *program, rect area), rect area) {
    editor_update(program->model);
    run(program, area);
}

static void run_tab(app *program, rect area) {
    static void (*const tabs[TAB_COUNT])(app * program, rect area) = {run_watch_tab, run_routes_tab,
                                                                      run_map_tab};
    run_part(program, tabs[program->ed->tab], area);
}

typedef struct map_areas {
    rect map, status;
} map_areas;

/* A panel on each side of the map. */
static map_areas run_full_layout(app *program, rect area) {
    const ui *gui = &program->gui;
    run_part(program, run_menu_bar, cut_top(&area, gui->touch ? gui->row + 5 : gui->row + 15));
    const rect status = cut_bottom(&area, STATUS_HEIGHT);
    run_part(program, run_toolbar, cut_left(&area, TOOLBAR_WIDTH));
    run_part(program, run_level_panel, cut_left(&area, gui->touch ? TOUCH_LEFT_WIDTH : LEFT_WIDTH));
    const rect right = cut_right(&area, gui->touch ? COLUMN_WIDTH : RIGHT_WIDTH);
    run_source_banner(program, &area);
    run_switches(program, cut_top(&area, gui->row + 6));
    run_part(program, run_playback_bar, cut_bottom(&area, playback_height(gui, area.w)));
    run_tab(program, right);
    return (map_areas){area, status};
}

/* From the bottom up: the tabs, the tools, playback, and the step's sentence or the open sheet. A
 * sheet takes the place of those bars if it needs their room, and only Watch keeps playback. */
static void run_column(app *program, rect area, sheet_kind sheet, bool keeps_sheet) {
    ui *gui = &program->gui;
    const int bar = gui->row + 2 * ROW_GAP;
    const int transport = playback_height(gui, area.w);
    const bool watches = sheet == SHEET_TAB && program->ed->tab == TAB_WATCH;
    const bool keeps_all = sheet == SHEET_NONE || keeps_sheet;
    ui_fill(gui, area, gui->colors.panel);
    run_sheet_tabs(program, cut_bottom(&area, bar), sheet, !keeps_sheet || sheet == SHEET_LEVEL);
    if (keeps_all || area.h - bar - (watches ? transport : 0) >= LEAST_SHEET) {
        run_part(program, run_tool_row, cut_bottom(&area, bar));
    }
    if (keeps_all || (watches && area.h - transport >= LEAST_SHEET)) {
        run_part(program, run_playback_bar, cut_bottom(&area, transport));
    }
    ui_fill(gui, cut_bottom(&area, 1),
            sheet == SHEET_NONE ? gui->colors.panel : gui->colors.border);
    if (sheet == SHEET_TAB) {
        run_tab(program, area);
    } else {
        run_part(program, sheet == SHEET_LEVEL ? run_level_panel : run_sentence, area);
    }
}

/* One column of controls: under the map, or beside it if the window is wide. */
static map_areas run_compact_layout(app *program, rect area) {
    const ui *gui = &program->gui;
    const editor *ed = program->ed;
    const int bar = gui->row + 2 * ROW_GAP;
    const bool wide = area.w > area.h && area.w >= COLUMN_WIDTH * 3 / 2;
    rect column = wide ? cut_right(&area, lesser(COLUMN_WIDTH, area.w * 11 / 20)) : area;
    const int sentence = SENTENCE_HEIGHT + (area.h >= ROOM_FOR_SWITCHES ? LINE_HEIGHT : 0);
    const int closed = 2 * bar + playback_height(gui, column.w) + sentence;
    const bool has_switches = (area.h >= ROOM_FOR_SWITCHES && (wide || ed->pane_count == 1)) ||
                              shading_at(ed->shading)->has_limit;
    run_part(program, run_menu_bar, cut_top(wide ? &column : &area, gui->row + 5));
    /* A tall column always has a sheet open, and so does any tab but Watch. */
    const bool tall = wide && column.h >= closed + LEAST_SHEET * 3 / 2;
    const sheet_kind sheet =
        ed->tab != TAB_WATCH || (tall && program->sheet == SHEET_NONE) ? SHEET_TAB : program->sheet;
    if (!wide) {
        column = cut_bottom(&area, sheet == SHEET_NONE ? closed : greater(closed, area.h * 3 / 5));
    }
    run_column(program, column, sheet, tall);
    run_source_banner(program, &area);
    if (has_switches) {
        run_switches(program, cut_top(&area, gui->row + 2));
    }
    const rect status = cut_bottom(&area, STATUS_HEIGHT);
    return (map_areas){area, status};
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

    program->compact = gui->window.w < (gui->touch ? TOUCH_FULL_WIDTH : FULL_WIDTH) ||
                       gui->window.h < (gui->touch ? TOUCH_FULL_HEIGHT : FULL_HEIGHT);
    map_areas areas = {.map = gui->window};
    editor_update(program->model);
    if (presenting) {
        run_presentation_bar(program, &areas.map);
    } else {
        areas = (program->compact ? run_compact_layout : run_full_layout)(program, gui->window);
    }
    gui->inert = asking || in_dialog;
    run_part(program, run_canvas, areas.map);
    if (!presenting) {
        run_part(program, run_status_line, areas.status);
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
    if (gui->tip_owner != 0) {
        snprintf(gui->tip, sizeof gui->tip, "%.255s", reworded(program, gui->tip).text);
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

void app_use_touch(app *program) {
    program->gui.touch = true;
    app_resize(program, program->width, program->height, program->density);
}

double app_least_target(const app *program) {
    return program->gui.least_target * program->gui.scale;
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
