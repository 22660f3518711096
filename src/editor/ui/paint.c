#include "paint.h"

#include "interaction.h"
#include "layout.h"

#include <math.h>
#include <platform/strings.h>
#include <string.h>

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
                                       {.size = 11, .bold = true},
                                       {.size = 16, .bold = true}};
    return (lettering){ui_pixels(gui, styles[style].size), styles[style].bold, false};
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
