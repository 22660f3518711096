/* Keeping each pane's search, its preparation and the analysis up to date with the level and the
 * user's choices, and reading them. Nothing announces a change: editor_update compares what they
 * depend on with what they were last run for. */
#ifndef MODEL_UPDATE_H
#define MODEL_UPDATE_H

#include "state/state.h"

/* Restarts whatever no longer answers the current request. It is quick when nothing has changed, so
 * call it after any change and before reading. */
void editor_update(editor *ed);

/* Updates, and then prepares, plans and records for up to `budget` seconds. True if more is left.
 */
bool editor_extend_recordings(editor *ed, double budget);

/* Whether landmarks would guide such a search. */
bool can_be_prepared(const fp_search_settings *settings);

/* Whether the user has asked to prepare the pane's search, and it can be. */
bool wants_preparation(const editor *ed, size_t pane);

/* The first preparation that is being built, or NULL. */
const pane_preparation *unfinished_preparation(const editor *ed);

/* As editor_update last left it. Between a change to the level and the next update it reads as
 * empty, since the change may have freed what it points to. */
const search_recording *editor_recording(const editor *ed, size_t pane);

/* The open list, which is kept for the active pane alone. */
const frontier *editor_frontier(const editor *ed, size_t pane);

/* In poses. A longer path, as through a large maze, is too slow to read or draw in every frame. */
enum { LONG_PATH = 50000 };

/* The movement of the selected route's group. After an edit it may be that of the level before. */
movement editor_movement(const editor *ed);
bool editor_is_planning(const editor *ed);

/* In ticks: the moment of that movement at which its units are drawn. */
double playback_time(const editor *ed, const playback *play);

/* The steps recorded so far, of the longest search; or the ticks of the group that is watched. */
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
