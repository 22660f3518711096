/* Passes, layout and the input that widgets share. */
#include "ui.h"

#include <math.h>
#include <stdio.h>

static const double tip_delay_seconds = 0.5;

void ui_begin(ui *gui, const surface *target, const input *event) {
    gui->target = *target;
    gui->window =
        (rect){0, 0, (int)ceil(target->width / gui->scale), (int)ceil(target->height / gui->scale)};
    ui_set_clip(gui, gui->window);
    gui->event = *event;
    gui->used = gui->inert = gui->rejected = gui->unsettled = false;
    if (event->kind == INPUT_LEAVE && gui->active == 0) {
        gui->pointer = (vertex){-1, -1};
    } else if (event->kind >= INPUT_MOVE && event->kind <= INPUT_WHEEL) {
        gui->pointer = (vertex){event->x / gui->scale, event->y / gui->scale};
    }
    gui->popup.was_open = gui->popup.owner != 0;
    gui->popup.seen = gui->editing.seen = false;
    gui->editing.order_count = 0;
    gui->tip_owner = 0;
}

static void draw_tip(ui *gui) {
    const int margin = 8;
    const int natural = ui_text_width(gui, TEXT_BODY, gui->tip) + 1;
    const int width = natural < 360 ? natural : 360;
    rect box = {gui->tip_area.x, gui->tip_area.y + gui->tip_area.h + 6, width + 2 * margin,
                ui_paragraph_height(gui, width, TEXT_BODY, gui->tip) + margin};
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
    ui_end_popup(gui);
    if (gui->event.kind == INPUT_RELEASE && gui->event.button == BUTTON_LEFT) {
        gui->active = 0;
    }
    if (tip_owner != gui->last_tip_owner) {
        gui->last_tip_owner = tip_owner;
        gui->tip_since = gui->now;
    }
    /* Someone who has clicked or typed has no more need of the tip. */
    if (gui->event.kind == INPUT_PRESS || gui->event.kind == INPUT_KEY) {
        gui->tip_since = INFINITY;
    }
    const double wait = gui->tip_since + tip_delay_seconds - gui->now;
    if (tip_owner != 0 && wait <= 0) {
        draw_tip(gui);
    }
    return gui->unsettled ? 0 : tip_owner != 0 && wait > 0 ? wait : INFINITY;
}

rect cut_top(rect *area, int height) {
    area->y += height;
    area->h -= height;
    return (rect){area->x, area->y - height, area->w, height};
}

rect cut_bottom(rect *area, int height) {
    area->h -= height;
    return (rect){area->x, area->y + area->h, area->w, height};
}

rect cut_left(rect *area, int width) {
    area->x += width;
    area->w -= width;
    return (rect){area->x - width, area->y, width, area->h};
}

rect cut_right(rect *area, int width) {
    area->w -= width;
    return (rect){area->x + area->w, area->y, width, area->h};
}

rect cut_row(rect *area) {
    const rect row = cut_top(area, ROW_HEIGHT);
    cut_top(area, ROW_GAP);
    return row;
}

rect inset(rect area, int across, int down) {
    return (rect){area.x + across, area.y + down, area.w - 2 * across, area.h - 2 * down};
}

rect column_of(rect area, size_t index, size_t count) {
    const int left = (area.w + ROW_GAP) * (int)index / (int)count;
    const int right = (area.w + ROW_GAP) * ((int)index + 1) / (int)count;
    return (rect){area.x + left, area.y, right - left - ROW_GAP, area.h};
}

static ui_id hashed(ui_id hash, int value) {
    return (hash ^ (ui_id)value) * 16777619U;
}

ui_id ui_id_at(rect area) {
    return hashed(hashed(hashed(hashed(2166136261U, area.x), area.y), area.w), area.h) | 1;
}

ui_id ui_id_named(const char *name) {
    ui_id hash = 2166136261U;
    for (; *name != '\0'; name++) {
        hash = hashed(hash, *name);
    }
    return hash << 1 | 1;
}

static bool under_pointer(const ui *gui, rect area) {
    return !gui->inert && !gui->popup.was_open &&
           rect_holds(rect_overlap(area, gui->clip), gui->pointer.x, gui->pointer.y);
}

bool ui_hovered(const ui *gui, rect area) {
    return under_pointer(gui, area) && (gui->active == 0 || gui->active == ui_id_at(area));
}

bool ui_held(ui *gui, ui_id id, rect area) {
    if (gui->event.kind == INPUT_PRESS && gui->event.button == BUTTON_LEFT && !gui->used &&
        under_pointer(gui, area)) {
        gui->active = id;
        gui->used = true;
    }
    return gui->active == id && !gui->inert;
}

bool ui_clicked(ui *gui, rect area) {
    const bool clicked = ui_held(gui, ui_id_at(area), area) && gui->event.kind == INPUT_RELEASE &&
                         gui->event.button == BUTTON_LEFT && !gui->event.interrupted &&
                         !gui->used && under_pointer(gui, area);
    gui->used |= clicked;
    return clicked;
}

bool ui_key(ui *gui, int key) {
    const bool pressed = gui->event.kind == INPUT_KEY && gui->event.key == key &&
                         gui->event.modifiers == 0 && !gui->used && !gui->inert &&
                         !gui->popup.was_open;
    gui->used |= pressed;
    return pressed;
}

void ui_tip(ui *gui, rect area, const char *text) {
    if (ui_hovered(gui, area)) {
        gui->tip_owner = ui_id_at(area);
        gui->tip_area = area;
        snprintf(gui->tip, sizeof gui->tip, "%s", text);
    }
}
