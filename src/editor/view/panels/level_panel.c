#include "panels/level_panel.h"

#include "controls.h"
#include "edits/map.h"
#include "panels/unit_controls.h"
#include "state/interaction.h"
#include "state/state.h"
#include "tools/pointer.h"
#include "tools/tools.h"

#include <level/edit.h>
#include <level/links.h>

#include <stdio.h>

/* The selected link's settings, shown while the link tool is chosen. */

enum { MOST_UNIT_ROWS = 5, LABEL_WIDTH = 48 };

static bool link_items(const void *context, size_t index, ui_item *item) {
    const fp_level *level = context;
    if (index == 0) {
        snprintf(item->label, sizeof item->label, "None selected");
    } else if (index <= level->link_count) {
        const fp_link *link = &level->links[index - 1];
        snprintf(item->label, sizeof item->label, "%d, %d %s %d, %d", link->from.x, link->from.y,
                 link->two_way ? "↔" : "→", link->to.x, link->to.y);
    }
    return index <= level->link_count;
}

static void run_link_units(app *program, rect *area) {
    ui *gui = &program->gui;
    const fp_level *level = program->ed->doc.level;
    const size_t count = level->unit_count;
    if (count == 1 && fp_link_is_for(editor_link(program->ed), 0)) {
        return;
    }
    ui_text(gui, cut_top(area, LIST_ROW), TEXT_BODY, ALIGN_LEFT, gui->colors.dim,
            "Who may take it");
    rect view;
    size_t scrolled_to = 0;
    const rect rows =
        begin_list(program, area, "link units", count, MOST_UNIT_ROWS, 0, &scrolled_to, &view);
    const row_range shown = ui_rows_in_view(gui, rows, LIST_ROW, count);
    for (size_t i = shown.first; i < shown.end; i++) {
        const bool may_take = fp_link_is_for(editor_link(program->ed), i);
        if (ui_checkbox(gui, nth_row(rows, LIST_ROW, i), level->units[i].name, may_take)) {
            set_link_unit(program->model, i, !may_take);
        }
    }
    end_list(program, "link units", view, rows, count);
}

static void run_link(app *program, rect *area) {
    static const char *const ways[] = {"One way", "Both ways"};
    ui *gui = &program->gui;
    fp_link wanted = *editor_link(program->ed);
    size_t both = wanted.two_way;
    bool changed = ui_segments(gui, cut_row(area), ways, COUNT_OF(ways), &both);
    wanted.two_way = both != 0;
    changed |= number_field(program, "The link’s cost",
                            explained_row(program, area, "Cost", LABEL_WIDTH,
                                          "What taking the link costs, however far it goes"),
                            (number_range){.most = FP_MAX_LENGTH}, &wanted.cost);
    if (changed) {
        change_link(program->model, &wanted);
    }
    run_link_units(program, area);
}

/* Cuts a heading and its rows off the top of the area. */
static void run_link_section(app *program, rect *area) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    const rect buttons = heading_buttons(heading(program, area, "LINKS"), 2);
    if (editor_link(ed) != NULL) {
        const rect flip = column_of(buttons, 0, 2);
        fp_link flipped = *editor_link(ed);
        flipped.from = editor_link(ed)->to;
        flipped.to = editor_link(ed)->from;
        if (ui_icon_button(gui, flip, ICON_SWAP, LOOK_PLAIN)) {
            change_link(program->model, &flipped);
        }
        ui_tip(gui, flip, "Swap the link’s ends");
        command_icon(program, column_of(buttons, 1, 2), ICON_DELETE, "Delete", LOOK_PLAIN);
    }
    size_t chosen = editor_link(ed) != NULL ? ed->link + 1 : 0;
    if (ed->doc.level->link_count > 0 &&
        ui_dropdown(gui, cut_row(area), link_items, ed->doc.level, &chosen)) {
        editor_choose_link(program->model, chosen > 0 ? chosen - 1 : SIZE_MAX);
    }
    if (editor_link(ed) != NULL) {
        run_link(program, area);
    } else {
        ui_paragraph(gui, area, TEXT_SMALL, gui->colors.dim,
                     "Drag from one cell to another for stairs, a ledge or a portal.");
    }
}

/* The brush, terrain and grid. */

/* The height kept for the other sections. A list of terrain that needs more than the rest scrolls.
 */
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
