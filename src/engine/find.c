/* The easy cases in one call each: a unit from a shape's name, a path and a movement range. */
#include <footpath/find.h>

#include "search/search.h"

#include <float.h>

fp_error fp_unit_create_shaped(fp_map *map, const char *shape, fp_unit **unit) {
    fp_unit_def def = fp_default_unit_def();
    const fp_error error = fp_shape_named(map->grid, shape, &def.shape);
    return error != FP_OK ? error : fp_unit_create(map, &def, unit);
}

/* Runs a query to its end. If `*search` is NULL it becomes a new one, which the caller destroys. */
static fp_error run_query(fp_search **search, const fp_unit *unit, const fp_query *query) {
    fp_error error =
        *search != NULL ? FP_OK : fp_search_create_with(&fp_unit_map(unit)->allocator, search);
    if (error == FP_OK) {
        error = fp_search_begin(*search, unit, query);
    }
    if (error == FP_OK && fp_search_advance(*search, FP_ALL_STEPS) == FP_STATUS_OUT_OF_MEMORY) {
        error = FP_ERROR_MEMORY;
    }
    return error;
}

static fp_error read_path(const fp_search *search, const fp_allocator *allocator, fp_path *path) {
    const size_t length = fp_search_path(search, path->poses, path->capacity);
    if (length > path->capacity) {
        fp_path_free(path);
        path->poses = fp_allocate(allocator, length, sizeof *path->poses);
        if (path->poses == NULL) {
            return FP_ERROR_MEMORY;
        }
        path->allocator = *allocator;
        path->capacity = fp_search_path(search, path->poses, length);
    }
    path->stop_count = fp_search_stops(search, NULL, 0);
    if (path->stop_count > 0 && path->stops == NULL) {
        /* There are fewer stops than poses. */
        path->stops = fp_allocate(&path->allocator, path->capacity, sizeof *path->stops);
        if (path->stops == NULL) {
            path->stop_count = 0;
            return FP_ERROR_MEMORY;
        }
    }
    fp_search_stops(search, path->stops, path->stop_count);
    path->status = fp_search_status(search);
    path->length = length;
    path->cost = fp_search_cost(search);
    return FP_OK;
}

fp_error fp_find_path(fp_search *search, const fp_unit *unit, const fp_query *query,
                      fp_path *path) {
    fp_query cheapest = *query;
    cheapest.algorithm = FP_ALGORITHM_FASTEST;
    cheapest.flood = false;
    path->status = FP_STATUS_IDLE;
    path->length = path->stop_count = 0;
    path->cost = 0;

    fp_search *used = search;
    fp_error error = run_query(&used, unit, &cheapest);
    if (error == FP_OK) {
        error = read_path(used, &fp_unit_map(unit)->allocator, path);
    }
    fp_search_destroy(search == NULL ? used : NULL);
    return error;
}

/* Fills the range's arrays if they have room. Returns how many poses there are. */
static size_t list_range(const fp_search *search, const fp_range *range) {
    if (search->rounds.active) {
        return fp_list_labels(search, range);
    }
    const size_t count = fp_search_closed(search, range->poses, range->capacity);
    for (size_t i = 0; i < count && count <= range->capacity; i++) {
        range->costs[i] = fp_search_node(search, range->poses[i]).g;
        range->rounds[i] = 0;
        range->pass_only[i] = false;
    }
    return count;
}

static fp_error read_range(const fp_search *search, const fp_allocator *allocator,
                           fp_range *range) {
    const size_t count = list_range(search, range);
    if (count > range->capacity) {
        fp_range_free(range);
        range->allocator = *allocator;
        range->poses = fp_allocate(allocator, count, sizeof *range->poses);
        range->costs = fp_allocate(allocator, count, sizeof *range->costs);
        range->rounds = fp_allocate(allocator, count, sizeof *range->rounds);
        range->pass_only = fp_allocate(allocator, count, sizeof *range->pass_only);
        if (range->poses == NULL || range->costs == NULL || range->rounds == NULL ||
            range->pass_only == NULL) {
            return FP_ERROR_MEMORY;
        }
        range->capacity = count;
        list_range(search, range);
    }
    range->count = count;
    return FP_OK;
}

fp_error fp_find_range(fp_search *search, const fp_unit *unit, const fp_query *query,
                       double max_cost, fp_range *range) {
    fp_query flood = *query;
    flood.flood = true;
    flood.arrive = FP_ARRIVE_COVER;
    flood.algorithm = FP_ALGORITHM_FASTEST;
    flood.ties = FP_TIES_NEWEST;
    flood.nearest = flood.survives_edits = false;
    flood.preparation = NULL;
    /* To a query, a limit of 0 is none. */
    flood.max_cost = max_cost == 0 ? DBL_MIN : max_cost;
    range->count = 0;

    fp_search *used = search;
    fp_error error = run_query(&used, unit, &flood);
    if (error == FP_OK) {
        error = read_range(used, &fp_unit_map(unit)->allocator, range);
    }
    fp_search_destroy(search == NULL ? used : NULL);
    return error;
}

fp_error fp_find_round_range(fp_search *search, const fp_unit *unit, const fp_query *query,
                             int32_t rounds, fp_range *range) {
    fp_query limited = *query;
    /* To a query, 0 rounds is no limit, and fewer are an error. */
    limited.max_rounds = rounds > 0 ? rounds : -1;
    return fp_find_range(search, unit, &limited, INFINITY, range);
}

void fp_path_free(fp_path *path) {
    fp_deallocate(&path->allocator, path->poses);
    fp_deallocate(&path->allocator, path->stops);
    *path = (fp_path){0};
}

void fp_range_free(fp_range *range) {
    fp_deallocate(&range->allocator, range->poses);
    fp_deallocate(&range->allocator, range->costs);
    fp_deallocate(&range->allocator, range->rounds);
    fp_deallocate(&range->allocator, range->pass_only);
    *range = (fp_range){0};
}
