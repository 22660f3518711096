#include "update/update.h"

#include "base/cells.h"
#include "search/shadings.h"
#include "update/source.h"

#include <platform/process.h>

#include <math.h>

const search_recording *editor_recording(const editor *ed, size_t pane) {
    static const search_recording empty = {0};
    return ed->request.level_revision == ed->doc.revision ? &ed->panes[pane].recording : &empty;
}

const frontier *editor_frontier(const editor *ed, size_t pane) {
    static const frontier empty = {0};
    const frontier *list = &ed->panes[pane].open_list;
    return list->revision == editor_recording(ed, pane)->revision ? list : &empty;
}

movement editor_movement(const editor *ed) {
    return (movement){planning_shown(&ed->planning),
                      ed->request.together && has_layer(editor_layers(ed), LAYER_ALONE)};
}

/* A picture has layers of its own. */
static planning_needs planning_needs_of(const editor *ed) {
    return (planning_needs){.alone = editor_movement(ed).alone,
                            .waits = has_layer(editor_layers(ed) | ed->picture.layers, LAYER_WAITS),
                            .holds_plan = ed->request.together && ed->play.holds_plan};
}

/* While the route's own search is watched, nothing shows its group. On a large map, starting again
 * takes too long to do under a brush. */
bool editor_is_planning(const editor *ed) {
    const size_t large = 1 << 18;
    return !ed->searches_stopped &&
           (ed->drag.with == NULL || map_area(ed->doc.level->map) <= large) &&
           (ed->request.together || ed->tab == TAB_ROUTES) &&
           planning_is_busy(&ed->planning, planning_needs_of(ed));
}

uint32_t playback_total(const editor *ed) {
    uint32_t total = ed->request.together ? movement_ticks(editor_movement(ed)) : 0;
    for (size_t i = 0; i < ed->pane_count; i++) {
        const uint32_t steps = editor_recording(ed, i)->steps;
        total = steps > total ? steps : total;
    }
    return total;
}

bool playback_is_whole(const editor *ed) {
    bool whole = true;
    for (size_t i = 0; i < ed->pane_count; i++) {
        whole &= recording_is_whole(editor_recording(ed, i));
    }
    return whole;
}

static uint32_t step_within(const playback *play, uint32_t last) {
    return play->at_end || play->step > last ? last : play->step;
}

uint32_t playback_step(const editor *ed) {
    return step_within(&ed->play, playback_total(ed));
}

double playback_time(const editor *ed, const playback *play) {
    const uint32_t total = playback_total(ed);
    return fmax(0, fmin(step_within(play, total) + play->glide, total));
}

search_moment moment_at(const editor *ed, const playback *play, size_t pane) {
    const search_recording *recording = editor_recording(ed, pane);
    const uint32_t step = step_within(play, recording->steps);
    return (search_moment){recording, step,
                           recording_is_whole(recording) && step == recording->steps};
}

search_moment pane_moment(const editor *ed, size_t pane) {
    return moment_at(ed, &ed->play, pane);
}

/* A pane's preparation is built in slices between frames, and repaired after every edit. Until it
 * is ready, the pane searches without it. */

/* In poses. A small map is prepared afresh within a frame, so nothing flickers under a brush, and
 * its steps are those that anyone who opens it will see. A map past the largest could take more
 * than 512 MiB. */
enum { SMALL_MAP = 1 << 12, LARGEST_MAP = 1 << 23 };
enum { STEPS_PER_CLOCK_CHECK = 1 << 12 };
static const double short_repair_seconds = 0.004;

bool can_be_prepared(const fp_search_settings *settings) {
    const fp_algorithm_info *info = fp_algorithm_describe(settings->algorithm);
    return info->uses_landmarks &&
           (!info->estimates ||
            (settings->heuristic == FP_HEURISTIC_EXACT && settings->weight == 1));
}

bool wants_preparation(const editor *ed, size_t pane) {
    const fp_search_settings settings = pane_settings(ed, pane);
    return pane < ed->pane_count && ed->panes[pane].prepares && editor_route(ed) != NULL &&
           can_be_prepared(&settings);
}

static uint32_t start_region(const editor *ed, size_t pane) {
    return fp_preparation_region(ed->doc.preparations[pane], editor_route(ed)->start);
}

/* Reads the landmarks of the start's region. The others play no part in the search. */
static bool read_landmarks(editor *ed, size_t pane) {
    const fp_preparation *built = ed->doc.preparations[pane];
    pane_preparation *shown = &ed->panes[pane].preparation;
    pose_list *list = &shown->landmarks;
    const size_t count = fp_preparation_landmarks(built, NULL, 0);
    fp_pose *poses = grown(list->poses, &list->capacity, count + 1, sizeof *poses);
    if (poses == NULL) {
        return false;
    }
    fp_preparation_landmarks(built, poses, count);
    shown->region = start_region(ed, pane);
    list->poses = poses;
    list->count = 0;
    for (size_t i = 0; i < count; i++) {
        if (fp_preparation_region(built, poses[i]) == shown->region) {
            poses[list->count++] = poses[i];
        }
    }
    return true;
}

static void abandon_preparation(editor *ed, size_t pane) {
    document_drop_preparation(&ed->doc, pane);
    ed->panes[pane].preparation.stage = PREPARATION_NONE;
    ed->panes[pane].prepares = false;
    ed->doc.out_of_memory = true;
}

static void build_preparation(editor *ed, size_t pane, double deadline) {
    pane_preparation *shown = &ed->panes[pane].preparation;
    fp_preparation *built = ed->doc.preparations[pane];
    ed->needs_frame = true;
    while (!fp_preparation_update(built, STEPS_PER_CLOCK_CHECK)) {
        if (fp_clock_seconds() > deadline) {
            shown->percent = lesser((int)(100 * fp_preparation_progress(built)), 99);
            return;
        }
    }
    if (fp_preparation_status(built) != FP_PREPARATION_CURRENT || !read_landmarks(ed, pane)) {
        abandon_preparation(ed, pane);
        return;
    }
    shown->stage = PREPARATION_READY;
    shown->bytes = fp_preparation_bytes(built);
    shown->serial++;
}

static void update_preparation(editor *ed, size_t pane) {
    pane_preparation *shown = &ed->panes[pane].preparation;
    const fp_unit *unit = NULL;
    if (!wants_preparation(ed, pane) ||
        document_unit(&ed->doc, pane, pane_unit(ed, pane), &unit) != FP_OK) {
        document_drop_preparation(&ed->doc, pane);
        shown->stage = PREPARATION_NONE;
        return;
    }
    const fp_map *map = ed->doc.level->map;
    const bool turns = fp_unit_definition(unit)->turns;
    fp_preparation_def def = fp_default_preparation_def();
    def.heading = turns ? 0 : editor_route(ed)->start.heading;
    const size_t poses = map_area(map) * (size_t)(turns ? fp_grid_headings(fp_map_grid(map)) : 1);
    const fp_preparation *kept = shown->heading == def.heading ? ed->doc.preparations[pane] : NULL;
    const bool edited = kept != NULL && shown->stage == PREPARATION_READY &&
                        fp_preparation_status(kept) != FP_PREPARATION_CURRENT;
    if (edited && poses > SMALL_MAP) {
        shown->stage = PREPARATION_BUILDING;
        build_preparation(ed, pane, fp_clock_seconds() + short_repair_seconds);
        return;
    }
    if (kept != NULL && !edited) {
        if (shown->stage == PREPARATION_READY && shown->region != start_region(ed, pane) &&
            !read_landmarks(ed, pane)) {
            abandon_preparation(ed, pane);
        }
        return;
    }
    document_drop_preparation(&ed->doc, pane);
    shown->heading = def.heading;
    shown->percent = 0;
    if (poses > LARGEST_MAP) {
        shown->stage = PREPARATION_TOO_LARGE;
        return;
    }
    if (fp_preparation_create_lazily(ed->doc.units[pane], &def, &ed->doc.preparations[pane]) !=
        FP_OK) {
        abandon_preparation(ed, pane);
        return;
    }
    shown->stage = PREPARATION_BUILDING;
    if (poses <= SMALL_MAP) {
        build_preparation(ed, pane, INFINITY);
    }
}

/* Drops the preparations that no longer apply, and begins those that are missing. */
static void preparations_update(editor *ed) {
    for (size_t pane = 0; pane < MAX_PANES; pane++) {
        update_preparation(ed, pane);
    }
}

/* Builds until the clock passes `deadline`. */
static void preparations_advance(editor *ed, double deadline) {
    for (size_t pane = 0; pane < ed->pane_count; pane++) {
        if (ed->panes[pane].preparation.stage == PREPARATION_BUILDING) {
            build_preparation(ed, pane, deadline);
        }
    }
}

const pane_preparation *unfinished_preparation(const editor *ed) {
    for (size_t pane = 0; pane < ed->pane_count; pane++) {
        if (ed->panes[pane].preparation.stage == PREPARATION_BUILDING) {
            return &ed->panes[pane].preparation;
        }
    }
    return NULL;
}

/* Restarting and recording the searches. */

/* A search that was short is recorded whole as soon as it restarts, so that it does not flicker
 * under a brush. A long one is left to the time between frames. */
enum { SHORT_SEARCH = 50000 };
static const double short_search_seconds = 0.008;

/* An open list this long takes a frame's time to read, so in play it is renewed less often. */
enum { LONG_LIST = 2000 };
static const double long_list_seconds = 0.2;

static search_request current_request(const editor *ed) {
    const fp_route *route = editor_route(ed);
    search_request request = {.level_revision = ed->doc.revision,
                              .has_route =
                                  route != NULL && !route->is_lost && !editor_lacks_cells(ed),
                              .together = editor_watches_group(ed),
                              .route = route != NULL ? (size_t)(route - ed->doc.level->routes) : 0,
                              .pane_count = ed->pane_count};
    for (size_t i = 0; i < ed->pane_count; i++) {
        request.settings[i] = pane_settings(ed, i);
        request.units[i] = pane_unit(ed, i);
        const pane_preparation *prepared = &ed->panes[i].preparation;
        request.preparations[i] = prepared->stage == PREPARATION_READY ? prepared->serial : 0;
    }
    return request;
}

static void restart_pane(editor *ed, size_t index) {
    search_pane *pane = &ed->panes[index];
    const fp_unit *unit = NULL;
    const fp_error error = document_unit(&ed->doc, index, ed->request.units[index], &unit);
    fp_query query = request_query(&ed->request, ed->doc.level, index);
    query.preparation = ed->request.preparations[index] != 0 ? ed->doc.preparations[index] : NULL;
    recording_restart(&pane->recording, unit, &query,
                      ed->request.has_route && !ed->request.together);
    if (error != FP_OK) {
        pane->recording.error = error;
    }
    if (!pane->was_long) {
        recording_extend(&pane->recording, fp_clock_seconds() + short_search_seconds);
        pane->was_long = !recording_is_whole(&pane->recording);
    }
}

static void restart_searches(editor *ed) {
    for (size_t i = 0; i < MAX_PANES; i++) {
        if (i < ed->pane_count) {
            restart_pane(ed, i);
        } else {
            recording_free(&ed->panes[i].recording);
        }
    }
    ed->searches_stopped = false;
}

/* A group stays at its tick through an edit, and when another of its units is chosen. */
static void take_request(editor *ed, const search_request *wanted) {
    const bool was_together = ed->request.together;
    const bool edited = wanted->level_revision != ed->request.level_revision;
    const bool same_group =
        planning_ask(&ed->planning, &ed->doc, editor_lacks_cells(ed) ? SIZE_MAX : wanted->route);
    ed->request = *wanted;
    restart_searches(ed);
    if (!same_group || !was_together || !wanted->together) {
        ed->play = (playback){.at_end = ed->play.at_end, .playing = ed->play.playing};
    }
    ed->play.holds_plan = ed->play.playing || (ed->play.holds_plan && !edited);
}

/* Far into a long search, reading the list or the path is slow even if it is short. */
static bool is_racing(const editor *ed, uint32_t shown, uint32_t step) {
    return ed->play.playing && step > SHORT_SEARCH && step - shown > 100;
}

static void update_open_list(editor *ed) {
    search_pane *pane = &ed->panes[ed->active_pane];
    const bool is_changing = ed->play.playing || !recording_is_whole(&pane->recording);
    const uint32_t step = pane_moment(ed, ed->active_pane).step;
    const bool is_slow =
        pane->open_list.open_count >= LONG_LIST || is_racing(ed, pane->open_list.step, step);
    if (!is_changing || !is_slow || pane->open_list.revision != pane->recording.revision ||
        ed->now >= pane->listed_at + long_list_seconds) {
        pane->listed_at = ed->now;
        frontier_update(&pane->open_list, &pane->recording, step);
    }
}

static void update_path_so_far(editor *ed, size_t index) {
    search_pane *pane = &ed->panes[index];
    const uint32_t step = pane_moment(ed, index).step;
    const bool is_growing = step == pane->recording.steps && !ed->searches_stopped &&
                            !recording_is_whole(&pane->recording);
    const size_t most = is_growing || is_racing(ed, pane->path_step, step) ? LONG_LIST : LONG_PATH;
    const bool waits = (ed->play.playing || is_growing) && pane->path_so_far.count > most &&
                       ed->now < pane->path_read_at + long_list_seconds;
    if (pane->path_revision != pane->recording.revision || (pane->path_step != step && !waits)) {
        pane->path_read_at = ed->now;
        pane->path_revision = pane->recording.revision;
        pane->path_step = step;
        recording_path_to(recording_half(&pane->recording, step),
                          recording_pose(&pane->recording, step), step, &pane->path_so_far);
        pose_list_sample(&pane->path_so_far);
    }
}

static void update_source(editor *ed) {
    announce_unlinking(ed);
    reapply_source(ed);
    if (ed->tab == TAB_MAP && !editor_has_legend(ed)) {
        editor_choose_tab(ed, TAB_ROUTES);
    }
}

static void update_searches(editor *ed) {
    update_source(ed);
    preparations_update(ed);
    const search_request wanted = current_request(ed);
    const shading_def *shading = shading_at(ed->shading);
    const bool outdated = !same_request(&wanted, &ed->request);
    if (outdated) {
        take_request(ed, &wanted);
    }
    if (outdated || ed->analysis.surveyed_for != shading) {
        analysis_ask(&ed->analysis, ed->doc.level, &wanted, shading, ed->now);
        ed->needs_frame = true;
    }
}

void editor_update(editor *ed) {
    change_log_end_batch(&ed->doc.log);
    /* A job may be reading the searches, or be half way through an edit. */
    if (ed->job.task != NULL) {
        return;
    }
    update_searches(ed);
    update_open_list(ed);
    for (size_t i = 0; i < ed->pane_count; i++) {
        update_path_so_far(ed, i);
        /* A picture has layers of its own. */
        if (has_layer(editor_layers(ed) | ed->picture.layers, LAYER_SMOOTH)) {
            ed->doc.out_of_memory |= !recording_smooth(&ed->panes[i].recording);
        }
    }
}

bool editor_extend_recordings(editor *ed, double budget) {
    change_log_end_batch(&ed->doc.log);
    update_searches(ed);
    if (!ed->searches_stopped && unfinished_preparation(ed) != NULL) {
        budget /= 2;
        preparations_advance(ed, fp_clock_seconds() + budget);
        update_searches(ed);
    }
    for (size_t i = 0; i < ed->pane_count && !ed->searches_stopped; i++) {
        search_pane *pane = &ed->panes[i];
        if (!recording_is_whole(&pane->recording)) {
            recording_extend(&pane->recording,
                             fp_clock_seconds() + budget / (double)ed->pane_count);
            pane->was_long =
                !recording_is_whole(&pane->recording) || pane->recording.steps > SHORT_SEARCH;
            ed->needs_frame = true;
        }
    }
    if (editor_is_planning(ed)) {
        planning_advance(&ed->planning, &ed->doc, planning_needs_of(ed),
                         fp_clock_seconds() + budget);
        ed->needs_frame = true;
    }
    return editor_is_planning(ed) ||
           (!ed->searches_stopped &&
            (!playback_is_whole(ed) || unfinished_preparation(ed) != NULL));
}
