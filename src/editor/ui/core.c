#include "core.h"

#include <platform/strings.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

/* Layout, by dividing rectangles. */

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

rect cut_row(const ui *gui, rect *area) {
    const rect row = cut_top(area, gui->row);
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

rect nth_row(rect content, int height, size_t index) {
    return (rect){content.x, content.y + (int)index * height, content.w, height};
}

/* Which widget gets the pointer and the keys. */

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

static bool hold(ui *gui, ui_id id, rect area, bool may_begin) {
    const int side = area.w < area.h ? area.w : area.h;
    if (!gui->inert && side > 0 && side < gui->least_target) {
        gui->least_target = side;
    }
    if (gui->event.kind == INPUT_PRESS && gui->event.button == BUTTON_LEFT && !gui->used &&
        may_begin && under_pointer(gui, area)) {
        gui->active = id;
        gui->used = true;
    }
    return gui->active == id && !gui->inert;
}

bool ui_held(ui *gui, ui_id id, rect area) {
    return hold(gui, id, area, !gui->swiping);
}

bool ui_dragged(ui *gui, ui_id id, rect area) {
    return hold(gui, id, area, true);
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
    if ((ui_hovered(gui, area) && !gui->pointer_idle && !gui->swiping) || focused) {
        gui->tip_owner = ui_id_at(area);
        gui->tip_area = area;
        snprintf(gui->tip, sizeof gui->tip, "%s", text);
    }
}

/* Boxes, icons and text. */

enum { CORNER_RADIUS = 5, LONGEST_LINE = 1024 };

int ui_pixels(const ui *gui, double points) {
    return (int)floor(points * gui->scale + 0.5);
}

rect ui_pixel_rect(const ui *gui, rect area) {
    const int x = ui_pixels(gui, area.x);
    const int y = ui_pixels(gui, area.y);
    return (rect){x, y, ui_pixels(gui, area.x + area.w) - x, ui_pixels(gui, area.y + area.h) - y};
}

lettering ui_lettering(const ui *gui, text_style style) {
    static const lettering styles[] = {{.size = 13},
                                       {.size = 13, .bold = true},
                                       {.size = 12},
                                       {.size = 12, .bold = true},
                                       {.size = 16, .bold = true}};
    /* On a phone, whose scale is often a fraction, rounding must not shrink the smallest text. */
    const int size = (int)(styles[style].size * gui->scale + (gui->touch ? 0.99 : 0.5));
    return (lettering){size, styles[style].bold, false};
}

void ui_set_clip(ui *gui, rect area) {
    const surface *target = &gui->target;
    const rect whole = {0, 0, surface_draws(target) ? target->width : 0, target->height};
    gui->clip = area;
    gui->target.clip = rect_overlap(ui_pixel_rect(gui, area), whole);
    if (rect_is_empty(gui->target.clip)) {
        gui->target.clip = (rect){0};
    }
}

void ui_fill(ui *gui, rect area, rgb color) {
    surface_fill(&gui->target, ui_pixel_rect(gui, area), color, OPAQUE);
}

void ui_box(ui *gui, rect area, rgb color) {
    const double radius = fmin(CORNER_RADIUS, area.h / 4.0) * gui->scale;
    surface_rounded(&gui->target, ui_pixel_rect(gui, area), radius, color, OPAQUE);
}

void ui_card(ui *gui, rect area) {
    const rect shadow = {area.x - 2, area.y, area.w + 4, area.h + 4};
    surface_rounded(&gui->target, ui_pixel_rect(gui, shadow), 8 * gui->scale, 0, 40);
    ui_box(gui, area, gui->colors.border);
    ui_box(gui, inset(area, 1, 1), gui->colors.popup);
}

void ui_draw_icon(ui *gui, rect area, ui_icon icon, rgb color) {
    /* Strokes about the centre: x and y of one end, then of the other. */
    static const double strokes[][2][4] = {
        [ICON_DOWN] = {{-3.5, -1.5, 0, 2}, {0, 2, 3.5, -1.5}},
        [ICON_TICK] = {{-4, 0, -1.5, 3}, {-1.5, 3, 4, -3.5}},
        [ICON_CROSS] = {{-3.5, -3.5, 3.5, 3.5}, {3.5, -3.5, -3.5, 3.5}}};
    const double scale = gui->scale;
    const rect middle = {area.x + area.w / 2, area.y + area.h / 2, 0, 0};
    const vertex centre = {middle.x * scale, middle.y * scale};
    if (icon == ICON_DOT) {
        surface_disc(&gui->target, centre, 2 * scale, color, OPAQUE);
    } else if (icon == ICON_FOLDER) {
        ui_box(gui, (rect){middle.x - 7, middle.y - 6, 7, 6}, color);
        ui_box(gui, (rect){middle.x - 7, middle.y - 4, 14, 10}, color);
    } else {
        for (size_t i = 0; i < 2; i++) {
            const double *ends = strokes[icon][i];
            surface_line(&gui->target,
                         (vertex){centre.x + ends[0] * scale, centre.y + ends[1] * scale},
                         (vertex){centre.x + ends[2] * scale, centre.y + ends[3] * scale},
                         1.6 * scale, color);
        }
    }
}

void ui_glyph(ui *gui, rect area, const char *icon, int size, rgb color) {
    const lettering font = {.size = ui_pixels(gui, size), .icons = true};
    const rect box = ui_pixel_rect(gui, area);
    text_draw(gui->letters, &gui->target, font, box.x + (box.w - font.size) / 2,
              box.y + box.h / 2.0, icon, strlen(icon), color);
}

int ui_text_width(ui *gui, text_style style, const char *text) {
    const int pixels = text_width(gui->letters, ui_lettering(gui, style), text,
                                  fp_string_length(text, LONGEST_LINE));
    return (int)ceil(pixels / gui->scale);
}

void ui_text(ui *gui, rect area, text_style style, text_align align, rgb color, const char *text) {
    static const char ellipsis[] = "…";
    const lettering font = ui_lettering(gui, style);
    const rect box = ui_pixel_rect(gui, area);
    if (rect_is_empty(rect_overlap(box, gui->target.clip)) && !ui_hovered(gui, area)) {
        return;
    }
    const size_t length = fp_string_length(text, LONGEST_LINE);
    const int spare = box.w - text_width(gui->letters, font, text, length);
    const double middle = box.y + box.h / 2.0;
    if (spare >= 0) {
        text_draw(gui->letters, &gui->target, font, box.x + spare * (int)align / 2, middle, text,
                  length, color);
        return;
    }
    const int room = box.w - text_width(gui->letters, font, ellipsis, strlen(ellipsis));
    const int end = text_draw(gui->letters, &gui->target, font, box.x, middle, text,
                              text_fitting(gui->letters, font, text, length, room), color);
    text_draw(gui->letters, &gui->target, font, end, middle, ellipsis, strlen(ellipsis), color);
    ui_tip(gui, area, text);
}

/* Breaks at a space, but not within the "(12, 4)" of a cell; inside a word if it must. */
static size_t line_length(ui *gui, lettering font, const char *text, int width) {
    const size_t length = strlen(text);
    const size_t fitting = text_fitting(gui->letters, font, text, length, width);
    if (fitting == length) {
        return length;
    }
    for (size_t at = fitting; at > 1; at--) {
        const bool in_pair = text[at - 1] == ',' && strchr("0123456789", text[at + 1]) != NULL &&
                             strchr("0123456789", text[at - 2]) != NULL;
        if (text[at] == ' ' && !in_pair) {
            return at;
        }
    }
    return fitting > 0 ? fitting : next_character(text, 0);
}

static int wrap(ui *gui, const surface *target, rect area, text_style style, rgb color,
                const char *text) {
    const lettering font = ui_lettering(gui, style);
    const int spacing = style == TEXT_SMALL ? LINE_HEIGHT - 2 : LINE_HEIGHT;
    int height = 0;
    for (; *text != '\0'; height += spacing) {
        const size_t length = line_length(gui, font, text, ui_pixels(gui, area.w));
        text_draw(gui->letters, target, font, ui_pixels(gui, area.x),
                  (area.y + height + spacing / 2.0) * gui->scale, text, length, color);
        text += length + strspn(text + length, " ");
    }
    return height;
}

void ui_paragraph(ui *gui, rect *area, text_style style, rgb color, const char *text) {
    cut_top(area, wrap(gui, &gui->target, *area, style, color, text));
}

int ui_paragraph_height(ui *gui, int width, text_style style, const char *text) {
    return wrap(gui, &(surface){0}, (rect){.w = width}, style, 0, text);
}

/* The keyboard focus. Tab goes from one widget or group to the next, the arrows move within a
 * group, and Enter or Space uses the widget that has the focus. */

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
