#include "panels/level/level_panel.h"

#include "controls.h"
#include "edits/map.h"
#include "panels/level/link_section.h"
#include "panels/level/unit_section.h"
#include "state/dialog.h"
#include "tools/pointer.h"
#include "tools/tools.h"

#include <level/edit.h>

/* The least height of the other sections. The list of terrain scrolls rather than push them out. */
enum { ALL_BUT_TERRAIN = 500 };

static void run_brush(app *program, rect *area) {
    const editor *ed = program->ed;
    rect row = heading(program, area, "BRUSH");
    const rect buttons = heading_buttons(row, 2);
    short_text size;
    snprintf(size.text, sizeof size.text, "size %d", ed->prefs.brush_size);
    cut_right(&row, buttons.w + 8);
    ui_text(&program->gui, row, TEXT_SMALL, ALIGN_RIGHT, program->gui.colors.text, size.text);
    command_icon(program, column_of(buttons, 0, 2), ICON_REMOVE, "Smaller brush", LOOK_PLAIN);
    command_icon(program, column_of(buttons, 1, 2), ICON_ADD, "Larger brush", LOOK_PLAIN);
    if (ed->chosen_tool == &box_tool) {
        command_button(program, cut_row(area), "Fill boxes", "Filled boxes", LOOK_PLAIN);
    }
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
    ui_tip(gui, row,
           own ? "This unit pays its own cost here. Edit the unit to change it."
               : "Click to paint with it. A step onto it costs its length times this.");
    short_text price;
    snprintf(price.text, sizeof price.text, cost == FP_IMPASSABLE ? "blocked" : "cost %.20s",
             cost_text(cost).text);
    draw_swatch(program, cut_left(&row, 28), kind_color(app_theme(program), level, kind));
    cut_right(&row, 6);
    ui_text(gui, cut_right(&row, ui_text_width(gui, TEXT_SMALL, price.text) + 4), TEXT_SMALL,
            ALIGN_RIGHT, own ? gui->colors.text : gui->colors.dim, price.text);
    ui_text(gui, row, TEXT_BODY, ALIGN_LEFT, gui->colors.text, fp_level_kind_name(level, kind));
}

static uint8_t kind_in_row(const fp_level *level, size_t row) {
    return row == 0 ? FP_WALL : row == 1 ? FP_FLOOR : level->terrains[row - 2].kind;
}

static void run_terrain(app *program, rect *area, int32_t most_rows) {
    const editor *ed = program->ed;
    const rect buttons = heading_buttons(heading(program, area, "TERRAIN"), 2);
    command_icon(program, column_of(buttons, 0, 2), ICON_ADD, "Add terrain", LOOK_PLAIN);
    command_icon(program, column_of(buttons, 1, 2), ICON_EDIT, "Edit the terrain", LOOK_PLAIN);
    const fp_level *level = ed->doc.level;
    const fp_unit_def def = fp_level_unit_def(level, editor_unit(ed));
    const size_t count = level->terrain_count + 2;
    size_t chosen = 0;
    while (kind_in_row(level, chosen) != editor_paint(ed)) {
        chosen++;
    }
    rect view;
    const rect rows = begin_list(program, area, "terrain", count, most_rows, chosen,
                                 &program->shown_paint, &view);
    for (size_t i = 0; i < count; i++) {
        run_kind(program, nth_row(rows, LIST_ROW, i), kind_in_row(level, i),
                 def.costs[kind_in_row(level, i)]);
    }
    end_list(program, "terrain", view, rows, count);
}

static void run_grid(app *program, rect *area) {
    const editor *ed = program->ed;
    const rect buttons = heading_buttons(heading(program, area, "GRID"), 2);
    command_icon(program, column_of(buttons, 0, 2), ICON_RESIZE, "Resize", LOOK_PLAIN);
    command_icon(program, column_of(buttons, 1, 2), ICON_RULES, "Name and rules", LOOK_PLAIN);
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

void run_level_panel(app *program, rect area) {
    ui *gui = &program->gui;
    rect rest = begin_panel(program, "level panel", &area);
    const int bottom = rest.y + area.h;
    run_brush(program, &rest);
    if (program->ed->chosen_tool == &link_tool) {
        run_link_section(program, &rest);
    }
    run_terrain(program, &rest, greater((area.h - ALL_BUT_TERRAIN) / LIST_ROW, 4));
    run_grid(program, &rest);
    run_unit_section(program, &rest, bottom);
    ui_scroll_end(gui, "level panel", area, rest);
}
