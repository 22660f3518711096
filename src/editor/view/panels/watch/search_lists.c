#include "panels/watch/search_lists.h"

#include "panels/watch/pseudocode.h"
#include "search/words/narration.h"
#include "state/choices.h"

#include <stdio.h>

enum { LIST_OPEN, LIST_CLOSED, LIST_CODE, LIST_COUNT };
enum { COLUMN_WIDTH = 54, MOST_CLOSED_ROWS = 1000 };

/* Only the numbers that the algorithm looks at. It sorts by the last. */
static void draw_columns(app *program, rect row, const char *first, const short_text *values,
                         size_t count, bool titles) {
    ui *gui = &program->gui;
    const rgb ink = titles ? gui->colors.dim : gui->colors.text;
    row = inset(row, 6, 0);
    for (size_t i = count; i-- > 0;) {
        const bool small =
            titles || ui_text_width(gui, TEXT_BOLD, values[i].text) > COLUMN_WIDTH - 4;
        ui_text(gui, cut_right(&row, count == 1 ? 2 * COLUMN_WIDTH : COLUMN_WIDTH),
                small            ? TEXT_SMALL
                : i + 1 == count ? TEXT_BOLD
                                 : TEXT_BODY,
                ALIGN_RIGHT, ink, values[i].text);
    }
    ui_text(gui, row, titles ? TEXT_SMALL : TEXT_BODY, ALIGN_LEFT, ink, first);
}

static void draw_titles(app *program, rect row, fp_algorithm algorithm) {
    static const short_text sum[] = {{"g"}, {"h"}, {"f"}};
    static const short_text moves = {"moves"};
    const short_text *lone =
        algorithm == FP_ALGORITHM_BFS ? &moves : &sum[algorithm == FP_ALGORITHM_GREEDY];
    draw_columns(program, row, "cell", sorts_by_sum(algorithm) ? sum : lone,
                 sorts_by_sum(algorithm) ? 3 : 1, true);
}

/* The columns have room for about six digits. */
static short_text column_text(double value) {
    short_text made = cost_text(value);
    if (value >= 1e7) {
        snprintf(made.text, sizeof made.text, "%.2g", value);
    }
    return made;
}

static void run_row(app *program, rect row, const search_recording *recording,
                    const past_node *past) {
    const editor *ed = program->ed;
    const fp_cell cell = past->pose.cell;
    if (ui_row(&program->gui, row, ed->hover.on_map && same_cell(ed->hover.cell, cell))) {
        editor_look_at(program->model, (point){cell.x, cell.y});
    }
    if (ui_hovered(&program->gui, row) ||
        program->gui.keyboard.focus == ui_stop_id(&program->gui, row)) {
        program->has_link = true;
        program->link = past->pose;
    }
    const shown_sum sum = rounded_sum(&past->node, past->node.f >= 1e4   ? 1
                                                   : past->node.f >= 1e3 ? 10
                                                                         : 0);
    const short_text values[] = {column_text(sum.g), column_text(sum.h), column_text(sum.f)};
    const size_t first = sorts_by_sum(recording->query.algorithm) ? 0 : 2;
    draw_columns(program, row, pose_text(recording, past->pose).text, &values[first],
                 COUNT_OF(values) - first, false);
}

/* The open list has the next to be taken first, and the closed list the latest. */
static void run_table(app *program, rect area, search_moment moment, const frontier *open) {
    ui *gui = &program->gui;
    const search_recording *recording = moment.recording;
    const size_t all = open != NULL ? open->open_count : moment.step;
    const size_t count = open != NULL             ? open->row_count
                         : all < MOST_CLOSED_ROWS ? all
                                                  : MOST_CLOSED_ROWS;
    rect titles = cut_top(&area, LINE_HEIGHT + 2);
    cut_right(&titles, SCROLL_BAR_WIDTH);
    draw_titles(program, titles, recording->query.algorithm);
    area.h -= area.h % LIST_ROW;
    rect rest = ui_scroll_begin(gui, "search list", area);
    const row_range shown = ui_rows_in_view(gui, rest, LIST_ROW, count);
    ui_begin_group(gui);
    for (size_t i = shown.first; i < shown.end; i++) {
        const past_node past =
            open != NULL
                ? open->rows[i]
                : recording_node(recording, recording_pose(recording, moment.step - (uint32_t)i),
                                 moment.step);
        run_row(program, nth_row(rest, LIST_ROW, i), recording, &past);
    }
    ui_end_group(gui);
    cut_top(&rest, (int)count * LIST_ROW);
    if (all > count) {
        short_text more;
        snprintf(more.text, sizeof more.text, "and %zu more", all - count);
        ui_text(gui, cut_top(&rest, LIST_ROW), TEXT_SMALL, ALIGN_CENTRE, gui->colors.dim,
                more.text);
    }
    ui_scroll_end(gui, "search list", area, rest);
}

static short_text list_title(const char *name, size_t count) {
    short_text made;
    snprintf(made.text, sizeof made.text, count < 100000 ? "%s %zu" : "%s %zuk", name,
             count < 100000 ? count : count / 1000);
    return made;
}

void run_search_lists(app *program, rect area) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    const search_moment moment = pane_moment(ed, ed->active_pane);
    const frontier *open = editor_frontier(ed, ed->active_pane);
    const short_text titles[LIST_COUNT] = {
        list_title("Open", open->open_count), list_title("Closed", moment.step), {"Code"}};
    const rect row = cut_row(&area);
    ui_begin_group(gui);
    for (size_t i = 0; i < LIST_COUNT; i++) {
        if (ui_button(gui, column_of(row, i, LIST_COUNT), titles[i].text,
                      program->list == i ? LOOK_CHOSEN : LOOK_PLAIN)) {
            program->list = i;
        }
    }
    ui_end_group(gui);
    if (program->list == LIST_CODE) {
        run_pseudocode(program, area, moment, open);
        return;
    }
    ui_paragraph(gui, &area, TEXT_SMALL, gui->colors.dim,
                 sort_key_meaning(moment.recording->query.algorithm));
    if (program->list == LIST_OPEN && ed->predict.on) {
        cut_top(&area, 8);
        ui_paragraph(gui, &area, TEXT_BODY, gui->colors.dim,
                     "The list is hidden while you predict: its first row is the answer.");
    } else {
        run_table(program, area, moment, program->list == LIST_OPEN ? open : NULL);
    }
}
