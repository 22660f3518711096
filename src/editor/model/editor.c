#include "editor.h"

#include "clock.h"
#include "level_changes.h"
#include <level/message.h>

#include <math.h>
#include <stdlib.h>

static const double notice_seconds = 6;

/* A search that was short is recorded whole as soon as it is asked for again, so that it does not
 * flicker under a brush. A long one is left to the time between frames. */
enum { SHORT_SEARCH = 50000 };
static const double short_search_seconds = 0.008;

/* An open list this long takes a frame's time to read, and nobody can read it in play. */
enum { LONG_LIST = 2000 };
static const double long_list_seconds = 0.2;

editor *editor_create(const host *around) {
    editor *ed = calloc(1, sizeof *ed);
    fp_level *level = blank_level(FP_GRID_SQUARE, 30, 20);
    if (ed == NULL || level == NULL) {
        free(ed);
        fp_level_destroy(level);
        return NULL;
    }
    ed->host = *around;
    preferences_load(&ed->prefs, around->state_folder);
    recovery_start(&ed->keeper, around->state_folder);
    document_reset(&ed->doc, level);
    ed->file.title = path_of("untitled");
    ed->chosen_tool = &brush_tool;
    ed->paint = FP_WALL;
    ed->view = (camera){.width = 800, .height = 600};
    ed->pane_count = 1;
    for (size_t i = 0; i < MAX_PANES; i++) {
        ed->panes[i].settings = fp_default_query((fp_cell){0, 0}, (fp_cell){0, 0});
    }
    ed->panes[1].settings.algorithm = FP_ALGORITHM_DIJKSTRA;
    ed->dialog.generate.seed = 1;
    editor_show_level(ed);
    return ed;
}

void editor_destroy(editor *ed) {
    if (ed == NULL) {
        return;
    }
    recovery_stop(&ed->keeper, !ed->quitting && document_is_modified(&ed->doc));
    analysis_free(&ed->work);
    for (size_t i = 0; i < MAX_PANES; i++) {
        recording_free(&ed->panes[i].tape);
        free(ed->panes[i].way.poses);
    }
    selection_free(&ed->picked);
    browser_free(&ed->dialog.files);
    document_free(&ed->doc);
    free(ed);
}

const fp_route *editor_route(const editor *ed) {
    const fp_level *level = ed->doc.level;
    if (level->route_count == 0) {
        return NULL;
    }
    return &level->routes[ed->route < level->route_count ? ed->route : level->route_count - 1];
}

size_t editor_unit(const editor *ed) {
    const fp_route *route = editor_route(ed);
    return route != NULL ? route->unit : ed->unit < ed->doc.level->unit_count ? ed->unit : 0;
}

size_t pane_unit(const editor *ed, size_t index) {
    const size_t own = ed->panes[index].unit;
    return own < ed->doc.level->unit_count ? own : editor_unit(ed);
}

uint8_t editor_paint(const editor *ed) {
    return ed->paint == FP_FLOOR || fp_level_terrain(ed->doc.level, ed->paint) != NULL ? ed->paint
                                                                                       : FP_WALL;
}

void editor_choose_route(editor *ed, size_t route) {
    ed->route = route;
    ed->choices++;
}

void editor_settle(editor *ed) {
    editor_end_gesture(ed, true);
    selection_drop(ed);
    document_commit(&ed->doc);
}

void editor_show_level(editor *ed) {
    editor_choose_route(ed, 0);
    for (size_t i = 0; i < MAX_PANES; i++) {
        ed->panes[i].unit = SIZE_MAX;
        ed->panes[i].was_long = false;
    }
    ed->play = (playback){.at_end = true};
    ed->hover.on_map = false;
    ed->range_limit = 0;
    ed->told = (notice){0};
    camera_fit(&ed->view, ed->doc.level->map);
}

static uint64_t current_question(const editor *ed) {
    return ed->doc.revision + ed->choices;
}

static fp_query pane_query(const editor *ed, size_t index) {
    const fp_route *route = editor_route(ed);
    fp_query query = ed->panes[index].settings;
    query.start = route != NULL ? route->start : (fp_pose){{0, 0}, 0};
    query.goal = route != NULL ? route->goal : query.start.cell;
    query.arrive = route != NULL ? route->arrive : FP_ARRIVE_COVER;
    return query;
}

const recording *editor_tape(editor *ed, size_t index) {
    search_pane *shown = &ed->panes[index];
    if (shown->question == current_question(ed)) {
        return &shown->tape;
    }
    shown->question = current_question(ed);
    const fp_query query = pane_query(ed, index);
    const fp_unit *unit = NULL;
    const fp_error error = document_unit(&ed->doc, index, pane_unit(ed, index), &unit);
    recording_restart(&shown->tape, unit, &query, editor_route(ed) != NULL);
    if (error != FP_OK) {
        shown->tape.error = error;
    }
    if (!shown->was_long) {
        recording_extend(&shown->tape, clock_seconds() + short_search_seconds);
        shown->was_long = !recording_is_whole(&shown->tape);
    }
    ed->play = (playback){.at_end = ed->play.at_end, .playing = ed->play.playing};
    ed->searches_stopped = false;
    return &shown->tape;
}

const frontier *editor_frontier(editor *ed, size_t index) {
    search_pane *shown = &ed->panes[index];
    const uint32_t step = pane_step(ed, index);
    const bool racing = ed->play.playing || !recording_is_whole(&shown->tape);
    if (!racing || shown->edge.open_count < LONG_LIST || shown->edge.take != shown->tape.take ||
        ed->now >= shown->listed_at + long_list_seconds) {
        shown->listed_at = ed->now;
        frontier_update(&shown->edge, &shown->tape, step);
    }
    return &shown->edge;
}

const pose_list *editor_way(editor *ed, size_t index) {
    search_pane *shown = &ed->panes[index];
    const uint32_t step = pane_step(ed, index);
    if (shown->way_take != shown->tape.take || shown->way_step != step) {
        shown->way_take = shown->tape.take;
        shown->way_step = step;
        recording_way(&shown->tape, recording_pose(&shown->tape, step), step, &shown->way);
    }
    return &shown->way;
}

static inquiry current_inquiry(const editor *ed) {
    const fp_route *route = editor_route(ed);
    inquiry asked = {.question = current_question(ed),
                     .level_revision = ed->doc.revision,
                     .has_route = route != NULL,
                     .route = route != NULL ? (size_t)(route - ed->doc.level->routes) : 0,
                     .pane_count = ed->pane_count,
                     .shading = overlay_at(ed->shading)};
    for (size_t i = 0; i < ed->pane_count; i++) {
        asked.units[i] = pane_unit(ed, i);
        asked.queries[i] = pane_query(ed, i);
    }
    return asked;
}

const analysis *editor_analysis(editor *ed) {
    if (ed->work.question != current_question(ed) ||
        ed->work.surveyed_for != overlay_at(ed->shading)) {
        const inquiry asked = current_inquiry(ed);
        analysis_ask(&ed->work, ed->doc.level, &asked, ed->now);
    }
    return &ed->work;
}

/* True if there is more to record. */
static bool extend_recordings(editor *ed, double budget) {
    for (size_t i = 0; i < ed->pane_count; i++) {
        if (!recording_is_whole(editor_tape(ed, i)) && !ed->searches_stopped) {
            recording_extend(&ed->panes[i].tape, clock_seconds() + budget / (double)ed->pane_count);
            ed->panes[i].was_long =
                !recording_is_whole(&ed->panes[i].tape) || ed->panes[i].tape.steps > SHORT_SEARCH;
            ed->needs_frame = true;
        }
    }
    return !ed->searches_stopped && !playback_is_whole(ed);
}

static double keep_safe(editor *ed) {
    fp_message failure = {""};
    const double wait = recovery_tick(&ed->keeper, &ed->doc, ed->file.path.text, ed->now, &failure);
    if (failure.text[0] != '\0') {
        editor_complain(ed, "No recovery copy: %s", failure.text);
    }
    if (ed->doc.out_of_memory || ed->work.failed) {
        editor_complain(ed, "Out of memory: the last action could not be finished.");
        ed->doc.out_of_memory = ed->work.failed = false;
    }
    return wait;
}

double editor_tick(editor *ed, double now, double budget) {
    const double longest_gap = 0.25;
    const double frame = 1.0 / 60;
    const double deadline = clock_seconds() + budget;
    const double elapsed = ed->was_moving ? fmin(now - ed->last_tick, longest_gap) : 0;
    ed->now = ed->last_tick = now;
    double wait = fmin(filing_watch(ed), keep_safe(ed));
    if (extend_recordings(ed, budget)) {
        wait = 0;
    }
    if (analysis_is_busy(editor_analysis(ed))) {
        const inquiry asked = current_inquiry(ed);
        analysis_advance(&ed->work, &ed->doc, &asked, now, deadline);
        ed->needs_frame = true;
        wait = analysis_is_busy(&ed->work) ? fmin(wait, 2 * frame) : wait;
    }
    ed->was_moving = playback_tick(ed, elapsed);
    if (ed->was_moving) {
        ed->needs_frame = true;
        wait = fmin(wait, frame);
    }
    if (ed->told.until > now) {
        wait = fmin(wait, ed->told.until - now);
    } else if (ed->told.text.text[0] != '\0') {
        ed->told = (notice){0};
        ed->needs_frame = true;
    }
    return wait;
}

void editor_finish_work(editor *ed) {
    while (extend_recordings(ed, 1) || analysis_is_busy(editor_analysis(ed))) {
        const inquiry asked = current_inquiry(ed);
        analysis_advance(&ed->work, &ed->doc, &asked, INFINITY, INFINITY);
    }
}

void editor_open_dialog(editor *ed, dialog_kind kind) {
    editor_settle(ed);
    const fp_map *map = ed->doc.level->map;
    ed->dialog.kind = kind;
    ed->dialog.serial++;
    ed->dialog.side = (fp_cell){0, 0};
    ed->dialog.form = (intent){.kind = kind == DIALOG_WALLS ? INTENT_RELOAD : INTENT_NEW,
                               .walls = ed->file.walls,
                               .grid = fp_map_grid(map),
                               .width = fp_map_width(map),
                               .height = fp_map_height(map)};
    ed->hover.on_map = ed->panning = false;
    ed->told = (notice){0};
}

void editor_close_dialog(editor *ed) {
    if (ed->dialog.kind == DIALOG_GENERATE) {
        document_roll_back(&ed->doc);
    }
    ed->dialog.kind = DIALOG_NONE;
    ed->waiting.kind = INTENT_NONE;
}

__attribute__((format(printf, 3, 0))) static void show_notice(editor *ed, bool is_complaint,
                                                              const char *format, va_list values) {
    notice told = {.until = ed->now + notice_seconds, .is_complaint = is_complaint};
    fp_message_add_list(&told.text, format, values);
    ed->told = told;
    ed->needs_frame = true;
}

void editor_tell(editor *ed, const char *format, ...) {
    va_list values;
    va_start(values, format);
    show_notice(ed, false, format, values);
    va_end(values);
}

void editor_complain(editor *ed, const char *format, ...) {
    va_list values;
    va_start(values, format);
    show_notice(ed, true, format, values);
    va_end(values);
}

void editor_alert(editor *ed, const char *title, const char *text) {
    ed->asking = (question){.kind = QUESTION_ALERT, .title = title, .answers = {"OK"}};
    fp_message_add(&ed->asking.text, "%s", text);
}
