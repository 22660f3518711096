#include "search/timeline.h"

const search_recording *editor_recording(const editor *ed, size_t pane) {
    static const search_recording empty = {0};
    return ed->request.level_revision == ed->doc.revision ? &ed->panes[pane].recording : &empty;
}

const frontier *editor_frontier(const editor *ed, size_t pane) {
    static const frontier empty = {0};
    const frontier *list = &ed->panes[pane].open_list;
    return list->revision == editor_recording(ed, pane)->revision ? list : &empty;
}

uint32_t playback_total(const editor *ed) {
    uint32_t total = 0;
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

search_moment moment_at(const editor *ed, const playback *play, size_t pane) {
    const search_recording *recording = editor_recording(ed, pane);
    const uint32_t step = step_within(play, recording->steps);
    return (search_moment){recording, step,
                           recording_is_whole(recording) && step == recording->steps};
}

search_moment pane_moment(const editor *ed, size_t pane) {
    return moment_at(ed, &ed->play, pane);
}
