#include "panels/routes_tab.h"

#include "base/camera.h"
#include "canvas/canvas.h"
#include "controls.h"
#include "edits/routes.h"
#include "panels/group_panel.h"
#include "report.h"
#include "search/narration.h"
#include "state/interaction.h"
#include "state/state.h"
#include "update/playback.h"
#include "update/source.h"
#include "update/update.h"

#include <level/message.h>
#include <level/summary.h>

#include <stdio.h>

/* The selected route's settings, here and in its dialog. */

enum { LABEL_WIDTH = 82 };

static bool run_limit(app *program, rect field, const char *name, bool *has_limit, double *limit) {
    double typed = *has_limit ? *limit : -1;
    const bool changed =
        number_field(program, name, field, (number_range){.most = 1e15, .blank = true}, &typed);
    *has_limit = typed >= 0;
    *limit = *has_limit ? typed : 0;
    return changed;
}

static bool run_costs(app *program, rect *area, int label_width, fp_route *route) {
    const int between = 30;
    rect row = explained_row(program, area, "Cost from", label_width,
                             "The route fails if its cheapest path costs less than the first, or "
                             "more than the second. Empty for no limit.");
    const bool changed = run_limit(program, cut_left(&row, (row.w - between) / 2),
                                   "The lowest cost", &route->has_min_cost, &route->min_cost);
    ui_text(&program->gui, cut_left(&row, between), TEXT_BODY, ALIGN_CENTRE,
            program->gui.colors.dim, "to");
    return run_limit(program, row, "The highest cost", &route->has_max_cost, &route->max_cost) ||
           changed;
}

static bool run_expectation(app *program, rect *area, int label_width, fp_route *route) {
    static const char *const expectations[] = {"A path", "No path"};
    size_t expect = route->expect;
    bool changed = ui_segments(&program->gui,
                               explained_row(program, area, "Expects", label_width,
                                             "The route holds if this is so, and fails if not"),
                               expectations, 2, &expect);
    route->expect = (fp_expect)expect;
    if (expect == FP_EXPECT_PATH) {
        return run_costs(program, area, label_width, route) || changed;
    }
    route->has_min_cost = route->has_max_cost = false;
    route->min_cost = route->max_cost = 0;
    return changed;
}

static bool run_range(app *program, rect *area, int label_width, fp_route *route) {
    rect row = explained_row(program, area, "Within", label_width,
                             "The unit arrives once it is this near a goal: "
                             "1 for a worker beside a mine, more for an archer");
    bool changed =
        integer_field(program, "The range", cut_left(&row, 56), 0, FP_MAX_RANGE, &route->range);
    ui_text(&program->gui, inset(row, 8, 0), TEXT_SMALL, ALIGN_LEFT, program->gui.colors.dim,
            route->range == 1 ? "cell of the goal" : "cells of the goal");
    if (route->range > 0 || route->sight) {
        row = explained_row(program, area, "", label_width,
                            "It arrives only where no wall, and no terrain that blocks sight, lies "
                            "between it and the goal");
        if (ui_checkbox(&program->gui, row, "and in sight of it", route->sight)) {
            route->sight = !route->sight;
            changed = true;
        }
    }
    return changed;
}

static bool heading_items(const void *context, size_t index, ui_item *item) {
    const fp_grid grid = fp_map_grid(context);
    const bool exists = index <= (size_t)fp_grid_headings(grid);
    if (exists) {
        snprintf(item->label, sizeof item->label, "%s",
                 index == 0 ? "any way" : fp_heading_name(grid, (int32_t)index - 1));
    }
    return exists;
}

static bool run_goal_heading(app *program, rect *area, int label_width, fp_route *route) {
    const fp_level *level = program->ed->doc.level;
    const fp_unit_def unit = fp_level_unit_def(level, route->unit);
    size_t chosen = route->has_goal_heading ? (size_t)route->goal_heading + 1 : 0;
    if (!has_heading(&unit) && chosen == 0) {
        return false;
    }
    const rect row = explained_row(
        program, area, "Facing", label_width,
        "Which way the unit must face when it arrives. Or drag the goal’s arrow. (Shift+T)");
    if (!ui_dropdown(&program->gui, row, heading_items, level->map, &chosen)) {
        return false;
    }
    route->has_goal_heading = chosen > 0;
    route->goal_heading = chosen > 0 ? (int32_t)chosen - 1 : 0;
    return true;
}

bool run_route_rows(app *program, rect *area, int label_width, fp_route *route) {
    static const char *const arrive_choices[] = {"with any cell on the goal",
                                                 "with its dot on the goal", NULL};
    ui *gui = &program->gui;
    size_t arrive = route->arrive;
    bool changed = ui_dropdown(gui, labelled_row(program, area, "Unit", label_width), unit_items,
                               program->ed->doc.level, &route->unit);
    changed |= ui_dropdown(gui,
                           explained_row(program, area, "Arrives", label_width,
                                         "Which part of a big unit must reach the goal. The dot is "
                                         "the one in its footprint, on the left."),
                           ui_string_items, arrive_choices, &arrive);
    route->arrive = (fp_arrive)arrive;
    if ((route->goal_count > 1 || route->goal_names != NULL || route->each) &&
        ui_checkbox(gui, cut_row(gui, area), "Every goal must be reachable", route->each)) {
        route->each = !route->each;
        changed = true;
    }
    changed |= run_range(program, area, label_width, route);
    changed |= run_goal_heading(program, area, label_width, route);
    return run_expectation(program, area, label_width, route) || changed;
}

/* Goals and blocked cells are placed on the map, so their row only counts them and offers the
 * tools. */
static void run_places(app *program, rect *area) {
    const fp_route *route = editor_route(program->ed);
    short_text goals = {"Add goals"};
    short_text blocked = {"Block cells"};
    if (route->goal_count > 1) {
        snprintf(goals.text, sizeof goals.text, "%zu goals", route->goal_count);
    }
    if (route->blocked_count > 0) {
        snprintf(blocked.text, sizeof blocked.text, "%zu blocked", route->blocked_count);
    }
    const rect row = labelled_row(program, area, "On the map", LABEL_WIDTH);
    command_button(program, column_of(row, 0, 2), goals.text, "More goals", LOOK_PLAIN);
    command_button(program, column_of(row, 1, 2), blocked.text, "Block for this route", LOOK_PLAIN);
    static const char *const tools[][2] = {
        {"Enemy", "Enemy"}, {"Ally", "Ally"}, {"Halt", "Cells that halt"}, {"Danger", "Danger"}};
    if (feature_rows(program, area, FEATURE_OTHER_UNITS)) {
        const rect buttons = cut_row(&program->gui, area);
        for (size_t i = 0; i < COUNT_OF(tools); i++) {
            command_button(program, column_of(buttons, i, COUNT_OF(tools)), tools[i][0],
                           tools[i][1], LOOK_PLAIN);
        }
    }
}

static void run_names(app *program, rect *area, const char *label, const char *names) {
    if (names != NULL) {
        ui_text(
            &program->gui,
            explained_row(program, area, label, LABEL_WIDTH,
                          "It follows this thing when the map changes. Drag it off to end that."),
            TEXT_BOLD, ALIGN_LEFT, program->gui.colors.text, names_text(names).text);
    }
}

/* Cuts a heading and its rows off the top of the area. */
static void run_route_settings(app *program, rect *area) {
    const rect buttons = heading_buttons(heading(program, area, "THIS ROUTE"), 2);
    command_icon(program, column_of(buttons, 0, 2), ICON_TURN, "Turn the start", LOOK_PLAIN);
    command_icon(program, column_of(buttons, 1, 2), ICON_EDIT, "Edit the route", LOOK_PLAIN);
    fp_route wanted = *editor_route(program->ed);
    run_names(program, area, "From", wanted.start_name);
    run_names(program, area, "To", wanted.goal_names);
    if (run_route_rows(program, area, LABEL_WIDTH, &wanted)) {
        change_route(program->model, &wanted);
    }
    run_places(program, area);
    run_group_rows(program, area);
}

/* The list of routes, and the result. */

/* The height kept for the other sections. A list that needs more than the rest scrolls. */
enum { ALL_BUT_LIST = 540 };

static route_check check_of(const editor *ed, size_t index) {
    return index < ed->analysis.route_count && !editor_lacks_cells(ed) ? ed->analysis.routes[index]
                                                                       : (route_check){0};
}

static void draw_verdict(ui *gui, rect mark, rect *row, const route_check *check, bool is_lost) {
    const bool holds = check->state == ROUTE_HOLDS;
    if (check->state == ROUTE_UNKNOWN) {
        ui_draw_icon(gui, mark, ICON_DOT, gui->colors.dim);
        return;
    }
    const short_text cost = cost_text(check->cost);
    const char *result = is_lost                              ? "lost"
                         : check->status == FP_STATUS_FOUND   ? cost.text
                         : check->status == FP_STATUS_NO_PATH ? "no path"
                                                              : "blocked";
    ui_draw_icon(gui, mark, holds ? ICON_TICK : ICON_CROSS,
                 holds ? gui->colors.good : gui->colors.bad);
    ui_text(gui, cut_right(row, ui_text_width(gui, TEXT_SMALL, result) + 8), TEXT_SMALL,
            ALIGN_RIGHT, holds ? gui->colors.dim : gui->colors.bad, result);
}

static void run_route(app *program, rect row, size_t index) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    const fp_route *route = &ed->doc.level->routes[index];
    const route_check check = check_of(ed, index);
    if (ui_row(gui, row, route == editor_route(ed))) {
        editor_choose_route(program->model, index);
        if (gui->event.clicks > 1) {
            editor_open_dialog(program->model, DIALOG_ROUTE);
        }
    }
    const rect mark = cut_left(&row, 24);
    const rect swatch = cut_left(&row, 20);
    cut_right(&row, 6);
    draw_verdict(gui, mark, &row, &check, route->is_lost);
    ui_box(gui, (rect){swatch.x, swatch.y + swatch.h / 2 - 2, 13, 4},
           mix(route_color(app_theme(program), index), gui->colors.text, 30));
    const int width = lesser(ui_text_width(gui, TEXT_BODY, route->name) + 8, row.w);
    ui_text(gui, cut_left(&row, width), TEXT_BODY, ALIGN_LEFT, gui->colors.text, route->name);
    if (row.w > 30) {
        ui_text(gui, row, TEXT_SMALL, ALIGN_LEFT, gui->colors.dim,
                ed->doc.level->units[route->unit].name);
    }
}

static short_text routes_title(const editor *ed) {
    const analysis *work = &ed->analysis;
    size_t failing = 0;
    for (size_t i = 0; i < work->route_count; i++) {
        failing += check_of(ed, i).state == ROUTE_FAILS;
    }
    short_text title = {"ROUTES"};
    if (failing > 0) {
        snprintf(title.text, sizeof title.text, "ROUTES · %zu OF %zu FAIL%s", failing,
                 work->route_count, failing == 1 ? "S" : "");
    } else if (work->route_count > 1) {
        snprintf(title.text, sizeof title.text, "ROUTES · %zu", work->route_count);
    }
    return title;
}

void run_route_list(app *program, rect *area, int32_t most_rows) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    const rect buttons = heading_buttons(heading(program, area, routes_title(ed).text), 3);
    command_icon(program, column_of(buttons, 0, 3), ICON_ADD, "Add a route", LOOK_PLAIN);
    command_icon(program, column_of(buttons, 1, 3), ICON_COPY, "Duplicate the route", LOOK_PLAIN);
    command_icon(program, column_of(buttons, 2, 3), ICON_DELETE, "Delete the route", LOOK_PLAIN);
    const size_t count = ed->doc.level->route_count;
    if (count == 0) {
        ui_paragraph(gui, area, TEXT_BODY, gui->colors.dim,
                     "None yet. A route is a unit, a start and a goal, and is checked again after "
                     "every edit.");
        return;
    }
    rect view;
    const rect rows = begin_list(program, area, "routes", count, most_rows,
                                 (size_t)(editor_route(ed) - ed->doc.level->routes),
                                 &program->shown_route, &view);
    const row_range shown = ui_rows_in_view(gui, rows, list_row(gui), count);
    for (size_t i = shown.first; i < shown.end; i++) {
        run_route(program, nth_row(rows, list_row(gui), i), i);
    }
    end_list(program, "routes", view, rows, count);
}

static void describe_cheapest(fp_message *text, const editor *ed, const route_check *check) {
    const fp_route *route = editor_route(ed);
    const search_recording *recording = editor_recording(ed, 0);
    fp_message_add(text, "The cheapest path costs %s", cost_text(check->cost).text);
    if (check->state != ROUTE_FAILS) {
        fp_message_add(text, ".");
    } else if (route->expect == FP_EXPECT_NO_PATH) {
        fp_message_add(text, ", but there should be none.");
    } else if (route->has_min_cost && check->cost < route->min_cost) {
        fp_message_add(text, ", but should cost at least %s.", cost_text(route->min_cost).text);
    } else {
        fp_message_add(text, ", but should cost at most %s.", cost_text(route->max_cost).text);
    }
    if (recording->status == FP_STATUS_FOUND && pane_unit(ed, 0) == route->unit &&
        costs_tie(recording, recording->cost, check->cost)) {
        fp_message_add(text, " It takes %s.", path_moves_text(recording).text);
        describe_smoothing(text, ed, recording);
    }
}

static void run_watch_buttons(app *program, rect row, bool found) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    const bool can_go = editor_recording(ed, 0)->path.count > 1;
    if (ui_button(gui, column_of(row, 0, can_go ? 2 : 1), "Watch the search",
                  found ? LOOK_CHOSEN : LOOK_PLAIN)) {
        editor_choose_tab(program->model, TAB_WATCH);
        editor_watch_route(program->model);
        playback_show(program->model, (playback){.playing = true});
    }
    if (can_go && ui_button(gui, column_of(row, 1, 2), "Watch it go", LOOK_PLAIN)) {
        if (!has_layer(editor_layers(ed), LAYER_PATH)) {
            editor_toggle_layer(program->model, LAYER_PATH);
        }
        playback_finish(program->model);
    }
}

/* The verdict is on the cheapest path, whatever search is chosen in the Watch tab. */
static void run_result(app *program, rect *area) {
    const editor *ed = program->ed;
    const fp_route *route = editor_route(ed);
    const route_check check = check_of(ed, (size_t)(route - ed->doc.level->routes));
    search_report report = {.tone = check.state == ROUTE_HOLDS ? TONE_GOOD : TONE_BAD};
    if (check.state != ROUTE_UNKNOWN) {
        fp_message_add(&report.lead, "%s", check.state == ROUTE_HOLDS ? "Holds." : "Fails.");
    }
    const bool is_of_one = route->each && check.goal < route->goal_count && !route->is_lost &&
                           check.state != ROUTE_UNKNOWN &&
                           (check.status == FP_STATUS_FOUND || route->expect == FP_EXPECT_PATH) &&
                           check.status != FP_STATUS_START_BLOCKED;
    if (is_of_one) {
        fp_message_add(&report.text, "Of %zu goals, the one at (%d, %d) %s. ", route->goal_count,
                       route->goals[check.goal].x, route->goals[check.goal].y,
                       check.state == ROUTE_HOLDS        ? "is the dearest"
                       : check.status == FP_STATUS_FOUND ? "fails"
                                                         : "cannot be reached");
    }
    if (check.status == FP_STATUS_FOUND && !route->is_lost) {
        describe_cheapest(&report.text, ed, &check);
    } else if (!is_of_one) {
        report.text = report_on(ed, 0, moment_at(ed, &(playback){.at_end = true}, 0)).text;
    }
    heading(program, area, "RESULT");
    run_report(program, area, &report, 1);
    if (ed->request.has_route) {
        run_watch_buttons(program, cut_row(&program->gui, area), check.status == FP_STATUS_FOUND);
    }
}

void run_routes_tab(app *program, rect area) {
    const int rows = greater((area.h - ALL_BUT_LIST) / list_row(&program->gui), 5);
    rect rest = begin_keyed_panel(program, "routes tab", &area);
    run_route_list(program, &rest, rows);
    if (editor_route(program->ed) != NULL) {
        run_route_settings(program, &rest);
        editor_update(program->model);
    }
    if (editor_route(program->ed) != NULL) {
        run_result(program, &rest);
    }
    end_keyed_panel(program, "routes tab", area, rest);
}
