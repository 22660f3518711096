/* A group in words: how its planning has gone, one tick, and one unit. */
#ifndef VIEW_GROUP_REPORT_H
#define VIEW_GROUP_REPORT_H

#include "report.h"

/* What the plan costs, how far the planner has got, or why there is no plan. */
search_report report_on_plan(const editor *ed);

/* The tick that is shown; at the end, or while there is nothing to play, the plan. */
search_report report_on_tick(const editor *ed);

/* The chosen unit's whole journey. */
fp_message report_on_member(const editor *ed);

/* For a picture's caption. */
fp_message group_title(const editor *ed);
fp_message group_outcome(const editor *ed, const playback *play);

#endif
