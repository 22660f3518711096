#include "panels/watch/search_settings.h"

#include "controls.h"
#include "edits/search_settings.h"
#include "search/preparing.h"
#include "search/words/narration.h"
#include "search_names.h"
#include "state/choices.h"

#include <level/search_settings.h>

#include <stdio.h>

enum { LABEL_WIDTH = 76 };

static bool route_items(const void *context, size_t index, ui_item *item) {
    const fp_level *level = context;
    if (index < level->route_count) {
        snprintf(item->label, sizeof item->label, "%s", level->routes[index].name);
    }
    return index < level->route_count;
}

static bool heuristic_items(const void *context, size_t index, ui_item *item) {
    (void)context;
    if (index <= FP_HEURISTIC_ZERO) {
        snprintf(item->label, sizeof item->label, "%s", heuristic_name((fp_heuristic)index));
        snprintf(item->shortcut, sizeof item->shortcut, "%s", heuristic_term((fp_heuristic)index));
    }
    return index <= FP_HEURISTIC_ZERO;
}

static bool ties_items(const void *context, size_t index, ui_item *item) {
    const char *name = ties_name((fp_ties)index);
    (void)context;
    snprintf(item->label, sizeof item->label, "%s", name != NULL ? name : "");
    return name != NULL;
}

/* A further pane shows the same route, and may try another unit on it. */
static void run_subject(app *program, rect *area) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    const fp_level *level = ed->doc.level;
    if (ed->active_pane > 0) {
        size_t unit = pane_unit(ed, ed->active_pane);
        if (ui_dropdown(gui,
                        explained_row(program, area, "Unit", LABEL_WIDTH,
                                      "This pane may try another unit on the same route"),
                        unit_items, level, &unit)) {
            editor_set_pane_unit(program->model, ed->active_pane, unit);
        }
    } else if (editor_route(ed) != NULL) {
        size_t route = (size_t)(editor_route(ed) - level->routes);
        if (ui_dropdown(
                gui,
                explained_row(
                    program, area, "Route", LABEL_WIDTH,
                    "A unit, a start and a goal. The Routes tab changes them. (PgUp, PgDn)"),
                route_items, level, &route)) {
            editor_choose_route(program->model, route);
        }
    }
}

static bool run_estimate(app *program, rect *area, fp_search_settings *settings) {
    size_t heuristic = settings->heuristic;
    bool changed =
        uses_heuristic(settings) &&
        ui_dropdown(&program->gui,
                    explained_row(program, area, "Estimate", LABEL_WIDTH,
                                  "How h is worked out: a guess at the cost from a cell to the "
                                  "goal that ignores walls. Books call it the heuristic."),
                    heuristic_items, NULL, &heuristic);
    settings->heuristic = (fp_heuristic)heuristic;
    if (sorts_by_sum(settings->algorithm)) {
        rect row = explained_row(program, area, "Weight", LABEL_WIDTH,
                                 "h is the estimate times this. Above 1 the search is quicker, but "
                                 "its path may cost more.");
        changed |= number_field(program, "The weight", cut_left(&row, 56),
                                (number_range){.most = FP_MAX_WEIGHT}, &settings->weight);
        ui_text(&program->gui, inset(row, 8, 0), TEXT_SMALL, ALIGN_LEFT, program->gui.colors.dim,
                "times the estimate");
    }
    return changed;
}

static short_text preparation_text(const editor *ed, const pane_preparation *shown) {
    const size_t count = shown->landmarks.count;
    const bool large = shown->bytes >= 1000000;
    short_text made = {"with landmarks"};
    if (shown->stage == PREPARATION_TOO_LARGE) {
        made = (short_text){"The map is too large"};
    } else if (shown->stage == PREPARATION_READY && count == 0) {
        made = (short_text){"No landmarks needed"};
    } else if (shown->stage == PREPARATION_READY) {
        snprintf(made.text, sizeof made.text, "%zu landmark%s, %.0f %s", count,
                 count == 1 ? "" : "s", (double)shown->bytes / (large ? 1e6 : 1e3),
                 large ? "MB" : "kB");
    } else if (shown->stage != PREPARATION_NONE) {
        snprintf(made.text, sizeof made.text,
                 ed->searches_stopped ? "Stopped at %d%%" : "Preparing: %d%%", shown->percent);
    }
    return made;
}

static void run_preparation(app *program, rect *area) {
    const editor *ed = program->ed;
    const search_pane *pane = &ed->panes[ed->active_pane];
    const fp_search_settings settings = pane_settings(ed, ed->active_pane);
    if (editor_route(ed) == NULL || !can_be_prepared(&settings)) {
        return;
    }
    const rect row = explained_row(
        program, area, "Prepare", LABEL_WIDTH,
        "First works out the true costs from a few cells, the landmarks. The estimate then knows "
        "about walls, so the search takes fewer steps for the same cost. (Shift+P)");
    if (ui_checkbox(&program->gui, row, preparation_text(ed, &pane->preparation).text,
                    pane->prepares)) {
        toggle_preparation(program->model);
    }
}

static void run_panes(app *program, rect *area) {
    static const char *const names[MAX_PANES] = {"First", "Second", "Third", "Fourth"};
    const editor *ed = program->ed;
    const rect buttons = heading_buttons(heading(program, area, "SEARCH"), 2);
    if (ed->pane_count > 1) {
        command_icon(program, column_of(buttons, 0, 2), ICON_ADD, "Compare one more", LOOK_PLAIN);
    }
    command_icon(program, column_of(buttons, 1, 2), ICON_COMPARE, "Compare searches", LOOK_PLAIN);
    size_t pane = ed->active_pane;
    if (ed->pane_count > 1 &&
        ui_segments(&program->gui, cut_row(area), names, ed->pane_count, &pane)) {
        editor_choose_pane(program->model, pane);
    }
}

void run_search_settings(app *program, rect *area) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    run_panes(program, area);
    run_subject(program, area);
    fp_search_settings settings = pane_settings(ed, ed->active_pane);
    size_t algorithm = settings.algorithm;
    bool changed = ui_dropdown(gui,
                               explained_row(program, area, "Algorithm", LABEL_WIDTH,
                                             "Which open cell the search takes next (N)"),
                               ui_string_items, algorithm_names, &algorithm);
    if (changed) {
        fp_search_settings_choose(&settings, (fp_algorithm)algorithm);
    }
    changed |= run_estimate(program, area, &settings);
    size_t ties = settings.ties;
    changed |=
        ui_dropdown(gui,
                    explained_row(program, area, "Ties", LABEL_WIDTH,
                                  "Which is taken first among open cells that are equally good"),
                    ties_items, NULL, &ties);
    settings.ties = (fp_ties)ties;
    if (changed) {
        change_search(program->model, ed->active_pane, settings);
    }
    run_preparation(program, area);
}
