/* The table of what each algorithm needs and allows. */
#ifndef ENGINE_SEARCH_ALGORITHMS_H
#define ENGINE_SEARCH_ALGORITHMS_H

#include <footpath/algorithm.h>

/* Why the query's algorithm does not apply to this unit, its map or the query's other options. */
fp_error fp_algorithm_check(const fp_unit *unit, const fp_query *query);

#endif
