#include "panels/level/unit_section.h"

#include "controls.h"
#include "edits/units.h"
#include "panels/level/shape_editor.h"
#include "state/choices.h"
#include "state/dialog.h"

#include <string.h>

enum { MOST_ROWS = 4, PRESETS = 4 };

static void run_unit_row(app *program, rect row, size_t index) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    const short_text size = unit_size_text(ed->doc.level, index);
    if (ui_row(gui, row, index == editor_unit(ed))) {
        editor_choose_unit(program->model, index);
        if (gui->event.clicks > 1) {
            editor_open_dialog(program->model, DIALOG_UNIT);
        }
    }
    ui_tip(gui, row, "Chooses the unit to edit. The Routes tab gives a route its unit.");
    row = inset(row, 7, 0);
    ui_text(gui, cut_right(&row, ui_text_width(gui, TEXT_SMALL, size.text) + 4), TEXT_SMALL,
            ALIGN_RIGHT, gui->colors.dim, size.text);
    ui_text(gui, row, TEXT_BODY, ALIGN_LEFT, gui->colors.text, ed->doc.level->units[index].name);
}

static void run_units(app *program, rect *area) {
    const editor *ed = program->ed;
    const rect buttons = heading_buttons(heading(program, area, "UNITS"), 2);
    command_icon(program, column_of(buttons, 0, 2), ICON_ADD, "Add a unit", LOOK_PLAIN);
    command_icon(program, column_of(buttons, 1, 2), ICON_EDIT, "Edit the unit", LOOK_PLAIN);
    const size_t count = ed->doc.level->unit_count;
    rect view;
    const rect rows = begin_list(program, area, "units", count, MOST_ROWS, editor_unit(ed),
                                 &program->shown_unit, &view);
    const row_range shown = ui_rows_in_view(&program->gui, rows, LIST_ROW, count);
    for (size_t i = shown.first; i < shown.end; i++) {
        run_unit_row(program, nth_row(rows, LIST_ROW, i), i);
    }
    end_list(program, "units", view, rows, count);
}

static void run_presets(app *program, rect row) {
    static const char *const labels[][PRESETS] = {{"1×1", "2×2", "3×3", "4×4"},
                                                  {"1 hex", "3", "7", "19"}};
    static const char *const shapes[][PRESETS] = {{"1x1", "2x2", "3x3", "4x4"},
                                                  {"1x1", "triangle", "disc1", "disc2"}};
    const editor *ed = program->ed;
    const bool hex = fp_map_grid(ed->doc.level->map) != FP_GRID_SQUARE;
    const rect more = cut_right(&row, 26);
    size_t chosen = 0;
    while (chosen < PRESETS &&
           strcmp(ed->doc.level->units[editor_unit(ed)].shape_name, shapes[hex][chosen]) != 0) {
        chosen++;
    }
    cut_right(&row, ROW_GAP);
    if (ui_segments(&program->gui, row, labels[hex], PRESETS, &chosen)) {
        change_shape(program->model, shapes[hex][chosen]);
    }
    command_icon(program, more, ICON_MORE, "Edit the unit", LOOK_PLAIN);
}

bool turning_checkbox(app *program, rect area, const char *label, fp_level_unit *unit) {
    const bool toggled = ui_checkbox(&program->gui, area, label, unit->turns);
    ui_tip(&program->gui, area, "The unit may turn about its dot, for a cost");
    if (toggled) {
        unit->turns = !unit->turns;
        unit->turn_cost =
            unit->turn_cost > 0 ? unit->turn_cost : program->ed->doc.level->rules.straight;
    }
    return toggled;
}

void run_unit_section(app *program, rect *area, int bottom) {
    const editor *ed = program->ed;
    run_units(program, area);
    heading(program, area, "FOOTPRINT");
    run_presets(program, cut_row(area));
    run_shape_editor(program,
                     cut_top(area, clamped(bottom - area->y - ROW_HEIGHT - 3 * ROW_GAP, 72, 170)));
    cut_top(area, ROW_GAP);
    fp_level_unit wanted = ed->doc.level->units[editor_unit(ed)];
    if (turning_checkbox(program, cut_row(area), "Can turn", &wanted)) {
        change_unit(program->model, &wanted);
    }
}
