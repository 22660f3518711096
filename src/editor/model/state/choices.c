#include "state/choices.h"

void editor_choose_route(editor *ed, size_t route) {
    ed->route = route;
    ed->unit = SIZE_MAX;
}

void editor_choose_unit(editor *ed, size_t unit) {
    ed->unit = unit;
}

void editor_choose_pane(editor *ed, size_t pane) {
    ed->active_pane = pane;
}

void editor_choose_overlay(editor *ed, size_t index) {
    ed->overlay = index;
}

void editor_choose_speed(editor *ed, int32_t speed) {
    ed->prefs.speed = clamped(speed, 0, INSTANT_SPEED);
}

void editor_set_search(editor *ed, size_t pane, const fp_query *settings) {
    ed->panes[pane].settings = *settings;
}

void editor_set_pane_unit(editor *ed, size_t pane, size_t unit) {
    ed->panes[pane].unit = unit == route_unit(ed) ? SIZE_MAX : unit;
}

void editor_set_range_limit(editor *ed, double limit) {
    ed->range_limit = limit;
}

void editor_set_viewport(editor *ed, int width, int height) {
    camera_resize(&ed->camera, ed->doc.level->map, width, height);
}

void editor_look_at(editor *ed, point centre) {
    camera_look_at(&ed->camera, ed->doc.level->map, centre);
}

void editor_show_level(editor *ed) {
    editor_choose_route(ed, 0);
    for (size_t i = 0; i < MAX_PANES; i++) {
        ed->panes[i].unit = SIZE_MAX;
        ed->panes[i].was_long = false;
    }
    ed->play = (playback){.at_end = true};
    ed->hover.on_map = false;
    ed->range_limit = 0;
    ed->notice = (notice){0};
    camera_fit(&ed->camera, ed->doc.level->map);
}
