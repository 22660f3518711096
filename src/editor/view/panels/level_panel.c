#include "panels/level_panel.h"

#include "controls.h"
#include "edits/map.h"
#include "edits/routes.h"
#include "edits/units.h"
#include "panels/shape_editor.h"
#include "state/choices.h"
#include "state/dialog.h"
#include "state/feedback.h"
#include "tools/pointer.h"
#include "tools/tools.h"

#include <level/edit.h>

#include <string.h>

/* The least height of the other sections. The list of terrain scrolls rather than push them out. */
enum { ALL_BUT_TERRAIN = 534 };

static void run_tools(app *program, rect *area) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    heading(program, area, "TOOLS");
    rect row = {0};
    for (size_t i = 0; tool_at(i) != NULL; i++) {
        row = i % 3 == 0 ? cut_row(area) : row;
        const tool *each = tool_at(i);
        const rect button = column_of(row, i % 3, 3);
        const bool chosen = ed->chosen_tool == each;
        const command choose = command_named(ed, each->name);
        command_button(program, button, "", each->name, LOOK_PLAIN);
        ui_text(gui, inset(button, 7, 0), TEXT_BODY, ALIGN_LEFT,
                chosen ? gui->colors.on_accent : gui->colors.text, each->name);
        ui_text(gui, inset(button, 5, 0), TEXT_HEADING, ALIGN_RIGHT,
                chosen ? gui->colors.on_accent : gui->colors.dim, shortcut_text(&choose).text);
    }
    row = cut_row(area);
    command_button(program, column_of(row, 2, 3), "Filled", "Filled boxes", LOOK_PLAIN);
    row.w = column_of(row, 2, 3).x - row.x - ROW_GAP;
    command_button(program, cut_left(&row, 28), "−", "Smaller brush", LOOK_PLAIN);
    command_button(program, cut_right(&row, 28), "+", "Larger brush", LOOK_PLAIN);
    short_text size;
    snprintf(size.text, sizeof size.text, "Size %d", ed->prefs.brush_size);
    ui_text(gui, row, TEXT_BODY, ALIGN_CENTRE, gui->colors.text, size.text);
}

/* The cost shown is what the selected unit pays. */
static void run_kind(app *program, rect row, uint8_t kind, double cost) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    const fp_level *level = ed->doc.level;
    const bool own = fp_level_unit_override(&level->units[editor_unit(ed)], kind) != NULL;
    if (ui_row(gui, row, editor_paint(ed) == kind)) {
        editor_choose_paint(program->model, kind);
        if (gui->event.clicks > 1 && fp_level_terrain(level, kind) != NULL) {
            editor_open_dialog(program->model, DIALOG_TERRAIN);
        }
    }
    if (own) {
        ui_tip(gui, row, "This unit has its own cost here. Change it under Unit, Edit.");
    }
    short_text price;
    snprintf(price.text, sizeof price.text, cost == FP_IMPASSABLE ? "blocked" : "× %.20s",
             cost_text(cost).text);
    draw_swatch(program, cut_left(&row, 28), kind_color(app_theme(program), level, kind));
    cut_right(&row, 6);
    ui_text(gui, cut_right(&row, 56), TEXT_SMALL, ALIGN_RIGHT,
            own ? gui->colors.text : gui->colors.dim, price.text);
    ui_text(gui, row, TEXT_BODY, ALIGN_LEFT, gui->colors.text, fp_level_kind_name(level, kind));
}

static void run_terrain(app *program, rect *area, int32_t most_rows) {
    const editor *ed = program->ed;
    rect buttons = heading(program, area, "TERRAIN");
    if (ui_button(&program->gui, cut_right(&buttons, 38), "Edit", LOOK_QUIET)) {
        if (fp_level_terrain(ed->doc.level, editor_paint(ed)) != NULL) {
            editor_open_dialog(program->model, DIALOG_TERRAIN);
        } else {
            editor_tell(program->model,
                        "Wall and floor are fixed. Choose another terrain to edit, or add one.");
        }
    }
    command_button(program, cut_right(&buttons, 38), "Add", "Add terrain", LOOK_QUIET);
    const fp_level *level = ed->doc.level;
    const fp_unit_def def = fp_level_unit_def(level, editor_unit(ed));
    const int32_t count = (int32_t)level->terrain_count + 2;
    rect view = cut_top(area, lesser(count, most_rows) * LIST_ROW);
    view.w += count > most_rows ? 0 : SCROLL_BAR_WIDTH;
    rect rest = ui_scroll_begin(&program->gui, "terrain", view);
    for (int32_t i = 0; i < count; i++) {
        const uint8_t kind = i == 0 ? FP_WALL : i == 1 ? FP_FLOOR : level->terrains[i - 2].kind;
        if (kind == editor_paint(ed) && kind != program->shown_paint) {
            program->shown_paint = kind;
            ui_scroll_to(&program->gui, "terrain", view, i * LIST_ROW, LIST_ROW);
        }
        run_kind(program, cut_top(&rest, LIST_ROW), kind, def.costs[kind]);
    }
    ui_scroll_end(&program->gui, "terrain", view, rest);
}

static void run_grid(app *program, rect *area) {
    const editor *ed = program->ed;
    rect buttons = heading(program, area, "GRID");
    command_button(program, cut_right(&buttons, 46), "Rules", "Name and rules", LOOK_QUIET);
    command_button(program, cut_right(&buttons, 52), "Resize", "Resize", LOOK_QUIET);
    fp_grid grid = fp_map_grid(ed->doc.level->map);
    const bool square = grid == FP_GRID_SQUARE;
    if (grid_chooser(program, area, &grid)) {
        change_grid(program->model, grid);
    }
    fp_rules rules = ed->doc.level->rules;
    if (square && moves_chooser(program, cut_row(area), &rules)) {
        change_rules(program->model, rules);
    }
}

static void run_presets(app *program, rect *area) {
    static const char *const presets[][2] = {
        {"1×1", "1x1"}, {"2×2", "2x2"},           {"3×3", "3x3"},   {"4×4", "4x4"},
        {"3×1", "3x1"}, {"Triangle", "triangle"}, {"Disc", "disc1"}};
    const editor *ed = program->ed;
    const rect rows[] = {cut_row(area), cut_row(area)};
    for (size_t i = 0; i < COUNT_OF(presets); i++) {
        const bool chosen =
            strcmp(ed->doc.level->units[editor_unit(ed)].shape_name, presets[i][1]) == 0;
        const rect button = i < 4 ? column_of(rows[0], i, 4) : column_of(rows[1], i - 4, 3);
        if (ui_button(&program->gui, button, presets[i][0], chosen ? LOOK_CHOSEN : LOOK_PLAIN)) {
            change_shape(program->model, presets[i][1]);
        }
    }
}

static void run_unit(app *program, rect *area, int bottom) {
    static const char *const arrivals[] = {"Any cell", "Anchor"};
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    rect buttons = heading(program, area, "UNIT");
    command_button(program, cut_right(&buttons, 38), "Edit", "Edit the unit", LOOK_QUIET);
    command_button(program, cut_right(&buttons, 38), "Add", "Add a unit", LOOK_QUIET);
    size_t unit = editor_unit(ed);
    if (ui_dropdown(gui, cut_row(area), unit_items, ed->doc.level, &unit)) {
        editor_choose_unit(program->model, unit);
    }
    run_presets(program, area);
    const int below = 2 * (ROW_HEIGHT + ROW_GAP) + ROW_GAP;
    run_shape_editor(program, cut_top(area, clamped(bottom - area->y - below, 88, 200)));
    cut_top(area, ROW_GAP);

    rect row = cut_row(area);
    command_button(program, cut_right(&row, 96), "Turn the start", "Turn the start", LOOK_PLAIN);
    fp_level_unit wanted = ed->doc.level->units[editor_unit(ed)];
    ui_tip(gui, row, "The unit may turn on the spot, for a cost. Set the cost under Edit.");
    if (ui_checkbox(gui, row, "Can turn", wanted.turns)) {
        wanted.turns = !wanted.turns;
        wanted.turn_cost = wanted.turn_cost > 0 ? wanted.turn_cost : ed->doc.level->rules.straight;
        change_unit(program->model, &wanted);
    }
    if (editor_route(ed) != NULL) {
        fp_route route = *editor_route(ed);
        size_t arrive = route.arrive;
        row = labelled_row(program, area, "Arrives by", 72);
        if (ui_segments(gui, row, arrivals, 2, &arrive)) {
            route.arrive = (fp_arrive)arrive;
            change_route(program->model, &route);
        }
        ui_tip(gui, row, "Which part of the unit must lie on the goal");
    }
}

void run_level_panel(app *program, rect area) {
    ui *gui = &program->gui;
    rect rest = begin_panel(program, "level panel", &area);
    const int bottom = rest.y + area.h;
    run_tools(program, &rest);
    run_terrain(program, &rest, greater((area.h - ALL_BUT_TERRAIN) / LIST_ROW, 4));
    run_grid(program, &rest);
    run_unit(program, &rest, bottom);
    ui_scroll_end(gui, "level panel", area, rest);
}
