/* What the window calls searches and their settings. */
#ifndef VIEW_SEARCH_NAMES_H
#define VIEW_SEARCH_NAMES_H

#include "search/timeline.h"

extern const char *const algorithm_names[];
/* What an estimate measures, and what books call it. */
const char *heuristic_name(fp_heuristic heuristic);
const char *heuristic_term(fp_heuristic heuristic);
bool uses_heuristic(const fp_search_settings *search);

/* NULL past the last. */
const char *ties_name(fp_ties ties);

/* A pane's search in a few words, and how it has ended or how far it is. */
fp_message search_title(const editor *ed, size_t pane);
fp_message search_outcome(search_moment moment);

#endif
