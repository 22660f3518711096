#include "panels/toolbar.h"

#include "controls.h"
#include "tools/tools.h"

enum { WIDEST_BUTTON = 34, GROUP_GAP = 9, OTHER_BUTTONS = 3 };

static rect next_button(rect *area, int side) {
    const rect strip = cut_top(area, side + 2);
    return (rect){strip.x + (strip.w - WIDEST_BUTTON) / 2, strip.y, WIDEST_BUTTON, side};
}

static void divide(ui *gui, rect *area) {
    const rect gap = cut_top(area, GROUP_GAP);
    ui_fill(gui, (rect){gap.x + 12, gap.y + 3, gap.w - 24, 1}, gui->colors.control_hover);
}

void run_toolbar(app *program, rect area) {
    ui *gui = &program->gui;
    ui_fill(gui, area, gui->colors.panel);
    ui_fill(gui, cut_right(&area, 1), gui->colors.control);
    cut_top(&area, 6);
    int count = OTHER_BUTTONS;
    for (size_t i = 0; tool_at(i) != NULL; i++) {
        count++;
    }
    const int side = lesser(WIDEST_BUTTON, (area.h - 2 * GROUP_GAP) / count - 2);
    ui_begin_group(gui);
    for (size_t i = 0; tool_at(i) != NULL; i++) {
        if (tool_at(i) == &start_tool) {
            divide(gui, &area);
        }
        command_icon(program, next_button(&area, side), tool_at(i)->icon, tool_at(i)->name,
                     LOOK_QUIET);
    }
    divide(gui, &area);
    command_icon(program, next_button(&area, side), ICON_KEYBOARD, "Cell cursor", LOOK_QUIET);
    command_icon(program, next_button(&area, side), ICON_UNDO, "Undo", LOOK_QUIET);
    command_icon(program, next_button(&area, side), ICON_REDO, "Redo", LOOK_QUIET);
    ui_end_group(gui);
}
