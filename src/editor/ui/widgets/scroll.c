#include "scroll.h"

#include "interaction.h"
#include "paint.h"

#include <math.h>

enum { SHORTEST_THUMB = 24, WHEEL_POINTS = 48, TALL = 1 << 28 };

/* Regions past MAX_SCROLLS share the last slot, and so one scroll position. */
static ui_scroll *scroll_named(ui *gui, const char *name) {
    const ui_id id = ui_id_named(name);
    size_t i = 0;
    while (i + 1 < MAX_SCROLLS && gui->scrolls[i].id != id && gui->scrolls[i].id != 0) {
        i++;
    }
    gui->scrolls[i].id = id;
    return &gui->scrolls[i];
}

rect ui_scroll_begin(ui *gui, const char *name, rect view) {
    ui_scroll *scroll = scroll_named(gui, name);
    scroll->outer_clip = gui->clip;
    scroll->focus_seen_before = gui->keyboard.seen;
    gui->scrolled += scroll->offset;
    ui_set_clip(gui, rect_overlap(view, gui->clip));
    return (rect){view.x, view.y - scroll->offset, view.w - SCROLL_BAR_WIDTH, TALL};
}

static void run_bar(ui *gui, ui_scroll *scroll, rect view) {
    const rect track = {view.x + view.w - SCROLL_BAR_WIDTH, view.y, SCROLL_BAR_WIDTH, view.h};
    const double range = scroll->content - view.h;
    const int length = (int)fmax(SHORTEST_THUMB, (double)view.h * view.h / scroll->content);
    const double travel = fmax(view.h - length, 1);
    const rect thumb = {track.x + 3, view.y + (int)(scroll->offset / range * travel), 4, length};
    const bool held = ui_held(gui, scroll->id, track);
    if (held && gui->event.kind == INPUT_PRESS) {
        const int along = (int)gui->pointer.y - thumb.y;
        gui->thumb_offset = along >= 0 && along < length ? along : length / 2;
    }
    if (held && gui->event.kind != INPUT_NONE) {
        scroll->offset =
            (int)(fmin(fmax((gui->pointer.y - gui->thumb_offset - view.y) / travel, 0), 1) * range);
    } else if (gui->event.kind == INPUT_WHEEL && !gui->used && ui_hovered(gui, view)) {
        scroll->offset -= (int)(gui->event.wheel * WHEEL_POINTS);
        gui->used = true;
    }
    ui_box(gui, thumb, held || ui_hovered(gui, track) ? gui->colors.text : gui->colors.dim);
}

void ui_scroll_end(ui *gui, const char *name, rect view, rect rest) {
    ui_scroll *scroll = scroll_named(gui, name);
    const int before = scroll->offset;
    ui_keyboard *keys = &gui->keyboard;
    gui->scrolled -= scroll->offset;
    scroll->content = TALL - rest.h;
    if (keys->just_moved && keys->seen && !scroll->focus_seen_before) {
        ui_scroll_to(gui, name, view, keys->area.y - view.y + before, keys->area.h);
        keys->area.y -= scroll->offset - before;
    }
    if (scroll->content > view.h && view.h > 0) {
        run_bar(gui, scroll, view);
    }
    scroll->offset = (int)fmax(0, fmin(scroll->offset, scroll->content - view.h));
    gui->needs_redraw |= scroll->offset != before;
    ui_set_clip(gui, scroll->outer_clip);
}

void ui_scroll_to(ui *gui, const char *name, rect view, int top, int height) {
    ui_scroll *scroll = scroll_named(gui, name);
    scroll->offset = (int)fmin(top, fmax(scroll->offset, top + height - view.h));
    gui->needs_redraw = true;
}

row_range ui_rows_in_view(const ui *gui, rect content, int height, size_t count) {
    const double first = floor((double)(gui->clip.y - content.y) / height) - 1;
    const double end = ceil((double)(gui->clip.y + gui->clip.h - content.y) / height) + 1;
    return (row_range){(size_t)fmax(first, 0), (size_t)fmax(fmin(end, (double)count), 0)};
}

void ui_scroll_by_keys(ui *gui, const char *name, rect view) {
    const int lines = ui_key(gui, KEY_DOWN) - ui_key(gui, KEY_UP);
    const int pages = ui_key(gui, KEY_PAGE_DOWN) - ui_key(gui, KEY_PAGE_UP);
    scroll_named(gui, name)->offset += lines * WHEEL_POINTS + pages * view.h;
}
