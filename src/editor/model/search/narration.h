/* A step of the search in words. */
#ifndef MODEL_NARRATION_H
#define MODEL_NARRATION_H

#include "base/wording.h"
#include "search/frontier.h"

#include <footpath/level.h>

fp_message frontier_narration(const frontier *list, const search_recording *recording);

/* "12, 4", and the heading in degrees if the search turns. */
short_text pose_text(const search_recording *recording, fp_pose pose);

#endif
