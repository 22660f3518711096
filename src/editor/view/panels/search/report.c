#include "panels/search/report.h"

#include "controls.h"
#include "search/narration.h"
#include "search_names.h"

#include <level/message.h>

static void say(app *program, rect *area, rgb ink, const char *text) {
    ui_paragraph(&program->gui, area, TEXT_BODY, ink, text);
}

static short_text time_text(double seconds) {
    short_text made;
    snprintf(made.text, sizeof made.text, seconds < 1e-3 ? "%.0f µs" : "%.1f ms",
             seconds * (seconds < 1e-3 ? 1e6 : 1e3));
    return made;
}

static void run_comparison(app *program, rect *area) {
    static const char *const labels[] = {"Cost", "Expanded", "Time"};
    ui *gui = &program->gui;
    const rect titles = heading(program, area, "COMPARED");
    const rect rows = cut_top(area, 3 * LINE_HEIGHT);
    for (size_t pane = 0; pane < MAX_PANES; pane++) {
        const verdict *judged = &program->ed->analysis.verdicts[pane];
        short_text values[] = {cost_text(judged->cost), cost_text((double)judged->expanded),
                               time_text(judged->seconds)};
        if (judged->status != FP_STATUS_FOUND) {
            values[0] = (short_text){"no path"};
        }
        ui_text(gui, column_of(titles, pane + 1, 3), TEXT_HEADING, ALIGN_RIGHT, gui->colors.dim,
                pane == 0 ? "LEFT" : "RIGHT");
        for (size_t i = 0; i < COUNT_OF(labels); i++) {
            const rect row = nth_row(rows, LINE_HEIGHT, i);
            const bool costlier = i == 0 && judged->best_path.count > 0;
            ui_text(gui, row, TEXT_BODY, ALIGN_LEFT, gui->colors.dim, pane == 0 ? labels[i] : "");
            ui_text(gui, column_of(row, pane + 1, 3), TEXT_BODY, ALIGN_RIGHT,
                    costlier ? gui->colors.bad : gui->colors.text,
                    judged->ready ? values[i].text : "–");
        }
    }
}

static void tell_of_costlier_path(app *program, rect *area, const search_recording *recording,
                                  const verdict *judged) {
    fp_message text = {""};
    fp_message_add(&text, "Not the cheapest: cost %s, best %s (green line).",
                   cost_text(judged->cost).text, cost_text(judged->best_cost).text);
    say(program, area, program->gui.colors.bad, text.text);
    text.text[0] = '\0';
    if (recording->query.algorithm == FP_ALGORITHM_BFS) {
        fp_message_add(&text, "Breadth-first counts moves, not their cost.");
    } else if (recording->query.algorithm == FP_ALGORITHM_GREEDY) {
        fp_message_add(&text, "Greedy ignores the cost so far. ");
    }
    if (judged->too_high.count > 0) {
        fp_message_add(&text,
                       "Red marks show where h is too high: at (%d, %d) it is %s, with %s to go.",
                       judged->worst_cell.x, judged->worst_cell.y,
                       cost_text(judged->worst_estimate).text, cost_text(judged->worst_truth).text);
    }
    say(program, area, program->gui.colors.text, text.text);
}

static void tell_of_path(app *program, rect *area, size_t pane) {
    const search_recording *recording = editor_recording(program->ed, pane);
    const verdict *judged = &program->ed->analysis.verdicts[pane];
    size_t turns = 0;
    for (size_t i = 1; recording->planes > 1 && i < recording->path.count; i++) {
        turns += recording->path.poses[i].heading != recording->path.poses[i - 1].heading;
    }
    const size_t moves = recording->path.count - 1 - turns;
    fp_message text = {""};
    fp_message_add(&text, "Cost %s, in %zu move%s", cost_text(recording->cost).text, moves,
                   moves == 1 ? "" : "s");
    if (recording->planes > 1) {
        fp_message_add(&text, " and %zu turn%s", turns, turns == 1 ? "" : "s");
    }
    fp_message_add(&text, ". Expanded %u pose%s.%s", recording->steps,
                   recording->steps == 1 ? "" : "s",
                   judged->ready && judged->best_path.count == 0 ? " No path is cheaper." : "");
    heading(program, area, "PATH FOUND");
    say(program, area, program->gui.colors.text, text.text);
    if (judged->best_path.count > 0) {
        tell_of_costlier_path(program, area, recording, judged);
    }
}

static void tell_of_failure(app *program, rect *area, size_t pane) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    const diagnosis *diagnosed = &ed->analysis.diagnosed;
    heading(program, area, "WHY CAN’T IT GET THROUGH?");
    ui_paragraph(gui, area, TEXT_BOLD, gui->colors.bad, search_outcome(pane_moment(ed, pane)).text);
    if (pane_unit(ed, pane) != editor_unit(ed)) {
        say(program, area, gui->colors.dim, "Give the route this unit to see why.");
        return;
    }
    if (!diagnosed->ready) {
        say(program, area, gui->colors.dim,
            ed->searches_stopped ? "Stopped. End goes on." : "Working out why…");
        return;
    }
    say(program, area, gui->colors.text, diagnosed->summary.text);
    const size_t count = diagnosed->why.clear.count;
    if (count > 0) {
        short_text label = {"Clear the orange cell"};
        if (count > 1) {
            snprintf(label.text, sizeof label.text, "Clear the %zu orange cells", count);
        }
        cut_top(area, 6);
        command_button(program, cut_row(area), label.text, "Clear the cells that block",
                       LOOK_CHOSEN);
    }
}

void run_report(app *program, rect *area) {
    const editor *ed = program->ed;
    const size_t pane = ed->active_pane;
    const rgb ink = program->gui.colors.text;
    if (ed->pane_count > 1) {
        run_comparison(program, area);
    }
    const search_recording *recording = editor_recording(ed, pane);
    if (recording->error != FP_OK || recording->status == FP_STATUS_OUT_OF_MEMORY) {
        heading(program, area, "NO SEARCH");
        say(program, area, program->gui.colors.bad, search_outcome(pane_moment(ed, pane)).text);
    } else if (recording->status == FP_STATUS_IDLE) {
        heading(program, area, "NO SEARCH");
        say(program, area, ink,
            editor_route(ed) == NULL ? "Place a start (S) and a goal (G)." : "");
    } else if (!pane_moment(ed, pane).ended) {
        heading(program, area, "THIS STEP");
        /* A steady height keeps the list below from jumping as the steps play. */
        const int bottom = area->y + 5 * LINE_HEIGHT;
        say(program, area, ink, frontier_narration(editor_frontier(ed, pane), recording).text);
        cut_top(area, greater(bottom - area->y, 0));
    } else {
        (recording->status == FP_STATUS_FOUND ? tell_of_path : tell_of_failure)(program, area,
                                                                                pane);
    }
}
