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
    size_t *stops; /* as fp_search_stops gives them */
    size_t stop_count;

    size_t capacity;
    fp_allocator allocator;
} fp_path;

/* Zero it before its first use, and leave it otherwise to these functions. */
typedef struct fp_range {
    fp_pose *poses;  /* the start among them, in no useful order */
    double *costs;   /* of the cheapest path to each */
    size_t count;    /* 0 if the unit does not fit at the start */
    int32_t *rounds; /* in which that path gets there, from 1; 0 for a unit without points */
    bool *pass_only; /* the unit gets there but may not stop, whether or not it can go on */

    size_t capacity;
    fp_allocator allocator;
} fp_range;

/* Zero it before its first use, and leave it otherwise to these functions. */
typedef struct fp_targets {
    fp_cell *cells; /* each once, in no useful order */
    size_t *from;   /* for each, the index in the range of the cheapest pose to attack it from */
    size_t count;

    size_t capacity;
    fp_allocator allocator;
    struct fp_cell_table *table;
} fp_targets;

/* Finds a cheapest path, by FP_ALGORITHM_FASTEST. The query's `algorithm`, `heuristic`, `weight`
 * and `flood` are not read, so a start and a goal make a whole query. No path is no error: `status`
 * says why there is none. After an error the path is empty and its status FP_STATUS_IDLE. */
FP_API fp_error fp_find_path(fp_search *search, const fp_unit *unit, const fp_query *query,
                             fp_path *path);

/* Finds every pose that the unit can reach for at most `max_cost`, which may be 0 or infinite. Of
 * the query it reads only `start`, `blocked`, `avoid` and the options for turn-based games. With a
 * `search`, fp_search_path_to and fp_search_stops_to then give the path to each pose. After an
 * error the range is empty. */
FP_API fp_error fp_find_range(fp_search *search, const fp_unit *unit, const fp_query *query,
                              double max_cost, fp_range *range);

/* The same for a unit with points, within so many rounds: 1 is this round alone. */
FP_API fp_error fp_find_round_range(fp_search *search, const fp_unit *unit, const fp_query *query,
                                    int32_t rounds, fp_range *range);

/* What the unit could attack after moving: every cell that, as the query's goal, would let a pose
 * of the range arrive. Of the query it reads only `range`, `sight` and `arrive`, and `goals`: if it
 * lists any, such as the enemies' cells, only those are tried. After an error there are no targets.
 */
FP_API fp_error fp_find_targets(const fp_unit *unit, const fp_query *query, const fp_range *range,
                                fp_targets *targets);

/* Each leaves zeros, and may be called before or after the map is destroyed. */
FP_API void fp_path_free(fp_path *path);
FP_API void fp_range_free(fp_range *range);
FP_API void fp_targets_free(fp_targets *targets);

#ifdef __cplusplus
}
#endif

#endif
