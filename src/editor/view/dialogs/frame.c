#include "dialogs/frame.h"

#include "state/interaction.h"
#include "state/state.h"

enum { PADDING = 18, TITLE_HEIGHT = 34, FOOT_HEIGHT = 46, SHADE = 110 };

frame draw_frame(app *program, const char *title, int width, int height, bool aside) {
    ui *gui = &program->gui;
    const rect window = gui->window;
    width = lesser(width + 2 * PADDING, window.w - 16);
    height = lesser(height + 2 * PADDING + TITLE_HEIGHT + FOOT_HEIGHT, window.h - 16);
    rect area = aside ? (rect){window.w - width - 8, 44, width, height}
                      : (rect){(window.w - width) / 2, (window.h - height) * 2 / 5, width, height};
    if (!aside) {
        surface_fill(&gui->target, gui->target.clip, 0, SHADE);
    }
    ui_card(gui, area);
    area = inset(area, PADDING, PADDING);
    ui_text(gui, cut_top(&area, TITLE_HEIGHT - 12), TEXT_TITLE, ALIGN_LEFT, gui->colors.text,
            title);
    cut_top(&area, 12);
    const rect buttons = cut_bottom(&area, gui->row + 2);
    cut_bottom(&area, FOOT_HEIGHT - buttons.h);
    return (frame){.body = area, .buttons = buttons};
}

frame dialog_frame(app *program, const char *title, int width, int height) {
    const editor *ed = program->ed;
    /* The generator's dialog goes in the corner, so that its result can be seen. */
    frame box = draw_frame(program, title, width, height, ed->dialog.kind == DIALOG_GENERATE);
    box.fresh = program->dialog_serial != ed->dialog.serial;
    program->dialog_serial = ed->dialog.serial;
    if (box.fresh) {
        ui_drop_focus(&program->gui);
        const fp_map *map = ed->doc.level->map;
        program->form = (dialog_form){.wanted = {.grid = fp_map_grid(map),
                                                 .width = fp_map_width(map),
                                                 .height = fp_map_height(map)}};
    }
    /* The list of left-over work has no fields, so a complaint is about the level under it. */
    if (ed->notice.is_complaint && ed->dialog.kind != DIALOG_RECOVERY) {
        const rect line = {box.body.x, box.body.y + box.body.h - 2, box.body.w, LINE_HEIGHT};
        ui_text(&program->gui, line, TEXT_SMALL, ALIGN_LEFT, program->gui.colors.bad,
                ed->notice.text.text);
    }
    return box;
}

int button_width(ui *gui, const char *label) {
    return greater(80, ui_text_width(gui, TEXT_BODY, label) + 24);
}

bool dialog_button(app *program, frame *box, const char *label, int key) {
    ui *gui = &program->gui;
    const rect area = cut_right(&box->buttons, button_width(gui, label));
    cut_right(&box->buttons, 8);
    /* Enter is the default button's, unless another widget has the focus. */
    const bool yields = key == KEY_ENTER && gui->keyboard.focus != 0 && !gui->keyboard.seen;
    return ui_button(gui, area, label, key == KEY_ENTER ? LOOK_CHOSEN : LOOK_PLAIN) ||
           (key != 0 && !yields && !gui->rejected && ui_key(gui, key));
}

bool dialog_confirmed(app *program, frame *box, const char *label) {
    const bool confirmed = dialog_button(program, box, label, KEY_ENTER);
    if (dialog_button(program, box, "Cancel", KEY_ESCAPE)) {
        editor_close_dialog(program->model);
    }
    return confirmed;
}

/* Enter in a field only finishes that field here, so that the next one can be filled in. */
void dialog_ok_cancel(app *program, frame *box, void (*remove)(editor *ed)) {
    ui *gui = &program->gui;
    gui->used |= gui->editing.seen && gui->event.kind == INPUT_KEY && gui->event.key == KEY_ENTER;
    const bool confirmed = dialog_confirmed(program, box, "OK");
    const bool deleted =
        remove != NULL && ui_button(gui, cut_left(&box->buttons, 80), "Delete", LOOK_PLAIN);
    if (deleted) {
        remove(program->model);
    }
    if (confirmed || deleted) {
        editor_confirm_dialog(program->model);
    }
}
