/* Holding routes to their `expect` and their costs, the same in the terminal and in the window. */
#ifndef LEVEL_CHECK_H
#define LEVEL_CHECK_H

#include <footpath/level.h>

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
    double cost; /* 0 unless there is a path */
} fp_verdict;

/* `reason` gets a sentence on why the route fails, and is emptied if it holds. It may be NULL,
 * which saves explaining a missing path. Gives FP_ERROR_CANCELLED once `progress` returns false. */
fp_error fp_check_route(fp_checker *checker, const fp_route *route, fp_verdict *verdict,
                        fp_message *reason);

void fp_checker_free(fp_checker *checker);

/* "found, cost 12.5", "no-path" and so on. */
fp_message fp_verdict_words(const fp_verdict *verdict);

#endif
