#include "interaction.h"

#include <stdio.h>

/* FNV-1a. */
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
    const bool focused = gui->keyboard.seen && ui_id_at(gui->keyboard.area) == ui_id_at(area) &&
                         !gui->popup.was_open;
    if ((ui_hovered(gui, area) && !gui->pointer_idle) || focused) {
        gui->tip_owner = ui_id_at(area);
        gui->tip_area = area;
        snprintf(gui->tip, sizeof gui->tip, "%s", text);
    }
}
