/* What the search has done, in words: this step, the result, or why there is none. */
#include "parts.h"

#include <level/message.h>

const char *const algorithm_names[] = {
    "A*", "Dijkstra", "Greedy", "Breadth-first", "Jump point search", NULL};

const char *heuristic_name(fp_heuristic heuristic, fp_grid grid) {
    static const char *const names[] = {"Exact",     "Manhattan", "Octile",
                                        "Euclidean", "Chebyshev", "Zero"};
    return heuristic == FP_HEURISTIC_EXACT && grid != FP_GRID_SQUARE ? "Hex distance"
                                                                     : names[heuristic];
}

bool uses_heuristic(const fp_query *query) {
    return query->algorithm != FP_ALGORITHM_DIJKSTRA && query->algorithm != FP_ALGORITHM_BFS;
}

fp_message search_title(editor *ed, size_t pane) {
    static const char *const ties[] = {"", ", oldest first", ", nearest first"};
    const fp_query *query = &ed->panes[pane].settings;
    fp_message title = {""};
    fp_message_add(&title, "%s", algorithm_names[query->algorithm]);
    if (uses_heuristic(query) && query->heuristic != FP_HEURISTIC_EXACT) {
        fp_message_add(&title, ", %s", heuristic_name(query->heuristic, FP_GRID_SQUARE));
    }
    if (uses_heuristic(query) && query->algorithm != FP_ALGORITHM_GREEDY && query->weight != 1) {
        fp_message_add(&title, ", weight %s", cost_text(query->weight).text);
    }
    fp_message_add(&title, "%s · %.60s", ties[query->ties],
                   ed->doc.level->units[pane_unit(ed, pane)].name);
    return title;
}

fp_message search_outcome(editor *ed, size_t pane) {
    const recording *tape = editor_tape(ed, pane);
    fp_message text = {""};
    if (tape->error != FP_OK) {
        fp_message_add(&text, "Cannot search: %s.", fp_error_text(tape->error));
    } else if (!pane_has_ended(ed, pane)) {
        fp_message_add(&text, "Step %u", pane_step(ed, pane));
    } else if (tape->status == FP_STATUS_FOUND) {
        fp_message_add(&text, "Cost %s, %u expanded", cost_text(tape->cost).text, tape->steps);
    } else if (tape->status == FP_STATUS_NO_PATH) {
        fp_message_add(&text, "No path, %u expanded", tape->steps);
    } else if (tape->status != FP_STATUS_IDLE) {
        fp_message_add(
            &text, "%s",
            tape->status == FP_STATUS_START_BLOCKED  ? "The unit does not fit at its start"
            : tape->status == FP_STATUS_GOAL_BLOCKED ? "The unit does not fit at its goal"
                                                     : "Out of memory");
    }
    return text;
}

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
        const verdict *judged = &editor_analysis(program->ed)->verdicts[pane];
        short_text values[] = {cost_text(judged->cost), cost_text((double)judged->expanded),
                               time_text(judged->seconds)};
        if (judged->status != FP_STATUS_FOUND) {
            values[0] = (short_text){"no path"};
        }
        ui_text(gui, column_of(titles, pane + 1, 3), TEXT_HEADING, ALIGN_RIGHT, gui->colors.dim,
                pane == 0 ? "LEFT" : "RIGHT");
        for (size_t i = 0; i < COUNT_OF(labels); i++) {
            const rect row = nth_row(rows, LINE_HEIGHT, i);
            const bool dearer = i == 0 && judged->best_path.count > 0;
            ui_text(gui, row, TEXT_BODY, ALIGN_LEFT, gui->colors.dim, pane == 0 ? labels[i] : "");
            ui_text(gui, column_of(row, pane + 1, 3), TEXT_BODY, ALIGN_RIGHT,
                    dearer ? gui->colors.bad : gui->colors.text,
                    judged->ready ? values[i].text : "–");
        }
    }
}

static void tell_of_dearer_path(app *program, rect *area, const recording *tape,
                                const verdict *judged) {
    fp_message text = {""};
    fp_message_add(&text, "Not the cheapest: cost %s, best %s (green line).",
                   cost_text(judged->cost).text, cost_text(judged->best_cost).text);
    say(program, area, program->gui.colors.bad, text.text);
    text.text[0] = '\0';
    if (tape->query.algorithm == FP_ALGORITHM_BFS) {
        fp_message_add(&text, "Breadth-first counts moves, not their cost.");
    } else if (tape->query.algorithm == FP_ALGORITHM_GREEDY) {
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
    const recording *tape = editor_tape(program->ed, pane);
    const verdict *judged = &editor_analysis(program->ed)->verdicts[pane];
    size_t turns = 0;
    for (size_t i = 1; tape->planes > 1 && i < tape->path.count; i++) {
        turns += tape->path.poses[i].heading != tape->path.poses[i - 1].heading;
    }
    const size_t moves = tape->path.count - 1 - turns;
    fp_message text = {""};
    fp_message_add(&text, "Cost %s, in %zu move%s", cost_text(tape->cost).text, moves,
                   moves == 1 ? "" : "s");
    if (tape->planes > 1) {
        fp_message_add(&text, " and %zu turn%s", turns, turns == 1 ? "" : "s");
    }
    fp_message_add(&text, ". Expanded %u pose%s.%s", tape->steps, tape->steps == 1 ? "" : "s",
                   judged->ready && judged->best_path.count == 0 ? " No path is cheaper." : "");
    heading(program, area, "PATH FOUND");
    say(program, area, program->gui.colors.text, text.text);
    if (judged->best_path.count > 0) {
        tell_of_dearer_path(program, area, tape, judged);
    }
}

static void tell_of_failure(app *program, rect *area, size_t pane) {
    ui *gui = &program->gui;
    editor *ed = program->ed;
    const diagnosis *diagnosed = &editor_analysis(ed)->diagnosed;
    heading(program, area, "WHY CAN’T IT GET THROUGH?");
    ui_paragraph(gui, area, TEXT_BOLD, gui->colors.bad, search_outcome(ed, pane).text);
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
    editor *ed = program->ed;
    const size_t pane = ed->active_pane;
    const rgb ink = program->gui.colors.text;
    if (ed->pane_count > 1) {
        run_comparison(program, area);
    }
    const recording *tape = editor_tape(ed, pane);
    if (tape->error != FP_OK || tape->status == FP_STATUS_OUT_OF_MEMORY) {
        heading(program, area, "NO SEARCH");
        say(program, area, program->gui.colors.bad, search_outcome(ed, pane).text);
    } else if (tape->status == FP_STATUS_IDLE) {
        heading(program, area, "NO SEARCH");
        say(program, area, ink, "Place a start (S) and a goal (G).");
    } else if (!pane_has_ended(ed, pane)) {
        heading(program, area, "THIS STEP");
        /* A steady height keeps the list below from jumping as the steps play. */
        const int bottom = area->y + 5 * LINE_HEIGHT;
        say(program, area, ink, frontier_narration(editor_frontier(ed, pane), tape).text);
        cut_top(area, greater(bottom - area->y, 0));
    } else {
        (tape->status == FP_STATUS_FOUND ? tell_of_path : tell_of_failure)(program, area, pane);
    }
}
