#include "widgets.h"

#include <math.h>
#include <stdio.h>

/* Buttons, check boxes and sliders. */

bool ui_pressed(ui *gui, rect area) {
    const bool focused = ui_add_stop(gui, ui_stop_id(gui, area), area);
    return ui_clicked(gui, area) || (focused && (ui_key(gui, KEY_ENTER) || ui_key(gui, ' ')));
}

bool ui_icon_button(ui *gui, rect area, const char *icon, ui_look look) {
    const bool pressed = ui_button(gui, area, "", look);
    const int side = area.h < area.w ? area.h : area.w;
    ui_glyph(gui, area, icon,
             side < 26            ? 16
             : side < FINGER_SIZE ? 20
                                  : 24,
             look == LOOK_CHOSEN     ? gui->colors.on_accent
             : look == LOOK_DISABLED ? gui->colors.dim
                                     : gui->colors.text);
    return pressed;
}

int ui_switch_width(ui *gui, const char *label) {
    return finger_size(gui, ui_text_width(gui, TEXT_BODY, label) + 16);
}

bool ui_switch(ui *gui, rect area, const char *label, bool on) {
    const ui_colors *colors = &gui->colors;
    const bool pressed = ui_pressed(gui, area);
    const rgb fill = on ? mix(colors->well, colors->accent, 70) : colors->well;
    const rect outer = inset(area, 0, gui->touch ? 5 : 1);
    const rect inner = inset(outer, 1, 1);
    surface_rounded(&gui->target, ui_pixel_rect(gui, outer), outer.h * gui->scale / 2,
                    on ? colors->accent : colors->border, OPAQUE);
    surface_rounded(&gui->target, ui_pixel_rect(gui, inner), inner.h * gui->scale / 2,
                    mix(fill, colors->text, ui_hovered(gui, area) ? 20 : 0), OPAQUE);
    ui_text(gui, area, TEXT_BODY, ALIGN_CENTRE, on ? colors->text : colors->dim, label);
    return pressed;
}

bool ui_button(ui *gui, rect area, const char *label, ui_look look) {
    const ui_colors *colors = &gui->colors;
    const bool clicked = ui_pressed(gui, area);
    const bool lit = ui_hovered(gui, area) && look != LOOK_DISABLED;
    const bool pressed = lit && gui->active == ui_id_at(area);
    if (look == LOOK_CHOSEN) {
        ui_box(gui, area, mix(colors->accent, pressed ? 0 : 0xFFFFFF, lit ? 24 : 0));
    } else if (look != LOOK_QUIET || lit) {
        ui_box(gui, area, pressed ? colors->border : lit ? colors->control_hover : colors->control);
    }
    const rgb ink = look == LOOK_CHOSEN         ? colors->on_accent
                    : look == LOOK_PLAIN || lit ? colors->text
                                                : colors->dim;
    ui_text(gui, inset(area, 2, 0), look == LOOK_QUIET ? TEXT_SMALL : TEXT_BODY, ALIGN_CENTRE, ink,
            label);
    return clicked;
}

bool ui_row(ui *gui, rect area, bool selected) {
    const bool clicked = ui_pressed(gui, area);
    if (selected || ui_hovered(gui, area)) {
        ui_box(gui, area,
               selected ? mix(gui->colors.control, gui->colors.accent, 64) : gui->colors.control);
    }
    return clicked;
}

bool ui_checkbox(ui *gui, rect area, const char *label, bool checked) {
    const ui_colors *colors = &gui->colors;
    const bool clicked = ui_pressed(gui, area);
    const bool lit = ui_hovered(gui, area);
    const rect box = {area.x, area.y + (area.h - 16) / 2, 16, 16};
    ui_box(gui, box, checked ? colors->accent : colors->dim);
    if (checked) {
        ui_draw_icon(gui, box, ICON_TICK, colors->on_accent);
    } else {
        ui_box(gui, inset(box, 1, 1), lit ? colors->control_hover : colors->control);
    }
    cut_left(&area, 22);
    ui_text(gui, area, TEXT_BODY, ALIGN_LEFT, colors->text, label);
    return clicked;
}

typedef struct segment_list {
    const char *const *labels;
    size_t count;
} segment_list;

static bool segment_items(const void *context, size_t index, ui_item *item) {
    const segment_list *list = context;
    snprintf(item->label, sizeof item->label, "%s",
             index < list->count ? list->labels[index] : "Other");
    return index < list->count;
}

static int segment_width(ui *gui, const char *label) {
    return finger_size(gui, ui_text_width(gui, TEXT_BODY, label) + 4);
}

/* Each segment gets what its label needs, and an equal share of the rest. Segments that do not fit
 * become a drop-down list. */
bool ui_segments(ui *gui, rect area, const char *const *labels, size_t count, size_t *chosen) {
    const size_t before = *chosen;
    int spare = area.w;
    for (size_t i = 0; i < count; i++) {
        spare -= segment_width(gui, labels[i]);
    }
    if (spare < 0) {
        const segment_list list = {labels, count};
        return ui_dropdown(gui, area, segment_items, &list, chosen);
    }
    ui_box(gui, area, gui->colors.control);
    ui_begin_group(gui);
    for (size_t i = 0; i < count; i++) {
        const int width = segment_width(gui, labels[i]) + spare / (int)count;
        const rect part = cut_left(&area, i + 1 == count ? area.w : width);
        if (ui_button(gui, part, labels[i], i == before ? LOOK_CHOSEN : LOOK_PLAIN)) {
            *chosen = i;
        }
    }
    ui_end_group(gui);
    return *chosen != before;
}

bool ui_slider(ui *gui, rect area, double *share) {
    const int knob = gui->touch ? 10 : 7;
    const rect track = {area.x + knob, area.y + area.h / 2 - 2, area.w - 2 * knob, 4};
    const bool moved = ui_dragged(gui, ui_id_named("slider"), area) &&
                       (gui->event.kind == INPUT_PRESS || gui->event.kind == INPUT_MOVE);
    if (moved) {
        *share = fmax(0, fmin(1, (gui->pointer.x - track.x) / fmax(track.w, 1)));
    }
    const int filled = (int)(*share * track.w);
    ui_box(gui, track, gui->colors.control_hover);
    ui_box(gui, (rect){track.x, track.y, filled, track.h}, gui->colors.accent);
    surface_disc(&gui->target,
                 (vertex){(track.x + filled) * gui->scale, (track.y + 2) * gui->scale},
                 knob * gui->scale, gui->colors.text, OPAQUE);
    return moved;
}

/* Menus and drop-down lists. The widget that opened a list handles its events. */

enum { ITEM_HEIGHT = 24, POPUP_PADDING = 5, TICK_WIDTH = 24, WIDEST_POPUP = 420 };

bool ui_string_items(const void *context, size_t index, ui_item *item) {
    const char *label = ((const char *const *)context)[index];
    if (label != NULL) {
        snprintf(item->label, sizeof item->label, "%s", label);
    }
    return label != NULL;
}

static void open_popup(ui *gui, ui_id owner, ui_item_fn *items, const void *context,
                       size_t chosen) {
    ui_popup *popup = &gui->popup;
    ui_item item = {0};
    popup->owner = owner;
    popup->highlighted = chosen;
    popup->first = popup->count = 0;
    popup->swiped = 0;
    popup->widest = 0;
    while (items(context, popup->count, &item)) {
        const int needed = TICK_WIDTH + 40 + ui_text_width(gui, TEXT_BODY, item.label) +
                           ui_text_width(gui, TEXT_SMALL, item.shortcut);
        popup->widest = needed > popup->widest ? needed : popup->widest;
        popup->count++;
    }
}

static int item_height(const ui *gui) {
    return finger_size(gui, ITEM_HEIGHT);
}

/* The list goes below its owner, unless it does not fit and there is more room above. */
static void lay_out_popup(ui *gui, rect owner, ui_item_fn *items, const void *context,
                          size_t checked) {
    ui_popup *popup = &gui->popup;
    const int below = gui->window.h - owner.y - owner.h - 2 * POPUP_PADDING - 6;
    const int above = owner.y - 2 * POPUP_PADDING - 6;
    const bool upward = above > below && (int)popup->count * item_height(gui) > below;
    const int room = (upward ? above : below) / item_height(gui);
    size_t rows = room < 1 ? 1 : room < MAX_POPUP_ROWS ? (size_t)room : MAX_POPUP_ROWS;
    rows = rows < popup->count ? rows : popup->count;
    if (popup->highlighted < popup->first) {
        popup->first = popup->highlighted;
    } else if (popup->highlighted < popup->count && popup->highlighted >= popup->first + rows) {
        popup->first = popup->highlighted + 1 - rows;
    }
    popup->first = popup->first + rows > popup->count ? popup->count - rows : popup->first;
    const int width =
        (int)fmin(fmax(owner.w, fmin(popup->widest, WIDEST_POPUP)), gui->window.w - 8);
    for (popup->row_count = 0; popup->row_count < rows; popup->row_count++) {
        ui_item *item = &popup->rows[popup->row_count];
        *item = (ui_item){.checked = popup->first + popup->row_count == checked};
        if (!items(context, popup->first + popup->row_count, item)) {
            break;
        }
    }
    const int height = (int)popup->row_count * item_height(gui) + 2 * POPUP_PADDING;
    const int rightmost = gui->window.w - width - 4;
    popup->area = (rect){owner.x < rightmost ? owner.x : rightmost,
                         upward ? owner.y - height - 2 : owner.y + owner.h + 2, width, height};
}

static rect row_area(const ui *gui, size_t row) {
    return nth_row(inset(gui->popup.area, POPUP_PADDING, POPUP_PADDING), item_height(gui), row);
}

static bool follow_keys(ui_popup *popup, int key) {
    if (key == KEY_ESCAPE) {
        popup->owner = 0;
    } else if (key == KEY_DOWN && popup->count > 0) {
        popup->highlighted = (popup->highlighted + 1) % popup->count;
    } else if (key == KEY_UP) {
        const bool wraps = popup->highlighted == 0 || popup->highlighted == SIZE_MAX;
        popup->highlighted = (wraps ? popup->count : popup->highlighted) - 1;
    } else if (key == KEY_HOME || key == KEY_END) {
        popup->highlighted = key == KEY_HOME ? 0 : popup->count - 1;
    }
    return key == KEY_ENTER || key == ' ';
}

static void follow_swipe(ui *gui) {
    ui_popup *popup = &gui->popup;
    popup->highlighted = SIZE_MAX;
    popup->swiped -= gui->swiped;
    gui->swiped = 0;
    const double rows = round(popup->swiped / item_height(gui));
    popup->swiped -= rows * item_height(gui);
    popup->first = (size_t)fmax(0, (double)popup->first + rows);
    if (gui->event.kind == INPUT_PRESS &&
        !rect_holds(popup->area, gui->pointer.x, gui->pointer.y)) {
        popup->owner = 0;
    }
}

static bool run_popup(ui *gui, size_t *chosen) {
    ui_popup *popup = &gui->popup;
    const input *event = &gui->event;
    if (event->kind == INPUT_NONE || gui->used) {
        return false;
    }
    gui->used = true;
    if (gui->swiping && event->kind != INPUT_KEY) {
        follow_swipe(gui);
        return false;
    }
    bool chooses =
        event->kind == INPUT_RELEASE && event->button == BUTTON_LEFT && !event->interrupted;
    if (event->kind == INPUT_KEY) {
        chooses = follow_keys(popup, event->key);
    } else if (event->kind != INPUT_TEXT && event->kind != INPUT_LEAVE) {
        if (event->kind == INPUT_WHEEL) {
            popup->first = event->wheel < 0   ? popup->first + 2
                           : popup->first < 2 ? 0
                                              : popup->first - 2;
        }
        chooses &= rect_holds(popup->area, gui->pointer.x, gui->pointer.y);
        popup->highlighted =
            event->kind == INPUT_RELEASE && !chooses ? popup->highlighted : SIZE_MAX;
        for (size_t row = 0; row < popup->row_count && event->kind != INPUT_WHEEL; row++) {
            if (rect_holds(row_area(gui, row), gui->pointer.x, gui->pointer.y)) {
                popup->highlighted = popup->first + row;
            }
        }
        if (event->kind == INPUT_PRESS &&
            !rect_holds(popup->area, gui->pointer.x, gui->pointer.y)) {
            popup->owner = 0;
        }
    }
    if (!chooses || popup->highlighted >= popup->first + popup->row_count) {
        return false;
    }
    *chosen = popup->highlighted;
    popup->owner = 0;
    return true;
}

static bool run_owner(ui *gui, rect area, bool opens, ui_item_fn *items, const void *context,
                      size_t *chosen) {
    const ui_id id = ui_id_at(area);
    const bool pressed = ui_held(gui, id, area) && gui->event.kind == INPUT_PRESS;
    if (opens || (pressed && !gui->popup.was_open)) {
        gui->used = true;
        gui->active = 0;
        open_popup(gui, id, items, context, *chosen);
    }
    if (gui->popup.owner != id || gui->inert) {
        return false;
    }
    gui->popup.seen = true;
    lay_out_popup(gui, area, items, context, *chosen);
    return run_popup(gui, chosen);
}

static bool run_button_owner(ui *gui, rect area, ui_item_fn *items, const void *context,
                             size_t *chosen) {
    gui->popup.is_menu &= gui->popup.owner != ui_id_at(area);
    const bool focused = ui_add_stop(gui, ui_stop_id(gui, area), area);
    return run_owner(gui, area, focused && (ui_key(gui, KEY_ENTER) || ui_key(gui, ' ')), items,
                     context, chosen);
}

static void draw_choice(ui *gui, rect area, const char *label) {
    ui_draw_icon(gui, cut_right(&area, 22), ICON_DOWN, gui->colors.dim);
    cut_left(&area, 8);
    ui_text(gui, area, TEXT_BODY, ALIGN_LEFT, gui->colors.text, label);
}

bool ui_dropdown(ui *gui, rect area, ui_item_fn *items, const void *context, size_t *chosen) {
    const size_t before = *chosen;
    ui_item shown = {0};
    items(context, before, &shown);
    run_button_owner(gui, area, items, context, chosen);
    ui_box(gui, area, ui_hovered(gui, area) ? gui->colors.control_hover : gui->colors.control);
    draw_choice(gui, area, shown.label);
    return *chosen != before;
}

bool ui_menu_button(ui *gui, rect area, const char *title, ui_item_fn *items, const void *context,
                    size_t *chosen) {
    *chosen = SIZE_MAX;
    const bool picked = run_button_owner(gui, area, items, context, chosen);
    if (gui->popup.owner == ui_id_at(area) || ui_hovered(gui, area)) {
        ui_box(gui, area, gui->colors.control_hover);
    }
    if (title[0] != '\0') {
        draw_choice(gui, area, title);
    }
    return picked;
}

bool ui_menu(ui *gui, rect area, const char *title, bool by_key, ui_item_fn *items,
             const void *context, size_t *chosen) {
    const ui_id id = ui_id_at(area);
    const bool pointer_arrives =
        gui->popup.was_open && gui->popup.is_menu && gui->popup.owner != id && !gui->swiping &&
        gui->event.kind == (gui->event.by_finger ? INPUT_PRESS : INPUT_MOVE) &&
        rect_holds(area, gui->pointer.x, gui->pointer.y);
    *chosen = SIZE_MAX;
    const bool picked = run_owner(gui, area, pointer_arrives || by_key, items, context, chosen);
    gui->popup.highlighted = by_key ? 0 : gui->popup.highlighted;
    gui->popup.is_menu |= gui->popup.owner == id;
    if (gui->popup.owner == id || ui_hovered(gui, area)) {
        ui_box(gui, area, gui->colors.control_hover);
    }
    ui_text(gui, area, TEXT_BODY, ALIGN_CENTRE, gui->colors.text, title);
    return picked;
}

void ui_end_popup(ui *gui) {
    ui_popup *popup = &gui->popup;
    const ui_colors *colors = &gui->colors;
    popup->owner = popup->seen ? popup->owner : 0;
    if (popup->owner == 0) {
        return;
    }
    ui_card(gui, popup->area);
    gui->least_target = item_height(gui);
    for (size_t row = 0; row < popup->row_count; row++) {
        const ui_item *item = &popup->rows[row];
        rect area = row_area(gui, row);
        const bool lit = popup->first + row == popup->highlighted && !item->disabled;
        const rgb ink = lit ? colors->on_accent : item->disabled ? colors->dim : colors->text;
        if (item->starts_group && row > 0) {
            ui_fill(gui, (rect){area.x, area.y, area.w, 1}, colors->border);
        }
        if (lit) {
            ui_box(gui, area, colors->accent);
        }
        const rect tick = cut_left(&area, TICK_WIDTH);
        if (item->checked) {
            ui_draw_icon(gui, tick, ICON_TICK, ink);
        }
        cut_right(&area, 8);
        ui_text(gui, cut_right(&area, ui_text_width(gui, TEXT_SMALL, item->shortcut) + 1),
                TEXT_SMALL, ALIGN_RIGHT, lit ? ink : colors->dim, item->shortcut);
        ui_text(gui, area, TEXT_BODY, ALIGN_LEFT, ink, item->label);
    }
    if (popup->row_count < popup->count) {
        const rect area = popup->area;
        const int top = area.h * (int)popup->first / (int)popup->count;
        const int length = area.h * (int)popup->row_count / (int)popup->count;
        ui_box(gui, (rect){area.x + area.w - 5, area.y + top, 3, length}, colors->dim);
    }
}

/* Regions that scroll vertically. */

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
    /* A finger scrolls by the content, so the bar only shows the place. */
    const bool held = !gui->touch && ui_held(gui, scroll->id, track);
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
    if (gui->event.kind == INPUT_PRESS) {
        scroll->under_finger = ui_hovered(gui, view);
    }
    if (scroll->content > view.h && view.h > 0) {
        run_bar(gui, scroll, view);
    }
    /* What a list cannot scroll is left for the panel round it. */
    if (scroll->under_finger && gui->swiped != 0 && gui->active == 0 && !gui->inert) {
        const int wanted = scroll->offset - gui->swiped;
        scroll->offset = (int)fmax(0, fmin(wanted, scroll->content - view.h));
        gui->swiped = scroll->offset - wanted;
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
