/* The algorithm, heuristic, weight and ties of a search, with the defaults of both programs. */
#ifndef LEVEL_SEARCH_SETTINGS_H
#define LEVEL_SEARCH_SETTINGS_H

#include <footpath/level.h>

/* The oldest for breadth-first, whose open list is a queue in every textbook; else the newest. */
fp_ties fp_default_ties(fp_algorithm algorithm);

fp_search_settings fp_default_search(fp_algorithm algorithm);

/* Ties that were the old algorithm's default become the new one's. */
void fp_search_settings_choose(fp_search_settings *settings, fp_algorithm algorithm);

bool fp_same_search(const fp_search_settings *first, const fp_search_settings *second);

/* The route's own, or the defaults of A*. */
fp_search_settings fp_route_search(const fp_route *route);

/* The defaults of A* are not stored, so that they add nothing to the file. */
void fp_route_set_search(fp_route *route, const fp_search_settings *settings);

fp_search_settings fp_query_search(const fp_query *query);
void fp_query_set_search(fp_query *query, const fp_search_settings *settings);

#endif
