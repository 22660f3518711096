#include "state/state.h"

#include <level/search_settings.h>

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
