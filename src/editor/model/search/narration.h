/* Costs, poses and the steps of a search in words. */
#ifndef MODEL_NARRATION_H
#define MODEL_NARRATION_H

#include "base/cells.h"
#include "search/recording.h"

#include <footpath/footpath.h>
#include <footpath/level.h>

/* To two decimals, without trailing zeros. */
short_text cost_text(double cost);

/* A route's `start_name` or `goal_names`, with commas. */
fp_message names_text(const char *names);

/* A sum as it is shown. g and f are rounded and h is their difference, so that the three add up
 * and cells that tie show the same f. */
typedef struct shown_sum {
    double g, h, f;
} shown_sum;

/* `per_unit` is 10 for tenths, and so on; 0 for as many decimals as cost_text gives f. */
shown_sum rounded_sum(const fp_node *node, double per_unit);

/* How the search reached a pose, such as " through a link" or " by turning left". Empty for an
 * ordinary step, and for the start.
 */
short_text arrival_text(const search_recording *recording, const past_node *past);

fp_message frontier_narration(const frontier *list, const search_recording *recording,
                              const fp_level *level);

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
