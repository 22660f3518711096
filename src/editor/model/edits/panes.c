#include "edits/panes.h"

#include "edits/routes.h"
#include "state/interaction.h"
#include "update/update.h"

#include <level/route.h>

void change_search(editor *ed, size_t pane, fp_search_settings wanted) {
    ed->search_is_overridden &= pane > 0;
    if (pane > 0 || editor_route(ed) == NULL) {
        ed->panes[pane].settings = wanted;
        return;
    }
    const fp_search_settings before = pane_settings(ed, 0);
    if (!fp_same_search(&before, &wanted)) {
        fp_route route = *editor_route(ed);
        fp_route_set_search(&route, &wanted);
        change_route(ed, &route);
    }
}

static bool is_shown(const editor *ed, fp_algorithm algorithm) {
    bool shown = false;
    for (size_t i = 0; i < ed->pane_count; i++) {
        shown |= pane_settings(ed, i).algorithm == algorithm;
    }
    return shown;
}

void add_pane(editor *ed) {
    if (ed->pane_count == MAX_PANES) {
        editor_tell(ed, "Up to %d searches can be compared.", MAX_PANES);
        return;
    }
    fp_algorithm algorithm = FP_ALGORITHM_ASTAR;
    while (is_shown(ed, algorithm)) {
        algorithm++;
    }
    /* A prepared search is compared with the same search unprepared. */
    const bool twin = ed->pane_count == 1 && wants_preparation(ed, 0);
    ed->active_pane = ed->pane_count++;
    ed->panes[ed->active_pane].settings =
        twin ? pane_settings(ed, 0) : fp_default_search(algorithm);
    ed->panes[ed->active_pane].prepares = false;
    ed->panes[ed->active_pane].unit = SIZE_MAX;
    ed->tab = TAB_WATCH;
    ed->hover = (hover){0};
}

void toggle_preparation(editor *ed) {
    search_pane *pane = &ed->panes[ed->active_pane];
    pane->prepares = !pane->prepares;
    editor_tell(
        ed, pane->prepares
                ? "The estimate now also uses the true costs from a few landmarks, the diamonds."
                : "The search is no longer prepared.");
}

void compare_with_prepared(editor *ed) {
    const fp_search_settings settings = pane_settings(ed, 0);
    ed->pane_count = 1;
    add_pane(ed);
    ed->panes[1].settings = settings;
    ed->panes[0].prepares = false;
    ed->panes[1].prepares = true;
}

void remove_pane(editor *ed, size_t pane) {
    ed->pane_count--;
    for (size_t i = pane; i < ed->pane_count; i++) {
        ed->panes[i].settings = ed->panes[i + 1].settings;
        ed->panes[i].unit = ed->panes[i + 1].unit;
        ed->panes[i].prepares = ed->panes[i + 1].prepares;
    }
    ed->active_pane = 0;
    ed->hover = (hover){0};
}
