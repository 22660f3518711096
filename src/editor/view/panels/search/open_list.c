#include "panels/search/open_list.h"

#include "controls.h"
#include "search/narration.h"
#include "state/choices.h"

static void draw_columns(app *program, rect row, const char *const texts[4], bool titles) {
    ui *gui = &program->gui;
    row = inset(row, 6, 0);
    for (size_t i = 3; i > 0; i--) {
        ui_text(gui, cut_right(&row, 54),
                titles || ui_text_width(gui, TEXT_BOLD, texts[i]) > 50 ? TEXT_SMALL
                : i == 3                                               ? TEXT_BOLD
                                                                       : TEXT_BODY,
                ALIGN_RIGHT, titles ? gui->colors.dim : gui->colors.text, texts[i]);
    }
    ui_text(gui, row, titles ? TEXT_SMALL : TEXT_BODY, ALIGN_LEFT,
            titles ? gui->colors.dim : gui->colors.text, texts[0]);
}

/* The columns have room for about six digits. */
static short_text column_text(double value) {
    short_text made = cost_text(value);
    if (value >= 1e4) {
        snprintf(made.text, sizeof made.text, value < 1e7 ? "%.0f" : "%.2g", value);
    } else if (value >= 1e3) {
        snprintf(made.text, sizeof made.text, "%.5g", value);
    }
    return made;
}

static void run_row(app *program, rect row, const search_recording *recording,
                    const past_node *open) {
    const editor *ed = program->ed;
    const fp_cell cell = open->pose.cell;
    if (ui_row(&program->gui, row, ed->hover.on_map && same_cell(ed->hover.cell, cell))) {
        editor_look_at(program->model, (point){cell.x, cell.y});
    }
    if (ui_hovered(&program->gui, row)) {
        program->has_link = true;
        program->link = open->pose;
    }
    const short_text values[] = {pose_text(recording, open->pose), column_text(open->node.g),
                                 column_text(open->node.h), column_text(open->node.f)};
    const char *const texts[] = {values[0].text, values[1].text, values[2].text, values[3].text};
    draw_columns(program, row, texts, false);
}

void run_open_list(app *program, rect area) {
    static const char *const titles[] = {"cell", "g", "h", "f"};
    ui *gui = &program->gui;
    const frontier *edge = editor_frontier(program->ed, program->ed->active_pane);
    const search_recording *recording = editor_recording(program->ed, program->ed->active_pane);
    short_text title;
    snprintf(title.text, sizeof title.text, "OPEN LIST (%zu)", edge->open_count);
    heading(program, &area, title.text);
    rect titles_row = cut_top(&area, LINE_HEIGHT);
    cut_right(&titles_row, SCROLL_BAR_WIDTH);
    draw_columns(program, titles_row, titles, true);
    area.h -= area.h % LIST_ROW;
    rect rest = ui_scroll_begin(gui, "open list", area);
    const row_range shown = ui_rows_in_view(gui, rest, LIST_ROW, edge->row_count);
    for (size_t i = shown.first; i < shown.end; i++) {
        run_row(program, nth_row(rest, LIST_ROW, i), recording, &edge->rows[i]);
    }
    cut_top(&rest, (int)edge->row_count * LIST_ROW);
    if (edge->open_count > edge->row_count) {
        snprintf(title.text, sizeof title.text, "and %zu more", edge->open_count - edge->row_count);
        ui_text(gui, cut_top(&rest, LIST_ROW), TEXT_SMALL, ALIGN_CENTRE, gui->colors.dim,
                title.text);
    }
    ui_scroll_end(gui, "open list", area, rest);
}
