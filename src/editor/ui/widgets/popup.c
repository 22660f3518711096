#include "popup.h"

#include "focus.h"
#include "interaction.h"
#include "layout.h"
#include "paint.h"

#include <stdio.h>

enum { ITEM_HEIGHT = 24, PADDING = 5, TICK_WIDTH = 24, WIDEST = 420 };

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
    while (items(context, popup->count, &item)) {
        popup->count++;
    }
}

/* The list goes below its owner, unless it does not fit and there is more room above. */
static void lay_out(ui *gui, rect owner, ui_item_fn *items, const void *context, size_t checked) {
    ui_popup *popup = &gui->popup;
    const int below = gui->window.h - owner.y - owner.h - 2 * PADDING - 6;
    const int above = owner.y - 2 * PADDING - 6;
    const bool upward = above > below && (int)popup->count * ITEM_HEIGHT > below;
    const int room = (upward ? above : below) / ITEM_HEIGHT;
    size_t rows = room < 1 ? 1 : room < MAX_POPUP_ROWS ? (size_t)room : MAX_POPUP_ROWS;
    rows = rows < popup->count ? rows : popup->count;
    if (popup->highlighted < popup->first) {
        popup->first = popup->highlighted;
    } else if (popup->highlighted < popup->count && popup->highlighted >= popup->first + rows) {
        popup->first = popup->highlighted + 1 - rows;
    }
    popup->first = popup->first + rows > popup->count ? popup->count - rows : popup->first;
    int width = owner.w;
    for (popup->row_count = 0; popup->row_count < rows; popup->row_count++) {
        ui_item *item = &popup->rows[popup->row_count];
        *item = (ui_item){.checked = popup->first + popup->row_count == checked};
        if (!items(context, popup->first + popup->row_count, item)) {
            break;
        }
        const int needed = TICK_WIDTH + 40 + ui_text_width(gui, TEXT_BODY, item->label) +
                           ui_text_width(gui, TEXT_SMALL, item->shortcut);
        width = needed > width && needed < WIDEST ? needed : needed > width ? WIDEST : width;
    }
    const int height = (int)popup->row_count * ITEM_HEIGHT + 2 * PADDING;
    const int rightmost = gui->window.w - width - 4;
    popup->area = (rect){owner.x < rightmost ? owner.x : rightmost,
                         upward ? owner.y - height - 2 : owner.y + owner.h + 2, width, height};
}

static rect row_area(const ui_popup *popup, size_t row) {
    return nth_row(inset(popup->area, PADDING, PADDING), ITEM_HEIGHT, row);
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

static bool run_popup(ui *gui, size_t *chosen) {
    ui_popup *popup = &gui->popup;
    const input *event = &gui->event;
    if (event->kind == INPUT_NONE || gui->used) {
        return false;
    }
    gui->used = true;
    bool chooses =
        event->kind == INPUT_RELEASE && event->button == BUTTON_LEFT && !event->interrupted;
    if (event->kind == INPUT_KEY) {
        chooses = follow_keys(popup, event->key);
    } else if (event->kind != INPUT_TEXT) {
        if (event->kind == INPUT_WHEEL) {
            popup->first = event->wheel < 0   ? popup->first + 2
                           : popup->first < 2 ? 0
                                              : popup->first - 2;
        }
        chooses &= rect_holds(popup->area, gui->pointer.x, gui->pointer.y);
        popup->highlighted =
            event->kind == INPUT_RELEASE && !chooses ? popup->highlighted : SIZE_MAX;
        for (size_t row = 0; row < popup->row_count && event->kind != INPUT_WHEEL; row++) {
            if (rect_holds(row_area(popup, row), gui->pointer.x, gui->pointer.y)) {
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
    if (opens ||
        (gui->event.kind == INPUT_PRESS && ui_held(gui, id, area) && !gui->popup.was_open)) {
        gui->used = true;
        gui->active = 0;
        open_popup(gui, id, items, context, *chosen);
    }
    if (gui->popup.owner != id || gui->inert) {
        return false;
    }
    gui->popup.seen = true;
    lay_out(gui, area, items, context, *chosen);
    return run_popup(gui, chosen);
}

bool ui_dropdown(ui *gui, rect area, ui_item_fn *items, const void *context, size_t *chosen) {
    const size_t before = *chosen;
    ui_item shown = {0};
    items(context, before, &shown);
    gui->popup.is_menu &= gui->popup.owner != ui_id_at(area);
    const bool focused = ui_add_stop(gui, ui_stop_id(gui, area), area);
    run_owner(gui, area, focused && (ui_key(gui, KEY_ENTER) || ui_key(gui, ' ')), items, context,
              chosen);
    ui_box(gui, area, ui_hovered(gui, area) ? gui->colors.control_hover : gui->colors.control);
    ui_draw_icon(gui, cut_right(&area, 22), ICON_DOWN, gui->colors.dim);
    cut_left(&area, 8);
    ui_text(gui, area, TEXT_BODY, ALIGN_LEFT, gui->colors.text, shown.label);
    return *chosen != before;
}

bool ui_menu(ui *gui, rect area, const char *title, bool by_key, ui_item_fn *items,
             const void *context, size_t *chosen) {
    const ui_id id = ui_id_at(area);
    const bool pointer_arrives = gui->popup.owner != 0 && gui->popup.is_menu &&
                                 gui->popup.owner != id && gui->event.kind == INPUT_MOVE &&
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
    for (size_t row = 0; row < popup->row_count; row++) {
        const ui_item *item = &popup->rows[row];
        rect area = row_area(popup, row);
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
        ui_text(gui, area, TEXT_BODY, ALIGN_LEFT, ink, item->label);
        ui_text(gui, area, TEXT_SMALL, ALIGN_RIGHT, lit ? ink : colors->dim, item->shortcut);
    }
    if (popup->row_count < popup->count) {
        const rect area = popup->area;
        const int top = area.h * (int)popup->first / (int)popup->count;
        const int length = area.h * (int)popup->row_count / (int)popup->count;
        ui_box(gui, (rect){area.x + area.w - 5, area.y + top, 3, length}, colors->dim);
    }
}
