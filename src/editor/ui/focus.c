#include "focus.h"

#include "interaction.h"
#include "layout.h"
#include "paint.h"

ui_id ui_stop_id(const ui *gui, rect area) {
    area.y += gui->scrolled;
    return ui_id_at(area);
}

bool ui_add_stop(ui *gui, ui_id id, rect area) {
    ui_keyboard *keys = &gui->keyboard;
    if (gui->inert || keys->count == MAX_STOPS) {
        return false;
    }
    keys->stops[keys->count] =
        (ui_stop){id, keys->open_group > 0 ? keys->open_group - 1 : keys->count};
    keys->count++;
    if (keys->focus != id) {
        return false;
    }
    keys->seen = true;
    keys->place = keys->count;
    keys->area = area;
    keys->clip = gui->clip;
    if (keys->open_group > 0) {
        keys->step = (ui_key(gui, KEY_DOWN) || ui_key(gui, KEY_RIGHT)) -
                     (ui_key(gui, KEY_UP) || ui_key(gui, KEY_LEFT));
    }
    return true;
}

void ui_begin_group(ui *gui) {
    gui->keyboard.open_group = gui->keyboard.count + 1;
}

void ui_end_group(ui *gui) {
    gui->keyboard.open_group = 0;
}

bool ui_drop_focus(ui *gui) {
    const bool had = gui->keyboard.focus != 0;
    gui->keyboard.focus = 0;
    gui->keyboard.place = 0;
    return had;
}

static size_t tabbed_to(const ui_keyboard *keys, bool backward) {
    if (keys->place == 0 || keys->place > keys->count) {
        return backward ? keys->stops[keys->count - 1].group : 0;
    }
    size_t at = keys->stops[keys->place - 1].group;
    if (backward) {
        return keys->stops[(at + keys->count - 1) % keys->count].group;
    }
    const size_t group = at;
    while (at < keys->count && keys->stops[at].group == group) {
        at++;
    }
    return at % keys->count;
}

static void move_to(ui *gui, size_t index) {
    gui->keyboard.focus = gui->editing.focus_request = gui->keyboard.stops[index].id;
    gui->keyboard.place = index + 1;
    gui->keyboard.just_moved = true;
}

static void draw_ring(ui *gui) {
    const rect ring = inset(gui->keyboard.area, -1, -1);
    const rect sides[] = {{ring.x + 2, ring.y, ring.w - 4, 2},
                          {ring.x + 2, ring.y + ring.h - 2, ring.w - 4, 2},
                          {ring.x, ring.y + 1, 2, ring.h - 2},
                          {ring.x + ring.w - 2, ring.y + 1, 2, ring.h - 2}};
    ui_set_clip(gui, rect_overlap(inset(gui->keyboard.clip, -1, -1), gui->window));
    for (size_t i = 0; i < sizeof sides / sizeof *sides; i++) {
        ui_fill(gui, sides[i], gui->colors.text);
    }
    ui_set_clip(gui, gui->window);
}

void ui_end_focus(ui *gui) {
    ui_keyboard *keys = &gui->keyboard;
    const input *event = &gui->event;
    const size_t next = keys->place - 1 + (size_t)keys->step;
    keys->just_moved = false;
    if (event->kind == INPUT_KEY && event->key == KEY_TAB && !gui->popup.was_open &&
        keys->count > 0) {
        move_to(gui, tabbed_to(keys, event->modifiers & WITH_SHIFT));
    } else if (keys->step != 0 && next < keys->count &&
               keys->stops[next].group == keys->stops[keys->place - 1].group) {
        move_to(gui, next);
    } else if (event->kind == INPUT_PRESS && gui->editing.focus == 0) {
        ui_drop_focus(gui);
    } else if (!keys->seen) {
        keys->focus = 0;
    } else if (!gui->editing.seen) {
        draw_ring(gui);
    }
}
