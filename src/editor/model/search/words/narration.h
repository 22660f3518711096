/* A step of the search in words. */
#ifndef MODEL_NARRATION_H
#define MODEL_NARRATION_H

#include "base/wording.h"
#include "search/frontier.h"

#include <footpath/level.h>

fp_message frontier_narration(const frontier *list, const search_recording *recording);

/* "12, 4", and the heading in degrees if the search turns. */
short_text pose_text(const search_recording *recording, fp_pose pose);

/* Whether f is g + h. */
bool sorts_by_sum(fp_algorithm algorithm);

/* What the search takes first, such as "lowest f"; what that means, in a sentence or two; and a
 * pose's own value of it, such as "5 + 10 = 15". */
const char *sort_order_name(const search_recording *recording);
const char *sort_key_meaning(fp_algorithm algorithm);
short_text sort_key_text(const search_recording *recording, const fp_node *node);

#endif
