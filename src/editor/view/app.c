#include "parts.h"

#include "picture.h"
#include <level/message.h>

#include <math.h>
#include <stdlib.h>

enum {
    MENU_HEIGHT = 36,
    STATUS_HEIGHT = 26,
    LEFT_WIDTH = 232,
    RIGHT_WIDTH = 296,
    LEAST_WIDTH = 960,
    LEAST_HEIGHT = 540
};

static bool save_picture(void *context, const char *path, fp_message *message) {
    app *program = context;
    const rect pane = program->panes[0];
    const picture_options options = {
        .width = pane.w * (int)program->ed->pane_count, .height = pane.h, .keeps_camera = true};
    return picture_save(program, &options, path, message);
}

app *app_create(const host *around, fp_message *message) {
    app *program = calloc(1, sizeof *program);
    host own = *around;
    own.save_picture = save_picture;
    own.context = program;
    if (program == NULL || (program->ed = editor_create(&own)) == NULL) {
        fp_fail(message, "out of memory");
    } else if ((program->gui.letters = fonts_create()) == NULL) {
        fp_fail(message, "no font was found; install one, such as Inter");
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
    for (size_t i = 0; i < MAX_PANES; i++) {
        sheet_free(&program->sheets[i]);
    }
    for (size_t i = 0; i < program->sample_count; i++) {
        fp_level_destroy(program->samples[i].level);
    }
    fonts_destroy(program->gui.letters);
    editor_destroy(program->ed);
    free(program);
}

editor *app_editor(app *program) {
    return program->ed;
}

fp_message app_title(const app *program) {
    fp_message title = {""};
    fp_message_add(&title, "%s%s - Footpath", program->ed->file.title.text,
                   document_is_modified(&program->ed->doc) ? "*" : "");
    return title;
}

/* What lies under a dialog is drawn but does not answer. */
static double run_pass(app *program, const surface *target, const input *event) {
    ui *gui = &program->gui;
    editor *ed = program->ed;
    const double wanted = program->density * ed->prefs.scale_percent / 100;
    const double room =
        fmin((double)target->width / LEAST_WIDTH, (double)target->height / LEAST_HEIGHT);
    gui->scale = fmax(0.5, fmin(wanted, room));
    gui->colors = app_theme(program)->window;
    gui->now = ed->now;
    ui_begin(gui, target, event);
    const bool asking = ed->asking.kind != QUESTION_NONE;
    const bool in_dialog = ed->dialog.kind != DIALOG_NONE;
    gui->inert = asking || in_dialog || ed->drag.with != NULL || ed->panning;
    program->has_link = program->incomplete = false;

    rect area = gui->window;
    run_menu_bar(program, cut_top(&area, MENU_HEIGHT));
    const rect status = cut_bottom(&area, STATUS_HEIGHT);
    run_level_panel(program, cut_left(&area, LEFT_WIDTH));
    run_search_panel(program, cut_right(&area, RIGHT_WIDTH));
    run_transport(program, cut_bottom(&area, area.w < 720 ? 68 : 38));
    gui->inert = asking || in_dialog;
    run_canvas(program, area);
    run_status_line(program, status);
    gui->inert = asking || gui->used;
    run_dialog(program);
    gui->inert = !asking;
    run_question(program);

    const bool typing = gui->editing.seen || gui->popup.was_open || gui->active != 0;
    if (event->kind == INPUT_KEY && !gui->used && !typing && !asking && !in_dialog) {
        editor_press_key(ed, event->key, event->modifiers);
    }
    return ui_end(gui);
}

static void run_unseen_pass(app *program, const input *event) {
    run_pass(program, &(surface){.width = program->width, .height = program->height}, event);
}

void app_resize(app *program, int width, int height, double density) {
    program->width = width;
    program->height = height;
    program->density = density;
    program->gui.popup.owner = 0;
    program->ed->needs_frame = true;
    run_unseen_pass(program, &(input){0});
}

void app_handle(app *program, const input *event) {
    ui *gui = &program->gui;
    program->ed->needs_frame = true;
    if (ui_event_blurs(gui, event)) {
        ui_blur(gui);
        run_unseen_pass(program, &(input){0});
        /* A click on OK must not go ahead without the value that was just refused. */
        if (gui->rejected) {
            return;
        }
    }
    run_unseen_pass(program, event);
    if (event->kind != INPUT_MOVE) {
        /* What the event has opened must be laid out before the next event comes. */
        run_unseen_pass(program, &(input){0});
    }
}

double app_draw(app *program, const surface *target) {
    program->ed->needs_frame = false;
    const double wait = run_pass(program, target, &(input){0});
    return program->incomplete ? 0 : wait;
}

vertex app_cell_position(app *program, fp_cell cell) {
    const editor *ed = program->ed;
    const projection lens = camera_projection(&ed->view, fp_map_grid(ed->doc.level->map));
    const point centre = cell_centre(&lens, cell);
    return (vertex){program->panes[0].x + centre.x, program->panes[0].y + centre.y};
}
