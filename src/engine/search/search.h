/* Beginning a search in either direction. */
#ifndef ENGINE_SEARCH_SEARCH_H
#define ENGINE_SEARCH_SEARCH_H

#include "search/state.h"

/* fp_search_begin, or BACKWARD a flood along the moves into each pose, from those that arrive. */
fp_error fp_search_begin_toward(fp_search *search, const fp_unit *unit, const fp_query *query,
                                direction way);

/* What fp_search_begin would refuse the query for. */
fp_error fp_query_check(const fp_unit *unit, const fp_query *query);

#endif
