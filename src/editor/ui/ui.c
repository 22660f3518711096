#include "ui.h"

#include <limits.h>
#include <math.h>

static const double tip_delay_seconds = 0.5;

void ui_begin(ui *gui, const surface *target, const input *event) {
    gui->target = *target;
    gui->row = finger_size(gui, ROW_HEIGHT);
    gui->window =
        (rect){0, 0, (int)ceil(target->width / gui->scale), (int)ceil(target->height / gui->scale)};
    ui_set_clip(gui, gui->window);
    gui->event = *event;
    gui->used = gui->inert = gui->rejected = gui->needs_redraw = false;
    gui->least_target = INT_MAX;
    gui->swiping = event->kind == INPUT_PRESS ? event->swipes : gui->swiping;
    gui->swiped = gui->swiping && event->kind == INPUT_MOVE
                      ? (int)(event->y / gui->scale) - (int)gui->pointer.y
                      : 0;
    if (event->kind == INPUT_LEAVE && gui->active == 0) {
        gui->pointer = (vertex){-1, -1};
    } else if (event->kind >= INPUT_MOVE && event->kind <= INPUT_WHEEL) {
        gui->pointer = (vertex){event->x / gui->scale, event->y / gui->scale};
        gui->pointer_idle = false;
    }
    gui->pointer_idle |= event->kind == INPUT_KEY;
    gui->popup.was_open = gui->popup.owner != 0;
    gui->popup.seen = gui->editing.seen = false;
    gui->keyboard.seen = false;
    gui->keyboard.count = gui->keyboard.open_group = 0;
    gui->keyboard.step = gui->scrolled = 0;
    gui->tip_owner = 0;
}

static void draw_tip(ui *gui) {
    const int margin = 8;
    const int natural = ui_text_width(gui, TEXT_BODY, gui->tip) + 1;
    const int width = (int)fmin(natural, fmin(360, gui->window.w - 4 * margin));
    rect box = {gui->tip_area.x, gui->tip_area.y + gui->tip_area.h + 6, width + 2 * margin,
                ui_paragraph_height(gui, width, TEXT_BODY, gui->tip) + margin};
    if (gui->touch && gui->tip_area.y > box.h + 12) {
        /* Above the finger, which would hide it. */
        box.y = gui->tip_area.y - box.h - 12;
    } else if (gui->tip_area.x + gui->tip_area.w < 48) {
        /* Beside the toolbar, so as not to hide the next tool. */
        box = (rect){52, gui->tip_area.y + 2, box.w, box.h};
    }
    box.x = box.x + box.w > gui->window.w - 4 ? gui->window.w - 4 - box.w : box.x;
    box.y = box.y + box.h > gui->window.h ? gui->tip_area.y - box.h - 6 : box.y;
    ui_card(gui, box);
    rect inner = inset(box, margin, margin / 2);
    ui_paragraph(gui, &inner, TEXT_BODY, gui->colors.text, gui->tip);
}

double ui_end(ui *gui) {
    ui_set_clip(gui, gui->window);
    const ui_id tip_owner = gui->tip_owner;
    ui_end_editing(gui);
    ui_end_focus(gui);
    ui_end_popup(gui);
    if (gui->event.kind == INPUT_RELEASE && gui->event.button == BUTTON_LEFT) {
        gui->active = 0;
        gui->swiping = false;
    }
    if (tip_owner != gui->last_tip_owner) {
        gui->last_tip_owner = tip_owner;
        gui->tip_since = gui->now;
    }
    /* A click or a key hides the tooltip until the pointer reaches another widget. */
    if (gui->event.kind == INPUT_PRESS || gui->event.kind == INPUT_KEY) {
        gui->tip_since = INFINITY;
    } else if (gui->event.kind == INPUT_MOVE && gui->event.by_finger) {
        /* A finger hovers only by a long press, so it has waited already. */
        gui->tip_since = -INFINITY;
    }
    const double wait = gui->tip_since + tip_delay_seconds - gui->now;
    if (tip_owner != 0 && wait <= 0) {
        draw_tip(gui);
    }
    return gui->needs_redraw ? 0 : tip_owner != 0 && wait > 0 ? wait : INFINITY;
}
