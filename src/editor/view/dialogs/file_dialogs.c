#include "dialogs/file_dialogs.h"

#include "controls.h"
#include "dialogs/frame.h"
#include "files/browsing.h"
#include "imports/following.h"

#include <stdlib.h>
#include <string.h>

#include <level/message.h>

enum { LABEL_WIDTH = 52 };

static const char name_field_id[] = "file name";

static void choose_entry(app *program, size_t index, bool confirms) {
    if (program->ed->dialog.files.entries[index].is_folder) {
        ui_scroll_to(&program->gui, "files", (rect){0}, 0, 0);
    }
    browse_to_entry(program->model, index, confirms);
    ui_focus(&program->gui, name_field_id);
}

static void follow_arrows(app *program, rect view) {
    const browser *files = &program->ed->dialog.files;
    const bool down = ui_key(&program->gui, KEY_DOWN);
    if (files->count == 0 || (!down && !ui_key(&program->gui, KEY_UP))) {
        return;
    }
    int32_t at = (int32_t)files->count - 1;
    while (at >= 0 && strcmp(files->entries[at].name, files->name.text) != 0) {
        at--;
    }
    at = clamped(at + (down ? 1 : -1), 0, (int32_t)files->count - 1);
    set_browser_name(program->model, files->entries[at].name);
    ui_focus(&program->gui, name_field_id);
    ui_scroll_to(&program->gui, "files", view, at * ROW_HEIGHT, ROW_HEIGHT);
}

static void run_entries(app *program, rect area) {
    ui *gui = &program->gui;
    const browser *files = &program->ed->dialog.files;
    rect view = inset(area, 4, 4);
    view.h -= view.h % ROW_HEIGHT;
    ui_box(gui, area, gui->colors.well);
    if (files->count == 0) {
        ui_text(gui, area, TEXT_BODY, ALIGN_CENTRE, gui->colors.dim,
                "No folders or files of this kind here");
    }
    follow_arrows(program, view);
    rect rest = ui_scroll_begin(gui, "files", view);
    const row_range shown = ui_rows_in_view(gui, rest, ROW_HEIGHT, files->count);
    size_t clicked = SIZE_MAX;
    ui_begin_group(gui);
    for (size_t i = shown.first; i < shown.end; i++) {
        rect row = nth_row(rest, ROW_HEIGHT, i);
        clicked =
            ui_row(gui, row, strcmp(files->entries[i].name, files->name.text) == 0) ? i : clicked;
        ui_draw_icon(gui, cut_left(&row, 30), files->entries[i].is_folder ? ICON_FOLDER : ICON_DOT,
                     gui->colors.dim);
        ui_text(gui, row, TEXT_BODY, ALIGN_LEFT, gui->colors.text, files->entries[i].name);
    }
    ui_end_group(gui);
    cut_top(&rest, (int)files->count * ROW_HEIGHT);
    ui_scroll_end(gui, "files", view, rest);
    /* A folder opens on the first click; the second of a double click must not act in it. */
    if (clicked != SIZE_MAX && !(gui->event.clicks > 1 && program->entered_folder)) {
        program->entered_folder = files->entries[clicked].is_folder;
        choose_entry(program, clicked, gui->event.clicks > 1);
    }
}

void run_link_choice(app *program, rect *area) {
    static const char *const labels[] = {"Linked to the map", "A copy of its cells"};
    ui *gui = &program->gui;
    size_t chosen = program->ed->dialog.saves_cells;
    fp_message note = {""};
    fp_message_add(&note,
                   chosen ? "The level stands alone, and later changes to %s do not reach it."
                          : "Your units, routes and legend are saved. The cells follow %s.",
                   source_name(program->ed));
    rect line = cut_bottom(area, LINE_HEIGHT + ROW_GAP);
    cut_left(&line, LABEL_WIDTH);
    ui_text(gui, cut_top(&line, LINE_HEIGHT), TEXT_SMALL, ALIGN_LEFT, gui->colors.dim, note.text);
    rect row = cut_bottom(area, ROW_HEIGHT + ROW_GAP);
    if (ui_segments(gui, labelled_row(program, &row, "Cells", LABEL_WIDTH), labels, 2, &chosen)) {
        set_saves_cells(program->model, chosen == 1);
    }
    cut_bottom(area, 8);
}

void browser_dialog(app *program) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    const browser *files = &ed->dialog.files;
    const bool opens = files->extension == NULL;
    const bool saves = !opens && strcmp(files->extension, ".json") == 0;
    frame box = dialog_frame(program,
                             ed->dialog.for_source ? "Choose the linked map"
                             : opens               ? "Open a level"
                             : saves               ? "Save the level"
                                                   : "Export",
                             600, 410);
    rect row = cut_row(&box.body);
    const bool up = ui_button(gui, cut_left(&row, 48), "Up", LOOK_PLAIN);
    cut_left(&row, ROW_GAP);
    const bool home = ui_button(gui, cut_left(&row, 60), "Home", LOOK_PLAIN);
    if (up || home) {
        browse_to_folder(program->model, up ? ".." : "~/");
    }
    if (box.fresh || up || home) {
        ui_focus(gui, name_field_id);
    }
    ui_text(gui, inset(row, 10, 0), TEXT_BODY, ALIGN_LEFT, gui->colors.text, files->folder.text);
    rect foot = cut_bottom(&box.body, ROW_HEIGHT);
    cut_bottom(&box.body, 8);
    fp_path name = files->name;
    ui_field(gui, name_field_id, labelled_row(program, &foot, "Name", LABEL_WIDTH), name.text,
             sizeof name.text);
    set_browser_name(program->model, name.text);
    if (saves && ed->doc.level->source != NULL) {
        run_link_choice(program, &box.body);
    }
    run_entries(program, box.body);
    if (dialog_confirmed(program, &box, opens ? "Open" : saves ? "Save" : "Export")) {
        confirm_browser(program->model);
        if (ed->dialog.kind == DIALOG_BROWSER) {
            ui_focus(gui, name_field_id);
        }
    }
    const bool troubled = files->problem.text[0] != '\0';
    ui_text(gui, box.buttons, TEXT_SMALL, ALIGN_LEFT, troubled ? gui->colors.bad : gui->colors.dim,
            troubled ? files->problem.text
            : opens  ? "Levels, and maps of Tiled, LDtk, ROS and others"
                     : "Type a name, or a whole path");
}
