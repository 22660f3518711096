#include "dialogs/frame.h"

#include "state/interaction.h"
#include "state/state.h"

enum { PADDING = 18, NARROW_PADDING = 12, TITLE_HEIGHT = 34, FOOT_GAP = 18, SHADE = 110 };

static const char form_region[] = "dialog";

static int padding_of(const app *program) {
    return program->compact ? NARROW_PADDING : PADDING;
}

int frame_width(const app *program, int width) {
    return lesser(width, program->gui.window.w - 2 * padding_of(program) - 8);
}

/* On a touch screen it is at the top, clear of the keyboard. */
frame draw_frame(app *program, const char *title, int width, int height, bool aside) {
    ui *gui = &program->gui;
    const rect window = gui->window;
    const int padding = padding_of(program);
    const int button_height = finger_size(gui, ROW_HEIGHT + 2);
    const int gap = program->compact ? 8 : FOOT_GAP;
    width = frame_width(program, width) + 2 * padding;
    height = lesser(height + 2 * padding + TITLE_HEIGHT + gap + button_height, window.h - 16);
    rect area = {(window.w - width) / 2, (window.h - height) * 2 / 5, width, height};
    if (aside) {
        const bool upright = window.h > window.w;
        area.x = upright ? area.x : window.w - width - 8;
        area.y = upright ? window.h - height - 8 : lesser(44, window.h - height - 8);
    } else {
        area.y = gui->touch ? lesser(area.y, 48) : area.y;
        surface_fill(&gui->target, gui->target.clip, 0, SHADE);
    }
    ui_card(gui, area);
    area = inset(area, padding, padding);
    ui_text(gui, cut_top(&area, TITLE_HEIGHT - 12), TEXT_TITLE, ALIGN_LEFT, gui->colors.text,
            title);
    cut_top(&area, 12);
    const rect buttons = cut_bottom(&area, button_height);
    cut_bottom(&area, gap);
    return (frame){.body = area, .buttons = buttons};
}

frame list_frame(app *program, const char *title, int width, int height) {
    const editor *ed = program->ed;
    /* The list of left-over work has no fields, so a complaint is about the level under it. */
    const char *complaint =
        ed->notice.is_complaint && ed->dialog.kind != DIALOG_RECOVERY ? ed->notice.text.text : "";
    /* Its first line goes in the gap above the buttons, if there is one. */
    const int complaint_height =
        ui_paragraph_height(&program->gui, frame_width(program, width), TEXT_SMALL, complaint);
    const int taken = greater(complaint_height - (program->compact ? 0 : LINE_HEIGHT - 2), 0);
    /* A generator's dialog goes to one side, so that its result can be seen. */
    frame box = draw_frame(program, title, width, height + taken,
                           ed->dialog.kind == DIALOG_GENERATE || ed->dialog.kind == DIALOG_SCATTER);
    rect line = cut_bottom(&box.body, taken);
    ui_paragraph(&program->gui, &line, TEXT_SMALL, program->gui.colors.bad, complaint);
    box.fresh = program->dialog_serial != ed->dialog.serial;
    program->dialog_serial = ed->dialog.serial;
    if (box.fresh) {
        ui_drop_focus(&program->gui);
        const fp_map *map = ed->doc.level->map;
        program->form = (dialog_form){.wanted = {.grid = fp_map_grid(map),
                                                 .width = fp_map_width(map),
                                                 .height = fp_map_height(map)}};
    }
    return box;
}

frame dialog_frame(app *program, const char *title, int width, int height) {
    if (program->dialog_serial != program->ed->dialog.serial) {
        program->form_height = 0;
        ui_scroll_to(&program->gui, form_region, (rect){0}, 0, 0);
    }
    frame box = list_frame(program, title, width, greater(height, program->form_height));
    box.view = box.body;
    box.view.w += SCROLL_BAR_WIDTH;
    box.body = ui_scroll_begin(&program->gui, form_region, box.view);
    box.top = box.body.y;
    return box;
}

static void end_rows(app *program, frame *box) {
    if (box->view.w == 0) {
        return;
    }
    /* The gap under the last row needs no room. */
    cut_top(&box->body, -ROW_GAP);
    program->gui.needs_redraw |= box->body.y - box->top > program->form_height;
    program->form_height = greater(program->form_height, box->body.y - box->top);
    ui_scroll_end(&program->gui, form_region, box->view, box->body);
    box->view.w = 0;
}

int button_width(ui *gui, const char *label) {
    return greater(80, ui_text_width(gui, TEXT_BODY, label) + 24);
}

bool dialog_button(app *program, frame *box, const char *label, int key) {
    ui *gui = &program->gui;
    end_rows(program, box);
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
