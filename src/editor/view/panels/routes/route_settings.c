#include "panels/routes/route_settings.h"

#include "base/handles.h"
#include "controls.h"
#include "edits/routes.h"

#include <level/plain.h>
#include <stdio.h>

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
                             "The unit arrives once it is this near a goal, whatever lies between: "
                             "1 for a worker beside a mine, more for an archer");
    const bool changed =
        integer_field(program, "The range", cut_left(&row, 56), 0, FP_MAX_RANGE, &route->range);
    ui_text(&program->gui, inset(row, 8, 0), TEXT_SMALL, ALIGN_LEFT, program->gui.colors.dim,
            route->range == 1 ? "cell of the goal" : "cells of the goal");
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
    if (!has_nose(&unit) && chosen == 0) {
        return false;
    }
    const rect row = explained_row(
        program, area, "Facing", label_width,
        "Which way the unit must face when it arrives. Or drag the goal’s nose. (Shift+T)");
    if (!ui_dropdown(&program->gui, row, heading_items, level->map, &chosen)) {
        return false;
    }
    route->has_goal_heading = chosen > 0;
    route->goal_heading = chosen > 0 ? (int32_t)chosen - 1 : 0;
    return true;
}

bool run_route_rows(app *program, rect *area, int label_width, fp_route *route) {
    static const char *const arrivals[] = {"with any cell on the goal", "with its dot on the goal",
                                           NULL};
    ui *gui = &program->gui;
    size_t arrive = route->arrive;
    bool changed = ui_dropdown(gui, labelled_row(program, area, "Unit", label_width), unit_items,
                               program->ed->doc.level, &route->unit);
    changed |= ui_dropdown(gui,
                           explained_row(program, area, "Arrives", label_width,
                                         "Which part of a big unit must reach the goal. The dot is "
                                         "the one in its footprint, on the left."),
                           ui_string_items, arrivals, &arrive);
    route->arrive = (fp_arrive)arrive;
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
}

void run_route_settings(app *program, rect *area) {
    const rect buttons = heading_buttons(heading(program, area, "THIS ROUTE"), 2);
    command_icon(program, column_of(buttons, 0, 2), ICON_TURN, "Turn the start", LOOK_PLAIN);
    command_icon(program, column_of(buttons, 1, 2), ICON_EDIT, "Edit the route", LOOK_PLAIN);
    fp_route wanted = *editor_route(program->ed);
    if (run_route_rows(program, area, LABEL_WIDTH, &wanted)) {
        change_route(program->model, &wanted);
    }
    run_places(program, area);
}
