/* Which step each frame of an animation shows, and for how long. */
#ifndef VIEW_SCRIPT_H
#define VIEW_SCRIPT_H

#include "state/state.h"

/* The search's frames, then the unit's journey if the search has reached its end, and then the last
 * step, held. */
typedef struct script {
    uint32_t first, steps;
    uint32_t search_frames, frames;
    double search_time; /* in hundredths of a second, as a GIF counts */
    bool reaches_end;
} script;

/* False, with a message, if there can be no such animation. */
bool script_make(script *plan, const editor *ed, const picture_options *options,
                 fp_message *message);

playback script_moment(const script *plan, uint32_t frame);
int script_delay(const script *plan, uint32_t frame);
double script_seconds(const script *plan);

#endif
