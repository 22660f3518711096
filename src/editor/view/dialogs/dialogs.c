#include "dialogs/dialogs.h"

#include "commands.h"
#include "controls.h"
#include "dialogs/file_dialogs.h"
#include "dialogs/frame.h"
#include "dialogs/level_dialogs.h"
#include "search/narration.h"
#include "state/interaction.h"
#include "state/state.h"

#include <ctype.h>

static void draw_line(app *program, rect *area, const char *what, const char *how) {
    ui *gui = &program->gui;
    rect row = cut_top(area, LINE_HEIGHT + 1);
    ui_text(gui, cut_right(&row, ui_text_width(gui, TEXT_SMALL, how) + 6), TEXT_SMALL, ALIGN_RIGHT,
            gui->colors.dim, how);
    ui_text(gui, row, TEXT_BODY, ALIGN_LEFT, gui->colors.text, what);
}

static void draw_keys(app *program, rect *area, menu which) {
    short_text title;
    snprintf(title.text, sizeof title.text, "%s", menu_name(which));
    for (char *letter = title.text; *letter != '\0'; letter++) {
        *letter = (char)toupper(*letter);
    }
    heading(program, area, title.text);
    command each;
    for (size_t i = 0; (each = command_at(program->ed, i)).name != NULL; i++) {
        if (each.where == which && each.key != 0) {
            draw_line(program, area, each.name, shortcut_text(&each).text);
        }
    }
}

static void draw_gestures(app *program, rect *area) {
    static const char *const gestures[][2] = {
        {"Paint with the tool", "Left drag"},     {"Erase", "Right drag"},
        {"Move the start or goal", "Drag it"},    {"Turn the start or goal", "Drag its arrow"},
        {"Zoom at the pointer", "Wheel"},         {"Pan", "Middle drag, minimap"},
        {"A cell’s costs and way", "Hover"},      {"Choose a unit of a group", "Click it"},
        {"Centre an open cell", "Click its row"}, {"Edit a route or terrain", "Double click"},
        {"Open a file", "Drop it here"}};
    heading(program, area, "POINTER");
    for (size_t i = 0; i < COUNT_OF(gestures); i++) {
        draw_line(program, area, gestures[i][0], gestures[i][1]);
    }
    if (program->ed->host.page != NULL) {
        draw_line(program, area, "Trackpad: pan", "Two fingers");
        draw_line(program, area, "Trackpad: zoom", "Pinch");
    }
}

static void draw_fingers(app *program, rect *area) {
    static const char *const gestures[][2] = {{"Paint with the tool", "Tap or drag"},
                                              {"Move the start or goal", "Drag it"},
                                              {"Zoom", "Pinch"},
                                              {"Pan", "Two fingers"},
                                              {"Scroll a list", "Swipe"},
                                              {"A cell’s costs, a tip", "Long press"}};
    heading(program, area, "FINGERS");
    for (size_t i = 0; i < COUNT_OF(gestures); i++) {
        draw_line(program, area, gestures[i][0], gestures[i][1]);
    }
}

static void draw_keyboard(app *program, rect *area) {
    static const char *const keys[][2] = {{"Menus", "F10, Alt+letter"},
                                          {"Next control", "Tab, then arrows"},
                                          {"Use it", "Enter, Space"},
                                          {"Back to the map", "Esc"},
                                          {"Cell cursor: move", "Arrows, Ctrl for 5"},
                                          {"Cell cursor: click, drag", "Enter, Shift+arrows"}};
    heading(program, area, "WITHOUT A POINTER");
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        draw_line(program, area, keys[i][0], keys[i][1]);
    }
}

/* Every key and gesture. The keys come from the table of commands. */
static void help_dialog(app *program) {
    static const struct {
        menu which;
        size_t column;
    } sections[] = {{MENU_NONE, 0},   {MENU_FILE, 1}, {MENU_EDIT, 1},
                    {MENU_SEARCH, 2}, {MENU_HELP, 0}, {MENU_VIEW, 3}};
    ui *gui = &program->gui;
    frame box = list_frame(program, "Keys and gestures", 1100, 560);
    ui_scroll_by_keys(gui, "help", box.body);
    rect rest = ui_scroll_begin(gui, "help", box.body);
    rect columns[4];
    const size_t count = rest.w >= 1040 ? 4 : rest.w >= 520 ? 2 : 1;
    for (size_t i = 0; i < count; i++) {
        columns[i] = column_of(rest, i, count);
        columns[i].w -= count > 1 ? 16 : 0;
    }
    if (gui->touch) {
        draw_fingers(program, &columns[0]);
    }
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        draw_keys(program, &columns[sections[i].column % count], sections[i].which);
    }
    draw_gestures(program, &columns[2 % count]);
    draw_keyboard(program, &columns[3 % count]);
    for (size_t i = 0; i < count; i++) {
        rest = columns[i].h < rest.h ? columns[i] : rest;
    }
    ui_scroll_end(gui, "help", box.body, rest);
    if (dialog_button(program, &box, "Close", KEY_ENTER) || ui_key(gui, KEY_ESCAPE) ||
        ui_key(gui, KEY_F1)) {
        editor_close_dialog(program->model);
    }
}

void run_dialog(app *program) {
    static void (*const dialogs[])(app * program) = {[DIALOG_FILE_CHOOSER] = file_chooser_dialog,
                                                     [DIALOG_NEW] = new_dialog,
                                                     [DIALOG_RESIZE] = resize_dialog,
                                                     [DIALOG_GENERATE] = generate_dialog,
                                                     [DIALOG_SCATTER] = scatter_dialog,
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
    const int width = frame_width(program, 440);
    ui *gui = &program->gui;
    const prompt *asked = &program->ed->prompt;
    if (asked->kind == PROMPT_NONE) {
        return;
    }
    const char *other = asked->answers[ANSWER_NO];
    int buttons_width = -8;
    for (size_t i = 0; i < COUNT_OF(asked->answers); i++) {
        buttons_width += asked->answers[i] != NULL ? button_width(gui, asked->answers[i]) + 8 : 0;
    }
    /* The other answer gets a row of its own if the buttons do not fit in one. */
    const int own_row = other != NULL && buttons_width > width ? gui->row + 12 : 0;
    frame box =
        draw_frame(program, asked->title, width,
                   ui_paragraph_height(gui, width, TEXT_BODY, asked->text.text) + own_row, false);
    rect above = cut_bottom(&box.body, own_row);
    box.body.w += SCROLL_BAR_WIDTH;
    rect rest = ui_scroll_begin(gui, "prompt", box.body);
    ui_paragraph(gui, &rest, TEXT_BODY, gui->colors.text, asked->text.text);
    ui_scroll_end(gui, "prompt", box.body, rest);
    const bool yes = dialog_button(program, &box, asked->answers[ANSWER_YES], KEY_ENTER);
    const bool cancel = (asked->answers[ANSWER_CANCEL] != NULL &&
                         dialog_button(program, &box, asked->answers[ANSWER_CANCEL], 0)) ||
                        ui_key(gui, KEY_ESCAPE);
    const bool no =
        other != NULL && ui_button(gui,
                                   own_row > 0 ? cut_bottom(&above, gui->row)
                                               : cut_left(&box.buttons, button_width(gui, other)),
                                   other, LOOK_PLAIN);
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
