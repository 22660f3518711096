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

uint8_t editor_edge_paint(const editor *ed) {
    const uint8_t kind = ed->edge_brush.kind;
    return kind == FP_NO_EDGE || fp_level_edge_terrain(ed->doc.level, kind) != NULL ? kind
                                                                                    : FP_WALL;
}

bool editor_paints_edges(const editor *ed) {
    return ed->chosen_tool->part_of == FEATURE_EDGES;
}

const fp_terrain *editor_terrain(const editor *ed) {
    return editor_paints_edges(ed) ? fp_level_edge_terrain(ed->doc.level, ed->edge_brush.kind)
                                   : fp_level_terrain(ed->doc.level, ed->paint);
}

size_t climbing_unit(const editor *ed, size_t pane) {
    const size_t own = ed->panes[pane].unit;
    return own < ed->doc.level->unit_count ? own : editor_unit(ed);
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

bool editor_watches_group(const editor *ed) {
    const fp_route *route = editor_route(ed);
    return route != NULL && route->group != NULL && ed->tab == TAB_WATCH && !ed->watches_route &&
           ed->pane_count == 1 && !ed->predict.on;
}

int32_t editor_speed(const editor *ed) {
    return editor_watches_group(ed) ? ed->group_speed : ed->prefs.speed;
}

layer_set editor_layers(const editor *ed) {
    return ed->layers[ed->tab];
}

bool layer_suits_view(const editor *ed, map_layer layer) {
    const bool suits_both = layer <= LAYER_WALLS || layer == LAYER_PATH || layer == LAYER_ROUTES ||
                            layer == LAYER_COORDINATES;
    return suits_both || editor_watches_group(ed) == (layer_at(layer)->part_of == FEATURE_GROUP);
}

/* Which features are in sight. Each test runs in every frame, so it must not read every cell. */

static bool has_several_goals(const editor *ed) {
    return editor_route(ed) != NULL && editor_route(ed)->goal_count > 1;
}

static bool has_blocked_cells(const editor *ed) {
    return editor_route(ed) != NULL && editor_route(ed)->blocked_count > 0;
}

static bool has_links(const editor *ed) {
    return ed->doc.level->link_count > 0;
}

static bool has_edges(const editor *ed) {
    return fp_map_has_edges(ed->doc.level->map) || ed->doc.level->edge_terrain_count > 0;
}

static bool has_heights(const editor *ed) {
    return fp_map_has_heights(ed->doc.level->map);
}

static bool has_rounds(const editor *ed) {
    const fp_level_unit *units = ed->doc.level->units;
    return units[editor_unit(ed)].points > 0 || units[route_unit(ed)].points > 0;
}

static bool has_other_units(const editor *ed) {
    const fp_route *route = editor_route(ed);
    return route != NULL && (has_rounds(ed) || fp_route_listed_count(route) > route->blocked_count);
}

static bool has_group(const editor *ed) {
    return fp_first_group(ed->doc.level) != NULL;
}

static bool has_shading(const editor *ed) {
    return ed->shading != 0;
}

static bool has_tuned_search(const editor *ed) {
    const fp_search_settings own = pane_settings(ed, ed->active_pane);
    const fp_search_settings usual = fp_default_search(own.algorithm);
    return own.heuristic != usual.heuristic || own.weight != usual.weight ||
           own.ties != usual.ties || ed->panes[ed->active_pane].prepares;
}

static bool is_paused(const editor *ed) {
    return !ed->play.at_end && !ed->play.playing;
}

static const struct {
    bool (*is_used)(const editor *ed); /* NULL if only the user asks for it */
    const char *label;                 /* for a feature that has rows in a panel */
} features[FEATURE_COUNT] = {
    [FEATURE_GOALS] = {has_several_goals, NULL},
    [FEATURE_BLOCKING] = {has_blocked_cells, NULL},
    [FEATURE_LINKS] = {has_links, NULL},
    [FEATURE_EDGES] = {has_edges, "Walls between cells"},
    [FEATURE_HEIGHTS] = {has_heights, "Climbing"},
    [FEATURE_ROUNDS] = {has_rounds, "Points for each round of a game"},
    [FEATURE_OTHER_UNITS] = {has_other_units, "Enemies, allies and danger"},
    [FEATURE_GROUP] = {has_group, "Units that move together"},
    [FEATURE_SHADING] = {has_shading, NULL},
    [FEATURE_TUNING] = {has_tuned_search, "Estimate, weight and ties"},
    [FEATURE_LISTS] = {is_paused, "Open and closed lists, and code"}};

bool editor_shows(const editor *ed, feature which) {
    return which == FEATURE_BASIC || ed->prefs.every_control ||
           (ed->asked_features >> which & 1) != 0 || ed->chosen_tool->part_of == which ||
           (features[which].is_used != NULL && features[which].is_used(ed));
}

const char *feature_label(feature which) {
    return features[which].label;
}

void editor_reveal(editor *ed, feature which) {
    ed->asked_features |= 1U << which;
}

bool is_level_file(const char *path) {
    return fp_format_of(path) == fp_format_at(0) &&
           !fp_filepath_has_extension(path, FP_TRACE_EXTENSION);
}

void editor_choose_route(editor *ed, size_t route) {
    ed->route = route;
    ed->unit = SIZE_MAX;
    /* The first pane takes the route's search. If another pane has that already, they swap. */
    const fp_search_settings *before = &ed->request.settings[0];
    const fp_search_settings now = pane_settings(ed, 0);
    for (size_t i = 1; i < ed->request.pane_count && !fp_same_search(before, &now); i++) {
        search_pane *pane = &ed->panes[i];
        if (fp_same_search(&pane->settings, &now) && pane->unit == SIZE_MAX &&
            pane->prepares == ed->panes[0].prepares) {
            pane->settings = *before;
        }
    }
}

void editor_choose_unit(editor *ed, size_t unit) {
    ed->unit = unit;
}

void editor_choose_edge_brush(editor *ed, edge_brush wanted) {
    ed->edge_brush = wanted;
}

void editor_choose_height_mode(editor *ed, height_mode mode) {
    ed->height_mode = mode;
}

void editor_choose_danger(editor *ed, double cost) {
    ed->danger = cost;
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
    ed->watches_route |= shows_search && index != 0;
    editor_reveal(ed, FEATURE_SHADING);
}

void editor_choose_speed(editor *ed, int32_t speed) {
    *(editor_watches_group(ed) ? &ed->group_speed : &ed->prefs.speed) =
        clamped(speed, 0, INSTANT_SPEED);
}

void editor_watch_group(editor *ed) {
    const fp_level *level = ed->doc.level;
    for (size_t i = 0; i < level->route_count && editor_route(ed)->group == NULL; i++) {
        if (level->routes[i].group != NULL) {
            editor_choose_route(ed, i);
        }
    }
    ed->watches_route = ed->predict.on = false;
    ed->pane_count = 1;
    ed->active_pane = ed->hover.pane = 0;
    ed->tab = TAB_WATCH;
}

void editor_watch_route(editor *ed) {
    ed->watches_route = true;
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
    const bool on = !has_layer(editor_layers(ed), layer);
    for (editor_tab tab = 0; tab < TAB_COUNT; tab++) {
        /* The rulers take room, so the map would move if the tabs differed in them. */
        if (tab == ed->tab || layer == LAYER_COORDINATES) {
            ed->layers[tab] = with_layer(ed->layers[tab], layer, on);
        }
    }
    editor_reveal(ed, layer_at(layer)->part_of);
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

void editor_set_viewport(editor *ed, int width, int height, pixel_scale pixels) {
    ed->pixels = pixels;
    ed->camera.dense = pixels.density >= 2;
    camera_resize(&ed->camera, ed->doc.level->map, width, height);
}

void editor_look_at(editor *ed, point centre) {
    camera_look_at(&ed->camera, ed->doc.level->map, centre);
}

void editor_show_level(editor *ed) {
    for (size_t i = 0; i < MAX_PANES; i++) {
        ed->panes[i].unit = SIZE_MAX;
        ed->panes[i].was_long = ed->panes[i].prepares = false;
    }
    ed->play = (playback){.at_end = true};
    ed->hover.on_map = ed->cursor.shown = ed->predict.on = false;
    ed->search_is_overridden = false;
    ed->panes[0].settings = fp_default_search(FP_ALGORITHM_ASTAR);
    editor_choose_route(ed, 0);
    ed->watches_route = false;
    ed->layers[TAB_WATCH] = with_layer(ed->layers[TAB_WATCH], LAYER_ALONE, false);
    if (has_group(ed)) {
        editor_watch_group(ed);
    }
    ed->range_limit = ed->danger = 0;
    ed->link = SIZE_MAX;
    ed->notice = (notice){0};
    camera_fit(&ed->camera, ed->doc.level->map);
}
