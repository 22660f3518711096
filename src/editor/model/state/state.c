#include "state/state.h"

#include "search/shadings.h"

#include <formats/format.h>
#include <formats/trace.h>
#include <level/route.h>

const fp_route *editor_route(const editor *ed) {
    const fp_level *level = ed->doc.level;
    if (level->route_count == 0) {
        return NULL;
    }
    return &level->routes[ed->route < level->route_count ? ed->route : level->route_count - 1];
}

size_t editor_unit(const editor *ed) {
    const fp_route *route = editor_route(ed);
    return ed->unit < ed->doc.level->unit_count ? ed->unit : route != NULL ? route->unit : 0;
}

size_t route_unit(const editor *ed) {
    const fp_route *route = editor_route(ed);
    return route != NULL ? route->unit : editor_unit(ed);
}

size_t pane_unit(const editor *ed, size_t index) {
    const size_t own = ed->panes[index].unit;
    return own < ed->doc.level->unit_count ? own : route_unit(ed);
}

uint8_t editor_paint(const editor *ed) {
    return ed->paint == FP_FLOOR || fp_level_terrain(ed->doc.level, ed->paint) != NULL ? ed->paint
                                                                                       : FP_WALL;
}

bool editor_is_unsaved(const editor *ed) {
    return document_is_modified(&ed->doc) || !fp_file_stamps_equal(&ed->file.stamp, &ed->file.seen);
}

bool editor_is_idle(const editor *ed) {
    return ed->prompt.kind == PROMPT_NONE && ed->dialog.kind == DIALOG_NONE &&
           ed->drag.with == NULL;
}

fp_search_settings pane_settings(const editor *ed, size_t index) {
    const fp_route *route = editor_route(ed);
    return index > 0 || route == NULL || ed->search_is_overridden ? ed->panes[index].settings
                                                                  : fp_route_search(route);
}

layer_set editor_layers(const editor *ed) {
    return ed->layers[ed->tab];
}

bool is_level_file(const char *path) {
    return fp_format_of(path) == fp_format_at(0) &&
           !fp_filepath_has_extension(path, FP_TRACE_EXTENSION);
}

void editor_choose_route(editor *ed, size_t route) {
    ed->route = route;
    ed->unit = SIZE_MAX;
}

void editor_choose_unit(editor *ed, size_t unit) {
    ed->unit = unit;
}

void editor_choose_link(editor *ed, size_t link) {
    ed->link = link;
}

void editor_choose_pane(editor *ed, size_t pane) {
    ed->active_pane = pane;
}

void editor_choose_shading(editor *ed, size_t index) {
    /* Hides the search under a shading that is not about it, which its marks would cover. */
    const bool shows_search = shading_at(index)->follows_search;
    if (ed->tab == TAB_WATCH && shows_search != shading_at(ed->shading)->follows_search) {
        ed->layers[TAB_WATCH] = with_layer(ed->layers[TAB_WATCH], LAYER_SEARCH, shows_search);
    }
    /* Hides the numbers to make room for arrows. */
    const bool has_arrows = shading_at(index)->has_arrows;
    if (ed->tab == TAB_WATCH && has_arrows != shading_at(ed->shading)->has_arrows) {
        ed->layers[TAB_WATCH] = with_layer(ed->layers[TAB_WATCH], LAYER_NUMBERS, !has_arrows);
    }
    ed->shading = index;
}

void editor_choose_speed(editor *ed, int32_t speed) {
    ed->prefs.speed = clamped(speed, 0, INSTANT_SPEED);
}

void editor_override_search(editor *ed, fp_search_settings settings) {
    ed->panes[0].settings = settings;
    ed->search_is_overridden = true;
}

void editor_choose_tab(editor *ed, editor_tab tab) {
    ed->tab = tab;
    if (tab != TAB_WATCH) {
        ed->active_pane = 0;
        ed->predict.on = ed->presenting = false;
    }
}

void editor_toggle_layer(editor *ed, map_layer layer) {
    ed->layers[ed->tab] =
        with_layer(editor_layers(ed), layer, !has_layer(editor_layers(ed), layer));
    ed->prefs.parent_arrows = has_layer(ed->layers[TAB_WATCH], LAYER_ARROWS);
}

void editor_set_most_scale(editor *ed, int32_t percent) {
    ed->most_scale = percent;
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
        ed->panes[i].was_long = ed->panes[i].prepares = false;
    }
    ed->play = (playback){.at_end = true};
    ed->hover.on_map = ed->cursor.shown = ed->predict.on = false;
    ed->search_is_overridden = false;
    ed->panes[0].settings = fp_default_search(FP_ALGORITHM_ASTAR);
    ed->range_limit = 0;
    ed->link = SIZE_MAX;
    ed->notice = (notice){0};
    camera_fit(&ed->camera, ed->doc.level->map);
}
