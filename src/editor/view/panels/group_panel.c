#include "panels/group_panel.h"

#include "controls.h"
#include "edits/groups.h"
#include "group_report.h"
#include "search/narration.h"
#include "update/playback.h"

#include <level/message.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

/* Only if there are several. The one on show comes first. */
static void run_group_menu(app *program, rect *area) {
    const fp_level *level = program->ed->doc.level;
    const char *names[MAX_POPUP_ROWS + 1] = {editor_route(program->ed)->group};
    size_t firsts[MAX_POPUP_ROWS] = {program->ed->request.route};
    size_t count = 1;
    for (size_t i = 0; i < level->route_count && count < MAX_POPUP_ROWS; i++) {
        const char *name = level->routes[i].group;
        size_t known = 0;
        while (name != NULL && known < count && strcmp(names[known], name) != 0) {
            known++;
        }
        if (known == count) {
            names[count] = name;
            firsts[count++] = i;
        }
    }
    size_t chosen = 0;
    if (count > 1 && ui_dropdown(&program->gui, labelled_row(program, area, "Group", 76),
                                 ui_string_items, names, &chosen)) {
        editor_choose_route(program->model, firsts[chosen]);
        editor_update(program->model);
    }
}

void run_group_choice(app *program, rect *area) {
    static const char *const labels[] = {"The group", "One route’s search"};
    const editor *ed = program->ed;
    if (fp_first_group(ed->doc.level) == NULL) {
        return;
    }
    cut_top(area, 8);
    const rect row = cut_row(&program->gui, area);
    size_t chosen = !editor_watches_group(ed);
    if (ui_segments(&program->gui, row, labels, COUNT_OF(labels), &chosen)) {
        (chosen == 0 ? editor_watch_group : editor_watch_route)(program->model);
    }
    ui_tip(&program->gui, row,
           "Watch the units move together, or the chosen one search for its own path (Shift+G)");
}

/* The cost of each plan so far, over the line of the lower bound. Most gains come early, so time
 * runs by its square root. */
static void draw_costs(app *program, rect area, const group_plan *plan) {
    ui *gui = &program->gui;
    const double bound = plan->summary.lower_bound;
    const double range = fmax(plan->costs[0].cost - bound, 1e-9);
    const double span = fmax(plan->slices - plan->costs[0].slice, 1);
    fp_message label = {""};
    ui_box(gui, area, gui->colors.well);
    ui_tip(
        gui, area,
        "The cost of each plan as the planner works. No plan can cost less than the lower bound, "
        "which is what the units would spend if each went alone.");
    area = inset(area, 8, 3);
    rect top = cut_top(&area, LINE_HEIGHT);
    fp_message_add(&label, "First plan %s", cost_text(plan->costs[0].cost).text);
    ui_text(gui, top, TEXT_SMALL, ALIGN_LEFT, gui->colors.dim, label.text);
    fp_fail(&label, "Now %s", cost_text(plan->summary.cost).text);
    ui_text(gui, top, TEXT_SMALL, ALIGN_RIGHT, gui->colors.text, label.text);
    const rect foot = cut_bottom(&area, LINE_HEIGHT);
    fp_fail(&label, "Lower bound %s", cost_text(bound).text);
    ui_text(gui, foot, TEXT_SMALL, ALIGN_LEFT, gui->colors.good, label.text);
    if (bound > 0) {
        fp_fail(&label, "+%.1f%%", fmax(0, 100 * (plan->summary.cost / bound - 1)));
        ui_text(gui, foot, TEXT_SMALL, ALIGN_RIGHT, gui->colors.text, label.text);
    }
    ui_fill(gui, cut_bottom(&area, 1), gui->colors.good);
    const rect box = ui_pixel_rect(gui, inset(area, 0, 1));
    vertex last = {box.x, box.y};
    for (size_t i = 0; i <= plan->cost_count; i++) {
        const cost_sample noted =
            i < plan->cost_count ? plan->costs[i] : (cost_sample){0, plan->summary.cost};
        const double along =
            i < plan->cost_count ? sqrt((noted.slice - plan->costs[0].slice) / span) : 1;
        const vertex next = {box.x + box.w * along,
                             box.y + box.h * (1 - (noted.cost - bound) / range)};
        surface_line(&gui->target, i > 0 ? last : next, next, 2 * gui->scale, gui->colors.accent);
        last = next;
    }
}

static void run_plan(app *program, rect *area) {
    enum { CHART_HEIGHT = 76 };
    const movement moving = editor_movement(program->ed);
    const search_report report = report_on_plan(program->ed);
    const rect button = heading_buttons(heading(program, area, report.heading), 1);
    command_icon(program, button, ICON_SCATTER, "Scatter units", LOOK_PLAIN);
    run_report(program, area, &report, 4);
    if (has_plan(moving.plan) && !moving.alone) {
        draw_costs(program, cut_top(area, CHART_HEIGHT), moving.plan);
        cut_top(area, ROW_GAP);
    }
    if (can_be_extended(moving.plan) && !moving.alone) {
        command_button(program, cut_row(&program->gui, area), "Plan for longer", "Plan for longer",
                       LOOK_PLAIN);
    }
}

static void run_member(app *program, rect row, const fp_group *group, size_t unit) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    const movement moving = editor_movement(ed);
    const size_t route = group->routes[unit];
    const uint32_t tick = playback_step(ed);
    const bool stuck = member_is_stuck(moving, unit);
    short_text state = {""};
    if (stuck || movement_waits(moving, unit, tick)) {
        snprintf(state.text, sizeof state.text, "%s", stuck ? "stuck" : "waits");
    } else if (playback_total(ed) > 0) {
        snprintf(state.text, sizeof state.text, "tick %u", movement_arrival(moving, unit));
    }
    if (ui_row(gui, row, route == ed->request.route)) {
        editor_choose_route(program->model, route);
    }
    row = inset(row, 4, 0);
    draw_swatch(program, cut_left(&row, 18), route_color(app_theme(program), route));
    ui_text(gui, cut_right(&row, 70), TEXT_SMALL, ALIGN_RIGHT,
            stuck ? gui->colors.bad : gui->colors.dim, state.text);
    const fp_route *own = member_route(group, unit);
    cut_left(&row, 6);
    ui_text(gui, cut_left(&row, lesser(ui_text_width(gui, TEXT_BODY, own->name) + 8, row.w)),
            TEXT_BODY, ALIGN_LEFT, gui->colors.text, own->name);
    if (row.w > 30) {
        ui_text(gui, row, TEXT_SMALL, ALIGN_LEFT, gui->colors.dim,
                group->level->units[own->unit].name);
    }
}

static void run_members(app *program, rect *area, int bottom) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    const fp_group *group = &editor_movement(ed).plan->group;
    const size_t chosen = member_of_route(group, ed->request.route);
    const fp_message journey = report_on_member(ed);
    const rect buttons = heading_buttons(heading(program, area, "UNITS"), 2);
    if (journey.text[0] != '\0') {
        text_box(program, area, &journey, &gui->colors.text, 1, 4);
        cut_top(area, ROW_GAP);
    }
    rect view;
    const rect rows = begin_list(program, area, "members", group->count,
                                 greater((bottom - area->y) / list_row(gui), 4),
                                 chosen != SIZE_MAX ? chosen : 0, &program->shown_member, &view);
    const row_range shown = ui_rows_in_view(gui, rows, list_row(gui), group->count);
    for (size_t i = shown.first; i < shown.end; i++) {
        run_member(program, nth_row(rows, list_row(gui), i), group, i);
    }
    end_list(program, "members", view, rows, group->count);
    /* Last, since they free the group. */
    command_icon(program, column_of(buttons, 0, 2), ICON_ADD, "Add a route", LOOK_PLAIN);
    command_icon(program, column_of(buttons, 1, 2), ICON_DELETE, "Delete the route", LOOK_PLAIN);
}

void run_group_panel(app *program, rect *area, int bottom) {
    /* While units are being scattered, the route may have gone. */
    if (editor_watches_group(program->ed)) {
        run_group_menu(program, area);
    }
    run_plan(program, area);
    if (!program->ed->play.at_end && playback_total(program->ed) > 0) {
        const search_report report = report_on_tick(program->ed);
        heading(program, area, report.heading);
        run_report(program, area, &report, editor_movement(program->ed).alone ? 4 : 3);
    }
    run_members(program, area, bottom);
}

void run_group_rows(app *program, rect *area) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    if (!feature_rows(program, area, FEATURE_GROUP)) {
        return;
    }
    const char *group = editor_route(ed)->group;
    char name[NAME_SIZE];
    rect row = cut_row(gui, area);
    ui_tip(gui, row, "Routes with the same group set off together, and never collide (Shift+J)");
    if (ui_checkbox(gui, cut_left(&row, 110), "In a group", group != NULL)) {
        toggle_group(program->model);
    } else if (group != NULL && name_field(program, "group name", row, group, name)) {
        change_group(program->model, name);
    }
    row = cut_row(gui, area);
    command_button(program, column_of(row, 0, 2), "Group them all", "Group every route",
                   LOOK_PLAIN);
    command_button(program, column_of(row, 1, 2), "Scatter units…", "Scatter units", LOOK_PLAIN);
    editor_update(program->model);
    if (editor_route(ed) == NULL || editor_route(ed)->group == NULL) {
        return;
    }
    const search_report report = report_on_plan(ed);
    const fp_message texts[] = {report.lead, report.text};
    const rgb inks[] = {tone_color(gui, report.tone), gui->colors.text};
    text_box(program, area, texts, inks, COUNT_OF(texts), 1);
    cut_top(area, ROW_GAP);
    if (ui_button(gui, cut_row(gui, area), "Watch the group", LOOK_PLAIN)) {
        editor_watch_group(program->model);
        playback_show(program->model, (playback){.playing = true, .holds_plan = true});
    }
}
