/* Running a level's searches so that they can be watched and cancelled, and checking its routes.
 * The terminal and the window share the checks, so they always agree. */
#ifndef LEVEL_SOLVE_H
#define LEVEL_SOLVE_H

#include <footpath/level.h>

/* Prepares the unit with this index on the level's map. */
fp_error fp_level_create_unit(const fp_level *level, size_t index, fp_unit **unit);

/* Whether a unit prepared from one would serve for the other. */
bool fp_same_unit_def(const fp_unit_def *first, const fp_unit_def *second);

/* Runs a query to its end, or to FP_ERROR_CANCELLED. `progress` may be NULL; its share is of the
 * map's cells, so a search may end long before 1. */
fp_error fp_search_run(fp_search *search, const fp_unit *unit, const fp_query *query,
                       fp_progress_fn *progress, void *context);

/* Set the first four fields and leave the rest zero. The level must not change until the checker
 * is freed. It keeps one unit prepared, so routes are quickest checked unit by unit. */
typedef struct fp_checker {
    const fp_level *level;
    fp_progress_fn *progress; /* may be NULL; its share is of one route's work */
    void *context;
    bool plain; /* whether reasons are worded by fp_plain_summary */

    fp_search *search;
    fp_unit *unit;
    size_t unit_index;
} fp_checker;

typedef struct fp_verdict {
    bool holds;
    fp_status status;
    double cost;   /* 0 unless there is a path */
    bool has_edge; /* whether the reason names an edge that is in the way */
    fp_edge edge;
    size_t goal; /* with `each`: the first that fails, or else the dearest */
} fp_verdict;

/* `reason` gets a sentence on why the route fails, and is emptied if it holds. It may be NULL,
 * which saves explaining a missing path. Gives FP_ERROR_CANCELLED once `progress` returns false. */
fp_error fp_check_route(fp_checker *checker, const fp_route *route, fp_verdict *verdict,
                        fp_message *reason);

void fp_checker_free(fp_checker *checker);

/* "found, cost 12.5", "no-path" and so on. */
fp_message fp_verdict_words(const fp_verdict *verdict);

#endif
