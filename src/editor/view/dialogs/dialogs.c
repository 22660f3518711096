#include "dialogs/dialogs.h"

#include "commands.h"
#include "dialogs/file_dialogs.h"
#include "dialogs/frame.h"
#include "dialogs/help.h"
#include "dialogs/item_dialogs.h"
#include "dialogs/map_dialogs.h"
#include "dialogs/picture_dialog.h"
#include "search/narration.h"
#include "state/interaction.h"
#include "state/state.h"

void run_dialog(app *program) {
    static void (*const dialogs[])(app * program) = {[DIALOG_BROWSER] = file_chooser_dialog,
                                                     [DIALOG_NEW] = new_dialog,
                                                     [DIALOG_RESIZE] = resize_dialog,
                                                     [DIALOG_GENERATE] = generate_dialog,
                                                     [DIALOG_GALLERY] = gallery_dialog,
                                                     [DIALOG_HELP] = help_dialog,
                                                     [DIALOG_LEVEL] = level_dialog,
                                                     [DIALOG_TERRAIN] = terrain_dialog,
                                                     [DIALOG_UNIT] = unit_dialog,
                                                     [DIALOG_ROUTE] = route_dialog,
                                                     [DIALOG_PICTURE] = picture_dialog,
                                                     [DIALOG_RECOVERY] = recovery_dialog};
    if (program->ed->dialog.kind != DIALOG_NONE) {
        dialogs[program->ed->dialog.kind](program);
    }
}

void run_prompt(app *program) {
    const int width = 440;
    ui *gui = &program->gui;
    const prompt *asked = &program->ed->prompt;
    if (asked->kind == PROMPT_NONE) {
        return;
    }
    frame box = draw_frame(program, asked->title, width,
                           ui_paragraph_height(gui, width, TEXT_BODY, asked->text.text), false);
    ui_paragraph(gui, &box.body, TEXT_BODY, gui->colors.text, asked->text.text);
    const bool yes = dialog_button(program, &box, asked->answers[ANSWER_YES], KEY_ENTER);
    const bool cancel = (asked->answers[ANSWER_CANCEL] != NULL &&
                         dialog_button(program, &box, asked->answers[ANSWER_CANCEL], 0)) ||
                        ui_key(gui, KEY_ESCAPE);
    const char *other = asked->answers[ANSWER_NO];
    const bool no =
        other != NULL &&
        ui_button(gui, cut_left(&box.buttons, button_width(gui, other)), other, LOOK_PLAIN);
    if (yes || no || cancel) {
        answer_prompt(program->model, yes ? ANSWER_YES : no ? ANSWER_NO : ANSWER_CANCEL);
    }
}

void run_progress(app *program) {
    ui *gui = &program->gui;
    const editor_job *job = &program->ed->job;
    if (job->task == NULL) {
        return;
    }
    frame box = draw_frame(program, job->title, 360, 8, false);
    ui_box(gui, box.body, gui->colors.control_hover);
    const double share = fp_task_share(job->task);
    ui_box(gui, cut_left(&box.body, (int)(box.body.w * share)), gui->colors.accent);
    short_text done = {"Cancelling…"};
    if (!fp_task_is_cancelled(job->task)) {
        snprintf(done.text, sizeof done.text, "%d%%", (int)(100 * share));
    }
    if (dialog_button(program, &box, "Cancel", KEY_ESCAPE)) {
        job_cancel(program->model);
    }
    ui_text(gui, box.buttons, TEXT_BODY, ALIGN_LEFT, gui->colors.dim, done.text);
}
