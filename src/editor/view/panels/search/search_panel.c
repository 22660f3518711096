#include "panels/search/search_panel.h"

#include "analysis/overlays/overlays.h"
#include "controls.h"
#include "edits/routes.h"
#include "panels/search/legend.h"
#include "panels/search/open_list.h"
#include "panels/search/report.h"
#include "search/update.h"
#include "search_names.h"
#include "state/choices.h"
#include "state/dialog.h"

enum { LABEL_WIDTH = 72, LEAST_LIST = HEADING_HEIGHT + 4 * LIST_ROW };

static void run_route(app *program, rect row, size_t index) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    const fp_route *route = &ed->doc.level->routes[index];
    const analysis *work = &ed->analysis;
    const route_check check = index < work->route_count ? work->routes[index] : (route_check){0};
    if (ui_row(gui, row, route == editor_route(ed))) {
        editor_choose_route(program->model, index);
        if (gui->event.clicks > 1) {
            editor_open_dialog(program->model, DIALOG_ROUTE);
        }
    }
    const bool holds = check.state == ROUTE_HOLDS;
    const rect mark = cut_left(&row, 24);
    cut_right(&row, 6);
    if (check.state == ROUTE_UNKNOWN) {
        ui_draw_icon(gui, mark, ICON_DOT, gui->colors.dim);
    } else {
        const short_text cost = cost_text(check.cost);
        const char *result = check.status == FP_STATUS_FOUND     ? cost.text
                             : check.status == FP_STATUS_NO_PATH ? "no path"
                                                                 : "blocked";
        char tip[160];
        snprintf(tip, sizeof tip, "%s: it expects %s%s%s", holds ? "Passes" : "Fails",
                 route->expect == FP_EXPECT_PATH ? "a path" : "no path",
                 route->has_max_cost ? " that costs at most " : "",
                 route->has_max_cost ? cost_text(route->max_cost).text : "");
        ui_tip(gui, (rect){mark.x, mark.y, mark.w + row.w, mark.h}, tip);
        ui_draw_icon(gui, mark, holds ? ICON_TICK : ICON_CROSS,
                     holds ? gui->colors.good : gui->colors.bad);
        ui_text(gui, cut_right(&row, ui_text_width(gui, TEXT_SMALL, result) + 8), TEXT_SMALL,
                ALIGN_RIGHT, holds ? gui->colors.dim : gui->colors.bad, result);
    }
    ui_text(gui, row, TEXT_BODY, ALIGN_LEFT, gui->colors.text, route->name);
}

static short_text routes_title(const editor *ed) {
    const analysis *work = &ed->analysis;
    size_t failing = 0;
    for (size_t i = 0; i < work->route_count; i++) {
        failing += work->routes[i].state == ROUTE_FAILS;
    }
    short_text title = {"ROUTES"};
    if (failing > 0) {
        snprintf(title.text, sizeof title.text, "ROUTES (%zu OF %zu FAILING)", failing,
                 work->route_count);
    } else if (work->route_count > 1) {
        snprintf(title.text, sizeof title.text, "ROUTES (%zu)", work->route_count);
    }
    return title;
}

static void run_routes(app *program, rect *area, int32_t most_rows) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    rect buttons = heading(program, area, routes_title(ed).text);
    command_button(program, cut_right(&buttons, 38), "Edit", "Edit the route", LOOK_QUIET);
    command_button(program, cut_right(&buttons, 38), "Add", "Add a route", LOOK_QUIET);
    const size_t count = ed->doc.level->route_count;
    if (count == 0) {
        ui_paragraph(gui, area, TEXT_BODY, gui->colors.dim, "None yet.");
        return;
    }
    rect view = cut_top(area, lesser((int32_t)count, most_rows) * LIST_ROW);
    view.w += (int32_t)count > most_rows ? 0 : SCROLL_BAR_WIDTH;
    const size_t chosen = (size_t)(editor_route(ed) - ed->doc.level->routes);
    if (program->shown_route != chosen) {
        program->shown_route = chosen;
        ui_scroll_to(gui, "routes", view, (int)chosen * LIST_ROW, LIST_ROW);
    }
    rect rest = ui_scroll_begin(gui, "routes", view);
    const row_range shown = ui_rows_in_view(gui, rest, LIST_ROW, count);
    for (size_t i = shown.first; i < shown.end; i++) {
        run_route(program, nth_row(rest, LIST_ROW, i), i);
    }
    cut_top(&rest, (int)count * LIST_ROW);
    ui_scroll_end(gui, "routes", view, rest);
}

static bool overlay_items(const void *context, size_t index, ui_item *item) {
    (void)context;
    if (overlay_at(index) != NULL) {
        snprintf(item->label, sizeof item->label, "%s", overlay_at(index)->name);
        snprintf(item->shortcut, sizeof item->shortcut, "%zu", index + 1);
    }
    return overlay_at(index) != NULL;
}

static bool run_heuristic(app *program, rect *area, fp_query *settings) {
    ui *gui = &program->gui;
    rect row = labelled_row(program, area, "Heuristic", LABEL_WIDTH);
    if (!uses_heuristic(settings)) {
        ui_text(gui, inset(row, 8, 0), TEXT_BODY, ALIGN_LEFT, gui->colors.dim, "None");
        return false;
    }
    bool changed = false;
    if (settings->algorithm != FP_ALGORITHM_GREEDY) {
        const rect field = cut_right(&row, 48);
        changed = number_field(program, "The weight", field, (number_range){.most = FP_MAX_WEIGHT},
                               &settings->weight);
        ui_tip(gui, field,
               "Weight: f = g + weight × h. Above 1 the search is quicker, but the path may cost "
               "more.");
        ui_text(gui, cut_right(&row, 18), TEXT_BODY, ALIGN_CENTRE, gui->colors.dim, "×");
    }
    const char *names[FP_HEURISTIC_ZERO + 2] = {NULL};
    for (fp_heuristic each = 0; each <= FP_HEURISTIC_ZERO; each++) {
        names[each] = heuristic_name(each, fp_map_grid(program->ed->doc.level->map));
    }
    size_t heuristic = settings->heuristic;
    changed |= ui_dropdown(gui, row, ui_string_items, names, &heuristic);
    settings->heuristic = (fp_heuristic)heuristic;
    return changed;
}

/* The first pane shows the route's own unit; another may try a different one. */
static void run_unit(app *program, rect *area) {
    const editor *ed = program->ed;
    size_t unit = pane_unit(ed, ed->active_pane);
    if (editor_route(ed) == NULL ||
        !ui_dropdown(&program->gui, labelled_row(program, area, "Unit", LABEL_WIDTH), unit_items,
                     ed->doc.level, &unit)) {
        return;
    }
    if (ed->active_pane > 0) {
        editor_set_pane_unit(program->model, ed->active_pane, unit);
    } else {
        fp_route wanted = *editor_route(ed);
        wanted.unit = unit;
        change_route(program->model, &wanted);
    }
}

static void run_overlay(app *program, rect *area) {
    const editor *ed = program->ed;
    size_t index = ed->overlay;
    if (ui_dropdown(&program->gui, labelled_row(program, area, "Show", LABEL_WIDTH), overlay_items,
                    NULL, &index)) {
        editor_choose_overlay(program->model, index);
    }
    if (overlay_at(index)->has_limit) {
        const rect row = labelled_row(program, area, "Up to cost", LABEL_WIDTH);
        double limit = ed->range_limit > 0 ? ed->range_limit : -1;
        if (number_field(program, "The limit", row, (number_range){0.001, 1e15, .blank = true},
                         &limit)) {
            editor_set_range_limit(program->model, limit > 0 ? limit : 0);
        }
        ui_tip(&program->gui, row, "This turn's movement range. Leave it empty for no limit.");
    }
}

static void run_settings(app *program, rect *area) {
    static const char *const sides[] = {"Left pane", "Right pane"};
    static const char *const ties[] = {"Newest first", "Oldest first", "Nearest first", NULL};
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    rect buttons = heading(program, area, "SEARCH");
    command_button(program, cut_right(&buttons, 72), "Compare", "Compare two searches", LOOK_QUIET);
    size_t pane = ed->active_pane;
    if (ed->pane_count > 1 && ui_segments(gui, cut_row(area), sides, MAX_PANES, &pane)) {
        editor_choose_pane(program->model, pane);
    }
    fp_query settings = ed->panes[pane].settings;
    size_t algorithm = settings.algorithm;
    size_t tie_rule = settings.ties;
    bool changed = ui_dropdown(gui, labelled_row(program, area, "Algorithm", LABEL_WIDTH),
                               ui_string_items, algorithm_names, &algorithm);
    settings.algorithm = (fp_algorithm)algorithm;
    changed |= run_heuristic(program, area, &settings);
    changed |= ui_dropdown(gui, labelled_row(program, area, "Ties", LABEL_WIDTH), ui_string_items,
                           ties, &tie_rule);
    settings.ties = (fp_ties)tie_rule;
    if (changed) {
        editor_set_search(program->model, pane, &settings);
    }
    run_unit(program, area);
    run_overlay(program, area);
}

void run_search_panel(app *program, rect area) {
    ui *gui = &program->gui;
    rect rest = begin_panel(program, "search panel", &area);
    const int bottom = rest.y + area.h;
    run_routes(program, &rest, area.h < 760 ? 4 : 6);
    run_settings(program, &rest);
    editor_update(program->model);
    run_report(program, &rest);
    const int legend = legend_height(program);
    const int spare = bottom - rest.y - legend;
    if (editor_recording(program->ed, program->ed->active_pane)->tile_count > 0 &&
        editor_frontier(program->ed, program->ed->active_pane)->open_count > 0) {
        run_open_list(program, cut_top(&rest, greater(spare, LEAST_LIST)));
    } else {
        cut_top(&rest, greater(spare, 0));
    }
    run_legend(program, cut_top(&rest, legend));
    ui_scroll_end(gui, "search panel", area, rest);
}
