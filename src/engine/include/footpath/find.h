/* A cheapest path or a movement range in one call. To spread the work over frames, or to choose the
 * algorithm, see <footpath/search.h>.
 *
 * `search` is working memory, and may be NULL. A game that asks often should keep one, and reuse
 * its results: once they have grown, these calls allocate nothing. */
#ifndef FOOTPATH_FIND_H
#define FOOTPATH_FIND_H

#include <footpath/search.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Zero it before its first use, and leave it otherwise to these functions. */
typedef struct fp_path {
    fp_pose *poses; /* from the start to the end; partial if the query has `nearest` */
    size_t length;  /* 0 if there is no path */
    double cost;
    fp_status status;

    size_t capacity;
    fp_allocator allocator;
} fp_path;

/* Zero it before its first use, and leave it otherwise to these functions. */
typedef struct fp_range {
    fp_pose *poses; /* the start among them, in no useful order */
    double *costs;  /* of the cheapest path to each */
    size_t count;   /* 0 if the unit does not fit at the start */

    size_t capacity;
    fp_allocator allocator;
} fp_range;

/* Finds a cheapest path. The query's `algorithm`, `heuristic`, `weight` and `flood` are not read,
 * so a start and a goal make a whole query. No path is no error: `status` says why there is none.
 * After an error the path is empty and its status FP_STATUS_IDLE. */
FP_API fp_error fp_find_path(fp_search *search, const fp_unit *unit, const fp_query *query,
                             fp_path *path);

/* Finds every pose that the unit can reach for at most `max_cost`, which may be 0 or infinite. Of
 * the query it reads only `start`, `blocked` and `avoid`. With a `search`, fp_search_path_to then
 * gives the path to each pose. After an error the range is empty. */
FP_API fp_error fp_find_range(fp_search *search, const fp_unit *unit, const fp_query *query,
                              double max_cost, fp_range *range);

/* Each leaves zeros, and may be called before or after the map is destroyed. */
FP_API void fp_path_free(fp_path *path);
FP_API void fp_range_free(fp_range *range);

#ifdef __cplusplus
}
#endif

#endif
