#include "dialogs/download_dialog.h"

#include "controls.h"
#include "dialogs/file_dialogs.h"
#include "dialogs/frame.h"
#include "files/browsing.h"

void download_dialog(app *program) {
    static const char field[] = "file name";
    ui *gui = &program->gui;
    const browser *files = &program->ed->dialog.files;
    const bool may_link = program->ed->doc.level->source != NULL && is_level_file(files->extension);
    const int choice_height = ROW_HEIGHT + LINE_HEIGHT + 3 * ROW_GAP;
    frame box = may_link ? dialog_frame(program, "Download", 600, ROW_HEIGHT + choice_height)
                         : dialog_frame(program, "Download", 440, ROW_HEIGHT);
    if (box.fresh) {
        ui_focus(gui, field);
    }
    fp_path name = files->name;
    ui_field(gui, field, labelled_row(program, &box.body, "Name", 52), name.text, sizeof name.text);
    set_browser_name(program->model, name.text);
    if (may_link) {
        run_link_choice(program, &box.body);
    }
    if (dialog_confirmed(program, &box, "Download")) {
        confirm_browser(program->model);
    }
    ui_text(gui, box.buttons, TEXT_SMALL, ALIGN_LEFT, gui->colors.bad, files->problem.text);
}
