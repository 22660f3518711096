#include "search/update.h"

#include "analysis/overlays/overlays.h"
#include "imports/following.h"
#include "imports/linking.h"
#include "search/preparing.h"
#include "search/timeline.h"
#include "state/choices.h"

#include <platform/clock.h>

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
                              .has_route = route != NULL,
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
    recording_restart(&pane->recording, unit, &query, ed->request.has_route);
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
    ed->play = (playback){.at_end = ed->play.at_end, .playing = ed->play.playing};
    ed->searches_stopped = false;
}

static void update_open_list(editor *ed) {
    search_pane *pane = &ed->panes[ed->active_pane];
    const bool racing = ed->play.playing || !recording_is_whole(&pane->recording);
    if (!racing || pane->open_list.open_count < LONG_LIST ||
        pane->open_list.revision != pane->recording.revision ||
        ed->now >= pane->listed_at + long_list_seconds) {
        pane->listed_at = ed->now;
        frontier_update(&pane->open_list, &pane->recording, pane_moment(ed, ed->active_pane).step);
    }
}

static void update_path_so_far(editor *ed, size_t index) {
    search_pane *pane = &ed->panes[index];
    const uint32_t step = pane_moment(ed, index).step;
    if (pane->path_revision != pane->recording.revision || pane->path_step != step) {
        pane->path_revision = pane->recording.revision;
        pane->path_step = step;
        recording_path_to(&pane->recording, recording_pose(&pane->recording, step), step,
                          &pane->path_so_far);
    }
}

static void update_link(editor *ed) {
    announce_unlinking(ed);
    follow_source(ed);
    if (ed->tab == TAB_MAP && !editor_has_legend(ed)) {
        editor_choose_tab(ed, TAB_ROUTES);
    }
}

static void update_searches(editor *ed) {
    update_link(ed);
    preparations_update(ed);
    const search_request wanted = current_request(ed);
    const overlay *shading = overlay_at(ed->overlay);
    const bool outdated = !same_request(&wanted, &ed->request);
    if (outdated) {
        ed->request = wanted;
        restart_searches(ed);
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
    return !ed->searches_stopped && (!playback_is_whole(ed) || unfinished_preparation(ed) != NULL);
}
