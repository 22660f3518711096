#include "panels/watch/pseudocode.h"

#include "search/words/narration.h"

#include <stdio.h>

enum { CODE_ROW = 19, INDENT = 12 };

/* NOLINTNEXTLINE(*.Padding): the fields are in the order in which a row of the table reads best. */
typedef struct code_line {
    int depth;
    const char *text; /* NULL if this algorithm has no such line */
    bool lit;
    size_t times; /* shown beside it, if more than 0 */
} code_line;

static void draw_line(ui *gui, rect row, const code_line *line) {
    if (line->lit) {
        ui_box(gui, inset(row, 0, 1), mix(gui->colors.control, gui->colors.accent, 110));
    }
    cut_left(&row, 6 + line->depth * INDENT);
    if (line->times > 0) {
        short_text times;
        snprintf(times.text, sizeof times.text, "%zu ", line->times);
        ui_text(gui, cut_right(&row, 24), TEXT_HEADING, ALIGN_RIGHT, gui->colors.text, times.text);
    }
    ui_text(gui, row, TEXT_SMALL, ALIGN_LEFT, line->lit ? gui->colors.text : gui->colors.dim,
            line->text);
}

void run_pseudocode(app *program, rect area, search_moment moment, const frontier *open) {
    ui *gui = &program->gui;
    const search_recording *recording = moment.recording;
    const fp_algorithm algorithm = recording->query.algorithm;
    const bool found = moment.ended && recording->status == FP_STATUS_FOUND;
    const bool takes = moment.step > 0 && !moment.ended;
    const size_t opened = takes ? open->opened.count : 0;
    const size_t improved = takes ? open->improved.count : 0;
    const bool improves = algorithm != FP_ALGORITHM_GREEDY && algorithm != FP_ALGORITHM_BFS;
    short_text take;
    snprintf(take.text, sizeof take.text, "take the one with the %s; close it",
             sort_order_name(recording));
    const code_line lines[] = {
        {0, "open the start", moment.step == 0, 0},
        {0, "while any cell is open:", false, 0},
        {1, take.text, takes, 0},
        {1, "if it is at the goal: return its path", found, 0},
        {1,
         algorithm == FP_ALGORITHM_JPS ? "for each jump point from it:"
                                       : "for each neighbour where the unit fits:",
         false, 0},
        {2, "if it is new: open it", opened > 0, opened},
        {2, improves ? "if this way is cheaper: lower its g" : NULL, improved > 0, improved},
        {0, "there is no path", moment.ended && !found, 0}};
    rect rest = ui_scroll_begin(gui, "code", area);
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        if (lines[i].text != NULL) {
            draw_line(gui, cut_top(&rest, CODE_ROW), &lines[i]);
        }
    }
    ui_scroll_end(gui, "code", area, rest);
}
