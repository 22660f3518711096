#include "panels/watch_tab.h"

#include "canvas/canvas.h"
#include "canvas/comparison.h"
#include "controls.h"
#include "edits/panes.h"
#include "layers/search_layer.h"
#include "panels/group_panel.h"
#include "report.h"
#include "search/narration.h"
#include "search/variants.h"
#include "state/state.h"
#include "update/playback.h"
#include "update/update.h"

#include <footpath/algorithm.h>
#include <level/edit.h>
#include <level/message.h>
#include <level/route.h>

#include <math.h>
#include <stdio.h>

/* Choosing the route, and how the active pane searches it. */

enum { LABEL_WIDTH = 76 };

static bool route_items(const void *context, size_t index, ui_item *item) {
    const fp_level *level = context;
    if (index < level->route_count) {
        snprintf(item->label, sizeof item->label, "%s", level->routes[index].name);
    }
    return index < level->route_count;
}

static bool heuristic_items(const void *context, size_t index, ui_item *item) {
    (void)context;
    if (index <= FP_HEURISTIC_ZERO) {
        snprintf(item->label, sizeof item->label, "%s", heuristic_name((fp_heuristic)index));
        snprintf(item->shortcut, sizeof item->shortcut, "%s", heuristic_term((fp_heuristic)index));
    }
    return index <= FP_HEURISTIC_ZERO;
}

static bool ties_items(const void *context, size_t index, ui_item *item) {
    const char *name = ties_name((fp_ties)index);
    (void)context;
    snprintf(item->label, sizeof item->label, "%s", name != NULL ? name : "");
    return name != NULL;
}

/* A further pane shows the same route, and may try another unit on it. */
static void run_subject(app *program, rect *area) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    const fp_level *level = ed->doc.level;
    if (ed->active_pane > 0) {
        size_t unit = pane_unit(ed, ed->active_pane);
        if (ui_dropdown(gui,
                        explained_row(program, area, "Unit", LABEL_WIDTH,
                                      "This pane may try another unit on the same route"),
                        unit_items, level, &unit)) {
            editor_set_pane_unit(program->model, ed->active_pane, unit);
        }
    } else if (editor_route(ed) != NULL) {
        size_t route = (size_t)(editor_route(ed) - level->routes);
        if (ui_dropdown(
                gui,
                explained_row(
                    program, area, "Route", LABEL_WIDTH,
                    "A unit, a start and a goal. The Routes tab changes them. (PgUp, PgDn)"),
                route_items, level, &route)) {
            editor_choose_route(program->model, route);
        }
    }
}

static bool run_estimate(app *program, rect *area, fp_search_settings *settings) {
    size_t heuristic = settings->heuristic;
    bool changed =
        uses_heuristic(settings) &&
        ui_dropdown(&program->gui,
                    explained_row(program, area, "Estimate", LABEL_WIDTH,
                                  "How h is worked out: a guess at the cost from a cell to the "
                                  "goal that ignores walls. Books call it the heuristic."),
                    heuristic_items, NULL, &heuristic);
    settings->heuristic = (fp_heuristic)heuristic;
    if (uses_heuristic(settings) && sorts_by_sum(settings->algorithm)) {
        rect row = explained_row(program, area, "Weight", LABEL_WIDTH,
                                 "h is the estimate times this. Above 1 the search is quicker, but "
                                 "its path may cost more.");
        changed |= number_field(program, "The weight", cut_left(&row, 56),
                                (number_range){.most = FP_MAX_WEIGHT}, &settings->weight);
        ui_text(&program->gui, inset(row, 8, 0), TEXT_SMALL, ALIGN_LEFT, program->gui.colors.dim,
                "times the estimate");
    }
    return changed;
}

static short_text preparation_text(const editor *ed, const pane_preparation *shown) {
    const size_t count = shown->landmarks.count;
    const bool large = shown->bytes >= 1000000;
    short_text made = {"with landmarks"};
    if (shown->stage == PREPARATION_TOO_LARGE) {
        made = (short_text){"The map is too large"};
    } else if (shown->stage == PREPARATION_READY && count == 0) {
        made = (short_text){"No landmarks needed"};
    } else if (shown->stage == PREPARATION_READY) {
        snprintf(made.text, sizeof made.text, "%zu landmark%s, %.0f %s", count,
                 count == 1 ? "" : "s", (double)shown->bytes / (large ? 1e6 : 1e3),
                 large ? "MB" : "kB");
    } else if (shown->stage != PREPARATION_NONE) {
        snprintf(made.text, sizeof made.text,
                 ed->searches_stopped ? "Stopped at %d%%" : "Preparing: %d%%", shown->percent);
    }
    return made;
}

static void run_preparation(app *program, rect *area) {
    const editor *ed = program->ed;
    const search_pane *pane = &ed->panes[ed->active_pane];
    const fp_search_settings settings = pane_settings(ed, ed->active_pane);
    if (editor_route(ed) == NULL || !can_be_prepared(&settings)) {
        return;
    }
    const rect row = explained_row(
        program, area, "Prepare", LABEL_WIDTH,
        "First works out the true costs from a few cells, the landmarks. The estimate then knows "
        "about walls, so the search takes fewer steps for the same cost. (Shift+P)");
    if (ui_checkbox(&program->gui, row, preparation_text(ed, &pane->preparation).text,
                    pane->prepares)) {
        toggle_preparation(program->model);
    }
}

static void run_panes(app *program, rect *area) {
    static const char *const names[MAX_PANES] = {"First", "Second", "Third", "Fourth"};
    const editor *ed = program->ed;
    const rect buttons = heading_buttons(heading(program, area, "SEARCH"), 2);
    if (ed->pane_count > 1) {
        command_icon(program, column_of(buttons, 0, 2), ICON_ADD, "Compare one more", LOOK_PLAIN);
    }
    command_icon(program, column_of(buttons, 1, 2), ICON_COMPARE, "Compare searches", LOOK_PLAIN);
    size_t pane = ed->active_pane;
    if (ed->pane_count > 1 &&
        ui_segments(&program->gui, cut_row(&program->gui, area), names, ed->pane_count, &pane)) {
        editor_choose_pane(program->model, pane);
    }
}

/* Cuts its rows off the top of the area. */
static void run_search_settings(app *program, rect *area) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    run_panes(program, area);
    run_subject(program, area);
    fp_search_settings settings = pane_settings(ed, ed->active_pane);
    size_t algorithm = settings.algorithm;
    bool changed = ui_dropdown(gui,
                               explained_row(program, area, "Algorithm", LABEL_WIDTH,
                                             "Which open cell the search takes next (N)"),
                               ui_string_items, algorithm_names, &algorithm);
    if (changed) {
        fp_search_settings_choose(&settings, (fp_algorithm)algorithm);
    }
    const fp_algorithm picked = ed->panes[ed->active_pane].recording.query.algorithm;
    if (!changed && settings.algorithm == FP_ALGORITHM_FASTEST && picked != FP_ALGORITHM_FASTEST) {
        ui_text(gui,
                explained_row(program, area, "It picked", LABEL_WIDTH,
                              "The quickest way to a cheapest path for this unit, map and route"),
                TEXT_BODY, ALIGN_LEFT, gui->colors.dim, algorithm_names[picked]);
    }
    const bool tunes = feature_rows(program, area, FEATURE_TUNING);
    changed |= tunes && run_estimate(program, area, &settings);
    size_t ties = settings.ties;
    changed |=
        tunes &&
        ui_dropdown(gui,
                    explained_row(program, area, "Ties", LABEL_WIDTH,
                                  "Which is taken first among open cells that are equally good"),
                    ties_items, NULL, &ties);
    settings.ties = (fp_ties)ties;
    if (changed) {
        change_search(program->model, ed->active_pane, settings);
    }
    if (tunes) {
        /* So that the rows stay when a setting is put back to its default. */
        editor_reveal(program->model, changed ? FEATURE_TUNING : FEATURE_BASIC);
        run_preparation(program, area);
    }
}

/* The algorithm as a few lines of code, with those that this step ran highlighted. */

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

static void run_pseudocode(app *program, rect area, search_moment moment, const frontier *open) {
    ui *gui = &program->gui;
    const search_recording *recording = moment.recording;
    const fp_algorithm algorithm = recording->query.algorithm;
    const bool found = moment.ended && recording->status == FP_STATUS_FOUND;
    const bool takes = moment.step > 0 && !moment.ended;
    const size_t opened = takes ? open->opened.count : 0;
    const size_t improved = takes ? open->improved.count : 0;
    const bool improves = fp_algorithm_describe(algorithm)->relaxes;
    short_text take;
    snprintf(take.text, sizeof take.text, "take the one with the %s; close it",
             sort_order_name(recording));
    const bool two_way = recording_backward(recording) != NULL;
    const fp_node_state other = state_in_other_half(recording, takes ? moment.step : 0);
    const meeting_note *best = meeting_by(recording, moment.step);
    const slide_tests slides = slides_tested(recording, takes ? moment.step : 0);
    const code_line lines[] = {
        {0, two_way ? "open the start, and the goal backward" : "open the start", moment.step == 0,
         0},
        {0, two_way ? "while a cheaper path may exist:" : "while any cell is open:",
         takes && best != NULL, 0},
        {1, two_way ? "one, in turn, closes its lowest f" : take.text, takes, 0},
        {1, two_way ? NULL : "if it is at the goal: return its path", found, 0},
        {1, two_way ? "if both have reached it: they meet" : NULL, other != FP_NODE_UNSEEN, 0},
        {2, two_way ? "if that path is the best: keep it" : NULL,
         takes && best != NULL && best->step == moment.step, 0},
        {2, two_way ? "if both have closed it: end the turn" : NULL, other == FP_NODE_CLOSED, 0},
        {1,
         fp_algorithm_describe(algorithm)->jumps ? "for each jump point from it:"
                                                 : "for each neighbour where the unit fits:",
         false, 0},
        {2, recording->slides ? "test the line from the parent" : NULL, slides.count > 0,
         slides.count},
        {2, recording->slides ? "if clear and no dearer: use it" : NULL, slides.taken > 0,
         slides.taken},
        {2, "if it is new: open it", opened > 0, opened},
        {2, improves ? "if this way is cheaper: lower its g" : NULL, improved > 0, improved},
        {0, two_way ? "return the best path, if there is one" : "there is no path",
         moment.ended && (two_way || !found), 0}};
    rect rest = ui_scroll_begin(gui, "code", area);
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        if (lines[i].text != NULL) {
            draw_line(gui, cut_top(&rest, CODE_ROW), &lines[i]);
        }
    }
    ui_scroll_end(gui, "code", area, rest);
}

/* The open and closed lists. Pointing at a row highlights its cell on the map, and the reverse. */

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
    const fp_sort_key key = fp_algorithm_describe(algorithm)->sorts_by;
    const short_text *lone = key == FP_SORT_BY_MOVES ? &moves : &sum[key == FP_SORT_BY_ESTIMATE];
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

/* `half` is that of a bidirectional search, whose colour the row then shows; or NULL. */
static void run_row(app *program, rect row, const search_recording *recording,
                    const search_recording *half, const past_node *past) {
    const editor *ed = program->ed;
    const fp_cell cell = past->pose.cell;
    if (ui_row(&program->gui, row, ed->hover.on_map && same_cell(ed->hover.cell, cell))) {
        editor_look_at(program->model, (point){cell.x, cell.y});
    }
    if (ui_hovered(&program->gui, row) ||
        program->gui.keyboard.focus == ui_stop_id(&program->gui, row)) {
        program->has_pointed_pose = true;
        program->pointed_pose = past->pose;
    }
    if (half != NULL) {
        const pose_role role = past->node.state == FP_NODE_OPEN ? ROLE_OPEN : ROLE_CLOSED;
        ui_fill(&program->gui, (rect){row.x, row.y + 2, 3, row.h - 4},
                (half->is_backward ? backward_mark_style : mark_style_of)(app_theme(program), role)
                    .fill);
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
    area.h -= area.h % list_row(gui);
    rect rest = ui_scroll_begin(gui, "search list", area);
    const row_range shown = ui_rows_in_view(gui, rest, list_row(gui), count);
    ui_begin_group(gui);
    for (size_t i = shown.first; i < shown.end; i++) {
        const uint32_t step = open != NULL ? moment.step + 1 : moment.step - (uint32_t)i;
        const search_recording *half = recording_half(recording, step);
        const past_node past = open != NULL ? open->rows[i] : recording_taken(recording, step);
        run_row(program, nth_row(rest, list_row(gui), i), recording,
                recording_backward(recording) != NULL ? half : NULL, &past);
    }
    ui_end_group(gui);
    cut_top(&rest, (int)count * list_row(gui));
    if (all > count) {
        short_text more;
        snprintf(more.text, sizeof more.text, "and %zu more", all - count);
        ui_text(gui, cut_top(&rest, list_row(gui)), TEXT_SMALL, ALIGN_CENTRE, gui->colors.dim,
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

static void run_search_lists(app *program, rect area) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    const search_moment moment = pane_moment(ed, ed->active_pane);
    const frontier *open = editor_frontier(ed, ed->active_pane);
    const short_text titles[LIST_COUNT] = {
        list_title("Open", open->open_count), list_title("Closed", moment.step), {"Code"}};
    const rect row = cut_row(gui, &area);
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
    fp_message meaning = {""};
    if (recording_backward(moment.recording) != NULL && program->list == LIST_OPEN) {
        fp_message_add(&meaning, "Of the search from %s%s.",
                       half_origin(recording_half(moment.recording, moment.step + 1)),
                       moment.ended ? "" : ", which is next");
    } else {
        fp_message_add(&meaning, "%s", sort_key_meaning(moment.recording->query.algorithm));
    }
    ui_paragraph(gui, &area, TEXT_SMALL, gui->colors.dim, meaning.text);
    if (program->list == LIST_OPEN && ed->predict.on) {
        cut_top(&area, 8);
        ui_paragraph(gui, &area, TEXT_BODY, gui->colors.dim,
                     "The list is hidden while you predict: its first row is the answer.");
    } else {
        run_table(program, area, moment, program->list == LIST_OPEN ? open : NULL);
    }
}

/* The tab. */

static short_text score_text(const editor *ed) {
    short_text score = {""};
    if (ed->predict.on && ed->predict.guesses > 0) {
        snprintf(score.text, sizeof score.text, "%zu of %zu", ed->predict.right,
                 ed->predict.guesses);
    }
    return score;
}

static void run_step(app *program, rect *area) {
    const editor *ed = program->ed;
    const search_moment moment = pane_moment(ed, ed->active_pane);
    search_report report = report_on(ed, ed->active_pane, moment);
    report.lead = reworded(program, report.lead.text);
    rect row = heading(program, area, report.heading);
    const rect button = heading_buttons(row, 1);
    command_icon(program, button, ICON_PREDICT, "Predict the next cell", LOOK_PLAIN);
    cut_right(&row, button.w + 8);
    ui_text(&program->gui, row, TEXT_SMALL, ALIGN_RIGHT, program->gui.colors.text,
            score_text(ed).text);
    /* A fixed height keeps the lists below from jumping as the steps play. */
    const int lines = ed->doc.level->units[pane_unit(ed, ed->active_pane)].facing.enabled ||
                              moment.recording->slides ||
                              recording_backward(moment.recording) != NULL
                          ? 7
                          : 4;
    run_report(program, area, &report, moment.ended ? 1 : lines);
}

void run_watch_tab(app *program, rect area) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    rect rest = begin_keyed_panel(program, "watch tab", &area);
    const int bottom = rest.y + area.h - 6;
    const fp_message description = fp_level_description(ed->doc.level);
    /* A short sheet leaves the description to the sentence under the map. */
    if (description.text[0] != '\0' && (!program->compact || area.h > 10 * FINGER_SIZE)) {
        cut_top(&rest, 8);
        text_box(program, &rest, &description, &gui->colors.dim, 1, 1);
    }
    run_group_choice(program, &rest);
    editor_update(program->model);
    if (ed->request.together) {
        run_group_panel(program, &rest, bottom);
        end_keyed_panel(program, "watch tab", area, rest);
        return;
    }
    run_search_settings(program, &rest);
    editor_update(program->model);
    run_step(program, &rest);
    if (!has_room_for_table(program)) {
        draw_comparison(gui, ed, cut_top(&rest, comparison_height(ed)));
    }
    if (editor_recording(ed, ed->active_pane)->tile_count > 0 &&
        feature_rows(program, &rest, FEATURE_LISTS)) {
        run_search_lists(
            program,
            cut_top(&rest, greater(bottom - rest.y, (program->compact ? 8 : 6) * list_row(gui))));
    }
    end_keyed_panel(program, "watch tab", area, rest);
}

/* The buttons and the timeline that play the search. */

static bool speed_items(const void *context, size_t index, ui_item *item) {
    const double rate = steps_per_second((int32_t)index);
    if (isinf(rate)) {
        snprintf(item->label, sizeof item->label, "Instant");
    } else {
        snprintf(item->label, sizeof item->label, "%.0f%s %s%s/s",
                 rate >= 1e6   ? rate / 1e6
                 : rate >= 1e3 ? rate / 1e3
                               : rate,
                 rate >= 1e6   ? "M"
                 : rate >= 1e3 ? "k"
                               : "",
                 (const char *)context, rate == 1 ? "" : "s");
    }
    return index <= INSTANT_SPEED;
}

static void run_timeline(app *program, rect area) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    const uint32_t total = playback_total(ed);
    const char *word = ed->request.together ? "Tick" : "Step";
    const char *more = playback_is_whole(ed) ? "" : "+";
    short_text label;
    snprintf(label.text, sizeof label.text, "%s %u of %u%s", word, total, total, more);
    /* Rounded up to a multiple of 20, so that the slider keeps its length as the digits change. */
    const int width = (ui_text_width(gui, TEXT_BODY, label.text) + 39) / 20 * 20;
    const uint32_t step = ed->tab == TAB_WATCH ? playback_step(ed) : total;
    snprintf(label.text, sizeof label.text, "%s %u of %u%s", word, step, total, more);
    ui_text(gui, cut_right(&area, width), TEXT_BODY, ALIGN_CENTRE, gui->colors.text, label.text);
    double share = total == 0 ? 0 : (double)step / total;
    if (ui_slider(gui, area, &share)) {
        editor_choose_tab(program->model, TAB_WATCH);
        editor_update(program->model);
        playback_seek(program->model, (uint32_t)round(share * playback_total(ed)));
    }
}

enum { SPEED_WIDTH = 118, LEAST_TIMELINE = 250 };

static int buttons_width(const ui *gui) {
    return 5 * (finger_size(gui, 30) + ROW_GAP) - ROW_GAP;
}

int playback_height(const ui *gui, int width) {
    const bool stacked = width < buttons_width(gui) + SPEED_WIDTH + LEAST_TIMELINE + 26;
    return stacked ? 2 * gui->row + (gui->touch ? 2 : 4) * ROW_GAP
                   : greater(gui->row + 2 * ROW_GAP, 44);
}

void run_playback_bar(app *program, rect area) {
    static const char *const buttons[][2] = {{ICON_FIRST, "First step"},
                                             {ICON_BACK, "One step back"},
                                             {ICON_PLAY, "Play or pause"},
                                             {ICON_NEXT, "One step"},
                                             {ICON_LAST, "Last step"}};
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    ui_fill(gui, area, gui->colors.panel);
    const bool stacked = area.h > 2 * gui->row;
    area = inset(area, 8, (area.h - (stacked ? 2 * gui->row + ROW_GAP : gui->row)) / 2);
    const rect upper = stacked ? cut_row(gui, &area) : area;
    rect row = cut_row(gui, &area);
    const rect group = cut_left(&row, buttons_width(gui));
    ui_begin_group(gui);
    for (size_t i = 0; i < COUNT_OF(buttons); i++) {
        command_icon(program, column_of(group, i, COUNT_OF(buttons)),
                     i == 2 && ed->play.playing ? ICON_PAUSE : buttons[i][0], buttons[i][1],
                     i == 2 ? LOOK_CHOSEN : LOOK_PLAIN);
    }
    ui_end_group(gui);
    const rect speed_area = cut_right(&row, lesser(SPEED_WIDTH, row.w - ROW_GAP));
    size_t speed = (size_t)editor_speed(ed);
    if (ui_dropdown(gui, speed_area, speed_items, ed->request.together ? "tick" : "step", &speed)) {
        editor_choose_speed(program->model, (int32_t)speed);
    }
    ui_tip(gui, speed_area, "Speed of play (Up, Down)");
    cut_left(&row, 10);
    run_timeline(program, stacked ? upper : row);
}

/* The sentence alone: in a compact layout, and while presenting. */

enum { MARGIN = 12, LEAST_LINES = 2, KEY_WIDTH = 172 };

static fp_message sentence(const app *program, report_tone *tone) {
    const editor *ed = program->ed;
    const search_report report = report_on(ed, ed->active_pane, pane_moment(ed, ed->active_pane));
    fp_message text = {""};
    *tone = report.tone;
    if (ed->presenting && ed->notice.text.text[0] != '\0') {
        *tone = ed->notice.is_complaint ? TONE_BAD : TONE_PLAIN;
        fp_message_add(&text, "%s ", ed->notice.text.text);
    }
    fp_message_add(&text, "%s%s%s", report.lead.text,
                   report.lead.text[0] != '\0' && report.text.text[0] != '\0' ? " " : "",
                   report.text.text);
    if (score_text(ed).text[0] != '\0') {
        fp_message_add(&text, " Score: %s.", score_text(ed).text);
    }
    return reworded(program, text.text);
}

/* Until the search is played, the level's description follows the result. */
void run_sentence(app *program, rect area) {
    ui *gui = &program->gui;
    report_tone tone = TONE_PLAIN;
    const fp_message text = sentence(program, &tone);
    cut_left(&area, MARGIN);
    cut_top(&area, 8);
    area.h -= area.h % LINE_HEIGHT;
    rect rest = ui_scroll_begin(gui, "sentence", area);
    ui_paragraph(gui, &rest, TEXT_BODY, tone_color(gui, tone), text.text);
    if (program->ed->play.at_end) {
        ui_paragraph(gui, &rest, TEXT_BODY, gui->colors.dim,
                     fp_level_description(program->ed->doc.level).text);
    }
    ui_scroll_end(gui, "sentence", area, rest);
}

/* The key is beside one wide map. Under the map it keeps room for its rows, so that the map stays
 * put as its entries change. */
void run_presentation_bar(app *program, rect *area) {
    ui *gui = &program->gui;
    const editor *ed = program->ed;
    const int button = finger_size(gui, 28);
    const bool narrow = area->w < 700;
    report_tone tone = TONE_PLAIN;
    const fp_message text = sentence(program, &tone);
    const int height = greater(ui_paragraph_height(gui, area->w - 2 * MARGIN, TEXT_BODY, text.text),
                               (narrow ? 2 : 1) * LEAST_LINES * LINE_HEIGHT);
    rect bar = cut_bottom(area, narrow ? playback_height(gui, area->w) : gui->row + 6);
    rect side = narrow ? cut_bottom(area, gui->row + 6) : cut_right(&bar, bar.w / 4);
    rect words = cut_bottom(area, height + 3);
    ui_fill(gui, words, gui->colors.panel);
    ui_fill(gui, side, gui->colors.panel);
    words = inset(words, MARGIN, 3);
    ui_paragraph(gui, &words, TEXT_BODY, tone_color(gui, tone), text.text);
    if (narrow || ed->pane_count > 1) {
        run_color_key(program, area, narrow ? 3 : 1);
    } else {
        rect column = cut_right(area, KEY_WIDTH);
        ui_fill(gui, column, gui->colors.panel);
        run_color_key(program, &column, 0);
    }
    run_playback_bar(program, bar);
    side = inset(side, narrow ? 8 : 4, 3);
    command_icon(program, cut_right(&side, button), ICON_END_PRESENTING, "Present", LOOK_QUIET);
    command_icon(program, cut_right(&side, button), ICON_PREDICT, "Predict the next cell",
                 LOOK_QUIET);
    ui_text(gui, inset(side, 4, 0), TEXT_BOLD, narrow ? ALIGN_LEFT : ALIGN_RIGHT, gui->colors.text,
            search_title(ed, ed->active_pane).text);
}
