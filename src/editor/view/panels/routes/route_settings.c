#include "panels/routes/route_settings.h"

#include "controls.h"
#include "edits/routes.h"

enum { LABEL_WIDTH = 76 };

static bool run_expectation(app *program, rect *area, int label_width, fp_route *route) {
    static const char *const expectations[] = {"A path", "No path"};
    size_t expect = route->expect;
    bool changed = ui_segments(&program->gui,
                               explained_row(program, area, "Expects", label_width,
                                             "The route holds if this is so, and fails if not"),
                               expectations, 2, &expect);
    route->expect = (fp_expect)expect;
    double most = route->has_max_cost ? route->max_cost : -1;
    changed |=
        expect == FP_EXPECT_PATH &&
        number_field(
            program, "The highest cost",
            explained_row(program, area, "Cost up to", label_width,
                          "The route fails if its cheapest path costs more. Empty for no limit."),
            (number_range){.most = 1e15, .blank = true}, &most);
    route->has_max_cost = most >= 0 && expect == FP_EXPECT_PATH;
    route->max_cost = route->has_max_cost ? most : 0;
    return changed;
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
    return run_expectation(program, area, label_width, route) || changed;
}

void run_route_settings(app *program, rect *area) {
    const rect buttons = heading_buttons(heading(program, area, "THIS ROUTE"), 2);
    command_icon(program, column_of(buttons, 0, 2), ICON_TURN, "Turn the start", LOOK_PLAIN);
    command_icon(program, column_of(buttons, 1, 2), ICON_EDIT, "Edit the route", LOOK_PLAIN);
    fp_route wanted = *editor_route(program->ed);
    if (run_route_rows(program, area, LABEL_WIDTH, &wanted)) {
        change_route(program->model, &wanted);
    }
}
