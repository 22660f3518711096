#include "panels/watch/watch_tab.h"

#include "canvas/canvas.h"
#include "panels/watch/search_lists.h"
#include "panels/watch/search_settings.h"
#include "report.h"
#include "search/update.h"

#include <level/edit.h>

#include <stdio.h>

enum { LEAST_LIST = 6 * LIST_ROW };

static void run_step(app *program, rect *area) {
    const editor *ed = program->ed;
    const search_moment moment = pane_moment(ed, ed->active_pane);
    const search_report report = report_on(ed, ed->active_pane, moment);
    rect row = heading(program, area, report.heading);
    const rect button = heading_buttons(row, 1);
    command_icon(program, button, ICON_PREDICT, "Predict the next cell", LOOK_PLAIN);
    if (ed->predict.on && ed->predict.guesses > 0) {
        short_text score;
        snprintf(score.text, sizeof score.text, "%zu of %zu", ed->predict.right,
                 ed->predict.guesses);
        cut_right(&row, button.w + 8);
        ui_text(&program->gui, row, TEXT_SMALL, ALIGN_RIGHT, program->gui.colors.text, score.text);
    }
    /* A steady height keeps the lists below from jumping as the steps play. */
    const int lines = ed->doc.level->units[pane_unit(ed, ed->active_pane)].facing.enabled ? 7 : 4;
    run_report(program, area, &report, moment.ended ? 1 : lines);
}

void run_watch_tab(app *program, rect area) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    run_legend(program, &area);
    rect rest = begin_panel(program, "watch tab", &area);
    const int bottom = rest.y + area.h - 6;
    const fp_message description = fp_level_description(ed->doc.level);
    if (description.text[0] != '\0') {
        cut_top(&rest, 8);
        text_box(program, &rest, &description, &gui->colors.dim, 1, 1);
    }
    run_search_settings(program, &rest);
    editor_update(program->model);
    run_step(program, &rest);
    if (editor_recording(ed, ed->active_pane)->tile_count > 0) {
        run_search_lists(program, cut_top(&rest, greater(bottom - rest.y, LEAST_LIST)));
    }
    ui_scroll_end(gui, "watch tab", area, rest);
}
