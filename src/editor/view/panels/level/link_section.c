#include "panels/level/link_section.h"

#include "controls.h"
#include "edits/links.h"
#include "state/choices.h"

#include <level/links.h>
#include <stdio.h>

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

void run_link_section(app *program, rect *area) {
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
