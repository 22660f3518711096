#include "panels/routes/routes_tab.h"

#include "canvas/canvas.h"
#include "panels/routes/route_settings.h"
#include "report.h"
#include "search/timeline.h"
#include "search/transport.h"
#include "search/update.h"
#include "state/choices.h"
#include "state/dialog.h"

#include <level/message.h>

#include <stdio.h>

/* The least height of the other sections. The list scrolls rather than push them out. */
enum { ALL_BUT_LIST = 510 };

static route_check check_of(const editor *ed, size_t index) {
    return index < ed->analysis.route_count ? ed->analysis.routes[index] : (route_check){0};
}

static void draw_verdict(ui *gui, rect mark, rect *row, const route_check *check) {
    const bool holds = check->state == ROUTE_HOLDS;
    if (check->state == ROUTE_UNKNOWN) {
        ui_draw_icon(gui, mark, ICON_DOT, gui->colors.dim);
        return;
    }
    const short_text cost = cost_text(check->cost);
    const char *result = check->status == FP_STATUS_FOUND     ? cost.text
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
    draw_verdict(gui, mark, &row, &check);
    ui_box(gui, (rect){swatch.x, swatch.y + swatch.h / 2 - 2, 13, 4},
           mix(route_color(app_theme(program), index), gui->colors.text, 30));
    const int width = lesser(ui_text_width(gui, TEXT_BODY, route->name) + 8, row.w);
    ui_text(gui, cut_left(&row, width), TEXT_BODY, ALIGN_LEFT, gui->colors.text, route->name);
    if (row.w > 30) {
        ui_text(gui, row, TEXT_SMALL, ALIGN_LEFT, gui->colors.dim,
                ed->doc.level->units[route->unit].name);
    }
}

static short_text routes_title(const analysis *work) {
    size_t failing = 0;
    for (size_t i = 0; i < work->route_count; i++) {
        failing += work->routes[i].state == ROUTE_FAILS;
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
    const rect buttons =
        heading_buttons(heading(program, area, routes_title(&ed->analysis).text), 3);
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
    const row_range shown = ui_rows_in_view(gui, rows, LIST_ROW, count);
    for (size_t i = shown.first; i < shown.end; i++) {
        run_route(program, nth_row(rows, LIST_ROW, i), i);
    }
    end_list(program, "routes", view, rows, count);
}

static void tell_of_cheapest(fp_message *text, const editor *ed, const route_check *check) {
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
        tell_of_smoothing(text, ed, recording);
    }
}

static void run_watch_buttons(app *program, rect row, bool found) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    const bool can_go = editor_recording(ed, 0)->path.count > 1;
    if (ui_button(gui, column_of(row, 0, can_go ? 2 : 1), "Watch the search",
                  found ? LOOK_CHOSEN : LOOK_PLAIN)) {
        editor_choose_tab(program->model, TAB_WATCH);
        playback_show(program->model, (playback){.playing = true});
    }
    if (can_go && ui_button(gui, column_of(row, 1, 2), "Watch it go", LOOK_PLAIN)) {
        if (!has_layer(editor_layers(ed), LAYER_PATH)) {
            editor_toggle_layer(program->model, LAYER_PATH);
        }
        playback_finish(program->model);
    }
}

/* The verdict is on the cheapest path, whatever search the route keeps for watching. */
static void run_result(app *program, rect *area) {
    const editor *ed = program->ed;
    const fp_route *route = editor_route(ed);
    const route_check check = check_of(ed, (size_t)(route - ed->doc.level->routes));
    search_report report = {.tone = check.state == ROUTE_HOLDS ? TONE_GOOD : TONE_BAD};
    if (check.state != ROUTE_UNKNOWN) {
        fp_message_add(&report.lead, "%s", check.state == ROUTE_HOLDS ? "Holds." : "Fails.");
    }
    if (check.status == FP_STATUS_FOUND) {
        tell_of_cheapest(&report.text, ed, &check);
    } else {
        report.text = report_on(ed, 0, moment_at(ed, &(playback){.at_end = true}, 0)).text;
    }
    heading(program, area, "RESULT");
    run_report(program, area, &report, 1);
    run_watch_buttons(program, cut_row(area), check.status == FP_STATUS_FOUND);
}

void run_routes_tab(app *program, rect area) {
    const int rows = greater((area.h - ALL_BUT_LIST) / LIST_ROW, 5);
    run_legend(program, &area);
    rect rest = begin_panel(program, "routes tab", &area);
    run_route_list(program, &rest, rows);
    if (editor_route(program->ed) != NULL) {
        run_route_settings(program, &rest);
        editor_update(program->model);
        run_result(program, &rest);
    }
    ui_scroll_end(&program->gui, "routes tab", area, rest);
}
