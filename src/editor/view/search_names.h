/* What the window calls searches and their settings. */
#ifndef VIEW_SEARCH_NAMES_H
#define VIEW_SEARCH_NAMES_H

#include "search/timeline.h"

extern const char *const algorithm_names[];
const char *heuristic_name(fp_heuristic heuristic, fp_grid grid);
bool uses_heuristic(const fp_query *query);

/* A pane's search in a few words, and how it has ended or how far it is. */
fp_message search_title(const editor *ed, size_t pane);
fp_message search_outcome(search_moment moment);

#endif
