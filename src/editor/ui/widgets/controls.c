#include "controls.h"

#include "focus.h"
#include "interaction.h"
#include "layout.h"
#include "paint.h"

#include <math.h>

bool ui_pressed(ui *gui, rect area) {
    const bool focused = ui_add_stop(gui, ui_stop_id(gui, area), area);
    return ui_clicked(gui, area) || (focused && (ui_key(gui, KEY_ENTER) || ui_key(gui, ' ')));
}

bool ui_icon_button(ui *gui, rect area, const char *icon, ui_look look) {
    const bool pressed = ui_button(gui, area, "", look);
    const int side = area.h < area.w ? area.h : area.w;
    ui_glyph(gui, area, icon, side < 26 ? 16 : 20,
             look == LOOK_CHOSEN     ? gui->colors.on_accent
             : look == LOOK_DISABLED ? gui->colors.dim
                                     : gui->colors.text);
    return pressed;
}

int ui_switch_width(ui *gui, const char *label) {
    return ui_text_width(gui, TEXT_BODY, label) + 16;
}

bool ui_switch(ui *gui, rect area, const char *label, bool on) {
    const ui_colors *colors = &gui->colors;
    const bool pressed = ui_pressed(gui, area);
    const rgb fill = on ? mix(colors->well, colors->accent, 70) : colors->well;
    const rect inner = inset(area, 1, 1);
    surface_rounded(&gui->target, ui_pixel_rect(gui, area), area.h * gui->scale / 2,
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

/* Each segment gets what its label needs, and an equal share of the rest. */
bool ui_segments(ui *gui, rect area, const char *const *labels, size_t count, size_t *chosen) {
    const size_t before = *chosen;
    int spare = area.w;
    for (size_t i = 0; i < count; i++) {
        spare -= ui_text_width(gui, TEXT_BODY, labels[i]);
    }
    ui_box(gui, area, gui->colors.control);
    ui_begin_group(gui);
    for (size_t i = 0; i < count; i++) {
        const int width = ui_text_width(gui, TEXT_BODY, labels[i]) + spare / (int)count;
        const rect part = cut_left(&area, i + 1 == count ? area.w : width);
        if (ui_button(gui, part, labels[i], i == before ? LOOK_CHOSEN : LOOK_PLAIN)) {
            *chosen = i;
        }
    }
    ui_end_group(gui);
    return *chosen != before;
}

bool ui_slider(ui *gui, rect area, double *share) {
    const int knob = 7;
    const rect track = {area.x + knob, area.y + area.h / 2 - 2, area.w - 2 * knob, 4};
    const bool moved = ui_held(gui, ui_id_named("slider"), area) &&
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
