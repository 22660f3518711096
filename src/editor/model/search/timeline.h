/* Reading the searches as editor_update last left them. Between a change to the level and the next
 * update they read as empty, since the change may have freed what they point to. */
#ifndef MODEL_TIMELINE_H
#define MODEL_TIMELINE_H

#include "state/state.h"

const search_recording *editor_recording(const editor *ed, size_t pane);

/* The open list, which is kept for the active pane alone. */
const frontier *editor_frontier(const editor *ed, size_t pane);

/* The steps recorded so far, of the longest search. */
uint32_t playback_total(const editor *ed);
bool playback_is_whole(const editor *ed);
uint32_t playback_step(const editor *ed);

/* A pane's search at one point of playback. It may end sooner than another pane's. */
typedef struct search_moment {
    const search_recording *recording;
    uint32_t step;
    bool ended;
} search_moment;

search_moment moment_at(const editor *ed, const playback *play, size_t pane);

/* At the editor's own playback. */
search_moment pane_moment(const editor *ed, size_t pane);

#endif
