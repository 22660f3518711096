#include "app.h"

#include "editor.h"
#include "export/picture.h"
#include "files/pictures.h"
#include "window_layout.h"

#include <level/message.h>

#include <stdlib.h>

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

void app_resize(app *program, int width, int height, double density) {
    resize_window(program, width, height, density);
}

void app_handle(app *program, const input *event) {
    ui *gui = &program->gui;
    editor_request_frame(program->model);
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
    return draw_window(program, target);
}

vertex app_cell_position(app *program, fp_cell cell) {
    const editor *ed = program->ed;
    const grid_projection projection =
        camera_projection(&ed->camera, fp_map_grid(ed->doc.level->map));
    const point centre = cell_centre(&projection, cell);
    return (vertex){program->panes[0].x + centre.x, program->panes[0].y + centre.y};
}
