#include "report.h"

#include "group_report.h"
#include "search/narration.h"
#include "search/variants.h"
#include "update/playback.h"
#include "update/source.h"

#include <footpath/algorithm.h>
#include <level/message.h>
#include <level/route.h>
#include <level/words.h>

#include <stdio.h>

/* Names. */

const char *const algorithm_names[] = {
    "A*",     "Dijkstra", "Greedy", "Breadth-first", "Jump point search", "Bidirectional A*",
    "Theta*", "Fastest",  NULL};

const char *heuristic_name(fp_heuristic heuristic) {
    static const char *const names[] = {"Empty-map distance",  "Across + down",
                                        "Diagonal + straight", "Straight line",
                                        "Longer side",         "Always 0"};
    return names[heuristic];
}

const char *heuristic_term(fp_heuristic heuristic) {
    static const char *const terms[] = {"never too high", "Manhattan", "octile",
                                        "Euclidean",      "Chebyshev", ""};
    return terms[heuristic];
}

const char *ties_name(fp_ties ties) {
    static const char *const names[] = {"Newest first", "Oldest first", "Nearest the goal first",
                                        "Straightest first"};
    return fp_word(FP_WORDS_TIES, (int)ties) != NULL ? names[ties] : NULL;
}

bool uses_heuristic(const fp_search_settings *search) {
    return fp_algorithm_describe(search->algorithm)->estimates;
}

fp_message search_title(const editor *ed, size_t pane) {
    if (ed->request.together) {
        return group_title(ed);
    }
    const fp_search_settings settings = pane_settings(ed, pane);
    const fp_search_settings *search = &settings;
    fp_message title = {""};
    fp_message_add(&title, "%s", algorithm_names[search->algorithm]);
    const fp_algorithm picked = ed->panes[pane].recording.query.algorithm;
    if (search->algorithm == FP_ALGORITHM_FASTEST && picked != FP_ALGORITHM_FASTEST) {
        fp_message_add(&title, ": %s", algorithm_names[picked]);
    }
    if (uses_heuristic(search) && search->heuristic != FP_HEURISTIC_EXACT) {
        fp_message_add(&title, ", %s", heuristic_name(search->heuristic));
    }
    if (uses_heuristic(search) && sorts_by_sum(search->algorithm) && search->weight != 1) {
        fp_message_add(&title, ", weight %s", cost_text(search->weight).text);
    }
    if (search->ties != fp_default_ties(search->algorithm)) {
        fp_message_add(&title, ", %s", ties_name(search->ties));
    }
    const preparation_stage stage = ed->panes[pane].preparation.stage;
    if (stage != PREPARATION_NONE) {
        fp_message_add(&title, "%s",
                       stage == PREPARATION_READY       ? ", prepared"
                       : stage == PREPARATION_TOO_LARGE ? ", too large to prepare"
                                                        : ", not yet prepared");
    }
    fp_message_add(&title, " · %.60s", ed->doc.level->units[pane_unit(ed, pane)].name);
    return title;
}

/* Names a feature as the window does, where the engine's message uses another name. */
static const char *refusal_text(fp_error error) {
    switch (error) {
    case FP_ERROR_JPS_FACING:
        return "jump point search does not apply to a unit that faces where it goes";
    case FP_ERROR_THETA_UNIT:
        return "Theta* does not apply to a unit that faces where it goes, or needs a run to turn";
    case FP_ERROR_JPS_STRAIGHT:
        return "jump point search does not apply with “Straightest first” ties";
    default:
        return fp_error_text(error);
    }
}

fp_message search_outcome(search_moment moment) {
    const search_recording *recording = moment.recording;
    fp_message text = {""};
    if (recording->error != FP_OK) {
        fp_message_add(&text, "Cannot search: %s.", refusal_text(recording->error));
    } else if (!moment.ended) {
        fp_message_add(&text, "Step %u", moment.step);
    } else if (recording->status == FP_STATUS_FOUND && recording->slides) {
        fp_message_add(&text, "Length %s, %u steps", cost_text(recording->smoothed.length).text,
                       recording->steps);
    } else if (recording->status == FP_STATUS_FOUND) {
        fp_message_add(&text, "Cost %s, %u steps", cost_text(recording->cost).text,
                       recording->steps);
    } else if (recording->status == FP_STATUS_NO_PATH) {
        fp_message_add(&text, "No path, %u steps", recording->steps);
    } else if (recording->status != FP_STATUS_IDLE) {
        fp_message_add(
            &text, "%s",
            recording->status == FP_STATUS_START_BLOCKED  ? "The unit does not fit at its start"
            : recording->status == FP_STATUS_GOAL_BLOCKED ? "The unit does not fit at its goal"
                                                          : "Out of memory");
    }
    return text;
}

/* Reports. */

static void describe_costlier_path(search_report *report, const search_recording *recording,
                                   const verdict *judged) {
    const fp_sort_key key = fp_algorithm_describe(recording->query.algorithm)->sorts_by;
    report->tone = TONE_BAD;
    fp_message_add(&report->lead, "Not the cheapest: the green line costs %s.",
                   cost_text(judged->best_cost).text);
    if (key == FP_SORT_BY_MOVES) {
        fp_message_add(&report->text, " Breadth-first counts moves, not what they cost.");
    } else if (key == FP_SORT_BY_ESTIMATE) {
        fp_message_add(&report->text, " Greedy never looks at the cost so far, so it can be led "
                                      "astray however it estimates.");
    } else if (judged->too_high.count > 0) {
        fp_message_add(
            &report->text,
            " Red marks show where h is too high: at (%d, %d) it is %s, with only %s to go.",
            judged->worst_cell.x, judged->worst_cell.y, cost_text(judged->worst_estimate).text,
            cost_text(judged->worst_truth).text);
    }
}

fp_message path_moves_text(const search_recording *recording) {
    size_t turns = 0;
    for (size_t i = 1; recording->planes > 1 && i < recording->path.count; i++) {
        turns += recording->path.poses[i].heading != recording->path.poses[i - 1].heading;
    }
    const size_t moves = recording->path.count - 1 - turns;
    fp_message text = {""};
    fp_message_add(&text, "%zu move%s", moves, moves == 1 ? "" : "s");
    if (recording->reverse_moves > 0) {
        fp_message_add(&text, " (%zu in reverse%s", recording->reverse_moves,
                       recording->link_moves > 0 ? "," : ")");
    }
    if (recording->link_moves > 0) {
        fp_message_add(&text, " %s%zu through %s)", recording->reverse_moves > 0 ? "" : "(",
                       recording->link_moves, recording->link_moves == 1 ? "a link" : "links");
    }
    if (recording->planes > 1) {
        fp_message_add(&text, " and %zu turn%s", turns, turns == 1 ? "" : "s");
    }
    if (recording->rounds > 0) {
        fp_message_add(&text, " over %d round%s", recording->rounds,
                       recording->rounds == 1 ? "" : "s");
    }
    return text;
}

static void describe_path(search_report *report, const search_recording *recording,
                          const verdict *judged) {
    report->heading = "PATH FOUND";
    if (recording->slides) {
        fp_message_add(&report->text,
                       "%s cells long, with %zu waypoint%s. The search took %u step%s. Moving from "
                       "cell to cell along it costs %s.",
                       cost_text(recording->smoothed.length).text, recording->smoothed.count,
                       recording->smoothed.count == 1 ? "" : "s", recording->steps,
                       recording->steps == 1 ? "" : "s", cost_text(recording->cost).text);
        return;
    }
    fp_message_add(&report->text, "Cost %s, in %s. The search took %u step%s.",
                   cost_text(recording->cost).text, path_moves_text(recording).text,
                   recording->steps, recording->steps == 1 ? "" : "s");
    if (judged->best_path.count > 0) {
        describe_costlier_path(report, recording, judged);
    } else if (judged->ready) {
        fp_message_add(&report->text, " No path is cheaper.");
    }
    tell_first_meeting(&report->text, recording);
}

void describe_smoothing(fp_message *text, const editor *ed, const search_recording *recording) {
    if (!has_layer(editor_layers(ed), LAYER_SMOOTH) || recording->slides) {
        return;
    }
    if (fp_unit_definition(recording->unit)->facing.enabled) {
        fp_message_add(
            text, " A unit that faces where it goes cannot slide, so its path is not smoothed.");
    } else if (recording->rounds > 0 ||
               recording->query.pass_count + recording->query.extra_count > 0) {
        fp_message_add(text, " A path with rounds, allies or danger is not smoothed.");
    } else if (recording->smoothed.count > 0) {
        fp_message_add(text, " Smoothed, it is %s cells long, with %zu waypoint%s.",
                       cost_text(recording->smoothed.length).text, recording->smoothed.count,
                       recording->smoothed.count == 1 ? "" : "s");
    }
}

static void describe_failure(search_report *report, const editor *ed, size_t pane,
                             search_moment moment) {
    const diagnosis *diagnosed = &ed->analysis.diagnosed;
    report->heading = "WHY CAN’T IT GET THROUGH?";
    report->tone = TONE_BAD;
    fp_message_add(&report->lead, "%s%s.", search_outcome(moment).text,
                   moment.recording->status == FP_STATUS_NO_PATH && moment.recording->steps == 0 &&
                           moment.recording->query.preparation != NULL
                       ? ": being prepared, it knew without a search"
                       : "");
    fp_message_add(&report->text, "%s",
                   pane_unit(ed, pane) != route_unit(ed) ? "Give the route this unit to see why."
                   : diagnosed->ready                    ? diagnosed->summary.text
                   : ed->searches_stopped                ? "Stopped. End goes on."
                                                         : "Working out why…");
}

static void describe_step(search_report *report, const editor *ed, size_t pane) {
    const bool judged = prediction_is_current(ed) && pane == ed->predict.pane;
    const search_recording *recording = editor_recording(ed, pane);
    report->heading = ed->predict.on ? "WHICH CELL IS NEXT?" : "THIS STEP";
    if (!judged || ed->predict.was_right) {
        report->text = frontier_narration(editor_frontier(ed, pane), recording, ed->doc.level);
    }
    const uint32_t step = editor_frontier(ed, pane)->step;
    if (ed->predict.on && !judged && recording_backward(recording) != NULL) {
        fp_message_add(&report->lead, "Click the cell that the search from %s takes next.",
                       half_origin(recording_half(recording, step + 1)));
    } else if (ed->predict.on && !judged) {
        fp_message_add(&report->lead, "Click the cell that will be taken next.");
    } else {
        report->lead = meeting_status(recording, step);
    }
}

search_report report_on(const editor *ed, size_t pane, search_moment moment) {
    if (ed->request.together) {
        return report_on_tick(ed);
    }
    const search_recording *recording = moment.recording;
    search_report report = {.heading = "NO SEARCH"};
    if (recording->error != FP_OK || recording->status == FP_STATUS_OUT_OF_MEMORY) {
        report.tone = TONE_BAD;
        report.lead = search_outcome(moment);
    } else if (recording->status == FP_STATUS_IDLE) {
        fp_message_add(
            &report.text, "%s",
            editor_route(ed) == NULL    ? "Place a start (S) and a goal (G)."
            : editor_route(ed)->is_lost ? "A name in this route does not find its place. Mend the "
                                          "map, or drag the start or goal."
            : editor_lacks_cells(ed)    ? "There is nothing to search until the map can be read."
                                        : "");
    } else if (!moment.ended) {
        describe_step(&report, ed, pane);
    } else if (recording->status == FP_STATUS_FOUND) {
        describe_path(&report, recording, &ed->analysis.verdicts[pane]);
        describe_smoothing(&report.text, ed, recording);
    } else {
        describe_failure(&report, ed, pane, moment);
    }
    if (prediction_is_current(ed) && pane == ed->predict.pane) {
        /* The verdict leads, so that a right last answer is not lost under how the search ended. */
        const fp_message rest = report.text;
        fp_fail(&report.text, "%s%s%s", report.lead.text, report.lead.text[0] != '\0' ? " " : "",
                rest.text);
        report.tone = ed->predict.was_right ? TONE_GOOD : TONE_BAD;
        report.lead = ed->predict.verdict;
    }
    return report;
}

rgb tone_color(const ui *gui, report_tone tone) {
    return tone == TONE_GOOD  ? gui->colors.good
           : tone == TONE_BAD ? gui->colors.bad
                              : gui->colors.text;
}

void run_report(app *program, rect *area, const search_report *report, int least_lines) {
    const editor *ed = program->ed;
    const fp_message texts[] = {report->lead, report->text};
    const rgb inks[] = {tone_color(&program->gui, report->tone), program->gui.colors.text};
    text_box(program, area, texts, inks, COUNT_OF(texts), least_lines);
    cut_top(area, 6);
    const fp_route *route = editor_route(ed);
    const fp_explanation *why = &ed->analysis.diagnosed.why;
    const size_t count = why->clear.count;
    const size_t edges = why->clear_edges.count;
    if (route != NULL && has_repair(why) && (ed->tab != TAB_WATCH || pane_moment(ed, 0).ended)) {
        short_text label = {"Clear the orange cell"};
        if (edges > 0 && count > 0) {
            label = (short_text){"Clear the orange cells and edges"};
        } else if (edges == 1) {
            label = (short_text){"Open the orange edge"};
        } else if (edges > 1) {
            snprintf(label.text, sizeof label.text, "Open the %zu orange edges", edges);
        } else if (count > 1) {
            snprintf(label.text, sizeof label.text, "Clear the %zu orange cells", count);
        }
        command_button(program, cut_row(&program->gui, area), label.text,
                       "Clear the cells that block",
                       route->expect == FP_EXPECT_PATH ? LOOK_CHOSEN : LOOK_PLAIN);
    }
}
