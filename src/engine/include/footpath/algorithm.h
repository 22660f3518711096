/* What each algorithm does and allows, for a program that lists them, describes them or picks one.
 * Ask here rather than naming algorithms, and a new one needs no change in the caller. */
#ifndef FOOTPATH_ALGORITHM_H
#define FOOTPATH_ALGORITHM_H

#include <footpath/search.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { FP_ALGORITHM_COUNT = FP_ALGORITHM_FASTEST + 1 };

/* What the open list is sorted by. */
typedef enum fp_sort_key {
    FP_SORT_BY_SUM,      /* g + weight * h; with `estimates`, it reads the query's weight */
    FP_SORT_BY_COST,     /* g */
    FP_SORT_BY_ESTIMATE, /* h */
    FP_SORT_BY_MOVES     /* how many moves were made */
} fp_sort_key;

typedef struct fp_algorithm_info {
    fp_sort_key sorts_by;
    bool estimates; /* it reads the query's heuristic */
    /* A cheaper way to an open pose replaces the one that it has. So the path is a cheapest one,
     * unless the weighted heuristic overestimates. */
    bool relaxes;
    bool jumps;          /* its successors are jump points, not neighbours */
    bool uses_landmarks; /* of a preparation, given the exact heuristic and weight 1 */
    bool two_way;        /* a second search runs backward from the goal */
    bool counts_rounds;  /* it takes a unit with points, and the options for turn-based games */
    bool slides; /* parents are joined by slides, so the path of steps need not be a cheapest one */
} fp_algorithm_info;

/* A static description, or NULL if there is no such algorithm. */
FP_API const fp_algorithm_info *fp_algorithm_describe(fp_algorithm algorithm);

/* What FP_ALGORITHM_FASTEST picks for this unit, its map as it is now, and the query's other
 * options. The query's own algorithm, heuristic and weight are not read. */
FP_API fp_algorithm fp_fastest_algorithm(const fp_unit *unit, const fp_query *query);

/* The algorithm that a search is running. It is never FP_ALGORITHM_FASTEST, but what that picked.
 * Among occupants, that tries A* on a near goal first, and begins again with jump points only if
 * the way proves long. */
FP_API fp_algorithm fp_search_algorithm(const fp_search *search);

#ifdef __cplusplus
}
#endif

#endif
